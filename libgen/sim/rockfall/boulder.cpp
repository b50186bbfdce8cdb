#include "libgen/sim/rockfall/boulder.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/core/rng.hpp"

namespace deadfall {
namespace {

// A solid sphere's spin holds 2/5 as much energy as its motion at the same speed, which is why it rolls at 5/7 g.
constexpr double motion_energy_share = 0.5;
constexpr double spin_energy_share = 0.2;
constexpr double rolling_energy_share = motion_energy_share + spin_energy_share;

constexpr Tick age_in_ticks(double seconds) { return static_cast<Tick>(seconds * ticks_per_second); }

// HeightField::gradient_at(). Clear of the border, its four samples share their weights and lie on twelve cells.
Vec2 gradient_under(const Boulder& boulder, const HeightField& field) {
    const GridPoint at = field.frame().to_grid(level(boulder.position));
    const bool inside = at.x >= 1 && at.z >= 1 && at.x < field.width() - 2 && at.z < field.height() - 2;
    if (!inside) return field.gradient_on_grid(at);
    const Cell corner{static_cast<int>(at.x), static_cast<int>(at.z)};
    const std::ptrdiff_t row = field.width();
    const auto rise_at = [row](const float* cell) {
        return Vec2{static_cast<double>(cell[1]) - cell[-1], static_cast<double>(cell[row]) - cell[-row]};
    };
    const float* first = &field.heights_m[corner];
    const double along_x = at.x - corner.x;
    const Vec2 rise = lerp(lerp(rise_at(first), rise_at(first + 1), along_x),
                           lerp(rise_at(first + row), rise_at(first + row + 1), along_x), at.z - corner.z);
    return is_hole(rise.x + rise.z) ? field.gradient_on_grid(at) : rise * (0.5 / field.cell_m);
}

Vec3 normal_under(const Boulder& boulder, const HeightField& field) {
    const Vec2 gradient = gradient_under(boulder, field);
    return Vec3{-gradient.x, 1, -gradient.z} * (1 / std::sqrt(1 + dot(gradient, gradient)));
}

Vec3 capped(Vec3 velocity, double most_m_s) {
    const double squared = dot(velocity, velocity);
    return squared > most_m_s * most_m_s ? velocity * (most_m_s / std::sqrt(squared)) : velocity;
}

// The velocity turned into the ground's plane.
Vec3 bent(Vec3 velocity, Vec3 normal) {
    const Vec3 along = velocity - normal * dot(velocity, normal);
    const double least_squared = bend_keeps_share * bend_keeps_share * dot(velocity, velocity);
    const double squared = dot(along, along);
    return squared < least_squared && squared > 1e-12 ? along * std::sqrt(least_squared / squared) : along;
}

// The fastest that a boulder with this much energy can roll at the height `centre_m`, squared.
double affordable_speed_squared(double energy, double centre_m) {
    return (energy - boulder_gravity_m_s2 * centre_m) / rolling_energy_share;
}

// Normals are smoothed over two cells, so beside a sharp crease they disagree with the heights, and following both
// would lift a boulder for free. It pays for such a rise with its speed, and stops at one that it cannot pay for.
void keep_within_energy(Boulder& boulder, double energy, Vec3 before) {
    const double affordable = affordable_speed_squared(energy, boulder.position.y);
    if (boulder.spin_m_s * boulder.spin_m_s <= affordable) return;
    if (affordable < 0) boulder.position = before;
    boulder.spin_m_s = std::sqrt(std::max(affordable, 0.0));
    boulder.velocity = capped(boulder.velocity, boulder.spin_m_s);
}

void gather_speed(Boulder& boulder, Vec3 normal) {
    const Vec3 downhill = normal * normal.y - Vec3{0, 1, 0};
    const Vec3 pulled =
        bent(boulder.velocity, normal) + downhill * (rolling_share_of_gravity * boulder_gravity_m_s2 * tick_s);
    const double pulled_m_s = length(pulled);
    const double resistance_m_s = rolling_resistance * boulder_gravity_m_s2 * tick_s * normal.y;
    boulder.spin_m_s = std::clamp(pulled_m_s - resistance_m_s, 0.0, boulder_top_speed_m_s);
    boulder.velocity = boulder.spin_m_s > 0 ? pulled * (boulder.spin_m_s / pulled_m_s) : Vec3{};
}

// `energy` is what it had before gather_speed().
BoulderStep roll_on(Boulder& boulder, const HeightField& field, double energy) {
    const Vec3 before = boulder.position;
    boulder.position = before + boulder.velocity * tick_s;
    BoulderStep step{.ground_m = field.height_at(level(boulder.position))};
    if (is_hole(step.ground_m)) return step;
    step.lifted_off = boulder.underside_m() - step.ground_m > lift_off_gap_m;
    boulder.airborne = step.lifted_off;
    if (!boulder.airborne) boulder.position.y = step.ground_m + boulder.radius_m;
    keep_within_energy(boulder, energy, before);
    if (!boulder.airborne) step.ground_m = boulder.underside_m();
    return step;
}

// Returns the speed of the impact.
double land(Boulder& boulder, const HeightField& field, double energy) {
    const Vec3 normal = normal_under(boulder, field);
    const double off_m_s = dot(boulder.velocity, normal);
    const double impact_m_s = std::max(-off_m_s, 0.0);
    const double rebound_m_s = impact_m_s * bounce_restitution;
    boulder.velocity = (boulder.velocity - normal * off_m_s) * landing_keeps_share;
    boulder.spin_m_s = length(boulder.velocity);
    boulder.airborne = rebound_m_s > least_bounce_m_s;
    if (boulder.airborne) boulder.velocity = boulder.velocity + normal * rebound_m_s;

    const double height_energy = boulder_gravity_m_s2 * boulder.position.y;
    const double moving_energy = energy_of(boulder) - height_energy;
    const double affordable = std::max(energy - height_energy, 0.0);
    if (moving_energy > affordable) {
        const double share = std::sqrt(affordable / moving_energy);
        boulder.velocity = boulder.velocity * share;
        boulder.spin_m_s *= share;
    }
    return impact_m_s;
}

BoulderStep fly(Boulder& boulder, const HeightField& field, double energy) {
    const Vec3 before = boulder.position;
    const double rise_m_s = boulder.velocity.y;
    const Vec3 fallen = boulder.velocity - Vec3{0, boulder_gravity_m_s2 * tick_s, 0};
    // The mean of the two velocities puts it exactly on its parabola.
    boulder.position = before + (boulder.velocity + fallen) * (tick_s / 2);
    boulder.velocity = capped(fallen, boulder_top_speed_m_s);

    BoulderStep step{.ground_m = field.height_at(level(boulder.position))};
    if (is_hole(step.ground_m) || boulder.underside_m() > step.ground_m) return step;
    if (affordable_speed_squared(energy, step.ground_m + boulder.radius_m) < 0) {
        // It has met a wall that it could never climb, and drops down the face.
        boulder.position = before;
        boulder.velocity = Vec3{0, rise_m_s, 0};
        step.ground_m = field.height_at(level(before));
        boulder.airborne = boulder.underside_m() - step.ground_m > lift_off_gap_m;
        if (boulder.airborne) return step;
    }
    boulder.position.y = step.ground_m + boulder.radius_m;
    step.landed = true;
    step.impact_m_s = land(boulder, field, energy);
    return step;
}

BoulderEnd end_of(const Boulder& boulder, const HeightField& field, double ground_m) {
    if (!field.frame().contains(level(boulder.position), map_edge_margin_m)) return BoulderEnd::LeftMap;
    if (is_hole(ground_m)) return BoulderEnd::FellInHole;
    if (boulder.age > age_in_ticks(boulder_longest_life_s)) return BoulderEnd::TooOld;
    const bool slow = dot(boulder.velocity, boulder.velocity) < settle_speed_m_s * settle_speed_m_s;
    const bool settled = slow && !boulder.airborne && boulder.age > age_in_ticks(settle_least_age_s);
    return settled ? BoulderEnd::Settled : BoulderEnd::None;
}

BoulderStep move(Boulder& boulder, const HeightField& field, double energy) {
    ++boulder.age;
    BoulderStep step = boulder.airborne ? fly(boulder, field, energy) : roll_on(boulder, field, energy);
    step.end = end_of(boulder, field, step.ground_m);
    if (step.end == BoulderEnd::Settled) {
        boulder.velocity = {};
        boulder.spin_m_s = 0;
    }
    return step;
}

}  // namespace

double energy_of(const Boulder& boulder) {
    return boulder_gravity_m_s2 * boulder.position.y + motion_energy_share * dot(boulder.velocity, boulder.velocity) +
           spin_energy_share * boulder.spin_m_s * boulder.spin_m_s;
}

Boulder release_boulder(const HeightField& field, const Trap& trap, int place, const JitterKey& key) {
    Rng rng(key.seed, "boulder", (std::uint64_t{key.trap_index} << 32U) + static_cast<unsigned>(key.released_before));
    const double sideways_m = rng.uniform(-release_sideways_jitter_m, release_sideways_jitter_m);
    const double along_m = rng.uniform(-release_along_jitter_m, release_along_jitter_m);
    const double size = rng.uniform(1 - radius_jitter_share, 1 + radius_jitter_share);
    const double push_m_s = rng.uniform(least_push_m_s, most_push_m_s);
    const double drift_m_s = rng.uniform(-push_sideways_jitter_m_s, push_sideways_jitter_m_s);

    const Vec2 aim = normalized(trap.target - trap.release);
    const Vec2 side = perpendicular(aim);
    const double lane_m = trap.boulders > 1 ? trap.spread_m * (place / (trap.boulders - 1.0) - 0.5) : 0;
    const Vec2 at = trap.release + side * (lane_m + sideways_m) + aim * along_m;
    const Vec3 velocity = at_height(aim * push_m_s + side * drift_m_s, 0);
    const double radius_m = trap.boulder_radius_m * size;
    const double ground_m = field.height_at(at);
    return {.position = at_height(at, (is_hole(ground_m) ? 0 : ground_m) + radius_m),
            .velocity = velocity,
            .radius_m = radius_m,
            .spin_m_s = length(velocity)};
}

[[gnu::flatten]] BoulderStep step_boulder(Boulder& boulder, const HeightField& field) {
    const double energy = energy_of(boulder);
    if (!boulder.airborne) gather_speed(boulder, normal_under(boulder, field));
    return move(boulder, field, energy);
}

[[gnu::flatten]] void step_together(std::span<Boulder> boulders, const HeightField& field,
                                    std::span<BoulderStep> steps) {
    std::array<Vec3, most_stepped_together> normals;
    std::array<double, most_stepped_together> energies{};
    for (std::size_t index = 0; index < boulders.size(); ++index)
        normals.at(index) = normal_under(boulders[index], field);
    for (std::size_t index = 0; index < boulders.size(); ++index) {
        energies[index] = energy_of(boulders[index]);
        if (!boulders[index].airborne) gather_speed(boulders[index], normals[index]);
    }
    for (std::size_t index = 0; index < boulders.size(); ++index)
        steps[index] = move(boulders[index], field, energies[index]);
}

}  // namespace deadfall
