#include <algorithm>
#include <cmath>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/mission.hpp"
#include "libgen/sim/rockfall/film.hpp"
#include "libgen/trial/assessment.hpp"
#include "tests/rockfall/proving_ground.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {
namespace {

using Catch::Contains;

Trap volley_of(Trigger trigger, int owner_id = 2) {
    Trap trap = trap_of(trigger, owner_id);
    trap.boulders = 5;
    trap.radius_m = 6;
    return trap;
}

std::string reason_on(const Playfield& field, const Trap& trap) {
    const Reach reach = reach_of(field.surface(), trap);
    return std::string(name_of(verdict_for(reach.share, true))) + ": " + reason_of(reach, trap, field.physics());
}

// The short assessment must always agree with the full one.
TrapAssessment assessed_on(const Battlefield& battlefield, const MissionCast* mission = nullptr) {
    const Playfield field(battlefield);
    TrapAssessment full = assess_trap(field, battlefield.traps.at(0), Rigour::Figures, mission);
    const TrapAssessment brief = assess_trap(field, battlefield.traps.at(0), Rigour::Verdict, mission);
    CHECK(brief.verdict == full.verdict);
    CHECK(brief.flaw == full.flaw);
    return full;
}

// A slope with a plain at its foot, which alone is walkable.
Battlefield hillside_with(const Trap& trap) {
    Battlefield battlefield{.ground = slope_down_to(16, 0.7), .traps = {trap}};
    battlefield.map.frame = {CoordSystem::World, 101, 101, 1};
    for (int z = 0; z < 101; ++z) {
        for (int x = 0; x < 66; ++x) battlefield.ground.flags[{x, z}] = 0;
    }
    // A path for the defenders leads round the side to the pile.
    for (int x = 47; x < 66; ++x) battlefield.ground.flags[{x, 10}] = cell_flag::walkable;
    for (int z = 10; z <= 50; ++z) battlefield.ground.flags[{47, z}] = cell_flag::walkable;
    return battlefield;
}

// The player starts 36 m short of the kill zone's middle.
TrapAssessment in_mission(const Trap& trap, const std::string& events = "[]", int ai_team = 1) {
    const Mission mission = read_mission(json_of(
        R"({"player_setup": {"team_id": 7, "starting_units": [{"type": "swordsman", "position": {"x": 20, "z": -36}}]}, "ai_setups": [{"team_id": )" +
        std::to_string(ai_team) + R"(}], "events": )" + events + "}"));
    const Battlefield hillside = hillside_with(trap);
    const MissionCast cast = cast_of(Match(hillside, mission));
    return assessed_on(hillside, &cast);
}

std::string timer_at(int time_s) {
    return R"([{"trigger": {"type": "timer", "time": )" + std::to_string(time_s) +
           R"(}, "actions": [{"type": "rockfall", "trap": "trap"}]}])";
}

}  // namespace

TEST_CASE("a trap misses under 0.05 and is weak under a third, or if it hurts nobody") {
    CHECK(verdict_for(0.0499, true) == Verdict::Misses);
    CHECK(verdict_for(0.05, true) == Verdict::Weak);
    CHECK(verdict_for(106.0 / 320, true) == Verdict::Weak);
    CHECK(verdict_for(128.0 / 384, true) == Verdict::Hits);
    CHECK(verdict_for(1, false) == Verdict::Weak);
}

TEST_CASE("on a plain slope every boulder of 64 volleys reaches") {
    const Trap trap = volley_of(Trigger::Zone);
    const Reach reach = reach_of(slope_down_to(16, 0.7), trap);
    CHECK(reach.rolled == 320);
    CHECK(reach.share == 1);
    CHECK(reason_of(reach, trap, {}).empty());
}

