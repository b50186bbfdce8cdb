#include "libgen/sim/rockfall/boulder.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "libgen/core/rng.hpp"
#include "tests/rockfall/proving_ground.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {
namespace {

constexpr double degree = 3.141592653589793 / 180;

Boulder rolling(const Ground& ground, Vec2 at, Vec3 velocity) {
    return {at_height(at, ground.surface_m(at) + 0.5), velocity, 0.5, length(velocity)};
}

Boulder flying(double underside_m, Vec3 velocity) {
    return {.position = {0, underside_m + 0.5, 0}, .velocity = velocity, .radius_m = 0.5, .airborne = true};
}

Ground incline(double angle_deg) {
    return ground_of([=](double x, double) { return -x * std::tan(angle_deg * degree); });
}

BoulderStep step_for(Boulder& boulder, const Ground& ground, int ticks) {
    BoulderStep step;
    for (int tick = 0; tick < ticks; ++tick) step = step_boulder(boulder, ground);
    return step;
}

// On the flat, one tick before it hits the ground at this speed.
Boulder about_to_land(double impact_m_s, double level_m_s = 0) {
    Boulder boulder = flying(0.001, {level_m_s, -impact_m_s + 14.0 / 60, 0});
    boulder.spin_m_s = level_m_s;
    return boulder;
}

}  // namespace

TEST_CASE("on an incline a boulder gains 5/7 g sin, less its resistance") {
    const double angle_deg = GENERATE(20.0, 30.0, 45.0);
    const Ground ground = incline(angle_deg);
    const double gain_m_s2 = 10 * std::sin(angle_deg * degree) - 2.8 * std::cos(angle_deg * degree);
    Boulder boulder = rolling(ground, {-20, 0}, {});
    const Vec3 start = boulder.position;
    step_for(boulder, ground, 180);
    CHECK(length(boulder.velocity) == Approx(gain_m_s2 * 3).epsilon(1e-4));
    CHECK(distance(start, boulder.position) == Approx(gain_m_s2 * 3 * 3 / 2).epsilon(0.006));
    CHECK(boulder.position.z == 0);
}

TEST_CASE("a boulder gains speed on 15.7 degrees and loses it on 15.6") {
    const auto speed_after_a_second = [](double angle_deg) {
        const Ground ground = incline(angle_deg);
        Boulder boulder = rolling(ground, {}, Vec3{std::cos(angle_deg * degree), -std::sin(angle_deg * degree), 0} * 3);
        step_for(boulder, ground, 60);
        return length(boulder.velocity);
    };
    CHECK(speed_after_a_second(15.7) > 3);
    CHECK(speed_after_a_second(15.6) < 3);
}

TEST_CASE("on the flat a boulder loses 2.8 m/s each second, and runs out as far as that says") {
    Boulder boulder = rolling(flat_ground(), {-30, 0}, {12, 0, 0});
    step_for(boulder, flat_ground(), 60);
    CHECK(boulder.velocity.x == Approx(9.2));
    while (step_boulder(boulder, flat_ground()).end == BoulderEnd::None) {
    }
    CHECK(boulder.position.x + 30 == Approx((12 * 12 - 0.45 * 0.45) / (2 * 2.8)).margin(0.11));
    CHECK(boulder.age == 248);
}

TEST_CASE("resistance never reverses a boulder") {
    Boulder boulder = rolling(flat_ground(), {}, {0.01, 0, 0});
    step_for(boulder, flat_ground(), 2);
    CHECK(boulder.velocity == Vec3{});
    CHECK(boulder.position.x == 0);
}

TEST_CASE("in flight a boulder follows a parabola under 14 m/s2, with no drag") {
    Boulder boulder = flying(30, {5, 2, 0});
    step_for(boulder, flat_ground(), 90);
    CHECK(boulder.position.x == Approx(7.5));
    CHECK(boulder.underside_m() == Approx(30 + 2 * 1.5 - 14 * 1.5 * 1.5 / 2));
    CHECK(boulder.velocity.y == Approx(2 - 14 * 1.5));
}

TEST_CASE("no boulder passes 24 m/s") {
    Boulder falling = flying(200, {});
    step_for(falling, flat_ground(), 102);
    CHECK(length(falling.velocity) == Approx(23.8));
    step_for(falling, flat_ground(), 30);
    CHECK(length(falling.velocity) == Approx(24));

    const Ground ground = incline(50);
    Boulder rolled = rolling(ground, {-45, 0}, {});
    step_for(rolled, ground, 300);
    CHECK(length(rolled.velocity) == Approx(24));
}

