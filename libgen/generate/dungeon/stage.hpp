#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace deadfall {

// The stages that can be drawn anew, in the order that they run. The vents are drawn with the ducts.
enum class Stage : std::uint8_t { Layout, Locks, Furniture, Packs, Ducts, Ambushes };
inline constexpr std::array<std::string_view, 6> stage_names{"layout", "locks", "furniture",
                                                             "packs",  "ducts", "ambushes"};

}  // namespace deadfall
