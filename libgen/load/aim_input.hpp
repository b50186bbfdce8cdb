#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/load/battlefield.hpp"
#include "libgen/load/mission.hpp"
#include "libgen/trial/aim.hpp"

// From a path to what aim() works on.
namespace deadfall {

struct AimInput {
    LoadedBattlefield map;
    std::optional<Mission> mission;  // if the path named one
    std::vector<Mission> played_in;  // the missions that the lint would check with the map

    // It points into this.
    [[nodiscard]] AimSubject subject() const;
};

// The path names a map, a heightmap or a mission. Throws Error.
[[nodiscard]] AimInput load_aim_input(const std::string& path, const GroundOptions& options);

}  // namespace deadfall
