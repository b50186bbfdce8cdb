#include "libgen/battlefield/model/hill.hpp"

#include <cmath>
#include <utility>

#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

// The figures that differ between compact and campaign maps.
struct HillStyle {
    double run_per_height;
    double least_run_cells;
    double least_plateau_share;
    double foot_roughness;
    double plateau_roughness;
    double warp_share;
};
constexpr HillStyle compact_style{.run_per_height = 3.15,
                                  .least_run_cells = 3.25,
                                  .least_plateau_share = 0.68,
                                  .foot_roughness = 0.16,
                                  .plateau_roughness = 0.075,
                                  .warp_share = 0.055};
constexpr HillStyle campaign_style{.run_per_height = 4.2,
                                   .least_run_cells = 7,
                                   .least_plateau_share = 0.42,
                                   .foot_roughness = 0.34,
                                   .plateau_roughness = 0.21,
                                   .warp_share = 0.085};

constexpr double least_half_axis_cells = 2;
constexpr double least_plateau_half_axis_cells = 1.5;
constexpr double campaign_height_per_diameter = 0.18;
constexpr double campaign_round_stretch = 1.18;
constexpr double campaign_rim_share = 0.94;
constexpr double campaign_rim_depth = 0.22;
constexpr double cut_off_share = 1.18;
constexpr double cut_off_margin_cells = 2;
constexpr double least_flank_span = 0.08;
constexpr double default_entrance_share = 0.98;
constexpr double warp_frequency = 0.75;
constexpr double warp_samples_per_half_axis = 5;
constexpr double plateau_drift_share = 0.22;
constexpr Tenths flank_curve{0, 0.049, 0.136, 0.24, 0.322, 0.404, 0.569, 0.728, 0.828, 0.894, 0.935};

namespace salt {
constexpr std::uint32_t hill = 0x6A09E667;
constexpr std::uint32_t turn = 0x81E7;
constexpr std::uint32_t bulge_side = 0x9E3779B9;
constexpr std::uint32_t bulge_v = 0xBB67AE85;
constexpr std::uint32_t plateau_u = 0x27D4EB2F;
constexpr std::uint32_t plateau_v = 0x165667B1;
constexpr std::uint32_t warp_u = 0x243F6A88;
constexpr std::uint32_t warp_v = 0x85A308D3;
}  // namespace salt

const HillStyle& style_of(const Site& site) { return site.campaign ? campaign_style : compact_style; }

// The smaller reach, with the crease between two outlines filled in.
double joined(double a, double b) {
    constexpr double fillet = 0.025;
    constexpr double fade = 0.1;
    const double closeness = std::max(0.0, 1 - std::abs(a - b) / fade);
    return std::min(a, b) - fillet * closeness * closeness;
}

bool is_round(const Feature& feature) {
    const auto is_diameter = [&](double size_m) {
        return size_m <= 0 || std::abs(size_m - 2 * feature.radius_m) < 1e-3;
    };
    return is_diameter(feature.width_m) && is_diameter(feature.depth_m);
}

double real_height_m(const Feature& feature, const Site& site) {
    if (!site.campaign || feature.exact_height) return feature.height_m;
    const CellVec half = half_axes_of(feature, site);
    const double shorter_diameter_m = 2 * std::min(half.x, half.z) * site.frame.cell_m;
    return std::max(campaign_hill_height_scale * feature.height_m, campaign_height_per_diameter * shorter_diameter_m);
}

double plateau_half_axis(double half_axis, double height_m, const Site& site) {
    const HillStyle& style = style_of(site);
    const double run = std::max(style.run_per_height * site.cells_in(height_m), style.least_run_cells);
    return std::max({half_axis - run, least_plateau_half_axis_cells, style.least_plateau_share * half_axis});
}

}  // namespace

CellVec half_axes_of(const Feature& feature, const Site& site) {
    return {site.cells_in(feature.width_m > 0 ? feature.width_m / 2 : feature.radius_m),
            site.cells_in(feature.depth_m > 0 ? feature.depth_m / 2 : feature.radius_m)};
}

Hill::Hill(const Feature& feature, const Site& site, WorkBudget& budget)
    : site_(site), half_(half_axes_of(feature, site)), height_m_(real_height_m(feature, site)) {
    axes_.centre = site.to_cells(feature.centre);
    half_ = {std::max(half_.x, least_half_axis_cells), std::max(half_.z, least_half_axis_cells)};
    double turn_deg = feature.rotation_deg;
    if (feature.shape == HillShape::Blob && site.campaign && is_round(feature)) {
        half_.x *= campaign_round_stretch;
        turn_deg += 180 * lattice_value(rounded_cell(axes_.centre), salt::turn);
    }
    axes_.along = portable::heading(portable::radians(turn_deg));

    if (feature.shape != HillShape::Blob) {
        band_.emplace(feature, site, axes_, half_, budget);
        half_ = {band_->half_thickness(), band_->half_thickness()};
        strip_ = {band_->box(), {}, static_cast<double>(site.frame.height)};
    }
    plateau_half_ = {plateau_half_axis(half_.x, height_m_, site), plateau_half_axis(half_.z, height_m_, site)};
    if (!band_) shape_blob(seed_at(axes_.centre, 29, 43, salt::hill));
    budget.add_cells(strip_.cells(), feature.pointer);
}

