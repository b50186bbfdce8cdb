#include "libgen/trial/ambush_sites.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "libgen/core/parallel.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall {
namespace {

constexpr double sample_pitch_m = 4;
constexpr double most_samples = 3000;
// A glance ranks only roughly, so this many more sites than were asked for get a thorough search.
constexpr std::size_t spare_sites = 3;

struct SiteSample {
    Vec2 target;
    std::size_t way = 0;
    double score = 0;  // 0 where no slope delivers
};

// A road may run into a mountain or a lake. Its last stretch has the steepest ground of all, and no traffic.
bool is_dead_end(const Ground& ground, const Route& route, double at_m) {
    constexpr int samples_each_way = 9;
    constexpr int blocked_in_a_row = 3;
    int blocked = 0;
    for (int step = -samples_each_way; step <= samples_each_way && blocked < blocked_in_a_row; ++step) {
        const Vec2 point = point_along(route, std::clamp(at_m + step * sample_pitch_m, 0.0, route.length_m));
        blocked = ground.frame().contains(point) && !ground.walkable_at(point) ? blocked + 1 : 0;
    }
    return blocked == blocked_in_a_row;
}

std::vector<SiteSample> samples_along(const Ground& ground, const std::vector<MarchingWay>& ways) {
    double total_m = 0;
    for (const MarchingWay& way : ways) total_m += route_through(way.points).length_m;
    const double pitch_m = std::max(sample_pitch_m, total_m / most_samples);
    std::vector<SiteSample> samples;
    std::set<Cell> taken;
    for (std::size_t way = 0; way < ways.size(); ++way) {
        const Route route = route_through(ways[way].points);
        for (int step = 0; step * pitch_m <= route.length_m; ++step) {
            const Vec2 point = point_along(route, step * pitch_m);
            const Cell cell = ground.frame().nearest_cell(point);
            if (!ground.walkable_at(point) || is_dead_end(ground, route, step * pitch_m)) continue;
            if (taken.insert(cell).second) samples.push_back({ground.frame().centre_of(cell), way, 0});
        }
    }
    return samples;
}

Trap aimed_at(Trap trap, Vec2 target) {
    trap.target = target;
    return trap;
}

std::vector<SiteSample> best_spaced(std::vector<SiteSample> samples, std::size_t count) {
    std::stable_sort(samples.begin(), samples.end(),
                     [](const SiteSample& a, const SiteSample& b) { return a.score > b.score; });
    std::vector<SiteSample> kept;
    for (const SiteSample& sample : samples) {
        if (sample.score <= 0 || kept.size() == count) break;
        const auto crowds = [&](const SiteSample& other) {
            return distance(other.target, sample.target) < ambush_site_spacing_m;
        };
        if (std::none_of(kept.begin(), kept.end(), crowds)) kept.push_back(sample);
    }
    return kept;
}

}  // namespace

std::vector<AmbushSite> rank_ambush_sites(const Playfield& field, const std::vector<MarchingWay>& ways,
                                          const Trap& wanted, const AimOptions& options, std::size_t count) {
    std::vector<SiteSample> samples = samples_along(field.ground(), ways);
    parallel_for(samples.size(), [&](std::size_t index) {
        const Vec2 target = samples[index].target;
        if (!field.navigation().troops_can_reach({target})) return;
        samples[index].score = rough_worth(field, aimed_at(wanted, target), options);
    });
    const std::vector<SiteSample> shortlist = best_spaced(std::move(samples), count + spare_sites);
    std::vector<AmbushSite> sites(shortlist.size());
    parallel_for(sites.size(), [&](std::size_t index) {
        sites[index] = {ways[shortlist[index].way].name,
                        aim_trap(field, aimed_at(wanted, shortlist[index].target), options)};
    });
    std::erase_if(sites,
                  [](const AmbushSite& site) { return !site.aim.best || site.aim.best->loss.mean < least_site_loss; });
    std::stable_sort(sites.begin(), sites.end(), [](const AmbushSite& a, const AmbushSite& b) {
        return a.aim.best->worth() > b.aim.best->worth();
    });
    if (sites.size() > count) sites.resize(count);
    return sites;
}

}  // namespace deadfall
