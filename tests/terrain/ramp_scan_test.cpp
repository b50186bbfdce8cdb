#include "libgen/terrain/ramp_scan.hpp"

#include <set>

#include "libgen/terrain/scan/rounding.hpp"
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

TEST_CASE("mesas and terraces of many builds give every ramp and no other") {
    const auto seed = GENERATE(range(0U, 200U));
    CAPTURE(seed);
    Rng rng(seed, "terraces");
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0}[seed % 4];
    const std::vector<Mesa> mesas = random_terraces(rng, cell_m, seed % 5 == 0 ? rng.between(2, 3) : 1);
    check_finds_just_the_ramps(mesas, field_of(mesas, cell_m, rng.uniform(-100, 900)));
}

TEST_CASE("ramps that are very small, or whose walls are very low, are found once") {
    const auto [seed, cell_sizes_m] = GENERATE(table<unsigned, std::vector<double>>({
        {1141, {0.5, 1, 1.5, 2}},     // the leading seed shows no flanks
        {2494, {0.5, 1, 1.5, 2}},     // one line is centred on the mesa's flank
        {100'180, {0.5, 1, 1.5, 2}},  // a bank four cells wide and 12 m high
        {100'458, {0.5, 1, 1.5, 2}},  // twice as wide as it is long
        {39, {3, 4, 5}},              // three cells by four, along the grid
        {133, {3, 4, 5}},             // and across it
    }));
    CAPTURE(seed);
    check_perfect(hewn_trial(seed, cell_sizes_m));
}

TEST_CASE("ramps under three cells wide, and those with soft shoulders or a short landing, are found once") {
    for (const unsigned seed : {101, 386, 894, 3643, 4058, 4873, 6198, 7412}) {
        CAPTURE(seed);
        check_perfect(hewn_trial(seed, {3, 4, 5}));
    }
    for (const unsigned seed : {2407, 5982}) {
        CAPTURE(seed);
        check_perfect(hewn_trial(seed, {0.5, 1, 1.5, 2}));
    }
    for (const unsigned seed : {555, 2345, 4465, 5376, 6453, 7855}) {
        CAPTURE(seed);
        check_perfect(terrace_trial(seed));
    }
}

TEST_CASE("small rounded ramps that run across the grid, and those with hardly any walls, are found") {
    for (const unsigned seed : {303'354, 307'570, 308'411, 311'297, 314'892, 318'311, 323'688, 402'445}) {
        CAPTURE(seed);
        check_perfect(terrace_trial(seed));
    }
    check_perfect(hewn_trial(302'560, {3, 4, 5}));
    check_perfect(hewn_trial(320'329, {3, 4, 5}));
}

TEST_CASE("long, narrow ramps are found, though the fall line from a seed strays off them or stops short") {
    check_perfect(terrace_trial(GENERATE(307'349U, 312'905U, 316'936U, 317'828U, 326'579U)));
}

TEST_CASE("a long bank is found though its flanks outrank every seed on it") {
    check_perfect(hewn_trial(436'216, {0.5, 1, 1.5, 2}));
}

TEST_CASE("a ledge or a strip of a mesa's flank is no ramp") {
    for (const unsigned seed : {312'282, 320'773, 325'576, 400'219}) {
        CAPTURE(seed);
        check_perfect(hewn_trial(seed, {3, 4, 5}));
    }
}

TEST_CASE("a clean ramp with low walls is not divided into lanes") {
    check_perfect(terrace_trial(317'320));
    check_perfect(terrace_trial(314'712));
    check_perfect(hewn_trial(314'019, {0.5, 1, 1.5, 2}));
}

TEST_CASE("the corner of a square mesa is no ramp") {
    check_perfect(hewn_trial(GENERATE(300'449U, 307'548U, 420'697U, 427'635U, 654'211U), {0.5, 1, 1.5, 2}));
}

TEST_CASE("nor is a corner that runs along the grid, or one between gentle flanks") {
    check_perfect(terrace_trial(912'440));
    check_perfect(hewn_trial(1'118'215, {3, 4, 5}, 0.01));
}

TEST_CASE("the flank between two banks, or beside a cut, is no ramp") {
    check_perfect(terrace_trial(308'008));
    check_perfect(hewn_trial(3'003'183, {0.5, 1, 1.5, 2}));
}

TEST_CASE("an even ramp of 35 or 42 degrees is found") {
    Mesa mesa{.top_radius_m = 25, .height_m = 8, .flank_grade = 3, .headings_deg = {GENERATE(0.0, 20.0, 135.0)}};
    mesa.square = GENERATE(false, true);
    mesa.ramp_length_m = mesa.height_m / GENERATE(0.7, 0.9);
    check_finds_just_the_ramps({mesa}, field_of({mesa}));
}

TEST_CASE("a steep floor is found though it runs into a flank that climbs the same way") {
    check_perfect(steep_trial(GENERATE(601'424U, 604'376U, 614'069U, 622'501U, 637'477U)));
}

TEST_CASE("a clean ramp is listed along its middle, however soft its shoulders") {
    for (const unsigned seed : {310'546, 312'779, 419'694, 504'927, 509'509, 511'323, 521'767, 602'453, 652'634}) {
        CAPTURE(seed);
        check_perfect(terrace_trial(seed));
    }
    const double heading_deg = GENERATE(0.0, 11.0, 45.0, 208.0);
    const Mesa mesa{.headings_deg = {heading_deg}, .shoulder_m = GENERATE(0.0, 2.0), .eased = GENERATE(false, true)};
    const std::vector<Ramp> ramps = scan_ramps(field_of({mesa}, 0.5));
    REQUIRE(ramps.size() == 1);
    const Vec2 outward = portable::heading(portable::radians(heading_deg));
    CHECK(std::abs(cross(ramps[0].foot, outward)) < 0.25);
    CHECK(std::abs(cross(ramps[0].top, outward)) < 0.25);
}

TEST_CASE("a floor is found between flanks one cell thick, or with a patch of its wall in it") {
    check_perfect(terrace_trial(4'059'060));
    check_perfect(terrace_trial(4'076'658));
    check_perfect(steep_trial(983'424));
}

TEST_CASE("a few patches of a soft shoulder are no second ramp") {
    const Mesa mesa{.centre = {0.306, 0.838},
                    .top_radius_m = 18.587,
                    .height_m = 2.745,
                    .flank_grade = 0.966,
                    .headings_deg = {178.648},
                    .ramp_length_m = 9.601,
                    .ramp_width_m = 4.907,
                    .cut_share = 1,
                    .shoulder_m = 2.349};
    check_finds_just_the_ramps({mesa}, field_of({mesa}));
}

TEST_CASE("the stripes that rounding leaves on a gentle floor are not ramps of their own") {
    const auto [seed, step_m] = GENERATE(table<unsigned, double>(
        {{600'280, 0.01}, {600'515, 0.01}, {601'356, 0.01}, {600'025, 0.04}, {600'034, 0.04}, {600'066, 0.04}}));
    CAPTURE(seed);
    check_perfect(terrace_trial(seed, step_m));
}

TEST_CASE("a ramp is found once, however the rows are shared out") {
    const Mesa mesa{.centre = {0, GENERATE(-40.0, -16.0, 0.0, 16.0)}, .headings_deg = {90, 250}};
    check_finds_just_the_ramps({mesa}, sampled({80, 512, 1}, mesa.surface()));
}

TEST_CASE("two flanks with a landing between them are no ramp") {
    check_perfect(terrace_trial(GENERATE(324'909U, 326'012U)));
}

TEST_CASE("a line that noise leaves gentle on a cone or a slope is no ramp") {
    const unsigned seed = GENERATE(300'433U, 300'912U, 303'698U, 310'436U, 314'784U, 316'224U);
    CAPTURE(seed);
    CHECK(rampless_trial(seed).invented == 0);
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

TEST_CASE("a climb of 1.4 m gets no cache and one of 1.6 m gets one") {
    Mesa mesa{.headings_deg = {GENERATE(0.0, 33.0, 225.0)}, .ramp_length_m = GENERATE(6.0, 14.0)};
    mesa.eased = GENERATE(false, true);
    const double cell_m = GENERATE(0.5, 1.0);
    mesa.height_m = 1.4;
    CHECK(scan_ramps(field_of({mesa}, cell_m)).size() == 1);
    CHECK(caches_in(field_of({mesa}, cell_m)).empty());
    mesa.height_m = 1.6;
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

TEST_CASE("a cache that would crowd out two others gives way to them") {
    // Three banks lead to one level top: from the west, from the east, and between those the tallest.
    const auto bank_m = [](double along_m, double beside_m, double foot_m) {
        return std::abs(beside_m) < 2 && along_m > 0 ? std::lerp(4, foot_m, clamp01(along_m / 14)) : 0;
    };
    std::vector<Ramp> ramps = scan_ramps(sampled({161, 161, 0.5}, [&](Vec2 at) {
        if (std::max(std::abs(at.x), std::abs(at.z)) <= 3) return 4.0;
        return std::max(bank_m(std::abs(at.x) - 3, at.z, 1), bank_m(at.z - 3, at.x, 0));
    }));
    REQUIRE(ramps.size() == 3);
    CHECK(ramps[2].climb_m == Approx(4).margin(0.05));
    CHECK(place_caches(ramps).size() == 2);
    CHECK(ramps[2].cache.valid());
}

TEST_CASE("the step that heights were rounded to is read from them, and none from heights that were not") {
    const auto step_of = [](const HeightField& field) {
        return scan::rounding_step_m(field, scan::find_brinks(field));
    };
    const HeightField field = field_of({Mesa{.square = GENERATE(false, true), .headings_deg = {31}}}, 1, 300);
    const double step_m = GENERATE(0.01, 0.04, 0.25);
    CHECK(step_of(rounded_to(step_m, field)) == Approx(step_m).margin(1e-4));
    CHECK(step_of(field) == 0);
}

TEST_CASE("a ramp that runs along a flank, with a wall to one side and a drop to the other, is found") {
    const Vec2 out = portable::heading(portable::radians(GENERATE(0.0, 17.0, 45.0, 160.0)));
    const Vec2 down = perpendicular(out);
    const std::vector<StoneCache> caches = caches_in(sampled({90, 90, 1}, [&](Vec2 at) {
        if (dot(at, out) > 20 && dot(at, out) < 26 && dot(at, down) > -8) return 4 * clamp01(1 - dot(at, down) / 20);
        return 4 * clamp01(1 - (std::max(std::abs(dot(at, out)), std::abs(dot(at, down)) - 6) - 20) / 2);
    }));
    REQUIRE(caches.size() == 1);
    CHECK(distance(caches[0].at, out * 23 + down * 0.4) < 1);
}
