#include "libgen/trial/footing.hpp"

#include <algorithm>

namespace deadfall {
namespace {

// A land is large if it has this share of the cells of the largest.
constexpr double large_land_share = 0.1;
// How far past a river's width a raft's landings are looked for.
constexpr double raft_landing_m = 6;
constexpr double widest_raft_crossing_m = 100;

void join_by_rafts(const BattlefieldMap& map, Footing& footing) {
    double widest_m = 0;
    for (const River& river : map.rivers) widest_m = std::max(widest_m, river.width_m);
    const double reach_m = std::min(widest_m, widest_raft_crossing_m) + raft_landing_m;
    for (const Raft& raft : map.rafts) {
        const std::vector<LandId> banks = footing.lands_within(raft.at, reach_m);
        if (banks.size() < 2) continue;
        for (LandId& land : footing.land_of_region) {
            if (std::binary_search(banks.begin(), banks.end(), land)) land = banks.front();
        }
    }
}

void people_large_lands(Footing& footing) {
    const std::vector<std::size_t>& cells = footing.regions.cells;
    if (cells.empty()) return;
    const auto largest = static_cast<double>(*std::max_element(cells.begin(), cells.end()));
    for (std::size_t region = 0; region < cells.size(); ++region) {
        if (static_cast<double>(cells[region]) < largest * large_land_share) continue;
        footing.peopled[footing.land_of_region[region].index()] = true;
    }
}

}  // namespace

LandId Footing::land_at(Vec2 point) const {
    const RegionId region = regions.at(point);
    return region.valid() ? land_of_region[region.index()] : LandId{};
}

std::vector<LandId> Footing::lands_within(Vec2 point, double radius_m) const {
    std::vector<LandId> lands;
    const auto add = [&](LandId land) {
        if (land.valid() && (lands.empty() || lands.back() != land)) lands.push_back(land);
    };
    add(land_at(point));
    const Cell low = regions.frame.nearest_cell(point - Vec2{radius_m, radius_m});
    const Cell high = regions.frame.nearest_cell(point + Vec2{radius_m, radius_m});
    // A huge circle is sampled, so that its size cannot buy work.
    constexpr int most_samples_a_side = 256;
    const int stride = 1 + std::max(high.x - low.x, high.z - low.z) / most_samples_a_side;
    for (int z = low.z; z <= high.z; z += stride) {
        for (int x = low.x; x <= high.x; x += stride) {
            const RegionId region = regions.of_cell[{x, z}];
            if (region.valid() && distance(regions.frame.centre_of({x, z}), point) <= radius_m) {
                add(land_of_region[region.index()]);
            }
        }
    }
    std::sort(lands.begin(), lands.end());
    lands.erase(std::unique(lands.begin(), lands.end()), lands.end());
    return lands;
}

bool Footing::troops_can_come_within(Vec2 point, double radius_m) const {
    const std::vector<LandId> lands = lands_within(point, radius_m);
    return std::any_of(lands.begin(), lands.end(), [&](LandId land) { return peopled[land.index()]; });
}

std::optional<Vec2> spawn_place(const Ground& ground, Vec2 point) {
    return nearest_walkable(ground, point, spawn_shift_cells * ground.field.cell_m);
}

Footing footing_of(const Battlefield& battlefield) {
    Footing footing{find_regions(battlefield.ground), {}, {}};
    const std::size_t count = footing.regions.cells.size();
    for (std::size_t region = 0; region < count; ++region) footing.land_of_region.emplace_back(region);
    footing.peopled.assign(count, false);
    join_by_rafts(battlefield.map, footing);

    bool has_base = false;
    for (const Structure& structure : battlefield.map.structures) {
        if (!structure.is_base()) continue;
        for (const LandId land : footing.lands_within(structure.at, building_approach_m)) {
            footing.peopled[land.index()] = true;
            has_base = true;
        }
    }
    for (const Spawn& spawn : battlefield.map.spawns) {
        const auto place = spawn_place(battlefield.ground, spawn.at);
        if (place) footing.peopled[footing.land_at(*place).index()] = true;
    }
    if (!has_base) people_large_lands(footing);
    return footing;
}

}  // namespace deadfall
