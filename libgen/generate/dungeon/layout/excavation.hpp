#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "libgen/generate/dungeon/flow/flow.hpp"
#include "libgen/generate/dungeon/layout/rock_map.hpp"

// A flow while it is being given its places. Each room and tunnel keeps a wall between itself and all else, so the
// dungeon's graph is exactly the flow's.
namespace deadfall {

struct DugRoom {
    const Stamp* stamp = nullptr;  // null until it is dug
    Square corner;
    std::array<std::uint64_t, 4> ports{};  // those that are still free

    [[nodiscard]] bool is_dug() const { return stamp != nullptr; }
    [[nodiscard]] Cell size() const { return {stamp->outline.width, stamp->outline.depth}; }
    [[nodiscard]] Cell centre() const { return cell_of(corner) + Cell{size().x / 2, size().z / 2}; }
    [[nodiscard]] Square heart() const { return corner + stamp->heart; }
    // The room's own square at a port, and with `out` above 0 those in line outside it. The door is 1 out.
    [[nodiscard]] Square at(Port port, int out = 0) const {
        return corner + stamp->outline.port_square(port.side, port.at) + four_steps[port.side] * out;
    }
};

// The squares between two rooms' boxes, along x and z added up.
[[nodiscard]] inline int gap_between(const DugRoom& one, const DugRoom& other) {
    const Cell ahead = cell_of(other.corner) - cell_of(one.corner) - one.size();
    const Cell behind = cell_of(one.corner) - cell_of(other.corner) - other.size();
    return std::max({0, ahead.x, behind.x}) + std::max({0, ahead.z, behind.z});
}

// The way that one link takes.
struct Tunnel {
    bool is_dug = false;
    bool is_branch = false;  // it leaves the side of a corridor, and so has no `exit`
    Port exit;               // of the link's `from`
    Port entry;              // of its `to`: where a drop lands
    // From the square after the first door to the one before the last, or to a drop's hole. Between corners on
    // different floors lies a flight of stairs, or a duct's shaft. Empty where the two rooms share a wall.
    std::vector<Square> corners;
    Tile first_door = Tile::Door;  // Tile::Corridor makes an open arch
    Tile last_door = Tile::Door;
};

// Calls `visit(box, is_flight)` for boxes that together cover a tunnel between its doors.
template <typename Visit>
void for_each_stretch(std::span<const Square> corners, int width, Visit visit) {
    const Cell before{(width - 1) / 2, (width - 1) / 2};
    const Cell after{width / 2, width / 2};
    if (corners.size() == 1) visit(SquareBox{corners[0].floor, cell_of(corners[0]), cell_of(corners[0])}, false);
    for (std::size_t index = 1; index < corners.size(); ++index) {
        const Square from = corners[index - 1];
        const Square to = corners[index];
        const Cell min{std::min(from.x, to.x), std::min(from.z, to.z)};
        const Cell max{std::max(from.x, to.x), std::max(from.z, to.z)};
        const Cell lengthways = from.x == to.x ? Cell{0, 1} : Cell{1, 0};
        if (from.floor != to.floor) {
            for (const Square end : {from, to}) {
                visit(SquareBox{end.floor, cell_of(end), cell_of(end)}, false);
                if (min != max) visit(SquareBox{end.floor, min + lengthways, max - lengthways}, true);
            }
            continue;
        }
        const Cell sideways{lengthways.z, lengthways.x};
        visit(SquareBox{to.floor, min - sideways * before.x, max + sideways * after.x}, false);
        const bool turns = index + 1 < corners.size() && corners[index + 1].floor == to.floor;
        if (turns && width > 1) visit(SquareBox{to.floor, cell_of(to) - before, cell_of(to) + after}, false);
    }
}

class Excavation {
public:
    Excavation(Cell size, int floors, int flight_squares) : rock_(size, floors), flight_squares_(flight_squares) {}

    // Rooms and links are added with add(), which keeps their places in step.
    Flow flow;

    void reserve(std::size_t rooms);
    FlowRoomId add(FlowRoom room);
    FlowLinkId add(FlowLink link);

    [[nodiscard]] const DugRoom& operator[](FlowRoomId room) const { return rooms_[room.index()]; }
    [[nodiscard]] const Tunnel& operator[](FlowLinkId link) const { return tunnels_[link.index()]; }
    [[nodiscard]] const RockMap& rock() const { return rock_; }
    // Between the ends of a flight of stairs.
    [[nodiscard]] int flight_squares() const { return flight_squares_; }

    // The stamp must fit there.
    void dig(FlowRoomId room, const Stamp& stamp, Square corner);
    // Both rooms must be dug, and the tunnel's squares free.
    void dig(FlowLinkId id, const Tunnel& tunnel);

    struct Checkpoint {
        std::size_t rock = 0;
        std::size_t steps = 0;
        std::size_t rooms = 0;
        std::size_t links = 0;
        std::size_t used_up = 0;
    };
    [[nodiscard]] Checkpoint mark() const {
        return {rock_.mark(), steps_.size(), rooms_.size(), tunnels_.size(), flow.used_up.size()};
    }
    // Takes back all that was dug or added since the mark.
    void undo(Checkpoint mark);
    // Takes back these rooms and their tunnels, whenever they were dug. They stay in the flow. Marks no longer hold.
    void fill_in(std::span<const FlowRoomId> rooms);

    // The box round all that is dug, and on the floor of the highest.
    [[nodiscard]] SquareBox bounds() const;
    void confine(Cell min, Cell max) { rock_.confine(min, max); }

private:
    // One room or one tunnel that was dug, and for a tunnel the ports that its two sides had before.
    struct DigStep {
        FlowRoomId room;
        FlowLinkId link;
        std::uint64_t exit_ports = 0;
        std::uint64_t entry_ports = 0;
    };

    RockMap rock_;
    int flight_squares_;
    std::vector<DugRoom> rooms_;
    std::vector<Tunnel> tunnels_;
    std::vector<DigStep> steps_;
};

}  // namespace deadfall
