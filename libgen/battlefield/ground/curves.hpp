#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

#include "libgen/core/geometry.hpp"

// The curves that the game shapes slopes with.
namespace deadfall::model {

constexpr double mix(double from, double to, double share) { return from + (to - from) * share; }
// From 0 at `low` to 1 at `high`, eased at both ends.
constexpr double smooth_step(double low, double high, double value) { return ease((value - low) / (high - low)); }
// The quintic counterpart of ease().
constexpr double ease5(double share) {
    const double t = clamp01(share);
    return t * t * t * (10 + t * (6 * t - 15));
}

template <unsigned Exponent>
constexpr double whole_power(double base) {
    if constexpr (Exponent == 1) {
        return base;
    } else {
        return whole_power<Exponent / 2>(base * base) * (Exponent % 2 == 1 ? base : 1);
    }
}

// A share of at most 1, to a power from 0 to 2. A share under 1e-30 gives 0. Like portable::pow() it gives the same
// bits everywhere. It is good to 1e-7 only, but several times as quick, and most cells of a slope need it twice or
// more.
constexpr double share_power(double share, double power) {
    if (share < 1e-30) return 0;
    constexpr int mantissa_bits = 52;
    constexpr auto root_half = std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2);
    const auto bits = std::bit_cast<std::int64_t>(share);
    const std::int64_t doublings = (bits - root_half) >> mantissa_bits;
    const auto rest = std::bit_cast<double>(bits - doublings * (std::int64_t{1} << mantissa_bits));
    const double ratio = (rest - 1) / (rest + 1);
    const double square = ratio * ratio;
    const double log_rest = ratio * (2 + square * (2.0 / 3 + square * (2.0 / 5 + square * (2.0 / 7))));

    const double wanted = power * (static_cast<double>(doublings) + log_rest * std::numbers::log2e);
    const auto biased = static_cast<std::int64_t>(wanted + 1023.5);
    const double x = (wanted - static_cast<double>(biased - 1023)) * std::numbers::ln2;
    const double exp_x =
        1 + x * (1 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24 + x * (1.0 / 120 + x * (1.0 / 720))))));
    return exp_x * std::bit_cast<double>(biased << mantissa_bits);
}

}  // namespace deadfall::model
