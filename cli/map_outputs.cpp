#include "cli/map_outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <list>
#include <optional>

#include "cli/console.hpp"
#include "cli/outputs.hpp"
#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/overview.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/mesh/battlefield_scene.hpp"
#include "libgen/mesh/dungeon_scene.hpp"
#include "libgen/mesh/glb_writer.hpp"
#include "libgen/mesh/obj_writer.hpp"
#include "libgen/terrain/heightmap_writer.hpp"

namespace deadfall::cli {
namespace {

// What differs between the two kinds of map. Each is asked for only if an output needs it.
struct MapForms {
    std::function<Json(const std::string& path)> json;
    std::function<Scene()> scene;
    std::function<Picture()> picture;
    const HeightField* ground = nullptr;
};

// Holds every file back until all are made, so that a refusal leaves the folder as it was.
class Batch {
public:
    ByteSink open(const std::string& path) {
        paths_.push_back(path);
        return [&file = files_.emplace_back(path)](std::string_view bytes) { file.write(bytes); };
    }
    void add(const std::string& path, std::string_view bytes) {
        if (path == "-") {
            printed_ = bytes;
        } else {
            open(path)(bytes);
        }
    }
    void add_note(std::string line) { notes_.push_back(std::move(line)); }
    void add_result(std::string line) { results_.push_back(std::move(line)); }

