#pragma once

#include <array>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

// What the characters of a sheet's pictures mean. The writer draws only what these read back.
namespace deadfall::sheet {

inline constexpr char start_mark = '@';
inline constexpr char goal_mark = '*';
inline constexpr char door_place_mark = '?';
// These came with format 2.
inline constexpr char stairs_foot_glyph = '<';
inline constexpr char stairs_head_glyph = '>';
inline constexpr char drop_glyph = '_';
inline constexpr char secret_door_glyph = '~';
// There is no `l`, since `L` is the lift.
inline constexpr std::string_view duct_letters = "abcdefghijkmnopqrstuvwxyz";

inline constexpr std::size_t most_drawn_duct_squares = 4096;

constexpr bool is_tile(char glyph) { return std::string_view("#.,+L").find(glyph) != std::string_view::npos; }
constexpr bool is_duct_letter(char glyph) { return glyph >= 'a' && glyph <= 'z' && glyph != 'l'; }
constexpr bool is_duct_end(char glyph) { return glyph >= 'A' && glyph <= 'Z' && glyph != 'L'; }
constexpr char end_of_duct(char letter) { return static_cast<char>(letter - 'a' + 'A'); }
// A mark names one square, so that a line can give a place without counting.
constexpr bool is_mark(char glyph) {
    return (glyph >= '0' && glyph <= '9') || std::string_view("@*$%&!").find(glyph) != std::string_view::npos;
}

constexpr bool is_format_2_glyph(char glyph) {
    return glyph == stairs_foot_glyph || glyph == stairs_head_glyph || glyph == drop_glyph ||
           glyph == secret_door_glyph;
}
// Whether the glyph stands on a room or corridor square, and so hides which of the two it is.
constexpr bool hides_floor(char glyph) {
    return is_mark(glyph) || is_duct_end(glyph) || (is_format_2_glyph(glyph) && glyph != secret_door_glyph);
}

[[nodiscard]] std::array<Square, 6> squares_round(Square square);

// A sheet that is written gives every fifth x and z in comments, since its list names squares by their numbers.
// Each is empty where there is nothing to give.
[[nodiscard]] std::string ruler_over(std::size_t row_length);
[[nodiscard]] std::string ruler_beside(std::size_t z);

// The rows of each floor, and last those of the loft. Rows may differ in length.
struct Pictures {
    std::vector<std::vector<std::string>> floors;

    // Zero where nothing is drawn.
    [[nodiscard]] char at(Square square) const;
    void set(Square square, char glyph);
    // What a square is, whatever is drawn on it. A hidden floor is corridor where it lies beside
    // corridor and not beside room, and otherwise room.
    [[nodiscard]] Tile tile(Square square) const;
};

// The `>` squares that stairs from `foot` could lead to: one floor up and in line, with only rock between on both
// floors.
[[nodiscard]] std::vector<Square> stairs_heads(const Pictures& pictures, Square foot);

struct TraceFault {
    Square at;
    std::string message;
    std::string help;
};

// The squares of the duct whose letter is drawn at `square`, in any order.
[[nodiscard]] std::vector<Square> duct_squares(const Pictures& pictures, Square square);
// Those squares in order, with both ends. It runs from its vent, or else from the end that is drawn first.
[[nodiscard]] std::variant<std::vector<Square>, TraceFault> trace_duct(const Pictures& pictures,
                                                                       const std::vector<Square>& squares);

}  // namespace deadfall::sheet
