#include "libgen/draw/battlefield/relief.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/core/parallel.hpp"
#include "libgen/draw/page.hpp"

namespace deadfall::draw {
namespace {

// Less relief than this is not stretched over the whole range of tints.
constexpr double least_tinted_relief_m = 14;

// The cells of one axis that make up a pixel, and their weights.
struct Taps {
    int first = 0;
    std::vector<float> weights;
};

// A quadratic B-spline, which leaves no creases at cell borders for the light to pick out.
double spline(double offset) {
    const double away = std::abs(offset);
    return away < 0.5 ? 0.75 - away * away : (away < 1.5 ? (1.5 - away) * (1.5 - away) / 2 : 0);
}

// For `count` pixels, the first centred on the cell coordinate `start`. Off the map the border carries on.
std::vector<Taps> taps_along(int count, double start, double cells_per_px, int cells) {
    const double stretch = std::clamp<double>(cells_per_px * 0.7, 1, cells);
    std::vector<Taps> all(static_cast<std::size_t>(count));
    double index = 0;
    for (Taps& taps : all) {
        const double centre = std::clamp<double>(start + cells_per_px * index++, -1, cells);
        const int low = static_cast<int>(std::ceil(centre - 1.5 * stretch));
        const int high = static_cast<int>(std::floor(centre + 1.5 * stretch));
        taps.first = std::clamp(low, 0, cells - 1);
        taps.weights.resize(static_cast<std::size_t>(std::clamp(high, 0, cells - 1) - taps.first) + 1);
        double sum = 0;
        for (int cell = low; cell <= high; ++cell) sum += spline((cell - centre) / stretch);
        for (int cell = low; cell <= high; ++cell) {
            taps.weights[static_cast<std::size_t>(std::clamp(cell, 0, cells - 1) - taps.first)] +=
                static_cast<float>(spline((cell - centre) / stretch) / sum);
        }
    }
    return all;
}

// Takes values from the cells to a view's pixels, with a rim of one pixel so that each has neighbours.
class Resampler {
public:
    Resampler(const View& view, GridFrame frame) {
        const GridPoint start = frame.to_grid(view.world_of({view.box.left - 0.5, view.box.top - 0.5}));
        const double cells_per_px = 1 / (view.px_per_m * frame.cell_m);
        across_ = taps_along(static_cast<int>(view.box.width()) + 2, start.x, cells_per_px, frame.width);
        down_ = taps_along(static_cast<int>(view.box.height()) + 2, start.z, cells_per_px, frame.height);
    }

