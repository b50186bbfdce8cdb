// What every generated dungeon promises, measured here with a search of the test's own.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/core/version.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/metrics.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/io/files.hpp"
#include "tests/dungeon_generator/generated.hpp"
#include "tests/dungeon_generator/plain_walk.hpp"

namespace deadfall::test {
namespace {

template <typename Measure>
double median_of(const std::vector<FloorStructure>& floors, Measure measure) {
    std::vector<double> values;
    values.reserve(floors.size());
    for (const FloorStructure& floor : floors) values.push_back(measure(floor));
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

FloorStructure structure_of(const std::string& picture) {
    Diagnostics ignored;
    const Dungeon dungeon =
        read_dungeon(parse_sheet("a.sheet", "dungeon sheet 1\nfloor 0\n" + picture).root, {}, ignored);
    return floor_structures(dungeon, find_rooms(dungeon)).front();
}

// Calls `check` for a few seeds of every built-in recipe.
template <typename Check>
void for_each_sample(std::uint64_t seeds, Check check) {
    for (const std::string& recipe : built_in_recipes(dungeon_recipe_format())) {
        const DungeonGenerator generator = generator_of({}, recipe);
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            CAPTURE(recipe, seed);
            check(generator.generate_unrecorded(seed));
        }
    }
}

std::string catalogue_entry(const DungeonGenerator& generator, std::uint64_t seed, bool with_picture) {
    const Dungeon dungeon = generator.generate(seed);
    std::string text =
        fmt::format("\n== {}, {} x {} x {}: bytes {:016x}\n", dungeon.name, dungeon.width(), dungeon.depth(),
                    dungeon.floor_count(), stable_hash(json_text(dungeon_json(dungeon))));
    const std::vector<std::int64_t> values = measure_dungeon(dungeon);
    for (std::size_t index = 0; index < values.size(); ++index) {
        text += fmt::format("{} {}{}", dungeon_metrics()[index].name, values[index],
                            index % 7 == 6 || index + 1 == values.size() ? "\n" : ", ");
    }
    text += fmt::format("start {}, goal {}\n", square_text(dungeon.start), square_text(dungeon.goal));
    text += fmt::format("patterns {}\n", json_line(dungeon.generator["patterns"]));
    for (const Lock& lock : dungeon.locks)
        text += fmt::format("{}{} opens {}\n", lock.key, lock.lever, square_text(lock.door));
    for (const Duct& duct : dungeon.ducts) {
        if (!vent_of(dungeon, duct)) continue;
        text +=
            fmt::format("vent at {} to {} holds {}\n", square_text(duct.path.front()), square_text(duct.path.back()),
                        duct.ambush.names.empty() ? "nothing" : joined(duct.ambush.names, ", "));
    }
    for (int z = 0; with_picture && z < dungeon.depth(); ++z) {
        for (int x = 0; x < dungeon.width(); ++x) text += static_cast<char>(dungeon.tile({x, 0, z}));
        text += '\n';
    }
    return text;
}

}  // namespace

TEST_CASE("loops are counted on rooms and junctions, and pillars and twin doors add none") {
    const FloorStructure twins = structure_of("#########\n#...+...#\n#.#.#...#\n#...+...#\n#########\n");
    CHECK(twins.rooms == 2);
    CHECK(twins.loops == 0);
    CHECK(twins.dead_ends == 2);

    const FloorStructure ring = structure_of("#########\n#..+..###\n#+###+###\n#,,,,,+.#\n#########\n");
    CHECK(ring.rooms == 3);
    CHECK(ring.loops == 1);
    CHECK(ring.dead_ends == 1);
    CHECK(ring.corridor_squares == 9);
    CHECK(ring.open_squares == 14);
    CHECK(ring.largest_room == 2);
}

TEST_CASE("the floors of 1,000 default seeds meet the structure targets") {
    const DungeonGenerator generator = generator_of();
    std::vector<FloorStructure> floors;
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        const Dungeon dungeon = generator.generate_unrecorded(seed);
        for (const FloorStructure& floor : floor_structures(dungeon, find_rooms(dungeon))) floors.push_back(floor);
    }
    using Floor = const FloorStructure&;
    const auto between = [](double low, double high) { return Approx((low + high) / 2).margin((high - low) / 2); };
    CHECK(median_of(floors, [](Floor floor) { return floor.rooms; }) == between(10, 20));
    CHECK(median_of(floors, [](Floor floor) { return floor.loops; }) == between(2, 4));
    CHECK(std::none_of(floors.begin(), floors.end(), [](Floor floor) { return floor.loops == 0; }));
    CHECK(median_of(floors, [](Floor floor) { return 100.0 * floor.dead_ends / floor.rooms; }) == between(20, 35));
    CHECK(median_of(floors, [](Floor floor) { return 100.0 * floor.corridor_squares / floor.open_squares; }) ==
          between(10, 25));
    CHECK(median_of(floors, [](Floor floor) { return 1.0 * floor.largest_room / floor.median_room; }) >= 3);
}

