#pragma once

#include <string>
#include <string_view>

// For bytes that travel within a page.
namespace deadfall {

[[nodiscard]] std::string base64(std::string_view bytes);
[[nodiscard]] std::string gzipped(std::string_view bytes);

}  // namespace deadfall
