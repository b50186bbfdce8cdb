#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "libgen/generate/dungeon/cycles/floor_plan.hpp"
#include "libgen/generate/dungeon/cycles/pattern_layer.hpp"

// The spine of a drawn flow is all that it cannot do without: each floor's chain of patterns from its way in to its way
// on, what joins the floors, and the hand-made rooms. It is dug first, while there is the most space.
namespace deadfall {

struct FlowSpine {
    Excavation site;
    std::vector<PatternUse> uses;                    // in the order that they were dug
    std::vector<std::vector<std::string>> patterns;  // by floor: the names of those drawn for it
};

// Throws Error if the attempts run out, which the recipe's trial makes vanishingly unlikely. A trial passes a smaller
// `patience`, from 0 to 1.
[[nodiscard]] FlowSpine dig_spine(const DungeonRecipe& recipe, std::span<const FloorPlan> plans, std::uint64_t seed,
                                  double patience);

// Digs one floor's part of the spine anew. Whatever reaches another floor stays.
void dig_spine_again(FlowSpine& spine, const DungeonRecipe& recipe, int floor, Rng rng);

}  // namespace deadfall
