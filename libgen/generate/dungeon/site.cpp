#include "libgen/generate/dungeon/site.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <set>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/play/passages.hpp"
#include "libgen/dungeon/play/step_play.hpp"
#include "libgen/dungeon/stairs.hpp"
#include "libgen/generate/dungeon/draws.hpp"

namespace deadfall {
namespace {

// More than one, since not every room has a duct worth crawling.
constexpr double ambush_rooms_per_duct = 1.5;

std::vector<Cell> lifts_on(const Grid<Tile>& tiles) {
    std::vector<Cell> lifts;
    for_each_tile(tiles, Tile::Lift, [&](Cell lift) { lifts.push_back(lift); });
    return lifts;
}

void find_doorways(DungeonSite& site) {
    for (int floor = 0; floor < site.dungeon.floor_count(); ++floor) {
        const Grid<Tile>& tiles = site.dungeon.floors[static_cast<std::size_t>(floor)];
        for_each_passage(tiles, [&](Cell passage) {
            for (const Cell step : four_steps) {
                if (!is_room(tiles.value_or(passage + step, Tile::Rock))) continue;
                const Square doorway = on_floor(passage + step, floor);
                site.kept[doorway] |= kept_for::doorway;
                ++site.about[site.rooms.at(doorway).index()].ways;
            }
        });
    }
}

void find_places(DungeonSite& site) {
    for (std::size_t index = 0; index < site.about.size(); ++index) {
        SiteRoom& room = site.about[index];
        const int squares = site.rooms.list[index].square_count;
        if (room.ways <= 1) room.place = squares <= closet_squares ? RoomPlace::Closet : RoomPlace::DeadEnd;
        if (squares > site.recipe_of(RoomId(index)).stamps.rooms.back().squares) room.place = RoomPlace::Hall;
        room.safe = site.rooms.list[index].has_lift;
        if (room.safe) room.place = RoomPlace::Lift;
    }
    const auto give = [&](Square at, RoomPlace place) {
        const RoomId room = site.rooms.at(at);
        if (!room.valid() || site[room].safe) return;
        site.about[room.index()].place = place;
        site.about[room.index()].safe = place == RoomPlace::Lift;
    };
    give(site.dungeon.start, RoomPlace::Lift);
    for (const Key& key : site.dungeon.keys) give(key.at, RoomPlace::Key);
    for (const Lever& lever : site.dungeon.levers) give(lever.at, RoomPlace::Key);
    give(site.dungeon.goal, RoomPlace::Goal);
}

const Role* draw_role(const FloorRecipe& recipe, RoomPlace place, Rng rng) {
    int total = 0;
    for (const Role& role : recipe.roles) total += role.place == place ? role.weight : 0;
    if (total == 0) return nullptr;
    int left = rng.between(0, total - 1);
    return &*std::find_if(recipe.roles.begin(), recipe.roles.end(), [&](const Role& role) {
        left -= role.place == place ? role.weight : 0;
        return left < 0;
    });
}

void give_roles(DungeonSite& site) {
    const Rng rng(site.seed, "roles");
    for (std::size_t index = 0; index < site.about.size(); ++index) {
        SiteRoom& room = site.about[index];
        const FloorRecipe& recipe = site.recipe_of(RoomId(index));
        const Id<RoomName> name = site.rooms.list[index].name;
        if (name.valid()) room.role = recipe.find_role(site.dungeon.rooms[name.index()].role);
        if (room.role != nullptr) continue;
        room.role = draw_role(recipe, room.place, rng.fork(site.kept.index_of(site.rooms.list[index].first)));
        // In a flow that role means that there is a lift.
        if (room.role != nullptr && room.role->name == "lift" && !site.rooms.list[index].has_lift)
            room.role = recipe.find_role("entrance");
    }
}

void find_zones(DungeonSite& site) {
    std::vector<Square> squares;
    squares.reserve(site.about.size());
    for (const Room& room : site.rooms.list) squares.push_back(room.first);
    const std::vector<int> zones = site.survey.zones_of(squares);
    for (std::size_t index = 0; index < zones.size(); ++index) site.about[index].zone = zones[index];
}

void follow_play(DungeonSite& site) {
    const PartyRoute route = straightened(site.dungeon, site.survey.play());
    for (std::size_t index = 0; index < route.size(); ++index) {
        const Waypoint& to = route[index];
        const Vec2 from_m = level(route[index > 0 && to.move == Move::Walk ? index - 1 : index].at_m);
        const int samples = static_cast<int>(distance(from_m, level(to.at_m)) / site.dungeon.square_m) + 1;
        for (int sample = 1; sample <= samples; ++sample) {
            const Square at =
                site.dungeon.square_at(lerp(from_m, level(to.at_m), static_cast<double>(sample) / samples), to.floor);
            const RoomId room = site.rooms.at(at);
            if (!room.valid()) continue;
            site.kept[at] |= kept_for::play;
            site.about[room.index()].on_play = true;
        }
    }
    for (std::size_t index = 0; index < site.about.size(); ++index) {
        const std::span<const Square> squares = site.rooms.squares_of(RoomId(index));
        site.about[index].progress = site.survey.place_on_play(squares[squares.size() / 2]).progress;
    }
}

// The squares that are off the room's edge and have rock overhead. Furniture is not looked at, so that a dungeon gives
// the same answer before and after it is furnished.
int count_vent_feet(const DungeonSite& site, RoomId room) {
    return static_cast<int>(std::ranges::count_if(site.rooms.squares_of(room), [&](Square at) {
        return !is_open(site.dungeon.tile(above(at))) &&
               std::ranges::all_of(eight_steps, [&](Cell step) { return site.rooms.at(at + step) == room; });
    }));
}

// A room with a pack can have no ambush, so each floor keeps some rooms on its play free for its climbing ducts.
void choose_ambush_rooms(DungeonSite& site, int floor) {
    const auto at = static_cast<std::size_t>(floor);
    std::vector<std::pair<int, std::size_t>> rooms;
    for (std::size_t index = site.first_rooms[at]; index < site.first_rooms[at + 1]; ++index) {
        const SiteRoom& room = site.about[index];
        if (!room.on_play || room.safe || room.sealed || (room.role != nullptr && room.role->pack_chance >= 1))
            continue;
        // A key or a lever takes up the squares round it.
        const int feet = count_vent_feet(site, RoomId(index)) - (room.place == RoomPlace::Key ? 9 : 0);
        if (feet > 0) rooms.emplace_back(-feet, index);
    }
    std::ranges::sort(rooms);
    const DuctParams& ducts = site.recipe.on(floor).ducts;
    const double wanted = ducts.per_floor * ducts.climbing_share * site.floor_scale(floor);
    rooms.resize(std::min(rooms.size(), static_cast<std::size_t>(std::lround(wanted * ambush_rooms_per_duct))));
    for (const auto& room : rooms) site.about[room.second].for_ambush = true;
}

void keep_what_is_there(DungeonSite& site) {
    const auto keep = [&](Square at) {
        if (site.dungeon.contains(at)) site.kept[at] |= kept_for::thing;
    };
    keep(site.dungeon.start);
    keep(site.dungeon.goal);
    for (const Key& key : site.dungeon.keys) keep(key.at);
    for (const Lever& lever : site.dungeon.levers) keep(lever.at);
    for (const Drop& drop : site.dungeon.drops) {
        keep(drop.at);
        keep(on_floor(cell_of(drop.at), drop.at.floor - 1));
    }
    for (const Stairs& stairs : site.dungeon.stairs) {
        keep(stairs.from);
        keep(stairs.to);
        for (const Cell cell : flight_cells(stairs)) {
            for (const int floor : {stairs.from.floor, stairs.to.floor}) {
                if (site.dungeon.contains(on_floor(cell, floor))) site.kept[on_floor(cell, floor)] |= kept_for::duct;
            }
        }
    }
    for (const Pack& pack : site.dungeon.packs) keep(pack.at);
    for (const Furniture& piece : site.dungeon.furniture) {
        site.keep_around(piece, 0, kept_for::thing);
        site.keep_around(piece, site.dungeon.square_m, kept_for::elbow_room);
    }
    for (const Duct& duct : site.dungeon.ducts) {
        site.keep_duct(duct.path);
        if (const auto foot = vent_of(site.dungeon, duct)) site.keep_under_vent(*foot);
    }
    // The lift's winding gear stands over its top stop.
    for (int floor = 0; floor < site.dungeon.floor_count(); ++floor) {
        for (const Cell lift : lifts_on(site.dungeon.floors[static_cast<std::size_t>(floor)])) {
            keep(on_floor(lift, floor));
            site.kept[on_floor(lift, floor + 1)] |= kept_for::duct;
        }
    }
}

}  // namespace

DungeonSite::DungeonSite(Dungeon& dungeon_to_fill, const DungeonRecipe& its_recipe, std::uint64_t its_seed,
                         std::span<const Square> sealed)
    : dungeon(dungeon_to_fill),
      recipe(its_recipe),
      seed(its_seed),
      survey(dungeon),
      rooms(find_rooms(dungeon)),
      about(rooms.list.size()),
      first_rooms(dungeon.floors.size() + 1),
      occupancy(dungeon),
      kept(dungeon.width(), dungeon.depth(), dungeon.floor_count() + 1) {
    for (const Room& room : rooms.list) ++first_rooms[static_cast<std::size_t>(room.first.floor) + 1];
    for (const Square square : sealed) {
        if (const RoomId room = rooms.at(square); room.valid()) about[room.index()].sealed = true;
    }
    std::partial_sum(first_rooms.begin(), first_rooms.end(), first_rooms.begin());
    find_doorways(*this);
    find_places(*this);
    give_roles(*this);
    find_zones(*this);
    follow_play(*this);
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) choose_ambush_rooms(*this, floor);
    keep_what_is_there(*this);
}

