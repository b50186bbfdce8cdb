// Whether a mission, or a skirmish by its map's `victory`, can be won, and is neither won nor lost as it starts.
#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/objective_proofs.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

// The lobby starts no match on a map with too few seats, and `not-a-skirmish` says so.
bool has_victory_to_prove(const MapSurvey& survey) {
    return survey.is_skirmish() && survey.map.source["victory"].is_object() &&
           survey.match().players.size() >= (survey.map.undead_zones.empty() ? 2U : 1U);
}

struct ConditionProof {
    const MatchCondition* condition = nullptr;
    Outlook outlook;
};

// Of the conditions that the game keeps. In a skirmish, each has the outlook of the first seat for which it is not
// open.
struct ConditionProofs {
    std::vector<ConditionProof> victory;
    std::vector<ConditionProof> defeat;
    std::vector<ConditionProof> stages;
    const Json* source;
    bool needs_all = true;
    // A mission with no conditions of its own is taken to be unfinished, and its faults are only warnings.
    bool is_draft = false;

    explicit ConditionProofs(const MissionSurvey& survey)
        : source(&survey.mission.source),
          needs_all(survey.mission.objectives.needs_all),
          is_draft(!source->has("victory_conditions") && !source->has("defeat_conditions")) {
        // Who then has what is not what the mission says, and `owner-undeclared` has said so.
        if (human_owner_in(survey.map()) != human_owner) return;
        prove(survey.match(), human_owner);
        // Where the game drops every condition of a list, that is why it supplies its own, and has been reported.
        for (auto [proofs, key] :
             {std::pair(&victory, "victory_conditions"), std::pair(&defeat, "defeat_conditions")}) {
            if ((*source)[key].size() > 0)
                std::erase_if(*proofs, [](const ConditionProof& proof) { return proof.condition->supplied; });
        }
    }

    explicit ConditionProofs(const MapSurvey& survey) : source(&survey.map.source) {
        if (!has_victory_to_prove(survey)) return;
        for (const auto& [seat, player] : survey.match().players) prove(survey.match(), seat);
    }

    void prove(const Match& match, int player) {
        ObjectiveProver prover(match, player);
        const auto prove_list = [&](const std::vector<MatchCondition>& conditions, ConditionList list,
                                    std::vector<ConditionProof>& proofs) {
            std::size_t next = 0;
            for (const MatchCondition& condition : conditions) {
                if (!condition.is_kept()) continue;
                if (next == proofs.size()) proofs.push_back({&condition, {}});
                Outlook& outlook = proofs[next++].outlook;
                if (outlook.kind == Outlook::Kind::Open) outlook = prover.outlook_of(condition, list);
            }
        };
        prove_list(match.objectives.victory, ConditionList::Victory, victory);
        prove_list(match.objectives.defeat, ConditionList::Defeat, defeat);
        prove_list(match.objectives.stages, ConditionList::Stages, stages);
    }

    [[nodiscard]] bool all_victories_are(Outlook::Kind kind) const {
        return std::all_of(victory.begin(), victory.end(),
                           [&](const ConditionProof& proof) { return proof.outlook.kind == kind; });
    }

    // `verdict` follows the condition's name: "can never be met".
    Diagnostic& tell(const ConditionProof& proof, std::string_view verdict, Reporter out) const {
        const MatchCondition& condition = *proof.condition;
        const std::string key_pointer = child_pointer(condition.pointer, proof.outlook.key);
        const bool has_key = !proof.outlook.key.empty() && value_at(*source, key_pointer) != nullptr;
        Diagnostic& found = out.add(
            has_key ? key_pointer : condition.pointer,
            fmt::format("{}{} {}: {}", ticked(condition.name),
                        condition.supplied ? ", which the game uses by default," : "", verdict, proof.outlook.why),
            proof.outlook.help);
        if (is_draft) found.severity = Severity::Warning;
        return found;
    }
};

template <typename Survey>
void check_victory_possible(const Survey& survey, Reporter out) {
    const auto& proofs = survey.template measured<ConditionProofs>();
    const bool is_lost = proofs.needs_all || proofs.all_victories_are(Outlook::Kind::Impossible);
    for (const ConditionProof& proof : proofs.victory) {
        if (proof.outlook.kind == Outlook::Kind::Doubtful) {
            proofs.tell(proof, "can hardly be met", out).severity = Severity::Warning;
        } else if (proof.outlook.kind == Outlook::Kind::Impossible && is_lost) {
            proofs.tell(proof, "can never be met, so the match cannot be won", out);
        } else if (proof.outlook.kind == Outlook::Kind::Impossible) {
            proofs.tell(proof, "can never be met", out).severity = Severity::Warning;
        }
    }
}

