#include "libgen/draw/film.hpp"

#include "libgen/draw/battlefield/aim_picture.hpp"
#include "libgen/draw/battlefield/layers.hpp"
#include "libgen/draw/dungeon/vent_section.hpp"
#include "libgen/sim/rockfall/film.hpp"
#include "tests/draw/pixels.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::draw;
using namespace deadfall::test;

namespace {

int pixels_round(const Picture& picture, std::size_t view, Vec2 point, Colour colour, double reach_px = 10) {
    return count_near(picture, box_round(picture.views.at(view).pixel_of(point), reach_px, reach_px), colour, 20);
}

// One troop that marches 2 m a frame along the valley, past a trap.
RockfallFilm march(const Battlefield& valley) {
    RockfallFilm film{.title = "A march", .view_min = {-16, -16}, .view_max = {16, 8}};
    film.setup.traps = {valley.traps.at(0)};
    film.setup.troops = {{.id = "column", .owner_id = 1, .kind = {15, 1000, 2.1}}};
    for (int index = 0; index < 12; ++index) {
        RockfallFrame frame{.caption = "Step " + std::to_string(index) + "."};
        frame.state.tick = index * 90;
        frame.state.traps = {{.owner_id = 2}};
        frame.state.troops = {{.at = {index * 2.0 - 12, 0}, .health = 1000, .soldiers = 15}};
        film.frames.push_back(frame);
    }
    return film;
}

VentFilm waiting_ambush(const Dungeon& dungeon) {
    const Vec3 foot = dungeon.centre_m({11, 0, 5});
    const AmbushMember waiting{.at_m = foot + Vec3{0, 3, 0}};
    const VentFrame frame{.caption = "They wait.",
                          .party = {.at_m = foot - Vec3{0, 0, 6}},
                          .vent = Id<PlannedVent>(0),
                          .state = {.grate_y_m = 3, .armed = true, .members = {waiting, waiting}}};
    return {"An ambush", build_plan(dungeon), std::vector(12, frame)};
}

}  // namespace

TEST_CASE("a rockfall film has twelve frames in order, each with its own time, caption and state") {
    const Battlefield valley = battlefield_from(json_text(valley_json()));
    RockfallFilm film = march(valley);
    film.frames[11].state.troops[0].soldiers = 12;
    film.frames[11].casualties = {{.from = {10, 0}, .at = {10, 5}}};
    film.frames[11].state.boulders = {{.body = {.position = {-9, 0, -6}}}};
    const Picture picture = film_of(valley, film);

    REQUIRE(picture.views.size() == 12);
    for (std::size_t index = 0; index < 12; ++index) {
        CAPTURE(index);
        const Vec2 at = film.frames[index].state.troops[0].at;
        CHECK(pixels_round(picture, index, at, owner_colour(1)) > 100);
        CHECK(pixels_round(picture, (index + 6) % 12, at, owner_colour(1)) == 0);
        CHECK(
            lettering_with(picture, film.frames[index].caption).at(0).box.overlaps(picture.views[index].box.grown(40)));
    }
    CHECK(lettering_with(picture, "16.50 s").size() == 1);
    CHECK(lettering_with(picture, "12/15").size() == 1);
    CHECK(lettering_with(picture, "column").size() == 12);
    CHECK(lettering_with(picture, "good").at(0).box.overlaps(picture.views[0].box));
    // The lake and the bases lie outside the frames.
    CHECK(lettering_with(picture, "Road").size() == 1);
    CHECK(lettering_with(picture, "Water").empty());
    CHECK(pixels_round(picture, 11, {10, 5}, danger) > 5);
    CHECK(pixels_round(picture, 10, {10, 5}, danger) == 0);
    CHECK(pixels_round(picture, 11, {-9, -6}, rgb(0x44474f)) > 60);
    CHECK(pixels_round(picture, 10, {-9, -6}, rgb(0x44474f)) == 0);
    CHECK(first_collision(picture).empty());
}

