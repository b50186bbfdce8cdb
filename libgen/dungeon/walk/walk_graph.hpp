#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "libgen/dungeon/walk/free_space.hpp"
#include "libgen/dungeon/walk/walk_map.hpp"

namespace deadfall {

// Exactly where a disc can go. A square with no furniture near it is one node. Any other has a node for each
// connected part of its free space, worked out when it is first met. Locks are left to the caller.
// The map and the obstacles must outlive it.
class WalkGraph {
public:
    using Node = std::uint32_t;

    struct Place {
        Node node = 0;
        Vec2 at_m;
    };

    struct Step {
        Place to;     // where the disc arrives
        Vec2 from_m;  // and where it leaves the node before: the same point, on foot
        LinkKind kind = LinkKind::Walk;
        // These are the link's, where the step follows one.
        std::uint32_t index = 0;
        bool forwards = true;
        bool sound = true;
        bool wrong_side = false;
    };

    // With no radius, furniture is ignored.
    WalkGraph(const WalkMap& map, const Obstacles& obstacles, std::optional<double> radius_m);

    [[nodiscard]] const WalkMap& map() const { return *map_; }
    [[nodiscard]] const Obstacles& obstacles() const { return *obstacles_; }
    [[nodiscard]] double radius_m() const { return radius_m_.value_or(0); }
    // Grows as squares are worked out.
    [[nodiscard]] std::size_t node_count() const { return first_part_ + part_owners_.size(); }
    [[nodiscard]] bool is_whole_square(Node node) const { return node < first_part_; }
    [[nodiscard]] WalkMap::Index square_of(Node node) const;

    [[nodiscard]] std::optional<Place> place_at(Square square, Vec2 point);
    [[nodiscard]] std::optional<Place> centre(Square square);
    // The centre, or where that is taken, a place in each part of the square.
    [[nodiscard]] std::vector<Place> places(Square square);
    // The one place where the party is put down: the centre, or else the nearest that has a way out.
    [[nodiscard]] std::optional<Place> landing(Square square);
    // Where the end of a link can be entered or left.
    [[nodiscard]] std::vector<Place> entries(const WalkMap::LinkEnd& end);
    // Whether the square is one node, with its own index for a number.
    [[nodiscard]] bool is_bare(WalkMap::Index square) { return !radius_m_ || clutter_on(square) == nullptr; }
    // The square's node, unless furniture leaves it several or none.
    [[nodiscard]] std::optional<Node> only_node(WalkMap::Index square);
    // A place well inside the node.
    [[nodiscard]] Vec2 inside(Node node);

    // Replaces the contents of `steps`. Backwards, they are the steps into the node, turned round.
    void steps_from(Node node, std::vector<Step>& steps, Direction direction = Direction::Forwards);
    // Appends a clear path between two points of a node, ending with `to`.
    void add_path(Node node, Vec2 from, Vec2 to, std::vector<Vec2>& path);
    // What a disc on this square has to keep clear of, out to `reach_m` beyond it. Ducts and stairs are open.
    [[nodiscard]] std::vector<Obstacle> obstacles_round(Square square, double reach_m) const;

private:
    struct Cluttered {
        WalkMap::Index square = 0;
        Node first = 0;
        FreeSpace space;
    };

    struct Crossing {
        Node node = 0;
        double from_m = 0;
        double to_m = 0;
    };

    const Cluttered* clutter_on(WalkMap::Index square);
    void find_crossings(WalkMap::Index square, std::size_t side, std::vector<Crossing>& crossings);
    [[nodiscard]] Vec2 point_on_side(Square square, std::size_t side, double from_m, double to_m) const;
    void add_side_steps(Node node, Square at, std::size_t side, std::vector<Step>& steps);
    void add_link_steps(Node node, const WalkMap::Link& link, std::vector<Step>& steps);

    const WalkMap* map_;
    const Obstacles* obstacles_;
    std::optional<double> radius_m_;
    Node first_part_;
    std::vector<std::uint32_t> kinds_;  // by square: not met, bare, or a place in `cluttered_`
    std::deque<Cluttered> cluttered_;
    std::vector<std::uint32_t> part_owners_;  // by part: its place in `cluttered_`
    std::vector<Obstacle> found_;
    std::vector<Crossing> near_;
    std::vector<Crossing> far_;
};

}  // namespace deadfall
