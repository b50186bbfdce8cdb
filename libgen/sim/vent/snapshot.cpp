#include <fmt/core.h>

#include <array>

#include "libgen/core/limits.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/sim/run.hpp"
#include "libgen/sim/saved_values.hpp"
#include "libgen/sim/vent/turn.hpp"

namespace deadfall {
namespace {

using namespace saved_value;
using shape::required;

constexpr std::array<std::string_view, 6> move_names{"walk", "crawl", "climb", "lift", "stairs", "fall"};
constexpr std::array<std::string_view, 5> order_names{"walk", "crawl", "wait", "throw", "strand"};

std::string fingerprint_of(const VentWorld& world) {
    Json all = Json::list({dungeon_json(world.dungeon), square_json(world.start.at)});
    for (const KeyId key : world.start.keys) all.push(key.index());
    for (const Monster& monster : world.dungeon.monsters) {
        all.push(Json::list({monster.body.width_m, monster.body.height_m}));
    }
    return fmt::format("{:016x}", stable_hash(json_line(all)));
}

template <typename Item>
Json places_json(const std::vector<Id<Item>>& ids) {
    Json places = Json::list();
    for (const Id<Item> id : ids) places.push(id.index());
    return places;
}

Json party_json(const PartyState& party) {
    Json route = Json::list();
    for (const Waypoint& point : party.route) {
        Json& item = route.push(Json::object({{"at_m", exact(point.at_m)},
                                              {"floor", point.floor},
                                              {"move", move_names[static_cast<std::size_t>(point.move)]}}));
        if (point.duct.valid()) item.set("duct", point.duct.index());
        if (point.key.valid()) item.set("key", point.key.index());
        if (point.door) item.set("door", true);
        if (point.spends.valid()) item.set("spends", point.spends.index());
        if (point.lever.valid()) item.set("lever", point.lever.index());
        if (point.shortcut.valid()) item.set("shortcut", point.shortcut.index());
        if (point.stairs.valid()) item.set("stairs", point.stairs.index());
        if (point.drop.valid()) item.set("drop", point.drop.index());
    }
    Json orders = Json::list();
    for (const PartyOrder& order : party.orders) {
        Json& item = orders.push(Json::object({{"kind", order_names[static_cast<std::size_t>(order.kind)]}}));
        if (order.kind == PartyOrder::Kind::Walk) item.set("to", square_json(order.to));
        if (order.kind == PartyOrder::Kind::Wait) item.set("ticks", order.ticks);
        if (order.kind == PartyOrder::Kind::Throw) item.set("lever", order.lever.index());
        if (order.may_restart) item.set("may_restart", true);
        if (order.kind != PartyOrder::Kind::Crawl) continue;
        item.set("duct", order.duct.index());
        item.set("forwards", order.forwards);
    }
    const PartyDeeds& deeds = party.deeds;
    Json saved = Json::object({{"at_m", exact(party.at_m)}, {"floor", party.floor}, {"keys", places_json(deeds.keys)}});
    if (!deeds.spent_on.empty()) saved.set("spent_on", places_json(deeds.spent_on));
    if (!deeds.levers_down.empty()) saved.set("levers_down", places_json(deeds.levers_down));
    if (!deeds.shortcuts.empty()) saved.set("shortcuts", places_json(deeds.shortcuts));
    saved.set("route", std::move(route));
    saved.set("orders", std::move(orders));
    return saved;
}

// Reads a snapshot that has passed its shape, and refuses one that names what the dungeon lacks.
class SnapshotReader {
public:
    SnapshotReader(const Document& snapshot, const VentWorld& world) : snapshot_(snapshot), world_(world) {}