TEST_CASE("a bend keeps what lies along the ground, and at least 85% of the speed") {
    const auto kept_of_10 = [](double bend_deg) {
        const Vec3 velocity = Vec3{std::cos(bend_deg * degree), -std::sin(bend_deg * degree), 0} * 10;
        Boulder boulder = rolling(flat_ground(), {}, velocity);
        step_boulder(boulder, flat_ground());
        return boulder.velocity.x + 2.8 / 60;
    };
    CHECK(kept_of_10(31) == Approx(8.5717).epsilon(1e-4));
    CHECK(kept_of_10(33) == Approx(8.5));
    CHECK(kept_of_10(80) == Approx(8.5));
}

TEST_CASE("a boulder leaves the ground when it would be over 0.35 m above it") {
    for (const auto& [gap_m, lifts] : {std::pair{0.349, false}, {0.351, true}}) {
        Boulder boulder = rolling(flat_ground(), {}, {5, 0, 0});
        boulder.position.y += gap_m;
        CHECK(step_boulder(boulder, flat_ground()).lifted_off == lifts);
        CHECK(boulder.underside_m() == Approx(lifts ? gap_m : 0).margin(1e-9));
    }
}

TEST_CASE("a boulder flies from a cliff that falls away within one step, and follows one that it can see coming") {
    const auto cliff = [](double x, double) { return x <= 0 ? 12.0 : 0.0; };
    const Ground sheer = ground_of(cliff, 451, 0.1);
    Boulder boulder = rolling(sheer, {-0.12, 0}, {15 + 2.8 / 60, 0, 0});
    REQUIRE(step_boulder(boulder, sheer).lifted_off);
    while (!step_boulder(boulder, sheer).landed) REQUIRE(boulder.age < 120);
    CHECK(boulder.position.x == Approx(0.13 + 15 * std::sqrt(2 * 12 / 14.0)).margin(0.25));

    const Ground coarse = ground_of(cliff);
    boulder = rolling(coarse, {-3, 0}, {12, 0, 0});
    while (boulder.underside_m() > 0.01) REQUIRE_FALSE(step_boulder(boulder, coarse).lifted_off);
}

TEST_CASE("a boulder feels the ground's own normal, in the open, at the border and beside a hole") {
    Rng rng(1, "bumps");
    const Ground ground =
        ground_of([&](double x, double z) { return x == 2 && z == 2 ? double{hole} : x * x + rng.unit(); }, 13);
    double worst = 0;
    for (int sample = 0; sample < 2000; ++sample) {
        const Vec2 at = Vec2{sample % 45 - 22.0, std::floor(sample / 45.0) - 22} * 0.27;
        const Vec3 normal = ground.normal_at(at);
        const Vec2 gradient = -level(normal) / normal.y;
        if (is_hole(ground.surface_m(at)) || length(gradient) < 0.5) continue;
        Boulder boulder{.position = at_height(at, 100)};
        step_boulder(boulder, ground);
        worst = std::max(worst, distance(normalized(level(boulder.velocity)), -normalized(gradient)));
    }
    CHECK(worst < 1e-9);
}

TEST_CASE("boulders stepped together go exactly as each would alone") {
    Rng rng(1, "bumps");
    const Ground ground = ground_of([&](double x, double) { return rng.unit() * 0.3 - 0.6 * x; });
    std::vector<Boulder> together{flying(9, {4, 0, 1})};
    while (together.size() < most_stepped_together) {
        together.push_back(release_boulder(ground, trap_of(Trigger::Zone), 0, {.seed = together.size()}));
    }
    std::vector<Boulder> alone = together;
    std::vector<BoulderStep> steps(together.size());
    for (int tick = 0; tick < 180; ++tick) step_together(together, ground, steps);
    for (Boulder& boulder : alone) step_for(boulder, ground, 180);
    CHECK((together == alone));
}

TEST_CASE("a landing keeps 85% along the ground, and bounces with 30% of an impact over 6 m/s") {
    Boulder hard = about_to_land(6.1, 10);
    CHECK(step_boulder(hard, flat_ground()).impact_m_s == Approx(6.1));
    CHECK(hard.airborne);
    CHECK(hard.velocity.x == Approx(8.5));
    CHECK(hard.velocity.y == Approx(1.83));

    Boulder soft = about_to_land(5.9, 10);
    CHECK(step_boulder(soft, flat_ground()).landed);
    CHECK_FALSE(soft.airborne);
    CHECK(soft.velocity.x == Approx(8.5));
    CHECK(soft.velocity.y == 0);
}

