#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/link_faults.hpp"
#include "libgen/dungeon/play/dungeon_proof.hpp"
#include "libgen/dungeon/walk/obstacles.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/mesh/dungeon_scene.hpp"
#include "libgen/sim/vent/scenario.hpp"
#include "libgen/view/dungeon_parts.hpp"
#include "libgen/view/page_data.hpp"

namespace deadfall {
namespace {

constexpr int most_walkable_cells_a_side = 15;  // of a square
constexpr double most_walkable_cells = 20e6;

Json floors_json(const Dungeon& dungeon, ClickableList& list) {
    std::vector<Grid<Tile>> tiles = dungeon.floors;
    const std::vector<StairsFault> faults = stairs_faults(dungeon);
    for (std::size_t index = 0; index < faults.size(); ++index) {
        const Stairs& stairs = dungeon.stairs[index];
        for (const Cell cell : faults[index].sound() ? flight_cells(stairs) : std::vector<Cell>()) {
            for (const Square end : {stairs.from, stairs.to})
                tiles[static_cast<std::size_t>(end.floor)][cell] = Tile::Corridor;
        }
    }
    Json floors = Json::list();
    for (std::size_t floor = 0; floor < tiles.size(); ++floor) {
        Json rows = Json::list();
        Json sources = Json::list();
        for (int z = 0; z < dungeon.depth(); ++z) {
            std::string row;
            for (int x = 0; x < dungeon.width(); ++x) row += static_cast<char>(tiles[floor][{x, z}]);
            rows.push(row);
            sources.push(list.source_of(fmt::format("/floors/{}/rows/{}", floor, z)));
        }
        floors.push(Json::object({{"rows", rows}, {"sources", sources}}));
    }
    return floors;
}

Json goal_route_json(const Dungeon& dungeon) {
    std::vector<Vec3> points;
    for (const Waypoint& point : route_to_goal(dungeon).value_or(PartyRoute{})) points.push_back(point.at_m);
    return Json::list({Json::object({{"tone", "route"}, {"points", points_json(points)}})});
}

// Where the middle of the party's body can be.
Json standing_room_json(const Dungeon& dungeon) {
    const double squares = static_cast<double>(dungeon.width()) * dungeon.depth() * dungeon.floor_count();
    const int per_square =
        std::clamp(static_cast<int>(std::sqrt(most_walkable_cells / squares)), 1, most_walkable_cells_a_side);
    const double cell_m = dungeon.square_m / per_square;
    const Obstacles obstacles(dungeon);
    SquareGrid<std::uint8_t> floorless(dungeon.width(), dungeon.depth(), dungeon.floor_count());
    const std::vector<DropFault> faults = link_faults(dungeon).drops;
    for (std::size_t index = 0; index < faults.size(); ++index) {
        if (faults[index] == DropFault::None) floorless[dungeon.drops[index].at] = 1;
    }
    Json floors = Json::list();
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        floors.push(cell_runs(dungeon.width() * per_square, dungeon.depth() * per_square, [&](int x, int z) {
            const Square square{x / per_square, floor, z / per_square};
            const Vec2 at{(x + 0.5) * cell_m, (z + 0.5) * cell_m};
            return is_open(dungeon.tile(square)) && floorless[square] == 0 &&
                   obstacles.is_clear(floor, at, at, passing_radius_m(party_standing.width_m));
        }));
    }
    return Json::object({{"origin", json_point(Vec3{})}, {"cell_m", cell_m}, {"runs", floors}});
}

// Empty where the party only walks on.
std::string deeds_text(const Dungeon& dungeon, const Waypoint& point, PartyDeeds& deeds) {
    const Square square = dungeon.square_at(level(point.at_m), point.floor);
    std::vector<std::string> clauses;
    if (point.drop.valid()) clauses.push_back("fall through the drop " + ticked(dungeon.drops[point.drop.index()].id));
    if (point.spends.valid()) {
        const Lock& lock = dungeon.locks[point.spends.index()];
        clauses.push_back(fmt::format("spend {} on the door at {}", ticked(lock.key), square_text(lock.door)));
    }
    const auto special = std::ranges::find(dungeon.doors, square, &SpecialDoor::at);
    if (point.door && special != dungeon.doors.end() && special->kind == DoorKind::OneWay) {
        clauses.push_back("go through the one-way door at " + square_text(square));
    }
    if (point.shortcut.valid()) clauses.push_back("open the shortcut at " + square_text(square));
    if (point.key.valid()) {
        clauses.push_back(
            fmt::format("take {} at {}", ticked(dungeon.keys[point.key.index()].id), square_text(square)));
    }
    if (point.lever.valid()) {
        const bool down = deeds.throw_lever(point.lever) == LeverPosition::Down;
        clauses.push_back(
            fmt::format("throw {} {}", ticked(dungeon.levers[point.lever.index()].id), down ? "down" : "up"));
    }
    return listed(clauses, "and");
}

Json stranding_json(const Dungeon& dungeon) {
    Json steps = Json::list();
    const std::optional<Stranding> stranding = find_stranding(dungeon);
    if (!stranding || stranding->route.empty()) return steps;
    std::vector<Vec3> points;
    const auto end_step = [&](const std::string& text) {
        steps.push(Json::object({{"text", text}, {"points", points_json(points)}}));
        points = {points.back()};
    };
    PartyDeeds deeds;
    for (const Waypoint& point : stranding->route) {
        points.push_back(point.at_m);
        if (const std::string text = deeds_text(dungeon, point, deeds); !text.empty()) end_step(text);
    }
    const std::size_t last_clause = stranding->play.rfind("; now ");
    end_step(stranding->play.substr(last_clause == std::string::npos ? 0 : last_clause + 2));
    return steps;
}

// A square that the fault's own value names is nearer to it than the entry that the value is part of.
std::optional<Vec3> named_square(const DungeonFile& file, const Diagnostic& fault) {
    const std::vector<std::string_view> keys = split(fault.pointer, '/');
    if (keys.size() == 5 && keys[1] == "floors" && keys[3] == "rows") {
        const auto number = [](std::string_view key) { return static_cast<int>(parse_integer(key).value_or(0)); };
        return file.dungeon.centre_m({fault.character.value_or(0), number(keys[2]), number(keys[4])});
    }
    const Json* value = value_at(file.document.root, fault.pointer);
    if (value == nullptr || fault.pointer.ends_with("_m")) return std::nullopt;
    const Json& square = value->has("at") ? (*value)["at"] : *value;
    if (square.size() != 3 || !square.at(0).is_integer()) return std::nullopt;
    return file.dungeon.centre_m(
        {square.at(0).small_integer(), square.at(1).small_integer(), square.at(2).small_integer()});
}

}  // namespace

