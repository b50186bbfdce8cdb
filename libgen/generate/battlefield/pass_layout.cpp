// The road comes first. Narrows and basins alternate along it, each basin gets a hill, and mountains take the rest.
#include <algorithm>
#include <cmath>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/generate/battlefield/layouts.hpp"
#include "libgen/generate/battlefield/mesa.hpp"
#include "libgen/generate/battlefield/ridges.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall::compose {
namespace {

constexpr double road_step_m = 8;
constexpr double camp_to_narrows_m = 14;
constexpr double smallest_corrie_side_m = 200;
// A ridge may stand this far into a hill's foot, so that no way is left round the back of the hill.
constexpr double hill_overlap_share = 0.4;

// From one corner of the map to the opposite one, swinging from side to side as far as the edges allow.
Route winding_road(const Draft& draft, double winding, Rng rng) {
    const Vec2 half = draft.frame().half_extent_m();
    const double short_half_m = std::min(half.x, half.z);
    const double inset_m = draft.camp_radius_m + 0.05 * short_half_m;
    const double lean =
        rng.uniform(short_half_m < 80 ? 0.85 : 0.2, 1.0) * std::min(1.0, 1.5 * short_half_m / std::max(half.x, half.z));
    const bool along_x = half.x == half.z ? rng.chance(0.5) : half.x > half.z;
    Vec2 end{(half.x - inset_m) * (along_x ? 1 : lean), (half.z - inset_m) * (along_x ? lean : 1)};
    if (rng.chance(0.5)) end.x = -end.x;
    if (rng.chance(0.5)) end.z = -end.z;

    const double span_m = 2 * length(end);
    const double bend_m = std::clamp(0.75 * short_half_m, 55.0, 190.0) * rng.uniform(0.8, 1.25);
    const double bends = std::max(2.0, std::round(span_m / bend_m));
    const Vec2 sideways = perpendicular(normalized(end)) * (rng.chance(0.5) ? 1 : -1);
    const double margin_m = std::max(inset_m, std::min(0.45 * short_half_m, 45.0));
    std::vector<Vec2> corners{-end};
    for (int bend = 0; bend < bends; ++bend) {
        const Vec2 on_axis = lerp(-end, end, (bend + rng.uniform(0.35, 0.65)) / bends);
        const double swing_m = winding * rng.uniform(0.7, 1.25) * span_m / bends * (short_half_m < 80 ? 0.4 : 1);
        const Vec2 corner = on_axis + sideways * (bend % 2 == 0 ? swing_m : -swing_m);
        corners.push_back({std::clamp(corner.x, margin_m - half.x, half.x - margin_m),
                           std::clamp(corner.z, margin_m - half.z, half.z - margin_m)});
    }
    corners.push_back(end);
    const Route curve = route_through(smoothed(corners, 4));
    const int steps = static_cast<int>(curve.length_m / road_step_m);
    std::vector<Vec2> points;
    for (int step = 0; step <= steps; ++step) points.push_back(point_along(curve, curve.length_m * step / steps));
    return route_through(points);
}

Vec2 heading_at(const Route& road, double along_m) {
    return normalized(point_along(road, along_m + road_step_m) - point_along(road, along_m - road_step_m));
}

class PassPlanner {
public:
    PassPlanner(const BattlefieldRecipe& recipe, const Streams& streams)
        : recipe_(recipe), streams_(streams), draft_(blank_draft(recipe, streams)) {
        road_ = winding_road(draft_, recipe.gorge_winding, streams.of("road"));
        hill_radius_m_ = std::clamp(0.07 * recipe.short_side_m(), least_mesa_radius_m(draft_), 32.0);
    }

