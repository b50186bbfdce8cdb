#include "libgen/measure/stats.hpp"

#include <algorithm>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/metrics.hpp"
#include "libgen/measure/battlefield_metrics.hpp"
#include "libgen/measure/seats.hpp"
#include "libgen/trial/mission_cast.hpp"

namespace deadfall {
namespace {

// Each owner at its first barracks, whether the map or the mission builds it, or else where its first troops stand.
std::vector<SeatStart> mission_starts(const MissionCast& cast, const Navigation& navigation) {
    std::vector<SeatStart> starts;
    for (const Owner& owner : cast.owners) {
        const auto is_own_base = [&](const Structure& building) {
            return building.is_base() && building.player_id == owner.id;
        };
        const auto base = std::ranges::find_if(cast.buildings, is_own_base);
        const auto departure = std::ranges::find(cast.departures, owner.id, &Departure::owner_id);
        if (base != cast.buildings.end()) {
            starts.push_back({owner.id, owner.team, navigation.surroundings_of(*base)});
        } else if (departure != cast.departures.end()) {
            starts.push_back({owner.id, owner.team, {departure->from}});
        }
    }
    return starts;
}

std::vector<SeatFigures> seats_of(const Battlefield& battlefield, const Mission* mission) {
    const Match match = mission != nullptr ? Match(battlefield, *mission) : Match(battlefield);
    const Navigation& navigation = match.navigation;
    const BattlefieldMap& map = battlefield.map;
    return measure_seats(map, navigation,
                         mission != nullptr ? mission_starts(cast_of(match), navigation) : seat_starts(map, navigation),
                         SeatDetail::WalksAndWayOut);
}

Shape make_stats_shape() {
    std::vector<Field> seat{shape::required("player_id", shape::integer(), "The seat's owner.")};
    std::vector<Field> gaps;
    for (const SeatFigureName& name : seat_figure_names()) {
        seat.push_back(shape::required(name.key, shape::any(),
                                       std::string(name.description) + ", in metres; null if there is none."));
        gaps.push_back(shape::required(name.key, shape::any(),
                                       "A whole number; null unless two or more seats all have the figure."));
    }
    return shape::object({
        shape::required("metrics", shape::table(shape::integer()), "By name, as in a sweep."),
        {"seats", shape::list(shape::object(std::move(seat))), "Of a battlefield, in order of player."},
        {"gaps_percent", shape::object(std::move(gaps)),
         "For each figure, how much larger the largest seat's is than the smallest."},
    });
}

}  // namespace

Json stats_json(const Dungeon& dungeon) {
    const std::vector<std::int64_t> values = measure_dungeon(dungeon);
    Json metrics = Json::object();
    for (std::size_t index = 0; index < values.size(); ++index)
        metrics.set(dungeon_metrics()[index].name, values[index]);
    return Json::object({{"metrics", std::move(metrics)}});
}

Json stats_json(const Battlefield& battlefield, const Mission* mission) {
    Json metrics = Json::object();
    for (const BattlefieldMetric& metric : measure_battlefield(battlefield)) metrics.set(metric.name, metric.value);
    const std::vector<SeatFigures> seats = seats_of(battlefield, mission);
    Json rows = Json::list();
    for (const SeatFigures& seat : seats) {
        Json row = Json::object({{"player_id", seat.player_id}});
        for (std::size_t figure = 0; figure < seat_figure_count; ++figure) {
            const std::optional<double>& metres = seat.metres[figure];
            row.set(seat_figure_names()[figure].key, metres ? Json(rounded(*metres, 1)) : Json());
        }
        rows.push(std::move(row));
    }
    Json gaps = Json::object();
    for (std::size_t figure = 0; figure < seat_figure_count; ++figure) {
        const std::optional<double> gap = gap_between(seats, static_cast<SeatFigure>(figure));
        gaps.set(seat_figure_names()[figure].key,
                 gap ? Json(static_cast<std::int64_t>(std::round(100 * *gap))) : Json());
    }
    return Json::object(
        {{"metrics", std::move(metrics)}, {"seats", std::move(rows)}, {"gaps_percent", std::move(gaps)}});
}

const Shape& stats_output_shape() {
    static const Shape shape = make_stats_shape();
    return shape;
}

}  // namespace deadfall
