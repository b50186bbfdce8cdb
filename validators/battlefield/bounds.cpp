// The game checks nothing against the edges of the map.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/text.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {

namespace {

// So many strays, in more than one list and all fitting the other system, are one mistake.
constexpr std::size_t strays_for_whole_map = 3;

// What lies no further off the map than this was drawn to reach the edge, in the right coordinate system.
constexpr double just_over_edge_m = 6;

struct Stray {
    std::string pointer;
    std::string what;
    std::vector<Vec2> points;  // all of the thing's own, whether on the map or not
    bool still_works = false;
    const Trap* trap = nullptr;
};

std::string_view other_system_name(const MapFrame& frame) {
    return name_of(frame.system == CoordSystem::Grid ? CoordSystem::World : CoordSystem::Grid);
}

bool is_outside(const MapFrame& frame, Vec2 point, double by_m = 0) { return !frame.grid().contains(point, -by_m); }

std::vector<Stray> find_strays(const BattlefieldMap& map, const Misread& misread) {
    std::vector<Stray> strays;
    const MapFrame& frame = map.frame;
    // `size_m` is how far the thing reaches from its point, and `slack_m` how far off it may be and still work.
    const auto consider = [&](const std::string& pointer, std::string_view what, Vec2 at, double size_m,
                              double slack_m) {
        if (!is_outside(frame, at, size_m) || misread.contains(pointer)) return;
        strays.push_back({pointer, std::string(what), {at}, !is_outside(frame, at, slack_m), nullptr});
    };
    constexpr double anywhere_m = limits::map_number * limits::map_largest_tile_m * 2;
    for (const Trap& trap : map.traps) {
        if (misread.contains(trap.pointer) || (frame.contains(trap.release) && frame.contains(trap.target))) continue;
        strays.push_back({trap.pointer, ticked(trap.id), {trap.release, trap.target}, false, &trap});
    }
    for (const Structure& structure : map.structures) {
        const bool wall_partly_on = structure.wall_end && frame.contains(*structure.wall_end);
        const bool start_is_off = !frame.contains(structure.at);
        consider(structure.pointer, "this " + structure.type,
                 start_is_off ? structure.at : structure.wall_end.value_or(structure.at), 0,
                 wall_partly_on || !start_is_off ? anywhere_m : (structure.wall_end ? just_over_edge_m : 0));
    }
    for (const Spawn& spawn : map.spawns) {
        consider(spawn.pointer, "this troop", spawn.at, 0, (spawn_shift_cells - 0.5) * frame.tile_size_m);
    }
    for (const UndeadZone& zone : map.undead_zones) {
        consider(zone.pointer, "this undead zone", zone.centre, 0, zone.radius_m);
    }
    for (const Prop& prop : map.props) consider(prop.pointer, "this prop", prop.at, 0, anywhere_m);
    for (const Raft& raft : map.rafts) consider(raft.pointer, "this raft", raft.at, 0, anywhere_m);
    for (const Ford& ford : map.fords) consider(ford.pointer, "this ford", ford.at, 0, anywhere_m);
    for (const Forest& forest : map.forests) {
        consider(forest.pointer, "this whole forest", forest.centre, forest.radius_m, anywhere_m);
    }
    for (const Lake& lake : map.lakes) {
        consider(lake.pointer, "this whole lake", lake.centre, std::max(lake.width_m, lake.depth_m), anywhere_m);
    }
    for (const Feature& feature : map.terrain) {
        if (feature.shape == HillShape::Path || feature.shape == HillShape::Mask) continue;
        const double size_m = std::max({feature.width_m, feature.depth_m, 2 * feature.radius_m});
        consider(feature.pointer, "this whole feature", feature.centre, size_m, anywhere_m);
    }
    for_each_entry(map.source, "", "spawns", [&](const Json& spawn, const std::string& spawn_pointer) {
        for_each_entry(spawn, spawn_pointer, "patrol_waypoints", [&](const Json& point, const std::string& pointer) {
            consider(pointer, "this waypoint", frame.to_world(game::read_xz(point)), 0, anywhere_m);
        });
    });
    return strays;
}

bool fits_other_system(const MapFrame& frame, const Stray& stray) {
    if (stray.trap == nullptr && is_just_over_edge(frame, stray.points.front())) return false;
    return std::all_of(stray.points.begin(), stray.points.end(),
                       [&](Vec2 point) { return frame.contains(under_other_system(frame, point)); });
}

std::string converted_help(const MapFrame& frame, const Stray& stray) {
    const auto converted = [&](Vec2 point) { return frame.text_of(under_other_system(frame, point)); };
    const std::string points =
        stray.trap != nullptr
            ? fmt::format("release {}, target {}", converted(stray.trap->release), converted(stray.trap->target))
            : converted(stray.points.front());
    return other_system_help(frame, "fit", points);
}

void report_stray(const MapFrame& frame, const Stray& stray, Reporter out) {
    const bool fits = fits_other_system(frame, stray);
    std::string pointer = stray.pointer;
    std::string message = fmt::format("{} is off the map, at {}", stray.what, frame.text_of(stray.points.front()));
    if (stray.trap != nullptr) {
        const bool release_off = !frame.contains(stray.trap->release);
        const bool both_off = release_off && !frame.contains(stray.trap->target);
        const std::string_view key = release_off ? "release" : "target";
        if (!both_off && !fits) pointer = child_pointer(pointer, key);
        message =
            both_off ? stray.what + " is off the map" : fmt::format("the {} of {} is off the map", key, stray.what);
    }
    message += fmt::format(" in `{}` coordinates", name_of(frame.system));
    out.add(pointer, message, fits ? converted_help(frame, stray) : frame.extent_text());
}

bool is_whole_map_in_other_system(const BattlefieldMap& map, const std::vector<Stray>& strays) {
    const auto section_of = [](const Stray& stray) { return stray.pointer.substr(0, stray.pointer.find('/', 1)); };
    if (strays.size() < strays_for_whole_map || section_of(strays.front()) == section_of(strays.back())) return false;
    const auto fits = [&](Vec2 point) { return map.frame.contains(under_other_system(map.frame, point)); };
    return std::all_of(strays.begin(), strays.end(),
                       [&](const Stray& stray) { return fits_other_system(map.frame, stray); }) &&
           std::all_of(map.terrain.begin(), map.terrain.end(),
                       [&](const Feature& feature) { return fits(feature.centre); }) &&
           std::all_of(map.structures.begin(), map.structures.end(),
                       [&](const Structure& structure) { return fits(structure.at); }) &&
           std::all_of(map.spawns.begin(), map.spawns.end(), [&](const Spawn& spawn) { return fits(spawn.at); });
}

struct Strays {
    enum class Cause : std::uint8_t { Each, FrameSlip, OtherSystem };
    std::vector<Stray> all;
    Cause cause = Cause::Each;