PageData dungeon_page(const std::shared_ptr<const DungeonFile>& file, const VentScenario* scenario) {
    const Dungeon& dungeon = file->dungeon;
    const auto plan = std::make_shared<const Plan>(build_plan(dungeon));
    const Scene scene = scene_of(dungeon);
    ClickableList list(file->document, file->document.root);
    add_dungeon_things(dungeon, *plan, list);

    PageData page;
    Json replays = Json::list();
    const auto offer = [&](const std::string& name, const auto& make) {
        page.resources[name] = [file, make] { return json_line(make(file->dungeon)); };
    };
    const auto offer_replay = [&](const std::string& name, const std::string& title, const auto& make) {
        offer(name, make);
        replays.push(replay_entry(name, title));
    };
    page.resources["scene"] = [bytes = scene_bytes(scene)] { return bytes; };
    page.scene_in = [file](const Kit& kit) { return scene_bytes(scene_of(file->dungeon, kit)); };
    offer("routes", goal_route_json);
    offer("walkable", standing_room_json);
    offer("stranding", stranding_json);
    offer("walk", [plan](const Dungeon& it) { return walking_json(it, *plan); });
    if (scenario != nullptr) {
        offer_replay("scenario", scenario->title,
                     [played = *scenario](const Dungeon& it) { return record_scenario(it, played); });
    }
    for (const PlannedVent& vent : plan->vents) {
        if (!vent.ambush.valid()) continue;
        offer_replay(ambush_replay(vent.duct), "Ambush " + dungeon.ducts[vent.duct.index()].id,
                     [vent](const Dungeon& it) { return record_walk(it, vent.foot, vent.duct); });
    }
    offer_replay("goal", "The shortest play to the goal", [](const Dungeon& it) { return record_walk(it, it.goal); });
    offer_replay("tour", "The tour of every ambush and vent",
                 [](const Dungeon& it) { return record_scenario(it, tour_of(it)); });

    const std::string name = dungeon.name.empty() ? file_name_of(file->document.path) : dungeon.name;
    page.view = Json::object(
        {{"title", printable(name.empty() ? "A dungeon" : name)},
         {"summary", fmt::format("{} of {} x {} squares, {}", counted(dungeon.floors.size(), "floor"), dungeon.width(),
                                 dungeon.depth(), counted(plan->rooms.list.size(), "room"))},
         {"notes", texts_json(scene.notes)},
         {"replays", replays},
         {"opens_with_replay", scenario != nullptr},
         {"dungeon", Json::object({{"square_m", dungeon.square_m},
                                   {"storey_m", dungeon.storey_m},
                                   {"ceiling_m", dungeon.ceiling_m},
                                   {"floors", floors_json(dungeon, list)}})}});
    page.view.set("things", std::move(list.things));
    page.locate = [file, places = std::move(list.places)](const std::string& path, const Diagnostic& fault) {
        if (path != file->document.path) return std::optional<Vec3>();
        const std::optional<Vec3> square = named_square(*file, fault);
        return square ? square : place_by_pointer(places, fault.pointer);
    };
    return page;
}

}  // namespace deadfall
