#include "libgen/core/error.hpp"
#include "libgen/sim/rockfall/kill_zone.hpp"
#include "tests/rockfall/proving_ground.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {
namespace {

// Owner 1 is a human, allied with 3. Owner 2 is an AI, and 9 the undead.
RockfallSim on_the_flat(std::vector<Troop> troops, std::vector<Trap> traps = {hill_cache()}) {
    const std::vector<Owner> owners{
        {.id = 1, .team = 1}, {.id = 2, .ai = true}, {.id = 3, .team = 1}, {.id = 9, .undead = true}};
    RockfallSim sim(flat_ground(), {.traps = std::move(traps), .owners = owners, .troops = std::move(troops)});
    sim.step();
    return sim;
}

Trap held_by(int owner_id) {
    Trap cache = hill_cache();
    cache.owner_id = owner_id;
    return cache;
}

int holder_with(std::vector<Troop> troops, int held_at_first = neutral_owner) {
    return on_the_flat(std::move(troops), {held_by(held_at_first)}).state().traps[0].owner_id;
}

const RockfallOrder roll{.command = RockfallCommand::RollStones, .troop = TroopId(0)};

// Owner 2 is an AI, allied with 3.
RockfallSim with(const Trap& trap, std::vector<Troop> troops = {}) {
    return {flat_ground(),
            {.traps = {trap},
             .owners = {{.id = 2, .team = 1, .ai = true}, {.id = 3, .team = 1}},
             .troops = std::move(troops)}};
}

// The tick at which it fires within ten seconds, or -1.
Tick firing_of(const Trap& trap, std::vector<Troop> troops) {
    RockfallSim sim = with(trap, std::move(troops));
    run_ticks(sim, 600);
    return first_tick_of(sim, "trap_fires");
}

const RockfallOrder cue{.command = RockfallCommand::TriggerRockfall, .trap_id = "trap"};

std::vector<Tick> release_ticks(int boulders, double interval_s) {
    Trap trap = trap_of(Trigger::Scripted);
    trap.boulders = boulders;
    trap.interval_s = interval_s;
    RockfallSim sim = with(trap);
    sim.order(cue);
    run_ticks(sim, 200);
    std::vector<Tick> ticks;
    for (const Event& event : events_of(sim, "boulder_released")) ticks.push_back(event.tick);
    return ticks;
}

}  // namespace

TEST_CASE("a ramp gets a cache from 1.5 m of climb, and shares one that is under 5 m away") {
    const auto caches_of = [](double climb_m, double apart_m) {
        std::vector<Ramp> ramps;
        for (const double z : {0.0, apart_m}) {
            ramps.push_back({.foot = {20, z}, .top = {0, z}, .crest = {2, z}, .climb_m = climb_m});
        }
        return place_caches(ramps).size();
    };
    CHECK(caches_of(1.499, 5) == 0);
    CHECK(caches_of(1.5, 5) == 2);
    CHECK(caches_of(1.5, 4.999) == 1);
}

TEST_CASE("a cache is unclaimed until a troop comes within 5 m") {
    CHECK(holder_with({troop_at("a", 1, -5.01)}) == neutral_owner);
    CHECK(holder_with({troop_at("a", 1, -5)}) == 1);
}

TEST_CASE("the nearest troop claims a cache, and of two as near the earlier") {
    CHECK(holder_with({troop_at("a", 1, -4), troop_at("b", 2, -3)}) == 2);
    CHECK(holder_with({troop_at("a", 1, -3), troop_at("b", 2, 0, 3)}) == 1);
}

TEST_CASE("neutrals and the undead cannot claim, and only a claim trap can be claimed") {
    CHECK(holder_with({troop_at("a", 9, -1)}) == neutral_owner);
    CHECK(holder_with({troop_at("a", neutral_owner, -1)}, 1) == 1);
    CHECK(on_the_flat({troop_at("a", 1, -1)}, {trap_of(Trigger::Zone)}).state().traps[0].owner_id == 2);
}

TEST_CASE("an enemy takes a cache over once its holder has left, and an ally never does") {
    CHECK(holder_with({troop_at("holder", 1, -5), troop_at("enemy", 2, -1)}, 1) == 1);
    CHECK(holder_with({troop_at("holder", 1, -5.01), troop_at("enemy", 2, -1)}, 1) == 2);
    CHECK(holder_with({troop_at("ally", 3, -1)}, 1) == 1);
    CHECK(holder_with({troop_at("ally", 3, -1), troop_at("enemy", 2, -4)}, 1) == 2);
    CHECK(holder_with({}, 1) == 1);
}

