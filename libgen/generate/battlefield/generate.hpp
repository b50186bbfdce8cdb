#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/generate/recipe.hpp"
#include "libgen/terrain/heightmap_options.hpp"

namespace deadfall {

[[nodiscard]] const Shape& battlefield_recipe_shape();
[[nodiscard]] const RecipeFormat& battlefield_recipe_format();

struct BattlefieldRecipe;

// One whole number that describes a generated map. Every map has the same names in the same order.
struct BattlefieldMetric {
    std::string_view name;
    std::string_view description;
    std::int64_t value = 0;
};

struct GeneratedBattlefield {
    Battlefield battlefield;  // its map.source is the file to write, `generator` record included
    std::vector<BattlefieldMetric> metrics;
};

// The names and descriptions, with every value 0.
[[nodiscard]] std::vector<BattlefieldMetric> battlefield_metrics();

// A recipe read and checked once, then used for any number of seeds, from any number of threads.
class BattlefieldGenerator {
public:
    // Throws ImpossibleSetting if no map can be made from the recipe.
    // With a `heightmap.file`, the map is laid on that ground and takes its size. Its "heightmap" key is then
    // `heightmap` as given, so whoever saves the map must make `file` relative to it. Throws Error if it is unreadable.
    explicit BattlefieldGenerator(const Recipe& recipe, const HeightmapOptions& heightmap = {});

    // Every trap and hill cache of the result hits, and all bases connect. Throws an Error that names what could not
    // be met once the recipe's attempts are used up.
    [[nodiscard]] GeneratedBattlefield generate(std::uint64_t seed) const;

    // The resolved recipe as it is recorded in a map, a heightmap with its hash.
    [[nodiscard]] const Json& settings() const;
    // What the designer should be told once: how a heightmap was read, and that the game cannot load such a map.
    [[nodiscard]] const std::vector<std::string>& notes() const;

private:
    std::shared_ptr<const BattlefieldRecipe> recipe_;
};

}  // namespace deadfall
