#include "libgen/generate/battlefield/mesa.hpp"

#include <algorithm>
#include <array>

#include "libgen/battlefield/ground/ground_model.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall::compose {
namespace {

// A cache stands where its ramp has nearly levelled out. Below this mean grade its boulders stall there.
constexpr double least_ramp_grade = 0.34;
constexpr double height_step = 1.08;
constexpr int height_tries = 10;
constexpr int outline_points = 24;
constexpr double outline_pitch_m = 8;
constexpr double foot_past_hill_m = 3;
constexpr double foot_from_edge_m = 5;
constexpr double arc_sweep_deg = 120;
// The game's usual plateau on a campaign map is too narrow to hold a barracks, or to be a band's road.
constexpr double roomy_crown = 0.56;
// A flat of this radius levels the ground under a barracks, corners included.
constexpr double barracks_terrace_m = 6.5;
constexpr double mean_base_height_m = 0.25;

bool is_campaign(const MapDraft& draft) { return height_scale(draft.map.frame, FeatureType::Hill) > 1; }

struct HillExit {
    Vec2 from;  // on the spine
    Vec2 direction;
    double foot_m = 0;

    [[nodiscard]] Vec2 at(double out_m) const { return from + direction * out_m; }
};

HillExit exit_from(const LandformPreview& hill, Vec2 from, Vec2 direction, double largest_m) {
    HillExit exit{from, direction, largest_m};
    for (double inside_m = 0; exit.foot_m - inside_m > 0.5;) {
        const double middle_m = (inside_m + exit.foot_m) / 2;
        (hill.foot_reach(exit.at(middle_m)) > 1 ? exit.foot_m : inside_m) = middle_m;
    }
    return exit;
}

double furthest_foot_m(const Feature& hill) { return hill.shape == HillShape::Blob ? hill.width_m : hill.thickness_m; }

// From the point of the spine that lies furthest that way, which is the one that a ramp from there will head for.
HillExit exit_towards(const Feature& feature, const LandformPreview& hill, Vec2 direction) {
    const Vec2 from = *std::ranges::max_element(hill.spine, {}, [&](Vec2 point) { return dot(point, direction); });
    return exit_from(hill, from, direction, furthest_foot_m(feature));
}

// An entrance at the hill's foot gives the longest ramp. Each step inward shortens it, and so makes it steeper.
std::optional<Vec2> steep_entrance(const MapDraft& draft, const LandformPreview& hill, const HillExit& exit) {
    for (int out_m = static_cast<int>(exit.foot_m); out_m > 2; --out_m) {
        const Vec2 at = draft.snapped(exit.at(out_m));
        const std::vector<Ramp> ramps = hill.ramps_from({{.at = at}});
        if (ramps.empty() || distance(ramps[0].foot, exit.from) < exit.foot_m + foot_past_hill_m) break;
        if (hill.height_m >= least_ramp_grade * distance(ramps[0].foot, ramps[0].top)) return at;
    }
    return std::nullopt;
}

void shape_band(const MapDraft& draft, const MesaWish& wish, Feature& hill) {
    const double half_thickness_m = band_half_thickness_m(draft, wish.half_axes_m.z);
    const double half_spine_m = std::max(wish.half_axes_m.x - 0.6 * half_thickness_m, half_thickness_m);
    const auto frame_spine = [&](Vec2 centre, Vec2 u_axis, Vec2 half_m) {
        hill.centre = draft.snapped(centre);
        hill.rotation_deg = rotation_deg_of(u_axis);
        hill.width_m = rounded(2 * (half_m.x + half_thickness_m), 0);
        hill.depth_m = rounded(2 * (half_m.z + half_thickness_m), 0);
    };
    hill.thickness_m = rounded(2 * half_thickness_m, 0);
    hill.exact_height = true;
    const Vec2 bulge = perpendicular(wish.along);
    if (wish.shape == HillShape::Arc) {
        const double bend_m = half_spine_m / portable::sin(portable::radians(arc_sweep_deg / 2));
        hill.arc_deg = arc_sweep_deg;
        frame_spine(wish.centre - bulge * (0.75 * bend_m), bulge, {bend_m, bend_m});
    } else if (wish.shape == HillShape::Elbow) {
        const double half_leg_m = 0.7 * half_spine_m;
        hill.arc_deg = 90;
        frame_spine(wish.centre + bulge * (0.7 * half_leg_m), turned(wish.along, portable::pi / 4),
                    {half_leg_m, half_leg_m});
    } else {
        frame_spine(wish.centre, wish.along, {half_spine_m, 0});
    }
    for (const Vec2 point : wish.spine) hill.points.push_back(draft.snapped(point));
}

Feature feature_for(const MapDraft& draft, const MesaWish& wish) {
    Feature hill{.type = FeatureType::Hill,
                 .centre = draft.snapped(wish.centre),
                 .width_m = rounded(2 * wish.half_axes_m.x, 0),
                 .depth_m = rounded(2 * wish.half_axes_m.z, 0),
                 .rotation_deg = rotation_deg_of(wish.along),
                 .shape = wish.shape};
    if (wish.shape != HillShape::Blob) shape_band(draft, wish, hill);
    if (is_campaign(draft) && (wish.shape != HillShape::Blob || wish.use == SummitUse::Barracks))
        hill.crown = roomy_crown;
    return hill;
}

void trace_outline(const LandformPreview& hill, const MesaWish& wish, Mesa& mesa) {
    const auto add = [&](const HillExit& exit) { mesa.outline.push_back(exit.at(exit.foot_m)); };
    for (int point = 0; point < outline_points; ++point) {
        add(exit_towards(mesa.feature, hill, portable::heading(2 * portable::pi * point / outline_points)));
    }
    const Route spine = route_through(hill.spine);
    for (int step = 1; step * outline_pitch_m < spine.length_m; ++step) {
        const Vec2 from = point_along(spine, step * outline_pitch_m);
        const Vec2 side = perpendicular(normalized(point_along(spine, step * outline_pitch_m + 1) - from));
        for (const Vec2 out : {side, -side}) add(exit_from(hill, from, out, furthest_foot_m(mesa.feature)));
    }
    const Vec2 half_spine = wish.along * (wish.half_axes_m.x - wish.half_axes_m.z);
    mesa.spine =
        wish.shape == HillShape::Blob ? std::vector{wish.centre - half_spine, wish.centre + half_spine} : hill.spine;
    for (const Vec2 point : mesa.outline) {
        mesa.radius_m = std::max(mesa.radius_m, distance(point, nearest_on_line(mesa.spine, point)));
    }
}

bool has_room_for_barracks(const LandformPreview& hill, const Mesa& mesa) {
    const Vec2 at = mesa.summit.at;
    const auto is_plateau = [&](Cell step) {
        return hill.plateau_reach(at + direction_of(step) * barracks_terrace_m) <= 1;
    };
    const auto ends_short = [&](const MesaRamp& ramp) {
        return distance(ramp.landing(), at) >= barracks_terrace_m + 1;
    };
    return std::ranges::all_of(eight_steps, is_plateau) && std::ranges::all_of(mesa.ramps, ends_short);
}

std::optional<Mesa> measured(const MapDraft& draft, const Feature& feature, const LandformPreview& hill,
                             const MesaWish& wish) {
    const Route spine = route_through(hill.spine);
    Mesa mesa{.feature = feature,
              .summit = {draft.snapped(point_along(spine, spine.length_m / 2)), wish.use},
              .height_m = hill.height_m};
    for (const Ramp& ramp : hill.ramps_from(feature.entrances)) {
        if (!draft.frame().contains(ramp.foot, foot_from_edge_m)) return std::nullopt;
        const Vec2 middle = lerp(ramp.foot, ramp.top, 0.3);
        const double apron_m = std::max(2 * ramp.half_width_m + 1, distance(middle, ramp.foot));
        mesa.ramps.push_back({ramp.foot, ramp.top, disc(middle, apron_m)});
    }
    if (mesa.ramps.size() != wish.ramps.size()) return std::nullopt;
    // Ramps that meet at one end of a band would leave the rest of it a dead end.
    if (wish.shape != HillShape::Blob &&
        distance(mesa.ramps[0].top, mesa.ramps[1].top) < 0.6 * distance(hill.spine.front(), hill.spine.back())) {
        return std::nullopt;
    }
    if (wish.use == SummitUse::Barracks && !has_room_for_barracks(hill, mesa)) return std::nullopt;
    trace_outline(hill, wish, mesa);
    return mesa;
}

}  // namespace

