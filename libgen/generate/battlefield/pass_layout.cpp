// A pass is a chain of stages between two camps. In each, the gorge is the short way and has the traps, and a high
// path or a side valley leads round them. Blind valleys branch off last, and mountains take all the rest.
#include <algorithm>
#include <cmath>
#include <optional>

#include "libgen/core/portable_math.hpp"
#include "libgen/generate/battlefield/blind_valleys.hpp"
#include "libgen/generate/battlefield/layouts.hpp"
#include "libgen/generate/battlefield/mesa.hpp"
#include "libgen/generate/battlefield/ridges.hpp"
#include "libgen/generate/battlefield/river.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall::compose {
namespace {

constexpr double road_step_m = 8;
constexpr double shortest_stage_m = 125;
constexpr double shortest_stage_with_two_traps_m = 160;
constexpr double valley_half_width_m = 7;
// Less rock than this between two ways, and the ridges that should part them find no room.
constexpr double thinnest_wall_m = 22;
// From the end of a high path's ramp to the fork where its track leaves the gorge.
constexpr double ramp_run_out_m = 36;
// A ridge may stand this far into a high path's flank, so that no way is left along its foot.
constexpr double flank_overlap_share = 0.35;

enum class WayRound : std::uint8_t {
    Ledge,   // a high path that is one wall of the gorge, so its holder can roll stones on the road
    Saddle,  // a high path further off, behind a mountain
    Valley,
};

// A stretch of the pass from one fork to the next.
struct PassStage {
    Vec2 from;
    Vec2 to;
    WayRound way_round = WayRound::Valley;
    bool has_river = false;
    double side = 1;  // of the way round: 1 is the side of perpendicular(along())
    double gorge_bow_m = 0;
    double way_round_bow_m = 0;

    [[nodiscard]] double length_m() const { return distance(from, to); }
    [[nodiscard]] Vec2 along() const { return normalized(to - from); }
    // `out_m` counts towards the way round.
    [[nodiscard]] Vec2 at(double share, double out_m) const {
        return lerp(from, to, share) + perpendicular(along()) * (side * out_m);
    }
};

Route evenly_spaced(const std::vector<Vec2>& corners) {
    const Route curve = route_through(smoothed(corners, 3));
    const int steps = std::max(1, static_cast<int>(curve.length_m / road_step_m));
    std::vector<Vec2> points;
    for (int step = 0; step <= steps; ++step) points.push_back(point_along(curve, curve.length_m * step / steps));
    return route_through(points);
}

Vec2 heading_at(const Route& road, double along_m) {
    return normalized(point_along(road, along_m + road_step_m) - point_along(road, along_m - road_step_m));
}

// The second camp, across the centre from the first. The smaller the map, the nearer they are to its corners.
Vec2 far_camp(const MapDraft& draft, Rng& rng) {
    const Vec2 half = draft.frame().half_extent_m();
    const double short_half_m = std::min(half.x, half.z);
    const double inset_m = draft.camp_radius_m + 0.05 * short_half_m;
    const double least_lean = std::clamp(1.5 - short_half_m / 150, 0.3, 0.92);
    const double lean = rng.uniform(least_lean, 1.0) * std::min(1.0, 1.5 * short_half_m / std::max(half.x, half.z));
    const bool along_x = half.x == half.z ? rng.chance(0.5) : half.x > half.z;
    Vec2 camp{(half.x - inset_m) * (along_x ? 1 : lean), (half.z - inset_m) * (along_x ? lean : 1)};
    if (rng.chance(0.5)) camp.x = -camp.x;
    if (rng.chance(0.5)) camp.z = -camp.z;
    return camp;
}

class PassPlanner {
public:
    PassPlanner(const BattlefieldRecipe& recipe, const AttemptStreams& streams)
        : recipe_(recipe),
          streams_(streams),
          draft_(blank_draft(recipe, streams)),
          side_m_(recipe.short_side_m()),
          high_path_half_axis_m_(std::min(0.06 * side_m_, 26.0)),
          has_river_(recipe.has_room_for_river(2) && streams.lasting("river").chance(recipe.river_chance)) {}

