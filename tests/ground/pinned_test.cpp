// These need no file of the game's, so any clone notices when the ground changes. The maps below hold every kind of
// feature between them. The model that the hashes came from met the game's own ground as docs/accuracy.md says.
#include <fmt/core.h>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/terrain/heightmap_writer.hpp"
#include "tests/support/test.hpp"

namespace deadfall {
namespace {

constexpr std::string_view every_feature = R"(
  "biome": {"ground_type": "soil_rocky", "seed": 41},
  "terrain": [
    {"type": "flat", "x": 20, "z": 20, "width": 30, "depth": 22, "height": -1, "rotation": 25, "taper": 0.5},
    {"type": "forest", "x": 44, "z": 26, "radius": 9},
    {"type": "hill", "x": 30.5, "z": 44.25, "radius": 14, "height": 3, "entrances": [{"x": 40, "z": 31, "radius": 4}]},
    {"type": "hill", "x": 31, "z": 46, "width": 12, "depth": 10, "height": 5, "crown": 0.8, "exact_height": true},
    {"type": "hill", "shape": "corridor", "x": 96, "z": 14, "width": 44, "depth": 14, "height": 3, "taper": 0.6},
    {"type": "hill", "shape": "arc", "x": 92, "z": 48, "radius": 22, "thickness": 11, "height": 2, "rotation": 40},
    {"type": "hill", "shape": "elbow", "x": 106, "z": 100, "radius": 16, "thickness": 10, "height": 3, "arc": 70},
    {"type": "hill", "shape": "ring", "x": 22, "z": 100, "radius": 18, "thickness": 10, "height": 2},
    {"type": "hill", "shape": "path", "x": 50, "z": 76, "thickness": 9, "height": 2,
     "points": [{"x": 30, "z": 72}, {"x": 48, "z": 70}, {"x": 54, "z": 86}]},
    {"type": "hill", "shape": "mask", "x": 52, "z": 8, "radius": 8, "height": 3,
     "cells": [[5, 46, 58], [6, 46, 58], [7, 45, 59], [8, 45, 59], [9, 45, 59], [10, 47, 57], [11, 47, 57], [52, 12]]},
    {"type": "mountain", "x": 88, "z": 76, "radius": 11, "height": 9},
    {"type": "mountain", "x": 112, "z": 72, "width": 26, "depth": 12, "height": 7, "rotation": 70},
    {"type": "flat", "x": 8, "z": 66, "radius": 7, "height": 2, "raise": true, "fields": true},
    {"type": "river", "x": 50, "z": 116, "radius": 4},
    {"type": "lake", "x": 68, "z": 112, "width": 22, "depth": 14}],
  "lakes": [{"x": 84, "z": 96, "width": 12, "depth": 8, "shape": "basin", "rotation": 30},
            {"x": 52, "z": 54, "radius": 4, "shape": "round", "height": 0.1}],
  "rivers": [{"start": [70, 0], "waypoints": [[66, 40], [71, 74]], "end": [68, 112], "width": 5},
             {"shape": "ring", "x": 90, "z": 48, "radius": 7, "width": 2, "ford": true}],
  "fords": [{"position": [68, 57], "length": 9}],
  "bridges": [{"start": [62, 22], "end": [74, 25]}],
  "roads": [{"start": [60, 20], "end": [30, 44]}])";

std::string pinned_lines(std::string_view name, Json file) {
    Diagnostics found;
    const Ground ground = build_battlefield(read_map(std::move(file), found)).ground;
    REQUIRE(found.empty());
    const std::vector<CellFlags>& flags = ground.flags.values();
    std::string text = fmt::format("{}: heights {:016x}, flags {:016x}, mean {:.4f} m, {} ramps\n", name,
                                   stable_hash(encode_heightmap(ground.field, ".r32").bytes),
                                   stable_hash(std::string(flags.begin(), flags.end())), stats_of(ground.field).mean_m,
                                   ground.ramps.size());
    for (const StoneCache& cache : ground.caches) {
        text += fmt::format("  {} at {:.2f}, {:.2f}\n", cache.id, cache.at.x, cache.at.z);
    }
    return text;
}

TEST_CASE("our own maps have their pinned ground") {
    std::string pinned;
    for (const auto& [name, grid] : {std::pair{"compact", R"("width": 124, "height": 124)"},
                                     std::pair{"campaign", R"("width": 140, "height": 128)"},
                                     std::pair{"coarse", R"("width": 124, "height": 124, "tile_size": 1.5)"}}) {
        pinned += pinned_lines(name, test::json_of(fmt::format(R"({{"grid": {{{}}}, {}}})", grid, every_feature)));
    }
    test::check_against_file(pinned, "tests/ground/pinned_ground.txt");
}

}  // namespace
}  // namespace deadfall
