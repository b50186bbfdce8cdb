#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libgen/dungeon/walk/waypoint.hpp"

// Plays in metres, on which the party clears every wall and piece of furniture.
namespace deadfall {

// What a party has done that lasts.
struct PartyDeeds {
    std::vector<KeyId> keys;       // that it has taken, spent or not
    std::vector<LockId> spent_on;  // the locks that have each used up a key
    std::vector<LeverId> levers_down;
    std::vector<SpecialDoorId> shortcuts;  // that it has opened

    // Gives the position that the lever is left in.
    LeverPosition throw_lever(LeverId lever);
    // The ids of the keys that have been taken and not spent.
    [[nodiscard]] std::vector<std::string> keys_in_hand(const Dungeon& dungeon) const;
    // Whether the lock would let the party by without using up a key.
    [[nodiscard]] bool opens(const Dungeon& dungeon, LockId lock) const;
};

struct PartyPlace {
    Vec2 at_m;
    int floor = 0;
    PartyDeeds deeds;
};

// Finds routes in one dungeon, which must outlive it. To reach a square is to stand on its centre, or where
// furniture is in the way of that, anywhere on it.
class Router {
public:
    // For a party that begins on `start`.
    Router(const Dungeon& dungeon, Square start);
    Router(const Router&) = delete;
    Router& operator=(const Router&) = delete;
    ~Router();

    // Nothing if the party has no room to stand there.
    [[nodiscard]] std::optional<PartyPlace> start() const;
    // Each route starts with where the party stands, and moves `party` to its end. Where there is no way, `party`
    // stays as it was. The route to the goal is the shortest play. Any other fetches keys and throws levers only if
    // its way is shut without them.
    [[nodiscard]] std::optional<PartyRoute> walk_to(PartyPlace& party, Square to);
    // To one end of a sound duct, and through it to the other: from the first square of its path if `forwards`.
    [[nodiscard]] std::optional<PartyRoute> crawl_through(PartyPlace& party, DuctId duct, bool forwards);
    // Whether the last route is known to be the shortest play there.
    [[nodiscard]] bool was_shortest() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

struct GoalRoute {
    PartyRoute route;
    bool shortest = true;  // false where there were too many orders of play to be sure
};

// The shortest play in metres, or nothing if no play reaches the goal.
[[nodiscard]] std::optional<GoalRoute> shortest_play(const Dungeon& dungeon);
// Just its route.
[[nodiscard]] std::optional<PartyRoute> route_to_goal(const Dungeon& dungeon);
// The squares of the play with the fewest steps, past any furniture, in order; a duct's rock is among them. It is
// many times quicker to find. Empty if no play reaches the goal.
[[nodiscard]] std::vector<Square> squares_to_goal(const Dungeon& dungeon);

}  // namespace deadfall
