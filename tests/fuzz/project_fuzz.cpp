#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

#include "libgen/core/error.hpp"
#include "libgen/sweep/reports.hpp"
#include "libgen/sweep/summary.hpp"
#include "libgen/sweep/sweep_json.hpp"
#include "validators/baseline.hpp"
#include "validators/formats/formats.hpp"

namespace {

using namespace deadfall;

constexpr std::string_view small_map = R"({"coord_system": "world", "grid": {"width": 48, "height": 48},
    "terrain": [{"type": "hill", "x": 6, "z": 0, "radius": 9, "height": 8, "entrances": [{"x": -4, "z": 0}]}],
    "spawns": [{"type": "archer", "x": -18, "z": 4, "player_id": 1}],
    "rockfall_traps": [{"id": "east_slide", "release": [6, -6], "target": [6, -16]}]})";

// A folder with one small map in it, for the readers that take a path.
class ProjectFolder {
public:
    ProjectFolder() {
        while (!std::filesystem::create_directory(root_)) root_ += "0";
        map = write("map.json", small_map);
    }
    ProjectFolder(const ProjectFolder&) = delete;
    ProjectFolder& operator=(const ProjectFolder&) = delete;
    ~ProjectFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    [[nodiscard]] std::string write(const char* name, std::string_view text) const {
        std::ofstream(root_ / name, std::ios::binary) << text;
        return (root_ / name).generic_string();
    }

    std::string map;

private:
    std::filesystem::path root_ =
        std::filesystem::temp_directory_path() / ("deadfall-fuzz-" + std::to_string(std::random_device()()));
};

bool has_key_anywhere(const Json& value, std::string_view key) {
    const auto in_item = [&](const Json& item) { return has_key_anywhere(item, key); };
    return value.has(key) || std::ranges::any_of(value.items(), in_item) ||
           std::ranges::any_of(value.members(), in_item, &JsonMember::value);
}

void read_in_project(Json root) {
    static const ProjectFolder project;
    if (root.has("map_path")) root.set("map_path", "map.json");
    const std::string path = project.write("input.txt", json_text(root));
    if (root["kind"] == "baseline") {
        LintReport report{.files = {project.map}};
        (void)updated_baseline(path, read_json_file(path), report);
        apply_baseline(path, report);
    } else if (root.has("seeds") || root["kind"] == "sweep") {
        const Sweep sweep = read_sweep(path);
        (void)sweep_markdown(summarise(sweep, {}));
        (void)sweep_json(sweep);
    } else if (root.has("game") || root.has("rules") || root.has("ignore") || root.has("overrides")) {
        (void)findings_as_text(lint({project.map}, {.config = path}), false);
    } else if (root.has("map_path") || root.has("flow") || root["kind"].text().ends_with("-recipe")) {
        (void)findings_as_sarif(lint({path}));
    }
}

}  // namespace

// Any JSON is either read or refused with an Error, as whichever it most resembles of a baseline, a sweep's result,
// settings with the game's data, a mission on a real map, and a recipe with or without a flow.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Json root = parse_json("fuzz.json", {reinterpret_cast<const char*>(data), size}).root;
    if (!root.is_object()) return -1;
    // A file's name would lead the fuzzer out into the file system.
    if (has_key_anywhere(root, "sheet") || has_key_anywhere(root, "mesh") || root.has("heightmap")) return -1;
    try {
        read_in_project(std::move(root));
    } catch (const Error& error) {
        if (std::string_view(error.what()).empty()) std::abort();
    }
    return 0;
}
