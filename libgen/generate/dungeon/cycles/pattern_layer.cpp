#include "libgen/generate/dungeon/cycles/pattern_layer.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "libgen/generate/dungeon/draws.hpp"

namespace deadfall {
namespace {

constexpr int longest_beside_avenue = 15;  // the far side of a loop is as long as its avenue
constexpr int blocked_room_cost = 100;

}  // namespace

PatternUse PatternLayer::add(const Pattern& pattern, FlowRoomId host, double squeeze, Rng& rng) {
    Flow& flow = site_.flow;
    const PatternUse use{&pattern, host, FlowRoomId(flow.rooms.size()), FlowLinkId(flow.links.size())};
    const int floor = flow[host].floor;
    // No other use of a pattern shares a key or a lever with this one.
    const auto own = [&](std::string& name) {
        if (!name.empty()) name = numbered(name, use.first_room.index());
    };
    for (std::size_t index = 0; index < pattern.flow.rooms.size(); ++index) {
        if (index == pattern.flow.start.index()) continue;
        const FlowRoom& model = pattern.flow.rooms[index];
        const int zone = pattern.zones[index];
        FlowRoom room{.role = model.role, .floor = floor + model.floor, .keys = model.keys, .levers = model.levers};
        const FloorRecipe& style = recipe_.on(room.floor);
        const Role* role = room.role.empty() ? nullptr : style.find_role(room.role);
        room.stamps = role != nullptr && role->place == RoomPlace::Hall ? style.stamps.halls : style.stamps.rooms;
        // The play passes through these, and a vent needs some floor round it.
        if (!pattern.name.empty() && squeeze == 0) room.stamps = room.stamps.subspan(room.stamps.size() / 2);
        room.zone = zone == 0 ? flow[host].zone : static_cast<int>(use.first_room.index()) + zone;
        room.closed = role != nullptr && role->place == RoomPlace::DeadEnd;
        std::ranges::for_each(room.keys, own);
        std::ranges::for_each(room.levers, own);
        site_.add(std::move(room));
    }
    for (FlowLink link : pattern.flow.links) {
        link.from = use.room(link.from);
        link.to = use.room(link.to);
        own(link.key);
        own(link.lever);
        const CorridorParams& corridors = recipe_.on(flow[link.to].floor).corridors;
        link.width = link.by == LinkBy::Corridor ? corridors.width : 1;
        link.avenue = pattern.loops > 0 && link.is_plain() && rng.chance(corridors.avenue_chance * (1 - squeeze));
        site_.add(std::move(link));
    }
    for (std::string key : pattern.flow.used_up) {
        own(key);
        flow.used_up.push_back(std::move(key));
    }
    return use;
}

bool PatternLayer::add_hall(const PatternUse& use, Rng& rng) {
    const std::size_t count = use.pattern->flow.rooms.size() - 1;
    const int floor = site_.flow[use.host].floor;
    for (std::size_t nth = 0, first = rng.index(count); nth < count; ++nth) {
        const FlowRoomId id(use.first_room.index() + (first + nth) % count);
        FlowRoom& room = site_.flow[id];
        if (room.floor != floor || !room.role.empty() || !room.keys.empty() || !room.levers.empty() ||
            id == use.way_on())
            continue;
        room.stamps = recipe_.on(floor).stamps.halls;
        return true;
    }
    return false;
}

int PatternLayer::orient(const PatternUse& use, int pitch, std::optional<Cell> towards, Rng& rng) {
    const Sketch& sketch = draw_one(use.pattern->sketches, rng);
    const Cell origin = site_[use.host].centre();
    const FlowRoomId way_on = use.way_on();
    if (way_on != use.host && site_[way_on].is_dug()) towards = site_[way_on].centre();
    std::pair best(std::numeric_limits<int>::max(), std::size_t{0});
    int blocked_in_best = 0;
    const bool looks_ahead = use.pattern->rooms > 1;
    for (std::size_t nth = 0, first = rng.index(Turn::count); nth < Turn::count && best.first > 0; ++nth) {
        const std::size_t which = (first + nth) % Turn::count;
        // For a single room, mirroring across its link changes nothing.
        if (sketch.rooms.size() == 2 && Turn(which).flips_z) continue;
        int blocked = 0;
        int distance = 0;
        for (const SketchedRoom& sketched : std::span(sketch.rooms).subspan(1)) {
            const FlowRoomId room = use.room(sketched.room);
            const Cell centre = origin + Turn(which).of(sketched.cell, {1, 1}) * pitch;
            const bool is_free =
                site_.rock().is_free(SquareBox{site_.flow[room].floor, centre - Cell{1, 1}, centre + Cell{1, 1}});
            blocked += is_free || site_[room].is_dug() ? 0 : 1;
            if (room != way_on) continue;
            // Better still if there is rock ahead for whatever comes next.
            const Square ahead = on_floor(centre + step_towards(origin, centre) * pitch, site_.flow[room].floor);
            distance =
                towards ? steps_between(centre, *towards) : (looks_ahead && !site_.rock().is_free(ahead) ? 1 : 0);
        }
        const int cost = blocked * (towards ? pitch : blocked_room_cost) + distance;
        if (cost >= best.first) continue;
        best = {cost, which};
        blocked_in_best = blocked;
    }
    sketched_.clear();
    for (const SketchedRoom& sketched : sketch.rooms) {
        sketched_.push_back({use.room(sketched.room), Turn(best.second).of(sketched.cell, {1, 1})});
    }
    return blocked_in_best;
}

bool PatternLayer::dig(const PatternUse& use, const PatternWish& wish, Rng& rng) {
    const FloorRecipe& style = recipe_.on(site_.flow[use.host].floor);
    const std::size_t link_count = use.pattern->flow.links.size();
    const bool has_avenue =
        std::ranges::any_of(std::span(site_.flow.links).subspan(use.first_link.index(), link_count), &FlowLink::avenue);
    const int tightest = style.rooms.side.low + 1;
    DigEffort effort{.longest = std::max(longest_join(style.corridors), has_avenue ? longest_beside_avenue : 0),
                     .squeeze = wish.squeeze,
                     .pitch = style.pitch() - static_cast<int>((style.pitch() - tightest) * wish.squeeze)};
    // Beside a lift, stairs stand in the way of any plain tunnel back to it. Loops too may need to wind on a cramped
    // floor.
    effort.searches = use.pattern->flow.links.front().by == LinkBy::Lift ||
                      (wish.squeeze > cramped_squeeze && use.pattern->loops > 0);
    // Rooms shift and shrink to fit, but digging where the sketch is blocked mostly wastes time.
    for (int tried = 0; tried < wish.tries; ++tried) {
        const int most_blocked = wish.squeeze < tight_squeeze && tried == 0 ? 0 : 1;
        const int blocked = orient(use, effort.pitch, wish.towards, rng);
        if (blocked <= most_blocked && digger_.dig({sketched_, use.first_link, link_count}, effort, rng)) return true;
    }
    return false;
}

bool PatternLayer::dig_first(FlowRoomId room, Cell at, double squeeze, Rng& rng) {
    const SketchedRoom alone{room, {}};
    return digger_.dig({{&alone, 1}}, {.squeeze = squeeze, .origin = at}, rng);
}

}  // namespace deadfall
