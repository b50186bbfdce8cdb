#include "deadfall/rockfall_simulator.hpp"

#include "api/inside.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/sim.hpp"

namespace deadfall::api {

static_assert(static_cast<int>(Troop::Pose::CrewPush) == static_cast<int>(Pose::CrewPush) &&
              static_cast<int>(Troop::Pose::Dead) == static_cast<int>(Pose::Dead) &&
              static_cast<int>(Trap::Chevrons::Red) == static_cast<int>(Chevrons::Red));

struct RockfallSimulator::Run {
    Map map;  // keeps `ground` alive
    const Ground& ground;
    RockfallSim sim;

    [[nodiscard]] Point on_ground(Vec2 at) const { return {at.x, ground.field.height_at(at), at.z}; }

    bool order(RockfallCommand command, const std::string& troop, Vec2 to = {}) {
        const TroopId id = sim.troop_named(troop);
        if (!id.valid()) throw Error("there is no troop " + ticked(troop), "");
        return translated([&] { return sim.order({.command = command, .troop = id, .to = to}).accepted; });
    }
};

RockfallSimulator::RockfallSimulator(const Map& map, const std::vector<TroopSetup>& troops,
                                     const std::vector<Owner>& owners) {
    if (map.kind() != Map::Kind::Battlefield) throw Error("this map is a dungeon", "use DungeonSimulator");
    const Battlefield& battlefield = map.contents_->battlefield->battlefield;
    RockfallSetup setup{.traps = battlefield.traps};
    for (const Owner& owner : owners) setup.owners.push_back({owner.id, owner.team, owner.ai});
    for (const TroopSetup& troop : troops) {
        setup.troops.push_back({.id = troop.id,
                                .owner_id = troop.owner_id,
                                .kind = {troop.soldiers, troop.health, troop.speed_m_s},
                                .start = {troop.start.x, troop.start.z}});
    }
    const Ground& ground = battlefield.ground;
    run_ =
        translated([&] { return std::make_unique<Run>(Run{map, ground, RockfallSim(Playfield(battlefield), setup)}); });
}

RockfallSimulator::RockfallSimulator(RockfallSimulator&& other) noexcept = default;
RockfallSimulator& RockfallSimulator::operator=(RockfallSimulator&& other) noexcept = default;
RockfallSimulator::~RockfallSimulator() = default;

bool RockfallSimulator::move(const std::string& troop, Point to) {
    return run_->order(RockfallCommand::Move, troop, {to.x, to.z});
}

bool RockfallSimulator::stop(const std::string& troop) { return run_->order(RockfallCommand::Stop, troop); }

bool RockfallSimulator::roll_stones(const std::string& troop) {
    return run_->order(RockfallCommand::RollStones, troop);
}

bool RockfallSimulator::trigger(const std::string& trap) {
    return run_->sim.order({.command = RockfallCommand::TriggerRockfall, .trap_id = trap}).accepted;
}

void RockfallSimulator::step() {
    translated([&] { run_->sim.step(); });
}

std::vector<Event> RockfallSimulator::take_events() { return events_of(run_->sim.take_events()); }

double RockfallSimulator::time_s() const { return seconds_in(run_->sim.state().tick); }

std::vector<Troop> RockfallSimulator::troops() const {
    std::vector<Troop> troops;
    for (const TroopState& state : run_->sim.state().troops) {
        troops.push_back({run_->sim.setup().troops[troops.size()].id, run_->on_ground(state.at), state.health,
                          state.soldiers, static_cast<Troop::Pose>(state.pose), state.stones_ready});
    }
    return troops;
}

std::vector<Trap> RockfallSimulator::traps() const {
    std::vector<Trap> traps;
    for (const TrapState& state : run_->sim.state().traps) {
        const deadfall::Trap& trap = run_->sim.setup().traps[traps.size()];
        traps.push_back({trap.id, run_->on_ground(trap.release), state.owner_id, state.armed, state.spent,
                         static_cast<Trap::Chevrons>(state.chevrons), pile_tip_share(state)});
    }
    return traps;
}

std::vector<Boulder> RockfallSimulator::boulders() const {
    std::vector<Boulder> boulders;
    for (const BoulderState& state : run_->sim.state().boulders) {
        boulders.push_back({state.number, point_of(state.body.position), state.body.radius_m, state.orientation,
                            state.settled, state.sunk_share()});
    }
    return boulders;
}

std::string RockfallSimulator::save() const { return json_text(run_->sim.save()); }

void RockfallSimulator::restore(const std::string& snapshot) {
    translated([&] { run_->sim.restore(parse_json("snapshot", snapshot)); });
}

}  // namespace deadfall::api
