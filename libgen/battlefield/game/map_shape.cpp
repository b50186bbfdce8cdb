// The fields of a map file. A range here is a clamp that the game applies.
#include <utility>

#include "libgen/battlefield/game/file_shapes.hpp"
#include "libgen/battlefield/game_values.hpp"
#include "libgen/battlefield/map.hpp"
#include "libgen/terrain/heightmap_options.hpp"

namespace deadfall {
namespace {

using namespace game;
using shape::choice;
using shape::list;

Shape grid_shape() {
    const MapFrame usual;
    return shape::object({
        integer_field("width", "Cells along x. Above 0.", usual.width),
        integer_field("height", "Cells along z. Above 0.", usual.height),
        number_field("tile_size", "Metres across a cell. Above 0.", usual.tile_size_m),
    });
}

Shape camera_shape() {
    return shape::object({
        field("center", list(shape::number()), "[x, y, z] in world metres, whatever the coord_system."),
        number_field("distance", "In metres.", 15),
        number_field("tilt_deg", "In degrees.", 45),
        number_field("fov_y", "In degrees.", 45),
        number_field("near", "In metres.", 1),
        number_field("far", "In metres.", 200),
        number_field("yaw", "In degrees.", 225),
        number_field("yaw_deg", "Another name for yaw.", 225),
    });
}

Shape biome_shape() {
    return shape::object({
        field("ground_type", choice({"forest_mud", "grass_dry", "soil_rocky", "alpine_mix", "soil_fertile"}),
              "The look and roughness of the ground.", "forest_mud"),
        number_field("seed", "For noise and scatter."),
        field("height_noise", list(shape::number()), "[amplitude, frequency] of the ground's noise."),
        boolean_field("ground_irregularity_enabled", "Whether the ground is roughened.", true),
        number_field("irregularity_amplitude", "In metres. By default it goes by ground_type."),
        number_field("irregularity_scale", "The frequency of the roughness."),
        boolean_field("procedural_trees_enabled", "Whether the game scatters trees.", true),
        boolean_field("procedural_boulders_enabled", "Whether it scatters boulders.", true),
        boolean_field("procedural_iron_ore_enabled", "Whether it scatters iron ore.", true),
    });
}

Shape victory_shape(const Game& game) {
    const Shape objective = entry({
        shape::required("type", choice({"clear_undead_zone", "purify_shrine", "survive_undead_wave"}),
                        "What must be done at the zone."),
        text_field("zone_id", "The id of an entry of undead_zones."),
        integer_field("wave_count", "How many waves must be survived."),
    });
    return shape::object({
        field("type",
              choice({"elimination", "control_structures", "capture_structures", "survive_time", "undead_zones"}),
              "How the match is won.", "elimination"),
        field("key_structures", list(game.structure_names), "The structures that count.", Json::list({"barracks"})),
        integer_field("min_count", "How many structures must be held."),
        number_field("duration", "Seconds to survive."),
        field("undead_objectives", list(objective), "For the type undead_zones."),
        field("defeat_conditions",
              list(choice({"no_units", "no_key_structures", "no_commander", "only_commander_remaining"})),
              "How the match is lost.", Json::list({"no_commander", "only_commander_remaining"})),
    });
}

Shape environment_shape() {
    return shape::object({
        number_field("start_time", "The hour. It overrides time_of_day."),
        field("time_mode", choice({"locked", "scripted", "continuous"}), "How time passes."),
        number_field("day_length_seconds", "In seconds."),
        text_field("lighting_profile", "A profile's name."),
        number_field("fog_density", "Of the distance fog."),
        number_field("exposure", "Of the picture."),
    });
}

Shape rain_shape() {
    return shape::object({
        boolean_field("enabled", "Whether anything falls.", false),
        field("type", choice({"rain", "snow"}), "What falls.", "rain"),
        field("intensity", shape::either({shape::number(0, 1), shape::text()}),
              "How hard: 0 to 1, light, medium or heavy."),
    });
}

Shape wildlife_shape() {
    const Shape area = placed_entry({number_field("radius", "In cells under grid, else metres.")});
    const Shape wave = placed_entry({
        number_field("radius", "In cells under grid, else metres."),
        number_field("timing", "Seconds into the match."),
        integer_field("pack_size", "How many come."),
        text_field("label", "Shown to the player."),
    });
    const Shape animals = shape::object({
        boolean_field("enabled", "Whether there are any."),
        field("spawn_areas", list(area), "Where they start."),
        field("waves", list(wave), "Timed arrivals."),
    });
    return shape::object({
        boolean_field("enabled", "Whether there is wildlife."),
        number_field("seed", "For its placement."),
        field("sheep", animals, "Herds."),
        field("wolves", animals, "Packs."),
        field("birds", animals, "Flocks."),
    });
}

Shape feature_shape() {
    const Feature usual;
    const Shape entrance = placed_entry({
        number_field("radius", "Makes the entrance a disc. In cells under grid, else metres."),
        number_field("width", "Twice the radius."),
    });
    return entry({
        number_field("x", "Its centre, in the map's coord_system. A path or mask hill needs none.", 0),
        number_field("z", "Its centre, with x.", 0),
        field("type", choice({"flat", "hill", "mountain", "forest", "river", "lake"}), "What is built.", "flat"),
        number_field("radius", "In metres.", usual.radius_m),
        number_field("width", "Full extent in metres. It overrides radius.", 0),
        number_field("depth", "Full extent in metres. It overrides radius.", 0),
        number_field("height", "In metres: by default 2 for hills and mountains, else 0."),
        number_field("rotation", "In degrees.", 0),
        field("entrances", list(entrance),
              "Where a hill's ramps are cut. Points within 5 cells merge, a wide entrance makes a fan of ramps, and a "
              "hill with none gets one."),
        field("shape", hill_shapes(),
              "A hill's outline: an ellipse (blob), a band of `thickness` about a spine (corridor, arc, elbow, ring, "
              "path), or the painted `cells` (mask). The rest are other names for these.",
              "blob"),
        number_field("thickness", "Width of a shaped hill's band, in metres.", 0),
        field("taper", shape::number(0, 1), "Narrowing of a hill's ends, or the share of a flat that slopes.", 0),
        number_field("arc", "Degrees that an arc, ring or elbow turns through."),
        number_field("arc_start", "Degrees from local +x."),
        field("points", list(xz_shape()), "The centre line of a path hill."),
        field("cells", list(pair_shape()), "A mask hill's [x, z] cells and [z, x_from, x_to] rows."),
        number_field("crown", "The least share of a hill's half width that is plateau.", 0),
        boolean_field(
            "exact_height",
            "On a map of 128 cells or more, keeps a broad hill from being raised to 0.18 times its shorter diameter.",
            false),
        boolean_field("raise", "Whether a flat only ever lifts the ground.", false),
        boolean_field("fields", "Whether a flat is farmland, which no forest closes to troops.", false),
    });
}

std::vector<Field> line_fields(std::vector<Field> own) {
    own.push_back(field("start", pair_shape(), "[x, z]"));
    own.push_back(field("waypoints", list(pair_shape()), "The [x, z] points between start and end."));
    own.push_back(field("end", pair_shape(), "[x, z]"));
    return own;
}

std::vector<Field> wading_fields() {
    const Wading usual;
    return {field("depth", shape::number(0.15, 0.8), "Of the water, in metres.", usual.depth_m),
            field("speed", shape::number(0.2, 1), "Of those who wade, as a share of that on land.", usual.speed),
            field("cold", shape::number(0, 1), "How the water tells on troops.", usual.cold),
            field("exposure", shape::number(1, 2), "How exposed waders are.", usual.exposure)};
}

Shape river_shape() {
    std::vector<Field> ford = wading_fields();
    ford.push_back(boolean_field("enabled", "Whether it can be waded.", true));
    return entry(line_fields({
        number_field("width", "In metres.", River{}.width_m),
        number_field("height", "Fixes the water level, in metres."),
        field("ford", shape::either({shape::boolean(), shape::object(std::move(ford))}), "Makes it wadeable.", false),
        text_field("shape", "\"ring\" for a closed loop round x and z."),
        number_field("x", "A ring's centre.", 0),
        number_field("z", "A ring's centre.", 0),
        number_field("radius", "A ring's, in cells under grid, else metres.", 0),
        number_field("radius_z", "A ring's along z, if it differs."),
        field("segments", shape::integer(12, 256), "How many legs make a ring.", 48),
    }));
}

Shape road_shape() {
    std::vector<Field> fields = line_fields({
        number_field("width", "In metres.", Road{}.width_m),
        text_field("style", "The game draws default, rough, stone and paved.", Road{}.style),
    });
    return entry(std::move(fields));
}

Shape lake_shape() {
    return placed_entry({
        number_field("radius", "In metres."),
        number_field("width", "In metres: by default twice the radius, else 8."),
        number_field("depth", "In metres: by default twice the radius, else 8."),
        number_field("rotation", "In degrees.", 0),
        number_field("height", "Fixes the water level, in metres."),
        field("shape", choice({"natural", "round", "basin"}, true), "Its outline.", "natural"),
    });
}

Shape bridge_shape() {
    const Bridge usual;
    return entry({
        shape::required("start", pair_shape(), "[x, z]"),
        shape::required("end", pair_shape(), "[x, z]"),
        number_field("width", "In metres. The game widens a narrower one to the default.", usual.width_m),
        number_field("height", "In metres.", usual.height_m),
    });
}

Shape crossing_shape(std::vector<Field> own) {
    own.push_back(field("position", point_shape(), "Where it crosses."));
    own.push_back(number_field("x", "In place of position.", 0));
    own.push_back(number_field("z", "In place of position.", 0));
    return entry(std::move(own));
}

Shape ford_shape() {
    const Shape length = shape::number(4, 80);
    std::vector<Field> fields = wading_fields();
    fields.insert(fields.end(),
                  {
                      field("start", pair_shape(), "[x, z]. With end, in place of position: the ford is midway."),
                      field("end", pair_shape(), "[x, z]. With start, in place of position."),
                      field("length", length, "In metres.", Ford{}.length_m),
                      field("width", length, "Another name for length.", Ford{}.length_m),
                  });
    return crossing_shape(std::move(fields));
}

std::vector<Field> owned_fields(const Game& game, int default_player, std::vector<Field> own) {
    own.push_back(integer_field("player_id", "Its owner. Seats count from 1.", default_player));
    own.push_back(integer_field("team_id", "Equal teams above 0 are allies.", 0));
    own.push_back(field("nation", game.nation_names, "By default its owner's."));
    own.push_back(integer_field("max_population", "The population that it supports."));
    own.push_back(number_field("rotation", "In degrees.", 0));
    return own;
}

Shape spawn_shape(const Game& game) {
    return placed_entry(owned_fields(game, neutral_owner,
                                     {
                                         shape::required("type", shape::text(), "A unit type, such as swordsman."),
                                         field("behavior", behaviours(), "What it does until it is given an order."),
                                         field("guard_radius", shape::number(2, 60), "In metres.", 10),
                                         field("patrol_waypoints", list(xz_shape()), "For the behavior patrol."),
                                         boolean_field("on_wall", "Whether it stands on a wall.", false),
                                         text_field("commander_id", "For a commander: which historical one it is."),
                                     }));
}

Shape structure_shape(const Game& game) {
    return entry(owned_fields(game, 0,
                              {
                                  shape::required("type", game.structure_names, "What is built."),
                                  number_field("x", "Position, for all but a wall_segment."),
                                  number_field("z", "Position, for all but a wall_segment."),
                                  field("start", pair_shape(), "[x, z]: one end of a wall_segment."),
                                  field("end", pair_shape(), "Its other end."),
                                  number_field("width", "Of a wall_segment, in metres.", 2),
                              }));
}

Shape undead_zone_shape(const Game& game) {
    const UndeadZone usual;
    std::vector<Field> wave{
        field("trigger", choice({"initial", "awaken", "mission_start", "after_clear", "on_clear", "next_wave"}),
              "When the wave rises."),
        field("units", shape::table(shape::integer()), "How many of each unit type."),
    };
    for (const std::string_view type : game.unit_names.choices) wave.push_back(integer_field(type, "How many."));
    return placed_entry({
        text_field("id", "By default undead_zone_N, for the Nth zone without one."),
        number_field("radius", "Metres within which it wakes.", usual.radius_m),
        number_field("leash_radius", "Metres that its undead stray: by default the radius, or 14 if more."),
        integer_field("owner_id", "Whose undead they are.", usual.owner_id),
        integer_field("team_id", "Equal teams above 0 are allies.", 0),
        field("anchor_type", game.prop_names, "The prop at its centre.", "ruins"),
        number_field("fog_density", "Of its fog."),
        number_field("wave_timeout", "In seconds.", 45),
        number_field("wave_delay", "In seconds.", 1.5),
        field("clear_reward", resources(), "Paid when it is cleared."),
        field("awaken_on", list(choice({"unit_enters_radius", "player_enters_radius", "mission_start", "initial"})),
              "What wakes it."),
        field("waves", list(entry(std::move(wave))), "What rises, in order."),
    });
}

Shape prop_shape(std::vector<Field> own) {
    own.push_back(number_field("scale", "Times its usual size.", 1));
    own.push_back(number_field("rotation", "In radians, unlike every other rotation.", 0));
    own.push_back(number_field("intensity", "Of its light.", 1));
    own.push_back(number_field("radius", "Of its light.", 3));
    own.push_back(boolean_field("persistent", "Whether it stays.", true));
    return placed_entry(std::move(own));
}

void add_ground_sections(std::vector<Field>& fields) {
    const auto section = [&](std::string_view key, Shape item, std::string_view description) {
        fields.push_back(field(key, list(std::move(item)), description));
    };
    section("terrain", feature_shape(), "Hills, mountains and flats, built in order.");
    section("rivers", river_shape(), "Rivers, which block troops except at bridges, fords and rafts.");
    section("lakes", lake_shape(), "Lakes, which block troops.");
    section("roads", road_shape(), "Roads. A road does not make water crossable.");
    section("bridges", bridge_shape(), "The game fits each to the river that it crosses.");
    section("fords", ford_shape(), "River crossings on foot.");
    section("rafts", crossing_shape({field("speed", shape::number(0.3, 6), "In metres a second.", 1.6)}),
            "Rafts that carry troops over a river.");
    section("forests", placed_entry({number_field("radius", "In cells under grid, else metres.", 8)}),
            "Woods, which bar heavy troops except on a road.");
}

void add_placed_sections(const Game& game, std::vector<Field>& fields) {
    const auto section = [&](std::string_view key, Shape item, std::string_view description) {
        fields.push_back(field(key, list(std::move(item)), description));
    };
    section("spawns", spawn_shape(game), "Troops.");
    section("structures", structure_shape(game), "Buildings and walls.");
    section("undead_zones", undead_zone_shape(game), "Places where the dead rise.");
    section("world_props", prop_shape({shape::required("type", game.prop_names, "What it is.")}), "Scenery.");
    section("firecamps", prop_shape({}), "The older way to write firecamp props.");
    section("fog_zones",
            placed_entry({number_field("width", "In cells under grid, else metres.", 10),
                          number_field("height", "In cells under grid, else metres.", 10),
                          number_field("density", "Of the fog.", 0.6)}),
            "Patches of fog.");
    section("scouted_areas", placed_entry({number_field("radius", "In cells under grid, else metres.")}),
            "Ground that is known from the start.");
    section("ambience_zones", shape::table(shape::any()), "Places with a sound of their own.");
    section("rockfall_traps", trap_shape(), "Boulders staged on a slope.");
}

}  // namespace

Shape make_map_shape(const Game& game) {
    std::vector<Field> fields{
        text_field("name", "Shown in the game's menus.", "Unnamed Map"),
        text_field("description", "Shown in the skirmish menu."),
        text_field("thumbnail", "Shown in the skirmish menu."),
        boolean_field("skirmish_hidden", "Keeps the map out of the skirmish menu.", false),
        field("coord_system", choice({"grid", "world"}), "Positions are cell indices, or metres from the centre.",
              "grid"),
        field("grid", grid_shape(), "The map's size."),
        integer_field("max_troops_per_player", "The population cap.", 500),
        field("camera", camera_shape(), "The opening view."),
        field("biome", biome_shape(), "The ground's look and roughness."),
        field("victory", victory_shape(game), "How a skirmish ends."),
        field("starting_resources", resources(), "What each seat starts with."),
        field("time_of_day", choice({"morning", "day", "afternoon", "night"}), "The light.", "day"),
        field("environment", environment_shape(), "Time and light."),
        field("rain", rain_shape(), "Weather."),
        field("wildlife", wildlife_shape(), "Without it the game picks its own."),
        boolean_field("hill_rockfall_caches", "Whether hill ramps get stone caches.", true),
        field("heightmap", heightmap_shape(), "Ground for deadfall to use. The game ignores it."),
        field("generator", shape::table(shape::any()), "How deadfall made the map. The game ignores it."),
    };
    add_ground_sections(fields);
    add_placed_sections(game, fields);
    return shape::object(std::move(fields));
}

}  // namespace deadfall
