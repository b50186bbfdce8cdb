// Each function reduces its argument to a narrow range and sums a Taylor series there.
#include "libgen/core/portable_math.hpp"

#include <array>

#include "libgen/core/portable_series.hpp"

namespace deadfall::portable {
namespace {

constexpr double ln2 = 0.6931471805599453;

constexpr std::array<double, 9> over_odds{1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9,
                                          1.0 / 7,  1.0 / 5,  1.0 / 3,  1.0};

// For a ratio from 0 to 1.
double small_atan(double ratio) {
    constexpr double tan_15_deg = 0.2679491924311227;
    constexpr double root3 = 1.7320508075688772;
    const bool shifted = ratio > tan_15_deg;
    const double rest = shifted ? (ratio * root3 - 1) / (ratio + root3) : ratio;
    return (shifted ? pi / 6 : 0) + rest * polynomial(over_odds, -rest * rest);
}

}  // namespace

Vec2 heading(double angle_rad) { return inline_heading(angle_rad); }

double sin(double angle_rad) { return heading(angle_rad).z; }

double cos(double angle_rad) { return heading(angle_rad).x; }

double tan(double angle_rad) {
    const Vec2 way = heading(angle_rad);
    return way.z / way.x;
}

double atan2(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    if (across == 0 && up == 0) return 0;
    const double acute = up > across ? pi / 2 - small_atan(across / up) : small_atan(up / across);
    const double angle = x < 0 ? pi - acute : acute;
    return y < 0 ? -angle : angle;
}

double exp(double power) {
    static constexpr auto terms = over_factorials<12>(0, 1);
    constexpr double widest_power = 700;
    if (!(power > -widest_power)) return 0;
    const double held = power < widest_power ? power : widest_power;
    const double doublings = std::floor(held / ln2 + 0.5);
    return std::ldexp(polynomial(terms, held - doublings * ln2), static_cast<int>(doublings));
}

double log(double value) {
    constexpr double root_half = 0.7071067811865476;
    int doublings = 0;
    double rest = std::frexp(value, &doublings);
    if (rest < root_half) {
        rest *= 2;
        --doublings;
    }
    const double ratio = (rest - 1) / (rest + 1);
    return doublings * ln2 + 2 * ratio * polynomial(over_odds, ratio * ratio);
}

double pow(double base, double power) { return base > 0 ? exp(power * log(base)) : 0; }

}  // namespace deadfall::portable
