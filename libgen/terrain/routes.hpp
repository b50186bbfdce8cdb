#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "libgen/terrain/ground.hpp"

// Walking over open cells. Cells join across their sides, never across a corner alone, so two
// points have a route exactly when they lie in one region. Lengths are measured on the level.
namespace deadfall {

using RegionId = Id<struct RegionTag>;

// The connected patches of walkable ground. One pass answers every "is there a route" question about a map.
struct Regions {
    GridFrame frame;
    Grid<RegionId> of_cell;          // not valid() on blocked cells
    std::vector<std::size_t> cells;  // how many each region has, by its index
    std::vector<Cell> first_cells;   // of each region, row by row

    // Not valid() on blocked ground or off the map.
    [[nodiscard]] RegionId at(Vec2 point) const {
        return frame.contains(point) ? of_cell[frame.nearest_cell(point)] : RegionId{};
    }
    [[nodiscard]] bool joined(Vec2 a, Vec2 b) const { return at(a).valid() && at(a) == at(b); }
};

[[nodiscard]] Regions find_regions(const Ground& ground);
// The connected patches of cells with equal values. Those with the value `none` lie in no region.
[[nodiscard]] Regions find_regions(const GridFrame& frame, const Grid<std::uint32_t>& values, std::uint32_t none);

// A view of the cells that can be walked on. What it is made from must outlive it.
class OpenCells {
public:
    // The bare terrain. For troops on a map, ask its Navigation, which knows what stands on the terrain too.
    OpenCells(const Ground& ground) : ground_(&ground) {}
    // The cells of those regions whose entry in `is_open` is not 0.
    OpenCells(const Ground& ground, const Regions& regions, std::span<const std::uint8_t> is_open)
        : ground_(&ground), regions_(&regions), is_open_(is_open) {}

    [[nodiscard]] const HeightField& field() const { return ground_->field; }
    [[nodiscard]] GridFrame frame() const { return ground_->frame(); }
    [[nodiscard]] bool walkable(Cell cell) const {
        if (regions_ == nullptr) return ground_->walkable(cell);
        const RegionId region = regions_->of_cell.value_or(cell, {});
        return region.valid() && is_open_[region.index()] != 0;
    }
    [[nodiscard]] bool walkable_at(Vec2 point) const {
        return frame().contains(point) && walkable(frame().nearest_cell(point));
    }

private:
    const Ground* ground_;
    const Regions* regions_ = nullptr;
    std::span<const std::uint8_t> is_open_;
};

// The point itself if it is walkable, or else the centre of the nearest walkable cell within `within_m`.
[[nodiscard]] std::optional<Vec2> nearest_walkable(const OpenCells& ground, Vec2 point, double within_m);

// Whether the straight line touches only walkable cells.
[[nodiscard]] bool can_walk_straight(const OpenCells& ground, Vec2 from, Vec2 to);

struct RouteOptions {
    // Keeps this far from blocked ground where there is room, and to the middle where there is not.
    double clearance_m = 0;
    // Counts each metre climbed or descended as this many more walked, so that routes go round bumps.
    double climb_cost = 0;
    // Optional, and the size of the ground: a cell with n here costs n tenths more to cross.
    const Grid<std::uint8_t>* extra_cost = nullptr;
    // Gives up on routes that would cost more than this, and so never searches far.
    double longest_m = std::numeric_limits<double>::infinity();
};

// Straight legs at any angle, from the start to the goal, both included.
struct Route {
    std::vector<Vec2> points;
    double length_m = 0;
};

// Nothing if either end is blocked (see nearest_walkable) or no route joins them.
[[nodiscard]] std::optional<Route> find_route(const OpenCells& ground, Vec2 from, Vec2 to,
                                              const RouteOptions& options = {});

[[nodiscard]] Route route_through(std::vector<Vec2> points);
// The point `distance_m` from the start, held to the route's ends. The route must have a point.
[[nodiscard]] Vec2 point_along(const Route& route, double distance_m);

struct RoutePlace {
    double along_m = 0;  // from the route's start
    double off_m = 0;
};
// The point of the route that is nearest to `place`.
[[nodiscard]] RoutePlace nearest_on_route(const Route& route, Vec2 place);

// The walk from the nearest of `sources` to every cell, within about 3% of the true shortest one.
// It is infinity for a cell that cannot be reached. Sources on blocked ground are left out.
[[nodiscard]] Grid<float> walk_distances_m(const OpenCells& ground, std::span<const Vec2> sources);

}  // namespace deadfall
