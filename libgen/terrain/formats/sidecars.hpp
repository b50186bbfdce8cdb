#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libgen/terrain/formats/raster.hpp"

// What GDAL and other GIS programs write beside a raster, when its own format has no place for it.
namespace deadfall {

// Reads the world file, .prj, .aux.xml and .msk of `path` into its raster. They rank as they do in GDAL: an .aux.xml
// overrides what the raster says itself, and a world file or a .prj only fills a gap.
void read_sidecars(const std::string& path, Raster& raster);

// The scale, offset and unit of one band, from the XML that GDAL keeps in a TIFF tag.
void read_gdal_metadata(std::string_view xml, std::size_t band, Georeference& stated);

// Nothing for no text, and not-a-number for "nan" or "-inf".
[[nodiscard]] std::optional<double> parse_no_data(std::string_view text);

}  // namespace deadfall