    [[nodiscard]] PartyState party() const {
        const Json& saved = snapshot_.root["party"];
        const Dungeon& dungeon = world_.dungeon;
        PartyState party{.at_m = vec3_of(saved["at_m"]), .floor = saved["floor"].small_integer()};
        party.deeds = {ids(saved, "keys", dungeon.keys), ids(saved, "spent_on", dungeon.locks),
                       ids(saved, "levers_down", dungeon.levers), ids(saved, "shortcuts", dungeon.doors)};
        for (const Json& item : saved["route"].items()) {
            const std::string pointer = child_pointer("/party/route", party.route.size());
            Waypoint point{vec3_of(item["at_m"]), item["floor"].small_integer(), named<Move>(move_names, item["move"])};
            if (point.move == Move::Crawl || point.move == Move::Climb) {
                point.duct = DuctId(index(item["duct"], dungeon.ducts.size(), pointer + "/duct"));
            }
            point.key = id_if_given(item, "key", dungeon.keys, pointer);
            point.spends = id_if_given(item, "spends", dungeon.locks, pointer);
            point.lever = id_if_given(item, "lever", dungeon.levers, pointer);
            point.shortcut = id_if_given(item, "shortcut", dungeon.doors, pointer);
            point.stairs = id_if_given(item, "stairs", dungeon.stairs, pointer);
            point.drop = id_if_given(item, "drop", dungeon.drops, pointer);
            point.door = item["door"].boolean();
            party.route.push_back(point);
        }
        for (const Json& item : saved["orders"].items()) party.orders.push_back(order(item, party.orders.size()));
        if (party.route.empty()) return party;
        if (party.orders.empty()) refuse("/party/orders", "the party has a route, but no order");
        party.move = party.route.front().move;
        party.duct = party.route.front().duct;
        party.crouched = party.duct.valid();
        return party;
    }

    [[nodiscard]] std::vector<VentState> vents() const {
        std::vector<VentState> vents;
        for (const PlannedVent& vent : world_.plan.vents) vents.push_back(vent_ambush::untouched(world_, vent));
        std::size_t place = 0;
        for (const Json& item : snapshot_.root["monsters"].items()) {
            const std::string pointer = child_pointer("/monsters", place++);
            const Id<PlannedPack> pack(index(item["pack"], world_.plan.packs.size(), pointer + "/pack"));
            const auto vent = std::find_if(world_.plan.vents.begin(), world_.plan.vents.end(),
                                           [&](const PlannedVent& it) { return it.ambush == pack; });
            if (vent == world_.plan.vents.end()) refuse(pointer + "/pack", "this pack is never put into a run");
            std::vector<AmbushMember>& members =
                vents[static_cast<std::size_t>(vent - world_.plan.vents.begin())].members;
            members[index(item["member"], members.size(), pointer + "/member")] = {
                MemberPhase::Hunting, vec3_of(item["at_m"]), level(vec3_of(item["heading_m"]))};
        }
        return vents;
    }

private:
    void refuse(std::string pointer, std::string message) const {
        throw_if_errors(snapshot_, {{.rule = rule_id::invalid_value,
                                     .pointer = std::move(pointer),
                                     .message = std::move(message),
                                     .help = "the snapshot is damaged: save it again"}});
    }

    [[nodiscard]] std::size_t index(const Json& value, std::size_t count, std::string pointer) const {
        const auto index = static_cast<std::size_t>(value.integer());
        if (!value.is_number() || index >= count) refuse(std::move(pointer), "this names nothing in the dungeon");
        return index;
    }

    template <typename Item>
    [[nodiscard]] Id<Item> id_if_given(const Json& object, std::string_view key, const std::vector<Item>& items,
                                       const std::string& pointer) const {
        return object.has(key) ? Id<Item>(index(object[key], items.size(), child_pointer(pointer, key))) : Id<Item>();
    }

    template <typename Item>
    [[nodiscard]] std::vector<Id<Item>> ids(const Json& party, std::string_view key,
                                            const std::vector<Item>& items) const {
        std::vector<Id<Item>> found;
        for (const Json& place : party[key].items()) {
            found.emplace_back(index(place, items.size(), child_pointer("/party", key)));
        }
        return found;
    }

    [[nodiscard]] PartyOrder order(const Json& item, std::size_t place) const {
        const Json& to = item["to"];
        PartyOrder order{.kind = named<PartyOrder::Kind>(order_names, item["kind"]),
                         .to = {to.at(0).small_integer(), to.at(1).small_integer(), to.at(2).small_integer()},
                         .forwards = item["forwards"].boolean(),
                         .ticks = item["ticks"].small_integer(),
                         .may_restart = item["may_restart"].boolean()};
        if (order.kind == PartyOrder::Kind::Throw) {
            const std::string pointer = child_pointer("/party/orders", place) + "/lever";
            order.lever = LeverId(index(item["lever"], world_.dungeon.levers.size(), pointer));
        }
        if (order.kind == PartyOrder::Kind::Crawl) {
            const std::string pointer = child_pointer("/party/orders", place) + "/duct";
            order.duct = DuctId(index(item["duct"], world_.dungeon.ducts.size(), pointer));
        }
        return order;
    }

