#include "libgen/generate/battlefield/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libgen/core/rng.hpp"
#include "libgen/core/version.hpp"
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

void check_sound(const Battlefield& battlefield) {
    Diagnostics found;
    check_battlefield(battlefield, found);
    for (const Diagnostic& finding : found)
        FAIL_CHECK(std::string(finding.rule.name()) + " at " + finding.pointer + ": " + finding.message);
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

TEST_CASE("a pass is sound at any size, with traps of all three kinds and a cache") {
    const std::string size = GENERATE(from_range(sizes));
    const std::uint64_t seed = GENERATE(1U, 2U);
    CAPTURE(size, seed);
    const Battlefield pass = reloaded(made("pass", seed, {{"size", size}}));
    check_sound(pass);
    std::set<Trigger> triggers;
    for (const Trap& trap : pass.map.traps) triggers.insert(trap.trigger);
    CHECK(triggers == std::set{Trigger::Zone, Trigger::Ai, Trigger::Claim});
    for (const Trap& trap : pass.map.traps) {
        for (const Spawn& spawn : pass.map.spawns) CHECK(distance(spawn.at, trap.target) > trap.radius_m + 1);
    }
    CHECK(pass.map.source["rain"]["type"].text() == "snow");
}

TEST_CASE("no column can cross a pass without entering every kill zone") {
    const Battlefield pass = made("pass", GENERATE(3U, 4U));
    const std::vector<Vec2> bases = bases_of(pass);
    for (const Trap& trap : pass.map.traps) {
        CAPTURE(trap.id);
        Ground walled = pass.ground;
        for (std::size_t index = 0; index < walled.flags.values().size(); ++index) {
            if (distance(walled.frame().centre_of(walled.flags.cell_at(index)), trap.target) <= trap.radius_m) {
                walled.flags.values()[index] = 0;
            }
        }
        CHECK_FALSE(find_regions(walled).joined(bases.front(), bases.back()));
    }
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

TEST_CASE("a map too small for its seats and a river does without the river") {
    const std::uint64_t seed = GENERATE(1U, 2U, 3U);
    const Battlefield hills = made("hills", seed, {{"size", "180x180"}, {"seats", "4"}, {"river.chance", "0.99"}});
    check_sound(hills);
    CHECK(hills.map.rivers.empty());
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
        {"pass", {{"seats", "3"}}, "seats"},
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
            const auto [battlefield, metrics] = generator.generate(seed);
            catalogue += fmt::format("\n{} {}: {}, file {:016x}, ground {:016x}\n ", recipe, seed, battlefield.map.name,
                                     stable_hash(json_text(battlefield.map.source)),
                                     stable_hash(encode_heightmap(battlefield.ground.field, ".r32").bytes));
            for (const BattlefieldMetric& metric : metrics) {
                if (metric.value != 0) catalogue += fmt::format(" {}={}", metric.name, metric.value);
            }
            catalogue += "\n";
        }
    }
    test::check_against_file(catalogue, "tests/ground/catalogue.txt");
}

}  // namespace
}  // namespace deadfall
