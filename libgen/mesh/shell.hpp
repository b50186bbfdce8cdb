#pragma once

#include <map>
#include <optional>
#include <string>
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

// The faces of a square that a kit's pieces replace.
struct LinedFaces {
    bool floor = false;
    bool ceiling = false;
    std::array<std::optional<Well>, 4> walls{};  // how high, towards each of four_steps
};

struct ShellPlan {
    SquareGrid<NodeId> owners;  // of each open or hollowed square's floor, walls and ceiling
    std::map<Square, DuctCut> cuts;
    std::map<Square, Well> wells;
    SquareGrid<LinedFaces> lined;  // empty without a kit

    // Whether the whole square is air: open, or part of a well.
    [[nodiscard]] bool is_hollow(const Dungeon& dungeon, Square square) const {
        return is_open(dungeon.tile(square)) || wells.contains(square);
    }
    // Whether a crawl opens in that side of the square.
    [[nodiscard]] bool has_mouth(Square square, std::size_t side) const {
        const auto cut = cuts.find(square + four_steps[side]);
        return cut != cuts.end() && cut->second.arms[(side + 2) % four_steps.size()];
    }
};

// "X_F_Z", as nodes' names have it.
[[nodiscard]] std::string square_name(Square square);

template <typename Visit>
void for_each_square(const Dungeon& dungeon, const Visit& visit) {
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        for (int z = 0; z < dungeon.depth(); ++z) {
            for (int x = 0; x < dungeon.width(); ++x) visit(Square{x, floor, z});
        }
    }
}

// Adds faces to their owners, wound towards the air. Flat runs of one owner and paint are merged, and wherever a
// corner of one lies on the edge of another, that edge gets the same vertex. A lined wall is left out, and
// a lined floor or ceiling is sunk into the rock, as the backing of its pieces.
void add_shell(const Dungeon& dungeon, const ShellPlan& plan, SceneBuilder& builder);

}  // namespace deadfall
