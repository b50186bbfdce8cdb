#include "libgen/generate/dungeon/layout/carve.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/layout/tunnels.hpp"

namespace deadfall {
namespace {

// `id`, or with the first number after it that makes it new.
template <typename List>
std::string unused_id(const std::string& id, const List& taken) {
    std::string unused = id;
    for (std::size_t number = 2; std::ranges::any_of(taken, [&](const auto& each) { return each.id == unused; });
         ++number) {
        unused = numbered(id, number);
    }
    return unused;
}

class Carver {
public:
    Carver(const Excavation& site, const DungeonRecipe& recipe, SquareBox frame)
        : site_(site), flow_(site.flow), shift_(Cell{} - frame.min), has_lift_(site.flow.rooms.size()) {
        dungeon_.square_m = recipe.square_m;
        dungeon_.ceiling_m = recipe.ceiling_m;
        dungeon_.storey_m = recipe.storey_m;
        const Cell size = frame.max - frame.min + Cell{1, 1};
        for (int floor = 0; floor <= frame.floor; ++floor) dungeon_.floors.emplace_back(size.x, size.z, Tile::Rock);
    }

    BareDungeon run() {
        for (std::size_t index = 0; index < flow_.links.size(); ++index) carve_link(FlowLinkId(index));
        for (std::size_t index = 0; index < flow_.rooms.size(); ++index) {
            carve_room(FlowRoomId(index));
            place_things(FlowRoomId(index));
        }
        // These come last, so that a flow's own ids are never the ones to give way.
        for (RoomName& name : sheet_names_) {
            if (!name.id.empty()) name.id = unused_id(name.id, dungeon_.rooms);
            dungeon_.rooms.push_back(std::move(name));
        }
        return {std::move(dungeon_), std::move(sealed_)};
    }

private:
    void carve_room(FlowRoomId id) {
        const FlowRoom& room = flow_[id];
        const DugRoom& dug = site_[id];
        if (room.handmade != nullptr) return carve_handmade(room, dug);
        Square start = dug.corner + shift_;
        for (std::uint64_t row : dug.stamp->rows) {
            Tile* tiles = &dungeon_.floors[static_cast<std::size_t>(start.floor)][cell_of(start)];
            for (; row != 0; row &= row - 1) tiles[std::countr_zero(row)] = Tile::Room;
            ++start.z;
        }
        if (!room.id.empty() || !room.role.empty())
            dungeon_.rooms.push_back({room.id, dug.heart() + shift_, room.role});
    }

    void carve_handmade(const FlowRoom& room, const DugRoom& dug) {
        const Dungeon& contents = *dug.stamp->contents;
        const auto moved = [&](Square at) { return dug.corner + shift_ + cell_of(at); };
        const Grid<Tile>& tiles = contents.floors.front();
        for (std::size_t index = 0; index < tiles.values().size(); ++index) {
            if (is_open(tiles.values()[index]))
                dungeon_.set_tile(moved(on_floor(tiles.cell_at(index), 0)), tiles.values()[index]);
        }
        // The first is the room with the heart.
        for (const RoomName& own : contents.rooms) {
            RoomName name = own;
            name.at = moved(own.at);
            if (room.handmade->has_door_places) sealed_.push_back(name.at);
            const bool is_main = &own == &contents.rooms.front();
            if (is_main && !room.role.empty()) name.role = room.role;
            if (is_main && !room.id.empty()) name.id = room.id;
            (is_main && !room.id.empty() ? dungeon_.rooms : sheet_names_).push_back(std::move(name));
        }
        for (Furniture piece : contents.furniture) {
            piece.at = moved(piece.at);
            dungeon_.furniture.push_back(std::move(piece));
        }
        for (Pack pack : contents.packs) {
            pack.at = moved(pack.at);
            pack.id = unused_id(pack.id, dungeon_.packs);
            dungeon_.packs.push_back(std::move(pack));
        }
    }

    // The room's clear squares from the heart outwards, without those where a link arrives.
    [[nodiscard]] std::vector<Square> standing_places(FlowRoomId id) const {
        const DugRoom& room = site_[id];
        std::vector<Square> places;
        for (std::size_t z = 0; z < room.stamp->clear.size(); ++z) {
            for (std::uint64_t row = room.stamp->clear[z]; row != 0; row &= row - 1) {
                places.push_back(room.corner + Cell{std::countr_zero(row), static_cast<int>(z)});
            }
        }
        for (std::size_t index = 0; index < flow_.links.size(); ++index) {
            const FlowLink& link = flow_.links[index];
            const Tunnel& tunnel = site_[FlowLinkId(index)];
            if (!link.touches(id) || link.by == LinkBy::Lift || tunnel.is_branch) continue;
            const Square arrival = room.at(link.from == id ? tunnel.exit : tunnel.entry);
            if (arrival != room.heart()) std::erase(places, arrival);
        }
        std::ranges::sort(places, {},
                          [&](Square at) { return std::pair(steps_between(cell_of(at), cell_of(room.heart())), at); });
        return places;
    }

