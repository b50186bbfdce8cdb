#include "libgen/dungeon/walk/square_steps.hpp"

#include <numeric>

namespace deadfall {

SquareSteps::SquareSteps(const WalkMap& map, Square from) : map_(&map), steps_(map.flags().size(), unreached) {
    queue_.reserve(map.open_count());
    search_from(from);
}

void SquareSteps::search_from(Square from) {
    for (const WalkMap::Index met : queue_) steps_[met] = unreached;
    queue_.clear();
    head_ = 0;
    if (!is_open(map_->dungeon().tile(from))) return;
    queue_.push_back(map_->index_of(from));
    steps_[queue_.front()] = 0;
}

std::uint32_t SquareSteps::to(Square square, std::uint32_t most_steps) {
    if (!is_open(map_->dungeon().tile(square))) return unreached;
    const std::uint32_t& wanted = steps_[map_->index_of(square)];
    for (; wanted == unreached && head_ < queue_.size() && steps_[queue_[head_]] < most_steps; ++head_) {
        const std::uint32_t further = steps_[queue_[head_]] + 1;
        map_->for_each_next(queue_[head_], [&](WalkMap::Index next) {
            if (steps_[next] != unreached) return;
            steps_[next] = further;
            queue_.push_back(next);
        });
    }
    return wanted <= most_steps ? wanted : unreached;
}

std::vector<std::size_t> depth_first_order(const WalkMap& map, std::span<const Square> squares) {
    const Dungeon& dungeon = map.dungeon();
    std::vector<std::uint32_t> ranks(map.flags().size(), SquareSteps::unreached);
    std::vector<WalkMap::Index> pending;
    if (is_open(dungeon.tile(dungeon.start))) pending.push_back(map.index_of(dungeon.start));
    for (std::uint32_t rank = 0; !pending.empty();) {
        const WalkMap::Index square = pending.back();
        pending.pop_back();
        if (ranks[square] != SquareSteps::unreached) continue;
        ranks[square] = rank++;
        const auto first_new = std::ssize(pending);
        map.for_each_next(square, [&](WalkMap::Index next) {
            if (ranks[next] == SquareSteps::unreached) pending.push_back(next);
        });
        // Steps are taken before links, so that the walk does not change floors at every chance.
        std::reverse(pending.begin() + first_new, pending.end());
    }
    std::vector<std::size_t> order(squares.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, [&](std::size_t place) { return ranks[map.index_of(squares[place])]; });
    return order;
}

}  // namespace deadfall
