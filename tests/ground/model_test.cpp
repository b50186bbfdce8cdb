#include <fmt/core.h>

#include <cmath>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/battlefield/ground/noise.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/terrain/heightmap.hpp"
#include "libgen/terrain/routes.hpp"
#include "tests/support/test.hpp"

namespace deadfall {
namespace {

// A square map in world coordinates on a sheet at 0 m. An odd side puts a cell's centre at the origin.
BattlefieldMap map_of(std::string_view members, int side = 101, double tile_m = 1) {
    Diagnostics found;
    BattlefieldMap map = read_map(test::json_of(fmt::format(R"({{"coord_system": "world",
        "grid": {{"width": {0}, "height": {0}, "tile_size": {1}}},
        "biome": {{"ground_irregularity_enabled": false, "height_noise": [0, 0]}}, {2}}})",
                                                            side, tile_m, members)),
                                  found);
    REQUIRE(found.empty());
    return map;
}

Battlefield built(std::string_view members, int side = 101, double tile_m = 1) {
    return build_battlefield(map_of(members, side, tile_m));
}

std::string hill_with(std::string_view fields) {
    return fmt::format(R"("terrain": [{{"type": "hill", "x": 0, "z": 0, {}}}])", fields);
}

const std::string mesa = hill_with(R"("radius": 16, "height": 6, "entrances": [{"x": -16, "z": 0}])");
const std::string river = R"("rivers": [{"start": [0, -50], "end": [0, 50], "width": 6}])";

double height_at(const Battlefield& battlefield, Vec2 point) { return battlefield.ground.field.height_at(point); }

bool joined(const Battlefield& battlefield, Vec2 a, Vec2 b) { return find_regions(battlefield.ground).joined(a, b); }

Heightmap heightmap_of(HeightField field) { return {.field = std::move(field)}; }

TEST_CASE("the noise gives the game's values") {
    CHECK(model::lattice_noise(3, -5, 7) == Approx(0.313431).margin(1e-6));
    CHECK(model::cubic_noise(1.25, -2.5, 7) == Approx(0.532972).margin(1e-6));
    CHECK(model::four_octaves(1.25, -2.5, 7) == Approx(0.155479).margin(1e-6));
    CHECK(model::quintic_noise(1.25F, -2.5F, 7) == Approx(0.538489).margin(1e-6));
    CHECK(model::water_noise(1.25, -2.5) == Approx(0.429782).margin(1e-6));
    CHECK(model::WavyEllipse({12, 9}, 1.5, 0.34, 7).reach({6, -4}) == Approx(0.636868).margin(1e-6));
}

TEST_CASE("the quick power agrees with the C library's") {
    for (const double power : {0.3, 0.92, 1.62}) {
        for (int step = 0; step <= 200; ++step) {
            const double share = std::pow(step / 200.0, 3);
            CHECK(model::share_power(share, power) == Approx(std::pow(share, power)).margin(1e-6));
        }
    }
    CHECK(model::share_power(-0.5, 1.3) == 0);
}

TEST_CASE("bare ground wanders about the level that its biome gives") {
    const auto bare = [](std::string_view biome) {
        Diagnostics found;
        const std::string file = fmt::format(R"({{"grid": {{"width": 300, "height": 300}}, "biome": {}}})", biome);
        return build_battlefield(read_map(test::json_of(file), found)).ground.field;
    };
    const auto mean_m = [&](std::string_view biome) { return stats_of(bare(biome)).mean_m; };
    CHECK(mean_m(R"({"ground_type": "soil_rocky"})") == Approx(0.12 + 0.14 + 0.28 * 0.16).margin(0.02));
    CHECK(mean_m(R"({"irregularity_amplitude": 9, "height_noise": [0, 0]})") == Approx(0.12 + 1.5).margin(0.15));
    CHECK(mean_m(R"({"ground_irregularity_enabled": false, "height_noise": [0, 0]})") == 0);
    CHECK((bare(R"({"seed": 1337})").heights_m == bare("{}").heights_m));
    CHECK_FALSE((bare(R"({"seed": 1338})").heights_m == bare("{}").heights_m));
}

