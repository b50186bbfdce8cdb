#pragma once

#include <cstddef>
#include <string>

#include "libgen/trial/column_trial.hpp"
#include "libgen/trial/verdict.hpp"

// Everything that `simulate` says of one trap of a battlefield.
namespace deadfall {

struct TrapReport {
    Trap trap;
    Reach reach;
    ColumnTrial trial;
    ColumnLoss loss;
    std::string reason;       // why it does not hit, or mostly costs the column nothing; else empty
    std::string approximate;  // a feature near it whose ground is only our guess; else empty

    // A hill cache is not the designer's own doing, so one that misses fails nothing.
    [[nodiscard]] bool fails() const { return !trap.hill_cache && reach.verdict == Verdict::Misses; }
};

// `mission` may be null.
[[nodiscard]] TrapReport report_on_trap(const Battlefield& battlefield, std::size_t trap_index, const Mission* mission);

[[nodiscard]] Json trap_report_json(const TrapReport& report);

// What `simulate --format json` prints, for every kind of input.
[[nodiscard]] const Shape& simulate_output_shape();

}  // namespace deadfall
