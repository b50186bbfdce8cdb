// Who takes part in a mission, what its commanders say, and what the game's own tools ask of one.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

void check_has_enemy(const MissionSurvey& survey, Reporter out) {
    const std::vector<MissionOwner>& owners = survey.mission.owners;
    const int team = owners.front().team_id;
    if (!survey.mission.is_one_team()) return;
    out.add(owners.back().pointer + "/team_id",
            fmt::format("the game refuses the mission, as every owner is on team {}", team),
            "put an AI on another team; those with no `team_id` take 1, 2 and so on");
}

constexpr Rule one_team{
    .id = RuleId("one-team"),
    .summary = "A mission has several owners, and all are on one team.",
    .why = "Nobody has an enemy, and the game refuses to start it.",
    .bad = R"({"player_setup": {"team_id": 1}, "ai_setups": [{"team_id": 1}]})",
    .mended = R"({"player_setup": {"team_id": 1}, "ai_setups": [{"team_id": 2}]})",
    .setting = example::raid,
    .check = check_has_enemy,
};

void check_undeclared_owners(const MissionSurvey& survey, Reporter out) {
    std::map<int, std::size_t> things_of;
    for (const Spawn& spawn : survey.map().spawns) ++things_of[spawn.player_id];
    for (const Structure& structure : survey.map().structures) ++things_of[structure.player_id];
    std::erase_if(things_of, [](const auto& owner) { return owner.first <= 0; });
    if (const int human = human_owner_in(survey.map()); human != human_owner) {
        out.add("/player_setup",
                fmt::format("{} has nothing for owner 1, so the game gives the human what it has for owner {}, and "
                            "nothing is proved of victory or defeat",
                            survey.map_name, human),
                R"(give the player's commander "player_id": 1 in the map)")
            .part = Part::Key;
        things_of.erase(human);
    }
    std::erase_if(things_of, [&](const auto& owner) { return survey.mission.owner(owner.first) != nullptr; });
    if (things_of.empty()) return;
    const auto& [owner, things] = *things_of.begin();
    out.add("/ai_setups",
            fmt::format("this mission does not set up owner {}, so the {} that {} gives it turn neutral{}", owner,
                        counted(things, "troop or structure", "troops and structures"), survey.map_name,
                        things_of.size() > 1 ? ", as do those of " + counted(things_of.size() - 1, "more owner") : ""),
            R"(entries of `ai_setups` are owners 2, 3 and so on: add one, or write "player_id": -1 in the map)")
        .part = Part::Key;
}

constexpr Rule owner_undeclared{
    .id = RuleId("owner-undeclared"),
    .severity = Severity::Warning,
    .summary = "A mission's map gives troops or structures to an owner that the mission does not set up.",
    .why = "They silently turn neutral. And where the map has owners but no owner 1, the human is given the lowest.",
    .bad = R"({"ai_setups": [], "victory_conditions": [{"type": "survive_duration", "duration": 60}]})",
    .mended = R"({"ai_setups": [{}], "victory_conditions": [{"type": "survive_duration", "duration": 60}]})",
    .setting = example::raid,
    .check = check_undeclared_owners,
};

void check_commanders(const MissionSurvey& survey, Reporter out) {
    std::map<int, std::vector<const Spawn*>> commanders_of;
    for (const Spawn& spawn : survey.map().spawns) {
        std::vector<const Spawn*>& commanders = commanders_of[spawn.player_id];
        // A type that we do not know may be a later commander.
        if (spawn.kind == nullptr || spawn.kind->commander) commanders.push_back(&spawn);
    }
    const std::vector<MatchCondition>& defeats = survey.mission.objectives.defeat;
    const bool loses_without = std::any_of(defeats.begin(), defeats.end(), [](const MatchCondition& one) {
        return one.type == ConditionType::LoseCommander;
    });
    for (const MissionOwner& owner : survey.mission.owners) {
        const bool has_spawns = commanders_of.contains(owner.owner_id);
        const std::vector<const Spawn*>& commanders = commanders_of[owner.owner_id];
        // The player's lack of one is then `defeat-at-start`.
        if (commanders.empty() && (owner.is_ai || !loses_without)) {
            Diagnostic& found =
                out.add(owner.pointer,
                        fmt::format("owner {} has no commander in the `spawns` of {}", owner.owner_id, survey.map_name),
                        fmt::format(R"(add one there with "player_id": {})", owner.owner_id));
            if (!has_spawns) found.severity = Severity::Note;
        }
        const auto is_foreign = [&](const Spawn* one) {
            return one->kind != nullptr && !one->kind->nation.empty() && one->kind->nation != owner.nation;
        };
        const bool names_nation = value_at(survey.mission.source, owner.pointer + "/nation") != nullptr;
        if (!names_nation || commanders.empty() || !std::all_of(commanders.begin(), commanders.end(), is_foreign))
            continue;
        out.add(
               owner.pointer + "/nation",
               fmt::format("owner {} is {}, and has no commander of that nation", owner.owner_id, ticked(owner.nation)),
               fmt::format("the game's tests ask for one in campaigns; {} in the map is {}",
                           commanders.front()->pointer, ticked(commanders.front()->type)))
            .severity = Severity::Note;
    }
}

