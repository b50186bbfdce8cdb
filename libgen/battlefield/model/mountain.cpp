#include "libgen/battlefield/model/mountain.hpp"

#include <cmath>
#include <limits>

#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr double roughness = 0.31;
constexpr double mountain_margin_cells = 2;
constexpr double jitter_deg = 16;
constexpr double rim_depth = 0.16;
constexpr double highest_share = 1.06;
constexpr double lowest_summit = 0.67;
constexpr double spur_share = 0.13;
// The game's noise, which is left out here, takes 2 to 4% off a ridge on average.
constexpr double left_by_noise = 0.975;

// The ridge's section at every tenth of the half depth from -0.6 to 0.6 of it, and where it ends past that.
constexpr std::array<double, 13> section{0, 0.04, 0.13, 0.25, 0.43, 0.67, 0.95, 0.71, 0.5, 0.34, 0.22, 0.13, 0.05};
constexpr double section_half_span = 0.6;
constexpr double section_end = 0.74;

namespace salt {
constexpr std::uint32_t mountain = 0xA17E35D9;
constexpr std::uint32_t jitter = 0x5A17;
constexpr std::uint32_t spine = 0xD1B54A35;
constexpr std::uint32_t summits = 0xA4093822;
}  // namespace salt

constexpr std::size_t profile_samples = 129;
using Profile = std::array<double, profile_samples>;
using ProfilePlace = CurvePlace<profile_samples>;

// What varies only along the ridge, sampled from end to end so that no cell needs a sine or a power.
struct RidgeLine {
    Profile spine;
    Profile summits;
    Profile taper;
};

double share_at(std::size_t sample) { return static_cast<double>(sample) / (profile_samples - 1); }

template <typename Curve>
Profile sampled(const Curve& curve) {
    Profile profile{};
    for (std::size_t sample = 0; sample < profile_samples; ++sample) profile[sample] = curve(share_at(sample));
    return profile;
}

RidgeLine ridge_line(const Mountain& mountain) {
    static const Profile taper = sampled([](double share) { return portable::pow(1 - std::abs(2 * share - 1), 0.3); });
    const double phase = mountain.phase;
    Noise spine_noise(mountain.seed ^ salt::spine, 3);
    Noise summit_noise(mountain.seed ^ salt::summits, 4);
    const auto spine = [&](double share) {
        const double u = 2 * share - 1;
        return 0.1 * portable::sin(3.1 * u + phase) + 0.075 * spine_noise.at({1.7 * u + phase, 0.31 * phase});
    };
    const auto summits = [&](double share) {
        const double u = 2 * share - 1;
        const double swing =
            portable::sin(10.6 * u + 1.7 * phase + 1.25 * summit_noise.at({2.4 * u + phase, 0.47 * phase}));
        return lowest_summit + (1 - lowest_summit) * (swing + 1) / 2;
    };
    return {sampled(spine), sampled(summits), taper};
}

double section_at(double from_spine) {
    if (from_spine > section_half_span) {
        return section.back() * clamp01((section_end - from_spine) / (section_end - section_half_span));
    }
    return CurvePlace<section.size()>((from_spine + section_half_span) / (2 * section_half_span)).in(section);
}

double spur_at(Vec2 share) {
    const double across = clamp01(1 - std::abs(share.z + 0.34 * share.x) / 0.46);
    return spur_share * across * (1 - ease((std::abs(share.x + 0.1) - 0.34) / (0.72 - 0.34)));
}

CellVec towards_nearest_mountain(const Feature& feature, const std::vector<Feature>& terrain) {
    Vec2 nearest;
    double least = std::numeric_limits<double>::max();
    for (const Feature& other : terrain) {
        const Vec2 offset = other.centre - feature.centre;
        if (other.type != FeatureType::Mountain || &other == &feature || dot(offset, offset) >= least) continue;
        least = dot(offset, offset);
        nearest = offset;
    }
    return normalized(nearest);
}

}  // namespace

Mountain plan_mountain(const Feature& feature, const std::vector<Feature>& terrain, const Site& site,
                       WorkBudget& budget) {
    Axes axes{site.to_cells(feature.centre), portable::heading(portable::radians(feature.rotation_deg))};
    CellVec half{site.cells_in(feature.width_m) / 2, site.cells_in(feature.depth_m) / 2};
    if (half.x <= 0 || half.z <= 0) {
        const double radius = site.cells_in(feature.radius_m);
        half = {std::max({1.38 * radius, radius + 6, 1.0}), std::max(0.55 * radius, 5.0)};
        const double jitter = jitter_deg * (lattice_value(rounded_cell(axes.centre), salt::jitter) - 0.5);
        axes.along = turned(turned(axes.along, towards_nearest_mountain(feature, terrain)),
                            portable::heading(portable::radians(jitter)));
    }
    Mountain mountain{.half_axes = half,
                      .height_m = feature.height_m * (site.campaign ? campaign_mountain_height_scale : 1),
                      .seed = seed_at(axes.centre, 31, 17, salt::mountain)};
    mountain.phase = 0.071 * axes.centre.x + 0.113 * axes.centre.z + 0.19 * mountain.height_m;
    mountain.outline = WavyOutline({}, half, mountain.phase, roughness);
    mountain.strip = {site.box(axes.centre, axes.centre, std::max(half.x, half.z) + mountain_margin_cells), axes,
                      mountain.outline.extent().z};
    budget.add_cells(mountain.strip.cells(), feature.pointer);
    return mountain;
}

void lay_mountain(const Mountain& mountain, const Site& site, Sheet& sheet) {
    static const Profile skirt = sampled([](double inside) { return 0.11 * portable::pow(inside, 0.78); });
    const RidgeLine line = ridge_line(mountain);
    const double extent_u = mountain.outline.extent().x;
    for_each_cell(mountain.strip, [&](Cell cell, CellVec local) {
        if (std::abs(local.x) > extent_u) return;
        const double inside = 1 - mountain.outline.reach(local);
        if (inside <= 0) return;
        const Vec2 share{local.x / mountain.half_axes.x, local.z / mountain.half_axes.z};
        const ProfilePlace along((share.x + 1) / 2);
        const double ridge = section_at(share.z - along.in(line.spine)) * along.in(line.summits);
        const double body = ProfilePlace(inside).in(skirt) + along.in(line.taper) * (ridge + spur_at(share));
        const double height_share = std::min(left_by_noise * ease(inside / rim_depth) * body, highest_share);
        sheet.raise(cell, site.base_m + mountain.height_m * height_share, cell_flag::mountain);
    });
}

}  // namespace deadfall::model
