#pragma once

#include "libgen/measure/entry_pairs.hpp"

namespace deadfall {

// The changes between the JSON of two maps, whose top-level lists hold the things on them.
[[nodiscard]] MapChanges tree_changes(const Json& old_root, const PlaceReader& old_places, const Json& new_root,
                                      const PlaceReader& new_places);

}  // namespace deadfall