constexpr Rule commander_missing{
    .id = RuleId("commander-missing"),
    .severity = Severity::Warning,
    .summary = "One of a mission's owners has troops in the map, but no commander.",
    .why =
        "A mission's commanders come only from the map's `spawns`, and a side is usually defeated when it has none. "
        "For an owner with no troops in the map, or with a commander of another nation, it is a note.",
    .bad = R"({"ai_setups": [{}, {}]})",
    .mended = R"({"ai_setups": [{}]})",
    .setting = {example::mission.file, example::mission.text, "map.json", R"({"spawns": [
 {"type": "carthage_bow_commander", "x": 5, "z": 5, "player_id": 1},
 {"type": "roman_field_commander", "x": 45, "z": 45, "player_id": 2},
 {"type": "archer", "x": 5, "z": 45, "player_id": 3}]})"},
    .check = check_commanders,
};

void check_speaker(const MissionSurvey& survey, std::set<const UnitType*>& on_map_or_told, const std::string& name,
                   const std::string& pointer, Reporter out) {
    const Game& game = *survey.mission.game;
    const UnitType* speaker = game.unit(lower_case(trimmed(name)));
    if (speaker == nullptr || !speaker->commander) {
        suggest(out.add(pointer,
                        name.empty() ? "this message has no `speaker`" : ticked(name) + " is no commander that we know",
                        name.empty() ? "name a commander's unit type" : how_to_declare("commanders", name)),
                name, game.commander_names.choices);
    } else if (survey.battlefield != nullptr && on_map_or_told.insert(speaker).second) {
        out.add(pointer, fmt::format("{} speaks, but is not in the `spawns` of {}", ticked(name), survey.map_name),
                "name a commander who is there");
    }
}

void check_messages(const MissionSurvey& survey, Reporter out) {
    std::set<const UnitType*> on_map;
    if (survey.battlefield != nullptr) {
        for_each_entry(survey.map().source, "", "spawns", [&](const Json& spawn, const std::string& /*pointer*/) {
            for (const char* key : {"type", "commander_id"})
                on_map.insert(survey.mission.game->unit(lower_case(trimmed(spawn[key].text()))));
        });
    }
    std::set<std::string_view> ids;
    for_each_entry(
        survey.mission.source, "", "commander_messages", [&](const Json& message, const std::string& pointer) {
            const std::string_view id = trimmed(message["id"].text());
            if (id.empty() || !ids.insert(id).second) {
                out.add(pointer + "/id",
                        id.empty() ? "this message has no `id`" : "an earlier message has the id " + ticked(id),
                        "give each its own id");
            }
            if (trimmed(message["text"].text()).empty())
                out.add(pointer + "/text", "this message has no `text`", "add what is said");
            if (message["duration"].is_number() && message["duration"].number() <= 0) {
                out.add(pointer + "/duration", "this message is shown for no time",
                        "give seconds above 0, or leave `duration` out");
            }
            check_speaker(survey, on_map, message["speaker"].text(), pointer + "/speaker", out);
        });
}

constexpr Rule faulty_message{
    .id = RuleId("faulty-message"),
    .severity = Severity::Warning,
    .summary = "A commander's message lacks its own id, its text or its time, or its speaker is not on the map.",
    .why = "The player does not get it as written, and the game's content validator rejects most such missions.",
    .bad = R"({"commander_messages": [{"id": "open", "speaker": "roman_veteran_consul", "text": "Hold!"}]})",
    .mended = R"({"commander_messages": [{"id": "open", "speaker": "roman_field_commander", "text": "Hold!"}]})",
    .setting = example::raid,
    .check = check_messages,
};

