#include "libgen/draw/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "libgen/core/portable_math.hpp"

namespace deadfall::draw {
namespace {

Pixel turned(double turns) {
    const Vec2 way = portable::heading(turns * 2 * portable::pi);
    return {way.x, way.z};
}

// The shares of the segment at which it enters and leaves the box (Liang and Barsky).
std::optional<std::pair<double, double>> shares_within(Pixel from, Pixel to, const PixelBox& box) {
    double enters = 0;
    double leaves = 1;
    const auto narrow = [&](double start, double step, double low, double high) {
        if (step == 0) return start >= low && start <= high;
        const double at_low = (low - start) / step;
        const double at_high = (high - start) / step;
        enters = std::max(enters, std::min(at_low, at_high));
        leaves = std::min(leaves, std::max(at_low, at_high));
        return enters <= leaves;
    };
    const Pixel step = to - from;
    if (!std::isfinite(step.x) || !std::isfinite(step.y)) return std::nullopt;
    if (!narrow(from.x, step.x, box.left, box.right) || !narrow(from.y, step.y, box.top, box.bottom)) {
        return std::nullopt;
    }
    return std::pair{enters, leaves};
}

}  // namespace

Pixel unit(Pixel step) {
    const Vec2 way = normalized(Vec2{step.x, step.y});
    return {way.x, way.z};
}

PixelBox overlap_of(const PixelBox& a, const PixelBox& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
}

PixelBox snapped(const PixelBox& box) {
    return {std::round(box.left), std::round(box.top), std::round(box.right), std::round(box.bottom)};
}

Line outline_of(const PixelBox& box) {
    return {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
}

Line rounded_box(const PixelBox& box, double radius) {
    Line outline = outline_of(box);
    const Pixel start{box.left, box.middle().y};
    outline.insert(outline.begin(), start);
    outline.push_back(start);
    return with_round_corners(outline, radius);
}

Line circle(Pixel middle, double radius) {
    // Enough sides to stay within a tenth of a pixel of the true circle.
    const int sides = radius > 0 ? static_cast<int>(std::min(8 + 7 * std::sqrt(radius), 360.0)) : 0;
    Line outline;
    const Pixel turn = turned(1.0 / std::max(sides, 1));
    Pixel way{1, 0};
    for (int side = 0; side < sides; ++side) {
        outline.push_back(middle + way * radius);
        way = way * turn.x + sideways(way) * turn.y;
    }
    return outline;
}

Line capsule(Pixel from, Pixel to, double radius) {
    Line outline = circle({}, radius);
    const Pixel along = to - from;
    for (Pixel& point : outline) point = point + (point.x * along.x + point.y * along.y > 0 ? to : from);
    return outline;
}

Line star(Pixel middle, double radius) {
    Line outline;
    for (int corner = 0; corner < 10; ++corner) {
        outline.push_back(middle + turned(corner / 10.0 - 0.25) * (corner % 2 == 0 ? radius : radius * 0.46));
    }
    return outline;
}

Line placed(Line shape, Pixel at, double size, Pixel along) {
    for (Pixel& point : shape) point = at + (along * point.x + sideways(along) * point.y) * size;
    return shape;
}

Line closed(Line outline) {
    if (!outline.empty()) outline.push_back(outline.front());
    return outline;
}

Line with_round_corners(const Line& line, double radius) {
    if (line.size() < 3) return line;
    constexpr int steps = 5;
    Line smooth{line.front()};
    for (std::size_t index = 1; index + 1 < line.size(); ++index) {
        const Pixel corner = line[index];
        const Pixel back = line[index - 1] - corner;
        const Pixel ahead = line[index + 1] - corner;
        if (back.x * ahead.y == back.y * ahead.x) {
            smooth.push_back(corner);
            continue;
        }
        const double reach = std::min({radius, span_of(back) / 2, span_of(ahead) / 2});
        for (int step = 0; step <= steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            smooth.push_back(corner +
                             (unit(back) * ((1 - share) * (1 - share)) + unit(ahead) * (share * share)) * reach);
        }
    }
    smooth.push_back(line.back());
    return smooth;
}

Line line_in(const View& view, std::span<const Vec2> points) {
    Line line;
    line.reserve(points.size());
    for (const Vec2 point : points) line.push_back(view.pixel_of(point));
    return line;
}

std::vector<Line> clipped(const Line& line, const PixelBox& box) {
    // Rounding can throw the cut end of a very long segment far from the box.
    const auto held = [&](Pixel at) {
        return Pixel{std::min(std::max(at.x, box.left), box.right), std::min(std::max(at.y, box.top), box.bottom)};
    };
    std::vector<Line> stretches;
    bool carries_on = false;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Pixel from = line[index - 1];
        const Pixel step = line[index] - from;
        const auto shares = shares_within(from, line[index], box);
        if (shares) {
            if (!carries_on) stretches.push_back({held(from + step * shares->first)});
            stretches.back().push_back(held(from + step * shares->second));
        }
        carries_on = shares && shares->second == 1;
    }
    return stretches;
}

std::vector<Line> dashes_of(const Line& line, double dash, double gap) {
    if (line.empty()) return {};
    std::vector<Line> dashes{{line.front()}};
    bool inked = true;
    double to_change = dash;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Pixel along = unit(line[index] - line[index - 1]);
        double left = span_of(line[index] - line[index - 1]);
        while (left > to_change) {
            left -= to_change;
            if (!inked) dashes.emplace_back();
            dashes.back().push_back(line[index] - along * left);
            inked = !inked;
            to_change = inked ? dash : gap;
        }
        to_change -= left;
        if (inked) dashes.back().push_back(line[index]);
    }
    return dashes;
}

std::vector<Waymark> waymarks_of(const Line& line, double first, double spacing) {
    std::vector<Waymark> marks;
    double to_next = first;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Pixel along = unit(line[index] - line[index - 1]);
        double left = span_of(line[index] - line[index - 1]);
        while (left > to_next) {
            left -= to_next;
            marks.push_back({line[index] - along * left, along});
            to_next = spacing;
        }
        to_next -= left;
    }
    return marks;
}

}  // namespace deadfall::draw
