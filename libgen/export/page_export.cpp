// A map as the viewer's page. The page is built with Node and shows the lint's findings, so the program supplies it.
#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/export/map_export.hpp"

namespace deadfall {

void export_page(MapExport& job, const std::string& path, const ByteSink& sink) {
    if (job.options.write_page == nullptr) {
        throw Error(printable(path) + ": the viewer's page is part of the program, and not of the library",
                    "write it with `deadfall export`");
    }
    // The page makes its own scene. This one is for its notes on the kit.
    if (!job.options.kit.pieces.empty()) (void)job.scene();
    job.options.write_page(job.map, job.options.kit, sink);
}

}  // namespace deadfall
