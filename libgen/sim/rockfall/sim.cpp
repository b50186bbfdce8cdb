#include "libgen/sim/rockfall/sim.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/sim/rockfall/snapshot.hpp"
#include "libgen/sim/rockfall/turn.hpp"

namespace deadfall {
namespace {

void check_setup(const RockfallSetup& setup) {
    if (setup.troops.size() > most_troops) {
        throw Error(fmt::format("{} troops are over the limit of {} in one run", setup.troops.size(), most_troops));
    }
    for (const Troop& troop : setup.troops) {
        const bool sound = troop.kind.soldiers > 0 && troop.kind.health > 0 && troop.kind.speed_m_s > 0 &&
                           std::isfinite(troop.kind.speed_m_s + troop.start.x + troop.start.z);
        if (!sound) {
            throw Error(
                fmt::format("the troop {} needs a place, and soldiers, health and speed above 0", ticked(troop.id)));
        }
    }
}

std::shared_ptr<const RockfallWorld> world_of(const Playfield& field, RockfallSetup setup) {
    check_setup(setup);
    RockfallWorld world{.field = field, .setup = std::move(setup)};
    for (const Trap& trap : world.setup.traps) world.zones.push_back(kill_zone_of(trap));
    for (const Troop& troop : world.setup.troops) world.troop_owners.push_back(world.owner(troop.owner_id));
    return std::make_shared<const RockfallWorld>(std::move(world));
}

template <typename Id, typename Item>
Id first_named(const std::vector<Item>& items, std::string_view id) {
    const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.id == id; });
    return found == items.end() ? Id{} : Id(static_cast<std::size_t>(found - items.begin()));
}

OrderResult move(const RockfallTurn& turn, const RockfallOrder& order) {
    TroopState& troop = turn.troop(order.troop);
    std::vector<Vec2> stops = order.via;
    stops.push_back(order.to);
    auto route = order.planned ? std::optional(std::vector(stops.rbegin(), stops.rend()))
                               : plan_march(turn.world.reach_of(order.troop), troop.at, stops);
    if (!route) return {false, "no route leads to " + turn.world.setup.frame.text_of(order.to)};
    troop.route = std::move(*route);
    turn.tell(order.troop, "troop_marches", {{"to", turn.place(troop.route.front())}});
    return {};
}

OrderResult roll_stones(const RockfallTurn& turn, TroopId troop) {
    const TrapId trap = trap_in_reach(turn.world, turn.state, troop);
    if (!trap.valid()) {
        return {false, fmt::format("no stones of its side are ready within {} m", decimal(rockfall_use_radius_m))};
    }
    start_roll(turn, trap, troop, "order");
    return {};
}

OrderResult carry_out(const RockfallTurn& turn, const RockfallOrder& order) {
    if (order.command == RockfallCommand::TriggerRockfall) {
        return fire_by_script(turn, first_named<TrapId>(turn.world.setup.traps, order.trap_id), "script");
    }
    if (order.troop.index() >= turn.state.troops.size()) return {false, "there is no such troop"};
    if (turn.troop(order.troop).health == 0) return {false, "the troop is destroyed"};
    if (order.command == RockfallCommand::Move) return move(turn, order);
    if (order.command == RockfallCommand::RollStones) return roll_stones(turn, order.troop);
    turn.troop(order.troop).route.clear();
    turn.tell(order.troop, "troop_stops", {{"at", turn.place(turn.troop(order.troop).at)}});
    return {};
}

void tell_of_refusal(const RockfallTurn& turn, const RockfallOrder& order, const std::string& reason) {
    Json fields = Json::object({{"command", name_of(order.command)}});
    if (order.command == RockfallCommand::TriggerRockfall) {
        fields.set("trap", order.trap_id);
    } else if (order.troop.index() < turn.state.troops.size()) {
        fields.set("troop", turn.world.troop(order.troop).id);
    }
    fields.set("reason", reason);
    turn.events.push_back({turn.state.tick, "order_refused", std::move(fields)});
}

void step_timers(const RockfallTurn& turn) {
    for (const TimedRelease& timer : turn.world.setup.timers) {
        if (std::max(ticks_in(timer.time_s), 1) != turn.state.tick) continue;
        const OrderResult result =
            fire_by_script(turn, first_named<TrapId>(turn.world.setup.traps, timer.trap_id), "mission");
        if (result.accepted) continue;
        tell_of_refusal(turn, {.command = RockfallCommand::TriggerRockfall, .trap_id = timer.trap_id}, result.refusal);
    }
}

void add_event(const RockfallTurn& turn, std::string_view type, Json names, std::initializer_list<JsonMember> fields) {
    for (const JsonMember& field : fields) names.append(field);
    turn.events.push_back({turn.state.tick, std::string(type), std::move(names)});
}

}  // namespace

std::string_view name_of(RockfallCommand command) { return rockfall_command_names[static_cast<std::size_t>(command)]; }

const Reachability& RockfallWorld::reach_of(TroopId id) const {
    return field.navigation().of(mover_of(setup.owners, troop(id).owner_id, troop(id).kind.moves_as));
}

Json RockfallTurn::place(Vec2 point) const {
    const MapPoint at = world.setup.frame.to_map(point);
    return json_point(Vec2{at.x, at.z}, 2);
}

void RockfallTurn::tell(TrapId subject, std::string_view type, std::initializer_list<JsonMember> fields) const {
    add_event(*this, type, Json::object({{"trap", world.trap(subject).id}}), fields);
}

void RockfallTurn::tell(TroopId subject, std::string_view type, std::initializer_list<JsonMember> fields) const {
    const Troop& named = world.troop(subject);
    Json names = Json::object({{"troop", named.id}});
    if (!named.group.empty()) names.set("group", named.group);
    add_event(*this, type, std::move(names), fields);
}

RockfallSim::RockfallSim(const Playfield& field, RockfallSetup setup) : world_(world_of(field, std::move(setup))) {
    for (const Trap& trap : world_->setup.traps) state_.traps.push_back({.owner_id = trap.owner_id});
    for (const Troop& troop : world_->setup.troops) {
        state_.troops.push_back({.at = troop.start, .health = troop.kind.health, .soldiers = troop.kind.soldiers});
    }
}

void RockfallSim::step() {
    const RockfallTurn turn{*world_, state_, events_};
    ++state_.tick;
    step_troops(turn);
    step_traps(turn);
    step_timers(turn);
    step_boulders(turn);
    refresh_troops(turn);
}

OrderResult RockfallSim::order(const RockfallOrder& order) {
    const RockfallTurn turn{*world_, state_, events_};
    OrderResult result = carry_out(turn, order);
    if (!result.accepted) tell_of_refusal(turn, order, result.refusal);
    refresh_troops(turn);
    return result;
}

const RockfallSetup& RockfallSim::setup() const { return world_->setup; }

std::vector<Event> RockfallSim::take_events() { return std::exchange(events_, {}); }

bool RockfallSim::stones_ready(TroopId troop) const {
    return troop.index() < state_.troops.size() && trap_in_reach(*world_, state_, troop).valid();
}

TroopId RockfallSim::troop_named(std::string_view id) const { return first_named<TroopId>(setup().troops, id); }

TrapId RockfallSim::trap_named(std::string_view id) const { return first_named<TrapId>(setup().traps, id); }

Json RockfallSim::save() const { return snapshot_of(world_->field, setup(), state_, events_); }

void RockfallSim::restore(const Document& snapshot) {
    SavedRun saved = read_snapshot(snapshot, world_->field, setup());
    state_ = std::move(saved.state);
    events_ = std::move(saved.events);
}

}  // namespace deadfall
