// One seat's share of the map is composed, and repeated for the others. Roads come first: one from each base to the
// centre, and one round the flank to the next base. Hills then stand beside the roads, with a ramp towards them and
// another behind.
#include <algorithm>
#include <cmath>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/generate/battlefield/layouts.hpp"
#include "libgen/generate/battlefield/mesa.hpp"
#include "libgen/generate/battlefield/ridges.hpp"
#include "libgen/generate/battlefield/river.hpp"
#include "libgen/generate/battlefield/symmetry.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall::compose {
namespace {

using portable::pi;

constexpr int tries_per_hill = 140;
// On a smaller map the bases go as far out as they can.
constexpr double smallest_roomy_side_m = 160;
constexpr double smallest_lake_side_m = 200;
constexpr double lane_between_hills_m = 6;

double bearing_of(Vec2 point) { return portable::atan2(point.z, point.x); }

// Of the map's side: what is left free behind a camp.
double margin_share(double side_m, bool framed_by_mountains) {
    if (side_m < smallest_roomy_side_m) return 0.025;
    return framed_by_mountains ? 0.1 : 0.06;
}

class HillsPlanner {
public:
    HillsPlanner(const BattlefieldRecipe& recipe, const AttemptStreams& streams)
        : recipe_(recipe),
          streams_(streams),
          draft_(blank_draft(recipe, streams)),
          symmetry_(seats_for(recipe, streams), draft_.frame()),
          side_m_(recipe.short_side_m()),
          framed_(streams.lasting("mountains").chance(recipe.mountain_chance)),
          margin_m_(draft_.camp_radius_m + margin_share(side_m_, framed_) * side_m_) {}

    MapDraft plan() && {
        place_bases(streams_.of("bases"));
        const bool river =
            recipe_.has_room_for_river(symmetry_.seats()) && streams_.lasting("river").chance(recipe_.river_chance);
        if (river) {
            divide_by_river(streams_.of("river"));
        } else {
            crown_the_centre(streams_.of("centre"));
        }
        lay_flank_roads(streams_.of("roads"));
        place_lakes(streams_.of("lakes"));
        place_hills(streams_.of("hills"));
        if (draft_.summits.empty()) throw Unmet("no hill with a working ramp fits beside the roads");
        if (framed_) frame_with_mountains();
        return std::move(draft_);
    }

private:
    void place_bases(Rng rng) {
        const Vec2 half = draft_.frame().half_extent_m();
        const Vec2 corner{half.x - margin_m_, half.z - margin_m_};
        double bearing = bearing_of(corner);
        if (symmetry_.seats() == 3) {
            bearing = rng.uniform(0, 2 * pi);
        } else if (symmetry_.seats() == 2) {
            double lean = rng.uniform(0.2, 1.0);
            if (!rng.chance(0.5)) lean = -lean;
            const bool along_x = half.x == half.z ? rng.chance(0.5) : half.x > half.z;
            bearing = bearing_of(along_x ? Vec2{corner.x, lean * corner.z} : Vec2{lean * corner.x, corner.z});
        } else if (!symmetry_.mirrored() && side_m_ >= smallest_roomy_side_m) {
            bearing += rng.uniform(-0.3, 0.3);
        }
        const Vec2 direction = portable::heading(bearing);
        base_ = direction * symmetry_.reach_m(direction, margin_m_);
        for (int seat = 0; seat < symmetry_.seats(); ++seat) {
            draft_.bases.push_back(draft_.snapped(symmetry_.image(base_, seat)));
            camps_.add(disc(draft_.bases.back(), draft_.camp_radius_m));
        }
        draft_.ways.add(camps_);
    }

    // The direction midway between the first seat and the second.
    [[nodiscard]] Vec2 frontier() const {
        if (symmetry_.seats() == 2) return perpendicular(normalized(base_));
        return normalized(base_ + symmetry_.image(base_, 1));
    }

    // A bowed road from the seat's base to `mouth`, and then straight on through `rest`.
    void lay_main_road(int seat, double bow, Vec2 mouth, const std::vector<Vec2>& rest) {
        const Vec2 base = draft_.bases[static_cast<std::size_t>(seat)];
        const double span_m = std::min(distance(base, mouth), side_m_);
        const Vec2 sideways = symmetry_.image(perpendicular(normalized(base_)), seat) * (bow * span_m);
        const Vec2 line_up = mouth + normalized(mouth) * (0.2 * span_m);
        std::vector<Vec2> points = smoothed({base, lerp(base, line_up, 0.45) + sideways, line_up, mouth}, 2);
        if (seat == 0) own_roads_.push_back(route_through(points));
        points.insert(points.end(), rest.begin(), rest.end());
        draft_.add_road(std::move(points), main_road_width_m);
    }