    const Document& snapshot_;
    const VentWorld& world_;
};

Shape build_shape() {
    constexpr double widest_m = limits::dungeon_side_squares * limits::largest_square_m;
    const Shape point = shape::list(shape::number(-widest_m, widest_m), 3, 3);
    const Shape floor = shape::integer(0, limits::dungeon_floors);
    const Shape place = shape::integer(0, 1e9);
    const Shape waypoint = shape::object({
        required("at_m", point, "Of the party's feet."),
        required("floor", floor, "The floor that it is on or in."),
        required("move", shape::choice({move_names.begin(), move_names.end()}, true), "How the party gets here."),
        {"duct", place, "For a crawl or a climb: a place in the dungeon's `ducts`."},
        {"key", place, "The key that is picked up here: a place in `keys`."},
        {"door", shape::boolean(), "Whether a door is opened here."},
        {"spends", place, "The lock that uses up a key here: a place in `locks`."},
        {"lever", place, "The lever that is thrown here: a place in `levers`."},
        {"shortcut", place, "The shortcut that is first opened here: a place in `doors`."},
        {"stairs", place, "The flight that leads here: a place in `stairs`."},
        {"drop", place, "The drop that leads here: a place in `drops`."},
    });
    const Shape order = shape::object({
        required("kind", shape::choice({order_names.begin(), order_names.end()}, true), "What the party is to do."),
        {"to", shape::list(shape::integer(-1e9, 1e9), 3, 3), "For a walk: the square."},
        {"duct", place, "For a crawl: a place in the dungeon's `ducts`."},
        {"forwards", shape::boolean(), "For a crawl: whether it starts from the first square of the path."},
        {"ticks", place, "For a wait: how long is left."},
        {"lever", place, "For a throw: a place in the dungeon's `levers`."},
        {"may_restart", shape::boolean(), "Whether the party begins a new play if only that allows it."},
    });
    return snapshot_shape({
        required(
            "party",
            shape::object({required("at_m", point, "Of its feet, in metres."),
                           required("floor", floor, "The floor that it is on, or last left."),
                           required("keys", shape::list(place), "Those taken, spent or not: places in `keys`."),
                           {"spent_on", shape::list(place), "The locks that have used up a key: places in `locks`."},
                           {"levers_down", shape::list(place), "Places in the dungeon's `levers`."},
                           {"shortcuts", shape::list(place), "Those that are open: places in `doors`."},
                           required("route", shape::list(waypoint), "What is left of the first order's route."),
                           required("orders", shape::list(order), "The first is under way.")}),
            "The party."),
        required("monsters",
                 shape::list(shape::object({
                     required("pack", place, "A place in the plan's packs: the dungeon's, and then its ambushes."),
                     required("member", place, "Its place in that pack."),
                     required("at_m", point, "Of its feet."),
                     required("heading_m", point, "The point that it is making for."),
                 })),
                 "Those that have moved into the world. Each ambush is worked out from these alone."),
        {"script",
         shape::object({required("steps", shape::text(), "A fingerprint of the scenario's steps."),
                        required("waiting", shape::list(place), "The steps that have not been taken.")}),
         "How far a scenario has got."},
    });
}

}  // namespace

const Shape& vent_snapshot_shape() {
    static const Shape table = build_shape();
    return table;
}

Json VentSim::save() const {
    Json snapshot = snapshot_head(fingerprint_of(*world_), state_.tick, events_);
    snapshot.set("party", party_json(state_.party));
    Json& monsters = snapshot.set("monsters", Json::list());
    for (std::size_t vent = 0; vent < state_.vents.size(); ++vent) {
        const std::vector<AmbushMember>& members = state_.vents[vent].members;
        for (std::size_t index = 0; index < members.size(); ++index) {
            const AmbushMember& member = members[index];
            if (!member.in_world()) continue;
            monsters.push(Json::object({{"pack", plan().vents[vent].ambush.index()},
                                        {"member", index},
                                        {"at_m", exact(member.at_m)},
                                        {"heading_m", exact(at_height(member.heading_m, member.at_m.y))}}));
        }
    }
    return snapshot;
}

void VentSim::restore(const Document& snapshot) {
    SnapshotHead head = read_snapshot_head(snapshot, vent_snapshot_shape(), fingerprint_of(*world_));
    const SnapshotReader reader(snapshot, *world_);
    state_ = {head.tick, reader.party(), reader.vents()};
    events_ = std::move(head.events);
    reload();
}

}  // namespace deadfall
