#include "tests/support/test.hpp"
#include "tools/model_scores.hpp"

namespace deadfall {
namespace {

TEST_CASE("our ground matches the game's") {
    const auto root = test::reference_path("reference/fd1c5d08");
    if (!root) return;
    test::ModelScore pooled;
    for (const char* set : {"/maps", "/probes"}) {
        for (const std::string& path : test::files_in(*root + set, ".json")) {
            CAPTURE(path);
            const Battlefield ours = test::modelled_from(path);
            const test::GameGround game = test::read_game_ground(*root + "/truth", stem_of(path));
            test::ModelScore score;
            score.add_ground(ours.ground, game);
            score.add_verdicts(ours, game);
            // Each probe shows one behaviour, which a pooled score would hide.
            CHECK(score.heights.value() >= 0.999);
            CHECK(score.walkable.value() >= 0.999);
            CHECK(score.kinds.value() >= 0.999);
            CHECK(score.extra_caches == 0);
            pooled.add(score);
        }
    }
    REQUIRE(pooled.caches.whole > 100);
    CHECK(pooled.caches.value() >= 0.98);
    CHECK(pooled.verdicts.value() >= 0.98);
}

}  // namespace
}  // namespace deadfall
