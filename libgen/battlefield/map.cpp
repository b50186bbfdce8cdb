#include "libgen/battlefield/map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/battlefield/map_entry.hpp"
#include "libgen/battlefield/map_refusals.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

constexpr double raised_feature_height_m = 2;
constexpr double smallest_lake_m = 0.0001;
constexpr double repeated_point_m = 0.01;
constexpr int ring_segments = 48;
constexpr int fewest_ring_segments = 12;
constexpr int most_ring_segments = 256;
constexpr double most_irregularity_m = 1.5;

struct Roughness {
    std::string_view ground_type;
    double irregularity_m;
    double irregularity_scale;
};

constexpr Roughness roughness_by_ground_type[]{{"forest_mud", 0.09, 0.15},
                                               {"grass_dry", 0.04, 0.10},
                                               {"soil_rocky", 0.14, 0.22},
                                               {"alpine_mix", 0.12, 0.18},
                                               {"soil_fertile", 0.05, 0.08}};

MapFrame read_frame(const Fields& root) {
    const Fields grid = root.object("grid");
    return {root.choice("coord_system") == "world" ? CoordSystem::World : CoordSystem::Grid,
            std::clamp(grid.integer("width"), 1, limits::ground_side_cells),
            std::clamp(grid.integer("height"), 1, limits::ground_side_cells),
            std::clamp(grid.number("tile_size"), limits::map_smallest_tile_m, limits::map_largest_tile_m)};
}

Biome read_biome(const Fields& fields) {
    Biome biome;
    biome.ground_type = fields.choice("ground_type");
    for (const Roughness& usual : roughness_by_ground_type) {
        if (usual.ground_type != biome.ground_type) continue;
        biome.irregularity_m = usual.irregularity_m;
        biome.irregularity_scale = usual.irregularity_scale;
    }
    const auto read = [](const Json& value, double& into) {
        if (value.is_number()) into = game::bounded(value);
    };
    read(fields.value("height_noise").at(0), biome.height_noise_m);
    read(fields.value("height_noise").at(1), biome.height_noise_per_m);
    read(fields.value("irregularity_amplitude"), biome.irregularity_m);
    read(fields.value("irregularity_scale"), biome.irregularity_scale);
    biome.irregularity_m =
        fields.boolean("ground_irregularity_enabled") ? std::clamp(biome.irregularity_m, 0.0, most_irregularity_m) : 0;
    if (fields.has("seed")) {
        const double seed = std::clamp(fields.value("seed").number(), 0.0, static_cast<double>(limits::largest_seed));
        biome.seed = static_cast<std::uint32_t>(static_cast<std::uint64_t>(seed));
    }
    return biome;
}

FeatureType feature_type(std::string_view name) {
    if (name == "hill") return FeatureType::Hill;
    if (name == "mountain") return FeatureType::Mountain;
    if (name == "forest") return FeatureType::Forest;
    if (name == "river") return FeatureType::River;
    return name == "lake" ? FeatureType::Lake : FeatureType::Flat;
}

std::vector<Entrance> read_entrances(const MapEntry& hill) {
    std::vector<Entrance> entrances;
    for (const Fields& fields : hill.objects("entrances")) {
        const MapEntry entry{fields, child_pointer(hill.pointer + "/entrances", entrances.size()), hill.frame,
                             hill.game};
        const double radius = entry.given("radius").value_or(entry.measure("width") / 2);
        entrances.push_back({entry.pointer, entry.place(), std::max(radius, 0.0) * hill.frame->unit_m()});
    }
    return entrances;
}

std::vector<MaskRun> read_mask(const Json& cells, const MapFrame& frame) {
    std::vector<MaskRun> runs;
    for (const Json& item : cells.items()) {
        const auto pair = game::read_pair(item);
        if (!pair) continue;
        if (item.size() == 2) {
            runs.push_back({frame.to_world(*pair), frame.to_world(*pair)});
            continue;
        }
        const double z = game::bounded(item.at(0));
        const double one_end = std::round(game::bounded(item.at(1)));
        const double other_end = std::round(game::bounded(item.at(2)));
        runs.push_back(
            {frame.to_world({std::min(one_end, other_end), z}), frame.to_world({std::max(one_end, other_end), z})});
    }
    return runs;
}

