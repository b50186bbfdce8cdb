#include "libgen/trial/column_path.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/core/portable_math.hpp"
#include "libgen/sim/rockfall/kill_zone.hpp"
#include "libgen/sim/rockfall/rules.hpp"

namespace deadfall {
namespace {

constexpr double column_length_m = (column_troops - 1) * column_spacing_m;
constexpr double run_up_m = 2;
constexpr double stride_m = 1;
constexpr double look_ahead_m = 4;
// A column is not marched further than this across a zone, however large.
constexpr double longest_crossing_radius_m = 60;
constexpr int headings_in_half_turn = 36;
// A line must be clear for this far each way to count as the way along a gorge, and not a slant across its floor.
constexpr double gorge_look_m = 40;
// On very fine ground, walls are looked for no further than this.
constexpr double most_clearance_cells = 8;

// `heading` turned by so many five-degree steps.
Vec2 turned(Vec2 heading, int steps) {
    const Vec2 turn = portable::heading(portable::pi * steps / headings_in_half_turn);
    return heading * turn.x + perpendicular(heading) * turn.z;
}

// 0, 1, -1, 2, -2 and so on.
int outwards(int attempt) { return attempt % 2 == 1 ? (attempt + 1) / 2 : -attempt / 2; }

// The map's edge is no wall: a line that leaves the map is clear to the end.
double clear_m(const Ground& terrain, Vec2 from, Vec2 heading) {
    for (double walked_m = 0; walked_m < gorge_look_m; walked_m += stride_m) {
        const Vec2 next = from + heading * (walked_m + stride_m);
        if (!terrain.frame().contains(next)) break;
        if (!terrain.walkable_at(next)) return walked_m;
    }
    return gorge_look_m;
}

// Walks on as straight as the ground lets it, and adds its corners to `points`. A dead end stops it short.
void walk_on(const OpenCells& ground, std::vector<Vec2>& points, Vec2 heading, double length_m) {
    Vec2 at = points.back();
    const Vec2 first_heading = heading;
    for (double left_m = length_m; left_m > 0; left_m -= stride_m) {
        const auto open = [&](Vec2 way) {
            return dot(way, first_heading) > -0.1 && can_walk_straight(ground, at, at + way * look_ahead_m);
        };
        if (!open(heading)) {
            int attempt = 1;
            while (attempt <= headings_in_half_turn && !open(turned(heading, outwards(attempt)))) ++attempt;
            if (attempt > headings_in_half_turn) break;
            heading = turned(heading, outwards(attempt));
            if (at != points.back()) points.push_back(at);
        }
        at = at + heading * stride_m;
    }
    if (at != points.back()) points.push_back(at);
}

// The lie of the terrain decides it. What stands on the terrain is small, and the column steps round it.
Vec2 crossing_heading(const Ground& terrain, Vec2 middle, Vec2 aim) {
    Vec2 best;
    double best_m = -1;
    for (int attempt = 0; attempt < headings_in_half_turn && best_m < 2 * gorge_look_m; ++attempt) {
        const Vec2 heading = turned(-perpendicular(aim), outwards(attempt));
        const double both_m = clear_m(terrain, middle, heading) + clear_m(terrain, middle, -heading);
        if (both_m <= best_m) continue;
        best = heading;
        best_m = both_m;
    }
    return best;
}

// How far the point is from blocked terrain, up to the clearance that a marching troop keeps.
double room_at(const Ground& terrain, Vec2 point) {
    const GridFrame frame = terrain.frame();
    const int reach = static_cast<int>(std::min(march_clearance_m / frame.cell_m, most_clearance_cells)) + 1;
    const Cell own = frame.nearest_cell(point);
    double room_m = march_clearance_m;
    for (int z = own.z - reach; z <= own.z + reach; ++z) {
        for (int x = own.x - reach; x <= own.x + reach; ++x) {
            if (!terrain.flags.contains({x, z}) || terrain.walkable({x, z})) continue;
            room_m = std::min(room_m, distance(point, frame.centre_of({x, z})) - frame.cell_m / 2);
        }
    }
    return room_m;
}

// A troop's centre does not scrape along a wall, so a target beside one is passed as near as its front allows.
Vec2 clear_of_walls(const Ground& terrain, const OpenCells& open, const Trap& trap, Vec2 middle) {
    constexpr int rings = 3;
    Vec2 best = middle;
    double best_m = room_at(terrain, middle);
    for (int ring = 1; ring <= rings && best_m < march_clearance_m; ++ring) {
        for (const Cell step : eight_steps) {
            const Vec2 point = middle + direction_of(step) * (march_clearance_m * ring / rings);
            if (distance(point, trap.target) >= trap.radius_m || !can_walk_straight(open, middle, point)) continue;
            const double room_m = room_at(terrain, point);
            if (room_m <= best_m) continue;
            best = point;
            best_m = room_m;
        }
    }
    return best;
}

// From where the column joins the zone's line to where it is sent. For an authored zone that is its middle alone.
std::optional<std::vector<Vec2>> way_in(const Ground& terrain, const OpenCells& ground, const Trap& trap) {
    if (!trap.hill_cache) {
        const auto middle = nearest_walkable(ground, trap.target, trap.radius_m);
        return middle ? std::optional(std::vector{clear_of_walls(terrain, ground, trap, *middle)}) : std::nullopt;
    }
    const auto top = nearest_walkable(ground, trap.release, rockfall_use_radius_m);
    if (!top) return std::nullopt;
    // The foot may be under water, on another hill or off the map: then the climb starts as low as it can.
    constexpr int tries = 6;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const Vec2 wanted = lerp(trap.target, trap.release, static_cast<double>(attempt) / tries);
        const auto foot = nearest_walkable(ground, wanted, cache_lane_half_width_m);
        if (!foot) continue;
        if (can_walk_straight(ground, *foot, *top)) return std::vector{*foot, *top};
        // A longer way is round by another ramp.
        const auto route = find_route(ground, *foot, *top, {.longest_m = 1.5 * distance(*foot, *top)});
        if (route) return route->points;
    }
    return std::nullopt;
}

double crossing_m(const Trap& trap) { return std::min(trap.radius_m, longest_crossing_radius_m) + run_up_m; }

ColumnPath path_through(std::vector<Vec2> points, double room_m) {
    return {route_through(std::move(points)), std::clamp(room_m, 0.0, column_length_m)};
}

std::optional<ColumnPath> plan_column_on(const Ground& terrain, const OpenCells& ground, const Trap& trap) {
    const auto inside = way_in(terrain, ground, trap);
    if (!inside) return std::nullopt;
    const Vec2 aim = kill_zone_of(trap).aim;
    const double lead_m = trap.hill_cache ? 2 * run_up_m : crossing_m(trap);
    const Vec2 onward = trap.hill_cache ? -aim : crossing_heading(terrain, inside->front(), aim);

    std::vector<Vec2> points{inside->front()};
    walk_on(ground, points, -onward, lead_m + column_length_m);
    // With too little room behind it the column closes up, and then starts nearer.
    const double behind_m = route_through(points).length_m;
    std::reverse(points.begin(), points.end());
    points.insert(points.end(), inside->begin() + 1, inside->end());
    if (!trap.hill_cache) walk_on(ground, points, onward, crossing_m(trap) + run_up_m);
    return path_through(std::move(points), std::max(behind_m - lead_m, behind_m / 3));
}

}  // namespace

