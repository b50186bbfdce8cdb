#include "libgen/draw/plot.hpp"

#include <algorithm>
#include <cmath>

namespace deadfall::draw {
namespace {

double whole_px(double px) { return px > 1 ? std::round(std::min(px, largest_body_px)) : 1; }

}  // namespace

void Legend::explain(std::string_view text, Sample sample) {
    if (std::none_of(entries.begin(), entries.end(), [&](const LegendEntry& entry) { return entry.text == text; })) {
        entries.push_back({std::string(text), std::move(sample)});
    }
}

Plot::Plot(Vec2 low_m, Vec2 high_m, double px_per_m, Colour background, Legend& shared_legend)
    : view{{0, 0, whole_px((high_m.x - low_m.x) * px_per_m), whole_px((high_m.z - low_m.z) * px_per_m)},
           low_m,
           px_per_m},
      canvas(static_cast<int>(view.box.right), static_cast<int>(view.box.bottom), background),
      labels(view.box),
      legend(shared_legend) {
    canvas.note_view(view);
}

void Plot::mark(Vec2 point, double radius_px, std::string_view meaning, const Symbol& symbol) {
    if (!shows(point, radius_px)) return;
    symbol(canvas, at(point), radius_px);
    labels.keep_clear(box_round(at(point), radius_px, radius_px));
    legend.explain(meaning, [symbol](Canvas& on, Pixel middle) { symbol(on, middle, legend_sample_box.bottom - 2); });
}

Picture Plot::labelled(std::size_t& labels_left_out) && {
    labels_left_out += labels.draw(canvas);
    return std::move(canvas).finished();
}

Picture Plot::unlabelled() && { return std::move(canvas).finished(); }

void mount(Canvas& canvas, const Picture& plot, Pixel corner, const Axes& axes) {
    View view = plot.views.front();
    view.box = view.box.moved(corner);
    canvas.clip_to(canvas.bounds());
    canvas.stroke(closed(outline_of(view.box.grown(0.5))), {ink, 1});
    canvas.paste(plot, static_cast<int>(corner.x), static_cast<int>(corner.y));
    draw_axes(canvas, view, axes);
}

}  // namespace deadfall::draw
