#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/sim/vent/turn.hpp"

namespace deadfall::vent_party {
namespace {

using Kind = PartyOrder::Kind;

// So that a climb of exactly 300 ticks does not take a 301st for the sake of a rounding.
constexpr double rounding_slack_m = 1e-9;

double speed_m_per_s(Move move) {
    if (move == Move::Walk) return vent_figures::walk_m_per_s;
    return move == Move::Lift ? vent_figures::lift_m_per_s : vent_figures::crouched_m_per_s;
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

// Takes the posture for the next leg, or stands if there is none.
void face_next_leg(const VentTurn& turn) {
    PartyState& party = turn.state.party;
    const Waypoint next = party.route.empty() ? Waypoint{} : party.route.front();
    const Move before = party.move;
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
    vent_ambush::set_grates(turn);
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
    if (point.door) turn.tell("door_opens", Json::object({{"at", square_json(square_of(turn))}}));
    if (point.key.valid()) {
        party.keys.push_back(point.key);
        turn.tell("key_taken", Json::object({{"key", turn.world.dungeon.keys[point.key.index()].id}}));
    }
    face_next_leg(turn);
}

void finish_order(const VentTurn& turn) {
    PartyState& party = turn.state.party;
    const PartyOrder order = party.orders.front();
    party.orders.pop_front();
    if (order.kind == Kind::Wait) return;
    Json fields = Json::object({{"at", square_json(square_of(turn))}});
    if (order.kind == Kind::Crawl) fields.set("duct", turn.id_of(order.duct));
    turn.tell("party_arrives", std::move(fields));
}

std::optional<PartyRoute> route_for(const VentTurn& turn, const PartyOrder& order) {
    const PartyState& party = turn.state.party;
    PartyPlace place{level(party.at_m), party.floor, party.keys};
    if (!turn.world.start_place) return std::nullopt;
    if (order.kind == Kind::Walk) return turn.world.router.walk_to(place, order.to);
    return turn.world.router.crawl_through(place, order.duct, order.forwards);
}

void refuse(const VentTurn& turn, const PartyOrder& order) {
    const bool is_crawl = order.kind == Kind::Crawl;
    const bool known = is_crawl && order.duct.valid() && order.duct.index() < turn.world.faults.size();
    Json fields = Json::object({{"command", is_crawl ? "Crawl" : "Walk"}});
    if (known) fields.set("duct", turn.id_of(order.duct));
    if (!is_crawl) fields.set("to", square_json(order.to));
    std::string_view reason = is_crawl ? "the party cannot get through it" : "the party cannot get there";
    if (known && !turn.world.faults[order.duct.index()].sound()) reason = "the duct's path is not sound";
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
    double left_m = speed_m_per_s(gait) * tick_s;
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
        const std::optional<PartyRoute> route = order.kind == Kind::Wait ? PartyRoute(1) : route_for(turn, order);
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
    const auto on_foot = [](const Waypoint& point) { return point.move == Move::Walk; };
    party.route.erase(std::find_if(party.route.begin(), party.route.end(), on_foot), party.route.end());
    party.orders.assign(party.route.empty() ? 0 : 1, {.kind = Kind::Wait});
}

bool climbs(const VentWorld& world, const PartyState& party, const PlannedVent& vent) {
    if (party.move != Move::Climb || party.duct != vent.duct || party.route.empty()) return false;
    const Waypoint& next = party.route.front();
    return world.dungeon.square_at(level(next.at_m), std::min(party.floor, next.floor)) == vent.foot;
}

}  // namespace deadfall::vent_party
