#include "libgen/sim/rockfall/snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/sim/rockfall/fingerprint.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/sim/rockfall/sim.hpp"
#include "libgen/sim/run.hpp"
#include "libgen/sim/saved_values.hpp"

namespace deadfall {
namespace {

using namespace saved_value;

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
