#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "libgen/draw/picture.hpp"

namespace deadfall {

struct ContactTile {
    Picture picture;      // usually from thumbnail_of(); may be empty, as for a seed that gave no map
    std::string heading;  // one bold line: "Seed 7"
    std::string caption;  // wrapped to three lines
    bool failed = false;  // framed and headed in red
};

// The tiles in rows, in order. Those that do not fit the picture size limit are left out, and the sheet says so:
// 256 thumbnails of the default size always fit.
[[nodiscard]] Picture contact_sheet(std::string_view title, std::string_view subtitle,
                                    std::span<const ContactTile> tiles);

}  // namespace deadfall
