#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "libgen/dungeon/ducts.hpp"

namespace deadfall {

// Which keys the party holds, by KeyId. Of several keys with one id, the first stands for all.
using KeyRing = std::vector<bool>;

// A dungeon's squares in one flat array with a rim of rock, so that a step needs no bounds check, and what joins
// or bars them. The dungeon must outlive it.
class WalkMap {
public:
    using Index = std::uint32_t;

    // The low four bits are left to floods, one for each of four_steps.
    static constexpr std::uint8_t open = 1U << 4U;
    static constexpr std::uint8_t featured = 1U << 5U;  // a lift, or a square with features()

    struct Feature {
        enum class Kind : std::uint8_t { Lock, Key, DuctEnd };
        Index square = 0;
        Kind kind = Kind::Lock;
        std::uint32_t index = 0;  // of the lock or key, or in duct_ends()
        KeyId key;                // the ring's entry, for a lock or a key
    };

    struct DuctEnd {
        static constexpr std::size_t no_side = four_steps.size();
        DuctId duct;
        Square at;
        std::size_t side = no_side;  // where a sound duct leaves sideways
        bool sound = true;
    };

    // Locks that are not on a door or that no key fits are left out, and so are ducts with an end in rock.
    WalkMap(const Dungeon& dungeon, std::span<const DuctFault> faults);

    [[nodiscard]] const Dungeon& dungeon() const { return *dungeon_; }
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
    // In pairs, first end first: the other end of `i` is `i ^ 1`.
    [[nodiscard]] const std::vector<DuctEnd>& duct_ends() const { return duct_ends_; }
    [[nodiscard]] KeyId ring_entry(KeyId key) const { return ring_entries_[key.index()]; }
    [[nodiscard]] KeyRing no_keys() const { return KeyRing(ring_entries_.size()); }
    // The lock on the square that the ring does not open, if there is one.
    [[nodiscard]] const Feature* barring(Index square, const KeyRing& ring) const;

private:
    void add_keys_and_locks();
    void add_ducts(std::span<const DuctFault> faults);

    const Dungeon* dungeon_;
    int columns_;
    int rows_;
    std::vector<std::uint8_t> flags_;
    std::size_t open_count_ = 0;
    std::vector<Feature> features_;  // by square
    std::vector<DuctEnd> duct_ends_;
    std::vector<KeyId> ring_entries_;
};

}  // namespace deadfall
