#include "libgen/battlefield/model/approximate.hpp"

#include <string_view>

namespace deadfall::model {
namespace {

constexpr double river_bank_m = 8;
constexpr double crossing_reach_m = 12;

// Empty for a hill that the matched revision could build.
std::string_view later_hill_kind(const Feature& feature) {
    switch (feature.shape) {
        case HillShape::Corridor:
            return "a corridor-shaped hill";
        case HillShape::Arc:
            return "an arc-shaped hill";
        case HillShape::Elbow:
            return "an elbow-shaped hill";
        case HillShape::Ring:
            return "a ring-shaped hill";
        case HillShape::Path:
            return "a hill along a path";
        case HillShape::Mask:
            return "a painted hill";
        case HillShape::Blob:
            break;
    }
    if (feature.crown > 0) return "a hill with a `crown`";
    return feature.exact_height ? "a hill with `exact_height`" : "";
}

ApproximateRegion disc(Vec2 centre, double radius_m, std::string_view what, const std::string& pointer) {
    return {centre, centre, radius_m, std::string(what), pointer};
}

}  // namespace

void mark_later_hill(const Feature& feature, const Hill& hill, const std::vector<HillRamp>& ramps, const Site& site,
                     std::vector<ApproximateRegion>& regions) {
    const std::string_view what = later_hill_kind(feature);
    if (what.empty() || hill.box().cells() <= 0) return;
    const Vec2 first = site.frame.centre_of(hill.box().first);
    const Vec2 last = site.frame.centre_of(hill.box().last);
    ApproximateRegion region = disc(lerp(first, last, 0.5), distance(first, last) / 2, what, feature.pointer);
    for (const HillRamp& ramp : ramps) {
        region.radius_m = std::max(region.radius_m, distance(site.to_world(ramp.foot), region.from));
    }
    regions.push_back(std::move(region));
}

void mark_later_features(const BattlefieldMap& map, std::vector<ApproximateRegion>& regions) {
    for (const Feature& feature : map.terrain) {
        if (feature.type != FeatureType::Flat || !(feature.taper > 0 || feature.raise_only || feature.fields)) continue;
        const double radius_m = std::max(feature.width_m > 0 ? feature.width_m / 2 : feature.radius_m,
                                         feature.depth_m > 0 ? feature.depth_m / 2 : feature.radius_m);
        regions.push_back(disc(feature.centre, radius_m, "a flat with `taper`, `raise` or `fields`", feature.pointer));
    }
    for (const Lake& lake : map.lakes) {
        if (lake.shape == LakeShape::Natural) continue;
        regions.push_back(disc(lake.centre, std::max(lake.width_m, lake.depth_m) / 2, "a shaped lake", lake.pointer));
    }
    for (const River& river : map.rivers) {
        if (!river.ring && !river.ford) continue;
        for (std::size_t point = 1; point < river.points.size(); ++point) {
            regions.push_back({river.points[point - 1], river.points[point], river.width_m + river_bank_m,
                               river.ring ? "a ring river" : "a wadeable river", river.pointer});
        }
    }
    for (const Ford& ford : map.fords) {
        regions.push_back(disc(ford.at, ford.length_m / 2 + crossing_reach_m, "a ford", ford.pointer));
    }
    for (const Raft& raft : map.rafts) regions.push_back(disc(raft.at, crossing_reach_m, "a raft", raft.pointer));
}

}  // namespace deadfall::model
