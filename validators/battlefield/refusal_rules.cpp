// The readers find these faults themselves, since no command can go on past them.
#include "libgen/battlefield/rule_ids.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

constexpr Rule retired_key{
    .id = rule_id::retired_key,
    .summary = "A map has a top-level `buildings` or `walls` key.",
    .why = "Both lists became `structures`, and the game refuses to load a map that still has either.",
    .bad = R"({"buildings": [{"type": "home", "x": 10, "z": 10}]})",
    .mended = R"({"structures": [{"type": "home", "x": 10, "z": 10}]})",
    .setting = example::plain,
};

constexpr Rule invalid_grid{
    .id = rule_id::invalid_grid,
    .summary = "The grid's width, height or tile size is not above 0.",
    .why = "The game refuses to load the map.",
    .bad = R"({"grid": {"width": 64, "height": 0}})",
    .mended = R"({"grid": {"width": 64, "height": 64}})",
    .setting = example::plain,
};

constexpr Rule building_in_spawns{
    .id = rule_id::building_in_spawns,
    .summary = "An entry of `spawns` has a building's type.",
    .why = "Buildings belong in `structures`, and the game refuses to load a map that has one among its troops.",
    .bad = R"({"spawns": [{"type": "barracks", "x": 10, "z": 10}]})",
    .mended = R"({"structures": [{"type": "barracks", "x": 10, "z": 10}]})",
    .setting = example::plain,
};

constexpr Rule invalid_structure{
    .id = rule_id::invalid_structure,
    .summary = "A structure has no known type, no position, or is a wall without both ends.",
    .why =
        "One bad entry of `structures` makes the game refuse the whole map. If the type is newer than deadfall, "
        "declare it under `game` in .deadfall.json; other commands go on without it.",
    .bad = R"({"structures": [{"type": "defence_tower", "x": 10, "z": 10}]})",
    .mended = R"({"structures": [{"type": "defense_tower", "x": 10, "z": 10}]})",
    .setting = example::plain,
};

constexpr Rule heightmap_unusable{
    .id = rule_id::heightmap_unusable,
    .summary = "A map's heightmap cannot be read, or does not fit its grid.",
    .why = "Without its ground, nothing on the map can be checked.",
    .bad = R"({"heightmap": {"file": "grond.asc"}})",
    .mended = R"({"heightmap": {"file": "ground.asc"}})",
    .setting = {"map.json", R"({"grid": {"width": 2, "height": 2}})", "ground.asc",
                "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n2 2.1\n2.1 2.2\n"},
};

constexpr Rule heightmap_doubtful{
    .id = rule_id::heightmap_doubtful,
    .severity = Severity::Warning,
    .summary = "A map was checked on ground that may not be what was meant.",
    .why =
        "Coarse heights, such as 8-bit ones, make steps that stop boulders and hide ramps. And where `--ground-dir` "
        "has no dump for the map, or a flag had no heightmap to read, the ground that was asked for was not checked at "
        "all.",
    .bad = R"({"heightmap": {"file": "coarse.pgm", "min": 0, "max": 40}})",
    .mended = R"({})",
    .setting = {"map.json", R"({"grid": {"width": 2, "height": 2}})", "coarse.pgm", "P2 2 2 255 0 1 1 2\n"},
};

}  // namespace

constexpr Rule map_too_large{
    .id = rule_id::map_too_large,
    .summary = "A map is past one of deadfall's stated limits.",
    .why = "The limits bound the time and memory that one file can take. What lies past them is not checked.",
    .bad = R"({"grid": {"width": 20000, "height": 64}})",
    .mended = R"({"grid": {"width": 2000, "height": 64, "tile_size": 10}})",
    .setting = example::plain,
};

Rules refusal_rules() {
    return {&retired_key,   &invalid_grid,       &building_in_spawns, &invalid_structure,
            &map_too_large, &heightmap_unusable, &heightmap_doubtful};
}

}  // namespace deadfall
