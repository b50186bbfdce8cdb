#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "deadfall/map.hpp"
#include "deadfall/simulation.hpp"

namespace deadfall::api {

// An owner that is not listed is a human with no allies.
struct Owner {
    int id = 1;
    int team = 0;  // equal teams above 0 are allies
    bool ai = false;
};

// By default, swordsmen.
struct TroopSetup {
    std::string id;
    int owner_id = 1;
    Point start;  // y is ignored
    int soldiers = 15;
    int health = 1000;
    double speed_m_s = 2.1;
};

struct Troop {
    enum class Pose : std::uint8_t { Standing, Marching, CrewPush, KnockedDown, Dead };

    std::string id;
    Point at;
    int health = 0;
    int soldiers = 0;
    Pose pose = Pose::Standing;
    bool stones_ready = false;  // Roll Stones is on offer to it
};

// An authored trap or a hill cache.
struct Trap {
    enum class Chevrons : std::uint8_t { None, HoldersColour, Red };

    std::string id;
    Point release;
    int owner_id = -1;  // -1 while the banner is undyed
    bool armed = true;
    bool spent = false;
    Chevrons chevrons = Chevrons::None;
    double pile_tip_share = 0;  // from 0 to 1 as the pile goes over its crib
};

struct Boulder {
    int number = 0;
    Point centre;
    double radius_m = 0;
    std::array<double, 4> orientation{0, 0, 0, 1};  // a quaternion: x, y, z, w
    bool settled = false;
    double sunk_share = 0;  // from 0 to 1 as the rubble sinks
};

// A battlefield's traps and caches, their boulders and some troops, in fixed steps of game time.
class DEADFALL_API RockfallSimulator {
public:
    // Throws Error unless the map is a battlefield.
    RockfallSimulator(const Map& map, const std::vector<TroopSetup>& troops, const std::vector<Owner>& owners = {});
    RockfallSimulator(RockfallSimulator&& other) noexcept;
    RockfallSimulator& operator=(RockfallSimulator&& other) noexcept;
    ~RockfallSimulator();

    // Each order takes effect at once and tells whether it was accepted. A refusal is also an event, with its
    // reason. Each throws Error for an unknown troop.
    bool move(const std::string& troop, Point to);
    bool stop(const std::string& troop);
    bool roll_stones(const std::string& troop);
    bool trigger(const std::string& trap);

    void step();
    // All since the last call. Places in them are world metres.
    [[nodiscard]] std::vector<Event> take_events();
    [[nodiscard]] double time_s() const;
    [[nodiscard]] std::vector<Troop> troops() const;
    [[nodiscard]] std::vector<Trap> traps() const;
    [[nodiscard]] std::vector<Boulder> boulders() const;

    // A snapshot, as JSON.
    [[nodiscard]] std::string save() const;
    // Throws Error, and changes nothing, unless the snapshot is sound and of this map, troops and owners.
    void restore(const std::string& snapshot);

private:
    struct Run;
    std::unique_ptr<Run> run_;
};

}  // namespace deadfall::api
