// What the page needs to walk a dungeon: the party's figures, and where it crawls, climbs, falls and rides.
#include <map>

#include "libgen/core/parallel.hpp"
#include "libgen/dungeon/link_faults.hpp"
#include "libgen/dungeon/play/passages.hpp"
#include "libgen/sim/vent/state.hpp"
#include "libgen/view/dungeon_parts.hpp"

namespace deadfall {
namespace {

// The party crouches this far from a duct's mouth, which is a little before its body would meet the wall.
constexpr double crouch_before_mouth_m = party_standing.width_m / 2 + 0.2;

Cell longest_view(const Dungeon& dungeon, Square from) {
    Cell best = four_steps[0];
    int longest = 0;
    for (const Cell step : four_steps) {
        int squares = 0;
        while (is_open(dungeon.tile(from + step * (squares + 1)))) ++squares;
        if (squares > longest) best = step;
        longest = std::max(longest, squares);
    }
    return best;
}

void add_duct_spaces(const Dungeon& dungeon, const Duct& duct, Json& crawls, Json& rungs) {
    const std::vector<Square>& path = duct.path;
    for (std::size_t first = 0; first + 1 < path.size();) {
        std::size_t last = first + 1;
        if (path[last].floor == path[first].floor) {
            crawls.push(crawl_box(dungeon, path[first], path[last], crouch_before_mouth_m));
        } else {
            while (last + 1 < path.size() && cell_of(path[last + 1]) == cell_of(path[first])) ++last;
            const Square bottom = std::min(path[first], path[last]);
            const Square top = std::max(path[first], path[last]);
            const Vec3 half{crawl.width_m / 2, 0, crawl.width_m / 2};
            Json& shaft = rungs.push(
                Json::object({{"box", box_json(dungeon.centre_m(bottom) - half, dungeon.centre_m(top) + half)}}));
            if (vent_of(dungeon, duct) == bottom) shaft.set("grate", grate_prop(duct));
        }
        first = last;
    }
}

Json lifts_json(const Dungeon& dungeon) {
    std::map<Square, Json> stops;  // by the column's square on floor 0
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        for_each_tile(dungeon.floors[static_cast<std::size_t>(floor)], Tile::Lift,
                      [&](Cell cell) { stops[on_floor(cell, 0)].push(dungeon.floor_y_m(floor)); });
    }
    Json lifts = Json::list();
    for (const auto& [column, heights] : stops) {
        lifts.push(Json::object({{"box", square_box(dungeon, column, dungeon.floor_y_m(dungeon.floor_count()))},
                                 {"stops_m", heights},
                                 {"prop", lift_prop(cell_of(column))}}));
    }
    return lifts;
}

Json ambushes_json(const Dungeon& dungeon, const Plan& plan) {
    std::vector<Json> drops(plan.vents.size());
    parallel_for(drops.size(), [&](std::size_t vent) {
        if (plan.vents[vent].ambush.valid()) drops[vent] = record_drop(dungeon, plan.vents[vent], vent);
    });
    Json ambushes = Json::list();
    for (std::size_t index = 0; index < drops.size(); ++index) {
        if (drops[index].is_null()) continue;
        const PlannedVent& vent = plan.vents[index];
        ambushes.push(Json::object({{"at", json_point(dungeon.centre_m(vent.foot))},
                                    {"range_m", vent_figures::spring_range_m},
                                    {"room", room_boxes(dungeon, plan.rooms, vent.room, step_height_m)},
                                    {"drop", std::move(drops[index])}}));
    }
    return ambushes;
}

}  // namespace

Json walking_json(const Dungeon& dungeon, const Plan& plan) {
    const Cell heading = longest_view(dungeon, dungeon.start);
    Json walking = Json::object({{"heading", Json::list({heading.x, heading.z})},
                                 {"width_m", party_standing.width_m},
                                 {"standing_m", party_standing.height_m},
                                 {"crouched_m", party_crouched.height_m},
                                 {"step_m", step_height_m},
                                 {"walk_m_per_s", vent_figures::walk_m_per_s},
                                 {"crouched_m_per_s", vent_figures::crouched_m_per_s},
                                 {"lift_m_per_s", vent_figures::lift_m_per_s},
                                 {"gravity_m_per_s2", vent_figures::gravity_m_per_s2}});
    add_mechanisms(dungeon, walking);
    const PartyPlace start = Router(dungeon, dungeon.start).start().value_or(PartyPlace{});
    walking.set("start", json_point(at_height(start.at_m, dungeon.floor_y_m(start.floor))));

    const LinkFaults faults = link_faults(dungeon);
    Json crawls = Json::list();
    Json rungs = Json::list();
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) {
        if (faults.ducts[index].sound()) add_duct_spaces(dungeon, dungeon.ducts[index], crawls, rungs);
    }
    walking.set("crawls", std::move(crawls));
    walking.set("rungs", std::move(rungs));
    Json& drops = walking.set("drops", Json::list());
    for (std::size_t index = 0; index < dungeon.drops.size(); ++index) {
        if (faults.drops[index] != DropFault::None) continue;
        const Footprint opening = dungeon.footprint(dungeon.drops[index].at);
        const double y = dungeon.floor_y_m(dungeon.drops[index].at.floor);
        drops.push(box_json(at_height(opening.min, y - 2 * step_height_m), at_height(opening.max, y + step_height_m)));
    }
    Json& flights = walking.set("flights", Json::list());
    for (std::size_t index = 0; index < dungeon.stairs.size(); ++index) {
        if (!faults.stairs[index].sound()) continue;
        const std::vector<Cell> cells = flight_cells(dungeon.stairs[index]);
        const Vec2 slope = normalized(Vec2{dungeon.square_m * static_cast<double>(cells.size()), dungeon.storey_m});
        for (const Cell cell : cells) {
            flights.push(Json::object(
                {{"box", square_box(dungeon, on_floor(cell, dungeon.stairs[index].from.floor), dungeon.storey_m)},
                 {"level_m_per_s", vent_figures::stairs_m_per_s * slope.x}}));
        }
    }
    walking.set("lifts", lifts_json(dungeon));
    walking.set("ambushes", ambushes_json(dungeon, plan));
    return walking;
}

}  // namespace deadfall
