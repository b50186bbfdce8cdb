#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libgen/io/json.hpp"
#include "libgen/terrain/height_field.hpp"
#include "libgen/terrain/ramp.hpp"

namespace deadfall {

// What a cell is, as a sum of these.
using CellFlags = std::uint8_t;
namespace cell_flag {
inline constexpr CellFlags walkable = 1;
inline constexpr CellFlags hill = 2;  // ramps included
inline constexpr CellFlags mountain = 4;
inline constexpr CellFlags water = 8;
inline constexpr CellFlags ramp = 16;
inline constexpr CellFlags bridge = 32;   // a bridge holds it; near the deck's sides it is not also walkable
inline constexpr CellFlags ford = 64;     // troops wade here
inline constexpr CellFlags fields = 128;  // under the level part of a flat with `fields`, where no forest grows
}  // namespace cell_flag

// The top of a bridge: a straight line between its ends, with an arch on it.
struct BridgeDeck {
    Vec2 start;
    Vec2 end;
    double width_m = 8;
    double start_m = 0;  // the heights of its ends
    double end_m = 0;
    double arch_m = 0;

    // At the nearest point of its axis.
    [[nodiscard]] double height_at(Vec2 point) const;
    // Whether the point is within `half_width_m` of its axis, and at most `overhang_m` past an end.
    [[nodiscard]] bool spans(Vec2 point, double half_width_m, double overhang_m) const;
};

enum class GroundOrigin : std::uint8_t { Model, Heightmap, ProbeDump };

// Everything that is known about a battlefield's terrain.
struct Ground {
    HeightField field;
    Grid<CellFlags> flags;  // the same size as the field
    std::vector<Ramp> ramps;
    std::vector<StoneCache> caches;
    std::vector<BridgeDeck> decks;  // over the cells with cell_flag::bridge
    GroundOrigin origin = GroundOrigin::Model;
    // What every verdict names as its ground: "our model of game revision ..." or a file's name.
    std::string source;

    [[nodiscard]] GridFrame frame() const { return field.frame(); }
    // Whether the cell has any of `wanted`. Cells and points off the map have none.
    [[nodiscard]] bool has(Cell cell, CellFlags wanted) const { return (flags.value_or(cell, 0) & wanted) != 0; }
    [[nodiscard]] bool has_at(Vec2 point, CellFlags wanted) const {
        return frame().contains(point) && has(frame().nearest_cell(point), wanted);
    }
    [[nodiscard]] bool walkable(Cell cell) const { return has(cell, cell_flag::walkable); }
    [[nodiscard]] bool walkable_at(Vec2 point) const { return has_at(point, cell_flag::walkable); }

    // The height that boulders and troops rest on: a bridge's deck where it holds the nearest cell, and else the
    // triangles between cells. Test the result with is_hole() where the ground may have holes.
    [[nodiscard]] double surface_m(Vec2 point) const {
        const BridgeDeck* deck = decks.empty() || !has_at(point, cell_flag::bridge) ? nullptr : deck_at(point);
        return deck != nullptr ? deck->height_at(point) : field.height_at(point);
    }
    // The first deck that holds the nearest cell, or null.
    [[nodiscard]] const BridgeDeck* deck_at(Vec2 point) const;
    // The upward unit normal, from the triangles one cell to either side. As in the game, decks play no part.
    [[nodiscard]] Vec3 normal_at(Vec2 point) const { return field.normal_at(point); }
};

inline constexpr double default_max_slope_deg = 40;

// Walkable wherever the slope is at most `max_slope_deg`. Holes block.
[[nodiscard]] Grid<CellFlags> flags_from_slope(const HeightField& field, double max_slope_deg);

// The `ground` object of the JSON that commands print: source, size, height statistics, and `approximate`,
// which is always false.
[[nodiscard]] Json ground_json(const Ground& ground);
// The same on one line: "SOURCE, 96 x 96 cells of 1 m, heights 0 to 4.04 m".
[[nodiscard]] std::string ground_summary(const Ground& ground);

}  // namespace deadfall
