// The readers find these faults themselves, since no command can go on past them.
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

const Rule retired_key{"retired-key",
                       Severity::Error,
                       "A map has a top-level `buildings` or `walls` key.",
                       "Both lists became `structures`, and the game refuses to load a map that still has either.",
                       R"({"buildings": [{"type": "home", "x": 10, "z": 10}]})",
                       R"({"structures": [{"type": "home", "x": 10, "z": 10}]})",
                       example::plain};

const Rule invalid_grid{"invalid-grid",
                        Severity::Error,
                        "The grid's width, height or tile size is not above 0.",
                        "The game refuses to load the map.",
                        R"({"grid": {"width": 64, "height": 0}})",
                        R"({"grid": {"width": 64, "height": 64}})",
                        example::plain};

const Rule building_in_spawns{
    "building-in-spawns",
    Severity::Error,
    "An entry of `spawns` has a building's type.",
    "Buildings belong in `structures`, and the game refuses to load a map that has one among its troops.",
    R"({"spawns": [{"type": "barracks", "x": 10, "z": 10}]})",
    R"({"structures": [{"type": "barracks", "x": 10, "z": 10}]})",
    example::plain};

const Rule invalid_structure{"invalid-structure",
                             Severity::Error,
                             "A structure has no known type, no position, or is a wall without both ends.",
                             "One bad entry of `structures` makes the game refuse the whole map.",
                             R"({"structures": [{"type": "defence_tower", "x": 10, "z": 10}]})",
                             R"({"structures": [{"type": "defense_tower", "x": 10, "z": 10}]})",
                             example::plain};

const Rule heightmap_unusable{"heightmap-unusable",
                              Severity::Error,
                              "A map's heightmap cannot be read, or does not fit its grid.",
                              "Without its ground, nothing on the map can be checked.",
                              R"({"heightmap": {"file": "grond.asc"}})",
                              R"({"heightmap": {"file": "ground.asc"}})",
                              {"map.json", R"({"grid": {"width": 2, "height": 2}})", "ground.asc",
                               "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 0.1\n0.1 0.2\n"}};

const Rule heightmap_doubtful{
    "heightmap-doubtful",
    Severity::Warning,
    "A map's heightmap was read, but may not be the ground that was meant.",
    "Coarse heights, such as 8-bit ones, make steps that stop boulders and hide ramps.",
    R"({"heightmap": {"file": "coarse.pgm", "min": 0, "max": 40}})",
    R"({})",
    {"map.json", R"({"grid": {"width": 2, "height": 2}})", "coarse.pgm", "P2 2 2 255 0 1 1 2\n"}};

}  // namespace

const Rule map_too_large{
    "map-too-large",
    Severity::Error,
    "A map is past one of deadfall's stated limits.",
    "The limits bound the time and memory that one file can take. What lies past them is not checked.",
    R"({"grid": {"width": 20000, "height": 64}})",
    R"({"grid": {"width": 2000, "height": 64, "tile_size": 10}})",
    example::plain};

Rules refusal_rules() {
    return {&retired_key,   &invalid_grid,       &building_in_spawns, &invalid_structure,
            &map_too_large, &heightmap_unusable, &heightmap_doubtful};
}

}  // namespace deadfall