    Draft plan() && {
        draft_.bases = {draft_.snapped(road_.points.front()), draft_.snapped(road_.points.back())};
        draft_.add_road(road_.points, main_road_width_m);
        for (const Vec2 base : draft_.bases) {
            draft_.ways.add(disc(base, draft_.camp_radius_m));
            ridges_.open.add(disc(base, draft_.camp_radius_m + 2));
        }
        alternate_narrows_and_basins();
        open_the_gorge();
        ridges_.fills = [](Vec2) { return true; };
        ridges_.least_half_depth_m = std::clamp(0.042 * recipe_.short_side_m(), 9.0, 20.0);
        ridges_.most_half_depth_m = 2 * ridges_.least_half_depth_m;
        raise_ridges(draft_, ridges_, streams_.of("mountains"));
        return std::move(draft_);
    }

private:
    void alternate_narrows_and_basins() {
        const double first_m =
            draft_.camp_radius_m * 1.2 + camp_to_narrows_m * std::min(recipe_.short_side_m() / 160, 2.0);
        const double usable_m = road_.length_m - 2 * first_m;
        const double least_stretch_m = 4.2 * hill_radius_m_ + 25;
        const double usual_stretch_m = (5.5 * hill_radius_m_ + 35) * streams_.of("basins").uniform(0.8, 1.1);
        const double wanted = std::round(recipe_.hill_density * usable_m / usual_stretch_m);
        const int basins = std::max(1, static_cast<int>(std::min(wanted, usable_m / least_stretch_m)));
        const double stretch_m = usable_m / basins;
        const bool ai_first = streams_.of("traps").chance(0.5);
        for (int index = 0; index <= basins; ++index) {
            const double along_m = first_m + index * stretch_m;
            add_narrows(along_m, (index % 2 == 0) == ai_first ? Trigger::Ai : Trigger::Zone);
            if (index == basins) break;
            const double hill_m = along_m + stretch_m / 2 + 0.8 * hill_radius_m_;
            add_basin(hill_m, index % 2 == 0, streams_.of("hills").fork(static_cast<std::uint64_t>(index)));
        }
    }

    void add_narrows(double along_m, Trigger trigger) {
        const Narrows narrows{point_along(road_, along_m), heading_at(road_, along_m), trigger};
        draft_.narrows.push_back(narrows);
        pinches_m_.push_back(along_m);
        for (const double side : {-1.0, 1.0}) {
            const Vec2 wall = narrows.at + perpendicular(narrows.along) * (side * (recipe_.narrows_m / 2 + 4));
            if (draft_.solid.gap_m(wall) > 0) ridges_.first.push_back(wall);
        }
    }

    // A hill whose foot comes down to the road, with its ramp facing the column as it arrives.
    [[nodiscard]] std::optional<Mesa> mesa_beside(double along_m, double side, Vec2 half_axes_m) const {
        const Vec2 along = heading_at(road_, along_m);
        const Vec2 out = perpendicular(along) * side;
        const double back_m = along_m - 2 * half_axes_m.x - 10;
        const Vec2 yard =
            point_along(road_, back_m) + perpendicular(heading_at(road_, back_m)) * (side * 0.7 * half_axes_m.z);
        Vec2 centre = point_along(road_, along_m) + out * (half_axes_m.z + recipe_.narrows_m / 2);
        for (int step = 0; step < 6; ++step) {
            std::optional<Mesa> mesa = design_mesa(draft_, {centre, along, half_axes_m, {normalized(yard - centre)}});
            if (!mesa || draft_.solid.gap_m(mesa->body) < 0) break;
            double gap_m = 1e9;
            for (const Vec2 point : mesa->outline) gap_m = std::min(gap_m, draft_.ways.gap_m(point));
            if (gap_m >= 0 && (gap_m < 3 || step > 2)) return mesa;
            centre = centre + out * (1.5 - gap_m);
        }
        return std::nullopt;
    }

