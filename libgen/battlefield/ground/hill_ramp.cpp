// The surface of a ramp: a climb along its centre line, eased into the ground at its sides, with a trough between
// banks.
#include <cmath>

#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/battlefield/ground/hill.hpp"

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

// A ramp at one distance along it.
struct RampSection {
    double along = 0;
    double progress = 0;  // from 0 at the foot to 1 at the top, eased
    double mouth = 0;     // 1 near the foot, and 0 from half way up
    double half_width = 0;
};

RampSection section_at(const RampPlan& ramp, double along) {
    const double progress = ease5(along / ramp.length);
    const double mouth = 1 - smooth_step(0.18, 0.58, progress);
    const double apron = along < ramp.outer_length ? 0.82 + 0.18 * ease5(along / ramp.outer_length) : 1;
    return {along, progress, mouth, ramp.half_width * mix(1.15, 0.95, progress) * (1 + 0.2 * mouth) * apron};
}

// The banks, less the trough and the scoop at the mouth, as a share of the hill's height. `core` is 1 on the centre
// line.
double relief_share(const RampPlan& ramp, const RampSection& section, double core, CentreLineSamples& centre_line) {
    const double low = 1 - smooth_step(0.58, 0.95, section.progress);
    const double scoop = 0.045 * section.mouth * (1 - section.progress) * smooth_step(0.22, 0.82, core);
    const double trough = 0.075 * (0.35 + 0.65 * low) * whole_power<4>(core);
    double bank = 0.065 * (0.25 + 0.75 * low) * smooth_step(0.16, 0.46, core) * (1 - smooth_step(0.6, 0.9, core));
    const double bank_on_plain = smooth_step(0.48, 0.88, section.along / ramp.length);
    if (bank > 0 && bank_on_plain < 1 &&
        (section.along < ramp.outer_length || centre_line.outside_foot(section.along))) {
        bank *= bank_on_plain;
    }
    return bank - scoop - trough;
}

void make_lane(Cell cell, HillCells& cells, GroundLayers& layers) {
    CellState& state = layers.state[cell];
    if (state.kind == CellKind::Plain) state.kind = CellKind::Hill;
    state.ramp = true;
    state.shielded = true;
    cells[cell].lane = true;
}

void lay_ramp(const RampPlan& ramp, const HillBody& body, HillCells& cells, GroundLayers& layers) {
    const double height_m = body.size.height_m;
    CentreLineSamples centre_line(ramp, body);
    for_each_cell(ramp.box, [&](Cell cell) {
        const CellVec local = ramp.axes.local(position_of(cell));
        if (local.x < -0.5 || local.x > ramp.length + 0.5 || layers.state[cell].kind == CellKind::Mountain) return;
        const double out = std::abs(local.z);
        if (out > ramp.furthest_side) return layers.lift_to(cell, 0);
        const RampSection section = section_at(ramp, std::clamp(local.x, 0.0, ramp.length));
        // A share to the power 0.92 is at most 0.031 larger, which rules out most cells without the power.
        const double most_climb_m = height_m * (section.progress + 0.031);
        if (out > section.half_width + std::max(4.0, 1.2 * most_climb_m)) return layers.lift_to(cell, 0);
        const double climb_m = height_m * share_power(section.progress, 0.92);
        // The game takes the climb in metres as a length in cells here.
        const double side =
            smooth_step(0.16 * section.half_width, section.half_width + std::max(4.0, 1.2 * climb_m), out);
        float& ground_m = layers.field.heights_m[cell];
        if (side < 1) {
            ground_m = static_cast<float>(mix(layers.base_m[cell] + climb_m, ground_m, share_power(side, 1.3)) +
                                          height_m * relief_share(ramp, section, 1 - side, centre_line));
        }
        layers.lift_to(cell, std::max(cells[cell].before_m, 0.0F));
        if (out <= std::max(1.5, section.half_width)) make_lane(cell, cells, layers);
    });
}

}  // namespace

void lay_gate(const HillGate& gate, const HillBody& body, HillCells& cells, GroundLayers& layers) {
    if (layers.state[gate.cell].kind != CellKind::Mountain) {
        layers.lift_to(gate.cell, 0);
        make_lane(gate.cell, cells, layers);
    }
    layers.state[gate.cell].ramp = true;
    if (gate.ramp) lay_ramp(*gate.ramp, body, cells, layers);
}

}  // namespace deadfall::model
