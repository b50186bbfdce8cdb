#include "libgen/generate/battlefield/proof.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/trial/assessment.hpp"

namespace deadfall::compose {
namespace {

constexpr int trial_volleys = 6;
constexpr double base_footing_m = 4;

bool has_footing(const Ground& ground, Cell cell) {
    const int reach = static_cast<int>(std::min(base_footing_m / ground.field.cell_m, 64.0));
    return ground.walkable(cell) && std::all_of(eight_steps.begin(), eight_steps.end(),
                                                [&](Cell step) { return ground.walkable(cell + step * reach); });
}

Cell best_match(const Ground& ground, const WalkFields& fields, Cell home, const Walks& wanted, int radius) {
    // A move must earn its way, or bases would wander for nothing.
    constexpr double cost_of_longest_move = 0.01;
    std::pair<double, Cell> best{1e9, home};
    for (int z = -radius; z <= radius; ++z) {
        for (int x = -radius; x <= radius; ++x) {
            const Cell cell = home + Cell{x, z};
            if (x * x + z * z > radius * radius || !has_footing(ground, cell)) continue;
            const Walks walks = fields.from(cell);
            const double error = std::max(std::abs(walks[0] / wanted[0] - 1), std::abs(walks[1] / wanted[1] - 1));
            best = std::min(best, {error + cost_of_longest_move * (x * x + z * z) / (radius * radius), cell});
        }
    }
    return best.second;
}

void move_base(MapDraft& draft, Vec2& base, Vec2 to) {
    for (Road& road : draft.map.roads) std::replace(road.points.begin(), road.points.end(), base, to);
    base = to;
}

// The ground that `areas` leaves open, as terrain in which more can be closed.
Ground open_ground(const Ground& ground, const Reachability& areas) {
    Ground open{.field = ground.field, .flags = ground.flags};
    const OpenCells cells = areas.open_cells();
    for (int z = 0; z < open.flags.height(); ++z) {
        for (int x = 0; x < open.flags.width(); ++x)
            open.flags[{x, z}] = cells.walkable({x, z}) ? cell_flag::walkable : 0;
    }
    return open;
}

// The shortest way between the camps passes under every trap. With any one kill zone closed there is still a way, and
// the shortest is then the one that was laid, and no gap in the mountains.
void prove_ways_round(const MapDraft& draft, const Battlefield& battlefield, const Reachability& areas) {
    Ground open = open_ground(battlefield.ground, areas);
    const Grid<CellFlags> all_open = open.flags;
    const auto shortest = [&] { return find_route(open, draft.bases.front(), draft.bases.back()); };
    const std::optional<Route> direct = shortest();
    for (std::size_t index = 0; index < draft.narrows.size(); ++index) {
        const Trap& trap = battlefield.map.traps[index];
        if (!direct || nearest_on_route(*direct, trap.target).off_m > trap.radius_m) {
            throw Unmet("the shortest way between the camps misses a narrows");
        }
        open.flags = all_open;
        const Cell middle = open.frame().nearest_cell(trap.target);
        const int reach = static_cast<int>(trap.radius_m) + 1;
        for (int z = -reach; z <= reach; ++z) {
            for (int x = -reach; x <= reach; ++x) {
                const Cell cell = middle + Cell{x, z};
                if (open.flags.contains(cell) && distance(open.frame().centre_of(cell), trap.target) <= trap.radius_m) {
                    open.flags[cell] = 0;
                }
            }
        }
        const std::optional<Route> detour = shortest();
        const Capsule& way_round = draft.narrows[index].way_round;
        if (!detour) throw Unmet("the way round a narrows is blocked");
        if (nearest_on_route(*detour, way_round.from).off_m > way_round.radius_m)
            throw Unmet("a column can slip past a narrows");
    }
}

}  // namespace

Mover siege_train() { return {.troop = {.enters_forests = false, .rides_rafts = false}, .side = {1}}; }

bool reaches_well(const Playfield& field, const Trap& trap) {
    return reach_of(field.surface(), trap, {.volleys = trial_volleys}).share >= least_generated_reach;
}

void prove_caches(const Battlefield& battlefield, const Playfield& field) {
    const Ground& ground = battlefield.ground;
    if (!battlefield.dead_entrances.empty() || ground.caches.size() != ground.ramps.size()) {
        throw Unmet("an entrance has no ramp and stone cache of its own");
    }
    for (const Trap& trap : battlefield.traps) {
        if (!reaches_well(field, trap)) throw Unmet("a hill cache's boulders stall on its ramp");
    }
}

HomeArea prove_connected(const MapDraft& draft, const Battlefield& battlefield, const Navigation& terrain) {
    const HomeArea home{&terrain.of(), terrain.of().area_at(draft.bases.front())};
    const auto require = [&](Vec2 point, const char* what) {
        if (!home.holds(point)) throw Unmet(fmt::format("{} cannot be walked to", what));
    };
    for (const Vec2 base : draft.bases) require(base, "a base");
    for (const Summit& summit : draft.summits) require(summit.at, "a plateau");
    for (const Ford& ford : battlefield.map.fords) require(ford.at, "a ford");
    for (const BridgeSpan& bridge : battlefield.bridges) {
        if (bridge.fit != BridgeSpan::Fit::Crosses || battlefield.ground.has_at(bridge.start, cell_flag::water) ||
            battlefield.ground.has_at(bridge.end, cell_flag::water)) {
            throw Unmet("a bridge does not span its river");
        }
        require(bridge.start, "a bridge");
    }
    for (const StoneCache& cache : battlefield.ground.caches) {
        const Ramp& ramp = battlefield.ground.ramps[cache.ramp.index()];
        require(ramp.foot, "a ramp");
        if (!can_walk_straight(battlefield.ground, ramp.foot, ramp.top)) throw Unmet("a ramp is blocked");
    }
    return home;
}

WalkFields::WalkFields(const Ground& ground, Vec2 centre) : frame_(ground.frame()) {
    std::vector<Vec2> caches;
    for (const StoneCache& cache : ground.caches) caches.push_back(cache.at);
    to_centre_m_ = walk_distances_m(ground, {&centre, 1});
    if (!caches.empty()) to_cache_m_ = walk_distances_m(ground, caches);
}

double WalkFields::difference(std::span<const Vec2> places) const {
    Walks least{1e18, 1e18};
    Walks most{};
    for (const Vec2 place : places) {
        const Walks walks = from(frame_.nearest_cell(place));
        for (std::size_t kind = 0; kind < walks.size(); ++kind) {
            least[kind] = std::min(least[kind], walks[kind]);
            most[kind] = std::max(most[kind], walks[kind]);
        }
    }
    return std::max(most[0] / least[0], most[1] / least[1]) - 1;
}

void even_out_bases(MapDraft& draft, const Ground& ground, const WalkFields& fields) {
    const GridFrame frame = ground.frame();
    Walks mean{};
    for (const Vec2 base : draft.bases) {
        const Walks walks = fields.from(frame.nearest_cell(base));
        for (std::size_t kind = 0; kind < mean.size(); ++kind)
            mean[kind] += walks[kind] / static_cast<double>(draft.bases.size());
    }
    const int radius = std::clamp(static_cast<int>(0.6 * draft.camp_radius_m / frame.cell_m), 1, 24);
    for (Vec2& base : draft.bases) {
        const Cell cell = best_match(ground, fields, frame.nearest_cell(base), mean, radius);
        move_base(draft, base, frame.centre_of(cell));
    }
}

void prove_playable(const MapDraft& draft, const Battlefield& battlefield, const Playfield& field) {
    const Reachability& areas = field.navigation().of(siege_train());
    const Destination start = field.navigation().surroundings_of(battlefield.map.structures.front());
    const auto require = [&](Destination place, const char* what) {
        if (!areas.joins(start, place)) throw Unmet(fmt::format("a forest, prop or building cuts off {}", what));
    };
    for (const Structure& barracks : battlefield.map.structures)
        require(field.navigation().surroundings_of(barracks), "a barracks");
    for (const Spawn& spawn : battlefield.map.spawns) require({spawn.at}, "a troop");
    for (const Prop& prop : battlefield.map.props) require({prop.at, 4}, "a prop");
    for (const StoneCache& cache : battlefield.ground.caches)
        require({battlefield.ground.ramps[cache.ramp.index()].foot}, "a ramp");
    if (!draft.narrows.empty()) prove_ways_round(draft, battlefield, areas);
    for (const Trap& trap : battlefield.traps) {
        if (assess_trap(field, trap, Rigour::Verdict).verdict == Verdict::Hits) continue;
        throw Unmet(trap.hill_cache ? "a hill cache does not hurt those who climb its ramp"
                                    : "a trap does not hurt the column");
    }
}

}  // namespace deadfall::compose
