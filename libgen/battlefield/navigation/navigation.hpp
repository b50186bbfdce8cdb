#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libgen/battlefield/map.hpp"
#include "libgen/terrain/routes.hpp"

// The game's navigation grid: where troops can go, given the terrain, forests, props, structures, gates and rafts.
// Every question about a route is put to it, so that no two commands can disagree.
namespace deadfall {

struct Battlefield;
struct Mission;
struct NavGrid;
struct UnitType;

namespace limits {
// The cells that a map's roads, forests, props and structures cover, each counted apart.
inline constexpr std::size_t obstacle_cells = 150'000'000;
}  // namespace limits

// What a type of unit can do that bears on where it can go. The default can do everything.
struct TroopClass {
    bool enters_forests = true;
    bool rides_rafts = true;
    bool breaks_structures = true;
    auto operator<=>(const TroopClass&) const = default;
};

[[nodiscard]] TroopClass troop_class_of(const UnitType& unit);

// Who is moving. The default has no side, so no structure stops it for good: what it cannot reach, nobody can.
struct Mover {
    TroopClass troop;
    // Its owner and that owner's allies. Their gates open for it, and their other structures bar it for good.
    // Anyone else's can be broken down, and so only delay it.
    std::vector<int> side;
    bool ai = false;  // an AI never takes a raft
    auto operator<=>(const Mover&) const = default;
};

// A troop is at a place once it is within `radius_m` of `at`.
struct Destination {
    Vec2 at;
    double radius_m = 0;
};

// What keeps a troop out of a cell.
struct Barrier {
    enum class Kind : std::uint8_t { Edge, Hole, Water, Mountain, HillSlope, SteepGround, Forest, Prop, Structure };
    Kind kind = Kind::Edge;
    std::string what;     // for a sentence: "a river", "a forest", "the prop `ruins`", "player 2's `wall_segment`"
    std::string pointer;  // to the river, forest, prop or structure in its file; else empty
    int owner_id = neutral_owner;  // of a structure
    Vec2 at;
};

struct March {
    Route route;
    std::optional<Barrier> breach;  // the first enemy structure that it breaks through, where no way leads round
};

// A stretch of the map that one Mover can get all over.
using AreaId = Id<struct AreaTag>;

// The grid as one Mover finds it.
class Reachability {
public:
    Reachability(const NavGrid& grid, Mover mover);

    // Not valid() where the mover can never be. An enemy's structure lies in the area round it.
    [[nodiscard]] AreaId area_at(Vec2 point) const;
    // In order of id.
    [[nodiscard]] std::vector<AreaId> areas_at(Destination place) const;
    // Not valid() where the mover can stand nowhere in the place.
    [[nodiscard]] AreaId largest_area_at(Destination place) const;
    [[nodiscard]] std::size_t cells_in(AreaId area) const { return area_cells_[area.index()]; }
    [[nodiscard]] std::size_t area_count() const { return area_cells_.size(); }
    [[nodiscard]] bool joins(Destination from, Destination to) const;

    // The cells that it can stand on as the map starts, with every structure whole, for the functions of routes.hpp.
    [[nodiscard]] OpenCells open_cells() const;
    // Those, and the cells of the structures that it can break down.
    [[nodiscard]] OpenCells passable_cells() const;
    // Why it cannot stand there as the map starts. Nothing if it can.
    [[nodiscard]] std::optional<Barrier> barrier_at(Vec2 point) const;
    // The point itself if it can stand there, or else the open cell that a troop put there walks out to.
    [[nodiscard]] std::optional<Vec2> way_out(Vec2 point) const;

    // What cuts one place off from the other: a forest, prop or structure if clearing those would open a way, and
    // else the thinnest terrain between them. Nothing if they are joined. It searches cell by cell, so ask once for
    // each pair of areas.
    [[nodiscard]] std::optional<Barrier> barrier_between(Destination from, Destination to) const;

    // The shortest way on foot. Nothing if there is none, or only one by raft.
    [[nodiscard]] std::optional<March> march(Destination from, Destination to, double clearance_m = 0) const;

private:
    [[nodiscard]] bool is_on_side(int owner_id) const;
    [[nodiscard]] bool takes_rafts() const { return mover_.troop.rides_rafts && !mover_.ai; }

    const NavGrid* grid_;
    Mover mover_;
    // These four have an entry for each of the grid's zones.
    std::vector<std::uint8_t> open_;
    std::vector<std::uint8_t> breakable_or_open_;
    std::vector<AreaId> area_of_zone_;
    std::vector<AreaId> open_area_of_zone_;  // the areas that it would have with no raft and nothing broken down
    std::vector<std::size_t> area_cells_;
};

// An entry of `rafts` as the game takes it.
struct RaftCrossing {
    enum class Fault : std::uint8_t { None, NoRiver, NarrowRiver, NoLanding };
    Fault fault = Fault::None;  // the game drops one that has any
    std::array<Vec2, 2> landings;
};

// What a mission adds to its map.
struct Deployment {
    std::vector<Structure> buildings;
    std::vector<Vec2> troop_starts;  // of starting units and waves
};

[[nodiscard]] Deployment deployment_of(const Mission& mission, const MapFrame& frame);

// Copies share one grid, and may be used from several threads at once. The ground must outlive them all.
class Navigation {
public:
    // Throws GroundLimitError if the map's roads, forests, props and structures cover too many cells between them.
    explicit Navigation(const Battlefield& battlefield, const Deployment& deployment = {});
    // Terrain with nothing on it.
    explicit Navigation(const Ground& ground);

    [[nodiscard]] const Ground& ground() const;
    // Worked out on first use, in time that follows the number of obstacles and not of cells, and then kept.
    [[nodiscard]] const Reachability& of(const Mover& mover = {}) const;

    // Whether any troop can get there from a base, a spawn or the deployment. On a map with no bases, troops are also
    // taken to start in every large area.
    [[nodiscard]] bool troops_can_reach(Destination place) const;
    // What keeps them all out. Nothing if they can get there.
    [[nodiscard]] std::optional<Barrier> barrier_to(Destination place) const;

    // The ground round a building, from which troops attack it and on which those that it trains appear.
    [[nodiscard]] Destination surroundings_of(const Structure& building) const;
    // Where the game puts a troop of `spawns`: it moves one that is on blocked terrain or inside a building to the
    // first free cell of the square rings round it. Nothing if there is none within `spawn_shift_cells`.
    [[nodiscard]] std::optional<Vec2> spawn_place(Vec2 point) const;
    // One for each of the map's `rafts`.
    [[nodiscard]] std::span<const RaftCrossing> rafts() const;

private:
    struct Shared;
    void find_starts(const BattlefieldMap& map, const Deployment& deployment);

    std::shared_ptr<Shared> shared_;
};

inline constexpr int spawn_shift_cells = 12;

}  // namespace deadfall
