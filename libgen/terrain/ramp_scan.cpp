// A ramp is a floor that climbs between two steeper flanks. On clean ground the floor is read off exactly
// (scan/paved). For the rest, at each of four scales, the scan finds spots of floor beside a flank (scan/seeds), fits a
// straight centre line through each (scan/way, scan/strip) and judges it (scan/judge). It keeps the best line for each
// ramp (scan/choice). Every test compares a floor with its own surroundings, and each seed is traced alone, so the
// result does not depend on base height, heading or the order of the rows.
#include "libgen/terrain/ramp_scan.hpp"

#include <algorithm>

#include "libgen/terrain/scan/choice.hpp"
#include "libgen/terrain/scan/paved.hpp"
#include "libgen/terrain/scan/scales.hpp"

namespace deadfall {
namespace {

// Detail finer than this is smaller than a footstep.
constexpr double finest_cell_m = 0.25;

// The surest steps come first, and each passes over the ground that those before it have explained. That saves most
// of the work on made ground, where a ramp has hundreds of spare seeds.
std::vector<scan::Candidate> candidates_in(const HeightField& field) {
    std::vector<scan::Candidate> candidates = scan::paved_ramps(field);
    scan::Footprints explained(field.frame());
    for (const scan::Candidate& paved : candidates) explained.add(paved.way);
    const auto follow = [&](const scan::Scale& scale, const scan::Seed& seed, std::vector<scan::Candidate>& found) {
        if (!explained.cover(seed.at)) scan::add_candidates(scale, seed, found);
    };
    const scan::Gathered<scan::Candidate> all = scan::gather_at_every_scale<scan::Candidate>(field, follow);
    candidates.insert(candidates.end(), all.found.begin(), all.found.end());
    scan::add_built_ramps(explained, field, all.found);
    std::vector<std::vector<scan::Candidate>> bands(all.spare_seeds.size());
    parallel_for(bands.size(), [&](std::size_t band) {
        const scan::Scale scale = scan::finest_scale(field);
        for (const scan::Seed& seed : all.spare_seeds[band]) follow(scale, seed, bands[band]);
    });
    for (const auto& band : bands) candidates.insert(candidates.end(), band.begin(), band.end());
    return candidates;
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