TEST_CASE("every recipe, size and number of floors gives dungeons with a loop on each floor and no finding") {
    Rng rng(0, "sizes");
    for (const std::string& recipe : built_in_recipes(dungeon_recipe_format())) {
        for (const std::string size : {"24x24", "24x128", "31x26", "48x48", "65x64", "128x128"}) {
            const int floors = rng.between(1, 6);
            const DungeonGenerator generator = generator_of({"size=" + size, fmt::format("floors={}", floors)}, recipe);
            for (std::uint64_t seed = 0; seed < 25; ++seed) {
                CAPTURE(recipe, size, floors, seed);
                const Dungeon dungeon = generator.generate_unrecorded(seed);
                REQUIRE(findings_in(dungeon).empty());
                for (const FloorStructure& floor : floor_structures(dungeon, find_rooms(dungeon)))
                    REQUIRE(floor.loops > 0);
            }
        }
    }
}

TEST_CASE("the smallest floors stack six high, each with its lock") {
    for (const std::string& recipe : built_in_recipes(dungeon_recipe_format())) {
        const DungeonGenerator generator = generator_of({"size=24x24", "floors=6"}, recipe);
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            CAPTURE(recipe, seed);
            const Dungeon dungeon = generator.generate_unrecorded(seed);
            REQUIRE(findings_in(dungeon).empty());
            REQUIRE(dungeon.locks.size() == 6);
        }
    }
}

TEST_CASE("the count of rooms grows with the area") {
    for (const std::string& recipe : built_in_recipes(dungeon_recipe_format())) {
        const DungeonGenerator generator = generator_of({"size=240x240"}, recipe);
        const double asked = generator.settings()["rooms"]["per_floor"].number() * 25 * 3;
        CAPTURE(recipe);
        CHECK(static_cast<double>(generator.generate_unrecorded(1).rooms.size()) == Approx(asked).epsilon(0.15));
    }
}

TEST_CASE("a floor has exactly the locks that were asked for, and each is the only way to something") {
    const int locks = GENERATE(0, 1, 2, 5);
    const DungeonGenerator generator = generator_of({fmt::format("locks.per_floor={}", locks)});
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(locks, seed);
        const Dungeon dungeon = generator.generate_unrecorded(seed);
        for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
            CHECK(std::ranges::count(dungeon.locks, floor, [](const Lock& lock) { return lock.door.floor; }) == locks);
        }
        for (const Lock& lock : dungeon.locks) {
            const SquareGrid<int> steps = steps_from(dungeon, dungeon.start, {.shut = {lock.door}});
            CHECK(
                std::ranges::any_of(dungeon.rooms, [&](const RoomName& room) { return steps[room.at] == unreached; }));
        }
    }
}

