#include <algorithm>
#include <utility>

#include "libgen/core/limits.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/generate/dungeon/flow/flow_reader.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/generate/dungeon/recipe_reading.hpp"

// Every key of a dungeon recipe. The defaults are the built-in recipe `keep`.
namespace deadfall {
namespace {

constexpr int smallest_floor_squares = 16;
constexpr int most_weight = 1000;
constexpr int most_rerolls = 1'000'000;
constexpr int most_handmade_rooms = 64;
constexpr double least_generated_square_m = 2;  // a crawl and a vent must fit in one
constexpr double least_generated_ceiling_m = 2;
constexpr double highest_generated_storey_m = 20;

// The built-in tables are JSON, so that they read here as they do in a designer's file.
constexpr std::string_view built_in_roles = R"({
  "lift": {"place": "lift", "furniture": ["bench"], "pack_chance": 0},
  "entrance": {"place": "lift", "weight": 0, "furniture": ["bench"], "pack_chance": 0},
  "goal": {"place": "goal", "furniture": ["statue", "brazier"], "pack_chance": 1},
  "vault": {"place": "key", "furniture": ["safe", "shelf"], "pack_chance": 0.6},
  "hall": {"place": "hall", "furniture": ["brazier", "statue", "bench"], "pack_chance": 0.4},
  "barracks": {"weight": 2, "furniture": ["bunk", "rack"], "pack_chance": 0.7},
  "guardroom": {"weight": 2, "furniture": ["rack", "bench"], "centrepieces": ["table"], "pack_chance": 0.8},
  "gallery": {"weight": 3, "furniture": ["statue"], "pack_chance": 0.1},
  "library": {"weight": 1, "furniture": ["shelf", "shelf"], "centrepieces": ["table"], "pack_chance": 0.2},
  "store": {"weight": 2, "furniture": ["crate", "barrel"], "pack_chance": 0.1},
  "ossuary": {"weight": 0, "furniture": ["urn", "coffin"], "pack_chance": 0.4},
  "den": {"weight": 0, "furniture": ["bones", "rubble"], "pack_chance": 0.4},
  "lair": {"weight": 0, "furniture": ["bones", "rack"], "pack_chance": 1},
  "treasury": {"place": "dead_end", "weight": 0, "furniture": ["safe"], "chests": 2},
  "shrine": {"place": "dead_end", "furniture": ["brazier"], "centrepieces": ["altar"], "pack_chance": 0.2},
  "armoury": {"place": "dead_end", "furniture": ["rack", "crate"], "pack_chance": 0.4},
  "tomb": {"place": "dead_end", "weight": 0, "furniture": ["urn"], "centrepieces": ["sarcophagus"]},
  "closet": {"place": "closet", "furniture": ["barrel"]},
  "cell": {"place": "closet", "weight": 0, "furniture": ["bunk"]},
  "niche": {"place": "closet", "weight": 0, "furniture": ["coffin"]}
})";

constexpr std::string_view built_in_furniture = R"({
  "altar": [2, 1, 1.2], "barrel": [0.8, 1.1, 0.8], "bench": [2.2, 0.5, 0.5], "bones": [1.4, 0.4, 0.9],
  "brazier": [0.7, 1.2, 0.7], "bunk": [2.1, 1.6, 0.9], "chest": [1.2, 0.7, 0.7], "coffin": [2.1, 0.7, 0.8],
  "crate": [1, 1, 1], "rack": [2, 1.8, 0.4], "rubble": [1.8, 0.6, 1], "safe": [1, 1.4, 0.9],
  "sarcophagus": [2.4, 1.1, 1.2], "shelf": [2.6, 2.2, 0.5], "statue": [0.9, 2.4, 0.9], "table": [2.4, 0.8, 1.4],
  "urn": [0.6, 1, 0.6]
})";

Json json_of(std::string_view text) { return parse_json({}, std::string(text)).root; }
Shape chance() { return shape::number(0, 1); }
Shape weight() { return shape::integer(0, most_weight); }
Shape extent(int min, int max) { return shape::list(shape::integer(min, max), 2, 2); }
Shape names() { return shape::list(shape::text(), 0, 64); }
Shape depths() { return extent(every_depth.low, every_depth.high); }
Shape or_fit(Shape shape) { return shape::either({std::move(shape), shape::choice({"fit"})}); }

