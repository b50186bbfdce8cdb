#include "libgen/draw/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"

namespace deadfall::draw {
namespace {

// Cover is exact across a row, and sampled this many times down it.
constexpr int samples_per_row = 8;
// Sorting an edge into a row costs about as much as painting this many pixels.
constexpr double edge_cost_px = 24;
constexpr double farthest_px = 1e12;

struct Edge {
    double top = 0;
    double bottom = 0;
    double x_at_top = 0;
    double slope = 0;
    int winding = 0;
};

struct Crossing {
    double x = 0;
    int winding = 0;
};

// In order of their tops. An outline with a point beyond all measure is left out.
std::vector<Edge> edges_of(std::span<const Line> outlines, const PixelBox& clip) {
    const auto measurable = [](Pixel at) { return std::abs(at.x) < farthest_px && std::abs(at.y) < farthest_px; };
    std::vector<Edge> edges;
    for (const Line& outline : outlines) {
        if (!std::all_of(outline.begin(), outline.end(), measurable)) continue;
        for (std::size_t index = 0; index < outline.size(); ++index) {
            Pixel from = outline[index];
            Pixel to = outline[(index + 1) % outline.size()];
            const int winding = from.y < to.y ? 1 : -1;
            if (winding < 0) std::swap(from, to);
            if (to.y - from.y < 1e-9 || to.y <= clip.top || from.y >= clip.bottom) continue;
            edges.push_back({from.y, to.y, from.x, (to.x - from.x) / (to.y - from.y), winding});
        }
    }
    std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.top < b.top; });
    return edges;
}

// The cover of one row of pixels, held as the change from each pixel to the next so that a span costs the same
// whatever its length. Whole numbers keep the sum exact in any order.
class RowCover {
public:
    explicit RowCover(const PixelBox& clip) : clip_(clip), changes_(static_cast<std::size_t>(clip.right) + 2) {}

    void sample(std::span<const Edge> edges, double y) {
        crossings_.clear();
        for (const Edge& edge : edges) {
            if (y < edge.top || y >= edge.bottom) continue;
            const double x = edge.x_at_top + (y - edge.top) * edge.slope;
            crossings_.push_back({std::clamp(x, clip_.left, clip_.right), edge.winding});
        }
        std::sort(crossings_.begin(), crossings_.end(), [](Crossing a, Crossing b) { return a.x < b.x; });
        int winding = 0;
        for (const Crossing crossing : crossings_) {
            if (winding == 0) change_at(crossing.x, 1);
            winding += crossing.winding;
            if (winding == 0) change_at(crossing.x, -1);
        }
    }

    // Calls `paint` with each covered pixel's column and cover, returns how many there were, and starts afresh.
    template <typename Paint>
    int drain(const Paint& paint) {
        int cover = 0;
        int painted = 0;
        for (std::size_t x = first_; x <= last_; ++x) {
            cover += std::exchange(changes_[x], 0);
            if (cover <= 0) continue;
            paint(static_cast<int>(x), cover / static_cast<double>(steps_per_px * samples_per_row));
            ++painted;
        }
        first_ = changes_.size();
        last_ = 0;
        return painted;
    }

private:
    static constexpr int steps_per_px = 256;

    void change_at(double x, int sign) {
        const int steps = static_cast<int>(x * steps_per_px);
        const auto column = static_cast<std::size_t>(steps / steps_per_px);
        changes_[column] += sign * (steps_per_px - steps % steps_per_px);
        changes_[column + 1] += sign * (steps % steps_per_px);
        first_ = std::min(first_, column);
        last_ = std::max(last_, column + 1);
    }

    PixelBox clip_;
    std::vector<int> changes_;
    std::vector<Crossing> crossings_;
    std::size_t first_ = changes_.size();
    std::size_t last_ = 0;
};

