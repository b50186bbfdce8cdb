#include "libgen/draw/before_and_after.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/canvas.hpp"
#include "libgen/draw/overview.hpp"

namespace deadfall {
namespace draw {
namespace {

constexpr std::size_t most_changes_listed = 30;
constexpr double change_line_px = 26;
constexpr double banner_px = 44;
constexpr double edge_px = 28;
constexpr double ring_px = 17;
constexpr double badge_px = 10;
// Two of this size fit the picture limit either way round, with the list.
constexpr int largest_half_px = limits::picture_side_px / 2 - 500;

// In the order of Change::Kind.
constexpr std::array change_colours{rgb(0x12803c), rgb(0xc81e1e), rgb(0x1456d8), rgb(0xa21caf)};

Colour colour_of(const Change& change) { return change_colours.at(static_cast<std::size_t>(change.kind)); }

void draw_badge(Canvas& canvas, Pixel at, std::size_t number, Colour colour) {
    canvas.fill_and_stroke(circle(at, badge_px), colour, {white, 1.5});
    canvas.text(at, std::to_string(number), {{number < 100 ? 12.0 : 8.0, true}, white, Align::centre});
}

// Nothing if the place is on no floor of this picture, or off its edge.
std::optional<Pixel> pixel_in(const Picture& half, Pixel corner, const std::optional<MapPlace>& place) {
    if (!place || place->floor < 0 || place->floor >= std::ssize(half.views)) return std::nullopt;
    const View& view = half.views[static_cast<std::size_t>(place->floor)];
    const Pixel at = view.pixel_of(place->at_m);
    return view.box.grown(1).contains(at) ? std::optional(at + corner) : std::nullopt;
}

void mark_changes(Canvas& canvas, const Picture& half, Pixel corner, std::span<const Change> changes, bool is_after) {
    canvas.text(corner + Pixel{edge_px, -banner_px / 3}, is_after ? "AFTER" : "BEFORE", {{22, true}, soft_ink});
    canvas.paste(half, static_cast<int>(corner.x), static_cast<int>(corner.y));
    // Several changes to one thing share a ring, and their numbers stand in a row.
    std::vector<Pixel> ringed;
    for (std::size_t index = 0; index < changes.size(); ++index) {
        const Change& change = changes[index];
        const std::optional<Pixel> at = pixel_in(half, corner, is_after ? change.new_place : change.old_place);
        if (!at) continue;
        const Pen pen{colour_of(change), 3};
        const std::optional<Pixel> from = pixel_in(half, corner, change.old_place);
        if (is_after && from && change.old_place->floor == change.new_place->floor && span_of(*at - *from) > ring_px) {
            const Pixel along = unit(*at - *from);
            const Line trail{*from, *at - along * ring_px};
            canvas.stroke(trail, {white, 6});
            canvas.stroke(trail, pen);
            canvas.fill(placed({{0, 0}, {-1.4, 0.8}, {-1.4, -0.8}}, trail.back(), 9, along), pen.colour);
        }
        const auto sharing = static_cast<double>(std::ranges::count(ringed, *at));
        if (sharing == 0) {
            canvas.stroke(closed(circle(*at, ring_px)), {white, 6});
            canvas.stroke(closed(circle(*at, ring_px)), pen);
        }
        if (index >= most_changes_listed) continue;
        ringed.push_back(*at);
        draw_badge(canvas, *at + Pixel{ring_px + sharing * 2 * badge_px, -ring_px}, index + 1, pen.colour);
    }
}

Picture compose_halves(const Picture& before, const Picture& after, std::span<const Change> changes) {
    const bool stacked = before.width > before.height * 1.3;
    const Pixel second =
        stacked ? Pixel{0, before.height + 2 * banner_px} : Pixel{static_cast<double>(before.width), banner_px};
    const double list_top = std::max(before.height + banner_px, second.y + after.height) + change_line_px;
    const std::size_t listed = std::min(changes.size(), most_changes_listed);
    const bool has_footnote = changes.empty() || listed < changes.size();
    const double lines = static_cast<double>(listed + (has_footnote ? 1 : 0));
    Canvas canvas(std::max(before.width, static_cast<int>(second.x) + after.width),
                  static_cast<int>(list_top + lines * change_line_px), paper);
    mark_changes(canvas, before, {0, banner_px}, changes, false);
    mark_changes(canvas, after, second, changes, true);
    Pixel line{edge_px + badge_px, list_top};
    for (std::size_t index = 0; index < listed; ++index, line.y += change_line_px) {
        draw_badge(canvas, line, index + 1, colour_of(changes[index]));
        canvas.text(line + Pixel{2 * badge_px, 0}, changes[index].text, {{15}});
    }
    if (has_footnote) {
        canvas.text(line,
                    changes.empty() ? "Nothing changed."
                                    : fmt::format("{} more are ringed with no number.", changes.size() - listed),
                    {{15}, soft_ink});
    }
    return std::move(canvas).finished();
}

template <typename Map>
Picture half_of(const Map& map) {
    Picture overview = overview_of(map);
    return std::max(overview.width, overview.height) <= largest_half_px ? std::move(overview)
                                                                        : thumbnail_of(map, largest_half_px);
}

}  // namespace
}  // namespace draw

Picture before_and_after(const Dungeon& old_map, const Dungeon& new_map, std::span<const Change> changes) {
    return draw::compose_halves(draw::half_of(old_map), draw::half_of(new_map), changes);
}

Picture before_and_after(const Battlefield& old_map, const Battlefield& new_map, std::span<const Change> changes) {
    return draw::compose_halves(draw::half_of(old_map), draw::half_of(new_map), changes);
}

}  // namespace deadfall
