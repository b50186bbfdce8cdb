#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "libgen/terrain/formats/georeference.hpp"

// Coordinate systems and units, from PROJ and its copy of the EPSG registry. Each function throws an Error if PROJ or
// libgeotiff is not installed.
namespace deadfall {

struct CoordinateSystem {
    std::string name;
    bool in_degrees = false;
    double grid_unit_m = 1;
    std::optional<double> height_unit_m;  // negative for a system of depths
    std::string projection;               // as a PROJ string; empty for a local grid
};

// `definition` is "EPSG:32633", WKT or a PROJ string. Nothing if PROJ does not know it.
[[nodiscard]] std::optional<CoordinateSystem> find_coordinate_system(const std::string& definition);

// For "EPSG:9002", "ft" or "US survey feet". Nothing if it is no unit of length.
[[nodiscard]] std::optional<double> metres_in_unit(std::string_view name);

struct CellOnGround {
    double along_row_m = 0;
    double along_column_m = 0;
    double diagonal_m = 0;
};

// The true size of the cell at the transform's corner. Nothing where the projection does not reach.
[[nodiscard]] std::optional<CellOnGround> measure_cell(const CoordinateSystem& system, const GridTransform& cell);

// The definition of a projection that a GeoTIFF spells out in its keys, in place of an EPSG code.
[[nodiscard]] std::string projection_in_geo_keys(std::span<const std::uint16_t> keys, std::span<const double> numbers,
                                                 std::string_view text);

}  // namespace deadfall