TEST_CASE("each duct shortens a walk, or joins two floors away from the lift") {
    for_each_sample(6, [](const Dungeon& dungeon) {
        const Rooms rooms = find_rooms(dungeon);
        for (const Duct& duct : dungeon.ducts) {
            const Square from = duct.path.front();
            const Square to = duct.path.back();
            // The pattern `duct_round` has a duct where there is no way on foot that way round.
            if (!is_climbing(duct) && json_line(dungeon.generator).find("duct_round") != std::string::npos) continue;
            if (from.floor == to.floor) {
                const int least_saved = is_climbing(duct) ? 2 : 9;
                CHECK(steps_from(dungeon, from, {.ducts = false})[to] >= std::ssize(duct.path) - 1 + least_saved);
            } else {
                CHECK_FALSE(rooms[rooms.at(from)].has_lift);
                CHECK_FALSE(rooms[rooms.at(to)].has_lift);
            }
        }
    });
}

TEST_CASE("each dead end holds a key, a lever or a chest") {
    for_each_sample(60, [](const Dungeon& dungeon) {
        const Rooms rooms = find_rooms(dungeon);
        std::set<RoomId> rewarding;
        for (const Key& key : dungeon.keys) rewarding.insert(rooms.at(key.at));
        for (const Lever& lever : dungeon.levers) rewarding.insert(rooms.at(lever.at));
        for (const Furniture& piece : dungeon.furniture) {
            if (piece.kind == "chest") rewarding.insert(rooms.at(piece.at));
        }
        const std::vector<int> ways = ways_into_rooms(dungeon, rooms);
        for (std::size_t index = 0; index < ways.size(); ++index) {
            if (ways[index] == 1) REQUIRE(rewarding.contains(RoomId(index)));
        }
    });
}

TEST_CASE("packs grow heavier along the way, and none is in the lift's room") {
    for_each_sample(30, [](const Dungeon& dungeon) {
        const Rooms rooms = find_rooms(dungeon);
        double before_m3 = 0;
        REQUIRE_FALSE(dungeon.packs.empty());
        const auto depth_of = [&](const Pack& pack) { return std::abs(pack.at.floor - dungeon.start.floor); };
        REQUIRE(depth_of(dungeon.packs.front()) <= depth_of(dungeon.packs.back()));
        for (const Pack& pack : dungeon.packs) {
            double bulk_m3 = 0;
            for (const std::string& name : pack.members.names) {
                const Body body = find_monster({}, name)->body;
                bulk_m3 += body.width_m * body.width_m * body.height_m;
            }
            REQUIRE(bulk_m3 > std::exchange(before_m3, bulk_m3) - 1e-9);
            REQUIRE_FALSE(rooms[rooms.at(pack.at)].has_lift);
        }
    });
}

TEST_CASE("over 15,000 climbing ducts, 0.4 are vents and 0.6 of those hold 2 or 3 monsters") {
    const int floors = GENERATE(1, 3);
    const DungeonGenerator generator = generator_of({fmt::format("floors={}", floors)});
    double climbing = 0;
    double vents = 0;
    std::map<std::size_t, double> by_members;
    std::uint64_t seeds = 0;
    for (; climbing < 15'000; ++seeds) {
        const Dungeon dungeon = generator.generate_unrecorded(seeds);
        for (const Duct& duct : dungeon.ducts) {
            climbing += is_climbing(duct) ? 1 : 0;
            vents += vent_of(dungeon, duct) ? 1 : 0;
            if (!duct.ambush.names.empty()) ++by_members[duct.ambush.names.size()];
        }
    }
    CHECK(climbing / static_cast<double>(seeds) / floors >= 1.5);
    CHECK(vents / climbing == Approx(0.4).margin(0.015));
    CHECK((by_members[2] + by_members[3]) / vents == Approx(0.6).margin(0.02));
    CHECK(by_members.size() == 2);
}

TEST_CASE("raising a chance only adds vents or ambushes, and moves nothing else") {
    const std::string key = GENERATE("ducts.vent_chance", "ducts.ambush_chance");
    std::vector<DungeonGenerator> rising;
    for (const char* chance : {"=0", "=0.3", "=0.7", "=1"}) rising.push_back(generator_of({key + chance}));
    int changed = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        for (std::size_t step = 1; step < rising.size(); ++step) {
            const Dungeon low = rising[step - 1].generate_unrecorded(seed);
            const Dungeon high = rising[step].generate_unrecorded(seed);
            REQUIRE(part_of(low, layout_keys) == part_of(high, layout_keys));
            REQUIRE(part_of(low, {"furniture", "packs"}) == part_of(high, {"furniture", "packs"}));
            REQUIRE(low.ducts.size() == high.ducts.size());
            for (std::size_t index = 0; index < low.ducts.size(); ++index) {
                const Duct& was = low.ducts[index];
                const Duct& is = high.ducts[index];
                if (was.path == is.path && was.ambush.names == is.ambush.names) continue;
                ++changed;
                REQUIRE(vent_of(high, is));
                REQUIRE(was.ambush.names.empty());
                REQUIRE((key == "ducts.vent_chance" ? !vent_of(low, was) : was.path == is.path));
            }
        }
    }
    CHECK(changed > 20);
}

