#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/draw/picture.hpp"
#include "libgen/io/json.hpp"

namespace deadfall {

using Seed = std::uint64_t;

struct SeedFault {
    std::string rule;
    std::string message;
};

struct SeedResult {
    std::vector<std::int64_t> metrics;  // in the order of the kind's; empty if the seed gave no map
    std::vector<SeedFault> faults;      // any one fails the seed
    std::vector<std::string> patterns;  // the main one of each floor of a dungeon that was drawn with any
};

struct MetricName {
    std::string_view name;
    std::string_view description;
};

// A share that is worked out from a sweep's totals.
struct RateName {
    std::string_view name;
    std::string_view description;
    std::string_view part;   // a metric; if empty, the rate is that of floors with the commonest main pattern
    std::string_view whole;  // the metric that `part` is a share of; if empty, the rate is that of seeds with no `part`
    std::string_view asked;  // a pointer to the recipe's key for it, if it has one
};

// What is measured on one kind of map.
struct SweepKind {
    std::string_view name;  // "dungeon" or "battlefield"
    std::vector<MetricName> metrics;
    std::vector<RateName> rates;
    std::vector<std::string_view> telling;  // the metrics whose typical and extreme seeds are worth a picture

    [[nodiscard]] std::optional<std::size_t> index_of(std::string_view metric) const;
};

// Throws Error for any name but "dungeon" and "battlefield".
[[nodiscard]] const SweepKind& sweep_kind(std::string_view name);

// One recipe, ready to be swept. Both functions may be called from any thread.
struct SweepSubject {
    Json recipe;
    std::function<SeedResult(Seed)> check_seed;
    std::function<Picture(Seed)> thumbnail;  // empty for a seed that gives no map
    std::vector<std::string> warnings;       // about the recipe, as `generate` gives them
    std::vector<std::string> notes;
};

}  // namespace deadfall
