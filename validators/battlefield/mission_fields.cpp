// What can be said of a mission without its map.
#include <fmt/core.h>

#include <map>

#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/rule_ids.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

std::string named_or_missing(const Json& type, std::string_view what) {
    return type.is_text() ? fmt::format("{} is no {} type", ticked(type.text()), what)
                          : fmt::format("this {} names no `type`", what);
}

void check_event(const Json& event, const std::string& pointer, Reporter out) {
    const Json& trigger = event["trigger"];
    if (!trigger.is_object()) {
        out.add(pointer + "/trigger", "this event has no trigger, so the game skips it",
                R"(add "trigger": {"type": "timer", "time": SECONDS})");
    } else if (trigger["type"].text() != "timer") {
        out.add(
            pointer + "/trigger/type", named_or_missing(trigger["type"], "trigger") + ", so the game skips the event",
            R"(the only one is `timer`; for a trap that fires as troops arrive, give it "trigger": "zone" in the map)");
    } else if (!trigger["time"].is_number()) {
        out.add(pointer + "/trigger/time", "this timer has no number for `time`, so the game skips the event",
                "give the seconds since the mission began");
    }
    for_each_entry(event, pointer, "actions", [&](const Json& action, const std::string& action_pointer) {
        if (action["type"].text() == "show_message" && trimmed(action["text"].text()).empty()) {
            out.add(action_pointer + "/text", "this `show_message` has no `text`, so it shows nothing",
                    "add what the player should read")
                .severity = Severity::Warning;
        }
        if (action["type"].text() == "show_message" || action["type"].text() == "rockfall") return;
        out.add(action_pointer + "/type", named_or_missing(action["type"], "action") + ", so the game skips the action",
                "use show_message or rockfall");
    });
}

void check_events(const MissionSurvey& survey, Reporter out) {
    for_each_entry(survey.mission.source, "", "events",
                   [&](const Json& event, const std::string& pointer) { check_event(event, pointer, out); });
}

constexpr Rule event_skipped{
    .id = RuleId("event-skipped"),
    .summary = "A mission's event has a trigger or an action that the game does not know.",
    .why = "The game logs it and skips it. The only trigger is a `timer` with a `time`, and types must match exactly.",
    .bad = R"({"events": [{"trigger": {"type": "area"}, "actions": [{"type": "rockfall", "trap": "scree"}]}]})",
    .mended =
        R"({"events": [{"trigger": {"type": "timer", "time": 30}, "actions": [{"type": "rockfall", "trap": "scree"}]}]})",
    .setting = example::mission,
    .check = check_events,
};

void check_building_type(const Json& building, const std::string& pointer, const Game& game, Diagnostics& out) {
    const std::string& type = building["type"].text();
    if (game.structure(type) != nullptr) return;
    const std::string why = game.structure(lower_case(type)) != nullptr ? ": in a mission, letter case counts" : "";
    suggest(report(out, dropped_entry, pointer + "/type",
                   named_or_missing(building["type"], "building") + ", so the game drops it" + why,
                   type.empty() ? R"(add one, such as "type": "barracks")" : how_to_declare("structures", type)),
            type, game.structure_names.choices);
}

void check_setup(const Json& setup, const std::string& pointer, const Game& game, Diagnostics& out) {
    const Shape exact_units = shape::choice(game.unit_names.choices, true);
    for_each_entry(setup, pointer, "starting_buildings",
                   [&](const Json& building, const std::string& at) { check_building_type(building, at, game, out); });
    const auto check_unit = [&](const Json& unit, const std::string& unit_pointer) {
        check_unit_type(unit, unit_pointer, exact_units, out);
        if (unit["count"].is_integer() && unit["count"].integer() <= 0) {
            report(out, ignored_value, unit_pointer + "/count",
                   fmt::format("a count of {} brings no troops", unit["count"].integer()),
                   "give a count above 0, or take the entry out");
        }
    };
    for_each_entry(setup, pointer, "starting_units", check_unit);
    for_each_entry(setup, pointer, "waves", [&](const Json& wave, const std::string& wave_pointer) {
        for_each_entry(wave, wave_pointer, "composition", check_unit);
    });
    if (setup.has("commander_troop")) {
        report(out, ignored_value, pointer + "/commander_troop", "the game ignores `commander_troop`",
               "put the commander in the map's `spawns`, with this owner's `player_id`")
            .part = Part::Key;
    }
}

