#include <fmt/core.h>

#include "cli/ground_options.hpp"
#include "cli/map_outputs.hpp"
#include "libgen/core/error.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/load/file_kind.hpp"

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

ExitCode run_export(const Arguments& arguments) {
    const std::string& path = arguments.required("MAP");
    const MapOutputs outputs = map_outputs_from(arguments);
    OpenedFile file = open_input(path, ground_options_from(arguments));
    require_kind(file, {FileKind::Dungeon, FileKind::Battlefield, FileKind::Heightmap});
    if (file.kind == FileKind::Dungeon) {
        export_dungeon(std::move(file.document), arguments, outputs);
    } else {
        check_map_outputs(outputs, MapKinds::Battlefields);
        const LoadedBattlefield loaded = open_battlefield(std::move(file), arguments);
        write_map_outputs({.battlefield = &loaded}, outputs);
    }
    return ExitCode::Done;
}

}  // namespace

Command export_command() {
    return {.name = "export",
            .summary = "Write a dungeon, a battlefield or a heightmap as a mesh, a picture or another kind of map",
            .options = with_ground_options(with_map_output_options({
                {.name = "MAP", .help = "A dungeon, its sheet, a battlefield map or a heightmap", .required = true},
                {.name = "-o", .value = "FILE", .help = map_formats_help(), .repeats = true, .required = true},
            })),
            .examples = {"deadfall export examples/dungeons/cellar.json -o level.glb --godot",
                         "deadfall export examples/dungeons/cold-store.sheet -o level.obj --kit examples/kit",
                         "deadfall export examples/dungeons/cellar.json -o cellar.sheet -o cellar.png --route",
                         "deadfall export examples/maps/gorge.json -o ground.r16",
                         "deadfall export examples/heightmaps/terraces.png --height-range 0..16 -o terraces.json"},
            .run = run_export};
}

}  // namespace deadfall::cli
