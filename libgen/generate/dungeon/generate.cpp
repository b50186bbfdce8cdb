#include "libgen/generate/dungeon/generate.hpp"

#include <fmt/core.h>

#include "libgen/generate/dungeon/layout.hpp"
#include "libgen/generate/dungeon/marks.hpp"
#include "libgen/generate/dungeon/stages.hpp"

namespace deadfall {
namespace {

Dungeon filled(Layout layout, const DungeonRecipe& recipe, std::uint64_t seed) {
    Dungeon dungeon = std::move(layout.dungeon);
    dungeon.name = fmt::format("{} {}", recipe.name, seed);
    dungeon.monsters = recipe.monsters;
    Site site(dungeon, recipe, seed, std::move(layout.walks));
    name_rooms(site);
    place_furniture(site);
    place_packs(site);
    set_ambushes(site, open_vents(site, lay_ducts(site)));
    return dungeon;
}

}  // namespace

DungeonGenerator::DungeonGenerator(const Recipe& recipe)
    : recipe_(std::make_shared<const DungeonRecipe>(read_dungeon_recipe(recipe))) {
    check_ambushers(recipe, recipe_->monsters);
    check_space(recipe, *recipe_);
}

Dungeon DungeonGenerator::generate_unrecorded(std::uint64_t seed) const {
    return filled(lay_out(*recipe_, seed), *recipe_, seed);
}

Dungeon DungeonGenerator::generate(std::uint64_t seed) const {
    Layout layout = lay_out(*recipe_, seed);
    const Marks in_handmade_rooms(layout.dungeon);
    Dungeon dungeon = filled(std::move(layout), *recipe_, seed);
    dungeon.generator = generator_record(recipe_->settings, seed);
    dungeon.generator.set("laid", Marks(dungeon).without(in_handmade_rooms).text());
    return dungeon;
}

const Json& DungeonGenerator::settings() const { return recipe_->settings; }
double DungeonGenerator::vent_chance() const { return recipe_->ducts.vent_chance; }
double DungeonGenerator::ambush_chance() const { return recipe_->ducts.ambush_chance; }
const std::vector<std::string>& DungeonGenerator::warnings() const { return recipe_->warnings; }

std::vector<std::string> DungeonGenerator::sheets() const {
    std::vector<std::string> files;
    for (const HandmadeRoom& room : recipe_->handmade) files.push_back(room.file);
    return files;
}

}  // namespace deadfall
