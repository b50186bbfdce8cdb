#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "deadfall/map.hpp"
#include "deadfall/simulation.hpp"

namespace deadfall::api {

struct Square {
    int x = 0;
    int floor = 0;
    int z = 0;
};

struct Party {
    Point feet;
    int floor = 0;
    bool crouched = false;
    bool busy = false;              // it has orders left
    std::vector<std::string> keys;  // the ids of those that it holds and has not spent
};

struct Lever {
    std::string id;
    Square at;
    bool down = false;
};

struct Lock {
    Square door;
    std::string key;    // empty where a lever works it
    std::string lever;  // empty where a key opens it
    bool open = false;  // its lever is right, the party has the key to keep, or a key has been spent on it
};

struct AmbushMember {
    std::string monster;
    Point feet;
    bool in_world = false;  // false while it waits in the shaft, unseen and out of the physics
};

struct Vent {
    enum class Grate : std::uint8_t { Shut, Off, Falling, OnFloor };

    std::string duct;
    Square foot;
    Grate grate = Grate::Shut;  // the one under the hole
    double grate_y_m = 0;
    std::vector<AmbushMember> ambush;
};

// A party, the vents and their ambushes, in fixed steps of game time. The party begins at the dungeon's start.
class DEADFALL_API DungeonSimulator {
public:
    // Throws Error unless the map is a dungeon.
    explicit DungeonSimulator(const Map& map);
    DungeonSimulator(DungeonSimulator&& other) noexcept;
    DungeonSimulator& operator=(DungeonSimulator&& other) noexcept;
    ~DungeonSimulator();

    // Orders are carried out in turn. One that proves impossible is an `order_refused` event.
    // The party fetches keys, spends them and throws levers as its way requires.
    void walk_to(Square square);
    // Forwards is from the first square of the duct's path. Throws Error for an unknown id.
    void crawl(const std::string& duct, bool forwards = true);
    // Walks to the lever, and throws it the other way. Throws Error for an unknown id.
    void throw_lever(const std::string& lever);
    // From the start, makes a shortest play that leaves the goal out of reach, which ends in a `party_stranded` event.
    // The order is refused if there is none.
    void play_stranding();
    // Drops every order.
    void stop();

    void step();
    // All since the last call.
    [[nodiscard]] std::vector<Event> take_events();
    [[nodiscard]] double time_s() const;
    [[nodiscard]] Party party() const;
    [[nodiscard]] std::vector<Vent> vents() const;
    [[nodiscard]] std::vector<Lever> levers() const;
    [[nodiscard]] std::vector<Lock> locks() const;

    // A snapshot, as JSON.
    [[nodiscard]] std::string save() const;
    // Throws Error, and changes nothing, unless the snapshot is sound and of this dungeon.
    void restore(const std::string& snapshot);

private:
    struct Run;
    std::unique_ptr<Run> run_;
};

}  // namespace deadfall::api
