// Generated maps have cells of one metre, so the model's lengths in cells are metres here.
#include "libgen/generate/battlefield/mesa.hpp"

#include <algorithm>

#include "libgen/battlefield/model/hill_ramps.hpp"
#include "libgen/battlefield/model/model.hpp"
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
double foot_distance_m(model::Hill& hill, Vec2 centre, Vec2 direction, double largest_m) {
    double inside_m = 0;
    double outside_m = largest_m;
    while (outside_m - inside_m > 0.5) {
        const double middle_m = (inside_m + outside_m) / 2;
        (hill.reach_at(centre + direction * middle_m).foot > 1 ? outside_m : inside_m) = middle_m;
    }
    return outside_m;
}

// An entrance at the hill's foot gives the longest ramp. Each step inward shortens it, and so makes it steeper.
std::optional<Vec2> steep_entrance(const Draft& draft, Feature feature, model::Hill& hill, Vec2 direction) {
    const model::Site site = model::site_of(draft.map);
    const double foot_m = foot_distance_m(hill, site.to_cells(feature.centre), direction, feature.width_m);
    for (int out_m = static_cast<int>(foot_m); out_m > 0; --out_m) {
        feature.entrances = {{.at = draft.snapped(feature.centre + direction * out_m)}};
        model::WorkBudget budget;
        std::vector<DeadEntrance> dead;
        const std::vector<model::HillRamp> ramps = model::plan_ramps(feature, hill, site, budget, dead);
        if (ramps.empty() || distance(site.to_world(ramps[0].foot), feature.centre) < foot_m + foot_past_hill_m) break;
        if (hill.height_m() >= least_ramp_grade * distance(ramps[0].foot, ramps[0].top)) return feature.entrances[0].at;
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

std::optional<Mesa> measured(const Draft& draft, const Feature& feature, model::Hill& hill, const MesaWish& wish) {
    const model::Site site = model::site_of(draft.map);
    Mesa mesa{.feature = feature};
    for (int point = 0; point < outline_points; ++point) {
        const Vec2 direction = portable::heading(2 * portable::pi * point / outline_points);
        const double foot_m = foot_distance_m(hill, site.to_cells(feature.centre), direction, feature.width_m);
        mesa.outline.push_back(feature.centre + direction * foot_m);
    }
    mesa.body = body_round(mesa.outline, wish);
    model::WorkBudget budget;
    std::vector<DeadEntrance> dead;
    for (const model::HillRamp& ramp : model::plan_ramps(feature, hill, site, budget, dead)) {
        const Vec2 foot = site.to_world(ramp.foot);
        const Vec2 top = site.to_world(ramp.top);
        if (!draft.frame().contains(foot, foot_from_edge_m)) return std::nullopt;
        const double mouth_m = 2 * ramp.half_width + 1;
        const Vec2 middle = lerp(foot, top, 0.3);
        mesa.ramps.push_back({foot, top, {middle, middle, std::max(mouth_m, distance(middle, foot))}});
    }
    return mesa.ramps.size() == wish.ramps.size() ? std::optional(mesa) : std::nullopt;
}

}  // namespace

std::optional<Mesa> design_mesa(const Draft& draft, const MesaWish& wish) {
    if (!draft.frame().contains(wish.centre, wish.half_axes_m.z / 2)) return std::nullopt;
    const model::Site site = model::site_of(draft.map);
    Feature feature{.type = FeatureType::Hill,
                    .centre = draft.snapped(wish.centre),
                    .width_m = rounded(2 * wish.half_axes_m.x, 0),
                    .depth_m = rounded(2 * wish.half_axes_m.z, 0),
                    .rotation_deg = rounded(portable::degrees(portable::atan2(wish.along.z, wish.along.x)), 0)};
    double height_m = 4.5 + 0.25 * wish.half_axes_m.z;
    for (int tries = 0; tries < height_tries; ++tries, height_m *= height_step) {
        feature.height_m = rounded(height_m / (site.campaign ? model::campaign_hill_height_scale : 1), 1);
        feature.entrances.clear();
        model::WorkBudget budget;
        model::Hill hill(feature, site, budget);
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

double least_mesa_radius_m(const Draft& draft) { return model::site_of(draft.map).campaign ? 15 : 10; }

}  // namespace deadfall::compose
