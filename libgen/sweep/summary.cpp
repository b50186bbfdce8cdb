#include "libgen/sweep/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"

namespace deadfall {
namespace {

constexpr std::size_t most_seeds_shown = 20;

std::string lead_of(const Sweep& sweep, const SweepRun& run) {
    return sweep.varied_key.empty() ? "" : sweep.label_of(run) + ": ";
}

std::string seeds_in_words(const std::vector<Seed>& lowest, std::int64_t count, std::size_t most) {
    std::vector<std::string> shown;
    for (const Seed seed : std::span(lowest).first(std::min(lowest.size(), most)))
        shown.push_back(std::to_string(seed));
    const std::string capped =
        std::ssize(shown) < count ? fmt::format(" (the lowest {} of {})", shown.size(), grouped(count)) : "";
    return joined(shown, ", ") + capped;
}

SummarySection failures(const Sweep& sweep) {
    SummarySection section{"Failures"};
    for (const SweepRun& run : sweep.runs) {
        if (run.tally.failed_count == 0) continue;
        std::vector<Seed> seeds;
        for (const FailedSeed& failed : run.tally.failed) seeds.push_back(failed.seed);
        section.remarks.push_back(
            {lead_of(sweep, run) + "Failed seeds: " + seeds_in_words(seeds, run.tally.failed_count, most_seeds_shown)});
        for (const auto& [rule, broken] : run.tally.by_rule) {
            const Seed seed = broken.first.seed;
            const std::string file = fmt::format("{}-{}.json", sweep.kind->name, seed);
            section.remarks.push_back(
                {fmt::format("{} in {}; in seed {}, {}", rule, counted(static_cast<std::size_t>(broken.seeds), "seed"),
                             seed, broken.first.why.message),
                 fmt::format("{0} -o {1} && deadfall validate --strict {1}", command_for(sweep, run, seed), file)});
        }
    }
    return section;
}

std::string achieved(const Rate& rate) {
    return rate.whole == 0 ? "-" : fmt::format("{:.3f} ({:.3f} to {:.3f})", rate.share(), rate.low(), rate.high());
}

std::string asked(const RateName& name, const SweepRun& run) {
    const Json* chance = name.asked.empty() ? nullptr : value_at(run.recipe, name.asked);
    return chance != nullptr ? decimal(chance->number(), 4) : "-";
}

std::vector<std::string> side_by_side_heading(const Sweep& sweep) {
    std::vector<std::string> heading{sweep.varied_key};
    for (const SweepRun& run : sweep.runs) heading.push_back(run.value);
    return heading;
}

SummarySection rates(const Sweep& sweep) {
    const bool varied = !sweep.varied_key.empty();
    SummarySection section{"Rates, with 95% confidence intervals", {{"rate", "asked", "achieved", "counted"}}};
    if (varied) section.rows = {side_by_side_heading(sweep)};
    for (const RateName& name : sweep.kind->rates) {
        std::vector<std::string> row{std::string(name.name)};
        std::vector<std::string> asked_row{row.front() + " asked"};
        for (const SweepRun& run : sweep.runs) {
            const Rate rate = rate_of(name, *sweep.kind, run.tally);
            asked_row.push_back(asked(name, run));
            if (!varied) row.push_back(asked_row.back());
            row.push_back(achieved(rate));
            if (!varied)
                row.push_back(fmt::format("{} of {}: {}", grouped(rate.part), grouped(rate.whole), name.description));
        }
        if (varied && !name.asked.empty()) section.rows.push_back(asked_row);
        section.rows.push_back(row);
    }
    return section;
}

SummarySection metrics(const Sweep& sweep) {
    const bool varied = !sweep.varied_key.empty();
    SummarySection section{"Metrics", {{"metric", "mean", "min", "5%", "median", "95%", "max", "total"}}};
    if (varied) section = {"Metrics: mean (min to max)", {side_by_side_heading(sweep)}};
    for (std::size_t index = 0; index < sweep.kind->metrics.size(); ++index) {
        if (!sweep.runs.front().tally.has_metric(index)) continue;
        std::vector<std::string> row{std::string(sweep.kind->metrics[index].name)};
        for (const SweepRun& run : sweep.runs) {
            const Spread& spread = run.tally.metrics[index];
            if (varied) {
                row.push_back(fmt::format("{:.2f} ({} to {})", spread.mean(), spread.least.value, spread.most.value));
                continue;
            }
            row.push_back(fmt::format("{:.2f}", spread.mean()));
            for (const std::int64_t figure :
                 {spread.least.value, spread.quantile(0.05).value, spread.quantile(0.5).value,
                  spread.quantile(0.95).value, spread.most.value, spread.total}) {
                row.push_back(grouped(figure));
            }
        }
        section.rows.push_back(row);
    }
    return section;
}

// A mean, and the variance of that mean.
struct Estimate {
    double mean = 0;
    double variance = 0;
};

std::optional<Estimate> estimate_of(const Spread& spread) {
    if (spread.bins.empty()) return std::nullopt;
    return Estimate{spread.mean(), spread.variance() / static_cast<double>(spread.count())};
}

std::optional<Estimate> estimate_of(const Rate& rate) {
    if (rate.whole == 0) return std::nullopt;
    return Estimate{rate.share(), rate.share() * (1 - rate.share()) / static_cast<double>(rate.whole)};
}

std::vector<std::string> change_row(std::string_view name, std::optional<Estimate> before,
                                    std::optional<Estimate> now) {
    // With some twenty rows, two standard errors would mark one by chance in most comparisons.
    constexpr double standard_errors = 3;
    const auto figure = [](std::optional<Estimate> one) { return one ? fmt::format("{:.3f}", one->mean) : "-"; };
    std::vector<std::string> row{std::string(name), figure(before), figure(now), "-", ""};
    if (!before || !now) return row;
    const double change = now->mean - before->mean;
    row[3] = change == 0 ? "0" : fmt::format("{:+.3f}", change);
    if (change != 0 && before->mean != 0) row[3] += fmt::format(" ({:+.1f}%)", 100 * change / before->mean);
    if (std::abs(change) > standard_errors * std::sqrt(before->variance + now->variance)) row[4] = "yes";
    return row;
}

void list_changes(const Json& before, const Json& now, const std::string& key, std::vector<Remark>& remarks) {
    if (before == now) return;
    if (!before.is_object() || !now.is_object()) {
        remarks.push_back({fmt::format("{} was {} and is {}", key, json_line(before), json_line(now))});
        return;
    }
    const std::string lead = key.empty() ? "" : key + ".";
    for (const JsonMember& member : now.members())
        list_changes(before[member.key], member.value, lead + member.key, remarks);
    for (const JsonMember& member : before.members()) {
        if (!now.has(member.key)) list_changes(member.value, Json(), lead + member.key, remarks);
    }
}

SummarySection comparison(const Sweep& sweep, const SweepRun& run, const Sweep& earlier, const std::string& name) {
    const auto same_value = [&](const SweepRun& other) { return earlier.label_of(other) == sweep.label_of(run); };
    const auto paired = std::find_if(earlier.runs.begin(), earlier.runs.end(), same_value);
    const SweepRun& before = paired != earlier.runs.end() ? *paired : earlier.runs.front();
    SummarySection section{lead_of(sweep, run) + "Compared with " + name,
                           {{"mean", "before", "now", "change", "beyond chance"}}};
    for (const RateName& rate : sweep.kind->rates) {
        section.rows.push_back(change_row(rate.name, estimate_of(rate_of(rate, *sweep.kind, before.tally)),
                                          estimate_of(rate_of(rate, *sweep.kind, run.tally))));
    }
    for (std::size_t index = 0; index < sweep.kind->metrics.size(); ++index) {
        section.rows.push_back(change_row(sweep.kind->metrics[index].name, estimate_of(before.tally.metrics[index]),
                                          estimate_of(run.tally.metrics[index])));
    }
    section.remarks.push_back({fmt::format("Before, {} of {} seeds failed", grouped(before.tally.failed_count),
                                           grouped(before.tally.seeds))});
    list_changes(earlier.generator, sweep.generator, "The generator version", section.remarks);
    list_changes(before.recipe, run.recipe, "", section.remarks);
    return section;
}

SummarySection search(const Sweep& sweep) {
    std::vector<std::string> conditions;
    for (const Condition& condition : sweep.where) conditions.push_back(condition.text);
    SummarySection section{"Seeds with " + listed(conditions, "and")};
    for (const SweepRun& run : sweep.runs) {
        const Tally& tally = run.tally;
        if (tally.matches.empty()) {
            section.remarks.push_back({lead_of(sweep, run) + "No seed matches"});
            continue;
        }
        const std::size_t most = sweep.first_matches ? tally.matches.size() : most_seeds_shown;
        section.remarks.push_back({lead_of(sweep, run) + seeds_in_words(tally.matches, tally.match_count, most),
                                   command_for(sweep, run, tally.matches.front())});
    }
    return section;
}

SummarySection expectations(const Sweep& sweep, const std::vector<Gate>& gates, std::size_t& missed) {
    SummarySection section{"Expectations", {{"expected", "found", "result"}}};
    for (const SweepRun& run : sweep.runs) {
        for (const Gate& gate : gates) {
            const auto value = gate.value_in(*sweep.kind, run.tally);
            const bool passes = gate.passes(*sweep.kind, run.tally);
            if (!passes) ++missed;
            section.rows.push_back({lead_of(sweep, run) + gate.text, value ? decimal(*value, 4) : "nothing to measure",
                                    passes ? "met" : "MISSED"});
        }
    }
    return section;
}

std::string title_of(const Sweep& sweep) {
    std::string title = fmt::format("Sweep of {} seeds {}..{}", sweep.kind->name, sweep.range.first, sweep.range.last);
    if (sweep.shard) title += fmt::format(", shard {}/{}", sweep.shard->index, sweep.shard->count);
    const std::string& name = sweep.runs.front().recipe["name"].text();
    return name.empty() || sweep.varied_key == "name" ? title : title + ", recipe " + name;
}

}  // namespace

std::string grouped(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > (number < 0 ? 1 : 0); at -= 3) digits.insert(digits.begin() + at, ',');
    return digits;
}

