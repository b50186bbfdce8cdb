#pragma once

#include <string_view>

#include "libgen/mesh/scene_builder.hpp"

namespace deadfall {

struct Battlefield;
struct BattlefieldMap;

// Roads, forests and props, and a marker for each river and lake. The ground's mesh has one vertex in `step` cells.
void add_scenery(const Battlefield& battlefield, int step, SceneBuilder& builder);

// Gives the node the fields of the map's entry at `pointer`, but for those in the map's own coordinates.
void add_entry_fields(const BattlefieldMap& map, std::string_view pointer, NodeId node, SceneBuilder& builder);

}  // namespace deadfall
