#include "libgen/dungeon/walk/walk_map.hpp"

#include <map>
#include <tuple>

#include "libgen/dungeon/play/passages.hpp"

namespace deadfall {
namespace {

// Gives the number of open squares. Compilers use vector instructions for a block of a fixed length, but only
// if it is copied first, since otherwise the flags could overlap the tiles.
std::size_t flag_open(const Tile* tiles, int count, std::uint8_t* flags) {
    constexpr int block_squares = 16;
    std::size_t open_count = 0;
    int x = 0;
    for (; x + block_squares <= count; x += block_squares) {
        std::array<Tile, block_squares> block{};
        std::copy_n(tiles + x, block_squares, block.begin());
        std::uint8_t open_in_block = 0;
        std::uint8_t* flag = flags + x;
        for (const Tile tile : block) {
            *flag++ = is_open(tile) ? WalkMap::open : 0;
            open_in_block += static_cast<std::uint8_t>(is_open(tile));
        }
        open_count += open_in_block;
    }
    for (; x < count; ++x) {
        flags[x] = is_open(tiles[x]) ? WalkMap::open : 0;
        open_count += is_open(tiles[x]) ? 1 : 0;
    }
    return open_count;
}

}  // namespace

WalkMap::WalkMap(const Dungeon& dungeon)
    : dungeon_(&dungeon),
      faults_(link_faults(dungeon)),
      columns_(dungeon.width() + 2),
      rows_(dungeon.depth() + 2),
      flags_(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_) * dungeon.floors.size()) {
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        const Grid<Tile>& tiles = dungeon.floors[static_cast<std::size_t>(floor)];
        for (int z = 0; z < tiles.height(); ++z) {
            open_count_ += flag_open(&tiles[{0, z}], tiles.width(), &flags_[index_of({0, floor, z})]);
        }
        for_each_tile(tiles, Tile::Lift, [&](Cell lift) { flags_[index_of(on_floor(lift, floor))] |= featured; });
    }
    features_.reserve(dungeon.keys.size() + dungeon.locks.size() + 4 * dungeon.ducts.size());
    add_locks();
    add_stairs();
    add_ducts();
    two_way_count_ = links_.size();
    add_drops();
    add_doors();
    for (std::uint32_t index = 0; index < links_.size(); ++index) {
        features_.push_back({index_of(links_[index].from.at), Feature::Kind::LinkOut, index});
        features_.push_back({index_of(links_[index].to.at), Feature::Kind::LinkIn, index});
    }
    std::sort(features_.begin(), features_.end(), [](const Feature& a, const Feature& b) {
        return std::tie(a.square, a.kind, a.index) < std::tie(b.square, b.kind, b.index);
    });
    for (const Feature& feature : features_) flags_[feature.square] |= featured;
    restrict_links();
}

void WalkMap::add_locks() {
    using Entries = std::map<std::string_view, RingEntry>;
    const auto add_all = [&](const auto& things, Feature::Kind kind) {
        Entries entries;
        for (std::uint32_t index = 0; index < things.size(); ++index) {
            const RingEntry own(ring_entries_.size());
            RingEntry& entry = ring_entries_.emplace_back();
            if (!is_open(dungeon_->tile(things[index].at))) continue;
            entry = entries.try_emplace(things[index].id, own).first->second;
            features_.push_back({index_of(things[index].at), kind, index, entry});
        }
        return entries;
    };
    Entries keys = add_all(dungeon_->keys, Feature::Kind::Key);
    Entries levers = add_all(dungeon_->levers, Feature::Kind::Lever);
    for (std::uint32_t index = 0; index < dungeon_->locks.size(); ++index) {
        const Lock& lock = dungeon_->locks[index];
        if (dungeon_->tile(lock.door) != Tile::Door) continue;
        const bool starts_open = lock.has_lever() && lock.open_when == LeverPosition::Up;
        const RingEntry needed = lock.has_lever() ? levers[lock.lever] : keys[lock.key];
        features_.push_back({index_of(lock.door), Feature::Kind::Lock, index, starts_open ? RingEntry() : needed});
    }
}

void WalkMap::add_two_way_link(LinkKind kind, std::size_t index, LinkEnd first, LinkEnd last, bool sound) {
    if (!is_open(dungeon_->tile(first.at)) || !is_open(dungeon_->tile(last.at))) return;
    if (!sound) first.side = last.side = no_side;
    links_.push_back({kind, first, last, static_cast<std::uint32_t>(index), true, sound});
    links_.push_back({kind, last, first, static_cast<std::uint32_t>(index), false, sound});
}

