#pragma once

#include <vector>

#include "libgen/battlefield/map.hpp"
#include "libgen/battlefield/model/sheet.hpp"

namespace deadfall::model {

// The footprint of a hill of one of the later shapes. What is known of them is their fields, so this is a plain
// reading of those: a band about a spine, or painted cells, with smooth edges.
class HillBand {
public:
    HillBand(const Feature& feature, const Site& site, const Axes& axes, CellVec half_axes, WorkBudget& budget);

    // How far inside the foot a point is: half_thickness() on the spine, and negative outside.
    [[nodiscard]] double depth_at(CellVec point) const;
    [[nodiscard]] double half_thickness() const { return half_thickness_; }
    [[nodiscard]] const CellBox& box() const { return box_; }
    [[nodiscard]] CellVec nearest_spine(CellVec point) const;
    // The cell of the footprint that lies furthest in that direction.
    [[nodiscard]] CellVec outermost(CellVec direction) const;

private:
    void sweep(const std::vector<CellVec>& spine, double taper, const Site& site);
    void paint(const std::vector<MaskRun>& mask, const Site& site);

    CellVec centre_;
    double half_thickness_ = 1;
    CellBox box_;
    Grid<float> depths_;  // over box_
};

}  // namespace deadfall::model
