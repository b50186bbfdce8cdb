#include "libgen/generate/battlefield/reserved_space.hpp"

#include <algorithm>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"

namespace deadfall::compose {
namespace {

constexpr double no_neighbour_m = 1e9;

double between_segments_m(const Capsule& a, const Capsule& b) {
    if (crossing_share(a.from, a.to, b.from, b.to) >= 0) return 0;
    return std::min({distance_to_segment(a.from, b.from, b.to), distance_to_segment(a.to, b.from, b.to),
                     distance_to_segment(b.from, a.from, a.to), distance_to_segment(b.to, a.from, a.to)});
}

double gap_to_m(const Capsule& capsule, Vec2 point) {
    return distance_to_segment(point, capsule.from, capsule.to) - capsule.radius_m;
}

// A quick test, by the box round the capsule, that passes over most of those whose gap to the point is over `gap_m`.
bool is_plainly_beyond(const Capsule& capsule, Vec2 point, double gap_m) {
    constexpr double rounding_m = 1e-6;
    const Vec2 from = capsule.from - point;
    const Vec2 to = capsule.to - point;
    const double twice_off_x = std::abs(from.x + to.x) - std::abs(from.x - to.x);
    const double twice_off_z = std::abs(from.z + to.z) - std::abs(from.z - to.z);
    return std::max(twice_off_x, twice_off_z) > 2 * (gap_m + capsule.radius_m + rounding_m);
}

}  // namespace

void ReservedSpace::add(std::span<const Vec2> line, double radius_m) {
    if (line.size() == 1) add(disc(line.front(), radius_m));
    for (std::size_t leg = 1; leg < line.size(); ++leg) add({line[leg - 1], line[leg], radius_m});
}

void ReservedSpace::add(const ReservedSpace& other, double margin_m) {
    for (const Capsule& capsule : other.capsules_) add({capsule.from, capsule.to, capsule.radius_m + margin_m});
}

double ReservedSpace::gap_m(Vec2 point) const { return gap_up_to_m(point, no_neighbour_m); }

double ReservedSpace::gap_up_to_m(Vec2 point, double most_m) const {
    double least_m = std::min(most_m, no_neighbour_m);
    for (const Capsule& capsule : capsules_) {
        if (!is_plainly_beyond(capsule, point, least_m)) least_m = std::min(least_m, gap_to_m(capsule, point));
    }
    return least_m;
}

double ReservedSpace::gap_m(const Capsule& capsule) const {
    double least_m = no_neighbour_m;
    for (const Capsule& other : capsules_)
        least_m = std::min(least_m, between_segments_m(capsule, other) - other.radius_m);
    return least_m - capsule.radius_m;
}

Vec2 ReservedSpace::outward(Vec2 point, double span_m) const {
    return normalized(Vec2{gap_m(point + Vec2{span_m, 0}) - gap_m(point - Vec2{span_m, 0}),
                           gap_m(point + Vec2{0, span_m}) - gap_m(point - Vec2{0, span_m})});
}

ReservedSpace ReservedSpace::near(Vec2 point, double radius_m) const {
    ReservedSpace part;
    for (const Capsule& capsule : capsules_) {
        if (gap_to_m(capsule, point) <= radius_m) part.add(capsule);
    }
    return part;
}

double crossing_share(Vec2 from, Vec2 to, Vec2 other_from, Vec2 other_to) {
    const double turn = cross(to - from, other_to - other_from);
    if (turn == 0) return -1;
    const double share = cross(other_from - from, other_to - other_from) / turn;
    const double other_share = cross(other_from - from, to - from) / turn;
    return share <= 1 && other_share >= 0 && other_share <= 1 ? share : -1;
}

std::vector<Vec2> smoothed(std::vector<Vec2> line, int times) {
    for (int pass = 0; pass < times && line.size() > 2; ++pass) {
        std::vector<Vec2> cut{line.front()};
        for (std::size_t corner = 1; corner + 1 < line.size(); ++corner) {
            cut.push_back(lerp(line[corner], line[corner - 1], 0.25));
            cut.push_back(lerp(line[corner], line[corner + 1], 0.25));
        }
        cut.push_back(line.back());
        line = std::move(cut);
    }
    return line;
}

Vec2 nearest_on_line(std::span<const Vec2> line, Vec2 point) {
    Vec2 nearest = line.front();
    for (std::size_t leg = 1; leg < line.size(); ++leg) {
        const Vec2 on_leg = lerp(line[leg - 1], line[leg], share_along(point, line[leg - 1], line[leg]));
        if (distance(on_leg, point) < distance(nearest, point)) nearest = on_leg;
    }
    return nearest;
}

double rotation_deg_of(Vec2 direction) {
    return rounded(portable::degrees(portable::atan2(direction.z, direction.x)), 0);
}

Vec2 turned(Vec2 vector, double angle_rad) {
    const Vec2 by = portable::heading(angle_rad);
    return vector * by.x + perpendicular(vector) * by.z;
}

}  // namespace deadfall::compose
