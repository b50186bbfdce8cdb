// A map as a picture.
#include "libgen/draw/overview.hpp"
#include "libgen/export/map_export.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/battlefield.hpp"

namespace deadfall {

void export_overview(MapExport& job, const std::string& /*path*/, const ByteSink& sink) {
    if (job.map.dungeon != nullptr) return sink(png_of(overview_of(*job.map.dungeon, {.route = job.options.route})));
    const LoadedBattlefield& loaded = *job.map.battlefield;
    sink(png_of(overview_of(loaded.battlefield, {.title = loaded.bare ? file_name_of(loaded.document.path) : "",
                                                 .route = job.options.route,
                                                 .findings = job.options.findings,
                                                 .crop = job.options.crop})));
}

}  // namespace deadfall
