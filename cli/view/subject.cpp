#include "cli/view/subject.hpp"

#include <fmt/core.h>

#include <mutex>

#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/export/map_export.hpp"
#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/generate/dungeon/handmade_room.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/scenario.hpp"
#include "libgen/load/vent_scenario.hpp"
#include "validators/dungeon/checks.hpp"
#include "validators/targets.hpp"

namespace deadfall::cli {
namespace {

using Findings = std::vector<Finding>;
using SharedPage = std::shared_ptr<const PageData>;

// As `validate` has them, under the team's settings, but of the very bytes that are shown.
Findings lint_of(const OpenedFile& file, const GroundOptions& ground,
                 std::function<void(LoadedBattlefield)> keep_map = {}) {
    LintConfigs configs("");
    LintRun run = run_of({.ground = ground}, configs);
    run.keep_map = std::move(keep_map);
    Diagnostics found;
    (void)check_file(file, run, found);
    configs.of(file.document.path).apply(file.document.path, found);
    return findings_in(file.document, std::move(found));
}

// For a map that is in no file, or is only a heightmap.
Findings lint_of(const LoadedBattlefield& loaded) {
    Diagnostics found;
    check_battlefield(loaded.battlefield, found);
    const std::string& path = loaded.document.path;
    if (!path.empty()) LintConfigs("").of(path).apply(path, found);
    return findings_in({.path = path}, std::move(found));
}

Findings joined_findings(Findings first, const Findings& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

SharedPage with_findings(PageData page, const Findings& findings) {
    Json& list = page.view.set("findings", Json::list());
    for (const Finding& finding : findings) {
        const Diagnostic& fault = finding.diagnostic;
        const std::string source =
            fmt::format("{}:{}:{}", printable(file_name_of(finding.file)), finding.start.line, finding.start.column);
        Json& entry = list.push(Json::object({{"rule", fault.rule.name()},
                                              {"severity", name_of(fault.severity)},
                                              {"message", printable(fault.message)},
                                              {"help", printable(fault.help)},
                                              {"source", finding.file.empty() ? printable(fault.pointer) : source}}));
        if (const std::optional<Vec3> at = page.locate(finding.file, fault)) entry.set("at", json_point(*at));
        if (fault.rule.name() == "party-stranded") entry.set("play", "stranding");
    }
    page.resources["view"] = [text = json_line(page.view)] { return text; };
    page.view = {};
    return std::make_shared<const PageData>(std::move(page));
}

ViewSubject one_page(const SharedPage& page, std::vector<std::string> ground_files = {}) {
    return {.page_of = [page](std::uint64_t /*seed*/) { return page; }, .ground_files = std::move(ground_files)};
}

SharedPage generated_page(Dungeon dungeon) {
    Diagnostics found;
    check_dungeon(dungeon, found);
    Document document{.root = dungeon_json(dungeon)};
    const auto file = std::make_shared<const DungeonFile>(DungeonFile{std::move(document), std::move(dungeon)});
    return with_findings(dungeon_page(file), findings_in({}, std::move(found)));
}

SharedPage generated_page(GeneratedBattlefield made) {
    const auto loaded =
        std::make_shared<const LoadedBattlefield>(LoadedBattlefield{.battlefield = std::move(made.battlefield)});
    return with_findings(battlefield_page(loaded), lint_of(*loaded));
}

// A page asks for several resources of one seed in turn, so the latest seed's data is kept.
template <typename Generator>
ViewSubject recipe_subject(Generator generator) {
    struct Latest {
        std::mutex mutex;
        std::uint64_t seed = 0;
        SharedPage page;
    };
    return {.has_seeds = true,
            .page_of = [generator = std::move(generator), latest = std::make_shared<Latest>()](std::uint64_t seed) {
                const std::lock_guard lock(latest->mutex);
                if (!latest->page || latest->seed != seed) latest->page = generated_page(generator.generate(seed));
                latest->seed = seed;
                return latest->page;
            }};
}

ViewSubject dungeon_subject(DungeonFile file, const VentScenario* scenario = nullptr, const Findings& more = {}) {
    const auto shared = std::make_shared<const DungeonFile>(std::move(file));
    return one_page(with_findings(dungeon_page(shared, scenario),
                                  joined_findings(more, lint_of({FileKind::Dungeon, shared->document}, {}))));
}

// A hand-made room has no start, so it is shown with one just inside its first door place.
DungeonFile room_as_dungeon(Document document) {
    Diagnostics faults;
    check_handmade_room(document, faults);
    throw_if_errors(document, faults);
    DungeonFile file = read_dungeon_file(std::move(document));
    Dungeon& room = file.dungeon;
    room.start = find_rooms(room).list.at(0).first;
    const Json& door = file.document.root["door_places"].at(0);
    for (const Cell step : four_steps) {
        const Square inside = Square{door.at(0).small_integer(), 0, door.at(2).small_integer()} + step;
        if (is_room(room.tile(inside))) room.start = inside;
    }
    if (room.goal == nowhere) room.goal = room.start;
    return file;
}

// Building the ground is most of the time that a save takes, so the page is made from the one that the lint built.
ViewSubject map_subject(const OpenedFile& map, const GroundOptions& ground, const MissionFile* mission = nullptr) {
    require_kind(map, {FileKind::Battlefield, FileKind::Heightmap});
    std::shared_ptr<const LoadedBattlefield> loaded;
    const auto keep = [&](LoadedBattlefield it) { loaded = std::make_shared<const LoadedBattlefield>(std::move(it)); };
    Findings of_map;
    Findings of_mission;
    parallel_for(2, [&](std::size_t job) {
        if (job == 0 && map.kind == FileKind::Battlefield) of_map = lint_of(map, ground, keep);
        if (job == 1 && mission != nullptr) of_mission = lint_of({FileKind::Mission, mission->document}, ground);
    });
    if (!loaded) keep(load_battlefield(map, ground));
    if (loaded->bare) of_map = lint_of(*loaded);
    return one_page(with_findings(battlefield_page(loaded, mission), joined_findings(of_mission, of_map)),
                    loaded->inputs());
}

Findings lint_of_loaded(const LoadedBattlefield& loaded) {
    if (loaded.bare || loaded.document.path.empty()) return lint_of(loaded);
    return lint_of({FileKind::Battlefield, loaded.document}, {.heightmap = loaded.heightmap});
}

ViewSubject scenario_subject(const OpenedFile& file, const GroundOptions& ground) {
    if (is_vent_scenario(file.document.root)) {
        LoadedVentScenario loaded = load_vent_scenario(file.document);
        return dungeon_subject(std::move(loaded.map), &loaded.scenario, lint_of(file, ground));
    }
    LoadedRockfallScenario loaded = load_rockfall_scenario(file.document, ground);
    const auto map = std::make_shared<const LoadedBattlefield>(std::move(loaded.map));
    return one_page(with_findings(battlefield_page(map, nullptr, &loaded.scenario),
                                  joined_findings(lint_of(file, ground), lint_of_loaded(*map))),
                    map->inputs());
}

}  // namespace

void require_viewable(const OpenedFile& file) {
    require_kind(file, {FileKind::Dungeon, FileKind::Battlefield, FileKind::Heightmap, FileKind::Mission,
                        FileKind::Scenario, FileKind::DungeonRecipe, FileKind::BattlefieldRecipe});
}

ViewSubject view_subject(OpenedFile file, const GroundOptions& ground) {
    require_viewable(file);
    switch (file.kind) {
        case FileKind::Dungeon:
            if (is_handmade_room(file.document.root)) return dungeon_subject(room_as_dungeon(std::move(file.document)));
            return dungeon_subject(load_dungeon(std::move(file.document)));
        case FileKind::Mission: {
            const MissionFile mission = load_mission(std::move(file.document));
            return map_subject(open_input(require_mission_map(mission), ground), ground, &mission);
        }
        case FileKind::Scenario:
            return scenario_subject(file, ground);
        case FileKind::DungeonRecipe:
            return recipe_subject(DungeonGenerator(resolve_recipe(dungeon_recipe_format(), file.document)));
        case FileKind::BattlefieldRecipe:
            return recipe_subject(
                BattlefieldGenerator(resolve_recipe(battlefield_recipe_format(), file.document), ground.heightmap));
        default:
            return map_subject(file, ground);
    }
}

ViewSubject dressed(ViewSubject subject, const Kit& kit) {
    if (kit.pieces.empty()) return subject;
    subject.page_of = [plain = std::move(subject.page_of),
                       shared = std::make_shared<const Kit>(kit)](std::uint64_t seed) {
        const auto page = std::make_shared<PageData>(*plain(seed));
        page->resources["dressed"] = [scene_in = page->scene_in, shared] { return scene_in(*shared); };
        return page;
    };
    return subject;
}

ViewSubject view_subject(const ExportedMap& map) {
    if (map.dungeon == nullptr) {
        const std::shared_ptr<const LoadedBattlefield> borrowed(std::shared_ptr<void>(), map.battlefield);
        return one_page(with_findings(battlefield_page(borrowed), lint_of_loaded(*borrowed)));
    }
    if (map.dungeon_file == nullptr) return one_page(generated_page(*map.dungeon));
    return dungeon_subject({*map.dungeon_file, *map.dungeon});
}

}  // namespace deadfall::cli
