#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libgen/battlefield/coordinates.hpp"
#include "libgen/battlefield/game/game.hpp"
#include "libgen/battlefield/trap.hpp"
#include "libgen/core/diagnostic.hpp"
#include "libgen/core/geometry.hpp"
#include "libgen/io/json.hpp"

// A map file of Standard of Iron as the game understands it: defaults filled in, values clamped, and entries that
// the game drops left out. Every position and length is in world metres, whatever the file's `coord_system`.
// `pointer` leads from each thing to its entry in the file.
namespace deadfall {

namespace limits {
inline constexpr double map_smallest_tile_m = 0.01;
inline constexpr double map_largest_tile_m = 1000;
// No coordinate, length or angle in a model is larger than this.
inline constexpr double map_number = 10'000'000;
inline constexpr std::size_t map_features = 4096;  // `terrain` and `lakes` together
inline constexpr std::size_t map_entrances = 4096;
inline constexpr std::size_t map_line_points = 65'536;  // of all rivers, roads and path hills
inline constexpr std::size_t map_mask_runs = 262'144;
inline constexpr std::size_t map_traps = 1024;
inline constexpr std::size_t map_list_entries = 50'000;  // in any other list
}  // namespace limits

// The defaults are those of a map with no `biome`. In one that has it, the last two go by `ground_type`.
struct Biome {
    std::string ground_type = "forest_mud";  // one of the five names; an unknown one reads as the default
    std::uint32_t seed = 1337;
    double height_noise_m = 0.16;  // the two numbers of `height_noise`
    double height_noise_per_m = 0.05;
    double irregularity_m = 0.08;  // 0 where `ground_irregularity_enabled` is false
    double irregularity_scale = 0.15;
};

enum class FeatureType : std::uint8_t { Flat, Hill, Mountain, Forest, River, Lake };
// A `path` with under two points and a `mask` with no cells read as Blob.
enum class HillShape : std::uint8_t { Blob, Corridor, Arc, Elbow, Ring, Path, Mask };

struct Entrance {
    std::string pointer;
    Vec2 at;
    double radius_m = 0;  // 0 for a single point
};

// A row of a `mask` hill's cells: one at each end, and at every whole map unit between. A single cell has both the
// same.
struct MaskRun {
    Vec2 from;
    Vec2 to;
};

// An entry of `terrain`.
struct Feature {
    std::string pointer;
    FeatureType type = FeatureType::Flat;
    Vec2 centre;
    double radius_m = 5;
    double width_m = 0;  // full extents as written: 0 where the file gives none
    double depth_m = 0;
    double height_m = 0;  // as written, or the default for its type; campaign scaling is the ground's affair
    double rotation_deg = 0;
    std::vector<Entrance> entrances;  // of hills only, and empty where the file has none