void check_skirmish_victory(const MapSurvey& survey, Reporter out) {
    if (!has_victory_to_prove(survey)) return;
    const std::vector<MatchCondition>& conditions = survey.match().objectives.victory;
    if (conditions.empty()) {
        out.add("/victory/undead_objectives",
                "this victory is by `undead_zones` and has no objectives, so no zone decides it",
                R"(add "undead_objectives": [{"type": "clear_undead_zone", "zone_id": ID}])");
    }
    for (const MatchCondition& condition : conditions) {
        if (condition.lacking_key.empty()) continue;
        out.add(
            child_pointer(condition.pointer, condition.lacking_key),
            fmt::format("{} has no `{}`, so it cannot be met as meant", ticked(condition.name), condition.lacking_key),
            "add it");
    }
    check_victory_possible(survey, out);
}

constexpr Rule victory_impossible{
    .id = RuleId("victory-impossible"),
    .summary = "A victory condition of a mission, or of a skirmish map, can never be met on its map.",
    .why =
        "It asks for more waves, barracks or resources than there are, for more time than is allowed, or for something "
        "that "
        "none of the player's troops can get to. It is only a warning where another condition can win the match.",
    .bad =
        R"({"victory": {"type": "undead_zones", "undead_objectives": [{"type": "clear_undead_zone", "zone_id": "crypt"}]},
 "undead_zones": [{"id": "crypt", "x": 54, "z": 32}], "structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}]})",
    .mended =
        R"({"victory": {"type": "undead_zones", "undead_objectives": [{"type": "clear_undead_zone", "zone_id": "crypt"}]},
 "undead_zones": [{"id": "crypt", "x": 54, "z": 32}], "structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}],
 "bridges": [{"start": [26, 32], "end": [38, 32]}]})",
    .setting = example::river,
    .check = check_skirmish_victory,
};

template <typename Survey>
void check_victory_at_start(const Survey& survey, Reporter out) {
    const auto& proofs = survey.template measured<ConditionProofs>();
    const bool is_won = !proofs.needs_all || proofs.all_victories_are(Outlook::Kind::HoldsAtStart);
    for (const ConditionProof& proof : proofs.victory) {
        if (proof.outlook.kind != Outlook::Kind::HoldsAtStart) continue;
        Diagnostic& found =
            proofs.tell(proof, is_won ? "wins the match as it starts" : "is met as the match starts", out);
        if (!is_won) found.severity = Severity::Warning;
    }
}

constexpr Rule victory_at_start{
    .id = RuleId("victory-at-start"),
    .summary = "A victory condition is met before anything has happened.",
    .why = "The match ends on its first tick. It is only a warning where other conditions must be met too.",
    .bad = R"({"victory": {"type": "control_structures", "min_count": 1}})",
    .mended = R"({"victory": {"type": "control_structures", "min_count": 2}})",
    .setting = example::skirmish,
    .check = check_victory_at_start<MapSurvey>,
};

template <typename Survey>
void check_defeat_at_start(const Survey& survey, Reporter out) {
    const auto& proofs = survey.template measured<ConditionProofs>();
    for (const ConditionProof& proof : proofs.defeat) {
        if (proof.outlook.kind == Outlook::Kind::HoldsAtStart) proofs.tell(proof, "loses the match as it starts", out);
    }
}

constexpr Rule defeat_at_start{
    .id = RuleId("defeat-at-start"),
    .summary = "A defeat condition is true before anything has happened.",
    .why = "The player loses on the first tick, for want of a commander, a structure or a convoy that was never there.",
    .bad = R"({"victory": {"key_structures": ["barracks"], "defeat_conditions": ["no_key_structures"]},
 "spawns": [{"type": "archer", "x": 32, "z": 10, "player_id": 3}]})",
    .mended = R"({"victory": {"key_structures": ["barracks"], "defeat_conditions": ["no_key_structures"]}})",
    .setting = example::skirmish,
    .check = check_defeat_at_start<MapSurvey>,
};

