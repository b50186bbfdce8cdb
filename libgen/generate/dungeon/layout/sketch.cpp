#include "libgen/generate/dungeon/layout/sketch.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "libgen/generate/dungeon/draws.hpp"

// A beam search that adds one room at a time. The order is an ear decomposition, shortest cycles first, as in Ma et
// al., "Game Level Layout from Design Specification" (2014): what has least freedom is settled while there is space.
namespace deadfall {
namespace {

namespace sketch_cost {
constexpr int diagonal = 20;
constexpr int extra_cell = 30;  // of a link, past its first
constexpr int crossing = 260;
constexpr int closed_side = 45;  // for each link to come that a room has no free side for
constexpr int sprawl = 4;        // for each cell that the box round the sketch grows by
constexpr int overflow = 200;    // and for each past the box that was wished for
constexpr int loneliness = 1;    // for each empty cell of the eight round a room
constexpr int noise = 6;
}  // namespace sketch_cost

using Neighbours = std::vector<std::vector<FlowRoomId>>;

// How far each room is from `source` through rooms that are not `placed`, and the room before it on that way.
struct RoomSpread {
    std::vector<int> steps;
    std::vector<FlowRoomId> before;
    std::vector<FlowRoomId> order;
};

// The search ends at placed rooms, and never takes the link between `source` and `barred`.
RoomSpread spread_from(const Neighbours& neighbours, const std::vector<bool>& placed, FlowRoomId source,
                       FlowRoomId barred) {
    RoomSpread spread{std::vector(neighbours.size(), -1), std::vector<FlowRoomId>(neighbours.size()), {source}};
    spread.steps[source.index()] = 0;
    for (std::size_t next = 0; next < spread.order.size(); ++next) {
        const FlowRoomId room = spread.order[next];
        if (room != source && placed[room.index()]) continue;
        for (const FlowRoomId beside : neighbours[room.index()]) {
            if (spread.steps[beside.index()] >= 0 || (room == source && beside == barred)) continue;
            spread.steps[beside.index()] = spread.steps[room.index()] + 1;
            spread.before[beside.index()] = room;
            spread.order.push_back(beside);
        }
    }
    return spread;
}

// The rooms of the shortest way that leaves the placed rooms and comes back to them. With no such way, the one room
// beside them that has the most behind it. A branch of at most `early_branch` rooms goes before any way but the
// shortest.
std::vector<FlowRoomId> next_ear(const Neighbours& neighbours, const std::vector<bool>& placed,
                                 const std::vector<FlowRoomId>& order, std::size_t early_branch) {
    std::vector<FlowRoomId> ear;
    FlowRoomId small_branch;
    FlowRoomId branch;
    std::size_t most_behind = 0;
    for (const FlowRoomId host : order) {
        for (const FlowRoomId first : neighbours[host.index()]) {
            if (placed[first.index()]) continue;
            const RoomSpread spread = spread_from(neighbours, placed, first, host);
            const auto end = std::ranges::find_if(spread.order, [&](FlowRoomId room) { return placed[room.index()]; });
            if (end == spread.order.end()) {
                if (spread.order.size() <= early_branch && !small_branch.valid()) small_branch = first;
                if (spread.order.size() > most_behind) branch = first;
                most_behind = std::max(most_behind, spread.order.size());
            } else if (ear.empty() || spread.steps[end->index()] < std::ssize(ear)) {
                ear.clear();
                for (FlowRoomId room = spread.before[end->index()]; room.valid(); room = spread.before[room.index()]) {
                    ear.insert(ear.begin(), room);
                }
                if (ear.size() == 1) return ear;
            }
        }
    }
    if (small_branch.valid()) return {small_branch};
    return ear.empty() ? std::vector{branch} : ear;
}

std::vector<FlowRoomId> digging_order(const Flow& flow, const Neighbours& neighbours, const SketchWish& wish) {
    std::vector<bool> placed(flow.rooms.size());
    std::vector<FlowRoomId> order;
    const auto place = [&](FlowRoomId room) {
        if (!placed[room.index()]) order.push_back(room);
        placed[room.index()] = true;
    };
    place(wish.first);
    for (std::size_t followed = 0; order.size() < flow.rooms.size();) {
        // The rooms of a lift have no choice of place, so each follows the last at once.
        for (; followed < order.size(); ++followed) {
            for (const FlowLink& link : flow.links) {
                if (link.by == LinkBy::Lift && link.touches(order[followed])) place(link.other_than(order[followed]));
            }
        }
        if (order.size() < flow.rooms.size())
            std::ranges::for_each(next_ear(neighbours, placed, order, wish.early_branch), place);
    }
    return order;
}

int side_of(Cell from, Cell to, Cell point) {
    return (to.x - from.x) * (point.z - from.z) - (to.z - from.z) * (point.x - from.x);
}

bool links_cross(Cell a, Cell b, Cell c, Cell d) {
    const auto divides = [](int one, int other) { return (one < 0 && other > 0) || (one > 0 && other < 0); };
    return divides(side_of(a, b, c), side_of(a, b, d)) && divides(side_of(c, d, a), side_of(c, d, b));
}

bool passes_through(Cell from, Cell to, Cell point) {
    const Cell before = from - point;
    const Cell after = to - point;
    return side_of(from, to, point) == 0 && before.x * after.x + before.z * after.z < 0;
}

class Sketcher {
public:
    Sketcher(const Flow& flow, const SketchWish& wish, Rng& rng)
        : flow_(flow),
          wish_(wish),
          rng_(rng),
          neighbours_(flow.neighbours()),
          order_(digging_order(flow, neighbours_, wish)),
          placed_(flow.rooms.size()),
          to_come_(flow.rooms.size()) {
        for (const FlowLink& link : flow.links) count_to_come(link, 1);
        for (const FlowRoomId end : {flow.start, flow.goal}) {
            if (wish.leaves_ends_open && end.valid()) ++to_come_[end.index()];
        }
    }