TEST_CASE("a landing raises dust over 3 m/s, and sounds over 5") {
    const auto landing_at = [](double impact_m_s) {
        RockfallSim sim(flat_ground(), {.traps = {trap_of(Trigger::Scripted)}});
        put_boulder(sim, about_to_land(impact_m_s));
        sim.step();
        return events_of(sim, "boulder_lands").at(0).fields;
    };
    CHECK_FALSE(landing_at(2.95).has("effect"));
    CHECK(landing_at(3.05)["effect"].text() == "stone_impact");
    CHECK_FALSE(landing_at(4.95).has("cue"));
    CHECK(landing_at(5.05)["cue"].text() == "combat.siege_impact");
}

TEST_CASE("a boulder settles on the ground under 0.45 m/s, once it is over a second old") {
    const auto settles = [](double speed_m_s, Tick age) {
        Boulder boulder = rolling(flat_ground(), {}, {speed_m_s + 2.8 / 60, 0, 0});
        boulder.age = age - 1;
        return step_boulder(boulder, flat_ground()).end == BoulderEnd::Settled;
    };
    CHECK(settles(0.445, 61));
    CHECK_FALSE(settles(0.455, 61));
    CHECK_FALSE(settles(0.445, 60));

    Boulder at_its_peak = flying(5, {0, 14.0 / 60, 0});
    at_its_peak.age = 100;
    CHECK(step_boulder(at_its_peak, flat_ground()).end == BoulderEnd::None);
}

TEST_CASE("rubble stays for 8 s and sinks over the last 1.2") {
    RockfallSim sim(flat_ground(), {.traps = {trap_of(Trigger::Scripted)}});
    put_boulder(sim, rolling(flat_ground(), {}, {}));
    run_ticks(sim, 61);
    REQUIRE(first_tick_of(sim, "boulder_settles") == 61);
    run_ticks(sim, 408);
    CHECK(first_tick_of(sim, "boulder_sinks") == 61 + 408);
    CHECK(sim.state().boulders.at(0).sunk_share() == Approx(0).margin(1e-9));
    run_ticks(sim, 36);
    CHECK(sim.state().boulders.at(0).sunk_share() == Approx(0.5));
    run_ticks(sim, 35);
    CHECK(sim.state().boulders.size() == 1);
    sim.step();
    CHECK(sim.state().boulders.empty());
    CHECK(events_of(sim, "boulder_removed").at(0).fields["reason"].text() == "sunk");
}

TEST_CASE("a boulder is removed after 30 s, within 0.5 m of the edge, or in a hole") {
    const auto end_of = [](const Ground& ground, double x, Tick age) {
        Boulder boulder{{x - 0.1, 0.5, 0}, {6 + 2.8 / 60, 0, 0}, 0.5, 6.1, age - 1};
        return step_boulder(boulder, ground).end;
    };
    CHECK(end_of(flat_ground(), 0, 1800) == BoulderEnd::None);
    CHECK(end_of(flat_ground(), 0, 1801) == BoulderEnd::TooOld);
    CHECK(end_of(flat_ground(), 49.999, 1) == BoulderEnd::None);
    CHECK(end_of(flat_ground(), 50.001, 1) == BoulderEnd::LeftMap);
    const Ground holed = ground_of([](double x, double) { return x > 10 ? double{hole} : 0.0; });
    CHECK(end_of(holed, 9.98, 1) == BoulderEnd::None);
    CHECK(end_of(holed, 10.02, 1) == BoulderEnd::FellInHole);
}

TEST_CASE("a rolling boulder turns once in each circumference") {
    RockfallSim sim(flat_ground(), {.traps = {trap_of(Trigger::Scripted)}});
    put_boulder(sim, rolling(flat_ground(), {}, {3, 0, 0}));
    run_ticks(sim, 30);
    const BoulderState& boulder = sim.state().boulders.at(0);
    const double half_turn_rad = boulder.body.position.x / 0.5 / 2;
    CHECK(boulder.orientation[2] == Approx(-std::sin(half_turn_rad)).margin(0.002));
    CHECK(boulder.orientation[3] == Approx(std::cos(half_turn_rad)).margin(0.002));
}

