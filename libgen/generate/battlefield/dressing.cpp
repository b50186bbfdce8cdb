#include "libgen/generate/battlefield/dressing.hpp"

#include <algorithm>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/generate/battlefield/symmetry.hpp"

namespace deadfall::compose {
namespace {

constexpr double prop_verge_m = 1.5;
constexpr int sites_per_grove = 24;
constexpr int most_groves = 60;
constexpr int most_stands = 7;
constexpr double smallest_stand_m = 3.5;
constexpr double inland_span = 0.6;

Room roads_of(const Draft& draft) {
    Room roads;
    for (const Road& road : draft.map.roads) roads.add(road.points, road.width_m / 2);
    return roads;
}

// Where on a plateau a building is least in the way: clear of the rim, the road and the caches, but near the middle.
Vec2 plateau_site(const Ground& ground, const Homeland& homeland, const Room& roads, Vec2 centre) {
    constexpr int search_m = 10;
    constexpr double rim_gap_m = 3;
    constexpr double cache_gap_m = 7;
    const Room near_roads = roads.near(centre, 2 * search_m);
    const double lowest_m = ground.field.height_at(centre) - 1;
    const auto is_on_top = [&](Vec2 at) { return homeland.holds(at) && ground.field.height_at(at) >= lowest_m; };
    Vec2 best = centre;
    double best_score = 0;
    for (int z = -search_m; z <= search_m; ++z) {
        for (int x = -search_m; x <= search_m; ++x) {
            const Vec2 at = centre + Vec2{1.0 * x, 1.0 * z};
            if (!is_on_top(at)) continue;
            double cache_m = cache_gap_m;
            for (const StoneCache& cache : ground.caches) cache_m = std::min(cache_m, distance(cache.at, at));
            double score = cache_m + std::min(near_roads.gap_m(at), prop_verge_m) - 0.2 * distance(at, centre);
            for (const Cell step : eight_steps)
                score += is_on_top(at + Vec2{step.x * rim_gap_m, step.z * rim_gap_m}) ? 1 : 0;
            if (score <= best_score) continue;
            best_score = score;
            best = at;
        }
    }
    return best;
}

class Forester {
public:
    Forester(Draft& draft, const Ground& ground, const Homeland& homeland, int seats)
        : draft_(draft),
          ground_(ground),
          homeland_(homeland),
          symmetry_(seats, draft.frame()),
          kept_clear_(roads_of(draft)) {
        for (const Vec2 base : draft.bases) kept_clear_.add(disc(base, draft.camp_radius_m));
        for (const Trap& trap : draft.map.traps) kept_clear_.add({trap.release, trap.target, trap.radius_m / 2});
        kept_clear_.add(draft.solid, -3);
        const Vec2 half = draft.frame().half_extent_m();
        stand_m_ = std::max(0.06 * std::min(half.x, half.z), 6.0);
    }

    // A curving chain of overlapping stands, from the roomiest of a few sites. Returns roughly the area that it covers.
    // It starts within `span` of the way from the map's centre to its edge.
    double plant_grove(double span, Rng rng) {
        const std::optional<Vec2> start = roomiest_site(span, rng.fork(0));
        if (!start) return 0;
        Vec2 at = *start;
        Vec2 heading = perpendicular(kept_clear_.outward(at, stand_m_)) * (rng.chance(0.5) ? 1 : -1);
        const int stands = rng.between(3, most_stands);
        double area_m2 = 0;
        for (int stand = 0; stand < stands; ++stand) {
            const double radius_m = std::min(stand_m_ * rng.uniform(0.7, 1.25), room_at(at));
            if (radius_m < smallest_stand_m) break;
            for (int seat = 0; seat < symmetry_.seats(); ++seat) {
                const Vec2 centre = draft_.snapped(symmetry_.image(at, seat));
                draft_.map.forests.push_back({.centre = centre, .radius_m = rounded(radius_m, 1)});
                groves_.add(disc(centre, radius_m));
                area_m2 += 2.4 * radius_m * radius_m;
            }
            heading = turned(heading, rng.uniform(-1.0, 1.0));
            at = at + heading * (1.05 * radius_m);
        }
        return area_m2;
    }

private:
    // Roughly how far the ground round the point is free of mountains and water.
    [[nodiscard]] double open_radius_m(Vec2 point) const {
        constexpr int rings = 8;
        const double step_m = 1.5 * stand_m_ / rings;
        for (int ring = 1; ring < rings; ++ring) {
            for (const Cell step : eight_steps) {
                const Vec2 at = point + normalized(Vec2{1.0 * step.x, 1.0 * step.z}) * (ring * step_m);
                if (ground_.has_at(at, cell_flag::mountain | cell_flag::water)) return (ring - 0.5) * step_m;
            }
        }
        return rings * step_m;
    }

