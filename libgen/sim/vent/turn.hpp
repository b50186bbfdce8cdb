#pragma once

#include <map>
#include <string>

#include "libgen/dungeon/walk/way_search.hpp"
#include "libgen/sim/vent/sim.hpp"

// What the parts of the vent simulator share.
namespace deadfall {

// All that does not change in a run, and the route finders' memory.
struct VentWorld {
    VentWorld(const Dungeon& played, PartyStart party_start);

    struct Paths {
        Paths(const WalkMap& map, const Obstacles& obstacles, double radius_m)
            : graph(map, obstacles, radius_m), search(graph) {}
        WalkGraph graph;
        WaySearch search;
    };

    const Dungeon& dungeon;
    PartyStart start;
    Plan plan;
    std::vector<DuctFault> faults;
    Router router;
    std::optional<PartyPlace> start_place;  // nothing where the party has no room there
    WalkMap map;
    Obstacles obstacles;
    std::map<double, Paths> hunters_paths;  // by width
    std::size_t squares_searched = 0;
};

struct VentTurn {
    VentWorld& world;
    VentSimState& state;
    std::vector<Event>& events;

    void tell(std::string type, Json fields) const {
        events.push_back({state.tick, std::move(type), std::move(fields)});
    }
    [[nodiscard]] const std::string& id_of(DuctId duct) const { return world.dungeon.ducts[duct.index()].id; }
};

namespace vent_party {
void move(const VentTurn& turn);
// Takes up the first order that can be carried out, if none is under way.
void start_order(const VentTurn& turn);
void stop(const VentTurn& turn);
// Whether the party is on the rungs between this vent's foot and the floor over it.
[[nodiscard]] bool climbs(const VentWorld& world, const PartyState& party, const PlannedVent& vent);
}  // namespace vent_party

namespace vent_ambush {
// With its grate shut, and any ambush that fits waiting over it.
[[nodiscard]] VentState untouched(const VentWorld& world, const PlannedVent& vent);
void advance(const VentTurn& turn, std::size_t vent);
// Takes each grate off or puts it back, as the party's climb requires.
void set_grates(const VentTurn& turn);
// Forgets all but where the members are, and works the rest out from that.
void recover(const VentTurn& turn);
}  // namespace vent_ambush

}  // namespace deadfall
