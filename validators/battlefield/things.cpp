// Ids, walls, props and seats: what can be said of the things on a map without its ground.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "libgen/battlefield/navigation/footprint.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

void check_duplicate_ids(const MapSurvey& survey, Reporter out) {
    const BattlefieldMap& map = survey.map;
    std::map<std::string_view, std::string> first_with;
    Severity severity = Severity::Warning;
    const auto check = [&](std::string_view id, const std::string& pointer) {
        if (id.empty()) return;
        const auto [first, is_new] = first_with.emplace(id, pointer);
        if (is_new) return;
        out.add(pointer + "/id", fmt::format("{} is already the id of {}", ticked(id), first->second),
                "give each its own id")
            .severity = severity;
    };
    // From the model, since the game names a zone that has no id.
    for (const UndeadZone& zone : map.undead_zones) check(zone.id, zone.pointer);
    for (const std::string_view section : {"forests", "rafts", "fords", "spawns", "structures"}) {
        first_with.clear();
        // The game's own maps give one id to all the circles that make up a wood.
        severity = section == "forests" ? Severity::Note : Severity::Warning;
        for_each_entry(map.source, "", section, [&](const Json& entry, const std::string& pointer) {
            check(trimmed(entry["id"].text()), pointer);
        });
    }
}

constexpr Rule duplicate_id{
    .id = RuleId("duplicate-id"),
    .severity = Severity::Warning,
    .summary = "Two entries of one list have the same id.",
    .why =
        "The game accepts both, but whatever refers to the id can mean only one of them. Among forests this is a note, "
        "since several circles often make one wood.",
    .bad = R"({"undead_zones": [{"id": "crypt", "x": 10, "z": 10}, {"id": "crypt", "x": 50, "z": 50}]})",
    .mended = R"({"undead_zones": [{"id": "crypt", "x": 10, "z": 10}, {"id": "barrow", "x": 50, "z": 50}]})",
    .setting = example::plain,
    .check = check_duplicate_ids,
};

// A wall's run along the longer of its axes, which is all that the game builds.
Vec2 built_run(Vec2 run) { return std::abs(run.x) >= std::abs(run.z) ? Vec2{run.x, 0} : Vec2{0, run.z}; }

bool is_diagonal(Vec2 run) { return distance(run, built_run(run)) >= wall_lattice_m; }

void check_diagonal_walls(const MapSurvey& survey, Reporter out) {
    for (const Structure& wall : survey.map.structures) {
        if (!wall.wall_end || !is_diagonal(*wall.wall_end - wall.at)) continue;
        const Vec2 run = built_run(*wall.wall_end - wall.at);
        out.add(wall.pointer + "/end",
                fmt::format("this wall is diagonal, so the game builds it along {} and ends it at {}",
                            run.z == 0 ? "x" : "z", survey.where(wall.at + run)),
                "build it as steps, each along x or z");
    }
}

constexpr Rule diagonal_wall{
    .id = RuleId("diagonal-wall"),
    .severity = Severity::Warning,
    .summary = "A wall runs along neither x nor z.",
    .why = "The game builds it from `start` along its longer axis, so it does not reach `end` and leaves a gap.",
    .bad = R"({"structures": [{"type": "wall_segment", "start": [10, 10], "end": [30, 20]}]})",
    .mended = R"({"structures": [{"type": "wall_segment", "start": [10, 10], "end": [30, 10]}]})",
    .setting = example::plain,
    .check = check_diagonal_walls,
};

void check_wall_lengths(const MapSurvey& survey, Reporter out) {
    for (const Structure& wall : survey.map.structures) {
        if (!wall.wall_end || is_diagonal(*wall.wall_end - wall.at)) continue;
        const double long_m = length(built_run(*wall.wall_end - wall.at));
        if (std::abs(long_m - std::round(long_m / wall_lattice_m) * wall_lattice_m) <= 0.01) continue;
        out.add(wall.pointer + "/end",
                fmt::format("this wall is {} m long, and the game snaps its ends to a 2 m lattice", decimal(long_m)),
                "make its length a multiple of 2 m");
    }
}

constexpr Rule wall_snapped{
    .id = RuleId("wall-snapped"),
    .severity = Severity::Note,
    .summary = "A wall's length is not a multiple of 2 m.",
    .why = "The game snaps the ends of walls to a 2 m lattice, so this one comes out longer or shorter.",
    .bad = R"({"structures": [{"type": "wall_segment", "start": [10, 10], "end": [15, 10]}]})",
    .mended = R"({"structures": [{"type": "wall_segment", "start": [10, 10], "end": [16, 10]}]})",
    .setting = example::plain,
    .check = check_wall_lengths,
};