// A box for each segment, and a disc at each end and at each bend that would show a notch.
void add_stroke_outlines(const Line& line, double radius, const Line& disc, std::vector<Line>& outlines) {
    Pixel before;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Pixel from = line[index - 1];
        const Pixel to = line[index];
        const Pixel side = sideways(unit(to - from)) * radius;
        outlines.push_back({from - side, to - side, to + side, from + side});
        if (index == 1 || span_of(side - before) > 0.15) outlines.push_back(placed(disc, from, 1));
        before = side;
    }
    outlines.push_back(placed(disc, line.back(), 1));
}

Grid<std::uint8_t> halo_round(const Grid<std::uint8_t>& glyphs) {
    constexpr int reach = 2;
    Grid<std::uint8_t> halo(glyphs.width(), glyphs.height());
    for (int z = reach; z + reach < glyphs.height(); ++z) {
        for (int x = reach; x + reach < glyphs.width(); ++x) {
            const int cover = std::min(255, 2 * glyphs[{x, z}]);
            if (cover == 0) continue;
            for (int down = -reach; down <= reach; ++down) {
                for (int across = -reach; across <= reach; ++across) {
                    const int quarters = std::clamp(7 - across * across - down * down, 0, 4);
                    std::uint8_t& rim = halo[{x + across, z + down}];
                    rim = std::max(rim, static_cast<std::uint8_t>(cover * quarters / 4));
                }
            }
        }
    }
    return halo;
}

}  // namespace

Canvas::Canvas(int width, int height, Colour background) {
    if (std::min(width, height) < 1 || std::max(width, height) > limits::picture_side_px) {
        throw Error(fmt::format("a picture of {} x {} pixels cannot be drawn: a side is from 1 to {} pixels", width,
                                height, limits::picture_side_px));
    }
    picture_.width = width;
    picture_.height = height;
    clip_ = bounds();
    const auto row_bytes = static_cast<std::ptrdiff_t>(width) * 3;
    picture_.rgb.resize(static_cast<std::size_t>(row_bytes * height));
    for (int x = 0; x < width; ++x) blend(x, 0, background);
    for (int y = 1; y < height; ++y) std::copy_n(picture_.rgb.begin(), row_bytes, picture_.rgb.begin() + row_bytes * y);
}

PixelBox Canvas::bounds() const {
    return {0, 0, static_cast<double>(picture_.width), static_cast<double>(picture_.height)};
}

void Canvas::clip_to(const PixelBox& box) {
    clip_ = overlap_of(bounds(), snapped(box));
    if (!(clip_.width() > 0 && clip_.height() > 0)) clip_ = {};
}

void Canvas::charge(double pixels) {
    painted_px_ += pixels;
    if (painted_px_ <= most_painted_px) return;
    throw Error(fmt::format("too many shapes overlap to draw: a picture may paint {:.0f} million pixels in all",
                            most_painted_px / 1e6),
                "look for repeated or oversized entries in the map");
}

void Canvas::fill(const PixelBox& box, Colour colour) {
    const PixelBox shown = overlap_of(box, clip_);
    if (!(shown.width() > 0 && shown.height() > 0)) return;
    charge(shown.width() * shown.height());
    for (int y = static_cast<int>(shown.top); y < shown.bottom; ++y) {
        const double down = std::min<double>(y + 1, shown.bottom) - std::max<double>(y, shown.top);
        for (int x = static_cast<int>(shown.left); x < shown.right; ++x) {
            blend(x, y, colour, down * (std::min<double>(x + 1, shown.right) - std::max<double>(x, shown.left)));
        }
    }
}

void Canvas::fill(const Line& outline, Colour colour) { fill(std::span(&outline, 1), colour); }

void Canvas::fill(std::span<const Line> outlines, Colour colour) {
    const std::vector<Edge> edges = edges_of(outlines, clip_);
    if (edges.empty() || colour.opacity <= 0) return;
    RowCover row(clip_);
    std::vector<Edge> active;
    auto next = edges.begin();
    for (int y = static_cast<int>(std::max(clip_.top, next->top)); y < clip_.bottom; ++y) {
        std::erase_if(active, [y](const Edge& edge) { return edge.bottom <= y; });
        for (; next != edges.end() && next->top < y + 1; ++next) active.push_back(*next);
        if (active.empty() && next == edges.end()) break;
        charge(edge_cost_px * static_cast<double>(active.size()));
        for (int sample = 0; sample < samples_per_row; ++sample)
            row.sample(active, y + (sample + 0.5) / samples_per_row);
        charge(row.drain([&](int x, double cover) { blend(x, y, colour, cover); }));
    }
}

