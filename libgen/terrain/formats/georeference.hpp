#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/core/geometry.hpp"

namespace deadfall {

struct HeightmapOptions;
struct Raster;

// Where a raster lies on its map grid, in the grid's own unit. x is the easting and z the northing.
struct GridTransform {
    Vec2 corner;  // the outer corner of the first cell
    Vec2 column_step;
    Vec2 row_step;
};

// What a survey file, and the sidecar files beside it, say about the meaning of its cells and samples.
struct Georeference {
    std::optional<GridTransform> transform;
    bool control_points_only = false;  // it is pinned to the map at some points, and has no even grid
    bool in_degrees = false;
    // Coordinate systems in any form that PROJ reads: "EPSG:32633", WKT or a PROJ string.
    std::string system;
    std::string vertical_system;
    std::optional<double> grid_unit_m;      // where the file states one apart from its system
    std::vector<std::string> height_units;  // each that is stated, as a name or as "EPSG:9002"
    // A height, in its unit, is the sample times the scale plus the offset.
    std::optional<double> scale;
    double offset = 0;
    // A z scale in a GeoTIFF with no vertical system. The standard applies it and GDAL does not.
    std::optional<double> disputed_scale;
};

// Sets the raster's cell size and height scale from its georeference, and turns it so that north is the first row.
// Throws an Error for whatever is in doubt and is not settled by `options`.
void apply_georeference(Raster& raster, const HeightmapOptions& options);

}  // namespace deadfall
