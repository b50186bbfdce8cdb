#include "libgen/sim/rockfall/snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/sim/rockfall/sim.hpp"
#include "libgen/sim/run.hpp"

namespace deadfall {
namespace {

class Fingerprint {
public:
    void add(std::initializer_list<double> numbers) {
        for (const double number : numbers) mix(std::bit_cast<std::uint64_t>(number + 0.0));
    }
    void add(std::initializer_list<int> numbers) {
        for (const int number : numbers) mix(static_cast<std::uint32_t>(number));
    }
    void add(std::string_view text) { mix(stable_hash(text)); }
    void mix(std::uint64_t bits) { hash_ = std::rotl((hash_ ^ bits) * 0x9E3779B97F4A7C15U, 31); }
    [[nodiscard]] std::string text() const { return fmt::format("{:016x}", hash_); }

private:
    std::uint64_t hash_ = 0;
};

std::string fingerprint_of(const Ground& ground, const RockfallSetup& setup) {
    Fingerprint print;
    print.add({ground.field.width(), ground.field.height(), static_cast<int>(setup.frame.system)});
    print.add({ground.field.cell_m});
    // A hole's bits differ between platforms.
    for (const float height_m : ground.field.heights_m.values()) print.add({is_hole(height_m) ? 1e300 : height_m});
    for (const CellFlags flags : ground.flags.values()) print.mix(flags & cell_flag::walkable);
    for (const Trap& trap : setup.traps) {
        print.add(trap.id);
        print.add({trap.release.x, trap.release.z, trap.target.x, trap.target.z, trap.radius_m, trap.spread_m,
                   trap.interval_s, trap.boulder_radius_m, trap.casualty_fraction, trap.rearm_s});
        print.add({static_cast<int>(trap.trigger), trap.owner_id, trap.boulders, trap.damage, trap.ai_min_targets});
    }
    for (const Owner& owner : setup.owners) print.add({owner.id, owner.team, owner.ai ? 1 : 0, owner.undead ? 1 : 0});
    for (const Troop& troop : setup.troops) {
        print.add(troop.id);
        print.add(troop.group);
        print.add({troop.owner_id, troop.kind.soldiers, troop.kind.health});
        print.add({troop.kind.speed_m_s, troop.start.x, troop.start.z});
    }
    for (const TimedRelease& timer : setup.timers) {
        print.add(timer.trap_id);
        print.add({timer.time_s});
    }
    print.mix(setup.jitter_seed);
    return print.text();
}

// What the first fingerprint leaves out: the boulders' figures, the decks, and what stands in troops' way.
std::string field_fingerprint_of(const Playfield& field, const RockfallSetup& setup) {
    Fingerprint print;
    const BoulderPhysics& physics = field.physics();
    print.add({physics.gravity_m_s2, physics.rolling_resistance, physics.top_speed_m_s, physics.bend_keeps_share,
               physics.lift_off_gap_m, physics.landing_keeps_share, physics.bounce_restitution,
               physics.least_bounce_m_s, physics.settle_speed_m_s, physics.lethal_speed_m_s, physics.troop_reach_m,
               physics.strike_headroom_m, physics.least_push_m_s, physics.most_push_m_s});
    for (const BridgeDeck& deck : field.ground().decks) print.add({deck.start_m, deck.end_m, deck.arch_m});
    for (const Troop& troop : setup.troops) print.add({troop.kind.soldiers_of_type.value_or(troop.kind.soldiers)});
    const OpenCells open = field.navigation().of({.troop = {.enters_forests = false}}).open_cells();
    for (int z = 0; z < open.frame().height; ++z) {
        for (int x = 0; x < open.frame().width; ++x) print.mix(open.walkable({x, z}) ? 1 : 0);
    }
    return print.text();
}

Shape count() { return shape::integer(0, 1e9); }
Shape numbers(double size) { return shape::list(shape::number(-1e9, 1e9), size, size); }
Shape one_of(std::span<const std::string_view> names) { return shape::choice({names.begin(), names.end()}, true); }

Shape trap_state_shape() {
    using shape::required;
    return shape::object({
        required("id", shape::text(), "The trap's id in the map."),
        required("trigger", shape::text(), "Its trigger."),
        required("owner", shape::integer(), "Its present owner, or -1."),
        required("armed", shape::boolean(), "Whether it can fire."),
        required("spent", shape::boolean(), "Whether it is gone for good."),
        required("times_fired", count(), "Volleys so far."),
        required("rearm_left", count(), "Ticks until it is armed again."),
        required("boulders_waiting", shape::integer(0, 24), "Boulders of this volley still on the pile."),
        required("boulders_released", shape::integer(0, 24), "Boulders of this volley that have gone."),
        required("volley_age", count(), "Ticks since it fired."),
        required("patience_used", count(), "Ticks that an AI has waited with a hostile in reach."),
        required("pusher", shape::integer(-1), "The index of the troop that is rolling it, or -1."),
        required("approaching", shape::boolean(), "Whether that troop is still walking to the pile."),
        required("approach_left", count(), "Ticks that it may yet walk."),
        required("push_left", count(), "Ticks that it has yet to push."),
        required("warning_given", shape::boolean(), "Whether the holder has had the alert."),
        required("chevrons", one_of(chevron_names), "The colour of its chevrons."),
    });
}

Shape boulder_state_shape() {
    using shape::required;
    return shape::object({
        required("number", count(), "Its place among all boulders released, from 1."),
        required("trap", count(), "The index of its trap."),
        required("position", numbers(3), "Its centre, in world metres."),
        required("velocity", shape::list(shape::number(-100, 100), 3, 3), "In metres a second."),
        required("spin_m_s", shape::number(0, 100), "The speed of its surface."),
        required("orientation", shape::list(shape::number(-1, 1), 4, 4), "A quaternion: x, y, z, w."),
        required("radius_m", shape::number(0.01, 100), "Its radius."),
        required("age", count(), "Ticks that it has moved."),
        required("at_rest", count(), "Ticks that it has lain as rubble."),
        required("airborne", shape::boolean(), "Whether it is in flight."),
        required("settled", shape::boolean(), "Whether it has come to rest."),
        required("look_seed", shape::integer(0, 4294967295.0), "For its lumps and its shade."),
        required("struck", shape::list(count(), 0, most_troops), "The indices of the troops that it has struck."),
    });
}

Shape troop_state_shape() {
    using shape::required;
    return shape::object({
        required("id", shape::text(), "The troop's id."),
        required("at", numbers(2), "Its centre, in world metres."),
        required("facing", numbers(2), "The way that it faces."),
        required("health", count(), "The health that it has left."),
        required("route", shape::list(numbers(2)), "The corners still ahead, the next one last."),
        required("knockdown_left", count(), "Ticks until it is up again."),
        required("pose", one_of(pose_names), "What it is seen doing."),
        required("stones_ready", shape::boolean(), "Whether Roll Stones is on offer to it."),
    });
}

Json exact(Vec2 point) { return Json::list({point.x, point.z}); }
Json exact(Vec3 point) { return Json::list({point.x, point.y, point.z}); }
Vec2 vec2_of(const Json& json) { return {json.at(0).number(), json.at(1).number()}; }
Vec3 vec3_of(const Json& json) { return {json.at(0).number(), json.at(1).number(), json.at(2).number()}; }

template <typename Enum>
Enum named(std::span<const std::string_view> names, const Json& name) {
    return static_cast<Enum>(std::find(names.begin(), names.end(), name.text()) - names.begin());
}

Json trap_state_json(const Trap& trap, const TrapState& state) {
    return Json::object({{"id", trap.id},
                         {"trigger", name_of(trap.trigger)},
                         {"owner", state.owner_id},
                         {"armed", state.armed},
                         {"spent", state.spent},
                         {"times_fired", state.times_fired},
                         {"rearm_left", state.rearm_left},
                         {"boulders_waiting", state.boulders_waiting},
                         {"boulders_released", state.boulders_released},
                         {"volley_age", state.volley_age},
                         {"patience_used", state.patience_used},
                         {"pusher", state.pusher.valid() ? static_cast<int>(state.pusher.index()) : -1},
                         {"approaching", state.approaching},
                         {"approach_left", state.approach_left},
                         {"push_left", state.push_left},
                         {"warning_given", state.warning_given},
                         {"chevrons", chevron_names[static_cast<std::size_t>(state.chevrons)]}});
}

Json boulder_state_json(const BoulderState& boulder) {
    Json struck = Json::list();
    for (const TroopId troop : boulder.struck) struck.push(troop.index());
    const auto& [x, y, z, w] = boulder.orientation;
    return Json::object({{"number", boulder.number},
                         {"trap", boulder.trap.index()},
                         {"position", exact(boulder.body.position)},
                         {"velocity", exact(boulder.body.velocity)},
                         {"spin_m_s", boulder.body.spin_m_s},
                         {"orientation", Json::list({x, y, z, w})},
                         {"radius_m", boulder.body.radius_m},
                         {"age", boulder.body.age},
                         {"at_rest", boulder.at_rest},
                         {"airborne", boulder.body.airborne},
                         {"settled", boulder.settled},
                         {"look_seed", boulder.look_seed},
                         {"struck", struck}});
}

Json troop_state_json(const Troop& troop, const TroopState& state) {
    Json route = Json::list();
    for (const Vec2 corner : state.route) route.push(exact(corner));
    return Json::object({{"id", troop.id},
                         {"at", exact(state.at)},
                         {"facing", exact(state.facing)},
                         {"health", state.health},
                         {"route", route},
                         {"knockdown_left", state.knockdown_left},
                         {"pose", pose_names[static_cast<std::size_t>(state.pose)]},
                         {"stones_ready", state.stones_ready}});
}

// Reads a snapshot whose shape is known to be right, and refuses what does not fit the setup.
class StateReader {
public:
    StateReader(const Document& snapshot, const RockfallSetup& setup, bool on_trust)
        : snapshot_(&snapshot), setup_(&setup), on_trust_(on_trust) {}

