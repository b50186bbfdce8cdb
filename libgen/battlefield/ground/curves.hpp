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
    // It has no branch and converts no 64-bit integer, so that a loop over it can be vectorised.
    constexpr double least_share = 1e-30;
    constexpr unsigned mantissa_bits = 52;
    constexpr auto one = std::bit_cast<std::uint64_t>(1.0);
    constexpr auto root_half = std::bit_cast<std::uint64_t>(std::numbers::sqrt2 / 2);
    const auto bits = std::bit_cast<std::uint64_t>(share > least_share ? share : least_share);
    const std::uint64_t exponent = (bits - root_half + one) >> mantissa_bits;
    const double doublings = static_cast<std::int32_t>(exponent) - 1023;
    const auto rest = std::bit_cast<double>(bits + one - (exponent << mantissa_bits));
    const double ratio = (rest - 1) / (rest + 1);
    const double square = ratio * ratio;
    const double log_rest = ratio * (2 + square * (2.0 / 3 + square * (2.0 / 5 + square * (2.0 / 7))));

    const double wanted = power * (doublings + log_rest * std::numbers::log2e);
    const auto biased = static_cast<std::int32_t>(wanted + 1023.5);
    const double x = (wanted - static_cast<double>(biased - 1023)) * std::numbers::ln2;
    const double exp_x =
        1 + x * (1 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24 + x * (1.0 / 120 + x * (1.0 / 720))))));
    const double raised = exp_x * std::bit_cast<double>(static_cast<std::uint64_t>(biased) << mantissa_bits);
    return raised * (share < least_share ? 0.0 : 1.0);
}

}  // namespace deadfall::model
