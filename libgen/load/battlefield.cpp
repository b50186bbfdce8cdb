#include "libgen/load/battlefield.hpp"

#include <fmt/core.h>

#include "libgen/battlefield/map_refusals.hpp"
#include "libgen/battlefield/rule_ids.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/load/game.hpp"
#include "libgen/terrain/heightmap.hpp"

namespace deadfall {
namespace {

// A fault here would otherwise read as "not given", and the map would be checked on the wrong ground.
void require_sound_key(const Json& key) {
    Diagnostics faults;
    check_shape(key, heightmap_shape(), Dialect::Ours, faults, "/heightmap");
    for (const Diagnostic& fault : faults) {
        if (fault.severity == Severity::Error) throw Error(fault.pointer + ": " + fault.message, fault.help);
    }
    if (key.has("min") != key.has("max")) throw Error("the heightmap has only one of `min` and `max`", "give both");
    if (key["file"].text().empty()) throw Error("the heightmap's `file` is empty", "name it, relative to the map");
}

// Reading flags describe one file, so those for one are never applied to another.
HeightmapOptions choose_heightmap(LoadedBattlefield& loaded, const GroundOptions& options) {
    const std::string& path = loaded.document.path;
    const Json& key = loaded.document.root["heightmap"];
    HeightmapOptions own = heightmap_options_from(key);
    if (!own.file.empty()) own.file = beside(path, own.file);
    const HeightmapOptions& given = options.heightmap;
    const HeightmapOptions slope_only = {.max_slope_deg = overlaid(given, own).max_slope_deg};

    if (!given.file.empty()) {
        return overlaid(given, !own.file.empty() && same_file(given.file, own.file) ? own : slope_only);
    }
    if (!options.ground_dir.empty()) {
        const std::string slash = options.ground_dir.ends_with('/') ? "" : "/";
        const std::string dump = options.ground_dir + slash + stem_of(path) + ".bin";
        if (is_file(dump)) return overlaid({.file = dump}, slope_only);
        loaded.warnings.push_back(fmt::format("{}: there is no {}, so its ground comes from {}", path, dump,
                                              key.is_null() ? "our model of the game" : "its own `heightmap`"));
    }
    if (!key.is_null()) {
        require_sound_key(key);
        return overlaid(given, own);
    }
    if (given != HeightmapOptions{}) {
        loaded.warnings.push_back(
            fmt::format("{}: it has no heightmap, so the flags for reading one are not used", path));
    }
    return {};
}

// Passes on to the user how the heightmap was read.
Heightmap told_of(Heightmap heightmap, const HeightmapOptions& options, LoadedBattlefield& loaded) {
    loaded.notes.push_back(fmt::format("{}: {}", options.file, heightmap.how_read));
    for (const std::string& line : heightmap.warnings) loaded.warnings.push_back(options.file + ": " + line);
    return heightmap;
}

void check_cell_size(const Heightmap& heightmap, const MapFrame& frame, LoadedBattlefield& loaded) {
    constexpr double same_within_share = 0.001;
    const double cell_m = heightmap.field.cell_m;
    const bool same_grid = heightmap.field.width() == frame.width && heightmap.field.height() == frame.height;
    if (!same_grid || std::abs(cell_m - frame.tile_size_m) <= same_within_share * cell_m) return;
    const std::string mismatch = fmt::format("{}: its cell size is {} m, but the map's tile_size is {}",
                                             loaded.heightmap.file, decimal(cell_m, 4), decimal(frame.tile_size_m, 4));
    if (heightmap.probe_dump) throw Error(mismatch, "dump this map again with terrain_probe");
    if (loaded.heightmap.cell_m || loaded.heightmap.world_size_m) {
        throw Error(mismatch, "make them equal: under a map, grid.tile_size is the cell size");
    }
    loaded.warnings.push_back(mismatch + ", which is used");
}

Battlefield build_on_chosen_ground(BattlefieldMap map, LoadedBattlefield& loaded, const GroundOptions& options) {
    loaded.heightmap = choose_heightmap(loaded, options);
    if (loaded.heightmap.file.empty()) return build_battlefield(std::move(map));
    HeightmapOptions reading = loaded.heightmap;
    if (!reading.raw_size && is_headerless(reading.file)) reading.raw_size = {map.frame.width, map.frame.height};
    Heightmap heightmap = told_of(read_heightmap(reading, map.frame.tile_size_m), reading, loaded);
    check_cell_size(heightmap, map.frame, loaded);
    return build_battlefield(std::move(map), std::move(heightmap), reading);
}

// A heightmap that was given as bytes has them as its document's text.
LoadedBattlefield load_bare(const Document& file, const GroundOptions& options) {
    const std::string& path = file.path;
    if (!options.heightmap.file.empty() && !same_file(options.heightmap.file, path)) {
        throw Error(fmt::format("{} is itself a heightmap, so --heightmap has no map to go under", path),
                    "leave --heightmap out, or name a map");
    }
    LoadedBattlefield loaded{.bare = true, .heightmap = overlaid({.file = path}, options.heightmap)};
    loaded.document.path = path;
    Heightmap heightmap =
        file.text.empty() ? read_heightmap(loaded.heightmap, 1) : decode_heightmap(file.text, loaded.heightmap, 1);
    loaded.battlefield = build_battlefield(told_of(std::move(heightmap), loaded.heightmap, loaded), loaded.heightmap);
    loaded.battlefield.map.game = game_for(path, options.settings_file);
    return loaded;
}

// Bare samples under an extension that does not say so.
bool is_said_to_be_raw(const std::string& path, const HeightmapOptions& options) {
    const std::string extension = extension_of(path);
    return options.sample_type && options.file.empty() && !is_text_extension(extension) &&
           !trimmed(read_file_start(path, heightmap_sniff_bytes)).starts_with('{');
}

Diagnostic finding(RuleId rule, std::string pointer, const Error& error) {
    return {.rule = rule, .pointer = std::move(pointer), .message = error.what(), .help = error.help()};
}

LoadedBattlefield load_map_and_ground(Document document, const GroundOptions& options, Diagnostics& out) {
    LoadedBattlefield loaded{.document = std::move(document)};
    const std::shared_ptr<const Game> game = game_for(loaded.document.path, options.settings_file);
    loaded.battlefield.map = read_map(loaded.document.root, out, game);
    if (!loaded.battlefield.map.buildable) return loaded;
    const std::size_t after_reading = out.size();
    try {
        loaded.battlefield = build_on_chosen_ground(std::move(loaded.battlefield.map), loaded, options);
    } catch (const GroundLimitError& error) {
        out.push_back(finding(rule_id::map_too_large, error.pointer(), error));
    } catch (const Error& error) {
        out.push_back(finding(rule_id::heightmap_unusable, "/heightmap", error));
        if (out.back().help.empty()) out.back().help = "mend the file, or name another; `file` is relative to the map";
    }
    if (out.size() > after_reading) {
        // The failed build took the map with it, and the rules that need no ground still want one.
        Diagnostics told_already;
        loaded.battlefield.map = read_map(loaded.document.root, told_already, game);
        loaded.battlefield.map.buildable = false;
    }
    return loaded;
}

void warn_of_unknown_structures(LoadedBattlefield& loaded) {
    Diagnostics unknown;
    report_unknown_structures(loaded.document.root, *loaded.battlefield.map.game, unknown);
    if (unknown.empty()) return;
    Diagnostic& first = unknown.front();
    first.message = fmt::format("{} of unknown type, which nothing here goes round; {}",
                                counted(unknown.size(), "structure"), first.help);
    loaded.warnings.push_back(located_message(loaded.document, first));
}

}  // namespace

std::vector<std::string> LoadedBattlefield::inputs() const {
    std::vector<std::string> paths{document.path};
    if (!heightmap.file.empty() && !bare) paths.push_back(heightmap.file);
    // The map still depends on its own heightmap when another stands in for it.
    if (const std::string& own = document.root["heightmap"]["file"].text(); !own.empty()) {
        paths.push_back(beside(document.path, own));
    }
    return paths;
}

OpenedFile open_input(const std::string& path, const GroundOptions& options) {
    if (is_said_to_be_raw(path, options.heightmap)) return {FileKind::Heightmap, {.path = path}};
    return open_file(path);
}

LoadedBattlefield load_battlefield(const std::string& path, const GroundOptions& options) {
    return load_battlefield(open_input(path, options), options);
}

LoadedBattlefield load_battlefield(OpenedFile file, const GroundOptions& options) {
    require_kind(file, {FileKind::Battlefield, FileKind::Heightmap});
    if (file.kind == FileKind::Heightmap) return load_bare(file.document, options);
    Diagnostics found;
    LoadedBattlefield loaded = load_map_and_ground(std::move(file.document), options, found);
    throw_if_errors(loaded.document, found);
    warn_of_unknown_structures(loaded);
    return loaded;
}

LoadedBattlefield load_battlefield(Document document, const GroundOptions& options, Diagnostics& out) {
    LoadedBattlefield loaded = load_map_and_ground(std::move(document), options, out);
    if (loaded.battlefield.map.source["structures"].size() <= limits::map_list_entries) {
        report_unknown_structures(loaded.document.root, *loaded.battlefield.map.game, out);
    }
    for (const std::string& warning : loaded.warnings) {
        out.push_back({.rule = rule_id::heightmap_doubtful,
                       .severity = Severity::Warning,
                       .pointer = "/heightmap",
                       .message = warning,
                       .help = "`deadfall scan` says which ground is used, and how its file was read"});
    }
    return loaded;
}

Json map_json_for(const LoadedBattlefield& loaded, const std::string& map_path) {
    if (loaded.bare) {
        HeightmapOptions reading = loaded.heightmap;
        reading.file = path_from(map_path, reading.file);
        const GridFrame frame = loaded.battlefield.ground.frame();
        const Json grid = Json::object({{"width", frame.width}, {"height", frame.height}, {"tile_size", frame.cell_m}});
        return Json::object({{"name", printable(stem_of(loaded.document.path))},
                             {"coord_system", "grid"},
                             {"grid", grid},
                             {"heightmap", heightmap_options_json(reading)},
                             {"rockfall_traps", Json::list()}});
    }
    Json map = loaded.battlefield.map.source;
    const std::string& own = loaded.document.root["heightmap"]["file"].text();
    const std::string file = own.empty() ? own : beside(loaded.document.path, own);
    if (!own.empty() && !same_file(beside(map_path, own), file)) {
        map.find("heightmap")->set("file", path_from(map_path, file));
    }
    return map;
}

}  // namespace deadfall
