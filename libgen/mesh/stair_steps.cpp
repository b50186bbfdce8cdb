#include "libgen/mesh/stair_steps.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace deadfall {
namespace {

constexpr double usual_riser_m = 0.17;
// With a margin under the step that a body takes, since a navigation mesh rounds heights.
constexpr double highest_kit_riser_m = 0.26;
// A navigation mesh takes a tread that is only one of its cells deep for a ledge, so steep flights get fewer, higher
// steps.
constexpr double shallowest_tread_m = 0.24;

// Their sides lie against the well's walls, and are left out.
void add_placeholder_steps(NodeId node, const Box& flight, SceneBuilder& builder) {
    const int steps = std::max(
        1, static_cast<int>(std::min(std::ceil(flight.size.y / usual_riser_m), flight.size.x / shallowest_tread_m)));
    const auto at = [&](int treads, int risers, double side) {
        return flight.point({flight.size.x * (static_cast<double>(treads) / steps - 0.5),
                             flight.size.y * risers / steps, side * flight.size.z / 2});
    };
    for (int step = 0; step < steps; ++step) {
        const int next = step + 1;
        builder.add_polygon(node, Paint::Stone,
                            std::array{at(step, step, -1), at(step, step, 1), at(step, next, 1), at(step, next, -1)});
        builder.add_polygon(node, Paint::Floor,
                            std::array{at(step, next, -1), at(step, next, 1), at(next, next, 1), at(next, next, -1)});
    }
}

// Of the way up the middle of a model, between any banisters, in its own units.
struct TreadLine {
    double top = 0;
    double highest_riser = 0;
};

TreadLine climb_of(const Model& model) {
    constexpr std::size_t samples = 96;
    constexpr std::size_t bevel_samples = 3;  // a riser may be spread over so many
    std::vector<double> heights(bevel_samples);
    TreadLine climb;
    for (std::size_t at = 0; at < samples; ++at) {
        const double z = model.size.z * (0.5 - (static_cast<double>(at) + 0.5) / samples);
        heights.push_back(top_at(model, 0, z).value_or(heights.back()));
        climb.top = std::max(climb.top, heights.back());
        climb.highest_riser = std::max(climb.highest_riser, heights.back() - heights[at]);
    }
    return climb;
}

// One piece over a whole storey would have steps too high to take, so it is repeated, each on from the last one's top.
bool add_kit_steps(NodeId node, const Box& flight, const SharedModel& model, SceneBuilder& builder) {
    const TreadLine climb = climb_of(*model);
    if (climb.top <= 0) return false;
    const double steps = climb.top / climb.highest_riser;
    const int copies = static_cast<int>(
        std::min(std::ceil(flight.size.y / steps / usual_riser_m), flight.size.x / steps / shallowest_tread_m));
    if (copies * steps * highest_kit_riser_m < flight.size.y) return false;
    const Vec3 size{flight.size.z, flight.size.y / copies * model->size.y / climb.top, flight.size.x / copies};
    for (int copy = 0; copy < copies; ++copy) {
        const Vec3 base = flight.point({(copy + 0.5) * size.z - flight.size.x / 2, flight.size.y * copy / copies, 0});
        builder.add_instance(node, "stairs", model, Paint::Stone,
                             placed_filling(*model, {base, size, along_for_front(-flight.along)}));
    }
    return true;
}

}  // namespace

void add_steps(NodeId node, const Box& flight, SceneBuilder& builder) {
    const KitPiece* piece = builder.draw_piece("stairs", flight.base);
    if (piece != nullptr && add_kit_steps(node, flight, piece->model, builder)) return;
    if (piece != nullptr) builder.add_note("a flight keeps plain steps, since the kit's would be too steep for it");
    add_placeholder_steps(node, flight, builder);
}

}  // namespace deadfall
