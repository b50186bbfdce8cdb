// A ramp is a floor that climbs between two steeper flanks. At each of four scales the scan finds spots of floor
// beside a flank (scan/seeds), fits a straight centre line through each (scan/way), and judges what it measured.
// Every test compares a floor with its own surroundings, and each seed is traced alone, so the result does not
// depend on base height, heading or the order of the rows.
#include "libgen/terrain/ramp_scan.hpp"

#include "libgen/core/parallel.hpp"
#include "libgen/terrain/scan/way.hpp"

namespace deadfall {
namespace {

using scan::Climb;
using scan::Scale;
using scan::Surface;
using scan::Way;

constexpr int scales = 4;
constexpr int smallest_side_cells = 8;
// Detail finer than this is smaller than a footstep.
constexpr double finest_cell_m = 0.25;
constexpr double least_listed_climb_m = 1;
// About 35 degrees, which a ramp may reach for a few cells.
constexpr double steepest_ramp_grade = 0.7;
constexpr double least_steepness_beside = 1.3;
constexpr double plateau_cells = 3;

// Neither the brink of a cliff nor a point partway across a hillside.
bool ends_on_a_top(const Surface& ground, const Climb& climb) {
    constexpr double cliff_grade = 0.7;
    constexpr double hillside_grade = 0.36;
    const double cell_m = ground.cell_m();
    const double beyond_m = plateau_cells * cell_m;
    const double drop_m = ground.at(climb.top()) - ground.at(climb.point_at(climb.length_m + beyond_m));
    const double across = ground.grade(climb.point_at(climb.length_m - cell_m), perpendicular(climb.uphill), cell_m);
    return drop_m < cliff_grade * beyond_m && std::abs(across) < hillside_grade;
}

// A flat floor that runs straight up to a level plateau was made by someone, however short or low it is.
bool looks_built(const Surface& ground, const Way& way) {
    const Climb& climb = way.climb;
    const double beyond_m = plateau_cells * ground.cell_m();
    const Vec2 inside = climb.point_at(climb.length_m + beyond_m);
    const double unlevel = std::abs(ground.at(inside) - ground.at(climb.top())) / beyond_m +
                           std::abs(ground.grade(inside, perpendicular(climb.uphill), 2 * ground.cell_m()));
    return unlevel < 0.3 * climb.grade() && way.bow < 0.13 && way.side_slope < 0.15 && way.contrast > 1.5;
}

// A rougher way has to be long, and to stand out from ground noise by its height or by real flanks.
bool looks_walked(const Surface& ground, const Way& way, double beside) {
    const double cells = way.climb.length_m / ground.cell_m();
    const bool above_noise = way.climb.rise_m >= 3.5 || (way.flank_grade >= 0.4 && way.contrast >= 2.5);
    return cells >= 12 && above_noise && way.bow < 0.45 && way.side_slope < 0.6 && way.contrast > 1.25 &&
           way.contrast * beside > 2.6;
}

bool is_ramp(const Scale& scale, const Way& way) {
    if (way.climb.rise_m < least_listed_climb_m || way.flanked_sections < scan::way_sections / 2 ||
        way.steepest_grade > steepest_ramp_grade || way.off_centre > 0.35 || !ends_on_a_top(scale.ground, way.climb)) {
        return false;
    }
    // A gully or a rib down a flank has steep sides too, but it is no easier than the ground next to it.
    const double beside = scan::steepness_beside(scale, way);
    return beside >= least_steepness_beside &&
           (looks_built(scale.ground, way) || looks_walked(scale.ground, way, beside));
}

void add_ways(const HeightField& ground, const HeightField& smooth, std::vector<Way>& ways) {
    constexpr int band_rows = 64;
    const Scale scale{Surface(ground), Surface(smooth), &ground == &smooth ? 40 : 20};
    std::vector<std::vector<Way>> by_band(static_cast<std::size_t>((smooth.height() + band_rows - 1) / band_rows));
    parallel_for(by_band.size(), [&](std::size_t band) {
        const int first_row = static_cast<int>(band) * band_rows;
        for (const scan::Seed& seed : scan::find_seeds(smooth, first_row, first_row + band_rows)) {
            const std::optional<Way> way = scan::trace_way(scale, seed);
            if (way && is_ramp(scale, *way)) by_band[band].push_back(*way);
        }
    });
    for (const std::vector<Way>& found : by_band) ways.insert(ways.end(), found.begin(), found.end());
}

std::vector<Way> ways_at_every_scale(const HeightField& ground) {
    std::vector<Way> ways;
    HeightField coarse;
    const HeightField* smooth = &ground;
    for (int scale = 0; scale < scales && std::min(smooth->width(), smooth->height()) >= smallest_side_cells; ++scale) {
        add_ways(ground, *smooth, ways);
        coarse = scan::halved(*smooth);
        smooth = &coarse;
    }
    return ways;
}

double merit(const Way& way) {
    return way.flanked_sections * std::sqrt(std::min(way.contrast, 4.0)) * way.climb.rise_m / (1 + way.side_slope);
}

// The ways kept so far, filed under each square of ground that they come near.
class KeptWays {
public:
    explicit KeptWays(const GridFrame& frame)
        : cell_m_(frame.cell_m),
          squares_{frame.width / square_cells + 1, frame.height / square_cells + 1, frame.cell_m * square_cells},
          filed_(squares_.width, squares_.height) {}

