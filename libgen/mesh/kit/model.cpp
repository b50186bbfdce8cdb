#include "libgen/mesh/kit/model.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace deadfall {
namespace {

using Axis = double Vec3::*;

// Gives the place along `depth` of the face at (u, v) that lies furthest towards `sign`.
struct Sightline {
    Axis u;
    Axis v;
    Axis depth;
    double sign = 1;

    [[nodiscard]] std::optional<double> hit(const Model& model, Vec2 at) const {
        constexpr double on_an_edge = -1e-9;
        std::optional<double> nearest;
        for (const ModelFace& face : model.faces) {
            const auto corner = [&](std::size_t index) { return face.corners[index].position; };
            const auto flat = [&](std::size_t index) { return Vec2{corner(index).*u, corner(index).*v} - at; };
            const double area = cross(flat(1) - flat(0), flat(2) - flat(0));
            if (std::abs(area) < 1e-18) continue;
            const double first = cross(flat(1), flat(2)) / area;
            const double second = cross(flat(2), flat(0)) / area;
            const double third = 1 - first - second;
            if (std::min({first, second, third}) < on_an_edge) continue;
            const double place = first * corner(0).*depth + second * corner(1).*depth + third * corner(2).*depth;
            if (!nearest || place * sign > *nearest * sign) nearest = place;
        }
        return nearest;
    }

    [[nodiscard]] Silhouette silhouette(const Model& model) const {
        constexpr int samples = 11;
        const Vec3 low{-model.size.x / 2, 0, -model.size.z / 2};
        std::vector<double> places;
        for (int row = 0; row < samples; ++row) {
            for (int column = 0; column < samples; ++column) {
                const Vec2 at{low.*u + model.size.*u * (column + 0.5) / samples,
                              low.*v + model.size.*v * (row + 0.5) / samples};
                if (const std::optional<double> place = hit(model, at)) places.push_back(*place);
            }
        }
        std::ranges::sort(places);
        return {static_cast<double>(places.size()) / (samples * samples),
                places.empty() ? low.*depth + model.size.*depth / 2 : places[places.size() / 2]};
    }
};

constexpr Sightline from_above{&Vec3::x, &Vec3::z, &Vec3::y};
constexpr Sightline from_below{&Vec3::x, &Vec3::z, &Vec3::y, -1};
constexpr Sightline from_front{&Vec3::x, &Vec3::y, &Vec3::z};

ModelVertex vertex_between(const ModelVertex& from, const ModelVertex& to, double share) {
    const auto mix = [&](float a, float b) { return static_cast<float>(a + (b - a) * share); };
    ModelVertex vertex{.position = lerp(from.position, to.position, share),
                       .normal = lerp(from.normal, to.normal, share),
                       .colour = to_floats(lerp(from_floats(from.colour), from_floats(to.colour), share))};
    if (from.uv && to.uv) vertex.uv = {mix((*from.uv)[0], (*to.uv)[0]), mix((*from.uv)[1], (*to.uv)[1])};
    return vertex;
}

// Sutherland and Hodgman's clip, to the side of a plane that `sign` points to.
std::vector<ModelVertex> clipped(std::span<const ModelVertex> polygon, Axis axis, double plane, double sign) {
    std::vector<ModelVertex> kept;
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        const ModelVertex& from = polygon[at];
        const ModelVertex& to = polygon[(at + 1) % polygon.size()];
        const double from_side = (from.position.*axis - plane) * sign;
        const double to_side = (to.position.*axis - plane) * sign;
        if (from_side >= 0) kept.push_back(from);
        if (from_side * to_side < 0) kept.push_back(vertex_between(from, to, from_side / (from_side - to_side)));
    }
    return kept;
}

}  // namespace

Extent extent_of(const Model& model, const std::function<bool(const ModelFace&)>& counts) {
    Extent extent{{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    for (const ModelFace& face : model.faces) {
        if (!counts(face)) continue;
        for (const ModelVertex& corner : face.corners) {
            for (const Axis axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
                extent.low.*axis = std::min(extent.low.*axis, corner.position.*axis);
                extent.high.*axis = std::max(extent.high.*axis, corner.position.*axis);
            }
        }
    }
    return extent;
}

Model centred(Model model) {
    const auto [low, high] = extent_of(model, [](const ModelFace& /*face*/) { return true; });
    model.size = high - low;
    // Such a model has its origin on the floor below it, and in the wall behind it.
    const bool is_hung = low.y > 0 && low.y < model.size.y && low.z >= 0 && low.z < model.size.z && low.x < 0 &&
                         high.x > 0 && model.size.z < model.size.x / 2;
    model.hung_height = is_hung ? low.y : 0;
    return placed(std::move(model), {.origin = at_height(level(low + high) / -2, -low.y)});
}

Model turned_to_front(Model model, Vec2 front) {
    if (front.x != 0) std::swap(model.size.x, model.size.z);
    return placed(std::move(model), {.along = {front.z, front.x}});
}

Model placed(Model model, const Placement& placement) {
    for (ModelFace& face : model.faces) {
        for (ModelVertex& corner : face.corners) {
            corner.position = placement.point(corner.position);
            if (corner.normal != Vec3{}) corner.normal = placement.normal(corner.normal);
        }
    }
    return model;
}

Model notched(Model model, double left, double right, double top) {
    for (const ModelFace& face : std::exchange(model.faces, {})) {
        const auto keep = [&](const std::vector<ModelVertex>& polygon) {
            for (std::size_t at = 2; at < polygon.size(); ++at) {
                model.faces.push_back({{polygon[0], polygon[at - 1], polygon[at]}, face.material, face.part});
            }
        };
        keep(clipped(face.corners, &Vec3::x, left, -1));
        keep(clipped(face.corners, &Vec3::x, right, 1));
        keep(clipped(clipped(clipped(face.corners, &Vec3::x, left, 1), &Vec3::x, right, -1), &Vec3::y, top, 1));
    }
    return model;
}

std::optional<double> top_at(const Model& model, double x, double z) { return from_above.hit(model, {x, z}); }
std::optional<double> front_at(const Model& model, double x, double y) { return from_front.hit(model, {x, y}); }

Silhouette seen_from_above(const Model& model) { return from_above.silhouette(model); }
Silhouette seen_from_below(const Model& model) { return from_below.silhouette(model); }
Silhouette seen_from_front(const Model& model) { return from_front.silhouette(model); }

}  // namespace deadfall
