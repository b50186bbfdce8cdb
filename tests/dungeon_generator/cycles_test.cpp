// How drawn flows play, and what a designer can say about their patterns and floors.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libgen/dungeon/metrics.hpp"
#include "libgen/dungeon/play/play_measures.hpp"
#include "libgen/dungeon/play/route.hpp"
#include "libgen/dungeon/play/step_play.hpp"
#include "libgen/generate/dungeon/cycles/pattern.hpp"
#include "libgen/generate/dungeon/reroll.hpp"
#include "tests/dungeon_generator/generated.hpp"

namespace deadfall::test {
namespace {

using Catch::Contains;

Words only_patterns(const Words& names) {
    Words settings;
    for (const JsonMember& pattern : built_in_patterns().members()) {
        settings.push_back(fmt::format("patterns.{}.weight={}", pattern.key, std::ranges::count(names, pattern.key)));
    }
    return settings;
}

bool has_lift(const Dungeon& dungeon) {
    return std::ranges::any_of(find_rooms(dungeon).list, [](const auto& room) { return room.has_lift; });
}

DungeonGenerator rerolled(const std::string& stage, const Words& settings = {}, const std::string& source = {}) {
    Recipe recipe = dungeon_recipe(settings, source);
    apply_rerolls(recipe, Words{stage});
    return DungeonGenerator(recipe);
}

}  // namespace

TEST_CASE("a play is measured by what the party meets on it") {
    const Scratch scratch;
    // The key's room is a dead end with an ambush. The lowest room is never entered, and its ambush never springs.
    const Dungeon dungeon = load_dungeon(scratch.write("a.json", R"({"kind": "dungeon", "format": 1,
        "floors": [{"rows": ["#############", "#...#...#...#", "#...+...+...#", "#...#...#...#", "######+######",
                             "#...+...#####", "#...#...#####", "#...#...#####", "#############"]}],
        "start": [6, 0, 2], "goal": [10, 0, 2], "keys": [{"id": "k", "at": [1, 0, 2]}], "locks": [{"door": [8, 0, 2], "key": "k"}],
        "ducts": [{"id": "met", "path": [[2, 0, 2], [2, 1, 2], [2, 1, 3], [2, 1, 4], [2, 0, 4], [2, 0, 5]], "ambush": "meat_sack:2"},
                  {"id": "missed", "path": [[6, 0, 6], [6, 1, 6], [5, 1, 6], [4, 1, 6], [4, 0, 6], [3, 0, 6]], "ambush": "meat_sack:2"}]})"))
                                .dungeon;
    const PlayMeasures play = measure_play(dungeon, find_rooms(dungeon), route_to_goal(dungeon).value());
    CHECK(play.length_m == Approx(42).margin(3));
    CHECK(play.doors == 3);
    CHECK(play.repeated_doors == 1);
    CHECK(play.ambushes_sprung == 1);
    CHECK(play.rooms_entered == 3);
}

TEST_CASE("the play with the fewest steps is about as long as the shortest in metres, and fetches the same keys") {
    const std::string source =
        GENERATE(std::string("keep"), std::string("prison"), source_path("examples/recipes/gatehouse.json"));
    const DungeonGenerator generator = generator_of({}, source);
    for (std::uint64_t seed = 0; seed < 15; ++seed) {
        CAPTURE(source, seed);
        const Dungeon dungeon = generator.generate_unrecorded(seed);
        const WalkMap map(dungeon);
        SquareSteps steps(map);
        const std::vector<Square> play = fewest_steps_play(map, steps);
        const PartyRoute exact = route_to_goal(dungeon).value();
        CHECK(length_m(straightened(dungeon, play)) == Approx(length_m(exact)).epsilon(0.12));
        for (const Waypoint& point : exact) {
            if (point.key.valid()) CHECK(std::ranges::count(play, dungeon.keys[point.key.index()].at) > 0);
        }
    }
}

TEST_CASE("the play with the fewest steps goes round a lock where that is shorter than fetching its key") {
    const Scratch scratch;
    const Dungeon dungeon = load_dungeon(scratch.write("a.json", R"({"kind": "dungeon", "format": 1,
        "floors": [{"rows": ["###############", "#..........+..#", "##########,#,##", "##########,,,##", "###############"]}],
        "start": [10, 0, 1], "goal": [13, 0, 1], "keys": [{"id": "k", "at": [1, 0, 1]}], "locks": [{"door": [11, 0, 1], "key": "k"}]})"))
                                .dungeon;
    const WalkMap map(dungeon);
    SquareSteps steps(map);
    CHECK(fewest_steps_play(map, steps).size() == 8);
}

TEST_CASE("over 1,000 default seeds ambushes spring, few doors are repeated, and no pattern has most of the floors") {
    const Scratch scratch;
    const Run run = scratch.deadfall({"sweep", "dungeon", "--seeds", "1..1000", "--jobs", "1", "-o", "-"});
    REQUIRE(run.exit_code == 0);
    const Json sweep = run.json();
    CHECK(sweep["rates"]["sprung_share"]["ratio"].number() >= 0.6);
    CHECK(sweep["rates"]["repeated_door_share"]["ratio"].number() <= 0.2);
    CHECK(sweep["rates"]["commonest_pattern_share"]["ratio"].number() <= 0.35);
    CHECK(sweep["rates"]["commonest_pattern_share"]["whole"].integer() == 3000);
    CHECK(sweep["patterns"].size() >= 6);
}

TEST_CASE("each built-in pattern is drawn when it is weighted, and is sound") {
    REQUIRE(built_in_patterns().size() >= 8);
    for (const JsonMember& pattern : built_in_patterns().members()) {
        Words settings = only_patterns({pattern.key, "key_in_dead_end"});
        settings.insert(settings.end(),
                        {fmt::format("patterns.{}.weight=1000", pattern.key), "locks.per_floor=2", "size=56x56"});
        const DungeonGenerator generator = generator_of(settings);
        int drawn = 0;
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            CAPTURE(pattern.key, seed);
            const Dungeon dungeon = generator.generate_unrecorded(seed);
            REQUIRE(findings_in(dungeon) == "");
            for (const Json& floor : dungeon.generator["patterns"].items()) {
                for (const Json& name : floor.items())
                    REQUIRE((name == Json(pattern.key) || name == Json("key_in_dead_end")));
            }
            drawn += json_line(dungeon.generator).find(pattern.key) != std::string::npos ? 1 : 0;
        }
        CAPTURE(pattern.key);
        CHECK(drawn >= 8);
    }
}

