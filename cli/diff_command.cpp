#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "cli/outputs.hpp"
#include "validators/map_diff.hpp"

namespace deadfall::cli {
namespace {

ExitCode run_diff(const Arguments& arguments) {
    (void)Outputs(arguments, {{".png", Seal::PngChunk}});  // refuses a bad -o before the slow work
    const MapDiff diff = diff_maps(arguments.required("OLD"), arguments.required("NEW"),
                                   {.lint = {ground_options_from(arguments), config_from(arguments)},
                                    .as_path = arguments.text("--as").value_or(""),
                                    .draw = arguments.has("-o")});
    // Made again, now that every input is known.
    Outputs outputs(arguments, {{".png", Seal::PngChunk}});
    if (diff.not_compared) warn(diff.not_compared->what());
    if (diff.picture) {
        for (const std::string& path : outputs.paths()) outputs.add(path, png_of(*diff.picture));
        outputs.commit();
    } else if (arguments.has("-o")) {
        warn("no picture was drawn, since one of the maps does not load");
    }
    const std::string format = format_from(arguments);
    if (format == "text") print(diff_as_text(diff));
    if (format == "markdown") print(diff_as_markdown(diff));
    if (format == "json") print(diff_as_json(diff));
    return diff.has_new_error() ? ExitCode::Failed : ExitCode::Done;
}

}  // namespace

Command diff_command() {
    return {
        .name = "diff",
        .summary = "Say what changed between two versions of a map, and what that did to its traps, walks and findings",
        .options = with_ground_options({
            {.name = "OLD",
             .help = "A dungeon (JSON, sheet or Tiled map), a battlefield map or a heightmap",
             .required = true},
            {.name = "NEW", .help = "Another version of it", .required = true},
            format_option({"text", "json", "markdown"}),
            {.name = "-o", .value = "FILE", .help = "Draw both in a .png, with the changes marked", .repeats = true},
            force_option(),
            {.name = "--as",
             .value = "PATH",
             .help = "Read both as if they stood here, beside that map's heightmap, missions and settings"},
            config_option(),
        }),
        .examples = {"deadfall diff old.json new.json -o changes.png",
                     "deadfall diff /tmp/before.json maps/gorge.json --as maps/gorge.json --format markdown"},
        .run = run_diff};
}

}  // namespace deadfall::cli
