// Whether a mission and its map agree.
#include <fmt/core.h>

#include <algorithm>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/text.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {

constexpr Rule mission_map_missing{
    .id = RuleId("mission-map-missing"),
    .summary = "A mission's `map_path` leads to no map that the game would load.",
    .why =
        "The mission cannot be played or checked. It is only a warning where a map of that name lies nearby, in a "
        "folder that the game would not search: the mission is then checked on that one.",
    .bad = R"({"map_path": ":/assets/maps/valley.json"})",
    .mended = R"({"map_path": "map.json"})",
    .setting = example::mission,
};

namespace {

constexpr std::string_view fires_scree =
    R"({"events": [{"trigger": {"type": "timer", "time": 30}, "actions": [{"type": "rockfall", "trap": "scree"}]}]})";

bool fires(const Mission& mission, std::string_view trap_id) {
    return std::any_of(mission.releases.begin(), mission.releases.end(),
                       [&](const TrapRelease& release) { return release.trap_id == trap_id; });
}

std::string trap_list_help(const std::vector<std::string_view>& ids) {
    constexpr std::size_t most_listed = 6;
    if (ids.empty()) return "the map has no traps: `deadfall aim` adds one";
    std::vector<std::string> shown;
    for (std::size_t index = 0; index < std::min(ids.size(), most_listed); ++index) shown.push_back(ticked(ids[index]));
    if (ids.size() > most_listed) shown.push_back(fmt::format("{} more", ids.size() - most_listed));
    return "the map has " + listed(shown, "and");
}

struct TrapNames {
    std::vector<std::string_view> ids;        // of the map's traps and caches
    std::vector<const TrapRelease*> unknown;  // the actions that name none of them

    explicit TrapNames(const MissionSurvey& survey) {
        for (const Trap& trap : survey.map().traps) ids.emplace_back(trap.id);
        for (const StoneCache& cache : survey.battlefield->ground.caches) ids.emplace_back(cache.id);
        const std::set<std::string_view> known(ids.begin(), ids.end());
        for (const TrapRelease& release : survey.mission.releases) {
            const bool may_be_cache = is_hill_cache_id(release.trap_id) && !survey.map().buildable;
            if (!known.contains(release.trap_id) && !may_be_cache) unknown.push_back(&release);
        }
    }
};

void check_releases(const MissionSurvey& survey, Reporter out) {
    const auto& names = survey.measured<TrapNames>();
    std::size_t told = 0;
    for (const TrapRelease* release : names.unknown) {
        const std::string& id = release->trap_id;
        Diagnostic& found = out.add(release->pointer + "/trap",
                                    id.empty() ? "this `rockfall` action names no `trap`"
                                               : fmt::format("{} has no trap called {}", survey.map_name, ticked(id)),
                                    trap_list_help(names.ids));
        if (is_hill_cache_id(id)) {
            name_ground(found, survey.battlefield->ground);
        } else if (const auto meant = ++told <= most_suggestions ? closest(id, names.ids) : std::nullopt) {
            found.help = "did you mean " + ticked(*meant) + "?";
            // One letter can tell two real traps apart, so only a difference of case has a single reading.
            if (lower_case(*meant) == lower_case(id)) found.fix = Fix{found.pointer, Part::Value, json_line(*meant)};
        }
    }
}

constexpr Rule unknown_trap{
    .id = RuleId("unknown-trap"),
    .summary = "A `rockfall` action names no trap of the mission's map.",
    .why = "Nothing happens when the event fires. Ids must match exactly.",
    .bad =
        R"({"events": [{"trigger": {"type": "timer", "time": 30}, "actions": [{"type": "rockfall", "trap": "Scree"}]}]})",
    .mended = fires_scree,
    .setting = example::mission,
    .check = check_releases,
};

// Scripts reach only the first of two traps with one id.
std::vector<const Trap*> scriptable_traps(const BattlefieldMap& map) {
    std::set<std::string_view> seen;
    std::vector<const Trap*> traps;
    for (const Trap& trap : map.traps) {
        if (seen.insert(trap.id).second) traps.push_back(&trap);
    }
    return traps;
}

void check_unused_traps(const MissionSurvey& survey, Reporter out) {
    // An action that misses its trap, or that the game skips, is why that trap seems unused.
    if (survey.mission.skips_events || !survey.measured<TrapNames>().unknown.empty()) return;
    for (const Trap* trap : scriptable_traps(survey.map())) {
        if (trap->trigger != Trigger::Scripted || survey.fired_by_any->contains(trap->id) ||
            fires(survey.mission, trap->id)) {
            continue;
        }
        out.add("/events", fmt::format("nothing fires the `scripted` trap {} in {}", ticked(trap->id), survey.map_name),
                fmt::format(R"(add an event with the action {{"type": "rockfall", "trap": {}}})",
                            printable(json_line(trap->id))))
            .part = Part::Key;
    }
}

constexpr Rule scripted_trap_unused{
    .id = RuleId("scripted-trap-unused"),
    .severity = Severity::Warning,
    .summary = "No mission of a map fires one of its `scripted` traps.",
    .why = "Such a trap fires only from a mission event, so its boulders never roll.",
    .bad = R"({"events": []})",
    .mended = fires_scree,
    .setting = {example::mission.file, example::mission.text, "map.json", R"({"grid": {"width": 64, "height": 64},
 "rockfall_traps": [{"id": "scree", "release": [32, 25], "target": [32, 38], "trigger": "scripted"}]})"},
    .check = check_unused_traps,
};

