// What a designer can ask of the generator: recipes, hand-made rooms, rerolls, and their own floors.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/rooms.hpp"
#include "libgen/generate/dungeon/refill.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/dungeon.hpp"
#include "tests/dungeon_generator/generated.hpp"

namespace deadfall::test {
namespace {

using Catch::Contains;

void check_described(const Shape& shape) {
    for (const Field& field : shape.fields) {
        CAPTURE(field.key);
        CHECK(field.description.ends_with('.'));
        check_described(field.shape);
    }
    for (const Shape& inner : shape.inner) check_described(inner);
}

std::string recipe_with_room(const Scratch& scratch, const std::string& sheet, const std::string& fields) {
    scratch.write("room.sheet", "dungeon sheet 1\nfloor 0\n" + sheet);
    return scratch.write("recipe.json", R"({"handmade": [{"sheet": "room.sheet")" + fields + "}]}");
}

std::size_t count_of(const Dungeon& dungeon, std::string_view kind) {
    return static_cast<std::size_t>(std::count_if(dungeon.furniture.begin(), dungeon.furniture.end(),
                                                  [&](const Furniture& piece) { return piece.kind == kind; }));
}

Run generate(const Scratch& scratch, Words words) {
    words.insert(words.begin(), {"generate", "dungeon"});
    return scratch.deadfall(words);
}

}  // namespace

TEST_CASE("every key of a dungeon recipe has a description, from which the reference is made") {
    check_described(*dungeon_recipe_format().shape);
}

TEST_CASE("a recipe lies over its base, and settings over both") {
    const Scratch scratch;
    const std::string file = scratch.write("mine.json", R"({"base": "crypt", "floors": 2, "rooms": {"side": [4, 5]}})");
    const Json settings =
        dungeon_recipe({"floors=4", "size=64x40", "packs.monsters=meat_sack,slab_crab"}, file).settings;
    CHECK(settings["floors"] == Json(4));
    CHECK(settings["size"] == Json::list({64, 40}));
    CHECK(settings["rooms"]["side"] == Json::list({4, 5}));
    CHECK(settings["rooms"]["symmetry"] == dungeon_recipe({}, "crypt").settings["rooms"]["symmetry"]);
    CHECK(settings["packs"]["monsters"] == Json::list({"meat_sack", "slab_crab"}));
    CHECK(settings["name"] == Json("custom"));
}

TEST_CASE("a slip in a recipe is named, with what was meant") {
    const Scratch scratch;
    CHECK_THAT(refusal_of({"ducts.vent_chanse=0.2"}), Contains("did you mean `ducts.vent_chance`"));
    CHECK_THAT(refusal_of({"duct.vent_chance=0.2"}), Contains("did you mean `ducts.vent_chance`"));
    CHECK_THAT(refusal_of({"vent_chance=0.2"}), Contains("did you mean `ducts.vent_chance`"));
    CHECK_THAT(refusal_of({}, "cript"), Contains("did you mean `crypt`"));
    CHECK_THAT(refusal_of({"packs.monsters=meat_sak"}), Contains("did you mean `meat_sack`"));
    CHECK_THAT(refusal_of({"roles.hall.furniture=bensh"}), Contains("did you mean `bench`"));
    CHECK_THAT(refusal_of({"ducts.vent_chance=1.5"}), Contains("vent_chance"));
    CHECK_THAT(refusal_of({"size=513x48"}), Contains("512"));
    CHECK_THAT(refusal_of({}, scratch.write("slip.json", "{\n  \"flors\": 2\n}")),
               Contains("slip.json:2:3") && Contains("`floors`"));
    CHECK_THAT(refusal_of({}, scratch.write("new.json", R"({"format": 2, "later": 1})")), Contains("format"));
    CHECK_THAT(refusal_of({}, scratch.write("other.json", R"({"kind": "battlefield-recipe"})")),
               Contains("not a `dungeon-recipe`"));
}

TEST_CASE("an impossible setting is named, with a value that does work") {
    const auto [settings, key] = GENERATE(table<Words, std::string>({
        {{"rooms.per_floor=90"}, "rooms.per_floor"},
        {{"rooms.side=8,4"}, "rooms.side"},
        {{"rooms.side=20,30"}, "rooms.side"},
        {{"ducts.per_floor=60"}, "ducts.per_floor"},
        {{"loops.per_floor=30"}, "loops.per_floor"},
        {{"rooms.halls=20"}, "rooms.halls"},
        {{"ducts.per_floor=9", "ducts.climbing_share=0", "ducts.longest=3"}, "ducts.per_floor"},
        {{"size=16x16", "floor_joins.lift=0", "floor_joins.both=0"}, "size"},
        {{"size=fit"}, "size"},
        {{"ceiling_m=5"}, "storey_m"},
        {{"floor_settings.1.rooms.side=8,4"}, "floor_settings.1.rooms.side"},
        {{"floor_settings.1.loops.per_floor=30"}, "floor_settings.1.loops.per_floor"},
        {{"furniture.kinds.bench=2,1,2"}, "furniture.kinds.bench"},
    }));
    Recipe recipe = dungeon_recipe(settings);
    try {
        static_cast<void>(DungeonGenerator(recipe));
        FAIL("accepted " << settings.front());
    } catch (const ImpossibleSetting& refusal) {
        CHECK(refusal.key() == key);
        apply_setting(dungeon_recipe_format(), recipe, {refusal.key(), refusal.works()});
    }
    const DungeonGenerator mended(recipe);
    for (std::uint64_t seed = 0; seed < 10; ++seed) CHECK(findings_in(mended.generate(seed)).empty());
}

TEST_CASE("a room that must be used is in every dungeon, in its role, turned and mirrored") {
    const DungeonGenerator generator = generator_of({}, source_path("examples/recipes/rat-king.json"));
    std::set<Cell> throne_from_goal;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Dungeon dungeon = generator.generate(seed);
        REQUIRE(findings_in(dungeon).empty());
        REQUIRE(count_of(dungeon, "throne") == 1);
        throne_from_goal.insert(cell_of(dungeon.furniture.front().at) - cell_of(dungeon.goal));
        const Rooms rooms = find_rooms(dungeon);
        CHECK(rooms[rooms.at(dungeon.goal)].square_count == 49);
        // The one door place lies straight ahead of the throne.
        const Cell ahead = cell_of(dungeon.goal) - cell_of(dungeon.furniture.front().at);
        CHECK(is_open(dungeon.tile(dungeon.goal + ahead * 6)));
    }
    CHECK(throne_from_goal == std::set<Cell>(four_steps.begin(), four_steps.end()));
}

