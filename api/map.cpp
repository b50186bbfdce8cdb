#include <fmt/core.h>

#include "api/inside.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/version.hpp"
#include "libgen/draw/overview.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/load/file_kind.hpp"
#include "libgen/mesh/battlefield_scene.hpp"
#include "libgen/mesh/dungeon_scene.hpp"
#include "libgen/mesh/glb_writer.hpp"
#include "libgen/mesh/obj_writer.hpp"
#include "validators/battlefield/checks.hpp"
#include "validators/dungeon/checks.hpp"
#include "validators/lint.hpp"

namespace deadfall::api {
namespace {

// Stands for a file in the working folder, which is where the paths in json() lead from.
constexpr const char* json_name = "map.json";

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

deadfall::Recipe resolved(const RecipeFormat& format, const Recipe& recipe) {
    RecipeRequest request{recipe.source};
    for (const std::string& text : recipe.settings) request.settings.push_back(parse_recipe_setting(text));
    return resolve_recipe(format, request);
}

Scene scene_in(const std::optional<Dungeon>& dungeon, const std::optional<LoadedBattlefield>& loaded) {
    return dungeon ? scene_of(*dungeon, Kit{}) : scene_of(loaded->battlefield, Kit{}, limits::mesh_side_cells);
}

ByteSink into(std::string& text) {
    return [&text](std::string_view bytes) { text += bytes; };
}

}  // namespace

Error::Error(const std::string& message, std::string help) : std::runtime_error(message), help_(std::move(help)) {}

std::string version() { return std::string(program_version()); }

std::vector<Finding> lint(const std::vector<std::string>& paths) {
    const LintReport report = translated([&] { return deadfall::lint(paths); });
    if (!report.unreadable.empty()) throw Error(report.unreadable.front().what(), report.unreadable.front().help());
    return findings_of(report.findings);
}

Map::Map(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

Map Map::generate(Kind kind, std::uint64_t seed, const Recipe& recipe) {
    if (seed > limits::largest_seed) {
        throw Error(fmt::format("the seed cannot be {}", seed), fmt::format("seeds end at {}", limits::largest_seed));
    }
    const auto contents = std::make_shared<Contents>();
    translated([&] {
        if (kind == Kind::Dungeon) {
            contents->dungeon = DungeonGenerator(resolved(dungeon_recipe_format(), recipe)).generate(seed);
            return;
        }
        const BattlefieldGenerator generator(resolved(battlefield_recipe_format(), recipe));
        contents->battlefield = LoadedBattlefield{.battlefield = generator.generate(seed).battlefield};
        contents->battlefield->document.root = contents->battlefield->battlefield.map.source;
    });
    Map map(contents);
    contents->document = parse_json("", map.json());
    return map;
}

Map Map::load(const std::string& path) {
    return translated([&] {
        OpenedFile file = open_file(path, {FileKind::Dungeon, FileKind::Battlefield, FileKind::Heightmap});
        const auto contents = std::make_shared<Contents>(Contents{file.document});
        if (file.kind == FileKind::Dungeon) {
            contents->dungeon = load_dungeon(std::move(file.document)).dungeon;
        } else {
            contents->battlefield = load_battlefield(std::move(file), {});
        }
        return Map(contents);
    });
}

Map::Kind Map::kind() const { return contents_->dungeon ? Kind::Dungeon : Kind::Battlefield; }

std::vector<Finding> Map::lint() const {
    return translated([&] {
        Diagnostics found;
        if (contents_->dungeon) {
            check_dungeon(*contents_->dungeon, found);
        } else {
            check_battlefield(contents_->battlefield->battlefield, found);
        }
        return findings_of(findings_in(contents_->document, std::move(found)));
    });
}

std::string Map::json() const {
    return translated([&] {
        return json_text(contents_->dungeon ? dungeon_json(*contents_->dungeon, json_name)
                                            : map_json_for(*contents_->battlefield, json_name));
    });
}

std::string Map::png() const {
    return translated([&] {
        return png_of(contents_->dungeon ? overview_of(*contents_->dungeon, {})
                                         : overview_of(contents_->battlefield->battlefield, {}));
    });
}

std::string Map::glb() const {
    std::string bytes;
    translated([&] { write_glb(scene_in(contents_->dungeon, contents_->battlefield), {}, into(bytes)); });
    return bytes;
}

ObjFiles Map::obj(const std::string& mtl_name) const {
    return translated([&] {
        const Scene scene = scene_in(contents_->dungeon, contents_->battlefield);
        ObjFiles files{.mtl = mtl_text(scene)};
        write_obj(scene, mtl_name, into(files.obj));
        return files;
    });
}

}  // namespace deadfall::api
