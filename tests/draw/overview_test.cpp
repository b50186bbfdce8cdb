#include "libgen/draw/overview.hpp"

#include "libgen/core/parallel.hpp"
#include "libgen/draw/battlefield/layers.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/terrain/heightmap.hpp"
#include "tests/draw/pixels.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::draw;
using namespace deadfall::test;

namespace {

Pixel pixel_of(const Picture& picture, const Battlefield& battlefield, MapPoint point) {
    return picture.views.at(0).pixel_of(battlefield.map.frame.to_world(point));
}

template <typename Height>
Battlefield bare_ground(int width, int depth, double cell_m, const Height& height_at) {
    Heightmap heightmap{.field = {Grid<float>(width, depth), cell_m}};
    for (int z = 0; z < depth; ++z) {
        for (int x = 0; x < width; ++x) heightmap.field.heights_m[{x, z}] = static_cast<float>(height_at(x, z));
    }
    return build_battlefield(std::move(heightmap), {});
}

const std::string hostile_name = "\x1b[31m<b>{}%s\n\xff\xfe 日本 \xe2\x80\xae" + std::string(100'000, 'W');

}  // namespace

TEST_CASE("a battlefield shows its water, roads, bases, kill zones and tracks where they are") {
    const Battlefield valley = battlefield_from(json_text(valley_json()));
    const Picture picture = overview_of(valley);
    const auto pixels = [&](MapPoint point, Colour colour, double tolerance = 12) {
        return count_near(picture, box_round(pixel_of(picture, valley, point), 12, 12), colour, tolerance);
    };
    CHECK(pixels({6, 8}, water_colour) > 500);
    CHECK(pixels({20, 32}, road_colour) > 500);
    CHECK(pixels({6, 42}, owner_colour(1)) > 250);
    CHECK(pixels({93, 22}, owner_colour(2)) > 250);
    CHECK(pixels({44, 32}, danger, 40) > 15);  // the rim of a zone of 6 m round (50, 32)
    CHECK(pixels({41, 32}, danger, 40) == 0);
    CHECK(pixels({50, 24}, track_colour, 50) > 10);
    CHECK(pixels({62, 20}, track_colour, 50) == 0);
    CHECK(lettering_with(picture, "zone, misses")
              .at(0)
              .box.overlaps(box_round(pixel_of(picture, valley, {60, 10}), 60, 60)));
    CHECK(lettering_with(picture, "Ground: " + valley.ground.source.substr(0, 20)).size() == 1);
    CHECK(lettering_with(picture, "2 traps. Verdicts: 1 hits and 1 misses").size() == 1);
    CHECK(lettering_with(picture, "Bridge").empty());
    CHECK(first_collision(picture).empty());
}

TEST_CASE("coordinates are those of the map's own system, and the scale bar is true") {
    const Battlefield grid = battlefield_from(R"({"grid": {"width": 61, "height": 41, "tile_size": 2}})");
    const Picture in_cells = overview_of(grid);
    CHECK(tick_x(in_cells, "40") == Approx(in_cells.views[0].pixel_of({20, 0}).x).margin(1));

    const Battlefield world =
        battlefield_from(R"({"coord_system": "world", "grid": {"width": 61, "height": 41, "tile_size": 2}})");
    const Picture in_metres = overview_of(world);
    CHECK(tick_x(in_metres, "-40") == Approx(in_metres.views[0].pixel_of({-40, 0}).x).margin(1));

    const PixelBox length = lettering_with(in_metres, "20 m").at(0).box;
    const double rim_y = std::round(length.middle().y) - 4;
    CHECK(count_near(in_metres, {0, rim_y, length.left, rim_y + 1}, ink, 0) ==
          Approx(20 * in_metres.views[0].px_per_m).margin(2));
}

TEST_CASE("a ramp has chevrons only where a cache covers it") {
    Json map = json_of(R"({"grid": {"width": 96, "height": 96}, "terrain": [
        {"type": "hill", "x": 60, "z": 48, "radius": 18, "height": 6, "entrances": [{"x": 42, "z": 48}]}]})");
    const auto chevron_pixels = [](const Battlefield& hill) {
        const Picture picture = overview_of(hill);
        const Ramp& ramp = hill.ground.ramps.at(0);
        CHECK(lettering_with(picture, "hill_cache_1").size() == hill.ground.caches.size());
        return count_near(picture, box_round(picture.views[0].pixel_of(lerp(ramp.foot, ramp.crest, 0.5)), 30, 30),
                          chevron_colour);
    };
    CHECK(chevron_pixels(battlefield_from(json_text(map))) > 100);
    map.set("hill_rockfall_caches", false);
    CHECK(chevron_pixels(battlefield_from(json_text(map))) == 0);
}

