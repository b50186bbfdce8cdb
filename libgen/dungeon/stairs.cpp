#include "libgen/dungeon/stairs.hpp"

#include <cmath>

namespace deadfall {
namespace {

constexpr double steepest_stairs_grade = 0.83909963117728;  // the tangent of steepest_stairs_degrees

// What has taken a square of rock, as the fault of a flight that wants it too.
struct RockOwner {
    StairsFault::Kind clash = StairsFault::Kind::None;
    std::uint32_t index = 0;
};

StairsFault shape_fault(const Dungeon& dungeon, const Stairs& stairs) {
    using enum StairsFault::Kind;
    if (!dungeon.contains(stairs.from) || !dungeon.contains(stairs.to)) return {Unread};
    if (stairs.to.floor != stairs.from.floor + 1) return {NotOneUp, stairs.to};
    if (rising_side(stairs) == no_side) return {NotInLine, stairs.to};
    for (const Square end : {stairs.from, stairs.to}) {
        if (!is_open(dungeon.tile(end))) return {EndInRock, end};
    }
    const std::vector<Cell> cells = flight_cells(stairs);
    for (const Cell cell : cells) {
        for (const Square square : {on_floor(cell, stairs.from.floor), on_floor(cell, stairs.to.floor)}) {
            if (is_open(dungeon.tile(square))) return {ThroughOpen, square};
        }
    }
    if (std::ssize(cells) < least_flight_squares(dungeon.square_m, dungeon.storey_m)) return {TooSteep, stairs.to};
    return {};
}

// Takes the flight's rock for it, up to the first square that was taken already.
StairsFault claim_flight(const Stairs& stairs, std::size_t index, SquareGrid<RockOwner>& owners) {
    for (const Cell cell : flight_cells(stairs)) {
        for (const Square square : {on_floor(cell, stairs.from.floor), on_floor(cell, stairs.to.floor)}) {
            RockOwner& owner = owners[square];
            if (owner.clash != StairsFault::Kind::None) return {owner.clash, square, owner.index};
            owner = {StairsFault::Kind::SharedWithStairs, static_cast<std::uint32_t>(index)};
        }
    }
    return {};
}

}  // namespace

int least_flight_squares(double square_m, double storey_m) {
    return std::max(1, static_cast<int>(std::ceil((storey_m / steepest_stairs_grade - fit_tolerance_m) / square_m)));
}

std::size_t rising_side(const Stairs& stairs) {
    const Cell run = cell_of(stairs.to) - cell_of(stairs.from);
    if (stairs.to.floor != stairs.from.floor + 1 || (run.x == 0) == (run.z == 0)) return no_side;
    return side_towards(stairs.from, stairs.from + Cell{std::clamp(run.x, -1, 1), std::clamp(run.z, -1, 1)});
}

std::vector<Cell> flight_cells(const Stairs& stairs) {
    std::vector<Cell> cells;
    const std::size_t side = rising_side(stairs);
    if (side == no_side) return cells;
    for (Cell cell = cell_of(stairs.from) + four_steps[side]; cell != cell_of(stairs.to);
         cell = cell + four_steps[side]) {
        cells.push_back(cell);
    }
    return cells;
}

std::vector<StairsFault> stairs_faults(const Dungeon& dungeon) {
    std::vector<StairsFault> faults;
    if (dungeon.stairs.empty()) return faults;
    SquareGrid<RockOwner> owners(dungeon.width(), dungeon.depth(), dungeon.floor_count());
    for (std::uint32_t duct = 0; duct < dungeon.ducts.size(); ++duct) {
        for (const Square square : dungeon.ducts[duct].path) {
            if (owners.contains(square)) owners[square] = {StairsFault::Kind::SharedWithDuct, duct};
        }
    }
    for (const Stairs& stairs : dungeon.stairs) {
        const StairsFault fault = shape_fault(dungeon, stairs);
        faults.push_back(fault.sound() ? claim_flight(stairs, faults.size(), owners) : fault);
    }
    return faults;
}

}  // namespace deadfall
