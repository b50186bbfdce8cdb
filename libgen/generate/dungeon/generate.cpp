#include "libgen/generate/dungeon/generate.hpp"

#include <fmt/core.h>

#include <utility>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/generate/dungeon/cycles/drawn_flow.hpp"
#include "libgen/generate/dungeon/layout/written_flow.hpp"
#include "libgen/generate/dungeon/marks.hpp"
#include "libgen/generate/dungeon/stages.hpp"
#include "libgen/generate/dungeon/trial.hpp"

namespace deadfall {
namespace {

BareDungeon lay_out(const DungeonRecipe& recipe, std::uint64_t seed) {
    return recipe.flow ? lay_out_written_flow(recipe, seed) : lay_out_drawn_flow(recipe, seed);
}

}  // namespace

Dungeon filled(BareDungeon bare, const DungeonRecipe& recipe, std::uint64_t seed) {
    Dungeon dungeon = std::move(bare.dungeon);
    dungeon.name = fmt::format("{} {}", recipe.name, seed);
    dungeon.monsters = recipe.monsters;
    DungeonSite site(dungeon, recipe, seed, bare.sealed);
    name_rooms(site);
    place_furniture(site);
    place_packs(site);
    set_ambushes(site, open_vents(site, lay_ducts(site)));
    for (const std::vector<std::string>& names : bare.patterns) {
        Json& floors = dungeon.generator.has("patterns") ? *dungeon.generator.find("patterns")
                                                         : dungeon.generator.set("patterns", Json::list());
        Json& floor = floors.push(Json::list());
        for (const std::string& name : names) floor.push(name);
    }
    return dungeon;
}

DungeonGenerator::DungeonGenerator(const Recipe& recipe)
    : recipe_(std::make_shared<const DungeonRecipe>(read_dungeon_recipe(recipe))) {
    check_ambushers(recipe, *recipe_);
    if (!recipe_->flow) try_recipe(recipe, *recipe_);
}

Dungeon DungeonGenerator::generate_unrecorded(std::uint64_t seed) const {
    return filled(lay_out(*recipe_, seed), *recipe_, seed);
}

Dungeon DungeonGenerator::generate(std::uint64_t seed) const {
    BareDungeon bare = lay_out(*recipe_, seed);
    // What a flow or a hand-made room brings is not the later stages' to take out.
    const Marks laid_out(bare.dungeon);
    Json sealed = Json::list();
    for (const Square square : bare.sealed) sealed.push(square_json(square));
    Dungeon dungeon = filled(std::move(bare), *recipe_, seed);
    const Json notes = std::exchange(dungeon.generator, generator_record(recipe_->settings, seed));
    for (const JsonMember& note : notes.members()) dungeon.generator.append(note);
    if (sealed.size() > 0) dungeon.generator.set("handmade_rooms", std::move(sealed));
    dungeon.generator.set("laid", Marks(dungeon).without(laid_out).text());
    return dungeon;
}

std::vector<std::string> DungeonGenerator::shortfalls(const Dungeon& dungeon) const {
    return shortfalls_of(*recipe_, dungeon);
}

const Json& DungeonGenerator::settings() const { return recipe_->settings; }
const std::vector<std::string>& DungeonGenerator::warnings() const { return recipe_->warnings; }

}  // namespace deadfall
