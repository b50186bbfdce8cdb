#include "libgen/sweep/tally.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace deadfall {
namespace {

std::int64_t binned(std::int64_t value) {
    constexpr std::int64_t first_inexact = 1000;
    std::int64_t step = 1;
    while (std::abs(value) / step >= first_inexact) step *= 10;
    return value / step * step;
}

void take_extremes(Spread& spread, Extreme least, Extreme most) {
    const bool first = spread.bins.empty();
    if (first || std::tie(least.value, least.seed) < std::tie(spread.least.value, spread.least.seed))
        spread.least = least;
    if (first || std::tie(spread.most.value, most.seed) < std::tie(most.value, spread.most.seed)) spread.most = most;
}

void take_bin(Spread& spread, std::int64_t value, Bin bin) {
    Bin& held = spread.bins.try_emplace(value, Bin{0, bin.lowest}).first->second;
    held = {held.count + bin.count, std::min(held.lowest, bin.lowest)};
}

void take_failures(Tally& tally, const std::string& rule, const RuleFailures& failures) {
    RuleFailures& held = tally.by_rule[rule];
    if (held.seeds == 0 || failures.first.seed < held.first.seed) held.first = failures.first;
    held.seeds += failures.seeds;
}

double wilson_end(const Rate& rate, double side) {
    constexpr double z = 1.959964;
    const auto n = static_cast<double>(rate.whole);
    const double p = rate.share();
    const double reach = z * std::sqrt(std::max(p * (1 - p), 0.0) / n + z * z / (4 * n * n));
    return clamp01((p + z * z / (2 * n) + side * reach) / (1 + z * z / n));
}

}  // namespace

void Spread::add(std::int64_t value, Seed seed) {
    take_extremes(*this, {value, seed}, {value, seed});
    take_bin(*this, binned(value), {1, seed});
    total += value;
}

void Spread::merge(const Spread& other) {
    if (other.bins.empty()) return;
    take_extremes(*this, other.least, other.most);
    for (const auto& [value, bin] : other.bins) take_bin(*this, value, bin);
    total += other.total;
}

std::int64_t Spread::count() const {
    std::int64_t sum = 0;
    for (const auto& [value, bin] : bins) sum += bin.count;
    return sum;
}

double Spread::mean() const { return bins.empty() ? 0 : static_cast<double>(total) / static_cast<double>(count()); }

double Spread::variance() const {
    const double middle = mean();
    double sum = 0;
    for (const auto& [value, bin] : bins) {
        const double off = static_cast<double>(value) - middle;
        sum += off * off * static_cast<double>(bin.count);
    }
    return bins.empty() ? 0 : sum / static_cast<double>(count());
}

Extreme Spread::quantile(double share) const {
    const double wanted = share * static_cast<double>(count());
    std::int64_t passed = 0;
    for (const auto& [value, bin] : bins) {
        passed += bin.count;
        if (static_cast<double>(passed) >= wanted) return {std::max(value, least.value), bin.lowest};
    }
    return most;
}

void Tally::add(Seed seed, const SeedResult& result, bool is_match) {
    ++seeds;
    for (std::size_t index = 0; index < result.metrics.size(); ++index) metrics[index].add(result.metrics[index], seed);
    for (const std::string& pattern : result.patterns) ++floors_by_pattern[pattern];
    if (is_match) {
        ++match_count;
        if (matches.size() < matches_listed) matches.push_back(seed);
    }
    if (result.faults.empty()) return;
    ++failed_count;
    if (failed.size() < most_failures_listed) failed.push_back({seed, result.faults.front()});
    std::map<std::string, const SeedFault*> first_of_rule;
    for (const SeedFault& fault : result.faults) first_of_rule.try_emplace(fault.rule, &fault);
    for (const auto& [rule, fault] : first_of_rule) take_failures(*this, rule, {1, {seed, *fault}});
}

void Tally::merge(const Tally& other) {
    seeds += other.seeds;
    failed_count += other.failed_count;
    match_count += other.match_count;
    for (std::size_t index = 0; index < metrics.size(); ++index) metrics[index].merge(other.metrics[index]);
    for (const auto& [pattern, floors] : other.floors_by_pattern) floors_by_pattern[pattern] += floors;
    for (const auto& [rule, failures] : other.by_rule) take_failures(*this, rule, failures);

    failed.insert(failed.end(), other.failed.begin(), other.failed.end());
    std::stable_sort(failed.begin(), failed.end(), [](const auto& a, const auto& b) { return a.seed < b.seed; });
    failed.resize(std::min(failed.size(), most_failures_listed));
    matches.insert(matches.end(), other.matches.begin(), other.matches.end());
    std::sort(matches.begin(), matches.end());
    matches.erase(std::unique(matches.begin(), matches.end()), matches.end());
    matches.resize(std::min(matches.size(), matches_listed));
}

double Rate::low() const { return wilson_end(*this, -1); }

double Rate::high() const { return wilson_end(*this, 1); }

Rate rate_of(const RateName& rate, const SweepKind& kind, const Tally& tally) {
    if (rate.part.empty()) {
        Rate commonest;
        for (const auto& [pattern, floors] : tally.floors_by_pattern)
            commonest = {std::max(commonest.part, floors), commonest.whole + floors};
        return commonest;
    }
    const Spread& part = tally.metrics[kind.index_of(rate.part).value()];
    if (part.bins.empty()) return {};
    if (!rate.whole.empty()) return {part.total, tally.metrics[kind.index_of(rate.whole).value()].total};
    return {part.bins.contains(0) ? part.bins.at(0).count : 0, part.count()};
}

}  // namespace deadfall