// For settings that lie over others, where a key that is left out must stay out.
Shape without_defaults(Shape shape) {
    for (Field& field : shape.fields) {
        field.fallback = {};
        field.shape = without_defaults(std::move(field.shape));
    }
    for (Shape& inner : shape.inner) inner = without_defaults(std::move(inner));
    return shape;
}

Shape room_shapes() {
    return shape::object({
        {"box", weight(), "Plain rectangles.", 5},
        {"pillared", weight(), "Rectangles with rows of pillars.", 1},
        {"l", weight(), "L shapes.", 2},
        {"t", weight(), "T shapes.", 2},
        {"cross", weight(), "Crosses.", 1},
        {"round", weight(), "Round rooms.", 2},
        {"apse", weight(), "Rectangles with one round end.", 1},
        {"cave", weight(), "Rough chambers.", 0},
    });
}

Shape rooms() {
    return shape::object({
        {"per_floor", shape::number(1, 100),
         "Rooms on a floor of 48 x 48 squares. The count grows with the area, and floors differ by up to 12%.", 15},
        {"side", extent(3, 30),
         "The shortest and longest side of an ordinary room, in squares, held to a quarter of the floor's.",
         Json::list({4, 8})},
        {"halls", shape::number(0, 20), "Halls on a floor of 48 x 48 squares, at most one to a loop.", 1},
        {"hall_side", extent(5, 40), "The shortest and longest side of a hall, held to a third of the floor's.",
         Json::list({11, 13})},
        {"dead_end_share", shape::number(0, 0.8), "The share of rooms that have one way in.", 0.27},
        {"closet_chance", chance(), "The chance that a dead end is a closet, of 3 x 3 squares or less.", 0.5},
        {"row_chance", chance(), "The chance that a long corridor or room is lined with closets.", 0.15},
        {"symmetry", chance(), "The chance that a wall has a middle square, and that a door stands there.", 0.75},
        {"shapes", room_shapes(), "How often each shape is drawn, by weight."},
    });
}

Shape corridors() {
    return shape::object({
        {"length", extent(1, 24), "The shortest and longest corridor to a new room, in squares.", Json::list({2, 6})},
        {"width", shape::integer(1, 3), "Squares across a corridor. Doors and stairs are always one.", 1},
        {"direct_chance", chance(), "The chance that two rooms share a wall and a door, with no corridor.", 0.25},
        {"bend_chance", chance(), "The chance that a corridor bends.", 0.25},
        {"avenue_chance", chance(), "The chance that a corridor on a loop is straight and 9 to 13 squares long.", 0.06},
        {"door_chance", chance(), "The chance that a way into a room has a door rather than an open arch.", 0.85},
    });
}

Shape role() {
    return shape::object({
        {"place", shape::choice({place_names.begin(), place_names.end()}),
         "Which rooms can have the role: the lift's, the goal's, one with a key or lever, a hall, one on the way "
         "through, a "
         "dead end or a closet.",
         "through"},
        {"weight", weight(), "How often it is drawn, against the other roles for its place.", 1},
        {"furniture", names(), "The kinds that stand along its walls, a wall to each.", Json::list()},
        {"centrepieces", names(), "The kinds of which one stands in its middle.", Json::list()},
        {"pack_chance", chance(), "The chance that it holds a pack. The lift's room and closets never do.", 0.3},
        {"chests", shape::integer(0, 4), "The chests that it holds. A dead end with no key or lever has at least one.",
         0},
    });
}

Shape furniture() {
    return shape::object({
        {"density", chance(), "How much of a furnished wall is filled. At 0 only the chests are left.", 0.4},
        {"kinds", shape::table(shape::list(shape::number(0.1, 2.8), 3, 3)),
         "Each kind's size in metres: along the wall, up, and out from the wall (1 at most, except for centrepieces).",
         json_of(built_in_furniture)},
    });
}

Shape packs() {
    return shape::object({
        {"frequency", shape::number(0, 10),
         "Multiplies every role's `pack_chance`. However high it is, about 40% of rooms stay free for ambushes.", 1},
        {"size", extent(1, 8), "The members of the first pack on the way, and of the last.", Json::list({1, 4})},
        {"monsters", names(),
         "The monsters that packs are made of. An empty list means all of them. An ambush takes any monster that fits "
         "a crawl.",
         Json::list()},
        {"boss", shape::list(shape::text(), 0, 8),
         "The members of a pack that guards the last room of the floor's way.", Json::list()},
    });
}

