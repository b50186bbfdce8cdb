#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numbers>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/load/mission.hpp"
#include "libgen/mesh/battlefield_scene.hpp"
#include "libgen/sim/rockfall/scenario.hpp"
#include "libgen/trial/marching_ways.hpp"
#include "libgen/trial/reach.hpp"
#include "libgen/view/battlefield_parts.hpp"
#include "libgen/view/page_data.hpp"

namespace deadfall {
namespace {

// Two million triangles, which a laptop still turns smoothly.
constexpr int page_side_cells = 1025;
constexpr int zone_outline_points = 64;

// Ground of more cells than a page takes is sampled at every `step`th.
struct GroundSamples {
    explicit GroundSamples(const Ground& ground)
        : step((std::max(ground.field.width(), ground.field.height()) + page_side_cells - 3) / (page_side_cells - 1)) {
        step = std::max(step, 1);
        width = (ground.field.width() - 1) / step + 1;
        depth = (ground.field.height() - 1) / step + 1;
    }

    // The bytes of one value for each sample, row by row.
    template <typename ValueOf>
    [[nodiscard]] std::string bytes(const ValueOf& value_of) const {
        constexpr std::size_t size = sizeof(value_of(Cell{}));
        std::string all(static_cast<std::size_t>(width) * static_cast<std::size_t>(depth) * size, '\0');
        char* next = all.data();
        for (int z = 0; z < depth; ++z) {
            for (int x = 0; x < width; ++x, next += size) {
                const auto value = value_of(Cell{x * step, z * step});
                std::memcpy(next, &value, size);
            }
        }
        return all;
    }

