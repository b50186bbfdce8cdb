#pragma once

#include <string>

#include "libgen/terrain/height_field.hpp"
#include "libgen/terrain/heightmap_options.hpp"

// The sizes of heightmap that game engines import.
namespace deadfall {

// For each of Unity and Unreal that would not take this size as it is, the nearest that it would. Empty if both would.
[[nodiscard]] std::string engine_size_advice(GridSize size);

// `side` by `side` heights, the first and last of each row and column staying where they were. `side` is at least 2.
[[nodiscard]] Grid<float> resampled(const HeightField& field, int side);

}  // namespace deadfall
