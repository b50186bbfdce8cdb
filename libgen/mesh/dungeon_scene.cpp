#include "libgen/mesh/dungeon_scene.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/plan.hpp"
#include "libgen/dungeon/walk/obstacles.hpp"
#include "libgen/mesh/door_parts.hpp"
#include "libgen/mesh/duct_parts.hpp"
#include "libgen/mesh/furnishing.hpp"
#include "libgen/mesh/lights.hpp"
#include "libgen/mesh/lining.hpp"
#include "libgen/mesh/shaft_parts.hpp"

namespace deadfall {
namespace {

class DungeonScene {
public:
    DungeonScene(const Dungeon& dungeon, const Kit& kit)
        : dungeon_(dungeon),
          plan_(build_plan(dungeon)),
          sizes_(shell_sizes(dungeon)),
          builder_(dungeon.name.empty() ? "dungeon" : dungeon.name, kit) {}

    Scene build() {
        WallPieces walls(sizes_, builder_);
        builder_.add_own_fields({}, dungeon_.extra);
        add_spaces();
        add_ducts(dungeon_, floor_nodes_, shell_, builder_);
        add_shafts(dungeon_, floor_nodes_, shell_, walls.backing_m(), builder_);
        add_lining(dungeon_, shell_, walls, builder_);
        add_shell(dungeon_, shell_, builder_);
        add_doors(dungeon_, floor_nodes_, walls, builder_);
        for (std::size_t index = 0; index < dungeon_.furniture.size(); ++index) {
            add_furniture(dungeon_, index, holder_of(dungeon_.furniture[index].at), builder_);
        }
        add_markers();
        for (const LightPlace place : light_places(dungeon_, plan_.rooms, shell_)) {
            add_light(dungeon_, place, walls.recess_m(), holder_of(place.square), builder_);
        }
        add_notes();
        return builder_.finish();
    }

private:
    [[nodiscard]] NodeId floor_node(Square square) const {
        return floor_nodes_[static_cast<std::size_t>(square.floor)];
    }
    // Its room's node, or else its floor's.
    [[nodiscard]] NodeId holder_of(Square square) const {
        return is_room(dungeon_.tile(square)) ? shell_.owners[square] : floor_node(square);
    }

    NodeId add_room(const Room& room) {
        const Square first = room.first;
        Json extras = Json::object({{"square", square_json(first)}});
        if (!room.name.valid()) {
            return builder_.add_node(floor_node(first), "room_" + square_name(first), {}, Solid::Yes,
                                     std::move(extras));
        }
        const RoomName& name = dungeon_.rooms[room.name.index()];
        extras.set("room", name.id);
        if (!name.role.empty()) extras.set("role", name.role);
        const NodeId node = builder_.add_node(floor_node(first), "room_" + name.id, {}, Solid::Yes, std::move(extras));
        builder_.add_own_fields(node, name.extra);
        return node;
    }

    void add_spaces() {
        shell_.owners = {dungeon_.width(), dungeon_.depth(), dungeon_.floor_count()};
        for (int floor = 0; floor < dungeon_.floor_count(); ++floor) {
            floor_nodes_.push_back(
                builder_.add_node({}, fmt::format("floor_{}", floor), {}, Solid::No, Json::object({{"floor", floor}})));
        }
        for (std::size_t floor = 0; floor < std::min(floor_nodes_.size(), dungeon_.floor_extra.size()); ++floor) {
            builder_.add_own_fields(floor_nodes_[floor], dungeon_.floor_extra[floor]);
        }
        for (std::size_t index = 0; index < plan_.rooms.list.size(); ++index) {
            const NodeId node = add_room(plan_.rooms.list[index]);
            for (const Square square : plan_.rooms.squares_of(RoomId(index))) shell_.owners[square] = node;
        }
        std::vector<NodeId> corridors(floor_nodes_.size());
        for_each_square(dungeon_, [&](Square square) {
            if (!is_open(dungeon_.tile(square)) || is_room(dungeon_.tile(square))) return;
            NodeId& node = corridors[static_cast<std::size_t>(square.floor)];
            if (!node.valid()) {
                node = builder_.add_node(floor_node(square), fmt::format("corridors_{}", square.floor), {}, Solid::Yes);
            }
            shell_.owners[square] = node;
        });
    }

