#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "libgen/load/battlefield.hpp"

// The flags of every command that needs ground.
namespace deadfall::cli {

// `options`, and after them --heightmap and the flags that say how to read one.
[[nodiscard]] std::vector<Option> with_heightmap_options(std::vector<Option> options);
[[nodiscard]] HeightmapOptions heightmap_from(const Arguments& arguments);

// The same, and --ground-dir.
[[nodiscard]] std::vector<Option> with_ground_options(std::vector<Option> options);
[[nodiscard]] GroundOptions ground_options_from(const Arguments& arguments);

// Says on standard error how a heightmap was read, and what is doubtful about it.
void tell_of_ground(const LoadedBattlefield& loaded);

// load_battlefield() with the user's flags, then tell_of_ground().
[[nodiscard]] LoadedBattlefield open_battlefield(const std::string& path, const Arguments& arguments);
[[nodiscard]] LoadedBattlefield open_battlefield(OpenedFile file, const Arguments& arguments);

}  // namespace deadfall::cli
