#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libgen/generate/dungeon/dungeon_recipe.hpp"

// The parts of read_dungeon_recipe(), in the order that it calls them.
namespace deadfall::recipe_reading {

// The keys that an entry of `floor_settings` may hold, besides `base`.
inline constexpr std::array<std::string_view, 9> floor_keys{"rooms", "corridors", "loops", "locks", "patterns",
                                                            "roles", "furniture", "packs", "ducts"};

[[nodiscard]] std::vector<std::string_view> keys_of(const Json& table);
// `list` is the setting that names `name`, which is not among `known`.
[[noreturn]] void refuse_name(const Recipe& recipe, std::string_view list, std::string_view what, std::string_view name,
                              const std::vector<std::string_view>& known);
// `key` is dotted, and names a list of two whole numbers.
[[nodiscard]] CountRange read_extent(const Recipe& recipe, std::string_view key, const Json& pair);
// Throws unless `number`, which `key` gives, is that of one of the floors.
[[nodiscard]] int floor_named(const Recipe& recipe, std::string_view key, std::string_view number,
                              const DungeonRecipe& read);

// Sets `monsters`, `bestiary` and `threat_curve`. `own` are a drawn dungeon's monsters.
void read_bestiary(const Recipe& recipe, std::vector<Monster> own, DungeonRecipe& read);
// Throws unless the monster is known and can stand on a square. `key` is the setting that names it.
void check_pack_member(const Recipe& recipe, const DungeonRecipe& read, std::string_view key, const std::string& name);
// Sets `floor_recipes` and `floor_recipe_index`.
void read_floor_recipes(const Recipe& recipe, DungeonRecipe& read);
// Sets `loot`, and checks the roles that it and the bestiary name.
void read_loot(const Recipe& recipe, DungeonRecipe& read);

}  // namespace deadfall::recipe_reading
