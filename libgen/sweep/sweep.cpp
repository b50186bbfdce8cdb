#include "libgen/sweep/sweep.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "libgen/core/parallel.hpp"

namespace deadfall {
namespace {

// Bounds the results that wait for a slower seed ahead of them.
constexpr std::uint64_t seeds_in_a_batch = 2048;

// How many seeds lie in the shards before shard `index`.
std::uint64_t seeds_before(SeedRange range, std::int64_t index, std::int64_t count) {
    const std::uint64_t seeds = range.last - range.first + 1;
    const auto earlier = static_cast<std::uint64_t>(index - 1);
    const auto shards = static_cast<std::uint64_t>(count);
    return seeds / shards * earlier + std::min(earlier, seeds % shards);
}

// Threads take seeds in order and finish them in any order. Results are counted strictly in order, by whichever
// thread fills the gap, so nothing depends on the number of threads.
class Runner {
public:
    Runner(Sweep& sweep, std::span<const SweepSubject> subjects, const SweepHooks& hooks)
        : sweep_(&sweep), subjects_(subjects), hooks_(&hooks) {}

    // Returns whether every seed was counted.
    bool run_batch(Seed first, std::size_t count) {
        waiting_.assign(count, {});
        counted_ = 0;
        std::atomic<std::size_t> taken = 0;
        parallel_for(count, [&](std::size_t /*any*/) {
            if (satisfied_ || (hooks_->should_stop && hooks_->should_stop())) return;
            const std::size_t slot = taken++;
            std::vector<SeedResult> results;
            for (const SweepSubject& subject : subjects_) results.push_back(subject.check_seed(first + slot));

            const std::scoped_lock lock(mutex_);
            waiting_[slot] = std::move(results);
            for (; counted_ < count && !waiting_[counted_].empty(); ++counted_) {
                count_seed(first + counted_, std::exchange(waiting_[counted_], {}));
            }
        });
        return counted_ == count;
    }

    [[nodiscard]] bool satisfied() const { return satisfied_; }

private:
    [[nodiscard]] bool has_enough(const SweepRun& run) const {
        return sweep_->first_matches && run.tally.match_count >= *sweep_->first_matches;
    }

    void count_seed(Seed seed, const std::vector<SeedResult>& results) {
        bool all_have_enough = true;
        for (std::size_t index = 0; index < results.size(); ++index) {
            SweepRun& run = sweep_->runs[index];
            if (has_enough(run)) continue;
            const bool is_match = matches(sweep_->where, results[index]);
            run.tally.add(seed, results[index], is_match);
            if (hooks_->on_row) hooks_->on_row({seed, run, results[index], is_match});
            all_have_enough = all_have_enough && has_enough(run);
        }
        if (all_have_enough) satisfied_ = true;
    }

    Sweep* sweep_;
    std::span<const SweepSubject> subjects_;
    const SweepHooks* hooks_;
    std::mutex mutex_;
    std::vector<std::vector<SeedResult>> waiting_;
    std::size_t counted_ = 0;
    std::atomic<bool> satisfied_ = false;
};

}  // namespace

Seed Sweep::first_seed() const { return range.first + (shard ? seeds_before(range, shard->index, shard->count) : 0); }

std::uint64_t Sweep::seed_count() const {
    const Shard own = shard.value_or(Shard{});
    return seeds_before(range, own.index + 1, own.count) - seeds_before(range, own.index, own.count);
}

Tally Sweep::pooled() const {
    Tally all = runs.front().tally;
    for (const SweepRun& run : std::span(runs).subspan(1)) all.merge(run.tally);
    return all;
}

std::string Sweep::label_of(const SweepRun& run) const {
    return varied_key.empty() ? "" : varied_key + "=" + run.value;
}

void run_sweep(Sweep& sweep, std::span<const SweepSubject> subjects, const SweepHooks& hooks) {
    for (SweepRun& run : sweep.runs) {
        run.tally = {.metrics = std::vector<Spread>(sweep.kind->metrics.size())};
        if (sweep.first_matches) run.tally.matches_listed = static_cast<std::size_t>(*sweep.first_matches);
    }
    Runner runner(sweep, subjects, hooks);
    const std::uint64_t seeds = sweep.seed_count();
    for (std::uint64_t done = 0; done < seeds && !runner.satisfied() && !sweep.partial; done += seeds_in_a_batch) {
        const bool whole = runner.run_batch(sweep.first_seed() + done, std::min(seeds_in_a_batch, seeds - done));
        sweep.partial = !whole && !runner.satisfied();
    }
}

}  // namespace deadfall
