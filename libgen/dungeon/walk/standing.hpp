#pragma once

#include <optional>

#include "libgen/dungeon/walk/obstacles.hpp"

namespace deadfall {

// Where on a square a body of this width can stand: its centre, or else somewhere near it. Nothing if nowhere.
[[nodiscard]] std::optional<Vec2> standing_place(const Obstacles& obstacles, Square square, double width_m);

}  // namespace deadfall
