#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "libgen/io/byte_sink.hpp"

// A seal ends a file that can be made again, such as a picture, and holds a checksum of all that comes before it.
// While it matches, nobody has changed the file, so replacing the file loses nothing.
namespace deadfall {

// Where a format has room for one.
enum class Seal : std::uint8_t {
    None,           // it has no room, or the file may be the only copy of someone's work
    HashComment,    // OBJ, MTL
    SlashComment,   // DOT
    MarkupComment,  // HTML, Markdown
    JsonKey,        // the last member of an object that json_text() wrote over several lines
    PngChunk,
    GlbTail,  // the last bytes of the binary chunk, which write_glb() leaves to its caller
};

inline constexpr std::size_t glb_seal_bytes = 28;

// Gives `sink` what `write_body` writes, and then its seal.
void write_sealed(Seal seal, const ByteSink& sink, const std::function<void(const ByteSink&)>& write_body);
[[nodiscard]] std::string sealed(Seal seal, std::string_view body);

// Whether the file ends in a seal of this kind that matches the rest of it.
[[nodiscard]] bool has_intact_seal(const std::string& path, Seal seal);

}  // namespace deadfall
