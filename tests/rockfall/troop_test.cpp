#include "libgen/battlefield/game/game.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "tests/rockfall/proving_ground.hpp"
#include "tests/support/test.hpp"

// What a strike does to a troop, and how troops march.
namespace deadfall::test {
namespace {

// Of radius 0.5, and passing the origin along +x at this speed after one tick on the flat.
Boulder passing(double speed_m_s) {
    const double start_m_s = speed_m_s + 2.8 / 60;
    return {{-speed_m_s / 60, 0.5, 0}, {start_m_s, 0, 0}, 0.5, start_m_s};
}

RockfallSim after_a_tick(const Boulder& boulder, std::vector<Troop> troops, int trap_owner = 2) {
    RockfallSim sim(flat_ground(), {.traps = {trap_of(Trigger::Scripted, trap_owner)},
                                    .owners = {{.id = 2, .team = 1}, {.id = 3, .team = 1}, {.id = 4, .team = 2}},
                                    .troops = std::move(troops)});
    put_boulder(sim, boulder);
    sim.step();
    return sim;
}

bool strikes(const Boulder& boulder, const Troop& troop, int trap_owner = 2) {
    return after_a_tick(boulder, {troop}, trap_owner).state().strikes == 1;
}

}  // namespace

TEST_CASE("a boulder strikes from 2.5 m/s") {
    CHECK(strikes(passing(2.51), troop_at("a", 1, 0)));
    CHECK_FALSE(strikes(passing(2.49), troop_at("a", 1, 0)));
}

TEST_CASE("a boulder strikes within its radius and 1.9 m") {
    CHECK(strikes(passing(9), troop_at("a", 1, 0, 2.39)));
    CHECK_FALSE(strikes(passing(9), troop_at("a", 1, 0, 2.41)));
}

TEST_CASE("a boulder more than 1.6 m up bounds overhead") {
    const auto at_height_of = [](double underside_m) {
        return Boulder{
            .position = {0, underside_m + 0.5, 0}, .velocity = {9, 7.0 / 60, 0}, .radius_m = 0.5, .airborne = true};
    };
    CHECK(strikes(at_height_of(1.59), troop_at("a", 1, 0)));
    CHECK_FALSE(strikes(at_height_of(1.61), troop_at("a", 1, 0)));
}

TEST_CASE("a boulder strikes only the enemies of its trap's owner") {
    const auto hurts = [](int trap_owner, int troop_owner) {
        return strikes(passing(9), troop_at("a", troop_owner, 0), trap_owner);
    };
    CHECK_FALSE(hurts(2, 2));
    CHECK_FALSE(hurts(2, 3));
    CHECK(hurts(2, 4));
    CHECK(hurts(2, 1));
    // Neither is on a team, which does not make them allies.
    CHECK(hurts(1, 5));
    CHECK(hurts(2, neutral_owner));
    CHECK(hurts(neutral_owner, 2));
    CHECK_FALSE(hurts(neutral_owner, neutral_owner));
}

TEST_CASE("a boulder strikes each troop once, and each strike costs it 18% of its speed") {
    RockfallSim sim = after_a_tick(passing(10), {troop_at("a", 1, 0), troop_at("b", 1, 0, 1)});
    const std::vector<Event> struck = events_of(sim, "troop_struck");
    REQUIRE(struck.size() == 2);
    CHECK(struck[0].fields["speed_m_s"].number() == Approx(10));
    CHECK(struck[1].fields["speed_m_s"].number() == Approx(8.2));
    CHECK(struck[0].fields["cue"].text() == "combat.hit.siege");
    CHECK(sim.state().boulders[0].body.velocity.x == Approx(6.724));
    run_ticks(sim, 120);
    CHECK(sim.state().strikes == 2);
}

TEST_CASE("damage is two and a half soldiers' health, scaled by speed from 0.45 to 1.25") {
    const Trap trap;
    const auto damage_at = [&](const TroopKind& kind, const std::vector<double>& speeds_m_s) {
        std::vector<int> damage;
        for (const double speed_m_s : speeds_m_s) damage.push_back(strike_damage(trap, kind, speed_m_s));
        return damage;
    };
    CHECK(damage_at(spearmen, {2.5, 9, 24}) == std::vector{42, 94, 118});
    CHECK(damage_at(archers, {2.5, 9, 24}) == std::vector{23, 52, 65});
    CHECK(damage_at(swordsmen, {2.5, 4.05, 4.2, 9, 11.1, 11.25, 24}) == std::vector{75, 75, 78, 167, 206, 209, 209});
}

TEST_CASE("a strike goes by the type's count of soldiers, whatever the troop's own") {
    TroopKind dozen = troop_kind_of(*built_in_game(), "swordsman").value();
    dozen.soldiers = 12;
    CHECK(strike_damage({}, dozen, 9) == 167);
}

TEST_CASE("a trap's own damage counts where it is the larger") {
    CHECK(strike_damage({.damage = 60}, archers, 9) == 60);
    CHECK(strike_damage({.damage = 51}, archers, 9) == 52);
    CHECK(strike_damage({.damage = 0}, {1000, 10, 1}, 2.5) == 1);
}

TEST_CASE("no strike takes more than casualty_fraction, however fast or hard") {
    const TroopKind few{8, 1000, 2};
    CHECK(strike_damage({}, few, 8.9) == 218);
    CHECK(strike_damage({}, few, 9) == 220);
    CHECK(strike_damage({}, few, 24) == 220);
    CHECK(strike_damage({.damage = 2'000'000'000}, swordsmen, 24) == 220);
    CHECK(strike_damage({.casualty_fraction = 0.1}, swordsmen, 24) == 100);
    CHECK(strike_damage({.casualty_fraction = 0}, swordsmen, 24) == 0);
}

TEST_CASE("the soldiers left are the troop's share of health, rounded up") {
    CHECK(soldiers_left(swordsmen, 1000) == 15);
    CHECK(soldiers_left(swordsmen, 801) == 13);
    CHECK(soldiers_left(swordsmen, 800) == 12);
    CHECK(soldiers_left(swordsmen, 1) == 1);
    CHECK(soldiers_left(swordsmen, 0) == 0);
}

TEST_CASE("the dead are flung along the boulder's path, at its speed up to 6 m/s") {
    const auto flung_by = [](double speed_m_s) {
        return events_of(after_a_tick(passing(speed_m_s), {troop_at("a", 1, 0, 1)}), "casualties_flung").at(0).fields;
    };
    CHECK(flung_by(5.9)["speed_m_s"].number() == Approx(5.9));
    CHECK(flung_by(6.1)["speed_m_s"].number() == 6);
    CHECK(flung_by(9)["count"].integer() == 2);
    CHECK(json_line(flung_by(9)["direction"]) == json_line(Json::list({1, 0})));

    const RockfallSim grazed = after_a_tick(passing(3), {troop_at("a", 1, 0, 0, {2, 1000, 2})});
    CHECK(grazed.state().troops[0].health == 901);
    CHECK(events_of(grazed, "casualties_flung").empty());
}

TEST_CASE("survivors are knocked down for 0.9 s, and then march on") {
    RockfallSim sim = after_a_tick(passing(9), {troop_at("a", 1, 0)});
    sim.order({.command = RockfallCommand::Move, .troop = TroopId(0), .to = {0, 10}});
    run_ticks(sim, 53);
    CHECK(sim.state().troops[0].pose == Pose::KnockedDown);
    sim.step();
    CHECK(sim.state().troops[0].pose == Pose::Marching);
    CHECK(sim.state().troops[0].at.z == 0);
    sim.step();
    CHECK(sim.state().troops[0].at.z == Approx(2.1 / 60));
}

TEST_CASE("a troop with no health left is destroyed, and takes no more strikes or orders") {
    RockfallSim sim(flat_ground(), {.traps = {trap_of(Trigger::Scripted)}, .troops = {troop_at("a", 1, 0)}});
    for (int boulder = 0; boulder < 7; ++boulder) put_boulder(sim, passing(9));
    sim.step();
    CHECK(sim.state().strikes == 6);
    CHECK(events_of(sim, "troop_struck").back().fields["damage"].integer() == 165);
    CHECK(events_of(sim, "troop_destroyed").size() == 1);
    CHECK(sim.state().troops[0].pose == Pose::Dead);
    CHECK_FALSE(sim.order({.command = RockfallCommand::Move, .troop = TroopId(0)}).accepted);
}

TEST_CASE("each type of troop marches at its own speed") {
    RockfallSim sim(flat_ground(), {.troops = {troop_at("a", 1, 0, 0, swordsmen), troop_at("b", 1, 0, 0, spearmen),
                                               troop_at("c", 1, 0, 0, archers)}});
    for (std::size_t troop = 0; troop < 3; ++troop) {
        sim.order({.command = RockfallCommand::Move, .troop = TroopId(troop), .to = {30, 0}});
    }
    run_ticks(sim, 120);
    sim.order({.command = RockfallCommand::Stop, .troop = TroopId(0)});
    run_ticks(sim, 60);
    CHECK(sim.state().troops[0].at.x == Approx(4.2));
    CHECK(sim.state().troops[1].at.x == Approx(7.5));
    CHECK(sim.state().troops[2].at.x == Approx(9));
}

TEST_CASE("a goal on blocked ground moves to walkable ground within 12 cells") {
    Ground ground = flat_ground();
    for (int z = 0; z < 101; ++z) {
        for (int x = 61; x < 101; ++x) ground.flags[{x, z}] = 0;
    }
    RockfallSim sim(ground, {.troops = {troop_at("a", 1, 0)}});
    CHECK_FALSE(sim.order({.command = RockfallCommand::Move, .troop = TroopId(0), .to = {22.01, 0}}).accepted);
    REQUIRE(sim.order({.command = RockfallCommand::Move, .troop = TroopId(0), .to = {22, 0}}).accepted);
    CHECK(sim.state().troops[0].route.front() == Vec2{10, 0});
}

TEST_CASE("troops march round what they cannot cross, and refuse a goal with no route") {
    Ground ground = flat_ground();
    for (int z = 0; z < 101; ++z) ground.flags[{60, z}] = z >= 70 && z <= 74 ? cell_flag::walkable : 0;
    RockfallSim sim(ground, {.troops = {troop_at("a", 1, 0)}});
    const RockfallOrder cross{.command = RockfallCommand::Move, .troop = TroopId(0), .to = {20, 0}};
    REQUIRE(sim.order(cross).accepted);
    bool stayed_on_walkable = true;
    for (int tick = 0; tick < 1800; ++tick) {
        sim.step();
        stayed_on_walkable = stayed_on_walkable && ground.walkable_at(sim.state().troops[0].at);
    }
    CHECK(stayed_on_walkable);
    CHECK(sim.state().troops[0].at == Vec2{20, 0});
    CHECK(seconds_in(first_tick_of(sim, "troop_arrives")) > 43 / 2.1);

    for (int z = 70; z <= 74; ++z) ground.flags[{60, z}] = 0;
    RockfallSim walled(ground, {.troops = {troop_at("a", 1, 0)}});
    CHECK(walled.order(cross).refusal == "no route leads to (20, 0)");
    CHECK(events_of(walled, "order_refused").size() == 1);
}

}  // namespace deadfall::test
