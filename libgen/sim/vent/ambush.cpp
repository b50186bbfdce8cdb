#include "libgen/core/text.hpp"
#include "libgen/sim/vent/turn.hpp"

namespace deadfall::vent_ambush {
namespace {

using namespace vent_figures;

constexpr std::size_t most_hunt_squares = 4000;
// Each holds a table as large as the dungeon.
constexpr std::size_t most_kept_paths = 8;

double fallen_m(Tick ticks) { return gravity_m_per_s2 * seconds_in(ticks) * seconds_in(ticks) / 2; }

// The hole, where the grate hangs and the members wait.
Vec3 hole_of(const Dungeon& dungeon, const PlannedVent& vent) {
    return dungeon.centre_m(vent.foot) + Vec3{0, dungeon.ceiling_m, 0};
}

// One vent, for one tick.
class VentTick {
public:
    VentTick(const VentTurn& turn, std::size_t index)
        : turn_(turn),
          world_(turn.world),
          dungeon_(turn.world.dungeon),
          party_(turn.state.party),
          planned_(turn.world.plan.vents[index]),
          state_(turn.state.vents[index]) {}

    bool advance() {
        if (state_.armed) spring_if_near();
        for (std::size_t index = 0; index < state_.members.size(); ++index) {
            if (state_.members[index].phase == MemberPhase::Hunting) hunt(index);
        }
        if (state_.sprung_at) drop(turn_.state.tick - *state_.sprung_at);
        // A member that has just thought again and still has nowhere to go stays where it is.
        const auto is_at_rest = [&](const AmbushMember& member) {
            return !member.in_world() || (time_to_rethink() && member.heading_m == level(member.at_m));
        };
        return party_is_here() || state_.sprung_at || !std::ranges::all_of(state_.members, is_at_rest);
    }

    void recover() {
        const std::vector<AmbushMember> found = std::move(state_.members);
        state_ = untouched(world_, planned_);
        const auto is_here = [&](const AmbushMember& member) { return member.in_world() && in_room(member.at_m); };
        if (!state_.armed || std::none_of(found.begin(), found.end(), is_here)) {
            if (vent_party::climbs(world_, party_, planned_)) state_.grate = Grate::Off;
            return;
        }
        state_ = {.grate = Grate::OnFloor, .grate_y_m = floor_y_m(), .members = found};
        int brought_down = 0;
        for (std::size_t index = 0; index < found.size(); ++index) {
            AmbushMember& member = state_.members[index];
            member.phase = MemberPhase::Hunting;
            if (is_here(found[index]) && member.at_m.y == floor_y_m()) {
                member.engaged = in_reach(index);
                continue;
            }
            member = {MemberPhase::Hunting, planned(index).home_m, level(planned(index).home_m)};
            ++brought_down;
        }
        if (brought_down > 0) tell("drop_finishes", {{"members", brought_down}});
    }

private:
    [[nodiscard]] double floor_y_m() const { return dungeon_.floor_y_m(planned_.foot.floor); }
    [[nodiscard]] const PlannedMember& planned(std::size_t member) const {
        return world_.plan.packs[planned_.ambush.index()].members[member];
    }
    [[nodiscard]] Square square_at(Vec2 point) const { return dungeon_.square_at(point, planned_.foot.floor); }
    [[nodiscard]] bool in_room(Vec3 point) const {
        return point.y >= floor_y_m() && point.y <= floor_y_m() + dungeon_.ceiling_m &&
               world_.plan.rooms.at(square_at(level(point))) == planned_.room;
    }
    [[nodiscard]] bool has_floor(Square square) const { return !world_.map.is_drop(world_.map.index_of(square)); }
    [[nodiscard]] bool time_to_rethink() const { return turn_.state.tick % ticks_in(hunt_rethink_s) == 0; }
    [[nodiscard]] bool party_is_here() const { return party_.at_m.y == floor_y_m() && in_room(party_.at_m); }

