// Marks the lint's findings where their entries lie.
#include <fmt/core.h>

#include <algorithm>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/battlefield/layers.hpp"
#include "libgen/io/document.hpp"

namespace deadfall::draw {
namespace {

constexpr std::size_t most_findings_marked = 200;
constexpr std::size_t most_findings_listed = 24;
constexpr Colour warning_colour = rgb(0xb45309);

// The points that a value gives: its own, or those of the line or thing that it is.
std::vector<Vec2> points_of(const Json& value, const MapFrame& frame) {
    std::vector<Vec2> points;
    const auto add = [&](const Json& point) {
        const bool is_point = point["x"].is_number() || point["z"].is_number() || point.at(1).is_number();
        if (const auto read = is_point ? game::read_point(point) : std::nullopt)
            points.push_back(frame.to_world(*read));
    };
    add(value);
    if (points.empty()) add(value["release"]);
    if (!points.empty()) return points;
    for (const std::string_view key : {"target", "position", "start"}) add(value[key]);
    for (const Json& waypoint : value["waypoints"].items()) add(waypoint);
    add(value["end"]);
    return points;
}

// Those of the nearest value at or above the pointer that has any. A whole list, or the whole map, has none.
std::vector<Vec2> place_of_finding(const BattlefieldMap& map, std::string_view pointer) {
    for (; std::count(pointer.begin(), pointer.end(), '/') > 1; pointer = pointer.substr(0, pointer.rfind('/'))) {
        const Json* value = value_at(map.source, pointer);
        // Only the entries of a top-level list lie on the map: a pair of numbers in `biome` is no place.
        const bool in_list = map.source[pointer.substr(1, pointer.find('/', 1) - 1)].is_list();
        if (value == nullptr || !in_list) continue;
        if (std::vector<Vec2> points = points_of(*value, map.frame); !points.empty()) return points;
    }
    return {};
}

// The first place that a message gives, as MapFrame::text_of() writes one.
std::optional<Vec2> place_named_in(std::string_view message, const MapFrame& frame) {
    for (const std::string_view bracket : split(message, '(')) {
        const std::vector<std::string_view> parts = split(bracket.substr(0, bracket.find(')')), ',');
        if (parts.size() != 2) continue;
        const auto x = parse_number(parts[0]);
        const auto z = parse_number(trimmed(parts[1]));
        if (x && z) return frame.to_world({*x, *z});
    }
    return std::nullopt;
}

// Where its number goes, or nothing if that does not show. A pointer names a whole road or river, so on a line it is
// the place that the message gives, and else the part nearest to the middle that shows.
std::optional<Vec2> anchor_of(const Plot& plot, const std::vector<Vec2>& points, std::optional<Vec2> named) {
    if (points.empty()) return std::nullopt;
    const Route line = route_through(points);
    if (named && points.size() > 1) {
        const Vec2 on_line = point_along(line, nearest_on_route(line, *named).along_m);
        return plot.shows(on_line, 0) ? std::optional(on_line) : std::nullopt;
    }
    constexpr int tries = 33;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const int from_middle = attempt % 2 == 0 ? attempt / 2 : -(attempt + 1) / 2;
        const Vec2 point = point_along(line, line.length_m * (0.5 + from_middle / (tries - 1.0)));
        if (plot.shows(point, 0)) return point;
    }
    return std::nullopt;
}

void mark_finding(Plot& plot, const Diagnostic& finding, const std::vector<Vec2>& points, Vec2 anchor,
                  std::size_t number) {
    const bool is_error = finding.severity == Severity::Error;
    const Colour colour = is_error ? deep_danger : warning_colour;
    const double radius = symbol_px(plot) * 1.7;
    if (points.size() > 1) plot.canvas.stroke(plot.line(points), {colour.faded(0.6), 1.5, 3, 4});
    plot.mark(anchor, radius, is_error ? "Error" : "Warning", [colour](Canvas& canvas, Pixel at, double size) {
        canvas.stroke(closed(circle(at, size)), {white, 5});
        canvas.stroke(closed(circle(at, size)), {colour, 2.5});
    });
    plot.labels.add({.text = fmt::format("{} {}", number, finding.rule.name()),
                     .at = plot.at(anchor),
                     .clearance_px = radius + 2,
                     .font = {12, true},
                     .colour = white,
                     .plate = colour,
                     .rank = -1,
                     .reach_px = 160});
}

}  // namespace

std::vector<std::string> draw_findings(Plot& plot, const BattlefieldMap& map, const Diagnostics& findings) {
    std::vector<std::string> notes;
    std::size_t marked = 0;
    std::size_t unmarked = 0;
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        for (const Diagnostic& finding : findings) {
            if (finding.severity != severity) continue;
            const std::vector<Vec2> points = place_of_finding(map, finding.pointer);
            const std::optional<Vec2> anchor = marked < most_findings_marked
                                                   ? anchor_of(plot, points, place_named_in(finding.message, map.frame))
                                                   : std::nullopt;
            if (!anchor) {
                ++unmarked;
                continue;
            }
            mark_finding(plot, finding, points, *anchor, ++marked);
            if (marked > most_findings_listed) continue;
            // The page names the ground already.
            const std::string message = finding.message.substr(0, finding.message.rfind(" (ground: "));
            notes.push_back(
                printable(fmt::format("{}. {} at {}: {}.", marked, name_of(severity), finding.pointer, message)));
        }
    }
    if (marked > most_findings_listed)
        notes.push_back(fmt::format("Only the first {} marks are listed.", most_findings_listed));
    if (unmarked > 0)
        notes.push_back(fmt::format("Not marked: {} with no place in this view.", counted(unmarked, "finding")));
    if (marked + unmarked == 0) notes.emplace_back("The lint finds no error or warning.");
    return notes;
}

}  // namespace deadfall::draw