double DungeonSite::floor_scale(int floor) const {
    if (!recipe.flow && dungeon.width() == recipe.width && dungeon.depth() == recipe.depth) return recipe.area_scale();
    const auto at = static_cast<std::size_t>(floor);
    return static_cast<double>(first_rooms[at + 1] - first_rooms[at]) / recipe.on(floor).rooms.per_floor;
}

bool DungeonSite::suits(RoomId room, CountRange depth, std::span<const std::string> roles) const {
    const Role* role = (*this)[room].role;
    return depth.contains(std::abs(rooms[room].first.floor - dungeon.start.floor)) &&
           (roles.empty() || (role != nullptr && std::ranges::count(roles, role->name) != 0));
}

void DungeonSite::put(Square at, Thing::Kind kind, std::size_t index) {
    kept[at] |= kept_for::thing;
    occupancy.add(at, {kind, static_cast<std::uint32_t>(index)});
}

void DungeonSite::keep_around(const Furniture& piece, double margin_m, std::uint8_t use) {
    const SquareRange near = squares_under(dungeon, grown(dungeon.footprint(piece), margin_m));
    for (int z = near.first.z; z <= near.last.z; ++z) {
        for (int x = near.first.x; x <= near.last.x; ++x) kept[{x, piece.at.floor, z}] |= use;
    }
}

