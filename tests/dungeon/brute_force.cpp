#include "tests/dungeon/brute_force.hpp"

namespace deadfall::test {
namespace {

constexpr double farthest_asked_m = 0.5;

struct Box {
    double x = 0;
    double z = 0;
    double half_x = 0;
    double half_z = 0;

    [[nodiscard]] double distance_to(double to_x, double to_z) const {
        const double beyond_x = std::fabs(to_x - x) - half_x;
        const double beyond_z = std::fabs(to_z - z) - half_z;
        return std::sqrt((beyond_x > 0 ? beyond_x * beyond_x : 0) + (beyond_z > 0 ? beyond_z * beyond_z : 0));
    }
};

std::vector<Box> boxes_on(const Dungeon& dungeon, int floor) {
    const double side_m = dungeon.square_m;
    std::vector<Box> boxes;
    for (int z = 0; z < dungeon.depth(); ++z) {
        for (int x = 0; x < dungeon.width(); ++x) {
            if (is_open(dungeon.tile({x, floor, z}))) continue;
            boxes.push_back({(x + 0.5) * side_m, (z + 0.5) * side_m, side_m / 2, side_m / 2});
        }
    }
    for (const Furniture& piece : dungeon.furniture) {
        if (piece.at.floor != floor) continue;
        boxes.push_back({(piece.at.x + 0.5) * side_m + piece.offset_m.x, (piece.at.z + 0.5) * side_m + piece.offset_m.z,
                         piece.size_m.x / 2, piece.size_m.z / 2});
    }
    return boxes;
}

int steps_in(double length_m) { return static_cast<int>(std::lround(length_m / Lattice::pitch_m)); }

}  // namespace

double clearance_m(const Dungeon& dungeon, int floor, Vec2 point) {
    double least_m = farthest_asked_m;
    for (const Box& box : boxes_on(dungeon, floor)) least_m = std::min(least_m, box.distance_to(point.x, point.z));
    return least_m;
}

Lattice::Lattice(const Dungeon& dungeon) : columns_(steps_in(dungeon.width() * dungeon.square_m)) {
    const int rows = steps_in(dungeon.depth() * dungeon.square_m);
    clearances_m_.assign(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows), -1);
    const auto index_of = [&](Square at) {
        return steps_in(dungeon.centre_m(at).z) * columns_ + steps_in(dungeon.centre_m(at).x);
    };
    start_ = index_of(dungeon.start);
    goal_ = index_of(dungeon.goal);
    // The map's rim is rock, and is left at -1 so that no flood enters it.
    const int rim = steps_in(dungeon.square_m);
    double* cells = clearances_m_.data();
    for (int z = rim; z <= rows - rim; ++z) {
        for (int x = rim; x <= columns_ - rim; ++x) cells[z * columns_ + x] = farthest_asked_m;
    }
    for (const Box& box : boxes_on(dungeon, 0)) {
        const int last_z = std::min(steps_in(box.z + box.half_z + farthest_asked_m), rows - rim);
        const int last_x = std::min(steps_in(box.x + box.half_x + farthest_asked_m), columns_ - rim);
        for (int z = std::max(steps_in(box.z - box.half_z - farthest_asked_m), rim); z <= last_z; ++z) {
            for (int x = std::max(steps_in(box.x - box.half_x - farthest_asked_m), rim); x <= last_x; ++x) {
                const double apart_m = box.distance_to(x * pitch_m, z * pitch_m);
                if (apart_m < cells[z * columns_ + x]) cells[z * columns_ + x] = apart_m;
            }
        }
    }
}

bool Lattice::joins(double least_clearance_m, int neighbours) const {
    const int steps[] = {1, -1, columns_, -columns_, columns_ + 1, columns_ - 1, 1 - columns_, -1 - columns_};
    std::vector<double> unvisited = clearances_m_;
    std::vector<int> pending(unvisited.size());
    double* cells = unvisited.data();
    int* stack = pending.data();
    int count = 0;
    stack[count++] = start_;
    while (count > 0) {
        const int here = stack[--count];
        if (here == goal_) return true;
        for (int side = 0; side < neighbours; ++side) {
            const int next = here + steps[side];
            if (cells[next] < least_clearance_m) continue;
            cells[next] = -1;
            stack[count++] = next;
        }
    }
    return false;
}

}  // namespace deadfall::test