    // The largest stand that every seat's image of the point has room for.
    [[nodiscard]] double room_at(Vec2 point) const {
        double room_m = 1e9;
        for (int seat = 0; seat < symmetry_.seats(); ++seat) {
            const Vec2 at = symmetry_.image(point, seat);
            if (!homeland_.holds(at) || ground_.has_at(at, cell_flag::hill)) return 0;
            room_m = std::min({room_m, kept_clear_.gap_m(at), 1.3 * open_radius_m(at)});
        }
        return room_m;
    }

    [[nodiscard]] std::optional<Vec2> roomiest_site(double span, Rng rng) const {
        const Vec2 half = draft_.frame().half_extent_m() * span;
        std::optional<Vec2> best;
        double most_m = smallest_stand_m;
        int sites = 0;
        for (int draws = 0; draws < 20 * sites_per_grove && sites < sites_per_grove; ++draws) {
            const double x = rng.uniform(-half.x, half.x);
            const Vec2 at{x, rng.uniform(-half.z, half.z)};
            if (!homeland_.holds(at)) continue;
            ++sites;
            // Room beyond a stand or two counts for nothing, or every grove would go to the corners.
            const double room_m = std::min({room_at(at), groves_.gap_m(at) / 2, 1.5 * stand_m_});
            if (room_m <= most_m) continue;
            most_m = room_m;
            best = at;
        }
        return best;
    }

    Draft& draft_;
    const Ground& ground_;
    const Homeland& homeland_;
    Symmetry symmetry_;
    Room kept_clear_;
    Room groves_;
    double stand_m_ = 0;
};

}  // namespace

void pitch_camps(Draft& draft, const Ground& ground, const Homeland& homeland, Rng rng) {
    const Room roads = roads_of(draft);
    // Props block movement, so they keep off roads and ramps.
    const auto add_prop = [&](const char* type, Vec2 wanted) {
        const Vec2 at = draft.as_written(wanted);
        if (!homeland.holds(at) || ground.has_at(at, cell_flag::ramp) || roads.gap_m(at) < prop_verge_m) return;
        draft.map.props.push_back({.type = type, .at = at});
    };
    const double turn = rng.uniform(-0.3, 0.3);
    int player = 0;
    for (const Vec2 base : draft.bases) {
        const Vec2 forward = normalized(-base);
        const auto round_base = [&](double angle_rad, double away_m) {
            return base + turned(forward, angle_rad) * away_m;
        };
        draft.map.structures.push_back({.type = "barracks", .at = base, .player_id = ++player});
        for (const auto& [type, angle_rad] : {std::pair{"builder", -0.6}, std::pair{"healer", 0.6}}) {
            const Vec2 at = draft.snapped(round_base(angle_rad, muster_radius_m));
            draft.map.spawns.push_back({.type = type, .at = homeland.holds(at) ? at : base, .player_id = player});
        }
        const double ring_m = std::min(0.8 * draft.camp_radius_m, 12.0);
        add_prop("tent", round_base(turn + 2.2, ring_m));
        add_prop("firecamp", round_base(turn + 2.85, ring_m));
        add_prop("supply_cart", round_base(turn + 3.45, ring_m));
        add_prop("tent", round_base(turn + 4.1, ring_m));
    }
    for (const Plateau& plateau : draft.plateaus) {
        // The prize in the middle of a skirmish stays there, as near to one seat as to another.
        const bool central = plateau.centre == draft.snapped({});
        const Vec2 at = central ? plateau.centre : plateau_site(ground, homeland, roads, plateau.centre);
        if (plateau.prize) {
            draft.map.structures.push_back({.type = "barracks", .at = at, .player_id = 0});
        } else {
            draft.map.props.push_back({.type = "iron_ore", .at = at});
        }
    }
}

void plant_forests(Draft& draft, const Ground& ground, const Homeland& homeland, double share, int seats, Rng rng) {
    Forester forester(draft, ground, homeland, seats);
    const double cell_m = ground.field.cell_m;
    double left_m2 = share * static_cast<double>(homeland.regions.cells[homeland.id.index()]) * cell_m * cell_m;
    for (int grove = 0; grove < most_groves && left_m2 > 0; ++grove) {
        // The roomiest sites lie along the edges, where a forest changes no fight, so every other grove keeps inland.
        left_m2 -= forester.plant_grove(grove % 2 == 0 ? inland_span : 1, rng.fork(static_cast<std::uint64_t>(grove)));
    }
}

}  // namespace deadfall::compose
