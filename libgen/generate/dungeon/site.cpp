#include "libgen/generate/dungeon/site.hpp"

#include <algorithm>
#include <numeric>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/play/passages.hpp"
#include "libgen/generate/dungeon/draws.hpp"

namespace deadfall {
namespace {

std::vector<Cell> lifts_on(const Grid<Tile>& tiles) {
    std::vector<Cell> lifts;
    for_each_tile(tiles, Tile::Lift, [&](Cell lift) { lifts.push_back(lift); });
    return lifts;
}

std::vector<FloorWalk> walk_floors(const Dungeon& dungeon) {
    std::vector<FloorWalk> walks;
    for (const Grid<Tile>& tiles : dungeon.floors) {
        std::vector<Cell> entries;
        std::vector<Cell> locked;
        const auto add = [&](std::vector<Cell>& list, Square at) {
            if (dungeon.contains(at) && at.floor == static_cast<int>(walks.size())) list.push_back(cell_of(at));
        };
        add(entries, dungeon.start);
        for (const Cell lift : lifts_on(tiles)) entries.push_back(lift);
        for (const Lock& lock : dungeon.locks) add(locked, lock.door);
        FloorWalk walk(tiles, entries, locked);
        // What only a duct leads to is entered there.
        const std::size_t on_foot = entries.size();
        for (const Duct& duct : dungeon.ducts) {
            if (duct.path.empty()) continue;
            for (const Square end : {duct.path.front(), duct.path.back()}) {
                if (is_open(dungeon.tile(end)) && end.floor == static_cast<int>(walks.size()) &&
                    walk.at(cell_of(end)).zone == FloorWalk::unreached)
                    add(entries, end);
            }
        }
        walks.push_back(entries.size() == on_foot ? std::move(walk) : FloorWalk(tiles, entries, locked));
    }
    return walks;
}

// Numbers the zones of all floors together, with one number for those that a lift joins.
class ZoneNumbers {
public:
    explicit ZoneNumbers(const Site& site) : site_(site) {
        for (const FloorWalk& walk : site.walks) firsts_.push_back(firsts_.back() + walk.zones());
        joined_.resize(static_cast<std::size_t>(firsts_.back()));
        std::iota(joined_.begin(), joined_.end(), 0);
        for (int floor = 0; floor + 1 < site.dungeon.floor_count(); ++floor) {
            for (const Cell cell : lifts_on(site.dungeon.floors[static_cast<std::size_t>(floor)])) {
                const Square lift = on_floor(cell, floor);
                if (site.dungeon.tile(above(lift)) != Tile::Lift) continue;
                const int lower = at(lift);
                const int upper = at(above(lift));
                if (std::min(lower, upper) < 0) continue;
                joined_[static_cast<std::size_t>(std::max(lower, upper))] = std::min(lower, upper);
            }
        }
    }