    MapDraft plan() && {
        const std::vector<PassStage> stages = stages_between(forks(streams_.of("forks")), streams_.of("stages"));
        draft_.bases = {stages.front().from, stages.back().to};
        for (const Vec2 base : draft_.bases) {
            draft_.ways.add(disc(base, draft_.camp_radius_m));
            ridges_.open.add(disc(base, draft_.camp_radius_m + 3));
        }
        for (std::size_t index = 0; index < stages.size(); ++index) {
            lay_stage(stages[index], streams_.of("gorge").fork(index));
            if (index > 0) ridges_.open.add(disc(stages[index].from, std::clamp(0.055 * side_m_, 10.0, 30.0)));
        }
        require_walls_between_stages();
        if (recipe_.mission) draft_.narrows.front().trigger = Trigger::Scripted;
        add_blind_valleys(draft_, ridges_.open, recipe_, streams_.of("valleys"));

        ridges_.fills = [](Vec2) { return true; };
        ridges_.least_half_depth_m = std::clamp(0.042 * side_m_, 9.0, 20.0);
        ridges_.most_half_depth_m = 2 * ridges_.least_half_depth_m;
        raise_ridges(draft_, ridges_, streams_.of("mountains"));
        return std::move(draft_);
    }

private:
    // From one camp to the other, swinging from side to side as far as the edges allow.
    [[nodiscard]] std::vector<Vec2> forks(Rng rng) const {
        const Vec2 end = far_camp(draft_, rng);
        const double span_m = 2 * length(end);
        // Swinging makes each stage longer than its share of the span.
        const double least_m = std::max(shortest_stage_m / (1 + 0.15 * recipe_.gorge_winding), 0.22 * side_m_);
        const int most = std::max(has_river_ ? 2 : 1, static_cast<int>(span_m / least_m));
        const int count = rng.between(std::min(most, static_cast<int>(std::ceil(span_m / (1.8 * least_m)))), most);
        const Vec2 half = draft_.frame().half_extent_m();
        const double margin_m = std::min(0.42 * side_m_, 62.0);
        Vec2 sideways = perpendicular(normalized(end)) * (rng.chance(0.5) ? 1 : -1);
        std::vector<Vec2> points{draft_.snapped(-end)};
        for (int fork = 1; fork < count; ++fork) {
            const Vec2 on_axis = lerp(-end, end, (fork + rng.uniform(-0.08, 0.08)) / count);
            const Vec2 at = on_axis + sideways * (recipe_.gorge_winding * rng.uniform(0.25, 0.55) * span_m / count);
            points.push_back(draft_.snapped({std::clamp(at.x, margin_m - half.x, half.x - margin_m),
                                             std::clamp(at.z, margin_m - half.z, half.z - margin_m)}));
            sideways = -sideways;
        }
        points.push_back(draft_.snapped(end));
        return points;
    }

    // One stage always has a high path. If there is another, one has a valley, and any river crosses that.
    [[nodiscard]] std::vector<PassStage> stages_between(const std::vector<Vec2>& forks, Rng rng) const {
        const std::size_t count = forks.size() - 1;
        const std::size_t high = rng.index(count);
        const std::size_t low = count > 1 ? (high + 1 + rng.index(count - 1)) % count : count;
        std::vector<PassStage> stages;
        for (std::size_t index = 0; index < count; ++index) {
            PassStage stage{.from = forks[index], .to = forks[index + 1], .has_river = has_river_ && index == low};
            if (index == high || (index != low && rng.chance(0.5))) {
                const bool has_room = stage.length_m() >= shortest_stage_m + 15;
                stage.way_round = has_room && rng.chance(0.5) ? WayRound::Saddle : WayRound::Ledge;
            }
            bow(stage, rng);
            stages.push_back(stage);
        }
        return stages;
    }

    // Where the map is too narrow for what was drawn, the gorge bends less, and then a ledge takes the place of a wider
    // way round.
    void bow(PassStage& stage, Rng& rng) const {
        const bool ledge = stage.way_round == WayRound::Ledge;
        const double half_thickness_m = band_half_thickness_m(draft_, high_path_half_axis_m_);
        const double bend_m = recipe_.gorge_winding * (ledge ? 0.16 : 0.1) * rng.uniform(0.3, 1.0) * stage.length_m();
        const double apart_m = std::clamp(0.17 * side_m_, 44.0, 80.0) * rng.uniform(0.95, 1.25);
        const double beyond_m = stage.way_round == WayRound::Valley ? valley_half_width_m + 3 : half_thickness_m + 2;
        const double drawn_side = rng.chance(0.5) ? 1 : -1;
        for (const double bend_share : {1.0, 0.5, 0.0}) {
            // A ledge lies on the outside of the gorge's bend, or it would be the shorter way.
            stage.gorge_bow_m = bend_share * (ledge ? bend_m : -bend_m);
            stage.way_round_bow_m = stage.gorge_bow_m + (ledge ? recipe_.narrows_m / 2 + half_thickness_m : apart_m);
            for (const double side : {drawn_side, -drawn_side}) {
                stage.side = side;
                const auto fits = [&](double share) {
                    return draft_.frame().contains(stage.at(share, stage.way_round_bow_m), beyond_m);
                };
                if (fits(0.27) && fits(0.73)) return;
            }
        }
        if (ledge || stage.has_river) throw Unmet("the map has no room for a way round a narrows");
        stage.way_round = WayRound::Ledge;
        bow(stage, rng);
    }

