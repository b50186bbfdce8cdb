#include <fmt/core.h>

#include <algorithm>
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
    struct TiffSampleKind {
        std::uint16_t format;
        SampleType type;
    };
    constexpr std::array<TiffSampleKind, 8> known{{{SAMPLEFORMAT_UINT, SampleType::U8},
                                                   {SAMPLEFORMAT_UINT, SampleType::U16},
                                                   {SAMPLEFORMAT_UINT, SampleType::U32},
                                                   {SAMPLEFORMAT_INT, SampleType::I16},
                                                   {SAMPLEFORMAT_INT, SampleType::I32},
                                                   {SAMPLEFORMAT_IEEEFP, SampleType::F16},
                                                   {SAMPLEFORMAT_IEEEFP, SampleType::F32},
                                                   {SAMPLEFORMAT_IEEEFP, SampleType::F64}}};
    const auto format = file.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const auto bits = file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    for (const TiffSampleKind& entry : known) {
        if (entry.format == format && bytes_of(entry.type) * 8 == bits) return entry.type;
    }
    throw Error(fmt::format("{}-bit TIFF samples of sample format {} cannot be read as heights", bits, format),
                how_to_save);
}

PixelLayout layout_of(const TiffFile& file) {
    const auto photometric = file.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    const std::size_t samples = file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    if (photometric > PHOTOMETRIC_RGB || samples < (photometric == PHOTOMETRIC_RGB ? 3U : 1U) || samples > 4) {
        throw Error("the TIFF is neither grey nor RGB in up to four channels", how_to_save);
    }
    std::uint16_t extra_count = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(file.handle(), TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    const bool alpha = samples > 1 && extra_count > 0 && extras[extra_count - 1] != EXTRASAMPLE_UNSPECIFIED;
    // GDAL stores further bands as extra samples of a grey image. Any of them could be the heights.
    const std::size_t colours =
        photometric == PHOTOMETRIC_RGB
            ? 3
            : (is_georeferenced(file) ? std::min<std::size_t>(samples - (alpha ? 1 : 0), 3) : 1);
    // libtiff hands samples over in this machine's byte order.
    return {.type = sample_type_of(file),
            .order = std::endian::native == std::endian::little ? ByteOrder::Little : ByteOrder::Big,
            .colours = colours,
            .alpha = alpha && samples == colours + 1,
            .samples = samples,
            .alpha_is_mask = is_georeferenced(file)};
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

// A strip is read as a tile that is as wide as the image. Samples are whole bytes, except in an image of one channel.
class BlockReader {
public:
    BlockReader(const TiffFile& file, GridSize image)
        : file_(&file),
          tiled_(TIFFIsTiled(file.handle()) != 0),
          sample_bits_(file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)),
          samples_(file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
          planes_(file.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? samples_ : 1),
          image_(image) {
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
        row_bytes_ = (static_cast<std::size_t>(width) * samples_ * sample_bits_ + 7) / 8;
        pixels_.resize(row_bytes_ * static_cast<std::size_t>(height));
        if (planes_ > 1) plane_.resize(pixels_.size() / planes_);
        refuse_if_cut_off(file);
    }

    // Calls `take(bytes, first, count, present)` for each row of each block. A block that a sparse file leaves out is
    // not present, and holds zeros.
    template <typename Take>
    void read_rows(Take take) {
        for (int z = 0; z < image_.height; z += size_.height) {
            for (int x = 0; x < image_.width; x += size_.width) {
                const bool present = load({x, z});
                const auto count = static_cast<std::size_t>(std::min(size_.width, image_.width - x));
                for (int row = 0; row < std::min(size_.height, image_.height - z); ++row) {
                    take(&pixels_[static_cast<std::size_t>(row) * row_bytes_], Cell{x, z + row}, count, present);
                }
            }
        }
    }

private:
    bool load(Cell corner) {
        if (planes_ == 1) return load_plane(corner, 0, pixels_);
        const std::size_t sample_bytes = sample_bits_ / 8;
        bool present = false;
        for (std::size_t plane = 0; plane < planes_; ++plane) {
            present = load_plane(corner, static_cast<std::uint16_t>(plane), plane_) || present;
            for (std::size_t pixel = 0; pixel < cells_in(size_); ++pixel) {
                std::memcpy(&pixels_[(pixel * planes_ + plane) * sample_bytes], &plane_[pixel * sample_bytes],
                            sample_bytes);
            }
        }
        return present;
    }

    bool load_plane(Cell corner, std::uint16_t plane, std::vector<char>& out) const {
        TIFF* tiff = file_->handle();
        const auto x = static_cast<std::uint32_t>(corner.x);
        const auto z = static_cast<std::uint32_t>(corner.z);
        const std::uint32_t block = tiled_ ? TIFFComputeTile(tiff, x, z, 0, plane) : TIFFComputeStrip(tiff, z, plane);
        if (TIFFGetStrileByteCount(tiff, block) == 0) {
            std::ranges::fill(out, 0);
            return false;
        }
        const auto read = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        if (read(tiff, block, out.data(), static_cast<tmsize_t>(out.size())) < 0) file_->fail();
        return true;
    }

    const TiffFile* file_;
    bool tiled_;
    std::size_t sample_bits_;
    std::size_t samples_;
    std::size_t planes_;
    GridSize image_;
    GridSize size_;
    std::size_t row_bytes_ = 0;
    std::vector<char> pixels_;
    std::vector<char> plane_;
};

GridSize image_size(const TiffFile& file) {
    return checked_size(file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH), file.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH));
}

