#pragma once

#include <optional>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/navigation/navigation.hpp"

// Where on a battlefield troops can actually get to, as against where the ground would bear them.
namespace deadfall {

// A building whose centre is blocked can still be walked up to if there is walkable ground this near.
inline constexpr double building_approach_m = 4;

// Walkable regions that rafts join count as one land.
using LandId = Id<struct LandTag>;

struct Footing {
    Regions regions;
    std::vector<LandId> land_of_region;
    // By land: whether troops start there. On a map with no bases, every large land counts.
    std::vector<bool> peopled;

    // Not valid() on blocked ground or off the map.
    [[nodiscard]] LandId land_at(Vec2 point) const;
    // The lands that have a cell within `radius_m`, in order of id.
    [[nodiscard]] std::vector<LandId> lands_within(Vec2 point, double radius_m) const;
    [[nodiscard]] bool troops_can_come_within(Vec2 point, double radius_m) const;
};

[[nodiscard]] Footing footing_of(const Battlefield& battlefield);

// Where the game puts a troop that is spawned at `point`, or nothing if it finds no ground for it.
[[nodiscard]] std::optional<Vec2> spawn_place(const Ground& ground, Vec2 point);

}  // namespace deadfall
