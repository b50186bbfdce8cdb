#include "libgen/dungeon/walk/standing.hpp"

#include "libgen/dungeon/walk/free_space.hpp"

namespace deadfall {

std::optional<Vec2> standing_place(const Obstacles& obstacles, Square square, double width_m) {
    const Dungeon& dungeon = obstacles.dungeon();
    if (!is_open(dungeon.tile(square))) return std::nullopt;
    const double radius_m = std::max(passing_radius_m(width_m), fit_tolerance_m);
    const Vec2 centre = level(dungeon.centre_m(square));
    if (obstacles.is_clear(square.floor, centre, centre, radius_m)) return centre;
    const Footprint area = dungeon.footprint(square);
    const FreeSpace space(area, obstacles.within(square.floor, grown(area, radius_m)), radius_m);
    std::optional<Vec2> best;
    for (std::size_t part = 0; part < space.part_count(); ++part) {
        const Vec2 spot = space.spot(part, centre);
        if (!best || distance(spot, centre) < distance(*best, centre)) best = spot;
    }
    return best;
}

}  // namespace deadfall