    [[nodiscard]] RockfallState read(Tick tick) const {
        const Json& rockfall = snapshot_->root["rockfall"];
        RockfallState state{.tick = tick,
                            .boulders_released = rockfall["boulders_released"].small_integer(),
                            .strikes = rockfall["strikes"].small_integer()};
        for (const Trap& fresh : setup_->traps) state.traps.push_back({.owner_id = fresh.owner_id});
        const std::vector<TrapId> trap_ids = saved_traps();
        for (std::size_t index = 0; index < trap_ids.size(); ++index) {
            if (trap_ids[index].valid()) state.traps[trap_ids[index].index()] = trap(rockfall["traps"].at(index));
        }
        for (const Json& saved : listed_as(setup_->troops, "/troops")) {
            state.troops.push_back(troop(saved, setup_->troops[state.troops.size()].kind));
        }
        for (const Json& saved : rockfall["boulders"].items()) {
            const TrapId from = trap_ids[index_below(trap_ids.size(), saved["trap"], "trap")];
            if (from.valid()) state.boulders.push_back(boulder(saved, from));
        }
        return state;
    }

private:
    void require(bool holds, const Json& value, const std::string& message) const {
        if (holds) return;
        throw_if_errors(*snapshot_,
                        {{.rule = rule_id::invalid_value,
                          .message = message,
                          .help = on_trust_ ? "resume with the files that it was saved with, or save it again"
                                            : "the snapshot was changed after it was saved: save it again",
                          .span = value.span()}});
    }