    void tell(std::string type, std::initializer_list<JsonMember> own) const {
        Json fields = Json::object({{"duct", turn_.id_of(planned_.duct)}});
        for (const JsonMember& member : own) fields.append(member);
        turn_.tell(std::move(type), std::move(fields));
    }

    void spring_if_near() {
        if (!party_is_here()) return;
        const double apart_m = distance(party_.at_m, dungeon_.centre_m(planned_.foot));
        if (apart_m > spring_range_m + fit_tolerance_m) return;
        state_.armed = false;
        state_.sprung_at = turn_.state.tick;
        state_.grate = Grate::Falling;
        tell("ambush_springs", {{"members", state_.members.size()}, {"distance_m", rounded(apart_m, 2)}});
        tell("grate_falls", {{"cue", grate_cue}});
    }

    void drop(Tick since_sprung) {
        const Vec3 hole = hole_of(dungeon_, planned_);
        const double fall_s = std::sqrt(2 * dungeon_.ceiling_m / gravity_m_per_s2);
        if (state_.grate == Grate::Falling && since_sprung >= ticks_in(fall_s)) {
            state_.grate = Grate::OnFloor;
            tell("grate_lands", {});
        }
        state_.grate_y_m = state_.grate == Grate::Falling ? hole.y - fallen_m(since_sprung) : floor_y_m();
        for (std::size_t index = 0; index < state_.members.size(); ++index) {
            AmbushMember& member = state_.members[index];
            const PlannedMember& own = planned(index);
            const Tick falling = since_sprung - ticks_in(first_drop_s + drop_interval_s * static_cast<double>(index));
            if (falling < 0 || member.phase == MemberPhase::Hunting) continue;
            if (falling == 0) tell("member_drops", {{"member", own.name}, {"index", index}});
            if (falling < ticks_in(fall_s)) {
                const Vec2 over = lerp(level(hole), level(own.home_m), seconds_in(falling) / fall_s);
                member = {MemberPhase::Falling, at_height(over, hole.y - fallen_m(falling)), level(own.home_m)};
                continue;
            }
            member = {MemberPhase::Hunting, own.home_m, level(own.home_m)};
            tell("member_lands",
                 {{"member", own.name}, {"index", index}, {"at_m", json_point(own.home_m)}, {"cue", landing_cue}});
            member.heading_m = next_heading(index);
        }
        if (state_.members.back().phase == MemberPhase::Hunting) state_.sprung_at.reset();
    }

    [[nodiscard]] bool in_reach(std::size_t index) const {
        const double touching_m = (planned(index).body.width_m + party_standing.width_m) / 2;
        return party_is_here() && distance(state_.members[index].at_m, party_.at_m) <= touching_m + hunt_reach_m;
    }

    void hunt(std::size_t index) {
        AmbushMember& member = state_.members[index];
        const double left_m = distance(level(member.at_m), member.heading_m);
        bool rethinks = time_to_rethink();
        if (left_m > 0 && !in_reach(index)) {
            const double stride_m = hunt_m_per_s * tick_s;
            const bool arrives = left_m <= stride_m;
            const Vec2 next =
                arrives ? member.heading_m : lerp(level(member.at_m), member.heading_m, stride_m / left_m);
            if (in_room(at_height(next, floor_y_m())) && has_floor(square_at(next))) {
                member.at_m = at_height(next, floor_y_m());
                rethinks = rethinks || arrives;
            }
        }
        if (rethinks) member.heading_m = next_heading(index);
        const bool was_engaged = member.engaged;
        member.engaged = in_reach(index);
        if (member.engaged && !was_engaged) tell("member_engages", {{"member", planned(index).name}, {"index", index}});
    }

