#include "libgen/battlefield/navigation/footprint.hpp"

#include <cmath>
#include <cstdint>

#include "libgen/battlefield/game/game.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall {
namespace {

constexpr double structure_padding_m = 1;
// The three waves of a forest's edge add up to at most this share of its radius.
constexpr double forest_waviness = 0.2;

// The half sizes of the box that holds a turned rectangle.
Vec2 turned_half_m(Vec2 size_m, Vec2 axis) {
    return Vec2{std::abs(axis.x) * size_m.x + std::abs(axis.z) * size_m.z,
                std::abs(axis.z) * size_m.x + std::abs(axis.x) * size_m.z} /
           2;
}

// The lattice starts at the centre of the first cell.
Vec2 on_wall_lattice(Vec2 point, const GridFrame& frame) {
    const Vec2 origin = frame.centre_of({0, 0});
    const Vec2 steps = (point - origin) / wall_lattice_m;
    return origin + Vec2{std::round(steps.x), std::round(steps.z)} * wall_lattice_m;
}

GroundBox wall_box(const Structure& wall, const GridFrame& frame) {
    const Vec2 start = on_wall_lattice(wall.at, frame);
    Vec2 run = on_wall_lattice(wall.wall_end.value_or(wall.at), frame) - start;
    (std::abs(run.x) >= std::abs(run.z) ? run.z : run.x) = 0;
    return box_about(start + run / 2, (Vec2{std::abs(run.x), std::abs(run.z)} + wall.kind->footprint_m) / 2);
}

// The game's hash of a forest's position in quarter units, as a share from 0 to 1.
double forest_seed(MapPoint written) {
    const auto quarters = [](double value) { return static_cast<std::uint32_t>(std::llround(4 * value)); };
    std::uint32_t hash = quarters(written.x) * 73856093U ^ quarters(written.z) * 19349663U;
    hash ^= hash >> 13U;
    hash *= 1540483477U;
    hash ^= hash >> 15U;
    return (hash & 0xFFFFU) / 65536.0;
}

}  // namespace

std::optional<StructureBoxes> footprint_of(const Structure& structure, const GridFrame& frame) {
    const StructureType* type = structure.kind;
    if (type == nullptr || type->role == StructureRole::Ladder) return std::nullopt;
    if (type->role == StructureRole::Wall) {
        const GroundBox box = wall_box(structure, frame);
        return StructureBoxes{box, box};
    }
    // A turn about the upward axis takes local +x towards -z.
    Vec2 axis = portable::heading(-portable::radians(structure.rotation_deg));
    if (type->role == StructureRole::Gate) axis = std::abs(axis.x) >= std::abs(axis.z) ? Vec2{1, 0} : Vec2{0, 1};
    const Vec2 padding_m{structure_padding_m, structure_padding_m};
    const Vec2 shift_m = axis * type->blocked_centre_m.x + perpendicular(axis) * type->blocked_centre_m.z;
    return StructureBoxes{
        .body = box_about(structure.at, turned_half_m(type->footprint_m, axis)),
        .blocked = box_about(structure.at + shift_m, turned_half_m(type->blocked_m - padding_m * 2, axis) + padding_m)};
}

ForestOutline::ForestOutline(const Forest& forest, const MapFrame& frame)
    : centre_(forest.centre),
      radius_m_(forest.radius_m),
      phase_rad_(2 * portable::pi * forest_seed(frame.to_map(forest.centre))) {}

double ForestOutline::radius_m(double angle_rad) const {
    return radius_m_ * (1 + 0.10 * portable::sin(2 * angle_rad + phase_rad_) +
                        0.06 * portable::sin(3 * angle_rad + 2 * phase_rad_ + 1.3) +
                        0.04 * portable::sin(5 * angle_rad + 3 * phase_rad_ + 2.1));
}

double ForestOutline::greatest_radius_m() const { return radius_m_ * (1 + forest_waviness); }

bool ForestOutline::contains(Vec2 point) const {
    const Vec2 offset = point - centre_;
    const double away_m = length(offset);
    if (away_m <= radius_m_ * (1 - forest_waviness)) return true;
    return away_m <= greatest_radius_m() && away_m <= radius_m(portable::atan2(offset.z, offset.x));
}

}  // namespace deadfall
