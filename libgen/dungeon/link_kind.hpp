#pragma once

#include <cstdint>

namespace deadfall {

// How the party gets from one place to the next.
enum class LinkKind : std::uint8_t { Walk, Stairs, Lift, Duct, Drop };

}  // namespace deadfall
