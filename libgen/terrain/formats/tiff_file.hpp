#pragma once

#include <tiffio.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "libgen/terrain/formats/raster.hpp"

namespace deadfall {

// libtiff over bytes in memory, with its messages kept off standard error.
class TiffFile {
public:
    explicit TiffFile(std::string_view bytes);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile();

    [[nodiscard]] TIFF* handle() const { return tiff_; }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    // Moves on to the file's next page, overview or mask. False after the last.
    bool next_image();
    // Throws an Error with libtiff's first complaint.
    [[noreturn]] void fail() const;

    template <typename Value>
    [[nodiscard]] Value tag(std::uint32_t number) const {
        Value value{};
        TIFFGetFieldDefaulted(tiff_, number, &value);
        return value;
    }
    // The values of a tag from outside the TIFF standard. Empty unless it is there and has this type.
    template <typename Value>
    [[nodiscard]] std::span<const Value> list_tag(std::uint32_t number, TIFFDataType type) const {
        const List list = find_list(number, type);
        return {static_cast<const Value*>(list.values), list.count};
    }
    [[nodiscard]] std::string_view text_tag(std::uint32_t number) const;

private:
    struct List {
        const void* values = nullptr;
        std::size_t count = 0;
    };
    [[nodiscard]] List find_list(std::uint32_t number, TIFFDataType type) const;
    static tmsize_t read(thandle_t self, void* out, tmsize_t count);
    static toff_t seek(thandle_t self, toff_t offset, int from);
    static int complain(TIFF* tiff, void* self, const char* module, const char* format, va_list values);

    std::string_view bytes_;
    std::uint64_t position_ = 0;
    std::uint64_t furthest_wanted_ = 0;
    std::string complaint_;
    TIFF* tiff_ = nullptr;
};

[[nodiscard]] bool is_georeferenced(const TiffFile& file);
// Reads the georeference and the no-data value that GeoTIFF and GDAL add.
void read_geotiff_tags(const TiffFile& file, const HeightmapOptions& options, Raster& raster);

}  // namespace deadfall
