#pragma once

#include "libgen/core/geometry.hpp"

// The C library's transcendental functions round differently from one platform to the next. These use only
// operations that IEEE 754 defines exactly, so whatever reaches output calls them instead. They are good to
// about 1e-12. std::sqrt, floor, round and fmod are exact and need no stand-in; std::hypot is not.
namespace deadfall::portable {

inline constexpr double pi = 3.141592653589793;

constexpr double radians(double angle_deg) { return angle_deg * (pi / 180); }
constexpr double degrees(double angle_rad) { return angle_rad * (180 / pi); }

// The unit vector (cos, sin): +x turned towards +z.
[[nodiscard]] Vec2 heading(double angle_rad);
[[nodiscard]] double sin(double angle_rad);
[[nodiscard]] double cos(double angle_rad);
[[nodiscard]] double tan(double angle_rad);
[[nodiscard]] double atan2(double y, double x);
[[nodiscard]] double exp(double power);
// For values above 0.
[[nodiscard]] double log(double value);
// A base of 0 or less gives 0.
[[nodiscard]] double pow(double base, double power);

}  // namespace deadfall::portable
