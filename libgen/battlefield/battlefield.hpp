#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/battlefield/map.hpp"
#include "libgen/core/error.hpp"
#include "libgen/terrain/ground.hpp"

namespace deadfall {

struct Heightmap;
struct HeightmapOptions;

// The revision of Standard of Iron whose ground our model matches.
inline constexpr std::string_view modelled_game_revision = "4c0caf75";

namespace limits {
// The cells that a map's hills, ramps, mountains, flats, lakes, river legs and bridges cover, each counted apart.
inline constexpr std::size_t ground_feature_cells = 150'000'000;
// The whole cells that a map's entrances stand for.
inline constexpr std::size_t ground_entrance_cells = 250'000;
inline constexpr std::size_t ground_ramps = 8192;
}  // namespace limits

// A map that is past one of those limits. It is thrown before any ground is built.
class GroundLimitError : public Error {
public:
    GroundLimitError(const std::string& message, std::string help, std::string pointer);
    // To the feature at which the limit was passed.
    [[nodiscard]] const std::string& pointer() const noexcept { return pointer_; }

private:
    std::string pointer_;
};

// An entrance that gives no ramp. One that merges into a neighbour's ramp is not among these.
struct DeadEntrance {
    enum class Why : std::uint8_t { OffGrid, OnCentre };
    std::string pointer;  // of the entrance, or of its hill if it is the one that a hill with none is given
    Vec2 at;
    Why why = Why::OffGrid;
};

// Where a bridge ends up once the game has fitted it to a river.
struct BridgeSpan {
    enum class Fit : std::uint8_t {
        Crosses,  // squared to the first river that it crosses, and resized
        Moved,    // it crossed none, and went to one nearby
        NoRiver,  // left where the file puts it
    };
    Vec2 start;
    Vec2 end;
    double width_m = 8;
    double deck_m = 0;  // the height of the middle of its deck
    Fit fit = Fit::NoRiver;
    std::optional<std::size_t> river;  // in the map's `rivers`
};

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
    std::vector<BridgeSpan> bridges;  // one for each of map.bridges

    // The ramp that traps[index] is aimed down, or null for an authored trap.
    [[nodiscard]] const Ramp* ramp_of_trap(std::size_t index) const {
        const std::size_t authored = traps.size() - ground.caches.size();
        return index < authored ? nullptr : &ground.ramps[ground.caches[index - authored].ramp.index()];
    }
};

// On our model of the ground that the game builds. The map must be `buildable`. Throws GroundLimitError.
[[nodiscard]] Battlefield build_battlefield(BattlefieldMap map);

// On the heights of a file. Ramps come from the map's entrances if it has hills, and else from a scan. What is
// walkable comes from a probe dump, else from the map's features if it has any, else from slope. The map's tile size
// is the cell size. Throws Error if the sizes differ, and GroundLimitError.
[[nodiscard]] Battlefield build_battlefield(BattlefieldMap map, Heightmap heightmap, const HeightmapOptions& options);

// A bare heightmap: a map in grid coordinates with no features.
[[nodiscard]] Battlefield build_battlefield(Heightmap heightmap, const HeightmapOptions& options);

// Makes `traps` again after a change to map.traps.
void gather_traps(Battlefield& battlefield);

}  // namespace deadfall
