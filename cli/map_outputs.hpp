#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "libgen/export/guarded_writer.hpp"
#include "libgen/export/map_export.hpp"

// Writes a dungeon or a battlefield to each -o, in the format that its extension picks.
namespace deadfall::cli {

// `options`, and after them --force and the flags that ExportOptions holds.
[[nodiscard]] std::vector<Option> with_map_output_options(std::vector<Option> options);
// What -o can write, for its help.
[[nodiscard]] std::string map_formats_help();

struct MapOutputs {
    std::vector<std::string> paths;  // "-" is the map's JSON on standard output
    Force force = Force::No;
    bool print_advice = false;  // how to import a heightmap goes to standard output, unless a map does
    ExportOptions options;
    std::string mission_path;  // where a generated map's mission goes, if anywhere
    Json mission;

    [[nodiscard]] bool prints_map() const;
};

// From -o and the flags of with_map_output_options(). Reads the kit.
[[nodiscard]] MapOutputs map_outputs_from(const Arguments& arguments);

// The writer checks again, so this is only for failing before slow work.
void check_map_outputs(const MapOutputs& outputs, MapKinds kinds);

// Every refusal comes before the first file is replaced.
void write_map_outputs(const ExportedMap& map, const MapOutputs& outputs);

}  // namespace deadfall::cli
