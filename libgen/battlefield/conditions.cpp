#include "libgen/battlefield/conditions.hpp"

#include <algorithm>
#include <array>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

struct ConditionRow {
    ConditionList list;
    std::string_view name;
    ConditionType type;
    std::string_view count_key = {};
    std::string_view needed_key = {};
};

constexpr auto condition_rows = [] {
    using enum ConditionList;
    using enum ConditionType;
    return std::to_array<ConditionRow>({
        {Victory, "destroy_all_enemies", DestroyAllEnemies},
        {Victory, "survive_duration", Survive, {}, "duration"},
        {Victory, "control_structures", ControlStructures, "min_count"},
        {Victory, "capture_structures", CaptureStructures, "min_count"},
        {Victory, "eliminate_commanders", EliminateCommanders},
        {Victory, "survive_waves", SurviveWaves, "wave_count"},
        {Victory, "accumulate_resources", AccumulateResources, {}, "resources"},
        {Victory, "clear_undead_zone", ClearUndeadZone, {}, "zone_id"},
        {Victory, "purify_shrine", PurifyShrine, {}, "zone_id"},
        {Victory, "survive_undead_wave", SurviveUndeadWave, "wave_count", "zone_id"},
        {Victory, "escort_convoy", EscortConvoy, "min_count"},
        {Defeat, "lose_commander", LoseCommander},
        {Defeat, "lose_all_units", LoseAllUnits},
        {Defeat, "lose_structure", LoseStructure},
        {Defeat, "only_commander_remaining", OnlyCommanderRemaining},
        {Defeat, "time_limit", TimeLimit, {}, "duration"},
        {Defeat, "lose_convoy", LoseConvoy, "min_count"},
        {Stages, "reach_position", ReachPosition, {}, "target"},
        {Stages, "capture_structures", CaptureStructures, "required_count", "structure_types"},
        {Stages, "control_structures", ControlStructures, "required_count", "structure_types"},
        {Stages, "destroy_structures", DestroyStructures, "required_count", "structure_types"},
        {Stages, "eliminate_commanders", EliminateCommanders, "required_count"},
        {Stages, "survive_time", Survive},
        {Stages, "survive_waves", SurviveWaves, "wave_count"},
        {Stages, "accumulate_resources", AccumulateResources, {}, "resources"},
    });
}();

// With no names, barracks count. A stage has no such default, and takes no aliases.
std::vector<const StructureType*> structures_named(std::span<const Json> names, ConditionList list, const Game& game) {
    const bool is_stage = list == ConditionList::Stages;
    if (names.empty() && !is_stage) return {game.structure("barracks")};
    std::vector<const StructureType*> types;
    for (const Json& name : names) {
        const std::string word = lower_case(trimmed(name.text()));
        const StructureType* type = game.structure(word);
        const bool is_new = std::find(types.begin(), types.end(), type) == types.end();
        if (type != nullptr && is_new && (!is_stage || type->name == word)) types.push_back(type);
    }
    return types;
}

MatchCondition read_condition(const Json& entry, std::string pointer, ConditionList list, const Game& game) {
    MatchCondition condition{.pointer = std::move(pointer), .name = lower_case(trimmed(entry["type"].text()))};
    const auto* const row = std::find_if(condition_rows.begin(), condition_rows.end(), [&](const ConditionRow& known) {
        return known.list == list && known.name == condition.name;
    });
    if (row == condition_rows.end()) return condition;
    condition.type = row->type;
    condition.count_key = row->count_key;
    if (!row->count_key.empty() && entry[row->count_key].is_integer()) {
        condition.count = std::max(entry[row->count_key].small_integer(), 1);
    }
    std::span<const Json> names = entry["structure_types"].items();
    if (names.empty() && entry["structure_type"].is_text()) names = {&entry["structure_type"], 1};
    condition.structures = structures_named(names, list, game);
    condition.duration_s = game::bounded(entry["duration"]);
    for (const Field& resource : game::resources().fields) {
        const int amount = entry["resources"][resource.key].small_integer();
        if (amount > 0) condition.resources[std::string(resource.key)] = amount;
    }
    condition.zone_id = trimmed(entry["zone_id"].text());
    if (entry["target"].is_object()) condition.target = game::read_xz(entry["target"]);
    if (entry["target_radius"].is_number()) condition.target_radius_m = game::bounded(entry["target_radius"]);

    const std::string_view key = row->needed_key;
    if ((key == "duration" && !entry[key].is_number()) || (key == "resources" && condition.resources.empty()) ||
        (key == "zone_id" && condition.zone_id.empty()) || (key == "target" && !condition.target) ||
        (key == "structure_types" && names.empty())) {
        condition.lacking_key = key;
    }
    return condition;
}

