#include "libgen/generate/dungeon/cycles/pattern.hpp"

#include <algorithm>
#include <utility>

#include "libgen/core/embedded.hpp"
#include "libgen/dungeon/disjoint_sets.hpp"
#include "libgen/io/document.hpp"

namespace deadfall {
namespace {

constexpr int sketches_of_a_pattern = 4;
constexpr int pattern_beam_width = 12;
constexpr int largest_ring = 4;

// Room 0 is the start, and the last is the goal if the flow `leads_on`.
Pattern plain_pattern(const std::vector<int>& floors, std::vector<FlowLink> links, bool leads_on) {
    Flow flow{.links = std::move(links), .start = FlowRoomId(0)};
    for (const int floor : floors) flow.rooms.push_back({.floor = floor});
    if (leads_on) flow.goal = FlowRoomId(floors.size() - 1);
    return pattern_of({}, std::move(flow));
}

FlowLink plain_link(std::size_t from, std::size_t to, LinkBy by = LinkBy::Corridor) {
    return {.from = FlowRoomId(from), .to = FlowRoomId(to), .by = by};
}

std::vector<Pattern> floor_joins(int rise) {
    return {plain_pattern({0, rise}, {plain_link(0, 1)}, true),
            plain_pattern({0, rise}, {plain_link(0, 1, LinkBy::Lift)}, true),
            plain_pattern({0, rise, rise}, {plain_link(0, 2, LinkBy::Lift), plain_link(0, 1), plain_link(1, 2)}, true)};
}

}  // namespace

Pattern pattern_of(std::string name, Flow flow) {
    Pattern pattern{.name = std::move(name), .zone_count = 1, .rooms = -1};
    DisjointSets zones(flow.rooms.size());
    DisjointSets on_foot(flow.rooms.size());
    for (const FlowLink& link : flow.links) {
        pattern.locks += link.is_locked() ? 1 : 0;
        pattern.ways_in += link.touches(flow.start) ? 1 : 0;
        pattern.ways_out += link.touches(flow.goal) ? 1 : 0;
        pattern.ducts += link.by == LinkBy::Duct ? 1 : 0;
        if (link.is_plain() || link.by == LinkBy::Lift) zones.join(link.from.index(), link.to.index());
        if (link.by != LinkBy::Corridor || flow[link.from].floor != 0 || flow[link.to].floor != 0) continue;
        const auto is_twin = [&](const FlowLink& other) { return other.touches(link.from) && other.touches(link.to); };
        if (&*std::ranges::find_if(flow.links, is_twin) != &link) continue;
        pattern.loops += on_foot.joined(link.from.index(), link.to.index()) ? 1 : 0;
        on_foot.join(link.from.index(), link.to.index());
    }
    for (std::size_t index = 0; index < flow.rooms.size(); ++index) {
        const FlowRoom& room = flow.rooms[index];
        pattern.rooms += room.floor == 0 ? 1 : 0;
        pattern.has_key |= !room.keys.empty() && room.floor == 0 && index != flow.start.index();
        pattern.lowest_floor = std::min(pattern.lowest_floor, room.floor);
        pattern.highest_floor = std::max(pattern.highest_floor, room.floor);
        const std::size_t first = zones.find(index);
        if (zones.joined(index, flow.start.index())) {
            pattern.zones.push_back(0);
        } else {
            pattern.zones.push_back(first == index ? pattern.zone_count++ : pattern.zones[first]);
        }
    }
    Rng rng(0, "pattern sketches");
    for (int nth = 0; nth < sketches_of_a_pattern; ++nth) {
        pattern.sketches.push_back(
            sketch_flow(flow, {.first = flow.start, .beam_width = pattern_beam_width, .leaves_ends_open = true}, rng));
    }
    pattern.flow = std::move(flow);
    return pattern;
}

const Json& built_in_patterns() {
    static const Json patterns = [] {
        const auto files = embedded_recipes();
        const auto file = std::ranges::find(files, "dungeon_patterns.json", &EmbeddedFile::name);
        return parse_json({}, std::string(file->bytes)).root["patterns"];
    }();
    return patterns;
}

const PlainPatterns& plain_patterns() {
    static const PlainPatterns patterns = [] {
        PlainPatterns made{
            .step = plain_pattern({0, 0}, {plain_link(0, 1)}, true), .ups = floor_joins(1), .downs = floor_joins(-1)};
        for (std::size_t rooms = PlainPatterns::smallest_ring + 1; rooms <= largest_ring + 1; ++rooms) {
            std::vector<FlowLink> links;
            for (std::size_t room = 0; room < rooms; ++room) links.push_back(plain_link(room, (room + 1) % rooms));
            made.rings.push_back(plain_pattern(std::vector<int>(rooms), std::move(links), false));
        }
        return made;
    }();
    return patterns;
}

}  // namespace deadfall
