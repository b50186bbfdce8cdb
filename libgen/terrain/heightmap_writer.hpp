#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "libgen/terrain/height_field.hpp"
#include "libgen/terrain/heightmap_options.hpp"

namespace deadfall {

inline constexpr std::array<std::string_view, 4> heightmap_output_extensions{".r16", ".r32", ".asc", ".height.png"};

struct EncodedHeightmap {
    std::string bytes;
    // What reads the file back as it was written, `file` aside. A 16-bit file has its height range here.
    HeightmapOptions reading;
    // One line to print: the size, range and cell size to enter in an engine, and the flags that read it back.
    std::string advice;
};

// `extension` is one of heightmap_output_extensions. With `side`, the ground keeps its extent and is resampled to
// that many heights each way.
[[nodiscard]] EncodedHeightmap encode_heightmap(const HeightField& field, std::string_view extension,
                                                std::optional<int> side = std::nullopt);

}  // namespace deadfall
