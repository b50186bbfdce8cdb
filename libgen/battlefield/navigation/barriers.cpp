// Names what keeps a troop out of a cell, or out of a whole area.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <queue>

#include "libgen/battlefield/navigation/nav_grid.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

// What it costs the search to enter a cell. Terrain is so dear that it is crossed only where clearing every forest,
// prop and structure would not help, and the cost of open cells picks the nearest of equally thin places.
constexpr std::uint32_t open_cell_cost = 1;
constexpr std::uint32_t obstacle_cell_cost = 64;
constexpr std::uint32_t terrain_cell_cost = 65536;

struct BarrierSearchStep {
    std::uint32_t cost = 0;
    Cell cell;
    std::uint32_t dearest_cost = open_cell_cost;  // of any one cell on the way here
    Cell dearest;                                 // the first cell with that cost
    auto operator<=>(const BarrierSearchStep&) const = default;
};

std::multimap<Cell, Cell> raft_trips(const NavGrid& grid) {
    std::multimap<Cell, Cell> trips;
    for (const RaftCrossing& raft : grid.rafts) {
        if (raft.fault != RaftCrossing::Fault::None) continue;
        const Cell one = grid.zones.frame.nearest_cell(raft.landings[0]);
        const Cell other = grid.zones.frame.nearest_cell(raft.landings[1]);
        trips.emplace(one, other);
        trips.emplace(other, one);
    }
    return trips;
}

// Dijkstra's search from `start` into the area `goal`. Gives the dearest cell on the cheapest way.
Cell dearest_cell_between(const NavGrid& grid, const std::vector<AreaId>& area_of_zone,
                          const std::multimap<Cell, Cell>& trips, Cell start, AreaId goal) {
    const Grid<RegionId>& zones = grid.zones.of_cell;
    // A cell costs the same from every side, so the first way found to it is the cheapest.
    Grid<std::uint8_t> seen(zones.width(), zones.height());
    std::priority_queue<BarrierSearchStep, std::vector<BarrierSearchStep>, std::greater<>> pending;
    const auto enter = [&](const BarrierSearchStep& from, Cell cell) {
        if (seen.value_or(cell, 1) != 0) return;
        seen[cell] = 1;
        const RegionId zone = zones[cell];
        std::uint32_t cost = terrain_cell_cost;
        if (zone.valid()) cost = area_of_zone[zone.index()].valid() ? open_cell_cost : obstacle_cell_cost;
        pending.push({from.cost + cost, cell, std::max(cost, from.dearest_cost),
                      cost > from.dearest_cost ? cell : from.dearest});
    };
    enter({}, start);
    while (true) {
        const BarrierSearchStep step = pending.top();
        pending.pop();
        const RegionId zone = zones[step.cell];
        if (zone.valid() && area_of_zone[zone.index()] == goal) return step.dearest;
        for (const Cell way : four_steps) enter(step, step.cell + way);
        const auto [first, last] = trips.equal_range(step.cell);
        for (auto trip = first; trip != last; ++trip) enter(step, trip->second);
    }
}

Barrier terrain_barrier(const NavGrid& grid, Cell cell) {
    using Kind = Barrier::Kind;
    const Ground& ground = *grid.ground;
    const Vec2 at = grid.zones.frame.centre_of(cell);
    if (is_hole(ground.field.heights_m[cell])) return {.kind = Kind::Hole, .what = "a hole in the heightmap", .at = at};
    if (ground.has(cell, cell_flag::mountain)) return {.kind = Kind::Mountain, .what = "a mountain", .at = at};
    const bool on_hill = ground.has(cell, cell_flag::hill);
    if (const auto leg = river_at(grid.rivers, at, grid.zones.frame.cell_m); leg && !on_hill) {
        return {.kind = Kind::Water, .what = "a river", .pointer = leg->river->pointer, .at = at};
    }
    if (ground.has(cell, cell_flag::water)) return {.kind = Kind::Water, .what = "water", .at = at};
    if (on_hill) return {.kind = Kind::HillSlope, .what = "a hill's flank", .at = at};
    return {.kind = Kind::SteepGround, .what = "ground too steep to walk", .at = at};
}