TEST_CASE("a human who claims a cache is told how to use it, and an AI is not") {
    const RockfallSim human = on_the_flat({troop_at("a", 1, -1)});
    CHECK_THAT(events_of(human, "cache_hint").at(0).fields["message"].text(), Catch::Contains("Roll Stones"));
    CHECK(events_of(human, "stones_ready").at(0).fields["action"].text() == "roll_stones");
    const RockfallSim ai = on_the_flat({troop_at("a", 2, -1)});
    CHECK(first_tick_of(ai, "cache_claimed") == 1);
    CHECK(events_of(ai, "cache_hint").empty());
}

TEST_CASE("Roll Stones is offered and accepted within 7 m, to the holder alone") {
    const auto can_roll = [](const Troop& troop) {
        RockfallSim sim = on_the_flat({troop}, {held_by(1)});
        const bool offered = sim.stones_ready(TroopId(0));
        CHECK(sim.state().troops[0].stones_ready == offered);
        CHECK(sim.order(roll).accepted == offered);
        return offered;
    };
    CHECK(can_roll(troop_at("a", 1, -7)));
    CHECK_FALSE(can_roll(troop_at("a", 1, -7.01)));
    CHECK_FALSE(can_roll(troop_at("ally", 3, -1)));
    CHECK_FALSE(can_roll(troop_at("enemy", 2, -6)));
}

TEST_CASE("Roll Stones takes the nearest ready trap, and of two as near the later") {
    const auto rolled_from = [](double z) {
        Trap other = held_by(1);
        other.id = "other";
        other.release.z = 6;
        RockfallSim sim = on_the_flat({troop_at("a", 1, 0, z)}, {held_by(1), other});
        sim.order(roll);
        return events_of(sim, "roll_ordered").at(0).fields["trap"].text();
    };
    CHECK(rolled_from(2.99) == "cache");
    CHECK(rolled_from(3) == "other");
}

TEST_CASE("a human can roll a zone trap by order, but neither an ai trap nor a scripted one") {
    const auto can_roll = [](Trigger trigger) {
        return on_the_flat({troop_at("a", 1, -1)}, {trap_of(trigger, 1)}).order(roll).accepted;
    };
    CHECK(can_roll(Trigger::Zone));
    CHECK_FALSE(can_roll(Trigger::Ai));
    CHECK_FALSE(can_roll(Trigger::Scripted));
}

TEST_CASE("the troop stops, turns downhill and heaves for 1.6 s, and the cache is used once") {
    RockfallSim sim = on_the_flat({troop_at("a", 1, -1)});
    sim.order({.command = RockfallCommand::Move, .troop = TroopId(0), .to = {-1, 30}});
    sim.step();
    const Vec2 stood = sim.state().troops[0].at;
    REQUIRE(sim.order(roll).accepted);
    run_ticks(sim, 48);
    CHECK(sim.state().troops[0].at == stood);
    CHECK(sim.state().troops[0].facing == Vec2{1, 0});
    CHECK(sim.state().troops[0].pose == Pose::CrewPush);
    CHECK(pile_tip_share(sim.state().traps[0]) == Approx(0.5));
    CHECK_FALSE(sim.order(roll).accepted);
    run_ticks(sim, 47);
    CHECK(sim.state().boulders.empty());
    sim.step();
    CHECK(sim.state().boulders.size() == 1);
    CHECK(events_of(sim, "trap_fires").at(0).fields["cue"].text() == "hazard.rockfall");

    run_ticks(sim, 51);
    CHECK_FALSE(sim.state().traps[0].spent);
    sim.step();
    CHECK(sim.state().boulders.size() == 5);
    CHECK(sim.state().traps[0].spent);
    CHECK_FALSE(sim.order(roll).accepted);
    CHECK(sim.state().troops[0].health == 1000);
}

TEST_CASE("a troop over 2.5 m from the spot, 2.6 radii behind the pile, walks there first") {
    const auto push_starts = [](double x) {
        RockfallSim sim = on_the_flat({troop_at("a", 1, x)}, {held_by(1)});
        sim.order(roll);
        run_ticks(sim, 300);
        CHECK(first_tick_of(sim, "trap_fires") == first_tick_of(sim, "push_starts") + 96);
        return first_tick_of(sim, "push_starts") - 1;
    };
    CHECK(push_starts(-1.56 - 2.49) == 0);
    CHECK(push_starts(-1.56 - 2.51) == 1);
    CHECK(push_starts(-1.56 - 2.49 - 2.1) == 60);
}

