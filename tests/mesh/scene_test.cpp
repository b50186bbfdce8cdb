#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libgen/load/battlefield.hpp"
#include "tests/mesh/read_back.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

constexpr Vec3 up{0, 1, 0};
// The middle of the floor under the example's vent, on square [18, 0, 3].
constexpr Vec3 vent_foot{55.5, 0, 10.5};

Triangles shell_of(Triangles all) {
    std::erase_if(all, [](const Triangle& triangle) {
        const std::string& name = triangle.object;
        return !(name.starts_with("room_") || name.starts_with("corridors_") || name.ends_with("_shaft") ||
                 name.starts_with("stairwell_") || name.starts_with("liftwell_") || triangle.material == "duct");
    });
    return all;
}

// In a closed surface with no T-junction, every edge is run along as often one way as the other.
std::size_t open_edges(const Triangles& triangles) {
    std::map<std::array<double, 6>, int> balance;
    for (const Triangle& triangle : triangles) {
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const Vec3 a = triangle.corners[edge];
            const Vec3 b = triangle.corners[(edge + 1) % 3];
            ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    return static_cast<std::size_t>(
        std::count_if(balance.begin(), balance.end(), [](const auto& edge) { return edge.second > 0; }));
}

// Negative for a surface that faces inwards.
double volume_of(const Triangles& triangles) {
    double sum = 0;
    for (const Triangle& triangle : triangles) sum += dot(triangle.corners[0], triangle.facing()) / 6;
    return sum;
}

void check_sound(const Triangles& all) {
    CHECK(open_edges(shell_of(all)) == 0);
    CHECK(volume_of(shell_of(all)) < 0);
    CHECK(coplanar_overlap(all) == "");
}

}  // namespace

TEST_CASE("the measures notice a crack and a doubled face") {
    const Scratch scratch;
    Triangles shell = shell_of(exported(scratch, cold_store()));
    shell.push_back(shell.front());
    CHECK(coplanar_overlap(shell) != "");
    shell.resize(shell.size() - 2);
    CHECK(open_edges(shell) == 3);
}

TEST_CASE("stairs, drops and a lift that skips a floor leave the shell closed, and wall off what they pass") {
    const Scratch scratch;
    const Triangles all = exported(scratch, scratch.write("a.json", dungeon_with_every_shaft));
    check_sound(all);
    const auto struck = [&](Vec3 from, Vec3 along) { return cast_ray(without(all, "hatch"), from, along).value(); };
    CHECK(struck({4.5, 1, 13.4}, up).distance_m == Approx(10));
    CHECK(struck({7.5, 5, 13.4}, {-1, 0, 0}).distance_m == Approx(1.5));
    CHECK(struck({19.5, 6, 7.4}, up * -1).distance_m == Approx(6));
    // Beside the flight, under its top and over its foot, the rooms keep their walls.
    CHECK(struck({7.4, 1, 7.5}, {0, 0, -1}).distance_m == Approx(1.5));
    CHECK(struck({13.5, 1, 4.4}, {-1, 0, 0}).distance_m == Approx(1.5));
    CHECK(struck({4.5, 5, 4.4}, {1, 0, 0}).distance_m == Approx(1.5));
    for (const double x_m : {6.1, 6.7, 9.1, 11.9}) {
        const Vec3 over_step{x_m, 0.5 + (x_m - 6) / 1.5, 4.4};
        const double to_step_m = struck(over_step, up * -1).distance_m;
        CHECK(to_step_m == Approx(0.42).margin(0.09));
        CHECK(to_step_m + struck(over_step, up).distance_m > 2);
    }
}

TEST_CASE("a plain room is six merged faces round just its own air") {
    const Scratch scratch;
    const Triangles room =
        exported(scratch, scratch.write("a.sheet", "dungeon sheet 1\nfloor 0\n@....\n.....\n....*\n"));
    CHECK(room.size() == 12);
    CHECK(volume_of(room) == Approx(-15 * 3 * 9));
    CHECK(near(bounds_of(room).low, {}));
}