    [[nodiscard]] int at(Square square) const {
        const auto floor = static_cast<std::size_t>(square.floor);
        int zone = site_.walks[floor].at(cell_of(square)).zone;
        if (zone >= site_.walks[floor].zones()) return SiteRoom::no_zone;
        zone += firsts_[floor];
        while (joined_[static_cast<std::size_t>(zone)] != zone) zone = joined_[static_cast<std::size_t>(zone)];
        return zone;
    }

private:
    const Site& site_;
    std::vector<int> firsts_{0};
    std::vector<int> joined_;
};

int steps_to(const Site& site, Square at) {
    return site.walks[static_cast<std::size_t>(at.floor)].at(cell_of(at)).steps;
}

void find_doorways(Site& site) {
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

void find_places(Site& site) {
    const auto hall_squares = site.recipe.stamps.rooms.back().squares + 1;
    for (std::size_t index = 0; index < site.about.size(); ++index) {
        SiteRoom& room = site.about[index];
        const int squares = site.rooms.list[index].square_count;
        if (room.ways <= 1) room.place = squares <= closet_squares ? Place::Closet : Place::DeadEnd;
        if (squares >= hall_squares) room.place = Place::Hall;
        room.safe = site.rooms.list[index].has_lift;
        if (room.safe) room.place = Place::Lift;
    }
    const auto give = [&](Square at, Place place) {
        const RoomId room = site.rooms.at(at);
        if (!room.valid() || site[room].safe) return;
        site.about[room.index()].place = place;
        site.about[room.index()].safe = place == Place::Lift;
    };
    give(site.dungeon.start, Place::Lift);
    for (const Key& key : site.dungeon.keys) give(key.at, Place::Key);
    give(site.dungeon.goal, Place::Goal);
}

const Role* draw_role(const DungeonRecipe& recipe, Place place, Rng rng) {
    int total = 0;
    for (const Role& role : recipe.roles) total += role.place == place ? role.weight : 0;
    if (total == 0) return nullptr;
    int left = rng.between(0, total - 1);
    return &*std::find_if(recipe.roles.begin(), recipe.roles.end(), [&](const Role& role) {
        left -= role.place == place ? role.weight : 0;
        return left < 0;
    });
}

void give_roles(Site& site) {
    const Rng rng(site.seed, "roles");
    for (std::size_t index = 0; index < site.about.size(); ++index) {
        SiteRoom& room = site.about[index];
        const Id<RoomName> name = site.rooms.list[index].name;
        if (name.valid()) room.role = find_role(site.recipe, site.dungeon.rooms[name.index()].role);
        if (room.role == nullptr)
            room.role = draw_role(site.recipe, room.place, rng.fork(site.kept.index_of(site.rooms.list[index].first)));
    }
}

void find_locks_first(Site& site, const ZoneNumbers& zones) {
    const Dungeon& dungeon = site.dungeon;
    for (const Lock& lock : dungeon.locks) {
        const auto key = std::find_if(dungeon.keys.begin(), dungeon.keys.end(),
                                      [&](const Key& each) { return each.id == lock.key; });
        if (key == dungeon.keys.end() || !dungeon.contains(key->at) || !dungeon.contains(lock.door)) continue;
        const int steps = steps_to(site, lock.door) + std::abs(lock.door.floor - key->at.floor);
        if (steps_to(site, key->at) > steps) site.locks_first.push_back({zones.at(key->at), key->at, steps});
    }
}

void keep_what_is_there(Site& site) {
    const auto keep = [&](Square at) {
        if (site.dungeon.contains(at)) site.kept[at] |= kept_for::thing;
    };
    keep(site.dungeon.start);
    keep(site.dungeon.goal);
    for (const Key& key : site.dungeon.keys) keep(key.at);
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

Site::Site(Dungeon& dungeon_to_fill, const DungeonRecipe& its_recipe, std::uint64_t its_seed,
           std::vector<FloorWalk> floor_walks)
    : dungeon(dungeon_to_fill),
      recipe(its_recipe),
      seed(its_seed),
      walks(floor_walks.empty() ? walk_floors(dungeon) : std::move(floor_walks)),
      rooms(find_rooms(dungeon)),
      about(rooms.list.size()),
      first_rooms(dungeon.floors.size() + 1),
      occupancy(dungeon),
      kept(dungeon.width(), dungeon.depth(), dungeon.floor_count() + 1) {
    const ZoneNumbers zones(*this);
    for (std::size_t index = 0; index < about.size(); ++index) {
        const std::span<const Square> squares = rooms.squares_of(RoomId(index));
        about[index].zone = zones.at(squares.front());
        about[index].steps = steps_to(*this, squares[squares.size() / 2]);
        ++first_rooms[static_cast<std::size_t>(squares.front().floor) + 1];
    }
    std::partial_sum(first_rooms.begin(), first_rooms.end(), first_rooms.begin());
    find_doorways(*this);
    find_places(*this);
    give_roles(*this);
    find_locks_first(*this, zones);
    keep_what_is_there(*this);
}

void Site::put(Square at, Thing::Kind kind, std::size_t index) {
    kept[at] |= kept_for::thing;
    occupancy.add(at, {kind, static_cast<std::uint32_t>(index)});
}

void Site::keep_around(const Furniture& piece, double margin_m, std::uint8_t use) {
    const SquareRange near = squares_under(dungeon, grown(dungeon.footprint(piece), margin_m));
    for (int z = near.first.z; z <= near.last.z; ++z) {
        for (int x = near.first.x; x <= near.last.x; ++x) kept[{x, piece.at.floor, z}] |= use;
    }
}

void Site::keep_duct(std::span<const Square> path) {
    for (const Square at : path) {
        if (!kept.contains(at)) continue;
        const bool is_end = is_open(dungeon.tile(at));
        kept[at] |= is_end ? kept_for::mouth : kept_for::duct;
        for (const Cell step : four_steps) {
            if (!is_end && kept.contains(at + step)) kept[at + step] |= kept_for::duct;
        }
    }
}

void Site::keep_under_vent(Square foot) {
    kept[foot] |= kept_for::under_vent;
    for (const Cell step : eight_steps) {
        if (kept.contains(foot + step)) kept[foot + step] |= kept_for::under_vent;
    }
}

void name_rooms(Site& site) {
    std::vector<RoomName> names;
    names.reserve(site.about.size());
    for (std::size_t index = 0; index < site.about.size(); ++index) {
        Room& room = site.rooms.list[index];
        const SiteRoom& about = site.about[index];
        const std::string_view role = about.role != nullptr ? std::string_view(about.role->name)
                                                            : place_names[static_cast<std::size_t>(about.place)];
        const RoomName* handmade = room.name.valid() ? &site.dungeon.rooms[room.name.index()] : nullptr;
        const std::span<const Square> squares = site.rooms.squares_of(RoomId(index));
        const Square middle =
            on_floor({(room.min.x + room.max.x) / 2, (room.min.z + room.max.z) / 2}, room.first.floor);
        names.push_back({numbered(handmade != nullptr ? std::string_view(handmade->id) : role, index + 1),
                         site.rooms.at(middle) == RoomId(index) ? middle : squares[squares.size() / 2],
                         std::string(role)});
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
