#include "libgen/draw/canvas.hpp"

#include <png.h>

#include <array>
#include <limits>

#include "libgen/core/error.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/draw/contact_sheet.hpp"
#include "libgen/draw/labels.hpp"
#include "tests/draw/pixels.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::draw;
using namespace deadfall::test;

namespace {

constexpr Colour black = rgb(0x000000);

// The area, in pixels, that `paint` covers in white.
template <typename Paint>
double area_of(const Paint& paint) {
    Canvas canvas(100, 100, black);
    paint(canvas);
    const Picture picture = std::move(canvas).finished();
    double sum = 0;
    for (const std::uint8_t channel : picture.rgb) sum += channel;
    return sum / 3 / 255;
}

}  // namespace

TEST_CASE("shapes cover their true area") {
    CHECK(area_of([](Canvas& c) { c.fill(PixelBox{10.25, 10.5, 30.5, 20.25}, white); }) ==
          Approx(20.25 * 9.75).margin(0.2));
    CHECK(area_of([](Canvas& c) { c.fill(Line{{10.3, 10}, {90, 31.7}, {10.3, 70}}, white); }) ==
          Approx(79.7 * 30).margin(1));
    CHECK(area_of([](Canvas& c) { c.fill(circle({50, 50}, 30), white); }) == Approx(portable::pi * 900).epsilon(0.005));
    CHECK(area_of([](Canvas& c) { c.stroke(Line{{10, 10}, {70, 90}}, {white, 4}); }) ==
          Approx(100 * 4 + portable::pi * 4).epsilon(0.005));
}

TEST_CASE("an edge through a pixel covers its share of it") {
    Canvas canvas(10, 10, black);
    canvas.fill(Line{{0, 0}, {10, 10}, {0, 10}}, white);
    const Picture picture = std::move(canvas).finished();
    CHECK(colour_at(picture, {4, 4}).red == Approx(127.5).margin(1));
    CHECK(colour_at(picture, {3, 4}).red == 255);
    CHECK(colour_at(picture, {5, 4}).red == 0);
}

TEST_CASE("a see-through line is no darker where it bends or crosses itself") {
    Canvas canvas(100, 100, black);
    canvas.stroke(Line{{10, 50}, {90, 50}, {50, 10}, {50, 90}}, {white.faded(0.4), 8});
    const Picture picture = std::move(canvas).finished();
    for (const Pixel at : {Pixel{30, 50}, Pixel{50, 50}, Pixel{89, 50}, Pixel{50, 11}}) {
        CHECK(colour_at(picture, at).red == 102);
    }
}

TEST_CASE("dashes keep their rhythm round a corner") {
    const std::vector<Line> dashes = dashes_of({{0, 0}, {25, 0}, {25, 30}}, 10, 10);
    REQUIRE(dashes.size() == 3);
    CHECK(dashes[1] == Line{{20, 0}, {25, 0}, {25, 5}});
    CHECK(dashes[2] == Line{{25, 15}, {25, 25}});
}

TEST_CASE("painting stays within the clip") {
    CHECK(area_of([](Canvas& canvas) {
              canvas.clip_to({20, 20, 30, 40});
              canvas.fill(circle({25, 30}, 80), white);
              canvas.stroke(Line{{0, 0}, {99, 99}}, {white, 9});
              canvas.text({0, 30}, "Wide of the mark", {{20}, white});
          }) == 200);
}

TEST_CASE("coordinates far off the canvas are drawn at once, and those that are no number are not drawn") {
    CHECK(area_of([](Canvas& c) { c.stroke(Line{{-1e10, 50}, {1e10, 50}}, {white, 2}); }) == Approx(200));
    CHECK(area_of([](Canvas& c) { c.stroke(Line{{-1e10, 50}, {1e10, 50}}, {white, 2, 5, 5}); }) ==
          Approx(131).margin(8));
    CHECK(area_of([](Canvas& c) { c.fill(circle({50, 50}, 1e9), white); }) == 10000);
    for (const double wild :
         {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity(), 1e300}) {
        CHECK(area_of([wild](Canvas& canvas) {
                  canvas.fill(Line{{0, 0}, {wild, 50}, {0, 99}}, white);
                  canvas.fill(circle({wild, 50}, 4), white);
                  canvas.fill(box_round({wild, wild}, 3, 3), white);
                  canvas.stroke(Line{{wild, wild}, {wild, 5}}, {white, 2, 3, 3});
                  canvas.text({wild, wild}, "lost", {{12}, white});
              }) == 0);
    }
}

TEST_CASE("a canvas past the size limit is refused") {
    CHECK(Canvas(8192, 1, black).bounds().width() == 8192);
    CHECK_THROWS_WITH(Canvas(8193, 1, black), Catch::Contains("8192"));
    CHECK_THROWS_AS(Canvas(5, 0, black), Error);
}

TEST_CASE("text is inked within the box that it reports") {
    const std::string text = GENERATE("Åjg 45°", "Крепость", "Tür");
    Canvas canvas(200, 60, black);
    const PixelBox box = canvas.text({100, 30}, text, {{20, true}, white, Align::centre});
    const Picture picture = std::move(canvas).finished();
    const PixelBox whole{0, 0, 200, 60};
    const auto inked = [&](const PixelBox& area) {
        const PixelBox pixels{std::floor(area.left), std::floor(area.top), std::ceil(area.right),
                              std::ceil(area.bottom)};
        return static_cast<int>(pixels.width() * pixels.height()) - count_near(picture, pixels, black, 0);
    };
    CHECK(box.middle().x == Approx(100).margin(0.5));
    CHECK(inked(whole) > 100);
    CHECK(inked(box.grown(1)) == inked(whole));
}

