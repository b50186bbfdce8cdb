#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libgen/core/version.hpp"
#include "libgen/sweep/conditions.hpp"

namespace deadfall {

// Both ends are included.
struct SeedRange {
    Seed first = 0;
    Seed last = 0;
    bool operator==(const SeedRange&) const = default;
};

// Shard `index` of `count`, from 1. Shards are runs of neighbouring seeds, as nearly equal as can be.
struct Shard {
    std::int64_t index = 1;
    std::int64_t count = 1;
};

// One recipe's part of a sweep. There are several only under --vary.
struct SweepRun {
    std::string value;  // of the varied key
    std::string flags;  // those that give `generate` this recipe, each led by a space
    Json recipe;
    Tally tally;
};

struct Sweep {
    const SweepKind* kind = nullptr;
    int generator = generator_version;
    SeedRange range;  // of all shards together
    std::optional<Shard> shard;
    std::vector<Condition> where;
    std::optional<std::int64_t> first_matches;  // each run stops at this many
    std::string varied_key;
    std::vector<SweepRun> runs;
    bool partial = false;

    // Where this shard's seeds start, and how many it has.
    [[nodiscard]] Seed first_seed() const;
    [[nodiscard]] std::uint64_t seed_count() const;
    // All runs as one.
    [[nodiscard]] Tally pooled() const;
    // "ducts.vent_chance=0.2", or nothing where no key is varied.
    [[nodiscard]] std::string label_of(const SweepRun& run) const;
};

struct SweepRow {
    Seed seed = 0;
    const SweepRun& run;
    const SeedResult& result;
    bool is_match = false;
};

struct SweepHooks {
    // Called for every seed in rising order, one call at a time.
    std::function<void(const SweepRow&)> on_row;
    // Asked before each seed. Once it says so, the seeds under way are finished and the sweep is marked partial.
    std::function<bool()> should_stop;
};

// Fills in the runs' tallies, on all threads. `subjects` has one entry for each run.
void run_sweep(Sweep& sweep, std::span<const SweepSubject> subjects, const SweepHooks& hooks = {});

}  // namespace deadfall
