#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/generate/dungeon/recipe_reading.hpp"
#include "libgen/generate/dungeon/stages.hpp"
#include "libgen/generate/recipe_values.hpp"

namespace deadfall {

const Role* FloorRecipe::find_role(std::string_view name) const {
    const auto found = std::ranges::find(roles, name, &Role::name);
    return found == roles.end() ? nullptr : &*found;
}

int FloorRecipe::pitch() const {
    const double corridor = 2 + (corridors.length.low + corridors.length.high) / 2.0;
    const double gap = corridors.direct_chance + (1 - corridors.direct_chance) * corridor;
    return static_cast<int>((rooms.side.low + rooms.side.high) / 2.0 + gap);
}

namespace recipe_reading {
namespace {

// Ducts need rooms to join, and a climbing one needs a room to itself that no pack stands in.
constexpr double most_ducts_per_room = 0.6;
constexpr double most_climbing_ducts_per_room = 0.3;

RoomParams read_rooms(const Recipe& recipe, int floor_side) {
    const Json& rooms = recipe.settings["rooms"];
    RoomParams params{.per_floor = rooms["per_floor"].number(),
                      .side = read_extent(recipe, "rooms.side", rooms["side"]),
                      .halls = rooms["halls"].number(),
                      .hall_side = read_extent(recipe, "rooms.hall_side", rooms["hall_side"]),
                      .dead_end_share = rooms["dead_end_share"].number(),
                      .closet_chance = rooms["closet_chance"].number(),
                      .row_chance = rooms["row_chance"].number(),
                      .symmetry = rooms["symmetry"].number()};
    int total_weight = 0;
    for (std::size_t shape = 0; shape < room_shape_names.size(); ++shape) {
        total_weight += params.shape_weights[shape] = rooms["shapes"][room_shape_names[shape]].small_integer();
    }
    if (total_weight == 0) throw ImpossibleSetting(recipe, "rooms.shapes.box", "every other shape is 0 too", "1");
    const int longest = longest_room_side(floor_side);
    if (params.side.low > longest) {
        throw ImpossibleSetting(recipe, "rooms.side",
                                fmt::format("a room's side is at most a quarter of the floor's {} squares", floor_side),
                                fmt::format("3,{}", longest));
    }
    params.side.high = std::min(params.side.high, longest);
    return params;
}

CorridorParams read_corridors(const Recipe& recipe) {
    const Json& corridors = recipe.settings["corridors"];
    return {.length = read_extent(recipe, "corridors.length", corridors["length"]),
            .width = corridors["width"].small_integer(),
            .direct_chance = corridors["direct_chance"].number(),
            .bend_chance = corridors["bend_chance"].number(),
            .avenue_chance = corridors["avenue_chance"].number(),
            .door_chance = corridors["door_chance"].number()};
}

DuctParams read_ducts(const Recipe& recipe, double rooms_per_floor) {
    const Json& ducts = recipe.settings["ducts"];
    const DuctParams params{.per_floor = ducts["per_floor"].number(),
                            .climbing_share = ducts["climbing_share"].number(),
                            .between_floors_share = ducts["between_floors_share"].number(),
                            .longest = ducts["longest"].small_integer(),
                            .vent_chance = ducts["vent_chance"].number(),
                            .ambush_chance = ducts["ambush_chance"].number()};
    double most = rooms_per_floor * most_ducts_per_room;
    if (params.climbing_share > 0)
        most = std::min(most, rooms_per_floor * most_climbing_ducts_per_room / params.climbing_share);
    most = std::ceil(most);
    if (params.per_floor <= most) return params;
    throw ImpossibleSetting(
        recipe, "ducts.per_floor",
        fmt::format("at {} for `rooms.per_floor` there is no place for so many, with {} of them climbing",
                    decimal(rooms_per_floor), decimal(params.climbing_share)),
        decimal(most));
}

// On squares smaller than the usual, a piece that is too deep is left out where it would stand.
FurnitureKind read_kind(const Recipe& recipe, std::string_view list, std::string_view name, bool along_wall) {
    const Json& kinds = recipe.settings["furniture"]["kinds"];
    if (!kinds.has(name)) refuse_name(recipe, list, "in `furniture.kinds`", name, keys_of(kinds));
    const Json& size = kinds[name];
    FurnitureKind kind{std::string(name), {size.at(0).number(), size.at(1).number(), size.at(2).number()}};
    const double deepest_m = deepest_wall_furniture_m(std::max(default_square_m, recipe.settings["square_m"].number()));
    if (!along_wall || kind.size_m.z <= deepest_m + fit_tolerance_m) return kind;
    throw ImpossibleSetting(
        recipe, fmt::format("furniture.kinds.{}", printable(name)),
        fmt::format("it stands along a wall, and would block the way at over {} m from it", decimal(deepest_m)),
        fmt::format("{},{},{}", decimal(kind.size_m.x), decimal(kind.size_m.y), decimal(deepest_m)));
}

Role read_role(const Recipe& recipe, const JsonMember& entry) {
    const Json& given = entry.value;
    Role role{
        .name = entry.key,
        .place = static_cast<RoomPlace>(std::ranges::find(place_names, given["place"].text()) - place_names.begin()),
        .weight = given["weight"].small_integer(),
        .pack_chance = given["pack_chance"].number(),
        .chests = given["chests"].small_integer()};
    for (const Json& name : given["furniture"].items()) {
        role.along_walls.push_back(read_kind(recipe, "roles." + entry.key + ".furniture", name.text(), true));
    }
    for (const Json& name : given["centrepieces"].items()) {
        role.centrepieces.push_back(read_kind(recipe, "roles." + entry.key + ".centrepieces", name.text(), false));
    }
    return role;
}

PackParams read_packs(const Recipe& recipe, const DungeonRecipe& read) {
    const Json& packs = recipe.settings["packs"];
    PackParams params{.frequency = packs["frequency"].number(),
                      .size = read_extent(recipe, "packs.size", packs["size"])};
    for (const auto& [key, names] : {std::pair("monsters", &params.monsters), {"boss", &params.boss}}) {
        for (const Json& name : packs[key].items()) {
            check_pack_member(recipe, read, fmt::format("packs.{}", key), name.text());
            names->push_back(name.text());
        }
    }
    return params;
}

FloorRecipe read_floor_recipe(const Recipe& recipe, const DungeonRecipe& read) {
    const Json& settings = recipe.settings;
    const bool fits_flow = read.width == DungeonRecipe::fit;
    const int floor_side = fits_flow ? limits::dungeon_side_squares : std::min(read.width, read.depth);
    FloorRecipe floor{.rooms = read_rooms(recipe, floor_side), .corridors = read_corridors(recipe)};
    floor.loops_per_floor = settings["loops"]["per_floor"].number();
    floor.locks_per_floor =
        static_cast<int>(std::ceil(settings["locks"]["per_floor"].number() * std::min(1.0, read.area_scale())));
    for (const Pattern& pattern : read.patterns)
        floor.pattern_weights.push_back(settings["patterns"][pattern.name]["weight"].small_integer());
    for (const JsonMember& entry : settings["roles"].members()) floor.roles.push_back(read_role(recipe, entry));
    floor.furniture_density = settings["furniture"]["density"].number();
    floor.chest = read_kind(recipe, "furniture", "chest", true);
    floor.packs = read_packs(recipe, read);
    floor.ducts = read_ducts(recipe, floor.rooms.per_floor);
    floor.stamps = make_stamp_pools(floor.rooms, floor_side);
    return floor;
}

// The recipe as it is on one floor: that floor's `base` over the recipe's own keys, and its keys over both.
Recipe on_its_floor(const Recipe& recipe, const JsonMember& entry) {
    const Shape& shape = dungeon_recipe_shape();
    const std::string key = "floor_settings." + entry.key;
    Recipe floor = recipe;
    if (const Json& base = entry.value["base"]; base.is_text()) {
        const std::vector<std::string> built_in = built_in_recipes(dungeon_recipe_format());
        const std::vector<std::string_view> names(built_in.begin(), built_in.end());
        if (std::ranges::count(names, base.text()) == 0)
            refuse_name(recipe, key + ".base", "a built-in recipe", base.text(), names);
        Json under = resolve_recipe(dungeon_recipe_format(), RecipeRequest{base.text()}).settings;
        // A base gives the floor its build, and never brings back monsters that the recipe has left out.
        if (!recipe.settings["built_in_monsters"].boolean()) under.find("packs")->erase("monsters");
        for (const std::string_view each : floor_keys)
            floor.settings.set(each, overlaid(floor.settings[each], under[each], shape.field(each).shape));
    }
    for (const JsonMember& pattern : entry.value["patterns"].members()) {
        const Json& known = recipe.settings["patterns"];
        if (!known.has(pattern.key))
            refuse_name(recipe, key + ".patterns", "in `patterns`", pattern.key, keys_of(known));
    }
    floor.settings = canonical(overlaid(std::move(floor.settings), entry.value, shape), shape);
    return floor;
}

}  // namespace

void read_floor_recipes(const Recipe& recipe, DungeonRecipe& read) {
    read.floor_recipes.push_back(read_floor_recipe(recipe, read));
    for (const JsonMember& entry : recipe.settings["floor_settings"].members()) {
        const int floor = floor_named(recipe, "floor_settings", entry.key, read);
        const Recipe own = on_its_floor(recipe, entry);
        try {
            read.floor_recipes.push_back(read_floor_recipe(own, read));
        } catch (const ImpossibleSetting& setting) {
            throw ImpossibleSetting(setting, fmt::format("floor_settings.{}.", entry.key));
        }
        read.floor_recipe_index[static_cast<std::size_t>(floor)] =
            static_cast<std::uint8_t>(read.floor_recipes.size() - 1);
    }
}

}  // namespace recipe_reading
}  // namespace deadfall
