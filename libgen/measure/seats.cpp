#include "libgen/measure/seats.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <queue>

#include "libgen/battlefield/game/game.hpp"
#include "libgen/core/parallel.hpp"

namespace deadfall {
namespace {

// A builder works from the nearest open cell within this distance of a tree or rock.
constexpr double harvest_reach_m = 4;
// A troop that starts on blocked ground walks out to an open cell within this distance.
constexpr double walk_out_m = 16;
// Buildings crowd a camp itself, so its way out is measured from this far off.
constexpr double camp_clearing_m = 15;

using Destinations = std::vector<Destination>;

// The walk from the nearest of some homes to every cell. Buildings and props block their own cells, so a walk begins
// and ends on the open ground round them, and counts the straight line from there to their middles.
class WalkField {
public:
    WalkField(const OpenCells& cells, const Destinations& homes)
        : frame_(cells.frame()), first_step_m_(homes.front().radius_m) {
        std::vector<Vec2> sources;
        for (const Destination& home : homes) {
            const std::size_t before = sources.size();
            for_cells_in(home, [&](Cell cell) {
                if (cells.walkable(cell)) sources.push_back(frame_.centre_of(cell));
            });
            if (sources.size() > before) continue;
            if (const auto out = nearest_walkable(cells, home.at, walk_out_m)) sources.push_back(*out);
        }
        walk_m_ = walk_distances_m(cells, sources);
    }

    // From the ground round the home.
    [[nodiscard]] const Grid<float>& walk_m() const { return walk_m_; }

    [[nodiscard]] std::optional<double> to_nearest(const Destinations& places) const {
        double least_m = std::numeric_limits<double>::infinity();
        for (const Destination& place : places) {
            for_cells_in(place, [&](Cell cell) {
                least_m = std::min(least_m, walk_m_[cell] + distance(frame_.centre_of(cell), place.at));
            });
        }
        return std::isinf(least_m) ? std::nullopt : std::optional(first_step_m_ + least_m);
    }

private:
    template <typename Visit>
    void for_cells_in(Destination place, const Visit& visit) const {
        if (!frame_.contains(place.at)) return;
        const Vec2 corner{place.radius_m, place.radius_m};
        const Cell first = frame_.nearest_cell(place.at - corner);
        const Cell last = frame_.nearest_cell(place.at + corner);
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                if (distance(frame_.centre_of({x, z}), place.at) <= place.radius_m + 0.71 * frame_.cell_m)
                    visit(Cell{x, z});
            }
        }
    }

    GridFrame frame_;
    double first_step_m_;
    Grid<float> walk_m_;
};

// In cells, from each cell to the nearest that is blocked or off the map, by two sweeps of a chamfer mask.
Grid<float> clearances(const OpenCells& cells) {
    const GridFrame frame = cells.frame();
    Grid<float> clear(frame.width, frame.height);
    for (std::size_t index = 0; index < clear.values().size(); ++index) {
        if (cells.walkable(clear.cell_at(index))) clear.values()[index] = std::numeric_limits<float>::max();
    }
    const auto relax = [&](Cell cell, int way) {
        for (const Cell step : {Cell{-1, 0}, Cell{-1, -1}, Cell{0, -1}, Cell{1, -1}}) {
            const float apart = step.x != 0 && step.z != 0 ? std::numbers::sqrt2_v<float> : 1;
            clear[cell] = std::min(clear[cell], clear.value_or(cell + step * way, 0) + apart);
        }
    };
    for (std::size_t index = 0; index < clear.values().size(); ++index) relax(clear.cell_at(index), 1);
    for (std::size_t index = clear.values().size(); index > 0; --index) relax(clear.cell_at(index - 1), -1);
    return clear;
}

// Of all the routes from the camp to ground that is as near to an enemy as to it, the least width of the widest.
std::optional<double> way_out_width_m(const OpenCells& cells, const Grid<float>& walk_m,
                                      const Grid<float>& enemy_walk_m) {
    Grid<float> clear = clearances(cells);
    std::priority_queue<std::pair<float, Cell>> frontier;
    const auto enter = [&](Cell cell, float narrowest) {
        if (clear.value_or(cell, 0) == 0) return;
        frontier.emplace(std::min(narrowest, clear[cell]), cell);
        clear[cell] = 0;
    };
    for (std::size_t index = 0; index < walk_m.values().size(); ++index) {
        if (walk_m.values()[index] <= camp_clearing_m) enter(walk_m.cell_at(index), std::numeric_limits<float>::max());
    }
    while (!frontier.empty()) {
        const auto [narrowest, cell] = frontier.top();
        frontier.pop();
        if (walk_m[cell] >= enemy_walk_m[cell]) return (2 * narrowest - 1) * cells.frame().cell_m;
        for (const Cell step : four_steps) enter(cell + step, narrowest);
    }
    return std::nullopt;
}

