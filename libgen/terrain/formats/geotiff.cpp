// The tags that the OGC GeoTIFF standard 1.1 adds to a TIFF, and GDAL's two.
#include <fmt/core.h>
#include <geotiff/geokeys.h>
#include <geotiff/geovalues.h>

#include <algorithm>
#include <array>

#include "libgen/terrain/formats/coordinate_system.hpp"
#include "libgen/terrain/formats/sidecars.hpp"
#include "libgen/terrain/formats/tiff_file.hpp"

namespace deadfall {
namespace {

constexpr std::uint32_t pixel_scale_tag = 33550;
constexpr std::uint32_t tie_point_tag = 33922;
constexpr std::uint32_t transformation_tag = 34264;
constexpr std::uint32_t geo_keys_tag = 34735;
constexpr std::uint32_t geo_numbers_tag = 34736;
constexpr std::uint32_t geo_text_tag = 34737;

class GeoKeys {
public:
    explicit GeoKeys(const TiffFile& file)
        : directory_(file.list_tag<std::uint16_t>(geo_keys_tag, TIFF_SHORT)),
          numbers_(file.list_tag<double>(geo_numbers_tag, TIFF_DOUBLE)),
          text_(file.text_tag(geo_text_tag)) {}

    // 0 for a key that is absent.
    [[nodiscard]] std::uint16_t code(geokey_t key) const { return entry(key, 0).value_or(0); }

    // "EPSG:32633", or nothing for a key that is absent or user-defined.
    [[nodiscard]] std::string epsg(geokey_t key) const {
        return code(key) == 0 || code(key) == KvUserDefined ? "" : fmt::format("EPSG:{}", code(key));
    }

    [[nodiscard]] std::optional<double> grid_unit_m() const {
        if (const std::string unit = epsg(ProjLinearUnitsGeoKey); !unit.empty()) {
            return code(ProjLinearUnitsGeoKey) == Linear_Meter ? 1 : metres_in_unit(unit);
        }
        const std::optional<std::uint16_t> index = entry(ProjLinearUnitSizeGeoKey, geo_numbers_tag);
        return index && *index < numbers_.size() ? std::optional{numbers_[*index]} : std::nullopt;
    }

    // Empty for a local grid, which has no projection to distort it.
    [[nodiscard]] std::string projected_system() const {
        if (std::string known = epsg(ProjectedCSTypeGeoKey); !known.empty()) return known;
        // ArcGIS and GDAL put the WKT of a system that the keys cannot express in a citation.
        constexpr std::string_view opening = "ESRI PE String = ";
        if (const std::size_t found = text_.find(opening); found != std::string_view::npos) {
            const std::string_view rest = text_.substr(found + opening.size());
            return std::string(rest.substr(0, rest.find('|')));
        }
        if (code(ProjectionGeoKey) == 0 && code(ProjCoordTransGeoKey) == 0) return "";
        return projection_in_geo_keys(directory_, numbers_, text_);
    }

private:
    // After a header, the directory is rows of four: key, the tag that holds its value, count, and value or index.
    [[nodiscard]] std::optional<std::uint16_t> entry(geokey_t key, std::uint32_t holder) const {
        for (std::size_t row = 4; row + 4 <= directory_.size(); row += 4) {
            if (directory_[row] == key && directory_[row + 1] == holder) return directory_[row + 3];
        }
        return std::nullopt;
    }

    std::span<const std::uint16_t> directory_;
    std::span<const double> numbers_;
    std::string_view text_;
};

void read_model_tags(const TiffFile& file, bool has_vertical_system, Raster& raster) {
    Georeference& stated = raster.georeference;
    const auto scale = file.list_tag<double>(pixel_scale_tag, TIFF_DOUBLE);
    const auto matrix = file.list_tag<double>(transformation_tag, TIFF_DOUBLE);
    const auto ties = file.list_tag<double>(tie_point_tag, TIFF_DOUBLE);
    double z_scale = 0;
    double z_offset = 0;
    if (scale.size() >= 2) {
        // The column, row and sample of one point, and then its easting, northing and height.
        std::array<double, 6> tie{};
        std::copy_n(ties.begin(), std::min(ties.size(), tie.size()), tie.begin());
        const Vec2 step{scale[0], -std::abs(scale[1])};
        stated.transform = {{tie[3] - tie[0] * step.x, tie[4] - tie[1] * step.z}, {step.x, 0}, {0, step.z}};
        if (scale[1] < 0) {
            raster.warnings.emplace_back(
                "its y scale is negative, which GDAL takes for a slip and so does deadfall; if the rows do run from "
                "the south, give --flip-rows");
        }
        z_scale = scale.size() >= 3 ? scale[2] : 0;
        z_offset = tie[5] - tie[2] * z_scale;
    } else if (matrix.size() == 16) {
        stated.transform = {{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
        z_scale = matrix[10];
        z_offset = matrix[11];
    } else {
        stated.control_points_only = !ties.empty();
    }
    if (z_scale == 0 || (z_scale == 1 && z_offset == 0)) return;
    if (has_vertical_system) {
        stated.scale = z_scale;
        stated.offset = z_offset;
    } else if (z_scale != 1) {
        stated.disputed_scale = z_scale;
    }
}

}  // namespace

bool is_georeferenced(const TiffFile& file) {
    return !file.list_tag<double>(tie_point_tag, TIFF_DOUBLE).empty() ||
           !file.list_tag<double>(transformation_tag, TIFF_DOUBLE).empty();
}

void read_geotiff_tags(const TiffFile& file, const HeightmapOptions& options, Raster& raster) {
    const GeoKeys keys(file);
    Georeference& stated = raster.georeference;
    read_model_tags(file, keys.code(VerticalCSTypeGeoKey) != 0, raster);
    if (stated.transform || stated.control_points_only) raster.format = "GeoTIFF";
    stated.in_degrees = keys.code(GTModelTypeGeoKey) == ModelTypeGeographic;
    stated.vertical_system = keys.epsg(VerticalCSTypeGeoKey);
    if (const std::string unit = keys.epsg(VerticalUnitsGeoKey); !unit.empty()) stated.height_units.push_back(unit);
    const bool all_given = (options.cell_m || options.world_size_m) && options.height_scale_m;
    if (!stated.in_degrees && !all_given) {
        stated.system = keys.projected_system();
        stated.grid_unit_m = keys.grid_unit_m();
    }
    read_gdal_metadata(file.text_tag(TIFFTAG_GDAL_METADATA), raster.band, stated);
    raster.no_data = parse_no_data(file.text_tag(TIFFTAG_GDAL_NODATA));
    if (raster.no_data) *raster.no_data *= raster.no_data_multiplier;

    // A survey keeps metres even in unsigned samples. Bytes are too coarse for that, and are a picture or Terrain-RGB.
    const bool surveyed = keys.code(GTModelTypeGeoKey) != 0 || !stated.height_units.empty();
    if (surveyed && raster.units == SampleUnits::Levels && file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) > 8) {
        raster.units = SampleUnits::MetresOrLevels;
    }
}

}  // namespace deadfall
