#pragma once

#include "libgen/dungeon/sheet/drawing.hpp"

// What is drawn needs no line in the list. Each of these takes the entries that lines have given, and gives them back
// followed by one for each drawn thing whose square no line names.
namespace deadfall::sheet {

// A line that names one end of a drawn flight gains the other.
[[nodiscard]] Json with_drawn_stairs(const SheetDrawing& drawing, const Json& listed);
[[nodiscard]] Json with_drawn_drops(const SheetDrawing& drawing, const Json& listed);
[[nodiscard]] Json with_drawn_secret_doors(const SheetDrawing& drawing, const Json& listed);

}  // namespace deadfall::sheet
