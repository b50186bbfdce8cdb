#include "libgen/load/scan_report.hpp"

#include "libgen/core/text.hpp"
#include "libgen/io/shape.hpp"

namespace deadfall {
namespace {

using shape::required;

Shape point_shape() { return shape::list(shape::number(), 2, 2); }

Shape make_scan_shape() {
    const Shape ramp = shape::object({
        required("foot", point_shape(), "The lower end, as [x, z] in world metres"),
        required("crest", point_shape(), "Where 92% of the climb is done"),
        required("climb_m", shape::number(0), "The height between the ramp's ends"),
        required("cache", shape::any(), "The id of the cache that it has or shares, or null"),
        required("covered", shape::boolean(), "Whether that cache's boulders go down this ramp"),
    });
    const Shape cache = shape::object({
        required("id", shape::text(), "hill_cache_N"),
        required("x", shape::number(), "In world metres"),
        required("z", shape::number(), "In world metres"),
        required("at", point_shape(), "The same place in the map's own coordinates"),
    });
    return shape::object({required("ground", ground_shape(), "The ground that was scanned"),
                          required("ramps", shape::list(ramp), "In the order in which they are given caches"),
                          required("caches", shape::list(cache), "The stone caches at their crests")});
}

}  // namespace

Shape ground_shape() {
    return shape::object({
        required("source", shape::text(), "The file that the heights came from, or the game revision that we model"),
        required("width", shape::integer(1), "Cells along x"),
        required("height", shape::integer(1), "Cells along z"),
        required("cell_m", shape::number(0), "Metres between the centres of neighbouring cells"),
        required("min_m", shape::number(), "The lowest height"),
        required("max_m", shape::number(), "The greatest height"),
        required("mean_m", shape::number(), "The mean height, holes left out"),
        required("holes", shape::integer(0), "Cells with no data"),
        required("approximate", shape::boolean(), "Always false: every feature of a map is modelled"),
    });
}

const Shape& scan_shape() {
    static const Shape table = make_scan_shape();
    return table;
}

Json scan_json(const Battlefield& battlefield) {
    const Ground& ground = battlefield.ground;
    Json ramps = Json::list();
    for (const Ramp& ramp : ground.ramps) {
        ramps.push(Json::object({{"foot", json_point(ramp.foot)},
                                 {"crest", json_point(ramp.crest)},
                                 {"climb_m", rounded(ramp.climb_m, 3)},
                                 {"cache", ramp.cache.valid() ? Json(ground.caches[ramp.cache.index()].id) : Json()},
                                 {"covered", ramp.covered}}));
    }
    Json caches = Json::list();
    for (const StoneCache& cache : ground.caches) {
        const MapPoint at = battlefield.map.frame.to_map(cache.at);
        caches.push(Json::object({{"id", cache.id},
                                  {"x", rounded(cache.at.x, 3)},
                                  {"z", rounded(cache.at.z, 3)},
                                  {"at", Json::list({rounded(at.x, 3), rounded(at.z, 3)})}}));
    }
    return Json::object({{"ground", ground_json(ground)}, {"ramps", std::move(ramps)}, {"caches", std::move(caches)}});
}

}  // namespace deadfall