void WalkMap::add_stairs() {
    for (std::size_t index = 0; index < dungeon_->stairs.size(); ++index) {
        const Stairs& stairs = dungeon_->stairs[index];
        const std::size_t side = rising_side(stairs);
        add_two_way_link(LinkKind::Stairs, index, {stairs.from, side}, {stairs.to, side ^ 2U},
                         faults_.stairs[index].sound());
    }
}

void WalkMap::add_ducts() {
    for (std::size_t index = 0; index < dungeon_->ducts.size(); ++index) {
        const std::vector<Square>& path = dungeon_->ducts[index].path;
        if (path.size() < 2) continue;
        add_two_way_link(LinkKind::Duct, index, {path.front(), side_towards(path.front(), path[1])},
                         {path.back(), side_towards(path.back(), path[path.size() - 2])}, faults_.ducts[index].sound());
    }
}

void WalkMap::add_drops() {
    for (std::uint32_t index = 0; index < dungeon_->drops.size(); ++index) {
        if (faults_.drops[index] != DropFault::None) continue;
        const Square at = dungeon_->drops[index].at;
        features_.push_back({index_of(at), Feature::Kind::Drop, index});
        links_.push_back({LinkKind::Drop, {at}, {below(at)}, index});
    }
}

void WalkMap::add_doors() {
    for (std::uint32_t index = 0; index < dungeon_->doors.size(); ++index) {
        if (faults_.doors[index] != DoorFault::None) continue;
        const SpecialDoor& door = dungeon_->doors[index];
        features_.push_back({index_of(door.at), Feature::Kind::Door, index});
        if (door.kind == DoorKind::Secret) continue;
        flags_[index_of(door.at)] = featured;
        for (std::size_t side = 0; side < four_steps.size(); ++side) {
            const Square beside = door.at + four_steps[side];
            if (!is_open(dungeon_->tile(beside))) continue;
            links_.push_back({LinkKind::Walk, {beside, side ^ 2U}, {door.at, side}, index});
        }
    }
}

void WalkMap::restrict_links() {
    for (Link& one : links_) {
        one.usable = one.kind == LinkKind::Drop || !is_drop(index_of(one.from.at));
        const Index end = index_of(one.to.at);
        if ((flags_[end] & open) != 0) continue;
        const SpecialDoor& door = dungeon_->doors[feature(end, Feature::Kind::Door)->index];
        one.wrong_side = one.kind != LinkKind::Walk || one.from.at != door.from;
        one.usable = one.usable && !(one.wrong_side && door.kind == DoorKind::OneWay);
    }
}

std::span<const WalkMap::Feature> WalkMap::features(Index square) const {
    if ((flags_[square] & featured) == 0) return {};
    // A binary search whose turns, which cannot be foreseen, are not branches.
    auto first = features_.begin();
    for (auto count = std::ssize(features_); count > 0; count /= 2)
        first += static_cast<int>(first[count / 2].square < square) * (count - count / 2);
    auto last = first;
    while (last != features_.end() && last->square == square) ++last;
    return {first, last};
}

const WalkMap::Feature* WalkMap::find_feature(Index square, Feature::Kind kind) const {
    const std::span<const Feature> here = features(square);
    const auto found = std::ranges::find(here, kind, &Feature::kind);
    return found == here.end() ? nullptr : &*found;
}

const WalkMap::Link* WalkMap::link(LinkKind kind, std::size_t index, bool forwards) const {
    const auto name = [](const Link& one) { return std::pair(one.kind, std::size_t{one.index}); };
    const std::span<const Link> pairs = links().first(two_way_count_);
    const auto first = std::ranges::lower_bound(pairs, std::pair(kind, index), {}, name);
    if (first == pairs.end() || name(*first) != std::pair(kind, index)) return nullptr;
    return &first[forwards ? 0 : 1];
}

const WalkMap::Feature* WalkMap::barring(Index square, const KeyRing& ring) const {
    for (const Feature& feature : features(square)) {
        if (feature.kind == Feature::Kind::Lock && feature.entry.valid() && !ring[feature.entry.index()]) {
            return &feature;
        }
    }
    return nullptr;
}

}  // namespace deadfall