void Canvas::stroke(const Line& line, const Pen& pen) { stroke(std::span(&line, 1), pen); }

void Canvas::stroke(std::span<const Line> lines, const Pen& pen) {
    if (!(pen.width_px > 0) || pen.colour.opacity <= 0) return;
    // Outlines are painted in batches, so that memory does not grow with the length of the lines.
    constexpr std::size_t batch = 50'000;
    const double radius = std::min<double>(pen.width_px / 2, limits::picture_side_px);
    const Line disc = circle({}, radius);
    std::vector<Line> outlines;
    const auto add = [&](const Line& line) {
        add_stroke_outlines(line, radius, disc, outlines);
        if (outlines.size() > batch) fill(std::exchange(outlines, {}), pen.colour);
    };
    for (const Line& line : lines) {
        for (const Line& stretch : clipped(line, clip_.grown(radius + 1))) {
            if (pen.gap_px <= 0) {
                add(stretch);
                continue;
            }
            for (const Line& dash : dashes_of(stretch, pen.dash_px, pen.gap_px)) add(dash);
        }
    }
    fill(outlines, pen.colour);
}

void Canvas::fill_and_stroke(const Line& outline, Colour colour, const Pen& pen) {
    fill(outline, colour);
    stroke(closed(outline), pen);
}

void Canvas::stamp(const Grid<std::uint8_t>& cover, Cell corner, Colour colour) {
    for (int z = 0; z < cover.height(); ++z) {
        for (int x = 0; x < cover.width(); ++x) {
            const Cell at = corner + Cell{x, z};
            if (cover[{x, z}] == 0 || !clip_.contains({at.x + 0.5, at.z + 0.5})) continue;
            blend(at.x, at.z, colour, cover[{x, z}] / 255.0);
        }
    }
}

PixelBox Canvas::text(Pixel at, std::string_view words, const TextStyle& style) {
    const double width = width_of(words, style.font);
    const double lead = style.align == Align::left ? 0 : (style.align == Align::centre ? width / 2 : width);
    const Pixel corner{std::round(at.x - lead), std::round(at.y - style.font.height_px() / 2)};
    const PixelBox box = PixelBox{0, 0, width, style.font.height_px()}.moved(corner);
    if (words.empty() || !box.overlaps(clip_)) return box;
    const Grid<std::uint8_t> glyphs = glyphs_of(words, style.font);
    const Cell origin{static_cast<int>(corner.x) - glyph_margin_px, static_cast<int>(corner.y) - glyph_margin_px};
    if (style.halo.opacity > 0) stamp(halo_round(glyphs), origin, style.halo);
    stamp(glyphs, origin, style.colour);
    picture_.lettering.push_back({printable(words), box});
    return box;
}

void Canvas::paste(const Picture& other, int left, int top) {
    const Pixel corner{static_cast<double>(left), static_cast<double>(top)};
    const PixelBox whole{0, 0, static_cast<double>(other.width), static_cast<double>(other.height)};
    const PixelBox shown = overlap_of(whole.moved(corner), clip_);
    if (shown.width() <= 0) return;
    const auto first = static_cast<std::ptrdiff_t>(shown.left);
    for (auto y = static_cast<std::ptrdiff_t>(shown.top); y < static_cast<std::ptrdiff_t>(shown.bottom); ++y) {
        std::copy_n(other.rgb.begin() + ((y - top) * other.width + first - left) * 3,
                    static_cast<std::ptrdiff_t>(shown.width()) * 3,
                    picture_.rgb.begin() + (y * picture_.width + first) * 3);
    }
    for (const Lettering& line : other.lettering) picture_.lettering.push_back({line.text, line.box.moved(corner)});
    for (const View& view : other.views) note_view({view.box.moved(corner), view.corner_m, view.px_per_m});
}

}  // namespace deadfall::draw
