#include "libgen/sweep/seed_search.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {

SeedRange search_range(const SweepKind& kind, Seed from) {
    const Seed most_tried = kind.name == "dungeon" ? 50'000 : 300;
    return {from, std::min(from + most_tried - 1, limits::largest_seed)};
}

SeedSearch search_seeds(const SweepKind& kind, const SweepSubject& subject, std::span<const std::string> conditions,
                        SeedRange range, const std::function<void()>& on_seed) {
    Sweep sweep{.kind = &kind, .range = range, .first_matches = 1, .runs = {SweepRun()}};
    for (const std::string& text : conditions) sweep.where.push_back(parse_condition(text, kind));
    SweepHooks hooks;
    if (on_seed) hooks.on_row = [&](const SweepRow& /*row*/) { on_seed(); };
    run_sweep(sweep, {&subject, 1}, hooks);
    const auto& tally = sweep.runs.front().tally;
    if (!tally.matches.empty()) return {.match = tally.matches.front()};

    std::vector<std::string> ranges;
    for (const Condition& condition : sweep.where) {
        const Spread& spread = tally.metrics[condition.metric];
        ranges.push_back(fmt::format("{} ran from {} to {}", kind.metrics[condition.metric].name, spread.least.value,
                                     spread.most.value));
    }
    return {.why_none =
                Error(fmt::format("no seed of {}..{} has {}", range.first, range.last, listed(conditions, "and")),
                      listed(ranges, "and") + "; `deadfall sweep --where` searches any range")};
}

}  // namespace deadfall
