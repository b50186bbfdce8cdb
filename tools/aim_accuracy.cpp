// Aims traps on our model of each map's ground, and prints how many still hit on the ground that the game built.
//
//     aim_accuracy FOLDER [TARGETS]
//
// FOLDER is laid out as for `accuracy`. Each map gets its ten best ambush sites, and up to TARGETS (40) more traps at
// walkable cells drawn at random, which are harder: many have only a poor slope in reach.
#include <fmt/core.h>

#include <filesystem>

#include "libgen/core/parallel.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/trial/aim_report.hpp"
#include "tools/ground_scores.hpp"

namespace {

using namespace deadfall;
using namespace deadfall::test;

constexpr std::size_t ranked_sites = 10;
constexpr std::size_t draws_per_target = 200;

struct Score {
    Share sites;
    Share drawn;
    Share steady;  // those of the drawn that `aim` gives with no caution about steadiness
};

std::vector<Trap> draw_targets(const Ground& ground, std::size_t count) {
    Rng rng(0, "aim accuracy");
    std::vector<Trap> traps;
    for (std::size_t draw = 0; draw < count * draws_per_target && traps.size() < count; ++draw) {
        const Cell cell = ground.flags.cell_at(rng.index(ground.flags.values().size()));
        const Trap trap{.target = ground.frame().centre_of(cell)};
        if (ground.walkable(cell) && aim_trap(ground, trap, {.quick = true}).best) traps.push_back(trap);
    }
    return traps;
}

void score_map(const Battlefield& ours, const HeightField& game, std::size_t targets, std::span<Score* const> scores) {
    const auto still_hits = [&](const Trap& trap) { return reach_of(game, trap).verdict == Verdict::Hits; };
    for (const AmbushSite& site : aim_along_ways(ours, {}, {}, ranked_sites).sites) {
        const bool hits = still_hits(site.aim.best->trap);
        for (Score* score : scores) score->sites.add(hits);
    }
    const std::vector<Trap> wanted = draw_targets(ours.ground, targets);
    std::vector<std::optional<AimedTrap>> aimed(wanted.size());
    parallel_for(wanted.size(), [&](std::size_t index) { aimed[index] = aim_trap(ours.ground, wanted[index]).best; });
    for (const std::optional<AimedTrap>& each : aimed) {
        if (!each) continue;
        const bool hits = still_hits(each->trap);
        for (Score* score : scores) {
            score->drawn.add(hits);
            if (each->steady_share >= least_hitting_share) score->steady.add(hits);
        }
    }
}

void print_row(std::string_view name, const Score& score) {
    fmt::print("{:<26}", name);
    for (const Share& share : {score.sites, score.drawn, score.steady}) {
        fmt::print("{:>16}", fmt::format("{}/{}", share.part, share.whole));
    }
    fmt::print("\n");
}

void score_maps(const std::string& root, std::size_t targets) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(root + "/maps")) {
        if (entry.path().extension() == ".json") paths.push_back(entry.path().string());
    }
    std::sort(paths.begin(), paths.end());
    fmt::print("{:<26}{:>16}{:>16}{:>16}\n", "Still hit", "ranked sites", "random targets", "steady ones");
    Score pooled;
    for (const std::string& path : paths) {
        Score alone;
        score_map(modelled_from(path), read_game_ground(root + "/truth", stem_of(path)).field, targets,
                  std::array{&alone, &pooled});
        print_row(stem_of(path), alone);
    }
    print_row("pooled", pooled);
}

}  // namespace

int main(int count, char** arguments) {
    const auto targets = count == 3 ? parse_integer(arguments[2]) : std::optional<std::int64_t>(40);
    if (count < 2 || count > 3 || !targets || *targets < 0) {
        fmt::print(stderr, "usage: aim_accuracy FOLDER [TARGETS]\n");
        return 2;
    }
    try {
        score_maps(arguments[1], static_cast<std::size_t>(*targets));
    } catch (const std::exception& error) {
        fmt::print(stderr, "aim_accuracy: {}\n", error.what());
        return 2;
    }
    return 0;
}
