#include "libgen/draw/page.hpp"

#include <algorithm>
#include <cmath>

#include "libgen/core/text.hpp"

namespace deadfall::draw {
namespace {

constexpr double margin_px = 24;
constexpr double narrowest_page_px = 760;
constexpr double title_px = 42;
constexpr double subtitle_px = 21;
constexpr double legend_row_px = 26;
constexpr double footer_px = 50;
// A body wider than this for its height, or than a screen, has its legend beneath it.
constexpr double widest_beside_legend = 1.25;
constexpr double screen_width_px = 1700;
constexpr Font title_font{26, true};
constexpr Font body_font{14};
constexpr Font small_font{12};

std::string length_text(double metres) {
    return metres >= 1000 ? decimal(metres / 1000) + " km" : decimal(metres, 3) + " m";
}

// Returns where it ends.
double draw_scale_bar(Canvas& canvas, Pixel start, double px_per_m) {
    constexpr double shortest_px = 90;
    constexpr int parts = 4;
    const double metres = round_step(shortest_px / px_per_m);
    const double length_px = std::round(metres * px_per_m);
    const double left = canvas.text(start, "0", {body_font}).right + 7;
    const PixelBox bar{std::round(left), start.y - 4, std::round(left) + length_px, start.y + 4};
    canvas.fill(bar, ink);
    for (int part = 1; part < parts; part += 2) {
        canvas.fill(PixelBox{bar.left + std::round(length_px * part / parts), bar.top + 1,
                             bar.left + std::round(length_px * (part + 1) / parts) - 1, bar.bottom - 1},
                    white);
    }
    return canvas.text({bar.right + 7, start.y}, length_text(metres), {body_font}).right;
}

// Calls `mark` with each round value from `low` to `high`, and its text.
template <typename Mark>
void for_each_tick(double low, double high, double step, const Mark& mark) {
    for (auto count = static_cast<long long>(std::ceil(low / step)); static_cast<double>(count) * step <= high;
         ++count) {
        const double value = static_cast<double>(count) * step;
        mark(value, decimal(value, 3));
    }
}

}  // namespace

double round_step(double least) {
    double decade = 0.001;
    while (decade * 5 < least && decade < 1e15) decade *= 10;
    return least <= decade ? decade : (least <= 2 * decade ? 2 * decade : 5 * decade);
}

Page::Layout Page::layout_of(const PagePlan& plan) {
    Layout layout;
    for (const LegendEntry& entry : plan.legend) {
        const double needed = legend_sample_box.width() + width_of(entry.text, body_font) + 26;
        layout.legend_column_px = std::max(layout.legend_column_px, std::ceil(needed));
    }
    const double body_width = std::ceil(plan.body_width_px);
    const double body_height = std::ceil(plan.body_height_px);
    const double legend_height = static_cast<double>(plan.legend.size()) * legend_row_px;
    const bool within = layout.legend_column_px < plan.spare.width() && legend_height < plan.spare.height();
    const bool beside = !within && !plan.legend.empty() &&
                        body_width < std::min(widest_beside_legend * body_height, screen_width_px) &&
                        legend_height < body_height;
    layout.width = std::max(narrowest_page_px, body_width + 2 * margin_px + (beside ? layout.legend_column_px + 8 : 0));
    for (const std::string& subtitle : plan.subtitles) {
        for (std::string& line : wrapped(subtitle, body_font, layout.width - 2 * margin_px, 2)) {
            layout.subtitle_lines.push_back(std::move(line));
        }
    }
    layout.origin = {margin_px,
                     margin_px + title_px + static_cast<double>(layout.subtitle_lines.size()) * subtitle_px + 4};
    layout.height = layout.origin.y + body_height + footer_px;
    if (within || beside) {
        layout.legend_corner =
            layout.origin + (within ? Pixel{plan.spare.left, plan.spare.top} : Pixel{body_width + 22, 0});
        layout.legend_rows = plan.legend.size();
    } else if (!plan.legend.empty()) {
        const auto columns = std::max<std::size_t>(
            1, static_cast<std::size_t>((layout.width - 2 * margin_px + 16) / layout.legend_column_px));
        layout.legend_corner = layout.origin + Pixel{0, body_height + 14};
        layout.legend_rows = (plan.legend.size() + columns - 1) / columns;
        layout.height += static_cast<double>(layout.legend_rows) * legend_row_px + 14;
    }
    return layout;
}

Page::Page(const PagePlan& plan)
    : layout_(layout_of(plan)),
      canvas_(static_cast<int>(layout_.width), static_cast<int>(layout_.height), paper),
      notes_left_px_(margin_px) {
    canvas_.text({margin_px, margin_px + 12}, shortened(plan.title, title_font, layout_.width - 2 * margin_px),
                 {title_font});
    double y = margin_px + title_px + 1;
    for (const std::string& line : layout_.subtitle_lines) {
        canvas_.text({margin_px, y}, line, {body_font, soft_ink});
        y += subtitle_px;
    }
    for (std::size_t index = 0; index < plan.legend.size(); ++index) {
        const std::size_t column = index / layout_.legend_rows;
        const Pixel at =
            layout_.legend_corner +
            Pixel{static_cast<double>(column) * layout_.legend_column_px + legend_sample_box.right,
                  static_cast<double>(index % layout_.legend_rows) * legend_row_px + legend_sample_box.bottom};
        canvas_.clip_to(legend_sample_box.moved(at));
        plan.legend[index].sample(canvas_, at);
        canvas_.clip_to(canvas_.bounds());
        canvas_.text(at + Pixel{legend_sample_box.right + 9, 0}, plan.legend[index].text, {body_font});
    }
    if (plan.px_per_m > 0) {
        notes_left_px_ = draw_scale_bar(canvas_, {margin_px, layout_.height - footer_px / 2}, plan.px_per_m) + 28;
    }
}

Picture Page::finished(const std::vector<std::string>& notes) && {
    canvas_.clip_to(canvas_.bounds());
    const std::vector<std::string> lines =
        wrapped(joined(notes, " "), small_font, layout_.width - margin_px - notes_left_px_, 2);
    constexpr double line_px = 16;
    double y = layout_.height - footer_px / 2 - (static_cast<double>(lines.size()) - 1) * line_px / 2;
    for (const std::string& line : lines) {
        canvas_.text({notes_left_px_, y}, line, {small_font, soft_ink});
        y += line_px;
    }
    return std::move(canvas_).finished();
}

void draw_axes(Canvas& canvas, const View& view, const Axes& axes) {
    constexpr double least_gap_px = 62;
    constexpr double tick_px = 5;
    const PixelBox& box = view.box;
    const double step = round_step(std::max(axes.least_step, least_gap_px / (view.px_per_m * axes.unit_m)));
    const Vec2 low = (view.corner_m - axes.zero_m) / axes.unit_m;
    const Vec2 high = (view.world_of({box.right, box.bottom}) - axes.zero_m) / axes.unit_m;
    const auto pixel_at = [&](double value) { return view.pixel_of(axes.zero_m + Vec2{value, value} * axes.unit_m); };
    canvas.clip_to(canvas.bounds());
    for_each_tick(low.x, high.x, step, [&](double value, const std::string& text) {
        const double x = std::floor(pixel_at(value).x);
        canvas.fill(PixelBox{x, box.bottom, x + 1, box.bottom + tick_px}, soft_ink);
        if (x + width_of(text, small_font) / 2 > box.right + 14) return;
        canvas.text({x, box.bottom + 15}, text, {small_font, soft_ink, Align::centre});
    });
    for_each_tick(low.z, high.z, step, [&](double value, const std::string& text) {
        const double y = std::floor(pixel_at(value).y);
        canvas.fill(PixelBox{box.left - tick_px, y, box.left, y + 1}, soft_ink);
        canvas.text({box.left - tick_px - 3, y}, text, {small_font, soft_ink, Align::right});
    });
}

std::vector<std::string> crowding_note(std::size_t labels_left_out) {
    if (labels_left_out == 0) return {};
    return {counted(labels_left_out, "label") + " had no room."};
}

Sample on_patch(Colour ground, Sample sample) {
    return [ground, sample = std::move(sample)](Canvas& canvas, Pixel at) {
        canvas.fill(rounded_box(legend_sample_box.moved(at), 4), ground);
        if (sample) sample(canvas, at);
    };
}

Sample line_sample(const Pen& pen) {
    return [pen](Canvas& canvas, Pixel at) { canvas.stroke(Line{at - Pixel{12, 0}, at + Pixel{12, 0}}, pen); };
}

}  // namespace deadfall::draw
