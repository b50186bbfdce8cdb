#include <libdeflate.h>

#include <cstdlib>
#include <memory>

#include "libgen/core/error.hpp"
#include "libgen/draw/picture.hpp"

namespace {

// stb frees the result, so it comes from malloc.
unsigned char* deflated(const unsigned char* data, int size, int* deflated_size, int /*quality*/) {
    constexpr int level = 6;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) return nullptr;
    const auto count = static_cast<std::size_t>(size);
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), count);
    auto* bytes = static_cast<unsigned char*>(std::malloc(room));
    if (bytes != nullptr) {
        *deflated_size = static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, count, bytes, room));
    }
    return bytes;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflated
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>

namespace deadfall {

std::string png_of(const Picture& picture) {
    // The "up" filter packs as well as trying all five on each row, in a third of the time.
    [[maybe_unused]] static const int filter = (stbi_write_force_png_filter = 2);
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &bytes, picture.width, picture.height, 3, picture.rgb.data(), 0) == 0) {
        throw Error("there is not enough memory to write the picture");
    }
    return bytes;
}

}  // namespace deadfall
