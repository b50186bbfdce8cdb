#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "libgen/core/portable_math.hpp"

// The parts of portable_math.cpp that a vectorised loop must see, written with no loop, branch or library call.
namespace deadfall::portable {

template <std::size_t Terms>
constexpr double polynomial(const std::array<double, Terms>& highest_first, double x) {
    return [&]<std::size_t... Term>(std::index_sequence<Term...>) {
        double sum = highest_first[0];
        ((sum = sum * x + highest_first[Term + 1]), ...);
        return sum;
    }(std::make_index_sequence<Terms - 1>());
}

// 1 / (first + step * n)!, for n from Terms - 1 down to 0.
template <std::size_t Terms>
constexpr std::array<double, Terms> over_factorials(std::size_t first, std::size_t step) {
    std::array<double, Terms> terms{};
    for (std::size_t n = 0; n < Terms; ++n) {
        double factorial = 1;
        for (std::size_t factor = 2; factor <= first + step * n; ++factor) factorial *= static_cast<double>(factor);
        terms[Terms - 1 - n] = 1 / factorial;
    }
    return terms;
}

// std::floor(), for values within 2^51 of 0. A sum as large as this one has no bits left for a fraction.
constexpr double inline_floor(double value) {
    constexpr double large = 0x1.8p52;
    const double nearest = (value + large) - large;
    return nearest - (nearest > value ? 1.0 : 0.0);
}

inline constexpr auto sine_terms = over_factorials<7>(1, 2);
inline constexpr auto cosine_terms = over_factorials<8>(0, 2);

// The body of heading().
constexpr Vec2 inline_heading(double angle_rad) {
    const double quarters = inline_floor(angle_rad * (2 / pi) + 0.5);
    // The bounds matter only for an angle so large that it has no digits left within a turn.
    const double rest = std::clamp(angle_rad - quarters * (pi / 2), -1.0, 1.0);
    const double cosine = polynomial(cosine_terms, -rest * rest);
    const double sine = rest * polynomial(sine_terms, -rest * rest);
    const double halves = inline_floor(quarters / 2);
    const bool quarter_turned = quarters > 2 * halves;
    const double sign = halves > 2 * inline_floor(halves / 2) ? -1 : 1;
    return {sign * (quarter_turned ? -sine : cosine), sign * (quarter_turned ? cosine : sine)};
}

constexpr double inline_sin(double angle_rad) { return inline_heading(angle_rad).z; }
constexpr double inline_cos(double angle_rad) { return inline_heading(angle_rad).x; }

}  // namespace deadfall::portable
