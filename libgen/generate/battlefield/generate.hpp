#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/generate/recipe.hpp"
#include "libgen/terrain/heightmap_options.hpp"

namespace deadfall {

[[nodiscard]] const Shape& battlefield_recipe_shape();
[[nodiscard]] const RecipeFormat& battlefield_recipe_format();

struct BattlefieldRecipe;

struct GeneratedBattlefield {
    Battlefield battlefield;  // its map.source is the file to write, `generator` record included
    // If the recipe has `mission`, a mission that plays the map. Whoever saves the two must set its `map_path`.
    Json mission;
    std::vector<std::string> shortfalls;  // for the designer: each setting that this seed falls well short of
};

// A recipe read and checked once, then used for any number of seeds, from any number of threads.
class BattlefieldGenerator {
public:
    // Throws ImpossibleSetting for a setting that cannot be met. Traps are aimed and proven with the figures of `game`.
    // With a `heightmap.file`, the map is laid on that ground and takes its size. Its "heightmap" key is then
    // `heightmap` as given, so whoever saves the map must make `file` relative to it. Throws Error if it is unreadable.
    explicit BattlefieldGenerator(const Recipe& recipe, const HeightmapOptions& heightmap = {},
                                  std::shared_ptr<const Game> game = built_in_game());

    // Every trap and hill cache of the result hits, and all bases connect. Throws an Error that names what could not
    // be met once the recipe's attempts are used up.
    [[nodiscard]] GeneratedBattlefield generate(std::uint64_t seed) const;

    // The resolved recipe as it is recorded in a map, a heightmap with its hash.
    [[nodiscard]] const Json& settings() const;
    // What the designer should be told once, such as how a heightmap was read.
    [[nodiscard]] const std::vector<std::string>& notes() const;

private:
    std::shared_ptr<const BattlefieldRecipe> recipe_;
};

}  // namespace deadfall
