#include "libgen/generate/dungeon/layout/excavation.hpp"

#include <utility>

namespace deadfall {

void Excavation::reserve(std::size_t rooms) {
    flow.rooms.reserve(rooms);
    rooms_.reserve(rooms);
    flow.links.reserve(rooms * 5 / 4);
    tunnels_.reserve(rooms * 5 / 4);
    steps_.reserve(rooms * 9 / 4);
}

FlowRoomId Excavation::add(FlowRoom room) {
    flow.rooms.push_back(std::move(room));
    rooms_.emplace_back();
    return FlowRoomId(rooms_.size() - 1);
}

FlowLinkId Excavation::add(FlowLink link) {
    flow.links.push_back(std::move(link));
    tunnels_.emplace_back();
    return FlowLinkId(tunnels_.size() - 1);
}

void Excavation::dig(FlowRoomId room, const Stamp& stamp, Square corner) {
    rooms_[room.index()] = {&stamp, corner, stamp.outline.ports};
    rock_.take(stamp, corner);
    steps_.push_back({.room = room});
}

// A door needs no test or wall of its own: the squares before and behind it have both, and between them they touch
// every square that it does. Only the next port along could put another door beside it.
void Excavation::dig(FlowLinkId id, const Tunnel& tunnel) {
    const FlowLink& link = flow[id];
    tunnels_[id.index()] = tunnel;
    tunnels_[id.index()].is_dug = true;
    std::uint64_t& exits = rooms_[link.from.index()].ports[tunnel.exit.side];
    std::uint64_t& entries = rooms_[link.to.index()].ports[tunnel.entry.side];
    steps_.push_back({.link = id, .exit_ports = exits, .entry_ports = entries});
    if (link.by == LinkBy::Lift) return;
    const auto with_neighbours = [](Port port) { return std::uint64_t{7} << port.at >> 1; };
    if (!tunnel.is_branch) exits &= ~with_neighbours(tunnel.exit);
    entries &= ~with_neighbours(tunnel.entry);
    for_each_stretch(tunnel.corners, link.width, [&](SquareBox box, bool /*is_flight*/) { rock_.take(box); });
}

void Excavation::undo(Checkpoint mark) {
    rock_.undo(mark.rock);
    for (; steps_.size() > mark.steps; steps_.pop_back()) {
        const DigStep& step = steps_.back();
        if (step.room.valid()) {
            rooms_[step.room.index()] = {};
            continue;
        }
        Tunnel& tunnel = tunnels_[step.link.index()];
        rooms_[flow[step.link].from.index()].ports[tunnel.exit.side] = step.exit_ports;
        rooms_[flow[step.link].to.index()].ports[tunnel.entry.side] = step.entry_ports;
        tunnel.is_dug = false;
    }
    flow.rooms.resize(mark.rooms);
    rooms_.resize(mark.rooms);
    flow.links.resize(mark.links);
    tunnels_.resize(mark.links);
    flow.used_up.resize(mark.used_up);
}

void Excavation::fill_in(std::span<const FlowRoomId> rooms) {
    std::vector<DugRoom> kept = rooms_;
    for (const FlowRoomId room : rooms) kept[room.index()] = {};
    const std::vector<Tunnel> tunnels = tunnels_;
    const std::vector<DigStep> steps = steps_;
    undo({.rooms = rooms_.size(), .links = tunnels_.size(), .used_up = flow.used_up.size()});
    const auto is_kept = [&](FlowRoomId room) { return kept[room.index()].is_dug(); };
    for (const DigStep& step : steps) {
        if (step.room.valid()) {
            if (is_kept(step.room)) dig(step.room, *kept[step.room.index()].stamp, kept[step.room.index()].corner);
        } else if (is_kept(flow[step.link].from) && is_kept(flow[step.link].to)) {
            dig(step.link, tunnels[step.link.index()]);
        }
    }
}

SquareBox Excavation::bounds() const {
    SquareBox all{.min = rock_.size()};
    const auto include = [&](SquareBox box, bool /*is_flight*/ = false) {
        all = {std::max(all.floor, box.floor),
               {std::min(all.min.x, box.min.x), std::min(all.min.z, box.min.z)},
               {std::max(all.max.x, box.max.x), std::max(all.max.z, box.max.z)}};
    };
    for (const DugRoom& room : rooms_) {
        if (room.is_dug())
            include({room.corner.floor, cell_of(room.corner), cell_of(room.corner) + room.size() - Cell{1, 1}});
    }
    for (std::size_t index = 0; index < tunnels_.size(); ++index) {
        if (tunnels_[index].is_dug) for_each_stretch(tunnels_[index].corners, flow.links[index].width, include);
    }
    return all;
}

}  // namespace deadfall
