#include "libgen/terrain/routes.hpp"

#include "tests/support/test.hpp"
#include "tests/terrain/landforms.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

Ground ground_with(GridFrame frame, const std::function<bool(Vec2)>& blocked) {
    Ground ground{.field = {Grid<float>(frame.width, frame.height), frame.cell_m},
                  .flags = Grid<CellFlags>(frame.width, frame.height)};
    for (std::size_t index = 0; index < ground.flags.values().size(); ++index) {
        if (!blocked(frame.centre_of(ground.flags.cell_at(index)))) ground.flags.values()[index] = cell_flag::walkable;
    }
    return ground;
}

// Sampled, so that it does not share the tracing that it checks.
bool stays_walkable(const Ground& ground, const Route& route) {
    for (int step = 0; step < route.length_m * 20; ++step) {
        if (!ground.walkable_at(point_along(route, step / 20.0))) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("a route over open ground is one straight leg") {
    const Ground ground = ground_with({60, 40, 2}, [](Vec2) { return false; });
    const Route route = find_route(ground, {-50, -7}, {41, 30}).value();
    CHECK(route.points == std::vector<Vec2>{{-50, -7}, {41, 30}});
    CHECK(find_route(ground, {-50, -7}, {41, 30}, {.clearance_m = 3})->points.size() == 2);
}

TEST_CASE("a route across 800 x 800 cells bends only at the ends of walls") {
    const Ground ground = ground_with({800, 800, 1}, [](Vec2 at) {
        return (std::abs(at.x + 130) < 1 && at.z < 250) || (std::abs(at.x - 130) < 1 && at.z > -250);
    });
    const Route shortest = route_through({{-390, 0}, {-131, 250}, {-129, 250}, {129, -250}, {131, -250}, {390, 0}});
    const Route route = find_route(ground, {-390, 0}, {390, 0}).value();
    CHECK(stays_walkable(ground, route));
    CHECK(route.points.size() <= 8);
    CHECK(route.length_m == Approx(shortest.length_m).epsilon(0.005));

    const Grid<float> walks_m = walk_distances_m(ground, std::array{Vec2{-390, 0}});
    CHECK(walks_m[ground.frame().nearest_cell({390, 0})] == Approx(shortest.length_m).epsilon(0.03));
}

TEST_CASE("routes, regions and distances agree on what can be reached") {
    Rng rng(GENERATE(range(1U, 9U)), "rocks");
    const std::uint64_t seed = rng.next();
    Noise noise(seed, 1, 6, 2);
    const Ground ground = ground_with({50, 44, 1.5}, [&](Vec2 at) { return noise.at(at) > 0.1; });
    const Regions regions = find_regions(ground);
    const Vec2 from = nearest_walkable(ground, {}, 100).value();
    const Grid<float> walks_m = walk_distances_m(ground, std::array{from});
    for (int trial = 0; trial < 40; ++trial) {
        const Cell cell = ground.flags.cell_at(rng.index(ground.flags.values().size()));
        const Vec2 to = ground.frame().centre_of(cell);
        const std::optional<Route> route = find_route(ground, from, to);
        REQUIRE(route.has_value() == regions.joined(from, to));
        REQUIRE(route.has_value() == std::isfinite(walks_m[cell]));
        if (!route) continue;
        CHECK(stays_walkable(ground, *route));
        CHECK(route->length_m <= 1.06 * walks_m[cell] + ground.field.cell_m);
    }
}

TEST_CASE("cells that touch only at a corner do not join") {
    const Ground ground = ground_with({9, 9, 1}, [](Vec2 at) { return at.x == at.z; });
    CHECK_FALSE(can_walk_straight(ground, {1, 0}, {0, 1}));
    CHECK_FALSE(find_route(ground, {1, 0}, {0, 1}));
    CHECK(find_regions(ground).cells == std::vector<std::size_t>{36, 36});
    CHECK_FALSE(nearest_walkable(ground, {0, 0}, 0.9));
}

TEST_CASE("a route keeps its clearance, and goes round a bump when climbing costs") {
    const auto nearest_to_centre_m = [](const Route& route) {
        double nearest_m = 1000;
        for (std::size_t leg = 1; leg < route.points.size(); ++leg) {
            nearest_m = std::min(nearest_m, distance_to_segment({}, route.points[leg - 1], route.points[leg]));
        }
        return nearest_m;
    };
    const Ground rock = ground_with({81, 81, 1}, [](Vec2 at) { return length(at) < 10; });
    CHECK(nearest_to_centre_m(find_route(rock, {-35, 0}, {35, 1}).value()) < 11.5);
    CHECK(nearest_to_centre_m(find_route(rock, {-35, 0}, {35, 1}, {.clearance_m = 5}).value()) > 14);

    Ground bump = ground_with({81, 81, 1}, [](Vec2) { return false; });
    bump.field = sampled(bump.frame(), [](Vec2 at) { return std::max(0.0, 5 - length(at) / 2); });
    CHECK(nearest_to_centre_m(find_route(bump, {-35, 0}, {35, 1}, {.climb_cost = 4}).value()) > 9);
}
