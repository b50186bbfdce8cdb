#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/core/grid.hpp"
#include "libgen/core/rng.hpp"

// Small things that every stage of the dungeon generator needs.
namespace deadfall {

// Rounds up or down at random, so that the mean is `amount`.
inline int draw_count(double amount, Rng& rng) { return static_cast<int>(amount + rng.unit()); }

// The weights must not all be 0.
inline std::size_t weighted_index(std::span<const int> weights, Rng& rng) {
    int total = 0;
    for (const int weight : weights) total += weight;
    int left = rng.between(0, total - 1);
    std::size_t index = 0;
    while (left >= weights[index]) left -= weights[index++];
    return index;
}

template <typename List>
const auto& draw_one(const List& items, Rng& rng) {
    return items[rng.index(items.size())];
}

inline int steps_between(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.z - b.z); }

// One step along each axis on which they differ.
constexpr Cell step_towards(Cell from, Cell to) {
    return {static_cast<int>(to.x > from.x) - static_cast<int>(to.x < from.x),
            static_cast<int>(to.z > from.z) - static_cast<int>(to.z < from.z)};
}

// "vault_3"
inline std::string numbered(std::string_view name, std::size_t number) {
    std::string id(name);
    id += '_';
    id += std::to_string(number);
    return id;
}

}  // namespace deadfall
