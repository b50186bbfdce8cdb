#include "libgen/measure/battlefield_metrics.hpp"

#include <algorithm>
#include <cmath>

#include "libgen/measure/seats.hpp"

namespace deadfall {
namespace {

std::vector<BattlefieldMetric> metrics_from(const Battlefield& battlefield, const std::vector<SeatFigures>& seats,
                                            std::size_t open_cells) {
    const BattlefieldMap& map = battlefield.map;
    const auto features = [&](FeatureType type) { return std::ranges::count(map.terrain, type, &Feature::type); };
    const auto gap_percent = [&](SeatFigure figure) {
        return std::llround(100 * gap_between(seats, figure).value_or(0));
    };
    double road_m = 0;
    for (const Road& road : map.roads) road_m += route_through(road.points).length_m;
    const double cells = static_cast<double>(map.frame.width) * map.frame.height;
    return {
        {"seats", "players with a barracks or a troop", std::ssize(seats)},
        {"hills", "ramped hills", features(FeatureType::Hill)},
        {"mountains", "mountain ridges", features(FeatureType::Mountain)},
        {"caches", "hill caches", std::ssize(battlefield.ground.caches)},
        {"traps", "authored traps", std::ssize(map.traps)},
        {"rivers", "rivers", std::ssize(map.rivers)},
        {"bridges", "bridges", std::ssize(map.bridges)},
        {"lakes", "lakes", std::ssize(map.lakes) + features(FeatureType::Lake)},
        {"forests", "round stands of forest", std::ssize(map.forests)},
        {"road_m", "metres of road", std::llround(road_m)},
        {"open_percent", "share of the map that the first seat can walk to",
         std::llround(100 * static_cast<double>(open_cells) / cells)},
        {"centre_gap_percent", "how much longer the longest seat's walk to the centre is than the shortest",
         gap_percent(SeatFigure::Centre)},
        {"cache_gap_percent", "the same for each seat's walk to its nearest cache", gap_percent(SeatFigure::Cache)},
        {"attempts", "layouts that the generator tried; 0 if the map does not say",
         map.source["generator"]["attempts"].integer()},
    };
}

// On a map with no seats, those of the largest area.
std::size_t cells_open_to_first(const std::vector<SeatStart>& starts, const Reachability& areas) {
    std::size_t cells = 0;
    if (!starts.empty()) {
        for (const AreaId area : areas.areas_at(starts.front().home)) cells += areas.cells_in(area);
        return cells;
    }
    for (std::size_t area = 0; area < areas.area_count(); ++area) cells = std::max(cells, areas.cells_in(AreaId{area}));
    return cells;
}

}  // namespace

std::vector<BattlefieldMetric> battlefield_metrics() { return metrics_from({}, {}, 0); }

std::vector<BattlefieldMetric> measure_battlefield(const Battlefield& battlefield) {
    const Navigation navigation(battlefield);
    const std::vector<SeatStart> starts = seat_starts(battlefield.map, navigation);
    return metrics_from(battlefield, measure_seats(battlefield.map, navigation, starts, SeatDetail::Walks),
                        cells_open_to_first(starts, navigation.of()));
}

}  // namespace deadfall
