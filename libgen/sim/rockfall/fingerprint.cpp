#include "libgen/sim/rockfall/fingerprint.hpp"

#include <fmt/core.h>

#include <bit>

#include "libgen/core/rng.hpp"

namespace deadfall {
namespace {

class Fingerprint {
public:
    void add(std::initializer_list<double> numbers) {
        for (const double number : numbers) mix(std::bit_cast<std::uint64_t>(number + 0.0));
    }
    void add(std::initializer_list<int> numbers) {
        for (const int number : numbers) mix(static_cast<std::uint32_t>(number));
    }
    void add(std::string_view text) { mix(stable_hash(text)); }
    void mix(std::uint64_t bits) { hash_ = std::rotl((hash_ ^ bits) * 0x9E3779B97F4A7C15U, 31); }
    [[nodiscard]] std::string text() const { return fmt::format("{:016x}", hash_); }

private:
    std::uint64_t hash_ = 0;
};

}  // namespace

std::string fingerprint_of(const Ground& ground, const RockfallSetup& setup) {
    Fingerprint print;
    print.add({ground.field.width(), ground.field.height(), static_cast<int>(setup.frame.system)});
    print.add({ground.field.cell_m});
    // A hole's bits differ between platforms.
    for (const float height_m : ground.field.heights_m.values()) print.add({is_hole(height_m) ? 1e300 : height_m});
    for (const CellFlags flags : ground.flags.values()) print.mix(flags & cell_flag::walkable);
    for (const Trap& trap : setup.traps) {
        print.add(trap.id);
        print.add({trap.release.x, trap.release.z, trap.target.x, trap.target.z, trap.radius_m, trap.spread_m,
                   trap.interval_s, trap.boulder_radius_m, trap.casualty_fraction, trap.rearm_s});
        print.add({static_cast<int>(trap.trigger), trap.owner_id, trap.boulders, trap.damage, trap.ai_min_targets});
    }
    for (const Owner& owner : setup.owners) print.add({owner.id, owner.team, owner.ai ? 1 : 0, owner.undead ? 1 : 0});
    for (const Troop& troop : setup.troops) {
        print.add(troop.id);
        print.add(troop.group);
        print.add({troop.owner_id, troop.kind.soldiers, troop.kind.health});
        print.add({troop.kind.speed_m_s, troop.start.x, troop.start.z});
    }
    for (const TimedRelease& timer : setup.timers) {
        print.add(timer.trap_id);
        print.add({timer.time_s});
    }
    print.mix(setup.jitter_seed);
    return print.text();
}

std::string field_fingerprint_of(const Playfield& field, const RockfallSetup& setup) {
    Fingerprint print;
    const BoulderPhysics& physics = field.physics();
    print.add({physics.gravity_m_s2, physics.rolling_resistance, physics.top_speed_m_s, physics.bend_keeps_share,
               physics.lift_off_gap_m, physics.landing_keeps_share, physics.bounce_restitution,
               physics.least_bounce_m_s, physics.settle_speed_m_s, physics.lethal_speed_m_s, physics.troop_reach_m,
               physics.strike_headroom_m, physics.least_push_m_s, physics.most_push_m_s});
    for (const BridgeDeck& deck : field.ground().decks) print.add({deck.start_m, deck.end_m, deck.arch_m});
    for (const Troop& troop : setup.troops) print.add({troop.kind.soldiers_of_type.value_or(troop.kind.soldiers)});
    const OpenCells open = field.navigation().of({.troop = {.enters_forests = false}}).open_cells();
    for (int z = 0; z < open.frame().height; ++z) {
        for (int x = 0; x < open.frame().width; ++x) print.mix(open.walkable({x, z}) ? 1 : 0);
    }
    return print.text();
}

}  // namespace deadfall
