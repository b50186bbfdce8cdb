#pragma once

#include <functional>
#include <string>
#include <vector>

#include "libgen/draw/canvas.hpp"

// What surrounds a drawing: title, legend, scale bar, notes, and coordinates along a view's edges.
namespace deadfall::draw {

// Paints a symbol round the given point, within legend_sample_box.
using Sample = std::function<void(Canvas&, Pixel)>;
inline constexpr PixelBox legend_sample_box{-16, -10, 16, 10};

struct LegendEntry {
    std::string text;
    Sample sample;
};

struct PagePlan {
    std::string title;
    std::vector<std::string> subtitles;
    std::vector<LegendEntry> legend;
    double body_width_px = 0;
    double body_height_px = 0;
    double px_per_m = 0;  // for the scale bar; 0 for none
    PixelBox spare;       // a part of the body that is left empty, which the legend takes if it fits
};

// The most that a body may measure each way, which leaves room for the rest within the picture size limit.
inline constexpr double largest_body_px = 7600;

class Page {
public:
    explicit Page(const PagePlan& plan);

    [[nodiscard]] Canvas& canvas() { return canvas_; }
    // The body's top left corner, on a whole pixel.
    [[nodiscard]] Pixel origin() const { return layout_.origin; }
    // `notes` go at the foot of the page.
    [[nodiscard]] Picture finished(const std::vector<std::string>& notes = {}) &&;

private:
    struct Layout {
        double width = 0;
        double height = 0;
        Pixel origin;
        Pixel legend_corner;
        double legend_column_px = 0;
        std::size_t legend_rows = 1;
        std::vector<std::string> subtitle_lines;
    };
    static Layout layout_of(const PagePlan& plan);

    Layout layout_;
    Canvas canvas_;
    double notes_left_px_ = 0;
};

// The room that draw_axes() needs to the left of a view and below it.
inline constexpr double axis_left_px = 50;
inline constexpr double axis_below_px = 26;

// Coordinates in which `zero_m` is (0, 0) and one unit is `unit_m` long.
struct Axes {
    Vec2 zero_m;
    double unit_m = 1;
    double least_step = 0;  // 1 where only whole numbers mean anything
};

void draw_axes(Canvas& canvas, const View& view, const Axes& axes);

// The least of 1, 2, 5, 10, 20 and so on, or their tenths and hundredths, that is at least `least`.
[[nodiscard]] double round_step(double least);

// The note for labels that found no place; none if all did.
[[nodiscard]] std::vector<std::string> crowding_note(std::size_t labels_left_out);

// A legend sample on a patch of the ground that the symbol is usually seen against.
[[nodiscard]] Sample on_patch(Colour ground, Sample sample = {});
[[nodiscard]] Sample line_sample(const Pen& pen);

}  // namespace deadfall::draw