TEST_CASE("between cells the ground is two triangles, and on a bridge it is the deck") {
    HeightField square{Grid<float>(2, 2)};
    square.heights_m[{1, 1}] = 4;
    CHECK(square.height_at({0, 0}) == 0);
    CHECK(square.height_at({0.25, 0.25}) == 2);

    const Battlefield field = built(river + R"(, "bridges": [{"start": [-6, 0], "end": [6, 0]}])");
    const BridgeDeck& deck = field.ground.decks.at(0);
    const double span_m = distance(deck.start, deck.end);
    const Vec2 middle = lerp(deck.start, deck.end, 0.5);
    CHECK(deck.arch_m == Approx(0.11 * span_m / (portable::pi * std::sin(2 * portable::pi / span_m))));
    CHECK(field.ground.surface_m(middle) == Approx((deck.start_m + deck.end_m) / 2 + 0.12 + deck.arch_m));
    CHECK(field.ground.surface_m({0, 6}) == Approx(-0.1));
    CHECK(field.ground.walkable_at({0, 3}));
    CHECK(field.ground.has_at({0, 4}, cell_flag::bridge));
    CHECK_FALSE(field.ground.walkable_at({0, 4}));
}

TEST_CASE("a hill is climbed by its ramp alone") {
    const Battlefield field = built(mesa);
    CHECK(height_at(field, {5, 0}) == Approx(6));
    CHECK(field.ground.walkable_at({5, 0}));
    CHECK_FALSE(field.ground.walkable_at({13, 0}));
    CHECK(field.ground.has_at({-16, 0}, cell_flag::ramp));
    const auto route = find_route(field.ground, {30, 0}, {0, 0});
    REQUIRE(route);
    CHECK(route->length_m > 60);
    CHECK(field.ground.source.find(modelled_game_revision) != std::string::npos);
}

TEST_CASE("a hill cache becomes a neutral claim trap after the authored ones") {
    const Battlefield field =
        built(mesa + R"(, "rockfall_traps": [{"id": "mine", "release": [9, 9], "target": [20, 20]}])");
    REQUIRE(field.traps.size() == 2);
    CHECK(field.ramp_of_trap(0) == nullptr);
    const Trap& cache = field.traps[1];
    REQUIRE(field.ramp_of_trap(1) == field.ground.ramps.data());
    CHECK(cache.id == "hill_cache_1");
    CHECK(cache.pointer == "/terrain/0/entrances/0");
    CHECK((cache.hill_cache && cache.trigger == Trigger::Claim && cache.owner_id == neutral_owner));
    CHECK(cache.target == field.ground.ramps[0].foot);
    CHECK((cache.boulders == 5 && cache.damage == 60 && cache.ai_min_targets == 1));
    CHECK((cache.boulder_radius_m == 0.6 && cache.spread_m == 1.6 && cache.interval_s == 0.22));

    const Battlefield without = built(mesa + R"(, "hill_rockfall_caches": false)");
    CHECK(without.ground.ramps.size() == 1);
    CHECK(without.traps.empty());
}

TEST_CASE("hills and mountains grow from 128 cells a side") {
    const std::string hill = hill_with(R"("width": 50, "depth": 44, "height": 4)");
    CHECK(stats_of(built(hill, 127).ground.field).max_m == Approx(4).margin(0.2));
    CHECK(stats_of(built(hill, 128).ground.field).max_m == Approx(2.8 * 4).margin(0.5));
    const std::string ridge =
        R"("terrain": [{"type": "mountain", "x": 0, "z": 0, "width": 80, "depth": 30, "height": 10}])";
    CHECK(stats_of(built(ridge, 127).ground.field).max_m == Approx(10).margin(1.2));
    CHECK(stats_of(built(ridge, 128).ground.field).max_m == Approx(19).margin(2.2));
    CHECK_FALSE(built(ridge).ground.walkable_at({}));
}

TEST_CASE("entrances merge, fan out or give no ramp") {
    const auto with = [](std::string_view entrances) {
        return built(hill_with(fmt::format(R"("radius": 20, "height": 5, "entrances": [{}])", entrances)));
    };
    CHECK(with(R"({"x": -20, "z": -2}, {"x": -20, "z": 3})").ground.ramps.size() == 1);
    CHECK(with(R"({"x": -20, "z": -3}, {"x": -20, "z": 3})").ground.ramps.size() == 2);
    CHECK(with(R"({"x": -20, "z": 0, "radius": 8})").ground.ramps.size() > 2);

    const Battlefield none = with("");
    REQUIRE(none.ground.ramps.size() == 1);
    CHECK(none.ground.ramps[0].foot.x < -20);
    CHECK(none.ground.ramps[0].pointer == "/terrain/0");

    const Battlefield dead = with(R"({"x": -90, "z": 0}, {"x": 20, "z": 0}, {"x": 0, "z": 0})");
    REQUIRE(dead.ground.ramps.size() == 1);
    CHECK(dead.ground.ramps[0].pointer == "/terrain/0/entrances/1");
    REQUIRE(dead.dead_entrances.size() == 2);
    CHECK(dead.dead_entrances[0].why == DeadEntrance::Why::OffGrid);
    CHECK(dead.dead_entrances[1].why == DeadEntrance::Why::OnCentre);
    CHECK(dead.dead_entrances[1].pointer == "/terrain/0/entrances/2");
}

