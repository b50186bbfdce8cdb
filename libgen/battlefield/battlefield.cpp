#include "libgen/battlefield/battlefield.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/battlefield/model/crossings.hpp"
#include "libgen/battlefield/model/model.hpp"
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

// Its ramps are not yet measured.
Battlefield modelled(BattlefieldMap map) {
    model::ModelledGround model = model::model_ground(map);
    return {.map = std::move(map),
            .ground = {.field = std::move(model.field),
                       .flags = std::move(model.flags),
                       .ramps = std::move(model.ramps),
                       .approximate = std::move(model.approximate)},
            .dead_entrances = std::move(model.dead_entrances),
            .bridges = std::move(model.bridges)};
}

// A ramp that ends on a bridge is measured from the deck, and not from the river bed.
void measure_ramps(Battlefield& battlefield) {
    Ground& ground = battlefield.ground;
    const bool on_deck = std::any_of(ground.ramps.begin(), ground.ramps.end(), [&](const Ramp& ramp) {
        return ground.has_at(ramp.foot, cell_flag::bridge) || ground.has_at(ramp.top, cell_flag::bridge);
    });
    const HeightField decked =
        on_deck ? model::with_decks(ground.field, battlefield.bridges, model::site_of(battlefield.map)) : HeightField{};
    for (Ramp& ramp : ground.ramps) {
        Ramp measured = measure_ramp(on_deck ? decked : ground.field, ramp.foot, ramp.top);
        measured.half_width_m = ramp.half_width_m;
        measured.pointer = std::move(ramp.pointer);
        ramp = std::move(measured);
    }
}

void add_caches(Battlefield& battlefield) {
    if (battlefield.map.hill_caches) battlefield.ground.caches = place_caches(battlefield.ground.ramps);
    gather_traps(battlefield);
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

// A deck keeps its height above the banks when the banks come from a file.
void reseat_bridges(std::vector<BridgeSpan>& bridges, const HeightField& model, const HeightField& file) {
    const auto banks_m = [](const HeightField& field, const BridgeSpan& span) {
        return (field.height_at(span.start) + field.height_at(span.end)) / 2;
    };
    for (BridgeSpan& span : bridges) {
        const double shift_m = banks_m(file, span) - banks_m(model, span);
        if (!is_hole(shift_m)) span.deck_m += shift_m;
    }
}

void require_same_size(const MapFrame& frame, const HeightField& field, const std::string& file) {
    if (field.width() == frame.width && field.height() == frame.height) return;
    throw Error(fmt::format("{}: the heightmap is {} x {} cells, but the map's `grid` is {} x {}", printable(file),
                            field.width(), field.height(), frame.width, frame.height),
                "a heightmap needs one sample for each cell of its map");
}

}  // namespace

GroundLimitError::GroundLimitError(const std::string& message, std::string help, std::string pointer)
    : Error(message, std::move(help)), pointer_(std::move(pointer)) {}

Battlefield build_battlefield(BattlefieldMap map) {
    Battlefield battlefield = modelled(std::move(map));
    battlefield.ground.source = fmt::format("our model of Standard of Iron revision {}", modelled_game_revision);
    measure_ramps(battlefield);
    add_caches(battlefield);
    return battlefield;
}

Battlefield build_battlefield(BattlefieldMap map, Heightmap heightmap, const HeightmapOptions& options) {
    require_same_size(map.frame, heightmap.field, options.file);
    heightmap.field.cell_m = map.frame.tile_size_m;
    const bool features = has_features(map) || !map.bridges.empty();
    const bool by_slope = !has_features(map);
    Battlefield battlefield = features ? modelled(std::move(map)) : Battlefield{.map = std::move(map)};
    Ground& ground = battlefield.ground;
    reseat_bridges(battlefield.bridges, ground.field, heightmap.field);
    ground.field = std::move(heightmap.field);
    ground.origin = heightmap.probe_dump ? GroundOrigin::ProbeDump : GroundOrigin::Heightmap;
    ground.source = file_name_of(options.file);

    if (by_slope) ground.flags = flags_from_slope(ground.field, options.max_slope_deg.value_or(default_max_slope_deg));
    if (!by_slope || heightmap.known_flags != 0) overlay_flags(ground, heightmap);
    if ((heightmap.known_flags & cell_flag::walkable) != 0) ground.approximate.clear();
    if (has_hills(battlefield.map)) {
        measure_ramps(battlefield);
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
