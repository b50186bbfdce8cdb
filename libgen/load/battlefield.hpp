#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/load/file_kind.hpp"
#include "libgen/terrain/heightmap_options.hpp"

// From a path to a Battlefield: a map, a map with a heightmap under it, or a bare heightmap.
namespace deadfall {

// Where a map's ground comes from. The first that applies wins: `heightmap.file`, a dump in `ground_dir`, the
// map's own "heightmap" key, and last our model of its features.
struct GroundOptions {
    HeightmapOptions heightmap;  // what is set here beats the map's key
    std::string ground_dir;      // pairs each NAME.json with NAME.bin in this folder, where there is one
    std::string settings_file;   // whose `game` key counts, in place of the nearest .deadfall.json to each file
};

struct LoadedBattlefield {
    Battlefield battlefield;
    Document document;  // of a bare heightmap, only `path` is set
    bool bare = false;
    HeightmapOptions heightmap;      // as it was read; `file` is empty where the ground is our model
    std::vector<std::string> notes;  // for the user: how the heightmap was read
    std::vector<std::string>
        warnings;  // for the user: 8-bit data, ground that was asked for and not used, unknown structures

    // Every file that was read, which no output may replace.
    [[nodiscard]] std::vector<std::string> inputs() const;
};

// As open_file(), but `options` can say that a file with no header is a heightmap, whatever its extension.
[[nodiscard]] OpenedFile open_input(const std::string& path, const GroundOptions& options);

// For commands that need a sound map. Throws an Error for a malformed map or heightmap.
[[nodiscard]] LoadedBattlefield load_battlefield(const std::string& path, const GroundOptions& options);
[[nodiscard]] LoadedBattlefield load_battlefield(OpenedFile file, const GroundOptions& options);

// For the lint, which keeps going. It adds to `out` what read_map() reports, unknown structures, and these rules, at
// /heightmap:
//     heightmap-unusable (error)   the heightmap cannot be read, or does not fit the map
//     heightmap-doubtful (warning) each of `warnings`
// It throws Error only for faulty settings. `battlefield.map` is always set. If no ground could be built,
// `battlefield.map.buildable` is false.
[[nodiscard]] LoadedBattlefield load_battlefield(Document document, const GroundOptions& options, Diagnostics& out);

// The map that `export HEIGHTMAP -o map_path` starts: its grid, and a "heightmap" key that reads the same ground
// from where the new file will stand. For a map, its own source, with that key made to lead from `map_path`.
[[nodiscard]] Json map_json_for(const LoadedBattlefield& loaded, const std::string& map_path);

}  // namespace deadfall