void check_repeats(const Mission& mission, const Trap& trap, Reporter out) {
    std::vector<std::pair<double, const TrapRelease*>> timed;
    for (const TrapRelease& release : mission.releases) {
        if (release.trap_id == trap.id && release.time_s) timed.emplace_back(*release.time_s, &release);
    }
    std::sort(timed.begin(), timed.end());
    std::optional<double> fired_s;
    const double busy_s = (trap.boulders - 1) * trap.interval_s + trap.rearm_s;
    for (const auto& [time_s, release] : timed) {
        if (!fired_s || (trap.rearm_s > 0 && time_s >= *fired_s + busy_s)) {
            fired_s = time_s;
            continue;
        }
        out.add(
            release->pointer + "/trap",
            fmt::format("{} was fired at {} s and {}, so this action does nothing", ticked(trap.id), decimal(*fired_s),
                        trap.rearm_s > 0 ? fmt::format("is not armed again until {} s", decimal(*fired_s + busy_s))
                                         : "never rearms"),
            trap.rearm_s > 0 ? "fire it later, or shorten its `rearm`" : "give the trap a `rearm` time in the map");
    }
}

void check_spent_traps(const MissionSurvey& survey, Reporter out) {
    for (const Trap* trap : scriptable_traps(survey.map())) check_repeats(survey.mission, *trap, out);
}

constexpr Rule trap_already_spent{
    .id = RuleId("trap-already-spent"),
    .severity = Severity::Warning,
    .summary = "A mission fires a trap that an earlier event has used up.",
    .why =
        "A trap fires once unless it has a `rearm` time, and not again until that has passed, so the later action does "
        "nothing.",
    .bad =
        R"({"events": [{"trigger": {"type": "timer", "time": 30}, "actions": [{"type": "rockfall", "trap": "scree"}]},
            {"trigger": {"type": "timer", "time": 60}, "actions": [{"type": "rockfall", "trap": "scree"}]}]})",
    .mended = fires_scree,
    .setting = example::mission,
    .check = check_spent_traps,
};

