#include "validators/check_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/battlefield/rule_ids.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/generate/dungeon/handmade_room.hpp"
#include "libgen/load/scenario.hpp"
#include "libgen/mesh/kit.hpp"
#include "validators/catalogue.hpp"
#include "validators/dungeon/checks.hpp"
#include "validators/file_rules.hpp"
#include "validators/sheet_rules.hpp"

namespace deadfall {
namespace {

// A finding names its file already.
std::string without_path(const Error& error, const std::string& path) {
    const std::string message = error.what();
    return message.starts_with(path + ": ") ? message.substr(path.size() + 2) : message;
}

template <typename Generator>
void check_recipe(const RecipeFormat& format, const Document& document, Diagnostics& out) {
    check_recipe_document(format, document, out);
    if (has_errors(out)) return;
    try {
        const Generator generator(resolve_recipe(format, document));
    } catch (const ImpossibleSetting& setting) {
        std::string pointer = "/" + setting.key();
        std::replace(pointer.begin(), pointer.end(), '.', '/');
        report(out, impossible_setting, pointer, without_path(setting, document.path), setting.help());
    } catch (const Error& error) {
        report(out, impossible_setting, "", without_path(error, document.path), error.help());
    }
}

void check_bare_heightmap(const std::string& path, const GroundOptions& ground, Diagnostics& out) {
    try {
        const LoadedBattlefield loaded = load_battlefield(path, ground);
        for (const std::string& warning : loaded.warnings) {
            report(out, *find_rule(rule_id::heightmap_doubtful.name()), "", warning, "export the ground again");
        }
        check_battlefield(loaded.battlefield, out);
    } catch (const Error& error) {
        report(out, *find_rule(rule_id::heightmap_unusable.name()), "", without_path(error, path), error.help());
    }
}

}  // namespace

bool has_rules(FileKind kind) {
    return kind != FileKind::Unknown && kind != FileKind::Snapshot && kind != FileKind::Sweep;
}

std::vector<RelatedFindings> check_file(const OpenedFile& file, const LintRun& run, Diagnostics& out) {
    const Document& document = file.document;
    const GroundOptions& ground = run.ground;
    if (file.kind == FileKind::Heightmap) check_bare_heightmap(document.path, ground, out);
    out.insert(out.end(), document.diagnostics.begin(), document.diagnostics.end());
    if (!document.parsed) return {};
    switch (file.kind) {
        case FileKind::Battlefield:
            return check_map_file(document, run, out);
        case FileKind::Mission:
            check_mission_file(document, run, out);
            break;
        case FileKind::Dungeon:
            if (is_handmade_room(document.root)) {
                check_handmade_room(document, out);
            } else {
                check_sheet(document, out);
                check_dungeon(read_dungeon(document.root, document.path, out), out, run.rules_off(document.path));
            }
            break;
        case FileKind::Scenario:
            check_scenario(document, ground, out);
            break;
        case FileKind::DungeonRecipe:
            check_recipe<DungeonGenerator>(dungeon_recipe_format(), document, out);
            break;
        case FileKind::BattlefieldRecipe:
            check_recipe<BattlefieldGenerator>(battlefield_recipe_format(), document, out);
            break;
        case FileKind::Kit:
            static_cast<void>(read_kit_document(document, out));
            break;
        default:
            report(out, unknown_file, "", fmt::format("this is {}, so no rule applies", name_of(file.kind)),
                   "a battlefield map has `grid` or `terrain`, a mission has `map_path`, and deadfall's own files "
                   "have a `kind`, such as \"dungeon\"");
    }
    return {};
}

}  // namespace deadfall
