#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libgen/dungeon/play/proof.hpp"
#include "libgen/dungeon/play/zoning.hpp"
#include "libgen/dungeon/walk/centre_lines.hpp"
#include "libgen/dungeon/walk/walker.hpp"
#include "libgen/dungeon/walk/waypoint.hpp"

// What holds of a dungeon in every order of play.
namespace deadfall {

// False where every move can be taken back: with no drop, special door, lever or used-up key.
[[nodiscard]] bool order_can_matter(const Dungeon& dungeon);

// A shortest play that leaves the party where the goal is out of reach.
struct Stranding {
    PartyRoute route;  // empty if there are too many states to find the play
    std::string play;  // in words, ending with "now ..."
    std::string help;
    LockId shut_lock;      // on the door that now stops the party; not valid where no way leads on at all
    std::string pointer;   // to the lock, drop, door or lever of the move that cannot be taken back
    bool shortest = true;  // false where there were too many orders of play to be sure
};

// Each answer is worked out when it is first asked for. All that it is given must outlive it.
class DungeonProof {
public:
    DungeonProof(const WalkMap& map, const Rooms& rooms, const Obstacles& obstacles, Faults faults);
    DungeonProof(const DungeonProof&) = delete;
    DungeonProof& operator=(const DungeonProof&) = delete;
    ~DungeonProof();

    [[nodiscard]] const CentreLines& centre_lines() const { return lines_; }
    // The walker's findings, and after them what only the order of play cuts off.
    [[nodiscard]] const WalkFindings& findings();
    // Whether there are too many states to know that the findings and the stranding are all there is.
    [[nodiscard]] bool is_incomplete();
    [[nodiscard]] std::optional<Stranding> stranding();
    [[nodiscard]] bool goal_needs_secret();
    [[nodiscard]] const std::vector<DuctBypass>& duct_bypasses();
    // Without those that are `optional`, or that only those ducts lead round.
    [[nodiscard]] std::vector<LockId> bypassed_locks();

private:
    struct Zoned;

    // Null where the party cannot stand at the start.
    [[nodiscard]] Zoned* exact();
    [[nodiscard]] Zoned* past_furniture();
    // Exact zones, or those past furniture where they are sure to be the same.
    [[nodiscard]] Zoned* as_played();
    [[nodiscard]] const PlayRules& rules_of(Zoned& zoned);
    // Null also where the order of play cannot matter.
    [[nodiscard]] Proof* proof();
    // A fault is placed by nodes in metres, so a proof that finds one is made again on the exact zones.
    void prove_exactly();
    // Whether the search of every play was given up, in which case no lesser question is put to it.
    [[nodiscard]] bool was_cut_short();
    void add_unplayable(WalkFindings& found);

    const WalkMap& map_;
    const Rooms& rooms_;
    const Obstacles& obstacles_;
    Faults faults_;
    CentreLines lines_;
    WalkGraph in_metres_;
    WalkGraph in_squares_;
    std::unique_ptr<Zoned> exact_;
    std::unique_ptr<Zoned> past_furniture_;
    std::optional<Zoned*> as_played_;
    std::optional<Proof> proof_;
    std::optional<WalkFindings> findings_;
    std::optional<std::vector<DuctBypass>> duct_bypasses_;
    bool reach_is_unknown_ = false;
};

// Nothing if no play strands the party, or if there are too many states to tell.
[[nodiscard]] std::optional<Stranding> find_stranding(const Dungeon& dungeon);
// The dungeon's zones and links, exact in metres. Nothing if the party cannot stand at the start.
[[nodiscard]] std::optional<PlayGraph> play_graph_of(const Dungeon& dungeon);

}  // namespace deadfall