TEST_CASE("a vent film shows the shaft, the grate and the ambush at their true heights") {
    const Dungeon dungeon = cellar();
    VentFilm film = waiting_ambush(dungeon);
    const Vec3 foot = dungeon.centre_m({11, 0, 5});
    VentState& sprung = film.frames[1].state;
    sprung = {.grate = Grate::OnFloor, .members = {{MemberPhase::Falling, foot + Vec3{0, 1.2, 0}}}};
    const Picture picture = film_of(dungeon, film);
    const Cut cut = cut_for(dungeon, film.plan, film.frames[0]);
    // Each frame has two views, and its section is the first.
    const auto pixels = [&](std::size_t frame, Vec3 from_foot, Colour colour) {
        return pixels_round(picture, frame * 2, cut.flat(foot + from_foot), colour, 4);
    };

    REQUIRE(picture.views.size() == 24);
    REQUIRE_FALSE(cut.along_x);
    CHECK(pixels(0, {0, 4.6, 2}, rust_colour) > 50);  // the crawl on the floor above
    CHECK(pixels(0, {0, 5.6, 2}, rust_colour) == 0);  // which is 1.2 m high
    CHECK(pixels(0, {0, 2.9, 0}, danger) > 10);
    CHECK(pixels(1, {0, 2.9, 0}, danger) == 0);
    CHECK(pixels(0, {0, 1.5, 0}, monster_colour) == 0);
    CHECK(pixels(1, {0, 1.5, 0}, monster_colour) > 40);
    CHECK(pixels(0, {0, 1.2, -6}, party_colour) > 20);
    CHECK(lettering_with(picture, "They wait.").size() == 12);
    CHECK(first_collision(picture).empty());
}

TEST_CASE("a film of a dungeon with no vent follows the party") {
    Dungeon dungeon = cellar();
    dungeon.ducts.clear();
    const VentFrame frame{.party = {.at_m = dungeon.centre_m({6, 1, 2}), .floor = 1}};
    const Picture picture = film_of(dungeon, {"A walk", build_plan(dungeon), {frame}});
    CHECK(count_near(picture, box_round(picture.views.at(0).box.middle(), 15, 100), party_colour) > 60);
}

TEST_CASE("the heat map is darkest where reach is highest, and shows the chosen tracks") {
    const Battlefield valley = battlefield_from(json_text(valley_json()));
    const Trap& trap = valley.traps.at(0);
    Aim aim{.candidates = {{{-14, 0}, 1}, {{-12, 0}, 0.5}, {{-10, 0}, 0.1}, {{14, 0}, 0}}, .pitch_m = 2};
    const Picture unanswered = aim_picture(valley, {.wanted = trap, .has_target = true, .survey = aim});
    const auto shade = [&](double x) {
        return brightness(colour_at(unanswered, unanswered.views.at(0).pixel_of({x, 0.5})));
    };
    CHECK(shade(-14) < shade(-12) - 30);
    CHECK(shade(-12) < shade(-10) - 20);
    CHECK(shade(-10) < shade(14) - 15);
    CHECK(lettering_with(unanswered, "No release point hits").size() == 1);

    aim.best = {.trap = trap, .reach = {.share = 0.97}, .loss = {.mean = 0.25}};
    const Picture answered = aim_picture(valley, {.wanted = trap, .has_target = true, .survey = aim});
    CHECK(lettering_with(answered, "Release (50, 20)").size() == 1);
    CHECK(lettering_with(answered, "reach 97%, column loses 25%").size() == 1);
    const PixelBox slope = box_round(answered.views[0].pixel_of(lerp(trap.release, trap.target, 0.3)), 40, 10);
    CHECK(count_near(answered, slope, track_colour, 50) > 50);
    CHECK(count_near(unanswered, slope, track_colour, 50) == 0);
    CHECK(first_collision(answered).empty());
}

TEST_CASE("ambush sites are numbered in the order given") {
    const Battlefield valley = battlefield_from(json_text(valley_json()));
    AimReport report{.ways = {{"a march", {{-40, 0}, {40, 0}}}}};
    for (const std::size_t trap : {1U, 0U})
        report.sites.push_back({.aim = {.best = AimedTrap{.trap = valley.traps.at(trap)}}});
    const Picture picture = aim_picture(valley, report);
    const Pixel release = picture.views.at(0).pixel_of(valley.traps[1].release);
    CHECK(lettering_with(picture, "1: target (66, 32)").at(0).box.overlaps(box_round(release, 120, 60)));
    CHECK(lettering_with(picture, "2: target (50, 32)").size() == 1);
    CHECK(lettering_with(picture, "Way that troops march").size() == 1);
    CHECK(first_collision(picture).empty());
}
