// A* over cells (Hart, Nilsson and Raphael, 1968), and then the path is pulled taut like a string.
#include "libgen/terrain/routes.hpp"

#include <bit>
#include <functional>
#include <queue>

#include "libgen/terrain/cell_trace.hpp"

namespace deadfall {
namespace {

constexpr float diagonal_cells = 1.41421356F;
// How many times its length a step costs when it is hard against blocked ground and clearance was asked for.
constexpr float wall_weight = 4;

// Distances to blocked ground in thirds of a cell, by the 3-4 chamfer (Borgefors, 1986), up to 255.
Grid<std::uint8_t> room_in_thirds(const OpenCells& ground) {
    Grid<std::uint8_t> room(ground.field().width(), ground.field().height());
    for (int z = 0; z < room.height(); ++z) {
        for (int x = 0; x < room.width(); ++x) room[{x, z}] = ground.walkable({x, z}) ? 255 : 0;
    }
    for (const int way : {1, -1}) {
        for (int row = 0; row < room.height(); ++row) {
            const int z = way > 0 ? row : room.height() - 1 - row;
            for (int column = 0; column < room.width(); ++column) {
                const int x = way > 0 ? column : room.width() - 1 - column;
                const int side = std::min(room.value_or({x - way, z}, 255), room.value_or({x, z - way}, 255));
                const int corner = std::min(room.value_or({x - 1, z - way}, 255), room.value_or({x + 1, z - way}, 255));
                room[{x, z}] = static_cast<std::uint8_t>(std::min({int{room[{x, z}]}, side + 3, corner + 4}));
            }
        }
    }
    return room;
}

// What walking costs, in cells of open level ground.
class Costs {
public:
    Costs(const OpenCells& ground, const RouteOptions& options)
        : ground_(&ground),
          extra_(options.extra_cost),
          climb_per_m_(static_cast<float>(options.climb_cost / ground.field().cell_m)) {
        if (options.clearance_m <= 0) return;
        room_ = room_in_thirds(ground);
        // Room is measured between centres, and blocked ground begins half a cell sooner.
        wanted_thirds_ = static_cast<float>(std::min(3 * (options.clearance_m / ground.field().cell_m + 0.5), 255.0));
    }

    [[nodiscard]] bool is_uniform() const { return extra_ == nullptr && climb_per_m_ <= 0 && wanted_thirds_ <= 0; }

    [[nodiscard]] float weight(Cell cell) const {
        float weight = 1;
        if (extra_ != nullptr) weight += 0.1F * static_cast<float>((*extra_)[cell]);
        if (wanted_thirds_ > 0) {
            weight += (wall_weight - 1) * std::max(0.0F, 1 - static_cast<float>(room_[cell]) / wanted_thirds_);
        }
        return weight;
    }

    [[nodiscard]] float of_climb(Cell from, Cell to) const {
        if (climb_per_m_ <= 0) return 0;
        const float climb_m = std::abs(ground_->field().heights_m[to] - ground_->field().heights_m[from]);
        return std::isnan(climb_m) ? 0 : climb_per_m_ * climb_m;
    }