Shape ducts() {
    return shape::object({
        {"per_floor", shape::number(0, 100), "Ducts on a floor of 48 x 48 squares. The count grows with the area.", 3},
        {"climbing_share", chance(), "The share of ducts that climb.", 0.67},
        {"between_floors_share", chance(), "The share of climbing ducts that try to end on the floor above.", 0.4},
        {"longest", shape::integer(3, 40), "The longest level run of a duct, in squares.", 12},
        {"vent_chance", chance(), "The chance that a climbing duct starts at a ceiling vent.", 0.4},
        {"ambush_chance", chance(), "The chance that a vent holds an ambush.", 0.6},
    });
}

Shape handmade_room() {
    return shape::object({
        shape::required("sheet", shape::text(), "The sheet that the room is drawn on, relative to this recipe."),
        {"role", shape::text(), "A role from `roles`, such as `goal`. With none, the room is a dead end.", ""},
        {"use", shape::choice({"must", "may"}), "`must`: once in every dungeon. `may`: by `chance`.", "must"},
        {"chance", chance(), "For `may`, the chance that a floor has the room, where there is space.", 0.5},
        {"floor", shape::integer(0, limits::dungeon_floors - 1), "The one floor that may have it."},
    });
}

Shape rerolls() {
    const Shape count = shape::integer(0, most_rerolls);
    return shape::object({
        {"layout", shape::table(count), "By floor number: which draw of that floor's layout to take.", Json::object()},
        {"locks", count, "Which draw to take of the locks' doors, and of the places of their keys and levers.", 0},
        {"furniture", count, "Which draw of the furniture to take.", 0},
        {"packs", count, "Which draw of the packs to take.", 0},
        {"ducts", count, "Which draw of the ducts and their vents to take.", 0},
        {"ambushes", count, "Which draw of the ambushes to take.", 0},
    });
}

Shape patterns() {
    std::vector<Field> fields{
        {"weight", weight(), "How often it is drawn, against the other patterns that a floor has space for.", 3},
        {"description", shape::text(), "How it plays, in a sentence."}};
    for (Field& field : flow_fields(FlowUse::Pattern)) fields.push_back(std::move(field));
    return shape::table(shape::object(std::move(fields)));
}

Json built_in_weights() {
    Json weights = Json::object();
    for (const JsonMember& pattern : built_in_patterns().members())
        weights.set(pattern.key, Json::object({{"weight", pattern.value["weight"]}}));
    return weights;
}

Shape floor_joins() {
    return shape::object({
        {"stairs", weight(), "How often two floors are joined by stairs.", 3},
        {"lift", weight(), "How often they are joined by a lift.", 2},
        {"both", weight(), "How often they are joined by both.", 1},
        {"descend_chance", chance(), "The chance that a dungeon starts on its top floor and leads down.", 0.4},
    });
}

Shape bestiary() {
    // With no default for `moves`, an entry for a built-in flyer leaves it flying.
    Shape monsters = without_defaults(monsters_shape());
    std::vector<Field>& fields = monsters.inner.front().fields;
    fields.push_back(
        {"threat", shape::number(0, 1'000'000), "How hard it is. The default is its body's volume in cubic metres."});
    fields.push_back({"depth", depths(), "The least and the most floors from the start's that it is met on."});
    fields.push_back({"haunts", names(),
                      "The roles of the rooms that it is met in, by default all. With none, it is met only as a boss "
                      "or in a hand-made room."});
    return monsters;
}

Shape loot_table() {
    return shape::object({
        {"roles", names(), "The roles of the rooms whose chests draw from it. The default is all of them."},
        {"depth", depths(), "The least and the most floors from the start's that it serves."},
        {"count", extent(0, 16), "The fewest and the most items that a chest draws from it.", Json::list({1, 1})},
        {"items", shape::table(weight()), "Each item's weight, by name.", Json::object()},
    });
}