TEST_CASE("a flat replaces what came before it") {
    const Battlefield field = built(R"("terrain": [{"type": "hill", "x": 0, "z": 0, "radius": 16, "height": 6},
                                                  {"type": "flat", "x": 0, "z": 0, "radius": 45, "height": 1}])");
    CHECK(height_at(field, {}) == Approx(1));
    CHECK(height_at(field, {40.5, 0}) == Approx(0.5).margin(0.01));
    CHECK(field.ground.walkable_at({13, 0}));
    CHECK(field.ground.caches.empty());
}

TEST_CASE("a river bars its banks, and a bridge is fitted to it") {
    const Battlefield open = built(river);
    CHECK(height_at(open, {}) == Approx(-0.1));
    CHECK_FALSE(open.ground.walkable_at({3, 0}));
    CHECK(open.ground.walkable_at({6, 0}));
    CHECK_FALSE(joined(open, {-20, 0}, {20, 0}));

    const Battlefield field = built(river + R"(, "bridges": [{"start": [-1, 9], "end": [1, 11]},
        {"start": [10, -30], "end": [14, -30]}, {"start": [30, 0], "end": [40, 0]}])");
    CHECK(joined(field, {-20, 0}, {20, 0}));
    REQUIRE(field.bridges.size() == 3);
    CHECK(field.bridges[0].fit == BridgeSpan::Fit::Crosses);
    CHECK(field.bridges[0].start.z == Approx(10));
    CHECK(field.bridges[0].start.x < -3);
    CHECK(field.bridges[1].fit == BridgeSpan::Fit::Moved);
    CHECK(field.ground.walkable_at({0, -30}));
    CHECK(field.bridges[2].fit == BridgeSpan::Fit::NoRiver);
    CHECK_FALSE(field.bridges[2].river);
}

TEST_CASE("a ramp that starts on a bridge climbs from its deck") {
    const std::string members = hill_with(R"("radius": 16, "height": 2, "entrances": [{"x": -16, "z": 0}])") +
                                R"(, "rivers": [{"start": [-27, -50], "end": [-27, 50], "width": 6}])";
    CHECK(built(members).ground.caches.size() == 1);
    const Battlefield bridged = built(members + R"(, "bridges": [{"start": [-35, 0], "end": [-23, 0]}])");
    REQUIRE(bridged.ground.ramps.size() == 1);
    const Ramp& ramp = bridged.ground.ramps[0];
    CHECK(ramp.climb_m == Approx(height_at(bridged, ramp.top) - bridged.ground.surface_m(ramp.foot)));
    CHECK(bridged.ground.caches.empty());
}

TEST_CASE("a lake lies at its height, and spares mountains") {
    const Battlefield field = built(R"("lakes": [{"x": 0, "z": 0, "width": 60, "depth": 60, "height": -2}],
        "terrain": [{"type": "mountain", "x": 0, "z": 15, "width": 30, "depth": 10, "height": 8}])");
    CHECK(height_at(field, {0, -10}) == Approx(-2.1));
    CHECK(field.ground.has_at({0, -10}, cell_flag::water));
    CHECK(height_at(field, {0, 15}) > 3);
}

TEST_CASE("a ford is cut under its river, and can be waded") {
    const std::string members =
        GENERATE(as<std::string>{}, river + R"(, "fords": [{"position": [0, 0], "depth": 0.6}])",
                 R"("rivers": [{"start": [0, -50], "end": [0, 50], "width": 6, "ford": {"depth": 0.6}}])");
    const Battlefield field = built(members);
    CHECK(joined(field, {-20, 0}, {20, 0}));
    CHECK(field.ground.has_at({}, cell_flag::ford));
    CHECK(height_at(field, {}) == Approx(-0.6));
    CHECK(field.dropped_fords.empty());
}

