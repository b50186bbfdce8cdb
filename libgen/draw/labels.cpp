#include "libgen/draw/labels.hpp"

#include <algorithm>
#include <array>

namespace deadfall::draw {
namespace {

constexpr double cell_px = 2;
constexpr std::uint8_t taken = 255;
constexpr std::uint8_t busy = 1;
constexpr double widest_label_px = 190;
constexpr Font detail_font{11};
// Covering nothing but busy ground is as bad as straying this far.
constexpr double busy_cost_px = 130;
constexpr double crossing_cost_px = 45;
constexpr double stray_step_px = 9;
constexpr double slide_step_px = 3;
// More could not be read, and the rest would be tried in vain.
constexpr std::size_t most_labels = 2000;

// From the best side for a label to the worst.
constexpr std::array<Pixel, 12> sides{
    {{1, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {0.5, -1}, {-0.5, -1}, {0.5, 1}, {-0.5, 1}}};

struct CellRange {
    Cell first;
    Cell last;
};

// The box must overlap the area.
CellRange cells_under(const PixelBox& box, const PixelBox& area) {
    const PixelBox within = overlap_of(box, area).moved({-area.left, -area.top});
    const auto cell = [](double x, double y) {
        return Cell{static_cast<int>(x / cell_px), static_cast<int>(y / cell_px)};
    };
    return {cell(within.left, within.top), cell(within.right, within.bottom)};
}

Line leader_of(const Label& label, const PixelBox& box) {
    const Pixel end{std::clamp(label.at.x, box.left, box.right), std::clamp(label.at.y, box.top, box.bottom)};
    return {label.at + unit(end - label.at) * label.clearance_px, end};
}

// The places to try at one remove from what a label names, each with the cost of straying there. A label with no mark
// slides about the spot; any other stands beside its mark.
template <typename Try>
void for_each_place(const Label& label, Pixel half, int ring, const Try& try_place) {
    if (label.clearance_px > 0) {
        const double gap = label.clearance_px + cell_px + 1 + ring * stray_step_px;
        double cost = ring * stray_step_px;
        for (const Pixel side : sides) {
            try_place(label.at + Pixel{side.x * half.x, side.y * half.y} + unit(side) * gap, cost);
            cost += 0.4;
        }
        return;
    }
    for (int down = -ring; down <= ring; ++down) {
        for (int across = -ring; across <= ring; across += down == -ring || down == ring ? 1 : 2 * ring) {
            const Pixel step = Pixel{static_cast<double>(across), static_cast<double>(down)} * slide_step_px;
            try_place(label.at + step, span_of(step));
        }
    }
}

}  // namespace

Labels::Labels(const PixelBox& area)
    : area_(area),
      weights_(static_cast<int>(area.width() / cell_px) + 2, static_cast<int>(area.height() / cell_px) + 2) {}

void Labels::add(Label label) { add_first_to_fit({std::move(label)}); }

void Labels::add_first_to_fit(std::vector<Label> forms) {
    std::erase_if(forms, [&](const Label& form) { return form.text.empty() || !area_.contains(form.at); });
    if (!forms.empty()) labels_.push_back(std::move(forms));
}

void Labels::mark(const PixelBox& box, std::uint8_t weight) {
    if (!box.overlaps(area_)) return;
    const auto [first, last] = cells_under(box, area_);
    for (int z = first.z; z <= last.z; ++z) {
        for (int x = first.x; x <= last.x; ++x) weights_[{x, z}] = std::max(weights_[{x, z}], weight);
    }
}

void Labels::mark(const Line& line, double width_px, std::uint8_t weight) {
    for (const Line& stretch : clipped(line, area_)) {
        for (const Waymark& step : waymarks_of(stretch, 0, std::max(cell_px, width_px / 2))) {
            mark(box_round(step.at, width_px / 2, width_px / 2), weight);
        }
    }
}

void Labels::keep_clear(const PixelBox& box) { mark(box, taken); }

void Labels::keep_clear(const Line& line, double width_px) { mark(line, width_px, taken); }

void Labels::avoid(const PixelBox& box) { mark(box, busy); }

void Labels::avoid(const Line& line, double width_px) { mark(line, width_px, busy); }

bool Labels::crosses_a_mark(const Label& label, const PixelBox& box) const {
    // The label's own mark keeps a square clear, whose corners lie beyond its radius.
    const double own_px = label.clearance_px * 0.5 + 2 * cell_px;
    const std::vector<Waymark> steps = waymarks_of(leader_of(label, box), own_px, 2 * cell_px);
    return std::any_of(steps.begin(), steps.end(), [&](const Waymark& step) {
        return area_.contains(step.at) && weights_[cells_under(box_round(step.at, 0, 0), area_).first] == taken;
    });
}

double Labels::cost_of(const Label& label, const PixelBox& box) const {
    if (!area_.contains({box.left, box.top}) || !area_.contains({box.right, box.bottom})) return no_place;
    const double place_cost = label.place_cost ? label.place_cost(box) : 0;
    if (place_cost == no_place) return no_place;
    const auto [first, last] = cells_under(box, area_);
    int busy_cells = 0;
    for (int z = first.z; z <= last.z; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            if (weights_[{x, z}] == taken) return no_place;
            busy_cells += weights_[{x, z}];
        }
    }
    return place_cost + busy_cost_px * busy_cells / ((last.x - first.x + 1) * (last.z - first.z + 1)) +
           (label.clearance_px > 0 && crosses_a_mark(label, box) ? crossing_cost_px : 0);
}

std::optional<PixelBox> Labels::best_place(const Label& label, Pixel half) const {
    const double step_px = label.clearance_px > 0 ? stray_step_px : slide_step_px;
    std::optional<PixelBox> best;
    double best_cost = no_place;
    for (int ring = 0; ring * step_px <= std::min(label.reach_px, best_cost); ++ring) {
        for_each_place(label, half, ring, [&](Pixel middle, double straying) {
            const PixelBox box = box_round(middle, half.x, half.y);
            const double cost = straying < best_cost ? straying + cost_of(label, box) : no_place;
            if (cost >= best_cost) return;
            best = box;
            best_cost = cost;
        });
    }
    return best;
}

bool Labels::place(Canvas& canvas, const Label& label) {
    const bool plated = label.plate.opacity > 0;
    const std::string text = shortened(label.text, label.font, widest_label_px);
    const std::string detail = shortened(label.detail, detail_font, widest_label_px);
    const double text_px = std::ceil(label.font.height_px());
    const double detail_px = detail.empty() ? 0 : std::ceil(detail_font.height_px());
    const std::optional<PixelBox> box =
        best_place(label, {std::max(width_of(text, label.font), width_of(detail, detail_font)) / 2 + (plated ? 5 : 1.5),
                           (text_px + detail_px) / 2 + (plated ? 2.5 : 1)});
    if (!box) return false;

    const Line leader = leader_of(label, *box);
    if (label.clearance_px > 0 && span_of(leader[1] - leader[0]) > stray_step_px) {
        canvas.stroke(leader, {label.halo, 3});
        canvas.stroke(leader, {plated ? mixed(label.plate, ink, 0.4) : label.colour, 1.3});
        avoid(leader, 6);
    }
    if (plated) canvas.fill_and_stroke(rounded_box(*box, 5), label.plate, {label.halo, 1});
    const Colour halo = plated ? no_colour : label.halo;
    const Pixel middle{box->middle().x, std::round(box->middle().y - detail_px / 2 - text_px / 2) + text_px / 2};
    canvas.text(middle, text, {label.font, label.colour, Align::centre, halo});
    canvas.text(middle + Pixel{0, (text_px + detail_px) / 2}, detail, {detail_font, label.colour, Align::centre, halo});
    keep_clear(*box);
    return true;
}

std::size_t Labels::draw(Canvas& canvas) {
    std::stable_sort(labels_.begin(), labels_.end(),
                     [](const auto& a, const auto& b) { return a.front().rank < b.front().rank; });
    std::size_t tried = 0;
    std::size_t left_out = 0;
    for (const std::vector<Label>& forms : labels_) {
        const bool drawn = ++tried <= most_labels && std::any_of(forms.begin(), forms.end(), [&](const Label& form) {
            return place(canvas, form);
        });
        if (!drawn && !forms.front().optional) ++left_out;
    }
    return left_out;
}

}  // namespace deadfall::draw
