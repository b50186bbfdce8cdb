// What an export can add to a battlefield's picture: routes, findings and a crop.
#include "libgen/draw/battlefield/layers.hpp"
#include "libgen/draw/overview.hpp"
#include "tests/draw/pixels.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {
namespace {

using namespace draw;

const std::string two_camps = R"({"grid": {"width": 96, "height": 64},
    "structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}, {"type": "barracks", "x": 86, "z": 32, "player_id": 2}], )";

}  // namespace

TEST_CASE("routes are drawn between bases, with the way round a forest, or with what cuts them") {
    const Battlefield wooded = battlefield_from(two_camps + R"("forests": [{"x": 48, "z": 32, "radius": 14}]})");
    const Picture picture = overview_of(wooded, {.route = true});
    const PixelBox middle = box_round(picture.views.at(0).pixel_of(wooded.map.frame.to_world({48, 32})), 10, 10);
    CHECK(count_near(picture, middle, rgb(0x14213d), 30) > 15);
    CHECK(count_near(overview_of(wooded), middle, rgb(0x14213d), 30) == 0);
    CHECK(lettering_with(picture, "Route round forests").size() == 1);
    CHECK(first_collision(picture).empty());

    const Battlefield parted =
        battlefield_from(two_camps + R"("rivers": [{"start": [48, 0], "end": [48, 63], "width": 4}]})");
    CHECK(lettering_with(overview_of(parted, {.route = true}), "Player 1 to player 2: cut by a river at").size() == 1);
}

TEST_CASE("findings are numbered at their entries, errors first, and those with no place are counted") {
    const Battlefield map = battlefield_from(two_camps + R"("spawns": [{"type": "archer", "x": 30, "z": 10}],
        "roads": [{"start": [0, 55], "end": [95, 55]}]})");
    const Diagnostics findings{{RuleId("a-warning"), Severity::Warning, "/spawns/0/type", "odd"},
                               {RuleId("an-error"), Severity::Error, "/structures/1", "wrong (ground: ours)"},
                               {RuleId("a-road"), Severity::Warning, "/roads/0", "blocked (twice) from (15, 55)"},
                               {RuleId("a-note"), Severity::Note, "/structures/0", "minor"},
                               {RuleId("nowhere"), Severity::Warning, "/grid/width", "vague"}};
    const Picture picture = overview_of(map, {.findings = findings});
    const auto is_near = [&](std::string_view label, MapPoint place) {
        const Pixel at = picture.views.at(0).pixel_of(map.map.frame.to_world(place));
        return lettering_with(picture, label).at(0).box.overlaps(box_round(at, 80, 80));
    };
    CHECK(is_near("1 an-error", {86, 32}));
    CHECK(is_near("2 a-warning", {30, 10}));
    CHECK(is_near("3 a-road", {15, 55}));
    CHECK(lettering_with(picture, "1. error at /structures/1: wrong.").size() == 1);
    CHECK(lettering_with(picture, "a-note").empty());
    CHECK(lettering_with(picture, "Not marked: 1 finding").size() == 1);
    CHECK(first_collision(picture).empty());
}

TEST_CASE("a crop fills the picture with the square round a place") {
    const Battlefield valley = battlefield_from(json_text(valley_json()));
    const Picture picture = overview_of(valley, {.crop = Crop{{50, 32}, 10}});
    const auto& view = picture.views.at(0);
    CHECK(view.pixel_of(valley.map.frame.to_world({40, 32})).x == Approx(view.box.left).margin(1));
    CHECK(view.pixel_of(valley.map.frame.to_world({50, 42})).y == Approx(view.box.bottom).margin(1));
    CHECK_THROWS_WITH(overview_of(valley, {.crop = Crop{{500, 32}, 10}}), Catch::Contains("off the map"));
}

TEST_CASE("export marks the findings of the map that it draws") {
    const Scratch scratch;
    const std::string command = "deadfall export " + source_path("examples/broken/careless-pass.json");
    REQUIRE(scratch.shell(command + " -o plain.png").exit_code == 0);
    REQUIRE(scratch.shell(command + " -o marked.png --findings").exit_code == 0);
    CHECK(scratch.read("plain.png") != scratch.read("marked.png"));
    CHECK_THAT(scratch.shell(command + " -o x.png --crop 5").err, Catch::Contains("--crop"));
    CHECK_THAT(scratch.shell(command + " -o x.obj --crop 5,5").err, Catch::Contains("only a battlefield's .png"));
}

}  // namespace deadfall::test