TEST_CASE("a ford that is off its river or switched off opens no way") {
    const Battlefield beside = built(river + R"(, "fords": [{"position": [8, 0]}])");
    CHECK(beside.dropped_fords == std::vector<std::size_t>{0});
    CHECK_FALSE(joined(beside, {-20, 0}, {20, 0}));
    CHECK_FALSE(joined(built(R"("rivers": [{"start": [0, -50], "end": [0, 50], "ford": {"enabled": false}}])"),
                       {-20, 0}, {20, 0}));
}

TEST_CASE("a river ends in a round cap, and joined rivers share the lowest level") {
    const Battlefield field = built(R"("terrain": [{"type": "flat", "x": 0, "z": -40, "radius": 9, "height": -2}],
        "rivers": [{"start": [0, -40], "end": [0, 0], "width": 6}, {"start": [0, 0], "end": [20, 0], "width": 6}])");
    CHECK(height_at(field, {15, 0}) == Approx(-2.1));
    CHECK(field.ground.has_at({23, 0}, cell_flag::water));
    CHECK(field.ground.walkable_at({26, 0}));
    CHECK(field.ground.walkable_at({0, 8}));
}

TEST_CASE("a ring river makes an island") {
    const Battlefield field = built(R"("rivers": [{"shape": "ring", "x": 0, "z": 0, "radius": 20, "width": 4}])");
    CHECK(field.ground.walkable_at({}));
    CHECK_FALSE(joined(field, {}, {40, 0}));
    CHECK(joined(field, {28, 0}, {0, 28}));
}

TEST_CASE("hill shapes are high on their spine and low beside it") {
    struct Case {
        std::string fields;
        Vec2 high;
        Vec2 low;
    };
    const Case shape = GENERATE(
        Case{R"("shape": "corridor", "width": 70, "depth": 16)", {25, 0}, {10, 12}},
        Case{R"("shape": "arc", "radius": 36, "thickness": 16)", {24, 14}, {-28, 0}},
        Case{R"("shape": "elbow", "radius": 40, "thickness": 14)", {10, -33}, {25, 10}},
        Case{R"("shape": "ring", "radius": 30, "thickness": 16)", {0, 22}, {0, 0}},
        Case{
            R"("shape": "path", "thickness": 14, "points": [{"x": -20, "z": -20}, {"x": 20, "z": -20}, {"x": 20, "z": 20}])",
            {20, 10},
            {0, 0}});
    CAPTURE(shape.fields);
    const Battlefield field = built(hill_with(R"("height": 5, )" + shape.fields));
    CHECK(height_at(field, shape.high) == Approx(5));
    CHECK(height_at(field, shape.low) == Approx(0).margin(0.01));
    CHECK(joined(field, shape.high, {49, -49}));
    CHECK(field.ground.caches.size() == 1);
}

TEST_CASE("a painted hill fills its cells") {
    std::string rows;
    for (int z = 40; z <= 60; ++z) rows += fmt::format("{}[{}, 30, 70]", rows.empty() ? "" : ",", z);
    Diagnostics found;
    const Battlefield field =
        build_battlefield(read_map(test::json_of(fmt::format(R"({{"grid": {{"width": 101, "height": 101}},
        "terrain": [{{"type": "hill", "x": 50, "z": 50, "height": 5, "shape": "mask", "cells": [{}]}}]}})",
                                                             rows)),
                                   found));
    CHECK(height_at(field, {10, 0}) - height_at(field, {10, 11}) == Approx(5).margin(0.2));
    CHECK(field.ground.has_at({20, 10}, cell_flag::hill));
    CHECK_FALSE(field.ground.has_at({21, 10}, cell_flag::hill));
    CHECK(joined(field, {10, 0}, {40, 40}));
}

TEST_CASE("a map on a heightmap takes its heights from the file and its ramps from its entrances") {
    HeightField heights = built(mesa).ground.field;
    for (float& height_m : heights.heights_m.values()) height_m *= 2;
    heights.heights_m[{90, 90}] = hole;
    const Battlefield field = build_battlefield(map_of(mesa), heightmap_of(heights), {.file = "some/where/tall.r32"});
    CHECK(field.ground.source == "tall.r32");
    REQUIRE(field.ground.ramps.size() == 1);
    CHECK(field.ground.ramps[0].pointer == "/terrain/0/entrances/0");
    CHECK(field.ground.ramps[0].climb_m == Approx(2 * built(mesa).ground.ramps[0].climb_m));
    CHECK(field.ground.walkable_at({-16, 0}));
    CHECK_FALSE(field.ground.walkable({90, 90}));

    CHECK_THROWS_WITH(build_battlefield(map_of(mesa, 99), heightmap_of(heights), {.file = "tall.r32"}),
                      Catch::Contains("101 x 101") && Catch::Contains("99 x 99"));
}

