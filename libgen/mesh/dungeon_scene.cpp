#include "libgen/mesh/dungeon_scene.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/plan.hpp"
#include "libgen/mesh/door_parts.hpp"
#include "libgen/mesh/duct_parts.hpp"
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
        add_spaces();
        add_ducts(dungeon_, floor_nodes_, shell_, builder_);
        add_shafts(dungeon_, floor_nodes_, shell_, builder_);
        add_shell(dungeon_, shell_, builder_);
        add_doors(dungeon_, floor_nodes_, builder_);
        add_furniture();
        add_markers();
        add_notes();
        return builder_.finish();
    }

private:
    template <typename Visit>
    void each_square(const Visit& visit) const {
        for (int floor = 0; floor < dungeon_.floor_count(); ++floor) {
            for (int z = 0; z < dungeon_.depth(); ++z) {
                for (int x = 0; x < dungeon_.width(); ++x) visit(Square{x, floor, z});
            }
        }
    }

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
            return builder_.add_node(floor_node(first), fmt::format("room_{}_{}_{}", first.x, first.floor, first.z), {},
                                     Solid::Yes, std::move(extras));
        }
        const RoomName& name = dungeon_.rooms[room.name.index()];
        extras.set("room", name.id);
        if (!name.role.empty()) extras.set("role", name.role);
        return builder_.add_node(floor_node(first), "room_" + name.id, {}, Solid::Yes, std::move(extras));
    }

    void add_spaces() {
        shell_.owners = {dungeon_.width(), dungeon_.depth(), dungeon_.floor_count()};
        for (int floor = 0; floor < dungeon_.floor_count(); ++floor) {
            floor_nodes_.push_back(
                builder_.add_node({}, fmt::format("floor_{}", floor), {}, Solid::No, Json::object({{"floor", floor}})));
        }
        for (std::size_t index = 0; index < plan_.rooms.list.size(); ++index) {
            const NodeId node = add_room(plan_.rooms.list[index]);
            for (const Square square : plan_.rooms.squares_of(RoomId(index))) shell_.owners[square] = node;
        }
        std::vector<NodeId> corridors(floor_nodes_.size());
        each_square([&](Square square) {
            if (!is_open(dungeon_.tile(square)) || is_room(dungeon_.tile(square))) return;
            NodeId& node = corridors[static_cast<std::size_t>(square.floor)];
            if (!node.valid()) {
                node = builder_.add_node(floor_node(square), fmt::format("corridors_{}", square.floor), {}, Solid::Yes);
            }
            shell_.owners[square] = node;
        });
    }

    [[nodiscard]] Box box_of(const Furniture& piece) const {
        const auto gap = [&](double side_m, double size_m) {
            const bool flush = std::abs(side_m - std::round(side_m / sizes_.square_m) * sizes_.square_m) < flush_gap_m;
            return flush && size_m > 4 * flush_gap_m ? flush_gap_m : 0;
        };
        Footprint area = dungeon_.footprint(piece);
        area.min = area.min + Vec2{gap(area.min.x, piece.size_m.x), gap(area.min.z, piece.size_m.z)};
        area.max = area.max - Vec2{gap(area.max.x, piece.size_m.x), gap(area.max.z, piece.size_m.z)};
        const bool touches_ceiling = std::abs(piece.size_m.y - sizes_.ceiling_m) < flush_gap_m;
        return {at_height(lerp(area.min, area.max, 0.5), dungeon_.floor_y_m(piece.at.floor)),
                at_height(area.max - area.min, touches_ceiling ? sizes_.ceiling_m - flush_gap_m : piece.size_m.y)};
    }

    void add_furniture() {
        for (std::size_t index = 0; index < dungeon_.furniture.size(); ++index) {
            const Furniture& piece = dungeon_.furniture[index];
            const Box box = box_of(piece);
            Json extras = Json::object({{"furniture", piece.kind}});
            if (piece.facing) extras.set("facing", name_of(*piece.facing));
            Json loot;
            for (const std::string& item : piece.loot) loot.push(item);
            if (!loot.is_null()) extras.set("loot", loot);
            const NodeId node =
                builder_.add_node(holder_of(piece.at), fmt::format("furniture_{}_{}", name_part(piece.kind), index),
                                  box.base, Solid::Yes, std::move(extras));
            builder_.add_piece_or_box(node, piece.kind, piece.kind == "chest" ? Paint::Chest : Paint::Furniture, box,
                                      Omit::Underside);
        }
    }

    void add_marker(std::string_view kind, const std::string& name, Square square, Vec3 at, const Json& data = {}) {
        Json extras = Json::object({{"marker", kind}, {"square", square_json(square)}});
        for (const JsonMember& member : data.members()) extras.append(member);
        builder_.add_node(holder_of(square), name, at, Solid::No, std::move(extras));
    }

    void add_pack(const PlannedPack& pack) {
        const std::string_view kind = pack.ambush.valid() ? "ambush" : "pack";
        const std::string name = fmt::format("{}_{}", kind, name_part(pack.id));
        Json names = Json::list();
        for (const PlannedMember& member : pack.members) names.push(member.name);
        add_marker(kind, name, pack.at, dungeon_.centre_m(pack.at),
                   Json::object({{"id", pack.id}, {"members", names}}));
        for (std::size_t index = 0; index < pack.members.size(); ++index) {
            const PlannedMember& member = pack.members[index];
            add_marker(fmt::format("{}_home", kind), fmt::format("{}_home_{}", name, index), pack.at, member.home_m,
                       Json::object({{"id", pack.id},
                                     {"monster", member.name},
                                     {"width_m", member.body.width_m},
                                     {"height_m", member.body.height_m}}));
        }
    }

    void add_markers() {
        add_marker("start", "start", dungeon_.start, dungeon_.centre_m(dungeon_.start));
        add_marker("goal", "goal", dungeon_.goal, dungeon_.centre_m(dungeon_.goal));
        for (const Key& key : dungeon_.keys) {
            Json data = Json::object({{"id", key.id}});
            if (key.used_up) data.set("used_up", true);
            add_marker("key", "key_" + key.id, key.at, dungeon_.centre_m(key.at), data);
        }
        for (const Lever& lever : dungeon_.levers) {
            add_marker("lever", "lever_" + lever.id, lever.at, dungeon_.centre_m(lever.at),
                       Json::object({{"id", lever.id}}));
        }
        for (const Drop& drop : dungeon_.drops) {
            add_marker("drop", "drop_" + drop.id, drop.at, dungeon_.centre_m(drop.at), Json::object({{"id", drop.id}}));
        }
        for (const PlannedPack& pack : plan_.packs) add_pack(pack);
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