// The keys that may differ from floor to floor.
std::vector<Field> floor_fields() {
    Shape loops =
        shape::object({{"per_floor", shape::number(1, 30),
                        "Loops on a floor of 48 x 48 squares, ducts aside. Every floor has at least one.", 3}});
    Shape locks = shape::object({{"per_floor", shape::integer(0, 6),
                                  "Locked doors on a floor, each with its key or lever. A floor under 48 x 48 squares "
                                  "has fewer, but keeps one.",
                                  1}});
    return {
        {"rooms", rooms(), "How many rooms there are, and their sizes and shapes."},
        {"corridors", corridors(), "How rooms are joined."},
        {"loops", std::move(loops), "Ways round, so that the party need not go back the way it came."},
        {"locks", std::move(locks), "Locks, keys and levers, which give the dungeon its order."},
        {"patterns", patterns(),
         "The small flows that floors are drawn from, by name. Entries add to or change the built-in ones.",
         built_in_weights()},
        {"roles", shape::table(role()), "What rooms are for, by name. Entries add to or change the built-in ones.",
         json_of(built_in_roles)},
        {"furniture", furniture(), "What stands in rooms. Each room's role picks the kinds."},
        {"packs", packs(), "The monsters that stand in rooms."},
        {"ducts", ducts(), "Crawls through the rock, their ceiling vents, and the ambushes in those."},
    };
}

Shape floor_settings() {
    Shape floor = without_defaults(shape::object(floor_fields()));
    // A floor weighs the recipe's patterns, and has none of its own.
    std::ranges::find(floor.fields, "patterns", &Field::key)->shape.inner.front().fields.resize(1);
    floor.fields.push_back(
        {"base", shape::text(), "A built-in recipe whose keys this floor takes in place of this recipe's."});
    return shape::table(std::move(floor));
}

Shape build_recipe_shape() {
    std::vector<Field> fields{
        {"size", or_fit(extent(smallest_floor_squares, limits::dungeon_side_squares)),
         "The width and depth of each floor, in squares. With a `flow`, the default is `fit`.", Json::list({48, 48})},
        {"floors", or_fit(shape::integer(1, limits::dungeon_floors)),
         "How many floors there are. With a `flow`, the default is `fit`.", 3},
        {"square_m", shape::number(least_generated_square_m, limits::largest_square_m), "The side of a square.",
         default_square_m},
        {"ceiling_m", shape::number(least_generated_ceiling_m, highest_generated_storey_m),
         "From a floor up to its ceiling.", default_ceiling_m},
        {"storey_m", shape::number(least_generated_ceiling_m, highest_generated_storey_m),
         "From one floor up to the next.", default_storey_m},
        {"flow", shape::object(flow_fields(FlowUse::Whole)),
         "Exactly what leads to what. Without it, a flow is drawn from `patterns`."},
        {"floor_joins", floor_joins(), "How the floors of a drawn flow are joined."},
    };
    for (Field& field : floor_fields()) fields.push_back(std::move(field));
    fields.insert(
        fields.end(),
        {
            {"floor_settings", floor_settings(), "By floor number: the keys that differ on that floor.",
             Json::object()},
            {"monsters", bestiary(), "Monsters that add to or change the built-in ones, by name.", Json::object()},
            {"built_in_monsters", shape::boolean(),
             "Whether built-in monsters that `monsters` does not name are met too.", true},
            {"threat_curve", shape::list(chance(), 1, 64),
             "How hard packs are, from 0 to 1, at even steps from the first on the way to the last.",
             Json::list({0, 1})},
            {"loot", shape::table(loot_table()),
             "Tables of what chests hold, by name. A chest draws from each that suits its room.", Json::object()},
            {"handmade", shape::list(handmade_room(), 0, most_handmade_rooms), "Rooms drawn by hand.", Json::list()},
            {"reroll", rerolls(), "Another number draws that stage anew, and leaves the stages before it alone."},
            {"file_hashes", shape::table(shape::text()),
             "Written into a map's record: the hash of each sheet and mesh that the recipe names."},
            {"sheet_copies", shape::table(shape::text()),
             "Written into a map's record: each sheet that the recipe names, as JSON, for when the file is not found."},
        });
    return recipe_shape("dungeon-recipe", std::move(fields));
}

}  // namespace

const Shape& dungeon_recipe_shape() {
    static const Shape shape = build_recipe_shape();
    return shape;
}

const RecipeFormat& dungeon_recipe_format() {
    static const RecipeFormat format{"dungeon", "keep", &dungeon_recipe_shape()};
    return format;
}

}  // namespace deadfall
