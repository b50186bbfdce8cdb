#include "cli/map_outputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/kit_option.hpp"
#include "cli/outputs.hpp"
#include "cli/view/page.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/terrain/heightmap_writer.hpp"

namespace deadfall::cli {
namespace {

// Stands for standard output, so that the paths in a printed map lead from the working folder.
constexpr const char* printed_map_name = "-.json";

bool has_output(const MapOutputs& outputs, std::string_view extension) {
    return std::ranges::any_of(outputs.paths,
                               [&](const std::string& path) { return lower_case(path).ends_with(extension); });
}

std::vector<OutputFile> map_files(const MapOutputs& outputs, MapKinds kinds) {
    std::vector<std::string> named = outputs.paths;
    std::erase(named, "-");
    std::vector<OutputFile> files;
    for (const std::string& path : with_companions(named, kinds)) {
        files.push_back({path, export_format_of(path, kinds).seal});
    }
    if (!outputs.mission_path.empty()) files.push_back({outputs.mission_path});
    return files;
}

void warn_of_idle_flags(const MapOutputs& outputs, bool is_dungeon) {
    const ExportOptions& options = outputs.options;
    const bool has_mesh = has_output(outputs, ".obj") || has_output(outputs, ".glb");
    if (options.route && !has_output(outputs, ".png")) warn("--route changes only a .png");
    if ((options.findings || options.crop) && (is_dungeon || !has_output(outputs, ".png"))) {
        warn("--findings and --crop change only a battlefield's .png");
    }
    if (options.full && (is_dungeon || !has_mesh)) warn("--full changes only a battlefield's .obj or .glb");
    const auto is_written = [&](std::string_view suffix) { return has_output(outputs, suffix); };
    if (options.resample_side && std::ranges::none_of(heightmap_output_extensions, is_written)) {
        warn("--resample changes only a battlefield's " + listed(heightmap_output_extensions, "or"));
    }
    if (options.godot && !has_output(outputs, ".glb")) warn("--godot changes only a .glb");
    if (!options.kit.pieces.empty() && !has_mesh && !has_output(outputs, ".html")) {
        warn("--kit changes only an .obj, a .glb or an .html");
    }
}

// A map is written back as it was read, so other ground given by a flag does not go with it.
void warn_of_ground_left_behind(const LoadedBattlefield& loaded, const MapOutputs& outputs) {
    const std::string& used = loaded.heightmap.file;
    const std::string& map = loaded.document.path;
    const bool writes_map = has_output(outputs, ".json") || outputs.prints_map();
    if (!writes_map || loaded.bare || map.empty() || used.empty()) return;
    const std::string& own = loaded.document.root["heightmap"]["file"].text();
    if (!own.empty() && same_file(beside(map, own), used)) return;
    warn(fmt::format(R"(the map is written as it was read, without {}: name that in its "heightmap" key to keep it)",
                     used));
}

}  // namespace

std::vector<Option> with_map_output_options(std::vector<Option> options) {
    options.push_back(force_option());
    options.push_back(
        {"--route", "", "On a .png, draw the route from a dungeon's start to its goal, or the routes between bases"});
    options.push_back(kit_option());
    options.push_back({"--godot", "", "End the names of solid nodes in a .glb in -col, so that Godot adds collision"});
    options.push_back(
        {"--full", "",
         fmt::format("Keep every cell in a mesh of ground past {} cells a side", limits::mesh_side_cells)});
    options.push_back({"--resample", "N", "Give a heights file N x N samples over the same ground, for an engine"});
    return options;
}

std::string map_formats_help() {
    return fmt::format("Write a dungeon as {}; a battlefield as {}; - prints JSON",
                       listed(export_suffixes(MapKinds::Dungeons), "or"),
                       listed(export_suffixes(MapKinds::Battlefields), "or"));
}

bool MapOutputs::prints_map() const { return std::ranges::find(paths, "-") != paths.end(); }

MapOutputs map_outputs_from(const Arguments& arguments) {
    const auto side = arguments.integer("--resample", 2, limits::ground_side_cells);
    return {.paths = arguments.texts("-o"),
            .force = force_from(arguments),
            .print_advice = true,
            .options = {.route = arguments.has("--route"),
                        .full = arguments.has("--full"),
                        .godot = arguments.has("--godot"),
                        .kit = kit_from(arguments),
                        .resample_side = side ? std::optional{static_cast<int>(*side)} : std::nullopt,
                        .write_page = write_map_page}};
}

void check_map_outputs(const MapOutputs& outputs, MapKinds kinds) {
    (void)guarded_writer(map_files(outputs, kinds), outputs.force);
}

void write_map_outputs(const ExportedMap& map, const MapOutputs& outputs) {
    const bool is_dungeon = map.dungeon != nullptr;
    const std::vector<OutputFile> files = map_files(outputs, is_dungeon ? MapKinds::Dungeons : MapKinds::Battlefields);
    MapExport job(map, outputs.options);
    std::vector<OutputFile> all_files = files;
    std::vector<TextureFile> textures;  // under their whole paths
    for (const OutputFile& file : files) {
        for (const TextureFile& texture : job.textures_beside(file.path)) {
            textures.push_back({beside(file.path, texture.name), texture.image});
            all_files.push_back({textures.back().name});
        }
    }
    GuardedWriter writer =
        guarded_writer(all_files, outputs.force, is_dungeon ? std::vector<std::string>() : map.battlefield->inputs());
    if (!is_dungeon) warn_of_ground_left_behind(*map.battlefield, outputs);
    warn_of_idle_flags(outputs, is_dungeon);

    std::string printed;
    if (outputs.prints_map()) job.write(printed_map_name, appending_to(printed));
    for (const OutputFile& file : files) {
        if (file.path == outputs.mission_path) {
            writer.open(file.path)(json_text(outputs.mission));
        } else {
            job.write(file.path, writer.open(file.path));
        }
    }
    for (const TextureFile& texture : textures) writer.open(texture.name)(texture.image->bytes);
    commit_and_tell(writer);
    for (const std::string& line : job.notes) note(line);
    print(printed);
    // Standard output holds either a map or other results, never both.
    if (!job.starter_kit_file.empty()) {
        note("a starter kit file with the best guesses, to save in this folder, edit and give to --kit:");
        for (const std::string_view line : split(trimmed(job.starter_kit_file), '\n')) job.advice.emplace_back(line);
    }
    for (const std::string& line : job.advice) {
        if (outputs.print_advice && printed.empty()) {
            print_line(printable(line));
        } else {
            note(line);
        }
    }
}

}  // namespace deadfall::cli
