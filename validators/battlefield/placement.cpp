// Troops, waves, stages, resources and zones that are put where nobody can stand.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libgen/core/text.hpp"
#include "validators/battlefield/clusters.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/objective_proofs.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

// A player does not notice a troop that starts less than this far from where it was put.
constexpr double unnoticed_move_m = 3;
constexpr double one_place_m = 20;

// What a force is put on, if it cannot stand there.
std::optional<Barrier> barrier_under(const Match& match, const PlacedTroops& force) {
    return match.navigation.of(match.mover_of(force)).barrier_at(force.at);
}

std::string troop_text(const PlacedTroops& force) {
    return force.kind != nullptr ? "this " + ticked(force.kind->name) : "this troop";
}

FindingClusters::Entry moved_entry(const MapFrame& frame, const PlacedTroops& force, Vec2 start, const Barrier& barrier,
                                   const std::string& subject) {
    const double moved_m = distance(start, force.at);
    const bool on_terrain = barrier.kind != Barrier::Kind::Forest && barrier.kind != Barrier::Kind::Prop &&
                            barrier.kind != Barrier::Kind::Structure;
    return {
        .cause = barrier.what,
        .at = force.at,
        .pointer = force.pointer,
        .message = fmt::format("{} stands {} {}{}, and so starts about {} m away", subject, on_terrain ? "on" : "in",
                               barrier.what, barrier.kind == Barrier::Kind::Forest ? " that is closed to it" : "",
                               decimal(std::max(moved_m, 1.0), 0)),
        .help = "it first finds open ground at " + frame.text_of(start),
        .severity = moved_m < unnoticed_move_m ? Severity::Note : Severity::Warning};
}

void check_moved_spawns(const MapSurvey& survey, Reporter out) {
    FindingClusters found(one_place_m);
    for (const PlacedTroops& force : survey.match().forces) {
        if (!force.start || force.start == force.at || force.on_wall || survey.misread.contains(force.pointer))
            continue;
        if (const auto barrier = barrier_under(survey.match(), force)) {
            found.add(moved_entry(survey.map.frame, force, *force.start, *barrier, troop_text(force)));
        }
    }
    found.report(out);
}

constexpr Rule spawn_blocked{
    .id = RuleId("spawn-blocked"),
    .severity = Severity::Warning,
    .summary =
        "A troop is spawned where it cannot stand: on blocked ground, in a building, or in a forest that bars it.",
    .why =
        "It starts on the first open ground that the game finds, which may be the wrong side of a cliff, river or "
        "wall. A move of under 3 m is a note.",
    .bad = R"({"spawns": [{"type": "archer", "x": 32, "z": 10}], "lakes": [{"x": 32, "z": 10, "radius": 7}]})",
    .mended = R"({"spawns": [{"type": "archer", "x": 20, "z": 10}]})",
    .setting = example::river,
    .check = check_moved_spawns,
};

void check_stranded_spawns(const MapSurvey& survey, Reporter out) {
    FindingClusters found(one_place_m);
    WayOutFinder finder(survey.battlefield);
    for (const PlacedTroops& force : survey.match().forces) {
        if (force.start || force.on_wall || survey.misread.contains(force.pointer)) continue;
        const std::string what = barrier_under(survey.match(), force).value_or(Barrier{}).what;
        const std::string why =
            survey.navigation().spawn_place(force.at)
                ? "too far from any ground that is open to it to walk out"
                : fmt::format("with no free ground within the {} cells that the game will move it", spawn_shift_cells);
        found.add({what, force.at, force.pointer, fmt::format("{} stands on {}, {}", troop_text(force), what, why),
                   finder.help_from(force.at), Severity::Error});
    }
    found.report(out);
}

constexpr Rule spawn_stranded{
    .id = RuleId("spawn-stranded"),
    .summary = "A troop is spawned with no walkable ground within 12 cells to each side.",
    .why = "That is further than the game will move it, so it stays where it can never take a step.",
    .bad = R"({"lakes": [{"x": 32, "z": 32, "radius": 24}], "spawns": [{"type": "archer", "x": 32, "z": 32}]})",
    .mended = R"({"lakes": [{"x": 32, "z": 32, "radius": 24}], "spawns": [{"type": "archer", "x": 5, "z": 5}]})",
    .setting = example::plain,
    .check = check_stranded_spawns,
};

void check_blocked_zones(const MapSurvey& survey, Reporter out) {
    WayOutFinder finder(survey.battlefield);
    for (const UndeadZone& zone : survey.map.undead_zones) {
        if (survey.ground.walkable_at(zone.centre) || survey.misread.contains(zone.pointer)) continue;
        const bool is_near =
            nearest_walkable(survey.ground, zone.centre, std::min(unnoticed_move_m, zone.radius_m)).has_value();
        Diagnostic& found = out.add(
            zone.pointer, fmt::format("the centre of {} is on {}", ticked(zone.id), survey.obstacle_at(zone.centre)),
            finder.help_from(zone.centre));
        if (is_near) found.severity = Severity::Note;
    }
}

