#include "libgen/core/limits.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"

namespace deadfall {
namespace {

using shape::required;

constexpr double least_size_m = 0.01;
constexpr double highest_storey_m = 100;

Shape square() { return shape::list(shape::integer(), 3, 3); }

Shape members() {
    return shape::either({shape::text(), shape::list(shape::text(), 0, static_cast<double>(limits::pack_members))});
}

Shape list_of(std::vector<Field> fields, std::optional<double> most = {}) {
    return shape::list(shape::object(std::move(fields)), {}, most);
}

Shape one_of(std::span<const std::string_view> names) { return shape::choice({names.begin(), names.end()}, true); }

Shape floors() {
    return shape::list(
        shape::object({required("rows", shape::list(shape::text(), 1, limits::dungeon_side_squares),
                                "Row z holds square x at character x: # rock, . room, `,` corridor, + door, L lift.")}),
        1, limits::dungeon_floors);
}

Shape furniture() {
    const double most_m = limits::largest_furniture_m;
    return list_of({
        required("kind", shape::text(), "What it is, such as crate. Loot is of kind chest."),
        required("at", square(), "The square that it stands on."),
        {"offset_m", shape::list(shape::number(-most_m, most_m), 2, 2), "[x, z] from the square's centre.",
         Json::list({0, 0})},
        {"size_m", shape::list(shape::number(least_size_m, most_m), 3, 3), "[x, y, z], with y up.",
         Json::list({1, 1, 1})},
        {"facing", one_of(facing_names), "The way that its front looks."},
        {"loot", shape::list(shape::text()), "The names of what it holds."},
    });
}

Shape doors() {
    return list_of({required("at", square(), "The square of a `+`."),
                    required("kind", one_of(door_kind_names),
                             "one_way is entered only from `from`. shortcut is the same until it has been entered "
                             "once. secret looks like wall."),
                    {"from", square(), "For one_way and shortcut: the neighbouring square that it opens from."}},
                   static_cast<double>(limits::dungeon_locks));
}

Shape locks() {
    return list_of({required("door", square(), "The square of the door that is locked."),
                    {"key", shape::text(), "The id of the key that opens it."},
                    {"lever", shape::text(), "In place of a key: the id of the lever that works it."},
                    {"open_when", one_of(lever_position_names), "How that lever must be for it to be open.", "down"},
                    {"optional", shape::boolean(), "Whether a way round it is meant.", false}},
                   static_cast<double>(limits::dungeon_locks));
}

Shape build_dungeon_shape() {
    const auto most_locks = static_cast<double>(limits::dungeon_locks);
    const auto most_stairs = static_cast<double>(limits::dungeon_stairs);
    return shape::object({
        {"$schema", shape::text(), "Where an editor finds this schema."},
        required("kind", shape::choice({"dungeon"}, true), "What kind of file this is."),
        required("format", shape::integer(1, dungeon_format),
                 "The version of the format. Stairs, drops, doors, levers, used-up keys, facing and loot need 2."),
        {"name", shape::text(), "Any text."},
        {"generator",
         shape::object({{"version", shape::any(), "The version of the generator that made it."},
                        {"seed", shape::integer(0, static_cast<double>(limits::largest_seed)), "Its seed."},
                        {"recipe", shape::any(), "Its fully resolved recipe."},
                        {"patterns", shape::list(shape::list(shape::text())),
                         "The patterns that each floor was drawn from, with its main one first."},
                        {"from", shape::text(), "The hash of the dungeon that --from started with."},
                        {"laid", shape::text(),
                         "A checksum of each thing that the generator laid, so that --from can tell those from what "
                         "was placed by hand."}}),
         "How the dungeon was made. Absent from a hand-made file."},
        {"square_m", shape::number(limits::least_square_m, limits::largest_square_m), "The side of a square.",
         default_square_m},
        {"ceiling_m", shape::number(least_size_m, highest_storey_m), "From a floor up to its ceiling.",
         default_ceiling_m},
        {"storey_m", shape::number(least_size_m, highest_storey_m), "From one floor up to the next.", default_storey_m},
        required("floors", floors(),
                 "The floors, lowest first. In a sheet, each is drawn under a line such as `floor 0`."),
        required("start", square(), "Where the party starts: [x, floor, z]. In a sheet, draw `@`."),
        required("goal", square(), "Where it must get to: [x, floor, z]. In a sheet, draw `*`."),
        {"rooms",
         list_of({required("id", shape::text(), "The room's name."),
                  required("at", square(), "Any of its squares."),
                  {"role", shape::text(), "What it is for, such as hall."}}),
         "Names for rooms. A room needs none."},
        {"stairs",
         list_of({required("id", shape::text(), "The flight's name."),
                  required("from", square(), "The open square at its foot."),
                  required("to", square(), "The open square at its head: one floor up, in line along x or z.")},
                 most_stairs),
         "Flights of stairs. The squares between their ends are rock on both floors."},
        {"drops",
         list_of({required("id", shape::text(), "The drop's name."),
                  required("at", square(), "A room or corridor square, over an open one.")},
                 most_stairs),
         "Squares with no floor. Whoever steps on one falls, and cannot climb back."},
        {"doors", doors(), "Doors that are not ordinary ones."},
        {"levers",
         list_of({required("id", shape::text(), "What locks call it."),
                  required("at", square(), "The square that it is thrown from.")},
                 most_locks),
         "Levers. Each starts up, and may be thrown either way any number of times."},
        {"locks", locks(), "Locked doors. Each has either a key or a lever."},
        {"keys",
         list_of({required("id", shape::text(), "What locks call it."),
                  required("at", square(), "Where it lies."),
                  {"used_up", shape::boolean(), "Whether it opens only one lock. All keys of one id agree.", false}},
                 most_locks),
         "Keys. The party takes each one whose square it steps on."},
        {"furniture", furniture(), "Boxes that stand on the floor. One over 0.3 m high blocks the way."},
        {"monsters", monsters_shape(), "Monsters by name, added to or replacing the built-in ones."},
        {"packs",
         list_of({{"id", shape::text(), "The pack's name."},
                  required("at", square(), "The square that it stands on and round."),
                  required("members", members(), "\"meat_sack:2\", or a list of names.")}),
         "Groups of monsters."},
        {"ducts",
         list_of({required("id", shape::text(), "The duct's name."),
                  required("path", shape::list(square(), 1),
                           "Its squares: an open one, rock, and an open one. One that leads straight up from a "
                           "room's square is a ceiling vent."),
                  {"ambush", members(), "Who waits in its vent: \"meat_sack:2\", or a list of names."}}),
         "Crawls through rock."},
        {"door_places", shape::list(square()), "Where a hand-made room may be given a door. Only recipes read it."},
    });
}

}  // namespace

const Shape& monsters_shape() {
    static const Shape table = shape::table(shape::object({
        {"width_m", shape::number(least_size_m, limits::largest_monster_m), "The diameter of its disc."},
        {"height_m", shape::number(least_size_m, limits::largest_monster_m), "Its height."},
        {"moves", shape::choice({"walk", "fly"}, true), "Only a walker can be in an ambush.", "walk"},
        {"mesh", shape::text(), "An OBJ file, from this file's folder, whose bounds stand in for the sizes."},
    }));
    return table;
}

const Shape& dungeon_shape() {
    static const Shape table = build_dungeon_shape();
    return table;
}

}  // namespace deadfall
