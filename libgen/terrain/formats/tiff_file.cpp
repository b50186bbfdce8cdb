#include "libgen/terrain/formats/tiff_file.hpp"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/terrain/formats/samples.hpp"

namespace deadfall {
namespace {

// Numbers from the OGC GeoTIFF standard 1.1, and GDAL's two tags.
constexpr std::uint32_t pixel_scale_tag = 33550;
constexpr std::uint32_t tie_point_tag = 33922;
constexpr std::uint32_t transformation_tag = 34264;
constexpr std::uint32_t geo_keys_tag = 34735;
constexpr std::uint32_t gdal_metadata_tag = 42112;
constexpr std::uint32_t gdal_no_data_tag = 42113;
constexpr std::uint16_t model_type_key = 1024;
constexpr std::uint16_t linear_units_key = 3076;
constexpr std::uint16_t vertical_units_key = 4099;
constexpr std::uint16_t projected_model = 1;
constexpr std::uint16_t geographic_model = 2;

// 0 for a key that is absent. The directory is rows of four: key, where its value is, count, value.
std::uint16_t geo_key(const TiffFile& file, std::uint16_t key) {
    const auto keys = file.list_tag<std::uint16_t>(geo_keys_tag, TIFF_SHORT);
    for (std::size_t row = 4; row + 4 <= keys.size(); row += 4) {
        if (keys[row] == key && keys[row + 1] == 0) return keys[row + 3];
    }
    return 0;
}

double metres_in(std::uint16_t unit_code) {
    constexpr std::uint16_t foot = 9002;
    constexpr std::uint16_t us_survey_foot = 9003;
    if (unit_code == foot) return 0.3048;
    return unit_code == us_survey_foot ? 1200.0 / 3937 : 1;
}

// GDAL writes <Item name="SCALE" sample="0" role="scale">0.1</Item>.
std::optional<double> metadata_number(std::string_view xml, std::string_view role) {
    const std::string opening = fmt::format("role=\"{}\">", role);
    const std::size_t found = xml.find(opening);
    if (found == std::string_view::npos) return std::nullopt;
    xml.remove_prefix(found + opening.size());
    return parse_number(xml.substr(0, xml.find('<')));
}

}  // namespace

TiffFile::TiffFile(std::string_view bytes) : bytes_(bytes) {
    TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, static_cast<tmsize_t>(limits::heightmap_bytes));
    TIFFOpenOptionsSetErrorHandlerExtR(options, complain, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options, [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    tiff_ = TIFFClientOpenExt(
        "", "r", this, read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; }, seek,
        [](thandle_t) { return 0; }, [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->size(); },
        nullptr, nullptr, options);
    TIFFOpenOptionsFree(options);
    if (tiff_ == nullptr) fail();
    if (furthest_wanted_ > size()) {
        // libtiff passes over a tag that it cannot reach, which could lose the cell size without a word.
        TIFFClose(tiff_);
        fail();
    }
}

TiffFile::~TiffFile() { TIFFClose(tiff_); }

void TiffFile::fail() const {
    if (furthest_wanted_ > size()) {
        throw Error(
            fmt::format("the TIFF is truncated: expected at least {} bytes, found {}", furthest_wanted_, size()),
            "copy or export the file again");
    }
    throw Error("the TIFF cannot be read: " + printable(complaint_), "copy or export the file again");
}

TiffFile::List TiffFile::find_list(std::uint32_t number, TIFFDataType type) const {
    const TIFFField* field = TIFFFindField(tiff_, number, TIFF_ANY);
    if (field == nullptr || TIFFFieldDataType(field) != type) return {};
    // How a tag is fetched depends on whether this version of libtiff knows it.
    void* values = nullptr;
    if (TIFFFieldPassCount(field) == 0) {
        if (type != TIFF_ASCII || TIFFGetField(tiff_, number, &values) == 0) return {};
        return {values, std::strlen(static_cast<const char*>(values))};
    }
    std::uint32_t long_count = 0;
    std::uint16_t short_count = 0;
    const int found = TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? TIFFGetField(tiff_, number, &long_count, &values)
                                                                  : TIFFGetField(tiff_, number, &short_count, &values);
    return found == 0 || values == nullptr ? List{} : List{values, long_count + short_count};
}

std::string_view TiffFile::text_tag(std::uint32_t number) const {
    const auto letters = list_tag<char>(number, TIFF_ASCII);
    const std::string_view text(letters.data(), letters.size());
    return text.substr(0, text.find('\0'));
}

tmsize_t TiffFile::read(thandle_t self, void* out, tmsize_t count) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    const auto wanted = static_cast<std::size_t>(count);
    file.furthest_wanted_ = std::max(file.furthest_wanted_, file.position_ + wanted);
    if (file.position_ >= file.size()) return 0;
    const std::size_t copied = file.bytes_.copy(static_cast<char*>(out), wanted, file.position_);
    file.position_ += copied;
    return static_cast<tmsize_t>(copied);
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int from) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    if (from == SEEK_SET) file.position_ = 0;
    if (from == SEEK_END) file.position_ = file.size();
    file.position_ += offset;
    return file.position_;
}

int TiffFile::complain(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format, va_list values) {
    std::string& complaint = static_cast<TiffFile*>(self)->complaint_;
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, values);
    if (complaint.empty()) complaint = text.data();
    return 1;
}

void read_geotiff_tags(const TiffFile& file, Raster& raster) {
    const auto scale = file.list_tag<double>(pixel_scale_tag, TIFF_DOUBLE);
    const auto tie = file.list_tag<double>(tie_point_tag, TIFF_DOUBLE);
    const auto matrix = file.list_tag<double>(transformation_tag, TIFF_DOUBLE);
    Vec2 corner;
    if (scale.size() >= 2) {
        raster.cell_size = Vec2{std::abs(scale[0]), std::abs(scale[1])};
        if (tie.size() >= 5) corner = {tie[3], tie[4]};
    } else if (matrix.size() == 16) {
        raster.cell_size = Vec2{length(Vec2{matrix[0], matrix[4]}), length(Vec2{matrix[1], matrix[5]})};
        corner = {matrix[3], matrix[7]};
    }
    const std::uint16_t model = geo_key(file, model_type_key);
    if (raster.cell_size) {
        raster.format = "GeoTIFF";
        raster.cell_in_degrees = model == geographic_model;
        raster.maybe_on_globe = model != projected_model && could_be_on_globe(corner);
        if (!raster.cell_in_degrees) raster.cell_size = *raster.cell_size * metres_in(geo_key(file, linear_units_key));
    }

    const std::string_view metadata = file.text_tag(gdal_metadata_tag);
    const std::optional<double> stated_scale = metadata_number(metadata, "scale");
    const double vertical_m = metres_in(geo_key(file, vertical_units_key));
    raster.metres_per_unit = stated_scale.value_or(1) * vertical_m;
    raster.offset_m = metadata_number(metadata, "offset").value_or(0) * vertical_m;
    const bool surveyed = stated_scale || model == projected_model || model == geographic_model;
    if (surveyed && raster.units == SampleUnits::Levels && raster.highest_level > 255) {
        raster.units = SampleUnits::MetresOrLevels;
    }
    raster.no_data = parse_number(trimmed(file.text_tag(gdal_no_data_tag)));
}

}  // namespace deadfall
