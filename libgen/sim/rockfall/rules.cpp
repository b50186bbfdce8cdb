#include "libgen/sim/rockfall/rules.hpp"

#include <algorithm>
#include <cmath>

namespace deadfall {

Owner owner_in(std::span<const Owner> owners, int id) {
    const auto found = std::find_if(owners.begin(), owners.end(), [&](const Owner& owner) { return owner.id == id; });
    return found != owners.end() && id != neutral_owner ? *found : Owner{.id = id};
}

Mover mover_of(std::span<const Owner> owners, int owner_id, const TroopClass& troop) {
    const Owner own = owner_in(owners, owner_id);
    Mover mover{.troop = troop, .side = {owner_id}, .ai = own.ai};
    for (const Owner& other : owners) {
        if (other.id != owner_id && !hostile(own, other)) mover.side.push_back(other.id);
    }
    std::sort(mover.side.begin(), mover.side.end());
    return mover;
}

int strike_damage(const Trap& trap, const TroopKind& kind, double speed_m_s) {
    // 0.22 of 1000 is 220, though the product comes out a hair to one side of it.
    constexpr double rounding_slack = 1e-6;
    const double fraction = trap.casualty_fraction * kind.health;
    const double lane = soldiers_in_a_lane * kind.health / kind.soldiers_of_type.value_or(kind.soldiers);
    const double share = std::ceil(std::min(fraction, lane) - rounding_slack);
    const double factor = std::clamp(speed_m_s / full_damage_speed_m_s, least_damage_factor, most_damage_factor);
    const double scaled = std::max(std::round(std::max<double>(share, trap.damage) * factor), 1.0);
    return static_cast<int>(std::min(scaled, std::floor(fraction + rounding_slack)));
}

int soldiers_left(const TroopKind& kind, int health) {
    return static_cast<int>((std::int64_t{health} * kind.soldiers + kind.health - 1) / kind.health);
}

Vec2 push_spot_of(const Trap& trap) {
    return trap.release - normalized(trap.target - trap.release) * (push_spot_boulder_radii * trap.boulder_radius_m);
}

double pile_tip_share(const TrapState& trap) {
    if (trap.boulders_waiting > 0) return 1;
    return trap.pusher.valid() && !trap.approaching ? clamp01(1 - seconds_in(trap.push_left) / rockfall_push_s) : 0;
}

double BoulderState::sunk_share() const {
    return clamp01((seconds_in(at_rest) - (rockfall_settled_linger_s - rubble_sink_s)) / rubble_sink_s);
}

}  // namespace deadfall