    void divide_by_river(Rng rng) {
        const Vec2 half = draft_.frame().half_extent_m();
        add_river(draft_, recipe_.is_oblong() ? (half.x > half.z ? Vec2{0, 1} : Vec2{1, 0}) : frontier(), rng.fork(0));
        const double bow = rng.uniform(-0.18, 0.18);
        for (int seat = 0; seat < symmetry_.seats(); ++seat) {
            lay_main_road(seat, bow, centre_bridge_approach(draft_, draft_.bases[static_cast<std::size_t>(seat)]),
                          {Vec2{}});
        }
    }

    // The game shapes a hill by where it stands, so this one is always drawn a size and a turn: a retry must differ.
    void crown_the_centre(Rng rng) {
        const double least_m = least_mesa_radius_m(draft_) * (1.2 + 0.08 * symmetry_.seats()) * rng.uniform(1.0, 1.12);
        const double radius_m = std::max(least_m, std::min(0.115 * side_m_, 52.0) * rng.uniform(0.8, 1.1));
        const double twist = length(base_) > 4 * radius_m && !symmetry_.mirrored() ? rng.uniform(-0.55, 0.55) : 0;
        const Vec2 ramp = symmetry_.mirrored() ? normalized(Vec2{1, 1}) : turned(normalized(base_), twist);
        const double stretch = symmetry_.seats() == 2 ? rng.uniform(1.0, 1.35) : 1;
        const Vec2 along = symmetry_.seats() == 2 ? ramp : portable::heading(rng.uniform(0, 2 * pi));
        MesaWish wish{.along = along, .half_axes_m = {radius_m * stretch, radius_m}, .use = SummitUse::Barracks};
        for (int seat = 0; seat < symmetry_.seats(); ++seat) wish.ramps.push_back(symmetry_.image(ramp, seat));
        const std::optional<Mesa> mesa = design_mesa(draft_, wish);
        if (!mesa) throw Unmet("the central hill cannot have a working ramp for every seat");
        add_mesa(draft_, *mesa);
        const double bow = rng.uniform(-0.15, 0.15);
        for (int seat = 0; seat < symmetry_.seats(); ++seat) {
            const MesaRamp& own = mesa->ramps[static_cast<std::size_t>(seat)];
            lay_main_road(seat, bow, own.foot, {own.landing()});
        }
    }

    void lay_flank_roads(Rng rng) {
        constexpr int steps = 6;
        const double sag = rng.uniform(-0.1, symmetry_.seats() == 4 ? 0.3 : 0.2);
        const double wobble = symmetry_.mirrored() ? 0 : rng.uniform(-0.13, 0.13);
        for (int seat = 0; seat < symmetry_.seats(); ++seat) {
            const Vec2 from = symmetry_.image(base_, seat);
            const Vec2 to = symmetry_.image(base_, (seat + 1) % symmetry_.seats());
            const double sweep = symmetry_.seats() == 2 ? pi : portable::atan2(cross(from, to), dot(from, to));
            std::vector<Vec2> corners{draft_.snapped(from)};
            for (int step = 1; step < steps; ++step) {
                const double share = static_cast<double>(step) / steps;
                const Vec2 direction = turned(normalized(from), sweep * share);
                const double scale = 1 - sag * portable::sin(pi * share) + wobble * portable::sin(2 * pi * share);
                const double out_m = std::min(length(base_), symmetry_.reach_m(direction, 0.8 * margin_m_)) * scale;
                corners.push_back(direction * std::min(out_m, symmetry_.reach_m(direction, 0.6 * margin_m_)));
            }
            corners.push_back(draft_.snapped(to));
            const std::vector<Vec2> points = bridged(draft_, smoothed(corners, 2));
            if (seat == 0) own_roads_.push_back(route_through(points));
            ring_.add(points, 0);
            draft_.add_road(points, track_width_m + 0.5);
        }
    }