void Hill::shape_blob(std::uint32_t seed) {
    const HillStyle& style = style_of(site_);
    const double phase = 0.083 * axes_.centre.x + 0.127 * axes_.centre.z + 0.31 * height_m_;
    const auto draw = [&](std::uint32_t draw_salt, Vec2 at) { return Noise(seed ^ draw_salt, 3).at(at); };
    const CellVec drift{plateau_drift_share * (half_.x - plateau_half_.x) * draw(salt::plateau_u, {phase, 0.37}),
                        plateau_drift_share * (half_.z - plateau_half_.z) * draw(salt::plateau_v, {-0.61, phase})};
    foot_ = WavyOutline({}, half_, phase, style.foot_roughness);
    plateau_ = WavyOutline(drift, plateau_half_, phase + 0.1, style.plateau_roughness);
    warp_u_ = Noise(seed ^ salt::warp_u, 4);
    warp_v_ = Noise(seed ^ salt::warp_v, 4);

    double extent_v = foot_.extent().z;
    if (site_.campaign) {
        const double side = draw(salt::bulge_side, {phase, -0.83}) < 0 ? -1 : 1;
        const CellVec bulge{0.2 * half_.x * side, 0.12 * half_.z * draw(salt::bulge_v, {-1.17, phase})};
        foot_bulge_ = WavyOutline(bulge, {0.79 * half_.x, 0.82 * half_.z}, phase - 0.37, 0.30);
        plateau_bulge_ =
            WavyOutline(drift + bulge * 0.72, {0.82 * plateau_half_.x, 0.84 * plateau_half_.z}, phase - 0.23, 0.18);
        extent_v = std::max(extent_v, foot_bulge_.extent().z);
    }
    const double cut_off = cut_off_share * std::max(half_.x, half_.z) + cut_off_margin_cells;
    strip_ = {site_.box(axes_.centre, axes_.centre, cut_off), axes_, extent_v + 2 * style.warp_share * half_.z};
}

Hill::Reach Hill::reach_at(CellVec point) {
    if (band_) {
        const double from_spine = half_.x - band_->depth_at(point);
        return {from_spine / half_.x, from_spine / plateau_half_.x};
    }
    const CellVec plain = axes_.local(point);
    return blob_reach(plain, warp_at(plain));
}

CellVec Hill::warp_at(CellVec plain) {
    const Vec2 noise_at = plain * (warp_frequency / std::min(half_.x, half_.z));
    return CellVec{half_.x * warp_u_.at(noise_at), half_.z * warp_v_.at(noise_at + Vec2{11, -7})} *
           style_of(site_).warp_share;
}

Hill::Reach Hill::blob_reach(CellVec plain, CellVec warp) const {
    const CellVec warped = plain + warp;
    if (!site_.campaign) {
        return {foot_.reach(warped), std::min(plateau_.reach(warped), ellipse_reach(plain, plateau_half_))};
    }
    const double foot = joined(foot_.reach(warped), foot_bulge_.reach(warped));
    if (foot > 1) return {foot, foot};
    return {foot, joined(plateau_.reach(warped), plateau_bulge_.reach(warped))};
}

CellVec Hill::aim_from(CellVec gate) const { return band_ ? band_->nearest_spine(gate) : axes_.centre; }

CellVec Hill::default_entrance() const {
    return band_ ? band_->outermost(-axes_.along) : axes_.placed({-default_entrance_share * half_.x, 0});
}

double Hill::share_of_height(Reach reach) const {
    if (reach.plateau > 1) {
        return TenthsPlace((1 - reach.foot) / std::max(reach.plateau - reach.foot, least_flank_span)).in(flank_curve);
    }
    if (!site_.campaign) return 1;
    return campaign_rim_share + (1 - campaign_rim_share) * ease((1 - reach.plateau) / campaign_rim_depth);
}

void Hill::lay_cell(Cell cell, Reach reach, Sheet& sheet) const {
    if (reach.foot > 1) return;
    const CellFlags kind = reach.plateau > 1 ? cell_flag::hill : cell_flag::hill | plateau_flag;
    sheet.raise(cell, site_.base_m + height_m_ * share_of_height(reach), kind);
}

// Noise costs more than all the rest, and on a large hill it changes slowly, so it is sampled every few cells.
void Hill::lay_blob_row(const CellBox& row, Sheet& sheet) {
    constexpr double outermost_reach = 1.45;  // of the plain ellipse, with every wave and warp at its largest
    const auto local_at = [&](int x) { return axes_.local(position_of({x, row.first.z})); };
    int first = row.first.x;
    int last = row.last.x;
    while (first <= last && ellipse_reach(local_at(first), half_) > outermost_reach) ++first;
    while (first <= last && ellipse_reach(local_at(last), half_) > outermost_reach) --last;

    const int pitch = static_cast<int>(std::clamp(std::min(half_.x, half_.z) / warp_samples_per_half_axis, 1.0, 16.0));
    CellVec ahead = warp_at(local_at(first));
    for (int x = first; x <= last; x += pitch) {
        const CellVec behind = std::exchange(ahead, warp_at(local_at(x + pitch)));
        const CellVec change = (ahead - behind) / pitch;
        for (int step = 0; step < pitch && x + step <= last; ++step) {
            lay_cell({x + step, row.first.z}, blob_reach(local_at(x + step), behind + change * step), sheet);
        }
    }
}

void Hill::lay_on(Sheet& sheet) {
    if (band_) {
        for_each_cell(strip_.box, [&](Cell cell) { lay_cell(cell, reach_at(position_of(cell)), sheet); });
        return;
    }
    for (int z = strip_.box.first.z; z <= strip_.box.last.z; ++z) lay_blob_row(strip_.row(z), sheet);
}

}  // namespace deadfall::model
