#include <fmt/core.h>

#include <map>

#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/json/reading.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall::dungeon_reading {
namespace {

using Rows = std::vector<std::u32string>;

constexpr auto most_squares = static_cast<std::size_t>(limits::dungeon_side_squares);

bool is_tile(char32_t mark) { return std::u32string_view(U"#.,+L").find(mark) != std::u32string_view::npos; }

std::string row_pointer(auto floor, auto row) { return fmt::format("/floors/{}/rows/{}", floor, row); }

// Nothing where the floor's shape is wrong, which check_shape() reports, or where a row is past the limit.
std::optional<Rows> rows_of(const Json& floor, std::size_t index, Diagnostics& out) {
    const auto items = floor["rows"].items();
    if (items.empty() || items.size() > most_squares) return std::nullopt;
    Rows rows;
    for (const Json& item : items) {
        if (!item.is_text()) return std::nullopt;
        rows.push_back(code_points(item.text()));
        if (rows.back().size() > most_squares) {
            add_error(out, rule_id::dungeon_too_large, row_pointer(index, rows.size() - 1),
                      fmt::format("this row is {} squares long, and the limit is {} squares a side", rows.back().size(),
                                  most_squares),
                      "split the dungeon into floors or files");
            return std::nullopt;
        }
    }
    return rows;
}

// The length that most rows have; of two as common, the one that got there first.
std::size_t usual_length(const Rows& rows) {
    std::map<std::size_t, int> counts;
    std::size_t usual = rows.front().size();
    for (const std::u32string& row : rows) {
        const int count = ++counts[row.size()];
        if (count > counts[usual]) usual = row.size();
    }
    return usual;
}

std::string mark_text(char32_t mark) {
    if (mark == U' ') return "a space";
    if (mark == U'\t') return "a tab";
    if (mark > U' ' && mark < 0x7f) return ticked(std::string(1, static_cast<char>(mark)));
    return fmt::format("U+{:04X}", static_cast<unsigned>(mark));
}

// One finding for each character that is no kind of square, where it is first used. Gives whether there was none.
bool check_marks(const std::vector<Rows>& floors, Diagnostics& out) {
    constexpr std::size_t most_marks = 20;
    std::map<char32_t, std::size_t> counts;
    std::vector<std::pair<char32_t, Square>> firsts;
    for (std::size_t floor = 0; floor < floors.size(); ++floor) {
        for (std::size_t z = 0; z < floors[floor].size(); ++z) {
            const std::u32string& row = floors[floor][z];
            for (std::size_t x = 0; x < row.size(); ++x) {
                if (is_tile(row[x]) || counts[row[x]]++ > 0 || firsts.size() == most_marks) continue;
                firsts.emplace_back(row[x], Square{static_cast<int>(x), static_cast<int>(floor), static_cast<int>(z)});
            }
        }
    }
    for (const auto& [mark, at] : firsts) {
        const std::size_t others = counts[mark] - 1;
        add_error(out, rule_id::unknown_tile, row_pointer(at.floor, at.z),
                  fmt::format("{} at {}{} is not a kind of square", mark_text(mark), square_text(at),
                              others == 0 ? "" : fmt::format(", and in {},", counted(others, "more place"))),
                  mark == U'l' ? "the lift is a capital `L`"
                               : "draw with `#` rock, `.` room, `,` corridor, `+` door and `L` lift")
            .character = at.x;
    }
    return firsts.empty();
}

void check_lengths(const Rows& rows, std::size_t floor, Diagnostics& out) {
    const std::size_t usual = usual_length(rows);
    for (std::size_t z = 0; z < rows.size(); ++z) {
        if (rows[z].size() == usual || !std::all_of(rows[z].begin(), rows[z].end(), is_tile)) continue;
        add_error(out, rule_id::uneven_rows, row_pointer(floor, z),
                  fmt::format("row {} of floor {} is {} long, and the other rows are {}", z, floor,
                              counted(rows[z].size(), "square"), usual),
                  "make every row of a floor the same length, filling with `#`");
    }
}

// An unknown mark is read as open where that is likely, so that one slip does not also cut the dungeon in two.
Tile guess_tile(const Grid<Tile>& tiles, Cell at, char32_t mark) {
    if (mark == U'l') return Tile::Lift;
    const Tile left = tiles.value_or(at - Cell{1, 0}, Tile::Rock);
    const Tile up = tiles.value_or(at - Cell{0, 1}, Tile::Rock);
    if (is_room(left) || is_room(up)) return Tile::Room;
    return Tile::Corridor;
}

Grid<Tile> tiles_of(const Rows& rows, int width, int depth) {
    Grid<Tile> tiles(width, depth, Tile::Rock);
    for (std::size_t z = 0; z < rows.size(); ++z) {
        for (std::size_t x = 0; x < rows[z].size(); ++x) {
            const char32_t mark = rows[z][x];
            const Cell at{static_cast<int>(x), static_cast<int>(z)};
            tiles[at] = is_tile(mark) ? static_cast<Tile>(mark) : guess_tile(tiles, at, mark);
        }
    }
    return tiles;
}

void check_same_size(const std::vector<Rows>& floors, Diagnostics& out) {
    const std::size_t width = usual_length(floors.front());
    for (std::size_t floor = 1; floor < floors.size(); ++floor) {
        const std::size_t own_width = usual_length(floors[floor]);
        if (own_width == width && floors[floor].size() == floors.front().size()) continue;
        add_error(out, rule_id::uneven_floors, fmt::format("/floors/{}/rows", floor),
                  fmt::format("floor {} is {} x {} squares, and floor 0 is {} x {}", floor, own_width,
                              floors[floor].size(), width, floors.front().size()),
                  "the smaller is filled out with rock after its last column and row; draw them at one size to be "
                  "sure that they line up")
            .severity = Severity::Warning;
    }
}

}  // namespace

void read_floors(const Json& floors, Dungeon& dungeon, Diagnostics& out) {
    if (floors.items().empty() || floors.size() > static_cast<std::size_t>(limits::dungeon_floors)) return;
    std::vector<Rows> drawn;
    std::size_t width = 0;
    std::size_t depth = 0;
    for (std::size_t floor = 0; floor < floors.size(); ++floor) {
        std::optional<Rows> rows = rows_of(floors.at(floor), floor, out);
        if (!rows) continue;
        check_lengths(*rows, floor, out);
        for (const std::u32string& row : *rows) width = std::max(width, row.size());
        depth = std::max(depth, rows->size());
        drawn.push_back(std::move(*rows));
    }
    if (drawn.size() != floors.size()) return;
    if (width == 0) {
        add_error(out, rule_id::invalid_value, row_pointer(0, 0), "the rows are empty", "draw at least one square");
        return;
    }
    if (check_marks(drawn, out)) check_same_size(drawn, out);
    const Shape& floor_shape = dungeon_shape().field("floors").shape.inner.front();
    for (std::size_t floor = 0; floor < drawn.size(); ++floor) {
        dungeon.floors.push_back(tiles_of(drawn[floor], static_cast<int>(width), static_cast<int>(depth)));
        dungeon.floor_extra.push_back(unknown_members(floors.at(floor), floor_shape));
    }
}

}  // namespace deadfall::dungeon_reading
