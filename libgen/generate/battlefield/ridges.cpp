// A greedy cover: of the points that should be mountain, the one nearest the open ground that is still bare gets the
// next ridge. Each is fitted by the outline that the game will give it, which strays a quarter from its ellipse.
#include "libgen/generate/battlefield/ridges.hpp"

#include <algorithm>
#include <array>

#include "libgen/battlefield/ground/ground_model.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"

namespace deadfall::compose {
namespace {

constexpr double nearest_sample_m = 5;
constexpr double smallest_half_depth_m = 4.5;
constexpr double growth_with_gap = 0.3;
constexpr double ridge_tolerance_m = 1;
constexpr int fit_steps = 10;
constexpr std::size_t ridge_outline_points = 32;
// Beside the open ground ridges must overlap, or troops would slip between them. Further back they need not.
constexpr double sealed_reach = 0.9;
constexpr double loose_reach = 1.12;

struct Ridge {
    Feature feature;
    LandformPreview shape;
};

struct Sample {
    Vec2 at;
    double gap_m = 0;
    bool bare = true;
};

const std::array<Vec2, ridge_outline_points>& outline_directions() {
    static const auto directions = [] {
        std::array<Vec2, ridge_outline_points> all{};
        for (std::size_t index = 0; index < all.size(); ++index) {
            all[index] = portable::heading(2 * portable::pi * static_cast<double>(index) / ridge_outline_points);
        }
        return all;
    }();
    return directions;
}

class RidgeFitter {
public:
    RidgeFitter(const MapDraft& draft, const RidgeWish& wish) : draft_(draft), wish_(wish) {}

