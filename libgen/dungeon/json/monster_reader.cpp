#include <fmt/core.h>

#include <map>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/json/reading.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/obj_reader.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

using dungeon_reading::add_error;

// A file is read once, however many monsters share it.
using MeshSizes = std::map<std::string, Vec3>;

bool measure_mesh(Monster& monster, const std::string& pointer, MeshSizes& sizes, Diagnostics& out) {
    try {
        if (!sizes.contains(monster.mesh_path)) {
            const ObjModel model = read_obj(monster.mesh_path);
            sizes[monster.mesh_path] = model.high - model.low;
        }
    } catch (const Error& error) {
        add_error(
            out, rule_id::monster_mesh_unusable, pointer, error.what(),
            error.help().empty() ? "mend the model, or give `width_m` and `height_m` in its place" : error.help());
        return false;
    }
    const Vec3 size_m = sizes[monster.mesh_path];
    monster.body.width_m = std::max(size_m.x, size_m.z);
    monster.body.height_m = size_m.y;
    const double largest_m = std::max(monster.body.width_m, monster.body.height_m);
    if (largest_m <= limits::largest_monster_m) return true;
    add_error(out, rule_id::monster_mesh_unusable, pointer,
              fmt::format("{} is {} m across, and the limit for a monster is {} m", ticked(monster.mesh),
                          decimal(largest_m), limits::largest_monster_m),
              "export the model in metres");
    return false;
}

bool read_sizes(const Fields& fields, Monster& monster, const std::string& pointer, Diagnostics& out) {
    monster.body.width_m = fields.number("width_m");
    monster.body.height_m = fields.number("height_m");
    for (const std::string_view key : {"width_m", "height_m"}) {
        if (fields.json().has(key)) continue;
        add_error(out, rule_id::missing_key, pointer,
                  fmt::format("the monster {} has no `{}`", ticked(monster.name), key),
                  "give it `width_m` and `height_m`, or a `mesh` to take them from");
        return false;
    }
    // A size that was held to its range is not the designer's.
    return fields.json()["width_m"].number() == monster.body.width_m && monster.body.width_m > 0 &&
           fields.json()["height_m"].number() == monster.body.height_m && monster.body.height_m > 0;
}

}  // namespace

std::vector<Monster> read_monsters(const Json& table, const std::string& pointer, const std::string& path,
                                   Diagnostics& out) {
    std::vector<Monster> monsters;
    if (table.members().size() > limits::dungeon_monsters) {
        add_error(
            out, rule_id::dungeon_too_large, pointer,
            fmt::format("there are {} kinds of monster, and the limit is {}", table.size(), limits::dungeon_monsters),
            "keep only the ones that this dungeon uses");
        return monsters;
    }
    const Shape& shape = monsters_shape().inner.front();
    MeshSizes sizes;
    for (const JsonMember& member : table.members()) {
        const Fields fields(member.value, shape);
        const std::string own = child_pointer(pointer, member.key);
        Monster monster{.name = member.key, .extra = dungeon_reading::unknown_members(member.value, shape)};
        monster.body.moves = fields.choice("moves") == "fly" ? Moves::Fly : Moves::Walk;
        if (!fields.has("mesh")) {
            monster.measured =
                member.value.is_object() && !member.value.has("mesh") && read_sizes(fields, monster, own, out);
        } else if (member.value.has("width_m") || member.value.has("height_m")) {
            monster.measured = false;
            add_error(out, rule_id::invalid_value, own + "/mesh",
                      fmt::format("the monster {} has both a `mesh` and sizes", ticked(member.key)),
                      "a mesh stands in for `width_m` and `height_m`: remove one or the other");
        } else {
            monster.mesh = fields.text("mesh");
            monster.mesh_path = beside(path, monster.mesh);
            monster.measured = measure_mesh(monster, own + "/mesh", sizes, out);
        }
        monsters.push_back(std::move(monster));
    }
    return monsters;
}

}  // namespace deadfall
