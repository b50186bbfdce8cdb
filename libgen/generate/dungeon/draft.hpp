#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "libgen/generate/dungeon/stamp.hpp"

// One floor while it is being laid out. Whatever is added keeps a wall between itself and everything else, and
// joins only what it is meant to join, so the floor's graph is exactly the one that was asked for.
namespace deadfall {

// A room, or a straight run of corridor: something that further ways can lead from.
struct Piece {
    Cell corner;
    Outline outline;
    const Stamp* stamp = nullptr;  // null for a corridor
    int zone = 0;                  // how many of the floor's locks lie before it
    int steps = 0;                 // roughly how far it is from the lift
    std::size_t parent = 0;        // what a room was reached from
    int ways = 0;                  // in or out
    // A bit for each network of corridors and doors that it opens on, or is part of. Far networks may share a bit.
    std::uint64_t networks = 0;
    std::uint64_t parent_networks = 0;  // as they were before it
    bool closed = false;                // no more ways may be added

    [[nodiscard]] bool is_room() const { return stamp != nullptr; }
    [[nodiscard]] Cell centre() const { return corner + Cell{outline.width / 2, outline.depth / 2}; }
};

struct Port {
    Side side = 0;
    int at = 0;
};

// The way from a port to a new room: a single door, or a corridor of up to three legs with a door at each end.
struct Link {
    struct Leg {
        Side heading = 0;
        int length = 0;
    };
    std::array<Leg, 3> legs{};
    std::size_t leg_count = 0;
    Tile first_door = Tile::Door;  // Tile::Corridor makes an open arch
    Tile last_door = Tile::Door;
};

class Draft {
public:
    Draft(int width, int depth);

    // Each of these three either succeeds or changes nothing. A new room is the last of pieces().
    [[nodiscard]] bool place_first(const Stamp& stamp, Cell corner);
    // `entry` is a port on the side of the stamp that faces the end of the link.
    [[nodiscard]] bool attach(std::size_t host, Port exit, const Link& link, const Stamp& stamp, int entry, int zone);
    // Closes a loop from a room, with a corridor of at most `longest` squares. Two pieces that open on the same
    // network are not joined, since that would add no real way round.
    [[nodiscard]] bool join(std::size_t from, std::size_t to, int longest, Tile door);

    struct Mark {
        std::size_t pieces = 0;
        std::size_t cuts = 0;
        std::size_t changes = 0;
    };
    [[nodiscard]] Mark mark() const { return {pieces_.size(), cuts_.size(), changes_.size()}; }
    // Takes back the rooms attached since the mark. There must have been no join() since.
    void undo(Mark mark);

    [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
    void close(std::size_t piece) { pieces_[piece].closed = true; }
    // The square just outside a port, where its door goes.
    [[nodiscard]] Cell door_of(std::size_t piece, Port port) const {
        return pieces_[piece].corner + pieces_[piece].outline.port_square(port.side, port.at) + four_steps[port.side];
    }
    // Whether the square past that door is free, which any way out of the port needs.
    [[nodiscard]] bool is_open_beyond(std::size_t piece, Port port) const;
    [[nodiscard]] Grid<Tile> tiles() const;

private:
    struct Cut {
        Cell min;
        Cell max;
        Tile tile;
    };
    // Words of blocked_ whose earlier values are the last of saved_.
    struct Change {
        std::size_t first;
        std::size_t count;
    };
    // The corners of a corridor, some of which may coincide.
    using Corners = std::array<Cell, 4>;

    [[nodiscard]] std::size_t word_of(Cell cell) const;
    [[nodiscard]] std::uint64_t blocked_from(std::size_t word, int x) const;
    [[nodiscard]] bool is_free(Cell from, Cell to) const;
    [[nodiscard]] bool fits(const Stamp& stamp, Cell corner) const;
    template <typename RowBits>
    void block(Cell corner, Cell size, RowBits row_bits);
    [[nodiscard]] std::uint64_t network_from(const Piece& piece);
    void cut_door(Cell square, Tile tile);
    void cut_corridor(Cell from, Cell to, const Piece& reached_from);
    void add_room(const Piece& room);
    [[nodiscard]] std::optional<Corners> route(std::size_t from, Port exit, std::size_t to, Port entry) const;

    int width_;
    int depth_;
    std::vector<std::uint64_t> blocked_;  // open squares and their walls, in strips one word wide
    std::vector<std::uint64_t> saved_;
    unsigned networks_ = 0;
    std::vector<Change> changes_;
    std::vector<Piece> pieces_;
    std::vector<Cut> cuts_;
};

}  // namespace deadfall
