#include <fmt/core.h>

#include <set>

#include "libgen/core/rng.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/play/clear_zones.hpp"
#include "libgen/dungeon/play/dungeon_proof.hpp"
#include "libgen/dungeon/play/route.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/sim/vent/play.hpp"
#include "tests/dungeon/every_play.hpp"
#include "tests/dungeon/promises.hpp"
#include "tests/support/test.hpp"
#include "validators/dungeon/checks.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

// Follows a route by the rules of the brute-force search, and gives the state that it ends in. Nothing if it cheats.
std::optional<EveryPlay::State> replayed(const Dungeon& dungeon, const EveryPlay& plays, const PartyRoute& route) {
    std::optional<EveryPlay::State> state = plays.first();
    const auto go_to = [&](Square to) {
        if (!state || state->at == to) return;
        // A line may pass exactly through the corner where four squares meet.
        if (state->at.floor == to.floor && state->at.x != to.x && state->at.z != to.z) {
            const std::optional<EveryPlay::State> by_x = plays.moved(*state, {to.x, to.floor, state->at.z});
            state = by_x ? by_x : plays.moved(*state, {state->at.x, to.floor, to.z});
        }
        if (state) state = plays.moved(*state, to);
    };
    for (std::size_t index = 1; index < route.size(); ++index) {
        const Waypoint& point = route[index];
        constexpr int samples = 199;
        for (int sample = 1; point.move == Move::Walk && sample < samples; ++sample) {
            const Vec3 on_the_way = lerp(route[index - 1].at_m, point.at_m, static_cast<double>(sample) / samples);
            go_to(dungeon.square_at(level(on_the_way), point.floor));
        }
        if (point.move == Move::Fall || point.move == Move::Lift)
            go_to(dungeon.square_at(level(point.at_m), point.floor));
        if (state && point.lever.valid()) {
            if (dungeon.levers[point.lever.index()].at != state->at) return std::nullopt;
            state->levers_down ^= 1U << point.lever.index();
        }
    }
    return state;
}

// Only for a lock whose door has floor and no other door beside it, so that its sides are plain to see.
std::optional<bool> is_bypassed(const Dungeon& dungeon, const Lock& lock) {
    const auto is_door = [&](Cell step) { return dungeon.tile(lock.door + step) == Tile::Door; };
    const auto has_floor = [&](Cell step) {
        return is_open(dungeon.tile(lock.door + step)) &&
               std::ranges::count(dungeon.drops, lock.door + step, &Drop::at) == 0;
    };
    if (std::ranges::any_of(four_steps, is_door) || std::ranges::none_of(four_steps, has_floor)) return std::nullopt;
    const EveryPlay plays(dungeon, [&](Square square) {
        const auto needs_it = [&](const Lock& other) {
            return other.door == square && other.key == lock.key && other.lever == lock.lever &&
                   other.open_when == LeverPosition::Down;
        };
        const auto is_secret = [&](const SpecialDoor& door) {
            return door.at == square && door.kind == DoorKind::Secret;
        };
        return square == lock.door || std::ranges::any_of(dungeon.locks, needs_it) ||
               std::ranges::any_of(dungeon.doors, is_secret);
    });
    int sides = 0;
    int reached = 0;
    for (const Cell step : four_steps) {
        sides += is_open(dungeon.tile(lock.door + step)) ? 1 : 0;
        reached += plays.reaches(lock.door + step) ? 1 : 0;
    }
    return sides > 1 && reached == sides;
}

struct PuzzleCounts {
    int sound = 0;
    int stranding = 0;
    int unwinnable = 0;
    int secret = 0;
    int bypassed = 0;
};

