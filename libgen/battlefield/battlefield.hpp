#pragma once

#include <cstddef>
#include <vector>

#include "libgen/battlefield/ground/ground_model.hpp"
#include "libgen/battlefield/map.hpp"
#include "libgen/terrain/ground.hpp"

namespace deadfall {

struct Heightmap;
struct HeightmapOptions;

// A map together with the ground under it: what the lint, the simulator, pictures and meshes all work from.
struct Battlefield {
    BattlefieldMap map;
    // Each ramp's `pointer` is that of the entrance that made it, or of its hill if the file gives that none.
    // `caches` is empty if the map turns them off.
    Ground ground;
    // The authored traps in the map's order, and then one for each of ground.caches, in that order. A hill cache's
    // `release` is the cache, its `target` is the ramp's foot, and its `radius_m` is that of the zone's circle,
    // which lies round the midpoint of the ramp's crest and foot.
    std::vector<Trap> traps;
    std::vector<DeadEntrance> dead_entrances;
    std::vector<BridgeSpan> bridges;         // one for each of map.bridges
    std::vector<std::size_t> dropped_fords;  // those of map.fords that the game drops for being on no river

    // The ramp that traps[index] is aimed down, or null for an authored trap.
    [[nodiscard]] const Ramp* ramp_of_trap(std::size_t index) const {
        const std::size_t authored = traps.size() - ground.caches.size();
        return index < authored ? nullptr : &ground.ramps[ground.caches[index - authored].ramp.index()];
    }
};

// On our model of the ground that the game builds. The map must be `buildable`. Throws GroundLimitError.
[[nodiscard]] Battlefield build_battlefield(BattlefieldMap map);

// On the heights of a file. Ramps come from the map's entrances if it has hills, and else from a scan. What is
// walkable comes from a probe dump and the map's fords, else from the map's features if it has any, else from slope.
// The map's tile size is the cell size. Throws Error if the sizes differ, and GroundLimitError.
[[nodiscard]] Battlefield build_battlefield(BattlefieldMap map, Heightmap heightmap, const HeightmapOptions& options);

// A bare heightmap: a map in grid coordinates with no features.
[[nodiscard]] Battlefield build_battlefield(Heightmap heightmap, const HeightmapOptions& options);

// Makes `traps` again after a change to map.traps.
void gather_traps(Battlefield& battlefield);

}  // namespace deadfall
