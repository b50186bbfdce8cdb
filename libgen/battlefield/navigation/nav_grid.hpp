#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "libgen/battlefield/navigation/navigation.hpp"

// What the files of this folder share. Nothing else includes this.
namespace deadfall {

// A forest, prop or structure.
struct NavObstacle {
    Barrier::Kind kind = Barrier::Kind::Forest;
    std::string type;  // of a prop or structure
    std::string pointer;
    int owner_id = neutral_owner;
};

// What stands on a cell. It is packed into one number so that equal cells can be flooded into zones.
struct CellCover {
    enum Flag : std::uint32_t {
        BlockedTerrain = 1,  // no other flag is set with this one
        InForest = 2,
        UnderProp = 4,
        BuiltOn = 8,
        Padding = 16,   // with BuiltOn: round the structure's body, and not inside it
        GateLane = 32,  // with BuiltOn: open to the gate's own side
    };
    static constexpr std::uint32_t flag_bits = 6;

    std::uint32_t bits = 0;

    [[nodiscard]] bool has(std::uint32_t flags) const { return (bits & flags) != 0; }
    // The index of the uppermost obstacle. There is one if any flag but BlockedTerrain is set.
    [[nodiscard]] std::size_t obstacle() const { return bits >> flag_bits; }
};

// The map cut into zones: connected cells with the same cover. A zone is open or barred as a whole, whoever asks, so
// what one Mover can reach is a search of the zones and not of the cells.
struct NavGrid {
    const Ground* ground = nullptr;
    std::vector<NavObstacle> obstacles;
    Regions zones;  // blocked terrain has none
    std::vector<CellCover> cover_of_zone;
    std::vector<std::pair<RegionId, RegionId>> borders;  // each pair of zones that touch, both ways round, sorted
    std::vector<RaftCrossing> rafts;
    std::vector<River> rivers;  // to name them as barriers

    [[nodiscard]] CellCover cover_at(Cell cell) const {
        const RegionId zone = zones.of_cell.value_or(cell, {});
        return zone.valid() ? cover_of_zone[zone.index()] : CellCover{CellCover::BlockedTerrain};
    }
};

// The bits of each cell's CellCover. Adds to `obstacles`. Throws GroundLimitError.
[[nodiscard]] Grid<std::uint32_t> paint_cover(const Ground& ground, const BattlefieldMap& map,
                                              std::span<const Structure> more, std::vector<NavObstacle>& obstacles);

struct NearestRiverLeg {
    const River* river = nullptr;
    Vec2 from;
    Vec2 to;
};

// The nearest leg whose water and banks come within `margin_m` of the point.
[[nodiscard]] std::optional<NearestRiverLeg> river_at(std::span<const River> rivers, Vec2 point, double margin_m);

// Calls `visit(point, zone)` for the place's own point and then for the centre of each cell within its radius, where
// these lie in a zone. A huge circle is sampled, so that its size cannot buy work.
template <typename Visit>
void visit_zones_at(const NavGrid& grid, Destination place, Visit visit) {
    constexpr int most_samples_a_side = 256;
    const GridFrame& frame = grid.zones.frame;
    if (const RegionId own = grid.zones.at(place.at); own.valid()) visit(place.at, own);
    const Cell low = frame.nearest_cell(place.at - Vec2{place.radius_m, place.radius_m});
    const Cell high = frame.nearest_cell(place.at + Vec2{place.radius_m, place.radius_m});
    const int stride = 1 + std::max(high.x - low.x, high.z - low.z) / most_samples_a_side;
    for (int z = low.z; z <= high.z; z += stride) {
        for (int x = low.x; x <= high.x; x += stride) {
            const RegionId zone = grid.zones.of_cell[{x, z}];
            const Vec2 centre = frame.centre_of({x, z});
            if (zone.valid() && distance(centre, place.at) <= place.radius_m) visit(centre, zone);
        }
    }
}

// Of the points that visit_zones_at() gives, the one nearest to `mark` whose zone is `wanted`.
template <typename Wanted>
[[nodiscard]] std::optional<Vec2> nearest_in_zones(const NavGrid& grid, Destination place, Vec2 mark, Wanted wanted) {
    std::optional<Vec2> nearest;
    visit_zones_at(grid, place, [&](Vec2 point, RegionId zone) {
        if ((!nearest || distance(point, mark) < distance(*nearest, mark)) && wanted(zone)) nearest = point;
    });
    return nearest;
}

}  // namespace deadfall
