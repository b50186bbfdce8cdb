#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

// Routes in metres, on which the party clears every wall and piece of furniture.
namespace deadfall {

enum class Move : std::uint8_t { Walk, Crawl, Climb, Lift };

struct Waypoint {
    Vec3 at_m;               // of the party's feet; a crawl runs at the level of the floor that it is in
    int floor = 0;           // the loft too
    Move move = Move::Walk;  // how the party gets here, in a straight line from the waypoint before
    DuctId duct;             // valid for a crawl or a climb
    KeyId key;               // valid where one is picked up here
    bool door = false;       // a door is opened here
};

using PartyRoute = std::vector<Waypoint>;

[[nodiscard]] double length_m(const PartyRoute& route);

// Where the party is and what it carries.
struct PartyPlace {
    Vec2 at_m;
    int floor = 0;
    std::vector<KeyId> keys;
};

// Finds routes in one dungeon, which must outlive it. To reach a square is to stand on its centre, or where
// furniture is in the way of that, anywhere on it.
class Router {
public:
    explicit Router(const Dungeon& dungeon);
    Router(const Router&) = delete;
    Router& operator=(const Router&) = delete;
    ~Router();

    // Nothing if the party has no room to stand there.
    [[nodiscard]] std::optional<PartyPlace> place_on(Square square);
    // Each route starts with where the party stands, fetches any keys that it needs, and moves `party` to its
    // end. Where there is no way, `party` stays as it was.
    [[nodiscard]] std::optional<PartyRoute> walk_to(PartyPlace& party, Square to);
    // To one end of a sound duct, and through it to the other: from the first square of its path if `forwards`.
    [[nodiscard]] std::optional<PartyRoute> crawl_through(PartyPlace& party, DuctId duct, bool forwards);

private:
    struct State;
    std::unique_ptr<State> state_;
};

// From the start to the goal, or nothing if there is no way.
[[nodiscard]] std::optional<PartyRoute> route_to_goal(const Dungeon& dungeon);

}  // namespace deadfall
