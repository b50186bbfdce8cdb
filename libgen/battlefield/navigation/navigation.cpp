#include "libgen/battlefield/navigation/navigation.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/game/game.hpp"
#include "libgen/battlefield/navigation/footprint.hpp"
#include "libgen/battlefield/navigation/nav_grid.hpp"

namespace deadfall {
namespace {

constexpr double narrowest_rafted_river_m = 6;
constexpr double farthest_landing_m = 14;
// An area is large if it has this share of the cells of the largest.
constexpr double large_area_share = 0.1;
// A gap between buildings with fewer cells than this is no place to muster a troop.
constexpr std::size_t least_muster_cells = 16;
constexpr double farthest_muster_m = 16;

void find_borders(NavGrid& grid) {
    const Grid<RegionId>& zones = grid.zones.of_cell;
    const auto note = [&](RegionId one, RegionId other) {
        if (one == other || !other.valid()) return;
        if (!grid.borders.empty() && grid.borders.back() == std::pair(one, other)) return;
        grid.borders.emplace_back(other, one);
        grid.borders.emplace_back(one, other);
    };
    for (int z = 0; z < zones.height(); ++z) {
        for (int x = 0; x < zones.width(); ++x) {
            const RegionId zone = zones[{x, z}];
            if (!zone.valid()) continue;
            if (x > 0) note(zone, zones[{x - 1, z}]);
            if (z > 0) note(zone, zones[{x, z - 1}]);
        }
    }
    std::sort(grid.borders.begin(), grid.borders.end());
    grid.borders.erase(std::unique(grid.borders.begin(), grid.borders.end()), grid.borders.end());
}

std::optional<Vec2> landing_towards(const NavGrid& grid, Vec2 midstream, Vec2 way, double river_width_m) {
    const GridFrame& frame = grid.zones.frame;
    const double step_m = frame.cell_m / 2;
    for (double out_m = river_width_m / 2; out_m <= river_width_m / 2 + farthest_landing_m; out_m += step_m) {
        const Vec2 point = midstream + way * out_m;
        if (!frame.contains(point)) break;
        const CellCover cover = grid.cover_at(frame.nearest_cell(point));
        if (!cover.has(CellCover::BlockedTerrain | CellCover::UnderProp | CellCover::BuiltOn)) return point;
    }
    return std::nullopt;
}

RaftCrossing crossing_of(const NavGrid& grid, const Raft& raft) {
    const std::optional<NearestRiverLeg> leg = river_at(grid.rivers, raft.at, 0);
    if (!leg) return {.fault = RaftCrossing::Fault::NoRiver};
    const double width_m = leg->river->width_m;
    if (width_m < narrowest_rafted_river_m) return {.fault = RaftCrossing::Fault::NarrowRiver};
    const Vec2 midstream = lerp(leg->from, leg->to, share_along(raft.at, leg->from, leg->to));
    const Vec2 across = perpendicular(normalized(leg->to - leg->from));
    const auto one = landing_towards(grid, midstream, across, width_m);
    const auto other = landing_towards(grid, midstream, -across, width_m);
    if (!one || !other) return {.fault = RaftCrossing::Fault::NoLanding};
    return {.landings = {*one, *other}};
}

void check_raft_limit(const BattlefieldMap& map) {
    std::size_t legs = 0;
    for (const River& river : map.rivers) legs += river.points.size();
    if (legs * map.rafts.size() <= limits::obstacle_cells) return;
    throw GroundLimitError("the map has too many rafts for the number of points in its rivers", "use fewer of either",
                           "/rafts");
}

NavGrid grid_of(const Ground& ground, const BattlefieldMap& map, std::span<const Structure> more) {
    check_raft_limit(map);
    NavGrid grid{.ground = &ground, .rivers = map.rivers};
    const Grid<std::uint32_t> cover = paint_cover(ground, map, more, grid.obstacles);
    grid.zones = find_regions(ground.frame(), cover, CellCover::BlockedTerrain);
    for (const Cell cell : grid.zones.first_cells) grid.cover_of_zone.push_back({cover[cell]});
    if (!grid.obstacles.empty()) find_borders(grid);
    for (const Raft& raft : map.rafts) grid.rafts.push_back(crossing_of(grid, raft));
    return grid;
}

}  // namespace

TroopClass troop_class_of(const UnitType& unit) {
    return {unit.enters_forests, unit.rides_rafts, unit.damages_structures};
}

struct Navigation::Shared {
    explicit Shared(NavGrid built) : grid(std::move(built)) {}

