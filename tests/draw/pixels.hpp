#pragma once

#include <string>
#include <string_view>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/draw/colour.hpp"
#include "libgen/draw/shapes.hpp"
#include "libgen/dungeon/dungeon.hpp"

// Measuring pictures, and the maps that the tests draw.
namespace deadfall::test {

draw::Colour colour_at(const Picture& picture, Pixel at);
// No channel differs by more than `tolerance`.
bool is_near(draw::Colour a, draw::Colour b, double tolerance = 12);
int count_near(const Picture& picture, const PixelBox& box, draw::Colour colour, double tolerance = 12);
double brightness(draw::Colour colour);

// The lines of text that hold `part`.
std::vector<Lettering> lettering_with(const Picture& picture, std::string_view part);
// Names the first text that leaves the picture or overlaps other text. Empty if there is none.
std::string first_collision(const Picture& picture);

// The middle of the tick label `text` that stands below the first view.
double tick_x(const Picture& picture, std::string_view text);

Dungeon dungeon_from(std::string_view json);
Battlefield battlefield_from(std::string_view json);

// Two floors of 15 x 8 squares. The vent at [11, 0, 5] holds an ambush, and that at [11, 1, 3] leads to the loft.
Dungeon cellar();
// A valley along z = 32 between two mountains. Trap `good` hits it, and `bad` stands behind a crest.
Json valley_json();

}  // namespace deadfall::test
