#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "libgen/dungeon/walk/obstacles.hpp"

namespace deadfall {

// Everywhere within a rectangle that the centre of a disc can be, among boxes, exactly.
//
// Each box, grown by the radius, has rounded corners. The rectangle is cut along x wherever an outline starts,
// ends or meets another, so that between two cuts the free space is a stack of slots, each bounded by one outline
// below and one above. Slots that meet at a cut belong to one connected part. It is a vertical decomposition,
// with arcs among its edges.
class FreeSpace {
public:
    // A stretch of the rectangle's border that the disc's centre can cross.
    struct Portal {
        std::size_t side = 0;  // as in four_steps
        double from_m = 0;     // along that side
        double to_m = 0;
        std::size_t part = 0;
    };

    FreeSpace(Footprint area, std::span<const Obstacle> obstacles, double radius_m);

    [[nodiscard]] std::size_t part_count() const { return part_count_; }
    [[nodiscard]] const std::vector<Portal>& portals() const { return portals_; }
    [[nodiscard]] std::optional<std::size_t> part_at(Vec2 point) const;
    // A point inside the part: of the middles of its slots, the one nearest to `wanted`.
    [[nodiscard]] Vec2 spot(std::size_t part, Vec2 wanted) const;
    // Appends the corners of a clear path between two points of one part, and then `to`.
    void add_path(Vec2 from, Vec2 to, std::vector<Vec2>& path) const;

private:
    static constexpr int border = -1;

    struct Slot {
        double from_x = 0;
        double to_x = 0;
        int below = border;  // the boxes whose outlines bound it
        int above = border;
        std::size_t part = 0;
    };

    struct Stretch {
        double low = 0;
        double high = 0;
    };

    [[nodiscard]] std::vector<double> cuts() const;
    void add_crossings(Footprint a, Footprint b, std::vector<double>& cuts) const;
    void add_cut(Vec2 point, std::vector<double>& cuts) const;
    void add_slots(double from_x, double to_x);
    void find_parts();
    void find_portals();
    [[nodiscard]] Stretch outline(int box, double x) const;
    [[nodiscard]] Stretch stretch(const Slot& slot, double x) const;
    [[nodiscard]] Vec2 middle(const Slot& slot, double x) const;
    [[nodiscard]] Stretch shared(const Slot& left, const Slot& right) const;
    [[nodiscard]] std::optional<std::size_t> slot_at(Vec2 point) const;
    [[nodiscard]] std::vector<std::size_t> slots_between(std::size_t from, std::size_t to) const;
    void cross_slot(const Slot& slot, Vec2 from, Vec2 to, int depth, std::vector<Vec2>& path) const;

    Footprint area_;
    double radius_m_;
    std::vector<Footprint> boxes_;
    std::vector<Slot> slots_;                        // by x, and then by z
    std::vector<std::array<std::size_t, 2>> joins_;  // slots that meet, the left one first
    std::vector<Portal> portals_;
    std::size_t part_count_ = 0;
};

}  // namespace deadfall
