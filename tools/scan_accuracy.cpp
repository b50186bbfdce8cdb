// Prints the accuracy of the ramp scan.
//
//     scan_accuracy mesas COUNT      COUNT grounds of each kind whose ramps are known exactly
//     scan_accuracy maps COUNT       COUNT random maps, as our model builds them
//     scan_accuracy game FOLDER [COPIES]
//
// FOLDER holds maps/ and probes/, and in truth/ what the game built from each. model_accuracy.cpp gives the layout.
#include <fmt/core.h>

#include <functional>
#include <tuple>

#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "tools/ground_scores.hpp"
#include "tools/scan/mesa_trials.hpp"
#include "tools/scan/random_maps.hpp"

namespace {

using namespace deadfall;
using namespace deadfall::test;

// The caches found in heights alone, paired one to one with the true ones, the nearest pairs first.
struct CacheScore {
    Share recall;
    Share precision;

    void add(const CacheScore& more) {
        recall.add(more.recall);
        precision.add(more.precision);
    }

    void add(const HeightField& field, const std::vector<Vec2>& caches) {
        constexpr double paired_within_m = 5;
        std::vector<Ramp> ramps = scan_ramps(field);
        const std::vector<StoneCache> ours = place_caches(ramps);
        std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
        for (std::size_t our = 0; our < ours.size(); ++our) {
            for (std::size_t their = 0; their < caches.size(); ++their) {
                const double apart_m = distance(ours[our].at, caches[their]);
                if (apart_m <= paired_within_m) pairs.emplace_back(apart_m, our, their);
            }
        }
        std::sort(pairs.begin(), pairs.end());
        std::vector<bool> confirmed(ours.size());
        std::vector<bool> found(caches.size());
        for (const auto& [apart_m, our, their] : pairs) {
            if (!confirmed[our] && !found[their]) confirmed[our] = found[their] = true;
        }
        for (const bool paired : found) recall.add(paired);
        for (const bool paired : confirmed) precision.add(paired);
    }
};

// Calls `trial` with `count` seeds, and pools the scores.
template <typename Score>
Score pooled_over(std::size_t count, const std::function<Score(std::uint64_t)>& trial) {
    constexpr std::uint64_t first_seed = 500'001;
    std::vector<Score> scores(count);
    parallel_for(count, [&](std::size_t index) { scores[index] = trial(first_seed + index); });
    Score pooled;
    for (const Score& score : scores) pooled.add(score);
    return pooled;
}

CacheScore score_of_model(const BattlefieldMap& map) {
    const Ground ground = build_battlefield(map).ground;
    std::vector<Vec2> caches;
    for (const StoneCache& cache : ground.caches) caches.push_back(cache.at);
    CacheScore score;
    score.add(ground.field, caches);
    return score;
}

constexpr const char* cache_row_format = "{:<36}{:>8}{:>8}{:>8}{:>8}{:>11}\n";

void print_cache_heading() {
    fmt::print(fmt::runtime(cache_row_format), "Caches", "true", "listed", "paired", "recall", "precision");
}

void print_row(const std::string& name, const CacheScore& score) {
    fmt::print(fmt::runtime(cache_row_format), name, score.recall.whole, score.precision.whole, score.recall.part,
               decimal(score.recall.value(), 3), decimal(score.precision.value(), 3));
}

void score_game_maps(const std::string& root, std::size_t copies_of_each) {
    print_cache_heading();
    for (const std::string set : {"maps", "probes"}) {
        CacheScore pooled;
        for (const std::string& path : maps_in(root + "/" + set)) {
            const GameGround game = read_game_ground(root + "/truth", stem_of(path));
            CacheScore alone;
            alone.add(game.field, game.caches);
            if (set == "maps") print_row(stem_of(path), alone);
            pooled.add(alone);
        }
        print_row("pooled " + set, pooled);
    }
    if (copies_of_each == 0) return;
    CacheScore copies;
    for (const std::string& path : maps_in(root + "/maps")) {
        const BattlefieldMap map = modelled_from(path).map;
        copies.add(pooled_over<CacheScore>(copies_of_each, [&](std::uint64_t seed) {
            Rng rng(seed, map.name);
            return score_of_model(altered(map, rng));
        }));
    }
    print_row("altered copies", copies);
}

void score_random_maps(std::size_t maps) {
    print_cache_heading();
    print_row("crowded maps", pooled_over<CacheScore>(maps, [](std::uint64_t seed) {
                  Rng rng(seed, "crowded");
                  return score_of_model(RandomMap::drawn(rng, seed % 3 == 0));
              }));
}

void score_mesas(std::size_t grounds) {
    constexpr const char* format = "{:<36}{:>8}{:>8}{:>11}{:>10}\n";
    fmt::print(fmt::runtime(format), "Ground", "ramps", "missed", "misplaced", "invented");
    const auto row = [&](const std::string& name, const std::function<MesaScore(std::uint64_t)>& trial) {
        const MesaScore score = pooled_over(grounds, trial);
        fmt::print(fmt::runtime(format), name, score.ramps, score.missed, score.misplaced, score.invented);
    };
    row("mesas and terraces", [](std::uint64_t seed) { return terrace_trial(seed); });
    row("the same, rounded to 1 cm", [](std::uint64_t seed) { return terrace_trial(seed, 0.01); });
    row("hewn mesas, cells of 0.5 to 2 m", [](std::uint64_t seed) { return hewn_trial(seed, {0.5, 1, 1.5, 2}); });
    row("hewn mesas, cells of 3 to 5 m", [](std::uint64_t seed) { return hewn_trial(seed, {3, 4, 5}); });
    row("square mesas along the grid", aligned_trial);
    row("steep ramps", [](std::uint64_t seed) { return steep_trial(seed); });
    row("the same, with 1 cm of noise", [](std::uint64_t seed) { return steep_trial(seed, 0.01); });
    row("mesas with no way up", closed_trial);
    row("flats, slopes, cones and noise", rampless_trial);
}

bool run(const std::vector<std::string>& words) {
    const std::optional<std::int64_t> number = words.empty() ? std::nullopt : parse_integer(words.back());
    const auto count = static_cast<std::size_t>(std::max<std::int64_t>(number.value_or(0), 0));
    if (words.size() == 2 && words[0] == "mesas" && count > 0) {
        score_mesas(count);
    } else if (words.size() == 2 && words[0] == "maps" && count > 0) {
        score_random_maps(count);
    } else if (words.size() == (count > 0 ? 3 : 2) && words[0] == "game") {
        score_game_maps(words[1], count);
    } else {
        return false;
    }
    return true;
}

}  // namespace

int main(int count, char** arguments) {
    try {
        if (run({arguments + 1, arguments + count})) return 0;
        fmt::print(stderr, "usage: scan_accuracy mesas COUNT | maps COUNT | game FOLDER [COPIES]\n");
    } catch (const std::exception& error) {
        fmt::print(stderr, "scan_accuracy: {}\n", error.what());
    }
    return 2;
}