std::string command_for(const Sweep& sweep, const SweepRun& run, Seed seed) {
    return fmt::format("deadfall generate {} --seed {}{}", sweep.kind->name, seed, run.flags);
}

SweepSummary summarise(const Sweep& sweep, const Yardsticks& yardsticks) {
    const Tally all = sweep.pooled();
    SweepSummary summary{title_of(sweep),
                         fmt::format("{} checked, {} failed", grouped(all.seeds), grouped(all.failed_count))};
    if (all.seeds > all.failed_count) summary.sections = {rates(sweep), metrics(sweep)};
    for (const SweepRun& run : sweep.runs) {
        if (yardsticks.earlier)
            summary.sections.push_back(comparison(sweep, run, *yardsticks.earlier, yardsticks.earlier_name));
    }
    if (!sweep.where.empty()) {
        summary.sections.push_back(search(sweep));
        summary.verdict += fmt::format(", {} matched", grouped(all.match_count));
    }
    std::size_t missed = 0;
    if (!yardsticks.gates.empty()) summary.sections.push_back(expectations(sweep, yardsticks.gates, missed));
    if (missed > 0) summary.verdict += ", " + counted(missed, "expectation") + " missed";
    if (all.failed_count > 0) summary.sections.push_back(failures(sweep));
    if (sweep.partial) summary.verdict += "; partial: the sweep was interrupted";
    // The answer to a search may lie in another shard.
    const bool unanswered = !sweep.where.empty() && all.match_count == 0 && !sweep.shard;
    summary.passed = all.failed_count == 0 && missed == 0 && !unanswered && !sweep.partial;
    return summary;
}

}  // namespace deadfall