    NodeId add_marker(std::string_view kind, const std::string& name, Square square, Vec3 at, const Json& data = {},
                      std::span<const JsonMember> own_fields = {}) {
        Json extras = Json::object({{"marker", kind}, {"square", square_json(square)}});
        for (const JsonMember& member : data.members()) extras.append(member);
        const NodeId node = builder_.add_node(holder_of(square), name, at, Solid::No, std::move(extras));
        builder_.add_own_fields(node, own_fields);
        return node;
    }

    void add_pack(const PlannedPack& pack, std::span<const JsonMember> own_fields) {
        const std::string_view kind = pack.ambush.valid() ? "ambush" : "pack";
        const std::string name = fmt::format("{}_{}", kind, name_part(pack.id));
        Json names = Json::list();
        for (const PlannedMember& member : pack.members) names.push(member.name);
        add_marker(kind, name, pack.at, dungeon_.centre_m(pack.at), Json::object({{"id", pack.id}, {"members", names}}),
                   own_fields);
        for (std::size_t index = 0; index < pack.members.size(); ++index) {
            const PlannedMember& member = pack.members[index];
            const NodeId home =
                add_marker(fmt::format("{}_home", kind), fmt::format("{}_home_{}", name, index), pack.at, member.home_m,
                           Json::object({{"id", pack.id},
                                         {"monster", member.name},
                                         {"width_m", member.body.width_m},
                                         {"height_m", member.body.height_m}}));
            if (const Monster* monster = find_monster(dungeon_.monsters, member.name)) {
                builder_.add_own_fields(home, monster->extra);
            }
        }
    }

    void add_levers() {
        if (dungeon_.levers.empty()) return;
        const Obstacles obstacles(dungeon_);
        for (const Lever& lever : dungeon_.levers) {
            const NodeId marker = add_marker("lever", "lever_" + lever.id, lever.at, dungeon_.centre_m(lever.at),
                                             Json::object({{"id", lever.id}}), lever.extra);
            std::vector<Obstacle> furniture;
            obstacles.add_furniture(lever.at.floor, grown(dungeon_.footprint(lever.at), sizes_.square_m), furniture);
            add_lever_piece(dungeon_, lever.at, !furniture.empty(), marker, builder_);
        }
    }

    void add_markers() {
        add_marker("start", "start", dungeon_.start, dungeon_.centre_m(dungeon_.start));
        add_marker("goal", "goal", dungeon_.goal, dungeon_.centre_m(dungeon_.goal));
        for (const Key& key : dungeon_.keys) {
            Json data = Json::object({{"id", key.id}});
            if (key.used_up) data.set("used_up", true);
            const NodeId marker =
                add_marker("key", "key_" + key.id, key.at, dungeon_.centre_m(key.at), data, key.extra);
            add_key_piece(dungeon_, key.at, marker, builder_);
        }
        add_levers();
        for (const Drop& drop : dungeon_.drops) {
            add_marker("drop", "drop_" + drop.id, drop.at, dungeon_.centre_m(drop.at), Json::object({{"id", drop.id}}),
                       drop.extra);
        }
        for (std::size_t index = 0; index < plan_.packs.size(); ++index) {
            const PlannedPack& pack = plan_.packs[index];
            add_pack(pack,
                     pack.ambush.valid() ? dungeon_.ducts[pack.ambush.index()].extra : dungeon_.packs[index].extra);
        }
    }

    void add_notes() {
        if (sizes_.ceiling_m < dungeon_.ceiling_m) {
            builder_.add_note(fmt::format("the mesh has its ceilings at {} m, to lie under the next floor",
                                          decimal(sizes_.ceiling_m)));
        }
        if (!dungeon_.ducts.empty() && sizes_.crawl_width_m < crawl.width_m) {
            builder_.add_note(
                fmt::format("the mesh has its ducts {} m wide, to fit within a square", decimal(sizes_.crawl_width_m)));
        }
    }

    const Dungeon& dungeon_;
    Plan plan_;
    ShellSizes sizes_;
    SceneBuilder builder_;
    ShellPlan shell_;
    std::vector<NodeId> floor_nodes_;
};

}  // namespace

Scene scene_of(const Dungeon& dungeon, const Kit& kit) { return DungeonScene(dungeon, kit).build(); }

}  // namespace deadfall
