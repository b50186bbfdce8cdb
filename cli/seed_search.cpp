#include "cli/seed_search.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/sweep_progress.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sweep/sweep.hpp"

namespace deadfall::cli {

std::optional<Seed> first_match(std::string_view kind, const SweepSubject& subject,
                                const std::vector<std::string>& conditions, Seed from) {
    // Each is some ten seconds' work at the default size.
    const Seed most_tried = kind == "dungeon" ? 50'000 : 300;
    Sweep sweep{.kind = &sweep_kind(kind),
                .range = {from, std::min(from + most_tried - 1, limits::largest_seed)},
                .first_matches = 1,
                .runs = {SweepRun()}};
    for (const std::string& text : conditions) sweep.where.push_back(parse_condition(text, *sweep.kind));
    {
        SweepProgress progress(static_cast<double>(sweep.seed_count()));
        run_sweep(sweep, {&subject, 1}, {.on_row = [&](const SweepRow& /*row*/) { progress.count_one(); }});
    }
    const Tally& tally = sweep.runs.front().tally;
    if (!tally.matches.empty()) return tally.matches.front();

    std::vector<std::string> ranges;
    for (const Condition& condition : sweep.where) {
        const Spread& spread = tally.metrics[condition.metric];
        ranges.push_back(fmt::format("{} ran from {} to {}", sweep.kind->metrics[condition.metric].name,
                                     spread.least.value, spread.most.value));
    }
    report_error(
        fmt::format("no seed of {}..{} has {}", sweep.range.first, sweep.range.last, listed(conditions, "and")),
        listed(ranges, "and") + "; `deadfall sweep --where` searches any range");
    return std::nullopt;
}

}  // namespace deadfall::cli
