#include "deadfall/battlefield.hpp"

#include "api/inside.hpp"
#include "libgen/core/text.hpp"
#include "libgen/trial/aim.hpp"

namespace deadfall::api {
namespace {

MapPosition position_on(const Battlefield& battlefield, Vec2 world) {
    const MapPoint point = battlefield.map.frame.to_map(world);
    return {point.x, point.z};
}

std::optional<MapPoint> map_point_of(const std::optional<MapPosition>& position) {
    return position ? std::optional(MapPoint{position->x, position->z}) : std::nullopt;
}

AimRequest request_of(const AimQuery& query) {
    const std::optional<Trigger> trigger = trigger_named(query.trigger.value_or(""));
    if (query.trigger && !trigger) {
        throw Error("the trigger cannot be " + ticked(*query.trigger), "use zone, ai, scripted or claim");
    }
    return {.target = map_point_of(query.target),
            .trap = query.trap,
            .from = map_point_of(query.from),
            .to = map_point_of(query.to),
            .sites = query.sites,
            .id = query.id,
            .trigger = trigger,
            .owner = query.owner,
            .radius_m = query.radius_m,
            .spread_m = query.spread_m,
            .boulders = query.boulders,
            .loss = query.loss};
}

}  // namespace

Scan scan(const Map& map) {
    const Battlefield& battlefield = MapAccess::battlefield_of(map).battlefield;
    Scan found;
    for (const StoneCache& cache : battlefield.ground.caches)
        found.caches.push_back({cache.id, position_on(battlefield, cache.at)});
    for (const Ramp& ramp : battlefield.ground.ramps) {
        found.ramps.push_back({position_on(battlefield, ramp.foot), position_on(battlefield, ramp.crest), ramp.climb_m,
                               ramp.cache.valid() ? found.caches[ramp.cache.index()].id : ""});
    }
    return found;
}

AimAnswer aim(const Map& map, const AimQuery& query) {
    const LoadedBattlefield& loaded = MapAccess::battlefield_of(map);
    // Aiming a trap again edits the map's text, which a generated map does not have yet.
    const bool is_generated = loaded.document.text.empty() && !loaded.bare;
    const Document file = is_generated ? parse_json("", map.json()) : loaded.document;
    const AimReport report = translated([&] { return deadfall::aim({loaded.battlefield, file}, request_of(query)); });
    AimAnswer answer{.trap_json = report.entry.is_null() ? "" : json_line(report.entry),
                     .reason = report.reason,
                     .warnings = report.cautions};
    for (const AmbushSite& site : report.sites) {
        const AimedTrap& aimed = *site.aim.best;
        answer.sites.push_back({position_on(loaded.battlefield, aimed.trap.target),
                                position_on(loaded.battlefield, aimed.trap.release), aimed.trap.spread_m,
                                aimed.trap.boulders, aimed.reach.share, aimed.loss.mean});
    }
    return answer;
}

}  // namespace deadfall::api
