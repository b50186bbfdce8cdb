#include <optional>

#include "libgen/dungeon/disjoint_sets.hpp"
#include "libgen/dungeon/walk/square_flood.hpp"
#include "libgen/dungeon/walk/walker.hpp"

// The dungeon is cut at its locked doors into zones. A duct bypasses a lock if it joins the two sides of the door
// where, with that key's doors shut, they were apart; or if it leads from the start to what lies behind several.
namespace deadfall {
namespace {

using Index = WalkMap::Index;

struct Door {
    LockId lock;
    KeyId key;
    std::size_t zone = 0;            // the door's square is a zone of its own
    std::vector<std::size_t> sides;  // the zones that it leads to
};

struct Crawl {
    DuctId duct;
    std::size_t from = 0;
    std::size_t to = 0;
    bool reported = false;
};

struct Zones {
    std::size_t count = 0;
    std::optional<std::size_t> start;
    std::vector<Door> doors;
    std::vector<Crawl> crawls;  // only those between two zones
};

Zones find_zones(const WalkMap& map) {
    Zones zones;
    SquareFlood flood(map, map.no_keys(), {.takes_keys = false, .takes_ducts = false});
    std::vector<std::uint32_t> labels(map.flags().size());  // a zone's number and one
    const auto zone_of = [&](Index square) -> std::size_t {
        if (labels[square] != 0) return labels[square] - 1;
        const auto label = static_cast<std::uint32_t>(++zones.count);
        const std::size_t known = flood.met().size();
        if (map.barring(square, flood.ring()) == nullptr) flood.spread_from(map.square_at(square));
        for (const Index met : flood.met().subspan(known)) labels[met] = flood.reached(met) ? label : labels[met];
        labels[square] = label;
        return label - 1;
    };
    const std::vector<WalkMap::DuctEnd>& ends = map.duct_ends();
    for (std::size_t end = 0; end < ends.size(); end += 2) {
        if (!ends[end].sound) continue;
        const std::size_t from = zone_of(map.index_of(ends[end].at));
        const std::size_t to = zone_of(map.index_of(ends[end + 1].at));
        if (from != to) zones.crawls.push_back({ends[end].duct, from, to});
    }
    if (zones.crawls.empty()) return zones;
    const Dungeon& dungeon = map.dungeon();
    if (is_open(dungeon.tile(dungeon.start))) zones.start = zone_of(map.index_of(dungeon.start));
    for (const WalkMap::Feature& feature : map.features()) {
        if (feature.kind != WalkMap::Feature::Kind::Lock) continue;
        Door door{LockId(feature.index), feature.key, zone_of(feature.square)};
        for (const Index step : map.steps()) {
            if (map.flags()[feature.square + step] != 0) door.sides.push_back(zone_of(feature.square + step));
        }
        zones.doors.push_back(std::move(door));
    }
    return zones;
}

void open_door(const Door& door, DisjointSets& sets) {
    for (const std::size_t side : door.sides) sets.join(door.zone, side);
}

const Door* door_between(const Crawl& crawl, std::span<const Door* const> shut, DisjointSets& sets) {
    for (const Door* door : shut) {
        const auto leads_to = [&](std::size_t zone) {
            return std::any_of(door->sides.begin(), door->sides.end(),
                               [&](std::size_t side) { return sets.joined(side, zone); });
        };
        if (leads_to(crawl.from) && leads_to(crawl.to)) return door;
    }
    return nullptr;
}

// As the doors are opened in turn, the one that completes a way between the crawl's ends lies on that way.
const Door* door_on_the_way(const Crawl& crawl, std::span<const Door* const> shut, DisjointSets sets) {
    for (const Door* door : shut) {
        open_door(*door, sets);
        if (sets.joined(crawl.from, crawl.to)) return door;
    }
    return nullptr;
}

// With the doors of `key` shut, or with every door shut if it is not valid.
void find_bypasses_of(KeyId key, Zones& zones, std::vector<Bypass>& found) {
    DisjointSets sets(zones.count);
    DisjointSets with_all_open(zones.count);
    std::vector<const Door*> shut;
    for (const Door& door : zones.doors) {
        open_door(door, with_all_open);
        if (!key.valid() || door.key == key) {
            shut.push_back(&door);
        } else {
            open_door(door, sets);
        }
    }
    for (Crawl& crawl : zones.crawls) {
        if (crawl.reported || sets.joined(crawl.from, crawl.to)) continue;
        const Door* door = nullptr;
        if (with_all_open.joined(crawl.from, crawl.to)) {
            const bool from_start =
                zones.start && (sets.joined(*zones.start, crawl.from) || sets.joined(*zones.start, crawl.to));
            door = door_between(crawl, shut, sets);
            if (door == nullptr && from_start) door = door_on_the_way(crawl, shut, sets);
        }
        crawl.reported = door != nullptr;
        if (crawl.reported) {
            found.push_back({crawl.duct, door->lock});
        } else {
            sets.join(crawl.from, crawl.to);
            with_all_open.join(crawl.from, crawl.to);
        }
    }
}

}  // namespace

std::vector<Bypass> find_bypasses(const WalkMap& map) {
    const Dungeon& dungeon = map.dungeon();
    std::vector<Bypass> found;
    if (dungeon.locks.empty() || dungeon.ducts.empty()) return found;
    Zones zones = find_zones(map);
    if (zones.crawls.empty()) return found;
    for (std::size_t key = 0; key < dungeon.keys.size(); ++key) find_bypasses_of(KeyId(key), zones, found);
    find_bypasses_of({}, zones, found);
    std::sort(found.begin(), found.end(), [](const Bypass& a, const Bypass& b) { return a.duct < b.duct; });
    return found;
}

}  // namespace deadfall
