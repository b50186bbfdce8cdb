#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "libgen/dungeon/play/play_rules.hpp"

// Finds shortest plays. A play is searched as legs between the zones where something can happen.
namespace deadfall {

class Proof;

// The most states that a search for the very shortest play tries. Past that it settles for a short one.
inline constexpr std::size_t most_route_states = 200'000;

// From one zone to another, through none but plain ones.
struct PlayLeg {
    PlayZoneId from;
    PlayZoneId to;
    bool wrong_side = false;  // it ends at the back of a shortcut

    auto operator<=>(const PlayLeg&) const = default;
};

// A leg, or else a throw of a lever.
struct PlayStage {
    PlayLeg leg;
    LeverId lever;
};

struct StagedPlay {
    std::vector<PlayStage> stages;
    bool shortest = true;  // false where there were too many states to be sure
};

// How long legs are. A plain zone is only ever the start of a search or its end, and it is for the measure to know
// where in the zone those are.
class LegMeasure {
public:
    LegMeasure() = default;
    LegMeasure(const LegMeasure&) = delete;
    LegMeasure& operator=(const LegMeasure&) = delete;
    virtual ~LegMeasure() = default;

    // Each is quick, and never too long.
    [[nodiscard]] virtual double least_length(const PlayLeg& leg) = 0;
    [[nodiscard]] virtual double least_length_to_end(PlayZoneId from) = 0;
    // Nothing if the leg cannot be walked after all.
    [[nodiscard]] virtual std::optional<double> length(const PlayLeg& leg) = 0;
    // Whether measuring has cost so much that the search should settle for a short play.
    [[nodiscard]] virtual bool is_worn_out() const = 0;
};

enum class Detours : bool {
    WhereShorter,  // a key is fetched or a lever thrown whenever that shortens the play
    WhereNeeded    // only if the way is shut without
};

// To one of `ends`, by any links. Nothing if there is no such play, or if there are too many states to find one.
[[nodiscard]] std::optional<StagedPlay> play_to(const PlayRules& rules, LegMeasure& measure, PlayZoneId from,
                                                const Inventory& held, std::span<const PlayZoneId> ends,
                                                Detours detours);
// From the start to where the goal is out of reach. Nothing if none is, or if there are too many states to find it.
[[nodiscard]] std::optional<StagedPlay> stranding_stages(Proof& proof, LegMeasure& measure);
// The same with the fewest moves, for a graph that has no squares to measure.
[[nodiscard]] std::optional<Play> stranding_play(Proof& proof);

}  // namespace deadfall
