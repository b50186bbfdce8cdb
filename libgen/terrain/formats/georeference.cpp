#include "libgen/terrain/formats/georeference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/terrain/formats/coordinate_system.hpp"
#include "libgen/terrain/formats/samples.hpp"

namespace deadfall {
namespace {

constexpr const char* give_cell_size = "give --cell-size in metres, or reproject the file to UTM with gdalwarp";
constexpr const char* give_height_scale =
    "give the metres in one unit of height as --height-scale: 1 for metres, 0.3048 for feet";

// The international foot and the US survey foot differ by less, and files mix their names.
bool is_same_unit(double a_m, double b_m) { return std::abs(a_m - b_m) < 1e-4 * std::abs(a_m); }

// The shortest and the longest that a step of one cell is on the ground, over every direction. These are the axes of
// Tissot's indicatrix, found from the cell's two sides and its diagonal.
Vec2 indicatrix_of(const CellOnGround& cell) {
    const double across = cell.along_row_m * cell.along_row_m;
    const double down = cell.along_column_m * cell.along_column_m;
    const double skew = (cell.diagonal_m * cell.diagonal_m - across - down) / 2;
    const double spread = length(Vec2{(across - down) / 2, skew});
    return {std::sqrt(std::max(0.0, (across + down) / 2 - spread)), std::sqrt((across + down) / 2 + spread)};
}

// The least and the greatest size of a cell on the ground, from the raster's centre and corners.
Vec2 cell_size_on_ground(const Raster& raster, const CoordinateSystem& system, double unit_m) {
    const GridTransform& grid = *raster.georeference.transform;
    const double to_system = unit_m / system.grid_unit_m;
    Vec2 sizes{std::numeric_limits<double>::infinity(), 0};
    for (const Vec2 share : {Vec2{0.5, 0.5}, Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
        const Vec2 at = grid.corner + grid.column_step * (share.x * (raster.samples.width() - 1)) +
                        grid.row_step * (share.z * (raster.samples.height() - 1));
        const std::optional<CellOnGround> cell =
            measure_cell(system, {at * to_system, grid.column_step * to_system, grid.row_step * to_system});
        if (!cell) {
            throw Error(fmt::format("its cells cannot be measured on the ground in {}", ticked(system.name)),
                        give_cell_size);
        }
        const Vec2 here = indicatrix_of(*cell);
        sizes = {std::min(sizes.x, here.x), std::max(sizes.z, here.z)};
    }
    return sizes;
}

// Four significant digits hide the last bits of PROJ's trigonometry, which differ between C libraries.
double to_four_digits(double value) { return parse_number(fmt::format("{:.4g}", value)).value_or(value); }

void set_cell_size(Raster& raster, const std::optional<CoordinateSystem>& system, double unit_m) {
    const Georeference& stated = raster.georeference;
    if (!stated.transform) {
        if (!stated.control_points_only) return;
        throw Error("it is placed by control points, which give no even cell size", give_cell_size);
    }
    const GridTransform& grid = *stated.transform;
    const Vec2 sides{length(grid.column_step), length(grid.row_step)};
    raster.cell_in_degrees = system ? system->in_degrees : stated.in_degrees;
    if (raster.cell_in_degrees) {
        raster.cell_size = sides;
        return;
    }
    if (!system && !stated.system.empty()) {
        throw Error(fmt::format("its coordinate system {} is not known to PROJ, so its cells cannot be measured",
                                ticked(stated.system)),
                    give_cell_size);
    }
    const Vec2 last_row = grid.corner + grid.row_step * raster.samples.height();
    raster.maybe_on_globe =
        !system && !stated.grid_unit_m && (could_be_on_globe(grid.corner) || could_be_on_globe(last_row));
    const Vec2 nominal = indicatrix_of({sides.x, sides.z, length(grid.column_step + grid.row_step)}) * unit_m;
    raster.cell_size = dot(grid.column_step, grid.row_step) == 0 ? sides * unit_m : nominal;
    if (!system || system->projection.empty()) return;

    // UTM and national grids are true to within this, and their users think of a 2 m cell as 2 m.
    constexpr double true_within_share = 0.01;
    const Vec2 measured = cell_size_on_ground(raster, *system, unit_m);
    const Vec2 scales{measured.x / nominal.x, measured.z / nominal.z};
    if (std::abs(scales.x - 1) < true_within_share && std::abs(scales.z - 1) < true_within_share) return;
    raster.cell_size = Vec2{measured.x, measured.z};
    raster.measured_cell_m = to_four_digits((measured.x + measured.z) / 2);
    raster.remarks.push_back(fmt::format("cells of {} m in {} measure {} to {} m on the ground",
                                         decimal((nominal.x + nominal.z) / 2, 4), printable(system->name),
                                         decimal(measured.x, 3), decimal(measured.z, 3)));
}

// Negative where the samples are depths. Nothing if no unit is stated.
std::optional<double> stated_height_unit_m(const Georeference& stated, const std::optional<CoordinateSystem>& system) {
    std::optional<double> unit_m = system ? system->height_unit_m : std::nullopt;
    if (!stated.vertical_system.empty()) {
        const std::optional<CoordinateSystem> vertical = find_coordinate_system(stated.vertical_system);
        if (vertical) unit_m = vertical->height_unit_m;
    }
    for (const std::string& name : stated.height_units) {
        const std::optional<double> named_m = metres_in_unit(name);
        if (!named_m) {
            throw Error(fmt::format("its heights are in {}, which is not a known unit of length", ticked(name)),
                        give_height_scale);
        }
        if (unit_m && !is_same_unit(std::abs(*unit_m), *named_m)) {
            throw Error(fmt::format("it states two units for its heights, of {:.6g} m and of {:.6g} m",
                                    std::abs(*unit_m), *named_m),
                        give_height_scale);
        }
        if (!unit_m) unit_m = named_m;
    }
    return unit_m;
}

void set_height_scale(Raster& raster, const HeightmapOptions& options, const std::optional<CoordinateSystem>& system,
                      double grid_unit_m) {
    const Georeference& stated = raster.georeference;
    const std::optional<double> unit_m =
        options.height_scale_m ? options.height_scale_m : stated_height_unit_m(stated, system);
    if (stated.disputed_scale && !stated.scale && !options.height_scale_m) {
        throw Error(fmt::format("it has a z scale of {:.6g} and no vertical system, which programs read differently",
                                *stated.disputed_scale),
                    fmt::format("give --height-scale {:.6g} to apply it, or --height-scale 1 to ignore it as GDAL does",
                                *stated.disputed_scale));
    }
    if (!unit_m && !is_same_unit(grid_unit_m, 1)) {
        throw Error(fmt::format("its map grid is in units of {:.6g} m, and it does not say whether its heights are",
                                grid_unit_m),
                    give_height_scale);
    }
    raster.metres_per_unit = stated.scale.value_or(1) * unit_m.value_or(1);
    raster.offset_m = stated.offset * unit_m.value_or(1);
    raster.scale_stated = stated.scale || options.height_scale_m;
    if (raster.scale_stated && raster.units == SampleUnits::Levels) raster.units = SampleUnits::MetresOrLevels;
    if (options.height_scale_m && raster.units == SampleUnits::MetresOrShares) raster.units = SampleUnits::Metres;
}

// A grid that is turned by some other angle keeps its own rows, and only loses its mirroring.
void turn_north_up(Raster& raster, const GridTransform& grid) {
    const bool mirrored = grid.column_step.x * grid.row_step.z > grid.column_step.z * grid.row_step.x;
    const bool from_the_east = grid.column_step.x < 0;
    if (from_the_east) {
        flip_columns(raster.samples);
        raster.remarks.emplace_back("columns stored from the east");
    }
    if (mirrored != from_the_east) {
        flip_rows(raster.samples);
        raster.remarks.emplace_back("rows stored from the south");
    }
}

}  // namespace

void apply_georeference(Raster& raster, const HeightmapOptions& options) {
    const Georeference& stated = raster.georeference;
    const bool needs_cell_size = !options.cell_m && !options.world_size_m;
    const bool spans_range = options.range && holds_whole_numbers(raster);
    if (spans_range && options.height_scale_m) {
        throw Error("both a height range and a height scale are given",
                    "keep one of --height-range and --height-scale");
    }
    if (options.height_scale_m == 0) throw Error("a height scale of 0 would flatten the ground", give_height_scale);
    const bool needs_system = needs_cell_size || !(spans_range || options.height_scale_m);
    const std::optional<CoordinateSystem> system =
        needs_system && !stated.system.empty() ? find_coordinate_system(stated.system) : std::nullopt;
    const double grid_unit_m = stated.grid_unit_m.value_or(system ? system->grid_unit_m : 1);
    if (needs_cell_size) set_cell_size(raster, system, grid_unit_m);
    if (!spans_range) set_height_scale(raster, options, system, grid_unit_m);
    if (stated.transform) turn_north_up(raster, *stated.transform);
}

}  // namespace deadfall