    // The party while it is in the room, and otherwise home: straight there, or to the first corner on the way.
    Vec2 next_heading(std::size_t index) {
        const Vec2 from = level(state_.members[index].at_m);
        const Vec2 to = level(party_is_here() ? party_.at_m : planned(index).home_m);
        const double width_m = planned(index).body.width_m;
        if (from == to || in_reach(index)) return from;
        // Sight says nothing of drops, so where there are any, the way is always searched for.
        const bool in_sight = dungeon_.drops.empty() &&
                              distance(from, to) <= longest_straight_squares * dungeon_.square_m &&
                              world_.obstacles.is_clear(planned_.foot.floor, from, to, passing_radius_m(width_m));
        if (in_sight) return to;
        return first_corner(from, to, width_m).value_or(from);
    }

    std::optional<Vec2> first_corner(Vec2 from, Vec2 to, double width_m) {
        if (world_.hunters_paths.size() > most_kept_paths) world_.hunters_paths.clear();
        VentWorld::Paths& paths =
            world_.hunters_paths.try_emplace(width_m, world_.map, world_.obstacles, passing_radius_m(width_m))
                .first->second;
        WalkGraph& graph = paths.graph;
        const std::optional<WalkGraph::Place> start = graph.place_at(square_at(from), from);
        if (!start) return std::nullopt;
        // Where the party stands too near a wall for the hunter to take its place, anywhere on that square will do.
        const std::optional<WalkGraph::Place> end = graph.place_at(square_at(to), to);
        const auto square_of = [&](WalkGraph::Node node) { return world_.map.square_at(graph.square_of(node)); };
        const auto is_end = [&](WalkGraph::Node node) {
            ++world_.squares_searched;
            return end ? node == end->node : square_of(node) == square_at(to);
        };
        const auto in_own_room = [&](const WalkGraph::Step& step) {
            const Square square = square_of(step.to.node);
            return step.kind == LinkKind::Walk && world_.plan.rooms.at(square) == planned_.room && has_floor(square);
        };
        const std::optional<WalkedWay> way =
            paths.search.find({{*start}, is_end, in_own_room, square_at(to), most_hunt_squares});
        if (!way) return std::nullopt;
        const PartyRoute route = straightened(graph, trace(graph, *way, end ? to : graph.inside(way->last_node())));
        return route.size() > 1 ? std::optional(level(route[1].at_m)) : std::nullopt;
    }

    const VentTurn& turn_;
    VentWorld& world_;
    const Dungeon& dungeon_;
    const PartyState& party_;
    const PlannedVent& planned_;
    VentState& state_;
};

}  // namespace

VentState untouched(const VentWorld& world, const PlannedVent& vent) {
    const Vec3 hole = hole_of(world.dungeon, vent);
    VentState state{.grate_y_m = hole.y};
    if (!vent.ambush.valid()) return state;
    const std::vector<PlannedMember>& members = world.plan.packs[vent.ambush.index()].members;
    state.armed = std::all_of(members.begin(), members.end(), [](const PlannedMember& it) { return fits(it.body); });
    if (state.armed) state.members.assign(members.size(), {.at_m = hole, .heading_m = level(hole)});
    return state;
}

bool advance(const VentTurn& turn, std::size_t vent) { return VentTick(turn, vent).advance(); }

void set_grate(const VentTurn& turn, DuctId duct) {
    const Id<PlannedVent> vent = duct.valid() ? turn.world.vents_by_duct[duct.index()] : Id<PlannedVent>();
    if (!vent.valid()) return;
    Grate& grate = turn.state.vents[vent.index()].grate;
    const bool climbs = vent_party::climbs(turn.world, turn.state.party, turn.world.plan.vents[vent.index()]);
    if (grate != (climbs ? Grate::Shut : Grate::Off)) return;
    grate = climbs ? Grate::Off : Grate::Shut;
    turn.tell(climbs ? "grate_off" : "grate_on", Json::object({{"duct", turn.id_of(duct)}}));
}

void recover(const VentTurn& turn) {
    for (std::size_t vent = 0; vent < turn.state.vents.size(); ++vent) VentTick(turn, vent).recover();
}

}  // namespace deadfall::vent_ambush