TEST_CASE("a hand-made room can have any role, and one that may be used is on some floors") {
    const Scratch scratch;
    const std::string sheet = "#######\n#...###\n#.1.###\n#.....#\n#.....#\n#######\nfurniture idol at=1\n";
    const std::string role = GENERATE("lift", "goal", "vault", "hall", "library", "shrine", "");
    const DungeonGenerator must = generator_of({}, recipe_with_room(scratch, sheet, R"(, "role": ")" + role + "\""));
    const DungeonGenerator may =
        generator_of({}, recipe_with_room(scratch, sheet, R"(, "use": "may", "role": ")" + role + "\""));
    std::set<std::size_t> counts;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        CAPTURE(role, seed);
        CHECK(count_of(must.generate(seed), "idol") == 1);
        counts.insert(count_of(may.generate(seed), "idol"));
        REQUIRE((findings_in(must.generate(seed)) + findings_in(may.generate(seed))).empty());
    }
    CHECK(counts.contains(0));
    CHECK(counts.contains(1));
}

TEST_CASE("an unusable hand-made room is refused at its line and column") {
    const Scratch scratch;
    const auto refusal = [&](const std::string& sheet) { return refusal_of({}, recipe_with_room(scratch, sheet, "")); };
    CHECK_THAT(refusal("#######\n#..#..#\n#######\n"), Contains("room.sheet:4:5") && Contains("second room"));
    CHECK_THAT(refusal("?####\n#...#\n#####\n"), Contains("room.sheet:3:1") && Contains("no door can stand here"));
    CHECK_THAT(refusal("#######\n#..1..#\n#######\nfurniture block at=1 size_m=2.9,1,2.9\n"),
               Contains("shuts this square off"));
    CHECK_THAT(refusal("#####\n#.1.#\n#####\npack p at=1 members=dragon\n"),
               Contains("room.sheet:6:") && Contains("dragon"));
    CHECK_THAT(refusal_of({}, scratch.write("lost.json", R"({"handmade": [{"sheet": "gone.sheet"}]})")),
               Contains("lost.json: `handmade` names the sheet `gone.sheet`"));
}

