#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "validators/battlefield/player_reach.hpp"

// Whether a player can meet a victory condition or a stage on this map, and whether a defeat holds at the start.
// None of it asks who would win a fight.
namespace deadfall {

// A builder harvests from the nearest open cell, if that is no further than this from the prop.
inline constexpr double harvest_reach_cells = 4;

struct Outlook {
    enum class Kind : std::uint8_t {
        Open,      // it does not hold at the start, and it can come to
        Doubtful,  // it can be met, but hardly in the way that was meant
        Impossible,
        HoldsAtStart,
    };
    Kind kind = Kind::Open;
    std::string_view key;  // of the condition's entry, if one key is to blame
    std::string why;       // follows a colon: "it asks for 99 waves, and there are 3"
    std::string help;

    [[nodiscard]] static Outlook impossible(std::string_view key, std::string why, std::string help);
    [[nodiscard]] static Outlook holds_at_start(std::string_view key, std::string why, std::string help);
};

class ObjectiveProver {
public:
    ObjectiveProver(const Match& match, int player);

    // The condition must be one that the game keeps.
    [[nodiscard]] Outlook outlook_of(const MatchCondition& condition, ConditionList list);

private:
    // Something that must be got to, with its name for a message.
    struct Target {
        std::string what;
        Destination place;
    };

    [[nodiscard]] static std::string types_text(const MatchCondition& condition);
    [[nodiscard]] bool is_enemy(int owner_id) const;
    [[nodiscard]] std::string nation_of(const Structure& structure) const;
    [[nodiscard]] Target target_of(const Structure& structure) const;
    [[nodiscard]] std::vector<Target> enemy_commanders() const;
    [[nodiscard]] int owned(const MatchCondition& condition) const;
    [[nodiscard]] bool has_commander() const;
    [[nodiscard]] std::optional<double> time_limit_s() const;

    // Impossible unless `needed` of the targets can be got to. `noun` is what they are, in the plural.
    Outlook reach_some(std::span<const Target> targets, int needed, std::string_view noun, std::string_view key);
    Outlook in_time(double needed_s, std::string_view what, std::string_view key) const;

    Outlook destroy_all(const MatchCondition& condition);
    Outlook destroy(const MatchCondition& condition);
    Outlook control(const MatchCondition& condition);
    Outlook capture(const MatchCondition& condition);
    Outlook eliminate_commanders(const MatchCondition& condition);
    Outlook survive_waves(const MatchCondition& condition);
    Outlook harvest(const std::string& resource, int amount);
    Outlook undead_zone(const MatchCondition& condition);
    Outlook escort(const MatchCondition& condition);
    Outlook reach_position(const MatchCondition& condition);
    [[nodiscard]] Outlook defeat(const MatchCondition& condition) const;

    const Match* match_;
    int player_;
    PlayerReach reach_;
    BarrierNamer namer_;
};

}  // namespace deadfall
