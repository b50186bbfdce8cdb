// What can be said of a mission without its map.
#include <fmt/core.h>

#include <map>

#include "libgen/core/text.hpp"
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
    };
    for_each_entry(setup, pointer, "starting_units", check_unit);
    for_each_entry(setup, pointer, "waves", [&](const Json& wave, const std::string& wave_pointer) {
        for_each_entry(wave, wave_pointer, "composition", check_unit);
    });
    for_each_position(setup, pointer,
                      [&](const Json& point, const std::string& at) { check_xz_point(point, at, out); });
    if (setup.has("commander_troop")) {
        report(out, ignored_value, pointer + "/commander_troop", "the game ignores `commander_troop`",
               "put the commander in the map's `spawns`, with this owner's `player_id`")
            .part = Part::Key;
    }
}

void check_teams(const MissionSurvey& survey, Reporter out) {
    const Mission& mission = survey.mission;
    const auto chose_team = [&](const MissionOwner& owner) {
        const Json* team = value_at(mission.source, owner.pointer + "/team_id");
        return team != nullptr && team->is_integer();
    };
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

void for_each_position(const Json& setup, const std::string& setup_pointer, const PositionCheck& check) {
    for (const std::string_view list : {"starting_units", "starting_buildings"}) {
        for_each_entry(setup, setup_pointer, list, [&](const Json& thing, const std::string& pointer) {
            check(thing["position"], pointer + "/position");
        });
    }
    for_each_entry(setup, setup_pointer, "waves", [&](const Json& wave, const std::string& pointer) {
        check(wave["entry_point"], pointer + "/entry_point");
        const std::span<const Json> points = wave["entry_points"].items();
        for (std::size_t index = 0; index < points.size(); ++index) {
            check(points[index], child_pointer(pointer + "/entry_points", index));
        }
    });
}

void check_mission_fields(const Mission& mission, Diagnostics& out) {
    const Json& root = mission.source;
    check_lists(root, mission.game->mission_shape(), out);
    check_setup(root["player_setup"], "/player_setup", *mission.game, out);
    for_each_entry(root, "", "ai_setups", [&](const Json& setup, const std::string& pointer) {
        check_setup(setup, pointer, *mission.game, out);
    });
}

Rules mission_field_rules() { return {&event_skipped, &team_collision}; }

}  // namespace deadfall
