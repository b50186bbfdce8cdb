#include <algorithm>
#include <bit>
#include <cstdlib>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

#include "libgen/generate/dungeon/layout/tunnels.hpp"

// A* over squares and headings, within a window round the two rooms.
namespace deadfall {
namespace {

// In squares of corridor.
constexpr int turn_cost = 2;
constexpr int climb_cost = 6;
constexpr int widest_detour_squares = 30;

class TunnelSearch {
public:
    TunnelSearch(const Excavation& site, const FlowLink& link, int longest, bool may_cross)
        : site_(site), link_(link), from_(site[link.from]), to_(site[link.to]), longest_(longest) {
        const int last_floor = link.by == LinkBy::Drop ? from_.corner.floor : to_.corner.floor;
        lowest_ = std::min(from_.corner.floor, last_floor);
        highest_ = std::max(from_.corner.floor, last_floor);
        if (may_cross && link.by != LinkBy::Drop) {
            lowest_ = std::max(0, lowest_ - 1);
            highest_ = std::min(site.rock().floors() - 1, highest_ + 1);
        }
        const int margin = std::clamp(longest / 3, 4, widest_detour_squares);
        min_ = {std::min(from_.corner.x, to_.corner.x) - margin, std::min(from_.corner.z, to_.corner.z) - margin};
        size_ = Cell{std::max(from_.corner.x + from_.size().x, to_.corner.x + to_.size().x) + margin,
                     std::max(from_.corner.z + from_.size().z, to_.corner.z + to_.size().z) + margin} -
                min_;
        visits_.resize(index_of({on_floor(min_, highest_ + 1), 0}));
    }

    bool run(Tunnel& tunnel) {
        for (Side side = 0; side < 4; ++side) {
            for (std::uint64_t ports = from_.ports[side]; ports != 0; ports &= ports - 1) {
                const Port port{side, std::countr_zero(ports)};
                // Of two ways that are otherwise as good, the one from nearer the middle of the wall.
                const int off_middle = std::min(2, std::abs(port.at - from_.stamp->outline.middle[side]));
                if (has_width(from_.at(port, 2), side)) reach({from_.at(port, 2), side}, off_middle, no_state);
            }
        }
        while (!open_.empty()) {
            const auto [estimate, index] = open_.top();
            open_.pop();
            const State state = state_at(index);
            if (estimate != visits_[index].cost + still_to_go(state.at)) continue;
            if (arrives(state, tunnel.entry)) {
                trace(index, tunnel);
                if (can_dig(site_, link_, tunnel)) return true;
            }
            expand(state, index);
        }
        return false;
    }

private:
    static constexpr std::uint32_t no_state = std::numeric_limits<std::uint32_t>::max();

    struct State {
        Square at;
        Side heading = 0;
    };
    struct BestWay {
        int cost = std::numeric_limits<int>::max();
        std::uint32_t before = no_state;
    };
    using Entry = std::pair<int, std::uint32_t>;

    [[nodiscard]] std::uint32_t index_of(State state) const {
        const int square = ((state.at.floor - lowest_) * size_.z + state.at.z - min_.z) * size_.x + state.at.x - min_.x;
        return static_cast<std::uint32_t>(square) * 4 + state.heading;
    }
    [[nodiscard]] State state_at(std::uint32_t index) const {
        const auto square = static_cast<int>(index / 4);
        return {{min_.x + square % size_.x, lowest_ + square / size_.x / size_.z, min_.z + square / size_.x % size_.z},
                index % 4};
    }
    [[nodiscard]] int still_to_go(Square at) const {
        const Cell before = cell_of(to_.corner) - cell_of(at);
        const Cell past = cell_of(at) - cell_of(to_.corner) - to_.size() + Cell{1, 1};
        return std::max(0, std::max({0, before.x, past.x}) + std::max({0, before.z, past.z}) - 2);
    }

