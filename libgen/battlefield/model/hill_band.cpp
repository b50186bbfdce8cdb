#include "libgen/battlefield/model/hill_band.hpp"

#include <cmath>
#include <limits>

#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr float outside = -1;
constexpr double least_half_thickness_cells = 2;
constexpr double default_thickness_share = 1.0 / 3;  // of the smaller extent
constexpr double taper_length_share = 0.25;          // of the spine, at each end
constexpr double arc_step_deg = 10;
constexpr double spine_depth_share = 0.85;
// A band keeps four bytes a cell until the ground is laid, so its cells count for more against the limit.
constexpr double stored_cell_weight = 8;

double half_thickness_of(const Feature& feature, const Site& site, CellVec half_axes) {
    const double share = feature.shape == HillShape::Corridor ? 1 : default_thickness_share;
    const double half =
        feature.thickness_m > 0 ? site.cells_in(feature.thickness_m) / 2 : share * std::min(half_axes.x, half_axes.z);
    return std::max(half, least_half_thickness_cells);
}

// On the hill's own axes. `inset` is the half axes less the band's half thickness, so the band fills the extents.
std::vector<CellVec> local_spine(const Feature& feature, CellVec inset) {
    const auto on_ellipse = [&](double angle_deg) {
        const Vec2 towards = portable::heading(portable::radians(angle_deg));
        return CellVec{towards.x * inset.x, towards.z * inset.z};
    };
    if (feature.shape == HillShape::Corridor) {
        const CellVec end = inset.x >= inset.z ? CellVec{inset.x, 0} : CellVec{0, inset.z};
        return {-end, {}, end};
    }
    const double start_deg = feature.arc_start_deg.value_or(-feature.arc_deg / 2);
    if (feature.shape == HillShape::Elbow) return {on_ellipse(start_deg), {}, on_ellipse(start_deg + feature.arc_deg)};
    const int steps = std::max(2, static_cast<int>(feature.arc_deg / arc_step_deg));
    std::vector<CellVec> spine;
    for (int step = 0; step <= steps; ++step) spine.push_back(on_ellipse(start_deg + feature.arc_deg * step / steps));
    return spine;
}

// The points that the footprint is drawn round.
std::vector<CellVec> outline_points(const Feature& feature, const Site& site, const Axes& axes, CellVec inset) {
    std::vector<CellVec> points;
    if (feature.shape == HillShape::Mask) {
        for (const MaskRun& run : feature.mask)
            points.insert(points.end(), {site.to_cells(run.from), site.to_cells(run.to)});
    } else if (feature.shape == HillShape::Path) {
        for (const Vec2 point : feature.points) points.push_back(site.to_cells(point));
    } else {
        for (const CellVec point : local_spine(feature, inset)) points.push_back(axes.placed(point));
    }
    return points;
}

}  // namespace

HillBand::HillBand(const Feature& feature, const Site& site, const Axes& axes, CellVec half_axes, WorkBudget& budget)
    : centre_(axes.centre), half_thickness_(half_thickness_of(feature, site, half_axes)) {
    const bool painted = feature.shape == HillShape::Mask;
    const CellVec inset{std::max(0.0, half_axes.x - half_thickness_), std::max(0.0, half_axes.z - half_thickness_)};
    const std::vector<CellVec> points = outline_points(feature, site, axes, inset);
    const double margin = painted ? 1 : half_thickness_ + 1;
    CellVec low = points.front();
    CellVec high = low;
    for (std::size_t index = 1; index < points.size(); ++index) {
        low = {std::min(low.x, points[index].x), std::min(low.z, points[index].z)};
        high = {std::max(high.x, points[index].x), std::max(high.z, points[index].z)};
        if (painted && index % 2 == 0) continue;
        budget.add_cells(site.strip(points[index - 1], points[index], margin, margin).cells(), feature.pointer);
    }
    box_ = site.box(low, high, margin);
    budget.add_cells(stored_cell_weight * box_.cells(), feature.pointer);
    depths_ = Grid<float>(box_.width(), box_.height(), outside);
    if (painted) {
        paint(feature.mask, site);
    } else {
        sweep(points, points.front() == points.back() || feature.arc_deg >= 360 ? 0 : feature.taper, site);
    }
}

