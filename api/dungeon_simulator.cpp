#include "deadfall/dungeon_simulator.hpp"

#include <algorithm>

#include "api/inside.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sim/vent/sim.hpp"

namespace deadfall::api {

static_assert(static_cast<int>(Vent::Grate::Off) == static_cast<int>(Grate::Off) &&
              static_cast<int>(Vent::Grate::Falling) == static_cast<int>(Grate::Falling) &&
              static_cast<int>(Vent::Grate::OnFloor) == static_cast<int>(Grate::OnFloor));

struct DungeonSimulator::Run {
    Map map;  // keeps `dungeon` alive
    const Dungeon& dungeon;
    VentSim sim;
};

DungeonSimulator::DungeonSimulator(const Map& map) {
    if (map.kind() != Map::Kind::Dungeon) throw Error("this map is a battlefield", "use RockfallSimulator");
    const Dungeon& dungeon = *map.contents_->dungeon;
    run_ = translated([&] { return std::make_unique<Run>(Run{map, dungeon, VentSim(dungeon, {dungeon.start})}); });
}

DungeonSimulator::DungeonSimulator(DungeonSimulator&& other) noexcept = default;
DungeonSimulator& DungeonSimulator::operator=(DungeonSimulator&& other) noexcept = default;
DungeonSimulator::~DungeonSimulator() = default;

void DungeonSimulator::walk_to(Square square) { run_->sim.order({.to = {square.x, square.floor, square.z}}); }

void DungeonSimulator::crawl(const std::string& duct, bool forwards) {
    const std::vector<Duct>& ducts = run_->dungeon.ducts;
    const auto found = std::find_if(ducts.begin(), ducts.end(), [&](const Duct& one) { return one.id == duct; });
    if (found == ducts.end()) throw Error("the dungeon has no duct " + ticked(duct), "");
    const DuctId id(static_cast<std::size_t>(found - ducts.begin()));
    run_->sim.order({.kind = PartyOrder::Kind::Crawl, .duct = id, .forwards = forwards});
}

void DungeonSimulator::throw_lever(const std::string& lever) {
    const std::vector<deadfall::Lever>& levers = run_->dungeon.levers;
    const auto found = std::ranges::find(levers, lever, &deadfall::Lever::id);
    if (found == levers.end()) throw Error("the dungeon has no lever " + ticked(lever), "");
    run_->sim.order(
        {.kind = PartyOrder::Kind::Throw, .lever = LeverId(static_cast<std::size_t>(found - levers.begin()))});
}

void DungeonSimulator::play_stranding() { run_->sim.order({.kind = PartyOrder::Kind::Strand}); }

void DungeonSimulator::stop() { run_->sim.stop(); }

void DungeonSimulator::step() {
    translated([&] { run_->sim.step(); });
}

std::vector<Event> DungeonSimulator::take_events() { return events_of(run_->sim.take_events()); }

double DungeonSimulator::time_s() const { return seconds_in(run_->sim.state().tick); }

Party DungeonSimulator::party() const {
    const PartyState& party = run_->sim.state().party;
    return {point_of(party.at_m), party.floor, party.crouched, !party.orders.empty() || !party.route.empty(),
            party.deeds.keys_in_hand(run_->dungeon)};
}

std::vector<Lever> DungeonSimulator::levers() const {
    const std::vector<LeverId>& down = run_->sim.state().party.deeds.levers_down;
    std::vector<Lever> levers;
    for (const deadfall::Lever& lever : run_->dungeon.levers) {
        const bool is_down = std::ranges::count(down, LeverId(levers.size())) > 0;
        levers.push_back({lever.id, {lever.at.x, lever.at.floor, lever.at.z}, is_down});
    }
    return levers;
}

std::vector<Lock> DungeonSimulator::locks() const {
    std::vector<Lock> locks;
    for (const deadfall::Lock& lock : run_->dungeon.locks) {
        const bool is_open = run_->sim.state().party.deeds.opens(run_->dungeon, LockId(locks.size()));
        locks.push_back({{lock.door.x, lock.door.floor, lock.door.z}, lock.key, lock.lever, is_open});
    }
    return locks;
}

std::vector<Vent> DungeonSimulator::vents() const {
    const Plan& plan = run_->sim.plan();
    std::vector<Vent> vents;
    for (const PlannedVent& planned : plan.vents) {
        const VentState& state = run_->sim.state().vents[vents.size()];
        Vent vent{run_->dungeon.ducts[planned.duct.index()].id,
                  {planned.foot.x, planned.foot.floor, planned.foot.z},
                  static_cast<Vent::Grate>(state.grate),
                  state.grate_y_m};
        for (const deadfall::AmbushMember& member : state.members) {
            const std::string& monster = plan.packs[planned.ambush.index()].members[vent.ambush.size()].name;
            vent.ambush.push_back({monster, point_of(member.at_m), member.in_world()});
        }
        vents.push_back(std::move(vent));
    }
    return vents;
}

std::string DungeonSimulator::save() const { return json_text(run_->sim.save()); }

void DungeonSimulator::restore(const std::string& snapshot) {
    translated([&] { run_->sim.restore(parse_json("snapshot", snapshot)); });
}

}  // namespace deadfall::api