    int step = 1;
    int width = 1;
    int depth = 1;
};

enum class CellLook : std::uint8_t { Grass, Hill, Slope, Ramp, Rock, Water, Ford };

CellLook kind_of_cell(const Ground& ground, Cell cell) {
    if (ground.has(cell, cell_flag::ford)) return CellLook::Ford;
    if (ground.has(cell, cell_flag::water)) return CellLook::Water;
    if (ground.has(cell, cell_flag::ramp)) return CellLook::Ramp;
    if (ground.has(cell, cell_flag::mountain)) return CellLook::Rock;
    if (ground.has(cell, cell_flag::hill)) return ground.walkable(cell) ? CellLook::Hill : CellLook::Slope;
    return ground.has(cell, cell_flag::walkable | cell_flag::bridge) ? CellLook::Grass : CellLook::Rock;
}

Json ground_plan_json(const Battlefield& battlefield, const GroundSamples& samples) {
    const MapFrame& frame = battlefield.map.frame;
    return Json::object({{"width", samples.width},
                         {"depth", samples.depth},
                         {"cell_m", battlefield.ground.field.cell_m * samples.step},
                         {"origin", json_point(at_height(battlefield.ground.frame().centre_of({}), 0))},
                         {"cell_kinds", Json::list({"grass", "hill", "slope", "ramp", "rock", "water", "ford"})},
                         {"coordinates", Json::object({{"origin", json_point(at_height(frame.to_world({}), 0))},
                                                       {"unit_m", frame.unit_m()}})}});
}

Json open_ground_json(const Playfield& field) {
    const Ground& ground = field.ground();
    const GroundSamples samples(ground);
    const double cell_m = ground.field.cell_m * samples.step;
    Json runs = Json::list();
    for (const bool enters_forests : {true, false}) {
        const OpenCells open = field.navigation().of({.troop = {.enters_forests = enters_forests}}).open_cells();
        runs.push(cell_runs(samples.width, samples.depth,
                            [&](int x, int z) { return open.walkable(Cell{x, z} * samples.step); }));
    }
    const Vec2 corner = ground.frame().centre_of({}) - Vec2{cell_m, cell_m} / 2;
    return Json::object({{"origin", json_point(at_height(corner, 0))}, {"cell_m", cell_m}, {"runs", runs}});
}

Json base_routes_json(const Playfield& field, const BattlefieldMap& map) {
    Json trails = Json::list();
    for (const BaseRoute& route : routes_between_bases(field.navigation(), map, {})) {
        if (!route.march) continue;
        trails.push(Json::object(
            {{"tone", route.march->breach ? "detour" : "route"},
             {"points", draped_json(field.ground(), route.march->route.points)},
             {"label", fmt::format("{} to {}: {} m{}", route.from_player, route.to_player,
                                   decimal(route.march->route.length_m, 0),
                                   route.march->breach ? ", through " + route.march->breach->what : "")}}));
    }
    return trails;
}

Json boulder_tracks_json(const Playfield& field, const Battlefield& battlefield) {
    Json trails = Json::list();
    for (const Trap& trap : battlefield.traps) {
        for (const Track& track : tracks_of(field.surface(), trap)) {
            trails.push(Json::object(
                {{"tone", track.fate == Fate::Reaches ? "hit" : "miss"}, {"points", points_json(track.points)}}));
        }
    }
    return trails;
}

// A zone is convex, so its edge is found by halving along each ray from its centre.
Json kill_zones_json(const Battlefield& battlefield) {
    constexpr int halvings = 10;
    Json trails = Json::list();
    for (const Trap& trap : battlefield.traps) {
        const KillZone zone = kill_zone_of(trap);
        std::vector<Vec2> outline;
        for (int ray = 0; ray <= zone_outline_points; ++ray) {
            Vec2 at = zone.centre;
            Vec2 stride = portable::heading(2 * std::numbers::pi * ray / zone_outline_points) * zone.radius_m;
            for (int halving = 0; halving < halvings; ++halving, stride = stride / 2) {
                if (zone.contains(at + stride)) at = at + stride;
            }
            outline.push_back(at);
        }
        trails.push(Json::object({{"tone", "zone"}, {"points", draped_json(battlefield.ground, outline)}}));
    }
    return trails;
}

// What the resources of one page share. It keeps the ground alive for them.
struct ShownBattlefield {
    std::shared_ptr<const LoadedBattlefield> loaded;
    Playfield field;
    std::optional<MissionCast> cast;
};

// An entry that the game drops is no thing, but may still say where it is.
std::optional<Vec3> written_place(const Battlefield& battlefield, std::string_view pointer) {
    for (; pointer.starts_with('/'); pointer = pointer.substr(0, pointer.rfind('/'))) {
        const Json* value = value_at(battlefield.map.source, pointer);
        if (value == nullptr || !(*value)["x"].is_number() || !(*value)["z"].is_number()) continue;
        return on_surface(battlefield.ground,
                          battlefield.map.frame.to_world({(*value)["x"].number(), (*value)["z"].number()}));
    }
    return std::nullopt;
}

}  // namespace

PageData battlefield_page(const std::shared_ptr<const LoadedBattlefield>& loaded, const MissionFile* mission,
                          const RockfallScenario* scenario) {
    const Battlefield& battlefield = loaded->battlefield;
    const Match match = mission != nullptr ? Match(battlefield, mission->mission) : Match(battlefield);
    const auto shown = std::make_shared<const ShownBattlefield>(
        ShownBattlefield{loaded, Playfield(battlefield, match.navigation),
                         mission != nullptr ? std::optional(cast_of(match)) : std::nullopt});
    const GroundSamples samples(battlefield.ground);
    PageData page;
    // The page makes its own ground from `heights` and `cells`, which are a tenth of the size of its mesh.
    page.scene_in = [loaded](const Kit& kit) { return scene_bytes(scene_of(loaded->battlefield, kit, 2)); };
    page.resources["scene"] = [scene_in = page.scene_in] { return scene_in({}); };
    page.resources["heights"] = [loaded, samples] {
        return samples.bytes([&](Cell cell) { return loaded->battlefield.ground.field.heights_m[cell]; });
    };
    page.resources["cells"] = [loaded, samples] {
        return samples.bytes([&](Cell cell) { return kind_of_cell(loaded->battlefield.ground, cell); });
    };
    page.resources["walkable"] = [shown] { return json_line(open_ground_json(shown->field)); };
    page.resources["routes"] = [shown] {
        return json_line(base_routes_json(shown->field, shown->loaded->battlefield.map));
    };
    page.resources["tracks"] = [shown] {
        return json_line(boulder_tracks_json(shown->field, shown->loaded->battlefield));
    };
    page.resources["zones"] = [loaded] { return json_line(kill_zones_json(loaded->battlefield)); };
    Json replays = Json::list();
    if (scenario != nullptr) {
        page.resources["scenario"] = [shown, played = *scenario] {
            return json_line(record_scenario(shown->field, played));
        };
        replays.push(replay_entry("scenario", scenario->title));
    }
    for (std::size_t index = 0; index < battlefield.traps.size(); ++index) {
        page.resources[trap_replay(index)] = [shown, index] {
            const Battlefield& it = shown->loaded->battlefield;
            return json_line(
                record_trial(shown->field, it.map.frame, it.traps[index], shown->cast ? &*shown->cast : nullptr));
        };
        replays.push(replay_entry(trap_replay(index), "Trial of " + battlefield.traps[index].id));
    }

    ClickableList list(loaded->document, battlefield.map.source);
    add_battlefield_things(battlefield, list);
    std::map<std::string, decltype(list.places)> places{{loaded->document.path, std::move(list.places)}};
    std::string title = loaded->bare ? file_name_of(loaded->document.path) : battlefield.map.name;
    if (shown->cast) {
        ClickableList of_mission(mission->document, mission->document.root);
        add_mission_things(battlefield, *shown->cast, of_mission);
        for (const Json& thing : of_mission.things.items()) list.things.push(thing);
        places[mission->document.path] = std::move(of_mission.places);
        if (!mission->mission.title.empty()) title = mission->mission.title;
    }
    std::vector<std::string> notes = loaded->notes;
    notes.insert(notes.end(), loaded->warnings.begin(), loaded->warnings.end());
    if (samples.step > 1)
        notes.push_back(fmt::format("the ground is drawn from one cell in {} each way", samples.step));
    page.view = Json::object({{"title", printable(title)},
                              {"summary", printable(ground_summary(battlefield.ground))},
                              {"notes", texts_json(notes)},
                              {"replays", replays},
                              {"opens_with_replay", scenario != nullptr},
                              {"ground", ground_plan_json(battlefield, samples)}});
    page.view.set("things", std::move(list.things));
    page.locate = [loaded, by_file = std::move(places)](const std::string& path, const Diagnostic& fault) {
        const auto written =
            path == loaded->document.path ? written_place(loaded->battlefield, fault.pointer) : std::nullopt;
        const auto file = by_file.find(path);
        return written || file == by_file.end() ? written : place_by_pointer(file->second, fault.pointer);
    };
    return page;
}

}  // namespace deadfall