void apply_mask(const TiffFile& file, Raster& raster) {
    const GridSize size = image_size(file);
    const std::size_t bits = file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const std::size_t samples = file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    if (size != GridSize{raster.samples.width(), raster.samples.height()} ||
        !(bits == 8 ? samples <= 4 : bits * samples == 1)) {
        throw Error(fmt::format("a {}-bit mask of {} x {} does not suit heights of {} x {}", bits, size.width,
                                size.height, raster.samples.width(), raster.samples.height()),
                    "export the file again");
    }
    const std::size_t band = std::min(raster.band, samples - 1);
    BlockReader(file, size).read_rows([&](const char* bytes, Cell first, std::size_t count, bool /*present*/) {
        float* row = &raster.samples[first];
        for (std::size_t x = 0; x < count; ++x) {
            const bool valid = bits == 8 ? bytes[x * samples + band] != 0 : (bytes[x / 8] >> (7 - x % 8) & 1) != 0;
            if (!valid) row[x] = hole;
        }
    });
}

// A picture is read as a viewer shows it. GIS programs ignore this tag, and go by the georeference.
void apply_orientation(std::uint16_t orientation, Raster& raster) {
    if (orientation > ORIENTATION_BOTLEFT) {
        throw Error("the TIFF is stored on its side, with its rows as columns", "save it upright");
    }
    if (orientation == ORIENTATION_TOPRIGHT || orientation == ORIENTATION_BOTRIGHT) flip_columns(raster.samples);
    if (orientation == ORIENTATION_BOTLEFT || orientation == ORIENTATION_BOTRIGHT) flip_rows(raster.samples);
}

}  // namespace

Raster decode_tiff(std::string_view bytes, const HeightmapOptions& options) {
    TiffFile file(bytes);
    const GridSize size = image_size(file);
    const PixelLayout layout = layout_of(file);
    BlockReader blocks(file, size);

    Raster raster{.format = "TIFF"};
    PixelReader pixels(raster, size, layout, options.channels);
    read_geotiff_tags(file, options, raster);
    blocks.read_rows([&](const char* row, Cell first, std::size_t count, bool present) {
        // As in GDAL, an absent block holds the no-data value, or 0 if there is none.
        if (present || !raster.no_data) {
            pixels.take(row, first, count);
        } else {
            std::fill_n(&raster.samples[first], count, hole);
        }
    });
    pixels.finish();
    if (layout.type != SampleType::U8) {
        raster.byte_order = TIFFIsBigEndian(file.handle()) != 0 ? ByteOrder::Big : ByteOrder::Little;
    }
    const auto orientation = file.tag<std::uint16_t>(TIFFTAG_ORIENTATION);
    std::size_t pages = 1;
    while (file.next_image()) {
        const auto kind = file.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK);
        if (kind == 0) ++pages;
        if (kind == FILETYPE_MASK && pages == 1) apply_mask(file, raster);
    }
    if (pages > 1) raster.warnings.push_back(fmt::format("the TIFF has {} pages, and only the first is read", pages));
    if (!raster.georeference.transform) apply_orientation(orientation, raster);
    return raster;
}

void apply_tiff_mask(std::string_view bytes, Raster& raster) { apply_mask(TiffFile(bytes), raster); }

}  // namespace deadfall
