#include "libgen/dungeon/play/inventory_sets.hpp"

#include <utility>

namespace deadfall {
namespace {

// The tables start small, since most dungeons need only a few dozen nodes. Both sizes are powers of two.
constexpr std::size_t first_slots = 512;
constexpr std::size_t most_memos = std::size_t{1} << 20U;

constexpr std::uint32_t number_of(InventorySet set) { return static_cast<std::uint32_t>(set); }

constexpr std::size_t hash_of_three(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
    return static_cast<std::size_t>(((a << 32U | b) * 0x9E3779B97F4A7C15U + c * 0xC2B2AE3D27D4EB4FU) >> 36U);
}

}  // namespace

InventorySets::InventorySets(std::size_t most_steps)
    : nodes_(2), slots_(first_slots), memos_(first_slots), most_steps_(most_steps) {}

InventorySet& InventorySets::slot_of(const Node& wanted) {
    std::size_t place = hash_of_three(number_of(wanted.if_clear), number_of(wanted.if_set), wanted.flag);
    for (;; ++place) {
        InventorySet& slot = slots_[place & (slots_.size() - 1)];
        if (slot == InventorySet::None || nodes_[number_of(slot)] == wanted) return slot;
    }
}

void InventorySets::grow() {
    slots_.assign(2 * slots_.size(), InventorySet::None);
    for (std::uint32_t index = 2; index < nodes_.size(); ++index) slot_of(nodes_[index]) = InventorySet{index};
    if (memos_.size() == most_memos) return;
    for (const Memo& memo : std::exchange(memos_, std::vector<Memo>(2 * memos_.size()))) {
        memo_of(memo.operation, memo.first, memo.second) = memo;
    }
}

InventorySet InventorySets::node(Node wanted) {
    if (wanted.if_clear == wanted.if_set) return wanted.if_set;
    if (2 * nodes_.size() > slots_.size()) grow();
    InventorySet& slot = slot_of(wanted);
    if (slot == InventorySet::None) {
        slot = InventorySet{static_cast<std::uint32_t>(nodes_.size())};
        nodes_.push_back(wanted);
    }
    return slot;
}

InventorySets::Node InventorySets::split(InventorySet set, PlayFlag flag) const {
    const Node& own = nodes_[number_of(set)];
    return own.flag == flag ? own : Node{flag, set, set};
}

InventorySets::Memo& InventorySets::memo_of(Operation operation, InventorySet first, std::uint32_t second) {
    return memos_[hash_of_three(number_of(first), second, static_cast<std::uint64_t>(operation)) & (memos_.size() - 1)];
}

InventorySet InventorySets::just(const Inventory& held) {
    InventorySet set = InventorySet::All;
    for (auto flag = static_cast<PlayFlag>(held.size()); flag-- > 0;) {
        set = node(held[flag] ? Node{flag, InventorySet::None, set} : Node{flag, set, InventorySet::None});
    }
    return set;
}

InventorySet InventorySets::where(PlayFlag flag, bool value) {
    return node(value ? Node{flag, InventorySet::None, InventorySet::All}
                      : Node{flag, InventorySet::All, InventorySet::None});
}

InventorySet InventorySets::with_spare_key(const PlayRules::KeyPool& pool) {
    std::vector<std::pair<PlayFlag, bool>> is_key;
    for (const PlayFlag flag : pool.keys) is_key.emplace_back(flag, true);
    for (const PlayFlag flag : pool.locks) is_key.emplace_back(flag, false);
    std::sort(is_key.rbegin(), is_key.rend());
    // Built from the last flag up. There is a set for each balance of keys less locks that the earlier flags can have,
    // from the lowest to the highest.
    std::vector<InventorySet> by_balance(pool.locks.size() + 1, InventorySet::None);
    by_balance.resize(by_balance.size() + pool.keys.size(), InventorySet::All);
    for (const auto& [flag, adds] : is_key) {
        for (std::size_t place = 0; place + 1 < by_balance.size(); ++place) {
            const InventorySet lower = by_balance[place];
            const InventorySet higher = by_balance[place + 1];
            by_balance[place] = node(adds ? Node{flag, lower, higher} : Node{flag, higher, lower});
        }
        by_balance.pop_back();
        if (overflowed()) break;
    }
    return by_balance.front();
}

bool InventorySets::contains(InventorySet set, const Inventory& held) const {
    while (set != InventorySet::None && set != InventorySet::All) {
        const Node& test = nodes_[number_of(set)];
        set = held[test.flag] ? test.if_set : test.if_clear;
    }
    return set == InventorySet::All;
}

InventorySet InventorySets::combine(Operation operation, InventorySet a, InventorySet b) {
    if (operation == Operation::Without) {
        if (a == b || a == InventorySet::None || b == InventorySet::All) return InventorySet::None;
        if (b == InventorySet::None) return a;
    } else {
        if (b < a) std::swap(a, b);
        if (a == b) return a;
        if (a == InventorySet::None) return operation == Operation::Both ? a : b;
        if (a == InventorySet::All) return operation == Operation::Both ? b : a;
    }
    if (const Memo& memo = memo_of(operation, a, number_of(b));
        memo.operation == operation && memo.first == a && memo.second == number_of(b)) {
        return memo.result;
    }
    ++steps_;
    if (overflowed()) return InventorySet::None;
    const PlayFlag flag = std::min(nodes_[number_of(a)].flag, nodes_[number_of(b)].flag);
    const Node first = split(a, flag);
    const Node second = split(b, flag);
    const Node made{flag, combine(operation, first.if_clear, second.if_clear),
                    combine(operation, first.if_set, second.if_set)};
    // Most results are one of the two that went in, which spares a search of the table.
    const InventorySet result = made == first ? a : (made == second ? b : node(made));
    memo_of(operation, a, number_of(b)) = {operation, a, number_of(b), result};
    return result;
}

InventorySet InventorySets::testing_only(InventorySet set, const std::vector<bool>& kept) {
    if (set == InventorySet::None || set == InventorySet::All) return set;
    if (const Memo& memo = memo_of(Operation::TestingOnly, set, 0);
        memo.operation == Operation::TestingOnly && memo.first == set) {
        return memo.result;
    }
    ++steps_;
    if (overflowed()) return InventorySet::None;
    const Node own = nodes_[number_of(set)];
    const Node made{own.flag, testing_only(own.if_clear, kept), testing_only(own.if_set, kept)};
    const InventorySet result = kept[own.flag] ? node(made) : either(made.if_clear, made.if_set);
    memo_of(Operation::TestingOnly, set, 0) = {Operation::TestingOnly, set, 0, result};
    return result;
}

InventorySet InventorySets::change(Operation operation, InventorySet set, PlayFlag flag) {
    if (flag == no_flag || set == InventorySet::None) return set;
    const Node own = nodes_[number_of(set)];
    if (own.flag >= flag) {
        const Node halves = split(set, flag);
        if (operation == Operation::BeforeSetting) return halves.if_set;
        const InventorySet whole = either(halves.if_clear, halves.if_set);
        return operation == Operation::EitherWay ? whole : node({flag, InventorySet::None, whole});
    }
    if (const Memo& memo = memo_of(operation, set, flag);
        memo.operation == operation && memo.first == set && memo.second == flag) {
        return memo.result;
    }
    ++steps_;
    if (overflowed()) return InventorySet::None;
    const Node made{own.flag, change(operation, own.if_clear, flag), change(operation, own.if_set, flag)};
    const InventorySet result = made == own ? set : node(made);
    memo_of(operation, set, flag) = {operation, set, flag, result};
    return result;
}

}  // namespace deadfall
