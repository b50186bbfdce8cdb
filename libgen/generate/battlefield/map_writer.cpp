#include "libgen/generate/battlefield/map_writer.hpp"

#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"

namespace deadfall::compose {
namespace {

// Enough to keep a cell's centre on the finest grid that a heightmap may have.
constexpr int position_places = 4;

class EntryWriter {
public:
    explicit EntryWriter(const MapFrame& frame) : frame_(frame) {}

    [[nodiscard]] Json operator()(const Feature& feature) const {
        const char* type =
            feature.type == FeatureType::Hill ? "hill" : (feature.type == FeatureType::Flat ? "flat" : "mountain");
        Json entry = placed(Json::object({{"type", type}}), feature.centre);
        entry.set("width", feature.width_m);
        entry.set("depth", feature.depth_m);
        entry.set("height", feature.height_m);
        if (feature.type != FeatureType::Flat) entry.set("rotation", feature.rotation_deg);
        if (feature.shape != HillShape::Blob) add_band(feature, entry);
        if (feature.crown > 0) entry.set("crown", feature.crown);
        for (const Entrance& entrance : feature.entrances) {
            (entry.has("entrances") ? *entry.find("entrances") : entry.set("entrances", Json::list()))
                .push(placed(Json::object(), entrance.at));
        }
        return entry;
    }
    [[nodiscard]] Json operator()(const Lake& lake) const {
        Json entry = placed(Json::object(), lake.centre);
        entry.set("width", lake.width_m);
        entry.set("depth", lake.depth_m);
        entry.set("rotation", lake.rotation_deg);
        return entry;
    }
    [[nodiscard]] Json operator()(const River& river) const {
        Json entry = line(river.points, river.width_m);
        if (river.level_m) entry.set("height", *river.level_m);
        return entry;
    }
    [[nodiscard]] Json operator()(const Ford& ford) const {
        return Json::object({{"position", pair(ford.at)}, {"length", ford.length_m}});
    }
    [[nodiscard]] Json operator()(const Road& road) const { return line(road.points, road.width_m); }
    [[nodiscard]] Json operator()(const Bridge& bridge) const {
        return line({bridge.start, bridge.end}, bridge.width_m);
    }
    [[nodiscard]] Json operator()(const Forest& forest) const {
        Json entry = placed(Json::object(), forest.centre);
        entry.set("radius", rounded(forest.radius_m / frame_.unit_m(), 2));
        return entry;
    }
    [[nodiscard]] Json operator()(const Structure& structure) const {
        return owned(structure.type, structure.at, structure.player_id);
    }
    [[nodiscard]] Json operator()(const Spawn& spawn) const { return owned(spawn.type, spawn.at, spawn.player_id); }
    [[nodiscard]] Json operator()(const Prop& prop) const {
        return placed(Json::object({{"type", prop.type}}), prop.at);
    }
    [[nodiscard]] Json operator()(const Trap& trap) const { return trap_json(trap, frame_); }

private:
    void add_band(const Feature& hill, Json& entry) const {
        constexpr std::array shapes{"blob", "corridor", "arc", "elbow", "ring", "path", "mask"};
        entry.set("shape", shapes[static_cast<std::size_t>(hill.shape)]);
        entry.set("thickness", hill.thickness_m);
        if (hill.shape == HillShape::Arc || hill.shape == HillShape::Elbow) entry.set("arc", hill.arc_deg);
        if (hill.exact_height) entry.set("exact_height", true);
        if (hill.points.empty()) return;
        Json& points = entry.set("points", Json::list());
        for (const Vec2 point : hill.points) points.push(placed(Json::object(), point));
    }
    [[nodiscard]] Json pair(Vec2 world) const {
        const MapPoint at = frame_.to_map(world);
        return json_point(Vec2{at.x, at.z}, position_places);
    }
    [[nodiscard]] Json placed(Json entry, Vec2 world) const {
        const Json at = pair(world);
        entry.set("x", at.at(0));
        entry.set("z", at.at(1));
        return entry;
    }
    [[nodiscard]] Json owned(const std::string& type, Vec2 world, int player_id) const {
        Json entry = placed(Json::object({{"type", type}}), world);
        if (player_id > 0) entry.set("player_id", player_id);
        return entry;
    }
    [[nodiscard]] Json line(const std::vector<Vec2>& points, double width_m) const {
        Json entry = Json::object({{"start", pair(points.front())}});
        Json waypoints = Json::list();
        for (std::size_t index = 1; index + 1 < points.size(); ++index) waypoints.push(pair(points[index]));
        if (waypoints.size() > 0) entry.set("waypoints", std::move(waypoints));
        entry.set("end", pair(points.back()));
        entry.set("width", width_m);
        return entry;
    }

