#pragma once

#include <optional>
#include <vector>

#include "libgen/dungeon/rooms.hpp"
#include "libgen/mesh/shell.hpp"

namespace deadfall {

struct LightPlace {
    Square square;
    std::optional<std::size_t> wall;  // the side of the square that it hangs on; without one it is under the ceiling
};

// Along the walls at an even pitch of the map's own grid, so that an edit elsewhere moves none. Every room has one.
[[nodiscard]] std::vector<LightPlace> light_places(const Dungeon& dungeon, const Rooms& rooms, const ShellPlan& plan);

// A marker where the light comes from, which holds the kit's piece if that fits over the party's heads. The wall's face
// lies `recess_m` into the rock.
void add_light(const Dungeon& dungeon, LightPlace place, double recess_m, NodeId parent, SceneBuilder& builder);

}  // namespace deadfall
