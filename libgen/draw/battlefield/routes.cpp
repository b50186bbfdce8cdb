// The routes between a map's bases, as the navigation grid gives them.
#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/draw/battlefield/layers.hpp"
#include "libgen/trial/marching_ways.hpp"

namespace deadfall::draw {
namespace {

constexpr Pen foot_route_pen{rgb(0x14213d), 2.4};
constexpr Pen detour_pen{rgb(0x7a2e00), 2, 6, 5};
// A way round forests that is longer by less than this share is the same route to the eye.
constexpr double least_detour_share = 0.02;

void draw_route_line(Plot& plot, const Route& route, const Pen& pen, std::string_view meaning) {
    const Line line = plot.line(route.points);
    if (!plot.shows(line)) return;
    plot.canvas.stroke(line, {white.faded(0.7), 4.5});
    plot.canvas.stroke(line, pen);
    plot.labels.avoid(line, 4);
    plot.legend.explain(meaning, line_sample(pen));
}

void mark_barrier(Plot& plot, const Barrier& barrier, bool only_delays) {
    const Colour colour = only_delays ? rgb(0xb45309) : danger;
    plot.mark(barrier.at, symbol_px(plot), only_delays ? "Structure to break through" : "What cuts a route",
              [colour](Canvas& canvas, Pixel at, double radius) {
                  canvas.fill_and_stroke(circle(at, radius), colour, {white, radius / 4});
                  canvas.fill(box_round(at, radius * 0.6, radius * 0.2), white);
              });
}

// Draws its barrier or breach too. Returns a phrase for the page.
std::string describe_route(Plot& plot, const BaseRoute& route, const MapFrame& frame) {
    const std::optional<Barrier>& barrier = route.march ? route.march->breach : route.barrier;
    std::string place;
    if (barrier) {
        mark_barrier(plot, *barrier, route.march.has_value());
        place = fmt::format("{} at {}", barrier->what, frame.text_of(barrier->at));
    }
    if (!route.march) return barrier ? "cut by " + place : "only by raft";
    return decimal(route.march->route.length_m, 0) + " m" + (barrier ? ", through " + place : "");
}

}  // namespace

std::vector<std::string> draw_routes(Plot& plot, const BattlefieldMap& map, const Navigation& navigation) {
    const std::vector<BaseRoute> on_foot = routes_between_bases(navigation, map, {});
    const std::vector<BaseRoute> round_forests =
        map.forests.empty() ? on_foot : routes_between_bases(navigation, map, {.enters_forests = false});
    if (on_foot.empty()) return {"No route is drawn, since fewer than two players have a base."};
    std::vector<bool> differs;
    for (std::size_t pair = 0; pair < on_foot.size(); ++pair) {
        const std::optional<March>& direct = on_foot[pair].march;
        const std::optional<March>& detour = round_forests[pair].march;
        differs.push_back(direct &&
                          (!detour || detour->route.length_m > (1 + least_detour_share) * direct->route.length_m));
        if (differs.back() && detour) draw_route_line(plot, detour->route, detour_pen, "Route round forests");
        if (direct) draw_route_line(plot, direct->route, foot_route_pen, "Route between bases");
    }
    std::vector<std::string> notes;
    for (std::size_t pair = 0; pair < on_foot.size(); ++pair) {
        const BaseRoute& route = on_foot[pair];
        std::string note = fmt::format("Player {} to player {}: {}.", route.from_player, route.to_player,
                                       describe_route(plot, route, map.frame));
        if (differs[pair])
            note += " For troops that forests bar: " + describe_route(plot, round_forests[pair], map.frame) + ".";
        notes.push_back(std::move(note));
    }
    return notes;
}

}  // namespace deadfall::draw