Barrier obstacle_barrier(const NavObstacle& obstacle, Vec2 at) {
    Barrier barrier{obstacle.kind, "a forest", obstacle.pointer, obstacle.owner_id, at};
    if (obstacle.kind == Barrier::Kind::Prop) barrier.what = "the prop " + ticked(obstacle.type);
    if (obstacle.kind == Barrier::Kind::Structure) {
        barrier.what = (obstacle.owner_id > 0 ? fmt::format("player {}'s ", obstacle.owner_id) : "a neutral ") +
                       ticked(obstacle.type);
    }
    return barrier;
}

}  // namespace

std::optional<NearestRiverLeg> river_at(std::span<const River> rivers, Vec2 point, double margin_m) {
    std::optional<NearestRiverLeg> nearest;
    double nearest_m = 0;
    for (const River& river : rivers) {
        // The drawn water wanders and swells, and the bank beside it is blocked too.
        const double reach_m = 0.81 * river.width_m + 0.6 + margin_m;
        for (std::size_t leg = 1; leg < river.points.size(); ++leg) {
            const double away_m = distance_to_segment(point, river.points[leg - 1], river.points[leg]);
            if (away_m > reach_m || (nearest && away_m >= nearest_m)) continue;
            nearest = NearestRiverLeg{&river, river.points[leg - 1], river.points[leg]};
            nearest_m = away_m;
        }
    }
    return nearest;
}

std::optional<Barrier> Reachability::barrier_at(Vec2 point) const {
    const GridFrame& frame = grid_->zones.frame;
    if (!frame.contains(point)) return Barrier{.kind = Barrier::Kind::Edge, .what = "the map's edge", .at = point};
    const Cell cell = frame.nearest_cell(point);
    const RegionId zone = grid_->zones.of_cell[cell];
    if (!zone.valid()) return terrain_barrier(*grid_, cell);
    if (open_[zone.index()] != 0) return std::nullopt;

    const CellCover cover = grid_->cover_of_zone[zone.index()];
    const NavObstacle& uppermost = grid_->obstacles[cover.obstacle()];
    // A structure that it could break down is not what bars it, if something beneath would still.
    const bool can_clear =
        cover.has(CellCover::BuiltOn) && mover_.troop.breaks_structures && !is_on_side(uppermost.owner_id);
    if (can_clear && breakable_or_open_[zone.index()] == 0) {
        const bool is_prop = cover.has(CellCover::UnderProp);
        return Barrier{.kind = is_prop ? Barrier::Kind::Prop : Barrier::Kind::Forest,
                       .what = is_prop ? "a prop" : "a forest",
                       .at = frame.centre_of(cell)};
    }
    return obstacle_barrier(uppermost, frame.centre_of(cell));
}

std::optional<Barrier> Reachability::barrier_between(Destination from, Destination to) const {
    if (joins(from, to)) return std::nullopt;
    AreaId from_area = largest_area_at(from);
    AreaId to_area = largest_area_at(to);
    if (!to_area.valid()) return barrier_at(to.at);
    if (!from_area.valid()) return barrier_at(from.at);
    // The search covers all of the area that it starts in.
    if (cells_in(to_area) <= cells_in(from_area)) {
        std::swap(from, to);
        std::swap(from_area, to_area);
    }
    const Vec2 start = nearest_in_zones(*grid_, from, from.at, [&](RegionId zone) {
                           return area_of_zone_[zone.index()] == from_area;
                       }).value();
    const GridFrame& frame = grid_->zones.frame;
    const auto trips = takes_rafts() ? raft_trips(*grid_) : std::multimap<Cell, Cell>{};
    const Cell dearest = dearest_cell_between(*grid_, area_of_zone_, trips, frame.nearest_cell(start), to_area);
    return barrier_at(frame.centre_of(dearest));
}

}  // namespace deadfall
