#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "libgen/dungeon/play/play_graph.hpp"

// What a party holds, has spent, has opened and has thrown, and how each move changes that.
namespace deadfall {

// One yes-or-no fact about a play: a key has been taken, a lock or a shortcut opened, a lever is down.
using PlayFlag = std::uint32_t;
// For what cannot matter, such as a key that opens nothing.
inline constexpr PlayFlag no_flag = std::numeric_limits<PlayFlag>::max();
// By flag. With the zone that the party is in, it is all the state of a play.
using Inventory = std::vector<bool>;
// By link: whether a search may follow it.
using LinkMask = std::vector<bool>;

// The graph must outlive it.
class PlayRules {
public:
    struct LockRule {
        enum class Kind : std::uint8_t {
            Never,   // the graph has no such key or lever
            Always,  // it is open while a lever that the graph lacks is up
            Set,     // open while `flag` is set: a key that is kept, or a lever that is down
            Clear,   // open while the lever `flag` is up
            Spend    // open once `flag` is set, which takes a key from `pool`
        };
        Kind kind = Kind::Never;
        PlayFlag flag = no_flag;
        std::size_t pool = 0;
    };

    // The used-up keys of one id, and their locks. The party holds as many as it has taken, less those it has opened.
    struct KeyPool {
        std::vector<PlayFlag> keys;
        std::vector<PlayFlag> locks;
    };

    explicit PlayRules(const PlayGraph& graph);

    [[nodiscard]] const PlayGraph& graph() const { return *graph_; }
    [[nodiscard]] std::span<const PlayLinkId> links_from(PlayZoneId zone) const { return links_from_[zone.index()]; }
    // Every link that can be come to from the start, in the order of a walk that follows each as deep as it can.
    // Flags are numbered along the same walk, so that those which depend on each other lie close together.
    [[nodiscard]] std::span<const PlayLinkId> links_in_walking_order() const { return walk_; }

    [[nodiscard]] std::size_t flag_count() const { return flag_count_; }
    [[nodiscard]] PlayFlag flag_of(KeyId key) const { return key_flags_[key.index()]; }
    [[nodiscard]] PlayFlag flag_of(LeverId lever) const { return lever_flags_[lever.index()]; }
    // Only a shortcut has one.
    [[nodiscard]] PlayFlag flag_of(SpecialDoorId door) const {
        return door.valid() ? door_flags_[door.index()] : no_flag;
    }
    [[nodiscard]] const LockRule& rule_of(LockId lock) const { return lock_rules_[lock.index()]; }
    [[nodiscard]] std::span<const KeyPool> pools() const { return pools_; }
    // Whether some lock is open only while this lever is up.
    [[nodiscard]] bool shuts_a_door(PlayFlag lever) const;

    // Whether a zone is one where nothing can happen, so that a party only passes through.
    [[nodiscard]] bool is_plain(PlayZoneId zone) const;
    // Whether there is a way back along `links` with no lock on it, other than that of the zone just left.
    [[nodiscard]] bool can_be_undone(const PlayLink& link, const LinkMask& links) const;
    // Whether the zone is a goal that `links` do not lead on from, and that holds nothing else.
    [[nodiscard]] bool ends_play(PlayZoneId zone, const LinkMask& links) const;
    // Whether every move among `zones` can be taken back, but for one that ends the play.
    [[nodiscard]] bool is_reversible(const LinkMask& links, const std::vector<bool>& zones) const;
    // Whether that holds of all that the party could get to, and nothing is ever lost or shut either. Then no play
    // strands the party, and it can get to all of within_hope().
    [[nodiscard]] bool is_forgiving(const LinkMask& links) const;

    [[nodiscard]] Inventory first_inventory() const;
    [[nodiscard]] bool is_open(LockId lock, const Inventory& held) const;
    // Opens the zone's locks, spending keys where it must, and takes what is in it. False if it cannot be entered,
    // and then `held` may have changed.
    [[nodiscard]] bool enter(PlayZoneId zone, bool wrong_side, Inventory& held) const;

    [[nodiscard]] LinkMask all_links() const { return LinkMask(graph_->links.size(), true); }
    // Those of a play, which goes no further than the goal.
    [[nodiscard]] LinkMask links_before_goal() const;
    // By zone: whether the party would get there if it spent no more keys, had each lever both ways once found, and
    // could be in every place at once. No play gets further.
    [[nodiscard]] std::vector<bool> within_hope(const LinkMask& links, PlayZoneId from, const Inventory& held) const;
    [[nodiscard]] std::vector<bool> within_hope(const LinkMask& links) const {
        return within_hope(links, graph_->start, first_inventory());
    }

private:
    void walk_links();
    void number_flags();
    [[nodiscard]] bool has_spare_key(std::size_t pool, const Inventory& held) const;
    void take_contents(PlayZoneId zone, Inventory& held) const;

    const PlayGraph* graph_;
    std::vector<std::vector<PlayLinkId>> links_from_;
    std::vector<PlayLinkId> walk_;
    std::vector<PlayFlag> key_flags_;
    std::vector<PlayFlag> lever_flags_;
    std::vector<PlayFlag> door_flags_;
    std::vector<LockRule> lock_rules_;
    std::vector<KeyPool> pools_;
    std::size_t flag_count_ = 0;
};

}  // namespace deadfall
