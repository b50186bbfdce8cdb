#include "libgen/battlefield/battlefield.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/terrain/heightmap.hpp"
#include "libgen/terrain/ramp_scan.hpp"

namespace deadfall {
namespace {

constexpr int cache_boulders = 5;
constexpr double cache_boulder_radius_m = 0.6;
constexpr double cache_spread_m = 1.6;
constexpr double cache_interval_s = 0.22;
constexpr int cache_damage = 60;
constexpr double cache_least_zone_radius_m = 4;
constexpr double cache_zone_margin_m = 1.5;

Trap trap_of(const StoneCache& cache, const Ramp& ramp) {
    return {.id = cache.id,
            .pointer = ramp.pointer,
            .release = cache.at,
            .target = ramp.foot,
            .trigger = Trigger::Claim,
            .radius_m = std::max(cache_least_zone_radius_m, distance(ramp.crest, ramp.foot) / 2 + cache_zone_margin_m),
            .spread_m = cache_spread_m,
            .interval_s = cache_interval_s,
            .boulders = cache_boulders,
            .boulder_radius_m = cache_boulder_radius_m,
            .damage = cache_damage,
            .ai_min_targets = 1,
            .hill_cache = true};
}

bool has_features(const BattlefieldMap& map) {
    return !map.terrain.empty() || !map.lakes.empty() || !map.rivers.empty();
}

bool has_hills(const BattlefieldMap& map) {
    return std::any_of(map.terrain.begin(), map.terrain.end(),
                       [](const Feature& feature) { return feature.type == FeatureType::Hill; });
}

Battlefield assemble(BattlefieldMap map, ModelledGround modelled) {
    return {.map = std::move(map),
            .ground = std::move(modelled.ground),
            .dead_entrances = std::move(modelled.dead_entrances),
            .bridges = std::move(modelled.bridges),
            .dropped_fords = std::move(modelled.dropped_fords)};
}

void add_caches(Battlefield& battlefield) {
    if (battlefield.map.hill_caches) battlefield.ground.caches = place_caches(battlefield.ground.ramps);
    gather_traps(battlefield);
}

// The map has no feature, but may have bridges, which can be walked whatever lies under them.
void walk_by_slope(Ground& ground, double max_slope_deg) {
    const Grid<CellFlags> modelled = std::exchange(ground.flags, flags_from_slope(ground.field, max_slope_deg));
    for (std::size_t index = 0; index < modelled.values().size(); ++index) {
        if ((modelled.values()[index] & cell_flag::bridge) == 0 || is_hole(ground.field.heights_m.values()[index]))
            continue;
        ground.flags.values()[index] |= modelled.values()[index];
    }
}

// What the file knows of a cell overrules the model, and nothing walks on a hole.
void overlay_flags(Ground& ground, const Heightmap& heightmap) {
    std::vector<CellFlags>& flags = ground.flags.values();
    const std::vector<float>& heights_m = ground.field.heights_m.values();
    const CellFlags known = heightmap.known_flags;
    for (std::size_t index = 0; index < flags.size(); ++index) {
        if (known != 0)
            flags[index] = static_cast<CellFlags>((flags[index] & ~known) | (heightmap.flags.values()[index] & known));
        if (is_hole(heights_m[index])) flags[index] &= static_cast<CellFlags>(~cell_flag::walkable);
    }
}

// The game's tool dumps the ground before the fords are cut.
void add_fords_to_dump(const std::vector<FordCut>& cuts, Heightmap& dump) {
    for (const FordCut& cut : cuts) {
        dump.field.heights_m[cut.cell] -= cut.depth_m;
        if ((dump.known_flags & cell_flag::walkable) != 0) dump.flags[cut.cell] |= cell_flag::walkable;
    }
}

// Each end of a deck keeps its height above the bank when the banks come from a file.
void reseat_bridges(ModelledGround& modelled, const HeightField& file) {
    const auto shift_m = [&](Vec2 end) {
        const double shift = file.height_at(end) - modelled.ground.field.height_at(end);
        return is_hole(shift) ? 0 : shift;
    };
    for (std::size_t index = 0; index < modelled.bridges.size(); ++index) {
        BridgeDeck& deck = modelled.ground.decks[index];
        deck.start_m += shift_m(deck.start);
        deck.end_m += shift_m(deck.end);
        modelled.bridges[index].deck_m = deck.height_at(lerp(deck.start, deck.end, 0.5));
    }
}

void require_same_size(const MapFrame& frame, const HeightField& field, const std::string& file) {
    if (field.width() == frame.width && field.height() == frame.height) return;
    throw Error(fmt::format("{}: the heightmap is {} x {} cells, but the map's `grid` is {} x {}", printable(file),
                            field.width(), field.height(), frame.width, frame.height),
                "a heightmap needs one sample for each cell of its map");
}

}  // namespace

Battlefield build_battlefield(BattlefieldMap map) {
    ModelledGround modelled = model_ground(map);
    Battlefield battlefield = assemble(std::move(map), std::move(modelled));
    battlefield.ground.source = fmt::format("our model of Standard of Iron revision {}", modelled_game_revision);
    measure_ramps(battlefield.ground, battlefield.map.roads);
    add_caches(battlefield);
    return battlefield;
}

Battlefield build_battlefield(BattlefieldMap map, Heightmap heightmap, const HeightmapOptions& options) {
    require_same_size(map.frame, heightmap.field, options.file);
    heightmap.field.cell_m = map.frame.tile_size_m;
    const bool by_slope = !has_features(map);
    ModelledGround modelled =
        by_slope && map.bridges.empty() && map.fords.empty() ? ModelledGround{} : model_ground(map);
    if (heightmap.probe_dump) add_fords_to_dump(modelled.ford_cuts, heightmap);
    reseat_bridges(modelled, heightmap.field);
    Battlefield battlefield = assemble(std::move(map), std::move(modelled));
    Ground& ground = battlefield.ground;
    ground.field = std::move(heightmap.field);
    ground.origin = heightmap.probe_dump ? GroundOrigin::ProbeDump : GroundOrigin::Heightmap;
    ground.source = file_name_of(options.file);

    if (by_slope) walk_by_slope(ground, options.max_slope_deg.value_or(default_max_slope_deg));
    if (!by_slope || heightmap.known_flags != 0) overlay_flags(ground, heightmap);
    if (has_hills(battlefield.map)) {
        measure_ramps(battlefield.ground, battlefield.map.roads);
    } else {
        ground.ramps = scan_ramps(ground.field);
    }
    add_caches(battlefield);
    return battlefield;
}

Battlefield build_battlefield(Heightmap heightmap, const HeightmapOptions& options) {
    BattlefieldMap map{.name = stem_of(options.file),
                       .frame = {.width = heightmap.field.width(),
                                 .height = heightmap.field.height(),
                                 .tile_size_m = heightmap.field.cell_m}};
    return build_battlefield(std::move(map), std::move(heightmap), options);
}

void gather_traps(Battlefield& battlefield) {
    battlefield.traps = battlefield.map.traps;
    for (const StoneCache& cache : battlefield.ground.caches) {
        battlefield.traps.push_back(trap_of(cache, battlefield.ground.ramps[cache.ramp.index()]));
    }
}

}  // namespace deadfall
