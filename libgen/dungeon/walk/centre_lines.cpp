#include "libgen/dungeon/walk/centre_lines.hpp"

#include <bit>

#include "libgen/dungeon/walk/obstacles.hpp"

namespace deadfall {

CentreLines::CentreLines(const WalkMap& map) : map_(&map), flags_(map.flags()) {
    const Dungeon& dungeon = map.dungeon();
    for (const Furniture& piece : dungeon.furniture) {
        if (!dungeon.contains(piece.at) || !piece.blocks()) continue;
        const Footprint box = dungeon.footprint(piece);
        if (dungeon.keeps_to_its_square(piece) && is_open(dungeon.tile(piece.at))) {
            // It can be in the way of a neighbour's lines only where they meet those of its own square.
            for (unsigned sides = block_arms(box, piece.at); sides != 0; sides &= sides - 1) {
                block_arms(box, piece.at + four_steps[static_cast<std::size_t>(std::countr_zero(sides))]);
            }
            continue;
        }
        const SquareRange range = squares_under(dungeon, grown(box, party_standing.width_m / 2 + fit_tolerance_m));
        for (int z = range.first.z; z <= range.last.z; ++z) {
            for (int x = range.first.x; x <= range.last.x; ++x) block_arms(box, {x, piece.at.floor, z});
        }
    }
}

// Gives a bit for each side whose arm the box is in the way of.
unsigned CentreLines::block_arms(Footprint box, Square square) {
    constexpr double radius_m = passing_radius_m(party_standing.width_m);
    std::uint8_t& flags = flags_[map_->index_of(square)];
    if (flags == 0) return 0;
    const Footprint area = map_->dungeon().footprint(square);
    const Vec2 centre = (area.min + area.max) / 2;
    const std::array<Footprint, 4> arms{{{centre, {area.max.x, centre.z}},
                                         {centre, {centre.x, area.max.z}},
                                         {{area.min.x, centre.z}, centre},
                                         {{centre.x, area.min.z}, centre}}};
    unsigned blocked = 0;
    for (unsigned side = 0; side < arms.size(); ++side) {
        blocked |= (squared_gap(box, arms[side]) < radius_m * radius_m ? 1U : 0U) << side;
    }
    flags |= static_cast<std::uint8_t>(blocked);
    return blocked;
}

}  // namespace deadfall
