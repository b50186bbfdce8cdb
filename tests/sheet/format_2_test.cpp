// What sheets gained with format 2, and their comments.
#include "libgen/core/text.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

constexpr std::string_view drawn_floors = R"(floor 0
@<##...~*
..##...#.
floor 1
####>._#.
####..1#.
)";

Document sheet_2(std::string_view lines) {
    return parse_sheet("a.sheet", "dungeon sheet 2\n" + std::string(drawn_floors) + std::string(lines));
}

std::string first_fault(std::string text) {
    const Document sheet = parse_sheet("a.sheet", std::move(text));
    REQUIRE(sheet.diagnostics.size() == 1);
    return sheet.diagnostics[0].message + "; " + sheet.diagnostics[0].help;
}

}  // namespace

TEST_CASE("stairs, drops and secret doors that are drawn need no line") {
    const Json root = sheet_2("").root;
    CHECK(root["format"] == 2);
    CHECK(root["floors"] == json_of(R"([{"rows": ["..##...+.", "..##...#."]}, {"rows": ["####...#.", "####...#."]}])"));
    CHECK(root["stairs"] == json_of(R"([{"id": "stairs", "from": [1, 0, 0], "to": [4, 1, 0]}])"));
    CHECK(root["drops"] == json_of(R"([{"id": "drop", "at": [6, 1, 0]}])"));
    CHECK(root["doors"] == json_of(R"([{"at": [7, 0, 0], "kind": "secret"}])"));
}

TEST_CASE("a line names what is drawn, or gives what is not") {
    const Document sheet = sheet_2(R"(stairs tower to=4,1,0
drop drop at=5,1,1
door 1 kind=one_way from=5,1,1
lever 7 at=@
lock door=1 lever=7 open_when=up
furniture chest at=@ facing=-x loot=gold)");
    REQUIRE(sheet.diagnostics.empty());
    const Json& root = sheet.root;
    CHECK(root["stairs"] == json_of(R"([{"id": "tower", "from": [1, 0, 0], "to": [4, 1, 0]}])"));
    CHECK(root["drops"] == json_of(R"([{"id": "drop", "at": [5, 1, 1]}, {"id": "drop2", "at": [6, 1, 0]}])"));
    CHECK(root["floors"].at(1)["rows"].at(1) == "####..+#.");
    CHECK(root["locks"] == json_of(R"([{"door": [6, 1, 1], "lever": "7", "open_when": "up"}])"));
    CHECK(root["furniture"].at(0)["loot"] == json_of(R"(["gold"])"));

    const std::string written = sheet_text(root);
    CHECK_THAT(written,
               Catch::StartsWith("dungeon sheet 2") && Contains("._#.") && Contains("~") && !Contains("\nset "));
    CHECK(parse_sheet("b.sheet", written).root == root);
    const Json gatehouse = read_sheet_file(source_path("examples/dungeons/gatehouse.sheet")).root;
    CHECK_THAT(sheet_text(gatehouse), Contains("....<##") && Contains("#>...."));
    CHECK(parse_sheet("c.sheet", sheet_text(gatehouse)).root == gatehouse);
}

TEST_CASE("stairs that are drawn amiss, and new things in an old sheet, say what to do") {
    CHECK_THAT(first_fault("dungeon sheet 2\nfloor 0\n@<##*\nfloor 1\n###.>\n"), Contains("lead up to no `>`"));
    CHECK_THAT(first_fault("dungeon sheet 2\nfloor 0\n@.##*\nfloor 1\n####>\n"), Contains("lead down to no `<`"));
    CHECK_THAT(first_fault("dungeon sheet 2\nfloor 0\n@#<#*\nfloor 1\n>###>\n"), Contains("could lead to"));
    CHECK_THAT(first_fault("dungeon sheet 1\nfloor 0\n@_*\n"), Contains("`dungeon sheet 2`"));
    CHECK_THAT(first_fault("dungeon sheet 1\nfloor 0\n@.*\nlever a at=@\n"), Contains("`dungeon sheet 2`"));
}

TEST_CASE("a sheet that is written from a sheet keeps every comment by its line") {
    const Scratch scratch;
    scratch.write("a.sheet",
                  "// For the demo.\r\ndungeon sheet 1 // first try\r\n\r\n// Keep this small.\r\nfloor 0\r\n"
                  "#########\r\n// the only row\r\n#@..1..*#  // tight\r\n#########\r\nstart @ // as drawn\r\n"
                  "// Opens the east room.\r\nkey \"a//b\" at=2,0,1 // brass\r\nlock door=1 key=\"a//b\"\r\n"
                  "// TODO: monsters\r\n");
    const std::string expected = R"(// For the demo.
dungeon sheet 1 // first try

// Keep this small.
floor 0
//   5
#########
// the only row
#@..+..*#  // tight
#########

// as drawn
// Opens the east room.
key "a//b" at=2,0,1 // brass

lock door=4,0,1 key="a//b"

// TODO: monsters
)";
    REQUIRE(scratch.shell("deadfall export a.sheet -o b.sheet && deadfall export b.sheet -o c.sheet").exit_code == 0);
    CHECK(scratch.read("b.sheet") == expected);
    CHECK(scratch.read("c.sheet") == expected);

    const std::string example = source_path("examples/dungeons/cold-store.sheet");
    REQUIRE(scratch.deadfall({"generate", "dungeon", "--from", example, "--seed", "1", "-o", "d.sheet"}).exit_code ==
            0);
    const std::string filled = scratch.read("d.sheet");
    const std::string source = contents_of(example);
    for (const std::string_view line : split(source, '\n')) {
        const std::size_t comment = line.find("//");
        if (comment != std::string_view::npos) CHECK_THAT(filled, Contains(std::string(line.substr(comment))));
    }
    CHECK_THAT(filled, Contains("is a ceiling vent.\nduct "));
}