TEST_CASE("a volley's boulders are spaced across the aim, and jittered within their bounds") {
    Trap trap = trap_of(Trigger::Zone);
    trap.boulders = 3;
    trap.spread_m = 8;
    trap.boulder_radius_m = 1;
    const int place = GENERATE(0, 1, 2);
    std::vector<Boulder> all;
    for (int count = 0; count < 2000; ++count) {
        all.push_back(release_boulder(flat_ground(), trap, place, {.released_before = count}));
    }
    const auto check_range = [&](double least, double most, double (*value)(const Boulder&)) {
        std::vector<double> values(all.size());
        std::transform(all.begin(), all.end(), values.begin(), value);
        const double slack = (most - least) * 0.002;
        CHECK(*std::min_element(values.begin(), values.end()) == Approx(least + slack).margin(slack));
        CHECK(*std::max_element(values.begin(), values.end()) == Approx(most - slack).margin(slack));
    };
    check_range(4.0 * place - 4.3, 4.0 * place - 3.7, [](const Boulder& it) { return it.position.z; });
    check_range(-0.4, 0.4, [](const Boulder& it) { return it.position.x; });
    check_range(0.8, 1.2, [](const Boulder& it) { return it.radius_m; });
    check_range(2.5, 4, [](const Boulder& it) { return it.velocity.x; });
    check_range(-0.3, 0.3, [](const Boulder& it) { return it.velocity.z; });
}

TEST_CASE("a lone boulder starts at the centre, and with no direction to go is aimed along +x") {
    Trap trap = trap_of(Trigger::Zone);
    trap.target = trap.release;
    const Boulder boulder = release_boulder(flat_ground(), trap, 0, {});
    CHECK(std::abs(boulder.position.z) <= 0.3);
    CHECK(boulder.velocity.x >= 2.5);
    CHECK(boulder.underside_m() == Approx(0).margin(1e-12));
}

TEST_CASE("a boulder rests on the ground's triangles, and on a bridge's deck") {
    // One raised corner: the square's far triangle is level, where blending four corners would lift all of it.
    Ground ground = ground_of([](double x, double z) { return x == 0 && z == 0 ? 0.2 : 0.0; });
    const auto underside_at = [&](Vec2 at) {
        Boulder boulder = rolling(flat_ground(), at, {});
        step_boulder(boulder, ground);
        return boulder.underside_m();
    };
    CHECK(underside_at({0.6, 0.6}) == Approx(0).margin(1e-9));
    CHECK(underside_at({0.25, 0.25}) == Approx(0.1).margin(1e-3));

    ground.decks = {{.start = {10, 0}, .end = {30, 0}, .start_m = 2, .end_m = 2}};
    ground.flags[ground.frame().nearest_cell({20, 0})] |= cell_flag::bridge;
    CHECK(underside_at({20, 0}) == Approx(2.12));
}

TEST_CASE("a boulder moves by the figures that it is given") {
    BoulderSurface surface(flat_ground());
    surface.physics.gravity_m_s2 = 9.81;
    Boulder boulder = flying(30, {});
    for (int tick = 0; tick < 60; ++tick) step_boulder(boulder, surface);
    CHECK(boulder.underside_m() == Approx(30 - 9.81 / 2));
}

TEST_CASE("no boulder sinks into the ground or passes the top speed, on any ground") {
    setenv("RC_PARAMS", "seed=1 max_success=400", 1);
    int landings = 0;
    const bool holds = rc::check([&](std::uint64_t seed) {
        Rng rng(seed, "ground");
        const double grade = rng.uniform(0, 1.5);
        const double roughness_m = rng.uniform(0, 1.5);
        const double cliff_m = rng.chance(0.5) ? rng.uniform(-15, 15) : 0;
        const double cell_m = rng.chance(0.5) ? 1 : rng.uniform(0.1, 0.5);
        const Ground ground = ground_of(
            [&](double x, double) {
                return std::abs(x) * grade + rng.uniform(0, roughness_m) * cell_m + (x > -5 * cell_m ? cliff_m : 0);
            },
            41, cell_m);
        Trap trap = trap_of(Trigger::Zone);
        trap.release = Vec2{-12, rng.uniform(-5, 5)} * cell_m;
        Boulder boulder = release_boulder(ground, trap, 0, {.seed = seed});
        // Half of them are thrown, since few that roll ever leave the ground.
        boulder.airborne = rng.chance(0.5);
        if (boulder.airborne) boulder.position.y += rng.uniform(0, 10);
        for (BoulderStep step; step.end == BoulderEnd::None;) {
            step = step_boulder(boulder, ground);
            landings += step.landed ? 1 : 0;
            RC_ASSERT(length(boulder.velocity) <= 24 + 1e-9);
            RC_ASSERT(boulder.underside_m() >= ground.surface_m(level(boulder.position)) - 1e-9);
        }
    });
    CHECK(holds);
    CHECK(landings > 50);
}

}  // namespace deadfall::test
