#pragma once

#include <map>
#include <string>

#include "libgen/dungeon/play/dungeon_proof.hpp"
#include "libgen/dungeon/walk/tracing.hpp"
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

    [[nodiscard]] const std::optional<Stranding>& stranding();
    // Stands the party at its start, with only the keys that it began with. Its orders are left as they are.
    void put_at_start(PartyState& party) const;

    const Dungeon& dungeon;
    PartyStart start;
    Plan plan;
    Router router;
    std::optional<PartyPlace> start_place;  // nothing where the party has no room there
    WalkMap map;
    Obstacles obstacles;
    std::vector<Id<PlannedVent>> vents_by_duct;
    std::vector<std::vector<std::size_t>> ambushes_by_room;  // as places in the plan's vents
    std::map<double, Paths> hunters_paths;                   // by width
    std::size_t squares_searched = 0;

private:
    bool knows_stranding_ = false;
    std::optional<Stranding> stranding_;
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
// False once nothing more will happen at this vent until the party comes into its room.
[[nodiscard]] bool advance(const VentTurn& turn, std::size_t vent);
// Takes the grate of this duct's vent off or puts it back, as the party's climb requires.
void set_grate(const VentTurn& turn, DuctId duct);
// Forgets all but where the members are, and works the rest out from that.
void recover(const VentTurn& turn);
}  // namespace vent_ambush

}  // namespace deadfall
