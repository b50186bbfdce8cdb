// A painted hill, which rises with the signed distance from the edge of its cells.
#include <cmath>
#include <vector>

#include "libgen/battlefield/ground/hill_outline.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr int most_descent_steps = 64;
constexpr double descent_step = 0.75;

struct PaintedCells {
    CellBox box;  // of the table, in cells of the map
    Grid<std::uint8_t> painted;
    CellVec extent;
};

PaintedCells paint(const Feature& hill, CellVec centre, double margin, const MapGrid& grid, WorkBudget& budget) {
    PaintedCells cells;
    const auto cell_at = [&](Vec2 point) { return rounded_cell(grid.to_cells(point)); };
    for (const MaskRun& run : hill.mask) {
        budget.add_cells(distance(run.from, run.to) / grid.map.unit_m(), hill.pointer);
        cells.box = cells.box.with({cell_at(run.from), cell_at(run.to)});
    }
    const CellVec first = position_of(cells.box.first) - centre;
    const CellVec last = position_of(cells.box.last) - centre;
    cells.extent = {1 + std::max(std::abs(first.x), std::abs(last.x)),
                    1 + std::max(std::abs(first.z), std::abs(last.z))};
    // An entry of the table looks along one column, as far as the margin to either side.
    budget.add_cells((cells.box.width() + 2 * margin) * (cells.box.height() + 2 * margin) * (2 + margin / 32),
                     hill.pointer);
    const Cell border{static_cast<int>(margin), static_cast<int>(margin)};
    cells.box = {cells.box.first - border, cells.box.last + border};
    cells.painted = Grid<std::uint8_t>(cells.box.width(), cells.box.height());
    for (const MaskRun& run : hill.mask) {
        const auto steps = static_cast<int>(std::round(distance(run.from, run.to) / grid.map.unit_m()));
        for (int step = 0; step <= steps; ++step) {
            cells.painted[cell_at(run.from + Vec2{step * grid.map.unit_m(), 0}) - cells.box.first] = 1;
        }
    }
    return cells;
}

// How far along its row each cell is from one of the other sort, but at most `most`.
Grid<int> gaps_along_rows(const Grid<std::uint8_t>& painted, int most) {
    Grid<int> gaps(painted.width(), painted.height(), most);
    const auto take_from = [&](Cell cell, Cell neighbour) {
        gaps[cell] = std::min(gaps[cell], painted[cell] == painted[neighbour] ? gaps[neighbour] + 1 : 1);
    };
    for (int z = 0; z < painted.height(); ++z) {
        for (int x = 1; x < painted.width(); ++x) take_from({x, z}, {x - 1, z});
        for (int x = painted.width() - 2; x >= 0; --x) take_from({x, z}, {x + 1, z});
    }
    return gaps;
}

// Negative inside. No search need go past `margin`, since any cell further off is at least margin + 1 away.
Grid<float> signed_distances(const Grid<std::uint8_t>& painted, int margin) {
    const Grid<int> gaps = gaps_along_rows(painted, margin + 1);
    Grid<float> distances(painted.width(), painted.height());
    for_each_cell(CellBox{{}, {painted.width() - 1, painted.height() - 1}}, [&](Cell cell) {
        double least = (margin + 1.0) * (margin + 1.0);
        for (int z = std::max(0, cell.z - margin); z <= std::min(painted.height() - 1, cell.z + margin); ++z) {
            const CellVec apart =
                position_of({painted[{cell.x, z}] == painted[cell] ? gaps[{cell.x, z}] : 0, z - cell.z});
            least = std::min(least, dot(apart, apart));
        }
        distances[cell] = static_cast<float>((std::sqrt(least) - 0.5) * (painted[cell] != 0 ? -1 : 1));
    });
    return distances;
}

class MaskOutline final : public HillOutline {
public:
    MaskOutline(const Feature& hill, const HillSize& size, const MapGrid& grid, WorkBudget& budget) {
        const double wanted_inset = std::max(size.shorter_half_axis() - size.plateau_of(size.shorter_half_axis()), 1.0);
        const double margin = std::ceil(wanted_inset) + 2;
        const PaintedCells cells = paint(hill, size.axes.centre, margin, grid, budget);
        table_.heights_m = signed_distances(cells.painted, static_cast<int>(margin));
        origin_ = position_of(cells.box.first) - size.axes.centre;
        extent_ = cells.extent;
        const std::vector<float>& distances = table_.heights_m.values();
        inset_ = std::min(wanted_inset, std::max(1.0, -0.62 * *std::min_element(distances.begin(), distances.end())));
        plateau_half_extent_ = size.plateau_of(inset_);
    }

    [[nodiscard]] double foot_reach(CellVec point) const override { return 1 + distance_at(point) / inset_; }
    [[nodiscard]] double plateau_reach(CellVec point) const override { return 2 + distance_at(point) / inset_; }
    [[nodiscard]] bool is_far_outside(CellVec point) const override { return foot_reach(point) > 1; }

    [[nodiscard]] std::vector<HillReach> reaches(const std::vector<CellVec>& points) const override {
        std::vector<HillReach> found;
        for (const CellVec point : points) {
            const double plateau = plateau_reach(point);
            found.push_back(
                {foot_reach(point), plateau, point / inset_, plateau > 1 ? portable::atan2(point.z, point.x) : 0});
        }
        return found;
    }

    [[nodiscard]] CellVec ramp_target(CellVec gate) const override {
        CellVec at = gate;
        for (int step = 0; step < most_descent_steps && distance_at(at) > -inset_; ++step) {
            const CellVec slope{distance_at({at.x + 0.5, at.z}) - distance_at({at.x - 0.5, at.z}),
                                distance_at({at.x, at.z + 0.5}) - distance_at({at.x, at.z - 0.5})};
            if (length(slope) < 0.0001) break;
            at = at - normalized(slope) * descent_step;
        }
        return at;
    }

    [[nodiscard]] HillRay default_entrance() const override { return {{}, {-1, 0}, extent_.x}; }
    [[nodiscard]] double extent() const override { return std::max(extent_.x, extent_.z); }
    [[nodiscard]] double plateau_half_extent() const override { return plateau_half_extent_; }

private:
    [[nodiscard]] double distance_at(CellVec point) const {
        const CellVec at = point - origin_;
        if (at.x < 0 || at.z < 0 || at.x > table_.width() - 1 || at.z > table_.height() - 1) return inset_ + 2;
        return table_.height_on_grid({at.x, at.z});
    }

    HeightField table_;  // of signed distances, for its bilinear reading
    CellVec origin_;
    CellVec extent_;
    double inset_ = 1;  // from the foot to the plateau
    double plateau_half_extent_ = 0;
};

}  // namespace

std::unique_ptr<HillOutline> mask_outline(const Feature& hill, const HillSize& size, const MapGrid& grid,
                                          WorkBudget& budget) {
    return std::make_unique<MaskOutline>(hill, size, grid, budget);
}

}  // namespace deadfall::model