void hold_against_every_play(const Dungeon& dungeon, bool is_toured, PuzzleCounts& counts) {
    const EveryPlay plays(dungeon);
    Diagnostics found;
    check_dungeon(dungeon, found);
    const auto has = [&](std::string_view rule, std::string_view pointer = {}) {
        return std::ranges::any_of(found, [&](const Diagnostic& finding) {
            return finding.rule.name() == rule && (pointer.empty() || finding.pointer == pointer);
        });
    };
    const std::optional<double> winning_m = plays.winning_m();
    const std::optional<double> stranding_m = plays.stranding_m();
    ++(winning_m ? (stranding_m ? counts.stranding : counts.sound) : counts.unwinnable);
    CHECK(has("party-stranded") == stranding_m.has_value());
    CHECK((winning_m ? !has("goal-unreachable")
                     : has("goal-unreachable") || has("key-behind-lock") || has("key-unreachable") ||
                           has("lever-unreachable")));

    const std::optional<PartyRoute> route = route_to_goal(dungeon);
    REQUIRE(route.has_value() == winning_m.has_value());
    if (!route || !winning_m) return;
    // The search here keeps to the grid, and rides the stairs from centre to centre, which is a little short.
    const auto slack_m = [](const PartyRoute& walked) {
        return 1e-6 + 0.25 * static_cast<double>(std::ranges::count(walked, Move::Stairs, &Waypoint::move));
    };
    CHECK(length_m(*route) <= *winning_m + slack_m(*route));
    CHECK(replayed(dungeon, plays, *route).value_or(EveryPlay::State{nowhere}).at == dungeon.goal);
    if (is_toured) CHECK(play(dungeon, tour_of(dungeon)).passed() == !stranding_m);

    if (const std::optional<Stranding> stranding = find_stranding(dungeon); stranding && stranding_m) {
        const std::optional<EveryPlay::State> end = replayed(dungeon, plays, stranding->route);
        CHECK((end && !plays.can_win_from(*end)));
        const double fall_m = stranding->route.back().move == Move::Fall ? dungeon.storey_m : 0;
        CHECK(length_m(stranding->route) <= *stranding_m + fall_m + slack_m(stranding->route));
    }

    const EveryPlay in_plain_sight(dungeon, [&](Square square) {
        const auto door = std::ranges::find(dungeon.doors, square, &SpecialDoor::at);
        return door != dungeon.doors.end() && door->kind == DoorKind::Secret;
    });
    CHECK(has("goal-needs-secret") == !in_plain_sight.winning_m());
    counts.secret += in_plain_sight.winning_m() ? 0 : 1;
    for (std::size_t lock = 0; lock < dungeon.locks.size(); ++lock) {
        const std::optional<bool> bypassed = is_bypassed(dungeon, dungeon.locks[lock]);
        if (bypassed) CHECK(has("lock-bypassed", fmt::format("/locks/{}", lock)) == *bypassed);
        counts.bypassed += bypassed.value_or(false) ? 1 : 0;
    }
}

PuzzleCounts check_puzzles(std::uint64_t count) {
    PuzzleCounts counts;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        const Dungeon dungeon = random_puzzle(seed);
        INFO("puzzle " << seed << ": " << json_line(dungeon_json(dungeon)));
        hold_against_every_play(dungeon, seed % 4 == 0, counts);
    }
    return counts;
}

Dungeon littered(Dungeon dungeon, Rng rng) {
    const auto any_square = [&] {
        return Square{rng.between(0, dungeon.width() - 1), rng.between(0, dungeon.floor_count() - 1),
                      rng.between(0, dungeon.depth() - 1)};
    };
    for (int left = rng.between(0, 12); left > 0; --left) {
        const Furniture piece{rng.chance(0.3) ? "chest" : "crate",
                              any_square(),
                              {rng.uniform(-1.2, 1.2), rng.uniform(-1.2, 1.2)},
                              {rng.uniform(0.2, 2.4), 1, rng.uniform(0.2, 2.4)}};
        if (is_open(dungeon.tile(piece.at))) dungeon.furniture.push_back(piece);
    }
    for (int left = 6; left > 0; --left) {
        const Square foot = on_floor(cell_of(any_square()), dungeon.floor_count() - 1);
        const Cell step = four_steps[rng.index(4)];
        const Square mouth = foot + step * 2;
        if (dungeon.tile(foot) != Tile::Room || is_open(dungeon.tile(foot + step)) || !is_open(dungeon.tile(mouth)))
            continue;
        dungeon.ducts.push_back({std::to_string(left), {foot, above(foot), above(foot + step), foot + step, mouth}});
    }
    if (rng.chance(0.1)) dungeon.stairs.push_back({"odd", any_square(), any_square()});
    if (rng.chance(0.1)) dungeon.drops.push_back({"odd", any_square()});
    if (rng.chance(0.1)) dungeon.doors.push_back({any_square(), DoorKind::OneWay, any_square()});
    if (rng.chance(0.1)) dungeon.locks.push_back({any_square(), "odd"});
    return dungeon;
}

