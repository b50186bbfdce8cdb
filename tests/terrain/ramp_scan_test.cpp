#include "libgen/terrain/ramp_scan.hpp"

#include <set>

#include "tests/terrain/scan_checks.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

std::vector<StoneCache> caches_in(const HeightField& field) {
    std::vector<Ramp> ramps = scan_ramps(field);
    return place_caches(ramps);
}

}  // namespace

TEST_CASE("a mesa's ramp is found at any heading, cell size and base height") {
    const double heading_deg = GENERATE(range(0.0, 360.0, 22.5), 7.0, 131.0);
    const auto [cell_m, base_m] = GENERATE(table<double, double>({{0.5, -80}, {1, 0}, {2, 2500}}));
    CAPTURE(heading_deg, cell_m);
    const Mesa mesa{.headings_deg = {heading_deg}, .cut_share = GENERATE(0.0, 0.5)};
    const HeightField field = field_of({mesa}, cell_m, base_m);
    check_finds_just_the_ramps({mesa}, field);
    CHECK(scan_ramps(field).at(0).climb_m == Approx(mesa.height_m).margin(0.05));
}

TEST_CASE("an even ramp of 35 or 42 degrees is found, with or without noise") {
    Mesa mesa{.top_radius_m = 25, .height_m = 8, .flank_grade = 3, .headings_deg = {GENERATE(0.0, 20.0, 135.0)}};
    mesa.square = GENERATE(false, true);
    mesa.ramp_length_m = mesa.height_m / GENERATE(0.7, 0.9);
    HeightField field = field_of({mesa});
    add_grain(field, 1, GENERATE(0.0, 0.0001, 0.01));
    check_finds_just_the_ramps({mesa}, field);
}

TEST_CASE("a clean ramp is listed along its middle, however soft its shoulders") {
    const double heading_deg = GENERATE(0.0, 11.0, 45.0, 208.0);
    const Mesa mesa{.headings_deg = {heading_deg}, .shoulder_m = GENERATE(0.0, 2.0), .eased = GENERATE(false, true)};
    const std::vector<Ramp> ramps = scan_ramps(field_of({mesa}, 0.5));
    REQUIRE(ramps.size() == 1);
    const Vec2 outward = portable::heading(portable::radians(heading_deg));
    CHECK(std::abs(cross(ramps[0].foot, outward)) < 0.5);
    CHECK(std::abs(cross(ramps[0].top, outward)) < 0.5);
}

TEST_CASE("a ramp is found once, however the rows are shared out") {
    const Mesa mesa{.centre = {0, GENERATE(-40.0, -16.0, 0.0, 16.0)}, .headings_deg = {90, 250}};
    check_finds_just_the_ramps({mesa}, sampled({80, 512, 1}, mesa.surface()));
}

TEST_CASE("ramps in line on two terraces are two ramps") {
    const double heading_deg = GENERATE(0.0, 27.0, 135.0);
    const Mesa upper{.height_m = 3, .headings_deg = {heading_deg}, .ramp_length_m = 12};
    Mesa lower{.headings_deg = {heading_deg}};
    lower.top_radius_m = upper.reach_m() + GENERATE(6, 15) + lower.cut_share * lower.ramp_length_m;
    check_finds_just_the_ramps({lower, upper}, field_of({lower, upper}));
}

TEST_CASE("a long hill is climbed by its noses, and a round one not by its gullies") {
    Knoll knoll{.heading_deg = GENERATE(0.0, 50.0), .seed = GENERATE(1U, 2U)};
    CAPTURE(knoll.heading_deg, knoll.seed);
    CHECK(scan_ramps(knoll.field()).empty());
    knoll.stretch = 3;
    const Vec2 axis = portable::heading(portable::radians(knoll.heading_deg));
    std::set<bool> ends;
    for (const Ramp& ramp : scan_ramps(knoll.field())) {
        CHECK(std::abs(dot(normalized(ramp.top - ramp.foot), axis)) > 0.8);
        ends.insert(dot(ramp.foot, axis) > 0);
    }
    CHECK(ends.size() == 2);
}

TEST_CASE("a climb of 1.49 m gets no cache and one of 1.51 m gets one") {
    Mesa mesa{.headings_deg = {GENERATE(0.0, 33.0, 225.0)}, .ramp_length_m = GENERATE(6.0, 14.0)};
    mesa.eased = GENERATE(false, true);
    const double cell_m = GENERATE(0.5, 1.0);
    mesa.height_m = 1.49;
    CHECK(scan_ramps(field_of({mesa}, cell_m)).size() == 1);
    CHECK(caches_in(field_of({mesa}, cell_m)).empty());
    mesa.height_m = 1.51;
    CHECK(caches_in(field_of({mesa}, cell_m)).size() == 1);
}