TEST_CASE("reach_share is the share that the closed form gives for a run-out on the flat") {
    // A push of v stays over 2.5 m/s for (v^2 - 6.25) / 5.6 metres, from a start that is up to 0.4 m off.
    Trap trap = trap_of(Trigger::Zone);
    trap.target = {1001, 0};
    trap.radius_m = 1000;
    trap.boulders = 24;
    double expected = 0;
    for (int sample = 0; sample < 100; ++sample) {
        const double needed_m = 1 + 0.4 - 0.8 * (sample + 0.5) / 100;
        expected += (4 - std::sqrt(6.25 + 5.6 * needed_m)) / 1.5 / 100;
    }
    CHECK(reach_of(flat_ground(), trap).share == Approx(expected).margin(0.04));
}

TEST_CASE("a hill cache's boulders count past a fifth of the way to the foot") {
    // The slope ends, and they drop under the lethal speed within 7 m of the cache.
    const Ground ground = slope_down_to(2.5, 0.8);
    double furthest_m = 0;
    Trap cache = hill_cache();
    for (std::uint64_t volley = 0; volley < 64; ++volley) {
        for (int place = 0; place < 5; ++place) {
            Boulder boulder = release_boulder(ground, cache, place, {.seed = volley, .released_before = place});
            while (step_boulder(boulder, ground).end == BoulderEnd::None) {
                if (length(boulder.velocity) >= 2.5) furthest_m = std::max(furthest_m, boulder.position.x);
            }
        }
    }
    const auto reached_with_foot_at = [&](double foot_x) {
        cache.target.x = foot_x;
        cache.radius_m = foot_x / 2 + 0.9;
        return reach_of(ground, cache).reached;
    };
    CHECK(reached_with_foot_at(furthest_m / 0.201) > 0);
    CHECK(reached_with_foot_at(furthest_m / 0.199) == 0);
}

TEST_CASE("stopping early never changes a verdict") {
    int saved = 0;
    std::vector<Verdict> verdicts;
    for (double radius_m = 17.5; radius_m < 20; radius_m += 0.1) {
        Trap trap = volley_of(Trigger::Zone);
        trap.radius_m = radius_m;
        const Reach full = reach_of(flat_ground(), trap);
        const Reach early = reach_of(flat_ground(), trap, {.stop_early = true});
        CHECK(verdict_for(early.share, true) == verdict_for(full.share, true));
        saved += full.rolled - early.rolled;
        verdicts.push_back(verdict_for(full.share, true));
    }
    verdicts.erase(std::unique(verdicts.begin(), verdicts.end()), verdicts.end());
    CHECK(verdicts == std::vector{Verdict::Misses, Verdict::Weak, Verdict::Hits});
    CHECK(saved > 1000);
}

TEST_CASE("a trap that fails says why") {
    Trap trap = volley_of(Trigger::Zone);
    trap.spread_m = 1;
    CHECK(reason_on(flat_ground(), trap) == "misses: its boulders stalled after 1.9 m, 12 m short of the kill zone");
    const Ground ridge = ground_of([](double x, double) { return std::max(14 - std::abs(x - 4) * 0.7, 0.0); });
    CHECK_THAT(reason_on(ridge, trap), Contains("misses: its boulders rolled down the far side"));
    const Ground sideways = ground_of([](double, double z) { return std::max(20 - z, 0.0) * 0.6; });
    CHECK_THAT(reason_on(sideways, trap), Contains("misses: its boulders went wide"));
    const Ground holed = ground_of([](double x, double) { return x > 5 && x < 8 ? double{hole} : -0.7 * x; });
    CHECK_THAT(reason_on(holed, trap), Contains("misses: its boulders left the map or fell into a hole after 5 m"));
    // The same run-out of 1.9 m, from lanes further to each side.
    CHECK_THAT(reason_on(flat_ground(), hill_cache()),
               Contains("misses: its boulders stalled after 2 m, in the top fifth"));

    // Only a drop that is sharper than a boulder's step throws it clear.
    const Ground ledge =
        ground_of([](double x, double) { return x < 0 ? 30 - 1.2 * std::min(x + 3, 0.0) : 0.0; }, 1001, 0.04);
    Trap flier = trap;
    flier.release = {-19, 0};
    flier.target = {4, 0};
    flier.radius_m = 2;
    CHECK_THAT(reason_on(ledge, flier), Contains("its boulders bounded overhead"));

    trap.radius_m = 2;
    trap.target = {6, 0};
    CHECK_THAT(reason_on(slope_down_to(40, 0.17), trap), Contains("trickled into the kill zone"));
}

