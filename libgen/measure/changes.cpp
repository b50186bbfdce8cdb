// What is particular to each kind of map: how it writes its places, and the changes that no list holds.
#include "libgen/measure/changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/measure/tree_changes.hpp"

namespace deadfall {
namespace {

bool is_numbers(const Json& value, std::size_t count) {
    return value.items().size() == count && std::ranges::all_of(value.items(), &Json::is_number);
}

// Both dungeons are measured in the new one's squares, so that a change of `square_m` moves nothing.
PlaceReader places_in(const Dungeon& dungeon) {
    return {[&](const Json& value) -> std::optional<MapPlace> {
                if (!is_numbers(value, 3)) return std::nullopt;
                const Square at{value.at(0).small_integer(), value.at(1).small_integer(), value.at(2).small_integer()};
                return MapPlace{level(dungeon.centre_m(at)), at.floor};
            },
            [&](MapPlace place) { return square_text(dungeon.square_at(place.at_m, place.floor)); }};
}

PlaceReader places_in(const MapFrame& frame) {
    return {[&](const Json& value) -> std::optional<MapPlace> {
                if (is_numbers(value, 2)) return MapPlace{frame.to_world({value.at(0).number(), value.at(1).number()})};
                if (!value["x"].is_number() || !value["z"].is_number()) return std::nullopt;
                return MapPlace{frame.to_world({value["x"].number(), value["z"].number()})};
            },
            [&](MapPlace place) { return frame.text_of(place.at_m); }};
}

// With every default filled in and every pack as a list, so that a sheet and its JSON give the same tree.
Json comparable_tree(Dungeon dungeon) {
    for (Pack& pack : dungeon.packs) pack.members.counted = false;
    for (Duct& duct : dungeon.ducts) duct.ambush.counted = false;
    Json tree = dungeon_json(dungeon, "map.json");
    tree.erase("floors");
    tree.erase("format");
    return tree;
}

std::string_view tile_word(Tile tile) {
    if (tile == Tile::Rock) return "rock";
    if (tile == Tile::Room) return "room";
    if (tile == Tile::Door) return "door";
    return tile == Tile::Lift ? "lift" : "corridor";
}

// Each connected patch of squares that went from one kind to another is one change.
void add_tile_changes(const Dungeon& before, const Dungeon& after, int floor, std::vector<Change>& changes) {
    Grid<std::uint8_t> seen(std::max(before.width(), after.width()), std::max(before.depth(), after.depth()));
    const auto turn_of = [&](Cell cell) {
        return std::pair(before.tile(on_floor(cell, floor)), after.tile(on_floor(cell, floor)));
    };
    for (std::size_t index = 0; index < seen.values().size(); ++index) {
        const Cell first = seen.cell_at(index);
        const auto turn = turn_of(first);
        if (seen[first] != 0 || turn.first == turn.second) continue;
        std::vector<Cell> patch{first};
        seen[first] = 1;
        for (std::size_t done = 0; done < patch.size(); ++done) {
            for (const Cell step : four_steps) {
                const Cell next = patch[done] + step;
                if (seen.value_or(next, 1) != 0 || turn_of(next) != turn) continue;
                seen[next] = 1;
                patch.push_back(next);
            }
        }
        const Square at = on_floor(patch[patch.size() / 2], floor);
        const MapPlace place{level(after.centre_m(at)), floor};
        const std::string what =
            patch.size() == 1 ? square_text(at) : fmt::format("{} squares round {}", patch.size(), square_text(at));
        const std::string rows = fmt::format("/floors/{}/rows", floor);
        changes.push_back({Change::Kind::Edited,
                           at.z < after.depth() ? child_pointer(rows, static_cast<std::size_t>(at.z)) : rows,
                           fmt::format("{} changed from {} to {}", what, tile_word(turn.first), tile_word(turn.second)),
                           place, place});
    }
}

// For ground that comes from a file, whose changes the map's own JSON does not show.
void add_height_change(const Battlefield& before, const Battlefield& after, std::vector<Change>& changes) {
    const HeightField& from = before.ground.field;
    const HeightField& to = after.ground.field;
    const std::string pointer = after.map.source.has("heightmap") ? "/heightmap" : "";
    if (from.width() != to.width() || from.height() != to.height()) {
        changes.push_back({Change::Kind::Edited, pointer,
                           fmt::format("the ground was {} x {} cells, and is {} x {}", from.width(), from.height(),
                                       to.width(), to.height())});
        return;
    }
    constexpr double least_change_m = 0.01;
    std::size_t cells = 0;
    std::size_t most_changed = 0;
    double most_m = 0;
    for (std::size_t index = 0; index < to.heights_m.values().size(); ++index) {
        const float old_m = from.heights_m.values()[index];
        const float new_m = to.heights_m.values()[index];
        const double rise_m = is_hole(old_m) || is_hole(new_m) ? 0 : double{new_m} - double{old_m};
        if (std::abs(rise_m) < least_change_m && is_hole(old_m) == is_hole(new_m)) continue;
        if (cells++ == 0 || std::abs(rise_m) > std::abs(most_m))
            std::tie(most_changed, most_m) = std::pair(index, rise_m);
    }
    if (cells == 0) return;
    const MapPlace place{after.ground.frame().centre_of(to.heights_m.cell_at(most_changed))};
    changes.push_back(
        {Change::Kind::Edited, pointer,
         fmt::format("the ground changed on {}, most at {}, where it {} {} m", counted(cells, "cell"),
                     after.map.frame.text_of(place.at_m), most_m < 0 ? "fell" : "rose", decimal(std::abs(most_m))),
         place, place});
}

}  // namespace

MapChanges changes_between(const Dungeon& old_map, const Dungeon& new_map) {
    const PlaceReader places = places_in(new_map);
    MapChanges changes = tree_changes(comparable_tree(old_map), places, comparable_tree(new_map), places);
    std::vector<Change> of_floors;
    for (int floor = 0; floor < std::max(old_map.floor_count(), new_map.floor_count()); ++floor) {
        if (floor < std::min(old_map.floor_count(), new_map.floor_count())) {
            add_tile_changes(old_map, new_map, floor, of_floors);
            continue;
        }
        const Change::Kind kind = floor < new_map.floor_count() ? Change::Kind::Added : Change::Kind::Removed;
        of_floors.push_back(
            {kind, fmt::format("/floors/{}", floor), fmt::format("floor {} was {}", floor, name_of(kind))});
    }
    changes.list.insert(changes.list.begin(), of_floors.begin(), of_floors.end());
    for (Change& change : changes.list) {
        if (change.old_place) change.old_place->at_m = change.old_place->at_m * (old_map.square_m / new_map.square_m);
    }
    return changes;
}

MapChanges changes_between(const Battlefield& old_map, const Battlefield& new_map) {
    MapChanges changes = tree_changes(old_map.map.source, places_in(old_map.map.frame), new_map.map.source,
                                      places_in(new_map.map.frame));
    if (old_map.ground.origin != GroundOrigin::Model || new_map.ground.origin != GroundOrigin::Model) {
        add_height_change(old_map, new_map, changes.list);
    }
    return changes;
}

}  // namespace deadfall
