#include "libgen/generate/battlefield/camps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "libgen/core/portable_math.hpp"

namespace deadfall::compose {
namespace {

constexpr double barracks_half_side_m = 3.5;
constexpr double barracks_search_m = 13;
// Each of these holds all of the thing, however it is turned.
constexpr double barracks_radius_m = 5;
constexpr double tent_radius_m = 3.4;
constexpr double small_prop_radius_m = 2.2;
constexpr double troop_radius_m = 1;

class CampPitcher {
public:
    CampPitcher(MapDraft& draft, const Ground& ground, const HomeArea& home)
        : draft_(draft), ground_(ground), home_(home), roads_(draft.road_space()) {
        // Troops stand round a cache to claim it and to push.
        for (const StoneCache& cache : ground.caches) taken_.add(disc(cache.at, 3));
    }

    // Off the roads and as near to `base` as there is level ground, by preference on the side away from the fight.
    // On a designer's own ground, which cannot be levelled, the most level place will do.
    Vec2 add_base_barracks(Vec2 base, int player, bool must_be_level, const WalkFields* fair) {
        const ReservedSpace roads = roads_.near(base, 2 * barracks_search_m);
        const int reach = std::clamp(static_cast<int>(barracks_search_m / ground_.field.cell_m), 1, 32);
        const double pitch_m = std::max(ground_.field.cell_m, barracks_search_m / reach);
        Vec2 best = base;
        double least_cost = 1e18;
        for (int z = -reach; z <= reach; ++z) {
            for (int x = -reach; x <= reach; ++x) {
                const Vec2 at = draft_.snapped(base + Vec2{x * pitch_m, z * pitch_m});
                const double walk_m = distance(at, base) + 0.3 * dot(base - at, normalized(base));
                if (walk_m >= least_cost || std::min(roads.gap_m(at), taken_.gap_m(at)) < barracks_radius_m) continue;
                const std::optional<double> relief_m = relief_under(at);
                if (!relief_m) continue;
                const double cost = walk_m + unfairness_cost(at, fair) +
                                    (*relief_m > most_relief_under_barracks_m ? 100 * (1 + *relief_m) : 0);
                if (cost >= least_cost) continue;
                least_cost = cost;
                best = at;
            }
        }
        add_barracks(best, player, must_be_level);
        return best;
    }

    void add_barracks(Vec2 at, int player, bool must_be_level) {
        if (must_be_level && relief_under(at).value_or(1e9) > most_relief_under_barracks_m) {
            throw Unmet("a barracks has no level ground to stand on");
        }
        draft_.map.structures.push_back({.type = "barracks", .at = at, .player_id = player});
        taken_.add(disc(at, barracks_radius_m));
    }

    void add_troop(const char* type, Vec2 base, Vec2 wanted, int player) {
        const auto is_free = [&](Vec2 at) { return home_.holds(at) && taken_.gap_m(at) >= troop_radius_m; };
        const Vec2 at = is_free(draft_.snapped(wanted)) ? draft_.snapped(wanted) : base;
        draft_.map.spawns.push_back({.type = type, .at = at, .player_id = player});
        taken_.add(disc(at, troop_radius_m));
    }

    // Props block movement, so they keep off roads and ramps, and leave a way between each other.
    bool add_prop(const char* type, Vec2 wanted, double radius_m) {
        const Vec2 at = draft_.snapped(wanted);
        const auto is_open = [&](Cell step) { return is_open_ground(at + direction_of(step) * (radius_m + 1)); };
        if (!is_open_ground(at) || taken_.gap_m(at) < radius_m + 1 || !std::ranges::all_of(eight_steps, is_open) ||
            roads_.gap_m(at) < radius_m) {
            return false;
        }
        draft_.map.props.push_back({.type = type, .at = at});
        taken_.add(disc(at, radius_m));
        return true;
    }

