#include "libgen/battlefield/coordinates.hpp"

#include "libgen/core/text.hpp"
#include "libgen/terrain/height_field.hpp"

namespace deadfall {

std::string_view name_of(CoordSystem system) { return system == CoordSystem::Grid ? "grid" : "world"; }

GridFrame MapFrame::grid() const { return {width, height, tile_size_m}; }

Vec2 MapFrame::to_world(MapPoint point) const {
    if (system == CoordSystem::World) return {point.x, point.z};
    return grid().to_world({point.x, point.z});
}

MapPoint MapFrame::to_map(Vec2 world) const {
    if (system == CoordSystem::World) return {world.x, world.z};
    const GridPoint point = grid().to_grid(world);
    return {point.x, point.z};
}

double MapFrame::unit_m() const { return system == CoordSystem::Grid ? tile_size_m : 1; }

bool MapFrame::contains(Vec2 world) const { return grid().contains(world); }

std::string MapFrame::text_of(Vec2 world) const {
    const MapPoint point = to_map(world);
    return "(" + decimal(point.x) + ", " + decimal(point.z) + ")";
}

std::string MapFrame::extent_text() const {
    const Vec2 corner = grid().centre_of({0, 0});
    return "the map runs from " + text_of(corner) + " to " + text_of(-corner);
}

}  // namespace deadfall