TEST_CASE("flat ground, even slopes, cones and mesas with no way up have no ramps") {
    const GridFrame frame{110, 100, GENERATE(0.5, 1.0, 3.0)};
    const double grade = GENERATE(0.0, 0.1, 0.25, 0.5, 1.2);
    const double radius_m = 40 * frame.cell_m;
    CAPTURE(frame.cell_m, grade);
    CHECK(scan_ramps(sampled(frame, [&](Vec2 at) { return grade * (0.8 * at.x + 0.6 * at.z); })).empty());
    CHECK(scan_ramps(sampled(frame, [&](Vec2 at) { return grade * std::max(0.0, radius_m - length(at)); })).empty());
    const Mesa closed{.flank_grade = grade + 0.15, .square = GENERATE(false, true), .headings_deg = {}};
    CHECK(scan_ramps(field_of({closed}, frame.cell_m)).empty());
}

TEST_CASE("ground noise has no ramps") {
    const double amplitude_m = GENERATE(0.05, 0.3, 0.6);
    const double wavelength_m = GENERATE(1.0, 5.0, 12.0, 35.0);
    CAPTURE(amplitude_m, wavelength_m);
    HeightField field{Grid<float>(128, 128), 1};
    add_noise(field, 3, amplitude_m, wavelength_m, 3);
    CHECK(scan_ramps(field).empty());
}

TEST_CASE("a way that reaches 45 degrees is a ramp if it is broad, and a gully if it is narrow") {
    Mesa mesa{.top_radius_m = 55, .height_m = 23, .flank_grade = 3, .headings_deg = {GENERATE(0.0, 40.0)}};
    mesa.ramp_length_m = 35;
    mesa.eased = true;
    mesa.ramp_width_m = 30;
    check_finds_just_the_ramps({mesa}, field_of({mesa}));
    mesa.ramp_width_m = 6;
    CHECK(scan_ramps(field_of({mesa})).empty());
}

TEST_CASE("a ramp cut by a hole is no way up, and grids too small for one have none") {
    const Mesa mesa{.headings_deg = {0, 180}};
    HeightField field = field_of({mesa});
    for (int z = -8; z <= 8; ++z) field.heights_m[field.frame().nearest_cell({16, static_cast<double>(z)})] = hole;
    const std::vector<Ramp> ramps = scan_ramps(field);
    REQUIRE(ramps.size() == 1);
    CHECK(ramps[0].foot.x < 0);
    for (const int side : {1, 2, 7, 8}) CHECK(scan_ramps(sampled({side, 40, 1}, [](Vec2 at) { return at.z; })).empty());
}

TEST_CASE("of two ramps that would share a cache, the greater climb has it") {
    const Mesa mesa{.top_radius_m = 12, .headings_deg = {0, 180}, .ramp_length_m = 18, .ramp_width_m = 5};
    const auto surface = mesa.surface();
    std::vector<Ramp> ramps = scan_ramps(sampled({80, 60, 1}, [&](Vec2 at) {
        return at.x * at.x < 4 ? mesa.height_m : std::max(surface(at), at.x > 0 ? 1.0 : 0.0);
    }));
    REQUIRE(ramps.size() == 2);
    CHECK(ramps[0].climb_m == Approx(4).margin(0.05));
    CHECK(ramps[1].climb_m == Approx(3).margin(0.05));
    for (Ramp& ramp : ramps) ramp.crest = normalized(ramp.crest) * 3;
    const std::vector<StoneCache> caches = place_caches(ramps);
    REQUIRE(caches.size() == 1);
    CHECK(caches[0].at.x < 0);
    CHECK((ramps[0].covered && !ramps[1].covered && ramps[1].cache == ramps[0].cache));
}

TEST_CASE("a ramp that runs along a flank, with a wall to one side and a drop to the other, is found") {
    const Vec2 out = portable::heading(portable::radians(GENERATE(0.0, 17.0, 45.0, 160.0)));
    const Vec2 down = perpendicular(out);
    const std::vector<StoneCache> caches = caches_in(sampled({90, 90, 1}, [&](Vec2 at) {
        if (dot(at, out) > 20 && dot(at, out) < 26 && dot(at, down) > -8) return 4 * clamp01(1 - dot(at, down) / 20);
        return 4 * clamp01(1 - (std::max(std::abs(dot(at, out)), std::abs(dot(at, down)) - 6) - 20) / 2);
    }));
    REQUIRE(caches.size() == 1);
    CHECK(distance(caches[0].at, out * 23 + down * 0.4) < 2);
}