// What every seat walks to, by SeatFigure. Its enemies are its own affair.
std::array<Destinations, seat_figure_count> shared_goals(const BattlefieldMap& map, const Navigation& navigation) {
    std::array<Destinations, seat_figure_count> goals;
    const auto add = [&](SeatFigure figure, Destination place) {
        goals[static_cast<std::size_t>(figure)].push_back(place);
    };
    // Every seat gets as near to a blocked centre as the first open ground round it, whichever side it comes from.
    const GridFrame frame = navigation.ground().frame();
    if (const auto open = nearest_walkable(navigation.of().open_cells(), {}, length(frame.half_extent_m()) / 2)) {
        add(SeatFigure::Centre, {{}, length(*open) + frame.cell_m});
    }
    for (const Structure& building : map.structures) {
        if (building.is_barracks() && !building.is_base())
            add(SeatFigure::NeutralBarracks, navigation.surroundings_of(building));
    }
    for (const Prop& prop : map.props) {
        const PropType* type = map.game->prop(prop.type);
        if (type == nullptr) continue;
        const Destination place{prop.at, harvest_reach_m};
        if (type->resource == "iron") add(SeatFigure::Iron, place);
        if (type->resource == "stone") add(SeatFigure::Stone, place);
        if (type->resource == "wood") add(SeatFigure::Wood, place);
    }
    for (const StoneCache& cache : navigation.ground().caches) add(SeatFigure::Cache, {cache.at});
    return goals;
}

SeatFigures measure_seat(const SeatStart& seat, const std::vector<SeatStart>& starts,
                         std::array<Destinations, seat_figure_count> goals, const Navigation& navigation,
                         SeatDetail detail) {
    Mover mover{.troop = {.rides_rafts = false}};
    for (const SeatStart& other : starts) {
        if (other.player_id == seat.player_id || (seat.team_id > 0 && other.team_id == seat.team_id)) {
            mover.side.push_back(other.player_id);
        } else {
            goals[static_cast<std::size_t>(SeatFigure::Enemy)].push_back(other.home);
        }
    }
    const Reachability& areas = navigation.of(mover);
    const WalkField open(areas.open_cells(), {seat.home});
    std::optional<WalkField> breaking_through;
    SeatFigures figures{.player_id = seat.player_id};
    for (std::size_t figure = 0; figure < goals.size(); ++figure) {
        figures.metres[figure] = open.to_nearest(goals[figure]);
        if (figures.metres[figure]) continue;
        // What lies behind an enemy's wall is as far off as it would be with the wall down.
        std::erase_if(goals[figure], [&](Destination place) { return !areas.joins(seat.home, place); });
        if (goals[figure].empty()) continue;
        if (!breaking_through) breaking_through.emplace(navigation.ground(), Destinations{seat.home});
        figures.metres[figure] = breaking_through->to_nearest(goals[figure]);
    }
    if (detail == SeatDetail::WalksAndWayOut && figures[SeatFigure::Enemy]) {
        const WalkField enemies(navigation.ground(), goals[static_cast<std::size_t>(SeatFigure::Enemy)]);
        figures[SeatFigure::WayOut] = way_out_width_m(areas.open_cells(), open.walk_m(), enemies.walk_m());
    }
    return figures;
}

}  // namespace

const std::array<SeatFigureName, seat_figure_count>& seat_figure_names() {
    static constexpr std::array<SeatFigureName, seat_figure_count> names{{
        {"centre_m", "centre", "The walk to the centre of the map, or to the first open ground round it"},
        {"enemy_m", "enemy", "The walk to the nearest enemy's start"},
        {"neutral_barracks_m", "neutral barracks", "The walk to the nearest neutral barracks"},
        {"iron_m", "iron", "The walk to the nearest iron ore that the map places"},
        {"stone_m", "stone", "The walk to the nearest boulder that the map places"},
        {"wood_m", "wood", "The walk to the nearest living tree that the map places"},
        {"cache_m", "cache", "The walk to the nearest hill cache"},
        {"way_out_m", "way out", "The narrowest width on the widest route that leads half way to the nearest enemy"},
    }};
    return names;
}

std::vector<SeatStart> seat_starts(const BattlefieldMap& map, const Navigation& navigation) {
    std::map<int, SeatStart> by_player;
    for (const Structure& building : map.structures) {
        if (building.is_base())
            by_player.insert(
                {building.player_id, {building.player_id, building.team_id, navigation.surroundings_of(building)}});
    }
    for (const Spawn& spawn : map.spawns) {
        if (spawn.player_id > 0) by_player.insert({spawn.player_id, {spawn.player_id, spawn.team_id, {spawn.at}}});
    }
    std::vector<SeatStart> starts;
    for (const auto& entry : by_player) starts.push_back(entry.second);
    return starts;
}

std::vector<SeatFigures> measure_seats(const BattlefieldMap& map, const Navigation& navigation,
                                       std::vector<SeatStart> starts, SeatDetail detail) {
    starts.resize(std::min(starts.size(), most_seats_measured));
    std::vector<SeatFigures> seats(starts.size());
    if (starts.empty()) return seats;
    const std::array<Destinations, seat_figure_count> goals = shared_goals(map, navigation);
    parallel_for(starts.size(), [&](std::size_t seat) {
        seats[seat] = measure_seat(starts[seat], starts, goals, navigation, detail);
    });
    return seats;
}

std::optional<double> gap_between(const std::vector<SeatFigures>& seats, SeatFigure figure) {
    if (seats.size() < 2) return std::nullopt;
    double least_m = std::numeric_limits<double>::max();
    double most_m = 0;
    for (const SeatFigures& seat : seats) {
        const std::optional<double>& metres = seat[figure];
        if (!metres) return std::nullopt;
        least_m = std::min(least_m, *metres);
        most_m = std::max(most_m, *metres);
    }
    // A seat that starts on the very spot still takes a step.
    return std::max(most_m, 1.0) / std::max(least_m, 1.0) - 1;
}

}  // namespace deadfall