    // Infinity if the line is blocked.
    [[nodiscard]] double of_line(Vec2 from, Vec2 to) const {
        const GridFrame frame = ground_->frame();
        const double cells = distance(from, to) / frame.cell_m;
        double cost = 0;
        Cell previous = frame.nearest_cell(from);
        const bool clear = trace_cells(frame, from, to, [&](Cell cell, double share) {
            if (share > 0) {
                cost += share * cells * weight(cell) + of_climb(previous, cell);
                previous = cell;
            }
            return ground_->walkable(cell);
        });
        return clear ? cost : std::numeric_limits<double>::infinity();
    }

private:
    const OpenCells* ground_;
    const Grid<std::uint8_t>* extra_;
    float climb_per_m_;
    Grid<std::uint8_t> room_;
    float wanted_thirds_ = 0;
};

float estimate(Cell from, Cell to) {
    // On open ground a whole parallelogram of paths ties. A slight overestimate follows just one of them.
    constexpr float tie_breaker = 1.002F;
    const auto along_x = static_cast<float>(std::abs(from.x - to.x));
    const auto along_z = static_cast<float>(std::abs(from.z - to.z));
    return tie_breaker * (std::max(along_x, along_z) + (diagonal_cells - 1) * std::min(along_x, along_z));
}

// The cells from `start` to `goal`, or none. The search runs backwards, so following it gives them in order.
std::vector<Cell> search_cells(const OpenCells& ground, const Costs& costs, Cell start, Cell goal, double most_cells) {
    constexpr std::uint8_t settled = 8;
    Grid<float> spent(ground.field().width(), ground.field().height(), std::numeric_limits<float>::infinity());
    Grid<std::uint8_t> came_by(spent.width(), spent.height());
    // Positive floats sort as their bits do, and the cell in the low half breaks ties the same way everywhere.
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open;
    const auto push = [&](Cell cell, float cost) {
        spent[cell] = cost;
        const std::uint64_t priority = std::bit_cast<std::uint32_t>(cost + estimate(cell, start));
        open.push(priority << 32U | static_cast<std::uint32_t>(cell.z << 16 | cell.x));
    };
    push(goal, 0);
    while (!open.empty() && (came_by[start] & settled) == 0) {
        const Cell cell{static_cast<int>(open.top() & 0xFFFFU), static_cast<int>(open.top() >> 16U & 0xFFFFU)};
        if (std::bit_cast<float>(static_cast<std::uint32_t>(open.top() >> 32U)) > most_cells) break;
        open.pop();
        if ((came_by[cell] & settled) != 0) continue;
        came_by[cell] |= settled;
        const float weight = costs.weight(cell);
        for (std::uint8_t way = 0; way < 8; ++way) {
            const Cell next = cell + eight_steps[way];
            if (!ground.walkable(next) || (came_by[next] & settled) != 0) continue;
            const bool slanted = way % 2 == 1;
            if (slanted && !(ground.walkable({next.x, cell.z}) && ground.walkable({cell.x, next.z}))) continue;
            const float cost = spent[cell] + (slanted ? diagonal_cells : 1) * (weight + costs.weight(next)) / 2 +
                               costs.of_climb(cell, next);
            if (cost >= spent[next]) continue;
            came_by[next] = way;
            push(next, cost);
        }
    }
    if ((came_by[start] & settled) == 0) return {};
    std::vector<Cell> cells{start};
    while (cells.back() != goal) cells.push_back(cells.back() - eight_steps[came_by[cells.back()] % settled]);
    return cells;
}

// Replaces each run of points with one leg wherever that costs no more.
std::vector<Vec2> pulled_taut(const std::vector<Vec2>& points, const Costs& costs) {
    // Without a little slack, rounding alone would keep bends in a straight line.
    constexpr double slack = 1.002;
    std::vector<double> cost_to(points.size());
    for (std::size_t index = 1; index < points.size(); ++index) {
        const double step = costs.of_line(points[index - 1], points[index]);
        cost_to[index] = cost_to[index - 1] + (std::isinf(step) ? 0 : step);
    }
    std::vector<Vec2> taut{points.front()};
    for (std::size_t anchor = 0; anchor + 1 < points.size();) {
        const auto can_skip_to = [&](std::size_t index) {
            return index < points.size() &&
                   costs.of_line(points[anchor], points[index]) <= slack * (cost_to[index] - cost_to[anchor]);
        };
        std::size_t reached = anchor + 1;
        std::size_t stride = 1;
        for (; can_skip_to(reached + stride); stride *= 2) reached += stride;
        for (stride /= 2; stride > 0; stride /= 2) {
            if (can_skip_to(reached + stride)) reached += stride;
        }
        taut.push_back(points[reached]);
        anchor = reached;
    }
    return taut;
}

// The same line from its other end, with a point at least every `step_m`.
std::vector<Vec2> reversed_in_steps(const std::vector<Vec2>& points, double step_m) {
    std::vector<Vec2> steps;
    for (std::size_t index = points.size() - 1; index > 0; --index) {
        const int count = std::max(1, static_cast<int>(std::ceil(distance(points[index], points[index - 1]) / step_m)));
        for (int step = 0; step < count; ++step) {
            steps.push_back(lerp(points[index], points[index - 1], static_cast<double>(step) / count));
        }
    }
    steps.push_back(points.front());
    return steps;
}

}  // namespace

std::optional<Route> find_route(const OpenCells& ground, Vec2 from, Vec2 to, const RouteOptions& options) {
    if (!ground.walkable_at(from) || !ground.walkable_at(to)) return std::nullopt;
    const Costs costs(ground, options);
    if (costs.is_uniform() && can_walk_straight(ground, from, to)) return route_through({from, to});

    const GridFrame frame = ground.frame();
    const std::vector<Cell> cells =
        search_cells(ground, costs, frame.nearest_cell(from), frame.nearest_cell(to), options.longest_m / frame.cell_m);
    if (cells.empty()) return std::nullopt;
    std::vector<Vec2> points{from};
    for (const Cell cell : cells) points.push_back(frame.centre_of(cell));
    points.push_back(to);

    // One pull leaves each bend somewhere past the corner that causes it. Pulling from the other end draws it in.
    points = pulled_taut(points, costs);
    for (int pull = 0; pull < 4; ++pull) points = pulled_taut(reversed_in_steps(points, frame.cell_m), costs);
    return route_through(std::move(points));
}

Route route_through(std::vector<Vec2> points) {
    Route route{.points = std::move(points)};
    for (std::size_t index = 1; index < route.points.size(); ++index) {
        route.length_m += distance(route.points[index - 1], route.points[index]);
    }
    return route;
}

Vec2 point_along(const Route& route, double distance_m) {
    double left_m = std::max(distance_m, 0.0);
    for (std::size_t index = 1; index < route.points.size(); ++index) {
        const double leg_m = distance(route.points[index - 1], route.points[index]);
        if (left_m < leg_m) return lerp(route.points[index - 1], route.points[index], left_m / leg_m);
        left_m -= leg_m;
    }
    return route.points.back();
}

RoutePlace nearest_on_route(const Route& route, Vec2 place) {
    RoutePlace nearest{0, distance(place, route.points.front())};
    double walked_m = 0;
    for (std::size_t index = 1; index < route.points.size(); ++index) {
        const Vec2 from = route.points[index - 1];
        const Vec2 to = route.points[index];
        const double share = share_along(place, from, to);
        const double off_m = distance(place, lerp(from, to, share));
        if (off_m < nearest.off_m) nearest = {walked_m + share * distance(from, to), off_m};
        walked_m += distance(from, to);
    }
    return nearest;
}

}  // namespace deadfall
