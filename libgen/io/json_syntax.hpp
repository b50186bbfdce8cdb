#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "libgen/core/diagnostic.hpp"

namespace deadfall {

enum class Expected : std::uint8_t { Value, Key, ValueOfKey, Nothing };

// Where the parser gave up.
struct ParserStop {
    std::size_t sound_end = 0;  // of the last sound token
    std::size_t read_end = 0;   // of all that it read
    Expected expected = Expected::Value;
    bool overflowed = false;  // on a number
};

// Says what a person did that the parser refused.
[[nodiscard]] Diagnostic explain_syntax_fault(std::string_view text, const ParserStop& stop);

// Whether the parser would take this text by itself.
[[nodiscard]] bool is_json_value(std::string_view text);

}  // namespace deadfall
