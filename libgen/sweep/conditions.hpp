#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "libgen/sweep/tally.hpp"

// What a user asks of each seed (--where) and of a whole sweep (--expect). Both parsers throw Error, and list the
// known metrics for an unknown one.
namespace deadfall {

struct Condition {
    std::string text;  // without spaces, as it is recorded
    std::size_t metric = 0;
    double bound = 0;
    bool less = false;  // which outcomes of comparing with the bound pass
    bool equal = false;
    bool greater = false;
};

// "ambushes>=2"
[[nodiscard]] Condition parse_condition(std::string_view text, const SweepKind& kind);
// A seed that failed never matches, and nor does any where there are no conditions.
[[nodiscard]] bool matches(std::span<const Condition> conditions, const SeedResult& result);

struct Gate {
    enum class Measure : std::uint8_t { Mean, Total, Rate };

    std::string text;
    Measure measure = Measure::Mean;
    std::size_t index = 0;  // among the kind's metrics or rates
    double low = 0;
    double high = 0;

    // Nothing where no seed gave a value, which fails the gate.
    [[nodiscard]] std::optional<double> value_in(const SweepKind& kind, const Tally& tally) const;
    [[nodiscard]] bool passes(const SweepKind& kind, const Tally& tally) const;
};

// "vent_share=0.38..0.42", "rooms=40.." for a mean, or "total.vents=..900".
[[nodiscard]] Gate parse_gate(std::string_view text, const SweepKind& kind);

}  // namespace deadfall
