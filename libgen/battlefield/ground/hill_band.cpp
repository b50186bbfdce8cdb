// Corridors, arcs, elbows, rings and paths: a band about a spine of straight pieces.
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "libgen/battlefield/ground/hill_outline.hpp"
#include "libgen/core/portable_series.hpp"
#include "libgen/core/vectorised.hpp"

namespace deadfall::model {
namespace {

constexpr OutlineRoughness compact_band{.warp = 0.11, .foot = 0.13, .plateau = 0.07};
constexpr OutlineRoughness campaign_band{.warp = 0.17, .foot = 0.28, .plateau = 0.19};
// The sum of the weights in band_edges().
constexpr double widest_edge_wave = 0.8;
// Two pieces that meet are equally near their joint, and rounding must not part them.
constexpr double spine_tie = 1e-9;
constexpr double pieces_per_cell_of_work = 64;

double half_thickness_of(const Feature& hill, const HillSize& size, const MapGrid& grid) {
    const double shorter = size.shorter_half_axis();
    const double usual = hill.shape == HillShape::Corridor ? shorter : 0.34 * shorter;
    const double wanted = hill.thickness_m > 0 ? grid.cells_in(hill.thickness_m) / 2 : usual;
    return std::max(hill.shape == HillShape::Path ? wanted : std::min(wanted, shorter), 1.25);
}

struct Spine {
    std::vector<CellVec> points;
    bool closed = false;
};

Spine arc_spine(const Feature& hill, CellVec half) {
    const int steps = std::max(6, static_cast<int>(std::ceil(hill.arc_deg / 9)));
    const double start_deg = hill.arc_start_deg.value_or(-hill.arc_deg / 2);
    Spine spine{.closed = hill.arc_deg >= 359};
    for (int step = 0; step <= steps; ++step) {
        const Vec2 way = portable::heading(portable::radians(start_deg + hill.arc_deg * step / steps));
        spine.points.push_back({half.x * way.x, half.z * way.z});
    }
    if (spine.closed) spine.points.back() = spine.points.front();
    return spine;
}

Spine spine_of(const Feature& hill, const HillSize& size, double half_thickness, const MapGrid& grid) {
    const CellVec half = size.half_axes - CellVec{half_thickness, half_thickness};
    if (hill.shape == HillShape::Corridor) {
        const CellVec end = size.half_axes.x >= size.half_axes.z ? CellVec{half.x, 0} : CellVec{0, half.z};
        return {{-end, end}};
    }
    if (hill.shape == HillShape::Elbow) {
        return {{{half.x, -half.z}, -half, -half + portable::heading(portable::radians(hill.arc_deg)) * (2 * half.z)}};
    }
    if (hill.shape != HillShape::Path) return arc_spine(hill, half);
    Spine spine;
    for (const Vec2 point : hill.points) spine.points.push_back(size.axes.local(grid.to_cells(point)));
    spine.closed = spine.points.size() >= 3 && distance(spine.points.front(), spine.points.back()) < 0.5;
    return spine;
}

struct SpinePlace {
    double along = 0;
    double side = 1;  // of the point that it is nearest to: 1 or -1
};

struct SpinePoint {
    CellVec at;
    SpinePlace place;
};

// How far out an outline lies beside each place, as a multiple of its mean distance from the spine.
std::vector<double> band_edges(const std::vector<SpinePlace>& places, double phase, double roughness, NoiseSeed seed) {
    return map_vectorised(places, [=](SpinePlace place) {
        const double angle = 0.16 * place.along;
        const double noise = three_octaves(0.61 * angle + phase, 3.17 * place.side - 0.41 * phase, seed ^ 0x91E10DA5U);
        return 1 + roughness * (0.3 * portable::inline_sin(angle + phase) +
                                0.24 * portable::inline_sin(1.73 * angle - 1.31 * phase) + 0.26 * noise);
    });
}

class BandOutline final : public HillOutline {
public:
    BandOutline(const Feature& hill, const HillSize& size, const MapGrid& grid)
        : size_(size),
          roughness_(size.campaign ? campaign_band : compact_band),
          half_thickness_(half_thickness_of(hill, size, grid)) {
        const Spine spine = spine_of(hill, size, half_thickness_, grid);
        taper_ = spine.closed ? 0 : clamp01(hill.taper);
        for (std::size_t index = 0; index < spine.points.size(); ++index) {
            const CellVec to = spine.points[index];
            extent_ = std::max({extent_, std::abs(to.x) + half_thickness_, std::abs(to.z) + half_thickness_});
            if (index == 0) continue;
            const CellVec from = spine.points[index - 1];
            pieces_.push_back({from, normalized(to - from), distance(from, to), length_});
            length_ += pieces_.back().length;
        }
    }

