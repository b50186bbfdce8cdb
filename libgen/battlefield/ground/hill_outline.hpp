#pragma once

#include <memory>
#include <vector>

#include "libgen/battlefield/ground/cells.hpp"
#include "libgen/battlefield/ground/noise.hpp"
#include "libgen/battlefield/map.hpp"

// A hill seen from above. Points here are on the hill's own axes.
namespace deadfall::model {

// What a hill has whatever its shape.
struct HillSize {
    FeatureAxes axes;
    CellVec half_axes;
    double height_m = 0;
    double flank_run = 0;  // how far in from the foot the plateau begins, unless that would leave it too small
    double least_plateau_share = 0;
    double phase = 0;
    NoiseSeed seed = 0;
    bool campaign = false;

    [[nodiscard]] double shorter_half_axis() const { return std::min(half_axes.x, half_axes.z); }
    [[nodiscard]] double plateau_of(double half_extent) const {
        return std::max({1.5, least_plateau_share * half_extent, half_extent - flank_run});
    }
};

// Where a point lies on a hill. Each reach is 1 on its outline, and less within.
struct HillReach {
    double foot = 0;
    double plateau = 0;
    Vec2 texture;        // where the flank's noise is read
    double bearing = 0;  // the angle round the hill by which gullies are spaced
};

struct HillRay {
    CellVec from;
    CellVec direction;
    double distance = 0;
};

class HillOutline {
public:
    HillOutline() = default;
    HillOutline(const HillOutline&) = delete;
    HillOutline& operator=(const HillOutline&) = delete;
    virtual ~HillOutline() = default;

    [[nodiscard]] virtual double foot_reach(CellVec point) const = 0;
    [[nodiscard]] virtual double plateau_reach(CellVec point) const = 0;
    // A quick test that rules out most of the points outside the foot, and none within it.
    [[nodiscard]] virtual bool is_far_outside(CellVec point) const = 0;
    // Outside the foot only `foot` need be set, and on the plateau `bearing` need not be.
    [[nodiscard]] virtual std::vector<HillReach> reaches(const std::vector<CellVec>& points) const = 0;
    // Where a ramp from this gate heads.
    [[nodiscard]] virtual CellVec ramp_target(CellVec gate) const = 0;
    // Where the search begins for the entrance of a hill that has none.
    [[nodiscard]] virtual HillRay default_entrance() const = 0;
    // From the centre to the furthest part, along either axis, before noise.
    [[nodiscard]] virtual double extent() const = 0;
    [[nodiscard]] virtual double plateau_half_extent() const = 0;
    // The line that a band lies about. Any other hill has just its centre.
    [[nodiscard]] virtual std::vector<CellVec> spine() const { return {CellVec{}}; }
    // What one point costs, counted in cells of a plain feature.
    [[nodiscard]] virtual double cost() const { return 1; }
};

[[nodiscard]] std::unique_ptr<HillOutline> blob_outline(const HillSize& size);
// A corridor, arc, elbow, ring or path.
[[nodiscard]] std::unique_ptr<HillOutline> band_outline(const Feature& hill, const HillSize& size, const MapGrid& grid);
[[nodiscard]] std::unique_ptr<HillOutline> mask_outline(const Feature& hill, const HillSize& size, const MapGrid& grid,
                                                        WorkBudget& budget);

// How much an outline wanders: the warp of the whole, and the roughness of the foot and the plateau.
struct OutlineRoughness {
    double warp = 0;
    double foot = 0;
    double plateau = 0;
};

// The direction and size, from -1 to 1 along each axis, by which the point with this texture position is warped.
[[nodiscard]] Vec2 outline_warp(Vec2 texture, NoiseSeed seed);
// The same for many points. Their texture positions are the points over `texture_size`.
[[nodiscard]] std::vector<Vec2> outline_warps(const std::vector<CellVec>& points, double texture_size, NoiseSeed seed);

}  // namespace deadfall::model