void check_ai_owner(const MissionSurvey& survey, const Trap& trap, Reporter out) {
    const Mission& mission = survey.mission;
    const MissionOwner* owner = mission.owner(trap.owner_id);
    const std::vector<UndeadZone>& zones = survey.map().undead_zones;
    const bool undead =
        std::any_of(zones.begin(), zones.end(), [&](const UndeadZone& zone) { return zone.owner_id == trap.owner_id; });
    if ((owner != nullptr && owner->is_ai) || undead || fires(mission, trap.id)) return;
    std::string whose = fmt::format("its owner, {}, is not in this mission", trap.owner_id);
    if (trap.owner_id <= 0) whose = "it is neutral";
    if (owner != nullptr) whose = "its owner, 1, is the human player";
    const std::size_t last = mission.owners.size();
    const std::string ais = last == 1 ? "this mission has no AI"
                                      : (last == 2 ? "this mission's AI is owner 2"
                                                   : fmt::format("this mission's AIs are owners 2 to {}", last));
    out.add(owner != nullptr ? "/player_setup" : "/ai_setups",
            fmt::format("the `ai` trap {} in {} never fires: {}", ticked(trap.id), survey.map_name, whose),
            fmt::format("{}: change {}/owner_id in the map, or fire the trap from an event", ais, trap.pointer))
        .part = Part::Key;
}

void check_ai_traps(const MissionSurvey& survey, Reporter out) {
    for (const Trap* trap : scriptable_traps(survey.map())) {
        if (trap->trigger == Trigger::Ai) check_ai_owner(survey, *trap, out);
    }
}

void check_wiped_map(const MissionSurvey& survey, Reporter out) {
    const BattlefieldMap& map = survey.map();
    if (!map.source["spawns"].items().empty() || map.structures.empty()) return;
    for (const MissionOwner& owner : survey.mission.owners) {
        if (owner.troops.empty() && owner.buildings.empty()) continue;
        out.add(owner.pointer + (owner.troops.empty() ? "/starting_buildings" : "/starting_units"),
                fmt::format(
                    "this mission brings forces of its own and {} has no `spawns`, so the game removes the map's {}",
                    survey.map_name, counted(map.structures.size(), "structure")),
                "put a troop, such as a commander, in the map's `spawns`")
            .part = Part::Key;
        return;
    }
}

constexpr Rule mission_wipes_map{
    .id = RuleId("mission-wipes-map"),
    .summary = "A mission has starting units or buildings, and its map has structures but no `spawns`.",
    .why = "The game then silently removes everything that the map placed, barracks included.",
    .bad = R"({"player_setup": {"starting_units": [{"type": "archer", "position": {"x": 20, "z": 20}}]}})",
    .mended = R"({"map_path": "map.json"})",
    .setting = {example::mission.file, example::mission.text, "map.json", R"({"structures": [
 {"type": "barracks", "x": 10, "z": 10, "player_id": 1}, {"type": "barracks", "x": 40, "z": 40, "player_id": 2}]})"},
    .check = check_wiped_map,
};

void check_mission_bounds(const MissionSurvey& survey, Reporter out) {
    const MapFrame& frame = survey.map().frame;
    for_each_position(survey.mission.source, [&](const Json& point, const std::string& pointer) {
        if (!point["x"].is_number() || !point["z"].is_number()) return;
        const Vec2 at = frame.to_world(game::read_xz(point));
        if (frame.contains(at)) return;
        const Vec2 meant = under_other_system(frame, at);
        out.add(pointer,
                fmt::format("{} is off the map in its `{}` coordinates", frame.text_of(at), name_of(frame.system)),
                frame.contains(meant) && !is_just_over_edge(frame, at)
                    ? other_system_help(frame, "fit", frame.text_of(meant))
                    : frame.extent_text());
    });
}

}  // namespace

Rules mission_map_rules() {
    static const Rule ai_traps = for_missions(ai_trap_never_fires, check_ai_traps);
    static const Rule bounds = for_missions(off_map, check_mission_bounds);
    return {&mission_map_missing,
            &unknown_trap,
            &scripted_trap_unused,
            &trap_already_spent,
            &mission_wipes_map,
            &ai_traps,
            &bounds};
}

}  // namespace deadfall
