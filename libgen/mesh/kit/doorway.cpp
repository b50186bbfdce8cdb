#include "libgen/mesh/kit/doorway.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace deadfall {
namespace {

// The share of a doorway's height at which it is tried for a way through: above any sill, and below any arch.
constexpr double waist = 0.25;

// The parts that lie within the wall's width and are either across the way or fixed to one that is, as a handle is.
std::set<std::size_t> leaf_parts_of(const Model& model) {
    constexpr std::size_t most_parts = 256;
    std::map<std::size_t, Extent> parts;
    for (const ModelFace& face : model.faces) parts.try_emplace(face.part);
    if (parts.size() > most_parts) return {};
    for (auto& entry : parts) {
        entry.second = extent_of(model, [&](const ModelFace& face) { return face.part == entry.first; });
    }
    // A trim round the opening has the same bounds as a door, but nothing in the middle of the way.
    std::set<std::size_t> in_the_way;
    for (const ModelFace& face : model.faces) {
        const auto& [a, b, c] = face.corners;
        const auto [left, right] = std::minmax({a.position.x, b.position.x, c.position.x});
        const auto [low, high] = std::minmax({a.position.y, b.position.y, c.position.y});
        const double reach = model.size.x / 20;
        if (left < reach && right > -reach && low < model.size.y * (waist + 0.1) && high > model.size.y * waist) {
            in_the_way.insert(face.part);
        }
    }
    const double slack = model.size.x / 50;
    std::set<std::size_t> leaves;
    for (const auto& [leaf, outer] : parts) {
        if (!in_the_way.contains(leaf) || outer.high.x - outer.low.x > model.size.x * 0.9) continue;
        for (const auto& [part, inner] : parts) {
            if (inner.low.x >= outer.low.x - slack && inner.high.x <= outer.high.x + slack &&
                inner.high.y <= outer.high.y) {
                leaves.insert(part);
            }
        }
    }
    return leaves;
}

Model with_parts(Model model, const std::set<std::size_t>& parts, bool keep) {
    std::erase_if(model.faces, [&](const ModelFace& face) { return parts.contains(face.part) != keep; });
    return model;
}

// How far one can go from `from` towards `to` before `is_blocked` first holds. Nothing if it never does.
template <typename Blocked>
std::optional<double> clear_until(double from, double to, const Blocked& is_blocked) {
    constexpr int steps = 40;
    constexpr int halvings = 10;
    for (int step = 1; step <= steps; ++step) {
        double clear = from + (to - from) * (step - 1) / steps;
        double blocked = from + (to - from) * step / steps;
        if (!is_blocked(blocked)) continue;
        for (int halving = 0; halving < halvings; ++halving) {
            const double middle = (clear + blocked) / 2;
            (is_blocked(middle) ? blocked : clear) = middle;
        }
        return clear;
    }
    return std::nullopt;
}

// Straight between its points, which rise in both their numbers.
struct Stretching {
    std::vector<std::pair<double, double>> points;

    // Where a value goes, and by how much lengths grow there.
    [[nodiscard]] std::pair<double, double> at(double value) const {
        std::size_t next = 1;
        while (next + 1 < points.size() && value > points[next].first) ++next;
        const auto [from, from_m] = points[next - 1];
        const double rate = (points[next].second - from_m) / (points[next].first - from);
        return {from_m + (value - from) * rate, rate};
    }
};

}  // namespace

std::optional<DoorwayShape> doorway_in(const Model& model) {
    DoorwayShape shape{leaf_parts_of(model)};
    const Model frame = with_parts(model, shape.leaf_parts, false);
    const double y = model.size.y * waist;
    const auto blocked_across = [&](double x) { return front_at(frame, x, y).has_value(); };
    const auto headroom = [&](double x) {
        return clear_until(y, model.size.y, [&](double up) { return front_at(frame, x, up).has_value(); });
    };
    if (blocked_across(0)) return std::nullopt;
    const std::optional<double> left = clear_until(0, -model.size.x / 2, blocked_across);
    const std::optional<double> right = clear_until(0, model.size.x / 2, blocked_across);
    if (!left || !right || *right - *left < model.size.x / 10) return std::nullopt;
    const double quarter = (*right - *left) / 4;
    const std::optional<double> crown = headroom(*left + 2 * quarter);
    if (!crown) return std::nullopt;
    shape.left = *left;
    shape.right = *right;
    shape.crown = *crown;
    shape.shoulder =
        std::min({*crown, headroom(*left + quarter).value_or(*crown), headroom(*right - quarter).value_or(*crown)});
    return shape;
}

FittedDoorway fit_doorway(const Model& model, const DoorwayShape& shape, const DoorwaySizes& sizes) {
    constexpr double least_headroom_m = 2.1;
    const Vec3 size = model.size;
    const double natural = sizes.top_m / size.y;
    const double shoulder_m = std::max(shape.shoulder * natural, std::min(least_headroom_m, sizes.top_m * 0.95));
    const Stretching across{{{-size.x / 2, sizes.left_end_m},
                             {shape.left, -sizes.jamb_m},
                             {shape.right, sizes.jamb_m},
                             {size.x / 2, sizes.right_end_m}}};
    const Stretching upwards{{{0, 0}, {shape.shoulder, shoulder_m}, {size.y, sizes.top_m}}};
    const double through = size.z * natural > sizes.thickness_m ? sizes.thickness_m / size.z : natural;
    Model fitted = model;
    for (ModelFace& face : fitted.faces) {
        for (ModelVertex& corner : face.corners) {
            const auto [x_m, x_rate] = across.at(corner.position.x);
            const auto [y_m, y_rate] = upwards.at(corner.position.y);
            corner.position = {x_m, y_m, corner.position.z * through};
            if (corner.normal != Vec3{})
                corner.normal = Placement{.scale = {x_rate, y_rate, through}}.normal(corner.normal);
        }
    }
    FittedDoorway doorway{.frame = std::make_shared<const Model>(with_parts(fitted, shape.leaf_parts, false)),
                          .crown_m = upwards.at(shape.crown).first};
    fitted.name += "_leaf";
    if (!shape.leaf_parts.empty()) {
        doorway.leaf = std::make_shared<const Model>(with_parts(std::move(fitted), shape.leaf_parts, true));
    }
    return doorway;
}

}  // namespace deadfall