    template <typename Item>
    [[nodiscard]] std::span<const Json> listed_as(const std::vector<Item>& items, std::string_view pointer) const {
        const Json& list = *value_at(snapshot_->root, pointer);
        require(list.size() == items.size(), list,
                fmt::format("this list has {} entries, where the run has {}", list.size(), items.size()));
        for (std::size_t index = 0; index < items.size(); ++index) {
            const Json& id = list.at(index)["id"];
            require(id.text() == items[index].id, id, fmt::format("the run has {} here", ticked(items[index].id)));
        }
        return list.items();
    }

    // The run's trap for each of the snapshot's. Other ground has other hill caches, so on trust one may have none.
    [[nodiscard]] std::vector<TrapId> saved_traps() const {
        const std::vector<Trap>& traps = setup_->traps;
        std::vector<TrapId> ids;
        if (!on_trust_) {
            const std::size_t saved = listed_as(traps, "/rockfall/traps").size();
            while (ids.size() < saved) ids.emplace_back(ids.size());
            return ids;
        }
        // Traps that share an id keep their order.
        std::multimap<std::string_view, TrapId> unmatched;
        for (const Trap& each : traps) unmatched.emplace(each.id, TrapId(unmatched.size()));
        for (const Json& saved : snapshot_->root["rockfall"]["traps"].items()) {
            const std::string& id = saved["id"].text();
            const auto match = unmatched.lower_bound(id);
            const bool found = match != unmatched.end() && match->first == id;
            require(found || is_hill_cache_id(id), saved["id"], "the run has no trap " + ticked(id));
            ids.push_back(found ? match->second : TrapId{});
            if (found) unmatched.erase(match);
        }
        return ids;
    }

