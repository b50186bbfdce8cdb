// Prints how closely the ground model matches the game, map by map.
//
//     model_accuracy FOLDER
//
// FOLDER holds the maps, and what the game built from each:
//
//     maps/NAME.json         the game's own maps
//     probes/NAME.json       small maps that each show one behaviour, or a mix
//     truth/NAME.png         the heights, in 16-bit grey with one pixel a cell
//     truth/NAME.json        tile_size, height_min, height_max, ramps (foot, top) and caches (x, z), in world metres
//     truth/masks/NAME.png   for each cell a sum of flags: 1 walkable, 2 hill, 4 mountain, 8 water, 16 ramp
#include <fmt/core.h>

#include <exception>

#include "tools/model_scores.hpp"

namespace {

using namespace deadfall;
using namespace deadfall::test;

constexpr const char* row_format = "{:<26}{:>10}{:>13}{:>9}{:>13}{:>11}{:>9}{:>7}{:>10}\n";

void print_row(const std::string& name, const ModelScore& score) {
    const auto wrong = [](const Share& share) { return share.whole - share.part; };
    const auto right = [](const Share& share) { return fmt::format("{}/{}", share.part, share.whole); };
    fmt::print(fmt::runtime(row_format), name, score.heights.whole, wrong(score.heights),
               fmt::format("{:.3f}", score.worst_m), wrong(score.walkable), wrong(score.kinds), right(score.caches),
               score.extra_caches, right(score.verdicts));
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        fmt::print(stderr, "usage: model_accuracy FOLDER\n");
        return 2;
    }
    try {
        const std::string root = arguments[1];
        fmt::print(fmt::runtime(row_format), "map", "cells", "heights off", "worst m", "walking off", "kinds off",
                   "caches", "extra", "verdicts");
        ModelScore pooled;
        for (const char* set : {"/maps", "/probes"}) {
            for (const std::string& path : maps_in(root + set)) {
                const Battlefield ours = modelled_from(path);
                const GameGround game = read_game_ground(root + "/truth", stem_of(path));
                ModelScore score;
                score.add_ground(ours.ground, game);
                score.add_verdicts(ours, game);
                print_row(stem_of(path), score);
                pooled.add(score);
            }
        }
        print_row("pooled", pooled);
    } catch (const std::exception& error) {
        fmt::print(stderr, "model_accuracy: {}\n", error.what());
        return 2;
    }
    return 0;
}
