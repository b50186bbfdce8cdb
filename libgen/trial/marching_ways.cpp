#include "libgen/trial/marching_ways.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libgen/core/parallel.hpp"
#include "libgen/sim/rockfall/rules.hpp"

namespace deadfall {
namespace {

constexpr std::size_t most_seats_routed = 8;
constexpr std::size_t most_marches_routed = 64;
// Waves that enter this near each other take one way.
constexpr double same_entry_m = 8;
// The mean of a camp's buildings may lie in one of them.
constexpr double camp_radius_m = 12;

struct WantedMarch {
    std::string name;
    Mover mover;
    Vec2 from;
    Destination to;
};

std::vector<const Structure*> first_base_of_each_seat(std::span<const Structure> buildings) {
    std::vector<const Structure*> bases;
    std::set<int> seats;
    for (const Structure& building : buildings) {
        if (building.is_base() && bases.size() < most_seats_routed && seats.insert(building.player_id).second) {
            bases.push_back(&building);
        }
    }
    return bases;
}

std::vector<WantedMarch> marches_of_enemies(const Navigation& navigation, const MissionCast& mission,
                                            const Owner& holder) {
    const std::vector<const Structure*> bases = first_base_of_each_seat(mission.buildings);
    std::vector<WantedMarch> marches;
    for (const Departure& departure : mission.departures) {
        const Owner marcher = owner_in(mission.owners, departure.owner_id);
        if (!hostile(marcher, holder)) continue;
        const auto add = [&](std::string_view goal, Destination to) {
            const Mover mover = mover_of(mission.owners, marcher.id, departure.moves_as);
            const auto repeats = [&](const WantedMarch& other) {
                return other.mover == mover && other.to.at == to.at &&
                       distance(other.from, departure.from) < same_entry_m;
            };
            if (marches.size() == most_marches_routed || std::any_of(marches.begin(), marches.end(), repeats)) return;
            marches.push_back({fmt::format("the way from {} to {}", departure.name, goal), mover, departure.from, to});
        };
        if (departure.is_wave) {
            const bool attacks = departure.wave_target && hostile(marcher, mission.owners.front());
            if (attacks) add("its target", {*departure.wave_target, camp_radius_m});
            continue;
        }
        const auto is_own = [&](const Structure* base) { return base->player_id == marcher.id; };
        // An AI with no barracks trains nobody to attack with.
        if (marcher.ai && std::none_of(bases.begin(), bases.end(), is_own)) continue;
        for (const Structure* base : bases) {
            const Owner defender = owner_in(mission.owners, base->player_id);
            const bool matters = !marcher.ai || defender.id == human_owner || !hostile(defender, holder);
            if (!matters || !hostile(marcher, defender)) continue;
            add(fmt::format("player {}'s barracks", defender.id), navigation.surroundings_of(*base));
        }
        if (marcher.ai) continue;
        for (const PlayerGoal& goal : mission.goals) add(goal.name, goal.place);
    }
    return marches;
}

}  // namespace

std::vector<BaseRoute> routes_between_bases(const Navigation& navigation, const BattlefieldMap& map, TroopClass troop) {
    const std::vector<const Structure*> bases = first_base_of_each_seat(map.structures);
    std::vector<std::pair<const Structure*, const Structure*>> pairs;
    for (std::size_t first = 0; first < bases.size(); ++first) {
        for (std::size_t second = first + 1; second < bases.size(); ++second)
            pairs.emplace_back(bases[first], bases[second]);
    }
    std::vector<BaseRoute> routes(pairs.size());
    parallel_for(pairs.size(), [&](std::size_t index) {
        const auto [home, goal] = pairs[index];
        const Reachability& reach = navigation.of({.troop = troop, .side = {home->player_id}});
        const Destination from = navigation.surroundings_of(*home);
        const Destination to = navigation.surroundings_of(*goal);
        routes[index] = {home->player_id, goal->player_id, reach.march(from, to), reach.barrier_between(from, to)};
    });
    return routes;
}

std::vector<MarchingWay> ways_of_map(const Playfield& field, const BattlefieldMap& map) {
    std::vector<MarchingWay> ways;
    for (const Road& road : map.roads) ways.push_back({"the road at " + road.pointer, road.points, true});
    for (BaseRoute& route : routes_between_bases(field.navigation(), map, field.column_kind().moves_as)) {
        if (!route.march) continue;
        ways.push_back({fmt::format("the route from player {} to player {}", route.from_player, route.to_player),
                        std::move(route.march->route.points)});
    }
    return ways;
}

std::vector<MarchingWay> ways_of_enemies(const Playfield& field, const MissionCast& mission, int holder_id) {
    const Owner holder = owner_in(mission.owners, holder_id);
    const std::vector<WantedMarch> marches = marches_of_enemies(field.navigation(), mission, holder);
    std::vector<MarchingWay> ways(marches.size());
    parallel_for(marches.size(), [&](std::size_t index) {
        const WantedMarch& wanted = marches[index];
        const Reachability& reach = field.navigation().of(wanted.mover);
        const std::optional<Vec2> start = reach.way_out(wanted.from);
        auto march = start ? reach.march({*start}, wanted.to) : std::nullopt;
        if (march) ways[index] = {wanted.name, std::move(march->route.points)};
    });
    if (hostile(mission.owners.front(), holder)) ways.push_back({"the convoy's route", mission.convoy_route});
    std::erase_if(ways, [](const MarchingWay& way) { return way.points.size() < 2; });
    return ways;
}

}  // namespace deadfall
