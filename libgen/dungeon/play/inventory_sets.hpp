#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "libgen/dungeon/play/play_rules.hpp"

// Sets of inventories, as reduced ordered binary decision diagrams (Bryant, "Graph-Based Algorithms for Boolean
// Function Manipulation"). A node tests one flag. States that differ only in what no longer matters share their
// nodes, so a few thousand of them can stand for billions of states.
namespace deadfall {

// Past either of these a proof is incomplete.
inline constexpr std::size_t most_proof_states = 4'000'000;  // nodes that are stored
inline constexpr std::size_t most_proof_steps = 60'000'000;  // nodes that are worked out, stored already or not

// Two sets of one InventorySets are equal just if their values are.
enum class InventorySet : std::uint32_t { None, All };

class InventorySets {
public:
    explicit InventorySets(std::size_t most_steps);

    // Once this is true every further result means nothing.
    [[nodiscard]] bool overflowed() const { return nodes_.size() > most_proof_states || steps_ > most_steps_; }

    [[nodiscard]] InventorySet just(const Inventory& held);
    [[nodiscard]] InventorySet where(PlayFlag flag, bool value);
    // Those in which the party holds a key of the pool that it has not spent.
    [[nodiscard]] InventorySet with_spare_key(const PlayRules::KeyPool& pool);
    [[nodiscard]] bool contains(InventorySet set, const Inventory& held) const;

    [[nodiscard]] InventorySet both(InventorySet a, InventorySet b) { return combine(Operation::Both, a, b); }
    [[nodiscard]] InventorySet either(InventorySet a, InventorySet b) { return combine(Operation::Either, a, b); }
    [[nodiscard]] InventorySet without(InventorySet a, InventorySet b) { return combine(Operation::Without, a, b); }

    // What the members become when the flag is set.
    [[nodiscard]] InventorySet after_setting(InventorySet set, PlayFlag flag) {
        return change(Operation::AfterSetting, set, flag);
    }
    // The inventories that become members when the flag is set.
    [[nodiscard]] InventorySet before_setting(InventorySet set, PlayFlag flag) {
        return change(Operation::BeforeSetting, set, flag);
    }
    // The members with the flag either way.
    [[nodiscard]] InventorySet either_way(InventorySet set, PlayFlag flag) {
        return change(Operation::EitherWay, set, flag);
    }
    // The members with every flag either way but those that are `kept`, which must be the same in every call.
    [[nodiscard]] InventorySet testing_only(InventorySet set, const std::vector<bool>& kept);

private:
    enum class Operation : std::uint8_t {
        Nothing,
        Both,
        Either,
        Without,
        AfterSetting,
        BeforeSetting,
        EitherWay,
        TestingOnly
    };

    struct Node {
        PlayFlag flag = no_flag;  // which, for None and All, comes after every real one
        InventorySet if_clear = InventorySet::None;
        InventorySet if_set = InventorySet::None;

        bool operator==(const Node&) const = default;
    };

    struct Memo {
        Operation operation = Operation::Nothing;
        InventorySet first = InventorySet::None;
        std::uint32_t second = 0;  // a set or a flag
        InventorySet result = InventorySet::None;
    };

    [[nodiscard]] InventorySet node(Node wanted);
    [[nodiscard]] InventorySet& slot_of(const Node& wanted);
    void grow();
    // The set as a test of `flag`, which must not come after its first.
    [[nodiscard]] Node split(InventorySet set, PlayFlag flag) const;
    [[nodiscard]] Memo& memo_of(Operation operation, InventorySet first, std::uint32_t second);
    [[nodiscard]] InventorySet combine(Operation operation, InventorySet a, InventorySet b);
    [[nodiscard]] InventorySet change(Operation operation, InventorySet set, PlayFlag flag);

    std::vector<Node> nodes_;
    std::vector<InventorySet> slots_;  // a hash table of the nodes, with None where it is empty
    std::vector<Memo> memos_;          // recent results; a new one takes the place of an old
    std::size_t most_steps_;
    std::size_t steps_ = 0;
};

}  // namespace deadfall
