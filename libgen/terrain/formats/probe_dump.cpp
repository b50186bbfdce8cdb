// What the game's terrain_probe tool writes: one line of JSON, and then each plane that it lists, row by row.
#include <fmt/core.h>

#include <array>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"
#include "libgen/terrain/formats/samples.hpp"

namespace deadfall {
namespace {

constexpr std::size_t header_limit_bytes = 65536;
constexpr const char* dump_again = "dump the map again with terrain_probe";

Json header_of(std::string_view bytes) {
    const std::size_t end = bytes.substr(0, header_limit_bytes).find('\n');
    if (end == std::string_view::npos) {
        throw Error(
            fmt::format("a terrain_probe dump starts with a line of JSON of at most {} bytes, and this has none",
                        header_limit_bytes),
            "for bare samples, give --sample-type");
    }
    Document header = parse_json({}, std::string(bytes.substr(0, end)));
    const Json& root = header.root;
    if (!header.parsed || !root["width"].is_integer() || !root["height"].is_integer() || !root["planes"].is_list()) {
        throw Error("line 1 is not a terrain_probe header: JSON with whole numbers `width` and `height`, and `planes`",
                    "for bare samples, give --sample-type");
    }
    return std::move(header.root);
}

// A plane is named TYPE:NAME, and TYPE is a letter and a number of bits. That is enough to step over a new one.
std::size_t sample_bytes_of(const Json& plane) {
    const std::string_view name = plane.text();
    const std::size_t colon = name.find(':');
    const std::int64_t bits =
        colon == std::string_view::npos || colon < 2 ? 0 : parse_integer(name.substr(1, colon - 1)).value_or(0);
    if (bits != 8 && bits != 16 && bits != 32 && bits != 64) {
        throw Error(fmt::format("the size of plane {} is not known", ticked(plane.is_text() ? name : json_line(plane))),
                    "planes are named TYPE:NAME, such as f32:height or u8:walkable");
    }
    return static_cast<std::size_t>(bits / 8);
}

CellFlags flags_of_terrain_type(unsigned char type) {
    // Flat, hill, mountain, river, forest, lake.
    constexpr std::array<CellFlags, 6> flags{0, cell_flag::hill, cell_flag::mountain, cell_flag::water,
                                             0, cell_flag::water};
    return type < flags.size() ? flags[type] : 0;
}

template <typename Meaning>
void add_flags(Raster& raster, GridSize size, std::string_view plane, CellFlags known, Meaning meaning) {
    if (raster.known_flags == 0) raster.flags = Grid<CellFlags>(size.width, size.height);
    raster.known_flags |= known;
    for (std::size_t index = 0; index < plane.size(); ++index) {
        raster.flags.values()[index] |= meaning(static_cast<unsigned char>(plane[index]));
    }
}

void read_plane(Raster& raster, GridSize size, std::string_view name, std::string_view plane) {
    const auto add_switch = [&](CellFlags flag) {
        add_flags(raster, size, plane, flag, [flag](unsigned char value) { return value != 0 ? flag : CellFlags{}; });
    };
    if (name == "f32:height") {
        raster.samples = Grid<float>(size.width, size.height);
        unpack_samples(plane.data(), sizeof(float), SampleType::F32, ByteOrder::Little, raster.samples.values());
    } else if (name == "u8:walkable") {
        add_switch(cell_flag::walkable);
    } else if (name == "u8:hill_entrance") {
        add_switch(cell_flag::ramp);
    } else if (name == "u8:terrain_type") {
        add_flags(raster, size, plane, cell_flag::hill | cell_flag::mountain | cell_flag::water, flags_of_terrain_type);
    }
}

}  // namespace

bool starts_like_probe_dump(std::string_view bytes) {
    const std::string_view line = without_byte_order_mark(bytes.substr(0, bytes.find('\n')));
    const auto has = [&](std::string_view text) { return line.find(text) != std::string_view::npos; };
    return line.starts_with('{') && has("\"planes\"") && has("\"width\"") && !has("\"grid\"");
}

Raster decode_probe_dump(std::string_view bytes) {
    const Json header = header_of(bytes);
    const GridSize size = checked_size(header["width"].integer(), header["height"].integer());
    std::size_t next = bytes.find('\n') + 1;
    std::size_t expected = next;
    for (const Json& plane : header["planes"].items()) expected += sample_bytes_of(plane) * cells_in(size);
    if (expected != bytes.size()) {
        throw Error(
            fmt::format("expected {} bytes for a terrain_probe dump of {} x {} cells and {}, found {}", expected,
                        size.width, size.height, counted(header["planes"].size(), "plane"), bytes.size()),
            dump_again);
    }

    Raster raster{.format = "terrain_probe dump",
                  .layout = described(SampleType::F32),
                  .byte_order = ByteOrder::Little,
                  .units = SampleUnits::Metres};
    for (const Json& plane : header["planes"].items()) {
        const std::size_t plane_bytes = sample_bytes_of(plane) * cells_in(size);
        read_plane(raster, size, plane.text(), bytes.substr(next, plane_bytes));
        next += plane_bytes;
    }
    if (raster.samples.values().empty()) throw Error("the terrain_probe dump has no f32:height plane", dump_again);
    if (const Json& tile = header["tile_size"]; tile.is_number()) raster.cell_size = Vec2{tile.number(), tile.number()};
    return raster;
}

}  // namespace deadfall