TEST_CASE("the shell is closed and has no overlapping faces, at any sizes") {
    const Scratch scratch;
    const std::string sizes =
        GENERATE("", "square_m 2.2\nceiling_m 2.4\nstorey_m 2.7\n", "square_m 7\nceiling_m 6\nstorey_m 11\n",
                 "square_m 1.5\nceiling_m 4\n", "ceiling_m 1.2\n");
    CAPTURE(sizes);
    const std::string flush = "furniture pillar at=13,0,1 size_m=3,3,3\nfurniture pillar at=14,0,1 size_m=3,3,3\n";
    check_sound(
        exported(scratch, scratch.write("a.sheet", contents_of(cold_store()) + (sizes.empty() ? flush : sizes))));
}

TEST_CASE("the shell of a generated dungeon is closed and has no overlapping faces") {
    const Scratch scratch;
    const std::string flags =
        GENERATE("--seed 3", "--seed 4 --floors 1 --recipe warren", "--seed 5 --floors 5 --size 24x30 --recipe crypt",
                 "--seed 6 --recipe prison", "--seed 7 --recipe temple");
    CAPTURE(flags);
    REQUIRE(scratch.shell("deadfall generate dungeon -o a.obj " + flags).exit_code == 0);
    check_sound(read_triangles(scratch.path("a.obj")));
}

TEST_CASE("the shells of 200 generated dungeons are closed and have no overlapping faces", "[.long]") {
    const Scratch scratch;
    const std::string recipe = GENERATE("keep", "crypt", "prison", "temple", "warren");
    const int seed = GENERATE(range(1, 41));
    CAPTURE(recipe, seed);
    REQUIRE(scratch.deadfall({"generate", "dungeon", "--recipe", recipe, "--seed", std::to_string(seed), "-o", "a.obj"})
                .exit_code == 0);
    check_sound(read_triangles(scratch.path("a.obj")));
}

TEST_CASE("a vent is an open rusty shaft over a floor that stays") {
    const Scratch scratch;
    const Triangles all = exported(scratch, cold_store());
    const Triangles open = without(all, "vent_larder_vent_grate");
    const Vec3 eye = vent_foot + Vec3{0.1, 1, 0.1};

    const Hit below = cast_ray(all, eye, up * -1).value();
    CHECK(below.triangle.material == "floor");
    CHECK(below.distance_m == Approx(1));
    const Hit overhead = cast_ray(open, eye, up).value();
    CHECK(overhead.from_front);
    CHECK(overhead.distance_m == Approx(4 + 1.2 - 1));

    for (const double off_m : {-1.45, -0.76, 0.76, 1.45}) {
        const Vec3 beside = vent_foot + Vec3{off_m, 1, off_m};
        CHECK(cast_ray(open, beside, up).value().triangle.object == "vent_larder_vent_plate");
        CHECK(cast_ray(shell_of(all), beside, up).value().triangle.material == "rust");
    }
    const Triangles plate = named(all, "vent_larder_vent_plate");
    CHECK(plate.front().material == "rust");
    CHECK(near(bounds_of(plate).low, {54, 3, 9}));
    CHECK(near(bounds_of(plate).high, {57, 3.1, 12}));
    for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
        CHECK(cast_ray(plate, vent_foot + up * 3.05, way).value().distance_m == Approx(0.75));
        const Hit stripe = cast_ray(named(all, "vent_larder_vent_s"), vent_foot + up * 3.3, way).value();
        CHECK((stripe.triangle.material.starts_with("hazard") && stripe.from_front));
        CHECK(cast_ray(shell_of(all), vent_foot + up * 3.8, way).value().triangle.material == "rust");
    }
}

TEST_CASE("a vent has a grate under its hole and a ladder that stands free") {
    const Scratch scratch;
    const Triangles all = exported(scratch, cold_store());
    const Bounds grate = bounds_of(named(all, "vent_larder_vent_grate"));
    CHECK(near(grate.size(), {1.6, 0.05, 1.6}));
    CHECK(near(grate.middle(), vent_foot + up * 2.965));

    const Bounds rails = bounds_of(named(all, "vent_larder_vent_rails"));
    CHECK(rails.low.y == 0);
    CHECK(rails.high.y == Approx(4));
    // The crawl leaves westwards, and the ladder stands on that side, just within the hole.
    CHECK(rails.low.x > vent_foot.x - 0.75);
    CHECK(rails.high.x < vent_foot.x - 0.6);
    const Triangles rungs = named(all, "vent_larder_vent_rungs");
    double y = 0;
    while (const auto rung = cast_ray(rungs, at_height(level(rails.middle()), y + 0.05), up)) {
        CHECK(rung->distance_m == Approx(0.25).margin(1e-3));
        y += 0.3;
    }
    CHECK(y > 3.7);
}

