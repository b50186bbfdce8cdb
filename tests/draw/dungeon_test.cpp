#include "libgen/load/dungeon.hpp"

#include <algorithm>

#include "libgen/draw/dungeon/symbols.hpp"
#include "libgen/draw/overview.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/rooms.hpp"
#include "tests/draw/pixels.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::draw;
using namespace deadfall::test;

namespace {

PixelBox box_of(const Picture& picture, const Dungeon& dungeon, Square square) {
    const View& view = picture.views.at(static_cast<std::size_t>(square.floor));
    const double half = view.px_per_m * dungeon.square_m / 2;
    return box_round(view.pixel_of(level(dungeon.centre_m(square))), half, half);
}

Dungeon one_room(int width, int depth, int floors) {
    Dungeon dungeon;
    dungeon.floors.assign(static_cast<std::size_t>(floors), Grid<Tile>(width, depth, Tile::Rock));
    dungeon.set_tile({}, Tile::Room);
    return dungeon;
}

// The squares under the corners of a line of text on one floor.
std::vector<Square> squares_behind(const Picture& picture, const Dungeon& dungeon, int floor, const Lettering& line) {
    std::vector<Square> squares;
    for (const Pixel corner : outline_of(line.box.grown(-1))) {
        squares.push_back(dungeon.square_at(picture.views.at(static_cast<std::size_t>(floor)).world_of(corner), floor));
    }
    return squares;
}

}  // namespace

TEST_CASE("a dungeon's squares are drawn where its coordinates say") {
    const Dungeon dungeon = cellar();
    const Picture picture = overview_of(dungeon);
    const auto pixels = [&](Square square, Colour colour) {
        return count_near(picture, box_of(picture, dungeon, square), colour);
    };
    REQUIRE(picture.views.size() == 2);
    CHECK(pixels({0, 0, 7}, rock_colour) == 40 * 40);
    CHECK(pixels({6, 0, 2}, corridor_colour) == 40 * 40);
    CHECK(pixels({4, 0, 1}, room_colour) > 1400);
    CHECK(pixels({5, 0, 2}, door_colour) > 500);
    CHECK(pixels({2, 1, 2}, lift_colour) > 400);
    CHECK(pixels({1, 0, 4}, start_colour) > 200);
    CHECK(pixels({13, 1, 1}, goal_colour) > 200);
    CHECK(pixels({9, 1, 4}, pack_colour) > 200);
    CHECK(pixels({9, 0, 5}, chest_colour) > 100);
    CHECK(pixels({10, 1, 6}, duct_colour) > 200);
    CHECK(pixels({10, 0, 6}, duct_colour) == 0);
    // The table is 2 m by 1 m, and a square is 3 m.
    CHECK(pixels({4, 0, 4}, furniture_colour) == Approx(40 * 40 * 2 / 9.0).epsilon(0.2));
    CHECK(pixels({13, 0, 1}, key_colours(dungeon).at("green")) > 60);
    CHECK(pixels({8, 1, 2}, key_colours(dungeon).at("green")) > 60);
    CHECK(tick_x(picture, "10") == Approx(box_of(picture, dungeon, {10, 0, 0}).middle().x).margin(1));
    for (const char* text : {"The cellar", "Floor 0", "Floor 1", "START", "GOAL", "store", "pantry", "needs green"}) {
        CAPTURE(text);
        CHECK(lettering_with(picture, text).size() == 1);
    }
    CHECK(first_collision(picture).empty());
}