    [[nodiscard]] MesaWish roadside_hill(double radius_m, bool near_home, HillShape shape, Rng rng) const {
        const Route& road = own_roads_[rng.index(own_roads_.size())];
        const double along_m = road.length_m * (near_home ? rng.uniform(0.08, 0.45) : rng.uniform(0.1, 0.9));
        const Vec2 heading = normalized(point_along(road, along_m + 4) - point_along(road, along_m - 4));
        const double lean = rng.uniform(-0.7, 0.7);
        const Vec2 out = turned(perpendicular(heading), lean) * (rng.chance(0.5) ? 1 : -1);
        const double stretch = rng.uniform(1.05, 1.55);
        const Vec2 centre = point_along(road, along_m) + out * (radius_m * rng.uniform(1.3, 2.0) + 12);
        const double way = rng.chance(0.5) ? 1 : -1;
        const Vec2 along = turned(heading, rng.uniform(-0.4, 0.4)) * way;
        // A band has a ramp at each end, and a blob has them far enough apart for each to have a cache of its own.
        const Vec2 front = shape == HillShape::Blob ? -out : normalized(along - out * 0.8);
        const double swing = rng.uniform(-1.2, 1.2);
        const Vec2 back = shape == HillShape::Blob ? turned(out, swing) : turned(-along, 0.4 * swing);
        return {shape, centre, along, {radius_m * stretch, radius_m}, {}, {front, back}};
    }

    [[nodiscard]] MesaWish image_of(MesaWish wish, int seat) const {
        wish.centre = symmetry_.image(wish.centre, seat);
        // An arc or an elbow bends to the left of its axis, which a mirror would make the right.
        wish.along = symmetry_.image(wish.along, seat) * (symmetry_.mirrored() && seat % 2 == 1 ? -1 : 1);
        wish.ramps = symmetry_.image(wish.ramps, seat);
        return wish;
    }

    // Adds the hill for every seat, or for none.
    bool try_hill(const MesaWish& wish) {
        for (int seat = 0; seat < symmetry_.seats(); ++seat) {
            const Capsule core = disc(symmetry_.image(wish.centre, seat), 0.7 * wish.half_axes_m.z);
            if (draft_.solid.gap_m(core) < lane_between_hills_m || draft_.ways.gap_m(core) < 0) return false;
        }
        std::vector<Mesa> mesas;
        ReservedSpace taken = draft_.solid;
        for (int seat = 0; seat < symmetry_.seats(); ++seat) {
            const std::optional<Mesa> mesa = design_mesa(draft_, image_of(wish, seat));
            if (!mesa || !has_room(*mesa, taken)) return false;
            taken.add(mesa->footprint());
            mesas.push_back(*mesa);
        }
        for (const Mesa& mesa : mesas) {
            add_mesa(draft_, mesa);
            // Bridges bend one seat's roads and not another's, so each track finds its own fork.
            const MesaRamp& ramp = mesa.ramps.front();
            const Vec2 fork = draft_.nearest_on_roads(ramp.approach());
            std::vector<Vec2> track{fork, ramp.foot};
            if (distance(fork, ramp.approach()) > 8) track = smoothed({fork, ramp.approach(), ramp.foot}, 2);
            track.push_back(ramp.landing());
            draft_.add_road(track, track_width_m);
        }
        return true;
    }

    [[nodiscard]] bool has_room(const Mesa& mesa, const ReservedSpace& taken) const {
        const auto is_clear = [&](Vec2 point) {
            return draft_.frame().contains(point) && draft_.ways.gap_m(point) >= 0 &&
                   taken.gap_m(point) >= lane_between_hills_m / 2;
        };
        const auto is_open = [&](const MesaRamp& ramp) {
            return taken.gap_m(ramp.apron) >= 0 && camps_.gap_m(ramp.foot) >= 0 &&
                   draft_.ways.gap_m(ramp.apron.from) >= 0;
        };
        return std::all_of(mesa.outline.begin(), mesa.outline.end(), is_clear) &&
               std::all_of(mesa.ramps.begin(), mesa.ramps.end(), is_open);
    }