    void place_things(FlowRoomId id) {
        const FlowRoom& room = flow_[id];
        std::vector<Square> places;
        std::size_t used = 0;
        const auto next_place = [&] {
            if (used == 1) places = standing_places(id);
            return (used++ == 0 ? site_[id].heart() : places.at(used - 1)) + shift_;
        };
        if (has_lift_[id.index()] || id == flow_.start) {
            const Square heart = next_place();
            if (has_lift_[id.index()]) dungeon_.set_tile(heart, Tile::Lift);
            if (id == flow_.start) dungeon_.start = heart;
        }
        if (id == flow_.goal) dungeon_.goal = next_place();
        for (const std::string& key : room.keys) {
            dungeon_.keys.push_back(
                {.id = key, .at = next_place(), .used_up = std::ranges::count(flow_.used_up, key) != 0});
        }
        for (const std::string& lever : room.levers) dungeon_.levers.push_back({lever, next_place()});
    }

    void carve_link(FlowLinkId id) {
        const FlowLink& link = flow_[id];
        if (link.by == LinkBy::Lift) {
            has_lift_[link.from.index()] = has_lift_[link.to.index()] = true;
            return;
        }
        const Tunnel& tunnel = site_[id];
        const Square last_door = site_[link.to].at(tunnel.entry, 1) + shift_;
        if (tunnel.is_branch) return dungeon_.set_tile(last_door, tunnel.last_door);
        const Square inside = site_[link.from].at(tunnel.exit) + shift_;
        const Square door = inside + four_steps[tunnel.exit.side];
        if (link.by == LinkBy::Duct) {
            lay_duct(link, tunnel);
        } else {
            carve_corridor(link, tunnel);
            // Two doors back to back would be one too many.
            if (link.by == LinkBy::Corridor)
                dungeon_.set_tile(last_door, tunnel.corners.empty() ? Tile::Corridor : tunnel.last_door);
        }
        if (link.by != LinkBy::Duct || link.is_gated()) dungeon_.set_tile(door, tunnel.first_door);
        if (link.is_locked())
            dungeon_.locks.push_back({.door = door, .key = link.key, .lever = link.lever, .optional = link.optional});
        if (link.door) dungeon_.doors.push_back({door, *link.door, link.door == DoorKind::Secret ? nowhere : inside});
    }

    void carve_corridor(const FlowLink& link, const Tunnel& tunnel) {
        for_each_stretch(tunnel.corners, link.width, [&](SquareBox box, bool is_flight) {
            for (int z = box.min.z; z <= box.max.z && !is_flight; ++z) {
                for (int x = box.min.x; x <= box.max.x; ++x)
                    dungeon_.set_tile(Square{x, box.floor, z} + shift_, Tile::Corridor);
            }
        });
        for (std::size_t index = 1; index < tunnel.corners.size(); ++index) {
            const Square one = tunnel.corners[index - 1] + shift_;
            const Square other = tunnel.corners[index] + shift_;
            if (one.floor == other.floor) continue;
            const bool rises = one.floor < other.floor;
            dungeon_.stairs.push_back(
                {numbered("stairs", dungeon_.stairs.size() + 1), rises ? one : other, rises ? other : one});
        }
        if (link.by == LinkBy::Drop)
            dungeon_.drops.push_back({numbered("drop", dungeon_.drops.size() + 1), tunnel.corners.back() + shift_});
    }

    // A gated duct begins in an alcove behind its door.
    void lay_duct(const FlowLink& link, const Tunnel& tunnel) {
        std::vector<Square> path{site_[link.from].at(tunnel.exit, link.is_gated() ? 2 : 0) + shift_};
        if (link.is_gated()) dungeon_.set_tile(path.front(), Tile::Corridor);
        for (const Square corner : tunnel.corners) extend_path(path, corner + shift_);
        extend_path(path, site_[link.to].at(tunnel.entry) + shift_);
        dungeon_.ducts.push_back({numbered("duct", dungeon_.ducts.size() + 1), std::move(path)});
    }

    const Excavation& site_;
    const Flow& flow_;
    Cell shift_;
    std::vector<bool> has_lift_;  // by room
    Dungeon dungeon_;
    std::vector<RoomName> sheet_names_;
    std::vector<Square> sealed_;
};

}  // namespace

BareDungeon carve(const Excavation& site, const DungeonRecipe& recipe, SquareBox frame) {
    return Carver(site, recipe, frame).run();
}

}  // namespace deadfall
