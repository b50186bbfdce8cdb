// Whether troops, buildings and zones stand where they can take part.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/text.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

// How far off walkable ground is looked for, to name it in the help, and for how many findings.
constexpr double help_search_cells = 64;
constexpr std::size_t most_searches = 500;

bool is_blocked(const MapSurvey& survey, const std::string& pointer, Vec2 at) {
    return !survey.ground.walkable_at(at) && !survey.misread.contains(pointer);
}

std::string way_out(const MapSurvey& survey, Vec2 from, std::size_t& searches) {
    const auto place = ++searches <= most_searches
                           ? nearest_walkable(survey.ground, from, help_search_cells * survey.ground.field.cell_m)
                           : std::nullopt;
    if (!place) return "move it to walkable ground";
    return fmt::format("the nearest walkable ground is {} m away, at {}", decimal(distance(*place, from), 1),
                       survey.where(*place));
}

void check_moved_spawns(const MapSurvey& survey, Reporter out) {
    for (const Spawn& spawn : survey.map.spawns) {
        if (!is_blocked(survey, spawn.pointer, spawn.at)) continue;
        const auto place = spawn_place(survey.ground, spawn.at);
        if (!place) continue;
        out.add(spawn.pointer,
                fmt::format("this {} stands on {}, so the game moves it by about {} m", ticked(spawn.type),
                            survey.obstacle_at(spawn.at), decimal(std::max(distance(*place, spawn.at), 1.0), 0)),
                "the nearest walkable ground is at " + survey.where(*place));
    }
}

constexpr Rule spawn_blocked{
    .id = RuleId("spawn-blocked"),
    .severity = Severity::Warning,
    .summary = "A troop is spawned on ground that cannot be walked on.",
    .why =
        "The game silently moves it to walkable ground within 12 cells, which may be the wrong side of a cliff or "
        "river.",
    .bad = R"({"spawns": [{"type": "archer", "x": 32, "z": 10}]})",
    .mended = R"({"spawns": [{"type": "archer", "x": 24, "z": 10}]})",
    .setting = example::river,
    .check = check_moved_spawns,
};

void check_stranded_spawns(const MapSurvey& survey, Reporter out) {
    std::size_t searches = 0;
    for (const Spawn& spawn : survey.map.spawns) {
        if (!is_blocked(survey, spawn.pointer, spawn.at) || spawn_place(survey.ground, spawn.at)) continue;
        out.add(
            spawn.pointer,
            fmt::format("this {} stands on {}, with no walkable ground within the {} cells that the game will move it",
                        ticked(spawn.type), survey.obstacle_at(spawn.at), spawn_shift_cells),
            way_out(survey, spawn.at, searches));
    }
}

constexpr Rule spawn_stranded{
    .id = RuleId("spawn-stranded"),
    .summary = "A troop is spawned over 12 cells from any walkable ground.",
    .why = "That is further than the game will move it, so it stays where it can never take a step.",
    .bad = R"({"lakes": [{"x": 32, "z": 32, "radius": 20}], "spawns": [{"type": "archer", "x": 32, "z": 32}]})",
    .mended = R"({"lakes": [{"x": 32, "z": 32, "radius": 20}], "spawns": [{"type": "archer", "x": 5, "z": 5}]})",
    .setting = example::plain,
    .check = check_stranded_spawns,
};

// A wall may well run into a cliff or a river: that is how it closes a gap.
void check_blocked_structures(const MapSurvey& survey, Reporter out) {
    const double margin_m = std::max(1.5, survey.ground.field.cell_m);
    std::size_t searches = 0;
    for (const Structure& structure : survey.map.structures) {
        if (structure.wall_end || !is_blocked(survey, structure.pointer, structure.at)) continue;
        Diagnostic& found = out.add(structure.pointer,
                                    fmt::format("this {} stands on {}, and the game never moves a building",
                                                ticked(structure.type), survey.obstacle_at(structure.at)),
                                    way_out(survey, structure.at, searches));
        if (nearest_walkable(survey.ground, structure.at, margin_m)) found.severity = Severity::Warning;
    }
}

constexpr Rule structure_blocked{
    .id = RuleId("structure-blocked"),
    .summary = "A building stands on ground that cannot be walked on.",
    .why =
        "The game never moves a building. One at the very edge of walkable ground may still serve, and is only a "
        "warning.",
    .bad = R"({"structures": [{"type": "barracks", "x": 32, "z": 20, "player_id": 1}]})",
    .mended = R"({"structures": [{"type": "barracks", "x": 32, "z": 50, "player_id": 1}]})",
    .setting = example::ridge,
    .check = check_blocked_structures,
};