ReservedSpace Mesa::footprint() const {
    ReservedSpace space;
    space.add(spine, radius_m);
    for (const MesaRamp& ramp : ramps) space.add(ramp.apron);
    return space;
}

std::optional<Mesa> design_mesa(const MapDraft& draft, const MesaWish& wish) {
    if (!draft.frame().contains(wish.centre, wish.half_axes_m.z / 2)) return std::nullopt;
    Feature feature = feature_for(draft, wish);
    double height_m = 4.5 + 0.25 * (wish.shape == HillShape::Blob ? wish.half_axes_m.z : feature.thickness_m / 2);
    for (int tries = 0; tries < height_tries; ++tries, height_m *= height_step) {
        feature.height_m = rounded(height_m / height_scale(draft.map.frame, FeatureType::Hill), 1);
        feature.entrances.clear();
        const LandformPreview hill = preview_landform(draft.map.frame, feature);
        for (const Vec2 direction : wish.ramps) {
            const std::optional<Vec2> at = steep_entrance(draft, hill, exit_towards(feature, hill, direction));
            if (!at) break;
            feature.entrances.push_back({.at = *at});
        }
        if (feature.entrances.size() == wish.ramps.size()) return measured(draft, feature, hill, wish);
    }
    return std::nullopt;
}

void add_mesa(MapDraft& draft, const Mesa& mesa) {
    draft.map.terrain.push_back(mesa.feature);
    draft.summits.push_back(mesa.summit);
    draft.solid.add(mesa.footprint());
    if (mesa.summit.use != SummitUse::Barracks) return;
    draft.map.terrain.push_back({.type = FeatureType::Flat,
                                 .centre = mesa.summit.at,
                                 .width_m = 2 * barracks_terrace_m,
                                 .depth_m = 2 * barracks_terrace_m,
                                 .height_m = rounded(mesa.height_m + mean_base_height_m, 1)});
}

HillShape pick_hill_shape(Rng& rng) {
    constexpr std::array bands{HillShape::Corridor, HillShape::Arc, HillShape::Elbow};
    return rng.chance(0.5) ? HillShape::Blob : bands[rng.index(bands.size())];
}

double least_mesa_radius_m(const MapDraft& draft) { return is_campaign(draft) ? 15 : 10; }

double band_half_thickness_m(const MapDraft& draft, double half_axis_m) {
    return std::max(0.66 * half_axis_m, is_campaign(draft) ? 13.0 : 9.0);
}

}  // namespace deadfall::compose