void check_stages(const MissionSurvey& survey, Reporter out) {
    const auto& proofs = survey.measured<ConditionProofs>();
    const auto repeats_a_victory = [&](const ConditionProof& stage) {
        return std::any_of(proofs.victory.begin(), proofs.victory.end(),
                           [&](const ConditionProof& victory) { return victory.outlook.why == stage.outlook.why; });
    };
    for (const ConditionProof& proof : proofs.stages) {
        if (proof.outlook.kind == Outlook::Kind::Open || repeats_a_victory(proof)) continue;
        if (proof.outlook.kind == Outlook::Kind::Impossible) {
            proofs.tell(proof, "is a stage that never completes", out);
        } else {
            proofs
                .tell(proof,
                      proof.outlook.kind == Outlook::Kind::Doubtful ? "is a stage that can hardly be completed"
                                                                    : "is a stage that is complete at the start",
                      out)
                .severity = Severity::Note;
        }
    }
    for (const MatchCondition& stage : survey.mission.objectives.stages) {
        if (stage.lacking_key.empty()) continue;
        out.add(child_pointer(stage.pointer, stage.lacking_key),
                fmt::format("this {} stage has no `{}`, so it never completes", ticked(stage.name), stage.lacking_key),
                "add it");
    }
}

constexpr Rule stage_impossible{
    .id = RuleId("stage-impossible"),
    .severity = Severity::Warning,
    .summary = "A mission's stage can never be completed.",
    .why =
        "Stages win nothing, but the player is sent after one for ever. One that is complete at the start is a note.",
    .bad = R"({"stages": [{"type": "reach_position", "target": {"x": 61, "z": 32}, "target_radius": 2}]})",
    .mended = R"({"stages": [{"type": "reach_position", "target": {"x": 24, "z": 32}, "target_radius": 2}]})",
    .setting = example::raid,
    .check = check_stages,
};

void report_unknown_zones(const std::vector<MatchCondition>& conditions, const BattlefieldMap& map, Reporter out) {
    std::vector<std::string_view> ids;
    for (const UndeadZone& zone : map.undead_zones) ids.emplace_back(zone.id);
    std::sort(ids.begin(), ids.end());
    std::size_t unknown = 0;
    for (const MatchCondition& condition : conditions) {
        const std::string& id = condition.zone_id;
        if (!condition.needs_zone() || id.empty() || std::binary_search(ids.begin(), ids.end(), id)) continue;
        const auto meant = ++unknown <= most_suggestions ? closest(id, ids) : std::nullopt;
        out.add(condition.pointer + "/zone_id", "the map has no undead zone called " + ticked(id),
                meant ? "did you mean " + ticked(*meant) + "?" : "use the `id` of an entry of `undead_zones`");
    }
}

void check_skirmish_zones(const MapSurvey& survey, Reporter out) {
    report_unknown_zones(read_skirmish_objectives(survey.map.source, *survey.map.game).victory, survey.map, out);
}

void check_mission_zones(const MissionSurvey& survey, Reporter out) {
    report_unknown_zones(survey.mission.objectives.victory, survey.map(), out);
}

constexpr Rule unknown_zone{
    .id = RuleId("unknown-zone"),
    .summary = "A victory condition names an undead zone that the map does not have.",
    .why = "The objective can never be met, so the match cannot be won.",
    .bad = R"({"undead_zones": [{"id": "crypt", "x": 10, "z": 10}],
 "victory": {"type": "undead_zones", "undead_objectives": [{"type": "clear_undead_zone", "zone_id": "tomb"}]}})",
    .mended = R"({"undead_zones": [{"id": "crypt", "x": 10, "z": 10}],
 "victory": {"type": "undead_zones", "undead_objectives": [{"type": "clear_undead_zone", "zone_id": "crypt"}]}})",
    .setting = example::plain,
    .check = check_skirmish_zones,
};

}  // namespace

Rules zone_id_rules() { return {&unknown_zone}; }

Rules objective_rules() { return {&victory_impossible, &victory_at_start, &defeat_at_start}; }

Rules mission_objective_rules() {
    static const Rule zones = for_missions(unknown_zone, check_mission_zones);
    static const Rule possible = for_missions(victory_impossible, check_victory_possible<MissionSurvey>);
    static const Rule won = for_missions(victory_at_start, check_victory_at_start<MissionSurvey>);
    static const Rule lost = for_missions(defeat_at_start, check_defeat_at_start<MissionSurvey>);
    return {&zones, &possible, &won, &lost, &stage_impossible};
}

}  // namespace deadfall
