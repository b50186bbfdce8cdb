#pragma once

#include <cstddef>
#include <string_view>

#include "libgen/core/diagnostic.hpp"

namespace deadfall {

// Says what a person did that the parser refused. The last sound token of `text` ended at `sound_end`, and the
// parser gave up after reading up to `read_end`, for the `reason` in its own words.
[[nodiscard]] Diagnostic explain_syntax_fault(std::string_view text, std::size_t sound_end, std::size_t read_end,
                                              std::string_view reason);

}  // namespace deadfall
