#pragma once

#include <optional>
#include <string>
#include <vector>

#include "deadfall/map.hpp"

// Scanning a battlefield and aiming traps on it. Both throw Error for a dungeon.
namespace deadfall::api {

// In the map's own coordinates, as its file and the commands have them.
struct MapPosition {
    double x = 0;
    double z = 0;
};

struct ScannedRamp {
    MapPosition foot;
    MapPosition crest;
    double climb_m = 0;
    std::string cache_id;  // of its own cache or the one that it shares; empty if it has none
};

struct ScannedCache {
    std::string id;
    MapPosition at;
};

struct Scan {
    std::vector<ScannedRamp> ramps;
    std::vector<ScannedCache> caches;
};

// As `deadfall scan`.
[[nodiscard]] DEADFALL_API Scan scan(const Map& map);

// Each is as the flag of `deadfall aim`. With neither `target` nor `trap`, ambush sites are ranked.
struct AimQuery {
    std::optional<MapPosition> target;
    std::optional<std::string> trap;
    std::optional<MapPosition> from;
    std::optional<MapPosition> to;
    std::optional<int> sites;
    std::optional<std::string> id;
    std::optional<std::string> trigger;
    std::optional<int> owner;
    std::optional<double> radius_m;
    std::optional<double> spread_m;
    std::optional<int> boulders;
    std::optional<double> loss;
};

struct AimedSite {
    MapPosition target;
    MapPosition release;
    double spread_m = 0;
    int boulders = 0;
    double reach_share = 0;
    double column_loss = 0;
};

struct AimAnswer {
    std::vector<AimedSite> sites;  // the best first
    std::string trap_json;         // the best, as an entry of `rockfall_traps`; empty if there is none
    std::string reason;            // why there is none
    std::vector<std::string> warnings;
};

// As `deadfall aim`. It changes nothing.
[[nodiscard]] DEADFALL_API AimAnswer aim(const Map& map, const AimQuery& query);

}  // namespace deadfall::api