TEST_CASE("long text is cut between characters, and wrapped between words") {
    constexpr Font font{13};
    CHECK(shortened("short", font, 100) == "short");
    const std::string cut = shortened("ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ", font, 100);
    CHECK(cut == "ЖЖЖЖЖЖ…");
    CHECK(width_of(cut, font) <= 100);
    CHECK(width_of(shortened(std::string(5'000'000, 'x'), font, 100), font) <= 100);
    CHECK(wrapped("one two three four", font, 70, 3) == std::vector<std::string>{"one two", "three four"});
    CHECK(wrapped("one two three four five six", font, 70, 2).back().ends_with("…"));
}

TEST_CASE("labels cover neither each other nor a mark, and those with no room are counted") {
    Canvas canvas(300, 200, paper);
    Labels labels(canvas.bounds());
    const PixelBox mark = box_round({150, 100}, 10, 10);
    labels.keep_clear(mark);
    for (int count = 0; count < 80; ++count) labels.add({.text = "crowded", .at = {150, 100}, .clearance_px = 10});
    labels.add({.text = "first", .detail = "by rank", .at = {150, 100}, .clearance_px = 10, .rank = -1});
    labels.add({.text = "corner", .at = {299, 199}, .clearance_px = 3, .rank = -1});
    const std::size_t left_out = labels.draw(canvas);
    const Picture picture = std::move(canvas).finished();

    CHECK(first_collision(picture).empty());
    CHECK(lettering_with(picture, "crowded").size() >= 12);
    CHECK(lettering_with(picture, "crowded").size() + left_out == 80);
    CHECK(left_out > 0);
    CHECK(lettering_with(picture, "corner").size() == 1);
    CHECK(lettering_with(picture, "first").at(0).box.left < mark.right + 20);
    for (const Lettering& line : picture.lettering) CHECK_FALSE(line.box.overlaps(mark));
}

TEST_CASE("a label moves off a line when it can") {
    Canvas canvas(300, 200, paper);
    Labels labels(canvas.bounds());
    labels.avoid(Line{{150, 100}, {300, 100}}, 10);
    labels.add({.text = "a name", .at = {150, 100}, .clearance_px = 6});
    CHECK(labels.draw(canvas) == 0);
    const Picture picture = std::move(canvas).finished();
    CHECK_FALSE(picture.lettering.at(0).box.overlaps({150, 95, 300, 105}));
}

TEST_CASE("a label's line does not cross another mark when it need not") {
    Canvas canvas(300, 200, paper);
    Labels labels(canvas.bounds());
    // Open ground lies past a thin wall to the right, and a little further off to the left.
    labels.keep_clear({170, 0, 174, 200});
    const PlaceCost off_the_middle = [](const PixelBox& box) {
        return box.left > 176 || box.right < 115 ? 0 : no_place;
    };
    labels.add({.text = "a name", .at = {150, 100}, .clearance_px = 6, .place_cost = off_the_middle});
    CHECK(labels.draw(canvas) == 0);
    const Picture picture = std::move(canvas).finished();
    CHECK(picture.lettering.at(0).box.right < 115);
}

TEST_CASE("libpng reads back the pixels that were drawn") {
    Canvas canvas(61, 37, paper);
    canvas.fill(circle({30, 18}, 15), danger.faded(0.6));
    const Picture picture = std::move(canvas).finished();
    const std::string bytes = png_of(picture);

    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0);
    CHECK(image.width == 61);
    REQUIRE(image.format == PNG_FORMAT_RGB);
    std::vector<std::uint8_t> read(PNG_IMAGE_SIZE(image));
    REQUIRE(png_image_finish_read(&image, nullptr, read.data(), 0, nullptr) != 0);
    CHECK(read == picture.rgb);
}

TEST_CASE("a contact sheet keeps its tiles in order, each over its own caption") {
    const std::array colours{rgb(0x112233), rgb(0x44aa66), rgb(0x8800ff)};
    std::vector<ContactTile> tiles;
    for (const Colour colour : colours) {
        tiles.push_back({Canvas(220, 120, colour).finished(), "Seed " + std::to_string(tiles.size()), "a few words"});
    }
    tiles.push_back({{}, "Seed 3", std::string(3000, 'w') + " and\nmore", true});
    const Picture sheet = contact_sheet("Four seeds", "of one recipe", tiles);

    CHECK(first_collision(sheet).empty());
    for (std::size_t index = 0; index < colours.size(); ++index) {
        const PixelBox heading = lettering_with(sheet, "Seed " + std::to_string(index)).at(0).box;
        CHECK(is_near(colour_at(sheet, heading.middle() - Pixel{0, 40}), colours[index], 0));
    }
    CHECK(lettering_with(sheet, "no map").size() == 1);
    CHECK(count_near(sheet, lettering_with(sheet, "Seed 3").at(0).box, danger) > 10);
}

TEST_CASE("a contact sheet with more tiles than fit says how many it left out") {
    const std::vector<ContactTile> tiles(30, {Canvas(1, 3000, ink).finished(), "tall"});
    const Picture sheet = contact_sheet("Too many", "", tiles);
    const std::size_t shown = lettering_with(sheet, "tall").size();
    CHECK(sheet.height <= 8192);
    CHECK(shown < tiles.size());
    CHECK(lettering_with(sheet, std::to_string(tiles.size() - shown) + " more maps had no room").size() == 1);
}