void DungeonSite::keep_duct(std::span<const Square> path) {
    for (const Square at : path) {
        if (!kept.contains(at)) continue;
        const bool is_end = is_open(dungeon.tile(at));
        kept[at] |= is_end ? kept_for::mouth : kept_for::duct;
        for (const Cell step : four_steps) {
            if (!is_end && kept.contains(at + step)) kept[at + step] |= kept_for::duct;
        }
    }
}

void DungeonSite::keep_under_vent(Square foot) {
    kept[foot] |= kept_for::under_vent;
    for (const Cell step : eight_steps) {
        if (kept.contains(foot + step)) kept[foot + step] |= kept_for::under_vent;
    }
}

void name_rooms(DungeonSite& site) {
    std::set<std::string> given_ids;
    for (const RoomName& name : site.dungeon.rooms) {
        if (!name.id.empty()) given_ids.insert(name.id);
    }
    std::vector<RoomName> names;
    names.reserve(site.about.size());
    for (std::size_t index = 0; index < site.about.size(); ++index) {
        Room& room = site.rooms.list[index];
        const SiteRoom& about = site.about[index];
        RoomName& name =
            names.emplace_back(room.name.valid() ? std::move(site.dungeon.rooms[room.name.index()]) : RoomName{});
        const std::span<const Square> squares = site.rooms.squares_of(RoomId(index));
        const Square middle =
            on_floor({(room.min.x + room.max.x) / 2, (room.min.z + room.max.z) / 2}, room.first.floor);
        name.at = site.rooms.at(middle) == RoomId(index) ? middle : squares[squares.size() / 2];
        if (name.role.empty() && about.role != nullptr) name.role = about.role->name;
        if (name.role.empty()) name.role = place_names[static_cast<std::size_t>(about.place)];
        if (name.id.empty()) {
            name.id = numbered(name.role, index + 1);
            while (given_ids.contains(name.id)) name.id += '_';
        }
        room.name = Id<RoomName>(index);
    }
    site.dungeon.rooms = std::move(names);
}

std::size_t first_free_number(const Dungeon& dungeon, std::string_view name) {
    std::int64_t highest = 0;
    const auto note = [&](std::string_view id) {
        if (id.size() <= name.size() || !id.starts_with(name) || id[name.size()] != '_') return;
        highest = std::max(highest, parse_integer(id.substr(name.size() + 1)).value_or(0));
    };
    for (const Pack& pack : dungeon.packs) note(pack.id);
    for (const Duct& duct : dungeon.ducts) note(duct.id);
    return static_cast<std::size_t>(highest) + 1;
}

}  // namespace deadfall
