// A battlefield's ground as a heightmap.
#include "libgen/export/map_export.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/terrain/heightmap_writer.hpp"

namespace deadfall {

void export_heights(MapExport& job, const std::string& path, const ByteSink& sink) {
    const EncodedHeightmap encoded =
        encode_heightmap(job.map.battlefield->battlefield.ground.field,
                         export_format_of(path, MapKinds::Battlefields).suffix, job.options.resample_side);
    sink(encoded.bytes);
    job.advice.push_back(path + ": " + encoded.advice);
}

}  // namespace deadfall
