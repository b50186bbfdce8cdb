#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "libgen/dungeon/link_kind.hpp"
#include "libgen/dungeon/rooms.hpp"

// A dungeon as a designer would draw it on paper: rooms, and one line for each way between them.
namespace deadfall {

struct RoomGraph {
    // A room, or else a place between rooms where ways meet or something lies.
    struct Node {
        RoomId room;
        Square at;
        std::vector<std::string> things;  // "start", "key small", and any lock or special door that it is
    };
    struct Edge {
        std::size_t from = 0;
        std::size_t to = 0;
        bool one_way = false;            // at least until a shortcut is opened
        std::vector<std::string> marks;  // "stairs", "needs small", "secret": all that is met on it
    };

    std::vector<Node> nodes;  // the rooms first, in their order
    std::vector<Edge> edges;
};

[[nodiscard]] RoomGraph room_graph_of(const Dungeon& dungeon, const Rooms& rooms);

}  // namespace deadfall