TEST_CASE("at a chance of 1 every climbing duct is a legal vent with a legal ambush") {
    const DungeonGenerator generator =
        generator_of({"ducts.vent_chance=1", "ducts.ambush_chance=1", "packs.frequency=10"});
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const Dungeon dungeon = generator.generate_unrecorded(seed);
        REQUIRE(findings_in(dungeon).empty());
        for (const Duct& duct : dungeon.ducts) REQUIRE(is_climbing(duct) == !duct.ambush.names.empty());
    }
}

TEST_CASE("ambushers are chosen by their bodies, never by name") {
    const auto ambushers = [](const std::vector<std::string>& settings) {
        const DungeonGenerator generator = generator_of(settings);
        std::set<std::string> names;
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            for (const Duct& duct : generator.generate_unrecorded(seed).ducts) {
                names.insert(duct.ambush.names.begin(), duct.ambush.names.end());
            }
        }
        return names;
    };
    const std::string rat = R"(monsters.rat={"width_m": 1.5, "height_m": 1.2})";
    using Names = std::set<std::string>;
    CHECK(ambushers({}) == Names{"meat_sack"});
    CHECK(ambushers({rat}) == Names{"meat_sack", "rat"});
    CHECK(ambushers({rat, "monsters.meat_sack.height_m=1.21"}) == Names{"rat"});
    CHECK(ambushers({rat, "monsters.rat.moves=fly"}) == Names{"meat_sack"});
    CHECK_THROWS_AS(ambushers({"monsters.meat_sack.height_m=1.21"}), ImpossibleSetting);
}

// A version's catalogue is written once and never updated, so other output needs another `generator_version`.
TEST_CASE("the pinned seeds give the dungeons in this generator version's catalogue", "[catalogue]") {
    std::string text = fmt::format("Dungeons of generator version {}. A picture is of floor 0.\n", generator_version);
    for (const std::string& recipe : built_in_recipes(dungeon_recipe_format())) {
        const DungeonGenerator generator = generator_of({}, recipe);
        for (const std::uint64_t seed : {1U, 2U, 7U}) text += catalogue_entry(generator, seed, seed == 1);
        text += catalogue_entry(generator_of({"size=24x24", "floors=1"}, recipe), 9'007'199'254'740'991, false);
    }
    text += catalogue_entry(generator_of({"size=128x40", "floors=2", "reroll.packs=3"}), 5, false);
    text += catalogue_entry(generator_of({}, source_path("examples/recipes/rat-king.json")), 1, false);
    for (const std::string example : {"examples/recipes/gatehouse.json", "examples/campaign/barrow.json"}) {
        text += catalogue_entry(generator_of({}, source_path(example)), 1, false);
    }
    const std::string file = fmt::format("tests/dungeon_generator/catalogue-{}.txt", generator_version);
    if (!is_file(source_path(file))) return check_against_file(text, file);
    const std::string pinned = contents_of(source_path(file));
    const std::vector<std::string_view> expected = split(pinned, '\n');
    const std::vector<std::string_view> actual = split(text, '\n');
    INFO("raise generator_version, and run the tests with DEADFALL_UPDATE=1 to write its catalogue");
    for (std::size_t line = 0; line < std::min(expected.size(), actual.size()); ++line) {
        REQUIRE(std::string(actual[line]) == std::string(expected[line]));
    }
    CHECK(actual.size() == expected.size());
}

}  // namespace deadfall::test
