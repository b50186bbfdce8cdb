#pragma once

#include <cmath>

namespace deadfall {

// A point or direction on the level, in world metres. Other coordinate systems have types of their own.
struct Vec2 {
    double x = 0;
    double z = 0;
    constexpr bool operator==(const Vec2&) const = default;
};

// World metres, y up.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;
    constexpr bool operator==(const Vec3&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.z}; }
constexpr Vec2 operator*(Vec2 a, double times) { return {a.x * times, a.z * times}; }
constexpr Vec2 operator/(Vec2 a, double by) { return {a.x / by, a.z / by}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.z - a.z * b.x; }
// A quarter turn from +x towards +z.
constexpr Vec2 perpendicular(Vec2 a) { return {-a.z, a.x}; }
constexpr Vec2 lerp(Vec2 from, Vec2 to, double share) { return from + (to - from) * share; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec2 a, Vec2 b) { return length(a - b); }
// The zero vector points along +x.
inline Vec2 normalized(Vec2 a) {
    const double size = length(a);
    return size > 0 ? a / size : Vec2{1, 0};
}

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, double times) { return {a.x * times, a.y * times, a.z * times}; }
constexpr Vec3 operator/(Vec3 a, double by) { return {a.x / by, a.y / by, a.z / by}; }
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr Vec3 lerp(Vec3 from, Vec3 to, double share) { return from + (to - from) * share; }
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec3 a, Vec3 b) { return length(a - b); }
// The zero vector points up.
inline Vec3 normalized(Vec3 a) {
    const double size = length(a);
    return size > 0 ? a / size : Vec3{0, 1, 0};
}

constexpr Vec2 level(Vec3 a) { return {a.x, a.z}; }
constexpr Vec3 at_height(Vec2 a, double y) { return {a.x, y, a.z}; }

constexpr double clamp01(double value) { return value < 0 ? 0 : (value > 1 ? 1 : value); }
// The cubic smoothstep of `share`, held to 0..1.
constexpr double ease(double share) {
    const double t = clamp01(share);
    return t * t * (3 - 2 * t);
}

// How far from `from` (0) to `to` (1) the segment comes nearest to `point`.
constexpr double share_along(Vec2 point, Vec2 from, Vec2 to) {
    const double squared = dot(to - from, to - from);
    return squared > 0 ? clamp01(dot(point - from, to - from) / squared) : 0;
}
inline double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
    return distance(point, lerp(from, to, share_along(point, from, to)));
}

}  // namespace deadfall
