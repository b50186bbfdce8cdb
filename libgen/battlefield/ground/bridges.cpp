#include <cmath>
#include <limits>
#include <utility>

#include "libgen/battlefield/ground/water.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr double search_river_widths = 3;

struct RiverCrossing {
    const RiverLeg* leg = nullptr;
    double share = 0;  // along the leg
    BridgeSpan::Fit fit = BridgeSpan::Fit::Crosses;
};

// The share along the leg at which the span cuts it.
std::optional<double> where_cut(const RiverLeg& leg, const BridgeSpan& span) {
    // A span through the joint of two legs cuts both.
    constexpr double tie = 1e-9;
    const Vec2 axis = span.end - span.start;
    const Vec2 flow = leg.to - leg.from;
    const double turn = cross(axis, flow);
    if (std::abs(turn) < tie) return std::nullopt;
    const double along_span = cross(leg.from - span.start, flow) / turn;
    const double along_leg = cross(leg.from - span.start, axis) / turn;
    if (std::max(std::abs(along_span - 0.5), std::abs(along_leg - 0.5)) > 0.5 + tie) return std::nullopt;
    return clamp01(along_leg);
}

std::optional<RiverCrossing> crossing_of(const BridgeSpan& span, const std::vector<RiverLeg>& legs) {
    for (const RiverLeg& leg : legs) {
        if (const std::optional<double> share = where_cut(leg, span)) return RiverCrossing{&leg, *share};
    }
    const Vec2 middle = lerp(span.start, span.end, 0.5);
    std::optional<RiverCrossing> nearest;
    double least_m = std::numeric_limits<double>::max();
    for (const RiverLeg& leg : legs) {
        const double apart_m = distance_to_segment(middle, leg.from, leg.to);
        if (apart_m >= least_m || apart_m > search_river_widths * leg.width_m) continue;
        least_m = apart_m;
        nearest = {&leg, share_along(middle, leg.from, leg.to), BridgeSpan::Fit::Moved};
    }
    return nearest;
}

// Square to the leg, over all the drawn water under the deck's width, and still running the way that it did.
void fit_to(const RiverCrossing& crossing, BridgeSpan& span) {
    const RiverLeg& leg = *crossing.leg;
    const double leg_m = std::max(distance(leg.from, leg.to), 1e-9);
    const int steps = static_cast<int>(std::ceil(2 * span.width_m));
    double ahead_m = leg.width_m / 2;
    double behind_m = leg.width_m / 2;
    double last_share = -1;
    for (int step = 0; step <= steps; ++step) {
        const double downstream_m = span.width_m * (static_cast<double>(step) / steps - 0.5);
        const double share = clamp01(crossing.share + downstream_m / leg_m);
        if (std::exchange(last_share, share) == share) continue;
        const DrawnWater water = leg.drawn_at(share);
        ahead_m = std::max(ahead_m, water.half_width_m + water.shift_m);
        behind_m = std::max(behind_m, water.half_width_m - water.shift_m);
    }
    const double landing_m = water_margin_m + std::clamp(std::max(0.06 * span.width_m, 0.03 * leg.width_m), 1.0, 1.5);
    const double beyond_m = std::max(landing_m, (span.width_m + 0.01 - ahead_m - behind_m) / 2);
    const Vec2 across = perpendicular(leg.direction());
    const Vec2 on_leg = lerp(leg.from, leg.to, crossing.share);
    const bool runs_across = dot(span.end - span.start, across) >= 0;
    span.start = on_leg - across * (behind_m + beyond_m);
    span.end = on_leg + across * (ahead_m + beyond_m);
    if (!runs_across) std::swap(span.start, span.end);
    span.river = leg.river;
}

CellStrip cells_under(const BridgeSpan& span, const MapGrid& grid) {
    return grid.strip(grid.to_cells(span.start), grid.to_cells(span.end), grid.cells_in(span.width_m) / 2 + 1);
}

double highest_water_m(const BridgeSpan& span, const Waters& waters) {
    const Vec2 middle = lerp(span.start, span.end, 0.5);
    double highest_m = std::numeric_limits<double>::lowest();
    for (const RiverLeg& leg : waters.legs) {
        if (where_cut(leg, span) || leg.drawn_near(middle)) highest_m = std::max(highest_m, leg.level_m);
    }
    for (const LakePlan& lake : waters.lakes) {
        if (lake.holds(middle) || lake.holds(span.start) || lake.holds(span.end))
            highest_m = std::max(highest_m, lake.level_m);
    }
    return highest_m;
}

// The game lowers the arch of a short bridge until no metre of it is too steep to walk.
double arch_of(const Bridge& bridge, double span_m) {
    const double wanted_m = std::max({bridge.height_m, 0.72, 0.075 * bridge.width_m});
    const double steepest = span_m > 2 ? portable::sin(2 * portable::pi / span_m) : 1;
    return std::min(wanted_m, 0.11 * span_m / (portable::pi * steepest));
}

}  // namespace

BridgeSpan plan_bridge(const Bridge& bridge, const Waters& waters, const MapGrid& grid, WorkBudget& budget) {
    budget.add_cells(4 * bridge.width_m + static_cast<double>(waters.legs.size() + waters.lakes.size()),
                     bridge.pointer);
    BridgeSpan span{.start = bridge.start, .end = bridge.end, .width_m = bridge.width_m};
    if (const std::optional<RiverCrossing> first = crossing_of(span, waters.legs)) {
        span.fit = first->fit;
        fit_to(*first, span);
        // The game fits it again later, and the new span may cut a leg that comes earlier.
        if (const std::optional<RiverCrossing> second = crossing_of(span, waters.legs)) fit_to(*second, span);
    }
    budget.add_cells(cells_under(span, grid).cells(), bridge.pointer);
    return span;
}

BridgeDeck lay_bridge(const Bridge& bridge, const BridgeSpan& span, const Waters& waters, const MapGrid& grid,
                      GroundLayers& layers) {
    const double lowest_end_m = highest_water_m(span, waters) - 0.02;
    const BridgeDeck deck{.start = span.start,
                          .end = span.end,
                          .width_m = span.width_m,
                          .start_m = std::max(sample_height_m(layers.field, span.start), lowest_end_m),
                          .end_m = std::max(sample_height_m(layers.field, span.end), lowest_end_m),
                          .arch_m = arch_of(bridge, distance(span.start, span.end))};
    for_each_cell(cells_under(span, grid), [&](Cell cell) {
        const Vec2 point = grid.frame.centre_of(cell);
        if (!deck.spans(point, deck.width_m / 2, grid.frame.cell_m)) return;
        layers.state[cell].under_deck = true;
        if (deck.spans(point, deck.width_m / 2 - water_margin_m, grid.frame.cell_m))
            layers.state[cell].on_walkway = true;
    });
    return deck;
}

}  // namespace deadfall::model
