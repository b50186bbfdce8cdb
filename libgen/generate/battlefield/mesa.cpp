#include "libgen/generate/battlefield/mesa.hpp"

#include <algorithm>

#include "libgen/battlefield/ground/ground_model.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"

namespace deadfall::compose {
namespace {

// A cache stands where its ramp has nearly levelled out. Below this mean grade its boulders stall there.
constexpr double least_ramp_grade = 0.34;
constexpr double height_step = 1.08;
constexpr int height_tries = 10;
constexpr int outline_points = 24;
constexpr double foot_past_hill_m = 3;
constexpr double foot_from_edge_m = 5;

// How far from the centre the hill's foot lies in that direction.
double foot_distance_m(const LandformPreview& hill, Vec2 centre, Vec2 direction, double largest_m) {
    double inside_m = 0;
    double outside_m = largest_m;
    while (outside_m - inside_m > 0.5) {
        const double middle_m = (inside_m + outside_m) / 2;
        (hill.foot_reach(centre + direction * middle_m) > 1 ? outside_m : inside_m) = middle_m;
    }
    return outside_m;
}

// An entrance at the hill's foot gives the longest ramp. Each step inward shortens it, and so makes it steeper.
std::optional<Vec2> steep_entrance(const Draft& draft, Feature feature, const LandformPreview& hill, Vec2 direction) {
    const double foot_m = foot_distance_m(hill, feature.centre, direction, feature.width_m);
    for (int out_m = static_cast<int>(foot_m); out_m > 0; --out_m) {
        feature.entrances = {{.at = draft.snapped(feature.centre + direction * out_m)}};
        const std::vector<Ramp> ramps = hill.ramps_from(feature.entrances);
        if (ramps.empty() || distance(ramps[0].foot, feature.centre) < foot_m + foot_past_hill_m) break;
        if (hill.height_m >= least_ramp_grade * distance(ramps[0].foot, ramps[0].top)) return feature.entrances[0].at;
    }
    return std::nullopt;
}

Capsule body_round(const std::vector<Vec2>& outline, const MesaWish& wish) {
    const Vec2 half_spine = wish.along * (wish.half_axes_m.x - wish.half_axes_m.z);
    Capsule body{wish.centre - half_spine, wish.centre + half_spine};
    for (const Vec2 point : outline)
        body.radius_m = std::max(body.radius_m, distance_to_segment(point, body.from, body.to));
    return body;
}

std::optional<Mesa> measured(const Draft& draft, const Feature& feature, const LandformPreview& hill,
                             const MesaWish& wish) {
    Mesa mesa{.feature = feature};
    for (int point = 0; point < outline_points; ++point) {
        const Vec2 direction = portable::heading(2 * portable::pi * point / outline_points);
        const double foot_m = foot_distance_m(hill, feature.centre, direction, feature.width_m);
        mesa.outline.push_back(feature.centre + direction * foot_m);
    }
    mesa.body = body_round(mesa.outline, wish);
    for (const Ramp& ramp : hill.ramps_from(feature.entrances)) {
        const Vec2 foot = ramp.foot;
        const Vec2 top = ramp.top;
        if (!draft.frame().contains(foot, foot_from_edge_m)) return std::nullopt;
        const double mouth_m = 2 * ramp.half_width_m + 1;
        const Vec2 middle = lerp(foot, top, 0.3);
        mesa.ramps.push_back({foot, top, {middle, middle, std::max(mouth_m, distance(middle, foot))}});
    }
    return mesa.ramps.size() == wish.ramps.size() ? std::optional(mesa) : std::nullopt;
}

}  // namespace

std::optional<Mesa> design_mesa(const Draft& draft, const MesaWish& wish) {
    if (!draft.frame().contains(wish.centre, wish.half_axes_m.z / 2)) return std::nullopt;
    Feature feature{.type = FeatureType::Hill,
                    .centre = draft.snapped(wish.centre),
                    .width_m = rounded(2 * wish.half_axes_m.x, 0),
                    .depth_m = rounded(2 * wish.half_axes_m.z, 0),
                    .rotation_deg = rounded(portable::degrees(portable::atan2(wish.along.z, wish.along.x)), 0)};
    double height_m = 4.5 + 0.25 * wish.half_axes_m.z;
    for (int tries = 0; tries < height_tries; ++tries, height_m *= height_step) {
        feature.height_m = rounded(height_m / height_scale(draft.map.frame, FeatureType::Hill), 1);
        feature.entrances.clear();
        const LandformPreview hill = preview_landform(draft.map.frame, feature);
        for (const Vec2 direction : wish.ramps) {
            if (const auto at = steep_entrance(draft, feature, hill, direction))
                feature.entrances.push_back({.at = *at});
        }
        if (feature.entrances.size() == wish.ramps.size()) return measured(draft, feature, hill, wish);
    }
    return std::nullopt;
}

void add_mesa(Draft& draft, const Mesa& mesa, bool prize) {
    draft.map.terrain.push_back(mesa.feature);
    draft.plateaus.push_back({mesa.feature.centre, prize});
    draft.solid.add(mesa.body);
    for (const MesaRamp& ramp : mesa.ramps) draft.solid.add(ramp.apron);
}

double least_mesa_radius_m(const Draft& draft) {
    return height_scale(draft.map.frame, FeatureType::Hill) > 1 ? 15 : 10;
}

}  // namespace deadfall::compose
