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
    bool busy = false;  // it has orders left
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
    void walk_to(Square square);
    // Forwards is from the first square of the duct's path. Throws Error for an unknown id.
    void crawl(const std::string& duct, bool forwards = true);
    // Drops every order.
    void stop();

    void step();
    // All since the last call.
    [[nodiscard]] std::vector<Event> take_events();
    [[nodiscard]] double time_s() const;
    [[nodiscard]] Party party() const;
    [[nodiscard]] std::vector<Vent> vents() const;

    // A snapshot, as JSON.
    [[nodiscard]] std::string save() const;
    // Throws Error, and changes nothing, unless the snapshot is sound and of this dungeon.
    void restore(const std::string& snapshot);

private:
    struct Run;
    std::unique_ptr<Run> run_;
};

}  // namespace deadfall::api
