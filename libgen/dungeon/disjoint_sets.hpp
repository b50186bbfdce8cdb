#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace deadfall {

// Union-find. A set is named by its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        for (std::size_t member = 0; member < count; ++member) parents_[member] = member;
    }

    [[nodiscard]] std::size_t find(std::size_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    [[nodiscard]] bool joined(std::size_t a, std::size_t b) { return find(a) == find(b); }

    void join(std::size_t a, std::size_t b) {
        a = find(a);
        b = find(b);
        if (b < a) std::swap(a, b);
        parents_[b] = a;
    }

private:
    std::vector<std::size_t> parents_;
};

}  // namespace deadfall