TEST_CASE("crawls, doors, the lift and furniture have their sizes") {
    const Scratch scratch;
    const Triangles all = exported(scratch, cold_store());
    const Vec3 in_crawl{10.5, 0.5, 19.5};
    CHECK(cast_ray(all, in_crawl, up).value().distance_m == Approx(0.7));
    CHECK(cast_ray(all, in_crawl, {1, 0, 0}).value().distance_m == Approx(0.75));
    CHECK(cast_ray(all, in_crawl, {0, 0, -1}).value().triangle.object == "room_landing");
    CHECK(near(bounds_of(named(all, "door_6_0_3")).size(), {0.1, 2.48, 1.78}));
    CHECK(near(bounds_of(named(all, "door_17_0_7")).size(), {1.78, 2.48, 0.1}));
    CHECK(near(bounds_of(named(all, "frame_17_0_7")).size(), {3, 3, 0.3}));
    const Bounds shelf = bounds_of(named(all, "furniture_shelf"));
    CHECK(near(shelf.size(), {2.4, 2, 0.6}));
    CHECK(near(shelf.middle(), {28.5, 1, 24.4}));
    CHECK(cast_ray(all, {7.5, 1, 7.4}, up * -1).value().triangle.object == "lift_2_0_2");
    CHECK(cast_ray(all, {7.5, 1, 7.4}, up).value().triangle.object == "hatch_2_1_2");
    CHECK(cast_ray(without(all, "hatch"), {7.5, 1, 7.4}, up).value().distance_m == Approx(6));
}

TEST_CASE("a climb that doubles back keeps its ladder out of the way in") {
    const Scratch scratch;
    const Triangles all =
        exported(scratch, scratch.write("a.sheet", "dungeon sheet 1\nfloor 0\n@.Aa\nfloor 1\n*.Aa\n"));
    check_sound(all);
    CHECK(cast_ray(all, {8, 0.61, 1.5}, {1, 0, 0}).value().triangle.object == "duct_a");
    CHECK(bounds_of(named(all, "duct_a_rails")).high.y == Approx(4));
}

TEST_CASE("a duct with a broken path is left out, and the user is told") {
    const Scratch scratch;
    scratch.write("a.sheet", "dungeon sheet 1\nfloor 0\n@.###.*\nduct id=leap path=[[1,0,0],[3,0,0],[5,0,0]]\n");
    CHECK_THAT(scratch.deadfall({"export", "a.sheet", "-o", "a.obj"}).err, Catch::Contains("`leap` is left out"));
    CHECK(read_triangles(scratch.path("a.obj")).size() == 24);
}

TEST_CASE("a battlefield's ground has every cell's height, and faces up") {
    const Scratch scratch;
    const std::string map = write_hill_map(scratch);
    const HeightField field = load_battlefield(map, {}).battlefield.ground.field;
    const Triangles ground = named(exported(scratch, map), "ground");
    CHECK(ground.size() == std::size_t{89} * 69 * 2);
    double worst_m = 0;
    double area_m2 = 0;
    std::set<std::string> materials;
    for (const Triangle& triangle : ground) {
        area_m2 += triangle.facing().y / 2;
        materials.insert(triangle.material);
        for (const Vec3 at : triangle.corners) worst_m = std::max(worst_m, std::abs(at.y - field.height_at(level(at))));
    }
    CHECK(worst_m < 1e-4);
    CHECK(area_m2 == Approx(89 * 69));
    CHECK(bounds_of(ground).low.x == -44.5);
    CHECK(bounds_of(ground).high.z == 34.5);
    // The river's banks cannot be walked.
    CHECK(materials == std::set<std::string>{"grass", "hill", "ramp", "rock", "water"});
}

