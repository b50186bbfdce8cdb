#include "libgen/terrain/scan/climb.hpp"

#include <array>

namespace deadfall::scan {
namespace {

// How far the ground goes on rising (`sign` 1) or falling (-1) from the guess's point.
std::optional<double> distance_to_level(const PyramidLevel& level, const ClimbGuess& guess, double sign) {
    // A climb ends where the ground gains less than this share of its grade, over a window of a few steps.
    constexpr double easing_share = 0.3;
    constexpr int longest_march_steps = 240;
    constexpr int longest_window_steps = 32;
    const double step_m = march_step_m(level);
    const double step_rise_m = guess.grade * step_m;
    const auto window =
        static_cast<std::size_t>(std::clamp<double>(0.1 * guess.length_m / step_m, 3, longest_window_steps));
    const Vec2 step = guess.uphill * (sign * step_m);
    std::array<double, longest_march_steps + longest_window_steps> gained;  // clearing it would cost more than a march
    const auto sample = [&](std::size_t index) {
        gained[index] = sign * level.ground.at(guess.through + step * static_cast<double>(index));
    };
    for (std::size_t index = 0; index < window; ++index) sample(index);
    for (std::size_t start = 0; start < longest_march_steps; ++start) {
        if (!level.ground.frame().contains(guess.through + step * static_cast<double>(start + 1))) {
            // Lower ground may lie off the map, but a plateau has to be seen.
            return sign < 0 ? std::optional{static_cast<double>(start) * step_m} : std::nullopt;
        }
        sample(start + window);
        const double gain_m = gained[start + window] - gained[start];
        if (is_hole(gain_m)) return std::nullopt;
        if (gain_m >= easing_share * step_rise_m * static_cast<double>(window)) continue;
        // The last few centimetres decide whether there is a cache, so the end is followed right out.
        std::size_t end = start;
        while (end < start + window && gained[end + 1] - gained[end] > level_share_of_grade * step_rise_m) ++end;
        return static_cast<double>(end) * step_m;
    }
    return std::nullopt;
}

}  // namespace

Climb climb_between(const HeightSampler& ground, Vec2 foot, Vec2 top) {
    return {foot, normalized(top - foot), distance(foot, top), ground.at(top) - ground.at(foot)};
}

std::optional<Climb> trace_climb(const PyramidLevel& level, const ClimbGuess& guess) {
    constexpr double least_rise_m = 0.7;
    const std::optional<double> up_m = distance_to_level(level, guess, 1);
    const std::optional<double> down_m = up_m ? distance_to_level(level, guess, -1) : std::nullopt;
    if (!down_m || *up_m + *down_m < 3 * level.smooth.cell_m()) return std::nullopt;
    Climb climb{.foot = guess.through - guess.uphill * *down_m, .uphill = guess.uphill, .length_m = *up_m + *down_m};
    climb.rise_m = level.ground.at(climb.top()) - level.ground.at(climb.foot);
    return climb.rise_m >= least_rise_m ? std::optional{climb} : std::nullopt;
}

}  // namespace deadfall::scan