    // The first is each seat's home hill. The rest start large, and shrink until they fit.
    void place_hills(Rng rng) {
        const double least_m = least_mesa_radius_m(draft_);
        const double usual_m = std::clamp(0.07 * side_m_, least_m, 40.0);
        const double area_m2 = static_cast<double>(recipe_.frame.width) * recipe_.frame.height;
        const double wanted = recipe_.hill_density * area_m2 / (24 * usual_m * usual_m) / symmetry_.seats();
        const int count = std::max(draft_.summits.empty() ? 1 : 0, static_cast<int>(std::lround(wanted)));
        double placed = 0;
        for (int index = 0; index < count; ++index) {
            Rng draws = rng.fork(static_cast<std::uint64_t>(index));
            const HillShape shape = pick_hill_shape(draws);
            const double largest_m = usual_m * (index == 1 ? 1.35 : 1.1 - 0.1 * (index % 3));
            for (int tries = 0; tries < tries_per_hill; ++tries) {
                const double left = 1 - static_cast<double>(tries) / tries_per_hill;
                // The last tries are for what fits most easily.
                const bool is_fussy = left > 0.3;
                MesaWish wish =
                    roadside_hill(std::max(least_m, largest_m * (0.55 + 0.45 * left)), index == 0,
                                  is_fussy ? shape : HillShape::Blob, draws.fork(static_cast<std::uint64_t>(tries)));
                if (index == 1 && is_fussy) wish.use = SummitUse::Barracks;
                if (!try_hill(wish)) continue;
                ++placed;
                break;
            }
        }
        if (count > 0) note_shortfall(draft_, "hills.density", recipe_.hill_density, placed / count);
    }

    // A tarn for each seat between the roads, on some maps that have no river.
    void place_lakes(Rng rng) {
        if (!draft_.map.rivers.empty() || side_m_ < smallest_lake_side_m || !rng.chance(0.5)) return;
        const double radius_m = 0.03 * side_m_ + 3;
        const double stretch = rng.uniform(1.2, 1.7);
        for (int tries = 0; tries < tries_per_hill; ++tries) {
            const Vec2 direction = portable::heading(rng.uniform(0, 2 * pi));
            const Vec2 centre = direction * (symmetry_.reach_m(direction, margin_m_) * rng.uniform(0.35, 1.0));
            std::vector<Lake> lakes;
            ReservedSpace taken = draft_.solid;
            for (int seat = 0; seat < symmetry_.seats(); ++seat) {
                const Capsule shore = disc(symmetry_.image(centre, seat), 1.1 * stretch * radius_m + 2);
                if (std::min(taken.gap_m(shore), draft_.ways.gap_m(shore)) < 0) break;
                taken.add(shore);
                lakes.push_back({.centre = draft_.snapped(shore.from),
                                 .width_m = rounded(2 * stretch * radius_m, 0),
                                 .depth_m = rounded(2 * radius_m, 0),
                                 .rotation_deg = rotation_deg_of(perpendicular(shore.from))});
            }
            if (std::ssize(lakes) < symmetry_.seats()) continue;
            draft_.map.lakes = std::move(lakes);
            draft_.solid = std::move(taken);
            return;
        }
    }

    void frame_with_mountains() {
        const double half_depth_m = std::clamp(0.04 * side_m_, 7.0, 22.0);
        RidgeWish wish{.least_half_depth_m = half_depth_m, .most_half_depth_m = 1.5 * half_depth_m};
        wish.open.add(draft_.solid, 4);
        wish.open.add(draft_.ways, 0.8 * half_depth_m);
        // Mountains are not the same for every seat, so they stay outside the flank roads, where they bar no walk.
        wish.fills = [&](Vec2 point) {
            return ring_.gap_m(Capsule{{}, point}) < 1 && wish.open.gap_m(point) > half_depth_m;
        };
        const std::size_t before = draft_.map.terrain.size();
        raise_ridges(draft_, wish, streams_.of("mountains"));
        if (recipe_.mountain_chance == 1 && draft_.map.terrain.size() == before) {
            throw Unmet("no mountain fits outside the flank roads");
        }
    }

    const BattlefieldRecipe& recipe_;
    AttemptStreams streams_;
    MapDraft draft_;
    Symmetry symmetry_;
    double side_m_;
    bool framed_;
    double margin_m_;               // between a base and the edge of the map
    Vec2 base_;                     // the first seat's
    std::vector<Route> own_roads_;  // the first seat's: to the centre, then round the flank
    ReservedSpace camps_;
    ReservedSpace ring_;  // the centre lines of the flank roads
};

}  // namespace

MapDraft lay_out_hills(const BattlefieldRecipe& recipe, const AttemptStreams& streams) {
    return HillsPlanner(recipe, streams).plan();
}

}  // namespace deadfall::compose
