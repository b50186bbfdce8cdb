#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/battlefield/coordinates.hpp"
#include "libgen/battlefield/game/game.hpp"

// What wins or loses a match, and the stages that guide its player. A mission's lists and a skirmish map's `victory`
// are read into the one form.
namespace deadfall {

inline constexpr double default_stage_radius_m = 6;

enum class ConditionList : std::uint8_t { Victory, Defeat, Stages };

enum class ConditionType : std::uint8_t {
    Unknown,
    DestroyAllEnemies,
    Survive,
    ControlStructures,
    CaptureStructures,
    DestroyStructures,
    EliminateCommanders,
    SurviveWaves,
    AccumulateResources,
    ClearUndeadZone,
    PurifyShrine,
    SurviveUndeadWave,
    EscortConvoy,
    ReachPosition,
    LoseCommander,
    LoseAllUnits,
    LoseStructure,
    OnlyCommanderRemaining,
    TimeLimit,
    LoseConvoy,
};

struct MatchCondition {
    std::string pointer;  // to its entry, or for one that the game supplies to where the entry would stand
    std::string name;     // of its type, as its list spells it
    ConditionType type = ConditionType::Unknown;
    bool supplied = false;         // by the game, for want of any in the file
    std::string_view lacking_key;  // one that its type needs. The game drops a condition that lacks one
    std::vector<const StructureType*> structures;
    int count = 1;               // of structures, commanders, waves or wagons
    std::string_view count_key;  // the key that gives it
    double duration_s = 0;
    std::map<std::string, int> resources;  // the amounts above 0
    std::string zone_id;
    std::optional<MapPoint> target;
    double target_radius_m = default_stage_radius_m;

    [[nodiscard]] bool is_kept() const { return type != ConditionType::Unknown && lacking_key.empty(); }
    [[nodiscard]] bool needs_zone() const {
        return type == ConditionType::ClearUndeadZone || type == ConditionType::PurifyShrine ||
               type == ConditionType::SurviveUndeadWave;
    }
};

struct Objectives {
    // As the file lists them, with those that the game drops, and then any that it supplies.
    std::vector<MatchCondition> victory;
    std::vector<MatchCondition> defeat;
    std::vector<MatchCondition> stages;
    bool needs_all = false;  // of the victory conditions, and not just one
    bool undead_count = false;
};

// The types that a mission's list may hold.
[[nodiscard]] std::vector<std::string_view> condition_names(ConditionList list);

[[nodiscard]] Objectives read_mission_objectives(const Json& mission, const Game& game);
[[nodiscard]] Objectives read_skirmish_objectives(const Json& map, const Game& game);

}  // namespace deadfall
