#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "libgen/dungeon/play/bypasses.hpp"
#include "libgen/dungeon/play/play_words.hpp"
#include "libgen/dungeon/play/state_space.hpp"

// Proves a graph against every order of play. A play begins at the start and ends on reaching the goal.
namespace deadfall {

enum class PlayOutcome : std::uint8_t {
    Sound,       // whatever the party does, it can still reach the goal
    Strands,     // some play reaches the goal, and another gets to where none can
    Unwinnable,  // no play reaches the goal
    Incomplete   // there are too many states to tell
};

// The graph must outlive it.
class Proof {
public:
    explicit Proof(const PlayGraph& graph);
    Proof(const Proof&) = delete;
    Proof& operator=(const Proof&) = delete;

    [[nodiscard]] PlayOutcome outcome() const { return outcome_; }
    [[nodiscard]] const PlayRules& rules() const { return rules_; }

    // Of a graph that strands: whether the goal is out of reach in a state that some play comes to. Unless it knows
    // every stranding, this holds only where that is plain to see.
    [[nodiscard]] bool knows_every_stranding() const { return space_.has_value(); }
    [[nodiscard]] bool is_stranded(PlayZoneId zone, const Inventory& held) const;
    // Of a graph that strands: a test of whether a state leads on to such a one. Empty if there are too many to tell.
    [[nodiscard]] std::function<bool(PlayZoneId, const Inventory&)> leads_to_stranding();

    // By zone: whether the party can get there from the start, were it free to walk on past the goal. Nothing if
    // there are too many states to tell.
    [[nodiscard]] std::optional<std::vector<bool>> zones_in_reach() const;
    // Of a graph that strands: the same for a play, from a state where it is stranded.
    [[nodiscard]] std::optional<std::vector<bool>> zones_in_reach(PlayZoneId zone, const Inventory& held) const;
    // Whether every play that reaches the goal passes a secret door. Nothing if there are too many states to tell.
    [[nodiscard]] std::optional<bool> goal_needs_secret() const;

private:
    void search(std::size_t most_steps);
    void search(StateSpace::Search way, std::size_t most_steps);
    [[nodiscard]] bool strands_plainly() const;

    PlayRules rules_;
    LinkMask play_links_;
    std::optional<StateSpace> space_;  // none where the outcome was known without one
    PlayStates stranded_;
    PlayOutcome outcome_ = PlayOutcome::Incomplete;
};

}  // namespace deadfall