std::optional<ColumnPath> plan_column(const Playfield& field, const Trap& trap) {
    const Reachability& reach = field.navigation().of({.troop = field.column_kind().moves_as});
    auto path = plan_column_on(field.ground(), reach.open_cells(), trap);
    return path && path->head_m > 0 ? path : plan_column_on(field.ground(), reach.passable_cells(), trap);
}

std::optional<ColumnPath> plan_column_from(const Playfield& field, const Trap& trap, const Mover& mover, Vec2 home) {
    const Reachability& reach = field.navigation().of(mover);
    const OpenCells ground = reach.open_cells();
    const auto inside = way_in(field.ground(), ground, trap);
    const auto start = reach.way_out(home);
    const auto march = inside && start ? reach.march({*start}, {inside->front()}) : std::nullopt;
    if (!march || march->breach) return std::nullopt;
    const Route& approach = march->route;
    const Vec2 onward = normalized(inside->front() - point_along(approach, approach.length_m - look_ahead_m));

    // The head of the column stands at home, with the rest behind it.
    std::vector<Vec2> points{*start};
    walk_on(ground, points, normalized(*start - point_along(approach, look_ahead_m)), column_length_m);
    const double behind_m = route_through(points).length_m;
    std::reverse(points.begin(), points.end());
    points.insert(points.end(), approach.points.begin() + 1, approach.points.end());
    points.insert(points.end(), inside->begin() + 1, inside->end());
    if (!trap.hill_cache) walk_on(ground, points, onward, crossing_m(trap) + run_up_m);
    return path_through(std::move(points), behind_m);
}

}  // namespace deadfall
