#include "libgen/battlefield/model/crossings.hpp"

#include <cmath>
#include <limits>

namespace deadfall::model {
namespace {

constexpr double search_river_widths = 3;
constexpr double least_arch_m = 0.72;
constexpr double landing_cells = 1;   // a span ends this far past the ground that its river bars
constexpr double approach_cells = 1;  // and can be walked this far past its ends
constexpr double raft_lane_width_m = 4;

struct Meeting {
    std::size_t leg = 0;
    CellVec at;
};

std::optional<Meeting> first_crossed(const std::vector<RiverLeg>& legs, CellVec start, CellVec end) {
    for (std::size_t index = 0; index < legs.size(); ++index) {
        const CellVec flow = legs[index].to - legs[index].from;
        const double turn = cross(end - start, flow);
        if (std::abs(turn) < 1e-9) continue;
        const double along_span = cross(legs[index].from - start, flow) / turn;
        const double along_leg = cross(legs[index].from - start, end - start) / turn;
        if (along_span >= 0 && along_span <= 1 && along_leg >= 0 && along_leg <= 1) {
            return Meeting{index, lerp(start, end, along_span)};
        }
    }
    return std::nullopt;
}

std::optional<Meeting> nearest_river(const std::vector<RiverLeg>& legs, CellVec point) {
    std::optional<Meeting> nearest;
    double least = std::numeric_limits<double>::max();
    for (std::size_t index = 0; index < legs.size(); ++index) {
        const RiverLeg& leg = legs[index];
        const CellVec at = lerp(leg.from, leg.to, share_along(point, leg.from, leg.to));
        const double apart = distance(at, point);
        if (apart >= least || apart > search_river_widths * 2 * leg.half_width) continue;
        least = apart;
        nearest = Meeting{index, at};
    }
    return nearest;
}

Crossing lane(CellVec from, CellVec to, double width_m, const Site& site) {
    const double half_width = site.cells_in(width_m) / 2;
    return {.from = from, .to = to, .strip = site.strip(from, to, half_width, half_width + approach_cells)};
}

// Square to the river, and running the way of `heading`.
Crossing lane_across(const Meeting& meeting, CellVec heading, double width_m, const Water& water, const Site& site) {
    const RiverLeg& leg = water.legs[meeting.leg];
    CellVec across = perpendicular(leg.strip.axes.along);
    if (dot(across, heading) < 0) across = -across;
    const CellVec reach = across * (leg.barred_half_width + landing_cells);
    Crossing crossing = lane(meeting.at - reach, meeting.at + reach, width_m, site);
    crossing.leg = meeting.leg;
    return crossing;
}

Crossing plan_bridge(const Bridge& bridge, const Water& water, const Site& site) {
    const CellVec start = site.to_cells(bridge.start);
    const CellVec end = site.to_cells(bridge.end);
    const std::optional<Meeting> crossed = first_crossed(water.legs, start, end);
    const std::optional<Meeting> meeting = crossed ? crossed : nearest_river(water.legs, lerp(start, end, 0.5));
    Crossing crossing = meeting ? lane_across(*meeting, end - start, bridge.width_m, water, site)
                                : lane(start, end, bridge.width_m, site);
    if (meeting) crossing.fit = crossed ? BridgeSpan::Fit::Crosses : BridgeSpan::Fit::Moved;
    crossing.bridge = true;
    return crossing;
}

}  // namespace

std::vector<Crossing> plan_crossings(const BattlefieldMap& map, const Water& water, const Site& site,
                                     WorkBudget& budget) {
    std::vector<Crossing> crossings;
    const auto search = static_cast<double>(water.legs.size());
    for (const Bridge& bridge : map.bridges) {
        crossings.push_back(plan_bridge(bridge, water, site));
        budget.add_cells(search + crossings.back().strip.cells(), bridge.pointer);
    }
    const auto add_lane = [&](Vec2 at, double width_m, const std::string& pointer) {
        budget.add_cells(search, pointer);
        const std::optional<Meeting> meeting = nearest_river(water.legs, site.to_cells(at));
        if (!meeting) return;
        crossings.push_back(lane_across(*meeting, {}, width_m, water, site));
        budget.add_cells(crossings.back().strip.cells(), pointer);
    };
    for (const Ford& ford : map.fords) add_lane(ford.at, ford.length_m, ford.pointer);
    for (const Raft& raft : map.rafts) add_lane(raft.at, raft_lane_width_m, raft.pointer);
    return crossings;
}

void lay_crossing(const Crossing& crossing, Sheet& sheet) {
    const double span = distance(crossing.from, crossing.to);
    for_each_cell(crossing.strip, [&](Cell cell, CellVec local) {
        if (local.x < -approach_cells || local.x > span + approach_cells) return;
        sheet.flags[cell] |= crossing.bridge ? cell_flag::walkable | cell_flag::bridge : cell_flag::walkable;
    });
}

BridgeSpan span_of(const Bridge& bridge, const Crossing& crossing, const Water& water, const Site& site,
                   const Sheet& sheet) {
    const double banks_m = (sheet.height_at(crossing.from) + sheet.height_at(crossing.to)) / 2;
    return {.start = site.to_world(crossing.from),
            .end = site.to_world(crossing.to),
            .width_m = bridge.width_m,
            .deck_m = banks_m + std::max(bridge.height_m, least_arch_m),
            .fit = crossing.fit,
            .river = crossing.leg ? std::optional(water.legs[*crossing.leg].river) : std::nullopt};
}

HeightField with_decks(const HeightField& ground, const std::vector<BridgeSpan>& bridges, const Site& site) {
    HeightField decked = ground;
    for (const BridgeSpan& bridge : bridges) {
        const Crossing deck = lane(site.to_cells(bridge.start), site.to_cells(bridge.end), bridge.width_m, site);
        const double span = distance(deck.from, deck.to);
        const double start_m = ground.height_at(bridge.start);
        const double end_m = ground.height_at(bridge.end);
        const double arch_m = bridge.deck_m - (start_m + end_m) / 2;
        if (is_hole(arch_m)) continue;
        for_each_cell(deck.strip, [&](Cell cell, CellVec local) {
            if (local.x <= 0 || local.x >= span) return;
            const double along = local.x / span;
            decked.heights_m[cell] =
                static_cast<float>(start_m + (end_m - start_m) * along + 4 * arch_m * along * (1 - along));
        });
    }
    return decked;
}

}  // namespace deadfall::model
