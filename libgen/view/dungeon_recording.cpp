// Records the dungeon's simulator.
#include <algorithm>
#include <map>

#include "libgen/sim/vent/play.hpp"
#include "libgen/view/dungeon_parts.hpp"
#include "libgen/view/recording.hpp"

namespace deadfall {
namespace {

constexpr double door_swing_s = 0.4;
constexpr double lead_in_s = 3;
constexpr double linger_s = 4;
// The page takes a grate that has fallen by less than nothing to be off.
constexpr double grate_is_off = -1;

double grate_fallen_m(const Dungeon& dungeon, const PlannedVent& vent, const VentState& state) {
    if (state.grate == Grate::Shut || state.grate == Grate::Off) return state.grate == Grate::Off ? grate_is_off : 0;
    return dungeon.floor_y_m(vent.foot.floor) + dungeon.ceiling_m - state.grate_y_m;
}

// One vent's grate and ambush.
class VentRecorder {
public:
    VentRecorder(const Dungeon& dungeon, const Plan& plan, std::size_t vent)
        : dungeon_(&dungeon), vent_(plan.vents[vent]) {
        if (vent_.ambush.valid()) members_ = plan.packs[vent_.ambush.index()].members;
        frames_.resize(members_.size());
        landed_.resize(members_.size());
    }

    // With `until_landing`, a member is left where it lands, and its hunt is not recorded.
    void watch(Tick tick, const VentState& state, bool until_landing) {
        grate_.change(tick, grate_fallen_m(*dungeon_, vent_, state));
        for (std::size_t index = 0; index < state.members.size(); ++index) {
            const AmbushMember& member = state.members[index];
            if (until_landing && landed_[index]) continue;
            frames_[index].add(tick, {member.in_world() ? 1.0 : 0.0, member.at_m.x, member.at_m.y, member.at_m.z});
            landed_[index] = member.phase == MemberPhase::Hunting;
        }
    }

    void add_to(Recording& recording) const {
        recording.add_prop(grate_prop(dungeon_->ducts[vent_.duct.index()]), grate_);
        for (std::size_t index = 0; index < members_.size(); ++index) {
            const PlannedMember& member = members_[index];
            recording.add_actor("monster", member.name, member.body.width_m, member.body.height_m, frames_[index]);
        }
    }

private:
    const Dungeon* dungeon_;
    PlannedVent vent_;
    std::vector<PlannedMember> members_;
    Keyframes grate_;
    std::vector<Keyframes> frames_;
    std::vector<bool> landed_;
};

class DungeonRecorder {
public:
    explicit DungeonRecorder(const Dungeon& dungeon) : dungeon_(dungeon) {}

    void watch(const VentSim& sim) {
        const auto& [tick, party, vents] = sim.state();
        const double height_m = party.crouched ? party_crouched.height_m : party_standing.height_m;
        party_.add(tick, {1, party.at_m.x, party.at_m.y, party.at_m.z, height_m});
        while (vents_.size() < vents.size()) vents_.emplace_back(dungeon_, sim.plan(), vents_.size());
        for (std::size_t vent = 0; vent < vents.size(); ++vent) vents_[vent].watch(tick, vents[vent], false);
        if (party.move == Move::Lift) {
            props_[lift_prop(cell_of(dungeon_.square_at(level(party.at_m), 0)))].add(tick, {party.at_m.y});
        }
        watch_list(tick, party.deeds.keys, seen_.keys, key_prop);
        watch_list(tick, party.deeds.levers_down, seen_.levers_down, lever_prop);
    }

    [[nodiscard]] Recording finish(std::span<const Event> events) {
        for (const Event& event : events) {
            if (event.type != "door_opens") continue;
            const Json& at = event.fields["at"];
            Keyframes& door =
                props_[door_prop({at.at(0).small_integer(), at.at(1).small_integer(), at.at(2).small_integer()})];
            if (!door.empty()) continue;
            door.add(event.tick - ticks_in(door_swing_s), {0});
            door.add(event.tick, {1});
        }
        Recording recording;
        recording.add_actor("party", "party", party_standing.width_m, party_standing.height_m, party_);
        for (const VentRecorder& vent : vents_) vent.add_to(recording);
        for (const auto& [name, frames] : props_) recording.add_prop(name, frames);
        return recording;
    }

private:
    // A prop is 1 while its id is in the list.
    template <typename Ids>
    void watch_list(Tick tick, const Ids& now, Ids& before, std::string (*prop_of)(std::size_t)) {
        if (now == before) return;
        for (const auto id : before) props_[prop_of(id.index())].change(tick, std::ranges::count(now, id) > 0 ? 1 : 0);
        for (const auto id : now) props_[prop_of(id.index())].change(tick, 1);
        before = now;
    }

    const Dungeon& dungeon_;
    Keyframes party_;
    std::vector<VentRecorder> vents_;
    std::map<std::string, Keyframes> props_;
    PartyDeeds seen_;
};

}  // namespace

Json record_scenario(const Dungeon& dungeon, const VentScenario& scenario) {
    DungeonRecorder recorder(dungeon);
    const RunResult run = play(dungeon, scenario, {}, [&](const VentSim& sim) { recorder.watch(sim); });
    Recording recording = recorder.finish(run.events);
    recording.add_checks(run.checks);
    return recording.json(run.events, run.ticks);
}

Json record_walk(const Dungeon& dungeon, Square to, DuctId awaited) {
    VentSim sim(dungeon, {.at = dungeon.start});
    sim.order({.kind = PartyOrder::Kind::Walk, .to = to});
    sim.order({.kind = PartyOrder::Kind::Wait, .ticks = ticks_in(awaited.valid() ? linger_s : 1)});
    DungeonRecorder recorder(dungeon);
    recorder.watch(sim);
    while (!sim.state().party.orders.empty() && sim.state().tick < ticks_in(longest_run_s)) {
        sim.step();
        recorder.watch(sim);
    }
    Recording recording = recorder.finish(sim.events());
    for (const Event& event : sim.events()) {
        if (!awaited.valid() || event.type != "ambush_springs") continue;
        if (event.fields["duct"].text() != dungeon.ducts[awaited.index()].id) continue;
        recording.opens_at = std::max(0, event.tick - ticks_in(lead_in_s));
    }
    if (!sim.state().party.orders.empty()) recording.summary.emplace_back("Only the first hour is played.");
    return recording.json(sim.events(), sim.state().tick);
}

Json record_drop(const Dungeon& dungeon, const PlannedVent& planned, std::size_t vent) {
    VentSim sim(dungeon, {.at = planned.foot});
    sim.step();
    if (!sim.state().vents[vent].sprung_at) return {};
    VentRecorder recorder(dungeon, sim.plan(), vent);
    for (;; sim.step()) {
        recorder.watch(sim.state().tick, sim.state().vents[vent], true);
        if (!sim.state().vents[vent].sprung_at) break;
    }
    Recording recording;
    recorder.add_to(recording);
    std::vector<Event> events = sim.take_events();
    std::erase_if(events, [&](const Event& event) {
        const bool is_own = event.fields["duct"].text() == dungeon.ducts[planned.duct.index()].id;
        return !is_own || (event.type != "grate_falls" && event.type != "member_lands");
    });
    return recording.json(events, sim.state().tick);
}

}  // namespace deadfall
