// What is said of a stored recipe, and of the sheets that it names.
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

TEST_CASE("a stored battlefield recipe whose setting does nothing opens, and generate and sweep both say so") {
    const Scratch scratch;
    scratch.write("old.json", R"({"kind": "battlefield-recipe", "format": 1, "base": "hills", "size": [120, 120],
                                  "gorge": {"winding": 0.1}})");
    const std::string note = "old.json: `gorge.winding` is not met";
    CHECK(scratch.deadfall({"validate", "old.json"}).exit_code == 0);
    const Run made =
        scratch.deadfall({"generate", "battlefield", "--recipe", "old.json", "--seed", "1", "-o", "a.json"});
    CHECK(made.exit_code == 0);
    CHECK_THAT(made.err, Contains(note));
    const Run swept =
        scratch.deadfall({"sweep", "battlefield", "--recipe", "old.json", "--seeds", "1..1", "--vary", "name=a,b"});
    CHECK(swept.exit_code == 0);
    REQUIRE_THAT(swept.err, Contains(note));
    CHECK(swept.err.find(note) == swept.err.rfind(note));
}

TEST_CASE("a sheet with no start and no door place is a room if a recipe in the run names it") {
    const Scratch scratch;
    scratch.write("cell.sheet", "dungeon sheet 1\nfloor 0\n#####\n#...#\n#...#\n#...#\n#####\n");
    CHECK_THAT(scratch.deadfall({"validate", "."}).out, Contains("error[missing-key]"));
    scratch.write("recipe.json", R"({"kind": "dungeon-recipe", "format": 1, "handmade": [{"sheet": "cell.sheet"}]})");
    CHECK_THAT(scratch.deadfall({"validate", "."}).out, Contains("0 errors and 0 warnings in 2 files"));
    scratch.write("cell.sheet", "dungeon sheet 1\nfloor 0\n#####\n#.#.#\n#.#.#\n#.#.#\n#####\n");
    CHECK_THAT(scratch.deadfall({"validate", "."}).out, Contains("error[handmade-room]"));
}