    Sketch run() {
        std::vector<PartialSketch> beam{{.cells = std::vector<Cell>(flow_.rooms.size())}};
        placed_[order_.front().index()] = true;
        for (step_ = 1; step_ < order_.size(); ++step_) beam = advanced(beam);
        Sketch sketch{.crossings = beam.front().crossings, .cost = beam.front().cost};
        for (const FlowLink& link : flow_.links) {
            sketch.strain += std::max(
                0, steps_between(beam.front().cells[link.from.index()], beam.front().cells[link.to.index()]) - 1);
        }
        for (const FlowRoomId room : order_) sketch.rooms.push_back({room, beam.front().cells[room.index()]});
        return sketch;
    }

private:
    struct PartialSketch {
        std::vector<Cell> cells;  // by room
        Cell min;
        Cell max;
        int cost = 0;
        int crossings = 0;
    };
    struct Placing {
        int cost = 0;
        std::size_t attempt = 0;
        Cell cell;
        int crossings = 0;
    };
    struct SketchLine {
        Cell from;
        Cell to;
    };

    void count_to_come(const FlowLink& link, int change) {
        if (link.by == LinkBy::Lift) return;
        to_come_[link.from.index()] += change;
        to_come_[link.to.index()] += change;
    }

    // Works out what the next room has to do with those placed so far, which is the same for every attempt.
    void begin_step() {
        room_ = order_[step_];
        links_.clear();
        for (const FlowLink& link : flow_.links) {
            if (!link.touches(room_) || !placed_[link.other_than(room_).index()]) continue;
            links_.insert(link.by == LinkBy::Lift ? links_.begin() : links_.end(), &link);
            count_to_come(link, -1);
        }
        const RoomSpread spread = spread_from(neighbours_, placed_, room_, {});
        tethers_.clear();
        for (const FlowRoomId room : spread.order) {
            if (placed_[room.index()] && spread.steps[room.index()] > 1)
                tethers_.emplace_back(room, spread.steps[room.index()]);
        }
    }

