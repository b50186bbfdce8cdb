#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/document.hpp"
#include "libgen/sim/event.hpp"
#include "libgen/sim/rockfall/playfield.hpp"
#include "libgen/sim/rockfall/state.hpp"

namespace deadfall {

inline constexpr std::size_t most_troops = 256;

enum class RockfallCommand : std::uint8_t { Move, Stop, RollStones, TriggerRockfall };

inline constexpr std::array<std::string_view, 4> rockfall_command_names{"Move", "Stop", "RollStones",
                                                                        "TriggerRockfall"};
[[nodiscard]] std::string_view name_of(RockfallCommand command);

struct RockfallOrder {
    RockfallCommand command = RockfallCommand::Stop;
    TroopId troop;          // of all but TriggerRockfall
    Vec2 to;                // of Move
    std::string trap_id;    // of TriggerRockfall
    std::vector<Vec2> via;  // of Move: places to pass on the way, in order
    bool planned = false;   // of Move: those places are the corners of a route, to be followed with no search
};

struct OrderResult {
    bool accepted = true;
    std::string refusal;  // why not, in words
};

struct RockfallWorld;

// Traps, boulders and troops on one piece of ground, in fixed steps of game time. A copy is a run of its own.
// The ground must outlive the simulator and its copies.
class RockfallSim {
public:
    // Throws Error for more than `most_troops`, or a troop with no soldiers, health or speed.
    RockfallSim(const Playfield& field, RockfallSetup setup);

    // One tick: troops, traps, mission timers, and then boulders.
    void step();
    // Takes effect at once. A refusal is also an event.
    OrderResult order(const RockfallOrder& order);

    [[nodiscard]] const RockfallSetup& setup() const;
    [[nodiscard]] const RockfallState& state() const { return state_; }
    // Every event since tick 0, or since the last take_events().
    [[nodiscard]] std::span<const Event> events() const { return events_; }
    [[nodiscard]] std::vector<Event> take_events();
    // Whether Roll Stones is on offer to the troop.
    [[nodiscard]] bool stones_ready(TroopId troop) const;
    // Not valid() for an unknown id.
    [[nodiscard]] TroopId troop_named(std::string_view id) const;
    [[nodiscard]] TrapId trap_named(std::string_view id) const;

    // A snapshot, with traps and boulders under `rockfall`.
    [[nodiscard]] Json save() const;
    // Throws Error, and changes nothing, unless the snapshot is sound and of the same ground and setup. See
    // is_taken_on_trust() for the one exception.
    void restore(const Document& snapshot);

private:
    std::shared_ptr<const RockfallWorld> world_;
    RockfallState state_;
    std::vector<Event> events_;
};

}  // namespace deadfall