TEST_CASE("after 6 s of walking a troop pushes from within 7 m, and else gives up") {
    const double x = GENERATE(-6.9, -7.1);
    RockfallSim sim = on_the_flat({troop_at("a", 1, -6, 0, {15, 1000, 0.1})}, {held_by(1)});
    sim.order(roll);
    run_ticks(sim, 359);
    CHECK(sim.state().traps[0].approaching);
    put_troop(sim, 0, {x, 0});
    sim.step();
    CHECK(first_tick_of(sim, x > -7 ? "push_starts" : "push_cancelled") == 361);
    CHECK(sim.state().traps[0].armed);
}

TEST_CASE("another order does not end a push: the troop is halted again") {
    RockfallSim sim = on_the_flat({troop_at("a", 1, -1)}, {held_by(1)});
    REQUIRE(sim.order(roll).accepted);
    CHECK(
        sim.order(
               {.command = GENERATE(RockfallCommand::Move, RockfallCommand::Stop), .troop = TroopId(0), .to = {-9, 0}})
            .accepted);
    CHECK(sim.state().troops[0].pose == Pose::CrewPush);
    run_ticks(sim, 200);
    CHECK(first_tick_of(sim, "trap_fires") == 1 + 96);
    CHECK(sim.state().troops[0].at == Vec2{-1, 0});
}

TEST_CASE("a troop that is stopped on its way to the pile pushes once its 6 s are up") {
    RockfallSim sim = on_the_flat({troop_at("a", 1, -6.5)}, {held_by(1)});
    sim.order(roll);
    sim.order({.command = RockfallCommand::Stop, .troop = TroopId(0)});
    run_ticks(sim, 400);
    CHECK(first_tick_of(sim, "push_starts") == 1 + 360);
}

TEST_CASE("an AI rolls with its nearest troop even while that pushes another cache") {
    Trap other = held_by(2);
    other.id = "other";
    other.release.z = 1;
    RockfallSim sim = on_the_flat({troop_at("a", 2, -1.5), troop_at("climber", 1, 10)}, {held_by(2), other});
    run_ticks(sim, 96);
    CHECK(events_of(sim, "trap_fires").size() == 2);
}

TEST_CASE("the pusher's death cancels the push and leaves the cache armed") {
    RockfallSim sim = on_the_flat({troop_at("a", 1, -1)}, {trap_of(Trigger::Scripted), held_by(1)});
    REQUIRE(sim.order(roll).accepted);
    for (int boulder = 0; boulder < 6; ++boulder) put_boulder(sim, {{-1, 0.5, 0}, {12, 0, 0}, 0.5, 12});
    run_ticks(sim, 200);
    CHECK(events_of(sim, "push_cancelled").size() == 1);
    CHECK(sim.state().traps[1].armed);
    CHECK(sim.state().traps[1].times_fired == 0);
}

TEST_CASE("a cache cannot be taken, or fired by script, while it is being pushed") {
    RockfallSim sim = on_the_flat({troop_at("a", 1, -6.9), troop_at("enemy", 2, -30)}, {held_by(1)});
    sim.order(roll);
    put_troop(sim, 1, {0, 1});
    run_ticks(sim, 5);
    CHECK(sim.state().traps[0].owner_id == 1);
    CHECK(sim.order({.command = RockfallCommand::TriggerRockfall, .trap_id = "cache"}).refusal ==
          "the trap is being pushed");
}

TEST_CASE("a hill cache watches a strip 4.5 m to each side, within a circle over its ramp") {
    const KillZone zone = kill_zone_of(hill_cache());
    CHECK(zone.contains({10, 4.49}));
    CHECK_FALSE(zone.contains({10, 4.51}));
    CHECK(zone.contains({21.49, 0}));
    CHECK_FALSE(zone.contains({21.51, 0}));
    CHECK(zone.in_ai_reach({13.99, 0}));
    CHECK_FALSE(zone.in_ai_reach({14.01, 0}));
}

