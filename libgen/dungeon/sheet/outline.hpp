#pragma once

#include <vector>

#include "libgen/dungeon/sheet/drawing.hpp"

// Sorts a sheet's lines into pictures and statements. Statements are read afterwards, since they may name marks
// that are drawn further down.
namespace deadfall::sheet {

struct SheetOutline {
    std::vector<PictureText> pictures;  // the floors in order, and then the loft, which may have no rows
    std::vector<Word> statements;       // in the file's order; the first floor's heading stands for them all
};

// `body` is what follows the sheet's heading. Throws Fault where going on would only mislead.
[[nodiscard]] SheetOutline read_outline(Word body, std::vector<Fault>& faults);

}  // namespace deadfall::sheet