TEST_CASE("a reroll draws its stage anew and moves nothing that came before") {
    const auto [stage, before, own] = GENERATE(table<std::string, Words, std::string>({
        {"furniture", {}, "furniture"},
        {"packs", {"furniture"}, "packs"},
        {"ducts", {"furniture", "packs"}, "ducts"},
        {"ambushes", {"furniture", "packs"}, "ducts"},
    }));
    const DungeonGenerator plain = generator_of({"ducts.vent_chance=1"});
    const Recipe recipe = dungeon_recipe({"ducts.vent_chance=1", "reroll." + stage + "=1"});
    const DungeonGenerator rerolled(recipe);
    const auto named =
        static_cast<Stage>(std::find(stage_names.begin(), stage_names.end(), stage) - stage_names.begin());
    int changed = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Dungeon was = plain.generate(seed);
        const Dungeon is = rerolled.generate(seed);
        REQUIRE(part_of(was, layout_keys) == part_of(is, layout_keys));
        REQUIRE(part_of(was, before) == part_of(is, before));
        changed += part_of(was, {own}) != part_of(is, {own}) ? 1 : 0;
        for (std::size_t duct = 0; named == Stage::Ambushes && duct < was.ducts.size(); ++duct) {
            REQUIRE(was.ducts[duct].path == is.ducts[duct].path);
        }
        // Over the saved file, the same reroll gives the same dungeon.
        REQUIRE(part_of(refill_dungeon(saved_and_read(was), recipe, seed, {&named, 1}), filling_keys) ==
                part_of(is, filling_keys));
    }
    CHECK(changed >= 18);
}

TEST_CASE("what was added, moved or changed by hand outlasts every reroll") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Dungeon dungeon = generator_of({"ducts.vent_chance=1", "ducts.ambush_chance=1"}).generate(seed);
        dungeon.furniture.front().kind = "heirloom";
        dungeon.packs.back().members = {{"slab_crab"}};
        Duct& duct = *std::find_if(dungeon.ducts.begin(), dungeon.ducts.end(), is_climbing);
        duct.ambush.names.resize(5 - duct.ambush.names.size(), "meat_sack");
        const Json by_hand = dungeon_json(dungeon);
        const auto vent = static_cast<std::size_t>(&duct - dungeon.ducts.data());
        for (int round = 1; round <= 3; ++round) {
            const Recipe recipe =
                dungeon_recipe({fmt::format("reroll.furniture={}", round), fmt::format("reroll.packs={}", round)});
            dungeon = refill_dungeon(saved_and_read(dungeon), recipe, seed);
            const Json now = dungeon_json(dungeon);
            CAPTURE(seed, round);
            REQUIRE(now["furniture"].at(0) == by_hand["furniture"].at(0));
            REQUIRE(now["packs"].at(0) == by_hand["packs"].at(by_hand["packs"].size() - 1));
            REQUIRE(std::ranges::count(now["ducts"].items(), by_hand["ducts"].at(vent)) == 1);
            REQUIRE(now["furniture"].size() < by_hand["furniture"].size() * 3 / 2);  // nothing piles up
            REQUIRE(findings_in(dungeon).empty());
        }
    }
}

TEST_CASE("rooms drawn by hand are given furniture, packs, ducts and vents") {
    const Dungeon drawn = load_dungeon(source_path("examples/dungeons/bare-rooms.sheet")).dungeon;
    const Recipe recipe = dungeon_recipe();
    std::size_t packs = 0;
    int ambushes = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        CAPTURE(seed);
        const Dungeon filled = refill_dungeon(drawn, recipe, seed);
        REQUIRE(findings_in(filled).empty());
        REQUIRE(part_of(filled, layout_keys) == part_of(drawn, layout_keys));
        REQUIRE(filled.packs.front().id == "warden");
        CHECK(count_of(filled, "chest") >= 2);
        CHECK_FALSE(filled.ducts.empty());
        packs += filled.packs.size() - 1;
        for (const Duct& duct : filled.ducts) ambushes += duct.ambush.names.empty() ? 0 : 1;
    }
    CHECK(packs > 50);
    CHECK(ambushes > 5);

    const std::array only_ducts{Stage::Ducts};
    CHECK(part_of(refill_dungeon(drawn, recipe, 1, only_ducts), {"furniture", "packs"}) ==
          part_of(drawn, {"furniture", "packs"}));
}

TEST_CASE("nothing is laid on the stairs, drops and levers of a dungeon drawn by hand") {
    const Dungeon drawn = load_dungeon(source_path("examples/dungeons/gatehouse.sheet")).dungeon;
    const Recipe recipe = dungeon_recipe({"furniture.density=1", "packs.frequency=10"});
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        REQUIRE(findings_in(refill_dungeon(drawn, recipe, seed)) == "");
    }
}