    template <typename Value>
    [[nodiscard]] Grid<float> of(const Value& value_at) const {
        const int left = across_.front().first;
        const int columns = across_.back().first + static_cast<int>(across_.back().weights.size()) - left;
        Grid<float> pixels(static_cast<int>(across_.size()), static_cast<int>(down_.size()));
        parallel_for(down_.size(), [&](std::size_t y) {
            std::vector<float> row(static_cast<std::size_t>(columns));
            int z = down_[y].first;
            for (const float weight : down_[y].weights) {
                int x = left;
                for (float& sum : row) sum += weight * value_at(Cell{x++, z});
                ++z;
            }
            float* pixel = &pixels[{0, static_cast<int>(y)}];
            for (const Taps& taps : across_) {
                const float* source = &row[static_cast<std::size_t>(taps.first - left)];
                for (const float weight : taps.weights) *pixel += weight * *source++;
                ++pixel;
            }
        });
        return pixels;
    }

private:
    std::vector<Taps> across_;
    std::vector<Taps> down_;
};

// Change for each pixel.
Vec2 gradient_of(const Grid<float>& plane, Cell at) {
    return Vec2{plane[at + Cell{1, 0}] - plane[at - Cell{1, 0}], plane[at + Cell{0, 1}] - plane[at - Cell{0, 1}]} * 0.5;
}

// How many pixels inside a region this one lies, given the region's share of each. Far from its edge, ±9.
double depth_in(const Grid<float>& shares, Cell at) {
    constexpr double far_px = 9;
    if (shares.width() == 0 || shares[at] < 0.01F) return -far_px;
    if (shares[at] > 0.99F) return far_px;
    return std::clamp((shares[at] - 0.5) / (length(gradient_of(shares, at)) + 1e-6), -far_px, far_px);
}

double inside(double depth_px) { return clamp01(depth_px + 0.5); }
double on_edge(double depth_px) { return clamp01(1.1 - std::abs(depth_px)); }
Colour washed(Colour ground, Colour over, double cover) { return mixed(ground, over, over.opacity * cover); }

// Planes of what the ground does not have are left empty.
struct Planes {
    Grid<float> height_m;
    Grid<float> holes;
    Grid<float> water;
    Grid<float> ramp;
    Grid<float> blocked;
};

Planes planes_of(const View& view, const Ground& ground, const HeightStats& stats) {
    const Resampler resampler(view, ground.frame());
    const Grid<float>& heights = ground.field.heights_m;
    const auto floor_m = static_cast<float>(stats.min_m);
    Planes planes;
    // Measured from the lowest ground, so that a high plateau keeps its precision.
    planes.height_m = resampler.of([&](Cell cell) { return is_hole(heights[cell]) ? 0 : heights[cell] - floor_m; });
    if (stats.holes > 0) {
        planes.holes = resampler.of([&](Cell cell) { return is_hole(heights[cell]) ? 1.0F : 0.0F; });
        for (std::size_t index = 0; index < planes.holes.values().size(); ++index) {
            planes.height_m.values()[index] /= std::max(1 - planes.holes.values()[index], 1e-4F);
        }
    }
    const auto share_of = [&](CellFlags among, CellFlags wanted) {
        const auto matches = [=](CellFlags flags) { return (flags & among) == wanted; };
        if (std::none_of(ground.flags.values().begin(), ground.flags.values().end(), matches)) return Grid<float>();
        return resampler.of([&](Cell cell) { return matches(ground.flags[cell]) ? 1.0F : 0.0F; });
    };
    planes.water = share_of(cell_flag::water, cell_flag::water);
    planes.ramp = share_of(cell_flag::ramp | cell_flag::walkable, cell_flag::ramp | cell_flag::walkable);
    planes.blocked = share_of(cell_flag::walkable | cell_flag::water, 0);
    return planes;
}

// Lit slopes go towards warm white and shaded ones towards cool grey; level ground keeps its colour.
Colour lit(Colour colour, Vec2 slope) {
    constexpr Vec3 sun{-0.5, 0.7071, -0.5};
    const double light = dot(normalized(Vec3{-slope.x, 1, -slope.z}), sun) - sun.y;
    return light > 0 ? mixed(colour, rgb(0xfffbea), clamp01(light * 2.1))
                     : mixed(colour, rgb(0x353a4c), 0.9 * -light / (0.55 - light));
}

// Contours fade where they would crowd into a smear, and on level ground, where they would wander.
double contour_cover(double height_m, double rise_per_px, double step_m) {
    if (step_m <= 0 || rise_per_px <= 0) return 0;
    const double spacing_px = step_m / rise_per_px;
    const double away_px = std::abs(height_m / step_m - std::floor(height_m / step_m + 0.5)) * spacing_px;
    return clamp01(1 - away_px) * clamp01((spacing_px - 2.5) / 4) * clamp01((260 - spacing_px) / 130);
}

Colour colour_at(const Planes& planes, Cell at, const ReliefStyle& style, double px_per_m) {
    const double height_m = planes.height_m[at] + style.heights.min_m;
    const Vec2 rise = gradient_of(planes.height_m, at);
    const double blocked = depth_in(planes.blocked, at);
    Colour colour = washed(style.tint_at(height_m), ramp_colour.faded(0.8), inside(depth_in(planes.ramp, at)));
    colour = lit(washed(colour, blocked_tint, inside(blocked)), rise * (px_per_m * style.steepening));
    colour = washed(colour, contour_colour, contour_cover(height_m, length(rise), style.contour_step_m));
    colour = washed(colour, rgb(0x4a4038).faded(0.3), on_edge(blocked));

    const double water = depth_in(planes.water, at);
    colour = washed(washed(colour, water_colour, inside(water)), rgb(0x3f7fb0).faded(0.7), on_edge(water));
    const bool stripe = (at.x + at.z) % 8 < 2;
    colour = washed(colour, stripe ? hole_stripe_colour : hole_colour, inside(depth_in(planes.holes, at)));
    return mixed(colour, white, style.paleness);
}

// The highest tint stays clear of white, which would read as the page.
std::array<Colour, 5> tints_of(std::string_view ground_type) {
    if (ground_type == "alpine_mix") return {rgb(0xe6eeec), rgb(0xdcdde8), rgb(0xd6d1e6), rgb(0xd9d3ee), rgb(0xece8fa)};
    Colour lowland = rgb(0xc0d5a6);
    if (ground_type == "grass_dry") lowland = rgb(0xd6d9a8);
    if (ground_type == "soil_rocky") lowland = rgb(0xcfd0b4);
    return {lowland, mixed(lowland, rgb(0xe3d9ac), 0.75), rgb(0xd6bf9a), rgb(0xc9b8a8), rgb(0xe6dfd8)};
}

bool shows_in(const Grid<float>& shares) {
    return std::any_of(shares.values().begin(), shares.values().end(), [](float share) { return share > 0.5F; });
}

// The slope that nine tenths of the ground stays under, from a sample of it.
double usual_steepest(const HeightField& field) {
    constexpr int samples = 64;
    std::vector<double> slopes;
    for (int z = 0; z < samples; ++z) {
        for (int x = 0; x < samples; ++x) {
            const GridPoint at{(x + 0.5) * field.width() / samples, (z + 0.5) * field.height() / samples};
            slopes.push_back(length(field.gradient_on_grid(at)));
        }
    }
    const auto ninth = slopes.begin() + samples * samples * 9 / 10;
    std::nth_element(slopes.begin(), ninth, slopes.end());
    return *ninth;
}

}  // namespace

Colour ReliefStyle::tint_at(double height_m) const {
    const double share = (height_m - heights.min_m) / std::max(heights.max_m - heights.min_m, least_tinted_relief_m);
    return graded(tints, share >= 0 ? share : 0);
}

ReliefStyle relief_style(const Ground& ground, std::string_view ground_type) {
    const HeightStats heights = stats_of(ground.field);
    return {.heights = heights,
            .tints = tints_of(ground_type),
            .contour_step_m = round_step(std::max(1.0, (heights.max_m - heights.min_m) / 20)),
            .steepening = std::clamp(0.7 / (usual_steepest(ground.field) + 1e-3), 0.6, 1.6)};
}

ReliefContents draw_relief(Canvas& canvas, const View& view, const Ground& ground, const ReliefStyle& style) {
    const Planes planes = planes_of(view, ground, style.heights);
    const Vec2 half = ground.frame().half_extent_m();
    const Pixel low = view.pixel_of(-half);
    const Pixel high = view.pixel_of(half);
    const PixelBox map = PixelBox{low.x, low.y, high.x, high.y}.grown(0.5);
    const Cell corner{static_cast<int>(view.box.left), static_cast<int>(view.box.top)};
    parallel_for(static_cast<std::size_t>(view.box.height()), [&](std::size_t row) {
        for (Cell at{0, static_cast<int>(row)}; at.x < planes.height_m.width() - 2; ++at.x) {
            const Cell pixel = corner + at;
            const bool on_map = map.contains({pixel.x + 0.5, pixel.z + 0.5});
            canvas.blend(pixel.x, pixel.z,
                         on_map ? colour_at(planes, at + Cell{1, 1}, style, view.px_per_m) : blank_colour);
        }
    });
    return {shows_in(planes.blocked), shows_in(planes.ramp), shows_in(planes.water), shows_in(planes.holes)};
}

}  // namespace deadfall::draw
