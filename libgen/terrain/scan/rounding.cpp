#include "libgen/terrain/scan/rounding.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>

#include "libgen/core/parallel.hpp"
#include "libgen/terrain/scan/patch.hpp"

namespace deadfall::scan {
namespace {

struct Twist {
    double signed_m = 0;
    double error_m = 0;  // of a float at this height

    [[nodiscard]] double size_m() const { return std::abs(signed_m); }
    [[nodiscard]] bool is_real() const { return size_m() > 4 * error_m; }
};

Twist twist_at(const HeightField& field, const Brink& brink) {
    // Lower brinks are given the same error, since the least twist may have come from a higher one.
    constexpr float usual_height_m = 1000;
    return {.signed_m = patch_at(field, brink.corner).twist_m,
            .error_m = std::numeric_limits<float>::epsilon() * std::max(usual_height_m, std::abs(brink.level_m))};
}

// A wall or flank that runs along the grid or its diagonal has much the same twist all the way, which rounding would
// not give it.
bool is_on_an_even_wall(const HeightField& field, Cell corner, Twist twist) {
    constexpr double most_drift = 0.05;
    const auto has_the_same = [&](Cell other) {
        return is_patch(field, other) &&
               std::abs(patch_at(field, other).twist_m - twist.signed_m) < most_drift * twist.size_m();
    };
    const auto runs_along = [&](Cell step) { return has_the_same(corner + step) && has_the_same(corner - step); };
    return std::ranges::any_of(std::array<Cell, 4>{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}}, runs_along);
}

struct Tally {
    std::size_t brinks = 0;
    std::size_t twists = 0;
    double least_twist_m = std::numeric_limits<double>::infinity();
};

Tally tally_of(const HeightField& field, const std::vector<Brink>& brinks) {
    Tally tally{.brinks = brinks.size()};
    for (const Brink& brink : brinks) {
        const Twist twist = twist_at(field, brink);
        if (!twist.is_real()) continue;
        tally.least_twist_m = std::min(tally.least_twist_m, twist.size_m());
        if (!is_on_an_even_wall(field, brink.corner, twist)) ++tally.twists;
    }
    return tally;
}

bool lies_between_steps(Twist twist, double step_m) {
    constexpr double most_remainder = 0.1;
    const double steps = twist.size_m() / step_m + most_remainder;
    // The error in the step itself is multiplied too, so only the first few multiples of a fine one can be told.
    const bool can_be_told = steps < std::max(5.0, most_remainder * step_m / twist.error_m);
    return can_be_told && steps - std::floor(steps) > 2 * most_remainder && twist.is_real();
}

}  // namespace

// On rounded ground every twist is a whole number of steps, and nearly always some are just one.
double rounding_step_m(const HeightField& field, const std::vector<BandOfBrinks>& bands) {
    std::vector<Tally> tallies(bands.size());
    parallel_for(bands.size(), [&](std::size_t band) { tallies[band] = tally_of(field, bands[band].brinks); });
    Tally all;
    for (const Tally& part : tallies)
        all = {all.brinks + part.brinks, all.twists + part.twists, std::min(all.least_twist_m, part.least_twist_m)};
    // Ground that runs along the grid has twists only at its corners, and rounding leaves its contours straight.
    constexpr std::size_t most_brinks_to_a_twist = 5;
    constexpr std::size_t fewest_twists = 48;
    if (all.twists < std::max(fewest_twists, all.brinks / most_brinks_to_a_twist)) return 0;

    std::atomic<bool> is_rounded = true;
    parallel_for(bands.size(), [&](std::size_t band) {
        const auto is_odd = [&](const Brink& brink) {
            return lies_between_steps(twist_at(field, brink), all.least_twist_m);
        };
        if (std::ranges::any_of(bands[band].brinks, is_odd)) is_rounded = false;
    });
    return is_rounded ? all.least_twist_m : 0;
}

}  // namespace deadfall::scan