void read_hill_shape(const MapEntry& entry, Feature& hill) {
    hill.shape = game::hill_shape_named(entry.text("shape")).value_or(HillShape::Blob);
    if (hill.shape == HillShape::Path) {
        for (const Json& point : entry.value("points").items()) {
            if (point.is_object()) hill.points.push_back(entry.frame->to_world(game::read_xz(point)));
        }
        hill.shape_fell_back = hill.points.size() < 2;
    } else if (hill.shape == HillShape::Mask) {
        hill.mask = read_mask(entry.value("cells"), *entry.frame);
        hill.shape_fell_back = hill.mask.empty();
        hill.rotation_deg = 0;
    }
    if (hill.shape_fell_back) hill.shape = HillShape::Blob;
    if (hill.shape == HillShape::Elbow) {
        hill.arc_deg = std::clamp(entry.given("arc").value_or(90), 15.0, 345.0);
    } else {
        const double usual_deg = hill.shape == HillShape::Ring ? 360 : hill.arc_deg;
        hill.arc_deg = std::clamp(entry.given("arc").value_or(usual_deg), 5.0, 360.0);
    }
    hill.arc_start_deg = entry.given("arc_start");
    hill.thickness_m = std::max(entry.measure("thickness"), 0.0);
    hill.crown = entry.measure("crown");
    hill.exact_height = entry.boolean("exact_height");
}

std::optional<Feature> read_feature(const MapEntry& entry) {
    Feature feature;
    feature.type = feature_type(entry.choice("type"));
    feature.centre = entry.place();
    feature.radius_m = entry.measure("radius");
    feature.width_m = entry.measure("width");
    feature.depth_m = entry.measure("depth");
    const bool raised = feature.type == FeatureType::Hill || feature.type == FeatureType::Mountain;
    feature.height_m = entry.given("height").value_or(raised ? raised_feature_height_m : 0);
    feature.rotation_deg = entry.measure("rotation");
    feature.taper = entry.number("taper");
    if (feature.type == FeatureType::Hill) {
        feature.entrances = read_entrances(entry);
        read_hill_shape(entry, feature);
    } else if (feature.type == FeatureType::Flat) {
        feature.raise_only = entry.boolean("raise");
        feature.fields = entry.boolean("fields");
    }
    return feature;
}

std::optional<Lake> read_lake(const MapEntry& entry) {
    Lake lake;
    lake.centre = entry.place();
    const double across_m = entry.measure("radius") > 0 ? 2 * entry.measure("radius") : lake.width_m;
    lake.width_m = std::max(entry.given("width").value_or(across_m), smallest_lake_m);
    lake.depth_m = std::max(entry.given("depth").value_or(across_m), smallest_lake_m);
    lake.rotation_deg = entry.measure("rotation");
    lake.level_m = entry.given("height");
    if (entry.choice("shape") == "round") lake.shape = LakeShape::Round;
    if (entry.choice("shape") == "basin") lake.shape = LakeShape::Basin;
    return lake;
}

std::vector<Vec2> read_line(const MapEntry& entry) {
    std::vector<Vec2> points;
    const auto add = [&](const Json& value) {
        const auto pair = game::read_pair(value);
        if (!pair) return;
        const Vec2 point = entry.frame->to_world(*pair);
        if (points.empty() || distance(points.back(), point) >= repeated_point_m) points.push_back(point);
    };
    add(entry.value("start"));
    for (const Json& waypoint : entry.value("waypoints").items()) add(waypoint);
    add(entry.value("end"));
    return points;
}

std::vector<Vec2> read_ring(const MapEntry& entry) {
    const double along_x_m = entry.measure("radius") * entry.frame->unit_m();
    const double along_z_m = entry.given("radius_z").value_or(entry.measure("radius")) * entry.frame->unit_m();
    if (along_x_m <= 0 || along_z_m <= 0) return {};
    const int segments = entry.has("segments")
                             ? std::clamp(entry.integer("segments"), fewest_ring_segments, most_ring_segments)
                             : ring_segments;
    std::vector<Vec2> points;
    for (int step = 0; step <= segments; ++step) {
        const Vec2 way = portable::heading(2 * portable::pi * (step % segments) / segments);
        points.push_back(entry.place() + Vec2{way.x * along_x_m, way.z * along_z_m});
    }
    return points;
}

