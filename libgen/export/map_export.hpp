#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/draw/overview.hpp"
#include "libgen/export/seal.hpp"
#include "libgen/mesh/kit.hpp"
#include "libgen/mesh/obj_writer.hpp"
#include "libgen/mesh/scene.hpp"

// Writes a dungeon or a battlefield in any of the formats of one table, which the commands and the library share.
namespace deadfall {

struct Document;
struct Dungeon;
struct LoadedBattlefield;

// Just one of `dungeon` and `battlefield` is set. What they point to must outlive the export.
struct ExportedMap {
    const Dungeon* dungeon = nullptr;
    // The file that holds just this dungeon, if there is one. Its JSON and its sheet then gain no defaults.
    const Document* dungeon_file = nullptr;
    // The file that the dungeon was made from, if it differs. A sheet is written with its comments.
    const Document* made_from = nullptr;
    const LoadedBattlefield* battlefield = nullptr;
};

struct ExportOptions {
    bool route = false;  // draw the way to the goal, or the routes between bases, on a picture
    bool full = false;   // keep every cell in a mesh of wide ground
    bool godot = false;  // name solid nodes so that Godot adds collision
    Kit kit;
    // The number of heights each way in a heights file.
    std::optional<int> resample_side;
    std::string mtl_name;  // what an OBJ calls its material file; if empty, its own name with .mtl
    // For a battlefield's picture, as in OverviewOptions.
    std::optional<Diagnostics> findings;
    std::optional<Crop> crop;
    void (*write_page)(const ExportedMap& map, const Kit& kit,
                       const ByteSink& sink) = nullptr;  // without it, .html is refused
};

// One map on its way into one or more files.
class MapExport {
public:
    MapExport(ExportedMap exported, const ExportOptions& its_options) : map(exported), options(its_options) {}

    // The bytes of the file at `path`, in the format that its name picks. Paths within the file lead from there.
    void write(const std::string& path, const ByteSink& sink);
    // Built once for all the mesh formats.
    [[nodiscard]] const Scene& scene();
    // The textures that must be written beside the file at `path`, of which only an .mtl has any.
    [[nodiscard]] std::vector<TextureFile> textures_beside(const std::string& path);

    const ExportedMap map;
    const ExportOptions& options;
    std::vector<std::string> notes;   // for the user, such as that the ground was thinned
    std::vector<std::string> advice;  // how to import what was written
    std::string starter_kit_file;     // if a bare folder was the kit

private:
    std::optional<Scene> scene_;
};

enum class MapKinds : std::uint8_t { Dungeons, Battlefields, Both };

struct ExportFormat {
    std::string_view suffix;  // of the file's name, in lower case: ".png"
    MapKinds kinds;
    Seal seal;
    void (*write)(MapExport& job, const std::string& path, const ByteSink& sink);
    std::string_view companion;  // the suffix of a file that must stand beside it, if any
};

// `kinds` is Dungeons or Battlefields in each of these.
[[nodiscard]] std::vector<std::string_view> export_suffixes(MapKinds kinds);
// The format with the longest suffix that ends `path`. Throws Error if none suits that kind of map.
[[nodiscard]] const ExportFormat& export_format_of(const std::string& path, MapKinds kinds);
// `paths`, and after them each one's companion unless it is among them.
[[nodiscard]] std::vector<std::string> with_companions(std::vector<std::string> paths, MapKinds kinds);

}  // namespace deadfall
