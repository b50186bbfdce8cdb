#include "libgen/battlefield/navigation/navigation.hpp"

#include <fmt/core.h>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/navigation/footprint.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/sim/rockfall/sim.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {
namespace {

using Catch::Contains;

const Mover player{.side = {1}};
const Mover enemy{.side = {2}};
const Mover cavalry{.troop = {.enters_forests = false}, .side = {1}};

// A plain of 64 x 64 cells with these keys, asked about in its grid coordinates.
struct Plain {
    explicit Plain(const std::string& keys) : battlefield(built(keys)), navigation(battlefield) {}

    static Battlefield built(const std::string& keys) {
        Diagnostics refusals;
        BattlefieldMap map = read_map(json_of(R"({"grid": {"width": 64, "height": 64}, )" + keys + "}"), refusals);
        REQUIRE(refusals.empty());
        return build_battlefield(std::move(map));
    }

    [[nodiscard]] Vec2 at(double x, double z) const { return battlefield.map.frame.to_world({x, z}); }
    [[nodiscard]] bool is_open(double x, double z, const Mover& mover = player) const {
        return !navigation.of(mover).barrier_at(at(x, z));
    }
    // "." for each open cell and "#" for each other, from `first_x` to `last_x`.
    [[nodiscard]] std::string row(int z, int first_x, int last_x, const Mover& mover = player) const {
        std::string cells;
        for (int x = first_x; x <= last_x; ++x) cells += is_open(x, z, mover) ? '.' : '#';
        return cells;
    }
    // What stands between the west edge and the east edge; empty if nothing does.
    [[nodiscard]] std::string barrier_for(const Mover& mover) const {
        const auto barrier = navigation.of(mover).barrier_between({at(2, 32)}, {at(61, 32)});
        CHECK(navigation.of(mover).joins({at(2, 32)}, {at(61, 32)}) == !barrier);
        return barrier ? barrier->what + " " + barrier->pointer : "";
    }

    Battlefield battlefield;
    Navigation navigation;
};

std::string wall(int from_z, int to_z, int owner = 1) {
    return fmt::format(R"({{"type": "wall_segment", "start": [32, {}], "end": [32, {}], "player_id": {}}})", from_z,
                       to_z, owner);
}

std::string walls_with_gate(int owner, const std::string& more = "") {
    return fmt::format(R"("structures": [{}, {}, {{"type": "wall_gate", "x": 32, "z": 32, "player_id": {}}}{}])",
                       wall(0, 28, owner), wall(36, 64, owner), owner, more);
}

const std::string wide_river = R"("rivers": [{"start": [32, 0], "end": [32, 63], "width": 8}])";

}  // namespace

TEST_CASE("a building blocks every cell under its turned, boxed and padded footprint") {
    CHECK(Plain(R"("structures": [{"type": "defense_tower", "x": 32, "z": 32}])").row(32, 28, 36) == "..#####..");
    CHECK(Plain(R"("structures": [{"type": "defense_tower", "x": 32.5, "z": 32}])").row(32, 28, 36) == "...####..");
    const std::string stables = R"("structures": [{"type": "elephant_stables", "x": 32, "z": 32, "rotation": )";
    CHECK(Plain(stables + "0}]").row(32, 26, 38) == "...#######...");
    CHECK(Plain(stables + "45}]").row(32, 26, 38) == "..#########..");
    CHECK(Plain(R"("structures": [{"type": "wall_ladder", "x": 32, "z": 32}])").is_open(32, 32));
}

TEST_CASE("a wall snaps to even cells, is three thick, and runs along its longer axis") {
    const Plain plain(R"("structures": [{"type": "wall_segment", "start": [10.8, 20.4], "end": [16.2, 23]}])");
    CHECK(plain.row(18, 7, 19) == ".............");
    for (const int z : {19, 20, 21}) CHECK(plain.row(z, 7, 19) == "..#########..");
    CHECK(plain.row(22, 7, 19) == ".............");
}

TEST_CASE("a wall bars its own side for good, only delays an enemy, and one missing piece lets all through") {
    const Plain walled(R"("structures": [)" + wall(0, 64) + "]");
    CHECK(walled.barrier_for(player) == "player 1's `wall_segment` /structures/0");
    CHECK(walled.barrier_for({.side = {1, 2}}) == "player 1's `wall_segment` /structures/0");
    CHECK(walled.barrier_for(enemy).empty());
    CHECK_FALSE(walled.barrier_for({.troop = {.breaks_structures = false}, .side = {2}}).empty());
    const March stormed = walled.navigation.of(enemy).march({walled.at(2, 32)}, {walled.at(61, 32)}).value();
    CHECK(stormed.breach.value().pointer == "/structures/0");

    const Plain gapped(R"("structures": [)" + wall(0, 8) + ", " + wall(12, 64) + "]");
    CHECK(gapped.barrier_for(player).empty());
    const March round = gapped.navigation.of(enemy).march({gapped.at(2, 32)}, {gapped.at(61, 32)}).value();
    CHECK_FALSE(round.breach);
    CHECK(nearest_on_route(round.route, gapped.at(32, 10)).off_m < 0.6);
}

