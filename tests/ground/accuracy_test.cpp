#include "tests/support/test.hpp"
#include "tools/ground_scores.hpp"

namespace deadfall {
namespace {

TEST_CASE("our ground matches the game's") {
    const auto root = test::reference_path("reference");
    if (!root) return;
    const std::string set = GENERATE(as<std::string>{}, "maps", "probes");
    CAPTURE(set);
    test::GroundScore score;
    for (const std::string& path : test::files_in(*root + "/" + set, ".json")) {
        score.add(test::modelled_from(path).ground, test::read_game_ground(*root + "/truth", stem_of(path)));
    }
    REQUIRE(score.hill_m.count > 0);
    REQUIRE(score.mountain_m.count > 0);
    REQUIRE(score.game_caches_found.whole > 0);
    CHECK(score.hill_m.value() <= 0.3);
    CHECK(score.mountain_m.value() <= 0.8);
    CHECK(score.game_caches_found.value() >= 0.93);
    CHECK(score.our_caches_confirmed.value() >= 0.93);
    CHECK(score.walkable.value() >= 0.97);
}

}  // namespace
}  // namespace deadfall
