// The surface that the game measures ramps on: decks, then roads, then the ground.
#include <utility>

#include "libgen/battlefield/ground/cells.hpp"
#include "libgen/battlefield/ground/ground_model.hpp"

namespace deadfall {
namespace {

constexpr double road_thickness_m = 0.02;

struct RoadLeg {
    Vec2 from;
    Vec2 to;
    double half_width_m = 0;
};

// At least the legs that some point of the ramp is on.
std::vector<RoadLeg> road_legs_near(const Ramp& ramp, const std::vector<Road>& roads) {
    const Vec2 middle = lerp(ramp.foot, ramp.top, 0.5);
    const double half_length_m = distance(middle, ramp.top);
    std::vector<RoadLeg> legs;
    for (const Road& road : roads) {
        for (std::size_t point = 1; point < road.points.size(); ++point) {
            const RoadLeg leg{road.points[point - 1], road.points[point], road.width_m / 2};
            if (distance_to_segment(middle, leg.from, leg.to) <= half_length_m + leg.half_width_m + 1)
                legs.push_back(leg);
        }
    }
    return legs;
}

double paved_surface_m(const Ground& ground, const std::vector<RoadLeg>& legs, Vec2 point) {
    if (const BridgeDeck* deck = ground.deck_at(point)) return deck->height_at(point);
    double height_m = model::sample_height_m(ground.field, point);
    const bool on_road = std::any_of(legs.begin(), legs.end(), [&](const RoadLeg& leg) {
        return distance_to_segment(point, leg.from, leg.to) <= leg.half_width_m;
    });
    if (!on_road || ground.has_at(point, cell_flag::ford)) return height_m;
    for (const Cell step : four_steps) {
        const Vec2 beside = point + model::position_of(step) * (0.35 * ground.field.cell_m);
        height_m = std::max(height_m, model::sample_height_m(ground.field, beside));
    }
    return height_m + road_thickness_m;
}

}  // namespace

void measure_ramps(Ground& ground, const std::vector<Road>& roads) {
    for (Ramp& ramp : ground.ramps) {
        const std::vector<RoadLeg> legs = road_legs_near(ramp, roads);
        Ramp measured =
            measure_ramp([&](Vec2 point) { return paved_surface_m(ground, legs, point); }, ramp.foot, ramp.top);
        measured.half_width_m = ramp.half_width_m;
        measured.pointer = std::move(ramp.pointer);
        ramp = std::move(measured);
    }
}

}  // namespace deadfall