TEST_CASE("relief is lit from the top left, and a hole is marked without spoiling the ground beside it") {
    const Battlefield ridge = bare_ground(60, 40, 1, [](int x, int z) {
        return x >= 8 && x < 14 && z >= 28 && z < 34 ? hole : 900 - 0.5 * std::abs(x - 30);
    });
    const Picture picture = overview_of(ridge, {.title = "ridge.asc"});
    const auto colour = [&](MapPoint point) { return colour_at(picture, pixel_of(picture, ridge, point)); };
    CHECK(brightness(colour({21, 10})) > brightness(colour({39, 10})) + 30);
    CHECK(brightness(colour({10.5, 30.5})) < 110);
    CHECK(is_near(colour({11, 25}), colour({11, 10}), 2));
    CHECK(lettering_with(picture, "Hole").size() == 1);
    CHECK(lettering_with(picture, "ridge.asc").size() == 1);
}

TEST_CASE("ground of any shape, scale or emptiness can be drawn") {
    const auto [width, depth, cell_m, height_m] = GENERATE(
        table<int, int, double, double>({{1, 1, 1, 0}, {8193, 2, 1000, 5}, {2, 3000, 0.01, -400}, {9, 9, 1, hole}}));
    CAPTURE(width, depth, cell_m);
    const Battlefield flat = bare_ground(width, depth, cell_m, [level_m = height_m](int, int) { return level_m; });
    const Picture picture = overview_of(flat);
    CHECK(std::max(picture.width, picture.height) < 2500);
    CHECK(first_collision(picture).empty());
    const Picture thumbnail = thumbnail_of(flat, 64);
    CHECK(std::max(thumbnail.width, thumbnail.height) == 64);
}

TEST_CASE("hostile names stay on one line, within the picture") {
    Dungeon dungeon = cellar();
    dungeon.name = dungeon.rooms[0].id = dungeon.keys[0].id = dungeon.ducts[0].id = hostile_name;
    dungeon.ducts[0].ambush.names[0] = hostile_name;
    Battlefield valley = battlefield_from(json_text(valley_json()));
    valley.map.name = valley.traps[0].id = valley.ground.source = hostile_name;
    for (const Picture& picture : {overview_of(dungeon), overview_of(valley)}) {
        CHECK(first_collision(picture).empty());
        CHECK(lettering_with(picture, "<b>{}%s").size() >= 3);
        CHECK(lettering_with(picture, "\n").empty());
        CHECK(lettering_with(picture, "\xff").empty());
    }
}

TEST_CASE("things far off the map, or far larger than it, do no harm") {
    const Battlefield wild = battlefield_from(R"({"grid": {"width": 20, "height": 20, "tile_size": 0.01},
        "coord_system": "world", "forests": [{"x": 9e6, "z": -9e6, "radius": 3}, {"x": 0, "z": 0, "radius": 9e6}],
        "roads": [{"start": [-9e6, 0], "end": [9e6, 0], "width": 0.02}],
        "undead_zones": [{"x": 9e6, "z": 0, "radius": 9e6}], "spawns": [{"type": "archer", "x": 9e6, "z": 9e6}],
        "structures": [{"type": "barracks", "x": -9e6, "z": 0, "player_id": 2000000000}],
        "rockfall_traps": [{"release": [9e6, 9e6], "target": [-9e6, -9e6], "spread": 9e6}]})");
    const Picture picture = overview_of(wild);
    CHECK(is_near(colour_at(picture, picture.views[0].pixel_of({-0.05, 0})), road_colour));
    CHECK(first_collision(picture).empty());
}

TEST_CASE("a picture is the same on any number of threads") {
    const Battlefield valley = battlefield_from(json_text(valley_json()));
    std::string alone;
    std::string together;
    with_jobs(1, [&] { alone = png_of(overview_of(valley)); });
    with_jobs(4, [&] { together = png_of(overview_of(valley)); });
    CHECK((alone == together));
}

TEST_CASE("no text collides on the game's own maps, and every label has room") {
    const auto maps = reference_path("reference/maps");
    if (!maps) return;
    for (const std::string& path : files_in(*maps, ".json")) {
        CAPTURE(path);
        const Picture picture = overview_of(load_battlefield(path, {}).battlefield);
        CHECK(first_collision(picture).empty());
        CHECK(lettering_with(picture, "had no room").empty());
    }
}
