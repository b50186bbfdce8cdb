#include "libgen/generate/battlefield/proof.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/trial/assessment.hpp"

namespace deadfall::compose {
namespace {

constexpr int trial_volleys = 6;
constexpr double road_clearance_m = 1.5;
constexpr double base_footing_m = 4;

// The walks from one place: to the centre, and to the nearest cache.
using Walks = std::array<double, 2>;

struct WalkFields {
    Grid<float> to_centre_m;
    Grid<float> to_cache_m;  // empty on a map with no caches

    [[nodiscard]] Walks from(Cell cell) const { return {to_centre_m[cell], to_cache_m.value_or(cell, 1)}; }
};

bool has_footing(const Ground& ground, Cell cell) {
    const int reach = static_cast<int>(std::min(base_footing_m / ground.field.cell_m, 64.0));
    return ground.walkable(cell) && std::all_of(eight_steps.begin(), eight_steps.end(),
                                                [&](Cell step) { return ground.walkable(cell + step * reach); });
}

Cell best_match(const Ground& ground, const WalkFields& fields, Cell home, const Walks& wanted, int radius) {
    // A move must earn its way, or bases would wander for nothing.
    constexpr double cost_of_longest_move = 0.01;
    std::pair<double, Cell> best{1e9, home};
    for (int z = -radius; z <= radius; ++z) {
        for (int x = -radius; x <= radius; ++x) {
            const Cell cell = home + Cell{x, z};
            if (x * x + z * z > radius * radius || !has_footing(ground, cell)) continue;
            const Walks walks = fields.from(cell);
            const double error = std::max(std::abs(walks[0] / wanted[0] - 1), std::abs(walks[1] / wanted[1] - 1));
            best = std::min(best, {error + cost_of_longest_move * (x * x + z * z) / (radius * radius), cell});
        }
    }
    return best.second;
}

void move_base(Draft& draft, Vec2& base, Vec2 to) {
    for (Road& road : draft.map.roads) std::replace(road.points.begin(), road.points.end(), base, to);
    base = to;
}

double difference_of(const std::vector<Walks>& walks, std::size_t kind) {
    const auto [least, most] = std::minmax_element(walks.begin(), walks.end(),
                                                   [&](const Walks& a, const Walks& b) { return a[kind] < b[kind]; });
    return (*most)[kind] / (*least)[kind] - 1;
}

}  // namespace

bool hits_well(const Playfield& field, const Trap& trap) {
    return reach_of(field.surface(), trap, {.volleys = trial_volleys}).share >= least_generated_reach &&
           assess_trap(field, trap, Rigour::Verdict).verdict == Verdict::Hits;
}

void prove_caches(const Battlefield& battlefield) {
    const Ground& ground = battlefield.ground;
    if (!battlefield.dead_entrances.empty() || ground.caches.size() != ground.ramps.size()) {
        throw Unmet("an entrance has no ramp and stone cache of its own");
    }
    const Playfield field(battlefield);
    for (const Trap& trap : battlefield.traps) {
        if (!hits_well(field, trap)) throw Unmet("a hill cache's boulders stall on its ramp");
    }
}

Homeland prove_connected(const Draft& draft, const Battlefield& battlefield, const Regions& regions) {
    const Homeland homeland{regions, regions.at(draft.bases.front())};
    const auto require = [&](Vec2 point, const char* what) {
        if (!homeland.id.valid() || !homeland.holds(point)) throw Unmet(fmt::format("{} cannot be walked to", what));
    };
    for (const Vec2 base : draft.bases) require(base, "a base");
    for (const Plateau& plateau : draft.plateaus) require(plateau.centre, "a plateau");
    for (const BridgeSpan& bridge : battlefield.bridges) {
        if (bridge.fit != BridgeSpan::Fit::Crosses || battlefield.ground.has_at(bridge.start, cell_flag::water) ||
            battlefield.ground.has_at(bridge.end, cell_flag::water)) {
            throw Unmet("a bridge does not span its river");
        }
        require(bridge.start, "a bridge");
    }
    for (const StoneCache& cache : battlefield.ground.caches) {
        const Ramp& ramp = battlefield.ground.ramps[cache.ramp.index()];
        require(ramp.foot, "a ramp");
        if (!can_walk_straight(battlefield.ground, ramp.foot, ramp.top)) throw Unmet("a ramp is blocked");
    }
    return homeland;
}

Fairness even_out_bases(Draft& draft, const Ground& ground, Vec2 centre) {
    std::vector<Vec2> caches;
    for (const StoneCache& cache : ground.caches) caches.push_back(cache.at);
    const WalkFields fields{walk_distances_m(ground, {&centre, 1}),
                            caches.empty() ? Grid<float>{} : walk_distances_m(ground, caches)};
    const GridFrame frame = ground.frame();
    Walks mean{};
    for (const Vec2 base : draft.bases) {
        const Walks walks = fields.from(frame.nearest_cell(base));
        for (std::size_t kind = 0; kind < mean.size(); ++kind)
            mean[kind] += walks[kind] / static_cast<double>(draft.bases.size());
    }
    const int radius = std::clamp(static_cast<int>(0.6 * draft.camp_radius_m / frame.cell_m), 1, 24);
    std::vector<Walks> walks;
    for (Vec2& base : draft.bases) {
        const Cell cell = best_match(ground, fields, frame.nearest_cell(base), mean, radius);
        move_base(draft, base, frame.centre_of(cell));
        walks.push_back(fields.from(cell));
    }
    const Fairness fairness{difference_of(walks, 0), difference_of(walks, 1)};
    if (!(fairness.to_centre <= most_walk_difference)) throw Unmet("the seats' walks to the centre are not within 10%");
    if (!(fairness.to_cache <= most_walk_difference)) throw Unmet("the seats' walks to a cache are not within 10%");
    return fairness;
}

void mend_roads(Draft& draft, const Ground& ground, const Homeland& homeland) {
    for (Road& road : draft.map.roads) {
        std::vector<Vec2> mended;
        for (const Vec2 wanted : road.points) {
            const Vec2 point = draft.as_written(wanted);
            if (!homeland.holds(point) ||
                (!mended.empty() && distance(mended.back(), point) < 0.5 * ground.field.cell_m))
                continue;
            if (mended.empty() || can_walk_straight(ground, mended.back(), point)) {
                mended.push_back(point);
            } else if (const auto way = find_route(ground, mended.back(), point, {.clearance_m = road_clearance_m})) {
                mended.insert(mended.end(), way->points.begin() + 1, way->points.end());
            }
        }
        if (mended.size() < 2) throw Unmet("a road runs wholly over blocked ground");
        road.points = std::move(mended);
    }
}

}  // namespace deadfall::compose