TEST_CASE("what is walkable comes from a dump and the fords, else from features, else from slope") {
    HeightField slope{Grid<float>(101, 101)};
    for (std::size_t index = 0; index < slope.heights_m.values().size(); ++index) {
        slope.heights_m.values()[index] = static_cast<float>(slope.heights_m.cell_at(index).x);
    }
    const std::string ford = river + R"(, "fords": [{"position": [0, 0]}])";
    CHECK_FALSE(build_battlefield(heightmap_of(slope), {}).ground.walkable_at({20, 0}));
    CHECK(build_battlefield(heightmap_of(slope), {.max_slope_deg = 46}).ground.walkable_at({20, 0}));
    CHECK(build_battlefield(map_of(ford), heightmap_of(slope), {}).ground.walkable_at({20, 0}));

    Heightmap dump{
        .field = slope, .probe_dump = true, .flags = Grid<CellFlags>(101, 101), .known_flags = cell_flag::walkable};
    dump.flags[{50, 10}] = cell_flag::walkable;
    const Ground ground = build_battlefield(map_of(ford), dump, {}).ground;
    CHECK(ground.walkable({50, 10}));
    CHECK_FALSE(ground.walkable_at({20, 0}));
    CHECK(ground.origin == GroundOrigin::ProbeDump);
    CHECK(ground.walkable_at({0, 0}));
    CHECK(ground.field.height_at({0, 0}) == Approx(50 - 0.35));
}

TEST_CASE("a map that asks for too much work is refused by its limit") {
    const auto refusal = [](const std::string& members, int side) {
        try {
            static_cast<void>(built(members, side));
        } catch (const GroundLimitError& error) {
            return error.pointer() + " " + error.what();
        }
        return std::string("built");
    };
    const std::string vast = R"({"type": "hill", "x": 0, "z": 0, "radius": 9000})";
    CHECK_THAT(refusal(fmt::format(R"("terrain": [{0}, {0}, {0}])", vast), 8193),
               Catch::StartsWith("/terrain/2 ") && Catch::Contains(std::to_string(limits::ground_feature_cells)));
    CHECK_THAT(
        refusal(hill_with(R"("entrances": [{"x": 0, "z": 0, "radius": 1e6}])"), 101),
        Catch::StartsWith("/terrain/0/entrances/0 ") && Catch::Contains(std::to_string(limits::ground_entrance_cells)));
}

TEST_CASE("absurd numbers give finite ground") {
    const std::string number = GENERATE(as<std::string>{}, "0", "-1e7", "1e7", "1e-9", "-3");
    const double tile_m = GENERATE(0.01, 1.0, 1000.0);
    const std::string where = GENERATE_COPY(as<std::string>{}, "0", number);
    CAPTURE(number, tile_m, where);
    std::string terrain;
    for (const char* kind :
         {R"("hill")", R"("mountain")", R"("flat")", R"("river")", R"("lake")", R"("hill", "shape": "ring")"}) {
        terrain += fmt::format(R"({0}{{"type": {1}, "x": {3}, "z": 0, "radius": {2}, "height": {2}, "rotation": {2}}})",
                               terrain.empty() ? "" : ",", kind, number, where);
    }
    const Battlefield field = built(fmt::format(R"("terrain": [{0}], "lakes": [{{"x": {2}, "z": 0, "width": {1}}}],
        "rivers": [{{"start": [{2}, 1], "end": [1, {1}], "width": {1}}}], "fords": [{{"position": [{2}, {2}]}}],
        "bridges": [{{"start": [{1}, {1}], "end": [{2}, {2}], "width": {1}}}])",
                                                terrain, number, where),
                                    21, tile_m);
    const HeightStats stats = stats_of(field.ground.field);
    CHECK(stats.holes == 0);
    CHECK(std::isfinite(stats.mean_m));
}

}  // namespace
}  // namespace deadfall