constexpr Rule zone_blocked{
    .id = RuleId("zone-blocked"),
    .severity = Severity::Warning,
    .summary = "An undead zone's centre is on ground that cannot be walked on.",
    .why =
        "Its anchor stands out of reach, and troops may never come near enough to wake it. Within 3 m of walkable "
        "ground it is a note.",
    .bad = R"({"undead_zones": [{"x": 32, "z": 20}]})",
    .mended = R"({"undead_zones": [{"x": 32, "z": 50}]})",
    .setting = example::ridge,
    .check = check_blocked_zones,
};

void check_blocked_resources(const MapSurvey& survey, Reporter out) {
    FindingClusters found(one_place_m);
    WayOutFinder finder(survey.battlefield);
    const Reachability& anyone = survey.navigation().of();
    for (const Prop& prop : survey.map.props) {
        const PropType* type = survey.map.game->prop(prop.type);
        if (type == nullptr || type->resource.empty() || survey.ground.walkable_at(prop.at) ||
            survey.misread.contains(prop.pointer))
            continue;
        const bool is_wet = survey.ground.has_at(prop.at, cell_flag::water);
        const bool can_be_taken =
            !anyone.areas_at({prop.at, harvest_reach_cells * survey.map.frame.tile_size_m}).empty();
        if (can_be_taken && !is_wet) continue;
        const std::string what(survey.obstacle_at(prop.at));
        // Trees and boulders also serve as scenery, which may well stand on a slope.
        const bool is_scenery = !is_wet && type->resource != "iron";
        found.add({what, prop.at, prop.pointer,
                   fmt::format("this {} stands on {}{}", ticked(prop.type), what,
                               can_be_taken ? "" : ", where no builder can harvest it"),
                   finder.help_from(prop.at), is_scenery || can_be_taken ? Severity::Note : Severity::Warning});
    }
    found.report(out);
}

constexpr Rule resource_blocked{
    .id = RuleId("resource-blocked"),
    .severity = Severity::Warning,
    .summary = "Ore, a tree or a boulder stands too far from walkable ground to be harvested.",
    .why =
        "A builder works from at most 4 cells away. A tree or a boulder on a slope may be scenery, and is only a note.",
    .bad = R"({"world_props": [{"type": "iron_ore", "x": 32, "z": 20}]})",
    .mended = R"({"world_props": [{"type": "iron_ore", "x": 32, "z": 50}]})",
    .setting = example::ridge,
    .check = check_blocked_resources,
};

void check_stage_targets(const MissionSurvey& survey, WayOutFinder& finder, Reporter out) {
    const Ground& ground = survey.battlefield->ground;
    for (const MatchCondition& stage : survey.mission.objectives.stages) {
        if (!stage.target) continue;
        const Vec2 at = survey.map().frame.to_world(*stage.target);
        if (!survey.map().frame.contains(at) || nearest_walkable(ground, at, unnoticed_move_m)) continue;
        // With no open ground in all its radius, it is `stage-impossible`.
        if (stage.type == ConditionType::ReachPosition &&
            survey.navigation().of().areas_at({at, stage.target_radius_m}).empty())
            continue;
        out.add(stage.pointer + "/target",
                "this stage points the player at " + survey.navigation().of().barrier_at(at).value_or(Barrier{}).what,
                finder.help_from(at));
    }
}

void check_mission_points(const MissionSurvey& survey, Reporter out) {
    FindingClusters found(one_place_m);
    WayOutFinder finder(*survey.battlefield);
    std::set<std::string_view> told;
    for (const PlacedTroops& force : survey.match().forces) {
        if (force.origin == PlacedTroops::Origin::Spawn || force.misplaced) continue;
        const std::optional<Barrier> barrier = barrier_under(survey.match(), force);
        if (!barrier || !told.insert(force.pointer).second) continue;
        const std::string subject = force.wave != nullptr && force.kind != nullptr
                                        ? "this wave's " + ticked(force.kind->name)
                                        : troop_text(force);
        if (force.start) {
            found.add(moved_entry(survey.map().frame, force, *force.start, *barrier, subject));
        } else {
            found.add({barrier->what, force.at, force.pointer,
                       fmt::format("{} stands on {}, too far from open ground to walk out", subject, barrier->what),
                       finder.help_from(force.at), Severity::Error});
        }
    }
    found.report(out);
    check_stage_targets(survey, finder, out);
}

constexpr Rule position_blocked{
    .id = RuleId("position-blocked"),
    .severity = Severity::Warning,
    .summary = "A mission puts a wave, a starting unit or a stage's target where troops cannot stand.",
    .why =
        "The troops end up on the nearest open ground, which may be the wrong side of a cliff or river. Under 3 m it "
        "is a "
        "note, and where they never get out an error.",
    .bad =
        R"({"ai_setups": [{"waves": [{"entry_point": {"x": 52, "z": 10}, "composition": [{"type": "spearman"}]}]}]})",
    .mended =
        R"({"ai_setups": [{"waves": [{"entry_point": {"x": 40, "z": 10}, "composition": [{"type": "spearman"}]}]}]})",
    .setting = example::raid,
    .check = check_mission_points,
};

}  // namespace

Rules placement_rules() { return {&spawn_blocked, &spawn_stranded, &zone_blocked, &resource_blocked}; }

Rules mission_placement_rules() { return {&position_blocked}; }

}  // namespace deadfall
