#include "libgen/export/seal.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "libgen/io/system.hpp"

namespace deadfall {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view png_end = "\0\0\0\0IEND\xAE\x42\x60\x82"sv;
constexpr std::string_view json_end = "\n}\n";

std::uint32_t crc_after(std::uint32_t crc, std::string_view bytes) {
    // libdeflate starts afresh when it is given a null pointer, which an empty view may hold.
    return bytes.empty() ? crc : libdeflate_crc32(crc, bytes.data(), bytes.size());
}

std::string big_endian(std::size_t value) {
    std::string bytes;
    for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(value >> shift);
    return bytes;
}

std::string png_comment(std::string_view text) {
    const std::string data = std::string("Comment\0"sv).append(text);
    return big_endian(data.size()) + "tEXt" + data + big_endian(crc_after(0, "tEXt" + data));
}

// The end of an unsealed file, which the seal goes in front of.
std::string_view ending_of(Seal seal) {
    if (seal == Seal::PngChunk) return png_end;
    return seal == Seal::JsonKey ? json_end : "";
}

// The seal and all that follows it. Its length does not depend on the checksum.
std::string trailer_of(Seal seal, std::uint32_t checksum) {
    const std::string words = fmt::format("deadfall checksum {:08x}", checksum);
    switch (seal) {
        case Seal::HashComment:
            return "# " + words + "\n";
        case Seal::SlashComment:
            return "// " + words + "\n";
        case Seal::MarkupComment:
            return "\n<!-- " + words + " -->\n";
        case Seal::JsonKey:
            return fmt::format(",\n  \"checksum\": \"{:08x}\"{}", checksum, json_end);
        case Seal::PngChunk:
            return png_comment(words).append(png_end);
        case Seal::GlbTail:
            return fmt::format("{:<{}}", words, glb_seal_bytes);
        case Seal::None:
            break;
    }
    return {};
}

}  // namespace

void write_sealed(Seal seal, const ByteSink& sink, const std::function<void(const ByteSink&)>& write_body) {
    std::uint32_t checksum = 0;
    const ByteSink summing = [&](std::string_view bytes) {
        checksum = crc_after(checksum, bytes);
        sink(bytes);
    };
    if (const std::string_view ending = ending_of(seal); ending.empty()) {
        write_body(summing);
    } else {
        std::string body;
        write_body(appending_to(body));
        if (!body.ends_with(ending)) throw std::logic_error("a file does not end as its seal needs");
        summing(std::string_view(body).substr(0, body.size() - ending.size()));
    }
    sink(trailer_of(seal, checksum));
}

std::string sealed(Seal seal, std::string_view body) {
    std::string bytes;
    write_sealed(seal, appending_to(bytes), [&](const ByteSink& sink) { sink(body); });
    return bytes;
}

bool has_intact_seal(const std::string& path, Seal seal) {
    constexpr std::streamoff piece_bytes = 1 << 18;
    std::ifstream file(os::native_path(path), std::ios::binary | std::ios::ate);
    const auto trailer_bytes = static_cast<std::streamoff>(trailer_of(seal, 0).size());
    std::streamoff left = std::streamoff(file.tellg()) - trailer_bytes;
    if (seal == Seal::None || left < 0) return false;
    file.seekg(0);
    std::string piece;
    const auto read = [&](std::streamoff count) {
        piece.resize(static_cast<std::size_t>(count));
        file.read(piece.data(), count);
        return std::string_view(piece);
    };
    std::uint32_t checksum = 0;
    for (; left > 0; left -= piece_bytes) checksum = crc_after(checksum, read(std::min(left, piece_bytes)));
    return read(trailer_bytes) == trailer_of(seal, checksum) && file.good();
}

}  // namespace deadfall
