#pragma once

#include <cstdint>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

namespace deadfall {

struct Obstacle {
    Footprint box;
    FurnitureId piece;  // not valid for rock
};

// A disc of this radius has a hair to spare wherever a body of that width has an exact fit.
constexpr double passing_radius_m(double width_m) { return (width_m - fit_tolerance_m) / 2; }

// Whether a disc can go in a straight line from one point to another without touching the box.
[[nodiscard]] bool passes(Footprint box, Vec2 from, Vec2 to, double radius_m);

// The rock of a dungeon and the furniture that is too high to step on, found by place. The dungeon must outlive this.
class Obstacles {
public:
    explicit Obstacles(const Dungeon& dungeon);

    [[nodiscard]] const Dungeon& dungeon() const { return *dungeon_; }

    // Each appends what lies on the squares under `area`, once. Beyond the map is rock.
    void add_furniture(int floor, Footprint area, std::vector<Obstacle>& found) const;
    void add_furniture(int floor, SquareRange range, std::vector<Obstacle>& found) const;
    void add_rock(int floor, Footprint area, std::vector<Obstacle>& found) const;
    [[nodiscard]] std::vector<Obstacle> within(int floor, Footprint area) const;

    [[nodiscard]] bool is_clear(int floor, Vec2 from, Vec2 to, double radius_m) const;

private:
    // One piece on one square. The entries of a square form a list that ends at 0.
    struct Entry {
        FurnitureId piece;
        std::uint32_t next = 0;
        Cell first;  // of the squares that the piece lies on
    };

    const Dungeon* dungeon_;
    SquareGrid<std::uint32_t> heads_;
    std::vector<Entry> entries_;
    mutable std::vector<Obstacle> scratch_;
};

}  // namespace deadfall