    void commit(bool may_print) {
        auto path = paths_.begin();
        for (SafeFile& file : files_) {
            file.commit();
            note("wrote " + *path++);
        }
        for (const std::string& line : notes_) note(line);
        print(printed_);
        // Standard output holds either a map or other results, never both.
        for (const std::string& line : results_) {
            if (may_print && printed_.empty()) {
                print_line(printable(line));
            } else {
                note(line);
            }
        }
    }

private:
    std::list<SafeFile> files_;
    std::vector<std::string> paths_;
    std::vector<std::string> notes_;
    std::vector<std::string> results_;
    std::string printed_;
};

bool has_output(const MapOutputs& outputs, std::string_view extension) {
    return std::any_of(outputs.paths.begin(), outputs.paths.end(),
                       [&](const std::string& path) { return extension_of(path) == extension; });
}

// The outputs, and the .mtl of each .obj unless it is named too.
std::vector<std::string> all_paths(const MapOutputs& outputs) {
    std::vector<std::string> paths = outputs.paths;
    for (const std::string& path : outputs.paths) {
        if (extension_of(path) != ".obj") continue;
        const std::string mtl = with_extension(path, ".mtl");
        const auto is_it = [&](const std::string& other) { return same_file(other, mtl); };
        if (std::none_of(outputs.paths.begin(), outputs.paths.end(), is_it)) paths.push_back(mtl);
    }
    return paths;
}

void check_paths(const MapOutputs& outputs, std::vector<std::string_view> extensions, std::vector<std::string> inputs) {
    extensions.insert(extensions.begin(), {".json", ".png", ".obj", ".mtl", ".glb"});
    extensions.emplace_back("-");
    inputs.insert(inputs.end(), outputs.inputs.begin(), outputs.inputs.end());
    for (std::string& file : outputs.kit.files()) inputs.push_back(std::move(file));
    check_outputs(all_paths(outputs), extensions, inputs);
}

void check_for_dungeon(const MapOutputs& outputs, std::vector<std::string> inputs) {
    check_paths(outputs, {".sheet"}, std::move(inputs));
}

void check_for_battlefield(const MapOutputs& outputs, std::vector<std::string> inputs) {
    check_paths(outputs, {heightmap_output_extensions.begin(), heightmap_output_extensions.end()}, std::move(inputs));
}

void warn_of_idle_flags(const MapOutputs& outputs, bool is_dungeon) {
    const bool has_mesh = has_output(outputs, ".obj") || has_output(outputs, ".glb");
    if (outputs.route && !(is_dungeon && has_output(outputs, ".png"))) warn("--route changes only a dungeon's .png");
    if (outputs.full && (is_dungeon || !has_mesh)) warn("--full changes only a battlefield's .obj or .glb");
    if (outputs.godot && !has_output(outputs, ".glb")) warn("--godot changes only a .glb");
    if (!outputs.kit.pieces.empty() && !has_mesh) warn("--kit changes only an .obj or a .glb");
}

// A map is written back as it was read, so other ground given by a flag does not go with it.
void warn_of_ground_left_behind(const LoadedBattlefield& loaded, const MapOutputs& outputs) {
    const std::string& used = loaded.heightmap.file;
    const std::string& map = loaded.document.path;
    const bool writes_map = has_output(outputs, ".json") || std::ranges::count(outputs.paths, "-") != 0;
    if (!writes_map || loaded.bare || map.empty() || used.empty()) return;
    const std::string& own = loaded.document.root["heightmap"]["file"].text();
    if (!own.empty() && same_file(beside(map, own), used)) return;
    warn(fmt::format(R"(the map is written as it was read, without {}: name that in its "heightmap" key to keep it)",
                     used));
}

std::string map_text(const Json& map, const std::string& path) {
    const bool as_sheet = extension_of(path) == ".sheet";
    std::string text = as_sheet ? sheet_text(map) : json_text(map);
    if (text.size() > limits::json_bytes) {
        throw Error(fmt::format("{}: the map would take {} bytes, past the limit of {} MiB for reading it back", path,
                                text.size(), limits::json_bytes >> 20U),
                    "make the map smaller");
    }
    Document read_back = as_sheet ? parse_sheet(path, std::move(text)) : parse_json(path, std::move(text));
    if (has_errors(read_back.diagnostics)) {
        throw Error(fmt::format("{}: the map could not be read back: {}", path, read_back.diagnostics.front().message),
                    read_back.diagnostics.front().help);
    }
    return std::move(read_back.text);
}

void refuse_if_edited(const std::string& path, const std::string& text) {
    if (path == "-" || !is_file(path) || read_file_start(path, text.size() + 1) == text) return;
    throw Error(fmt::format("{}: this file holds something else, and may have been edited by hand", path),
                "choose another -o, or add --force to replace it");
}

void add_meshes(const std::vector<std::string>& paths, const MapForms& forms, const MapOutputs& outputs, Batch& batch) {
    if (!has_output(outputs, ".obj") && !has_output(outputs, ".mtl") && !has_output(outputs, ".glb")) return;
    const Scene scene = forms.scene();
    for (const std::string& path : paths) {
        const std::string extension = extension_of(path);
        if (extension == ".obj") write_obj(scene, file_name_of(with_extension(path, ".mtl")), batch.open(path));
        if (extension == ".mtl") batch.add(path, mtl_text(scene));
        if (extension == ".glb") write_glb(scene, {.godot_colliders = outputs.godot}, batch.open(path));
    }
    for (const std::string& line : scene.notes) batch.add_note(line);
}

void write_forms(const MapForms& forms, const MapOutputs& outputs) {
    warn_of_idle_flags(outputs, forms.ground == nullptr);
    const std::vector<std::string> paths = all_paths(outputs);
    std::vector<std::pair<std::string, std::string>> maps;
    for (const std::string& path : paths) {
        if (path != "-" && extension_of(path) != ".json" && extension_of(path) != ".sheet") continue;
        maps.emplace_back(path, map_text(forms.json(path), path));
        if (outputs.keep_edited_maps) refuse_if_edited(path, maps.back().second);
    }
    Batch batch;
    for (const auto& [path, text] : maps) batch.add(path, text);
    add_meshes(paths, forms, outputs, batch);
    for (const std::string& path : paths) {
        const std::string extension = extension_of(path);
        if (extension == ".png") batch.add(path, png_of(forms.picture()));
        if (std::count(heightmap_output_extensions.begin(), heightmap_output_extensions.end(), extension) != 0) {
            const EncodedHeightmap encoded = encode_heightmap(*forms.ground, extension);
            batch.add(path, encoded.bytes);
            batch.add_result(fmt::format("{}: {}", path, encoded.advice));
        }
    }
    batch.commit(outputs.print_advice);
}

void write_dungeon(const Dungeon& dungeon, const MapOutputs& outputs, std::vector<std::string> inputs,
                   std::function<Json(const std::string&)> json) {
    for (const Monster& monster : dungeon.monsters) {
        if (!monster.mesh_path.empty()) inputs.push_back(monster.mesh_path);
    }
    check_for_dungeon(outputs, std::move(inputs));
    write_forms({.json = std::move(json),
                 .scene = [&] { return scene_of(dungeon, outputs.kit); },
                 .picture = [&] { return overview_of(dungeon, {.route = outputs.route}); }},
                outputs);
}

// The file's own tree, with each monster's mesh named as seen from `path`.
Json moved_json(const DungeonFile& file, const std::string& path) {
    Json root = file.document.root;
    if (!root.has("monsters")) return root;
    const Json written = dungeon_json(file.dungeon, path);
    for (const JsonMember& monster : written["monsters"].members()) {
        if (monster.value.has("mesh")) root.find("monsters")->find(monster.key)->set("mesh", monster.value["mesh"]);
    }
    return root;
}

}  // namespace

std::vector<Option> with_map_output_options(std::vector<Option> options) {
    options.push_back({"--route", "", "Draw the walker's route from start to goal on a dungeon's .png"});
    options.push_back({"--kit", "DIR", "Swap placeholder boxes for the OBJ pieces in this folder, by name"});
    options.push_back({"--godot", "", "End the names of solid nodes in a .glb in -col, so that Godot adds collision"});
    options.push_back(
        {"--full", "",
         fmt::format("Keep every cell in a mesh of ground past {} cells a side", limits::mesh_side_cells)});
    return options;
}

MapOutputs map_outputs_from(const Arguments& arguments) {
    const std::optional<std::string> kit = arguments.text("--kit");
    return {.paths = arguments.texts("-o"),
            .print_advice = true,
            .route = arguments.has("--route"),
            .full = arguments.has("--full"),
            .godot = arguments.has("--godot"),
            .kit = kit ? read_kit(*kit) : Kit{}};
}

void check_dungeon_outputs(const MapOutputs& outputs) { check_for_dungeon(outputs, {}); }

void check_battlefield_outputs(const MapOutputs& outputs) { check_for_battlefield(outputs, {}); }

void write_map_outputs(const Dungeon& dungeon, const MapOutputs& outputs) {
    write_dungeon(dungeon, outputs, {}, [&](const std::string& path) { return dungeon_json(dungeon, path); });
}

void write_map_outputs(const DungeonFile& file, const MapOutputs& outputs) {
    write_dungeon(file.dungeon, outputs, {file.document.path},
                  [&](const std::string& path) { return moved_json(file, path); });
}

void write_map_outputs(const LoadedBattlefield& loaded, const MapOutputs& outputs) {
    std::vector<std::string> inputs = loaded.inputs();
    std::erase(inputs, "");  // a generated map has no file
    check_for_battlefield(outputs, std::move(inputs));
    warn_of_ground_left_behind(loaded, outputs);
    const int side_cells = outputs.full ? limits::ground_side_cells : limits::mesh_side_cells;
    const std::string title = loaded.bare ? file_name_of(loaded.document.path) : "";
    write_forms({.json = [&](const std::string& path) { return map_json_for(loaded, path); },
                 .scene = [&] { return scene_of(loaded.battlefield, outputs.kit, side_cells); },
                 .picture = [&] { return overview_of(loaded.battlefield, {.title = title}); },
                 .ground = &loaded.battlefield.ground.field},
                outputs);
}

}  // namespace deadfall::cli
