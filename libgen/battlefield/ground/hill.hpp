#pragma once

#include <memory>
#include <string>
#include <vector>

#include "libgen/battlefield/ground/ground_model.hpp"
#include "libgen/battlefield/ground/hill_outline.hpp"
#include "libgen/battlefield/ground/layers.hpp"

namespace deadfall::model {

inline constexpr double campaign_hill_height_scale = 2.8;

struct HillBody {
    HillSize size;
    std::unique_ptr<const HillOutline> outline;
    CellBox box;

    // These take points of the map.
    [[nodiscard]] double foot_reach(CellVec point) const { return outline->foot_reach(size.axes.local(point)); }
    [[nodiscard]] double plateau_reach(CellVec point) const { return outline->plateau_reach(size.axes.local(point)); }
};

struct RampPlan {
    FeatureAxes axes;  // from the foot, towards the top
    double length = 0;
    double outer_length = 0;   // from the foot to the gate
    double half_width = 0;     // nominal: it is flared at the foot and narrower at the top
    double furthest_side = 0;  // further from the centre line, it only lifts a sunken cell to 0 m
    CellBox box;

    [[nodiscard]] CellVec top() const { return axes.placed({length, 0}); }
};

// The cell that a group of entrance points comes to. Walking on a hill spreads from its gates.
struct HillGate {
    Cell cell;
    std::optional<RampPlan> ramp;
    std::string pointer;
};

struct HillPlan {
    HillBody body;
    std::vector<HillGate> gates;
    CellBox box;  // holds the body, the gates and the ramps
};

// What one hill has made of a cell so far.
struct HillCell {
    float before_m = 0;  // the ground before this hill, which its ramps never dig under
    bool plateau = false;
    bool plateau_rim = false;
    bool lane = false;  // on the walkable width of a ramp
    bool reached = false;
};

// The cells of a hill's box, indexed as cells of the map.
class HillCells {
public:
    explicit HillCells(const CellBox& box) : first_(box.first), cells_(box.width(), box.height()) {}
    [[nodiscard]] bool contains(Cell cell) const { return cells_.contains(cell - first_); }
    [[nodiscard]] HillCell& operator[](Cell cell) { return cells_[cell - first_]; }

private:
    Cell first_;
    Grid<HillCell> cells_;
};

[[nodiscard]] HillBody plan_hill_body(const Feature& hill, const MapGrid& grid, WorkBudget& budget);

// `pointer` is the hill's, for the entrance that it is given if it has none.
[[nodiscard]] std::vector<HillGate> plan_gates(const HillBody& body, const std::vector<Entrance>& entrances,
                                               const std::string& pointer, const MapGrid& grid, WorkBudget& budget,
                                               std::vector<DeadEntrance>& dead);

[[nodiscard]] HillPlan plan_hill(const Feature& hill, const MapGrid& grid, WorkBudget& budget,
                                 std::vector<DeadEntrance>& dead);

// The gate's cell, and its ramp if it has one.
void lay_gate(const HillGate& gate, const HillBody& body, HillCells& cells, GroundLayers& layers);

// The body, then the ramps, then the marks that say where it can be walked.
void lay_hill(const HillPlan& hill, GroundLayers& layers);

}  // namespace deadfall::model
