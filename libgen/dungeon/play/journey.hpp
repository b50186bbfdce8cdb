#pragma once

#include "libgen/dungeon/play/leg_walker.hpp"
#include "libgen/dungeon/play/route.hpp"

namespace deadfall {

// A play as it is walked, leg by leg: its route in metres, and its moves. All that it is given must outlive it.
class Journey {
public:
    // The party takes whatever it is standing on and has not taken yet.
    Journey(WalkGraph& walk, const Zoning& zoning, const PlayRules& rules, WalkGraph::Place from, PartyDeeds deeds);

    [[nodiscard]] WalkGraph::Place place() const { return place_; }
    [[nodiscard]] const Inventory& held() const { return held_; }
    [[nodiscard]] const PartyDeeds& deeds() const { return deeds_; }
    [[nodiscard]] const PartyRoute& route() const { return route_; }
    [[nodiscard]] const Play& play() const { return play_; }

    // `legs` must have measured the stages. The walk ends at whichever of `ends` is in the last node, if any is, and
    // from there takes the step `then`.
    void follow(const StagedPlay& staged, LegWalker& legs, std::span<const WalkGraph::Place> ends,
                std::optional<WalkGraph::Step> then = {});
    // Down any drops that it is on. False if it has no room to land.
    [[nodiscard]] bool come_to_rest();

private:
    // Along these steps from where it is, to `to_m` in the last node.
    void walk(std::span<const WalkGraph::Step> steps, Vec2 to_m);
    void arrive();
    [[nodiscard]] Waypoint& free_waypoint(bool is_taken);

    WalkGraph& walk_;
    const Zoning& zoning_;
    const PlayRules& rules_;
    WalkGraph::Place place_;
    PartyDeeds deeds_;
    Inventory held_;
    PartyRoute route_;
    Play play_;
};

}  // namespace deadfall