TEST_CASE("chevrons show the holder's colour, and turn red with one alert while enemies are on the ramp") {
    CHECK(on_the_flat({troop_at("enemy", 2, 15)}).state().traps[0].chevrons == Chevrons::None);

    RockfallSim sim = on_the_flat({troop_at("a", 1, -1), troop_at("enemy", 2, 22), troop_at("ally", 3, 10)});
    CHECK(sim.state().traps[0].chevrons == Chevrons::HoldersColour);
    put_troop(sim, 1, {21, 0});
    run_ticks(sim, 600);
    CHECK(sim.state().traps[0].chevrons == Chevrons::Red);
    REQUIRE(events_of(sim, "alert").size() == 1);
    CHECK(events_of(sim, "alert")[0].fields["message"].text() == "Enemies are climbing below your stones");

    put_troop(sim, 1, {22, 0});
    sim.step();
    CHECK(sim.state().traps[0].chevrons == Chevrons::HoldersColour);
    sim.order(roll);
    run_ticks(sim, 96);
    CHECK(sim.state().traps[0].chevrons == Chevrons::None);
}

TEST_CASE("a human's cache waits for the order") {
    RockfallSim sim = on_the_flat({troop_at("a", 1, -1), troop_at("enemy", 2, 8)});
    run_ticks(sim, 600);
    CHECK(events_of(sim, "roll_ordered").empty());
}

TEST_CASE("an AI rolls with its nearest troop once a climber is in the upper 70% of the ramp") {
    RockfallSim sim = on_the_flat({troop_at("far", 2, -3), troop_at("near", 2, -2), troop_at("climber", 1, 14.01)});
    run_ticks(sim, 600);
    CHECK(events_of(sim, "roll_ordered").empty());
    CHECK(events_of(sim, "alert").empty());
    put_troop(sim, 2, {13.99, 0});
    run_ticks(sim, 300);
    REQUIRE(events_of(sim, "roll_ordered").size() == 1);
    CHECK(events_of(sim, "roll_ordered")[0].fields["troop"].text() == "near");
    CHECK(first_tick_of(sim, "trap_fires") == 602 + 96);
}

TEST_CASE("an AI needs a troop within 7 m of its cache") {
    const auto rolls_from = [](double x) {
        return first_tick_of(on_the_flat({troop_at("a", 2, x), troop_at("climber", 1, 10)}, {held_by(2)}),
                             "roll_ordered") == 1;
    };
    CHECK(rolls_from(-7));
    CHECK_FALSE(rolls_from(-7.01));
}

TEST_CASE("an AI's patience starts again when a cache changes hands") {
    Trap cache = trap_of(Trigger::Claim, 2);
    RockfallSim sim(flat_ground(), {.traps = {cache},
                                    .owners = {{.id = 2, .ai = true}, {.id = 4, .ai = true}},
                                    .troops = {troop_at("climber", 1, 20), troop_at("raider", 4, -30)}});
    run_ticks(sim, 100);
    put_troop(sim, 1, {-1, 0});
    run_ticks(sim, 200);
    CHECK(first_tick_of(sim, "roll_ordered") == 100 + 180);
}

TEST_CASE("a zone trap fires on the first tick with a hostile troop inside") {
    const Trap trap = trap_of(Trigger::Zone);
    CHECK(firing_of(trap, {troop_at("a", 1, 20, 4)}) == 1);
    CHECK(firing_of(trap, {troop_at("a", 1, 20, 4.01)}) == -1);
    CHECK(firing_of(trap, {troop_at("own", 2, 20), troop_at("ally", 3, 20)}) == -1);
}

TEST_CASE("a neutral zone trap fires on anyone but neutrals") {
    const Trap trap = trap_of(Trigger::Zone, neutral_owner);
    CHECK(firing_of(trap, {troop_at("a", 2, 20)}) == 1);
    CHECK(firing_of(trap, {troop_at("a", neutral_owner, 20)}) == -1);
}

TEST_CASE("an ai trap fires at ai_min_targets, or after 3 s with one") {
    Trap trap = trap_of(Trigger::Ai);
    CHECK(firing_of(trap, {}) == -1);
    CHECK(firing_of(trap, {troop_at("a", 1, 20)}) == 180);
    CHECK(firing_of(trap, {troop_at("a", 1, 20), troop_at("b", 1, 21)}) == 1);
    trap.ai_min_targets = 3;
    CHECK(firing_of(trap, {troop_at("a", 1, 20), troop_at("b", 1, 21)}) == 180);
}

TEST_CASE("an AI's patience starts again when the zone empties") {
    RockfallSim sim = with(trap_of(Trigger::Ai), {troop_at("a", 1, 20)});
    run_ticks(sim, 179);
    put_troop(sim, 0, {30, 0});
    sim.step();
    put_troop(sim, 0, {20, 0});
    run_ticks(sim, 200);
    CHECK(first_tick_of(sim, "trap_fires") == 360);
}

