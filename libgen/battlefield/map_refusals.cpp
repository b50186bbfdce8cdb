#include "libgen/battlefield/map_refusals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/battlefield/map.hpp"
#include "libgen/battlefield/rule_ids.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

Diagnostic& refuse(Diagnostics& out, RuleId rule, std::string pointer, std::string message, std::string help) {
    Diagnostic& found = out.emplace_back();
    found.rule = rule;
    found.pointer = std::move(pointer);
    found.message = std::move(message);
    found.help = std::move(help);
    return found;
}

void refuse_retired_keys(const Json& root, Diagnostics& out) {
    for (const std::string_view key : {"buildings", "walls"}) {
        if (!root.has(key)) continue;
        refuse(out, rule_id::retired_key, child_pointer("", key),
               fmt::format("the game refuses a map with a top-level `{}` key, even an empty one", key),
               key == "walls" ? "move the walls into `structures`, each with \"type\": \"wall_segment\""
                              : "move the buildings into `structures`")
            .part = Part::Key;
    }
}

bool refuse_bad_grid(const Json& root, Diagnostics& out) {
    const Fields grid = Fields(root, map_shape()).object("grid");
    bool usable = true;
    for (const std::string_view key : {"width", "height", "tile_size"}) {
        if (grid.number(key) > 0) continue;
        refuse(out, rule_id::invalid_grid, child_pointer("/grid", key),
               fmt::format("the game refuses a grid whose `{}` is {}", key, json_line(grid.value(key))),
               "give it a value above 0");
        usable = false;
    }
    return usable;
}

void refuse_buildings_in_spawns(const Json& spawns, const Game& game, Diagnostics& out) {
    for (std::size_t index = 0; index < spawns.items().size(); ++index) {
        const auto building = match_choice(spawns.at(index)["type"].text(), game.structure_names);
        if (!building) continue;
        refuse(out, rule_id::building_in_spawns, child_pointer("/spawns", index) + "/type",
               fmt::format("`{}` is a building, and the game refuses a map with one in `spawns`", *building),
               "move the entry into `structures`");
    }
}

void refuse_structure_axis(const Json& value, std::string_view axis, const std::string& pointer, Diagnostics& out) {
    if (value.is_number()) return;
    Diagnostic& found = refuse(out, rule_id::invalid_structure, pointer,
                               fmt::format("the game refuses the map, as this structure has no number for `{}`", axis),
                               "every structure but a wall needs numbers for `x` and `z`");
    if (const auto number = parse_number(trimmed(value.text()))) {
        found.help = "take the number out of its quotes";
        found.fix = Fix{pointer, Part::Value, json_line(*number)};
    }
}

void refuse_bad_structure(const Json& entry, const std::string& pointer, const Game& game, Diagnostics& out) {
    if (!entry.is_object()) {
        refuse(out, rule_id::invalid_structure, pointer, "the game refuses the map, as this structure is not an object",
               R"(write it as {"type": "barracks", "x": 10, "z": 10})");
        return;
    }
    const std::string name = lower_case(trimmed(entry["type"].text()));
    const StructureType* type = game.structure(name);
    if (name.empty()) {
        refuse(out, rule_id::invalid_structure, pointer + "/type",
               "the game refuses the map, as this structure names no `type`",
               "use " + listed(game.structure_names.choices, "or"));
    } else if (type == nullptr) {
        if (game.unit(name) == nullptr) return;
        refuse(out, rule_id::invalid_structure, pointer + "/type",
               ticked(entry["type"].text()) + " is a unit, and the game refuses a map with one in `structures`",
               "move the entry into `spawns`");
    } else if (type->role == StructureRole::Wall) {
        for (const std::string_view end : {"start", "end"}) {
            if (game::read_pair(entry[end])) continue;
            Diagnostic& found =
                refuse(out, rule_id::invalid_structure, child_pointer(pointer, end),
                       fmt::format("the game refuses the map, as the `{}` of this wall is not an [x, z] pair", end),
                       fmt::format("a `{}` needs `start` and `end`, each as [x, z]", type->name));
            const Json& point = entry[end];
            if (point.size() == 2 && point["x"].is_number() && point["z"].is_number()) {
                found.fix = Fix{found.pointer, Part::Value,
                                fmt::format("[{}, {}]", json_line(point["x"]), json_line(point["z"]))};
            }
            if (!entry.has(end)) return;
        }
    } else if (!entry.has("x") && !entry.has("z")) {
        refuse(out, rule_id::invalid_structure, pointer + "/x",
               "the game refuses the map, as this structure has no position",
               "every structure but a wall needs numbers for `x` and `z`");
    } else {
        for (const std::string_view axis : {"x", "z"}) {
            refuse_structure_axis(entry[axis], axis, child_pointer(pointer, axis), out);
        }
    }
}

