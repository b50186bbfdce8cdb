#include <fmt/core.h>

#include "libgen/core/rng.hpp"
#include "libgen/dungeon/play/dungeon_proof.hpp"
#include "libgen/dungeon/play/route.hpp"
#include "libgen/dungeon/walk/walk_map.hpp"
#include "libgen/dungeon/words.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/sim/vent/play.hpp"
#include "tests/dungeon/brute_force.hpp"
#include "tests/dungeon/drawn.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;
using Kind = Blockage::Kind;

namespace {

// Puts a box with these corners, in metres, on floor 0.
void put(Dungeon& dungeon, std::string kind, Vec2 min, Vec2 max) {
    const Vec2 middle = (min + max) / 2;
    const Square at = dungeon.square_at(middle, 0);
    dungeon.furniture.push_back({std::move(kind), at, middle - level(dungeon.centre_m(at)), at_height(max - min, 1)});
}

// The hall's corridor runs from x = 15 to 21, between z = 9 and 12.
Dungeon corridor_with_gap(double gap_m) {
    Dungeon dungeon = changed(hall);
    put(dungeon, "crate", {17, 9}, {18, 9.5});
    put(dungeon, "safe", {17, 9.5 + gap_m}, {18, 12});
    return dungeon;
}

std::string message_of(const Dungeon& dungeon, const Blockage& blockage) {
    return words_for(dungeon, find_rooms(dungeon), blockage).message;
}

Blockage only_blockage(const Dungeon& dungeon) {
    const std::vector<Blockage> found = find_blockages(dungeon);
    REQUIRE(found.size() == 1);
    return found[0];
}

std::vector<DuctBypass> duct_bypasses_in(const Dungeon& dungeon) {
    const PlayGraph graph = play_graph_of(dungeon).value();
    return duct_bypasses(PlayRules(graph));
}

double least_clearance_m(const Dungeon& dungeon, const PartyRoute& route) {
    constexpr double stride_m = 0.05;
    double least_m = 1;
    for (std::size_t index = 1; index < route.size(); ++index) {
        if (route[index].move != Move::Walk) continue;
        const Vec2 from = level(route[index - 1].at_m);
        const Vec2 to = level(route[index].at_m);
        const int strides = 1 + static_cast<int>(distance(from, to) / stride_m);
        for (int stride = 0; stride <= strides; ++stride) {
            const Vec2 point = lerp(from, to, static_cast<double>(stride) / strides);
            least_m = std::min(least_m, clearance_m(dungeon, route[index].floor, point));
        }
    }
    return least_m;
}

void check_walkable(const Dungeon& dungeon) {
    CHECK(find_blockages(dungeon).empty());
    const std::optional<PartyRoute> route = route_to_goal(dungeon);
    REQUIRE(route);
    CHECK(least_clearance_m(dungeon, *route) > 0.4 - 1e-5);
}

// Half of the rooms keep to a 10 cm grid, which makes exact fits, touching boxes and shared edges common.
Dungeon random_room(std::uint64_t seed) {
    Rng rng(seed, "room");
    Dungeon dungeon = changed(hall, R"({"start": [1, 0, 1], "goal": [4, 0, 3],
        "floors": [{"rows": ["######", "#....#", "#....#", "#....#", "######"]}]})");
    dungeon.square_m = 1 + 0.2 * rng.between(0, 4);
    if (rng.chance(0.4)) dungeon.set_tile({rng.between(2, 3), 0, 2}, Tile::Rock);
    const bool snapped = seed % 2 == 0;
    const auto draw = [&](double low, double high) {
        const double value = rng.uniform(low, high);
        return snapped ? std::round(value * 10) / 10 : value;
    };
    const double side_m = dungeon.square_m;
    for (int left = rng.between(4, static_cast<int>(side_m * side_m * 7)); left > 0; --left) {
        Vec2 min;
        min.x = draw(side_m, 4.7 * side_m);
        min.z = draw(side_m, 3.7 * side_m);
        Vec2 size;
        size.x = draw(0.1, 1.2);
        size.z = draw(0.1, 1.2);
        put(dungeon, "crate", min, min + size);
        const auto is_roomy = [&](Square at) { return clearance_m(dungeon, 0, level(dungeon.centre_m(at))) > 0.45; };
        if (!is_roomy(dungeon.start) || !is_roomy(dungeon.goal)) dungeon.furniture.pop_back();
    }
    return dungeon;
}