    // Whether the middle or upper part of `way` runs up the floor of one already kept.
    [[nodiscard]] bool has(const Way& way) const {
        for (const double share : {0.5, 0.8}) {
            const Vec2 point = way.climb.point_at(share * way.climb.length_m);
            for (const Way* kept : filed_[squares_.nearest_cell(point)]) {
                const Vec2 offset = point - kept->climb.foot;
                const double along_m = dot(offset, kept->climb.uphill);
                if (dot(way.climb.uphill, kept->climb.uphill) > 0.5 && along_m > 0 && along_m < kept->climb.length_m &&
                    std::abs(cross(offset, kept->climb.uphill)) < std::max(way.width_m, kept->width_m) / 2 + cell_m_) {
                    return true;
                }
            }
        }
        return false;
    }

    void add(const Way& way) {
        const Vec2 foot = way.climb.foot;
        const Vec2 top = way.climb.top();
        const Vec2 margin = Vec2{1, 1} * (way.width_m / 2 + squares_.cell_m);
        const Cell first = squares_.nearest_cell(Vec2{std::min(foot.x, top.x), std::min(foot.z, top.z)} - margin);
        const Cell last = squares_.nearest_cell(Vec2{std::max(foot.x, top.x), std::max(foot.z, top.z)} + margin);
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) filed_[{x, z}].push_back(&way);
        }
    }

private:
    static constexpr int square_cells = 64;
    double cell_m_;
    GridFrame squares_;
    Grid<std::vector<const Way*>> filed_;
};

}  // namespace

std::vector<Ramp> scan_ramps(const HeightField& field) {
    if (field.cell_m < finest_cell_m && std::min(field.width(), field.height()) >= 2 * smallest_side_cells) {
        return scan_ramps(scan::halved(field));
    }
    std::vector<Way> ways = ways_at_every_scale(field);
    std::stable_sort(ways.begin(), ways.end(), [](const Way& a, const Way& b) { return merit(a) > merit(b); });
    KeptWays kept(field.frame());
    std::vector<Ramp> ramps;
    for (const Way& way : ways) {
        if (kept.has(way)) continue;
        kept.add(way);
        ramps.push_back(measure_ramp(field, way.climb.foot, way.climb.top()));
        ramps.back().half_width_m = std::min(way.width_m + field.cell_m, way.climb.length_m) / 2;
    }
    std::stable_sort(ramps.begin(), ramps.end(), [](const Ramp& a, const Ramp& b) { return a.climb_m > b.climb_m; });
    return ramps;
}

}  // namespace deadfall
