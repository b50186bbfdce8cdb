#pragma once

#include <string>

#include "libgen/io/shape.hpp"
#include "libgen/sweep/sweep.hpp"

namespace deadfall {

inline constexpr int sweep_format = 1;

[[nodiscard]] const Shape& sweep_shape();
[[nodiscard]] Json sweep_json(const Sweep& sweep);
// Throws Error at the file's first fault. A metric that the file lacks has no values.
[[nodiscard]] Sweep read_sweep(const std::string& path);

}  // namespace deadfall
