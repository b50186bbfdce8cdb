#include "libgen/dungeon/walk/walk_map.hpp"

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

WalkMap::WalkMap(const Dungeon& dungeon, std::span<const DuctFault> faults)
    : dungeon_(&dungeon),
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
    features_.reserve(dungeon.keys.size() + dungeon.locks.size() + 2 * dungeon.ducts.size());
    add_keys_and_locks();
    add_ducts(faults);
    std::sort(features_.begin(), features_.end(), [](const Feature& a, const Feature& b) {
        return std::tie(a.square, a.kind, a.index) < std::tie(b.square, b.kind, b.index);
    });
    for (const Feature& feature : features_) flags_[feature.square] |= featured;
}

void WalkMap::add_keys_and_locks() {
    const std::vector<Key>& keys = dungeon_->keys;
    const auto entry_for = [&](const std::string& id) {
        for (std::size_t index = 0; index < keys.size(); ++index) {
            if (keys[index].id == id && is_open(dungeon_->tile(keys[index].at))) return KeyId(index);
        }
        return KeyId();
    };
    for (std::uint32_t index = 0; index < keys.size(); ++index) {
        ring_entries_.push_back(entry_for(keys[index].id));
        if (!is_open(dungeon_->tile(keys[index].at))) continue;
        features_.push_back({index_of(keys[index].at), Feature::Kind::Key, index, ring_entries_.back()});
    }
    for (std::uint32_t index = 0; index < dungeon_->locks.size(); ++index) {
        const Lock& lock = dungeon_->locks[index];
        const KeyId key = entry_for(lock.key);
        if (!key.valid() || dungeon_->tile(lock.door) != Tile::Door) continue;
        features_.push_back({index_of(lock.door), Feature::Kind::Lock, index, key});
    }
}

void WalkMap::add_ducts(std::span<const DuctFault> faults) {
    duct_ends_.reserve(2 * faults.size());
    for (std::size_t index = 0; index < faults.size(); ++index) {
        const std::vector<Square>& path = dungeon_->ducts[index].path;
        if (path.size() < 2 || !is_open(dungeon_->tile(path.front())) || !is_open(dungeon_->tile(path.back())))
            continue;
        const bool sound = faults[index].sound();
        const auto add_end = [&](Square end, Square next) {
            features_.push_back({index_of(end), Feature::Kind::DuctEnd, static_cast<std::uint32_t>(duct_ends_.size())});
            duct_ends_.push_back({DuctId(index), end, sound ? side_towards(end, next) : DuctEnd::no_side, sound});
        };
        add_end(path.front(), path[1]);
        add_end(path.back(), path[path.size() - 2]);
    }
}

std::span<const WalkMap::Feature> WalkMap::features(Index square) const {
    if ((flags_[square] & featured) == 0) return {};
    const auto first = std::lower_bound(features_.begin(), features_.end(), square,
                                        [](const Feature& feature, Index at) { return feature.square < at; });
    auto last = first;
    while (last != features_.end() && last->square == square) ++last;
    return {first, last};
}

const WalkMap::Feature* WalkMap::barring(Index square, const KeyRing& ring) const {
    for (const Feature& feature : features(square)) {
        if (feature.kind == Feature::Kind::Lock && !ring[feature.key.index()]) return &feature;
    }
    return nullptr;
}

}  // namespace deadfall
