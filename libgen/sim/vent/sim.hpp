#pragma once

#include <memory>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "libgen/io/document.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/sim/vent/state.hpp"

namespace deadfall {

inline constexpr std::string_view grate_cue = "vent.sheet_metal_clang";
inline constexpr std::string_view landing_cue = "vent.wet_thump";

struct PartyStart {
    Square at;
    std::vector<KeyId> keys;
};

struct VentWorld;

// A party, the vents and their ambushes in one dungeon, in fixed steps of game time. A copy is a run of its own,
// but shares its route finder with the original, so step them on one thread. The dungeon must outlive them all.
class VentSim {
public:
    // Arms each ambush whose members all pass fits().
    VentSim(const Dungeon& dungeon, PartyStart start);

    // One tick: the party, and then each vent.
    void step();
    // Carried out after the orders already given. One that proves impossible is an `order_refused` event.
    void order(const PartyOrder& order);
    // Drops every order. A party in a duct or on the lift goes on until it can stand.
    void stop();

    [[nodiscard]] const Plan& plan() const;
    [[nodiscard]] const VentSimState& state() const { return state_; }
    // Every event since tick 0, or since the last take_events().
    [[nodiscard]] std::span<const Event> events() const { return events_; }
    [[nodiscard]] std::vector<Event> take_events();
    // How many squares the hunters have searched, over all copies: the one cost that the state does not show.
    [[nodiscard]] std::size_t squares_searched() const;

    // How many ambush members the last tick moved or watched for the party. All others were at rest.
    [[nodiscard]] std::size_t members_awake() const;

    // The party, and the monsters that are in the world. Nothing of any ambush or grate is in it.
    [[nodiscard]] Json save() const;
    // Works each ambush out from where its members are. Throws Error, and changes nothing, unless the snapshot is
    // sound and of the same dungeon and start.
    void restore(const Document& snapshot);
    // What saving and at once restoring comes to.
    void reload();

private:
    std::shared_ptr<VentWorld> world_;
    VentSimState state_;
    std::vector<Event> events_;
    std::set<std::size_t> awake_;  // the vents where a tick can change something
};

[[nodiscard]] const Shape& vent_snapshot_shape();

}  // namespace deadfall
