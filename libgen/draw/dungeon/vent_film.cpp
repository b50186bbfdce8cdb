#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/draw/dungeon/symbols.hpp"
#include "libgen/draw/dungeon/vent_section.hpp"
#include "libgen/draw/film.hpp"
#include "libgen/draw/tiles.hpp"
#include "libgen/sim/vent/film.hpp"

namespace deadfall {
namespace draw {
namespace {

constexpr double plan_width_px = 150;
constexpr double plan_px_per_m = 6;
constexpr double rule_px = 2;

void draw_plan_tiles(Plot& plot, const Dungeon& dungeon, int floor) {
    const Vec2 far_corner = plot.view.world_of({plot.view.box.right, plot.view.box.bottom});
    const SquareRange range = squares_under(dungeon, {plot.view.corner_m, far_corner});
    for (int z = range.first.z; z <= range.last.z; ++z) {
        for (int x = range.first.x; x <= range.last.x; ++x) {
            const Tile tile = dungeon.tile({x, floor, z});
            if (!is_open(tile)) continue;
            const Footprint area = dungeon.footprint(Square{x, floor, z});
            plot.canvas.fill(snapped(plot.box(area.min, area.max)), is_room(tile) ? room_colour : corridor_colour);
        }
    }
}

void draw_plan_duct(Plot& plot, const Dungeon& dungeon, const Duct& duct, int floor) {
    for (std::size_t step = 1; step < duct.path.size(); ++step) {
        const Square from = duct.path[step - 1];
        const Square to = duct.path[step];
        if (from.floor != floor || to.floor != floor) continue;
        const std::array ends{level(dungeon.centre_m(from)), level(dungeon.centre_m(to))};
        plot.canvas.stroke(plot.line(ends), {rust_colour, plot.px(crawl.width_m)});
    }
}

void draw_plan_vent(Plot& plot, const Dungeon& dungeon, const PlannedVent& vent, const VentState& state) {
    const Pixel at = plot.at(level(dungeon.centre_m(vent.foot)));
    if (state.armed) {
        const Pen pen{danger, 1.2, 3, 4};
        plot.canvas.stroke(closed(circle(at, plot.px(vent_figures::spring_range_m))), pen);
        plot.legend.explain(fmt::format("Springs within {} m", decimal(vent_figures::spring_range_m)),
                            line_sample(pen));
    }
    vent_symbol(state.armed)(plot.canvas, at, 5);
    for (const AmbushMember& member : state.members) {
        if (!member.in_world()) continue;
        plot.canvas.fill_and_stroke(circle(plot.at(level(member.at_m)), 3.5), monster_colour, {ink, 1});
    }
}

// The party's floor from above: a section alone cannot show how far in front of the cut, or behind it, things are.
Picture plan_of(const Dungeon& dungeon, const Plan& plan, const VentFrame& frame, const Cut& cut, Legend& legend) {
    const Vec2 half = Vec2{plan_width_px, section_height_px} / (2 * plan_px_per_m);
    const Vec2 party = level(frame.party.at_m);
    const Vec2 middle = level(dungeon.centre_m(cut.through));
    // Centred on the cut, but shifted as far as it takes to keep the party in sight.
    const Vec2 slack = half * 0.7;
    const Vec2 centre{std::clamp(middle.x, party.x - slack.x, party.x + slack.x),
                      std::clamp(middle.z, party.z - slack.z, party.z + slack.z)};
    Plot plot(centre - half, centre + half, plan_px_per_m, rock_colour, legend);
    draw_plan_tiles(plot, dungeon, frame.party.floor);
    if (frame.party.duct.valid())
        draw_plan_duct(plot, dungeon, dungeon.ducts[frame.party.duct.index()], frame.party.floor);

    const Vec2 along = (cut.along_x ? Vec2{1, 0} : Vec2{0, 1}) * section_reach_m;
    const std::array ends{middle - along, middle + along};
    const Pen cut_pen{rgb(0x7f8793), 1};
    plot.canvas.stroke(plot.line(ends), cut_pen);
    legend.explain("Line of the section", line_sample(cut_pen));
    if (frame.vent.valid() && cut.through.floor == frame.party.floor) {
        draw_plan_vent(plot, dungeon, plan.vents[frame.vent.index()], frame.state);
    }
    plot.canvas.fill_and_stroke(circle(plot.at(party), 4), party_colour, {white, 1.2});
    plot.canvas.fill(PixelBox{0, 0, plan_width_px, 22}, rock_colour);
    const std::string where =
        frame.party.floor == dungeon.floor_count() ? "The loft" : fmt::format("Floor {}", frame.party.floor);
    plot.canvas.text({6, 12}, where + " from above", {{11}, white, Align::left});
    return std::move(plot).unlabelled();
}

}  // namespace
}  // namespace draw

Picture film_of(const Dungeon& dungeon, const VentFilm& film) {
    using namespace draw;
    Legend legend;
    std::vector<ContactTile> tiles;
    double px_per_m = 0;
    for (const VentFrame& frame : film.frames) {
        const Cut cut = cut_for(dungeon, film.plan, frame);
        const Picture section = section_of(dungeon, film.plan, frame, cut, legend);
        px_per_m = section.views.front().px_per_m;
        Canvas canvas(section.width + static_cast<int>(rule_px + plan_width_px), section.height, paper);
        canvas.paste(section, 0, 0);
        canvas.paste(plan_of(dungeon, film.plan, frame, cut, legend), section.width + static_cast<int>(rule_px), 0);
        tiles.push_back(
            {std::move(canvas).finished(), frame_heading(tiles.size(), seconds_in(frame.tick)), frame.caption});
    }
    return tiled_page(
        {.title = film.title,
         .subtitles = {"Each frame is a section through the party or its vent, beside a plan of the party's floor"},
         .legend = legend.entries,
         .px_per_m = px_per_m},
        tiles, {"The scale is that of the sections."});
}

}  // namespace deadfall
