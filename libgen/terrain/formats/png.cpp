#include <fmt/core.h>
#include <png.h>

#include <array>
#include <csetjmp>
#include <cstring>

#include "libgen/core/error.hpp"
#include "libgen/terrain/formats/pixels.hpp"
#include "libgen/terrain/formats/samples.hpp"

namespace deadfall {
namespace {

// libpng finds a cut-off file only on reaching the cut, and cannot say how much is missing. The chunks can.
void refuse_if_cut_off(std::string_view bytes) {
    constexpr std::size_t signature_bytes = 8;
    constexpr std::size_t chunk_frame_bytes = 12;
    std::size_t next = signature_bytes;
    while (next + chunk_frame_bytes <= bytes.size()) {
        if (bytes.substr(next + 4, 4) == "IEND") return;
        next += chunk_frame_bytes + png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data() + next));
    }
    throw Error(fmt::format("the PNG is truncated: expected at least {} bytes, found {}", next + chunk_frame_bytes,
                            bytes.size()),
                "copy or export the file again");
}

class PngFile {
public:
    explicit PngFile(std::string_view bytes)
        : unread_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw Error("there is not enough memory to read a PNG");
        png_set_read_fn(png_, this, read);
        // Sizes are ours to refuse by name, and nothing in an optional chunk changes a height.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    }
    PngFile(const PngFile&) = delete;
    PngFile& operator=(const PngFile&) = delete;
    ~PngFile() { png_destroy_read_struct(&png_, &info_, nullptr); }

    [[nodiscard]] png_structp png() const { return png_; }
    [[nodiscard]] png_infop info() const { return info_; }

    // libpng reports a fault by longjmp, so `calls` must hold nothing that has a destructor.
    template <typename Calls>
    void guarded(Calls calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            throw Error(fmt::format("the PNG is damaged: {}", fault_.data()), "copy or export the file again");
        }
        calls();
    }

private:
    static void fail(png_structp png, png_const_charp message) {
        auto& fault = static_cast<PngFile*>(png_get_error_ptr(png))->fault_;
        std::strncpy(fault.data(), message, fault.size() - 1);
        png_longjmp(png, 1);
    }

    static void read(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& unread = static_cast<PngFile*>(png_get_io_ptr(png))->unread_;
        if (count > unread.size()) png_error(png, "it ends too soon");
        std::memcpy(out, unread.data(), count);
        unread.remove_prefix(count);
    }

    std::string_view unread_;
    std::array<char, 200> fault_{};
    png_structp png_;
    png_infop info_;
};

void read_rows(PngFile& file, int passes, GridSize size, PixelReader& pixels) {
    // Each pass of an interlaced image adds to the rows of the last, so they all have to be kept.
    const std::size_t row_bytes = png_get_rowbytes(file.png(), file.info());
    const std::size_t row_step = passes > 1 ? row_bytes : 0;
    std::vector<char> rows(row_bytes + row_step * static_cast<std::size_t>(size.height - 1));
    for (int pass = 1; pass <= passes; ++pass) {
        for (int z = 0; z < size.height; ++z) {
            char* row = rows.data() + row_step * static_cast<std::size_t>(z);
            file.guarded([&] { png_read_row(file.png(), reinterpret_cast<png_bytep>(row), nullptr); });
            if (pass == passes) pixels.take(row, {0, z}, static_cast<std::size_t>(size.width));
        }
    }
    file.guarded([&] { png_read_end(file.png(), nullptr); });
    pixels.finish();
}

}  // namespace

bool starts_like_png(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1A\n"); }

Raster decode_png(std::string_view bytes, const HeightmapOptions& options) {
    refuse_if_cut_off(bytes);
    PngFile file(bytes);
    png_structp png = file.png();
    png_infop info = file.info();
    file.guarded([&] { png_read_info(png, info); });
    const GridSize size = checked_size(png_get_image_width(png, info), png_get_image_height(png, info));
    const int stored_colour = png_get_color_type(png, info);
    const int stored_bits = png_get_bit_depth(png, info);

    Raster raster{.format = "PNG"};
    // A transparent grey or colour is how GDAL writes a no-data value.
    png_color_16p transparent = nullptr;
    if (stored_colour == PNG_COLOR_TYPE_GRAY && png_get_tRNS(png, info, nullptr, nullptr, &transparent) != 0) {
        raster.no_data = transparent->gray;
    }
    const bool has_transparent_colour =
        stored_colour == PNG_COLOR_TYPE_RGB && png_get_valid(png, info, PNG_INFO_tRNS) != 0;
    int passes = 1;
    file.guarded([&] {
        if (stored_colour == PNG_COLOR_TYPE_PALETTE) png_set_palette_to_rgb(png);
        if (has_transparent_colour) png_set_tRNS_to_alpha(png);
        png_set_packing(png);
        passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
    });

    const int colour = png_get_color_type(png, info);
    const PixelLayout layout{.type = stored_bits == 16 ? SampleType::U16 : SampleType::U8,
                             .colours = (colour & PNG_COLOR_MASK_COLOR) != 0 ? 3U : 1U,
                             .alpha = (colour & PNG_COLOR_MASK_ALPHA) != 0,
                             .samples = png_get_channels(png, info),
                             .alpha_is_mask = has_transparent_colour};
    PixelReader pixels(raster, size, layout, options.channels);
    if (stored_bits == 16) raster.byte_order = ByteOrder::Big;
    if (stored_colour == PNG_COLOR_TYPE_PALETTE) raster.layout += " from a palette";
    if (stored_colour == PNG_COLOR_TYPE_GRAY && stored_bits < 8) {
        raster.layout = fmt::format("{}-bit grey", stored_bits);
        raster.highest_level = (1 << stored_bits) - 1;
    }
    read_rows(file, passes, size, pixels);
    return raster;
}

}  // namespace deadfall