// Gives how many had no error.
int check_littered_puzzles(std::uint64_t count) {
    int sound = 0;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        const Dungeon dungeon = littered(random_puzzle(seed), Rng(seed, "litter"));
        const std::string text = json_text(dungeon_json(dungeon));
        INFO("puzzle " << seed << ": " << text);
        const DungeonFile file = read_dungeon_file(parse_json("puzzle.json", text));
        REQUIRE(broken_promise(file) == "");
        const Document sheet = parse_sheet("puzzle.sheet", sheet_text(file.document.root));
        REQUIRE((sheet.diagnostics.empty() && sheet.root == file.document.root));
        Diagnostics found;
        check_dungeon(file.dungeon, found);
        sound += has_errors(found) ? 0 : 1;
    }
    return sound;
}

Dungeon of_rows(const std::vector<std::string>& rows) {
    Dungeon dungeon{.format = 2};
    Grid<Tile>& tiles = dungeon.floors.emplace_back(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    for (std::size_t index = 0; index < tiles.values().size(); ++index) {
        tiles.values()[index] = static_cast<Tile>(rows[index / rows[0].size()][index % rows[0].size()]);
    }
    return dungeon;
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int left = times; left > 0; --left) all += text;
    return all;
}

}  // namespace

TEST_CASE("the proof, the routes and the tour agree with a search of every play") {
    const PuzzleCounts counts = check_puzzles(500);
    CHECK(counts.sound > 75);
    CHECK(counts.stranding > 12);
    CHECK(counts.unwinnable > 25);
    CHECK(counts.secret > 2);
    CHECK(counts.bypassed > 25);
}