void check_entry_points(const Mission& mission, const Wave& wave, Diagnostics& out) {
    const Json& entry = *value_at(mission.source, wave.pointer);
    const std::size_t groups = entry["composition"].size();
    if (!entry.has("entry_point") && entry["entry_points"].size() == 0) {
        reword(out, rule_id::missing_key, wave.pointer + "/entry_point",
               "this wave has no entry point, so it arrives at (0, 0)", R"(add "entry_point": {"x": X, "z": Z})");
    } else if (groups > 0 && wave.archetype.empty() && wave.entry_points.size() > groups) {
        report(out, ignored_value, wave.entry_points[groups].pointer,
               fmt::format("each entry of `composition` takes one entry point, so {} of these {} unused",
                           wave.entry_points.size() - groups, wave.entry_points.size() - groups == 1 ? "goes" : "go"),
               "split the troops into as many entries as there are points");
    }
    if (!wave.checkpoint.empty() && !mission.convoy) {
        report(out, ignored_value, wave.pointer + "/convoy_checkpoint",
               "this wave waits for a convoy, and the mission has none", "add a `convoy`, or take the key out");
    }
}

void check_conditions(const std::vector<MatchCondition>& conditions, ConditionList list, Diagnostics& out) {
    const std::string_view what = list == ConditionList::Victory ? "victory" : "defeat";
    for (const MatchCondition& condition : conditions) {
        if (condition.type == ConditionType::Unknown) {
            report(out, dropped_entry, condition.pointer + "/type",
                   fmt::format("{} is no {} condition, so the game drops it",
                               condition.name.empty() ? "an entry with no `type`" : ticked(condition.name), what),
                   "use " + listed(condition_names(list), "or"));
        } else if (!condition.lacking_key.empty()) {
            report(out, dropped_entry, child_pointer(condition.pointer, condition.lacking_key),
                   fmt::format("this {} has no usable `{}`, so the game drops it", ticked(condition.name),
                               condition.lacking_key),
                   "give it one");
        }
    }
}

void check_empty_waves(const MissionSurvey& survey, Reporter out) {
    for (const MissionOwner& owner : survey.mission.owners) {
        for (const Wave& wave : owner.waves) {
            // Troops that are listed and dropped have been reported as that.
            if (!wave.archetype.empty() || (*value_at(survey.mission.source, wave.pointer))["composition"].size() > 0)
                continue;
            out.add(wave.pointer + "/composition", "this wave has no troops, so it is cleared as it begins",
                    "give it a `composition` or an `archetype`");
        }
    }
}

constexpr Rule empty_wave{
    .id = RuleId("empty-wave"),
    .severity = Severity::Warning,
    .summary = "A wave has no troops.",
    .why = "It is announced and cleared at once, and counts towards `survive_waves`.",
    .bad = R"({"ai_setups": [{"waves": [{"entry_point": {"x": 40, "z": 10}}]}]})",
    .mended =
        R"({"ai_setups": [{"waves": [{"entry_point": {"x": 40, "z": 10}, "composition": [{"type": "spearman"}]}]}]})",
    .setting = example::raid,
    .check = check_empty_waves,
};