    void lay_stage(const PassStage& stage, Rng rng) {
        const bool ledge = stage.way_round == WayRound::Ledge;
        const double wiggle_m = ledge ? 0 : recipe_.gorge_winding * rng.uniform(-0.11, 0.11) * stage.length_m();
        Route gorge = evenly_spaced({stage.from, stage.at(0.3, stage.gorge_bow_m + wiggle_m),
                                     stage.at(0.7, stage.gorge_bow_m - wiggle_m), stage.to});
        std::vector<double> narrows_shares{0.5};
        if (stage.has_river) {
            const double narrows_share = rng.chance(0.5) ? 0.36 : 0.64;
            narrows_shares = {narrows_share};
            add_torrent(draft_, stage.at(narrows_share < 0.5 ? 0.68 : 0.32, 0), perpendicular(stage.along()),
                        rng.fork(0));
            gorge = evenly_spaced(bridged(draft_, gorge.points));
        } else if (!ledge && stage.length_m() >= shortest_stage_with_two_traps_m) {
            narrows_shares = {0.37, 0.63};
        }
        draft_.add_road(gorge.points, main_road_width_m);
        const Route way_round =
            stage.way_round == WayRound::Valley ? lay_valley(stage, rng) : lay_high_path(stage, rng);
        draft_.add_road(way_round.points, track_width_m);
        if (stage.has_river) add_ford(draft_, way_round.points);

        const Vec2 midway = point_along(way_round, way_round.length_m / 2);
        const Capsule stretch = disc(midway, 1.6 * band_half_thickness_m(draft_, high_path_half_axis_m_));
        std::vector<double> pinches_m;
        for (const double share : narrows_shares) {
            pinches_m.push_back(nearest_on_route(gorge, stage.at(share, stage.gorge_bow_m)).along_m);
            add_narrows(gorge, pinches_m.back(), ledge, stretch);
        }
        open_gorge(gorge, pinches_m);
        laid_.push_back({gorge, way_round, stage.has_river});
    }

    Route lay_valley(const PassStage& stage, Rng& rng) {
        std::vector<Vec2> corners{stage.from};
        for (const double share : {0.16, 0.5, 0.84}) {
            corners.push_back(stage.at(share, stage.way_round_bow_m * rng.uniform(0.88, 1.1)));
        }
        corners.push_back(stage.to);
        Route valley = evenly_spaced(corners);
        const double phase = rng.uniform(0, 2 * portable::pi);
        for (std::size_t leg = 1; leg < valley.points.size(); ++leg) {
            const double swell = 1 + 0.25 * portable::sin(phase + 0.6 * static_cast<double>(leg));
            ridges_.open.add({valley.points[leg - 1], valley.points[leg], valley_half_width_m * swell});
        }
        return valley;
    }

    // A hill along a path, with a ramp at each end. A ledge's ends bend away from the gorge, and a saddle's towards it.
    Route lay_high_path(const PassStage& stage, Rng& rng) {
        const double half_thickness_m = band_half_thickness_m(draft_, high_path_half_axis_m_);
        const double room_m = stage.length_m() - 2 * (half_thickness_m + ramp_run_out_m);
        const double spine_m = std::clamp(room_m * rng.uniform(0.8, 1.0), 14.0, 80.0);
        const double half_share = spine_m / stage.length_m() / 2;
        const bool ledge = stage.way_round == WayRound::Ledge;
        const double ends_m = stage.way_round_bow_m + spine_m * (ledge ? 0.16 : -0.08);
        MesaWish wish{.shape = HillShape::Path,
                      .centre = stage.at(0.5, stage.way_round_bow_m),
                      .along = stage.along(),
                      .half_axes_m = {spine_m / 2, high_path_half_axis_m_},
                      .use = SummitUse::Path};
        wish.spine = smoothed({stage.at(0.5 - half_share, ends_m), wish.centre, stage.at(0.5 + half_share, ends_m)}, 1);
        const double turn_in = ledge ? 0 : 0.45;
        wish.ramps = {normalized(lerp(-stage.along(), normalized(stage.from - wish.spine.front()), turn_in)),
                      normalized(lerp(stage.along(), normalized(stage.to - wish.spine.back()), turn_in))};
        const std::optional<Mesa> mesa = design_mesa(draft_, wish);
        if (!mesa) throw Unmet("a high path cannot have a working ramp at each end");
        add_mesa(draft_, *mesa);

        ridges_.open.add(mesa->spine, half_thickness_m * (1 - flank_overlap_share));
        std::vector<std::vector<Vec2>> climbs;
        for (const auto& [ramp, fork] :
             {std::pair{mesa->ramps.front(), stage.from}, std::pair{mesa->ramps.back(), stage.to}}) {
            const bool has_room_to_turn = dot(ramp.approach() - fork, ramp.top - ramp.foot) > 4;
            climbs.push_back(has_room_to_turn ? smoothed({fork, ramp.approach(), ramp.foot}, 2)
                                              : std::vector{fork, ramp.foot});
            ridges_.open.add(climbs.back(), valley_half_width_m);
            ridges_.open.add({ramp.foot, ramp.top, 0.7 * ramp.apron.radius_m});
            ridges_.open.add({ramp.apron.from, ramp.approach(), ramp.apron.radius_m});
        }
        std::vector<Vec2> track = climbs.front();
        track.insert(track.end(), mesa->spine.begin(), mesa->spine.end());
        track.insert(track.end(), climbs.back().rbegin(), climbs.back().rend());
        return route_through(track);
    }