    HillShape shape = HillShape::Blob;
    bool shape_fell_back = false;  // a `path` or `mask` that reads as Blob, which the game neither stretches nor turns
    double thickness_m = 0;
    double taper = 0;                     // 0..1
    double arc_deg = 120;                 // with its shape's default and clamp
    std::optional<double> arc_start_deg;  // absent, the arc is centred on local +x
    std::vector<Vec2> points;
    std::vector<MaskRun> mask;
    double crown = 0;
    bool exact_height = false;
    bool raise_only = false;
    bool fields = false;
};

enum class LakeShape : std::uint8_t { Natural, Round, Basin };

// An entry of `lakes`. Lakes in `terrain` are Features.
struct Lake {
    std::string pointer;
    Vec2 centre;
    double width_m = 8;
    double depth_m = 8;
    double rotation_deg = 0;
    std::optional<double> level_m;
    LakeShape shape = LakeShape::Natural;
};

// How a ford, or a river that can be waded all along, treats those in it.
struct Wading {
    double depth_m = 0.45;
    double speed = 0.55;  // as a share of the speed on land
    double cold = 0;
    double exposure = 1.25;
    bool operator==(const Wading&) const = default;
};

struct River {
    std::string pointer;
    std::vector<Vec2> points;  // at least two, and not yet trimmed by lakes; a ring's last is its first
    double width_m = 2;
    std::optional<double> level_m;
    std::optional<Wading> ford;  // if it can be waded all along
    bool ring = false;
};

struct Road {
    std::string pointer;
    std::vector<Vec2> points;  // at least two
    double width_m = 3;
    std::string style = "default";
};

// Where the file puts it. The game then fits it to a river.
struct Bridge {
    std::string pointer;
    Vec2 start;
    Vec2 end;
    double width_m = 8;  // at least 8
    double height_m = 0.5;
};

struct Ford {
    std::string pointer;
    Vec2 at;
    double length_m = 14;
    Wading wading;
};

struct Raft {
    std::string pointer;
    Vec2 at;
};

struct Forest {
    std::string pointer;
    Vec2 centre;
    double radius_m = 8;
};

struct Spawn {
    std::string pointer;
    std::string type;  // in lower case; kept even if we do not know it, since the game keeps adding types
    Vec2 at;
    int player_id = neutral_owner;
    int team_id = 0;
    const UnitType* kind = nullptr;  // null for a type that we do not know
    std::string nation;              // empty where the file gives none that is known
};

struct Structure {
    std::string pointer;
    std::string type;              // in lower case; an alias, such as `village`, reads as the type's own name
    Vec2 at;                       // a wall's start
    std::optional<Vec2> wall_end;  // of a wall_segment, as written
    double rotation_deg = 0;
    int player_id = 0;
    int team_id = 0;
    const StructureType* kind = nullptr;  // null for a type that we do not know
    std::string nation;                   // empty where the file gives none that is known

    [[nodiscard]] bool is_barracks() const { return kind != nullptr && kind->role == StructureRole::Barracks; }
    // A barracks that a seat starts with.
    [[nodiscard]] bool is_base() const { return is_barracks() && player_id > 0; }
};

struct UndeadZone {
    std::string pointer;
    std::string id;
    Vec2 centre;
    double radius_m = 8;
    int owner_id = 99;
    int waves = 1;
};

// An entry of `world_props` or `firecamps`.
struct Prop {
    std::string pointer;
    std::string type;
    Vec2 at;
    double scale = 1;
    double rotation_rad = 0;
};

struct BattlefieldMap {
    // The whole file, with every key that we do not model. This is what is written back. Null for a bare heightmap.
    Json source;
    // What its names mean. Each `kind` points into it.
    std::shared_ptr<const Game> game = built_in_game();

    std::string name = "Unnamed Map";
    MapFrame frame;
    Biome biome;
    std::vector<Feature> terrain;
    std::vector<Lake> lakes;
    std::vector<River> rivers;
    std::vector<Road> roads;
    std::vector<Bridge> bridges;
    std::vector<Ford> fords;
    std::vector<Raft> rafts;
    std::vector<Forest> forests;
    std::vector<Spawn> spawns;
    std::vector<Structure> structures;
    std::vector<UndeadZone> undead_zones;
    std::vector<Prop> props;
    std::vector<Trap> traps;  // authored ones only
    Diagnostics trap_faults;  // what the game drops or misreads in them
    bool hill_caches = true;

    // False if the grid is unusable or a limit was passed. The lists that shape the ground are then empty, and no
    // ground should be built. Reading has reported an error.
    bool buildable = true;
};

// Never throws. Adds to `out` only the errors that stop a map from being used at all: those for which the game
// refuses the file, and limits passed. What the game drops or changes is for the lint to tell, and so is a
// structure that we do not know, which a later revision may have.
// A generator builds the file's Json and reads its model from that, so the two cannot disagree.
[[nodiscard]] BattlefieldMap read_map(Json root, Diagnostics& out, std::shared_ptr<const Game> game = built_in_game());

// The table of the file's fields in the built-in game.
[[nodiscard]] const Shape& map_shape();

}  // namespace deadfall
