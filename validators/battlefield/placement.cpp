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
};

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
};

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
};

constexpr Rule spawn_stranded{
    .id = RuleId("spawn-stranded"),
    .summary = "A troop is spawned over 12 cells from any walkable ground.",
    .why = "That is further than the game will move it, so it stays where it can never take a step.",
    .bad = R"({"lakes": [{"x": 32, "z": 32, "radius": 20}], "spawns": [{"type": "archer", "x": 32, "z": 32}]})",
    .mended = R"({"lakes": [{"x": 32, "z": 32, "radius": 20}], "spawns": [{"type": "archer", "x": 5, "z": 5}]})",
    .setting = example::plain,
};

constexpr Rule structure_blocked{
    .id = RuleId("structure-blocked"),
    .summary = "A building stands on ground that cannot be walked on.",
    .why =
        "The game never moves a building. One at the very edge of walkable ground may still serve, and is only a "
        "warning.",
    .bad = R"({"structures": [{"type": "barracks", "x": 32, "z": 20, "player_id": 1}]})",
    .mended = R"({"structures": [{"type": "barracks", "x": 32, "z": 50, "player_id": 1}]})",
    .setting = example::ridge,
};

constexpr Rule zone_blocked{
    .id = RuleId("zone-blocked"),
    .severity = Severity::Warning,
    .summary = "An undead zone's centre is on ground that cannot be walked on.",
    .why = "Its anchor stands out of reach, and troops may never come near enough to wake it.",
    .bad = R"({"undead_zones": [{"x": 32, "z": 20}]})",
    .mended = R"({"undead_zones": [{"x": 32, "z": 50}]})",
    .setting = example::ridge,
};

class PlacementJudge {
public:
    explicit PlacementJudge(const MapSurvey& survey) : scene_(survey) {}

    void judge(const Spawn& spawn) {
        if (!is_blocked(spawn.pointer, spawn.at)) return;
        const std::string stands =
            fmt::format("this {} stands on {}", ticked(spawn.type), scene_.obstacle_at(spawn.at));
        const ApproximateRegion* doubt =
            scene_.doubt_near(spawn.at, spawn.at, spawn_shift_cells * scene_.ground.field.cell_m);
        if (const auto place = spawn_place(scene_.ground, spawn.at)) {
            scene_.report(spawn_blocked, spawn.pointer,
                          fmt::format("{}, so the game moves it by about {} m", stands,
                                      decimal(std::max(distance(*place, spawn.at), 1.0), 0)),
                          "the nearest walkable ground is at " + scene_.where(*place), doubt);
        } else {
            scene_.report(spawn_stranded, spawn.pointer,
                          fmt::format("{}, with no walkable ground within the {} cells that the game will move it",
                                      stands, spawn_shift_cells),
                          way_out(spawn.at), doubt);
        }
    }

    // A wall may well run into a cliff or a river: that is how it closes a gap.
    void judge(const Structure& structure) {
        if (structure.wall_end || !is_blocked(structure.pointer, structure.at)) return;
        const double margin_m = std::max(outline_error_m, scene_.ground.field.cell_m);
        Diagnostic& found = report(scene_.out, structure_blocked, structure.pointer,
                                   fmt::format("this {} stands on {}, and the game never moves a building",
                                               ticked(structure.type), scene_.obstacle_at(structure.at)),
                                   way_out(structure.at));
        if (nearest_walkable(scene_.ground, structure.at, margin_m)) found.severity = Severity::Warning;
        rest_on_ground(found, scene_.ground, scene_.doubt_near(structure.at, structure.at));
    }

    void judge(const UndeadZone& zone) {
        if (!is_blocked(zone.pointer, zone.centre)) return;
        const bool wakes =
            searches_ >= most_searches || scene_.footing.troops_can_come_within(zone.centre, zone.radius_m);
        scene_.report(zone_blocked, zone.pointer,
                      fmt::format("the centre of {} is on {}{}", ticked(zone.id), scene_.obstacle_at(zone.centre),
                                  wakes ? "" : ", and no troop can come within its radius"),
                      way_out(zone.centre), scene_.doubt_near(zone.centre, zone.centre));
    }

private:
    [[nodiscard]] bool is_blocked(const std::string& pointer, Vec2 at) const {
        return !scene_.ground.walkable_at(at) && !scene_.misread.contains(pointer);
    }

    std::string way_out(Vec2 from) {
        const auto place = ++searches_ <= most_searches
                               ? nearest_walkable(scene_.ground, from, help_search_cells * scene_.ground.field.cell_m)
                               : std::nullopt;
        if (!place) return "move it to walkable ground";
        return fmt::format("the nearest walkable ground is {} m away, at {}", decimal(distance(*place, from), 1),
                           scene_.where(*place));
    }

    const MapSurvey& scene_;
    std::size_t searches_ = 0;
};

// Not valid() for a building on blocked ground, which has been reported already.
LandId land_of(const MapSurvey& survey, const Structure& structure) {
    return survey.misread.contains(structure.pointer) ? LandId{} : survey.footing.land_at(structure.at);
}

void check_bases(const MapSurvey& survey) {
    std::map<LandId, std::vector<const Structure*>> bases_on;
    LandId mainland;
    for (const Structure& structure : survey.map.structures) {
        const LandId land = land_of(survey, structure);
        if (!structure.is_base() || !land.valid()) continue;
        bases_on[land].push_back(&structure);
    }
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
        survey.report(bases_not_connected, cut_off.pointer,
                      fmt::format("no route joins player {}'s barracks at {} to player {}'s at {}", cut_off.player_id,
                                  survey.where(cut_off.at), other.player_id, survey.where(other.at)),
                      "open a way with a bridge, a ford or a hill's entrance; a road alone crosses nothing. "
                      "`deadfall export MAP -o map.png` shows the ground",
                      survey.doubt_round(land));
    }
    if (bases_on.empty()) return;
    for (const Structure& structure : survey.map.structures) {
        const LandId land = land_of(survey, structure);
        if (!structure.is_barracks() || !land.valid() || bases_on.contains(land)) continue;
        survey.report(
            barracks_cut_off, structure.pointer, "no route leads from any player's barracks to this neutral one",
            "open a way with a bridge, a ford or a hill's entrance", survey.doubt_near(structure.at, structure.at));
    }
}

}  // namespace

void check_placement(const MapSurvey& survey) {
    PlacementJudge judge(survey);
    for (const Structure& structure : survey.map.structures) judge.judge(structure);
    for (const UndeadZone& zone : survey.map.undead_zones) judge.judge(zone);
    for (const Spawn& spawn : survey.map.spawns) judge.judge(spawn);
    check_bases(survey);
}

Rules placement_rules() {
    return {&bases_not_connected, &barracks_cut_off,  &spawn_blocked,
            &spawn_stranded,      &structure_blocked, &zone_blocked};
}

}  // namespace deadfall
