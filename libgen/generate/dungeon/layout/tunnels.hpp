#pragma once

#include "libgen/generate/dungeon/layout/excavation.hpp"

// Three ways to find a link's tunnel between two rooms that are dug, from the quickest to the most thorough. Each sets
// the ports and corners of `tunnel`, and returns whether it can be dug.
namespace deadfall {

// Straight, or an L or a Z, between the ports that `tunnel` names. Any stairs come first.
[[nodiscard]] bool route_between_ports(const Excavation& site, const FlowLink& link, Tunnel& tunnel);
// The same, between whichever free ports suit the rooms' places, and no longer than `longest` squares.
[[nodiscard]] bool route_directly(const Excavation& site, const FlowLink& link, int longest, Tunnel& tunnel);
// Any way of about `longest` squares or less, with few turns. If `may_cross`, it may use any floor to get past things.
[[nodiscard]] bool search_for_route(const Excavation& site, const FlowLink& link, int longest, bool may_cross,
                                    Tunnel& tunnel);

// Whether all of a tunnel's squares are free, and it keeps out of its own flights.
[[nodiscard]] bool can_dig(const Excavation& site, const FlowLink& link, const Tunnel& tunnel);

// Adds the squares of a duct from the last of `path` to `end`, which is in line with it, or just above or below it.
void extend_path(std::vector<Square>& path, Square end);

// The last square of a tunnel that arrives at `entry`: before the door, or for a drop over the room itself.
[[nodiscard]] inline Square tunnel_end(const FlowLink& link, const DugRoom& to, Port entry) {
    return link.by == LinkBy::Drop ? above(to.at(entry)) : to.at(entry, 2);
}

// The level squares that a change of floor needs before and after it. A wide corridor must turn clear of a flight, and
// a duct cannot rise from the square that it starts on.
[[nodiscard]] inline int landing_squares(const FlowLink& link) { return link.by == LinkBy::Duct ? 1 : link.width / 2; }
// How far along a tunnel goes while it changes floor once.
[[nodiscard]] inline int climb_squares(const Excavation& site, const FlowLink& link) {
    return link.by == LinkBy::Duct ? 0 : site.flight_squares() + 1;
}

}  // namespace deadfall
