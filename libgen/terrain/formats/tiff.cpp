#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstring>

#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/terrain/formats/pixels.hpp"
#include "libgen/terrain/formats/samples.hpp"
#include "libgen/terrain/formats/tiff_file.hpp"

namespace deadfall {
namespace {

constexpr const char* how_to_save = "save it as 16-bit or 32-bit float grey";

SampleType sample_type_of(const TiffFile& file) {
    struct Known {
        std::uint16_t format;
        SampleType type;
    };
    constexpr std::array<Known, 8> known{{{SAMPLEFORMAT_UINT, SampleType::U8},
                                          {SAMPLEFORMAT_UINT, SampleType::U16},
                                          {SAMPLEFORMAT_UINT, SampleType::U32},
                                          {SAMPLEFORMAT_INT, SampleType::I16},
                                          {SAMPLEFORMAT_INT, SampleType::I32},
                                          {SAMPLEFORMAT_IEEEFP, SampleType::F16},
                                          {SAMPLEFORMAT_IEEEFP, SampleType::F32},
                                          {SAMPLEFORMAT_IEEEFP, SampleType::F64}}};
    const auto format = file.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const auto bits = file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    for (const Known& entry : known) {
        if (entry.format == format && bytes_of(entry.type) * 8 == bits) return entry.type;
    }
    throw Error(fmt::format("{}-bit TIFF samples of sample format {} cannot be read as heights", bits, format),
                how_to_save);
}

PixelLayout layout_of(const TiffFile& file) {
    const auto photometric = file.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    const std::size_t samples = file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const std::size_t colours = photometric == PHOTOMETRIC_RGB ? 3 : 1;
    if (photometric > PHOTOMETRIC_RGB || samples < colours || samples > 4) {
        throw Error("the TIFF is neither grey nor RGB in up to four channels", how_to_save);
    }
    std::uint16_t extra_count = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(file.handle(), TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    // libtiff hands samples over in this machine's byte order.
    return {.type = sample_type_of(file),
            .order = std::endian::native == std::endian::little ? ByteOrder::Little : ByteOrder::Big,
            .colours = colours,
            .alpha = samples > colours && extra_count > 0 && extras[0] != EXTRASAMPLE_UNSPECIFIED,
            .samples = samples};
}

void refuse_if_cut_off(const TiffFile& file) {
    TIFF* tiff = file.handle();
    const std::uint32_t blocks = TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    std::uint64_t end = 0;
    for (std::uint32_t block = 0; block < blocks; ++block) {
        end = std::max(end, TIFFGetStrileOffset(tiff, block) + TIFFGetStrileByteCount(tiff, block));
    }
    if (end <= file.size()) return;
    throw Error(fmt::format("the TIFF is truncated: expected at least {} bytes, found {}", end, file.size()),
                "copy or export the file again");
}

// A strip is read as a tile that is as wide as the image.
class BlockReader {
public:
    BlockReader(const TiffFile& file, GridSize image, const PixelLayout& layout)
        : file_(&file),
          tiled_(TIFFIsTiled(file.handle()) != 0),
          sample_bytes_(bytes_of(layout.type)),
          pixel_bytes_(sample_bytes_ * layout.samples),
          planes_(file.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? layout.samples : 1) {
        const std::int64_t rows = tiled_ ? 0 : file.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP);
        const std::int64_t width = tiled_ ? std::int64_t{file.tag<std::uint32_t>(TIFFTAG_TILEWIDTH)} : image.width;
        const std::int64_t height =
            tiled_ ? file.tag<std::uint32_t>(TIFFTAG_TILELENGTH) : std::min<std::int64_t>(rows, image.height);
        // Writers round tiles up, but one that dwarfs its image only buys memory.
        constexpr int overhang_cells = 2048;
        if (width < 1 || height < 1 || width > image.width + overhang_cells || height > image.height + overhang_cells) {
            throw Error(fmt::format("TIFF tiles of {} x {} do not suit an image of {} x {}", width, height, image.width,
                                    image.height),
                        "save it in strips, or in smaller tiles");
        }
        size_ = {static_cast<int>(width), static_cast<int>(height)};
        pixels_.resize(cells_in(size_) * pixel_bytes_);
        if (planes_ > 1) plane_.resize(cells_in(size_) * sample_bytes_);
    }

    [[nodiscard]] GridSize size() const { return size_; }
    [[nodiscard]] const char* row(int index) const {
        return pixels_.data() + cells_in({size_.width, index}) * pixel_bytes_;
    }

    // False for a block that a sparse file leaves out.
    bool load(Cell corner) {
        if (planes_ == 1) return load_plane(corner, 0, pixels_);
        for (std::size_t plane = 0; plane < planes_; ++plane) {
            if (!load_plane(corner, static_cast<std::uint16_t>(plane), plane_)) return false;
            for (std::size_t pixel = 0; pixel < cells_in(size_); ++pixel) {
                std::memcpy(&pixels_[pixel * pixel_bytes_ + plane * sample_bytes_], &plane_[pixel * sample_bytes_],
                            sample_bytes_);
            }
        }
        return true;
    }

private:
    bool load_plane(Cell corner, std::uint16_t plane, std::vector<char>& out) const {
        TIFF* tiff = file_->handle();
        const auto x = static_cast<std::uint32_t>(corner.x);
        const auto z = static_cast<std::uint32_t>(corner.z);
        const std::uint32_t block = tiled_ ? TIFFComputeTile(tiff, x, z, 0, plane) : TIFFComputeStrip(tiff, z, plane);
        if (TIFFGetStrileByteCount(tiff, block) == 0) return false;
        const auto read = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        if (read(tiff, block, out.data(), static_cast<tmsize_t>(out.size())) < 0) file_->fail();
        return true;
    }

    const TiffFile* file_;
    bool tiled_;
    std::size_t sample_bytes_;
    std::size_t pixel_bytes_;
    std::size_t planes_;
    GridSize size_;
    std::vector<char> pixels_;
    std::vector<char> plane_;
};

}  // namespace

Raster decode_tiff(std::string_view bytes, const HeightmapOptions& options) {
    const TiffFile file(bytes);
    const GridSize size =
        checked_size(file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH), file.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH));
    const PixelLayout layout = layout_of(file);
    BlockReader blocks(file, size, layout);
    refuse_if_cut_off(file);

    Raster raster{.format = "TIFF"};
    PixelReader pixels(raster, size, layout, options.channels);
    for (int z = 0; z < size.height; z += blocks.size().height) {
        for (int x = 0; x < size.width; x += blocks.size().width) {
            const bool present = blocks.load({x, z});
            const auto count = static_cast<std::size_t>(std::min(blocks.size().width, size.width - x));
            for (int row = 0; row < std::min(blocks.size().height, size.height - z); ++row) {
                if (present) pixels.take(blocks.row(row), {x, z + row}, count);
                if (!present) std::fill_n(&raster.samples[{x, z + row}], count, hole);
            }
        }
    }
    pixels.finish();
    if (layout.type != SampleType::U8) {
        raster.byte_order = TIFFIsBigEndian(file.handle()) != 0 ? ByteOrder::Big : ByteOrder::Little;
    }
    read_geotiff_tags(file, raster);
    return raster;
}

}  // namespace deadfall
