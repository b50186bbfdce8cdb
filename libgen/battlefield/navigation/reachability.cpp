#include <algorithm>

#include "libgen/battlefield/navigation/nav_grid.hpp"
#include "libgen/terrain/cell_trace.hpp"

namespace deadfall {
namespace {

constexpr double way_out_cells = 64;
// What a cell of an enemy's structure costs a route, in tenths of an open cell. A gate is the easier way in.
constexpr std::uint8_t gate_breach_cost = 50;
constexpr std::uint8_t wall_breach_cost = 255;

using ZoneLinks = std::vector<std::pair<RegionId, RegionId>>;

// Labels the connected groups of the zones that are `allowed`. Both lists of links are sorted.
std::vector<AreaId> group_zones(const std::vector<std::uint8_t>& allowed, const ZoneLinks& borders,
                                const ZoneLinks& rafts) {
    std::vector<AreaId> area_of_zone(allowed.size());
    std::size_t areas = 0;
    std::vector<RegionId> pending;
    const auto take = [&](RegionId zone) {
        if (allowed[zone.index()] == 0 || area_of_zone[zone.index()].valid()) return;
        area_of_zone[zone.index()] = AreaId(areas);
        pending.push_back(zone);
    };
    for (std::size_t seed = 0; seed < allowed.size(); ++seed) {
        take(RegionId(seed));
        if (pending.empty()) continue;
        while (!pending.empty()) {
            const RegionId zone = pending.back();
            pending.pop_back();
            for (const ZoneLinks* links : {&borders, &rafts}) {
                auto link = std::lower_bound(links->begin(), links->end(), std::pair(zone, RegionId{}));
                for (; link != links->end() && link->first == zone; ++link) take(link->second);
            }
        }
        ++areas;
    }
    return area_of_zone;
}

ZoneLinks raft_links(const NavGrid& grid) {
    ZoneLinks links;
    for (const RaftCrossing& raft : grid.rafts) {
        if (raft.fault != RaftCrossing::Fault::None) continue;
        links.emplace_back(grid.zones.at(raft.landings[0]), grid.zones.at(raft.landings[1]));
        links.emplace_back(grid.zones.at(raft.landings[1]), grid.zones.at(raft.landings[0]));
    }
    std::sort(links.begin(), links.end());
    return links;
}

std::vector<AreaId> labels_at(const NavGrid& grid, const std::vector<AreaId>& label_of_zone, Destination place) {
    std::vector<AreaId> labels;
    visit_zones_at(grid, place, [&](Vec2 /*point*/, RegionId zone) {
        const AreaId label = label_of_zone[zone.index()];
        if (label.valid() && (labels.empty() || labels.back() != label)) labels.push_back(label);
    });
    std::sort(labels.begin(), labels.end());
    labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
    return labels;
}

// The nearest points of two places that bear one label, if they have any in common.
std::optional<std::array<Vec2, 2>> joined_ends(const NavGrid& grid, const std::vector<AreaId>& label_of_zone,
                                               Destination from, Destination to) {
    const std::vector<AreaId> at_start = labels_at(grid, label_of_zone, from);
    const auto label_at = [&](RegionId zone) { return label_of_zone[zone.index()]; };
    // Round a building several cells are as near as each other, and the one on the side of the other place is wanted.
    const Vec2 lean = normalized(to.at - from.at) * (grid.zones.frame.cell_m / 4);
    const auto leaning = [](Destination place, Vec2 by) {
        return place.radius_m > length(by) ? place.at + by : place.at;
    };
    const auto end = nearest_in_zones(grid, to, leaning(to, -lean), [&](RegionId zone) {
        return std::binary_search(at_start.begin(), at_start.end(), label_at(zone));
    });
    if (!end) return std::nullopt;
    const AreaId shared = label_at(grid.zones.at(*end));
    const auto start =
        nearest_in_zones(grid, from, leaning(from, lean), [&](RegionId zone) { return label_at(zone) == shared; });
    return std::array{start.value(), *end};
}

}  // namespace

Reachability::Reachability(const NavGrid& grid, Mover mover) : grid_(&grid), mover_(std::move(mover)) {
    for (const CellCover cover : grid.cover_of_zone) {
        const bool overgrown =
            cover.has(CellCover::UnderProp) || (cover.has(CellCover::InForest) && !mover_.troop.enters_forests);
        const bool built = cover.has(CellCover::BuiltOn);
        const bool friendly = built && is_on_side(grid.obstacles[cover.obstacle()].owner_id);
        const bool open = !overgrown && (!built || (friendly && cover.has(CellCover::GateLane)));
        const bool breakable = !overgrown && built && !friendly && mover_.troop.breaks_structures;
        open_.push_back(open ? 1 : 0);
        breakable_or_open_.push_back(open || breakable ? 1 : 0);
    }
    open_area_of_zone_ = group_zones(open_, grid.borders, {});
    area_of_zone_ = group_zones(breakable_or_open_, grid.borders, takes_rafts() ? raft_links(grid) : ZoneLinks{});
    for (std::size_t zone = 0; zone < area_of_zone_.size(); ++zone) {
        const AreaId area = area_of_zone_[zone];
        if (!area.valid()) continue;
        if (area.index() == area_cells_.size()) area_cells_.push_back(0);
        area_cells_[area.index()] += grid.zones.cells[zone];
    }
}

bool Reachability::is_on_side(int owner_id) const {
    return owner_id > 0 && std::find(mover_.side.begin(), mover_.side.end(), owner_id) != mover_.side.end();
}

AreaId Reachability::area_at(Vec2 point) const {
    const RegionId zone = grid_->zones.at(point);
    return zone.valid() ? area_of_zone_[zone.index()] : AreaId{};
}

std::vector<AreaId> Reachability::areas_at(Destination place) const { return labels_at(*grid_, area_of_zone_, place); }

AreaId Reachability::largest_area_at(Destination place) const {
    AreaId largest;
    for (const AreaId area : areas_at(place)) {
        if (!largest.valid() || cells_in(area) > cells_in(largest)) largest = area;
    }
    return largest;
}

bool Reachability::joins(Destination from, Destination to) const {
    const std::vector<AreaId> one = areas_at(from);
    const std::vector<AreaId> other = areas_at(to);
    return std::find_first_of(one.begin(), one.end(), other.begin(), other.end()) != one.end();
}

OpenCells Reachability::open_cells() const { return {*grid_->ground, grid_->zones, open_}; }

OpenCells Reachability::passable_cells() const { return {*grid_->ground, grid_->zones, breakable_or_open_}; }

std::optional<Vec2> Reachability::way_out(Vec2 point) const {
    return nearest_walkable(open_cells(), point, way_out_cells * grid_->zones.frame.cell_m);
}

std::optional<March> Reachability::march(Destination from, Destination to, double clearance_m) const {
    if (const auto ends = joined_ends(*grid_, open_area_of_zone_, from, to)) {
        return March{find_route(open_cells(), ends->front(), ends->back(), {.clearance_m = clearance_m}).value()};
    }
    const auto ends = joined_ends(*grid_, area_of_zone_, from, to);
    if (!ends) return std::nullopt;

    const Regions& zones = grid_->zones;
    Grid<std::uint8_t> breach_costs(zones.frame.width, zones.frame.height);
    for (std::size_t index = 0; index < breach_costs.values().size(); ++index) {
        const RegionId zone = zones.of_cell.values()[index];
        if (!zone.valid() || open_[zone.index()] != 0) continue;
        const bool is_lane = grid_->cover_of_zone[zone.index()].has(CellCover::GateLane);
        breach_costs.values()[index] = is_lane ? gate_breach_cost : wall_breach_cost;
    }
    auto route = find_route(passable_cells(), ends->front(), ends->back(),
                            {.clearance_m = clearance_m, .extra_cost = &breach_costs});
    if (!route) return std::nullopt;
    March march{std::move(*route)};
    const std::vector<Vec2>& corners = march.route.points;
    for (std::size_t leg = 1; leg < corners.size() && !march.breach; ++leg) {
        trace_cells(zones.frame, corners[leg - 1], corners[leg], [&](Cell cell, double /*share*/) {
            march.breach = barrier_at(zones.frame.centre_of(cell));
            return !march.breach;
        });
    }
    return march;
}

}  // namespace deadfall
