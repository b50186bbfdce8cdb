#include "libgen/sim/rockfall/boulder.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/battlefield/game/game.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/core/vectorised.hpp"

namespace deadfall {
namespace {

constexpr Tick age_in_ticks(double seconds) { return static_cast<Tick>(seconds * ticks_per_second); }

// Ground::normal_at(). Clear of the border, its four samples share their weights, so the rises at the corners of the
// one triangle can be blended instead.
Vec3 normal_under(const Boulder& boulder, const Ground& ground) {
    const HeightField& field = ground.field;
    const GridPoint at = field.frame().to_grid(level(boulder.position));
    const bool inside = at.x >= 1 && at.z >= 1 && at.x < field.width() - 2 && at.z < field.height() - 2;
    if (!inside) return ground.normal_at(level(boulder.position));
    const Cell corner{static_cast<int>(at.x), static_cast<int>(at.z)};
    const std::ptrdiff_t row = field.width();
    const auto rise_at = [row](const float* cell) {
        return Vec2{static_cast<double>(cell[1]) - cell[-1], static_cast<double>(cell[row]) - cell[-row]};
    };
    const float* first = &field.heights_m[corner];
    const double along_x = at.x - corner.x;
    const double along_z = at.z - corner.z;
    const bool in_first = along_x + along_z <= 1;
    const Vec2 rise = rise_at(in_first ? first : first + row + 1) * std::abs(1 - along_x - along_z) +
                      rise_at(first + 1) * (in_first ? along_x : 1 - along_z) +
                      rise_at(first + row) * (in_first ? along_z : 1 - along_x);
    if (is_hole(rise.x + rise.z)) return ground.normal_at(level(boulder.position));
    const Vec2 gradient = rise * (0.5 / field.cell_m);
    return Vec3{-gradient.x, 1, -gradient.z} * (1 / std::sqrt(1 + dot(gradient, gradient)));
}

Vec3 capped(Vec3 velocity, double most_m_s) {
    const double squared = dot(velocity, velocity);
    return squared > most_m_s * most_m_s ? velocity * (most_m_s / std::sqrt(squared)) : velocity;
}

// The velocity turned into the ground's plane.
Vec3 bent(Vec3 velocity, Vec3 normal, double keeps_share) {
    const Vec3 along = velocity - normal * dot(velocity, normal);
    const double least_squared = keeps_share * keeps_share * dot(velocity, velocity);
    const double squared = dot(along, along);
    return squared < least_squared && squared > 1e-12 ? along * std::sqrt(least_squared / squared) : along;
}

// In the game's order: the pull, the bend, and then the resistance.
void gather_speed(Boulder& boulder, Vec3 normal, const BoulderPhysics& physics) {
    const Vec3 downhill = normal * normal.y - Vec3{0, 1, 0};
    const Vec3 pull = downhill * (rolling_share_of_gravity * physics.gravity_m_s2 * tick_s);
    const Vec3 pulled = bent(boulder.velocity + pull, normal, physics.bend_keeps_share);
    const double pulled_m_s = length(pulled);
    const double resistance_m_s = physics.rolling_resistance * physics.gravity_m_s2 * tick_s * normal.y;
    boulder.spin_m_s = std::clamp(pulled_m_s - resistance_m_s, 0.0, physics.top_speed_m_s);
    boulder.velocity = boulder.spin_m_s > 0 ? pulled * (boulder.spin_m_s / pulled_m_s) : Vec3{};
}

// Normals are smoothed over two cells, so beside a crease the ground can lift a boulder for free. It does in the game.
BoulderStep roll_on(Boulder& boulder, const BoulderSurface& surface) {
    boulder.position = boulder.position + boulder.velocity * tick_s;
    BoulderStep step{.ground_m = surface.ground->surface_m(level(boulder.position))};
    if (is_hole(step.ground_m)) return step;
    step.lifted_off = boulder.underside_m() - step.ground_m > surface.physics.lift_off_gap_m;
    boulder.airborne = step.lifted_off;
    if (!boulder.airborne) boulder.position.y = step.ground_m + boulder.radius_m;
    return step;
}

// Returns the speed of the impact.
double land(Boulder& boulder, const BoulderSurface& surface) {
    const BoulderPhysics& physics = surface.physics;
    const Vec3 normal = normal_under(boulder, *surface.ground);
    const double off_m_s = dot(boulder.velocity, normal);
    const double impact_m_s = std::max(-off_m_s, 0.0);
    const double rebound_m_s = impact_m_s * physics.bounce_restitution;
    boulder.velocity = (boulder.velocity - normal * off_m_s) * physics.landing_keeps_share;
    boulder.spin_m_s = length(boulder.velocity);
    boulder.airborne = rebound_m_s > physics.least_bounce_m_s;
    if (boulder.airborne) boulder.velocity = boulder.velocity + normal * rebound_m_s;
    return impact_m_s;
}

BoulderStep fly(Boulder& boulder, const BoulderSurface& surface) {
    const Vec3 fallen = boulder.velocity - Vec3{0, surface.physics.gravity_m_s2 * tick_s, 0};
    // The mean of the two velocities puts it exactly on its parabola.
    boulder.position = boulder.position + (boulder.velocity + fallen) * (tick_s / 2);
    boulder.velocity = capped(fallen, surface.physics.top_speed_m_s);

    BoulderStep step{.ground_m = surface.ground->surface_m(level(boulder.position))};
    if (is_hole(step.ground_m) || boulder.underside_m() > step.ground_m) return step;
    boulder.position.y = step.ground_m + boulder.radius_m;
    step.landed = true;
    step.impact_m_s = land(boulder, surface);
    return step;
}

BoulderEnd end_of(const Boulder& boulder, const BoulderSurface& surface, double ground_m) {
    if (!surface.ground->frame().contains(level(boulder.position), map_edge_margin_m)) return BoulderEnd::LeftMap;
    if (is_hole(ground_m)) return BoulderEnd::FellInHole;
    if (boulder.age > age_in_ticks(boulder_longest_life_s)) return BoulderEnd::TooOld;
    const double settle_m_s = surface.physics.settle_speed_m_s;
    const bool slow = dot(boulder.velocity, boulder.velocity) < settle_m_s * settle_m_s;
    const bool settled = slow && !boulder.airborne && boulder.age > age_in_ticks(settle_least_age_s);
    return settled ? BoulderEnd::Settled : BoulderEnd::None;
}

BoulderStep move(Boulder& boulder, const BoulderSurface& surface) {
    ++boulder.age;
    BoulderStep step = boulder.airborne ? fly(boulder, surface) : roll_on(boulder, surface);
    step.end = end_of(boulder, surface, step.ground_m);
    if (step.end == BoulderEnd::Settled) {
        boulder.velocity = {};
        boulder.spin_m_s = 0;
    }
    return step;
}

}  // namespace

BoulderSurface::BoulderSurface(const Ground& its_ground) : BoulderSurface(its_ground, built_in_game()->boulders) {}

double least_speeding_slope_deg(const BoulderPhysics& physics) {
    return portable::degrees(portable::atan2(physics.rolling_resistance, rolling_share_of_gravity));
}

Boulder release_boulder(const BoulderSurface& surface, const Trap& trap, int place, const JitterKey& key) {
    Rng rng(key.seed, "boulder", (std::uint64_t{key.trap_index} << 32U) + static_cast<unsigned>(key.released_before));
    const double sideways_m = rng.uniform(-release_sideways_jitter_m, release_sideways_jitter_m);
    const double along_m = rng.uniform(-release_along_jitter_m, release_along_jitter_m);
    const double size = rng.uniform(1 - radius_jitter_share, 1 + radius_jitter_share);
    const double push_m_s = rng.uniform(surface.physics.least_push_m_s, surface.physics.most_push_m_s);
    const double drift_m_s = rng.uniform(-push_sideways_jitter_m_s, push_sideways_jitter_m_s);

    const Vec2 aim = normalized(trap.target - trap.release);
    const Vec2 side = perpendicular(aim);
    const double lane_m = trap.boulders > 1 ? trap.spread_m * (place / (trap.boulders - 1.0) - 0.5) : 0;
    const Vec2 at = trap.release + side * (lane_m + sideways_m) + aim * along_m;
    const Vec3 velocity = at_height(aim * push_m_s + side * drift_m_s, 0);
    const double radius_m = trap.boulder_radius_m * size;
    const double ground_m = surface.ground->surface_m(at);
    return {.position = at_height(at, (is_hole(ground_m) ? 0 : ground_m) + radius_m),
            .velocity = velocity,
            .radius_m = radius_m,
            .spin_m_s = length(velocity)};
}

DEADFALL_KERNEL BoulderStep step_boulder(Boulder& boulder, const BoulderSurface& surface) {
    if (!boulder.airborne) gather_speed(boulder, normal_under(boulder, *surface.ground), surface.physics);
    return move(boulder, surface);
}

DEADFALL_KERNEL void step_together(std::span<Boulder> boulders, const BoulderSurface& surface,
                                   std::span<BoulderStep> steps) {
    std::array<Vec3, most_stepped_together> normals;
    for (std::size_t index = 0; index < boulders.size(); ++index) {
        normals.at(index) = normal_under(boulders[index], *surface.ground);
    }
    for (std::size_t index = 0; index < boulders.size(); ++index) {
        if (!boulders[index].airborne) gather_speed(boulders[index], normals[index], surface.physics);
    }
    for (std::size_t index = 0; index < boulders.size(); ++index) steps[index] = move(boulders[index], surface);
}

}  // namespace deadfall
