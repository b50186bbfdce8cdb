#include <array>
#include <cstdio>
#include <thread>

#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "cli/kit_option.hpp"
#include "cli/view/file_watch.hpp"
#include "cli/view/server.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/system.hpp"

namespace deadfall::cli {
namespace {

constexpr int highest_port = 65535;
constexpr std::chrono::seconds retry_interval{1};

// On a thread of its own, since opening may last as long as the browser does.
void open_browser(const std::string& address) {
    std::thread([address] {
        if (!os::open_in_browser(address)) note("no browser could be opened, so open that address yourself");
    }).detach();
}

// Returns whether the file gave a map. The kit is read anew too, since the save may have been of one of its files.
bool show_file(const std::function<OpenedFile()>& open, const GroundOptions& ground, const Arguments& arguments,
               ViewServer& server, FileWatch& watch) {
    bool shown = false;
    try {
        ViewSubject subject = dressed(view_subject(open(), ground), kit_from(arguments));
        watch.add(subject.ground_files);
        watch.add(files_read());
        server.show(std::move(subject));
        shown = true;
    } catch (const Error& error) {
        watch.add(files_read());
        if (server.show(error)) report_error(error.what(), error.help());
    }
    return shown;
}

ExitCode run_view(const Arguments& arguments) {
    const std::string& path = arguments.required("PATH");
    const GroundOptions ground = ground_options_from(arguments);
    const std::optional<std::int64_t> port = arguments.integer("--port", 0, highest_port);
    const std::vector<std::string> kit_notes = kit_from(arguments).notes;
    FileWatch watch;
    watch.add(std::array{path});
    OpenedFile first = open_input(path, ground);
    // A file that does not parse yet may be mended while the page shows why.
    if (first.document.parsed) require_viewable(first);

    ViewServer server(path, port.value_or(0) > 0 ? std::optional(static_cast<int>(port.value_or(0))) : std::nullopt);
    print_line(server.address());
    std::fflush(stdout);
    note("following " + path + "; Ctrl+C stops");
    for (const std::string& line : kit_notes) note(line);
    if (!arguments.has("--no-open")) open_browser(server.address());
    bool shown = show_file([&] { return std::move(first); }, ground, arguments, server, watch);
    for (;;) {
        // The fault may be that another file is missing, and what is not there cannot be watched.
        if (watch.wait_for_save(retry_interval) || (!shown && is_file(path))) {
            shown = show_file([&] { return open_input(path, ground); }, ground, arguments, server, watch);
        }
    }
}

}  // namespace

Command view_command() {
    return {
        .name = "view",
        .summary = "Open a map in the browser, in 3D, and follow its file as you save",
        .options = with_ground_options({
            {.name = "PATH",
             .help = "A dungeon (JSON, sheet or Tiled map), a battlefield map, a heightmap, a mission, a scenario or a "
                     "recipe",
             .required = true},
            kit_option(),
            {.name = "--port", .value = "N", .help = "Listen on this port of 127.0.0.1, and not on any free one"},
            {.name = "--no-open", .help = "Print the address, and open no browser"},
        }),
        .examples = {"deadfall view examples/dungeons/cold-store.sheet", "deadfall view examples/recipes/rat-king.json",
                     "deadfall view examples/missions/gorge-ambush.json --port 8080 --no-open"},
        .run = run_view};
}

}  // namespace deadfall::cli
