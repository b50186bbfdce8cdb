#include "libgen/generate/dungeon/layout/tunnels.hpp"

#include <algorithm>
#include <cstdlib>

#include "libgen/generate/dungeon/draws.hpp"

namespace deadfall {
namespace {

bool overlap(SquareBox a, SquareBox b) {
    return a.floor == b.floor && a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z;
}

bool runs_into_own_flight(std::span<const Square> corners, int width) {
    bool runs_in = false;
    for_each_stretch(corners, width, [&](SquareBox flight, bool is_flight) {
        if (!is_flight) return;
        int overlaps = 0;
        for_each_stretch(corners, width,
                         [&](SquareBox box, bool /*is_flight*/) { overlaps += overlap(flight, box) ? 1 : 0; });
        runs_in |= overlaps > 1;
    });
    return runs_in;
}

// A corridor that meets itself is only wider there, but a duct is one path.
bool crosses_itself(std::span<const Square> corners) {
    std::vector<Square> path{corners.front()};
    for (const Square corner : corners) extend_path(path, corner);
    std::ranges::sort(path);
    return std::ranges::adjacent_find(path) != path.end();
}

// Two ports that look straight at each other, as near the middle of both walls as they can be.
bool choose_facing_ports(const DugRoom& from, const DugRoom& to, Side side, Tunnel& tunnel) {
    const int shift = across(cell_of(to.corner), side) - across(cell_of(from.corner), side);
    if (std::abs(shift) > widest_stamp_squares) return false;
    const std::uint64_t theirs = to.ports[opposite(side)];
    const std::uint64_t shared = from.ports[side] & (shift >= 0 ? theirs << shift : theirs >> -shift);
    if (shared == 0) return false;
    const int middle = (from.stamp->outline.middle[side] + to.stamp->outline.middle[opposite(side)] + shift) / 2;
    tunnel.exit = {side, nearest_port(shared, middle)};
    tunnel.entry = {opposite(side), tunnel.exit.at - shift};
    return true;
}

// The middle port of that side, or else the one nearest to the other room.
Port port_towards(const DugRoom& room, Side side, const DugRoom& other, bool middle) {
    const int wanted = middle ? room.stamp->outline.middle[side] : across(other.centre() - cell_of(room.corner), side);
    return {side, nearest_port(room.ports[side], wanted)};
}

}  // namespace

void extend_path(std::vector<Square>& path, Square end) {
    while (path.back() != end) {
        const Square at = path.back();
        path.push_back(at.floor != end.floor ? end : at + step_towards(cell_of(at), cell_of(end)));
    }
}

bool can_dig(const Excavation& site, const FlowLink& link, const Tunnel& tunnel) {
    if (link.by == LinkBy::Drop && site[link.to].at(tunnel.entry) == site[link.to].heart()) return false;
    if (link.by == LinkBy::Duct && !tunnel.corners.empty() && crosses_itself(tunnel.corners)) return false;
    bool is_free = true;
    bool has_flight = false;
    for_each_stretch(tunnel.corners, link.width, [&](SquareBox box, bool is_flight) {
        is_free = is_free && site.rock().is_free(box);
        has_flight |= is_flight;
    });
    return is_free && !(has_flight && runs_into_own_flight(tunnel.corners, link.width));
}

bool route_between_ports(const Excavation& site, const FlowLink& link, Tunnel& tunnel) {
    const Side heading = tunnel.exit.side;
    const Cell step = four_steps[heading];
    const Square end = tunnel_end(link, site[link.to], tunnel.entry);
    Square at = site[link.from].at(tunnel.exit, 2);
    std::vector<Square>& corners = tunnel.corners;
    corners.clear();
    const bool faces = tunnel.entry.side == opposite(heading);
    const bool is_straight = faces && across(cell_of(at), heading) == across(cell_of(end), heading);
    if (const int ahead = along(cell_of(end) - cell_of(at), heading); ahead < 0) {
        // One wall, or two back to back. A gated duct needs a square to stand on behind its door.
        const bool needs_square = link.by == LinkBy::Drop || (link.by == LinkBy::Duct && link.is_gated());
        return is_straight && ahead >= -2 && at.floor == end.floor && !needs_square;
    }
    const auto go_to = [&](Square next) {
        if (next != at) corners.push_back(at = next);
    };
    corners.push_back(at);
    while (at.floor != end.floor) {
        go_to(at + step * landing_squares(link));
        go_to(on_floor(cell_of(at) + step * climb_squares(site, link), at.floor + (end.floor > at.floor ? 1 : -1)));
        go_to(at + step * landing_squares(link));
    }
    const int ahead = along(cell_of(end) - cell_of(at), heading);
    if (ahead < 0 || along(cell_of(at) - cell_of(end), tunnel.entry.side) < 0) return false;
    if (!is_straight) {
        const int first_leg = faces ? ahead / 2 : ahead;
        go_to(at + step * first_leg);
        go_to(end + step * (first_leg - ahead));
    }
    go_to(end);
    return can_dig(site, link, tunnel);
}

bool route_directly(const Excavation& site, const FlowLink& link, int longest, Tunnel& tunnel) {
    const DugRoom& from = site[link.from];
    const DugRoom& to = site[link.to];
    if (gap_between(from, to) > longest + 2) return false;
    const auto routes = [&] {
        const int length = steps_between(cell_of(from.at(tunnel.exit, 2)), cell_of(tunnel_end(link, to, tunnel.entry)));
        return length < longest && route_between_ports(site, link, tunnel);
    };
    const Cell offset = to.centre() - from.centre();
    const Side by_x = offset.x >= 0 ? 0 : 2;
    const Side by_z = offset.z >= 0 ? 1 : 3;
    for (const Side side : {by_x, by_z}) {
        if (choose_facing_ports(from, to, side, tunnel) && routes()) return true;
    }
    for (const bool middle : {true, false}) {
        for (const auto& [exit, arrival] : {std::pair(by_x, by_z), {by_z, by_x}, {by_x, by_x}, {by_z, by_z}}) {
            if (from.ports[exit] == 0 || to.ports[opposite(arrival)] == 0) continue;
            tunnel.exit = port_towards(from, exit, to, middle);
            tunnel.entry = port_towards(to, opposite(arrival), from, middle);
            if (routes()) return true;
        }
    }
    return false;
}

}  // namespace deadfall
