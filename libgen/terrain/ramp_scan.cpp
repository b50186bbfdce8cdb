// A ramp is a floor that climbs between two steeper flanks. At each of four scales the scan finds spots of floor
// beside a flank (scan/seeds), fits a straight centre line through each (scan/way, scan/strip), and judges it
// (scan/judge). Every test compares a floor with its own surroundings, and each seed is traced alone, so the result
// does not depend on base height, heading or the order of the rows.
#include "libgen/terrain/ramp_scan.hpp"

#include "libgen/core/parallel.hpp"
#include "libgen/terrain/scan/fan.hpp"
#include "libgen/terrain/scan/judge.hpp"

namespace deadfall {
namespace {

using scan::Scale;
using scan::Surface;
using scan::Way;

constexpr int scales = 4;
constexpr int smallest_side_cells = 8;
// Detail finer than this is smaller than a footstep.
constexpr double finest_cell_m = 0.25;

void add_ways(const HeightField& ground, const HeightField& smooth, std::vector<Way>& ways) {
    constexpr int band_rows = 64;
    const Scale scale{Surface(ground), Surface(smooth), &ground == &smooth ? 40 : 20};
    std::vector<std::vector<Way>> by_band(static_cast<std::size_t>((smooth.height() + band_rows - 1) / band_rows));
    parallel_for(by_band.size(), [&](std::size_t band) {
        const int first_row = static_cast<int>(band) * band_rows;
        for (const scan::Seed& seed : scan::find_seeds(smooth, first_row, first_row + band_rows)) {
            if (const std::optional<Way> way = scan::ramp_through(scale, seed)) by_band[band].push_back(*way);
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
    return way.flanked_sections * std::sqrt(std::min(way.contrast, 4.0)) * way.climb.rise_m /
           (1 + way.side_slope + way.off_centre);
}

// The ways kept so far, filed under each square of ground that they come near.
class KeptWays {
public:
    explicit KeptWays(const GridFrame& frame)
        : cell_m_(frame.cell_m),
          squares_{frame.width / square_cells + 1, frame.height / square_cells + 1, frame.cell_m * square_cells},
          filed_(index_of({0, squares_.height})) {}

    // Whether the middle or upper part of `way` runs up the floor of one already kept.
    [[nodiscard]] bool has(const Way& way) const {
        for (const double share : {0.5, 0.8}) {
            const Vec2 point = way.climb.point_at(share * way.climb.length_m);
            for (const Way* kept : filed_[index_of(squares_.nearest_cell(point))]) {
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
            for (int x = first.x; x <= last.x; ++x) filed_[index_of({x, z})].push_back(&way);
        }
    }

private:
    [[nodiscard]] std::size_t index_of(Cell square) const {
        return static_cast<std::size_t>(square.z) * static_cast<std::size_t>(squares_.width) +
               static_cast<std::size_t>(square.x);
    }

    static constexpr int square_cells = 64;
    double cell_m_;
    GridFrame squares_;
    std::vector<std::vector<const Way*>> filed_;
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
        for (Ramp& ramp : scan::ramps_of(field, way)) ramps.push_back(std::move(ramp));
    }
    std::stable_sort(ramps.begin(), ramps.end(), [](const Ramp& a, const Ramp& b) { return a.climb_m > b.climb_m; });
    return ramps;
}

}  // namespace deadfall
