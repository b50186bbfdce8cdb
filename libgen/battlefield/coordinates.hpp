#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "libgen/core/geometry.hpp"

namespace deadfall {

struct GridFrame;

enum class CoordSystem : std::uint8_t { Grid, World };

// As `coord_system` spells it.
[[nodiscard]] std::string_view name_of(CoordSystem system);

// A position as a map file has it, and as a person types or reads it. It means nothing without its MapFrame.
struct MapPoint {
    double x = 0;
    double z = 0;
    constexpr bool operator==(const MapPoint&) const = default;
};

// A map's `grid` and `coord_system`.
struct MapFrame {
    CoordSystem system = CoordSystem::Grid;
    int width = 50;  // cells along x
    int height = 50;
    double tile_size_m = 1;

    [[nodiscard]] GridFrame grid() const;
    [[nodiscard]] Vec2 to_world(MapPoint point) const;
    [[nodiscard]] MapPoint to_map(Vec2 world) const;
    // Metres in one unit of the map's coordinates: a tile under `grid`, and 1 under `world`.
    [[nodiscard]] double unit_m() const;
    // Whether the point is on the map, which reaches half a cell past the centres of its outer cells.
    [[nodiscard]] bool contains(Vec2 world) const;
    // The point in the map's own coordinates, for a person to read: "(60, 33.5)".
    [[nodiscard]] std::string text_of(Vec2 world) const;
    // "the map runs from (0, 0) to (119, 95)"
    [[nodiscard]] std::string extent_text() const;

    bool operator==(const MapFrame&) const = default;
};

}  // namespace deadfall