TEST_CASE("the proof agrees with a search of every play on many more dungeons", "[.many]") {
    const PuzzleCounts counts = check_puzzles(20'000);
    WARN(counts.sound << " sound, " << counts.stranding << " stranding and " << counts.unwinnable << " unwinnable; "
                      << counts.secret << " need a secret, and " << counts.bypassed << " locks are bypassed");
}

TEST_CASE("with furniture, ducts and faulty entries thrown in, a dungeon with no error still passes its tour") {
    CHECK(check_littered_puzzles(600) > 20);
}

TEST_CASE("many more littered dungeons with no error pass their tour", "[.many]") {
    WARN(check_littered_puzzles(10'000) << " have no error");
}

TEST_CASE("where furniture is said to change no play, the zones in metres have the same links between them") {
    int same = 0;
    int unsure = 0;
    int different = 0;
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        const Dungeon dungeon = littered(random_puzzle(seed), Rng(seed, "litter"));
        INFO("puzzle " << seed);
        const WalkMap map(dungeon);
        const Obstacles obstacles(dungeon);
        WalkGraph in_squares(map, obstacles, std::nullopt);
        WalkGraph in_metres(map, obstacles, passing_radius_m(party_standing.width_m));
        const Zoning rough(in_squares, map.index_of(dungeon.start), Faults::Forgiven);
        const bool is_said_same = furniture_changes_no_play(rough, in_metres, CentreLines(map));
        const std::optional<WalkGraph::Place> start = in_metres.landing(dungeon.start);
        REQUIRE((start || !is_said_same));
        if (!start) continue;
        const Zoning exact(in_metres, start->node, Faults::Forgiven);
        // Each zone is named by the rough one that it lies in, so one that furniture splits has its links twice.
        const auto links_of = [&](const Zoning& zoning) {
            const auto name = [&](PlayZoneId zone) { return rough.zone_of(map.index_of(zoning.first_square(zone))); };
            std::multiset<std::tuple<PlayZoneId, PlayZoneId, LinkKind, std::size_t, bool>> links;
            for (const PlayLink& link : zoning.graph().links) {
                if (name(link.from) == name(link.to)) continue;
                links.emplace(name(link.from), name(link.to), link.kind, link.index, link.wrong_side);
            }
            return links;
        };
        const bool is_same =
            links_of(exact) == links_of(rough) && Proof(exact.graph()).outcome() == Proof(rough.graph()).outcome();
        REQUIRE((is_same || !is_said_same));
        if (!dungeon.furniture.empty()) ++(is_said_same ? same : (is_same ? unsure : different));
    }
    CAPTURE(same, unsure, different);
    CHECK(same > 300);
    CHECK(different > 300);
}

TEST_CASE("a graph of rooms is proven with no squares, and its stranding play is told") {
    PlayGraph graph;
    const PlayZoneId gate = graph.start = graph.add_zone();
    const PlayZoneId store = graph.add_zone();
    const PlayZoneId throne = graph.add_zone();
    graph.add_key(gate, "small", true);
    graph.add_goal(throne);
    graph.add_way(gate, throne, {{{.key = "small"}}});
    const PlayNames names{[](KeyId /*key*/) { return "in the cell"; }, [](LeverId /*lever*/) { return "at the gate"; },
                          [&](PlayZoneId door) { return fmt::format("door {}", graph[door].locks.at(0).index()); },
                          [](std::size_t /*drop*/) { return "the pit"; }};
    const auto failure = [&] {
        Proof proof(graph);
        return failure_text(proof, names);
    };
    CHECK(failure().empty());
    CHECK(bypassed_locks(graph).empty());

    graph.add_way(gate, store, {{{.key = "small"}}});
    CHECK(failure() == "take `small` in the cell; spend it on door 1; now door 0 can never be opened");

    graph.add_way(store, throne, {}, LinkKind::Drop);
    CHECK(failure().empty());

    graph.add_way(gate, store);
    CHECK(failure().empty());
    CHECK(bypassed_locks(graph) == std::vector{LockId(0), LockId(1)});

    graph.add_way(store, graph.add_zone(), {}, LinkKind::Drop);
    CHECK(failure() == "fall through the pit; now no way leads to the goal");
}

TEST_CASE("past the limit of states the proof is an error, and never a pass") {
    // Each pair of doors lets the party by only if two levers agree, and the two lie far apart.
    constexpr int pairs = 26;
    const std::string outer_row = repeated("#", 2 * pairs - 1) + "." + repeated("+.", pairs);
    Dungeon dungeon = of_rows({outer_row, repeated(".", 2 * pairs) + repeated("#.", pairs), outer_row});
    dungeon.goal = {4 * pairs - 1, 0, 1};
    for (int lever = 0; lever < 2 * pairs; ++lever) {
        const std::string id = std::to_string(lever);
        dungeon.levers.push_back({id, {lever, 0, 1}});
        const int x = 2 * pairs + 2 * (lever % pairs);
        dungeon.locks.push_back({{x, 0, 0}, "", id, LeverPosition::Down, true});
        dungeon.locks.push_back({{x, 0, 2}, "", id, LeverPosition::Up, true});
    }
    dungeon.start = {0, 0, 1};
    Diagnostics found;
    check_dungeon(dungeon, found);
    REQUIRE(found.size() == 1);
    CHECK(found[0].rule.name() == "proof-incomplete");
    CHECK(found[0].severity == Severity::Error);
    CHECK_THAT(found[0].message, Contains("incomplete") && Contains("4000000"));
}

TEST_CASE("with too many orders to find the shortest, the route still wins and fetches nothing that it does not need") {
    // Each of 24 closets off a corridor has a key, and the doors at the corridor's end need every other one.
    constexpr int closets = 24;
    Dungeon dungeon = of_rows(
        {repeated(".#", closets) + repeated("##", closets / 2), repeated(",,", closets) + repeated("+,", closets / 2),
         repeated("+#", closets) + repeated("##", closets / 2), repeated(".#", closets) + repeated("##", closets / 2)});
    dungeon.start = {closets + 1, 0, 1};
    dungeon.goal = {3 * closets - 1, 0, 1};
    for (int key = 0; key < closets; ++key) {
        const std::string id = std::to_string(key);
        dungeon.keys.push_back({id, {2 * key, 0, 0}});
        dungeon.locks.push_back({key % 2 == 0 ? Square{2 * closets + key, 0, 1} : Square{2 * key, 0, 2}, id});
    }
    const std::optional<GoalRoute> found = shortest_play(dungeon);
    REQUIRE(found);
    CHECK_FALSE(found->shortest);
    std::set<std::size_t> fetched;
    for (const Waypoint& point : found->route) {
        if (point.key.valid()) fetched.insert(point.key.index());
    }
    CHECK(fetched == std::set<std::size_t>{0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22});
    CHECK(dungeon.square_at(level(found->route.back().at_m), 0) == dungeon.goal);
}
