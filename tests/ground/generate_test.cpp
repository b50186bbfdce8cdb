#include "libgen/generate/battlefield/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "libgen/core/rng.hpp"
#include "libgen/core/version.hpp"
#include "libgen/generate/battlefield/reserved_space.hpp"
#include "libgen/measure/battlefield_metrics.hpp"
#include "libgen/terrain/heightmap_writer.hpp"
#include "libgen/terrain/routes.hpp"
#include "libgen/trial/assessment.hpp"
#include "tests/support/test.hpp"
#include "validators/battlefield/checks.hpp"

namespace deadfall {
namespace {

using Settings = std::vector<RecipeSetting>;

BattlefieldGenerator generator_of(const std::string& recipe, Settings settings = {}) {
    return BattlefieldGenerator(resolve_recipe(battlefield_recipe_format(), {recipe, std::move(settings)}));
}

Battlefield made(const std::string& recipe, std::uint64_t seed, Settings settings = {}) {
    return generator_of(recipe, std::move(settings)).generate(seed).battlefield;
}

// From the file's text alone, so that nothing the generator kept in memory can vouch for it.
Battlefield reloaded(const Battlefield& generated) {
    Diagnostics refusals;
    Battlefield battlefield = build_battlefield(read_map(test::json_of(json_text(generated.map.source)), refusals));
    REQUIRE(refusals.empty());
    return battlefield;
}

std::vector<Vec2> bases_of(const Battlefield& battlefield) {
    std::vector<Vec2> bases;
    for (const Structure& structure : battlefield.map.structures) {
        if (structure.is_base()) bases.push_back(structure.at);
    }
    return bases;
}

bool roads_touch(const Road& one, const Road& other) {
    const auto is_on_other = [&](Vec2 end) {
        return distance(end, compose::nearest_on_line(other.points, end)) <= 1.75;
    };
    return is_on_other(one.points.front()) || is_on_other(one.points.back());
}

bool roads_form_one_network(const std::vector<Road>& roads) {
    std::vector<const Road*> network{&roads.at(0)};
    for (std::size_t next = 0; next < network.size(); ++next) {
        for (const Road& road : roads) {
            if (std::ranges::find(network, &road) != network.end()) continue;
            if (roads_touch(road, *network[next]) || roads_touch(*network[next], road)) network.push_back(&road);
        }
    }
    return network.size() == roads.size();
}

double relief_under(const Ground& ground, Vec2 barracks) {
    std::vector<double> heights_m;
    for (int z = -3; z <= 3; ++z) {
        for (int x = -3; x <= 3; ++x) heights_m.push_back(ground.field.height_at(barracks + Vec2{1.0 * x, 1.0 * z}));
    }
    return std::ranges::max(heights_m) - std::ranges::min(heights_m);
}

// The rules of the game's own map tools.
void check_game_rules(const Battlefield& battlefield, const Regions& regions) {
    const BattlefieldMap& map = battlefield.map;
    for (const Feature& hill : map.terrain) {
        if (hill.type != FeatureType::Hill) continue;
        CAPTURE(hill.pointer);
        REQUIRE(hill.entrances.size() >= 2);
        CHECK(distance(hill.entrances[0].at, hill.entrances[1].at) >
              std::max(5.0, 0.12 * std::min(hill.width_m, hill.depth_m)));
    }
    for (const Ramp& ramp : battlefield.ground.ramps) CHECK(regions.joined(ramp.foot, map.structures.front().at));
    for (const Structure& barracks : map.structures) CHECK(relief_under(battlefield.ground, barracks.at) <= 0.35);
    CHECK(roads_form_one_network(map.roads));
}

void check_sound(const Battlefield& battlefield) {
    Diagnostics found;
    check_battlefield(battlefield, found);
    for (const Diagnostic& finding : found) {
        if (finding.severity == Severity::Note) continue;
        FAIL_CHECK(std::string(finding.rule.name()) + " at " + finding.pointer + ": " + finding.message);
    }
    CHECK_FALSE(battlefield.ground.caches.empty());
    const Playfield field(battlefield);
    for (const Trap& trap : battlefield.traps) {
        CAPTURE(trap.id);
        CHECK(assess_trap(field, trap, Rigour::Verdict).verdict == Verdict::Hits);
    }
    const std::vector<Vec2> bases = bases_of(battlefield);
    REQUIRE(bases.size() >= 2);
    const Regions regions = find_regions(battlefield.ground);
    for (const Vec2 base : bases) CHECK(regions.joined(bases.front(), base));
    check_game_rules(battlefield, regions);
}

// By the route finder, which is not the measure that the generator uses.
double walk_ratio(const Battlefield& battlefield, const std::vector<Vec2>& goals) {
    std::vector<double> walks_m;
    for (const Vec2 base : bases_of(battlefield)) {
        double& shortest_m = walks_m.emplace_back(1e9);
        for (const Vec2 goal : goals) {
            if (distance(base, goal) >= shortest_m) continue;
            shortest_m = std::min(shortest_m, find_route(battlefield.ground, base, goal).value().length_m);
        }
    }
    const auto [least, most] = std::minmax_element(walks_m.begin(), walks_m.end());
    return *most / *least;
}

const std::vector<std::string> sizes{"96x96", "127x127", "128x128", "200x200", "96x400", "500x180"};

// The shortest way between the camps passes under every trap, and a longer one leads round it.
void check_ways_round(const Battlefield& pass) {
    const std::vector<Vec2> bases = bases_of(pass);
    const Route direct = find_route(pass.ground, bases.front(), bases.back()).value();
    REQUIRE_FALSE(pass.map.traps.empty());
    for (const Trap& trap : pass.map.traps) {
        CAPTURE(trap.id);
        CHECK(nearest_on_route(direct, trap.target).off_m <= trap.radius_m);
        Ground walled = pass.ground;
        for (std::size_t index = 0; index < walled.flags.values().size(); ++index) {
            if (distance(walled.frame().centre_of(walled.flags.cell_at(index)), trap.target) <= trap.radius_m) {
                walled.flags.values()[index] = 0;
            }
        }
        const std::optional<Route> detour = find_route(walled, bases.front(), bases.back());
        REQUIRE(detour);
        CHECK(detour->length_m > direct.length_m);
        for (const Spawn& spawn : pass.map.spawns) CHECK(distance(spawn.at, trap.target) > trap.radius_m + 1);
    }
}

TEST_CASE("a pass is sound at any size, with a high path and a longer way round every trap") {
    const std::string size = GENERATE(from_range(sizes));
    CAPTURE(size);
    const Battlefield pass = reloaded(made("pass", 1, {{"size", size}}));
    check_sound(pass);
    check_ways_round(pass);
    CHECK(std::ranges::count(pass.map.terrain, HillShape::Path, &Feature::shape) > 0);
    CHECK(pass.map.source["rain"]["type"].text() == "snow");
}

TEST_CASE("the river of a pass has a bridge in the gorge and a ford in a side valley") {
    Battlefield pass = made("pass", 3, {{"size", "260x260"}, {"river.chance", "1"}});
    check_sound(pass);
    check_ways_round(pass);
    const std::vector<Vec2> bases = bases_of(pass);
    const auto camps_join = [&] {
        return find_regions(build_battlefield(pass.map).ground).joined(bases.front(), bases.back());
    };
    REQUIRE(pass.map.bridges.size() == 1);
    pass.map.bridges.clear();
    CHECK(camps_join());
    pass.map.fords.clear();
    CHECK_FALSE(camps_join());
}

TEST_CASE("four seats across a river share one network of roads") {
    const std::uint64_t seed = GENERATE(1U, 2U, 3U);
    CHECK(roads_form_one_network(made("hills", seed, {{"seats", "4"}, {"river.chance", "1"}}).map.roads));
}

TEST_CASE("a generated mission lints clean, and its rockfall meets the column") {
    const test::Scratch scratch;
    const std::string recipe = GENERATE("pass", "hills");
    const std::string coordinates = GENERATE("grid", "world");
    CAPTURE(recipe, coordinates);
    REQUIRE(scratch
                .deadfall({"generate", "battlefield", "--recipe", recipe, "--seed", "2", "--size", "200x200", "--set",
                           "coord_system=" + coordinates, "-o", "maps/gap.json", "--mission", "missions/gap.json"})
                .exit_code == 0);
    const test::Run lint = scratch.deadfall({"validate", "--strict", "maps", "missions"});
    CAPTURE(lint.out);
    CHECK(lint.exit_code == 0);

    const Json file = test::json_of(scratch.read("missions/gap.json"));
    CHECK(file["map_path"].text() == ":/assets/maps/gap.json");
    CHECK(file["stages"].size() == 3);
    CHECK(file["ai_setups"].at(0)["waves"].size() > 0);
    Diagnostics refusals;
    const Battlefield map = build_battlefield(read_map(test::json_of(scratch.read("maps/gap.json")), refusals));
    const auto scripted = std::ranges::find(map.traps, Trigger::Scripted, &Trap::trigger);
    REQUIRE(scripted != map.traps.end());
    const Mission played = read_mission(file);
    const MissionCast cast = cast_of(Match(map, played));
    const TrapAssessment assessed = assess_trap(Playfield(map), *scripted, Rigour::Figures, &cast);
    CHECK(assessed.trial.timed);
    CHECK(assessed.verdict == Verdict::Hits);
}

TEST_CASE("a mission is written with its map or not at all") {
    const test::Scratch scratch;
    const auto generate = [&](const std::string& map, const std::string& mission) {
        return scratch.deadfall(
            {"generate", "battlefield", "--seed", "1", "--size", "96x96", "-o", map, "--mission", mission});
    };
    CHECK_THAT(generate("only.png", "mission.json").err, Catch::Contains("-o FILE.json"));
    CHECK(generate("same.json", "same.json").exit_code == 2);
    scratch.write("mine.json", "{}");
    CHECK_THAT(generate("map.json", "mine.json").err, Catch::Contains("--force"));
    CHECK(scratch.read("mine.json") == "{}");
    CHECK(scratch.deadfall({"validate", "map.json"}).exit_code == 2);
    REQUIRE(generate("map.json", "deep/mission.json").exit_code == 0);
    CHECK(test::json_of(scratch.read("deep/mission.json"))["map_path"].text() == "../map.json");
}

TEST_CASE("a skirmish is sound and fair at any size, for any number of seats") {
    const std::string size = GENERATE(from_range(sizes));
    const std::uint64_t seats = GENERATE(2U, 3U, 4U);
    CAPTURE(size, seats);
    const Battlefield hills = reloaded(made("hills", seats, {{"size", size}, {"seats", std::to_string(seats)}}));
    check_sound(hills);
    CHECK(bases_of(hills).size() == seats);
    std::vector<Vec2> caches;
    for (const StoneCache& cache : hills.ground.caches) caches.push_back(cache.at);
    CHECK(walk_ratio(hills, {Vec2{}}) <= 1.1);
    CHECK(walk_ratio(hills, caches) <= 1.1);
}

TEST_CASE("four seats fit on small, uneven maps, where the bases leave a retry nothing else to change") {
    const std::string size = GENERATE("155x162", "159x127", "112x133");
    CAPTURE(size);
    check_sound(made("hills", 1, {{"size", size}, {"seats", "4"}}));
}

TEST_CASE("the largest maps are sound") { check_sound(made(GENERATE("pass", "hills"), 5, {{"size", "800x800"}})); }

TEST_CASE("a river divides the seats, and its bridges join them") {
    Battlefield hills = made("hills", 6, {{"river.chance", "1"}, {"seats", "2"}});
    check_sound(hills);
    CHECK(hills.map.bridges.size() == 3);
    hills.map.bridges.clear();
    const std::vector<Vec2> bases = bases_of(hills);
    CHECK_FALSE(find_regions(build_battlefield(hills.map).ground).joined(bases.front(), bases.back()));
}

TEST_CASE("the smallest maps that may have a river get one") {
    const auto [size, seats] = GENERATE(
        table<std::string, std::string>({{"180x180", "2"}, {"180x180", "any"}, {"260x260", "4"}, {"260x300", "4"}}));
    const std::uint64_t seed = GENERATE(1U, 2U, 3U);
    CAPTURE(size, seats, seed);
    const Battlefield hills = made("hills", seed, {{"size", size}, {"seats", seats}, {"river.chance", "1"}});
    check_sound(hills);
    CHECK(hills.map.rivers.size() == 1);
}

TEST_CASE("a map too small for a river says that it does without") {
    const BattlefieldGenerator generator = generator_of("hills", {{"size", "180x180"}, {"seats", "4"}});
    REQUIRE(generator.notes().size() == 1);
    CHECK_THAT(generator.notes().front(), Catch::Contains("no seed will have a river") && Catch::Contains("260"));
}

TEST_CASE("a seed that falls well short of a density says so") {
    const Settings crowded{{"size", "160x160"}, {"seats", "4"}, {"hills.density", "2"}};
    const std::vector<std::string> shortfalls = generator_of("hills", crowded).generate(1).shortfalls;
    REQUIRE(shortfalls.size() == 1);
    CHECK_THAT(shortfalls.front(), Catch::Contains("`hills.density` is 2"));
    CHECK(generator_of("hills", {{"size", "160x160"}}).generate(1).shortfalls.empty());
}

TEST_CASE("both coordinate systems give one map") {
    const std::string recipe = GENERATE("pass", "hills");
    const Battlefield grid = reloaded(made(recipe, 7, {{"size", "200x161"}}));
    const Battlefield world = reloaded(made(recipe, 7, {{"size", "200x161"}, {"coord_system", "world"}}));
    CHECK(grid.map.source["coord_system"].text() == "grid");
    CHECK(world.map.source["coord_system"].text() == "world");
    CHECK((grid.ground.field.heights_m == world.ground.field.heights_m));
    CHECK((grid.traps == world.traps));
    CHECK((bases_of(grid) == bases_of(world)));
}

TEST_CASE("changing the forests changes nothing else") {
    const std::string recipe = GENERATE("pass", "hills");
    Json wooded = made(recipe, 8, {{"size", "200x200"}}).map.source;
    Json bare = made(recipe, 8, {{"size", "200x200"}, {"forests.density", "0"}}).map.source;
    CHECK(wooded["forests"].size() > 0);
    CHECK_FALSE(bare.has("forests"));
    wooded.erase("forests");
    wooded.erase("generator");
    bare.erase("generator");
    CHECK(json_text(wooded) == json_text(bare));
}

TEST_CASE("impossible settings are refused at once, with a value that works") {
    const auto [recipe, settings, key] = GENERATE(table<std::string, Settings, std::string>({
        {"pass", {{"size", "96x96"}, {"seats", "3"}}, "seats"},
        {"pass", {{"size", "96x96"}, {"river.chance", "0.9"}}, "river.chance"},
        {"pass", {{"size", "96x96"}, {"mountains.chance", "0"}}, "mountains.chance"},
        {"pass", {{"size", "96x96"}, {"hills.density", "2"}}, "hills.density"},
        {"hills", {{"size", "96x96"}, {"gorge.winding", "0"}}, "gorge.winding"},
        {"hills", {{"size", "96x96"}, {"gorge.narrows_m", "14"}}, "gorge.narrows_m"},
        {"hills", {{"size", "96x96"}, {"traps.boulders", "12"}}, "traps.boulders"},
        {"hills", {{"size", "96x96"}, {"mountains.chance", "1"}}, "mountains.chance"},
        {"hills", {{"size", "180x180"}, {"seats", "4"}, {"river.chance", "0.99"}}, "river.chance"},
        {"hills", {{"seats", "3"}, {"river.chance", "1"}}, "river.chance"},
        {"hills", {{"size", "179x179"}, {"river.chance", "1"}}, "river.chance"},
        {"hills", {{"size", "259x259"}, {"seats", "4"}, {"river.chance", "1"}}, "river.chance"},
    }));
    try {
        static_cast<void>(generator_of(recipe, settings));
        FAIL("it was accepted");
    } catch (const ImpossibleSetting& refusal) {
        CHECK(refusal.key() == key);
        Settings mended = settings;
        mended.push_back({refusal.key(), refusal.works()});
        CHECK_NOTHROW(made(recipe, 1, mended));
    }
    CHECK_THROWS_WITH(generator_of(recipe, {{"size", "95x95"}}), Catch::Contains("96"));
    CHECK_THROWS_WITH(generator_of(recipe, {{"size", "801x801"}}), Catch::Contains("800"));
}

// A valley along x between two slopes of 27 degrees, as an ESRI ASC file. With no grade it is a plain.
std::string valley(double grade = 0.5) {
    std::string text = "ncols 140\nnrows 81\nxllcorner 0\nyllcorner 0\ncellsize 1.5\n";
    for (int z = -40; z <= 40; ++z) {
        for (int x = 0; x < 140; ++x) text += fmt::format("{} ", grade * 1.5 * std::clamp(std::abs(z) - 5, 0, 16));
        text += "\n";
    }
    return text;
}

TEST_CASE("a designer's own ground is kept, and gets bases, roads and traps") {
    const test::Scratch scratch;
    scratch.write("valley.asc", valley());
    const std::string recipe = GENERATE("pass", "hills");
    const test::Run run = scratch.deadfall({"generate", "battlefield", "--recipe", recipe, "--seed", "1", "--heightmap",
                                            "valley.asc", "-o", "maps/mine.json"});
    REQUIRE(run.exit_code == 0);
    CHECK_THAT(run.err, Catch::Contains("for engines that load heightmaps"));
    const Json map = test::json_of(scratch.read("maps/mine.json"));
    CHECK(map["heightmap"]["file"].text() == "../valley.asc");
    CHECK(map["grid"] == test::json_of(R"({"width": 140, "height": 81, "tile_size": 1.5})"));
    CHECK_FALSE(map.has("terrain"));
    CHECK(map["roads"].size() > 0);
    CHECK(map["rockfall_traps"].size() > 0);
    CHECK(scratch.deadfall({"validate", "--strict", "maps/mine.json"}).exit_code == 0);

    const std::vector<std::string> again{"generate", "battlefield", "--recipe", "maps/mine.json",
                                         "--seed",   "1",           "-o",       "-"};
    CHECK_THAT(scratch.deadfall(again).err, Catch::Contains("was made for a heightmap"));
}

TEST_CASE("a seed that runs out of attempts names what could not be met") {
    const test::Scratch scratch;
    const Recipe recipe = resolve_recipe(battlefield_recipe_format(), {"pass", {{"attempts", "3"}}});
    const BattlefieldGenerator plain(recipe, {.file = scratch.write("plain.asc", valley(0))});
    CHECK_THROWS_WITH(plain.generate(1), Catch::Contains("3 attempts") && Catch::Contains("no slope beside a road"));
}

TEST_CASE("seeds give the maps in the catalogue") {
    std::string catalogue = fmt::format("generator version {}\n", generator_version);
    for (const char* recipe : {"pass", "hills"}) {
        const BattlefieldGenerator generator = generator_of(recipe);
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            const Battlefield battlefield = generator.generate(seed).battlefield;
            catalogue += fmt::format("\n{} {}: {}, file {:016x}, ground {:016x}\n ", recipe, seed, battlefield.map.name,
                                     stable_hash(json_text(battlefield.map.source)),
                                     stable_hash(encode_heightmap(battlefield.ground.field, ".r32").bytes));
            for (const BattlefieldMetric& metric : measure_battlefield(battlefield)) {
                if (metric.value != 0) catalogue += fmt::format(" {}={}", metric.name, metric.value);
            }
            catalogue += "\n";
        }
    }
    test::check_against_file(catalogue, "tests/ground/catalogue.txt");
}

}  // namespace
}  // namespace deadfall
