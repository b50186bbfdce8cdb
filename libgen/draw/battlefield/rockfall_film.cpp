#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/draw/battlefield/layers.hpp"
#include "libgen/draw/film.hpp"
#include "libgen/draw/tiles.hpp"
#include "libgen/sim/rockfall/film.hpp"

namespace deadfall {
namespace draw {
namespace {

constexpr double frame_width_px = 420;
constexpr double least_view_m = 12;
constexpr Colour undyed_colour = rgb(0xefe6d0);
constexpr Colour granite_colour = rgb(0x44474f);
constexpr Colour rubble_colour = rgb(0x8f9299);
constexpr Colour dust_colour = rgb(0xb98d4f).faded(0.4);
// A troop is one point to the simulator. Its ranks are drawn this far apart, which fills its reach.
constexpr double soldier_pitch_m = 0.75;
constexpr int most_soldiers_drawn = 100;

// What every frame starts from: the ground round the action.
Plot stage_of(const Battlefield& battlefield, const RockfallFilm& film, Legend& legend) {
    const Vec2 wanted{std::max(film.view_max.x - film.view_min.x, least_view_m),
                      std::max(film.view_max.z - film.view_min.z, least_view_m)};
    const double height_px = std::round(frame_width_px * std::clamp(wanted.z / wanted.x, 0.66, 1.0));
    const double px_per_m = std::min(frame_width_px / wanted.x, height_px / wanted.z);
    const Vec2 middle = lerp(film.view_min, film.view_max, 0.5);
    const Vec2 half = Vec2{frame_width_px, height_px} / (2 * px_per_m);
    Plot plot(middle - half, middle + half, px_per_m, paper, legend);
    ReliefStyle style = relief_style(battlefield.ground, battlefield.map.biome.ground_type);
    style.paleness = 0.2;
    draw_ground(plot, battlefield.ground, style);
    draw_scenery(plot, battlefield);
    return plot;
}

void draw_banner(Canvas& canvas, Pixel foot, Colour cloth) {
    const Pixel top = foot - Pixel{0, 20};
    canvas.stroke(Line{foot, top}, {ink, 1.4});
    canvas.fill_and_stroke(placed({{0, 0}, {13, 0}, {9.5, 4.5}, {13, 9}, {0, 9}}, top, 1), cloth, {ink, 1});
}

void draw_telegraph(Plot& plot, const Trap& trap, const TrapState& state) {
    if (!trap.hill_cache) draw_kill_zone(plot, trap, 0.7);
    if (state.chevrons == Chevrons::None) return;
    const bool red = state.chevrons == Chevrons::Red;
    const Colour colour = red ? danger : owner_colour(state.owner_id);
    draw_chevrons(plot, trap.release, trap.target, colour);
    plot.legend.explain(red ? "Enemies below the stones" : "Covered, in the holder's colour", chevron_sample(colour));
}

void draw_pile(Plot& plot, const Trap& trap, const TrapState& state) {
    const bool stocked = !state.spent && (state.armed || state.boulders_waiting > 0);
    if (!stocked) {
        plot.mark(trap.release, 5, "Stones gone",
                  [](Canvas& canvas, Pixel at, double) { canvas.stroke(closed(circle(at, 5)), {ink, 1.3, 1, 3}); });
        return;
    }
    const Vec2 at = trap.release + normalized(trap.target - trap.release) * (0.8 * pile_tip_share(state));
    const Colour cloth = state.owner_id > 0 ? owner_colour(state.owner_id) : undyed_colour;
    draw_banner(plot.canvas, plot.at(at) + Pixel{3, -2}, cloth);
    plot.labels.keep_clear(PixelBox{0, -23, 17, 0}.moved(plot.at(at)));
    plot.mark(at, 8, "Stones, under their holder's banner", pile_symbol(rgb(0xffb020)));
}

// The dead leave their places empty, so that a loss shows as a gap in the ranks.
void draw_ranks(Canvas& canvas, Waymark place, int places, int living, double pitch_px, Colour colour, bool down) {
    const int files = static_cast<int>(std::ceil(std::sqrt(places)));
    const int ranks = (places + files - 1) / files;
    const Line ground = rounded_box(box_round({}, ranks / 2.0 + 0.15, files / 2.0 + 0.15), 0.6);
    canvas.fill_and_stroke(placed(ground, place.at, pitch_px, place.along), down ? rgb(0xffe066) : white.faded(0.8),
                           {colour, 1});
    for (int soldier = 0; soldier < living; ++soldier) {
        const int rank = soldier / files;
        const int abreast = std::min(files, places - rank * files);
        const Pixel at = place.at + place.along * (((ranks - 1) / 2.0 - rank) * pitch_px) +
                         sideways(place.along) * ((soldier % files - (abreast - 1) / 2.0) * pitch_px);
        canvas.fill(circle(at, pitch_px * 0.4), colour);
    }
}

void draw_troop(Plot& plot, const Troop& troop, const TroopState& state) {
    if (state.soldiers <= 0 || !plot.shows(state.at)) return;
    const Colour colour = owner_colour(troop.owner_id);
    const bool down = state.pose == Pose::KnockedDown;
    const int full = std::max(troop.kind.soldiers, state.soldiers);
    const int places = std::min(full, most_soldiers_drawn);
    const int living = static_cast<int>(std::ceil(static_cast<double>(state.soldiers) * places / full));
    const double pitch_px = std::max(plot.px(soldier_pitch_m), 2.4);
    const Waymark place{plot.at(state.at), unit({state.facing.x, state.facing.z})};
    draw_ranks(plot.canvas, place, places, living, pitch_px, colour, down);
    plot.legend.explain(
        down ? "Troop knocked down" : fmt::format("Troop of owner {}", troop.owner_id),
        [colour, down](Canvas& canvas, Pixel at) { draw_ranks(canvas, {at, {0, 1}}, 9, 9, 5, colour, down); });
    const double radius = pitch_px * std::ceil(std::sqrt(places)) / 2;
    plot.labels.keep_clear(box_round(place.at, radius, radius));
    std::string detail = state.soldiers < full ? fmt::format("{}/{}", state.soldiers, full) : "";
    if (state.pose == Pose::CrewPush) detail = "pushing";
    plot.labels.add({.text = troop.id,
                     .detail = std::move(detail),
                     .at = place.at,
                     .clearance_px = radius + 1,
                     .font = {11, true},
                     .colour = colour,
                     .reach_px = 45});
}

void draw_cross(Canvas& canvas, Pixel at) {
    const std::array arms{placed({{-1, -1}, {1, 1}}, at, 2.6), placed({{-1, 1}, {1, -1}}, at, 2.6)};
    canvas.stroke(arms, {white.faded(0.8), 3.4});
    canvas.stroke(arms, {danger, 1.7});
}

void draw_aftermath(Plot& plot, const RockfallFrame& frame) {
    const Pen trail_pen{ink.faded(0.4), 1.2};
    for (const std::vector<Vec2>& trail : frame.trails) {
        plot.canvas.stroke(plot.line(trail), trail_pen);
        plot.legend.explain("Boulder's path", line_sample(trail_pen));
    }
    for (const Vec2 dust : frame.dust) {
        plot.canvas.fill(circle(plot.at(dust), std::max(plot.px(1.6), 6.0)), dust_colour);
        plot.legend.explain("Dust", [](Canvas& canvas, Pixel at) { canvas.fill(circle(at, 8), dust_colour); });
    }
    for (const Casualty& casualty : frame.casualties) {
        plot.canvas.stroke(Line{plot.at(casualty.from), plot.at(casualty.at)}, {danger.faded(0.22), 1});
        draw_cross(plot.canvas, plot.at(casualty.at));
        plot.labels.keep_clear(box_round(plot.at(casualty.at), 3, 3));
        plot.legend.explain("Soldier killed and flung", draw_cross);
    }
}

void draw_boulder(Plot& plot, const BoulderState& boulder) {
    const double radius = std::max(plot.px(boulder.body.radius_m), 3.5) * (1 - 0.7 * boulder.sunk_share());
    const bool flying = boulder.body.airborne;
    const Colour colour = boulder.settled ? rubble_colour : granite_colour;
    plot.mark(level(boulder.body.position), radius,
              boulder.settled ? "Rubble" : (flying ? "Boulder in the air" : "Boulder"),
              [flying, colour](Canvas& canvas, Pixel at, double size) {
                  size = std::min(size, 40.0) * (flying ? 0.8 : 1);
                  if (flying) canvas.fill(circle(at + Pixel{0.7, 0.7} * size, size), ink.faded(0.3));
                  canvas.fill_and_stroke(circle(at, size), colour, {white, 1});
                  canvas.fill(circle(at - Pixel{0.3, 0.3} * size, size * 0.3), white.faded(0.35));
              });
}

// Traps stay where they are, so the first frame alone names them.
void name_traps(Plot& plot, std::span<const Trap> traps) {
    for (const Trap& trap : traps) {
        plot.labels.add({.text = trap.id, .at = plot.at(trap.release), .clearance_px = 9, .rank = 1});
    }
}

Picture frame_picture(Plot plot, const RockfallSetup& setup, const RockfallFrame& frame) {
    const RockfallState& state = frame.state;
    for (std::size_t trap = 0; trap < state.traps.size(); ++trap)
        draw_telegraph(plot, setup.traps[trap], state.traps[trap]);
    draw_aftermath(plot, frame);
    for (std::size_t troop = 0; troop < state.troops.size(); ++troop)
        draw_troop(plot, setup.troops[troop], state.troops[troop]);
    for (std::size_t trap = 0; trap < state.traps.size(); ++trap) draw_pile(plot, setup.traps[trap], state.traps[trap]);
    for (const BoulderState& boulder : state.boulders) draw_boulder(plot, boulder);
    std::size_t labels_left_out = 0;
    return std::move(plot).labelled(labels_left_out);
}

}  // namespace
}  // namespace draw

Picture film_of(const Battlefield& battlefield, const RockfallFilm& film) {
    using namespace draw;
    Legend legend;
    const Plot stage = stage_of(battlefield, film, legend);
    std::vector<ContactTile> tiles;
    for (const RockfallFrame& frame : film.frames) {
        Plot plot = stage;
        if (tiles.empty()) name_traps(plot, film.setup.traps);
        tiles.push_back({frame_picture(std::move(plot), film.setup, frame),
                         frame_heading(tiles.size(), seconds_in(frame.state.tick)), frame.caption});
    }
    const MapFrame& map = battlefield.map.frame;
    const Vec2 far_corner = stage.view.world_of({stage.view.box.right, stage.view.box.bottom});
    return tiled_page({.title = film.title,
                       .subtitles = {"Ground: " + ground_summary(battlefield.ground)},
                       .legend = legend.entries,
                       .px_per_m = stage.view.px_per_m},
                      tiles,
                      {fmt::format("Seen from above, from {} at the top left to {}, in {} coordinates.",
                                   map.text_of(stage.view.corner_m), map.text_of(far_corner), name_of(map.system))});
}

}  // namespace deadfall
