#include "libgen/dungeon/sheet/pictures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace deadfall::sheet {
namespace {

constexpr std::size_t ruler_squares = 5;
constexpr const char* by_path_help = ", or rub the duct out and list its squares: duct id=NAME path=[[x,floor,z],...]";

std::vector<Square> drawn_round(const Pictures& pictures, Square square, char glyph) {
    std::vector<Square> found;
    for (const Square next : squares_round(square)) {
        if (pictures.at(next) == glyph) found.push_back(next);
    }
    return found;
}

// From one tip of an unbranched run of letters to the other.
std::vector<Square> run_from(const Pictures& pictures, Square tip, std::size_t length) {
    std::vector<Square> run{tip};
    while (run.size() < length) {
        const std::vector<Square> next = drawn_round(pictures, run.back(), pictures.at(tip));
        run.push_back(run.size() > 1 && next.front() == run[run.size() - 2] ? next.back() : next.front());
    }
    return run;
}

TraceFault end_fault(Square tip, char letter, bool too_many) {
    const char end = end_of_duct(letter);
    if (too_many) {
        return {tip, fmt::format("duct `{}` has more than one `{}` to end on here", letter, end),
                fmt::format("give the other duct another letter{}", by_path_help)};
    }
    return {tip, fmt::format("duct `{}` stops here, with no `{}` to end on", letter, end),
            fmt::format("draw `{}` on the room or corridor square beside it, or on the room square under it", end)};
}

bool runs_backwards(const std::vector<Square>& path) {
    const auto rank = [](Square end, Square next) { return std::tuple(next != above(end), end.floor, end.z, end.x); };
    return rank(path.back(), path[path.size() - 2]) < rank(path[0], path[1]);
}

}  // namespace

std::array<Square, 6> squares_round(Square square) {
    return {square + four_steps[0], square + four_steps[1], square + four_steps[2],
            square + four_steps[3], above(square),          Square{square.x, square.floor - 1, square.z}};
}

std::string ruler_over(std::size_t row_length) {
    std::string text;
    for (std::size_t x = ruler_squares; x < row_length; x += ruler_squares) {
        if (text.empty()) text = "//";
        text.resize(x, ' ');
        text += std::to_string(x);
    }
    return text;
}

std::string ruler_beside(std::size_t z) { return z > 0 && z % ruler_squares == 0 ? fmt::format("// {}", z) : ""; }

char Pictures::at(Square square) const {
    // A negative index wraps round to a very large one.
    const auto floor = static_cast<std::size_t>(square.floor);
    const auto z = static_cast<std::size_t>(square.z);
    const auto x = static_cast<std::size_t>(square.x);
    return floor < floors.size() && z < floors[floor].size() && x < floors[floor][z].size() ? floors[floor][z][x]
                                                                                            : '\0';
}

void Pictures::set(Square square, char glyph) {
    std::string& row = floors.at(static_cast<std::size_t>(square.floor)).at(static_cast<std::size_t>(square.z));
    row.at(static_cast<std::size_t>(square.x)) = glyph;
}

Tile Pictures::tile(Square square) const {
    const char glyph = at(square);
    if (is_tile(glyph)) return static_cast<Tile>(glyph);
    if (glyph == secret_door_glyph) return Tile::Door;
    if (!hides_floor(glyph)) return Tile::Rock;
    const auto beside = [&](Tile tile) {
        return std::any_of(four_steps.begin(), four_steps.end(),
                           [&](Cell step) { return at(square + step) == static_cast<char>(tile); });
    };
    return beside(Tile::Corridor) && !beside(Tile::Room) && !beside(Tile::Lift) ? Tile::Corridor : Tile::Room;
}

std::vector<Square> stairs_heads(const Pictures& pictures, Square foot) {
    const auto is_rock = [&](Square square) {
        return pictures.at(square) != '\0' && pictures.tile(square) == Tile::Rock;
    };
    std::vector<Square> heads;
    for (const Cell step : four_steps) {
        Square end = foot + step;
        while (is_rock(end) && is_rock(above(end))) end = end + step;
        if (end != foot + step && pictures.at(above(end)) == stairs_head_glyph) heads.push_back(above(end));
    }
    return heads;
}

std::vector<Square> duct_squares(const Pictures& pictures, Square square) {
    std::vector<Square> squares{square};
    std::set<Square> seen{square};
    for (std::size_t done = 0; done < squares.size() && squares.size() <= most_drawn_duct_squares; ++done) {
        for (const Square next : drawn_round(pictures, squares[done], pictures.at(square))) {
            if (seen.insert(next).second) squares.push_back(next);
        }
    }
    return squares;
}

std::variant<std::vector<Square>, TraceFault> trace_duct(const Pictures& pictures, const std::vector<Square>& squares) {
    const char letter = pictures.at(squares.front());
    if (squares.size() > most_drawn_duct_squares) {
        return TraceFault{
            squares.front(),
            fmt::format("duct `{}` is past the limit of {} drawn squares", letter, most_drawn_duct_squares),
            fmt::format("make it shorter{}", by_path_help)};
    }
    const Square* tip = nullptr;
    for (const Square& square : squares) {
        const std::size_t ways = drawn_round(pictures, square, letter).size();
        if (ways < 2) tip = &square;
        if (ways <= 2) continue;
        return TraceFault{square, fmt::format("duct `{}` forks here, or runs alongside itself", letter),
                          fmt::format("keep it one square wide, and give each duct its own letter{}", by_path_help)};
    }
    if (tip == nullptr) {
        return TraceFault{squares.front(), fmt::format("duct `{}` runs in a ring", letter),
                          fmt::format("keep it one square wide{}", by_path_help)};
    }
    std::vector<Square> path = run_from(pictures, *tip, squares.size());
    const std::vector<Square> first_ends = drawn_round(pictures, path.front(), end_of_duct(letter));
    const std::vector<Square> last_ends = drawn_round(pictures, path.back(), end_of_duct(letter));
    const std::size_t wanted = path.size() == 1 ? 2 : 1;
    if (first_ends.size() != wanted) return end_fault(path.front(), letter, first_ends.size() > wanted);
    if (last_ends.size() != wanted) return end_fault(path.back(), letter, last_ends.size() > wanted);
    path.insert(path.begin(), first_ends.front());
    path.push_back(last_ends.back());
    if (runs_backwards(path)) std::reverse(path.begin(), path.end());
    return path;
}

}  // namespace deadfall::sheet
