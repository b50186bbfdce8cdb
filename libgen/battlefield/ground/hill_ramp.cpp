// The surface of a ramp: a climb along its centre line, eased into the ground at its sides, with a trough between
// banks.
#include <cmath>
#include <vector>

#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/battlefield/ground/hill.hpp"
#include "libgen/core/vectorised.hpp"

namespace deadfall::model {
namespace {

// Whether each point of a ramp's centre line is outside the hill's foot. The outline is costly and every cell of the
// banks asks, so it is sampled every half cell, and read exactly only between two samples that disagree.
class CentreLineSamples {
public:
    CentreLineSamples(const RampPlan& ramp, const HillBody& body) : ramp_(&ramp), body_(&body) {}

    [[nodiscard]] bool outside_foot(double along) {
        const auto before = static_cast<std::size_t>(2 * (along - ramp_->outer_length));
        while (outside_.size() < before + 2) {
            outside_.push_back(exactly(ramp_->outer_length + static_cast<double>(outside_.size()) / 2));
        }
        return outside_[before] == outside_[before + 1] ? static_cast<bool>(outside_[before]) : exactly(along);
    }

private:
    [[nodiscard]] bool exactly(double along) const { return body_->foot_reach(ramp_->axes.placed({along, 0})) > 1; }

    const RampPlan* ramp_;
    const HillBody* body_;
    std::vector<bool> outside_;  // from the gate on
};

// What a ramp makes of one place.
struct RampSurface {
    double along = 0;
    double half_width = 0;  // of the ramp there
    double reach = 0;       // from the centre line; further out the ramp only lifts a sunken cell to 0 m
    double climb_m = 0;
    double side = 0;          // 0 on the centre line, and 1 where the ramp has given way to the ground
    double ground_share = 0;  // of the ground's own height in the blend with the climb
    // The banks, less the trough and the scoop at the mouth, as a share of the hill's height. Banks are lower where the
    // centre line is outside the hill's foot.
    double relief_on_hill = 0;
    double relief_on_plain = 0;
};

// `place` is the distance along the ramp, and that from its centre line.
RampSurface surface_at(const RampPlan& ramp, double height_m, Vec2 place) {
    const double along = place.x;
    const double progress = ease5(along / ramp.length);  // from 0 at the foot to 1 at the top
    const double mouth = 1 - smooth_step(0.18, 0.58, progress);
    const double widening = 0.82 + 0.18 * ease5(along / ramp.outer_length);
    const double apron = along < ramp.outer_length ? widening : 1;
    const double half_width = ramp.half_width * mix(1.15, 0.95, progress) * (1 + 0.2 * mouth) * apron;
    // The game takes the climb in metres as a length in cells here.
    const auto reach_of = [&](double climb_m) { return half_width + std::max(4.0, 1.2 * climb_m); };
    const double climb_m = height_m * share_power(progress, 0.92);
    const double side = smooth_step(0.16 * half_width, reach_of(climb_m), place.z);

    const double core = 1 - side;
    const double low = 1 - smooth_step(0.58, 0.95, progress);
    const double scoop = 0.045 * mouth * (1 - progress) * smooth_step(0.22, 0.82, core);
    const double trough = 0.075 * (0.35 + 0.65 * low) * whole_power<4>(core);
    const double bank = 0.065 * (0.25 + 0.75 * low) * smooth_step(0.16, 0.46, core) * (1 - smooth_step(0.6, 0.9, core));
    return {.along = along,
            .half_width = half_width,
            // A share to the power 0.92 is at most 0.031 larger.
            .reach = reach_of(height_m * (progress + 0.031)),
            .climb_m = climb_m,
            .side = side,
            .ground_share = share_power(side, 1.3),
            .relief_on_hill = bank - scoop - trough,
            .relief_on_plain = bank * smooth_step(0.48, 0.88, along / ramp.length) - scoop - trough};
}

void make_lane(Cell cell, HillCells& cells, GroundLayers& layers) {
    CellState& state = layers.state[cell];
    if (state.kind == CellKind::Plain) state.kind = CellKind::Hill;
    state.ramp = true;
    state.shielded = true;
    cells[cell].lane = true;
}

void lay_ramp_row(const RampPlan& ramp, double height_m, int z, CentreLineSamples& centre_line, HillCells& cells,
                  GroundLayers& layers) {
    std::vector<Cell> covered;
    std::vector<Vec2> places;
    covered.reserve(static_cast<std::size_t>(ramp.box.width()));
    places.reserve(covered.capacity());
    for_each_cell(CellBox{{ramp.box.first.x, z}, {ramp.box.last.x, z}}, [&](Cell cell) {
        const CellVec local = ramp.axes.local(position_of(cell));
        if (local.x < -0.5 || local.x > ramp.length + 0.5 || layers.state[cell].kind == CellKind::Mountain) return;
        if (std::abs(local.z) > ramp.furthest_side) return layers.lift_to(cell, 0);
        covered.push_back(cell);
        places.push_back({std::clamp(local.x, 0.0, ramp.length), std::abs(local.z)});
    });
    const std::vector<RampSurface> surfaces =
        map_vectorised(places, [ramp, height_m](Vec2 place) { return surface_at(ramp, height_m, place); });
    for (std::size_t index = 0; index < covered.size(); ++index) {
        const Cell cell = covered[index];
        const RampSurface& surface = surfaces[index];
        const double out = places[index].z;
        if (surface.side < 1) {
            const bool on_plain = surface.relief_on_plain != surface.relief_on_hill &&
                                  (surface.along < ramp.outer_length || centre_line.outside_foot(surface.along));
            float& ground_m = layers.field.heights_m[cell];
            ground_m = static_cast<float>(mix(layers.base_m[cell] + surface.climb_m, ground_m, surface.ground_share) +
                                          height_m * (on_plain ? surface.relief_on_plain : surface.relief_on_hill));
        }
        layers.lift_to(cell, out > surface.reach ? 0 : std::max(cells[cell].before_m, 0.0F));
        if (out <= std::max(1.5, surface.half_width)) make_lane(cell, cells, layers);
    }
}

}  // namespace

void lay_gate(const HillGate& gate, const HillBody& body, HillCells& cells, GroundLayers& layers) {
    if (layers.state[gate.cell].kind != CellKind::Mountain) {
        layers.lift_to(gate.cell, 0);
        make_lane(gate.cell, cells, layers);
    }
    layers.state[gate.cell].ramp = true;
    if (!gate.ramp) return;
    CentreLineSamples centre_line(*gate.ramp, body);
    for (int z = gate.ramp->box.first.z; z <= gate.ramp->box.last.z; ++z) {
        lay_ramp_row(*gate.ramp, body.size.height_m, z, centre_line, cells, layers);
    }
}

}  // namespace deadfall::model