// A map with a heightmap of its own is for another engine.
void check_tile_size(const MapSurvey& survey, Reporter out) {
    const BattlefieldMap& map = survey.map;
    if (map.frame.tile_size_m == 1 || map.structures.empty() || map.source.has("heightmap")) return;
    out.add("/grid/tile_size",
            fmt::format("`tile_size` is {}, but the game marks the cells that structures block as if it were 1",
                        decimal(map.frame.tile_size_m)),
            "use a `tile_size` of 1, and more or fewer cells");
}

constexpr Rule structures_misplaced{
    .id = RuleId("structures-misplaced"),
    .severity = Severity::Warning,
    .summary = "A map has structures, and a `tile_size` other than 1.",
    .why =
        "The game's navigation grid takes every cell as 1 m, so buildings and walls block other cells than those they "
        "stand on. The routes that deadfall proves, in true metres, may then not be the game's.",
    .bad =
        R"({"grid": {"width": 64, "height": 64, "tile_size": 2}, "structures": [{"type": "home", "x": 10, "z": 10}]})",
    .mended = R"({"grid": {"width": 128, "height": 128}, "structures": [{"type": "home", "x": 20, "z": 20}]})",
    .setting = example::plain,
    .check = check_tile_size,
};

void check_prop_rotations(const MapSurvey& survey, Reporter out) {
    const std::vector<Prop>& props = survey.map.props;
    const auto is_in_degrees = [](const Prop& prop) { return std::abs(prop.rotation_rad) > 2 * portable::pi + 0.01; };
    const auto first = std::find_if(props.begin(), props.end(), is_in_degrees);
    if (first == props.end()) return;
    const auto others = static_cast<std::size_t>(std::count_if(first + 1, props.end(), is_in_degrees));
    out.add(first->pointer + "/rotation",
            fmt::format("the game takes this rotation of {} as radians{}", decimal(first->rotation_rad),
                        others > 0 ? ", as it does those of " + counted(others, "more prop") : ""),
            fmt::format("for that many degrees, write {}", decimal(portable::radians(first->rotation_rad), 3)));
}

constexpr Rule prop_rotation_in_degrees{
    .id = RuleId("prop-rotation-in-degrees"),
    .severity = Severity::Note,
    .summary = "A prop's rotation is more than a full turn.",
    .why =
        "The game takes a prop's `rotation` in radians, unlike every other rotation. It is only a note because many of "
        "the game's own maps do the same.",
    .bad = R"({"world_props": [{"type": "tent", "x": 10, "z": 10, "rotation": 90}]})",
    .mended = R"({"world_props": [{"type": "tent", "x": 10, "z": 10, "rotation": 1.571}]})",
    .setting = example::plain,
    .check = check_prop_rotations,
};

void check_seats(const MapSurvey& survey, Reporter out) {
    const BattlefieldMap& map = survey.map;
    if (!survey.is_skirmish()) return;
    struct Seat {
        std::string pointer;
        bool has_base = false;
    };
    std::map<int, Seat> seats;
    for (const Structure& structure : map.structures) {
        if (structure.player_id <= 0) continue;
        seats.try_emplace(structure.player_id, Seat{structure.pointer}).first->second.has_base |= structure.is_base();
    }
    for (const Spawn& spawn : map.spawns) {
        if (spawn.player_id > 0) seats.try_emplace(spawn.player_id, Seat{spawn.pointer});
    }
    if (seats.size() < (map.undead_zones.empty() ? 2U : 1U)) {
        out.add("/structures", fmt::format("the map has {}, too few for a skirmish", counted(seats.size(), "seat")),
                "give two players a barracks each, with `player_id` 1 and 2");
        return;
    }
    for (const auto& [player, seat] : seats) {
        if (seat.has_base) continue;
        out.add(seat.pointer + "/player_id", fmt::format("player {} has a seat but no barracks", player),
                "add one to `structures`");
    }
}

constexpr Rule not_a_skirmish{
    .id = RuleId("not-a-skirmish"),
    .severity = Severity::Note,
    .summary = "A map that the skirmish menu would list has too few seats, or a seat with no barracks.",
    .why =
        "A skirmish needs two seats, or one and an undead zone, and is won by destroying barracks. A map for missions "
        "alone can say `\"skirmish_hidden\": true`.",
    .bad = R"({"structures": [{"type": "barracks", "x": 10, "z": 10, "player_id": 1}]})",
    .mended = R"({"structures": [{"type": "barracks", "x": 10, "z": 10, "player_id": 1},
                {"type": "barracks", "x": 54, "z": 54, "player_id": 2}]})",
    .setting = example::plain,
    .check = check_seats,
};

}  // namespace

Rules thing_rules() {
    return {&duplicate_id,  &diagonal_wall, &wall_snapped, &structures_misplaced, &prop_rotation_in_degrees,
            &not_a_skirmish};
}

}  // namespace deadfall
