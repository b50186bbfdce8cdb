#include <fmt/core.h>

#include "api/inside.hpp"
#include "libgen/core/version.hpp"
#include "libgen/export/map_export.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/load/file_kind.hpp"
#include "validators/battlefield/checks.hpp"
#include "validators/dungeon/checks.hpp"
#include "validators/lint.hpp"

namespace deadfall::api {
namespace {

static_assert(static_cast<int>(Severity::Warning) == static_cast<int>(deadfall::Severity::Warning) &&
              static_cast<int>(Severity::Error) == static_cast<int>(deadfall::Severity::Error));

std::vector<Finding> findings_of(const std::vector<deadfall::Finding>& findings) {
    std::vector<Finding> converted;
    for (const deadfall::Finding& finding : findings) {
        const Diagnostic& found = finding.diagnostic;
        converted.push_back({finding.file, finding.start.line, finding.start.column, found.pointer,
                             std::string(found.rule.name()), static_cast<Severity>(found.severity), found.message,
                             found.help});
    }
    return converted;
}

template <typename Value>
const Value* pointer_to(const std::optional<Value>& value) {
    return value ? &*value : nullptr;
}

GroundOptions ground_of(const LoadOptions& options) {
    if (!options.ground_dir.empty() && !is_folder(options.ground_dir)) {
        throw Error(options.ground_dir + ": there is no such folder", "");
    }
    return {.heightmap = checked_options(options.heightmap), .ground_dir = options.ground_dir};
}

template <typename Contents>
std::shared_ptr<const Contents> contents_of(OpenedFile file, const GroundOptions& ground) {
    require_kind(file, {FileKind::Dungeon, FileKind::Battlefield, FileKind::Heightmap});
    const auto contents = std::make_shared<Contents>(Contents{file.document});
    if (file.kind == FileKind::Dungeon) {
        contents->dungeon = load_dungeon(std::move(file.document)).dungeon;
    } else {
        contents->battlefield = load_battlefield(std::move(file), ground);
    }
    return contents;
}

}  // namespace

Error::Error(const std::string& message, std::string help) : std::runtime_error(message), help_(std::move(help)) {}

std::string version() { return std::string(program_version()); }

std::vector<Finding> lint(const std::vector<std::string>& paths) {
    const LintReport report = translated([&] { return deadfall::lint(paths); });
    if (!report.unreadable.empty()) throw Error(report.unreadable.front().what(), report.unreadable.front().help());
    translated([&] { require_something_checked(report); });
    return findings_of(report.findings);
}

deadfall::HeightmapOptions checked_options(const HeightmapOptions& options) {
    Json values = Json::object({{"file", options.file}});
    const auto set = [&](std::string_view key, const auto& value) {
        if (value) values.set(key, *value);
    };
    const auto set_word = [&](std::string_view key, const std::string& word) {
        if (!word.empty()) values.set(key, word);
    };
    if (const auto& range = options.height_range) {
        values.set("min", range->low_m);
        values.set("max", range->high_m);
    }
    if (const auto& size = options.raw_size) values.set("raw_size", Json::list({size->columns, size->rows}));
    set("height_scale", options.height_scale_m);
    set("cell_size", options.cell_size_m);
    set("world_size", options.world_size_m);
    set("flip_rows", options.flip_rows);
    set("no_data", options.no_data);
    set("max_slope", options.max_slope_deg);
    set_word("sample_type", options.sample_type);
    set_word("byte_order", options.byte_order);
    set_word("channels", options.channels);
    Diagnostics faults;
    check_shape(values, heightmap_shape(), Dialect::Settings, faults);
    if (!faults.empty()) throw deadfall::Error("heightmap options: " + faults.front().message, faults.front().help);
    return heightmap_options_from(values);
}

const LoadedBattlefield& MapAccess::battlefield_of(const Map& map) {
    if (!map.contents_->battlefield) throw Error("this map is a dungeon", "give a battlefield or a heightmap");
    return *map.contents_->battlefield;
}

struct Kit::Pieces {
    deadfall::Kit kit;
};

Kit Kit::load(const std::string& path) {
    Kit loaded;
    loaded.pieces_ = std::make_shared<Pieces>(Pieces{translated([&] { return read_kit(path); })});
    return loaded;
}

Map::Map(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

Map Map::load(const std::string& path) { return load(path, {}); }

Map Map::load(const std::string& path, const LoadOptions& options) {
    return translated([&] {
        const GroundOptions ground = ground_of(options);
        return Map(contents_of<Contents>(open_input(path, ground), ground));
    });
}

Map Map::from_bytes(std::string_view bytes, const std::string& name, const LoadOptions& options) {
    return translated([&] {
        const GroundOptions ground = ground_of(options);
        return Map(contents_of<Contents>(open_bytes(name, std::string(bytes)), ground));
    });
}

Map::Kind Map::kind() const { return contents_->dungeon ? Kind::Dungeon : Kind::Battlefield; }

std::vector<std::string> Map::warnings() const {
    return contents_->battlefield ? contents_->battlefield->warnings : std::vector<std::string>();
}

std::vector<Finding> Map::lint() const {
    return translated([&] {
        Diagnostics found;
        if (contents_->dungeon) {
            check_dungeon(*contents_->dungeon, found);
        } else {
            check_battlefield(contents_->battlefield->battlefield, found);
        }
        return findings_of(findings_in(contents_->file ? *contents_->file : parse_json("", json()), std::move(found)));
    });
}

std::string Map::json() const {
    return translated([&] {
        const Contents& held = *contents_;
        std::string bytes;
        // With no file to follow, every default is written out.
        MapExport({.dungeon = pointer_to(held.dungeon), .battlefield = pointer_to(held.battlefield)}, {})
            .write("map.json", appending_to(bytes));
        return bytes;
    });
}

std::string Map::png() const { return exported("map.png").bytes; }

std::string Map::glb() const { return exported("map.glb").bytes; }

ObjFiles Map::obj(const std::string& mtl_name) const {
    return translated([&] {
        const deadfall::ExportOptions options{.mtl_name = mtl_name};
        MapExport job({.dungeon = pointer_to(contents_->dungeon), .battlefield = pointer_to(contents_->battlefield)},
                      options);
        ObjFiles files;
        job.write("map.obj", appending_to(files.obj));
        job.write("map.mtl", appending_to(files.mtl));
        return files;
    });
}

ExportedFile Map::exported(const std::string& path, const ExportOptions& options) const {
    return translated([&] {
        deadfall::ExportOptions inner{.route = options.route, .full = options.full, .godot = options.godot};
        inner.resample_side = options.resample;
        if (options.kit && options.kit->pieces_) inner.kit = options.kit->pieces_->kit;
        MapExport job({.dungeon = pointer_to(contents_->dungeon),
                       .dungeon_file = pointer_to(contents_->file),
                       .battlefield = pointer_to(contents_->battlefield)},
                      inner);
        ExportedFile file;
        job.write(path, appending_to(file.bytes));
        file.notes = job.notes;
        file.notes.insert(file.notes.end(), job.advice.begin(), job.advice.end());
        return file;
    });
}

std::vector<TextureFile> Map::textures(const std::string& mtl_path, const Kit& kit) const {
    return translated([&] {
        const deadfall::ExportOptions options{.kit = kit.pieces_ ? kit.pieces_->kit : deadfall::Kit{}};
        MapExport job({.dungeon = pointer_to(contents_->dungeon), .battlefield = pointer_to(contents_->battlefield)},
                      options);
        std::vector<TextureFile> files;
        for (const auto& [name, image] : job.textures_beside(mtl_path)) files.push_back({name, image->bytes});
        return files;
    });
}

std::vector<std::string> Map::export_formats() const {
    auto suffixes = export_suffixes(contents_->dungeon ? MapKinds::Dungeons : MapKinds::Battlefields);
    std::erase(suffixes, ".html");
    return {suffixes.begin(), suffixes.end()};
}

}  // namespace deadfall::api
