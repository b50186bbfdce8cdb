#pragma once

#include <string_view>
#include <vector>

#include "libgen/draw/labels.hpp"
#include "libgen/draw/page.hpp"

namespace deadfall::draw {

// Paints round a point, at a radius in pixels.
using Symbol = std::function<void(Canvas&, Pixel, double)>;

// Layers explain what they draw as they draw it, so a legend lists exactly what the picture holds.
struct Legend {
    std::vector<LegendEntry> entries;

    // Only the first entry with this text is kept.
    void explain(std::string_view text, Sample sample);
};

// One map or floor while it is being drawn, on a canvas of its own.
struct Plot {
    // Shows the box from `low_m` to `high_m`, rounded to whole pixels.
    Plot(Vec2 low_m, Vec2 high_m, double px_per_m, Colour background, Legend& shared_legend);

    [[nodiscard]] Pixel at(Vec2 point) const { return view.pixel_of(point); }
    [[nodiscard]] double px(double metres) const { return metres * view.px_per_m; }
    [[nodiscard]] PixelBox box(Vec2 low, Vec2 high) const { return {at(low).x, at(low).y, at(high).x, at(high).y}; }
    [[nodiscard]] Line line(std::span<const Vec2> points) const { return line_in(view, points); }
    // Whether something of this size there could show.
    [[nodiscard]] bool shows(Vec2 point, double radius_px = 20) const {
        return view.box.grown(radius_px).contains(at(point));
    }
    [[nodiscard]] bool shows(const Line& drawn) const { return !clipped(drawn, view.box).empty(); }
    // Draws a symbol that no label may cover, and explains it in the legend.
    void mark(Vec2 point, double radius_px, std::string_view meaning, const Symbol& symbol);

    // Draws the labels, and adds to `labels_left_out` those that found no place.
    [[nodiscard]] Picture labelled(std::size_t& labels_left_out) &&;
    [[nodiscard]] Picture unlabelled() &&;

    View view;
    Canvas canvas;
    Labels labels;
    Legend& legend;
};

// Pastes a finished plot with its top left corner at `corner`, and frames it with coordinates.
void mount(Canvas& canvas, const Picture& plot, Pixel corner, const Axes& axes);

}  // namespace deadfall::draw