TEST_CASE("stairs, drops, levers and each kind of door are drawn in their places, and explained") {
    Dungeon dungeon = cellar();
    const Picture plain = overview_of(dungeon);
    dungeon.stairs = {{"back", {6, 0, 2}, {6, 1, 5}}};
    dungeon.drops = {{"pit", {3, 1, 3}}};
    dungeon.levers = {{"blue_winch", {3, 0, 1}}};
    dungeon.keys.front().used_up = true;
    dungeon.locks.push_back({.door = {5, 0, 2}, .lever = "blue_winch", .open_when = LeverPosition::Up});
    dungeon.doors = {{{5, 0, 2}, DoorKind::OneWay, {4, 0, 2}},
                     {{8, 1, 2}, DoorKind::Shortcut, {7, 1, 2}},
                     {{2, 0, 6}, DoorKind::Secret}};
    dungeon.set_tile({2, 0, 6}, Tile::Door);
    const Picture picture = overview_of(dungeon);
    const auto pixels = [&](Square square, Colour colour) {
        return count_near(picture, box_of(picture, dungeon, square), colour);
    };
    CHECK(pixels({6, 0, 3}, stairs_colour) > 400);
    CHECK(pixels({3, 1, 3}, ink) > 200);
    CHECK(pixels({3, 0, 3}, ink) > 20);
    CHECK(pixels({3, 0, 1}, key_colours(dungeon).at("blue_winch")) > 40);
    CHECK(pixels({5, 0, 2}, key_colours(dungeon).at("blue_winch")) > 100);
    CHECK(pixels({4, 0, 2}, one_way_colour) > 30);
    CHECK(pixels({7, 1, 2}, shortcut_colour) > 30);
    CHECK(pixels({2, 0, 6}, secret_colour) > 30);
    CHECK(pixels({2, 0, 6}, door_colour) == 0);
    for (const char* text : {"Stairs up", "Stairs down", "Drop to", "Where a drop lands", "Secret door", "One-way door",
                             "Shortcut", "Lever", "worked by a lever", "opens one lock", "needs blue_winch up"}) {
        CAPTURE(text);
        CHECK(lettering_with(picture, text).size() == 1);
        CHECK(lettering_with(plain, text).empty());
    }
    CHECK(first_collision(picture).empty());
}

TEST_CASE("each vent is labelled, and has red bars only while it holds an ambush") {
    Dungeon dungeon = cellar();
    const Picture armed = overview_of(dungeon);
    const std::vector<Lettering> labels = lettering_with(armed, "CEILING VENT");
    const PixelBox vent = box_of(armed, dungeon, {11, 0, 5});
    REQUIRE(labels.size() == 2);
    CHECK(labels[0].box.overlaps(vent.grown(40)));
    CHECK(labels[1].box.overlaps(box_of(armed, dungeon, {11, 1, 3}).grown(40)));
    CHECK(count_near(armed, box_of(armed, dungeon, {11, 1, 3}), danger) == 0);

    int bars = 0;
    for (int x = static_cast<int>(vent.left); x < vent.right; ++x) {
        const auto red = [&](int column) {
            return is_near(colour_at(armed, {column + 0.5, vent.middle().y}), danger, 0);
        };
        bars += red(x) && !red(x - 1) ? 1 : 0;
    }
    CHECK(bars == 3);

    dungeon.ducts[0].ambush = {};
    const Picture quiet = overview_of(dungeon);
    CHECK(count_near(quiet, box_of(quiet, dungeon, {11, 0, 5}), danger) == 0);
    CHECK(lettering_with(quiet, "CEILING VENT").size() == 2);
    CHECK(lettering_with(quiet, "Vent with an ambush").empty());
}

TEST_CASE("a key named for a colour has it, and no other key takes that colour") {
    Dungeon dungeon;
    dungeon.keys = {{.id = "cell_key"}, {.id = "Gold-key"}, {.id = "sacred"}, {.id = "red2"}};
    dungeon.locks = {{.key = "cell_key"}, {.key = "gold"}};
    const auto colours = key_colours(dungeon);
    CHECK(is_near(colours.at("Gold-key"), rgb(0xffc933), 0));
    CHECK(is_near(colours.at("gold"), rgb(0xffc933), 0));
    CHECK(is_near(colours.at("red2"), rgb(0xff5a52), 0));
    CHECK(is_near(colours.at("cell_key"), rgb(0x55a7ff), 0));
    CHECK(is_near(colours.at("sacred"), rgb(0x59d069), 0));
}