struct RoomCounts {
    int passable = 0;
    int blocked = 0;
};

RoomCounts hold_against_lattice(std::uint64_t rooms) {
    RoomCounts tally;
    for (std::uint64_t seed = 0; seed < rooms; ++seed) {
        INFO("room " << seed);
        const Dungeon dungeon = random_room(seed);
        const Lattice lattice(dungeon);
        const std::vector<Blockage> found = find_blockages(dungeon);
        if (found.empty()) {
            ++tally.passable;
            check_walkable(dungeon);
            continue;
        }
        ++tally.blocked;
        CHECK_FALSE(route_to_goal(dungeon));
        CHECK((found.size() == 1 && found[0].kind == Kind::Gap && found[0].gap_m < 0.8));
        // The gap that is named is the width of the widest way.
        CHECK_FALSE(lattice.surely_passes(found[0].gap_m + 1e-6));
        CHECK_FALSE(lattice.surely_stuck(found[0].gap_m - 1e-6));
    }
    return tally;
}

// Furniture thrown at random into a generated dungeon, with its locks, lift and ducts.
int check_littered(std::uint64_t count) {
    const DungeonGenerator generator(
        resolve_recipe(dungeon_recipe_format(), RecipeRequest{.settings = {{"size", "32x32"}, {"floors", "2"}}}));
    int faulty = 0;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        INFO("seed " << seed);
        Dungeon dungeon = generator.generate_unrecorded(seed);
        Rng rng(seed, "litter");
        for (int left = rng.between(0, 600); left > 0; --left) {
            Furniture piece{"crate"};
            piece.at = {rng.between(0, 31), rng.between(0, 1), rng.between(0, 31)};
            piece.offset_m = {rng.uniform(-1.2, 1.2), rng.uniform(-1.2, 1.2)};
            piece.size_m = {rng.uniform(0.3, 2.4), 1, rng.uniform(0.3, 2.4)};
            if (is_open(dungeon.tile(piece.at))) dungeon.furniture.push_back(piece);
        }
        const std::vector<Blockage> found = find_blockages(dungeon);
        bool goal_cut_off = false;
        for (const Blockage& blockage : found) {
            CHECK(
                (blockage.kind == Kind::Gap || blockage.kind == Kind::Covered || blockage.kind == Kind::StartCovered));
            goal_cut_off = goal_cut_off || blockage.cut_off.empty() || blockage.cut_off[0].kind == Target::Kind::Goal;
        }
        CHECK(route_to_goal(dungeon).has_value() != goal_cut_off);
        // Litter can leave a nook under a drop or behind a one-way door, and the tour then fails at that play.
        if (found.empty()) CHECK(play(dungeon, tour_of(dungeon)).passed() == !find_stranding(dungeon));
        faulty += found.empty() ? 0 : 1;
    }
    return faulty;
}

}  // namespace

TEST_CASE("the party passes a gap of 0.8 m, and not one a hair narrower") {
    check_walkable(corridor_with_gap(0.8));
    for (const double gap_m : {0.7999, 0.75, 0.1}) {
        const Blockage blockage = only_blockage(corridor_with_gap(gap_m));
        CHECK(blockage.kind == Kind::Gap);
        CHECK(blockage.gap_m == Approx(gap_m).margin(1e-9));
    }
    const Dungeon narrow = corridor_with_gap(0.7999);
    const BlockageWords words = words_for(narrow, find_rooms(narrow), only_blockage(narrow));
    CHECK_THAT(words.message, Contains("goal") && Contains("`crate`") && Contains("`safe`") && Contains("is 0.799 m") &&
                                  Contains("0.8 m wide") && Contains("1 room"));
    CHECK_THAT(words.help, Contains("by 0.001 m"));
}

