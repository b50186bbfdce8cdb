#include "libgen/dungeon/sheet/sheet.hpp"

#include <fmt/core.h>

#include <map>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/sheet/pictures.hpp"
#include "tests/support/property.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

const std::string heading = "dungeon sheet 1\n";

Json tree_of(const std::string& text) {
    const Document sheet = parse_sheet("a.sheet", text);
    if (!sheet.diagnostics.empty()) FAIL(located_message(sheet, sheet.diagnostics.front()));
    return sheet.root;
}

// "rule line:column" for each fault.
std::string faults_of(const std::string& text) {
    const Document sheet = parse_sheet("a.sheet", text);
    std::vector<std::string> faults;
    for (const Diagnostic& fault : sheet.diagnostics) {
        const Position at = position_of(sheet, fault);
        CHECK_FALSE(fault.help.empty());
        faults.push_back(fmt::format("{} {}:{}", fault.rule.name(), at.line, at.column));
    }
    return joined(faults, ", ");
}

std::string example() { return contents_of(source_path("examples/dungeons/cold-store.sheet")); }

std::string replaced(const std::string& text, std::string_view from, std::string_view to) {
    std::string changed = text;
    for (std::size_t at = changed.find(from); at != std::string::npos; at = changed.find(from, at + to.size())) {
        changed.replace(at, from.size(), to);
    }
    REQUIRE(changed != text);
    return changed;
}

constexpr int side = 7;

// Dungeons that no designer would draw: crowded ducts, awkward names, and values of the wrong type.
class OddDungeon {
public:
    explicit OddDungeon(std::uint64_t seed) : rng_(seed, "sheet"), floors_(rng_.between(1, 3)) {}

    Json make() {
        Json root = Json::object({{"kind", "dungeon"}, {"format", 1}});
        maybe(root, "name", text());
        maybe(root, "generator", anything(2));
        maybe(root, "square_m", 2.5);
        maybe(root, "ducts", entries("ducts"));
        maybe(root, "floors", floors());
        maybe(root, "start", square_json(square()));
        maybe(root, "goal", square_json(square()));
        maybe(root, "door_places", Json::list({square_json(square())}));
        for (const char* list : {"rooms", "locks", "keys", "furniture", "packs"}) maybe(root, list, entries(list));
        Json monsters = Json::object();
        for (int left = rng_.between(0, 2); left > 0; --left) {
            const std::string name = text();
            monsters.set(name, entry("mesh"));
        }
        maybe(root, "monsters", monsters);
        const std::string unknown = "x" + text();
        maybe(root, unknown, anything(2));
        return root;
    }

private:
    void maybe(Json& object, std::string_view key, Json value) {
        if (rng_.chance(0.9)) object.set(key, rng_.chance(0.93) ? std::move(value) : anything(2));
    }

    std::string text() {
        static const std::vector<std::string> bits{
            "a",  "hall", "7", "1.50", " ", ",",      ":",      "=",    "\"",   "//",   "#", "@",      "\\",
            "\n", "\t",   "[", "}",    "é", "\uFFFD", "\u2028", "null", "from", "path", "'", "width_m"};
        std::string made;
        for (int left = rng_.between(0, 3); left > 0; --left) made += bits[rng_.index(bits.size())];
        return made;
    }

    Json anything(int depth) {
        const int kind = rng_.between(0, depth > 0 ? 6 : 4);
        if (kind == 0) return rng_.chance(0.5) ? Json() : Json(true);
        if (kind == 1) return rng_.between(-3, 12);
        if (kind == 2) return rng_.uniform(-1e6, 1e6);
        if (kind <= 4) return text();
        Json holder = kind == 5 ? Json::list() : Json::object();
        for (int left = rng_.between(0, 3); left > 0; --left) {
            const std::string key = text();
            kind == 5 ? holder.push(anything(depth - 1)) : holder.set(key, anything(depth - 1));
        }
        return holder;
    }

    Square square() { return {rng_.between(0, side - 1), rng_.between(0, floors_ - 1), rng_.between(0, side - 1)}; }