    MapFrame frame_;
};

std::string name_for(BattlefieldLayout layout, std::uint64_t seed) {
    constexpr std::array first{"Raven", "Wolf",  "Iron", "Ash",    "Thorn",  "Eagle",
                               "Flint", "Storm", "Elk",  "Cinder", "Winter", "Boar"};
    constexpr std::array pass{"Gorge", "Pass", "Defile", "Gap", "Narrows", "Col"};
    constexpr std::array hills{"Heights", "Downs", "Fells", "Knolls", "Uplands", "Tors"};
    Rng rng(seed, "name");
    const char* word = first[rng.index(first.size())];
    return fmt::format("{} {}", word, (layout == BattlefieldLayout::Pass ? pass : hills)[rng.index(pass.size())]);
}

std::string description_of(const MapDraft& draft, BattlefieldLayout layout) {
    if (layout == BattlefieldLayout::Pass) {
        return fmt::format("Seat 1 marches on seat 2 past {}{}.", counted(draft.map.traps.size(), "rockfall trap"),
                           draft.narrows.empty() ? "" : ", or takes a longer way round");
    }
    return fmt::format("A skirmish for {} seats{}.", draft.bases.size(),
                       draft.map.rivers.empty() ? "" : " across a river");
}

// It looks down on the first seat's base. The game reads its centre as a world point under both coordinate systems.
Json camera_of(const MapDraft& draft) {
    const double diagonal_m = 2 * length(draft.frame().half_extent_m());
    return Json::object({{"center", json_point(at_height(draft.bases.front(), 0))},
                         {"distance", 60},
                         {"tilt_deg", 50},
                         {"far", std::max(200.0, std::ceil(1.5 * diagonal_m))}});
}

}  // namespace

Json map_json(const MapDraft& draft, const BattlefieldRecipe& recipe, std::uint64_t seed) {
    const BattlefieldMap& map = draft.map;
    Json root = Json::object({
        {"name", name_for(recipe.layout, seed)},
        {"description", description_of(draft, recipe.layout)},
        {"coord_system", name_of(map.frame.system)},
        {"grid", Json::object(
                     {{"width", map.frame.width}, {"height", map.frame.height}, {"tile_size", map.frame.tile_size_m}})},
        {"biome",
         Json::object({{"ground_type", map.biome.ground_type}, {"seed", Rng(seed, "biome").between(1, 99'999)}})},
        {"camera", camera_of(draft)},
        {"starting_resources",
         Json::object({{"gold", 250}, {"food", 150}, {"wood", 150}, {"stone", 150}, {"iron", 100}})},
        {"victory", Json::object({{"type", "elimination"}, {"key_structures", Json::list({"barracks"})}})},
    });
    if (recipe.snow) root.set("rain", Json::object({{"enabled", true}, {"type", "snow"}, {"intensity", "medium"}}));
    // A scripted trap never fires in a skirmish, and the lobby would add a second commander to each seat.
    if (recipe.mission) root.set("skirmish_hidden", true);
    if (!map.hill_caches) root.set("hill_rockfall_caches", false);

    const EntryWriter writer(map.frame);
    const auto add_list = [&](std::string_view key, const auto& entries) {
        if (entries.empty()) return;
        Json& list = root.set(key, Json::list());
        for (const auto& entry : entries) list.push(writer(entry));
    };
    add_list("structures", map.structures);
    add_list("spawns", map.spawns);
    add_list("rockfall_traps", map.traps);
    add_list("terrain", map.terrain);
    add_list("lakes", map.lakes);
    add_list("rivers", map.rivers);
    add_list("bridges", map.bridges);
    add_list("fords", map.fords);
    add_list("roads", map.roads);
    add_list("forests", map.forests);
    add_list("world_props", map.props);
    return root;
}

}  // namespace deadfall::compose
