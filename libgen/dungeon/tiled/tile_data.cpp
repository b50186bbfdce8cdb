#include "libgen/dungeon/tiled/tile_data.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <zstd.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <new>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/tiled/reading.hpp"

namespace deadfall::tiled {
namespace {

constexpr std::size_t gid_bytes = 4;

void check_count(std::size_t found, std::size_t count, Span span) {
    if (found == count) return;
    throw damaged(span, fmt::format("it holds {}, and its size calls for {}", counted(found, "tile"), count));
}

Gid gid_from(std::optional<std::int64_t> number, std::string_view spelling, Span span) {
    if (number >= 0 && number <= std::numeric_limits<std::uint32_t>::max()) {
        return {static_cast<std::uint32_t>(number.value_or(0))};
    }
    throw damaged(span, ticked(spelling) + " is not the number of a tile");
}

std::vector<Gid> listed_tiles(const Json& data, std::size_t count) {
    check_count(data.items().size(), count, data.span());
    std::vector<Gid> tiles;
    for (const Json& item : data.items()) {
        const auto number = item.is_integer() ? std::optional(item.integer()) : std::nullopt;
        tiles.push_back(gid_from(number, item.is_number() ? item.spelling() : item.text(), item.span()));
    }
    return tiles;
}

std::vector<Gid> csv_tiles(const Json& data, std::size_t count) {
    std::string_view rest = trimmed(data.text());
    check_count(rest.empty() ? 0 : static_cast<std::size_t>(std::ranges::count(rest, ',')) + 1, count, data.span());
    std::vector<Gid> tiles(count);
    for (Gid& tile : tiles) {
        const std::size_t comma = std::min(rest.find(','), rest.size());
        const std::string_view word = trimmed(rest.substr(0, comma));
        tile = gid_from(parse_integer(word), word, data.span());
        rest.remove_prefix(std::min(comma + 1, rest.size()));
    }
    return tiles;
}

std::string bytes_of_base64(const Json& data) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char letter : data.text()) {
        if (letter == '=' || static_cast<unsigned char>(letter) <= ' ') continue;
        const std::size_t digit = digits.find(letter);
        if (digit == std::string_view::npos) throw damaged(data.span(), "its tiles are not valid base64");
        bits = bits << 6U | static_cast<std::uint32_t>(digit);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes += static_cast<char>(bits >> held);
    }
    return bytes;
}

// Whether `packed` holds just enough to fill `out`.
bool inflates_into(std::string_view packed, bool is_gzip, std::string& out) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    const auto inflate = is_gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
    return inflate(inflater.get(), packed.data(), packed.size(), out.data(), out.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

std::string unpacked(std::string packed, const std::string& compression, std::size_t count, Span span) {
    if (compression.empty()) return packed;
    if (compression != "zlib" && compression != "gzip" && compression != "zstd") {
        throw Fault{rule_id::tiled_map, span, fmt::format("its tiles are compressed with {}", ticked(compression)),
                    "in Map > Map Properties, set Tile Layer Format to CSV, or to Base64 with zlib, gzip or Zstandard"};
    }
    std::string bytes(count * gid_bytes, '\0');
    const bool fills = compression == "zstd"
                           ? ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) == bytes.size()
                           : inflates_into(packed, compression == "gzip", bytes);
    if (fills) return bytes;
    throw damaged(span, fmt::format("its {} data does not unpack to the {} that its size calls for", compression,
                                    counted(count, "tile")));
}

}  // namespace

std::vector<Gid> decode_tiles(const Json& layer, const Json& data, std::size_t count) {
    if (data.is_list()) return listed_tiles(data, count);
    const std::string& encoding = layer["encoding"].text();
    if (encoding.empty() || encoding == "csv") return csv_tiles(data, count);
    if (encoding != "base64") throw damaged(layer["encoding"].span(), ticked(encoding) + " is no encoding of tiles");
    const std::string bytes = unpacked(bytes_of_base64(data), layer["compression"].text(), count, data.span());
    check_count(bytes.size() / gid_bytes, count, data.span());
    std::vector<Gid> tiles(count);
    for (std::size_t at = 0; at < count * gid_bytes; ++at) {
        tiles[at / gid_bytes].bits |= std::uint32_t{static_cast<unsigned char>(bytes[at])} << (8 * (at % gid_bytes));
    }
    return tiles;
}

}  // namespace deadfall::tiled