    Json floors() {
        Json all;
        for (int floor = 0; floor < floors_; ++floor) {
            Json rows;
            for (int z = 0; z < side; ++z) {
                std::string row;
                for (int x = 0; x < side; ++x) {
                    const char any = std::string_view("##########......,,+L")[rng_.index(20)];
                    row += tiles_.try_emplace({x, floor, z}, any).first->second;
                }
                rows.push(row);
            }
            Json& made = all.push(Json::object({{"rows", rows}}));
            if (rng_.chance(0.2)) made.set("theme", anything(1));
        }
        return all;
    }

    // Where no earlier path has been, the floors get the tiles that let this one be drawn.
    Json path() {
        Json squares;
        Square at = square();
        for (int left = rng_.between(2, 6); left > 0; --left) {
            tiles_.try_emplace(at, squares.is_null() || left == 1 ? '.' : '#');
            squares.push(square_json(at));
            at = sheet::squares_round(at)[rng_.index(6)];
        }
        return squares;
    }

    Json entry(std::string_view text_key) {
        Json made = Json::object();
        maybe(made, text_key, text());
        if (rng_.chance(0.5)) maybe(made, "members", rng_.chance(0.5) ? Json(text()) : Json::list({text(), text()}));
        if (rng_.chance(0.2)) {
            const std::string key = text();
            made.set(key, anything(2));
        }
        return made;
    }

    Json entries(std::string_view list) {
        Json all = Json::list();
        for (int left = rng_.between(0, list == "ducts" ? 30 : 3); left > 0; --left) {
            if (list == "ducts" && rng_.chance(0.97)) {
                all.push(Json::object({{"id", text()}, {"path", path()}}));
                continue;
            }
            Json& made = all.push(entry(list == "furniture" ? "kind" : "id"));
            maybe(made, list == "locks" ? "door" : "at", square_json(square()));
        }
        return all;
    }

    Rng rng_;
    int floors_;
    std::map<Square, char> tiles_;
};

std::uint64_t any_seed() { return *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()); }

}  // namespace

