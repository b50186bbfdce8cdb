#include "libgen/battlefield/model/sheet.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libgen/battlefield/battlefield.hpp"

namespace deadfall::model {
namespace {

constexpr double far_off_cells = 1e9;

int held_to_int(double whole) { return static_cast<int>(std::clamp(whole, -far_off_cells, far_off_cells)); }

}  // namespace

Cell rounded_cell(CellVec point) { return {held_to_int(std::round(point.x)), held_to_int(std::round(point.z))}; }

CellBox Strip::row(int z) const {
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

double Strip::cells() const { return std::min(box.cells(), (2 * half_width + 2) * (box.width() + box.height())); }

// The game holds positions in single precision. Seeds are cut from them, so the last bit can matter.
CellVec Site::to_cells(Vec2 world) const {
    const GridPoint point = frame.to_grid(world);
    return {static_cast<float>(point.x), static_cast<float>(point.z)};
}

CellBox Site::box(CellVec a, CellVec b, double margin) const {
    return {{std::max(0, held_to_int(std::floor(std::min(a.x, b.x) - margin))),
             std::max(0, held_to_int(std::floor(std::min(a.z, b.z) - margin)))},
            {std::min(frame.width - 1, held_to_int(std::ceil(std::max(a.x, b.x) + margin))),
             std::min(frame.height - 1, held_to_int(std::ceil(std::max(a.z, b.z) + margin)))}};
}

Strip Site::strip(CellVec from, CellVec to, double half_width, double margin) const {
    const CellBox around = box(from, to, margin);
    return {around.cells() > 0 ? around : CellBox{}, {from, normalized(to - from)}, half_width};
}

double Sheet::height_at(CellVec point) const {
    if (point.x < 0 || point.z < 0 || point.x >= field.width() || point.z >= field.height()) return 0;
    return field.height_on_grid({point.x, point.z});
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