Wading read_wading(const Json& object) {
    const auto held = [&](std::string_view key, double usual, double least, double most) {
        return object[key].is_number() ? std::clamp(object[key].number(), least, most) : usual;
    };
    const Wading usual;
    return {.depth_m = held("depth", usual.depth_m, 0.15, 0.8),
            .speed = held("speed", usual.speed, 0.2, 1),
            .cold = held("cold", usual.cold, 0, 1),
            .exposure = held("exposure", usual.exposure, 1, 2)};
}

std::optional<River> read_river(const MapEntry& entry) {
    River river;
    river.ring = lower_case(entry.text("shape")) == "ring";
    river.points = river.ring ? read_ring(entry) : read_line(entry);
    if (river.points.size() < 2) return std::nullopt;
    river.width_m = entry.measure("width");
    river.level_m = entry.given("height");
    const Json& ford = entry.value("ford");
    const bool switched_off = ford["enabled"].is_boolean() && !ford["enabled"].boolean();
    if (ford.boolean() || (ford.is_object() && !switched_off)) river.ford = read_wading(ford);
    return river;
}

std::optional<Road> read_road(const MapEntry& entry) {
    Road road{{}, read_line(entry), entry.measure("width"), entry.text("style")};
    if (road.points.size() < 2) return std::nullopt;
    return road;
}

std::optional<Bridge> read_bridge(const MapEntry& entry) {
    const auto end = [&](std::string_view key) {
        const auto pair = game::read_pair(entry.value(key));
        return pair ? entry.frame->to_world(*pair) : Vec2{};
    };
    return Bridge{
        {}, end("start"), end("end"), std::max(entry.measure("width"), Bridge{}.width_m), entry.measure("height")};
}

std::optional<Vec2> read_crossing(const MapEntry& entry) {
    if (const auto position = game::read_point(entry.value("position"))) return entry.frame->to_world(*position);
    if (entry.has("x") && entry.has("z")) return entry.place();
    return std::nullopt;
}

std::optional<Ford> read_ford(const MapEntry& entry) {
    const auto start = game::read_pair(entry.value("start"));
    const auto end = game::read_pair(entry.value("end"));
    const std::optional<Vec2> at =
        start && end ? lerp(entry.frame->to_world(*start), entry.frame->to_world(*end), 0.5) : read_crossing(entry);
    if (!at) return std::nullopt;
    return Ford{{}, *at, entry.number(entry.has("length") ? "length" : "width"), read_wading(entry.json())};
}

std::optional<Raft> read_raft(const MapEntry& entry) {
    const auto at = read_crossing(entry);
    return at ? std::optional(Raft{{}, *at}) : std::nullopt;
}

std::optional<Forest> read_forest(const MapEntry& entry) {
    if (entry.number("radius") <= 0) return std::nullopt;
    return Forest{{}, entry.place(), entry.measure("radius") * entry.frame->unit_m()};
}

void read_ground_sections(BattlefieldMap& map) {
    read_section(map, "terrain", read_feature, map.terrain);
    read_section(map, "lakes", read_lake, map.lakes);
    read_section(map, "rivers", read_river, map.rivers);
    read_section(map, "roads", read_road, map.roads);
    read_section(map, "bridges", read_bridge, map.bridges);
    read_section(map, "fords", read_ford, map.fords);
    read_section(map, "rafts", read_raft, map.rafts);
    read_section(map, "forests", read_forest, map.forests);
}

}  // namespace

BattlefieldMap read_map(Json root, Diagnostics& out, std::shared_ptr<const Game> game) {
    BattlefieldMap map;
    map.source = std::move(root);
    map.game = std::move(game);
    const bool has_grid = report_game_refusals(map.source, *map.game, out);
    const bool within_limits = report_limits_passed(map.source, out);
    map.buildable = has_grid && within_limits;

    const Fields fields(map.source, map.game->map_shape());
    map.name = fields.text("name");
    map.frame = read_frame(fields);
    if (fields.has("biome")) map.biome = read_biome(fields.object("biome"));
    map.hill_caches = fields.boolean("hill_rockfall_caches");
    if (!map.buildable) return map;
    read_ground_sections(map);
    read_placed_sections(map);
    return map;
}

const Shape& map_shape() { return built_in_game()->map_shape(); }

}  // namespace deadfall
