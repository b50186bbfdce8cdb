#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "libgen/dungeon/sheet/pictures.hpp"
#include "libgen/dungeon/sheet/syntax.hpp"

// Reads what is drawn in a sheet's pictures, and remembers where in the text each square stands.
namespace deadfall::sheet {

// Past this many, reading stops: the file is probably not a sheet at all.
inline constexpr std::size_t most_faults = 100;

// Keeps the faults that the reader can work past, and throws the one that is one too many.
void add_fault(std::vector<Fault>& faults, Fault fault);

struct PictureText {
    Word heading;  // `floor 2`, or `loft`
    std::vector<Word> rows;
};

struct DrawnDuct {
    char letter = 'a';
    std::vector<Square> path;  // empty if it could not be traced, which has been reported
    Square first;              // in reading order
};

struct DrawnStairs {
    Square foot;
    Square head;
};

class SheetDrawing {
public:
    // `floors` are in order, with the loft last even if it has no rows.
    SheetDrawing(std::vector<PictureText> floors, int format, std::vector<Fault>& faults);

    [[nodiscard]] const std::vector<DrawnDuct>& ducts() const { return ducts_; }
    [[nodiscard]] const std::vector<Square>& door_places() const { return door_places_; }
    [[nodiscard]] const std::vector<DrawnStairs>& stairs() const { return stairs_; }
    // The squares that have one of the glyphs of format 2, in reading order.
    [[nodiscard]] std::vector<Square> squares_with(char glyph) const;
    [[nodiscard]] std::optional<Square> mark(char glyph) const;
    [[nodiscard]] Span span_of(Square square) const;
    // [x, floor, z], pointing at that square of its picture.
    [[nodiscard]] Json square_json(Square square) const;

    // A lock or a `door` line names the mark on this square, so the mark stands on a door.
    void make_door(Square square) { doors_.push_back(square); }
    // The rows of a floor with only tiles in them.
    [[nodiscard]] Json rows_json(std::size_t floor) const;

private:
    void read_square(Square square, std::vector<Fault>& faults);
    void trace_ducts(std::vector<Fault>& faults);
    void pair_stairs(std::vector<Fault>& faults);

    int format_;
    std::vector<PictureText> text_;
    Pictures pictures_;
    std::map<char, Square> marks_;
    std::vector<Square> door_places_;
    std::vector<Square> doors_;
    std::vector<Square> letters_;  // every square with a duct's letter or end
    std::vector<Square> format_2_glyphs_;
    std::vector<DrawnDuct> ducts_;
    std::vector<DrawnStairs> stairs_;
};

}  // namespace deadfall::sheet
