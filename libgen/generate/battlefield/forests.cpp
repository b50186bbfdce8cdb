#include "libgen/generate/battlefield/forests.hpp"

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/generate/battlefield/symmetry.hpp"

namespace deadfall::compose {
namespace {

constexpr int sites_per_grove = 24;
constexpr int most_groves = 60;
constexpr int most_stands = 7;
constexpr double smallest_stand_m = 3.5;
// The game draws a stand's outline up to this far past its radius.
constexpr double widest_stand_share = 1.2;
constexpr double inland_span = 0.6;

class Forester {
public:
    Forester(MapDraft& draft, const Ground& ground, const HomeArea& home, int seats)
        : draft_(draft),
          ground_(ground),
          home_(home),
          symmetry_(seats, draft.frame()),
          kept_clear_(draft.road_space()) {
        for (const Vec2 base : draft.bases) kept_clear_.add(disc(base, draft.camp_radius_m));
        for (const Trap& trap : draft.map.traps) kept_clear_.add({trap.release, trap.target, trap.radius_m + 2});
        for (const Structure& barracks : draft.map.structures) kept_clear_.add(disc(barracks.at, 8));
        for (const Prop& prop : draft.map.props) kept_clear_.add(disc(prop.at, 4));
        for (const Ramp& ramp : ground.ramps)
            kept_clear_.add({ramp.foot + normalized(ramp.foot - ramp.top) * 8, ramp.top, 7});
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
                const Vec2 at = point + direction_of(step) * (ring * step_m);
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
            if (!home_.holds(at) || ground_.has_at(at, cell_flag::hill)) return 0;
            room_m = std::min({room_m, kept_clear_.gap_m(at) / widest_stand_share, 1.3 * open_radius_m(at)});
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
            if (!home_.holds(at)) continue;
            ++sites;
            // Room beyond a stand or two counts for nothing, or every grove would go to the corners.
            const double room_m = std::min({room_at(at), groves_.gap_m(at) / 2, 1.5 * stand_m_});
            if (room_m <= most_m) continue;
            most_m = room_m;
            best = at;
        }
        return best;
    }

    MapDraft& draft_;
    const Ground& ground_;
    const HomeArea& home_;
    Symmetry symmetry_;
    ReservedSpace kept_clear_;
    ReservedSpace groves_;
    double stand_m_ = 0;
};

}  // namespace

double plant_forests(MapDraft& draft, const Ground& ground, const HomeArea& home, double share, int seats, Rng rng) {
    Forester forester(draft, ground, home, seats);
    const double cell_m = ground.field.cell_m;
    const double wanted_m2 = share * static_cast<double>(home.cells()) * cell_m * cell_m;
    double left_m2 = wanted_m2;
    for (int grove = 0; grove < most_groves && left_m2 > 0; ++grove) {
        // The roomiest sites lie along the edges, where a forest changes no fight, so every other grove keeps inland.
        left_m2 -= forester.plant_grove(grove % 2 == 0 ? inland_span : 1, rng.fork(static_cast<std::uint64_t>(grove)));
    }
    return left_m2 > 0 ? 1 - left_m2 / wanted_m2 : 1;
}

}  // namespace deadfall::compose
