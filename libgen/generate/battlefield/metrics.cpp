#include "libgen/generate/battlefield/metrics.hpp"

#include <algorithm>

namespace deadfall {

std::vector<BattlefieldMetric> compose::metrics_of(const Battlefield& battlefield, const Findings& findings) {
    const BattlefieldMap& map = battlefield.map;
    const auto features = [&](FeatureType type) {
        return std::count_if(map.terrain.begin(), map.terrain.end(),
                             [&](const Feature& one) { return one.type == type; });
    };
    const auto seats =
        std::count_if(map.structures.begin(), map.structures.end(), [](const Structure& one) { return one.is_base(); });
    double road_m = 0;
    for (const Road& road : map.roads) road_m += route_through(road.points).length_m;
    const double cells = static_cast<double>(map.frame.width) * map.frame.height;
    return {
        {"seats", "bases", seats},
        {"hills", "ramped hills", features(FeatureType::Hill)},
        {"mountains", "mountain ridges", features(FeatureType::Mountain)},
        {"caches", "hill caches", std::ssize(battlefield.ground.caches)},
        {"traps", "authored traps", std::ssize(map.traps)},
        {"rivers", "rivers", std::ssize(map.rivers)},
        {"bridges", "bridges", std::ssize(map.bridges)},
        {"lakes", "lakes", std::ssize(map.lakes)},
        {"forests", "round stands of forest", std::ssize(map.forests)},
        {"road_m", "metres of road", std::llround(road_m)},
        {"open_percent", "share of the map that can be walked to from a base",
         std::llround(100 * static_cast<double>(findings.homeland_cells) / cells)},
        {"centre_gap_percent",
         "how much longer the longest walk from a base to the centre is than the shortest; 0 in a pass",
         std::llround(100 * findings.fairness.to_centre)},
        {"cache_gap_percent", "the same for each base's walk to its nearest cache",
         std::llround(100 * findings.fairness.to_cache)},
        {"attempts", "layouts tried", findings.attempts},
    };
}

std::vector<BattlefieldMetric> battlefield_metrics() { return compose::metrics_of({}, {}); }

}  // namespace deadfall
