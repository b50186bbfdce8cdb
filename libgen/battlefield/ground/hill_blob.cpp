// The default hill: a wavy ellipse. On a campaign map a second, smaller one is joined to it as a bulge.
#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/battlefield/ground/hill_outline.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr OutlineRoughness compact_blob{.warp = 0.055, .foot = 0.16, .plateau = 0.075};
constexpr OutlineRoughness campaign_blob{.warp = 0.085, .foot = 0.34, .plateau = 0.21};
constexpr double foot_join_width = 0.11;
constexpr double plateau_join_width = 0.09;

// The smaller of two reaches, with the crease between them rounded off.
double smooth_min(double a, double b, double width) {
    const double share = clamp01(0.5 + (b - a) / (2 * width));
    return mix(b, a, share) - width * share * (1 - share);
}

constexpr Vec2 scaled(Vec2 point, Vec2 by) { return {point.x * by.x, point.z * by.z}; }
constexpr Vec2 shrunk(Vec2 point, Vec2 by) { return {point.x / by.x, point.z / by.z}; }

class BlobOutline final : public HillOutline {
public:
    explicit BlobOutline(const HillSize& size)
        : size_(size),
          roughness_(size.campaign ? campaign_blob : compact_blob),
          top_{size.plateau_of(size.half_axes.x), size.plateau_of(size.half_axes.z)},
          top_shift_(
              scaled((size.half_axes - top_) * 0.22, {three_octaves(size.phase, 0.37, size.seed ^ 0x27D4EB2FU),
                                                      three_octaves(-0.61, size.phase, size.seed ^ 0x165667B1U)})),
          bulge_shift_(
              scaled(size.half_axes, {three_octaves(size.phase, -0.83, size.seed ^ 0x9E3779B9U) < 0 ? -0.2 : 0.2,
                                      0.12 * three_octaves(-1.17, size.phase, size.seed ^ 0xBB67AE85U)})),
          foot_(size.half_axes, size.phase, roughness_.foot, size.seed),
          plateau_(top_, size.phase + 0.1, roughness_.plateau, size.seed ^ 0x13198A2EU),
          foot_bulge_(scaled(size.half_axes, {0.79, 0.82}), size.phase - 0.37, 0.30, size.seed ^ 0x3C6EF372U),
          plateau_bulge_(scaled(top_, {0.82, 0.84}), size.phase - 0.23, 0.18, size.seed ^ 0xA54FF53AU) {}

    [[nodiscard]] HillReach reach(CellVec point, ReachDetail detail) const override {
        if (detail == ReachDetail::Body && is_far_outside(point)) return {.foot = 2};
        HillReach found{.texture = point / size_.shorter_half_axis()};
        const CellVec warped =
            point + scaled(outline_warp(found.texture, size_.seed), size_.half_axes) * roughness_.warp;
        if (detail == ReachDetail::Plateau) return {.plateau = plateau_reach(point, warped)};
        found.foot = foot_.reach(warped);
        if (size_.campaign)
            found.foot = smooth_min(found.foot, foot_bulge_.reach(warped - bulge_shift_), foot_join_width);
        if (detail == ReachDetail::Foot || found.foot > 1) return found;
        found.plateau = plateau_reach(point, warped);
        if (found.plateau > 1)
            found.bearing = portable::atan2(warped.z / size_.half_axes.z, warped.x / size_.half_axes.x);
        return found;
    }

    [[nodiscard]] CellVec ramp_target(CellVec /*gate*/) const override { return {}; }
    [[nodiscard]] HillRay default_entrance() const override { return {{}, {-1, 0}, 0.98 * size_.half_axes.x}; }
    [[nodiscard]] double extent() const override { return std::max(size_.half_axes.x, size_.half_axes.z); }
    [[nodiscard]] double plateau_half_extent() const override { return std::min(top_.x, top_.z); }

private:
    [[nodiscard]] bool is_far_outside(CellVec point) const {
        const double least = foot_.least_reach(point, roughness_.warp);
        if (!size_.campaign || least <= 1) return least > 1;
        return smooth_min(least, foot_bulge_.least_reach(point - bulge_shift_, roughness_.warp / 0.79),
                          foot_join_width) > 1;
    }

    [[nodiscard]] double plateau_reach(CellVec point, CellVec warped) const {
        const double main = plateau_.reach(warped - top_shift_);
        if (!size_.campaign) return std::min(main, length(shrunk(point, top_)));
        return smooth_min(main, plateau_bulge_.reach(warped - bulge_shift_ * 0.72 - top_shift_), plateau_join_width);
    }

    HillSize size_;
    OutlineRoughness roughness_;
    CellVec top_;  // the plateau's half axes
    CellVec top_shift_;
    CellVec bulge_shift_;
    WavyEllipse foot_;
    WavyEllipse plateau_;
    WavyEllipse foot_bulge_;
    WavyEllipse plateau_bulge_;
};

}  // namespace

std::unique_ptr<HillOutline> blob_outline(const HillSize& size) { return std::make_unique<BlobOutline>(size); }

}  // namespace deadfall::model
