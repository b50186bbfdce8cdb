#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "libgen/dungeon/link_faults.hpp"
#include "libgen/dungeon/link_kind.hpp"

namespace deadfall {

// The keys that the party has found, and after them the levers. Of several with one id, the first stands for all.
// Nothing on the ring is ever lost, so a search that uses one may reach more than any one play can.
using KeyRing = std::vector<bool>;
using RingEntry = Id<KeyRing>;

enum class Direction : std::uint8_t { Forwards, Backwards };

// The one graph of how a party moves. Its squares lie in a flat array with a rim of rock, so that a step needs no
// bounds check. The party steps to any `open` square beside it, unless it is on a drop; every other move is a Link.
// The dungeon must outlive it.
class WalkMap {
public:
    using Index = std::uint32_t;

    // Rock has no flags. The low four bits are left to floods, one for each of four_steps.
    static constexpr std::uint8_t open = 1U << 4U;      // not set on a door that opens from one side
    static constexpr std::uint8_t featured = 1U << 5U;  // a lift, or a square with features()

    struct Feature {
        enum class Kind : std::uint8_t { Lock, Door, Drop, Key, Lever, LinkOut, LinkIn };
        Index square = 0;
        Kind kind = Kind::Lock;
        std::uint32_t index = 0;  // into the dungeon's list of that kind, or into links()
        RingEntry entry;          // that a key or lever gives, or that a lock needs if it starts shut and has one
    };

    struct LinkEnd {
        Square at;
        std::size_t side = no_side;  // where the link leaves the square sideways
    };

    // A directed link. One of kind Walk leads into a door that opens from one side.
    struct Link {
        LinkKind kind = LinkKind::Walk;
        LinkEnd from;
        LinkEnd to;
        std::uint32_t index = 0;  // of the stairs, duct, drop or door
        bool forwards = true;     // in the order that the file gives its squares
        bool sound = true;        // a broken duct or flight still joins its ends, for a caller that forgives it
        bool wrong_side = false;  // it enters a shortcut, and only once that has been opened
        bool usable = true;       // false out of a drop's square, and into the back of a one-way door
    };

    // Left out are locks that are not on a door, faulty drops and doors, and whatever lies or ends in rock.
    explicit WalkMap(const Dungeon& dungeon);

    [[nodiscard]] const Dungeon& dungeon() const { return *dungeon_; }
    [[nodiscard]] const LinkFaults& faults() const { return faults_; }
    [[nodiscard]] const std::vector<std::uint8_t>& flags() const { return flags_; }
    [[nodiscard]] std::size_t open_count() const { return open_count_; }
    [[nodiscard]] Index index_of(Square at) const {
        return static_cast<Index>((at.floor * rows_ + at.z + 1) * columns_ + at.x + 1);
    }
    [[nodiscard]] Square square_at(Index index) const {
        const int row = static_cast<int>(index) / columns_;
        return {static_cast<int>(index) % columns_ - 1, row / rows_, row % rows_ - 1};
    }
    // Added to an index, each takes one of four_steps. Unsigned sums wrap, so going back works too.
    [[nodiscard]] std::array<Index, 4> steps() const {
        const auto row = static_cast<Index>(columns_);
        return {1, row, Index{0} - 1, Index{0} - row};
    }

    [[nodiscard]] std::span<const Feature> features() const { return features_; }
    [[nodiscard]] std::span<const Feature> features(Index square) const;
    // The first of that kind on the square, or null.
    [[nodiscard]] const Feature* feature(Index square, Feature::Kind kind) const {
        return (flags_[square] & featured) == 0 ? nullptr : find_feature(square, kind);
    }
    [[nodiscard]] bool is_drop(Index square) const { return feature(square, Feature::Kind::Drop) != nullptr; }
    // Whether the party steps straight from one square to its neighbour, locks aside.
    [[nodiscard]] bool steps_to(Index from, Index to) const {
        return (flags_[to] & open) != 0 && flags_[from] != 0 && !is_drop(from);
    }

    // All but the lift's, which for_each_link() works out from the tiles.
    [[nodiscard]] std::span<const Link> links() const { return links_; }
    // Of a duct or a flight. Null if it has been left out.
    [[nodiscard]] const Link* link(LinkKind kind, std::size_t index, bool forwards) const;
    // Calls `visit` with each usable link out of the square. Backwards, it is each link into it, turned round.
    template <typename Visit>
    void for_each_link(Index square, Direction direction, Visit visit) const;
    // Calls `visit` with each square that is one step or one link away, through any lock and past any furniture.
    template <typename Visit>
    void for_each_next(Index square, Visit visit) const;

    // Not valid for a key or lever in rock.
    [[nodiscard]] RingEntry ring_entry(KeyId key) const { return ring_entries_[key.index()]; }
    [[nodiscard]] RingEntry ring_entry(LeverId lever) const {
        return ring_entries_[dungeon_->keys.size() + lever.index()];
    }
    [[nodiscard]] KeyRing no_keys() const { return KeyRing(ring_entries_.size()); }
    [[nodiscard]] KeyRing all_keys() const { return KeyRing(ring_entries_.size(), true); }
    // The lock on the square that the ring does not open, if there is one.
    [[nodiscard]] const Feature* barring(Index square, const KeyRing& ring) const;

private:
    void add_locks();
    void add_two_way_link(LinkKind kind, std::size_t index, LinkEnd first, LinkEnd last, bool sound);
    void add_ducts();
    void add_stairs();
    void add_drops();
    void add_doors();
    void restrict_links();
    [[nodiscard]] const Feature* find_feature(Index square, Feature::Kind kind) const;

    const Dungeon* dungeon_;
    LinkFaults faults_;
    int columns_;
    int rows_;
    std::vector<std::uint8_t> flags_;
    std::size_t open_count_ = 0;
    std::vector<Feature> features_;  // by square
    std::vector<Link> links_;        // stairs and then ducts come first, in pairs, forwards first
    std::size_t two_way_count_ = 0;
    std::vector<RingEntry> ring_entries_;
};

template <typename Visit>
void WalkMap::for_each_link(Index square, Direction direction, Visit visit) const {
    if ((flags_[square] & featured) == 0) return;
    const Square at = square_at(square);
    for (int floor = 0; dungeon_->tile(at) == Tile::Lift && floor < dungeon_->floor_count(); ++floor) {
        const Square stop = on_floor(cell_of(at), floor);
        if (stop != at && dungeon_->tile(stop) == Tile::Lift) visit(Link{LinkKind::Lift, {at}, {stop}});
    }
    const bool forwards = direction == Direction::Forwards;
    for (const Feature& end : features(square)) {
        if (end.kind != (forwards ? Feature::Kind::LinkOut : Feature::Kind::LinkIn)) continue;
        Link found = links_[end.index];
        if (!forwards) {
            std::swap(found.from, found.to);
            found.forwards = !found.forwards;
        }
        if (found.usable) visit(found);
    }
}

template <typename Visit>
void WalkMap::for_each_next(Index square, Visit visit) const {
    for (const Index step : steps()) {
        if (steps_to(square, square + step)) visit(square + step);
    }
    for_each_link(square, Direction::Forwards, [&](const Link& found) {
        if (!found.wrong_side) visit(index_of(found.to.at));
    });
}

}  // namespace deadfall
