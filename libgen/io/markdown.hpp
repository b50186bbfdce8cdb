#pragma once

#include <string>
#include <string_view>

namespace deadfall {

// One line that GitHub shows as it is, and that notifies nobody.
[[nodiscard]] std::string markdown_escaped(std::string_view text);
// The same for a message of ours, in which plain words in backticks become code.
[[nodiscard]] std::string markdown_with_code(std::string_view message);

}  // namespace deadfall
