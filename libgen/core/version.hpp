#pragma once

#include <string_view>

namespace deadfall {

[[nodiscard]] std::string_view program_version();

// Raise this whenever a seed and recipe give other bytes than before. The pinned catalogues enforce it.
inline constexpr int generator_version = 7;

}  // namespace deadfall