TEST_CASE("a straight river is painted with straight banks") {
    const Scratch scratch;
    Triangles water = exported(scratch, scratch.write("a.json", R"({"grid": {"width": 20, "height": 20},
        "rivers": [{"start": [0, 10], "end": [19, 10], "width": 4}]})"));
    std::erase_if(water, [](const Triangle& triangle) { return triangle.material != "water"; });
    double area_m2 = 0;
    for (const Triangle& triangle : water) area_m2 += triangle.facing().y / 2;
    CHECK(area_m2 == Approx(bounds_of(water).size().x * bounds_of(water).size().z));
}

TEST_CASE("a cache has its boulders behind a crib, and a banner") {
    const Scratch scratch;
    const std::string map = write_hill_map(scratch);
    const Battlefield battlefield = load_battlefield(map, {}).battlefield;
    const Trap& cache = battlefield.traps.at(1);
    const Triangles all = exported(scratch, map, {"-o", "a.glb"});
    const auto downhill_m = [&](const Bounds& box) {
        return dot(level(box.middle()) - cache.release, normalized(cache.target - cache.release));
    };
    const Triangles crib = named(all, "hill_cache_1_crib");
    CHECK(crib.front().material == "timber");
    CHECK(downhill_m(bounds_of(crib)) == Approx(0.8).margin(1e-3));
    for (int index = 0; index < 5; ++index) {
        const Bounds boulder = bounds_of(named(all, fmt::format("hill_cache_1_boulder_{}", index)));
        CHECK(boulder.size().y == Approx(1.2).margin(1e-3));
        CHECK(boulder.low.y == Approx(battlefield.ground.field.height_at(level(boulder.middle()))).margin(1e-3));
        CHECK(downhill_m(boulder) < 0.01);
        CHECK(distance(level(boulder.middle()), cache.release) < 2);
    }
    CHECK(named(all, "hill_cache_1_boulder").size() == std::size_t{5} * 20);
    CHECK(named(all, "trap_north_boulder").size() == std::size_t{3} * 20);
    CHECK(bounds_of(named(all, "hill_cache_1_banner")).high.y > battlefield.ground.field.height_at(cache.release) + 2);
    CHECK(bounds_of(named(all, "bridge")).size().x == Approx(8));
    CHECK(bounds_of(named(all, "structure_barracks")).middle().x == Approx(-30));

    const Json gltf = glb_json(scratch.read("a.glb"));
    const Json& marker = glb_node(gltf, "hill_cache_1");
    CHECK(marker["extras"]["marker"] == "cache");
    CHECK(marker["translation"].at(0).number() == Approx(cache.release.x).margin(1e-4));
    CHECK(glb_node(gltf, "trap_north")["extras"]["target"].at(2) == -22);
    CHECK(glb_node(gltf, "spawn_archer")["extras"]["player_id"] == 1);
}

TEST_CASE("holes in a heightmap are holes in its mesh") {
    const Scratch scratch;
    scratch.write("a.asc",
                  "ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 2\nNODATA_value -9999\n"
                  "1 1 1 1\n1 -9999 1 1\n1 1 1 2\n");
    const Triangles ground = exported(scratch, "a.asc");
    CHECK(ground.size() == 12 - 6);
    CHECK(near(bounds_of(ground).high, {3, 2, 2}));
    CHECK_FALSE(cast_ray(ground, {-1, 9, 0}, {0, -1, 0}).has_value());
}

TEST_CASE("long ground is thinned to 2049 cells a side and keeps its extent, unless --full") {
    const Scratch scratch;
    const auto [width, columns] =
        GENERATE(table<int, std::size_t>({{2049, 2049}, {2050, 1026}, {4097, 2049}, {4098, 1367}}));
    scratch.write("a.json", fmt::format(R"({{"grid": {{"width": {}, "height": 2}}}})", width));
    const Run run = scratch.deadfall({"export", "a.json", "-o", "a.obj"});
    CHECK((run.err.find("thinned") != std::string::npos) == (width > 2049));
    const Triangles thinned = read_triangles(scratch.path("a.obj"));
    CHECK(thinned.size() == (columns - 1) * 2);
    CHECK(bounds_of(thinned).size().x == width - 1);
    CHECK(exported(scratch, "a.json", {"--full"}).size() == static_cast<std::size_t>(width - 1) * 2);
}