TEST_CASE("a sheet gives the dungeon's JSON") {
    CHECK(json_line(tree_of(heading + R"(name Two rooms
square_m = 2.5
floor 0
#########
#@.2,+.*#
#A.####1#
#a#######
#aaaaaaA#
#########
lock door=2 key=tin
key tin at=1
furniture "tea chest" at=2, 0, 1 size_m=1,.5,1 colour="pale blue"
monster rat width_m=0.3 height_m=0.2 moves=walk
pack pair at=* members=rat,rat
set notes {"by": "me"}
)")) == json_line(json_of(R"({"kind": "dungeon", "format": 1, "name": "Two rooms", "square_m": 2.5,
        "floors": [{"rows": ["#########", "#..+,+..#", "#..####.#", "#########", "#######.#", "#########"]}],
        "start": [1, 0, 1], "goal": [7, 0, 1],
        "locks": [{"door": [3, 0, 1], "key": "tin"}], "keys": [{"id": "tin", "at": [7, 0, 2]}],
        "furniture": [{"kind": "tea chest", "at": [2, 0, 1], "size_m": [1, 0.5, 1], "colour": "pale blue"}],
        "monsters": {"rat": {"width_m": 0.3, "height_m": 0.2, "moves": "walk"}},
        "packs": [{"id": "pair", "at": [7, 0, 1], "members": ["rat", "rat"]}], "notes": {"by": "me"},
        "ducts": [{"id": "a", "path": [[1,0,2], [1,0,3], [1,0,4], [2,0,4], [3,0,4], [4,0,4], [5,0,4], [6,0,4], [7,0,4]]}]})")));
}

TEST_CASE("a duct drawn over a room's square starts at that vent, in the loft too") {
    const std::string pictures = heading + "floor 0\n,Aa#...\n####.A.\nloft\n##aaaa#\n#####a#\n";
    const Json counted = tree_of(pictures + "duct a id=up ambush=meat_sack:2\n");
    CHECK(counted["floors"].size() == 1);
    CHECK(counted["floors"].at(0)["rows"] == json_of(R"([",,##...", "####..."])"));
    CHECK(counted["ducts"].at(0)["ambush"] == "meat_sack:2");
    CHECK(counted["ducts"].at(0)["path"] ==
          json_of("[[5,0,1],[5,1,1],[5,1,0],[4,1,0],[3,1,0],[2,1,0],[2,0,0],[1,0,0]]"));
    const Json listed = tree_of(pictures + "duct a from=1,0,0 ambush=meat_sack\n")["ducts"].at(0);
    CHECK(listed["ambush"] == json_of(R"(["meat_sack"])"));
    CHECK(listed["path"].at(0) == json_of("[1,0,0]"));
}

TEST_CASE("door places are rock, and are listed") {
    const Json room = tree_of(heading + "floor 0\n#?#\n?.#\n###\n");
    CHECK(room["floors"].at(0)["rows"] == json_of(R"(["###", "#.#", "###"])"));
    CHECK(room["door_places"] == json_of("[[1,0,0],[0,0,1]]"));
    CHECK_THAT(sheet_text(room), Catch::Contains("#?#\n?.#\n"));
}

TEST_CASE("how a sheet was saved changes nothing") {
    const std::string plain = example();
    const std::string saved = GENERATE_COPY(
        replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"), "\xEF\xBB\xBF" + plain,
        replaced(plain, "\n", " \t\n"), replaced(plain, "\n", "\n\n"), replaced(plain, "\n", "\n    "),
        replaced(plain, "\n", " // a \"note\n// #.#\n"), "// caf\xE9\n" + plain, replaced(plain, " at=", "\tat = "),
        replaced(plain, "\nfloor", "\nFloor"), plain.substr(0, plain.size() - 1));
    CHECK(is_sheet(saved));
    CHECK(json_line(tree_of(saved)) == json_line(tree_of(plain)));
}

TEST_CASE("faults in a sheet have a line and a column") {
    const auto [body, expected] = GENERATE(table<std::string, std::string>({
        {"floor 0\n#.é~#\n", "sheet-picture 3:3, sheet-picture 3:4"},
        {"floor 0\n#. .#\n", "sheet-picture 3:3"},
        {"floor 0\n#@.@#\n", "sheet-picture 3:4"},
        {"floor 0\n#.#\nfloor 2\n#.#\n", "sheet-picture 4:1"},
        {"floor 0\n#.#\nfloor 0\n#.#\n", "sheet-picture 4:1"},
        {"floor 32\n", "sheet-picture 2:1"},
        {"floor 0\n#.#\nloft\n#.#\n", "sheet-picture 5:2"},
        {"floor 0\n" + std::string(513, '#'), "sheet-picture 3:1"},
        {"floor 0\n.Aaa#\n", "sheet-duct 3:4"},
        {"floor 0\n.AaaaA\n###a##\n", "sheet-duct 3:4"},
        {"floor 0\n#aa\n#aa\n", "sheet-duct 3:2"},
        {"floor 0\n..B.\n", "sheet-duct 3:3"},
        {"floor 0\nAaA\nduct b\n", "sheet-duct 4:6"},
        {"floor 0\nAaA#AaA\nduct a\n", "sheet-duct 4:6"},
        {"floor 0\nAaA\nduct a from=1,0,0\n", "sheet-duct 4:13"},
        {"floor 0\nAaA\nduct a path=[]\n", "sheet-duct 4:13"},
        {"furnitre crate\nkey a at=7\n", "sheet-syntax 2:1, sheet-syntax 3:10"},
        {"# a comment\n", "sheet-syntax 2:1"},
        {"###\n", "sheet-syntax 2:1"},
        {"room a at=1,0,1 at=1,0,1\n", "sheet-syntax 2:17"},
        {"room a role= at=1,0,1\n", "sheet-syntax 2:8"},
        {"room a at=1,0,1, role=hall\n", "sheet-syntax 2:17"},
        {"room é b\n", "sheet-syntax 2:8"},
        {"room caf\xE9\n", "sheet-syntax 2:6"},
        {"room “hall”\nroom 'great hall'\n", "sheet-syntax 2:6, sheet-syntax 3:6"},
        {"ceiling_m 3,5\nmonster rat width_m=0,4\n", "sheet-syntax 2:11, sheet-syntax 3:21"},
        {"name a\nname b\n", "sheet-syntax 3:1"},
        {"floor 0\n#@.#\nstart 2,0,0\n", "sheet-syntax 4:1"},
        {"set x [1, oops]\n", "sheet-syntax 2:11"},
    }));
    CAPTURE(body);
    CHECK(faults_of(heading + body) == expected);
}

TEST_CASE("what is not a sheet of ours is refused by name") {
    CHECK(faults_of("") == "sheet-syntax 1:1");
    CHECK(faults_of("\nfloor 0\n") == "sheet-syntax 2:1");
    CHECK_FALSE(is_sheet(R"({"kind": "dungeon"})"));
    CHECK_THAT(parse_sheet("a", std::string("\xFF\xFE"
                                            "d\0",
                                            4))
                   .diagnostics.at(0)
                   .message,
               Catch::Contains("UTF-16"));
    const Document newer = parse_sheet("a", "dungeon sheet 3\nwhatever comes next\n");
    CHECK_FALSE(newer.parsed);
    REQUIRE(newer.diagnostics.size() == 1);
    CHECK_THAT(newer.diagnostics[0].message, Catch::Contains("dungeon sheet") && Catch::Contains("3"));
    std::string noise = heading;
    for (int line = 0; line < 1000; ++line) noise += "what now\n";
    CHECK(parse_sheet("a", noise).diagnostics.size() == 101);
}

TEST_CASE("the dungeon's rules point into the sheet") {
    const Scratch scratch;
    scratch.write("good.sheet", example());
    const Run good = scratch.deadfall({"validate", "--strict", "good.sheet"});
    CHECK(good.exit_code == 0);
    scratch.write("bad.sheet", replaced(example(), "ambush=meat_sack:2", "ambush=meat_sack,gristle_spitter"));
    const Json finding = scratch.deadfall({"validate", "--format", "json", "bad.sheet"}).json()["findings"].at(0);
    CHECK(finding["pointer"] == "/ducts/0/ambush/1");
    CHECK(finding["line"] == 53);
    CHECK(finding["column"] == 40);
}

TEST_CASE("the sheet that the manual shows is sound") {
    const std::string page = contents_of(source_path("docs/sheets.md"));
    const std::size_t first = page.find(heading);
    const Scratch scratch;
    scratch.write("a.sheet", page.substr(first, page.find("```", first) - first));
    CHECK(scratch.deadfall({"validate", "--strict", "a.sheet"}).exit_code == 0);
}

TEST_CASE("simulate and generate --from give the same for a sheet as for its JSON") {
    const Scratch scratch;
    scratch.write("a.sheet", example());
    REQUIRE(scratch.deadfall({"export", "a.sheet", "-o", "a.json"}).exit_code == 0);
    CHECK(scratch.deadfall({"simulate", "a.sheet", "--format", "json"}).json()["events"] ==
          scratch.deadfall({"simulate", "a.json", "--format", "json"}).json()["events"]);
    const auto furniture_from = [&](const std::string& file) {
        return scratch.deadfall({"generate", "dungeon", "--seed", "1", "--from", file, "-o", "-"}).json()["furniture"];
    };
    CHECK(furniture_from("a.sheet").size() >= 4);
    CHECK(furniture_from("a.sheet") == furniture_from("a.json"));
}

TEST_CASE("export takes a sheet to JSON and back with nothing lost") {
    const Scratch scratch;
    scratch.write("a.sheet", example());
    REQUIRE(scratch
                .shell("deadfall export a.sheet -o a.json && deadfall export a.json -o b.sheet && "
                       "deadfall export b.sheet -o b.json")
                .exit_code == 0);
    CHECK(json_of(scratch.read("a.json")) == tree_of(example()));
    CHECK(scratch.read("a.json") == scratch.read("b.json"));
    CHECK_THAT(scratch.read("b.sheet"), Catch::Contains("#...@.+,,,,,+.....A...#") && !Catch::Contains("path="));
    CHECK_THAT(scratch.read("b.sheet"), Catch::Contains("floor 0\n//   5    10   15   20\n#") &&
                                            Catch::Contains("\n#..B..#######.........# // 5\n"));
}

TEST_CASE("a generated dungeon's sheet gives the same bytes as its JSON") {
    const Scratch scratch;
    const int floors = GENERATE(1, 3);
    REQUIRE(scratch
                .shell(fmt::format("deadfall generate dungeon --seed 11 --floors {} -o a.json -o a.sheet && "
                                   "deadfall export a.sheet -o b.json",
                                   floors))
                .exit_code == 0);
    CHECK(scratch.read("a.json") == scratch.read("b.json"));
    CHECK_THAT(scratch.read("a.sheet"), Catch::Contains("\nduct a ") && !Catch::Contains("\nset "));
}

TEST_CASE("any dungeon's JSON comes back from its sheet") {
    int with_drawn_ducts = 0;
    std::string failure;
    check_seeded([&] {
        const Json dungeon = OddDungeon(any_seed()).make();
        const Document sheet = parse_sheet("a.sheet", sheet_text(dungeon));
        const bool same = sheet.diagnostics.empty() && sheet.root == dungeon;
        if (!same) failure = sheet.text + json_line(dungeon) + "\n" + json_line(sheet.root);
        with_drawn_ducts += sheet.text.find("\nduct a ") != std::string::npos ? 1 : 0;
        RC_ASSERT(same);
    });
    CHECK(failure == "");
    CHECK(with_drawn_ducts > 200);
}

TEST_CASE("a damaged sheet is read without a throw, and its faults lie within it") {
    const std::string sound = example();
    int faulty = 0;
    check_seeded([&] {
        Rng rng(any_seed(), "damage");
        std::string text = sound;
        for (int left = rng.between(1, 6); left > 0; --left) {
            const std::size_t at = rng.index(text.size());
            const std::size_t length = rng.index(3);
            const bool any_byte = rng.chance(0.3);
            text.replace(at, length, 1, any_byte ? static_cast<char>(rng.index(256)) : sound[rng.index(sound.size())]);
        }
        const Document sheet = parse_sheet("a.sheet", text);
        faulty += sheet.diagnostics.empty() ? 0 : 1;
        for (const Diagnostic& fault : sheet.diagnostics) RC_ASSERT(fault.span.value().end <= text.size());
        if (sheet.diagnostics.empty()) RC_ASSERT(parse_sheet("b.sheet", sheet_text(sheet.root)).root == sheet.root);
    });
    CHECK(faulty > 250);
}

TEST_CASE("any jumble of a sheet's words that can be read comes back when written") {
    const std::vector<std::string_view> starts = split(
        "floor 0|floor 1|loft|#@.AaA*|.1?+2,L|AaaA|##a|set|set floors|set ducts|set kind|set format|set door_places|"
        "name|start|goal|generator|square_m|room|lock|key|furniture|monster|pack|duct|duct a",
        '|');
    const std::vector<std::string_view> words =
        split(R"(a|1|@|:|=|,|""|"a b"|[]|{}|null|-0|1e2|.5|1,0,0|[[0,0,0],[1,0,0],[2,0,0]]|[{"rows":["..."]}]|[{}]|)"
              R"(id=a|id=|at=1|door=2|from=0,0,0|from=|path=|rows=|members=|"="=|x:2|é|\|'|/)",
              '|');
    int read = 0;
    std::string failure;
    check_seeded(
        [&] {
            Rng rng(any_seed(), "jumble");
            std::string text = heading + (rng.chance(0.5) ? "floor 0\n" : "");
            for (int lines = rng.between(1, 3); lines > 0; --lines) {
                text += starts[rng.index(starts.size())];
                for (int left = rng.between(0, 2); left > 0; --left) {
                    text += rng.chance(0.8) ? " " : "";
                    text += words[rng.index(words.size())];
                }
                text += '\n';
            }
            const Document sheet = parse_sheet("a.sheet", text);
            if (!sheet.diagnostics.empty()) return;
            ++read;
            const Document again = parse_sheet("b.sheet", sheet_text(sheet.root));
            if (!again.diagnostics.empty() || !(again.root == sheet.root)) failure = text + "became\n" + again.text;
        },
        20'000);
    CHECK(failure == "");
    CHECK(read > 1000);
}