    explicit Strays(const MapSurvey& survey) : all(find_strays(survey.map, survey.misread)) {
        if (is_whole_map_in_other_system(survey.map, all)) cause = Cause::OtherSystem;
        if (!all.empty() && survey.frame_slip != nullptr) cause = Cause::FrameSlip;
    }
};

// Those that are each a mistake of their own, and that `is_wanted` picks.
template <typename Picks>
void report_strays(const MapSurvey& survey, Reporter out, Picks is_wanted) {
    const auto& strays = survey.measured<Strays>();
    if (strays.cause != Strays::Cause::Each) return;
    for (const Stray& stray : strays.all) {
        if (is_wanted(stray, fits_other_system(survey.map.frame, stray))) report_stray(survey.map.frame, stray, out);
    }
}

void check_off_map(const MapSurvey& survey, Reporter out) {
    report_strays(survey, out, [](const Stray& stray, bool /*fits*/) { return stray.still_works; });
}

void check_out_of_play(const MapSurvey& survey, Reporter out) {
    report_strays(survey, out, [](const Stray& stray, bool fits) { return !stray.still_works && !fits; });
}

constexpr Rule out_of_play{
    .id = RuleId("out-of-play"),
    .summary = "A trap, structure, undead zone or troop lies off the map, where it cannot work.",
    .why =
        "Boulders off the map vanish at once, nobody can reach a building or a zone there, and the game moves a troop "
        "by 12 cells at most.",
    .bad = R"({"structures": [{"type": "home", "x": 100, "z": 10}]})",
    .mended = R"({"structures": [{"type": "home", "x": 10, "z": 10}]})",
    .setting = example::plain,
    .check = check_out_of_play,
};

void check_coord_system(const MapSurvey& survey, Reporter out) {
    report_strays(survey, out, [](const Stray& stray, bool fits) { return !stray.still_works && fits; });
    const auto& strays = survey.measured<Strays>();
    if (strays.cause != Strays::Cause::OtherSystem) return;
    out.add("/coord_system",
            fmt::format("{} are off the map in `{}` coordinates, the first at {}", counted(strays.all.size(), "thing"),
                        name_of(survey.map.frame.system), strays.all.front().pointer),
            fmt::format(R"(the numbers all fit as `{0}` coordinates: write "coord_system": "{0}")",
                        other_system_name(survey.map.frame)));
}

constexpr Rule wrong_coord_system{
    .id = RuleId("wrong-coord-system"),
    .summary = "Positions lie off the map, but would fit under the other `coord_system`.",
    .why =
        "Grid coordinates count cells from a corner and world ones metres from the centre, so numbers from one land "
        "far away in the other.",
    .bad = R"({"rockfall_traps": [{"release": [0.5, -6.5], "target": [0.5, 6.5]}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38]}]})",
    .setting = example::ridge,
    .check = check_coord_system,
};

void check_frame(const MapSurvey& survey, Reporter out) {
    const auto& strays = survey.measured<Strays>();
    if (strays.cause != Strays::Cause::FrameSlip) return;
    const Diagnostic& slip = *survey.frame_slip;
    out.add(slip.pointer,
            fmt::format("{}; that leaves {} off the map", slip.message, counted(strays.all.size(), "thing")), slip.help)
        .part = slip.part;
}

constexpr Rule map_frame_misread{
    .id = RuleId("map-frame-misread"),
    .summary = "A slip in `grid` or `coord_system` leaves things off the map.",
    .why = "The game falls back on a 50 x 50 grid or on grid coordinates, and everything stands in the wrong place.",
    .bad = R"({"grid": {"width": "120", "height": 64}, "structures": [{"type": "home", "x": 100, "z": 10}]})",
    .mended = R"({"grid": {"width": 120, "height": 64}, "structures": [{"type": "home", "x": 100, "z": 10}]})",
    .setting = example::plain,
    .check = check_frame,
};

void check_camera(const MapSurvey& survey, Reporter out) {
    const BattlefieldMap& map = survey.map;
    const Json& centre = map.source["camera"]["center"];
    const Vec2 at{game::bounded(centre.at(0)), game::bounded(centre.at(2))};
    if (map.frame.contains(at)) return;
    MapFrame as_grid = map.frame;
    as_grid.system = CoordSystem::Grid;
    const Vec2 meant = as_grid.to_world({at.x, at.z});
    out.add("/camera/center", "the camera's centre is a world point, and this one is off the map",
            map.frame.contains(meant)
                ? fmt::format("for that cell, write [{}, 0, {}]", decimal(meant.x), decimal(meant.z))
                : "[0, 0, 0] is the middle of the map");
}

constexpr Rule camera_off_map{
    .id = RuleId("camera-off-map"),
    .severity = Severity::Note,
    .summary = "The camera's centre lies off the map.",
    .why =
        "`camera.center` is a world point whatever the `coord_system`. It is only a note because most of the game's "
        "own maps hold grid values there.",
    .bad = R"({"camera": {"center": [50, 0, 50]}})",
    .mended = R"({"camera": {"center": [18.5, 0, 18.5]}})",
    .setting = example::plain,
    .check = check_camera,
};

}  // namespace

