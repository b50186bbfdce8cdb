#include "libgen/terrain/ramp.hpp"

#include <map>
#include <utility>

namespace deadfall {
namespace {

// Caches by the square of the sharing distance that they stand in, so that thousands of ramps stay cheap.
using CacheSquares = std::multimap<Cell, CacheId>;

Cell square_of(Vec2 point) {
    const auto along = [](double metres) {
        return static_cast<int>(std::clamp(std::floor(metres / cache_share_distance_m), -1e9, 1e9));
    };
    return {along(point.x), along(point.z)};
}

CacheId first_cache_near(Vec2 site, const std::vector<StoneCache>& caches, const CacheSquares& squares) {
    CacheId first;
    const Cell home = square_of(site);
    for (int x = home.x - 1; x <= home.x + 1; ++x) {
        const auto end = squares.upper_bound({x, home.z + 1});
        for (auto entry = squares.lower_bound({x, home.z - 1}); entry != end; ++entry) {
            const CacheId id = entry->second;
            if (distance(caches[id.index()].at, site) >= cache_share_distance_m) continue;
            if (!first.valid() || id < first) first = id;
        }
    }
    return first;
}

}  // namespace

Ramp measure_ramp(const HeightField& field, Vec2 one_end, Vec2 other_end) {
    return measure_ramp([&](Vec2 point) { return field.height_at(point); }, one_end, other_end);
}

Ramp measure_ramp(const std::function<double(Vec2)>& height_at, Vec2 one_end, Vec2 other_end) {
    Ramp ramp{.foot = one_end, .top = other_end};
    if (height_at(ramp.foot) > height_at(ramp.top)) std::swap(ramp.foot, ramp.top);
    ramp.crest = ramp.top;
    const double foot_m = height_at(ramp.foot);
    const double climb_m = height_at(ramp.top) - foot_m;
    if (is_hole(climb_m)) return ramp;
    ramp.climb_m = climb_m;
    for (int step = 1; step <= crest_steps; ++step) {
        const Vec2 point = lerp(ramp.foot, ramp.top, static_cast<double>(step) / crest_steps);
        if (height_at(point) - foot_m >= crest_share_of_climb * climb_m) {
            ramp.crest = point;
            break;
        }
    }
    return ramp;
}

std::optional<Vec2> cache_site(const Ramp& ramp) {
    if (ramp.climb_m < cache_min_climb_m) return std::nullopt;
    return ramp.crest + normalized(ramp.top - ramp.foot) * cache_setback_m;
}

std::vector<StoneCache> place_caches(std::vector<Ramp>& ramps) {
    std::vector<StoneCache> caches;
    CacheSquares squares;
    for (std::size_t index = 0; index < ramps.size(); ++index) {
        Ramp& ramp = ramps[index];
        const std::optional<Vec2> site = cache_site(ramp);
        ramp.cache = site ? first_cache_near(*site, caches, squares) : CacheId{};
        // A shared cache stays aimed down the ramp that it was built for.
        ramp.covered = site && !ramp.cache.valid();
        if (!ramp.covered) continue;
        ramp.cache = CacheId{caches.size()};
        squares.emplace(square_of(*site), ramp.cache);
        caches.push_back({"hill_cache_" + std::to_string(caches.size() + 1), *site, RampId{index}});
    }
    return caches;
}

}  // namespace deadfall