TEST_CASE("a gate turns to its wall and opens one lane to its own side, unless something covers that") {
    const Plain gated(walls_with_gate(1));
    CHECK(gated.row(32, 28, 36) == ".........");
    CHECK(gated.row(33, 28, 36) == "..#####..");
    CHECK(gated.row(32, 28, 36, enemy) == "..#####..");
    CHECK(gated.barrier_for(player).empty());
    CHECK(gated.navigation.of(enemy).march({gated.at(2, 30)}, {gated.at(61, 30)})->breach->pointer == "/structures/2");

    const Plain covered(walls_with_gate(1, R"(, {"type": "defense_tower", "x": 35, "z": 32, "player_id": 1})"));
    CHECK_FALSE(covered.barrier_for(player).empty());
    CHECK_FALSE(Plain(walls_with_gate(0)).is_open(32, 32, {.side = {0}}));
}

TEST_CASE("a forest has the game's wavy edge") {
    const Plain plain(R"("forests": [{"x": 54, "z": 48, "radius": 10}])");
    const ForestOutline outline(plain.battlefield.map.forests.at(0), plain.battlefield.map.frame);
    // The seed of (54, 48) is 0.24651.
    const double phase = 2 * 3.141592653589793 * 0.24651;
    for (const double angle : {0.0, 1.0, 4.0}) {
        CHECK(outline.radius_m(angle) ==
              Approx(10 + std::sin(2 * angle + phase) + 0.6 * std::sin(3 * angle + 2 * phase + 1.3) +
                     0.4 * std::sin(5 * angle + 3 * phase + 2.1))
                  .margin(0.001));
    }
}

TEST_CASE("a forest bars some troops, except along a road, and is named before the lakes beside it") {
    const std::string plug =
        R"("lakes": [{"x": 32, "z": 4, "width": 8, "depth": 40}, {"x": 32, "z": 60, "width": 8, "depth": 40}],
        "forests": [{"x": 32, "z": 32, "radius": 16}])";
    CHECK(Plain(plug).barrier_for(player).empty());
    CHECK(Plain(plug).barrier_for(cavalry) == "a forest /forests/0");
    CHECK(Plain(plug + R"(, "roads": [{"start": [0, 28], "end": [63, 36]}])").barrier_for(cavalry).empty());
    // A wall that is broken down leaves the forest that it stood in.
    const std::string walled =
        plug + R"(, "structures": [{"type": "wall_segment", "start": [8, 32], "end": [56, 32], "player_id": 2}])";
    CHECK_THAT(Plain(walled).barrier_for(cavalry), Contains("a forest"));
}

TEST_CASE("a prop blocks its turned shape, but on a road only its own cell, and a plant nothing") {
    const std::string trunk = R"("world_props": [{"type": "dead_tree", "x": 32, "z": 32)";
    CHECK(Plain(trunk + "}]").row(32, 28, 36) == "..#####..");
    CHECK(Plain(trunk + R"(, "scale": 1.5}])").row(32, 28, 36) == ".#######.");
    CHECK(Plain(trunk + R"(, "rotation": 1.5708}])").row(32, 28, 36) == "....#....");
    CHECK(Plain(trunk + R"(}], "roads": [{"start": [0, 32], "end": [63, 32]}])").row(32, 28, 36) == "....#....");
    CHECK(Plain(R"("world_props": [{"type": "plant", "x": 32, "z": 32}])").is_open(32, 32));
}

TEST_CASE("a river is crossed by a bridge or a ford, and a prop cannot plug the deck") {
    CHECK(Plain(wide_river).barrier_for(player) == "a river /rivers/0");
    CHECK(Plain(wide_river + R"(, "fords": [{"position": [32, 20]}])").barrier_for(cavalry).empty());
    const Plain bridged(wide_river + R"(, "bridges": [{"start": [24, 32], "end": [40, 32]}],
        "world_props": [{"type": "ruins", "x": 32, "z": 32, "scale": 2}])");
    CHECK(bridged.is_open(32, 32));
}

TEST_CASE("a raft carries some of a human's troops, and only over a wide river") {
    const Plain rafted(wide_river + R"(, "rafts": [{"position": [32, 20]}, {"position": [10, 20]}])");
    CHECK(rafted.navigation.rafts()[0].fault == RaftCrossing::Fault::None);
    CHECK(rafted.navigation.rafts()[1].fault == RaftCrossing::Fault::NoRiver);
    CHECK(rafted.barrier_for(player).empty());
    CHECK_FALSE(rafted.navigation.of(player).march({rafted.at(2, 32)}, {rafted.at(61, 32)}));
    CHECK_FALSE(rafted.barrier_for({.troop = {.rides_rafts = false}}).empty());
    CHECK_FALSE(rafted.barrier_for({.ai = true}).empty());
    const Plain brook(
        R"("rivers": [{"start": [32, 0], "end": [32, 63], "width": 5}], "rafts": [{"position": [32, 20]}])");
    CHECK(brook.navigation.rafts()[0].fault == RaftCrossing::Fault::NarrowRiver);
}