constexpr Rule off_map{
    .id = RuleId("off-map"),
    .severity = Severity::Warning,
    .summary = "Scenery, a waypoint, or a troop that the game can move back lies off the map.",
    .why = "The game accepts any position. What lies outside is never seen, or ends up somewhere else.",
    .bad = R"({"world_props": [{"type": "tent", "x": 100, "z": 10}]})",
    .mended = R"({"world_props": [{"type": "tent", "x": 10, "z": 10}]})",
    .setting = example::plain,
    .check = check_off_map,
};

bool is_just_over_edge(const MapFrame& frame, Vec2 point) { return !is_outside(frame, point, just_over_edge_m); }

Vec2 under_other_system(const MapFrame& frame, Vec2 point) {
    MapFrame other = frame;
    other.system = frame.system == CoordSystem::Grid ? CoordSystem::World : CoordSystem::Grid;
    return other.to_world(frame.to_map(point));
}

std::string other_system_help(const MapFrame& frame, std::string_view verb, std::string_view converted) {
    return fmt::format("the numbers {} as `{}` coordinates; in `{}` coordinates that is {}", verb,
                       other_system_name(frame), name_of(frame.system), converted);
}

std::optional<Misread> entries_off_map(const MapSurvey& survey) {
    const auto& strays = survey.measured<Strays>();
    if (strays.cause != Strays::Cause::Each) return std::nullopt;
    Misread entries;
    for (const Stray& stray : strays.all) entries.insert(stray.pointer);
    return entries;
}

Rules bounds_rules() { return {&off_map, &out_of_play, &wrong_coord_system, &map_frame_misread, &camera_off_map}; }

}  // namespace deadfall
