#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/generate/recipe.hpp"

namespace deadfall {

[[nodiscard]] const Shape& dungeon_recipe_shape();
[[nodiscard]] const RecipeFormat& dungeon_recipe_format();

struct DungeonRecipe;

// A recipe read and checked once, then used for any number of seeds, from any number of threads.
class DungeonGenerator {
public:
    // Reads the recipe's hand-made rooms. Throws ImpossibleSetting or Error if no dungeon can be made from it.
    explicit DungeonGenerator(const Recipe& recipe);

    // The whole dungeon, with its `generator` record.
    [[nodiscard]] Dungeon generate(std::uint64_t seed) const;
    // The same with only its patterns for a record, since the rest costs more to copy than a floor does to make: for
    // sweeps.
    [[nodiscard]] Dungeon generate_unrecorded(std::uint64_t seed) const;

    // A warning for each count, such as loops, of which a dungeon from this generator has far fewer than were asked
    // for.
    [[nodiscard]] std::vector<std::string> shortfalls(const Dungeon& dungeon) const;

    // The resolved recipe as it is recorded in a map, outside files with their hashes.
    [[nodiscard]] const Json& settings() const;
    // What the designer should be told once.
    [[nodiscard]] const std::vector<std::string>& warnings() const;

private:
    std::shared_ptr<const DungeonRecipe> recipe_;
};

}  // namespace deadfall