std::vector<MatchCondition> read_conditions(const Json& entries, const std::string& pointer, ConditionList list,
                                            const Game& game) {
    std::vector<MatchCondition> conditions;
    for (std::size_t index = 0; index < entries.items().size(); ++index) {
        if (!entries.at(index).is_object()) continue;
        conditions.push_back(read_condition(entries.at(index), child_pointer(pointer, index), list, game));
    }
    return conditions;
}

void supply_if_none(std::vector<MatchCondition>& conditions, std::initializer_list<const char*> names,
                    const std::string& pointer, ConditionList list, const Game& game) {
    if (std::any_of(conditions.begin(), conditions.end(), [](const MatchCondition& one) { return one.is_kept(); }))
        return;
    for (const char* name : names) {
        conditions.emplace_back(read_condition(Json::object({{"type", name}}), pointer, list, game)).supplied = true;
    }
}

}  // namespace

std::vector<std::string_view> condition_names(ConditionList list) {
    std::vector<std::string_view> names;
    for (const ConditionRow& row : condition_rows) {
        if (row.list == list) names.push_back(row.name);
    }
    return names;
}

Objectives read_mission_objectives(const Json& mission, const Game& game) {
    using enum ConditionList;
    Objectives objectives{
        .victory = read_conditions(mission["victory_conditions"], "/victory_conditions", Victory, game),
        .defeat = read_conditions(mission["defeat_conditions"], "/defeat_conditions", Defeat, game),
        .stages = read_conditions(mission["stages"], "/stages", Stages, game),
        .needs_all = lower_case(trimmed(mission["victory_mode"].text())) == "all",
        .undead_count = mission["include_ambient_undead"].boolean()};
    for (MatchCondition& condition : objectives.victory) {
        if (condition.type == ConditionType::DestroyAllEnemies) condition.structures = {game.structure("barracks")};
    }
    supply_if_none(objectives.victory, {"destroy_all_enemies"}, "/victory_conditions", Victory, game);
    supply_if_none(objectives.defeat, {"lose_commander", "only_commander_remaining"}, "/defeat_conditions", Defeat,
                   game);
    return objectives;
}

Objectives read_skirmish_objectives(const Json& map, const Game& game) {
    using enum ConditionList;
    const Fields victory = Fields(map, game.map_shape()).object("victory");
    const auto condition_of = [&](std::string_view name, std::string pointer, ConditionList list) {
        Json entry = victory.json().is_object() ? victory.json() : Json::object();
        entry.erase("undead_objectives");
        entry.erase("defeat_conditions");
        entry.set("type", name);
        entry.set("structure_types", victory.value("key_structures"));
        return read_condition(entry, std::move(pointer), list, game);
    };
    Objectives objectives{.needs_all = true};
    const std::string_view type = victory.choice("type");
    if (type == "undead_zones") {
        objectives.victory =
            read_conditions(victory.value("undead_objectives"), "/victory/undead_objectives", Victory, game);
    } else {
        const std::string_view name =
            type == "elimination" ? "destroy_all_enemies" : (type == "survive_time" ? "survive_duration" : type);
        MatchCondition& condition = objectives.victory.emplace_back(condition_of(name, "/victory", Victory));
        condition.name = type;
        condition.supplied = !victory.has("type");
    }
    // The lobby gives every seat a commander, so only this defeat can be true at the start.
    const std::span<const Json> defeats = victory.value("defeat_conditions").items();
    const auto lost_structures = std::find_if(defeats.begin(), defeats.end(), [](const Json& name) {
        return lower_case(trimmed(name.text())) == "no_key_structures";
    });
    if (lost_structures != defeats.end()) {
        const auto index = static_cast<std::size_t>(lost_structures - defeats.begin());
        objectives.defeat
            .emplace_back(condition_of("lose_structure", child_pointer("/victory/defeat_conditions", index), Defeat))
            .name = "no_key_structures";
    }
    return objectives;
}

}  // namespace deadfall
