#include "libgen/generate/battlefield/battlefield_recipe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/battlefield/own_ground.hpp"
#include "libgen/generate/battlefield/refusals.hpp"

namespace deadfall {
namespace {

// An attempt on a heightmap costs routes across all of it, so a large one gets fewer.
constexpr int most_cells_over_all_attempts = 200'000'000;

std::vector<Field> landscape_fields() {
    using namespace shape;
    return {
        {"hills",
         object({{"density", number(0, 2),
                  "How many hills there are, as a multiple of the usual number. High paths and a central hill are "
                  "always there. Above 1 it needs 240 cells on both sides, or 160 in `hills`.",
                  1.0}}),
         "The ramped hills."},
        {"mountains",
         object({{"chance", number(0, 1),
                  "The chance that mountains frame a `hills` map. To be changed, it needs 128 cells on both sides. A "
                  "`pass` always has them.",
                  0.6}}),
         "The mountains round a skirmish."},
        {"river",
         object(
             {{"chance", number(0, 1),
               fmt::format("The chance of a river. A `pass` needs {} cells on both sides for one. A `hills` map needs "
                           "2 seats and {}, or 4 seats and {}.",
                           smallest_torrent_side_cells, smallest_river_side_cells(2), smallest_river_side_cells(4)),
               0.4}}),
         "The river, its bridges and its ford."},
        {"forests",
         object({{"density", number(0, 3), "How much forest there is, as a multiple of the usual amount.", 1.0}}),
         "The forests."},
        {"gorge",
         object({{"winding", number(0, 1), "How far the gorge swings from side to side: 0 is straight.", 0.8},
                 {"narrows_m", number(8, 16), "The width aimed for at each narrows, in metres.", 10.0}}),
         "The gorge of a `pass`."},
    };
}

Shape make_shape() {
    using namespace shape;
    std::vector<Field> fields{
        {"size", list(integer(smallest_generated_side_cells, largest_generated_side_cells), 2, 2),
         "Cells along x and z, each a metre wide. A heightmap brings its own size.", Json::list({320, 320})},
        {"layout", choice({"pass", "hills"}), "`pass` is a gorge between two camps, and `hills` an open skirmish.",
         "pass"},
        {"coord_system", choice({"grid", "world"}), "How the map file gives positions. The map is the same in both.",
         "grid"},
        {"seats", either({integer(2, 4), choice({"any"})}),
         "How many bases there are. With `any` the seed picks. A `pass` has 2.", "any"},
        {"ground_type", choice({"any", "forest_mud", "grass_dry", "soil_rocky", "alpine_mix", "soil_fertile"}),
         "The game's look for the ground. With `any` the seed picks a lowland one.", "alpine_mix"},
        {"snow", boolean(), "Whether snow falls.", true},
        {"mission", boolean(),
         "Gives the map the commanders and the scripted trap that its mission needs. --mission sets it.", false},
    };
    for (Field& field : landscape_fields()) fields.push_back(std::move(field));
    fields.push_back({"traps", object({{"boulders", integer(1, 24), "Boulders in each trap's volley.", 6}}),
                      "The authored traps. Hill caches have the game's own figures."});
    fields.push_back({"attempts", integer(1, 200), "How many layouts a seed may try before it fails.", 40});
    fields.push_back(
        {"heightmap_hash", text(), "Recorded for a map that was laid on a heightmap, which it then needs again."});
    return recipe_shape("battlefield-recipe", std::move(fields));
}

}  // namespace

const Shape& battlefield_recipe_shape() {
    static const Shape shape = make_shape();
    return shape;
}

const RecipeFormat& battlefield_recipe_format() {
    static const RecipeFormat format{"battlefield", "pass", &battlefield_recipe_shape()};
    return format;
}

double BattlefieldRecipe::short_side_m() const { return std::min(frame.width, frame.height) * frame.tile_size_m; }

bool BattlefieldRecipe::is_oblong() const {
    return 2 * std::max(frame.width, frame.height) >= 3 * std::min(frame.width, frame.height);
}

bool BattlefieldRecipe::has_room_for_river(int between_seats) const {
    if (layout == BattlefieldLayout::Pass) return short_side_m() >= smallest_torrent_side_cells;
    return between_seats != 3 && short_side_m() >= smallest_river_side_cells(between_seats);
}

BattlefieldRecipe read_battlefield_recipe(const Recipe& recipe, const HeightmapOptions& heightmap,
                                          std::shared_ptr<const Game> game) {
    const Json& settings = recipe.settings;
    BattlefieldRecipe read{
        .name = settings["name"].text(),
        .frame = {.system = settings["coord_system"].text() == "world" ? CoordSystem::World : CoordSystem::Grid,
                  .width = settings["size"].at(0).small_integer(),
                  .height = settings["size"].at(1).small_integer()},
        .layout = settings["layout"].text() == "hills" ? BattlefieldLayout::Hills : BattlefieldLayout::Pass,
        .snow = settings["snow"].boolean(),
        .mission = settings["mission"].boolean(),
        .hill_density = settings["hills"]["density"].number(),
        .mountain_chance = settings["mountains"]["chance"].number(),
        .river_chance = settings["river"]["chance"].number(),
        .forest_density = settings["forests"]["density"].number(),
        .gorge_winding = settings["gorge"]["winding"].number(),
        .narrows_m = settings["gorge"]["narrows_m"].number(),
        .trap_boulders = settings["traps"]["boulders"].small_integer(),
        .attempts = settings["attempts"].small_integer(),
        .game = std::move(game),
        .settings = settings};
    read.river_asked_for = read.river_chance > 0 && !has_usual_value(recipe, "river", "chance");
    if (settings["seats"].is_number()) read.seats = settings["seats"].small_integer();
    if (settings["ground_type"].text() != "any") read.ground_type = settings["ground_type"].text();
    if (!heightmap.file.empty()) {
        read.own_ground = std::make_shared<const OwnGround>(survey_own_ground(heightmap, read.game, read.notes));
        const GridFrame frame = read.own_ground->bare.ground.frame();
        read.frame = {read.frame.system, frame.width, frame.height, frame.cell_m};
        read.attempts = std::min(read.attempts, 1 + most_cells_over_all_attempts / (frame.width * frame.height));
        read.settings.set("heightmap_hash", read.own_ground->hash);
    }
    if (settings.has("heightmap_hash") &&
        (!read.own_ground || settings["heightmap_hash"].text() != read.own_ground->hash)) {
        throw Error(
            fmt::format("{}: this recipe was made for {}", printable(recipe.file.empty() ? read.name : recipe.file),
                        read.own_ground ? "other heights" : "a heightmap"),
            "give the same --heightmap and reading flags, or take `heightmap_hash` out of the recipe");
    }
    refuse_unmet_settings(recipe, read);
    return read;
}

}  // namespace deadfall