TEST_CASE("a vent drawn by hand is offered an ambush only when that stage is named") {
    Dungeon drawn = load_dungeon(source_path("examples/dungeons/cold-store.sheet")).dungeon;
    drawn.ducts.front().ambush = {};
    const Recipe recipe = dungeon_recipe({"ducts.ambush_chance=1"});
    CHECK(refill_dungeon(drawn, recipe, 1).ducts.front().ambush.names.empty());
    CHECK(refill_dungeon(drawn, recipe, 1, std::array{Stage::Ambushes}).ducts.front().ambush.names.size() >= 2);
}

TEST_CASE("generate writes four files, makes them again from the map's own record, and keeps an edited map") {
    const Scratch scratch;
    const Run first = generate(scratch, {"--seed", "7", "--size", "32x32", "--floors", "1", "--reroll", "packs"});
    REQUIRE(first.exit_code == 0);
    CHECK_THAT(first.out, Contains("seed 7: 1 floor of 32 x 32"));
    for (const std::string extension : {"obj", "mtl", "png"}) CHECK(is_file(scratch.path("dungeon-7." + extension)));
    scratch.check_schema("dungeon", scratch.path("dungeon-7.json"));
    const std::string map = scratch.read("dungeon-7.json");
    CHECK(generate(scratch, {"--seed", "7", "--recipe", "dungeon-7.json", "-o", "-"}).out == map);

    const Run refused = generate(scratch, {"--seed", "7", "-o", "dungeon-7.json"});
    CHECK(refused.exit_code == 2);
    CHECK_THAT(refused.err, Contains("--force"));
    CHECK(generate(scratch, {"--from", "dungeon-7.json", "--force"}).exit_code == 2);
    CHECK(scratch.read("dungeon-7.json") == map);
    CHECK(generate(scratch, {"--seed", "7", "-o", "dungeon-7.json", "--force"}).exit_code == 0);
}

TEST_CASE("generate --from takes the seed, recipe and reroll counts from a sheet's record") {
    const Scratch scratch;
    REQUIRE(generate(scratch, {"--seed", "3", "--recipe", "crypt", "--reroll", "ducts=4", "-o", "a.sheet"}).exit_code ==
            0);
    const Json again = generate(scratch, {"--from", "a.sheet", "--reroll", "ducts", "-o", "-"}).json();
    const Json direct =
        generate(scratch, {"--seed", "3", "--recipe", "crypt", "--reroll", "ducts=5", "-o", "-"}).json();
    for (const std::string& key : filling_keys) CHECK(again[key] == direct[key]);
}

TEST_CASE("a dungeon with far fewer of something than its recipe asks for is warned of") {
    const DungeonGenerator generator = generator_of({"ducts.per_floor=5"});
    Dungeon dungeon = generator.generate(1);
    CHECK(generator.shortfalls(dungeon).empty());
    dungeon.ducts.resize(4);
    CHECK(generator.shortfalls(dungeon) ==
          Words{"this seed has a place for 4 of the 15 ducts that `ducts.per_floor` asks for"});
}

TEST_CASE("generate --from refuses a setting that it would not use, and records only the keys that it did") {
    const Scratch scratch;
    const std::string drawn = source_path("examples/dungeons/bare-rooms.sheet");
    const Run refused = generate(scratch, {"--from", drawn, "--set", "locks.per_floor=3", "-o", "-"});
    CHECK(refused.exit_code == 2);
    CHECK_THAT(refused.err, Contains("`locks.per_floor` has no effect"));
    CHECK(generate(scratch, {"--from", drawn, "--reroll", "ducts", "--set", "packs.size=2,2"}).exit_code == 2);

    const Run filled = generate(scratch, {"--from", drawn, "--recipe", "prison", "--seed", "1", "-o", "-"});
    CHECK_THAT(filled.err, Contains("`locks` went unused"));
    CHECK_FALSE(filled.json()["generator"]["recipe"].has("locks"));
    CHECK(filled.json()["generator"]["recipe"].has("packs"));

    REQUIRE(generate(scratch, {"--seed", "1", "--recipe", "crypt", "-o", "crypt.json"}).exit_code == 0);
    const Json again = generate(scratch, {"--from", "crypt.json", "--recipe", "prison", "-o", "-"}).json();
    CHECK(again["generator"]["recipe"]["locks"]["per_floor"] == Json(2));
}