    void add_basin(double along_m, bool claim, Rng rng) {
        const double radius_m = std::max(least_mesa_radius_m(draft_), hill_radius_m_ * rng.uniform(0.85, 1.1));
        const Vec2 half_axes_m{radius_m * rng.uniform(1.05, 1.25), radius_m};
        const double side = rng.chance(0.5) ? 1 : -1;
        std::optional<Mesa> mesa = mesa_beside(along_m, side, half_axes_m);
        if (!mesa) mesa = mesa_beside(along_m, -side, half_axes_m);
        if (!mesa) throw Unmet("no hill with a working ramp fits beside the road");
        add_mesa(draft_, *mesa, !claim);
        if (claim) add_narrows(nearest_approach_m(*mesa, along_m), Trigger::Claim);

        const MesaRamp& ramp = mesa->ramps.front();
        const Vec2 mouth = ramp.foot + normalized(ramp.foot - ramp.top) * 4;
        const Vec2 fork = point_along(road_, along_m - distance(mouth, mesa->feature.centre) - 0.5 * radius_m - 4);
        std::vector<Vec2> track = smoothed({fork, mouth, ramp.foot}, 2);
        track.push_back(mesa->feature.centre);
        draft_.add_road(track, track_width_m);
        ridges_.open.add({mesa->body.from, mesa->body.to, mesa->body.radius_m * (1 - hill_overlap_share)});
        ridges_.open.add({ramp.foot, ramp.top, 0.6 * ramp.apron.radius_m});
        ridges_.open.add({ramp.apron.from, mouth, ramp.apron.radius_m + 1});
        ridges_.open.add({mouth, fork, 0.55 * radius_m});
        const double hill_side =
            cross(heading_at(road_, along_m), mesa->feature.centre - point_along(road_, along_m)) < 0 ? -1 : 1;
        add_corrie(along_m - (claim ? 2.2 : 0.8) * radius_m, -hill_side, !claim, rng.fork(0));
    }

    // A bowl in the wall that faces the hill, for a forest or a tarn. It is left out if it could open a way round.
    void add_corrie(double along_m, double side, bool tarn, Rng rng) {
        if (recipe_.short_side_m() < smallest_corrie_side_m) return;
        const double radius_m = hill_radius_m_ * (tarn ? 1.25 : 0.9) * rng.uniform(0.9, 1.15);
        const Vec2 along = heading_at(road_, along_m);
        const Vec2 mouth = point_along(road_, along_m);
        const Vec2 centre = mouth + perpendicular(along) * (side * 1.15 * radius_m);
        if (!draft_.frame().contains(centre, radius_m) ||
            draft_.ways.gap_m(centre) < 0.9 * radius_m - main_road_width_m || draft_.solid.gap_m(centre) < radius_m) {
            return;
        }
        ridges_.open.add(disc(centre, radius_m));
        ridges_.open.add({mouth, centre, 0.7 * radius_m});
        if (!tarn) return;
        draft_.solid.add(disc(centre, 0.7 * radius_m));
        draft_.map.lakes.push_back({.centre = draft_.snapped(centre),
                                    .width_m = rounded(1.3 * radius_m, 0),
                                    .depth_m = rounded(0.9 * radius_m, 0),
                                    .rotation_deg = rounded(portable::degrees(portable::atan2(along.z, along.x)), 0)});
    }

    // Where along the road it passes closest to the hill.
    [[nodiscard]] double nearest_approach_m(const Mesa& mesa, double about_m) const {
        std::pair<double, double> nearest{1e9, about_m};
        for (int step = -3; step <= 5; ++step) {
            const double along_m = about_m + step * 0.12 * hill_radius_m_;
            const Vec2 on_road = point_along(road_, along_m);
            for (const Vec2 point : mesa.outline) nearest = std::min(nearest, {distance(point, on_road), along_m});
        }
        return nearest.second;
    }

    void open_the_gorge() {
        const double narrow_m = recipe_.narrows_m / 2;
        const double wide_m = narrow_m + std::clamp(0.055 * recipe_.short_side_m(), 4.0, 36.0);
        const double funnel_m = 2 * wide_m;
        const double step_m = road_.length_m / static_cast<double>(road_.points.size() - 1);
        for (std::size_t leg = 1; leg < road_.points.size(); ++leg) {
            double from_pinch_m = 1e9;
            for (const double pinch_m : pinches_m_) {
                from_pinch_m = std::min(from_pinch_m, std::abs((static_cast<double>(leg) - 0.5) * step_m - pinch_m));
            }
            const double half_width_m = narrow_m + (wide_m - narrow_m) * ease((from_pinch_m - road_step_m) / funnel_m);
            ridges_.open.add({road_.points[leg - 1], road_.points[leg], half_width_m});
        }
    }

    const BattlefieldRecipe& recipe_;
    Streams streams_;
    Draft draft_;
    Route road_;
    double hill_radius_m_ = 0;
    std::vector<double> pinches_m_;  // along the road
    RidgeWish ridges_;
};

}  // namespace

Draft lay_out_pass(const BattlefieldRecipe& recipe, const Streams& streams) {
    return PassPlanner(recipe, streams).plan();
}

}  // namespace deadfall::compose
