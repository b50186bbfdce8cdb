#include <fmt/core.h>

#include <algorithm>

#include "cli/ground_options.hpp"
#include "cli/map_outputs.hpp"
#include "cli/outputs.hpp"
#include "cli/view/page.hpp"
#include "cli/view/subject.hpp"
#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/generate/dungeon/handmade_room.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/load/file_kind.hpp"
#include "validators/lint.hpp"

namespace deadfall::cli {
namespace {

void export_dungeon(Document document, const Arguments& arguments, const MapOutputs& outputs) {
    for (const Option& option : with_ground_options({})) {
        if (!arguments.has(option.name)) continue;
        throw Error(fmt::format("{} is a dungeon, and {} is for a battlefield's ground", document.path, option.name),
                    "leave the flag out");
    }
    const DungeonFile file = load_dungeon(std::move(document));
    write_map_outputs({.dungeon = &file.dungeon, .dungeon_file = &file.document}, outputs);
}

std::optional<Crop> crop_from(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.text("--crop");
    if (!text) return std::nullopt;
    std::vector<std::optional<double>> numbers;
    for (const std::string_view part : split(*text, ',')) numbers.push_back(parse_number(trimmed(part)));
    if (numbers.size() == 2) numbers.emplace_back(Crop{}.radius_m);
    if (numbers.size() != 3 || !numbers[0] || !numbers[1] || numbers[2].value_or(0) <= 0) {
        throw Error("--crop " + ticked(*text) + " is not X,Z or X,Z,RADIUS",
                    "give a place in the map's coordinates, and perhaps a radius in metres above 0, as in 120,64,25");
    }
    return Crop{{*numbers[0], *numbers[1]}, *numbers[2]};
}

// What `validate` finds in that one file, under the project's settings.
Diagnostics findings_of_map(const std::string& path, const Arguments& arguments) {
    const LintReport report = lint({path}, {ground_options_from(arguments)});
    require_something_checked(report);
    Diagnostics found;
    for (const Finding& finding : report.findings) {
        if (same_file(finding.file, path)) found.push_back(finding.diagnostic);
    }
    return found;
}

// A page can also show a mission, a scenario, a recipe or a hand-made room, which no other format can hold.
bool asks_only_for_pages(const OpenedFile& file, const MapOutputs& outputs) {
    const bool is_map = file.kind == FileKind::Battlefield || file.kind == FileKind::Heightmap ||
                        (file.kind == FileKind::Dungeon && !is_handmade_room(file.document.root));
    return !is_map &&
           std::ranges::all_of(outputs.paths, [](const std::string& path) { return extension_of(path) == ".html"; });
}

void export_pages(OpenedFile file, const Arguments& arguments, const Kit& kit) {
    const ViewSubject subject = view_subject(std::move(file), ground_options_from(arguments));
    Outputs outputs(arguments, {{".html", Seal::MarkupComment}});
    std::string page;
    write_saved_page(dressed(subject, kit), arguments.required("MAP"), appending_to(page));
    for (const std::string& path : outputs.paths()) outputs.add(path, page);
    outputs.commit();
}

ExitCode run_export(const Arguments& arguments) {
    const std::string& path = arguments.required("MAP");
    MapOutputs outputs = map_outputs_from(arguments);
    outputs.options.crop = crop_from(arguments);
    if (arguments.has("--findings")) outputs.options.findings.emplace();
    OpenedFile file = open_input(path, ground_options_from(arguments));
    if (asks_only_for_pages(file, outputs)) {
        export_pages(std::move(file), arguments, outputs.options.kit);
        return ExitCode::Done;
    }
    require_kind(file, {FileKind::Dungeon, FileKind::Battlefield, FileKind::Heightmap});
    if (file.kind == FileKind::Dungeon) {
        export_dungeon(std::move(file.document), arguments, outputs);
    } else {
        check_map_outputs(outputs, MapKinds::Battlefields);
        const LoadedBattlefield loaded = open_battlefield(std::move(file), arguments);
        if (outputs.options.findings) outputs.options.findings = findings_of_map(path, arguments);
        write_map_outputs({.battlefield = &loaded}, outputs);
    }
    return ExitCode::Done;
}

}  // namespace

Command export_command() {
    return {.name = "export",
            .summary = "Write a dungeon, a battlefield or a heightmap as a mesh, a picture or another kind of map",
            .options = with_ground_options(with_map_output_options({
                {.name = "MAP",
                 .help = "A dungeon (JSON, sheet or Tiled map), a battlefield map or a heightmap; for .html, whatever "
                         "`view` takes",
                 .required = true},
                {.name = "-o", .value = "FILE", .help = map_formats_help(), .repeats = true, .required = true},
                {.name = "--findings", .help = "Mark the lint's errors and warnings on a battlefield's .png"},
                {.name = "--crop",
                 .value = "X,Z[,M]",
                 .help = "Show only M metres (default: 40) each way from this place on a battlefield's .png"},
            })),
            .examples = {"deadfall export examples/dungeons/cellar.json -o level.glb --godot",
                         "deadfall export examples/dungeons/cold-store.sheet -o level.obj --kit examples/kit",
                         "deadfall export examples/dungeons/cellar.json -o cellar.sheet -o cellar.png --route",
                         "deadfall export examples/maps/gorge.json -o ground.r16",
                         "deadfall export examples/broken/careless-pass.json -o faults.png --findings --route",
                         "deadfall export examples/heightmaps/terraces.png --height-range 0..16 -o terraces.json"},
            .run = run_export};
}

}  // namespace deadfall::cli
