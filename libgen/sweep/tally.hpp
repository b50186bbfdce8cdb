#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "libgen/sweep/subject.hpp"

// What a sweep remembers of its seeds. It is all whole numbers and lowest seeds, so tallies merge exactly, and
// every list has a cap, so it does not grow with the number of seeds.
namespace deadfall {

inline constexpr std::size_t most_failures_listed = 100;
inline constexpr std::size_t usual_matches_listed = 1000;

// The seeds that gave one value.
struct Bin {
    std::int64_t count = 0;
    Seed lowest = 0;
};

struct Extreme {
    std::int64_t value = 0;
    Seed seed = 0;
};

struct Spread {
    std::int64_t total = 0;
    Extreme least;
    Extreme most;
    std::map<std::int64_t, Bin> bins;  // by value, cut to three significant digits

    void add(std::int64_t value, Seed seed);
    void merge(const Spread& other);

    [[nodiscard]] std::int64_t count() const;
    // These give 0 while there are no values.
    [[nodiscard]] double mean() const;
    [[nodiscard]] double variance() const;
    // The least value that this share of the seeds do not exceed, and the lowest seed that has it.
    [[nodiscard]] Extreme quantile(double share) const;
};

struct FailedSeed {
    Seed seed = 0;
    SeedFault why;  // the first fault
};

struct RuleFailures {
    std::int64_t seeds = 0;
    FailedSeed first;
};

struct Tally {
    std::int64_t seeds = 0;
    std::int64_t failed_count = 0;
    std::int64_t match_count = 0;
    std::vector<FailedSeed> failed;  // the lowest
    std::vector<Seed> matches;       // the lowest
    std::map<std::string, RuleFailures> by_rule;
    std::vector<Spread> metrics;  // one for each of the kind's
    std::map<std::string, std::int64_t> floors_by_pattern;
    std::size_t matches_listed = usual_matches_listed;

    // False for a metric that the deadfall which made a stored result did not have yet.
    [[nodiscard]] bool has_metric(std::size_t index) const {
        return !metrics[index].bins.empty() || metrics.front().bins.empty();
    }
    // Seeds must come in rising order.
    void add(Seed seed, const SeedResult& result, bool is_match);
    void merge(const Tally& other);
};

struct Rate {
    std::int64_t part = 0;
    std::int64_t whole = 0;

    // For a `whole` above 0.
    [[nodiscard]] double share() const { return static_cast<double>(part) / static_cast<double>(whole); }
    // The ends of Wilson's 95% score interval.
    [[nodiscard]] double low() const;
    [[nodiscard]] double high() const;
};

[[nodiscard]] Rate rate_of(const RateName& rate, const SweepKind& kind, const Tally& tally);

}  // namespace deadfall