    // At the first place on a spiral out from `centre` that has room, and is at its height.
    void add_ore_near(Vec2 centre) {
        constexpr double golden_angle = 2.399963;
        for (int step = 0; step < 120; ++step) {
            const Vec2 at = centre + portable::heading(golden_angle * step) * std::sqrt(step);
            if (std::abs(ground_.field.height_at(at) - ground_.field.height_at(centre)) < 1 &&
                add_prop("iron_ore", at, 1.2))
                return;
        }
    }

private:
    // One percent of difference from the first seat's walks counts as much as two metres further from the road.
    [[nodiscard]] double unfairness_cost(Vec2 at, const WalkFields* fair) const {
        if (fair == nullptr || draft_.map.structures.empty()) return 0;
        return 200 * fair->difference(std::array{draft_.map.structures.front().at, at});
    }

    [[nodiscard]] bool is_open_ground(Vec2 at) const {
        return home_.holds(at) && !ground_.has_at(at, cell_flag::ramp | cell_flag::ford);
    }

    // Nothing if a barracks there would stand on a ramp or on ground that cannot be walked.
    [[nodiscard]] std::optional<double> relief_under(Vec2 centre) const {
        constexpr int steps = 4;
        double lowest_m = 1e18;
        double highest_m = -1e18;
        for (int z = -steps; z <= steps; ++z) {
            for (int x = -steps; x <= steps; ++x) {
                const Vec2 offset{1.0 * x, 1.0 * z};
                if (!is_open_ground(centre + offset)) return std::nullopt;
                const double height_m = ground_.field.height_at(centre + offset * (barracks_half_side_m / steps));
                lowest_m = std::min(lowest_m, height_m);
                highest_m = std::max(highest_m, height_m);
            }
        }
        return highest_m - lowest_m;
    }

    MapDraft& draft_;
    const Ground& ground_;
    const HomeArea& home_;
    ReservedSpace roads_;
    ReservedSpace taken_;
};

void pitch_tents(CampPitcher& pitcher, Vec2 barracks, Vec2 behind) {
    constexpr int places = 12;
    constexpr double ring_m = barracks_radius_m + tent_radius_m + 2;
    const std::pair<const char*, double> props[]{{"tent", tent_radius_m},
                                                 {"firecamp", small_prop_radius_m},
                                                 {"tent", tent_radius_m},
                                                 {"supply_cart", small_prop_radius_m}};
    for (const auto& [type, radius_m] : props) {
        for (int place = 0; place < places; ++place) {
            const int steps_round = (place + 1) / 2 * (place % 2 == 0 ? 1 : -1);
            if (pitcher.add_prop(type, barracks + turned(behind, 2 * portable::pi * steps_round / places) * ring_m,
                                 radius_m))
                break;
        }
    }
}

}  // namespace

void pitch_camps(MapDraft& draft, const Ground& ground, const HomeArea& home, const BattlefieldRecipe& recipe,
                 const WalkFields* fair, Rng rng) {
    CampPitcher pitcher(draft, ground, home);
    const double turn = rng.uniform(-0.3, 0.3);
    int player = 0;
    std::vector<Vec2> seats;
    for (const Vec2 base : draft.bases) {
        const Vec2 barracks = pitcher.add_base_barracks(base, ++player, !recipe.own_ground, fair);
        seats.push_back(barracks);
        const Vec2 forward = normalized(barracks == base ? -base : base - barracks);
        const auto in_front = [&](double angle_rad) { return base + turned(forward, angle_rad) * muster_radius_m; };
        pitcher.add_troop("builder", base, in_front(-0.8), player);
        pitcher.add_troop("healer", base, in_front(0.8), player);
        if (recipe.mission)
            pitcher.add_troop(player == 1 ? "roman_field_commander" : "carthage_sword_commander", base, base, player);
        pitch_tents(pitcher, barracks, turned(-forward, turn));
    }
    if (fair != nullptr && !(fair->difference(seats) <= most_walk_difference)) {
        throw Unmet("the seats' walks to the centre and to a cache are not within 10%");
    }
    for (const Summit& summit : draft.summits) {
        if (summit.use == SummitUse::Barracks) pitcher.add_barracks(summit.at, 0, true);
        if (summit.use == SummitUse::Ore) pitcher.add_ore_near(summit.at);
    }
    for (const Vec2 quarry : draft.quarries) pitcher.add_ore_near(quarry);
}

}  // namespace deadfall::compose
