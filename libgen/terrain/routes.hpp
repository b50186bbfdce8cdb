#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "libgen/terrain/ground.hpp"

// Walking over a Ground's walkable cells. Cells join across their sides, never across a corner alone, so two
// points have a route exactly when they lie in one region. Lengths are measured on the level.
namespace deadfall {

// The point itself if it is walkable, or else the centre of the nearest walkable cell within `within_m`.
[[nodiscard]] std::optional<Vec2> nearest_walkable(const Ground& ground, Vec2 point, double within_m);

// Whether the straight line touches only walkable cells.
[[nodiscard]] bool can_walk_straight(const Ground& ground, Vec2 from, Vec2 to);

using RegionId = Id<struct RegionTag>;

// The connected patches of walkable ground. One pass answers every "is there a route" question about a map.
struct Regions {
    GridFrame frame;
    Grid<RegionId> of_cell;          // not valid() on blocked cells
    std::vector<std::size_t> cells;  // how many each region has, by its index

    // Not valid() on blocked ground or off the map.
    [[nodiscard]] RegionId at(Vec2 point) const {
        return frame.contains(point) ? of_cell[frame.nearest_cell(point)] : RegionId{};
    }
    [[nodiscard]] bool joined(Vec2 a, Vec2 b) const { return at(a).valid() && at(a) == at(b); }
};

[[nodiscard]] Regions find_regions(const Ground& ground);

struct RouteOptions {
    // Keeps this far from blocked ground where there is room, and to the middle where there is not.
    double clearance_m = 0;
    // Counts each metre climbed or descended as this many more walked, so that routes go round bumps.
    double climb_cost = 0;
    // Optional, and the size of the ground: a cell with n here costs n tenths more to cross.
    const Grid<std::uint8_t>* extra_cost = nullptr;
};

// Straight legs at any angle, from the start to the goal, both included.
struct Route {
    std::vector<Vec2> points;
    double length_m = 0;
};

// Nothing if either end is blocked (see nearest_walkable) or no route joins them.
[[nodiscard]] std::optional<Route> find_route(const Ground& ground, Vec2 from, Vec2 to,
                                              const RouteOptions& options = {});

[[nodiscard]] Route route_through(std::vector<Vec2> points);
// The point `distance_m` from the start, held to the route's ends. The route must have a point.
[[nodiscard]] Vec2 point_along(const Route& route, double distance_m);

// The walk from the nearest of `sources` to every cell, within about 3% of the true shortest one.
// It is infinity for a cell that cannot be reached. Sources on blocked ground are left out.
[[nodiscard]] Grid<float> walk_distances_m(const Ground& ground, std::span<const Vec2> sources);

}  // namespace deadfall
