#include "libgen/generate/dungeon/flow/flow_floors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

constexpr int unsettled = FlowRoom::any_floor;

// Each room once, with the room that it was reached from.
using Visits = std::vector<std::pair<FlowRoomId, FlowRoomId>>;

Visits visit_rooms(const Flow& flow, bool depth_first, const std::string& place) {
    const std::vector<std::vector<FlowRoomId>> neighbours = flow.neighbours();
    std::vector<bool> seen(flow.rooms.size());
    Visits visits;
    for (Visits pending{{flow.start, {}}}; !pending.empty();) {
        const auto next = depth_first ? pending.end() - 1 : pending.begin();
        const auto [room, before] = *next;
        pending.erase(next);
        if (seen[room.index()]) continue;
        seen[room.index()] = true;
        visits.emplace_back(room, before);
        for (const FlowRoomId beside : neighbours[room.index()]) pending.emplace_back(beside, room);
    }
    if (visits.size() == flow.rooms.size()) return visits;
    const FlowRoom& apart =
        flow.rooms[static_cast<std::size_t>(std::find(seen.begin(), seen.end(), false) - seen.begin())];
    throw Error(fmt::format("{}: no links join {} to the start", place, ticked(apart.id)),
                "add a link, or take the room out");
}

// How many floors above its `from` a link's `to` must lie, where it must.
std::optional<int> rise_of(const FlowLink& link) {
    if (link.by == LinkBy::Drop) return -1;
    return link.by == LinkBy::Lift ? std::optional(1) : std::nullopt;
}

[[noreturn]] void refuse_rise(const Flow& flow, const FlowLink& link, const std::string& place) {
    const std::string from = ticked(flow[link.from].id);
    const std::string to = ticked(flow[link.to].id);
    if (link.by == LinkBy::Drop) {
        throw Error(
            fmt::format("{}: {} cannot lie one floor above {}, as the drop between them needs", place, from, to),
            "change a `floor`, or make the link a corridor with a `one_way` door");
    }
    throw Error(fmt::format("{}: the lift's rooms {} and {} cannot lie on neighbouring floors", place, from, to),
                "give the lift one room on each floor that it passes");
}

// The rooms that drops and the lift tie to `first`, each with how many floors above `first` it lies.
std::vector<std::pair<FlowRoomId, int>> tied_rooms(const Flow& flow, FlowRoomId first, const std::string& place) {
    std::vector<std::pair<FlowRoomId, int>> tied{{first, 0}};
    for (std::size_t next = 0; next < tied.size(); ++next) {
        const auto [room, height] = tied[next];
        for (const FlowLink& link : flow.links) {
            const std::optional<int> rise = rise_of(link);
            if (!rise || !link.touches(room)) continue;
            const std::pair other(link.other_than(room), height + (link.from == room ? *rise : -*rise));
            const auto known = std::ranges::find_if(tied, [&](const auto& each) { return each.first == other.first; });
            if (known == tied.end()) {
                tied.push_back(other);
            } else if (*known != other) {
                refuse_rise(flow, link, place);
            }
        }
    }
    return tied;
}

// From the lowest up. Rooms with no floor keep the flow's order, and take the gaps between the others first.
void link_lift(Flow& flow, bool reversed) {
    std::vector<FlowRoomId> stops;
    std::vector<FlowRoomId> free;
    for (std::size_t index = 0; index < flow.rooms.size(); ++index) {
        if (flow.rooms[index].role == "lift") (flow.rooms[index].floor == unsettled ? free : stops).emplace_back(index);
    }
    std::ranges::stable_sort(stops, {}, [&](FlowRoomId room) { return flow[room].floor; });
    for (std::size_t index = 1; index < stops.size() && !free.empty(); ++index) {
        if (flow[stops[index]].floor <= flow[stops.front()].floor + static_cast<int>(index)) continue;
        stops.insert(stops.begin() + static_cast<std::ptrdiff_t>(index), free.front());
        free.erase(free.begin());
    }
    for (const FlowRoomId room : free) stops.insert(reversed ? stops.begin() : stops.end(), room);
    for (std::size_t index = 1; index < stops.size(); ++index) {
        flow.links.push_back({.from = stops[index - 1], .to = stops[index], .by = LinkBy::Lift});
    }
}

void settle_linked(Flow& flow, int floors, const std::string& place) {
    const auto has_floor = [](const FlowRoom& room) { return room.floor != unsettled; };
    const bool is_anchored = std::ranges::any_of(flow.rooms, has_floor);
    if (floors > 1 && !is_anchored &&
        std::ranges::none_of(flow.links, [](const FlowLink& link) { return rise_of(link).has_value(); })) {
        // Depth first keeps whole wings together, and so needs the fewest stairs.
        int nth = 0;
        const int count = static_cast<int>(flow.rooms.size());
        for (const auto& visit : visit_rooms(flow, true, place))
            flow[visit.first].floor = nth++ * std::min(floors, count) / count;
        return;
    }
    const int top = (floors == 0 ? limits::dungeon_floors : floors) - 1;
    const bool floats = !is_anchored && floors == 0;
    for (const auto& [room, before] : visit_rooms(flow, false, place)) {
        const auto tied = tied_rooms(flow, room, place);
        const auto [lowest, highest] = std::ranges::minmax(tied, {}, [](const auto& each) { return each.second; });
        int floor = before.valid() ? flow[before].floor : 0;
        if (!floats) floor = std::max(-lowest.second, std::min(floor, top - highest.second));
        for (const auto& [other, height] : tied) floor = has_floor(flow[other]) ? flow[other].floor - height : floor;
        for (const auto& [other, height] : tied)
            flow[other].floor = has_floor(flow[other]) ? flow[other].floor : floor + height;
    }
    const int base = floats ? std::ranges::min(flow.rooms, {}, &FlowRoom::floor).floor : 0;
    for (FlowRoom& room : flow.rooms) {
        room.floor -= base;
        if (room.floor >= 0 && room.floor <= top) continue;
        throw Error(
            fmt::format("{}: {} would lie on floor {}, and the floors run from 0 to {}", place, ticked(room.id),
                        room.floor, top),
            room.floor < 0 ? "raise the `floor` of the rooms above it" : R"(set `floors` to "fit", or lower the room)");
    }
    for (const FlowLink& link : flow.links) {
        const std::optional<int> rise = rise_of(link);
        if (rise && flow[link.to].floor - flow[link.from].floor != *rise) refuse_rise(flow, link, place);
    }
}

}  // namespace

void settle_floors(Flow& flow, int floors, const std::string& place) {
    Flow downwards = flow;
    link_lift(flow, false);
    try {
        settle_linked(flow, floors, place);
    } catch (const Error&) {
        // The lift's rooms may as well have been listed from the top down.
        link_lift(downwards, true);
        settle_linked(downwards, floors, place);
        flow = std::move(downwards);
    }
}

void check_pattern_floors(const Flow& flow, const std::string& place) {
    visit_rooms(flow, false, place);
    for (const FlowRoomId end : {flow.start, flow.goal}) {
        if (!end.valid() || flow[end].floor == 0) continue;
        throw Error(
            fmt::format("{}: {} has a `floor`, but a pattern begins and ends on its own", place, ticked(flow[end].id)),
            "leave it out");
    }
    for (const FlowLink& link : flow.links) {
        if (link.by == LinkBy::Drop && flow[link.from].floor != flow[link.to].floor + 1) refuse_rise(flow, link, place);
    }
}

}  // namespace deadfall
