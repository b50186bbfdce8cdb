#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "libgen/mesh/kit.hpp"

// Writes a dungeon or a battlefield to each -o, in the format that its extension picks.
namespace deadfall {
struct Dungeon;
struct DungeonFile;
struct LoadedBattlefield;
}  // namespace deadfall

namespace deadfall::cli {

// `options`, and after them --route, --kit, --full and --godot.
[[nodiscard]] std::vector<Option> with_map_output_options(std::vector<Option> options);

struct MapOutputs {
    std::vector<std::string> paths;   // "-" is the map's JSON on standard output; an .obj brings its .mtl
    std::vector<std::string> inputs;  // files that no output may replace, besides those that the map and the kit name
    bool keep_edited_maps = false;    // refuse to replace a map or a sheet whose content differs, and point to --force
    bool print_advice = false;        // how to import a heightmap goes to standard output, unless a map does
    bool route = false;
    bool full = false;
    bool godot = false;
    Kit kit;
};

// From -o and the flags of with_map_output_options(). Reads the kit.
[[nodiscard]] MapOutputs map_outputs_from(const Arguments& arguments);

// The writers check again, so these are only for failing before slow work.
void check_dungeon_outputs(const MapOutputs& outputs);
void check_battlefield_outputs(const MapOutputs& outputs);

// Every refusal comes before the first file is written.
void write_map_outputs(const Dungeon& dungeon, const MapOutputs& outputs);
// Its JSON and its sheet hold just what the file held, with no default filled in.
void write_map_outputs(const DungeonFile& file, const MapOutputs& outputs);
void write_map_outputs(const LoadedBattlefield& loaded, const MapOutputs& outputs);

}  // namespace deadfall::cli
