#pragma once

#include <string>
#include <vector>

#include "libgen/sweep/sweep.hpp"

namespace deadfall {

// The sweep that these shards make up, exactly as one machine would have run it. One unsharded result stands for
// itself. Throws Error for shards that overlap, are missing or partial, or come from another recipe or version.
[[nodiscard]] Sweep merge_shards(const std::vector<std::string>& paths);

}  // namespace deadfall