TEST_CASE("tracks are the verdict's own boulders, from release to rest") {
    const Ground ground = slope_down_to(16, 0.7);
    const std::vector<Track> tracks = tracks_of(ground, volley_of(Trigger::Zone));
    REQUIRE(tracks.size() == 10);
    for (const Track& track : tracks) {
        CHECK(track.fate == Fate::Reaches);
        CHECK(std::abs(track.points.front().x) <= 0.4);
        CHECK(track.points.back().x > 26);
    }
}

TEST_CASE("a column starts outside the zone, and crosses it square to the aim on open ground") {
    const auto path = plan_column(flat_ground(), volley_of(Trigger::Zone));
    REQUIRE(path);
    CHECK(path->head_m == Approx(12));
    CHECK(distance(point_along(path->route, path->head_m), {20, 0}) == Approx(8));
    for (const Vec2 point : path->route.points) CHECK(point.x == Approx(20));
}

TEST_CASE("a column keeps half its front clear of a wall that the target lies against") {
    Trap trap = volley_of(Trigger::Zone);
    trap.target.x = 16;
    const ColumnPath path = plan_column(hillside_with(trap).ground, trap).value();
    for (const Vec2 point : path.route.points) CHECK(point.x == Approx(17).margin(0.1));
}

TEST_CASE("a column follows a winding gorge") {
    Ground ground = flat_ground();
    for (int z = 0; z < 101; ++z) {
        for (int x = 0; x < 101; ++x) {
            const double off_m = std::abs(distance(ground.frame().centre_of({x, z}), {5, 0}) - 15);
            ground.flags[{x, z}] = off_m <= 3 ? cell_flag::walkable : 0;
        }
    }
    const auto path = plan_column(ground, volley_of(Trigger::Zone));
    REQUIRE(path);
    CHECK(path->head_m == Approx(12));
    CHECK(path->route.length_m == Approx(30));
    for (double along_m = 0; along_m < 30; along_m += 0.25) {
        CHECK(ground.walkable_at(point_along(path->route, along_m)));
    }
}

TEST_CASE("with no mission every trigger fires on the column, whoever owns the trap") {
    const Trap trap = volley_of(GENERATE(Trigger::Zone, Trigger::Ai, Trigger::Scripted, Trigger::Claim),
                                GENERATE(1, 2, neutral_owner));
    const TrapAssessment report = assessed_on(hillside_with(trap));
    CHECK(report.verdict == Verdict::Hits);
    CHECK(report.loss.least > 0);
    CHECK(report.loss.least <= report.loss.mean);
    CHECK(report.loss.mean <= report.loss.most);
    CHECK(report.reason.empty());
}

TEST_CASE("column_loss is the damage done, as a share of three troops' 3000 health") {
    // The one boulder meets the first troop alone, and its strike is held to 1% of that troop.
    Trap trap = trap_of(Trigger::Scripted);
    trap.casualty_fraction = 0.01;
    trap.damage = 500;
    trap.radius_m = 6;
    const ColumnLoss loss = assessed_on(hillside_with(trap)).loss;
    CHECK(loss.mean == Approx(10.0 / 3000));
    CHECK(loss.soldiers_killed == 0);
}

