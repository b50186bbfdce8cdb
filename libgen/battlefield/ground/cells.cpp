#include "libgen/battlefield/ground/cells.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libgen/battlefield/ground/ground_model.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr int campaign_side_cells = 128;
constexpr double far_off_cells = 1e9;

int held_to_int(double whole) { return static_cast<int>(std::clamp(whole, -far_off_cells, far_off_cells)); }

}  // namespace

Cell rounded_cell(CellVec point) { return {held_to_int(std::round(point.x)), held_to_int(std::round(point.z))}; }

FeatureAxes turned_axes(CellVec centre, double rotation_deg) {
    return {centre, portable::heading(portable::radians(rotation_deg))};
}

CellBox CellBox::with(const CellBox& other) const {
    if (cells() == 0) return other;
    if (other.cells() == 0) return *this;
    return {{std::min(first.x, other.first.x), std::min(first.z, other.first.z)},
            {std::max(last.x, other.last.x), std::max(last.z, other.last.z)}};
}

CellBox CellStrip::row(int z) const {
    CellBox span{{box.first.x, z}, {box.last.x, z}};
    const double v_at_x0 = axes.local({0, static_cast<double>(z)}).z;
    const double v_per_x = -axes.along.z;
    if (std::abs(v_per_x) < 1e-12) return std::abs(v_at_x0) <= half_width ? span : CellBox{};
    const double one_side = (-half_width - v_at_x0) / v_per_x;
    const double other_side = (half_width - v_at_x0) / v_per_x;
    span.first.x = std::max(span.first.x, held_to_int(std::ceil(std::min(one_side, other_side))));
    span.last.x = std::min(span.last.x, held_to_int(std::floor(std::max(one_side, other_side))));
    return span;
}

double CellStrip::cells() const { return std::min(box.cells(), (2 * half_width + 2) * (box.width() + box.height())); }

MapGrid::MapGrid(const MapFrame& map_frame)
    : map(map_frame), frame(map.grid()), campaign(std::max(map.width, map.height) >= campaign_side_cells) {}

CellVec MapGrid::to_cells(Vec2 world) const {
    const MapPoint written = map.to_map(world);
    const auto tile_m = static_cast<float>(frame.cell_m);
    const auto along = [&](double coordinate, int side) {
        const float half = static_cast<float>(side - 1) / 2;
        const auto given = static_cast<float>(coordinate);
        const float world_m = map.system == CoordSystem::Grid ? (given - half) * tile_m : given;
        return world_m / tile_m + half;
    };
    return {along(written.x, frame.width), along(written.z, frame.height)};
}

CellBox MapGrid::box(CellVec a, CellVec b, double margin) const {
    const CellBox around{{std::max(0, held_to_int(std::floor(std::min(a.x, b.x) - margin))),
                          std::max(0, held_to_int(std::floor(std::min(a.z, b.z) - margin)))},
                         {std::min(frame.width - 1, held_to_int(std::ceil(std::max(a.x, b.x) + margin))),
                          std::min(frame.height - 1, held_to_int(std::ceil(std::max(a.z, b.z) + margin)))}};
    return around.cells() > 0 ? around : CellBox{};
}

CellStrip MapGrid::strip(CellVec from, CellVec to, double radius) const {
    return {box(from, to, radius), {from, normalized(to - from)}, radius + 1};
}

double sample_height_m(const HeightField& field, Vec2 point) {
    const GridPoint at = field.frame().to_grid(point);
    if (at.x < 0 || at.z < 0 || at.x >= field.width() || at.z >= field.height()) return 0;
    return field.height_at(point);
}

void WorkBudget::add_cells(double count, const std::string& pointer) {
    cells_ += count;
    if (cells_ <= limits::ground_feature_cells) return;
    throw GroundLimitError(fmt::format("the map's features cover more than the limit of {} cells, each counted apart",
                                       limits::ground_feature_cells),
                           "Use fewer or smaller features, or a coarser grid.", pointer);
}

void WorkBudget::add_entrance_cells(double count, const std::string& pointer) {
    entrance_cells_ += count;
    if (entrance_cells_ <= limits::ground_entrance_cells) return;
    throw GroundLimitError(
        fmt::format("the map's entrances cover more than the limit of {} cells", limits::ground_entrance_cells),
        "An entrance stands for every cell within its `radius`. A few cells make a wide ramp.", pointer);
}

void WorkBudget::add_ramp(const std::string& pointer) {
    if (++ramps_ <= limits::ground_ramps) return;
    throw GroundLimitError(
        fmt::format("the map's entrances make more than the limit of {} ramps", limits::ground_ramps),
        "A wide entrance makes a fan of ramps. Use fewer entrances or a smaller `radius`.", pointer);
}

}  // namespace deadfall::model
