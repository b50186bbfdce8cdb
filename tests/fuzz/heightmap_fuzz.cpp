// The heightmap readers, and the scan and the writers on whatever they accept.
// The first byte picks the options, and the rest is the file.
#include <array>
#include <cstdint>
#include <cstdlib>

#include "libgen/core/error.hpp"
#include "libgen/terrain/heightmap.hpp"
#include "libgen/terrain/heightmap_writer.hpp"
#include "libgen/terrain/ramp_scan.hpp"

using namespace deadfall;

namespace {

HeightmapOptions options_for(std::uint8_t choice) {
    constexpr std::array names{"a", "a.asc", "a.bin", "a.r16", "a.r32", "a.r8", "a.hgt", "a.png"};
    HeightmapOptions options{.file = names.at(choice % names.size())};
    if ((choice & 8U) == 0) options.range = {-20, 60};
    if ((choice & 16U) != 0) options.cell_m = 0.5;
    if ((choice & 32U) != 0) options.flip_rows = true;
    if ((choice & 64U) != 0) options.channels = Channels::RedGreen;
    if ((choice & 128U) != 0) options.no_data = 0;
    return options;
}

void use(const HeightField& field) {
    std::vector<Ramp> ramps = scan_ramps(field);
    for (const StoneCache& cache : place_caches(ramps)) {
        if (!std::isfinite(cache.at.x + cache.at.z)) std::abort();
    }
    if (flags_from_slope(field, default_max_slope_deg).width() != field.width()) std::abort();
    for (const std::string_view extension : heightmap_output_extensions) {
        const EncodedHeightmap encoded = encode_heightmap(field, extension);
        try {
            const HeightmapOptions reading = overlaid({.file = "a" + std::string(extension)}, encoded.reading);
            if (decode_heightmap(encoded.bytes, reading).field.frame() != field.frame()) std::abort();
        } catch (const Error&) {
            std::abort();  // we never write a file that we would refuse
        }
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr std::size_t most_cells_used = 1 << 16;
    if (size == 0) return 0;
    try {
        const HeightField field =
            decode_heightmap({reinterpret_cast<const char*>(data) + 1, size - 1}, options_for(data[0])).field;
        if (field.heights_m.values().size() <= most_cells_used) use(field);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
