#include "libgen/dungeon/walk/bottleneck.hpp"

// A small disc is sent along the way, and the narrowest gap that it passes is noted. A disc a little too wide for
// that gap goes next, and so on until one finds no way: the last gap noted is then the one that decides.
// Every other disc halves the range that is left, so that a field of many gaps takes no more than about 26.
namespace deadfall {
namespace {

constexpr double party_width_m = party_standing.width_m - fit_tolerance_m;
constexpr double thread_m = 1e-4;

struct Segment {
    Vec2 from;
    Vec2 to;
};

// The shortest line between two boxes; where they face each other, the one half-way along.
Segment span_between(Footprint a, Footprint b) {
    const auto ends = [](double a_min, double a_max, double b_min, double b_max) {
        if (a_max < b_min) return std::pair(a_max, b_min);
        if (b_max < a_min) return std::pair(a_min, b_max);
        const double middle = (std::max(a_min, b_min) + std::min(a_max, b_max)) / 2;
        return std::pair(middle, middle);
    };
    const auto [from_x, to_x] = ends(a.min.x, a.max.x, b.min.x, b.max.x);
    const auto [from_z, to_z] = ends(a.min.z, a.max.z, b.min.z, b.max.z);
    return {{from_x, from_z}, {to_x, to_z}};
}

bool meet(Segment a, Segment b) {
    const auto straddles = [](Segment line, Segment other) {
        const Vec2 along = line.to - line.from;
        return cross(along, other.from - line.from) * cross(along, other.to - line.from) < 0;
    };
    const auto touches = [&](Vec2 point) { return distance_to_segment(point, b.from, b.to) < fit_tolerance_m; };
    return (straddles(a, b) && straddles(b, a)) || touches(a.from) || touches(a.to);
}

// Calls `visit` with each level leg of the route and the open square that it is in, or that it leaves for a duct.
template <typename Visit>
void for_each_leg(const Dungeon& dungeon, const PartyRoute& route, Visit visit) {
    for (std::size_t index = 1; index < route.size(); ++index) {
        const int floor = route[index].floor;
        if (route[index - 1].floor != floor) continue;
        const Segment leg{level(route[index - 1].at_m), level(route[index].at_m)};
        const Vec2 nudge = normalized(leg.to - leg.from) * thread_m;
        for (const Vec2 point : {lerp(leg.from, leg.to, 0.5), leg.from - nudge, leg.to + nudge}) {
            const Square square = dungeon.square_at(point, floor);
            if (!is_open(dungeon.tile(square))) continue;
            visit(leg, square);
            break;
        }
    }
}

std::optional<Gap> narrowest_gap(const WalkGraph& graph, const PartyRoute& route) {
    std::optional<Gap> narrowest;
    Square known = nowhere;
    std::vector<std::pair<Gap, Segment>> gaps;
    for_each_leg(graph.map().dungeon(), route, [&](Segment leg, Square square) {
        if (square != known) {
            known = square;
            gaps.clear();
            const std::vector<Obstacle> near = graph.obstacles_round(square, party_standing.width_m);
            for (const Obstacle& a : near) {
                for (const Obstacle& b : near) {
                    if (!a.piece.valid() || (b.piece.valid() && b.piece <= a.piece)) continue;
                    const double width_m = std::sqrt(squared_gap(a.box, b.box));
                    if (width_m == 0 || width_m >= party_width_m) continue;
                    gaps.emplace_back(Gap{width_m, a.piece, b.piece, square}, span_between(a.box, b.box));
                }
            }
        }
        for (const auto& [gap, span] : gaps) {
            if ((!narrowest || gap.width_m < narrowest->width_m) && meet(leg, span)) narrowest = gap;
        }
    });
    return narrowest;
}

std::optional<Gap> last_piece_hit(const Obstacles& obstacles, const PartyRoute& route) {
    std::optional<Gap> hit;
    std::optional<Gap> grazed;
    std::vector<Obstacle> near;
    for_each_leg(obstacles.dungeon(), route, [&](Segment leg, Square square) {
        near.clear();
        obstacles.add_furniture(square.floor, grown(obstacles.dungeon().footprint(square), party_width_m), near);
        for (const Obstacle& piece : near) {
            if (!passes(piece.box, leg.from, leg.to, party_width_m / 2)) grazed = Gap{0, piece.piece, {}, square};
            if (passes(piece.box, leg.from, leg.to, thread_m)) continue;
            hit = Gap{0, piece.piece, {}, square};
            for (const Obstacle& other : near) {
                if (other.piece != piece.piece && squared_gap(other.box, piece.box) < thread_m * thread_m) {
                    hit = Gap{0, std::min(piece.piece, other.piece), std::max(piece.piece, other.piece), square};
                }
            }
        }
    });
    return hit ? hit : grazed;
}

}  // namespace

std::optional<Gap> find_bottleneck(const WalkMap& map, const Obstacles& obstacles, const WayFinder& find_way) {
    std::optional<Gap> widest;
    double passed_m = 0;
    double too_wide_m = party_width_m;
    for (int disc = 0; passed_m + thread_m < too_wide_m; ++disc) {
        const bool halves = disc > 0 && disc % 2 == 0;
        const double width_m = halves ? (passed_m + too_wide_m) / 2 : passed_m + thread_m;
        WalkGraph graph(map, obstacles, width_m / 2);
        const std::optional<PartyRoute> route = find_way(graph);
        const std::optional<Gap> gap = route ? narrowest_gap(graph, *route) : std::nullopt;
        if (gap && gap->width_m >= width_m - fit_tolerance_m) {
            widest = gap;
            passed_m = gap->width_m;
        } else {
            too_wide_m = width_m;
        }
    }
    if (widest) return widest;
    WalkGraph bare(map, obstacles, std::nullopt);
    const std::optional<PartyRoute> route = find_way(bare);
    return route ? last_piece_hit(obstacles, *route) : std::nullopt;
}

}  // namespace deadfall