    // Notes what `attempt` has on the next room's floor.
    void survey(const PartialSketch& attempt) {
        const int floor = flow_[room_].floor;
        origin_ = attempt.min - Cell{margin_cells, margin_cells};
        const Cell size = attempt.max - origin_ + Cell{margin_cells + 1, margin_cells + 1};
        occupants_ = Grid<FlowRoomId>(size.x, size.z);
        cells_.clear();
        for (const FlowRoomId room : std::span(order_).first(step_)) {
            if (flow_[room].floor != floor) continue;
            occupants_[attempt.cells[room.index()] - origin_] = room;
            cells_.push_back(attempt.cells[room.index()]);
        }
        segments_.clear();
        for (const FlowLink& link : flow_.links) {
            if (!placed_[link.from.index()] || !placed_[link.to.index()]) continue;
            if (flow_[link.from].floor != floor || flow_[link.to].floor != floor) continue;
            segments_.push_back({attempt.cells[link.from.index()], attempt.cells[link.to.index()]});
        }
        long_segments_ = static_cast<std::size_t>(
            std::stable_partition(segments_.begin(), segments_.end(),
                                  [](SketchLine each) { return steps_between(each.from, each.to) > 1; }) -
            segments_.begin());
    }

    [[nodiscard]] FlowRoomId occupant(Cell cell) const { return occupants_.value_or(cell - origin_, {}); }
    [[nodiscard]] int free_sides(Cell cell) const {
        return static_cast<int>(
            std::ranges::count_if(four_steps, [&](Cell step) { return !occupant(cell + step).valid(); }));
    }

    void cost_links(const PartialSketch& attempt, Placing& move) const {
        for (const FlowLink* link : links_) {
            const FlowRoomId other = link->other_than(room_);
            const Cell end = attempt.cells[other.index()];
            const int length = steps_between(move.cell, end);
            const bool is_diagonal = length == 2 && end.x != move.cell.x && end.z != move.cell.z;
            move.cost += is_diagonal ? sketch_cost::diagonal : std::abs(length - 1) * sketch_cost::extra_cell;
            if (flow_[other].floor != flow_[room_].floor) continue;
            // Two links of one cell's length can neither cross nor pass through anything.
            for (const SketchLine& segment :
                 std::span(segments_).first(length > 1 ? segments_.size() : long_segments_)) {
                move.crossings += links_cross(move.cell, end, segment.from, segment.to) ? 1 : 0;
            }
            for (const Cell cell : std::span(cells_).first(length > 1 && !is_diagonal ? cells_.size() : 0)) {
                move.crossings += passes_through(move.cell, end, cell) ? 1 : 0;
            }
        }
        for (const SketchLine& segment : std::span(segments_).first(long_segments_)) {
            move.crossings += passes_through(segment.from, segment.to, move.cell) ? 1 : 0;
        }
        move.cost += move.crossings * sketch_cost::crossing;
        int stretch = 0;
        for (const auto& [room, steps] : tethers_) {
            stretch = std::max(stretch, steps_between(move.cell, attempt.cells[room.index()]) - steps);
        }
        move.cost += stretch * sketch_cost::extra_cell;
    }

    void cost_space(const PartialSketch& attempt, Placing& move) const {
        int closed = std::max(0, std::min(3, to_come_[room_.index()]) - free_sides(move.cell));
        for (const Cell step : four_steps) {
            const FlowRoomId beside = occupant(move.cell + step);
            if (beside.valid() && to_come_[beside.index()] >= free_sides(move.cell + step)) ++closed;
        }
        move.cost += closed * sketch_cost::closed_side;
        for (const Cell step : eight_steps)
            move.cost += occupant(move.cell + step).valid() ? 0 : sketch_cost::loneliness;
        for (const auto axis : {&Cell::x, &Cell::z}) {
            const int growth = std::max({0, attempt.min.*axis - move.cell.*axis, move.cell.*axis - attempt.max.*axis});
            const int length = attempt.max.*axis - attempt.min.*axis + 1 + growth;
            move.cost +=
                growth * (length > wish_.most_cells.*axis ? sketch_cost::overflow : sketch_cost::sprawl + length / 2);
        }
    }

