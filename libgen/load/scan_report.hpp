#pragma once

#include "libgen/battlefield/battlefield.hpp"

namespace deadfall {

// What `scan --format json` prints, and the table of its fields.
[[nodiscard]] Json scan_json(const Battlefield& battlefield);
[[nodiscard]] const Shape& scan_shape();

// The table for what ground_json() gives.
[[nodiscard]] Shape ground_shape();

}  // namespace deadfall
