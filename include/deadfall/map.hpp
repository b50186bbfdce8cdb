#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// CMake defines deadfall_api_EXPORTS while it builds the library.
#if defined(_WIN32) && defined(deadfall_api_EXPORTS)
#define DEADFALL_API __declspec(dllexport)
#elif defined(_WIN32)
#define DEADFALL_API __declspec(dllimport)
#elif defined(__GNUC__)
#define DEADFALL_API __attribute__((visibility("default")))
#else
#define DEADFALL_API
#endif

// Making, loading, linting and exporting maps. Nothing here prints or exits.
namespace deadfall::api {

// What every call throws when it cannot be carried out. The message names the file, the place and the cause.
class DEADFALL_API Error : public std::runtime_error {
public:
    Error(const std::string& message, std::string help);
    // What to do about it; may be empty.
    [[nodiscard]] const std::string& help() const noexcept { return help_; }

private:
    std::string help_;
};

[[nodiscard]] DEADFALL_API std::string version();

enum class Severity : std::uint8_t { Note, Warning, Error };

// As in the JSON of `deadfall validate`.
struct Finding {
    std::string file;
    int line = 1;
    int column = 1;
    std::string pointer;
    std::string rule;
    Severity severity = Severity::Error;
    std::string message;
    std::string help;
};

// What `deadfall validate --notes` finds in these files and folders. Throws Error for one that cannot be read, and if
// there is nothing to check.
[[nodiscard]] DEADFALL_API std::vector<Finding> lint(const std::vector<std::string>& paths);

struct Recipe {
    std::string source;                 // a built-in name or a file, as for --recipe; empty for the default
    std::vector<std::string> settings;  // each as for --set: "floors=2"
};

// What a heightmap cannot say for itself. Each is as its flag, and what is left unset comes from the file.
struct HeightmapOptions {
    struct Range {
        double low_m = 0;
        double high_m = 1;
    };
    struct Size {
        int columns = 0;
        int rows = 0;
    };

    std::string file;  // to lay under a map
    std::optional<Range> height_range;
    std::optional<double> height_scale_m;
    std::optional<double> cell_size_m;
    std::optional<double> world_size_m;
    std::optional<Size> raw_size;
    std::string sample_type;  // "u16", "f32"
    std::string byte_order;   // "little" or "big"
    std::optional<bool> flip_rows;
    std::string channels;  // "r", "rgb"
    std::optional<double> no_data;
    std::optional<double> max_slope_deg;
};

struct LoadOptions {
    HeightmapOptions heightmap;
    std::string ground_dir;  // as --ground-dir
};

// A designer's own models, read once for any number of exports.
class DEADFALL_API Kit {
public:
    // As --kit.
    [[nodiscard]] static Kit load(const std::string& path);

private:
    friend class Map;
    struct Pieces;
    std::shared_ptr<const Pieces> pieces_;
};

// Each is as its flag.
struct ExportOptions {
    bool route = false;
    bool full = false;
    bool godot = false;
    std::optional<Kit> kit;
    std::optional<int> resample;
};

struct ExportedFile {
    std::string bytes;
    std::vector<std::string> notes;  // for the user, such as the height range to enter in an engine
};

struct TextureFile {
    std::string name;
    std::string bytes;
};

struct ObjFiles {
    std::string obj;
    std::string mtl;
};

// A dungeon or a battlefield. It never changes, so copies are cheap and any thread may use one.
class DEADFALL_API Map {
public:
    enum class Kind : std::uint8_t { Dungeon, Battlefield };

    // For many seeds of one recipe, deadfall/generator.hpp is quicker.
    [[nodiscard]] static Map generate(Kind kind, std::uint64_t seed, const Recipe& recipe = {});
    // A dungeon (JSON, sheet or Tiled map), a battlefield map, or a heightmap that gives its own units.
    [[nodiscard]] static Map load(const std::string& path);
    [[nodiscard]] static Map load(const std::string& path, const LoadOptions& options);
    // The same from memory. `name` stands for the file: messages give it, the paths within lead from it, and its
    // extension tells the type of a heightmap that has no header.
    [[nodiscard]] static Map from_bytes(std::string_view bytes, const std::string& name,
                                        const LoadOptions& options = {});

    [[nodiscard]] Kind kind() const;
    // What the commands would warn of on opening it, such as heights of only 8 bits.
    [[nodiscard]] std::vector<std::string> warnings() const;
    // The rules of design, notes included. Lines are those of its file, or of json() if it was generated.
    [[nodiscard]] std::vector<Finding> lint() const;

    // The bytes of each export. Paths within json() lead from the working folder.
    [[nodiscard]] std::string json() const;
    [[nodiscard]] std::string png() const;
    [[nodiscard]] std::string glb() const;
    // `mtl_name` is the file name under which `mtl` will stand beside the OBJ.
    [[nodiscard]] ObjFiles obj(const std::string& mtl_name) const;
    // What `deadfall export -o PATH` would write, in the format that the name picks. Nothing is written. A .tmj or a
    // .tmx needs the .tiles.png of the same name beside it.
    [[nodiscard]] ExportedFile exported(const std::string& path, const ExportOptions& options = {}) const;
    // The kit's textures that exported() names in the .mtl at `mtl_path`, which must be saved beside it.
    [[nodiscard]] std::vector<TextureFile> textures(const std::string& mtl_path, const Kit& kit) const;
    // The endings that exported() takes for this kind of map: ".glb", ".sheet". The viewer's ".html" is the
    // program's alone, since the library is built without Node.
    [[nodiscard]] std::vector<std::string> export_formats() const;

private:
    friend struct MapAccess;
    friend class Generator;
    friend class DungeonSimulator;
    friend class RockfallSimulator;
    struct Contents;
    explicit Map(std::shared_ptr<const Contents> contents);

    std::shared_ptr<const Contents> contents_;
};

}  // namespace deadfall::api