// A neutral barracks can be captured in play, but the game's validator counts only those of the AIs.
void check_capture_counts(const MissionSurvey& survey, Reporter out) {
    const auto is_an_ais = [&](const Structure& one) {
        return one.is_barracks() && one.player_id != human_owner && survey.mission.owner(one.player_id) != nullptr;
    };
    const std::vector<Structure>& structures = survey.map().structures;
    auto of_ais = std::count_if(structures.begin(), structures.end(), is_an_ais);
    for (const MissionOwner& owner : std::span(survey.mission.owners).subspan(1)) {
        for (const MissionBuilding& building : owner.buildings)
            of_ais += building.kind->role == StructureRole::Barracks ? 1 : 0;
    }
    // To ask for more than there are at all is `victory-impossible`.
    const auto capturable = of_ais + std::count_if(structures.begin(), structures.end(), [&](const Structure& one) {
                                return one.is_barracks() && survey.mission.owner(one.player_id) == nullptr;
                            });
    for (const MatchCondition& condition : survey.mission.objectives.victory) {
        if (condition.type != ConditionType::CaptureStructures || condition.count <= of_ais ||
            condition.count > capturable)
            continue;
        out.add(condition.pointer + "/min_count",
                fmt::format("the game's content validator rejects a capture of {} barracks where the AIs have {}",
                            condition.count, of_ais),
                "ask for fewer, or give an AI another");
    }
}

void check_completeness(const MissionSurvey& survey, Reporter out) {
    constexpr int largest_tested_side = 800;
    const Json& root = survey.mission.source;
    const Objectives& objectives = survey.mission.objectives;
    std::vector<std::string> needed;
    for (const char* key : {"id", "title"}) {
        if (trimmed(root[key].text()).empty()) needed.push_back(ticked(key));
    }
    if (root["victory_conditions"].size() == 0) needed.emplace_back("`victory_conditions`");
    if (!needed.empty()) {
        out.add("", fmt::format("the game's content validator rejects a mission with no {}", listed(needed, "or")),
                "add what it asks for");
    }

    if (survey.battlefield != nullptr) check_capture_counts(survey, out);

    std::vector<std::string> usual;
    if (!root["player_setup"].has("nation")) usual.emplace_back("a `nation` for the player");
    for (const auto& [type, name] : {std::pair(ConditionType::LoseCommander, "lose_commander"),
                                     std::pair(ConditionType::OnlyCommanderRemaining, "only_commander_remaining")}) {
        const auto declares = [wanted = type](const MatchCondition& one) {
            return one.type == wanted && !one.supplied;
        };
        if (std::none_of(objectives.defeat.begin(), objectives.defeat.end(), declares))
            usual.push_back("the defeat " + ticked(name));
    }
    for (const std::string_view moment : {"mission_start", "mission_victory", "mission_defeat"}) {
        const std::span<const Json> messages = root["commander_messages"].items();
        const auto is_for_it = [&](const Json& message) {
            return lower_case(trimmed(message["trigger"]["type"].text())) == moment;
        };
        if (std::none_of(messages.begin(), messages.end(), is_for_it))
            usual.push_back("a message at " + ticked(moment));
    }
    if (objectives.victory.size() > 1 && !objectives.needs_all)
        usual.emplace_back(R"("victory_mode": "all" where there are several victory conditions)");
    if (survey.battlefield != nullptr &&
        std::max(survey.map().frame.width, survey.map().frame.height) > largest_tested_side) {
        usual.push_back(fmt::format("a map of at most {} cells a side", largest_tested_side));
    }
    if (usual.empty()) return;
    out.add("", "the game's own checks also look for " + listed(usual, "and"), "the mission plays as it is").severity =
        Severity::Note;
}

constexpr Rule mission_incomplete{
    .id = RuleId("mission-incomplete"),
    .severity = Severity::Warning,
    .summary =
        "A mission has no `id`, `title` or victory condition, or asks for more captures than its AIs have barracks.",
    .why =
        "The game plays it, but its content validator rejects it. What that validator only warns of, and what the "
        "game's tests "
        "ask of a shipped mission, is a note.",
    .bad = R"({"title": ""})",
    .mended = R"({"defeat_conditions": [{"type": "lose_commander"}, {"type": "only_commander_remaining"}],
 "commander_messages": [
  {"id": "open", "speaker": "roman_field_commander", "text": "Hold!", "trigger": {"type": "mission_start"}},
  {"id": "won", "speaker": "roman_field_commander", "text": "Fall back!", "trigger": {"type": "mission_victory"}},
  {"id": "lost", "speaker": "roman_field_commander", "text": "Rome stands.", "trigger": {"type": "mission_defeat"}}]})",
    .setting = example::raid,
    .check = check_completeness,
};

}  // namespace

Rules mission_setup_rules() { return {&one_team, &faulty_message, &mission_incomplete}; }

Rules mission_owner_rules() { return {&owner_undeclared, &commander_missing}; }

}  // namespace deadfall
