#include "libgen/generate/dungeon/generate.hpp"

#include <fmt/core.h>

#include "libgen/generate/dungeon/layout.hpp"
#include "libgen/generate/dungeon/stages.hpp"

namespace deadfall {

DungeonGenerator::DungeonGenerator(const Recipe& recipe)
    : recipe_(std::make_shared<const DungeonRecipe>(read_dungeon_recipe(recipe))) {
    check_ambushers(recipe, recipe_->monsters);
    check_space(recipe, *recipe_);
}

Dungeon DungeonGenerator::generate_unrecorded(std::uint64_t seed) const {
    Layout layout = lay_out(*recipe_, seed);
    Dungeon dungeon = std::move(layout.dungeon);
    dungeon.name = fmt::format("{} {}", recipe_->name, seed);
    dungeon.monsters = recipe_->monsters;
    Site site(dungeon, *recipe_, seed, std::move(layout.walks));
    name_rooms(site);
    place_furniture(site, Furnished::GivenLoot);
    place_packs(site);
    const std::vector<VentPlace> places = lay_ducts(site, std::vector(dungeon.floors.size(), recipe_->area_scale()));
    set_ambushes(site, open_vents(site, places));
    return dungeon;
}

Dungeon DungeonGenerator::generate(std::uint64_t seed) const {
    Dungeon dungeon = generate_unrecorded(seed);
    dungeon.generator = generator_record(recipe_->settings, seed);
    return dungeon;
}

const Json& DungeonGenerator::settings() const { return recipe_->settings; }
double DungeonGenerator::vent_chance() const { return recipe_->ducts.vent_chance; }
double DungeonGenerator::ambush_chance() const { return recipe_->ducts.ambush_chance; }

}  // namespace deadfall
