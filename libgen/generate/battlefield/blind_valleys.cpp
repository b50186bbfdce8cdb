#include "libgen/generate/battlefield/blind_valleys.hpp"

#include <algorithm>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/generate/battlefield/mesa.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall::compose {
namespace {

constexpr int tries_per_valley = 200;
constexpr double neck_half_width_m = 6.5;
constexpr double bowl_wall_m = 14;
constexpr double mouth_from_narrows_m = 30;
constexpr double walk_round_hill_m = 5;
constexpr double area_per_hill_m2 = 65'000;
constexpr double area_per_tarn_m2 = 60'000;

struct ValleySite {
    Vec2 mouth;  // on a road
    Vec2 bowl;
    Vec2 inward;
};

class ValleyDigger {
public:
    ValleyDigger(MapDraft& draft, ReservedSpace& open)
        : draft_(draft), open_(open), through_roads_(draft.map.roads.size()) {}

    bool add_hill_bowl(double radius_m, SummitUse use, Rng rng) {
        const std::optional<ValleySite> site = site_for(1.25 * radius_m + walk_round_hill_m, rng);
        if (!site) return false;
        const HillShape shape = pick_hill_shape(rng);
        const double way = rng.chance(0.5) ? 1 : -1;
        const Vec2 along = turned(perpendicular(site->inward), rng.uniform(-0.5, 0.5)) * way;
        const Vec2 half_axes_m{radius_m * rng.uniform(1.05, 1.35), radius_m};
        const Vec2 front = turned(-site->inward, rng.uniform(-0.35, 0.35));
        const Vec2 back = normalized(site->inward * rng.uniform(0.1, 0.7) + along * (dot(front, along) > 0 ? -1 : 1));
        const std::optional<Mesa> mesa =
            design_mesa(draft_, {shape, site->bowl, along, half_axes_m, {}, {front, back}, use});
        if (!mesa) return false;
        const auto is_walled = [&](Vec2 point) { return is_clear(point, walk_round_hill_m); };
        const MesaRamp& ramp = mesa->ramps.front();
        if (!std::ranges::all_of(mesa->outline, is_walled) || !is_walled(mesa->ramps.back().approach())) return false;
        if (dot(ramp.approach() - site->mouth, site->inward) < neck_half_width_m) return false;

        add_mesa(draft_, *mesa);
        open_.add(mesa->footprint(), walk_round_hill_m);
        std::vector<Vec2> track = smoothed({site->mouth, ramp.approach(), ramp.foot}, 2);
        open_.add(track, neck_half_width_m);
        track.push_back(ramp.landing());
        draft_.add_road(track, track_width_m);
        return true;
    }

    bool add_tarn_bowl(double radius_m, Rng rng) {
        const std::optional<ValleySite> site = site_for(radius_m, rng);
        if (!site) return false;
        const Vec2 across = perpendicular(site->inward) * (rng.chance(0.5) ? 1 : -1);
        const Vec2 lake = site->bowl + site->inward * (0.25 * radius_m);
        const Vec2 shore = site->bowl - site->inward * (0.25 * radius_m + 2);
        const std::vector<Vec2> track =
            smoothed({site->mouth, lerp(site->mouth, shore, 0.5) + across * rng.uniform(0, 6), shore}, 2);
        draft_.map.lakes.push_back({.centre = draft_.snapped(lake),
                                    .width_m = rounded(1.2 * radius_m, 0),
                                    .depth_m = rounded(0.8 * radius_m, 0),
                                    .rotation_deg = rotation_deg_of(across)});
        draft_.solid.add(disc(lake, 0.65 * radius_m));
        draft_.quarries.push_back(draft_.snapped(shore + across * 6));
        draft_.add_road(track, track_width_m);
        open_.add(disc(site->bowl, radius_m));
        open_.add(track, neck_half_width_m);
        return true;
    }

private:
    [[nodiscard]] bool is_clear(Vec2 point, double radius_m) const {
        return draft_.frame().contains(point, 0.9 * radius_m) && open_.gap_m(point) >= radius_m + bowl_wall_m &&
               draft_.solid.gap_m(point) >= radius_m + walk_round_hill_m;
    }