    // The largest ridge found that covers the sample and leaves the open ground free.
    [[nodiscard]] std::optional<Ridge> ridge_over(const Sample& sample, Rng rng) const {
        const double size = rng.uniform(0.85, 1.2);
        const double stretch = rng.uniform(2.2, 3.0);
        const double steepness = rng.uniform(0.95, 1.3);
        double half_depth_m =
            size * std::min(wish_.least_half_depth_m + growth_with_gap * (sample.gap_m - nearest_sample_m),
                            wish_.most_half_depth_m);
        const ReservedSpace near = wish_.open.near(sample.at, sample.gap_m + 5 * half_depth_m);
        const Vec2 out = near.outward(sample.at, half_depth_m / 2);
        for (; half_depth_m >= smallest_half_depth_m; half_depth_m *= 0.75) {
            std::optional<Ridge> ridge = fitted(near, sample, out, {stretch * half_depth_m, half_depth_m}, steepness);
            if (ridge && ridge->shape.foot_reach(sample.at) < 1) return ridge;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] Ridge ridge_at(Vec2 centre, Vec2 out, Vec2 half_m, double steepness) const {
        const double scale = height_scale(draft_.map.frame, FeatureType::Mountain);
        const Feature feature{.type = FeatureType::Mountain,
                              .centre = draft_.snapped(centre),
                              .width_m = rounded(2 * half_m.x, 0),
                              .depth_m = rounded(2 * half_m.z, 0),
                              .height_m = rounded(steepness * half_m.z / scale, 1),
                              .rotation_deg = rotation_deg_of(perpendicular(out))};
        return {feature, preview_landform(draft_.map.frame, feature)};
    }

    // The outline's least gap to the open ground, and whether that is at one of the ridge's ends.
    [[nodiscard]] static std::pair<double, bool> least_gap(const Ridge& ridge, const ReservedSpace& near) {
        const Feature& feature = ridge.feature;
        const Vec2 along = portable::heading(portable::radians(feature.rotation_deg));
        std::pair<double, bool> least{1e9, false};
        for (const Vec2 direction : outline_directions()) {
            const Vec2 on_ellipse =
                (along * direction.x * feature.width_m + perpendicular(along) * direction.z * feature.depth_m) / 2;
            const Vec2 point = feature.centre + on_ellipse / ridge.shape.foot_reach(feature.centre + on_ellipse);
            least = std::min(least, {near.gap_up_to_m(point, least.first + 1), std::abs(direction.x) > 0.7});
        }
        return least;
    }

    [[nodiscard]] std::optional<Ridge> fitted(const ReservedSpace& near, const Sample& sample, Vec2 out, Vec2 half_m,
                                              double steepness) const {
        const bool lines_the_edge = sample.gap_m < 0.6 * half_m.z;
        double back_m = lines_the_edge ? half_m.z - sample.gap_m : 0.45 * half_m.z;
        std::optional<Ridge> best;
        for (int step = 0; step < fit_steps; ++step) {
            const Ridge ridge = ridge_at(sample.at + out * back_m, out, half_m, steepness);
            const auto [gap_m, at_an_end] = least_gap(ridge, near);
            if (gap_m >= -ridge_tolerance_m && near.gap_m(ridge.feature.centre) > 0) {
                best = ridge;
                if (!lines_the_edge || gap_m <= ridge_tolerance_m) break;
                back_m -= gap_m;
            } else if (best) {
                break;
            } else if (at_an_end && half_m.x > 1.5 * half_m.z) {
                half_m.x *= 0.85;
            } else {
                back_m -= gap_m;
            }
        }
        return best;
    }

    const MapDraft& draft_;
    const RidgeWish& wish_;
};

std::vector<Sample> samples_of(const MapDraft& draft, const RidgeWish& wish) {
    const GridFrame frame = draft.frame();
    const double pitch_m = std::max(3.0, 0.4 * wish.least_half_depth_m);
    const int across = static_cast<int>(frame.width / pitch_m);
    const int down = static_cast<int>(frame.height / pitch_m);
    std::vector<Sample> samples;
    for (const Vec2 at : wish.first) samples.push_back({at, wish.open.gap_m(at)});
    Sample last{{}, wish.open.gap_m(Vec2{})};
    for (int z = 0; z <= down; ++z) {
        for (int x = 0; x <= across; ++x) {
            const Vec2 at = frame.to_world({(frame.width - 1.0) * x / across, (frame.height - 1.0) * z / down});
            // A gap grows no faster than the point moves.
            last = {at, wish.open.gap_up_to_m(at, last.gap_m + distance(at, last.at) + 1)};
            if (last.gap_m >= nearest_sample_m && wish.fills(at)) samples.push_back(last);
        }
    }
    std::stable_sort(samples.begin() + static_cast<std::ptrdiff_t>(wish.first.size()), samples.end(),
                     [](const Sample& a, const Sample& b) { return a.gap_m < b.gap_m; });
    return samples;
}

}  // namespace

void raise_ridges(MapDraft& draft, const RidgeWish& wish, Rng rng) {
    const RidgeFitter fitter(draft, wish);
    std::vector<Sample> samples = samples_of(draft, wish);
    std::vector<Feature> mountains;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        if (!samples[index].bare) continue;
        const std::optional<Ridge> ridge = fitter.ridge_over(samples[index], rng.fork(index));
        if (!ridge) continue;
        mountains.push_back(ridge->feature);
        const double furthest_m = 0.75 * ridge->feature.width_m;
        for (std::size_t later = index + 1; later < samples.size(); ++later) {
            Sample& sample = samples[later];
            if (!sample.bare || distance(sample.at, ridge->feature.centre) > furthest_m) continue;
            const bool in_wall =
                sample.gap_m > 0.6 * wish.least_half_depth_m && sample.gap_m < 1.3 * wish.least_half_depth_m;
            sample.bare = ridge->shape.foot_reach(sample.at) > (in_wall ? sealed_reach : loose_reach);
        }
    }
    draft.map.terrain.insert(draft.map.terrain.begin(), mountains.begin(), mountains.end());
}

}  // namespace deadfall::compose
