#pragma once

#include <span>
#include <vector>

#include "libgen/core/geometry.hpp"

// The plane geometry that layouts are composed with, before there is any ground.
namespace deadfall::compose {

// Everything within `radius_m` of a segment. A disc has both ends the same.
struct Capsule {
    Vec2 from;
    Vec2 to;
    double radius_m = 0;
};

[[nodiscard]] constexpr Capsule disc(Vec2 centre, double radius_m) { return {centre, centre, radius_m}; }

// Space that is spoken for. Gaps are negative inside it, and very large when it is empty.
class ReservedSpace {
public:
    void add(const Capsule& capsule) { capsules_.push_back(capsule); }
    void add(std::span<const Vec2> line, double radius_m);
    void add(const ReservedSpace& other, double margin_m = 0);

    [[nodiscard]] double gap_m(Vec2 point) const;
    // The lesser of that and `most_m`, which is the quicker to find the lower `most_m` is.
    [[nodiscard]] double gap_up_to_m(Vec2 point, double most_m) const;
    [[nodiscard]] double gap_m(const Capsule& capsule) const;
    // The direction in which the gap grows, judged over `span_m` so that it turns smoothly.
    [[nodiscard]] Vec2 outward(Vec2 point, double span_m) const;
    // The part within `radius_m` of the point, for many questions about one neighbourhood.
    [[nodiscard]] ReservedSpace near(Vec2 point, double radius_m) const;

private:
    std::vector<Capsule> capsules_;
};

// Where two segments cross, as a share of the first. Negative if they do not.
[[nodiscard]] double crossing_share(Vec2 from, Vec2 to, Vec2 other_from, Vec2 other_to);

// A line with its corners cut `times` over (Chaikin, 1974). The ends stay where they are.
[[nodiscard]] std::vector<Vec2> smoothed(std::vector<Vec2> line, int times);

// The point of the line that is nearest to `point`.
[[nodiscard]] Vec2 nearest_on_line(std::span<const Vec2> line, Vec2 point);

// In whole degrees from +x towards +z, as a `rotation` is written.
[[nodiscard]] double rotation_deg_of(Vec2 direction);

// Turned from +x towards +z.
[[nodiscard]] Vec2 turned(Vec2 vector, double angle_rad);

}  // namespace deadfall::compose