    [[nodiscard]] std::optional<ValleySite> site_for(double bowl_radius_m, Rng& rng) const {
        const Route road = route_through(draft_.map.roads[rng.index(through_roads_)].points);
        const double along_m = rng.uniform(0, road.length_m);
        const Vec2 mouth = point_along(road, along_m);
        const Vec2 heading = normalized(point_along(road, along_m + 4) - point_along(road, along_m - 4));
        const Vec2 side = perpendicular(heading) * (rng.chance(0.5) ? 1 : -1);
        const Vec2 inward = turned(side, rng.uniform(-0.5, 0.5));
        const Vec2 bowl = mouth + inward * (bowl_radius_m + rng.uniform(26, 56));
        const auto is_near_narrows = [&](const Narrows& narrows) {
            return distance_to_segment(narrows.at, mouth, bowl) < mouth_from_narrows_m;
        };
        const auto is_near_camp = [&](Vec2 base) { return distance(base, mouth) < draft_.camp_radius_m + 6; };
        if (!is_clear(bowl, bowl_radius_m) || std::ranges::any_of(draft_.narrows, is_near_narrows) ||
            std::ranges::any_of(draft_.bases, is_near_camp) ||
            draft_.solid.gap_m({mouth, bowl, neck_half_width_m}) < 0) {
            return std::nullopt;
        }
        // Once the neck has left the way that it branches from, it must not touch another.
        if (open_.gap_m({mouth + inward * 30, bowl, neck_half_width_m}) < 5) return std::nullopt;
        return ValleySite{mouth, bowl, inward};
    }

    MapDraft& draft_;
    ReservedSpace& open_;
    std::size_t through_roads_;
};

// Each try wants a little less room than the last. True if one of them finds it.
template <typename Dig>
bool dig_shrinking(double largest_m, double least_m, const Rng& rng, const Dig& dig) {
    for (int tries = 0; tries < tries_per_valley; ++tries) {
        const double radius_m = std::max(least_m, largest_m * (1 - 0.5 * tries / tries_per_valley));
        if (dig(radius_m, rng.fork(static_cast<std::uint64_t>(tries)))) return true;
    }
    return false;
}

}  // namespace

void add_blind_valleys(MapDraft& draft, ReservedSpace& open, const BattlefieldRecipe& recipe, Rng rng) {
    ValleyDigger digger(draft, open);
    const double area_m2 = static_cast<double>(recipe.frame.width) * recipe.frame.height;
    const double radius_m = std::clamp(0.07 * recipe.short_side_m(), 16.0, 32.0);
    // Bowls grow with the map, so their number grows more slowly than its area.
    const double room_m2 = area_m2 * std::min(1.0, 22 / radius_m);
    const auto hills = static_cast<std::uint64_t>(std::lround(recipe.hill_density * room_m2 / area_per_hill_m2));
    double placed = 0;
    for (std::uint64_t index = 0; index < hills; ++index) {
        const SummitUse use = placed == 0 ? SummitUse::Barracks : SummitUse::Ore;
        const auto dig = [&](double tried_m, Rng draws) { return digger.add_hill_bowl(tried_m, use, draws); };
        if (dig_shrinking(radius_m, least_mesa_radius_m(draft), rng.fork(2 * index), dig)) ++placed;
    }
    if (hills > 0) note_shortfall(draft, "hills.density", recipe.hill_density, placed / static_cast<double>(hills));
    const auto tarns = static_cast<std::uint64_t>(std::ceil(room_m2 / area_per_tarn_m2));
    for (std::uint64_t index = 0; index < tarns; ++index) {
        const auto dig = [&](double tried_m, Rng draws) { return digger.add_tarn_bowl(tried_m, draws); };
        dig_shrinking(1.1 * radius_m, 15, rng.fork(2 * index + 1), dig);
    }
}

}  // namespace deadfall::compose