    NavGrid grid;
    // By the areas of a Mover with no side: a place in it where troops start, if there is one.
    std::vector<std::optional<Vec2>> start_in_area;
    std::mutex lock;
    std::map<Mover, Reachability> by_mover;
};

Navigation::Navigation(const Battlefield& battlefield, const Deployment& deployment)
    : shared_(std::make_shared<Shared>(grid_of(battlefield.ground, battlefield.map, deployment.buildings))) {
    find_starts(battlefield.map, deployment);
}

Navigation::Navigation(const Ground& ground) {
    const BattlefieldMap empty;
    shared_ = std::make_shared<Shared>(grid_of(ground, empty, {}));
    find_starts(empty, {});
}

void Navigation::find_starts(const BattlefieldMap& map, const Deployment& deployment) {
    const Reachability& anyone = of({});
    std::vector<std::optional<Vec2>>& starts = shared_->start_in_area;
    starts.resize(anyone.area_count());
    const auto start_at = [&](std::optional<Vec2> point) {
        const AreaId area = point ? anyone.area_at(*point) : AreaId{};
        if (area.valid() && !starts[area.index()]) starts[area.index()] = point;
        return area.valid();
    };
    bool has_base = false;
    for (const std::vector<Structure>* list : {&map.structures, &deployment.buildings}) {
        for (const Structure& structure : *list) {
            if (!structure.is_base()) continue;
            const Destination yard = surroundings_of(structure);
            const bool stands =
                start_at(structure.at) || start_at(nearest_walkable(anyone.open_cells(), yard.at, yard.radius_m));
            has_base = has_base || stands;
        }
    }
    for (const Spawn& spawn : map.spawns) {
        if (const auto place = spawn_place(spawn.at)) start_at(anyone.way_out(*place));
    }
    for (const Vec2 point : deployment.troop_starts) start_at(anyone.way_out(point));
    if (has_base) return;

    std::size_t largest = 0;
    for (std::size_t area = 0; area < starts.size(); ++area) largest = std::max(largest, anyone.cells_in(AreaId(area)));
    const Regions& zones = shared_->grid.zones;
    for (const Cell cell : zones.first_cells) {
        const Vec2 point = zones.frame.centre_of(cell);
        const AreaId area = anyone.area_at(point);
        const double cells = area.valid() ? static_cast<double>(anyone.cells_in(area)) : 0;
        if (cells >= large_area_share * static_cast<double>(largest)) start_at(point);
    }
}

const Ground& Navigation::ground() const { return *shared_->grid.ground; }

const Reachability& Navigation::of(const Mover& mover) const {
    const std::lock_guard held(shared_->lock);
    return shared_->by_mover.try_emplace(mover, shared_->grid, mover).first->second;
}

bool Navigation::troops_can_reach(Destination place) const {
    const std::vector<AreaId> areas = of({}).areas_at(place);
    return std::any_of(areas.begin(), areas.end(),
                       [&](AreaId area) { return shared_->start_in_area[area.index()].has_value(); });
}

std::optional<Barrier> Navigation::barrier_to(Destination place) const {
    if (troops_can_reach(place)) return std::nullopt;
    const Reachability& anyone = of({});
    std::optional<Vec2> start;
    std::size_t most_cells = 0;
    for (std::size_t area = 0; area < anyone.area_count(); ++area) {
        if (!shared_->start_in_area[area] || anyone.cells_in(AreaId(area)) <= most_cells) continue;
        start = shared_->start_in_area[area];
        most_cells = anyone.cells_in(AreaId(area));
    }
    return start ? anyone.barrier_between({*start}, place) : anyone.barrier_at(place.at);
}

Destination Navigation::surroundings_of(const Structure& building) const {
    const NavGrid& grid = shared_->grid;
    const GridFrame& frame = grid.zones.frame;
    const GroundBox box =
        footprint_of(building, frame).value_or(StructureBoxes{.blocked = {building.at, building.at}}).blocked;
    // The centres of the first open cells lie up to a cell and a half outside the box.
    const double own_m = std::max(box.half_size_m().x, box.half_size_m().z) + 1.5 * frame.cell_m;
    // In a crowded camp that ring is all under other buildings, and the open ground begins beyond them.
    std::optional<double> open_m;
    if (ground().walkable_at(building.at)) {
        visit_zones_at(grid, {box.centre(), farthest_muster_m}, [&](Vec2 point, RegionId zone) {
            const bool is_open = !grid.cover_of_zone[zone.index()].has(CellCover::UnderProp | CellCover::BuiltOn);
            if (!is_open || grid.zones.cells[zone.index()] < least_muster_cells) return;
            open_m = std::min(distance(point, box.centre()), open_m.value_or(farthest_muster_m));
        });
    }
    return {box.centre(), std::max(own_m, open_m.value_or(0))};
}

std::optional<Vec2> Navigation::spawn_place(Vec2 point) const {
    const NavGrid& grid = shared_->grid;
    const GridFrame& frame = grid.zones.frame;
    const auto is_free = [&](Vec2 place) {
        if (!frame.contains(place)) return false;
        const CellCover cover = grid.cover_at(frame.nearest_cell(place));
        const bool in_building = cover.has(CellCover::BuiltOn) && !cover.has(CellCover::Padding | CellCover::GateLane);
        return !cover.has(CellCover::BlockedTerrain) && !in_building;
    };
    for (int ring = 0; ring <= spawn_shift_cells; ++ring) {
        for (int x = -ring; x <= ring; ++x) {
            // Between its two sides, a ring has cells only in its first and last rows.
            const int stride = std::abs(x) == ring ? 1 : 2 * ring;
            for (int z = -ring; z <= ring; z += stride) {
                const Vec2 place = point + Vec2{1.0 * x, 1.0 * z} * frame.cell_m;
                if (is_free(place)) return place;
            }
        }
    }
    return std::nullopt;
}

std::span<const RaftCrossing> Navigation::rafts() const { return shared_->grid.rafts; }

}  // namespace deadfall