TEST_CASE("the party is a disc, so a gap between two corners is measured on the slant") {
    const auto slant = [](double gap_m) {
        Dungeon dungeon = changed(hall);
        put(dungeon, "crate", {16, 9}, {17.7, 10.3});
        put(dungeon, "safe", Vec2{17.7, 10.3} + Vec2{0.8, 0.6} * gap_m, {20, 12});
        return dungeon;
    };
    check_walkable(slant(0.8));
    CHECK(only_blockage(slant(0.7999)).gap_m == Approx(0.7999).margin(1e-9));
}

TEST_CASE("a narrow gap is no fault where there is a way round") {
    Dungeon dungeon = changed(hall);
    put(dungeon, "crate", {30, 3}, {31, 10.125});
    put(dungeon, "safe", {30, 10.875}, {31, 17.2});
    check_walkable(dungeon);

    put(dungeon, "urn", {30, 17.9}, {31, 18});
    const Blockage blockage = only_blockage(dungeon);
    CHECK(blockage.gap_m == Approx(0.75));
    CHECK_THAT(message_of(dungeon, blockage), Contains("`crate`") && Contains("`safe`"));
}

TEST_CASE("a gap beside a wall, and a way that is shut altogether, are named") {
    Dungeon dungeon = changed(hall);
    put(dungeon, "cart", {17, 9}, {18, 11.4});
    CHECK_THAT(message_of(dungeon, only_blockage(dungeon)), Contains("`cart` at [5, 0, 3] and the wall is 0.6 m"));
    put(dungeon, "keg", {17, 11.4}, {18, 12});
    CHECK_THAT(message_of(dungeon, only_blockage(dungeon)), Contains("no gap"));
}

TEST_CASE("the walker fetches keys by the lift, and crawls where it cannot walk") {
    const Dungeon locked =
        changed(hall, R"({"locks": [{"door": [7, 0, 3], "key": "k"}], "keys": [{"id": "k", "at": [8, 1, 1]}]})");
    check_walkable(locked);
    std::string story;
    for (const Waypoint& point : route_to_goal(locked).value_or(PartyRoute{})) {
        if (point.move == Move::Lift) story += "lift ";
        if (point.key.valid()) story += "key ";
        if (point.door) story += "door ";
    }
    CHECK(story == "lift key lift door door ");

    Dungeon shut = changed(hall, fmt::format(R"({{"ducts": [{{"id": "flue", "path": {}}}]}})", flue_path));
    put(shut, "wall", {17, 9}, {18, 12});
    check_walkable(shut);
    const PartyRoute route = route_to_goal(shut).value_or(PartyRoute{});
    CHECK(std::count_if(route.begin(), route.end(), [](const Waypoint& it) { return it.move == Move::Climb; }) == 1);
}

TEST_CASE("a duct's mouth is as wide as a crawl") {
    // The mouth is in the hall's west wall, from z = 3.75 to 5.25.
    const auto shelf_leaving = [](double gap_m) {
        Dungeon dungeon = changed(hall, R"({"ducts": [{"id": "drain",
            "path": [[8, 0, 1], [7, 0, 1], [6, 0, 1], [5, 0, 1], [4, 0, 1], [3, 0, 1]]}]})");
        put(dungeon, "shelf", {24, 3}, {24.6, 5.25 - gap_m});
        return dungeon;
    };
    CHECK(find_blockages(shelf_leaving(0.8)).empty());
    const Blockage blockage = only_blockage(shelf_leaving(0.79));
    CHECK(blockage.cut_off.at(0).kind == Target::Kind::Mouth);
    CHECK(blockage.gap_m == Approx(0.79));
}

TEST_CASE("keys that lie behind each other's doors are one fault") {
    constexpr std::string_view wings = R"({"kind": "dungeon", "format": 1, "start": [3, 0, 0], "goal": [0, 0, 0],
        "floors": [{"rows": ["..+.+.."]}], "locks": [{"door": [2, 0, 0], "key": "a"}, {"door": [4, 0, 0], "key": "b"}]})";
    CHECK(find_blockages(changed(wings, R"({"keys": [{"id": "a", "at": [6, 0, 0]}, {"id": "b", "at": [3, 0, 0]}]})"))
              .empty());
    const Blockage ring =
        only_blockage(changed(wings, R"({"keys": [{"id": "a", "at": [6, 0, 0]}, {"id": "b", "at": [1, 0, 0]}]})"));
    CHECK(ring.kind == Kind::Locked);
    CHECK(ring.waits_on.size() == 1);
    const Blockage own =
        only_blockage(changed(wings, R"({"keys": [{"id": "a", "at": [6, 0, 0]}, {"id": "b", "at": [5, 0, 0]}]})"));
    CHECK(own.lock == LockId(1));
    CHECK(own.waits_on.empty());
}

