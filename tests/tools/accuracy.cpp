// Prints every accuracy figure of the ground model and the ramp scan.
//
//     accuracy FOLDER
//
// FOLDER holds maps/ and probes/, and in truth/ what the game built from each. docs/ground.md gives the layout.
#include <fmt/core.h>

#include <filesystem>

#include "tests/tools/ground_scores.hpp"

namespace {

using namespace deadfall;
using namespace deadfall::test;

std::vector<std::string> maps_in(const std::string& folder) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".json") paths.push_back(entry.path().string());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

std::string text_of(const RootMeanSquare& error) {
    return error.count > 0 ? fmt::format("{:.3f}", error.value()) : "-";
}
std::string text_of(const Share& share) { return fmt::format("{}/{}", share.part, share.whole); }

constexpr const char* row_format = "{:<26}{:>8}{:>12}{:>9}{:>11}{:>14}{:>12}{:>12}\n";

void print_row(const std::string& name, const GroundScore& score) {
    fmt::print(fmt::runtime(row_format), name, text_of(score.hill_m), text_of(score.mountain_m),
               text_of(score.elsewhere_m), fmt::format("{:.2f}%", 100 * score.walkable.value()),
               text_of(score.game_caches_found), text_of(score.our_caches_confirmed), text_of(score.game_ramps_found));
}

void score_model(const std::string& root, const std::string& set) {
    fmt::print(fmt::runtime(row_format), "Ground model: " + set, "hill m", "mountain m", "rest m", "walkable",
               "game caches", "our caches", "game ramps");
    GroundScore pooled;
    for (const std::string& path : maps_in(root + "/" + set)) {
        const Ground ours = modelled_from(path).ground;
        const GameGround game = read_game_ground(root + "/truth", stem_of(path));
        GroundScore alone;
        alone.add(ours, game);
        pooled.add(ours, game);
        print_row(stem_of(path), alone);
    }
    print_row("pooled", pooled);
    fmt::print("\n");
}

void print_row(const std::string& name, const ScanScore& score) {
    fmt::print("{:<26}{:>10}{:>7.3f}{:>10}{:>7.3f}\n", name, text_of(score.recall), score.recall.value(),
               text_of(score.precision), score.precision.value());
}

void score_scan(const std::string& root) {
    fmt::print("{:<26}{:>17}{:>17}\n", "Ramp scan: maps", "recall", "precision");
    ScanScore without_mountains;
    ScanScore with_mountains;
    for (const std::string& path : maps_in(root + "/maps")) {
        const GameGround game = read_game_ground(root + "/truth", stem_of(path));
        ScanScore alone;
        alone.add(game);
        (game.has_mountains() ? with_mountains : without_mountains).add(game);
        print_row(stem_of(path), alone);
    }
    print_row("pooled, without mountains", without_mountains);
    print_row("pooled, with mountains", with_mountains);
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        fmt::print(stderr, "usage: accuracy FOLDER\n");
        return 2;
    }
    try {
        score_model(arguments[1], "maps");
        score_model(arguments[1], "probes");
        score_scan(arguments[1]);
    } catch (const std::exception& error) {
        fmt::print(stderr, "accuracy: {}\n", error.what());
        return 2;
    }
    return 0;
}
