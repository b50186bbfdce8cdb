#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "libgen/core/error.hpp"
#include "libgen/sweep/sweep.hpp"

namespace deadfall {

// The seeds that a search from `from` goes through: some ten seconds' work at the default size.
[[nodiscard]] SeedRange search_range(const SweepKind& kind, Seed from);

struct SeedSearch {
    std::optional<Seed> match;
    std::optional<Error> why_none;  // where there is no match: the values that each metric took
};

// The lowest seed of `range` that passes the lint and meets every condition, such as "ambushes>=3". Throws Error for a
// condition that cannot be read. `on_seed` is called after each seed, one call at a time.
[[nodiscard]] SeedSearch search_seeds(const SweepKind& kind, const SweepSubject& subject,
                                      std::span<const std::string> conditions, SeedRange range,
                                      const std::function<void()>& on_seed = {});

}  // namespace deadfall