    [[nodiscard]] std::size_t index_below(std::size_t size, const Json& value, std::string_view what) const {
        const auto index = static_cast<std::size_t>(value.integer());
        require(index < size, value, fmt::format("the run has no {} {}", what, index));
        return index;
    }

    [[nodiscard]] TroopId troop_id(const Json& value) const {
        return value.integer() < 0 ? TroopId{} : TroopId(index_below(setup_->troops.size(), value, "troop"));
    }

    [[nodiscard]] TrapState trap(const Json& saved) const {
        return {.owner_id = saved["owner"].small_integer(),
                .armed = saved["armed"].boolean(),
                .spent = saved["spent"].boolean(),
                .times_fired = saved["times_fired"].small_integer(),
                .rearm_left = saved["rearm_left"].small_integer(),
                .boulders_waiting = saved["boulders_waiting"].small_integer(),
                .boulders_released = saved["boulders_released"].small_integer(),
                .volley_age = saved["volley_age"].small_integer(),
                .patience_used = saved["patience_used"].small_integer(),
                .pusher = troop_id(saved["pusher"]),
                .approaching = saved["approaching"].boolean(),
                .approach_left = saved["approach_left"].small_integer(),
                .push_left = saved["push_left"].small_integer(),
                .warning_given = saved["warning_given"].boolean(),
                .chevrons = named<Chevrons>(chevron_names, saved["chevrons"])};
    }

    [[nodiscard]] TroopState troop(const Json& saved, const TroopKind& kind) const {
        const int health = saved["health"].small_integer();
        require(health <= kind.health, saved["health"], fmt::format("this troop's full health is {}", kind.health));
        TroopState state{.at = vec2_of(saved["at"]),
                         .facing = vec2_of(saved["facing"]),
                         .health = health,
                         .soldiers = soldiers_left(kind, health),
                         .knockdown_left = saved["knockdown_left"].small_integer(),
                         .pose = named<Pose>(pose_names, saved["pose"]),
                         .stones_ready = saved["stones_ready"].boolean()};
        for (const Json& corner : saved["route"].items()) state.route.push_back(vec2_of(corner));
        return state;
    }

