#include "libgen/terrain/heightmap.hpp"

#include <fmt/core.h>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/terrain/formats/sidecars.hpp"
#include "libgen/terrain/formats/to_metres.hpp"

namespace deadfall {
namespace {

using namespace std::string_view_literals;

enum class Format : std::uint8_t { Unknown, Png, Tiff, Asc, Pgm, ProbeDump, Raw };

bool has_extension(const std::string& path, std::initializer_list<std::string_view> extensions) {
    return std::find(extensions.begin(), extensions.end(), extension_of(path)) != extensions.end();
}

Format format_of(const std::string& path, std::string_view bytes) {
    const std::string_view start = bytes.substr(0, heightmap_sniff_bytes);
    if (starts_like_png(start)) return Format::Png;
    // The other signatures are short enough for bare samples to spell one by chance.
    if (is_headerless(path)) return Format::Raw;
    for (const std::string_view signature : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (start.starts_with(signature)) return Format::Tiff;
    }
    if (starts_like_probe_dump(start)) return Format::ProbeDump;
    if (starts_like_pgm(start)) return Format::Pgm;
    return starts_like_asc(start) ? Format::Asc : Format::Unknown;
}

[[noreturn]] void refuse_unknown(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw Error("the file is UTF-16 text", "save it as UTF-8 or ASCII");
    }
    if (bytes.starts_with("version https://git-lfs")) {
        throw Error("this is a Git LFS pointer, not the heightmap itself", "run `git lfs pull`");
    }
    throw Error(
        fmt::format("its {} are not a heightmap in a format that deadfall reads", counted(bytes.size(), "byte")),
        "the formats are PNG, TIFF, ESRI ASC, PGM, a terrain_probe dump, and bare samples (.r16, .raw, .r32, "
        ".r8, .hgt, or any file with --sample-type); gdal_translate turns other surveys into GeoTIFF");
}

Raster decode(Format format, std::string_view bytes, const HeightmapOptions& options) {
    switch (format) {
        case Format::Png:
            return decode_png(bytes, options);
        case Format::Tiff:
            return decode_tiff(bytes, options);
        case Format::Asc:
            return decode_asc(bytes);
        case Format::Pgm:
            return decode_pgm(bytes);
        case Format::ProbeDump:
            return decode_probe_dump(bytes);
        case Format::Raw:
            return decode_raw(bytes, options);
        case Format::Unknown:
            break;
    }
    refuse_unknown(bytes);
}

// What to try when the content has no signature: the user's word, or else the decoder that can best name the fault.
Format likeliest_format(std::string_view bytes, const HeightmapOptions& options) {
    if (options.sample_type || options.raw_size) return Format::Raw;
    if (has_extension(options.file, {".bin"})) return Format::ProbeDump;
    const bool plain_text = bytes.substr(0, heightmap_sniff_bytes).find('\0') == std::string_view::npos;
    return has_extension(options.file, {".asc"}) && plain_text ? Format::Asc : Format::Unknown;
}

Heightmap heightmap_in(std::string_view bytes, const HeightmapOptions& options, double fallback_cell_m, bool on_disk) {
    try {
        if (bytes.empty()) throw Error("the file is empty (0 bytes)", "copy or export the file again");
        Format format =
            is_headerless(options.file) && options.sample_type ? Format::Raw : format_of(options.file, bytes);
        if (format == Format::Unknown) format = likeliest_format(bytes, options);
        Raster raster = decode(format, bytes, options);
        if (format != Format::Raw && (options.raw_size || options.sample_type || options.byte_order)) {
            raster.warnings.emplace_back("the file has a header, so a raw size, sample type or byte order is not used");
        }
        if (on_disk && format != Format::Raw && format != Format::ProbeDump) read_sidecars(options.file, raster);
        Heightmap heightmap = to_metres(std::move(raster), options, fallback_cell_m);
        heightmap.probe_dump = format == Format::ProbeDump;
        return heightmap;
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", options.file, error.what()), error.help());
    }
}

}  // namespace

bool is_headerless(const std::string& path) { return has_extension(path, {".r16", ".raw", ".r32", ".r8", ".hgt"}); }

bool looks_like_heightmap(const std::string& path, std::string_view file_start) {
    if (format_of(path, file_start) != Format::Unknown) return true;
    // A damaged heightmap, or one in a format that we lack, should be refused as such and not as bad JSON.
    return !trimmed(file_start).starts_with('{') &&
           has_extension(path, {".png", ".tif", ".tiff", ".asc", ".pgm", ".bin", ".exr", ".jpg", ".jpeg", ".tga",
                                ".bil", ".flt", ".img", ".dem", ".vrt", ".gpkg", ".jp2"});
}

Heightmap decode_heightmap(std::string_view bytes, const HeightmapOptions& options, double fallback_cell_m) {
    return heightmap_in(bytes, options, fallback_cell_m, false);
}

Heightmap read_heightmap(const HeightmapOptions& options, double fallback_cell_m) {
    return heightmap_in(read_file(options.file, limits::heightmap_bytes, "a heightmap"), options, fallback_cell_m,
                        true);
}

}  // namespace deadfall