    // Whether the corridor has its width at a square that it passes with that heading.
    [[nodiscard]] bool has_width(Square at, Side heading) const {
        const int width = link_.width;
        if (width == 1) return site_.rock().is_free(at);
        const Cell sideways = faces_x(heading) ? Cell{0, 1} : Cell{1, 0};
        return site_.rock().is_free(
            {at.floor, cell_of(at) - sideways * ((width - 1) / 2), cell_of(at) + sideways * (width / 2)});
    }
    [[nodiscard]] bool can_turn(Square at) const {
        const int width = link_.width;
        return width == 1 || site_.rock().is_free({at.floor, cell_of(at) - Cell{1, 1} * ((width - 1) / 2),
                                                   cell_of(at) + Cell{1, 1} * (width / 2)});
    }

    void reach(State state, int cost, std::uint32_t before) {
        const Cell in_window = cell_of(state.at) - min_;
        if (in_window.x < 0 || in_window.z < 0 || in_window.x >= size_.x || in_window.z >= size_.z) return;
        const int estimate = cost + still_to_go(state.at);
        BestWay& visit = visits_[index_of(state)];
        if (cost >= visit.cost || estimate > longest_) return;
        visit = {cost, before};
        open_.emplace(estimate, index_of(state));
    }

    void expand(State state, std::uint32_t index) {
        const int cost = visits_[index].cost;
        const Square next = state.at + four_steps[state.heading];
        if (has_width(next, state.heading)) reach({next, state.heading}, cost + 1, index);
        for (const Side turn : {1U, 3U}) {
            if (can_turn(state.at)) reach({state.at, (state.heading + turn) % 4}, cost + turn_cost, index);
        }
        const int landing = landing_squares(link_);
        const int length = 2 * landing + climb_squares(site_, link_);
        for (const int floor : {state.at.floor - 1, state.at.floor + 1}) {
            if (floor < lowest_ || floor > highest_) continue;
            bool is_free = true;
            for (int out = 0; out <= length && is_free; ++out) {
                const Cell cell = cell_of(state.at) + four_steps[state.heading] * out;
                if (out <= length - landing) is_free &= has_width(on_floor(cell, state.at.floor), state.heading);
                if (out >= landing) is_free &= has_width(on_floor(cell, floor), state.heading);
            }
            const Square end = on_floor(cell_of(state.at) + four_steps[state.heading] * length, floor);
            if (is_free) reach({end, state.heading}, cost + length + climb_cost, index);
        }
    }

    [[nodiscard]] bool arrives(State state, Port& entry) const {
        entry = {opposite(state.heading), across(cell_of(state.at) - cell_of(to_.corner), state.heading)};
        return entry.at >= 0 && entry.at < widest_stamp_squares && (to_.ports[entry.side] >> entry.at & 1U) != 0 &&
               tunnel_end(link_, to_, entry) == state.at;
    }

    void trace(std::uint32_t last, Tunnel& tunnel) const {
        std::vector<State> states;
        for (std::uint32_t index = last; index != no_state; index = visits_[index].before)
            states.push_back(state_at(index));
        std::reverse(states.begin(), states.end());
        const State first = states.front();
        tunnel.exit = {first.heading, across(cell_of(first.at) - cell_of(from_.corner), first.heading)};
        tunnel.corners.assign(1, first.at);
        const auto go_to = [&](Square next) {
            if (next != tunnel.corners.back()) tunnel.corners.push_back(next);
        };
        for (std::size_t index = 1; index < states.size(); ++index) {
            const State from = states[index - 1];
            const State to = states[index];
            if (from.heading != to.heading) go_to(from.at);
            if (from.at.floor == to.at.floor) continue;
            go_to(from.at + four_steps[from.heading] * landing_squares(link_));
            go_to(to.at + four_steps[opposite(to.heading)] * landing_squares(link_));
        }
        go_to(states.back().at);
    }

    const Excavation& site_;
    const FlowLink& link_;
    const DugRoom& from_;
    const DugRoom& to_;
    int longest_;
    int lowest_ = 0;
    int highest_ = 0;
    Cell min_;
    Cell size_;
    std::vector<BestWay> visits_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

bool search_for_route(const Excavation& site, const FlowLink& link, int longest, bool may_cross, Tunnel& tunnel) {
    return gap_between(site[link.from], site[link.to]) <= longest &&
           TunnelSearch(site, link, longest, may_cross).run(tunnel);
}

}  // namespace deadfall
