#include "libgen/trial/steadiness.hpp"

#include <algorithm>
#include <cmath>

#include "libgen/core/rng.hpp"
#include "libgen/trial/reach.hpp"

namespace deadfall {
namespace {

// The errors are bumps and hollows about as wide as the gullies that the game erodes into its slopes.
constexpr double error_pitch_m = 4;
constexpr int most_cells_from_centre = 128;

// Heights of plus or minus the whole error on a coarse lattice, to be sampled between.
HeightField errors_over(double radius_m, std::uint64_t copy) {
    const double pitch_m = std::max(error_pitch_m, radius_m / most_cells_from_centre);
    const int side = 2 * static_cast<int>(std::ceil(radius_m / pitch_m)) + 2;
    HeightField errors{Grid<float>(side, side), pitch_m};
    Rng rng(0, "ground errors", copy);
    for (float& error_m : errors.heights_m.values()) {
        error_m = static_cast<float>(rng.chance(0.5) ? aim_ground_error_m : -aim_ground_error_m);
    }
    return errors;
}

}  // namespace

RoughenedGround roughen_ground(const Ground& ground, Vec2 around, double radius_m, int copies) {
    const HeightField& field = ground.field;
    const GridFrame whole = field.frame();
    const double cell_m = std::max(field.cell_m, radius_m / most_cells_from_centre);
    const int side = 2 * static_cast<int>(std::ceil(radius_m / cell_m)) + 1;
    const GridFrame part{side, side, cell_m};

    RoughenedGround roughened{whole.centre_of(whole.nearest_cell(around)), {}};
    for (int copy = 0; copy < copies; ++copy) {
        const HeightField errors = errors_over(radius_m, static_cast<std::uint64_t>(copy));
        HeightField patch{Grid<float>(side, side, hole), cell_m};
        for (int z = 0; z < side; ++z) {
            for (int x = 0; x < side; ++x) {
                const Vec2 offset = part.centre_of({x, z});
                if (!whole.contains(roughened.centre + offset)) continue;
                patch.heights_m[{x, z}] =
                    static_cast<float>(ground.surface_m(roughened.centre + offset) + errors.height_at(offset));
            }
        }
        roughened.copies.push_back({.field = std::move(patch)});
    }
    return roughened;
}

double steady_share(const BoulderSurface& surface, const RoughenedGround& roughened, const Trap& trap, int volleys) {
    double least = 1;
    Trap moved = trap;
    const Vec2 aim = normalized(trap.target - trap.release);
    for (const Vec2 way : {-aim, aim, perpendicular(aim), -perpendicular(aim)}) {
        moved.release = trap.release + way * aim_nudge_m;
        least = std::min(least, reach_of(surface, moved, {.volleys = volleys}).share);
    }
    moved.release = trap.release - roughened.centre;
    moved.target = trap.target - roughened.centre;
    for (const Ground& copy : roughened.copies) {
        least = std::min(least, reach_of({copy, surface.physics}, moved, {.volleys = volleys}).share);
    }
    return least;
}

}  // namespace deadfall