TEST_CASE("generate --from fails on floors that cannot be won, and writes nothing") {
    const Scratch scratch;
    scratch.write("walled.sheet", "dungeon sheet 1\nfloor 0\n#########\n#@..#..*#\n#########\n");
    const Run run = generate(scratch, {"--from", "walled.sheet", "--seed", "1", "-o", "filled.json"});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.err, Contains("goal-unreachable"));
    CHECK_FALSE(is_file(scratch.path("filled.json")));
}

TEST_CASE("a dungeon saved away from its recipe's sheets and meshes serves as a recipe") {
    const Scratch scratch;
    const std::string recipe = source_path("examples/recipes/rat-king.json");
    REQUIRE(generate(scratch, {"--recipe", recipe, "--seed", "4", "--set", "monsters.mimic.mesh=../kit/crate.obj", "-o",
                               "far/king.json", "-o", "far/king.sheet"})
                .exit_code == 0);
    const Json saved = parse_json({}, scratch.read("far/king.json")).root;
    for (const std::string source : {"far/king.json", "far/king.sheet"}) {
        const Run again = generate(scratch, {"--recipe", source, "--seed", "4", "-o", "-"});
        CHECK_THAT(again.err, Contains("recorded copy"));
        for (const std::string key : {"floors", "furniture", "packs"}) CHECK(again.json()[key] == saved[key]);
    }
}

TEST_CASE("the printed recipe is a recipe file that gives the same dungeon") {
    const Scratch scratch;
    const Run printed = generate(scratch, {"--recipe", "warren", "--set", "locks.per_floor=2", "--print-recipe"});
    scratch.check_schema("dungeon-recipe", scratch.write("mine.json", printed.out));
    CHECK(generate(scratch, {"--seed", "1", "--recipe", "mine.json", "-o", "-"}).json() ==
          generate(scratch, {"--seed", "1", "--recipe", "warren", "--set", "locks.per_floor=2", "-o", "-"}).json());
}

TEST_CASE("generate --where makes the first seed that matches, from --seed on") {
    const Scratch scratch;
    const DungeonGenerator generator = generator_of();
    const auto first_with_three_ambushes = [&](std::int64_t seed) {
        const auto has_ambush = [](const Duct& duct) { return !duct.ambush.names.empty(); };
        while (std::ranges::count_if(generator.generate(static_cast<std::uint64_t>(seed)).ducts, has_ambush) < 3)
            ++seed;
        return seed;
    };
    const std::int64_t first = first_with_three_ambushes(0);
    CHECK(generate(scratch, {"--where", "ambushes>=3", "-o", "-"}).out ==
          generate(scratch, {"--seed", std::to_string(first), "-o", "-"}).out);
    const Run later = generate(scratch, {"--where", "ambushes>=3", "--seed", std::to_string(first + 1), "-o", "-"});
    CHECK(later.json()["generator"]["seed"].integer() == first_with_three_ambushes(first + 1));

    const Run none = generate(scratch, {"--where", "rooms>=500", "--seed", "9007199254740980", "-o", "none.json"});
    CHECK(none.exit_code == 1);
    CHECK_THAT(none.err, Contains("no seed of"));
    CHECK_FALSE(is_file(scratch.path("none.json")));
    CHECK_THAT(generate(scratch, {"--where", "ambush>=1"}).err, Contains("did you mean `ambushes`"));
}

TEST_CASE("generate prints the seed that it picks, and refuses flags that would do nothing") {
    const Scratch scratch;
    const Run picked = generate(scratch, {"-o", "-"});
    CHECK_THAT(picked.err, Contains(fmt::format("seed {}", picked.json()["generator"]["seed"].integer())));
    CHECK(generate(scratch, {"--seed", "9007199254740992"}).exit_code == 2);
    CHECK_THAT(generate(scratch, {"--reroll", "pack"}).err, Contains("did you mean `packs`"));
    CHECK_THAT(generate(scratch, {"--cell-size", "2"}).err, Contains("is for battlefields"));
    CHECK_THAT(scratch.deadfall({"generate", "battlefield", "--floors", "2"}).err, Contains("is for dungeons"));
    CHECK_THAT(scratch.deadfall({"generate", "battlefield", "--cell-size", "2"}).err, Contains("read a --heightmap"));
    CHECK_THAT(generate(scratch, {"--from", "a.json", "--where", "vents>0"}).err, Contains("cannot go with --from"));
    CHECK_THAT(scratch.deadfall({"generate", "battlefield", "--heightmap", "a.png", "--size", "99x99"}).err,
               Contains("cannot change the size of --heightmap"));
}

}  // namespace deadfall::test
