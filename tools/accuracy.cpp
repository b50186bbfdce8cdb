// Prints every accuracy figure of the ramp scan.
//
//     accuracy [FOLDER [--game-only]]
//     accuracy --clean FIRST-SEED COUNT
//
// FOLDER holds maps/ and probes/, and in truth/ what the game built from each. docs/ground.md gives the layout. Without
// it, only the figures that need no file of the game's are printed, and with --game-only, only the others. --clean
// prints just the rows of mesas and of ground with no ramps, on as many grounds as are asked for.
#include <fmt/core.h>

#include <functional>

#include "libgen/core/text.hpp"
#include "tools/ground_scores.hpp"
#include "tools/scan_trials.hpp"

namespace {

using namespace deadfall;
using namespace deadfall::test;

std::string text_of(const Share& share) { return fmt::format("{}/{}", share.part, share.whole); }

std::uint64_t whole_number(std::string_view text) {
    const std::optional<std::int64_t> number = parse_integer(text);
    if (!number || *number < 0) throw std::invalid_argument(fmt::format("\"{}\" is not a whole number", text));
    return static_cast<std::uint64_t>(*number);
}

void print_scan_heading(const std::string& set) {
    fmt::print("{:<40}{:>21}{:>21}\n", "Ramp scan: " + set, "recall", "precision");
}

void print_row(const std::string& name, const ScanScore& score) {
    fmt::print("{:<40}{:>14}{:>7.3f}{:>14}{:>7.3f}\n", name, text_of(score.recall), score.recall.value(),
               text_of(score.precision), score.precision.value());
}

void score_scan_on_game_maps(const std::string& root) {
    constexpr std::size_t copies_of_each = 40;
    print_scan_heading("the game's maps");
    std::array<ScanScore, 2> built;  // without mountains, and with them
    std::array<ScanScore, 2> copies;
    for (const std::string& path : maps_in(root + "/maps")) {
        const GameGround game = read_game_ground(root + "/truth", stem_of(path));
        const BattlefieldMap map = modelled_from(path).map;
        const std::size_t kind = game.has_mountains() ? 1 : 0;
        ScanScore alone;
        alone.add(game);
        print_row(stem_of(path), alone);
        built.at(kind).add(alone);
        copies.at(kind).add(pooled_over(copies_of_each, [&](std::uint64_t seed) { return altered_trial(map, seed); }));
    }
    print_row("pooled, without mountains", built[0]);
    print_row("pooled, with mountains", built[1]);
    ScanScore probes;
    for (const std::string& path : maps_in(root + "/probes"))
        probes.add(read_game_ground(root + "/truth", stem_of(path)));
    print_row("probes", probes);
    print_row("altered copies, without mountains", copies[0]);
    print_row("altered copies, with mountains", copies[1]);
    fmt::print("\n");
}

void score_scan_on_clean_ground(std::uint64_t first_seed, std::size_t grounds) {
    constexpr const char* format = "{:<40}{:>10}{:>10}{:>12}{:>10}\n";
    fmt::print(fmt::runtime(format), "Ramp scan: clean ground", "ramps", "missed", "misplaced", "invented");
    const auto row = [&](const std::string& name, const std::function<MesaScore(std::uint64_t)>& trial) {
        const MesaScore score = pooled_over(grounds, trial, first_seed);
        fmt::print(fmt::runtime(format), name, score.ramps, score.missed, score.misplaced, score.invented);
    };
    row("mesas and terraces", [](std::uint64_t seed) { return terrace_trial(seed); });
    row("the same, rounded to 1 cm", [](std::uint64_t seed) { return terrace_trial(seed, 0.01); });
    row("hewn mesas, cells of 0.5 to 2 m", [](std::uint64_t seed) { return hewn_trial(seed, {0.5, 1, 1.5, 2}); });
    row("hewn mesas, cells of 3 to 5 m", [](std::uint64_t seed) { return hewn_trial(seed, {3, 4, 5}); });
    row("steep ramps", steep_trial);
    row("square mesas along the grid", aligned_trial);
    row("mesas with no way up", closed_trial);
    row("flats, slopes, cones and noise", rampless_trial);
}

void score_scan_on_made_ground() {
    constexpr std::size_t maps = 60;
    constexpr std::size_t crowded_maps = 100;
    constexpr std::size_t grounds = 5000;
    print_scan_heading("made ground");
    print_row("scattered hills", pooled_over(maps, [](std::uint64_t seed) { return scattered_trial(seed, false); }));
    print_row("scattered hills and mountains",
              pooled_over(maps, [](std::uint64_t seed) { return scattered_trial(seed, true); }));
    print_row("crowded maps", pooled_over(crowded_maps, [](std::uint64_t seed) { return busy_trial(seed, false); }));
    print_row("crowded maps with mountains",
              pooled_over(crowded_maps, [](std::uint64_t seed) { return busy_trial(seed, true); }));
    fmt::print("\n");
    score_scan_on_clean_ground(first_trial_seed, grounds);
}

}  // namespace

int main(int count, char** arguments) {
    const bool game_only = count == 3 && std::string_view(arguments[2]) == "--game-only";
    const bool clean_only = count == 4 && std::string_view(arguments[1]) == "--clean";
    if (count > 2 && !game_only && !clean_only) {
        fmt::print(stderr, "usage: accuracy [FOLDER [--game-only]]\n       accuracy --clean FIRST-SEED COUNT\n");
        return 2;
    }
    try {
        if (clean_only) {
            score_scan_on_clean_ground(whole_number(arguments[2]), whole_number(arguments[3]));
            return 0;
        }
        if (count > 1) {
            score_scan_on_game_maps(arguments[1]);
        }
        if (!game_only) score_scan_on_made_ground();
    } catch (const std::exception& error) {
        fmt::print(stderr, "accuracy: {}\n", error.what());
        return 2;
    }
    return 0;
}