    void add_moves(const PartialSketch& attempt, std::size_t index) {
        const auto add = [&](Cell cell, int surcharge) {
            Placing move{attempt.cost + surcharge + rng_.between(0, sketch_cost::noise), index, cell};
            cost_links(attempt, move);
            cost_space(attempt, move);
            moves_.push_back(move);
        };
        const Cell host = attempt.cells[links_.front()->other_than(room_).index()];
        if (links_.front()->by == LinkBy::Lift) return add(host, occupant(host).valid() ? sketch_cost::crossing : 0);
        const std::size_t before = moves_.size();
        const auto has_clean_move = [&] {
            return std::ranges::any_of(std::span(moves_).subspan(before),
                                       [](const Placing& move) { return move.crossings == 0; });
        };
        for (int radius = 1; radius <= 2 || moves_.size() == before || (radius <= 4 && !has_clean_move()); ++radius) {
            for (Side side = 0; side < 4; ++side) {
                for (int aside = 0; aside < radius; ++aside) {
                    const Cell cell = host + four_steps[side] * (radius - aside) + four_steps[(side + 1) % 4] * aside;
                    // The first choice of direction only turns the whole sketch.
                    if (!occupant(cell).valid() && (step_ > 1 || side == 0)) add(cell, 0);
                }
            }
        }
    }

    std::vector<PartialSketch> advanced(const std::vector<PartialSketch>& beam) {
        begin_step();
        moves_.clear();
        for (std::size_t index = 0; index < beam.size(); ++index) {
            survey(beam[index]);
            add_moves(beam[index], index);
        }
        const auto kept = std::min(std::ssize(moves_), std::ptrdiff_t{wish_.beam_width});
        std::partial_sort(moves_.begin(), moves_.begin() + kept, moves_.end(), [](const Placing& a, const Placing& b) {
            return std::tie(a.cost, a.attempt, a.cell) < std::tie(b.cost, b.attempt, b.cell);
        });
        std::vector<PartialSketch> next;
        for (const Placing& move : std::span(moves_).first(static_cast<std::size_t>(kept))) {
            PartialSketch& attempt = next.emplace_back(beam[move.attempt]);
            attempt.cells[room_.index()] = move.cell;
            attempt.min = {std::min(attempt.min.x, move.cell.x), std::min(attempt.min.z, move.cell.z)};
            attempt.max = {std::max(attempt.max.x, move.cell.x), std::max(attempt.max.z, move.cell.z)};
            attempt.cost = move.cost;
            attempt.crossings += move.crossings;
        }
        placed_[room_.index()] = true;
        return next;
    }

    static constexpr int margin_cells = 1;

    const Flow& flow_;
    const SketchWish& wish_;
    Rng& rng_;
    Neighbours neighbours_;
    std::vector<FlowRoomId> order_;
    std::vector<bool> placed_;
    std::vector<int> to_come_;  // by room: its links to rooms that are not placed

    std::size_t step_ = 0;
    FlowRoomId room_;
    std::vector<const FlowLink*> links_;               // to placed rooms, with any lift first
    std::vector<std::pair<FlowRoomId, int>> tethers_;  // placed rooms that it will be joined to, and by how many links
    std::vector<Placing> moves_;

    Cell origin_;
    Grid<FlowRoomId> occupants_;
    std::vector<Cell> cells_;
    std::vector<SketchLine> segments_;  // those longer than one cell first
    std::size_t long_segments_ = 0;
};

}  // namespace

Sketch sketch_flow(const Flow& flow, const SketchWish& wish, Rng& rng) { return Sketcher(flow, wish, rng).run(); }

}  // namespace deadfall