TEST_CASE("a spawn inside a building moves to the first free cell of the square rings") {
    const Plain plain(R"("structures": [{"type": "defense_tower", "x": 32, "z": 32}])");
    CHECK(plain.navigation.spawn_place(plain.at(32, 32)) == plain.at(30, 30));
    CHECK(plain.navigation.spawn_place(plain.at(34, 32)) == plain.at(34, 32));
    const Plain lake(R"("lakes": [{"x": 32, "z": 32, "radius": 24}])");
    CHECK_FALSE(lake.navigation.spawn_place(lake.at(32, 32)));
}

TEST_CASE("troops reach what is joined to a base, a spawn or a mission's start") {
    const std::string based =
        wide_river + R"(, "structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}])";
    const Plain plain(based);
    const Destination far_bank{plain.at(55, 32), 4};
    CHECK(plain.navigation.troops_can_reach({plain.at(5, 5)}));
    CHECK(plain.navigation.barrier_to(far_bank).value().kind == Barrier::Kind::Water);
    CHECK(Navigation(plain.battlefield, {.troop_starts = {plain.at(60, 60)}}).troops_can_reach(far_bank));
    CHECK(Plain(based + R"(, "spawns": [{"type": "archer", "x": 60, "z": 5}])").navigation.troops_can_reach(far_bank));
    CHECK(Plain(wide_river).navigation.troops_can_reach(far_bank));
    CHECK(plain.navigation.of(player).joins(plain.navigation.surroundings_of(plain.battlefield.map.structures[0]),
                                            {plain.at(5, 5)}));
}

TEST_CASE("areas, marches and barriers agree with each other on cluttered maps") {
    Rng rng(GENERATE(range(1U, 7U)), "clutter");
    Json props = Json::list();
    Json structures = Json::list();
    for (int count = 0; count < 40; ++count) {
        const double x = rng.uniform(0, 63);
        const double z = rng.uniform(0, 63);
        const int owner = rng.chance(0.5) ? 1 : 2;
        props.push(Json::object({{"type", "ruins"}, {"x", z}, {"z", x}, {"rotation", x}}));
        structures.push(Json::object({{"type", "home"}, {"x", x}, {"z", z}, {"player_id", owner}}));
    }
    const Plain plain(R"("forests": [{"x": 30, "z": 30, "radius": 9}], "world_props": )" + json_line(props) +
                      R"(, "structures": )" + json_line(structures));
    const Reachability& reach = plain.navigation.of(cavalry);
    const Vec2 from = reach.way_out(plain.at(32, 5)).value();
    const Grid<float> walks_m = walk_distances_m(reach.passable_cells(), std::array{from});
    for (int trial = 0; trial < 40; ++trial) {
        const Cell cell = walks_m.cell_at(rng.index(walks_m.values().size()));
        const Destination to{plain.battlefield.ground.frame().centre_of(cell)};
        const bool joined = std::isfinite(walks_m[cell]);
        REQUIRE(reach.joins({from}, to) == joined);
        REQUIRE(reach.march({from}, to).has_value() == joined);
        REQUIRE(reach.barrier_between({from}, to).has_value() == !joined);
    }
}

TEST_CASE("troops in the simulator go by the grid, each as its type and owner may") {
    const Plain plain(R"("forests": [{"x": 32, "z": 32, "radius": 10}])");
    const auto corners_for = [&](std::string_view type) {
        const TroopKind kind = troop_kind_of(*built_in_game(), type).value();
        RockfallSim sim(Playfield(plain.battlefield),
                        {.troops = {{.id = "a", .kind = kind, .start = plain.at(5, 32)}}});
        REQUIRE(sim.order({.command = RockfallCommand::Move, .troop = TroopId(0), .to = plain.at(60, 32)}).accepted);
        return sim.state().troops[0].route.size();
    };
    CHECK(corners_for("swordsman") == 2);
    CHECK(corners_for("spearman") > 2);
}

TEST_CASE("obstacles past the limit are refused at the entry that passes it") {
    Battlefield battlefield{.ground = {.field = {Grid<float>(2000, 2000)}, .flags = Grid<CellFlags>(2000, 2000)}};
    battlefield.map.forests.assign(40, {.pointer = "/forests/N", .radius_m = 5000});
    CHECK_THROWS_WITH(Navigation(battlefield), Contains("150000000 cells"));
}

}  // namespace deadfall::test
