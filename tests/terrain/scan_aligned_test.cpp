// Mesas that follow the grid or its diagonal, where whole rows of cells have one grade and one twist.
#include "libgen/terrain/scan/paved.hpp"
#include "libgen/terrain/scan/rounding.hpp"
#include "tests/terrain/scan_checks.hpp"

using namespace deadfall;
using namespace deadfall::test;

TEST_CASE("a floor does not run on along a flank whose first row has its grade") {
    for (const unsigned seed : {928'159, 2'045'341, 3'005'906, 3'014'328, 4'019'877}) {
        CAPTURE(seed);
        check_perfect(steep_trial(seed));
    }
    check_perfect(hewn_trial(5'310'564, {0.5, 1, 1.5, 2}));
}

TEST_CASE("a floor is not turned aside by the first row of a soft shoulder") {
    const Mesa mesa{.centre = {0.624, 0.257},
                    .top_radius_m = 46.833,
                    .height_m = 5.511,
                    .flank_grade = 1.249,
                    .square = true,
                    .headings_deg = {270},
                    .ramp_length_m = 28.028,
                    .ramp_width_m = 9.432,
                    .cut_share = 0.919,
                    .shoulder_m = 2.112};
    const HeightField field = field_of({mesa});
    CHECK(scan::paved_ramps(field).size() == 1);
    check_finds_just_the_ramps({mesa}, field);
}

TEST_CASE("the rounded corner of a mesa on the diagonal is no ramp") {
    check_perfect(terrace_trial(5'244'728));
    const Mesa closed{.centre = {-0.442, -0.009},
                      .top_radius_m = 22.407,
                      .height_m = 5.235,
                      .flank_grade = 0.737,
                      .square = true,
                      .closed_turn_deg = 224.077,
                      .headings_deg = {},
                      .eased = true};
    CHECK(scan_ramps(sampled({59, 62, 2}, closed.surface())).empty());
}

TEST_CASE("steep ramps of round sizes, along the grid, are not taken for coarsely rounded heights") {
    const Mesa mesa{.top_radius_m = 24,
                    .height_m = 3,
                    .flank_grade = GENERATE(1.5, 4.0),
                    .square = true,
                    .headings_deg = {0, 90},
                    .ramp_length_m = 4,
                    .cut_share = GENERATE(0.0, 0.5, 1.0)};
    check_finds_just_the_ramps({mesa}, field_of({mesa}));
}

TEST_CASE("nor are the walls of a long ramp of round sizes") {
    const Mesa mesa{.centre = {0, 0.75},
                    .top_radius_m = 20,
                    .height_m = 12,
                    .flank_grade = 57,
                    .square = true,
                    .headings_deg = {180},
                    .ramp_length_m = 77,
                    .ramp_width_m = 12,
                    .cut_share = 0};
    const HeightField field = field_of({mesa}, 1.5);
    CHECK(scan::rounding_step_m(field, scan::find_brinks(field)) == 0);
    check_finds_just_the_ramps({mesa}, field);
}