void check_blocked_zones(const MapSurvey& survey, Reporter out) {
    std::size_t searches = 0;
    for (const UndeadZone& zone : survey.map.undead_zones) {
        if (!is_blocked(survey, zone.pointer, zone.centre)) continue;
        const bool wakes =
            searches >= most_searches || survey.footing.troops_can_come_within(zone.centre, zone.radius_m);
        out.add(zone.pointer,
                fmt::format("the centre of {} is on {}{}", ticked(zone.id), survey.obstacle_at(zone.centre),
                            wakes ? "" : ", and no troop can come within its radius"),
                way_out(survey, zone.centre, searches));
    }
}

constexpr Rule zone_blocked{
    .id = RuleId("zone-blocked"),
    .severity = Severity::Warning,
    .summary = "An undead zone's centre is on ground that cannot be walked on.",
    .why = "Its anchor stands out of reach, and troops may never come near enough to wake it.",
    .bad = R"({"undead_zones": [{"x": 32, "z": 20}]})",
    .mended = R"({"undead_zones": [{"x": 32, "z": 50}]})",
    .setting = example::ridge,
    .check = check_blocked_zones,
};

// Not valid() for a building on blocked ground, which has been reported already.
LandId land_of(const MapSurvey& survey, const Structure& structure) {
    return survey.misread.contains(structure.pointer) ? LandId{} : survey.footing.land_at(structure.at);
}

std::map<LandId, std::vector<const Structure*>> bases_by_land(const MapSurvey& survey) {
    std::map<LandId, std::vector<const Structure*>> bases_on;
    for (const Structure& structure : survey.map.structures) {
        const LandId land = land_of(survey, structure);
        if (!structure.is_base() || !land.valid()) continue;
        bases_on[land].push_back(&structure);
    }
    return bases_on;
}

void check_bases(const MapSurvey& survey, Reporter out) {
    const auto bases_on = bases_by_land(survey);
    LandId mainland;
    // The land with most bases, or else the larger, is the one that the others are cut off from.
    const auto weight = [&](LandId land) {
        return std::pair(bases_on.at(land).size(), survey.footing.regions.cells[land.index()]);
    };
    for (const auto& [land, bases] : bases_on) {
        const bool ties_but_earlier =
            mainland.valid() && weight(land) == weight(mainland) && bases.front() < bases_on.at(mainland).front();
        if (!mainland.valid() || weight(land) > weight(mainland) || ties_but_earlier) mainland = land;
    }
    for (const auto& [land, bases] : bases_on) {
        if (land == mainland) continue;
        const Structure& cut_off = *bases.front();
        const Structure& other = *bases_on.at(mainland).front();
        out.add(cut_off.pointer,
                fmt::format("no route joins player {}'s barracks at {} to player {}'s at {}", cut_off.player_id,
                            survey.where(cut_off.at), other.player_id, survey.where(other.at)),
                "open a way with a bridge, a ford or a hill's entrance; a road alone crosses nothing. "
                "`deadfall export MAP -o map.png` shows the ground");
    }
}

constexpr Rule bases_not_connected{
    .id = RuleId("bases-not-connected"),
    .summary = "No route joins one player's barracks to the others.",
    .why = "The armies can never meet, so nobody can win. The game does not check.",
    .bad = R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1},
                {"type": "barracks", "x": 54, "z": 32, "player_id": 2}]})",
    .mended = R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1},
                {"type": "barracks", "x": 54, "z": 32, "player_id": 2}],
 "bridges": [{"start": [26, 32], "end": [38, 32]}]})",
    .setting = example::river,
    .check = check_bases,
};

void check_neutral_barracks(const MapSurvey& survey, Reporter out) {
    const auto bases_on = bases_by_land(survey);
    if (bases_on.empty()) return;
    for (const Structure& structure : survey.map.structures) {
        const LandId land = land_of(survey, structure);
        if (!structure.is_barracks() || !land.valid() || bases_on.contains(land)) continue;
        out.add(structure.pointer, "no route leads from any player's barracks to this neutral one",
                "open a way with a bridge, a ford or a hill's entrance");
    }
}

constexpr Rule barracks_cut_off{
    .id = RuleId("barracks-cut-off"),
    .severity = Severity::Warning,
    .summary = "No player's troops can walk to a neutral barracks.",
    .why = "Nobody can capture it.",
    .bad =
        R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}, {"type": "barracks", "x": 54, "z": 32}]})",
    .mended =
        R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}, {"type": "barracks", "x": 10, "z": 54}]})",
    .setting = example::river,
    .check = check_neutral_barracks,
};

}  // namespace

Rules placement_rules() {
    return {&bases_not_connected, &barracks_cut_off,  &spawn_blocked,
            &spawn_stranded,      &structure_blocked, &zone_blocked};
}

}  // namespace deadfall