TEST_CASE("a duct bypasses a lock only where nothing else does") {
    const auto bypasses = [](std::string_view last_row, std::string_view locks) {
        const Dungeon dungeon = changed(hall, fmt::format(R"({{"start": [0, 0, 0], "goal": [6, 0, 0], "locks": {},
            "floors": [{{"rows": ["..###..", "..+,+..", "..###..", "{}"]}}],
            "keys": [{{"id": "a", "at": [0, 0, 1]}}, {{"id": "b", "at": [0, 0, 2]}}],
            "ducts": [{{"id": "d", "path": [[1, 0, 0], [2, 0, 0], [3, 0, 0], [4, 0, 0], [5, 0, 0]]}}]}})",
                                                          locks, last_row));
        return duct_bypasses_in(dungeon).size();
    };
    CHECK(bypasses("..###..", R"([{"door": [2, 0, 1], "key": "a"}])") == 1);
    CHECK(bypasses("..+,+..", R"([{"door": [2, 0, 1], "key": "a"}])") == 0);
    CHECK(bypasses("..###..", R"([{"door": [2, 0, 1], "key": "a"}, {"door": [4, 0, 1], "key": "b"}])") == 1);
    CHECK(bypasses("..###..", R"([{"door": [2, 0, 1], "key": "a"}, {"door": [4, 0, 1], "key": "a"}])") == 1);
    CHECK(bypasses("..+,+..", R"([{"door": [2, 0, 1], "key": "a"}, {"door": [4, 0, 3], "key": "b"}])") == 1);
}

TEST_CASE("a duct past several doors is a bypass, and one between places behind the same key is not") {
    const auto bypassed = [](std::string_view start) {
        const Dungeon dungeon = changed(hall, fmt::format(R"({{"start": {0}, "goal": [6, 0, 1],
            "floors": [{{"rows": [".#####.", ".+...+."]}}], "keys": [{{"id": "a", "at": {0}}}],
            "locks": [{{"door": [1, 0, 1], "key": "a"}}, {{"door": [5, 0, 1], "key": "a"}}],
            "ducts": [{{"id": "d", "path": [[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0], [4, 0, 0], [5, 0, 0],
                                            [6, 0, 0]]}}]}})",
                                                          start));
        return !duct_bypasses_in(dungeon).empty();
    };
    CHECK(bypassed("[0, 0, 1]"));
    CHECK_FALSE(bypassed("[3, 0, 1]"));
}

TEST_CASE("of many gaps side by side, the widest is named") {
    constexpr int gaps = 60;
    Dungeon dungeon = changed(hall, R"({"start": [0, 0, 0], "goal": [2, 0, 0], "square_m": 20,
                                        "floors": [{"rows": ["...", "...", "..."]}]})");
    for (int gap = 0; gap < gaps; ++gap) put(dungeon, "post", {30, gap + 0.1 + 0.01 * gap}, {31, gap + 1.0});
    CHECK(only_blockage(dungeon).gap_m == Approx(0.1 + 0.01 * (gaps - 1)));
}

TEST_CASE("the walker agrees with brute force on random rooms") {
    const RoomCounts tally = hold_against_lattice(300);
    CHECK(tally.passable > 60);
    CHECK(tally.blocked > 60);
}

TEST_CASE("in littered dungeons, the walker, the routes and the tour agree") {
    const int faulty = check_littered(100);
    CHECK(faulty > 20);
    CHECK(faulty < 80);
}

TEST_CASE("the walker agrees with brute force on many more rooms", "[.many]") {
    const RoomCounts tally = hold_against_lattice(5000);
    WARN(tally.passable << " passable and " << tally.blocked << " blocked rooms; " << check_littered(2000)
                        << " of 2000 littered dungeons have faults");
}
