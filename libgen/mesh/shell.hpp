#pragma once

#include <map>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/mesh/scene_builder.hpp"

// A dungeon's shell is the surface of its air: every face between open space and rock, and no other. That makes it
// closed whatever the dungeon, and leaves no two faces in the same place.
namespace deadfall {

inline constexpr double moving_gap_m = 0.01;  // round whatever moves
// What lies against a wall or a ceiling is drawn this much short of it, so the two share no plane.
inline constexpr double flush_gap_m = 0.002;

// The dungeon's sizes, held to what can be built: a hole must fit its square, and a ceiling lie under the next floor.
struct ShellSizes {
    double square_m = 0;
    double storey_m = 0;
    double ceiling_m = 0;
    double plate_top_m = 0;  // a vent's plate fills a recess from the ceiling up to here
    double crawl_width_m = 0;
    double crawl_height_m = 0;
};

[[nodiscard]] ShellSizes shell_sizes(const Dungeon& dungeon);

// What is cut out of one square for a duct: from a room's ceiling up, or else from the rock.
struct DuctCut {
    NodeId owner;
    Paint paint = Paint::Duct;
    std::array<bool, 4> arms{};  // towards each of four_steps
    bool rises = false;
};

// How high a whole square is hollowed out for stairs, a drop or the lift.
enum class Well : std::uint8_t { ToCeiling, ToNextFloor };

struct ShellPlan {
    SquareGrid<NodeId> owners;  // of each open or hollowed square's floor, walls and ceiling
    std::map<Square, DuctCut> cuts;
    std::map<Square, Well> wells;
};

// Adds faces to their owners, wound towards the air. Flat runs of one owner and paint are merged, and wherever a
// corner of one lies on the edge of another, that edge gets the same vertex.
void add_shell(const Dungeon& dungeon, const ShellPlan& plan, SceneBuilder& builder);

}  // namespace deadfall
