#include "validators/battlefield/blocked_stretches.hpp"

#include <algorithm>
#include <cstdint>

namespace deadfall {
namespace {

// A shorter stretch is a cell or two at the rim of something, which troops step round.
constexpr double least_blockage_m = 2.5;

struct WaySample {
    Vec2 point;
    Vec2 across;
    double length_m = 0;

    // What lies off the map is for the rules of its bounds.
    [[nodiscard]] bool is_open(const Ground& ground, double aside_m) const {
        return !ground.frame().contains(point) || ground.walkable_at(point + across * aside_m);
    }
};

template <typename Visit>
void sample_way(std::span<const Vec2> points, double step_m, Visit visit) {
    for (std::size_t leg = 0; leg + 1 < points.size(); ++leg) {
        const double leg_m = distance(points[leg], points[leg + 1]);
        const Vec2 across = perpendicular(normalized(points[leg + 1] - points[leg]));
        const int steps = std::max(1, static_cast<int>(leg_m / step_m));
        for (int step = 0; step < steps; ++step) {
            visit(WaySample{lerp(points[leg], points[leg + 1], (step + 0.5) / steps), across, leg_m / steps});
        }
    }
}

class StretchList {
public:
    void extend(const WaySample& sample) {
        open_ = {open_.length_m + sample.length_m, open_.length_m > 0 ? open_.from : sample.point, sample.point};
    }

    void close(bool keep) {
        if (keep && open_.length_m >= least_blockage_m) kept_.push_back(open_);
        open_ = {};
    }

    [[nodiscard]] std::vector<BlockedStretch> longest_first() {
        std::stable_sort(kept_.begin(), kept_.end(), [](const BlockedStretch& one, const BlockedStretch& other) {
            return one.length_m > other.length_m;
        });
        return kept_;
    }

private:
    BlockedStretch open_;
    std::vector<BlockedStretch> kept_;
};

// A bit for each of the lanes that run side by side along a way.
using Lanes = std::uint32_t;
constexpr int lanes_a_side = 15;
constexpr Lanes centre_lane = 1U << lanes_a_side;
constexpr Lanes all_lanes = ~Lanes{};

// The lanes that are open at the sample, and that a troop in one of `entered` can step across to.
Lanes lanes_reached(const Ground& ground, const WaySample& sample, double reach_m, Lanes entered) {
    Lanes open = 0;
    for (int lane = -lanes_a_side; lane <= lanes_a_side; ++lane) {
        if (sample.is_open(ground, reach_m * lane / lanes_a_side)) open |= 1U << (lane + lanes_a_side);
    }
    Lanes reached = 0;
    for (Lanes wider = entered & open; wider != reached; wider = (reached | reached << 1U | reached >> 1U) & open)
        reached = wider;
    return reached;
}

}  // namespace

std::vector<BlockedStretch> blockages_along(const Ground& ground, std::span<const Vec2> points, double half_width_m,
                                            double step_m) {
    StretchList stretches;
    sample_way(points, step_m, [&](const WaySample& sample) {
        for (const double share : {0.0, 0.5, -0.5, 1.0, -1.0}) {
            if (sample.is_open(ground, share * half_width_m)) {
                stretches.close(true);
                return;
            }
        }
        stretches.extend(sample);
    });
    stretches.close(true);
    return stretches.longest_first();
}

std::vector<BlockedStretch> cuts_along(const Ground& ground, std::span<const Vec2> points, double reach_m,
                                       double step_m) {
    StretchList stretches;
    // The lanes are followed only while the troop is off the centre line, which is seldom.
    bool on_centre = false;
    Lanes lanes = all_lanes;
    WaySample previous;
    sample_way(points, step_m, [&](const WaySample& sample) {
        const bool centre_is_open = sample.is_open(ground, 0);
        if (!on_centre || !centre_is_open) {
            if (on_centre) lanes = lanes_reached(ground, previous, reach_m, centre_lane);
            lanes = lanes_reached(ground, sample, reach_m, lanes);
            on_centre = centre_is_open && (lanes == 0 || (lanes & centre_lane) != 0);
            if (on_centre) stretches.close(lanes == 0);
            if (!centre_is_open) stretches.extend(sample);
        }
        previous = sample;
    });
    stretches.close(lanes == 0);
    return stretches.longest_first();
}

}  // namespace deadfall
