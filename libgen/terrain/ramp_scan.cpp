// A ramp is a floor that climbs between two steeper flanks. At each of four scales the scan finds spots of floor
// beside a flank (scan/seeds), fits a straight centre line through each (scan/way, scan/strip), judges it
// (scan/judge), and keeps the best line for each ramp (scan/choice). Every test compares a floor with its own
// surroundings, and each seed is traced alone, so the result does not depend on base height, heading or the order of
// the rows.
#include "libgen/terrain/ramp_scan.hpp"

#include <algorithm>

#include "libgen/terrain/scan/choice.hpp"
#include "libgen/terrain/scan/scales.hpp"

namespace deadfall {
namespace {

// Detail finer than this is smaller than a footstep.
constexpr double finest_cell_m = 0.25;

// The spare seeds come second, since a built ramp has hundreds and is nearly always found without them.
std::vector<scan::Candidate> candidates_in(const HeightField& field) {
    scan::Gathered<scan::Candidate> all = scan::gather_at_every_scale<scan::Candidate>(field, scan::add_candidates);
    scan::drop_explained(all.spare_seeds, field, all.found);
    std::vector<std::vector<scan::Candidate>> bands(all.spare_seeds.size());
    parallel_for(bands.size(), [&](std::size_t band) {
        const scan::Scale scale = scan::finest_scale(field);
        for (const scan::Seed& seed : all.spare_seeds[band]) scan::add_candidates(scale, seed, bands[band]);
    });
    for (const auto& band : bands) all.found.insert(all.found.end(), band.begin(), band.end());
    return std::move(all.found);
}

// Where three ramps meet, a cache on the middle one could leave both the others without.
void put_crowded_ramps_last(std::vector<Ramp>& ramps) {
    std::vector<Vec2> sites;
    for (const Ramp& ramp : ramps) {
        if (const std::optional<Vec2> site = cache_site(ramp)) sites.push_back(*site);
    }
    std::ranges::sort(sites, {}, &Vec2::x);
    std::stable_partition(ramps.begin(), ramps.end(), [&](const Ramp& ramp) {
        const std::optional<Vec2> site = cache_site(ramp);
        if (!site) return true;
        const auto first = std::ranges::lower_bound(sites, site->x - cache_share_distance_m, {}, &Vec2::x);
        const auto end = std::ranges::upper_bound(sites, site->x + cache_share_distance_m, {}, &Vec2::x);
        const auto is_near = [&](Vec2 other) { return distance(other, *site) < cache_share_distance_m; };
        const auto rivals = std::count_if(first, end, is_near) - 1;
        return rivals < 2;
    });
}

}  // namespace

std::vector<Ramp> scan_ramps(const HeightField& field) {
    if (field.cell_m < finest_cell_m && std::min(field.width(), field.height()) >= 2 * scan::smallest_side_cells) {
        return scan_ramps(scan::halved(field));
    }
    std::vector<Ramp> ramps = scan::choose_ramps(field, candidates_in(field));
    std::stable_sort(ramps.begin(), ramps.end(), [](const Ramp& a, const Ramp& b) { return a.climb_m > b.climb_m; });
    put_crowded_ramps_last(ramps);
    return ramps;
}

}  // namespace deadfall