TEST_CASE("under a human or nobody, an ai trap fires only by script") {
    const Trap trap = trap_of(Trigger::Ai, GENERATE(3, neutral_owner));
    CHECK(firing_of(trap, {troop_at("a", 1, 20), troop_at("b", 1, 21)}) == -1);
    CHECK(with(trap).order(cue).accepted);
}

TEST_CASE("a scripted trap waits for its cue, and takes it once") {
    const Trap trap = trap_of(Trigger::Scripted);
    CHECK(firing_of(trap, {troop_at("a", 1, 20), troop_at("b", 1, 21)}) == -1);
    RockfallSim sim = with(trap);
    CHECK(sim.order({.command = RockfallCommand::TriggerRockfall, .trap_id = "Trap"}).refusal == "no trap has that id");
    CHECK(sim.order(cue).accepted);
    CHECK(sim.order(cue).refusal == "the trap is spent");
    CHECK(sim.state().boulders_released == 1);
}

TEST_CASE("a mission's timer releases a trap by id, whatever its trigger") {
    const Trigger trigger = GENERATE(Trigger::Scripted, Trigger::Zone, Trigger::Ai, Trigger::Claim);
    RockfallSim sim(flat_ground(), {.traps = {trap_of(trigger)}, .timers = {{2.5, "trap"}, {1, "other"}}});
    run_ticks(sim, 200);
    CHECK(first_tick_of(sim, "trap_fires") == 150);
    CHECK(events_of(sim, "trap_fires").at(0).fields["cause"].text() == "mission");
    CHECK(first_tick_of(sim, "order_refused") == 60);
}

TEST_CASE("the first boulder leaves as the trap fires, the second a tick early, and the rest an interval apart") {
    CHECK(release_ticks(4, 0.4) == std::vector{0, 23, 47, 71});
    CHECK(release_ticks(5, 0.22) == std::vector{0, 13, 26, 39, 52});
    CHECK(release_ticks(3, 0) == std::vector{0, 0, 0});
}

TEST_CASE("a trap rearms so long after its last boulder, and keeps its owner") {
    Trap trap = trap_of(Trigger::Scripted);
    trap.boulders = 2;
    trap.rearm_s = 4;
    RockfallSim sim = with(trap);
    sim.order(cue);
    CHECK(sim.order(cue).refusal == "the trap is in the middle of a volley");
    run_ticks(sim, 23 + 239);
    CHECK(sim.order(cue).refusal == "the trap rearms in 0.02 s");
    sim.step();
    CHECK(first_tick_of(sim, "trap_rearms") == 23 + 240);
    CHECK(sim.order(cue).accepted);
    CHECK(sim.state().traps[0].times_fired == 2);
    CHECK(sim.state().traps[0].owner_id == 2);
    CHECK(events_of(sim, "trap_spent").empty());
}

TEST_CASE("jitter is fixed by the trap and the count of boulders released") {
    Trap trap = trap_of(Trigger::Scripted);
    trap.boulders = 2;
    trap.interval_s = 0;
    RockfallSim now = with(trap);
    RockfallSim later = with(trap);
    run_ticks(later, 77);
    now.order(cue);
    later.order(cue);
    CHECK((now.state().boulders == later.state().boulders));
    CHECK(now.state().boulders[0].body.radius_m != now.state().boulders[1].body.radius_m);
}

TEST_CASE("a copy of the simulator is a run of its own") {
    RockfallSim first = with(trap_of(Trigger::Scripted));
    RockfallSim second = first;
    second.order(cue);
    CHECK(first.state().traps[0].armed);
    CHECK(first.events().empty());
    CHECK(second.take_events().size() == 3);
    CHECK(second.events().empty());
}

TEST_CASE("the simulator refuses a troop that cannot exist, and an order to one that does not") {
    CHECK_THROWS_AS(with(trap_of(Trigger::Zone), {troop_at("a", 1, 0, 0, {0, 100, 2})}), Error);
    CHECK_NOTHROW(with(trap_of(Trigger::Zone), std::vector(256, troop_at("a", 1, 0))));
    CHECK_THROWS_WITH(with(trap_of(Trigger::Zone), std::vector(257, troop_at("a", 1, 0))), Catch::Contains("256"));
    RockfallSim sim = with(trap_of(Trigger::Zone));
    CHECK(sim.order({.command = RockfallCommand::Stop}).refusal == "there is no such troop");
    CHECK_FALSE(sim.stones_ready(TroopId(3)));
}

}  // namespace deadfall::test