    [[nodiscard]] double foot_reach(CellVec point) const override { return reaches({point}).front().foot; }
    [[nodiscard]] double plateau_reach(CellVec point) const override { return reaches({point}).front().plateau; }

    [[nodiscard]] bool is_far_outside(CellVec point) const override {
        const double widest = 1 + widest_edge_wave * roughness_.foot + std::numbers::sqrt2 * roughness_.warp;
        return distance(nearest(point).at, point) > widest * half_thickness_;
    }

    [[nodiscard]] std::vector<HillReach> reaches(const std::vector<CellVec>& points) const override {
        const std::vector<Vec2> warps = outline_warps(points, half_thickness_, size_.seed);
        std::vector<SpinePlace> on_spine(points.size());
        std::vector<double> out(points.size());
        for (std::size_t index = 0; index < points.size(); ++index) {
            const CellVec warped = points[index] + warps[index] * (roughness_.warp * half_thickness_);
            const SpinePoint beside = nearest(warped);
            on_spine[index] = beside.place;
            out[index] = distance(warped, beside.at) / half_thickness_at(beside.place.along);
        }
        const std::vector<double> foot = band_edges(on_spine, size_.phase, roughness_.foot, size_.seed);
        const std::vector<double> plateau =
            band_edges(on_spine, size_.phase + 0.1, roughness_.plateau, size_.seed ^ 0x13198A2EU);
        const double plateau_share = std::clamp(plateau_half_extent() / half_thickness_, 0.05, 0.94);
        std::vector<HillReach> found(points.size());
        for (std::size_t index = 0; index < points.size(); ++index) {
            const SpinePlace beside = on_spine[index];
            found[index] = {.foot = out[index] / foot[index],
                            .plateau = out[index] / (plateau_share * plateau[index]),
                            .texture = points[index] / half_thickness_,
                            .bearing = beside.along / (1.5 * half_thickness_) + (beside.side < 0 ? portable::pi : 0)};
        }
        return found;
    }

    [[nodiscard]] CellVec ramp_target(CellVec gate) const override { return nearest(gate).at; }

    [[nodiscard]] HillRay default_entrance() const override {
        const double halfway = length_ / 2;
        std::size_t index = 0;
        while (index + 1 < pieces_.size() && pieces_[index + 1].start < halfway - spine_tie) ++index;
        const SpinePiece& piece = pieces_[index];
        return {piece.from + piece.direction * (halfway - piece.start), -perpendicular(piece.direction),
                half_thickness_};
    }

    [[nodiscard]] std::vector<CellVec> spine() const override {
        std::vector<CellVec> points{pieces_.front().from};
        for (const SpinePiece& piece : pieces_) points.push_back(piece.from + piece.direction * piece.length);
        return points;
    }

    [[nodiscard]] double extent() const override { return extent_; }
    [[nodiscard]] double plateau_half_extent() const override { return size_.plateau_of(half_thickness_); }
    [[nodiscard]] double cost() const override {
        return 1 + static_cast<double>(pieces_.size()) / pieces_per_cell_of_work;
    }

private:
    struct SpinePiece {
        CellVec from;
        CellVec direction;
        double length = 0;
        double start = 0;  // along the whole spine
    };

    [[nodiscard]] SpinePoint nearest(CellVec point) const {
        SpinePoint found;
        double least = std::numeric_limits<double>::max();
        for (const SpinePiece& piece : pieces_) {
            const double along = std::clamp(dot(point - piece.from, piece.direction), 0.0, piece.length);
            const CellVec at = piece.from + piece.direction * along;
            const double squared = dot(point - at, point - at);
            if (squared >= least - spine_tie) continue;
            least = squared;
            found = {at, {piece.start + along, cross(piece.direction, point - at) * piece.length >= 0 ? 1.0 : -1.0}};
        }
        return found;
    }

    [[nodiscard]] double half_thickness_at(double along) const {
        if (length_ <= 0) return half_thickness_;
        const double from_end = ease(2 * std::min(along, length_ - along) / (0.55 * length_));
        return half_thickness_ * std::max(0.18, 1 - taper_ * (1 - from_end));
    }

    HillSize size_;
    OutlineRoughness roughness_;
    double half_thickness_;
    double taper_ = 0;
    double extent_ = 0;
    double length_ = 0;
    std::vector<SpinePiece> pieces_;
};

}  // namespace

std::unique_ptr<HillOutline> band_outline(const Feature& hill, const HillSize& size, const MapGrid& grid) {
    return std::make_unique<BandOutline>(hill, size, grid);
}

}  // namespace deadfall::model
