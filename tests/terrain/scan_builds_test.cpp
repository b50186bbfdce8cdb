// Ramps that are not straight-sided, or that do not stand on level ground.
#include "tests/terrain/scan_checks.hpp"

using namespace deadfall;
using namespace deadfall::test;

TEST_CASE("a ramp that is a wedge of a round mesa is found once, along its middle") {
    const double heading_deg = GENERATE(range(1.0, 90.0, 4.0));
    const auto [cell_m, height_m, length_m, cut_share] = GENERATE(table<double, double, double, double>(
        {{1, 2.3, 8, 0.4}, {1, 2.3, 9.7, 0.6}, {0.5, 2, 7.5, 0.7}, {1, 5.4, 27, 0.05}}));
    CAPTURE(heading_deg, cell_m, length_m);
    const Mesa mesa{.top_radius_m = 24,
                    .height_m = height_m,
                    .flank_grade = 1.5,
                    .headings_deg = {heading_deg},
                    .ramp_length_m = length_m,
                    .ramp_width_m = 11.5,
                    .cut_share = cut_share,
                    .wedge = true};
    check_finds_just_the_ramps({mesa}, field_of({mesa}, cell_m));
}

TEST_CASE("a small ramp is found on a mesa that stands on a slope, at nearly every heading") {
    MesaScore pooled;
    for (int heading_deg = 1; heading_deg < 360; heading_deg += 6) {
        const Mesa mesa{.top_radius_m = 26,
                        .height_m = 2.3,
                        .flank_grade = 2,
                        .headings_deg = {static_cast<double>(heading_deg)},
                        .ramp_length_m = 16,
                        .ramp_width_m = 9};
        const auto surface = mesa.surface();
        pooled.add(mesa_score({mesa}, sampled({60, 61, 2}, [&](Vec2 at) { return surface(at) + 0.015 * at.x; })));
    }
    CHECK(pooled.missed + pooled.misplaced <= 1);
    CHECK(pooled.invented <= 1);
}

TEST_CASE("a ramp down to uneven ground has its foot where the floor ends") {
    const auto seed = GENERATE(range(0U, 30U));
    CAPTURE(seed);
    const Mesa mesa{.headings_deg = {12.0 * seed}};
    const auto surface = mesa.surface();
    Noise bumps(seed, 0.1, 20, 2);
    const std::vector<Ramp> ramps =
        scan_ramps(sampled({120, 120, 1}, [&](Vec2 at) { return std::max(surface(at), 0.15 + bumps.at(at)); }));
    REQUIRE(ramps.size() == 1);
    CHECK(length(ramps[0].foot) < mesa.top_along_m() + mesa.ramp_length_m + 7);
}