TEST_CASE("a recipe adds a pattern of its own, which is proven first") {
    const auto with_links = [](const std::string& links) {
        Words settings = only_patterns({});
        settings.push_back(R"(patterns.mine={"used_up": ["coin"], "rooms": [{"id": "in", "start": true},
            {"id": "toll", "keys": ["coin"], "role": "library"}, {"id": "out", "goal": true}], "links": [)" +
                           links + "]}");
        return settings;
    };
    const Dungeon dungeon =
        generator_of(with_links(R"({"from": "in", "to": "toll"}, {"from": "toll", "to": "out", "key": "coin"})"))
            .generate(1);
    CHECK(findings_in(dungeon).empty());
    REQUIRE(dungeon.keys.size() == 3);
    CHECK(std::ranges::all_of(dungeon.keys, &Key::used_up));
    CHECK_THAT(
        refusal_of(with_links(R"({"from": "in", "to": "toll", "door": "one_way"}, {"from": "in", "to": "out"})")),
        Contains("`patterns.mine`") && Contains("stranded"));
    CHECK_THAT(refusal_of(only_patterns({"fork"})), Contains("no pattern that it may draw"));
    CHECK_THAT(refusal_of({"patterns.two_rutes.weight=1"}), Contains("did you mean `two_routes`"));
}

TEST_CASE("floors are joined by stairs, the lift or both, upwards or downwards, from a start that may lie anywhere") {
    const Words none{"floor_joins.stairs=0", "floor_joins.lift=0", "floor_joins.both=0"};
    for (const std::string join : {"stairs", "lift", "both"}) {
        Words settings = none;
        settings.push_back("floor_joins." + join + "=1");
        const DungeonGenerator generator = generator_of(settings);
        std::set<int> start_floors;
        int off_centre = 0;
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            CAPTURE(join, seed);
            const Dungeon dungeon = generator.generate_unrecorded(seed);
            CHECK(dungeon.stairs.empty() == (join == "lift"));
            CHECK(has_lift(dungeon) == (join != "stairs"));
            CHECK(dungeon.goal.floor == 2 - dungeon.start.floor);
            start_floors.insert(dungeon.start.floor);
            off_centre += std::abs(dungeon.start.x - 24) > 8 || std::abs(dungeon.start.z - 24) > 8 ? 1 : 0;
        }
        CHECK(start_floors == std::set{0, 2});
        CHECK(off_centre >= 3);
    }
}

TEST_CASE("a reroll of one floor's layout leaves the other floors where they are") {
    const std::string source = GENERATE(std::string(), source_path("examples/campaign/barrow.json"),
                                        source_path("examples/recipes/gatehouse.json"));
    const DungeonGenerator plain = generator_of({}, source);
    const int floor = source.ends_with("gatehouse.json") ? 0 : GENERATE(0, 1, 2);
    const DungeonGenerator again = rerolled(fmt::format("layout:{}", floor), {}, source);
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(source, floor, seed);
        const Dungeon was = plain.generate(seed);
        const Dungeon is = again.generate(seed);
        REQUIRE(findings_in(is) == "");
        REQUIRE(was.floor_count() == is.floor_count());
        for (std::size_t each = 0; each < was.floors.size(); ++each)
            CHECK((was.floors[each] == is.floors[each]) == (static_cast<int>(each) != floor));
        CHECK(was.locks.size() == is.locks.size());
    }
    CHECK_THROWS_WITH(rerolled("layout"), Contains("for one floor"));
    CHECK_THROWS_WITH(rerolled("layout:3"), Contains("not a floor"));
}

TEST_CASE("a reroll of the locks moves keys and locks, and no wall") {
    const DungeonGenerator plain = generator_of();
    const DungeonGenerator again = rerolled("locks");
    int moved_keys = 0;
    int moved_locks = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        const Dungeon was = plain.generate(seed);
        const Dungeon is = again.generate(seed);
        REQUIRE(findings_in(is) == "");
        REQUIRE(part_of(was, {"floors", "start", "goal", "stairs", "drops"}) ==
                part_of(is, {"floors", "start", "goal", "stairs", "drops"}));
        moved_keys += std::ranges::equal(was.keys, is.keys, {}, &Key::at, &Key::at) ? 0 : 1;
        moved_locks += std::ranges::equal(was.locks, is.locks, {}, &Lock::door, &Lock::door) ? 0 : 1;
    }
    CHECK(moved_keys >= 30);
    CHECK(moved_locks == 40);
    // Here a lock whose key lies behind a secret door could move onto the way to the goal.
    for (const std::uint64_t seed : {135U, 523U, 567U}) CHECK(findings_in(again.generate(seed)) == "");
}

}  // namespace deadfall::test