TEST_CASE("a duct in the loft is dashed over the top floor") {
    Dungeon dungeon = cellar();
    const auto duct_pixels = [&](Square square) {
        const Picture picture = overview_of(dungeon);
        return count_near(picture, box_of(picture, dungeon, square), duct_colour);
    };
    CHECK(duct_pixels({7, 1, 4}) > 40);
    CHECK(duct_pixels({7, 1, 4}) < duct_pixels({10, 1, 6}) / 2);
    CHECK(duct_pixels({10, 1, 4}) > 40);  // no label hides it where it crosses a room
    CHECK(duct_pixels({7, 0, 4}) == 0);
    dungeon.ducts.pop_back();
    CHECK(duct_pixels({7, 1, 4}) == 0);
    CHECK(lettering_with(overview_of(dungeon), "loft").empty());
}

TEST_CASE("a room's name goes in the room, folded if need be, or else on the rock beside it") {
    Dungeon dungeon = cellar();
    const Rooms rooms = find_rooms(dungeon);
    const Square small_room{1, 1, 1};
    const auto behind = [&](const std::string& id, std::string_view shown) {
        dungeon.rooms = {{.id = id, .at = small_room}};
        const Picture picture = overview_of(dungeon);
        const std::vector<Lettering> lines = lettering_with(picture, shown);
        REQUIRE(lines.size() == 1);
        CHECK(lines[0].text == shown);
        return squares_behind(picture, dungeon, 1, lines[0]);
    };
    const auto in_room = [&](Square at) { return rooms.at(at) == rooms.at(small_room); };
    const auto on_rock = [&](Square at) { return dungeon.tile(at) == Tile::Rock; };
    CHECK(std::ranges::all_of(behind("landing_2", "landing_2"), in_room));
    CHECK(std::ranges::all_of(behind("antechamber_1234567", "antechamber"), in_room));
    CHECK(std::ranges::all_of(behind("quartermasterstores", "quartermasterstores"), on_rock));
}

TEST_CASE("on generated dungeons no text collides, every vent is labelled, and no name straddles a wall") {
    const std::string recipe = GENERATE("keep", "crypt", "prison", "temple", "warren");
    CAPTURE(recipe);
    const Scratch scratch;
    REQUIRE(scratch.deadfall({"generate", "dungeon", "--recipe", recipe, "--seed", "3", "-o", "d.json"}).exit_code ==
            0);
    const Dungeon dungeon = load_dungeon(scratch.path("d.json")).dungeon;
    const Picture picture = overview_of(dungeon, {.route = true});
    CHECK(first_collision(picture).empty());
    CHECK(lettering_with(picture, "had no room").empty());
    CHECK(std::ssize(lettering_with(picture, "CEILING VENT")) ==
          std::ranges::count_if(dungeon.ducts, [&](const Duct& duct) { return vent_of(dungeon, duct).has_value(); }));
    std::size_t named = 0;
    for (const RoomName& room : dungeon.rooms) {
        for (const Lettering& line : lettering_with(picture, room.id)) {
            if (line.text != room.id) continue;
            CAPTURE(room.id);
            ++named;
            const auto open = std::ranges::count_if(squares_behind(picture, dungeon, room.at.floor, line),
                                                    [&](Square at) { return is_open(dungeon.tile(at)); });
            CHECK(open % 4 == 0);
        }
    }
    CHECK(named > dungeon.rooms.size() / 3);
}

TEST_CASE("the legend takes the place that an odd number of floors leaves") {
    const Picture picture = overview_of(one_room(48, 48, 3));
    const PixelBox entry = lettering_with(picture, "Corridor").at(0).box;
    CHECK(entry.left > picture.views.at(2).box.right);
    CHECK(entry.top > picture.views.at(1).box.bottom);
    CHECK(picture.width < picture.views.at(1).box.right + 30);
}

