#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace deadfall {

// The stages that can be drawn anew, in the order that they run. The vents are drawn with the ducts.
enum class Stage : std::uint8_t { Furniture, Packs, Ducts, Ambushes };
inline constexpr std::array<std::string_view, 4> stage_names{"furniture", "packs", "ducts", "ambushes"};

}  // namespace deadfall
