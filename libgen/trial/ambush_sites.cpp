#include "libgen/trial/ambush_sites.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "libgen/core/parallel.hpp"
#include "libgen/terrain/routes.hpp"
#include "libgen/trial/footing.hpp"

namespace deadfall {
namespace {

constexpr double sample_pitch_m = 4;
constexpr double most_samples = 3000;
constexpr std::size_t most_seats = 8;
// A glance ranks only roughly, so this many more sites than were asked for get a thorough search.
constexpr std::size_t spare_sites = 3;
// Boulders can reach a kill zone and still stop short of the column in it.
constexpr double least_site_loss = 0.01;

struct Sample {
    Vec2 target;
    std::size_t way = 0;
    double score = 0;  // 0 where no slope delivers
};

std::vector<const Structure*> first_base_of_each_seat(const BattlefieldMap& map) {
    std::vector<const Structure*> bases;
    std::set<int> seats;
    for (const Structure& structure : map.structures) {
        if (structure.is_base() && bases.size() < most_seats && seats.insert(structure.player_id).second) {
            bases.push_back(&structure);
        }
    }
    return bases;
}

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

std::vector<Sample> samples_along(const Ground& ground, const std::vector<MarchingWay>& ways) {
    double total_m = 0;
    for (const MarchingWay& way : ways) total_m += route_through(way.points).length_m;
    const double pitch_m = std::max(sample_pitch_m, total_m / most_samples);
    std::vector<Sample> samples;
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

std::vector<Sample> best_spaced(std::vector<Sample> samples, std::size_t count) {
    std::stable_sort(samples.begin(), samples.end(),
                     [](const Sample& a, const Sample& b) { return a.score > b.score; });
    std::vector<Sample> kept;
    for (const Sample& sample : samples) {
        if (sample.score <= 0 || kept.size() == count) break;
        const auto crowds = [&](const Sample& other) {
            return distance(other.target, sample.target) < ambush_site_spacing_m;
        };
        if (std::none_of(kept.begin(), kept.end(), crowds)) kept.push_back(sample);
    }
    return kept;
}

}  // namespace

std::vector<MarchingWay> marching_ways(const Battlefield& battlefield) {
    std::vector<MarchingWay> ways;
    for (const Road& road : battlefield.map.roads) ways.push_back({"the road at " + road.pointer, road.points});
    const Ground& ground = battlefield.ground;
    const std::vector<const Structure*> bases = first_base_of_each_seat(battlefield.map);
    for (std::size_t first = 0; first < bases.size(); ++first) {
        for (std::size_t second = first + 1; second < bases.size(); ++second) {
            const auto from = nearest_walkable(ground, bases[first]->at, building_approach_m);
            const auto to = nearest_walkable(ground, bases[second]->at, building_approach_m);
            auto route = from && to ? find_route(ground, *from, *to) : std::nullopt;
            if (!route) continue;
            ways.push_back({fmt::format("the route from player {} to player {}", bases[first]->player_id,
                                        bases[second]->player_id),
                            std::move(route->points)});
        }
    }
    return ways;
}

std::vector<AmbushSite> rank_ambush_sites(const Ground& ground, const std::vector<MarchingWay>& ways,
                                          const Trap& wanted, const AimOptions& options, std::size_t count) {
    std::vector<Sample> samples = samples_along(ground, ways);
    parallel_for(samples.size(), [&](std::size_t index) {
        const Vec2 target = samples[index].target;
        if (options.footing != nullptr && !options.footing->troops_can_come_within(target, 0)) return;
        samples[index].score = rough_worth(ground, aimed_at(wanted, target), options);
    });
    const std::vector<Sample> shortlist = best_spaced(std::move(samples), count + spare_sites);
    std::vector<AmbushSite> sites(shortlist.size());
    parallel_for(sites.size(), [&](std::size_t index) {
        sites[index] = {ways[shortlist[index].way].name,
                        aim_trap(ground, aimed_at(wanted, shortlist[index].target), options)};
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
