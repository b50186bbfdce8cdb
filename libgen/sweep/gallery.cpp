#include "libgen/sweep/gallery.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sweep/summary.hpp"

namespace deadfall {
namespace {

constexpr std::size_t most_pictures = 48;
constexpr std::size_t fewest_for_a_run = 3;
constexpr std::size_t most_failures_shown = 6;

struct Pick {
    Seed seed = 0;
    std::string why;
    bool failed = false;
    std::size_t run = 0;
};

std::vector<Pick> picks_of(const Sweep& sweep, const Tally& tally, std::size_t room) {
    std::vector<Pick> picks;
    const auto add = [&](Pick pick) {
        const auto same =
            std::find_if(picks.begin(), picks.end(), [&](const Pick& one) { return one.seed == pick.seed; });
        if (same == picks.end() && picks.size() < room) picks.push_back(std::move(pick));
    };
    const bool all_fit = static_cast<std::size_t>(tally.seeds) <= room;
    for (const FailedSeed& failed : tally.failed) {
        if (all_fit || picks.size() < most_failures_shown)
            add({failed.seed, failed.why.rule + ": " + failed.why.message, true});
    }
    for (const Seed seed : tally.matches) add({seed});
    if (!tally.matches.empty()) return picks;
    if (all_fit) {
        for (Seed offset = 0; offset < static_cast<Seed>(tally.seeds); ++offset) add({sweep.first_seed() + offset});
        return picks;
    }
    for (const std::string_view name : sweep.kind->telling) {
        const Spread& spread = tally.metrics[sweep.kind->index_of(name).value()];
        if (spread.bins.empty()) continue;
        add({spread.quantile(0.5).seed, fmt::format("Typical {}", name)});
        if (spread.least.value == spread.most.value) continue;
        add({spread.least.seed, fmt::format("Least {}", name)});
        add({spread.most.seed, fmt::format("Most {}", name)});
    }
    return picks;
}

std::string figures_of(const SweepKind& kind, const SeedResult& result) {
    std::vector<std::string> figures;
    for (const std::string_view name : kind.telling) {
        figures.push_back(fmt::format("{} {}", name, result.metrics[kind.index_of(name).value()]));
    }
    return joined(figures, ", ");
}

GalleryItem item_of(const Sweep& sweep, const Pick& pick, const SweepSubject* subject) {
    const SweepRun& run = sweep.runs[pick.run];
    std::vector<std::string> caption;
    if (!sweep.varied_key.empty()) caption.push_back(sweep.label_of(run));
    if (!pick.why.empty()) caption.push_back(pick.why);
    ContactTile tile{.heading = fmt::format("Seed {}", pick.seed), .failed = pick.failed};
    if (subject != nullptr) {
        tile.picture = subject->thumbnail(pick.seed);
        const SeedResult result = pick.failed ? SeedResult() : subject->check_seed(pick.seed);
        if (!result.metrics.empty()) caption.push_back(figures_of(*sweep.kind, result));
    }
    tile.caption = joined(caption, ": ");
    return {std::move(tile), command_for(sweep, run, pick.seed)};
}

}  // namespace

std::vector<GalleryItem> gallery_of(const Sweep& sweep, std::span<const SweepSubject> subjects) {
    const std::size_t room = std::max(most_pictures / sweep.runs.size(), fewest_for_a_run);
    std::vector<Pick> picks;
    for (std::size_t run = 0; run < sweep.runs.size(); ++run) {
        for (Pick& pick : picks_of(sweep, sweep.runs[run].tally, room)) {
            pick.run = run;
            picks.push_back(std::move(pick));
        }
    }
    std::vector<GalleryItem> items(picks.size());
    parallel_for(picks.size(), [&](std::size_t index) {
        items[index] = item_of(sweep, picks[index], subjects.empty() ? nullptr : &subjects[picks[index].run]);
    });
    return items;
}

}  // namespace deadfall
