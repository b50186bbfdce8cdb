#pragma once

#include <string_view>
#include <vector>

#include "libgen/generate/dungeon/dungeon_recipe.hpp"

// Holds the counts that a recipe asks for against those of a finished dungeon.
namespace deadfall {

struct Quota {
    std::string_view key;     // the setting that asks for it
    std::string_view things;  // "loops"
    double asked = 0;
    double made = 0;
    int floors = 0;

    // Whether under `share` of them were made, by more than the draws of a small count can explain.
    [[nodiscard]] bool is_under(double share) const { return made < asked * share && asked - made > 2 * floors; }
};

// Always the same settings, in the same order.
[[nodiscard]] std::vector<Quota> quotas_of(const DungeonRecipe& recipe, const Dungeon& dungeon);

}  // namespace deadfall