    void add_narrows(const Route& gorge, double along_m, bool under_ledge, const Capsule& way_round) {
        const auto fires_itself = [](const Narrows& narrows) { return narrows.trigger != Trigger::Claim; };
        const bool is_odd = std::ranges::count_if(draft_.narrows, fires_itself) % 2 == 1;
        const Trigger usual = is_odd == streams_.of("traps").chance(0.5) ? Trigger::Ai : Trigger::Zone;
        const Narrows narrows{point_along(gorge, along_m), heading_at(gorge, along_m),
                              under_ledge ? Trigger::Claim : usual, way_round};
        draft_.narrows.push_back(narrows);
        for (const double side : {-1.0, 1.0}) {
            const Vec2 wall = narrows.at + perpendicular(narrows.along) * (side * (recipe_.narrows_m / 2 + 4));
            if (draft_.solid.gap_m(wall) > 0) ridges_.first.push_back(wall);
        }
    }

    void open_gorge(const Route& gorge, const std::vector<double>& pinches_m) {
        const double narrow_m = recipe_.narrows_m / 2;
        const double wide_m = narrow_m + std::clamp(0.025 * side_m_, 2.0, 16.0);
        const double step_m = gorge.length_m / static_cast<double>(gorge.points.size() - 1);
        for (std::size_t leg = 1; leg < gorge.points.size(); ++leg) {
            double from_pinch_m = gorge.length_m;
            for (const double pinch_m : pinches_m) {
                from_pinch_m = std::min(from_pinch_m, std::abs((static_cast<double>(leg) - 0.5) * step_m - pinch_m));
            }
            const double opening = ease((from_pinch_m - road_step_m) / (2.5 * wide_m));
            ridges_.open.add({gorge.points[leg - 1], gorge.points[leg], narrow_m + (wide_m - narrow_m) * opening});
        }
    }

    // Building the ground would show these faults too, but at a hundred times the cost.
    void require_walls_between_stages() const {
        for (const LaidStage& stage : laid_) {
            const Route& way_round = stage.way_round;
            const Capsule middle{point_along(way_round, 0.3 * way_round.length_m),
                                 point_along(way_round, 0.7 * way_round.length_m)};
            ReservedSpace others;
            for (const LaidStage& other : laid_) {
                if (&other == &stage) continue;
                others.add(other.gorge.points, 0);
                others.add(other.way_round.points, 0);
            }
            if (others.gap_m(middle) < thinnest_wall_m + valley_half_width_m)
                throw Unmet("two ways round run into each other");
            if (stage.has_river && !river_keeps_clear(draft_, others))
                throw Unmet("the river runs into a camp or another road");
        }
    }

    struct LaidStage {
        Route gorge;
        Route way_round;
        bool has_river = false;
    };

    const BattlefieldRecipe& recipe_;
    AttemptStreams streams_;
    MapDraft draft_;
    double side_m_;
    double high_path_half_axis_m_;
    bool has_river_;
    std::vector<LaidStage> laid_;
    RidgeWish ridges_;
};

}  // namespace

MapDraft lay_out_pass(const BattlefieldRecipe& recipe, const AttemptStreams& streams) {
    return PassPlanner(recipe, streams).plan();
}

}  // namespace deadfall::compose
