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

std::vector<double> joined_smoothly(std::vector<double> main, const std::vector<double>& bulge, double width) {
    for (std::size_t index = 0; index < main.size(); ++index)
        main[index] = smooth_min(main[index], bulge[index], width);
    return main;
}

std::vector<CellVec> shifted_back(std::vector<CellVec> points, CellVec shift) {
    for (CellVec& point : points) point = point - shift;
    return points;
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

    [[nodiscard]] double foot_reach(CellVec point) const override { return foot_reaches(warped({point})).front(); }

    [[nodiscard]] double plateau_reach(CellVec point) const override {
        return plateau_reaches({point}, warped({point})).front();
    }

    [[nodiscard]] bool is_far_outside(CellVec point) const override {
        const double least = foot_.least_reach(point, roughness_.warp);
        if (!size_.campaign || least <= 1) return least > 1;
        return smooth_min(least, foot_bulge_.least_reach(point - bulge_shift_, roughness_.warp / 0.79),
                          foot_join_width) > 1;
    }

    [[nodiscard]] std::vector<HillReach> reaches(const std::vector<CellVec>& points) const override {
        const std::vector<CellVec> places = warped(points);
        const std::vector<double> feet = foot_reaches(places);
        std::vector<HillReach> found(points.size());
        std::vector<CellVec> inner_points;
        std::vector<CellVec> inner_places;
        for (std::size_t index = 0; index < points.size(); ++index) {
            found[index].foot = feet[index];
            if (feet[index] > 1) continue;
            inner_points.push_back(points[index]);
            inner_places.push_back(places[index]);
        }
        const std::vector<double> plateaus = plateau_reaches(inner_points, inner_places);
        for (std::size_t index = 0, inner = 0; index < points.size(); ++index) {
            if (feet[index] > 1) continue;
            HillReach& reach = found[index];
            reach.plateau = plateaus[inner++];
            reach.texture = points[index] / size_.shorter_half_axis();
            const Vec2 way = shrunk(places[index], size_.half_axes);
            if (reach.plateau > 1) reach.bearing = portable::atan2(way.z, way.x);
        }
        return found;
    }

    [[nodiscard]] CellVec ramp_target(CellVec /*gate*/) const override { return {}; }
    [[nodiscard]] HillRay default_entrance() const override { return {{}, {-1, 0}, 0.98 * size_.half_axes.x}; }
    [[nodiscard]] double extent() const override { return std::max(size_.half_axes.x, size_.half_axes.z); }
    [[nodiscard]] double plateau_half_extent() const override { return std::min(top_.x, top_.z); }

private:
    // The places at which the ellipses are read for these points.
    [[nodiscard]] std::vector<CellVec> warped(std::vector<CellVec> points) const {
        const std::vector<Vec2> warps = outline_warps(points, size_.shorter_half_axis(), size_.seed);
        for (std::size_t index = 0; index < points.size(); ++index) {
            points[index] = points[index] + scaled(warps[index], size_.half_axes) * roughness_.warp;
        }
        return points;
    }

    [[nodiscard]] std::vector<double> foot_reaches(const std::vector<CellVec>& places) const {
        const std::vector<double> main = foot_.reaches(places);
        return size_.campaign
                   ? joined_smoothly(main, foot_bulge_.reaches(shifted_back(places, bulge_shift_)), foot_join_width)
                   : main;
    }

    [[nodiscard]] std::vector<double> plateau_reaches(const std::vector<CellVec>& points,
                                                      const std::vector<CellVec>& places) const {
        std::vector<double> main = plateau_.reaches(shifted_back(places, top_shift_));
        if (size_.campaign) {
            return joined_smoothly(
                main, plateau_bulge_.reaches(shifted_back(shifted_back(places, bulge_shift_ * 0.72), top_shift_)),
                plateau_join_width);
        }
        for (std::size_t index = 0; index < main.size(); ++index) {
            main[index] = std::min(main[index], length(shrunk(points[index], top_)));
        }
        return main;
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
