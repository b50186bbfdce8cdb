#include "libgen/generate/battlefield/own_ground.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/generate/battlefield/layouts.hpp"
#include "libgen/generate/battlefield/proof.hpp"
#include "libgen/terrain/heightmap.hpp"
#include "libgen/trial/assessment.hpp"

namespace deadfall {
namespace {

constexpr int site_lattice_side = 160;
constexpr double level_share_of_sites = 0.5;
constexpr std::size_t fewest_camp_sites = 4;

std::string hash_of(const HeightField& field) {
    std::uint64_t hash = stable_hash(fmt::format("{} {} {}", field.width(), field.height(), field.cell_m));
    for (const float height_m : field.heights_m.values()) {
        hash = (hash ^ (is_hole(height_m) ? 0U : std::bit_cast<std::uint32_t>(height_m))) * 0x100000001B3U;
    }
    return fmt::format("{:016x}", hash);
}

// From a base to the corners of the ground that it needs.
double camp_footing_m(const GridFrame& frame) {
    return std::max(std::min(5.0, 0.04 * std::min(frame.width, frame.height) * frame.cell_m), frame.cell_m);
}

// The steepest grade from the point to the rim of a camp there, or nothing if any of the rim is blocked.
std::optional<double> camp_grade(const Ground& ground, const compose::HomeArea& land, Vec2 at) {
    const double reach_m = camp_footing_m(ground.frame());
    double steepest = 0;
    for (const Cell step : eight_steps) {
        const Vec2 rim = at + Vec2{step.x * reach_m, step.z * reach_m};
        if (!land.holds(rim)) return std::nullopt;
        steepest = std::fmax(steepest, std::abs(ground.field.height_at(rim) - ground.field.height_at(at)) / reach_m);
    }
    return steepest;
}

void find_camp_sites(OwnGround& own, const compose::HomeArea& land) {
    const Ground& ground = own.bare.ground;
    const GridFrame frame = ground.frame();
    const int pitch = std::max(1, std::max(frame.width, frame.height) / site_lattice_side);
    std::vector<std::pair<double, Vec2>> sites;
    double nearest_m = 1e18;
    for (int z = 0; z < frame.height; z += pitch) {
        for (int x = 0; x < frame.width; x += pitch) {
            const Vec2 at = frame.centre_of({x, z});
            if (!land.holds(at)) continue;
            if (length(at) < nearest_m) {
                nearest_m = length(at);
                own.centre = at;
            }
            if (const auto grade = camp_grade(ground, land, at)) sites.emplace_back(*grade, at);
        }
    }
    if (sites.size() < fewest_camp_sites) return;
    std::stable_sort(sites.begin(), sites.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    const double steepest =
        std::max(0.1, sites[static_cast<std::size_t>(level_share_of_sites * static_cast<double>(sites.size()))].first);
    for (const auto& [grade, at] : sites) {
        if (grade <= steepest) own.camp_sites.push_back(at);
    }
}

bool caches_work(const Battlefield& bare, const Playfield& field, const compose::HomeArea& land) {
    return std::all_of(bare.traps.begin(), bare.traps.end(), [&](const Trap& cache) {
        const Ramp& ramp = *bare.ramp_of_trap(static_cast<std::size_t>(&cache - bare.traps.data()));
        return land.holds(ramp.foot) && can_walk_straight(bare.ground, ramp.foot, ramp.top) &&
               compose::reaches_well(field, cache) &&
               assess_trap(field, cache, Rigour::Verdict).verdict == Verdict::Hits;
    });
}

template <typename Score>
Vec2 best_site(const OwnGround& own, const Score& score) {
    return *std::max_element(own.camp_sites.begin(), own.camp_sites.end(),
                             [&](Vec2 a, Vec2 b) { return score(a) < score(b); });
}

// At one walking distance from the centre, and as evenly round it as the ground allows.
std::vector<Vec2> bases_round_centre(const OwnGround& own, int seats, Rng rng) {
    const GridFrame frame = own.bare.ground.frame();
    const auto walk_m = [&](Vec2 at) { return static_cast<double>(own.from_centre_m[frame.nearest_cell(at)]); };
    std::vector<double> walks_m;
    for (const Vec2 site : own.camp_sites) walks_m.push_back(walk_m(site));
    std::sort(walks_m.begin(), walks_m.end());
    const double wanted_m =
        walks_m[static_cast<std::size_t>(rng.uniform(0.35, 0.7) * static_cast<double>(walks_m.size()))];
    const double first_rad = rng.uniform(0, 2 * portable::pi);
    std::vector<Vec2> bases;
    for (int seat = 0; seat < seats; ++seat) {
        const Vec2 bearing = portable::heading(first_rad + 2 * portable::pi * seat / seats);
        bases.push_back(best_site(own, [&](Vec2 at) {
            return dot(normalized(at - own.centre), bearing) - 10 * std::abs(walk_m(at) - wanted_m) / (wanted_m + 1);
        }));
    }
    return bases;
}

// On opposite sides of the map, a little way in from its edges.
std::vector<Vec2> bases_across(const OwnGround& own, Rng rng) {
    const Vec2 half = own.bare.ground.frame().half_extent_m();
    const Vec2 bearing = portable::heading(rng.uniform(0, 2 * portable::pi));
    const double out = 0.8 / std::max(std::abs(bearing.x), std::abs(bearing.z));
    const Vec2 end{bearing.x * half.x * out, bearing.z * half.z * out};
    return {best_site(own, [&](Vec2 at) { return -distance(at, -end); }),
            best_site(own, [&](Vec2 at) { return -distance(at, end); })};
}

}  // namespace

OwnGround survey_own_ground(const HeightmapOptions& options, std::shared_ptr<const Game> game,
                            std::vector<std::string>& notes) {
    Heightmap heightmap = read_heightmap(options);
    notes.push_back(heightmap.how_read);
    notes.insert(notes.end(), heightmap.warnings.begin(), heightmap.warnings.end());
    notes.emplace_back(
        "this map is for engines that load heightmaps: Standard of Iron does not, and would play it on level ground");
    OwnGround own{.options = options, .hash = hash_of(heightmap.field)};
    own.bare = build_battlefield(std::move(heightmap), options);

    own.bare.map.game = std::move(game);
    const Playfield field(own.bare);
    const Reachability& areas = field.navigation().of();
    compose::HomeArea land{&areas};
    for (std::size_t index = 0; index < areas.area_count(); ++index) {
        if (!land.id.valid() || areas.cells_in(AreaId{index}) > land.cells()) land.id = AreaId{index};
    }
    find_camp_sites(own, land);
    if (own.camp_sites.empty()) {
        throw Error(fmt::format("{}: no walkable region has room for camps {} m across", printable(options.file),
                                decimal(2 * camp_footing_m(own.bare.ground.frame()))),
                    "check --cell-size and --height-range, or raise --max-slope");
    }
    own.from_centre_m = walk_distances_m(own.bare.ground, {&own.centre, 1});
    own.caches_work = caches_work(own.bare, field, land);
    if (!own.caches_work) {
        notes.emplace_back(
            "hill caches are turned off, since some ramps in these heights are blocked or too gentle for one");
    }
    return own;
}

compose::MapDraft compose::lay_out_on_own_ground(const BattlefieldRecipe& recipe, const AttemptStreams& streams) {
    const OwnGround& own = *recipe.own_ground;
    MapDraft draft = blank_draft(recipe, streams);
    const bool pass = recipe.layout == BattlefieldLayout::Pass;
    draft.camp_radius_m = std::min(draft.camp_radius_m, 0.09 * recipe.short_side_m());
    // Caches stand where the ground puts them. If no bases can be fair about them, a skirmish does without.
    draft.map.hill_caches = own.caches_work && (pass || streams.attempt < recipe.attempts / 3);
    draft.bases = pass ? bases_across(own, streams.of("bases"))
                       : bases_round_centre(own, seats_for(recipe, streams), streams.of("bases"));
    for (std::size_t seat = 0; seat < draft.bases.size(); ++seat) {
        const auto is_too_near = [&](Vec2 other) {
            return distance(other, draft.bases[seat]) < std::max(3 * draft.camp_radius_m, 0.2 * recipe.short_side_m());
        };
        if (std::any_of(draft.bases.begin(), draft.bases.begin() + static_cast<std::ptrdiff_t>(seat), is_too_near)) {
            throw Unmet("the walkable ground has no room to keep the bases apart");
        }
    }
    // Roads keep to low, level ways, which is also where slopes overlook them.
    const RouteOptions road{.clearance_m = main_road_width_m / 2, .climb_cost = 6};
    for (std::size_t seat = 0; seat < (pass ? 1 : draft.bases.size()); ++seat) {
        const auto way = find_route(own.bare.ground, draft.bases[seat], pass ? draft.bases.back() : own.centre, road);
        if (!way) throw Unmet("a base cannot be walked to");
        draft.add_road(way->points, main_road_width_m);
    }
    return draft;
}

}  // namespace deadfall
