#include "libgen/core/parallel.hpp"
#include "libgen/terrain/ramp_scan.hpp"
#include "tests/support/test.hpp"
#include "tests/terrain/landforms.hpp"
#include "tools/ground_scores.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

// One of the eight ways to turn and mirror a grid.
struct Symmetry {
    bool swaps = false;
    Vec2 signs{1, 1};

    [[nodiscard]] Vec2 of(Vec2 point) const {
        const Vec2 mirrored{point.x * signs.x, point.z * signs.z};
        return swaps ? Vec2{mirrored.z, mirrored.x} : mirrored;
    }
    [[nodiscard]] HeightField of(const HeightField& field) const {
        HeightField moved{swaps ? Grid<float>(field.height(), field.width()) : field.heights_m, field.cell_m};
        for (std::size_t index = 0; index < field.heights_m.values().size(); ++index) {
            const Vec2 point = of(field.frame().centre_of(field.heights_m.cell_at(index)));
            moved.heights_m[moved.frame().nearest_cell(point)] = field.heights_m.values()[index];
        }
        return moved;
    }
};

void check_turns_with_the_ground(const HeightField& field) {
    const std::vector<Ramp> ramps = scan_ramps(field);
    REQUIRE_FALSE(ramps.empty());
    for (int way = 1; way < 8; ++way) {
        CAPTURE(way);
        const Symmetry symmetry{way >= 4, {way % 2 == 1 ? -1.0 : 1.0, way % 4 >= 2 ? -1.0 : 1.0}};
        const std::vector<Ramp> moved = scan_ramps(symmetry.of(field));
        CHECK(moved.size() == ramps.size());
        for (const Ramp& ramp : ramps) {
            CHECK(std::any_of(moved.begin(), moved.end(), [&](const Ramp& other) {
                return distance(other.foot, symmetry.of(ramp.foot)) < 0.01 &&
                       distance(other.crest, symmetry.of(ramp.crest)) < 0.01;
            }));
        }
    }
}

}  // namespace

TEST_CASE("turning or mirroring the ground turns or mirrors its ramps") {
    Rng rng(GENERATE(range(0U, 4U)), "symmetry");
    HeightField field = field_of(random_terraces(rng, 1, 2));
    check_turns_with_the_ground(field);
    check_turns_with_the_ground(rounded_to(0.01, field));
    add_noise(field, 5, 0.1, 9, 2);
    check_turns_with_the_ground(field);
}

TEST_CASE("the ramps of real ground turn and mirror too, on any number of threads") {
    const auto folder = reference_path("reference");
    if (!folder) return;
    check_turns_with_the_ground(read_game_ground(*folder + "/truth", "map_mountain").field);
    const HeightField hills =
        read_heightmap({.file = *folder + "/heightmaps/game-hills-16bit.png", .range = HeightRange{0, 64}}).field;
    check_turns_with_the_ground(hills);
    std::array<std::vector<Vec2>, 2> crests;
    for (const std::size_t run : {0U, 1U}) {
        with_jobs(run == 0 ? 1 : 3, [&] {
            for (const Ramp& ramp : scan_ramps(hills)) crests.at(run).push_back(ramp.crest);
        });
    }
    CHECK(crests[0] == crests[1]);
}
