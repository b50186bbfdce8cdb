#include <array>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/sim/vent/turn.hpp"

namespace deadfall::vent_party {
namespace {

using Kind = PartyOrder::Kind;

// So that a climb of exactly 300 ticks does not take a 301st for the sake of a rounding.
constexpr double rounding_slack_m = 1e-9;

double speed_m_per_s(const Dungeon& dungeon, Move move) {
    switch (move) {
        case Move::Walk:
            return vent_figures::walk_m_per_s;
        case Move::Stairs:
            return vent_figures::stairs_m_per_s;
        case Move::Lift:
            return vent_figures::lift_m_per_s;
        case Move::Fall:  // the mean speed of a free fall through one storey
            return std::sqrt(vent_figures::gravity_m_per_s2 * dungeon.storey_m / 2);
        case Move::Crawl:
        case Move::Climb:
            break;
    }
    return vent_figures::crouched_m_per_s;
}

Square square_of(const VentTurn& turn) {
    return turn.world.dungeon.square_at(level(turn.state.party.at_m), turn.state.party.floor);
}

void tell_of_climb(const VentTurn& turn, std::string type, bool upwards) {
    const PartyState& party = turn.state.party;
    const std::optional<Square> foot = vent_of(turn.world.dungeon, turn.world.dungeon.ducts[party.duct.index()]);
    const Square at = square_of(turn);
    // The rungs of a vent are its duct's rock straight over the foot, however many floors they go up.
    const bool in_vent = foot && cell_of(*foot) == cell_of(at) && at.floor >= foot->floor;
    turn.tell(std::move(type), Json::object({{"duct", turn.id_of(party.duct)},
                                             {"direction", upwards ? "up" : "down"},
                                             {"vent", in_vent},
                                             {"at", square_json(at)}}));
}

void tell_of_stairs(const VentTurn& turn, std::string type, StairsId stairs, bool upwards) {
    turn.tell(std::move(type), Json::object({{"stairs", turn.world.dungeon.stairs[stairs.index()].id},
                                             {"direction", upwards ? "up" : "down"}}));
}

void tell_of_drop(const VentTurn& turn, std::string type, DropId drop) {
    turn.tell(std::move(type), Json::object({{"drop", turn.world.dungeon.drops[drop.index()].id},
                                             {"at", square_json(square_of(turn))}}));
}

void do_deeds(const VentTurn& turn, const Waypoint& point) {
    const Dungeon& dungeon = turn.world.dungeon;
    PartyDeeds& deeds = turn.state.party.deeds;
    if (point.spends.valid()) {
        const Lock& lock = dungeon.locks[point.spends.index()];
        deeds.spent_on.push_back(point.spends);
        turn.tell("key_spent", Json::object({{"key", lock.key}, {"at", square_json(lock.door)}}));
    }
    if (point.door) {
        const Square at = square_of(turn);
        Json fields = Json::object({{"at", square_json(at)}});
        const auto special = std::ranges::find(dungeon.doors, at, &SpecialDoor::at);
        if (special != dungeon.doors.end()) fields.set("kind", name_of(special->kind));
        turn.tell("door_opens", std::move(fields));
    }
    if (point.shortcut.valid()) {
        deeds.shortcuts.push_back(point.shortcut);
        turn.tell("shortcut_opens", Json::object({{"at", square_json(dungeon.doors[point.shortcut.index()].at)}}));
    }
    if (point.key.valid()) {
        deeds.keys.push_back(point.key);
        turn.tell("key_taken", Json::object({{"key", dungeon.keys[point.key.index()].id}}));
    }
    if (point.lever.valid()) {
        turn.tell("lever_thrown", Json::object({{"lever", dungeon.levers[point.lever.index()].id},
                                                {"position", name_of(deeds.throw_lever(point.lever))}}));
    }
}

// Takes the posture for the next leg, or stands if there is none.
void face_next_leg(const VentTurn& turn) {
    PartyState& party = turn.state.party;
    const Waypoint next = party.route.empty() ? Waypoint{} : party.route.front();
    const Move before = party.move;
    const DuctId last_duct = party.duct;
    if (party.crouched && !next.duct.valid()) {
        turn.tell("party_stands",
                  Json::object({{"duct", turn.id_of(party.duct)}, {"at", square_json(square_of(turn))}}));
    } else if (!party.crouched && next.duct.valid()) {
        turn.tell("party_crouches",
                  Json::object({{"duct", turn.id_of(next.duct)}, {"at", square_json(square_of(turn))}}));
    }
    party.crouched = next.duct.valid();
    party.duct = next.duct;
    party.move = next.move;
    if (next.move == Move::Climb && before != Move::Climb)
        tell_of_climb(turn, "climb_starts", next.floor > party.floor);
    if (next.move == Move::Lift) {
        turn.tell("lift_leaves", Json::object({{"floor", party.floor}, {"to_floor", next.floor}}));
    }
    if (next.stairs.valid()) tell_of_stairs(turn, "stairs_start", next.stairs, next.floor > party.floor);
    if (next.drop.valid()) tell_of_drop(turn, "party_falls", next.drop);
    vent_ambush::set_grate(turn, last_duct);
    vent_ambush::set_grate(turn, party.duct);
}

void reach_waypoint(const VentTurn& turn) {
    PartyState& party = turn.state.party;
    const Waypoint point = party.route.front();
    const bool upwards = point.floor > party.floor;
    party.route.pop_front();
    party.at_m = point.at_m;
    party.floor = point.floor;
    const bool climbs_on = !party.route.empty() && party.route.front().move == Move::Climb;
    if (point.move == Move::Climb && !climbs_on) tell_of_climb(turn, "climb_ends", upwards);
    if (point.move == Move::Lift) turn.tell("lift_arrives", Json::object({{"floor", party.floor}}));
    if (point.stairs.valid()) tell_of_stairs(turn, "stairs_end", point.stairs, upwards);
    if (point.drop.valid()) tell_of_drop(turn, "party_lands", point.drop);
    do_deeds(turn, point);
    face_next_leg(turn);
}

void finish_order(const VentTurn& turn) {
    PartyState& party = turn.state.party;
    const PartyOrder order = party.orders.front();
    party.orders.pop_front();
    if (order.kind == Kind::Wait) return;
    Json fields = Json::object({{"at", square_json(square_of(turn))}});
    if (order.kind == Kind::Crawl) fields.set("duct", turn.id_of(order.duct));
    if (order.kind == Kind::Strand && turn.world.stranding()) fields.set("message", turn.world.stranding()->play);
    turn.tell(order.kind == Kind::Strand ? "party_stranded" : "party_arrives", std::move(fields));
}

std::optional<PartyRoute> route_for(VentWorld& world, const PartyState& party, const PartyOrder& order) {
    PartyPlace place{level(party.at_m), party.floor, party.deeds};
    if (!world.start_place) return std::nullopt;
    if (order.kind == Kind::Walk) return world.router.walk_to(place, order.to);
    if (order.kind == Kind::Crawl) return world.router.crawl_through(place, order.duct, order.forwards);
    if (order.kind == Kind::Strand) {
        const std::optional<Stranding>& stranding = world.stranding();
        const bool is_fresh =
            party.deeds.keys.empty() && party.deeds.levers_down.empty() && party.deeds.shortcuts.empty();
        const bool can_begin =
            is_fresh && stranding && !stranding->route.empty() && stranding->route.front().at_m == party.at_m;
        return can_begin ? std::optional(stranding->route) : std::nullopt;
    }
    std::optional<PartyRoute> route = world.router.walk_to(place, world.dungeon.levers[order.lever.index()].at);
    if (route) route->push_back({.at_m = route->back().at_m, .floor = route->back().floor, .lever = order.lever});
    return route;
}

std::optional<PartyRoute> route_or_restart(const VentTurn& turn, const PartyOrder& order) {
    std::optional<PartyRoute> route = route_for(turn.world, turn.state.party, order);
    if (route || !order.may_restart) return route;
    PartyState fresh;
    turn.world.put_at_start(fresh);
    route = route_for(turn.world, fresh, order);
    if (!route) return route;
    turn.world.put_at_start(turn.state.party);
    turn.tell("play_restarts", Json::object({{"at", square_json(turn.world.start.at)}}));
    return route;
}

void refuse(const VentTurn& turn, const PartyOrder& order) {
    constexpr std::array<std::string_view, 5> commands{"Walk", "Crawl", "Wait", "Throw", "Strand"};
    const std::vector<DuctFault>& faults = turn.world.map.faults().ducts;
    const bool is_crawl = order.kind == Kind::Crawl;
    const bool known = is_crawl && order.duct.valid() && order.duct.index() < faults.size();
    Json fields = Json::object({{"command", commands[static_cast<std::size_t>(order.kind)]}});
    if (known) fields.set("duct", turn.id_of(order.duct));
    if (order.kind == Kind::Walk) fields.set("to", square_json(order.to));
    if (order.kind == Kind::Throw) fields.set("lever", turn.world.dungeon.levers[order.lever.index()].id);
    std::string_view reason = is_crawl ? "the party cannot get through it" : "the party cannot get there";
    if (order.kind == Kind::Strand) reason = "no play that strands the party is known from here";
    if (known && !faults[order.duct.index()].sound()) reason = "the duct's path is not sound";
    if (!turn.world.start_place) reason = "the party has no room to stand at its start";
    fields.set("reason", reason);
    turn.tell("order_refused", std::move(fields));
}

}  // namespace

void move(const VentTurn& turn) {
    PartyState& party = turn.state.party;
    if (party.orders.empty()) return;
    PartyOrder& order = party.orders.front();
    if (party.route.empty() && order.kind == Kind::Wait) --order.ticks;
    // A change of gait ends the tick's move, so that no climb, ride or moment in a room falls between two ticks.
    const Move gait = party.move;
    double left_m = speed_m_per_s(turn.world.dungeon, gait) * tick_s;
    while (!party.route.empty() && party.move == gait) {
        const double leg_m = distance(party.at_m, party.route.front().at_m);
        if (leg_m > left_m + rounding_slack_m) {
            party.at_m = lerp(party.at_m, party.route.front().at_m, left_m / leg_m);
            return;
        }
        left_m = std::max(left_m - leg_m, 0.0);
        reach_waypoint(turn);
    }
    if (party.route.empty() && (order.kind != Kind::Wait || order.ticks <= 0)) finish_order(turn);
}

void start_order(const VentTurn& turn) {
    PartyState& party = turn.state.party;
    while (party.route.empty() && !party.orders.empty()) {
        const PartyOrder order = party.orders.front();
        if (order.kind == Kind::Wait && order.ticks > 0) return;
        const std::optional<PartyRoute> route =
            order.kind == Kind::Wait ? PartyRoute(1) : route_or_restart(turn, order);
        if (!route) {
            party.orders.pop_front();
            refuse(turn, order);
        } else if (route->size() == 1) {
            finish_order(turn);
        } else {
            party.route.assign(route->begin() + 1, route->end());
            face_next_leg(turn);
        }
    }
}

void stop(const VentTurn& turn) {
    PartyState& party = turn.state.party;
    const auto has_floor = [&](const Waypoint& point) {
        const Square square = turn.world.dungeon.square_at(level(point.at_m), point.floor);
        return is_open(turn.world.dungeon.tile(square)) && !turn.world.map.is_drop(turn.world.map.index_of(square));
    };
    Waypoint last{party.at_m, party.floor};
    auto next = party.route.begin();
    while (next != party.route.end() && (next->move != Move::Walk || !has_floor(last))) last = *next++;
    party.route.erase(next, party.route.end());
    party.orders.assign(party.route.empty() ? 0 : 1, {.kind = Kind::Wait});
}

bool climbs(const VentWorld& world, const PartyState& party, const PlannedVent& vent) {
    if (party.move != Move::Climb || party.duct != vent.duct || party.route.empty()) return false;
    const Waypoint& next = party.route.front();
    return world.dungeon.square_at(level(next.at_m), std::min(party.floor, next.floor)) == vent.foot;
}

}  // namespace deadfall::vent_party