void HillBand::sweep(const std::vector<CellVec>& spine, double taper, const Site& site) {
    double total = 0;
    for (std::size_t leg = 1; leg < spine.size(); ++leg) total += distance(spine[leg - 1], spine[leg]);
    double before = 0;
    for (std::size_t leg = 1; leg < spine.size(); ++leg) {
        const double leg_length = distance(spine[leg - 1], spine[leg]);
        const double margin = half_thickness_ + 1;
        for_each_cell(site.strip(spine[leg - 1], spine[leg], margin, margin), [&](Cell cell, CellVec local) {
            const double along = std::clamp(local.x, 0.0, leg_length);
            const double from_end = total > 0 ? std::min(before + along, total - before - along) / total : 1;
            const double half = half_thickness_ * (1 - taper * (1 - ease(from_end / taper_length_share)));
            float& depth = depths_[cell - box_.first];
            depth = std::max(depth, static_cast<float>(half - distance(local, {along, 0})));
        });
        before += leg_length;
    }
}

// Two sweeps of a chamfer distance transform give each painted cell its distance from the edge.
void HillBand::paint(const std::vector<MaskRun>& mask, const Site& site) {
    constexpr float edge = -0.5F;
    for (float& depth : depths_.values()) depth = edge;
    for (const MaskRun& run : mask) {
        const CellBox cells = site.box(position_of(rounded_cell(site.to_cells(run.from))),
                                       position_of(rounded_cell(site.to_cells(run.to))), 0);
        for_each_cell(cells, [&](Cell cell) { depths_[cell - box_.first] = std::numeric_limits<float>::max(); });
    }
    const auto relax = [&](std::size_t index, int direction) {
        const Cell cell = depths_.cell_at(index);
        for (const Cell step : {Cell{-1, 0}, Cell{-1, -1}, Cell{0, -1}, Cell{1, -1}}) {
            const auto through =
                static_cast<float>(depths_.value_or(cell + step * direction, edge) + length(position_of(step)));
            depths_[cell] = std::min(depths_[cell], through);
        }
    };
    const std::size_t count = depths_.values().size();
    for (std::size_t index = 0; index < count; ++index) relax(index, 1);
    for (std::size_t index = count; index > 0; --index) relax(index - 1, -1);
    half_thickness_ = least_half_thickness_cells;
    for (const float depth : depths_.values()) half_thickness_ = std::max<double>(half_thickness_, depth);
}

double HillBand::depth_at(CellVec point) const { return depths_.value_or(rounded_cell(point) - box_.first, outside); }

CellVec HillBand::nearest_spine(CellVec point) const {
    CellVec nearest = centre_;
    double least = std::numeric_limits<double>::max();
    for_each_cell(box_, [&](Cell cell) {
        if (depths_[cell - box_.first] < spine_depth_share * half_thickness_ - 1) return;
        const double apart = distance(position_of(cell), point);
        if (apart >= least) return;
        least = apart;
        nearest = position_of(cell);
    });
    return nearest;
}

CellVec HillBand::outermost(CellVec direction) const {
    // Of the cells along a straight edge, the one nearest the hill's own axis wins.
    constexpr double sideways_weight = 0.01;
    CellVec outermost = centre_;
    double most = std::numeric_limits<double>::lowest();
    for_each_cell(box_, [&](Cell cell) {
        const CellVec offset = position_of(cell) - centre_;
        const double out = dot(offset, direction) - sideways_weight * std::abs(cross(offset, direction));
        if (depths_[cell - box_.first] < 0 || out <= most) return;
        most = out;
        outermost = position_of(cell);
    });
    return outermost;
}

}  // namespace deadfall::model