    [[nodiscard]] BoulderState boulder(const Json& saved, TrapId from) const {
        const Json& turned = saved["orientation"];
        BoulderState state{
            .number = saved["number"].small_integer(),
            .trap = from,
            .body = {.position = vec3_of(saved["position"]),
                     .velocity = vec3_of(saved["velocity"]),
                     .radius_m = saved["radius_m"].number(),
                     .spin_m_s = saved["spin_m_s"].number(),
                     .age = saved["age"].small_integer(),
                     .airborne = saved["airborne"].boolean()},
            .orientation = {turned.at(0).number(), turned.at(1).number(), turned.at(2).number(), turned.at(3).number()},
            .look_seed = static_cast<std::uint32_t>(saved["look_seed"].integer()),
            .settled = saved["settled"].boolean(),
            .at_rest = saved["at_rest"].small_integer()};
        for (const Json& troop : saved["struck"].items()) state.struck.push_back(troop_id(troop));
        return state;
    }

    const Document* snapshot_;
    const RockfallSetup* setup_;
    bool on_trust_;
};

}  // namespace

const Shape& rockfall_snapshot_shape() {
    using shape::required;
    static const Shape table = snapshot_shape({
        {"field", shape::text(), "A fingerprint of the boulders' figures and of what stands on the ground."},
        required("rockfall",
                 shape::object({
                     required("traps", shape::list(trap_state_shape()), "Each trap, in the map's order."),
                     required("boulders", shape::list(boulder_state_shape()), "Boulders in motion, and rubble."),
                     required("boulders_released", count(), "All boulders so far, which fixes the next one's jitter."),
                     required("strikes", count(), "All strikes so far."),
                 }),
                 "Traps and boulders."),
        required("troops", shape::list(troop_state_shape()), "Each troop, the destroyed included."),
        {"script",
         shape::object({required("steps", shape::text(), "A fingerprint of the scenario's steps."),
                        required("done", shape::list(shape::boolean()), "Whether each step has been taken.")}),
         "Where a scenario has got to."},
    });
    return table;
}

Json snapshot_of(const Playfield& field, const RockfallSetup& setup, const RockfallState& state,
                 std::span<const Event> events) {
    Json traps = Json::list();
    for (const TrapState& trap : state.traps) traps.push(trap_state_json(setup.traps[traps.size()], trap));
    Json boulders = Json::list();
    for (const BoulderState& boulder : state.boulders) boulders.push(boulder_state_json(boulder));
    Json troops = Json::list();
    for (const TroopState& troop : state.troops) troops.push(troop_state_json(setup.troops[troops.size()], troop));

    Json snapshot = snapshot_head(fingerprint_of(field.ground(), setup), state.tick, events);
    snapshot.set("field", field_fingerprint_of(field, setup));
    snapshot.set("rockfall", Json::object({{"traps", traps},
                                           {"boulders", boulders},
                                           {"boulders_released", state.boulders_released},
                                           {"strikes", state.strikes}}));
    snapshot.set("troops", std::move(troops));
    return snapshot;
}

bool is_taken_on_trust(const Document& snapshot, const Playfield& field, const RockfallSetup& setup) {
    return !snapshot.root.has("field") && snapshot.root["setup"].text() != fingerprint_of(field.ground(), setup);
}

SavedRun read_snapshot(const Document& snapshot, const Playfield& field, const RockfallSetup& setup) {
    const Json& root = snapshot.root;
    const bool on_trust = is_taken_on_trust(snapshot, field, setup);
    SnapshotHead head = read_snapshot_head(snapshot, rockfall_snapshot_shape(),
                                           on_trust ? root["setup"].text() : fingerprint_of(field.ground(), setup));
    if (root.has("field") && root["field"].text() != field_fingerprint_of(field, setup)) {
        throw_if_errors(snapshot, {{.rule = rule_id::invalid_value,
                                    .pointer = "/field",
                                    .message = "the game's figures, or what stands on the map, have changed since this "
                                               "snapshot was taken",
                                    .help = "put them back, or save it again"}});
    }
    return {StateReader(snapshot, setup, on_trust).read(head.tick), std::move(head.events)};
}

}  // namespace deadfall
