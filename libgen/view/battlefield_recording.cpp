// Records the rockfall simulator.
#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/play.hpp"
#include "libgen/trial/assessment.hpp"
#include "libgen/view/battlefield_parts.hpp"
#include "libgen/view/recording.hpp"

namespace deadfall {
namespace {

constexpr double soldier_height_m = 1.7;
constexpr double watch_before_firing_s = 4;

class RockfallRecorder {
public:
    RockfallRecorder(const Ground& ground, const RockfallSetup& setup)
        : ground_(ground), setup_(setup), troops_(setup.troops.size()), piles_(setup.traps.size()) {}

    void watch(const RockfallState& state) {
        for (std::size_t index = 0; index < state.troops.size(); ++index) {
            const TroopState& troop = state.troops[index];
            const Vec3 at = on_surface(ground_, troop.at);
            const double health = static_cast<double>(troop.health) / setup_.troops[index].kind.health;
            troops_[index].add(
                state.tick, {1, at.x, at.y, at.z, troop.facing.x, troop.facing.z, static_cast<double>(troop.soldiers),
                             100 * health, troop.pose == Pose::KnockedDown ? 1.0 : 0.0});
        }
        for (std::size_t index = 0; index < state.traps.size(); ++index) {
            const TrapState& trap = state.traps[index];
            piles_[index].change(state.tick, trap.armed ? 0 : setup_.traps[index].boulders - trap.boulders_waiting);
        }
        for (const BoulderState& boulder : state.boulders) {
            const auto number = static_cast<std::size_t>(boulder.number);
            if (boulders_.size() < number) boulders_.resize(number);
            Rolled& rolled = boulders_[number - 1];
            if (rolled.frames.empty()) add_boulder_frame(rolled, state.tick - 1, boulder, false);
            add_boulder_frame(rolled, state.tick, boulder, true);
            rolled.last = boulder;
            rolled.last_tick = state.tick;
        }
        last_troops_ = state.troops;
    }

    void add_to(Recording& recording, Tick ticks) {
        for (std::size_t index = 0; index < troops_.size(); ++index) {
            const Troop& troop = setup_.troops[index];
            Json& actor = recording.add_actor("troop", troop.id, 0, soldier_height_m, troops_[index]);
            actor.set("owner", troop.owner_id);
            actor.set("soldiers", troop.kind.soldiers);
        }
        for (Rolled& rolled : boulders_) {
            if (rolled.frames.empty()) continue;
            if (rolled.last_tick < ticks) add_boulder_frame(rolled, rolled.last_tick + 1, rolled.last, false);
            const double across_m = 2 * rolled.last.body.radius_m;
            recording.add_actor("boulder", "", across_m, across_m, rolled.frames);
        }
        for (std::size_t index = 0; index < piles_.size(); ++index) {
            recording.add_prop("pile:" + setup_.traps[index].id, piles_[index]);
        }
        recording.summary.push_back(losses_text());
    }

private:
    struct Rolled {
        Keyframes frames;
        BoulderState last;
        Tick last_tick = 0;
    };

    static void add_boulder_frame(Rolled& rolled, Tick tick, const BoulderState& boulder, bool in_world) {
        const Vec3 at = boulder.body.position - Vec3{0, 2 * boulder.body.radius_m * boulder.sunk_share(), 0};
        const auto [x, y, z, w] = boulder.orientation;
        rolled.frames.add(tick, {in_world ? 1.0 : 0.0, at.x, at.y, at.z, x, y, z, w});
    }

    [[nodiscard]] std::string losses_text() const {
        std::vector<std::string> losses;
        for (std::size_t index = 0; index < last_troops_.size(); ++index) {
            const Troop& troop = setup_.troops[index];
            if (last_troops_[index].health == troop.kind.health) continue;
            losses.push_back(fmt::format("{} ({} of {} dead)", ticked(troop.id),
                                         troop.kind.soldiers - last_troops_[index].soldiers, troop.kind.soldiers));
        }
        return losses.empty() ? "Nobody is struck in this run." : "Struck in this run: " + listed(losses, "and") + ".";
    }

    const Ground& ground_;
    const RockfallSetup& setup_;
    std::vector<Keyframes> troops_;
    std::vector<Keyframes> piles_;
    std::vector<Rolled> boulders_;  // by number
    std::vector<TroopState> last_troops_;
};

}  // namespace

Json record_scenario(const Playfield& field, const RockfallScenario& scenario, std::vector<std::string> summary) {
    RockfallRecorder recorder(field.ground(), scenario.setup);
    const RunResult run = play(field, scenario, {}, [&](const RockfallSim& sim) { recorder.watch(sim.state()); });
    Recording recording;
    recording.summary = std::move(summary);
    recorder.add_to(recording, run.ticks);
    recording.add_checks(run.checks);
    const auto firing = std::ranges::find(run.events, "trap_fires", &Event::type);
    if (firing != run.events.end()) recording.opens_at = std::max(0, firing->tick - ticks_in(watch_before_firing_s));
    return recording.json(run.events, run.ticks);
}

Json record_trial(const Playfield& field, const MapFrame& frame, const Trap& trap, const MissionCast* mission) {
    TrapAssessment assessed = assess_trap(field, trap, Rigour::Figures, mission);
    assessed.trial.scenario.setup.frame = frame;
    return record_scenario(
        field, assessed.trial.scenario,
        {fmt::format("Verdict: {}{}.", name_of(assessed.verdict),
                     assessed.reason.empty() ? "" : ", as " + assessed.reason),
         fmt::format("{} of its boulders reach. Over {} runs the column loses {} of its health.",
                     percent_text(assessed.reach.share), column_runs, percent_text(assessed.loss.mean))});
}

}  // namespace deadfall