void refuse_bad_structures(const Json* structures, const Game& game, Diagnostics& out) {
    if (structures == nullptr) return;
    if (!structures->is_list()) {
        refuse(out, rule_id::invalid_structure, "/structures",
               "the game refuses a map whose `structures` is not a list", "put the entries between [ and ]");
    }
    for (std::size_t index = 0; index < structures->items().size(); ++index) {
        refuse_bad_structure(structures->at(index), child_pointer("/structures", index), game, out);
    }
}

std::size_t nested_count(const Json& entries, std::string_view key) {
    std::size_t count = 0;
    for (const Json& entry : entries.items()) count += entry[key].items().size();
    return count;
}

void refuse_large_grid(const Json& root, Diagnostics& out) {
    const Fields grid = Fields(root, map_shape()).object("grid");
    for (const std::string_view side : {"width", "height"}) {
        if (grid.number(side) <= limits::ground_side_cells) continue;
        refuse(out, rule_id::map_too_large, child_pointer("/grid", side),
               fmt::format("a `{}` of {} is past the limit of {} cells a side", side, json_line(grid.value(side)),
                           limits::ground_side_cells),
               "use fewer cells and a larger `tile_size`");
    }
    const double tile_m = grid.number("tile_size");
    if (tile_m > 0 && (tile_m < limits::map_smallest_tile_m || tile_m > limits::map_largest_tile_m)) {
        refuse(out, rule_id::map_too_large, "/grid/tile_size",
               fmt::format("a `tile_size` of {} is outside the limits of {} to {} m",
                           json_line(grid.value("tile_size")), limits::map_smallest_tile_m, limits::map_largest_tile_m),
               "`tile_size` is the metres across one cell, and is 1 in the game's own maps");
    }
}

}  // namespace

bool report_game_refusals(const Json& root, const Game& game, Diagnostics& out) {
    if (!root.is_object()) {
        refuse(out, rule_id::invalid_value, "", "the game refuses a map that is not a JSON object",
               "put the map's keys between { and }");
        return false;
    }
    refuse_retired_keys(root, out);
    refuse_buildings_in_spawns(root["spawns"], game, out);
    refuse_bad_structures(root.find("structures"), game, out);
    return refuse_bad_grid(root, out);
}

void report_unknown_structures(const Json& root, const Game& game, Diagnostics& out) {
    const std::span<const Json> entries = root["structures"].items();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const std::string& written = entries[index]["type"].text();
        const std::string name = lower_case(trimmed(written));
        if (name.empty() || game.structure(name) != nullptr || game.unit(name) != nullptr) continue;
        Diagnostic& found =
            refuse(out, rule_id::invalid_structure, child_pointer("/structures", index) + "/type",
                   ticked(written) + " is no structure that we know, and the game refuses a map with an unknown one",
                   how_to_declare("structures", name));
        suggest(found, written, game.structure_names.choices);
    }
}

bool report_limits_passed(const Json& root, Diagnostics& out) {
    const std::size_t before = out.size();
    refuse_large_grid(root, out);
    const auto limit = [&](std::string_view key, std::size_t count, std::size_t most, std::string_view what) {
        if (count <= most) return;
        refuse(out, rule_id::map_too_large, child_pointer("", key),
               fmt::format("the map has {} {}, past the limit of {}", count, what, most), "merge or remove some")
            .part = Part::Key;
    };
    const Json& terrain = root["terrain"];
    limit("terrain", terrain.items().size() + root["lakes"].items().size(), limits::map_features,
          "terrain features and lakes");
    limit("terrain", nested_count(terrain, "entrances"), limits::map_entrances, "entrances");
    limit("terrain", nested_count(terrain, "cells"), limits::map_mask_runs, "cells and rows in mask hills");
    limit("rivers", root["rivers"].items().size(), limits::map_features, "rivers");
    const std::array<std::pair<std::size_t, std::string_view>, 4> lines{{
        {nested_count(root["rivers"], "waypoints"), "rivers"},
        {nested_count(root["roads"], "waypoints"), "roads"},
        {nested_count(terrain, "points"), "terrain"},
        {nested_count(root["spawns"], "patrol_waypoints"), "spawns"},
    }};
    std::size_t points = 0;
    for (const auto& line : lines) points += line.first;
    limit(std::max_element(lines.begin(), lines.end())->second, points, limits::map_line_points,
          "points in rivers, roads, path hills and patrols");
    limit("rockfall_traps", root["rockfall_traps"].items().size(), limits::map_traps, "traps");
    for (const std::string_view key : {"bridges", "fords", "rafts", "roads"}) {
        limit(key, root[key].items().size(), limits::map_features, key);
    }
    for (const std::string_view key : {"forests", "spawns", "structures", "undead_zones", "world_props", "firecamps"}) {
        limit(key, root[key].items().size(), limits::map_list_entries, key);
    }
    return out.size() == before;
}

}  // namespace deadfall
