#include "libgen/draw/dungeon/route.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/draw/dungeon/labels.hpp"
#include "libgen/draw/dungeon/symbols.hpp"
#include "libgen/draw/spacing.hpp"

namespace deadfall::draw {
namespace {

// The line moved to its right, so that a way out and the same way back show as two lanes.
Line kept_right(const Line& line, double by_px) {
    Line lane;
    Pixel before;
    for (std::size_t index = 1; index < line.size(); ++index) {
        if (span_of(line[index] - line[index - 1]) < 1e-6) continue;
        const Pixel side = sideways(unit(line[index] - line[index - 1]));
        const double cosine = side.x * before.x + side.y * before.y;
        // A corner is mitred, unless the route turns back on itself there.
        if (!lane.empty() && cosine > -0.3) {
            lane.back() = line[index - 1] + (side + before) * (by_px / (1 + cosine));
        } else {
            lane.push_back(line[index - 1] + side * by_px);
        }
        lane.push_back(line[index] + side * by_px);
        before = side;
    }
    return lane;
}

// An arrowhead that would touch an earlier one waits until it is clear.
void paint_route(Canvas& canvas, const Line& line, double weight, double first_arrow_px) {
    constexpr int steps_between_arrows = 7;
    const double arrow_px = weight * 2.2;
    canvas.stroke(line, {route_colour, weight});
    Spacing spacing(canvas.bounds(), arrow_px * 4);
    int steps_to_go = 0;
    for (const Waymark& place : waymarks_of(line, first_arrow_px, arrow_px * 2)) {
        if (--steps_to_go > 0 || !spacing.is_free(place.at)) continue;
        steps_to_go = steps_between_arrows;
        spacing.take(place.at);
        canvas.fill(placed({{1.2, 0}, {-1, 1}, {-0.5, 0}, {-1, -1}}, place.at, arrow_px, place.along), route_colour);
    }
}

struct Stop {
    Square at;
    std::string text;
};

// Nothing where the cause is the lack of a way, which has no one place.
std::optional<Stop> stop_of(const Dungeon& dungeon, const Blockage& blockage) {
    switch (blockage.kind) {
        case Blockage::Kind::StartCovered:
        case Blockage::Kind::Covered:
            return Stop{dungeon.furniture[blockage.first.index()].at, "no room to stand"};
        case Blockage::Kind::Gap:
            return Stop{blockage.at, fmt::format("gap of {} m", decimal(blockage.gap_m))};
        case Blockage::Kind::Locked:
            return Stop{dungeon.locks[blockage.lock.index()].door, "key out of reach"};
        case Blockage::Kind::NoPlay:
            return Stop{blockage.at, "no play gets through"};
        case Blockage::Kind::NoWay:
        case Blockage::Kind::Unexplained:
            break;
    }
    return std::nullopt;
}

void mark_stop(std::span<Plot> plots, const Dungeon& dungeon, const Stop& stop, std::string heading) {
    const Symbol ring = [](Canvas& canvas, Pixel at, double radius) {
        canvas.stroke(closed(circle(at, radius - 1.5)), {white, 4.5});
        canvas.stroke(closed(circle(at, radius - 1.5)), {danger, 2.5});
    };
    if (!dungeon.contains(stop.at)) return;
    Plot& plot = plots[static_cast<std::size_t>(stop.at.floor)];
    const Vec2 at = level(dungeon.centre_m(stop.at));
    const double radius = std::max(plot.px(dungeon.square_m) * 0.75, 13.0);
    plot.mark(at, radius, "What stops the party", ring);
    plot.labels.add({.text = std::move(heading),
                     .detail = stop.text,
                     .at = plot.at(at),
                     .clearance_px = radius,
                     .font = {12, true},
                     .colour = white,
                     .plate = danger,
                     .rank = VentRank,
                     .reach_px = 150});
}

// Empty where the party only passes.
std::string deed_at(const Dungeon& dungeon, const Waypoint& point) {
    if (point.key.valid()) return "take " + dungeon.keys[point.key.index()].id;
    if (point.spends.valid()) return "spend " + dungeon.locks[point.spends.index()].key;
    if (point.lever.valid()) return "throw " + dungeon.levers[point.lever.index()].id;
    return point.drop.valid() ? "fall" : "";
}

}  // namespace

Walk walk_of(const Dungeon& dungeon) {
    Walk walk{.stranding = find_stranding(dungeon)};
    if (walk.stranding) return walk;
    walk.to_goal = shortest_play(dungeon);
    if (!walk.to_goal) walk.blockages = find_blockages(dungeon);
    return walk;
}

std::string walk_text(const Dungeon& dungeon, const Walk& walk) {
    if (walk.stranding) return "This play strands the party: " + walk.stranding->play;
    if (!walk.to_goal) return "There is no route from the start to the goal";
    std::vector<std::string> deeds;
    for (const Waypoint& point : walk.to_goal->route) {
        if (point.key.valid()) deeds.push_back("fetches " + dungeon.keys[point.key.index()].id);
        if (point.lever.valid()) deeds.push_back("throws " + dungeon.levers[point.lever.index()].id);
    }
    return fmt::format("The route from the start to the goal is {:.0f} m long{}{}", length_m(walk.to_goal->route),
                       deeds.empty() ? "" : ", and " + joined(deeds, ", then "),
                       walk.to_goal->shortest ? "" : ". There are too many plays to prove it the shortest");
}

void draw_route(std::span<Plot> plots, const Walk& walk, double square_px) {
    if (!walk.stranding && !walk.to_goal) return;
    const PartyRoute& route = walk.stranding ? walk.stranding->route : walk.to_goal->route;
    const double weight = std::clamp(square_px * 0.16, 1.2, 3.5);
    const auto plot_index = [&](std::size_t step) {
        return std::min(static_cast<std::size_t>(route[step].floor), plots.size() - 1);
    };
    for (std::size_t first = 0, last = 0; first < route.size(); first = ++last) {
        while (last + 1 < route.size() && plot_index(last + 1) == plot_index(first)) ++last;
        Plot& plot = plots[plot_index(first)];
        Line line;
        for (std::size_t step = first; step <= last; ++step) line.push_back(plot.at(level(route[step].at_m)));
        paint_route(plot.canvas, kept_right(line, weight * 1.1), weight, weight * 10);
        plot.labels.avoid(line, weight * 4);
        plot.legend.explain(
            walk.stranding ? "Play that strands the party" : "Route to the goal",
            [](Canvas& canvas, Pixel at) { paint_route(canvas, {at - Pixel{14, 0}, at + Pixel{14, 0}}, 2.5, 14); });
    }
}

void shade_cut_off_rooms(std::span<Plot> plots, const Dungeon& dungeon, std::span<const Blockage> blockages) {
    if (blockages.empty()) return;
    const Rooms rooms = find_rooms(dungeon);
    for (const Blockage& blockage : blockages) {
        for (const Target& target : blockage.cut_off) {
            if (target.kind != Target::Kind::Room) continue;
            Plot& plot = plots[static_cast<std::size_t>(target.at.floor)];
            for (const Square square : rooms.squares_of(RoomId(target.index))) {
                const Footprint area = dungeon.footprint(square);
                plot.canvas.fill(plot.box(area.min, area.max), cut_off_colour);
            }
            plot.legend.explain("Room that is cut off", on_patch(cut_off_colour));
        }
    }
}

void mark_blockages(std::span<Plot> plots, const Dungeon& dungeon, std::span<const Blockage> blockages) {
    for (const Blockage& blockage : blockages) {
        if (const std::optional<Stop> stop = stop_of(dungeon, blockage)) mark_stop(plots, dungeon, *stop, "BLOCKED");
    }
}

void mark_stranding(std::span<Plot> plots, const Dungeon& dungeon, const Stranding& stranding) {
    int number = 0;
    for (const Waypoint& point : stranding.route) {
        const std::string deed = deed_at(dungeon, point);
        if (deed.empty() || point.floor >= dungeon.floor_count()) continue;
        Plot& plot = plots[static_cast<std::size_t>(point.floor)];
        plot.labels.add({.text = fmt::format("{}. {}", ++number, deed),
                         .at = plot.at(level(point.at_m)),
                         .clearance_px = 14,
                         .font = {12, true},
                         .colour = white,
                         .plate = route_colour,
                         .rank = EndRank,
                         .reach_px = 120});
    }
    if (stranding.shut_lock.valid()) {
        mark_stop(plots, dungeon, {dungeon.locks[stranding.shut_lock.index()].door, "can never be opened"}, "STRANDED");
    } else if (!stranding.route.empty()) {
        const Waypoint& last = stranding.route.back();
        mark_stop(plots, dungeon, {dungeon.square_at(level(last.at_m), last.floor), "no way leads on"}, "STRANDED");
    }
}

}  // namespace deadfall::draw
