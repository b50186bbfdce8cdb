#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libgen/load/dungeon.hpp"
#include "tests/mesh/navmesh.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

// Gives the number of level crawls that it tried.
int check_generated_with_recast(const std::string& recipe, int seed) {
    const Scratch scratch;
    CAPTURE(recipe, seed);
    std::string flags = fmt::format("--recipe {} --seed {} --floors 2 --set ducts.per_floor=4", recipe, seed);
    // These have rooms that cannot be walked to.
    for (const char* pattern : {"duct_round", "drop_to_cellar", "drop_from_gallery"}) {
        flags += fmt::format(" --set patterns.{}.weight=0", pattern);
    }
    REQUIRE(scratch.shell("deadfall generate dungeon -o a.json -o a.obj " + flags).exit_code == 0);
    const Dungeon dungeon = load_dungeon(scratch.path("a.json")).dungeon;
    const Triangles open = without(read_triangles(scratch.path("a.obj")), "door_");
    const Navmesh standing(open, 1.8);
    for (const int floor : {0, 1}) CHECK(islands_of_rooms(standing, dungeon, floor).size() == 1);
    const Navmesh crouched(open, 1.1);
    int level_crawls = 0;
    for (const Duct& duct : dungeon.ducts) {
        const auto leaves_floor = [&](Square square) { return square.floor != duct.path.front().floor; };
        if (std::any_of(duct.path.begin(), duct.path.end(), leaves_floor)) continue;
        ++level_crawls;
        const int outside = crouched.island_at(dungeon.centre_m(duct.path.front())).value();
        for (std::size_t step = 1; step + 1 < duct.path.size(); ++step) {
            CHECK(crouched.island_at(dungeon.centre_m(duct.path[step])) == outside);
            CHECK_FALSE(standing.island_at(dungeon.centre_m(duct.path[step])).has_value());
        }
    }
    return level_crawls;
}

}  // namespace

TEST_CASE("Recast joins the rooms of each floor once the doors are open, and not before") {
    const Scratch scratch;
    const Dungeon dungeon = load_dungeon(cold_store()).dungeon;
    const Triangles all = exported(scratch, cold_store());
    const Navmesh shut(all, 1.8);
    const Navmesh open(without(all, "door_"), 1.8);
    for (const int floor : {0, 1}) {
        CHECK(islands_of_rooms(shut, dungeon, floor).size() == 3);
        CHECK(islands_of_rooms(open, dungeon, floor).size() == 1);
    }
}

TEST_CASE("Recast walks the stairs, at any sizes, and not without their steps") {
    const Scratch scratch;
    Json dungeon = json_of(dungeon_with_every_shaft);
    const auto [square_m, storey_m] = GENERATE(table<double, double>({{3, 4}, {2.4, 4}, {4, 3.5}}));
    CAPTURE(square_m);
    dungeon.set("square_m", square_m);
    dungeon.set("storey_m", storey_m);
    const Triangles all = exported(scratch, scratch.write("a.json", json_text(dungeon)));
    const Vec3 foot{1.5 * square_m, 0, 2.5 * square_m};
    const Vec3 top{4.5 * square_m, storey_m, 2.5 * square_m};
    const Navmesh whole(all, 1.8);
    CHECK(whole.island_at(foot).value() == whole.island_at(top).value());
    const Navmesh stepless(without(all, "stairs_"), 1.8);
    CHECK(stepless.island_at(foot).value() != stepless.island_at(top).value());
}

TEST_CASE("Recast finds that a shut door seals its way wherever it stands, and an open one does not") {
    const Scratch scratch;
    struct Case {
        std::string rows;
        std::vector<Cell> sides;
    };
    const Case drawn = GENERATE(Case{R"("..+..")", {{0, 0}, {4, 0}}}, Case{R"("..+", "##.", "##.")", {{0, 0}, {2, 2}}},
                                Case{R"("+..", ".##", ".##")", {{2, 0}, {0, 2}}},
                                Case{R"("..+..", "##.##", "##.##")", {{0, 0}, {4, 0}, {2, 2}}},
                                Case{R"("#.#", ".+.", "#.#")", {{1, 0}, {0, 1}, {2, 1}, {1, 2}}},
                                Case{R"("....", "#++#", "....")", {{0, 0}, {3, 2}}},
                                Case{R"("#.##", "#++#", "##.#")", {{1, 0}, {2, 2}}});
    CAPTURE(drawn.rows);
    const Cell first = drawn.sides.front();
    const Triangles all = exported(
        scratch,
        scratch.write(
            "a.json",
            fmt::format(
                R"({{"kind": "dungeon", "format": 1, "floors": [{{"rows": [{0}]}}], "start": [{1}, 0, {2}], "goal": [{1}, 0, {2}]}})",
                drawn.rows, first.x, first.z)));
    CHECK(coplanar_overlap(all) == "");
    const auto islands_in = [&](const Triangles& triangles) {
        const Navmesh navmesh(triangles, 1.8);
        std::set<int> islands;
        for (const Cell side : drawn.sides)
            islands.insert(navmesh.island_at({side.x * 3 + 1.5, 0, side.z * 3 + 1.5}).value());
        return islands.size();
    };
    CHECK(islands_in(all) == drawn.sides.size());
    CHECK(islands_in(without(all, "door_")) == 1);
}

TEST_CASE("Recast passes a level crawl crouched, but not standing") {
    const Scratch scratch;
    const Triangles doors_shut = exported(scratch, cold_store());
    const Vec3 landing{10.5, 0, 16.5};
    const Vec3 crawl_bend{10.5, 0, 25.5};
    const Vec3 pantry{19.5, 0, 25.5};
    const Navmesh crouched(doors_shut, 1.1);
    CHECK(crouched.island_at(landing).value() == crouched.island_at(crawl_bend).value());
    CHECK(crouched.island_at(landing).value() == crouched.island_at(pantry).value());
    const Navmesh standing(doors_shut, 1.8);
    CHECK_FALSE(standing.island_at(crawl_bend).has_value());
    CHECK(standing.island_at(landing).value() != standing.island_at(pantry).value());
}

TEST_CASE("Recast agrees with the walker on generated dungeons") {
    CHECK(check_generated_with_recast("keep", 1) + check_generated_with_recast("warren", 2) > 0);
}

TEST_CASE("Recast agrees with the walker on 30 generated dungeons", "[.long]") {
    const std::string recipe = GENERATE("keep", "crypt", "prison", "temple", "warren");
    int level_crawls = 0;
    for (int seed = 1; seed <= 6; ++seed) level_crawls += check_generated_with_recast(recipe, seed);
    CHECK(level_crawls > 0);
}
