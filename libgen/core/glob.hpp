#pragma once

#include <string_view>

namespace deadfall {

// Whether the whole text fits a shell's pattern. * stands for any run of characters, / included, ? for any one, and
// [a-z] or [!a-z] for one in or out of a set. A backslash makes the next character plain.
[[nodiscard]] bool matches_glob(std::string_view pattern, std::string_view text);

}  // namespace deadfall