void check_teams(const MissionSurvey& survey, Reporter out) {
    const Mission& mission = survey.mission;
    const auto chose_team = [&](const MissionOwner& owner) {
        const Json* team = value_at(mission.source, owner.pointer + "/team_id");
        return team != nullptr && team->is_integer();
    };
    if (mission.is_one_team()) return;
    std::map<int, const MissionOwner*> chosen_by;
    for (const MissionOwner& owner : mission.owners) {
        if (chose_team(owner)) chosen_by.emplace(owner.team_id, &owner);
    }
    for (const MissionOwner& owner : mission.owners) {
        const auto other = chosen_by.find(owner.team_id);
        if (!owner.is_ai || chose_team(owner) || other == chosen_by.end()) continue;
        out.add(owner.pointer + "/team_id",
                fmt::format("this AI has no `team_id`, so it takes team {} and becomes an ally of {}", owner.team_id,
                            other->second->pointer),
                "give every AI a `team_id`");
    }
}

constexpr Rule team_collision{
    .id = RuleId("team-collision"),
    .severity = Severity::Warning,
    .summary = "An AI with no `team_id` is given a team that another owner has chosen.",
    .why = "Such AIs take teams 1, 2 and so on in order, so the two become allies by accident.",
    .bad = R"({"ai_setups": [{"team_id": 1}, {}]})",
    .mended = R"({"ai_setups": [{"team_id": 1}, {"team_id": 2}]})",
    .setting = example::mission,
    .check = check_teams,
};

}  // namespace

void for_each_position(const Json& mission, const PositionCheck& check) {
    const auto each_in = [&](const Json& parent, const std::string& pointer, std::string_view key) {
        const std::span<const Json> points = parent[key].items();
        for (std::size_t index = 0; index < points.size(); ++index)
            check(points[index], child_pointer(child_pointer(pointer, key), index));
    };
    const auto of_wave = [&](const Json& wave, const std::string& pointer) {
        check(wave["entry_point"], pointer + "/entry_point");
        each_in(wave, pointer, "entry_points");
    };
    const auto of_setup = [&](const Json& setup, const std::string& setup_pointer) {
        for (const std::string_view list : {"starting_units", "starting_buildings"}) {
            for_each_entry(setup, setup_pointer, list, [&](const Json& thing, const std::string& pointer) {
                check(thing["position"], pointer + "/position");
                each_in(thing, pointer, "patrol_waypoints");
            });
        }
        for_each_entry(setup, setup_pointer, "waves", of_wave);
    };
    of_setup(mission["player_setup"], "/player_setup");
    for_each_entry(mission, "", "ai_setups", of_setup);
    for_each_entry(mission, "", "stages", [&](const Json& stage, const std::string& pointer) {
        check(stage["target"], pointer + "/target");
        each_in(stage, pointer, "route");
    });
    for_each_entry(mission, "", "commander_messages", [&](const Json& message, const std::string& pointer) {
        check(message["trigger"]["at"], pointer + "/trigger/at");
    });
    each_in(mission["convoy"], "/convoy", "route");
    for_each_entry(mission["convoy"], "/convoy", "reinforcements", of_wave);
}

void check_mission_fields(const Mission& mission, Diagnostics& out) {
    const Json& root = mission.source;
    check_lists(root, mission.game->mission_shape(), out);
    check_setup(root["player_setup"], "/player_setup", *mission.game, out);
    for_each_entry(root, "", "ai_setups", [&](const Json& setup, const std::string& pointer) {
        check_setup(setup, pointer, *mission.game, out);
    });
    for_each_position(root, [&](const Json& point, const std::string& at) { check_xz_point(point, at, out); });
    for (const MissionOwner& owner : mission.owners) {
        for (const Wave& wave : owner.waves) check_entry_points(mission, wave, out);
    }
    check_conditions(mission.objectives.victory, ConditionList::Victory, out);
    check_conditions(mission.objectives.defeat, ConditionList::Defeat, out);
}

Rules mission_field_rules() { return {&event_skipped, &empty_wave, &team_collision}; }

}  // namespace deadfall