TEST_CASE("a trap that reaches and still hurts nobody says why") {
    Trap trap = volley_of(Trigger::Zone);
    const auto reason = [&] {
        const TrapAssessment assessed = assessed_on(hillside_with(trap));
        CHECK(assessed.verdict != Verdict::Hits);
        return assessed.reason;
    };
    SECTION("too late") {
        trap.release.x = -48;
        trap.radius_m = 1;
        trap.spread_m = 0;
        trap.interval_s = 0;
        Battlefield gentle = hillside_with(trap);
        gentle.ground.field = slope_down_to(18, 0.31).field;
        CHECK(why_unhurt(gentle.ground, column_trial(gentle.ground, trap, plan_column(gentle.ground, trap))) ==
              "its boulders arrived after the column had passed");
    }
    SECTION("too soon") {
        trap.radius_m = 25;
        CHECK(reason() == "its boulders had come and gone before the column arrived");
    }
    SECTION("nobody there") {
        trap.target.x = 8;
        CHECK(reason() == "no troop can enter its kill zone");
        CHECK(assessed_on(hillside_with(trap)).fails());
        const Battlefield hillside = hillside_with(trap);
        const RockfallFilm film = record_film(hillside.ground, assessed_on(hillside).trial.scenario);
        CHECK(film.frames.back().trails.size() == 5);
    }
    SECTION("a ramp that leans to one side") {
        trap = hill_cache();
        trap.target.x = 40;
        trap.radius_m = 20.9;
        const Battlefield leaning{.ground = ground_of([](double x, double z) { return -0.6 * x - 0.2 * z; }),
                                  .traps = {trap}};
        CHECK(assessed_on(leaning).reason == "its boulders rolled by to one side of the column");
    }
    SECTION("off the map") {
        trap.release.x = -60;
        CHECK(reason() == "its release point is off the map");
    }
    SECTION("aimed off the map") {
        trap.target.z = 90;
        CHECK(reason() == "its target is off the map");
    }
    SECTION("they reach only the zone's near edge") {
        trap.target.x = 45;
        trap.radius_m = 25;
        CHECK_THAT(reason(),
                   Catch::Matches("while they could strike, its boulders came no nearer than [3-9].* m to .*"));
    }
    SECTION("harmless") {
        trap.casualty_fraction = 0;
        CHECK_THAT(reason(), Contains("casualty_fraction"));
    }
}

TEST_CASE("a trap that never stops firing is refused by name") {
    Trap hail = volley_of(Trigger::Zone);
    // One boulder of each volley stalls and the rest start off the map, so the column lives to keep it firing.
    hail.release = {45, 45};
    hail.radius_m = 60;
    hail.boulders = 23;
    hail.spread_m = 2000;
    hail.interval_s = 0;
    hail.rearm_s = 0.01;
    CHECK_THROWS_WITH(assessed_on(hillside_with(hail)), Contains("the trap `trap` fires too often"));
}

TEST_CASE("a mission's owners and teams decide whether a trap fires") {
    CHECK(in_mission(volley_of(Trigger::Ai, 2)).loss.mean > 0);
    CHECK(in_mission(volley_of(Trigger::Claim, 1)).loss.mean > 0);
    CHECK(in_mission(volley_of(Trigger::Claim, neutral_owner), "[]", 7).loss.mean > 0);
    CHECK_THAT(in_mission(volley_of(Trigger::Ai, 1)).reason, Contains("its owner is the player"));
    CHECK_THAT(in_mission(volley_of(Trigger::Ai, 5)).reason, Contains("its owner is not in the mission"));
    CHECK_THAT(in_mission(volley_of(Trigger::Scripted)).reason, Contains("no timer of the mission releases it"));
    CHECK_THAT(in_mission(volley_of(Trigger::Zone), "[]", 7).reason, Contains("nobody in the mission is an enemy"));
}

TEST_CASE("a mission's timer is held against a column that sets out from the player's start") {
    const Trap trap = volley_of(Trigger::Scripted);
    CHECK(in_mission(trap, timer_at(15)).verdict == Verdict::Hits);
    CHECK(in_mission(trap, timer_at(2)).verdict == Verdict::Weak);
    CHECK(in_mission(trap, timer_at(2)).reason ==
          "its boulders had come and gone before the column arrived: the timer is at 2 s, and the column gets there at "
          "17 s");
    CHECK_THAT(in_mission(trap, timer_at(60)).reason, Contains("arrived after the column had passed"));
}

}  // namespace deadfall::test