TEST_CASE("the route is drawn on request") {
    Dungeon dungeon = cellar();
    dungeon.ducts.clear();
    const auto on_route = [&](const Picture& picture, Square square) {
        return count_near(picture, box_of(picture, dungeon, square), route_colour) > 60;
    };
    CHECK_FALSE(on_route(overview_of(dungeon), {6, 1, 2}));
    const Picture routed = overview_of(dungeon, {.route = true});
    CHECK(on_route(routed, {6, 1, 2}));
    CHECK(on_route(routed, {6, 0, 2}));  // the way to the key
    CHECK_FALSE(on_route(routed, {13, 0, 5}));
    CHECK(lettering_with(routed, "and fetches green").size() == 1);

    // The corridor to the key is walked both ways, and that to the goal only one.
    const auto lanes = [&](Square square) {
        const PixelBox box = box_of(routed, dungeon, square);
        const auto in_lane = [&](double side) {
            return is_near(colour_at(routed, box.middle() + Pixel{0, side * 3.85}), route_colour) ? 1 : 0;
        };
        return in_lane(1) + 2 * in_lane(-1);
    };
    CHECK(lanes({6, 0, 2}) == 3);
    CHECK(lanes({7, 1, 2}) == 1);

    const Picture tile = thumbnail_of(dungeon, 600);
    CHECK(count_near(tile, {0, 0, static_cast<double>(tile.width), static_cast<double>(tile.height)}, route_colour) >
          200);
}

TEST_CASE("a play that strands the party is drawn in place of the route, with what it does and what stops it") {
    const Dungeon dungeon = load_dungeon(source_path("examples/dungeons/faults/wrong-door.sheet")).dungeon;
    const Picture picture = overview_of(dungeon, {.route = true});
    for (const char* text : {"This play strands", "1. take ", "2. spend ", "STRANDED", "Play that strands the party"}) {
        CAPTURE(text);
        CHECK(lettering_with(picture, text).size() == 1);
    }
    CHECK(lettering_with(picture, "Route to the goal").empty());
}

TEST_CASE("where there is no route, the picture shows what stops the party and what is cut off") {
    Dungeon dungeon = cellar();
    dungeon.ducts.clear();
    dungeon.furniture.push_back({.kind = "cart", .at = {6, 1, 2}, .size_m = {1, 1, 1.6}});
    const Picture blocked = overview_of(dungeon, {.route = true});
    const auto cut_off = [&](const Picture& picture, Square square) {
        return count_near(picture, box_of(picture, dungeon, square), cut_off_colour) > 1000;
    };
    CHECK(lettering_with(blocked, "There is no route").size() == 1);
    CHECK(lettering_with(blocked, "gap of 0.7 m").at(0).box.overlaps(box_of(blocked, dungeon, {6, 1, 2}).grown(60)));
    CHECK(cut_off(blocked, {11, 1, 3}));
    CHECK_FALSE(cut_off(blocked, {11, 0, 3}));
    CHECK_FALSE(cut_off(overview_of(dungeon), {11, 1, 3}));

    dungeon.furniture.pop_back();
    dungeon.keys[0].at = {12, 1, 4};
    const Picture locked = overview_of(dungeon, {.route = true});
    CHECK(lettering_with(locked, "key out of reach").at(0).box.overlaps(box_of(locked, dungeon, {8, 1, 2}).grown(60)));
}

TEST_CASE("dungeons of every size fit the picture limit, with all their floors") {
    const auto [width, depth, floors] =
        GENERATE(table<int, int, int>({{1, 1, 1}, {1, 1, 32}, {512, 1, 3}, {1, 512, 32}, {512, 512, 32}}));
    CAPTURE(width, depth, floors);
    const Dungeon dungeon = one_room(width, depth, floors);
    const Picture picture = overview_of(dungeon);
    CHECK(std::max(picture.width, picture.height) <= 8192);
    CHECK(picture.views.size() == dungeon.floors.size());
    CHECK(picture.views[0].px_per_m * dungeon.square_m >= 2);
    CHECK(first_collision(picture).empty());
    const Picture thumbnail = thumbnail_of(dungeon, 100);
    CHECK(std::max(thumbnail.width, thumbnail.height) <= 100);
    CHECK(thumbnail.lettering.empty());
}
