#pragma once

#include <optional>
#include <span>
#include <vector>

#include "libgen/generate/dungeon/dungeon_recipe.hpp"
#include "libgen/generate/dungeon/layout/excavation.hpp"
#include "libgen/generate/dungeon/layout/sketch.hpp"

// The second half of the layout engine: gives sketched rooms their shapes and squares, and their links tunnels. It
// serves a whole written flow, and each pattern of a drawn one.
namespace deadfall {

// Rooms and links that have been added to an excavation, to be dug together.
struct FlowPart {
    std::span<const SketchedRoom> rooms;  // those that are dug already stay as they are
    FlowLinkId first_link;
    std::size_t link_count = 0;
};

struct DigEffort {
    int rounds = 4;              // of drawing places for one room, before the rooms before it are dug again
    int choices = 1;             // the places that a round draws, of which the best is taken
    int backtracks = 1;          // for the whole part
    int longest = 12;            // of a tunnel between two rooms whose places are settled, in squares
    double squeeze = 0;          // from 0 to 1: favours smaller rooms and shorter corridors
    bool searches = false;       // for winding tunnels, where no plain one will do
    bool may_cross = false;      // over or under things, by way of another floor
    int pitch = 10;              // squares to a cell of the sketch
    std::optional<Cell> origin;  // where cell (0, 0) lies; with none, rooms only follow their neighbours
};

class Digger {
public:
    Digger(Excavation& site, const DungeonRecipe& recipe) : site_(site), recipe_(recipe) {}

    // Digs all of the part, or changes nothing.
    [[nodiscard]] bool dig(const FlowPart& part, const DigEffort& effort, Rng& rng);
    // After a failure: the room that was furthest on when it found no place.
    [[nodiscard]] FlowRoomId stuck() const { return stuck_; }

private:
    // A place for a room, and the ports by which one of its links would join it.
    struct RoomCandidate {
        const Stamp* stamp = nullptr;
        FlowLinkId link;
        Square corner;
        Port host_port;
        Port own_port;
        int cost = 0;
    };

    bool dig_room(FlowRoomId room);
    bool dig_first_room(FlowRoomId room);
    void find_links(FlowRoomId room);
    [[nodiscard]] const Stamp& draw_stamp(FlowRoomId id, double squeeze);
    [[nodiscard]] int draw_gap(const FlowLink& link, double squeeze);
    [[nodiscard]] std::optional<Side> draw_side(const DugRoom& host, Cell towards, bool strays);
    [[nodiscard]] std::optional<RoomCandidate> draw_candidate(FlowRoomId room, int round);
    [[nodiscard]] int cost_of(const RoomCandidate& candidate) const;
    bool commit(FlowRoomId room, const RoomCandidate& candidate, bool searches);
    bool dig_link(FlowLinkId id, bool searches);
    void finish_link(FlowLinkId id);
    [[nodiscard]] bool meets_another_lift(FlowRoomId host) const;
    [[nodiscard]] bool walls_in_a_room() const;

    Excavation& site_;
    const DungeonRecipe& recipe_;
    FlowPart part_;
    DigEffort effort_;
    Rng* rng_ = nullptr;
    FlowRoomId stuck_;
    std::vector<Cell> cells_;  // by room, for those of the part
    std::vector<Excavation::Checkpoint> marks_;
    std::vector<FlowRoomId> order_;
    // Of the room in hand: its links to dug rooms, led by the one that it is placed from, and where it should be.
    std::vector<FlowLinkId> links_;
    Cell target_;
    std::vector<RoomCandidate> candidates_;
    Tunnel tunnel_;
};

}  // namespace deadfall
