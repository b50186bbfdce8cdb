#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/terrain/ground.hpp"
#include "libgen/terrain/heightmap_options.hpp"

// Reading heightmaps: PNG, TIFF, ESRI ASC, PGM, the game's terrain_probe dump, and raw samples with no header.
namespace deadfall {

// How much of a file's start looks_like_heightmap() needs.
inline constexpr std::size_t heightmap_sniff_bytes = 1024;

// By content, or by extension for the forms with no header. A terrain_probe dump begins with a line of JSON, so
// ask this before treating a file as JSON.
[[nodiscard]] bool looks_like_heightmap(const std::string& path, std::string_view file_start);

// Whether the extension is that of bare samples, whose size has to come from elsewhere.
[[nodiscard]] bool is_headerless(const std::string& path);

struct Heightmap {
    HeightField field;
    bool probe_dump = false;
    // What a terrain_probe dump says of each cell, and which of the cell_flag bits it had planes for.
    Grid<CellFlags> flags;
    CellFlags known_flags = 0;
    std::string how_read;  // one line: format, size, sample type, byte order, range, levels, cell size
    std::vector<std::string> warnings;
};

// Both throw an Error that names the file, the cause and the flag that would mend it.
[[nodiscard]] Heightmap read_heightmap(const HeightmapOptions& options, double fallback_cell_m = 1);
// The same on bytes in memory. `options.file` serves for messages and for its extension.
[[nodiscard]] Heightmap decode_heightmap(std::string_view bytes, const HeightmapOptions& options,
                                         double fallback_cell_m = 1);

}  // namespace deadfall
