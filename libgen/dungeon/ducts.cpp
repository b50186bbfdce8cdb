#include "libgen/dungeon/ducts.hpp"

#include <cstdlib>

namespace deadfall {
namespace {

using Kind = DuctFault::Kind;

bool is_vent(const Dungeon& dungeon, Square end, Square next) {
    return next == above(end) && is_room(dungeon.tile(end));
}

bool one_step_apart(Square a, Square b) {
    return std::abs(a.x - b.x) + std::abs(a.floor - b.floor) + std::abs(a.z - b.z) == 1;
}

DuctFault path_fault(const Dungeon& dungeon, const Duct& duct, const SquareGrid<DuctId>& owners) {
    const std::vector<Square>& path = duct.path;
    if (path.empty()) return {Kind::Unread};
    const std::size_t last = path.size() - 1;
    for (std::size_t step = 0; step <= last; ++step) {
        const Tile tile = dungeon.tile(path[step]);
        if (!owners.contains(path[step])) return {Kind::OffMap, step};
        if (step > 0 && !one_step_apart(path[step - 1], path[step])) return {Kind::Jump, step};
        if (step == 0 || step == last) {
            if (tile == Tile::Rock || tile == Tile::Door) return {Kind::EndNotOpen, step};
        } else if (is_open(tile)) {
            return {Kind::ThroughOpen, step};
        }
    }
    if (last < 2) return {Kind::TooShort};
    const bool first_vents = is_vent(dungeon, path[0], path[1]);
    const bool last_vents = is_vent(dungeon, path[last], path[last - 1]);
    if (first_vents && last_vents) return {Kind::TwoVents, last};
    if (!first_vents && path[0].floor != path[1].floor) return {Kind::EndNotSideways, 0};
    if (!last_vents && path[last].floor != path[last - 1].floor) return {Kind::EndNotSideways, last};
    return {};
}

// Takes the duct's rock for it, and gives the first square that was taken already.
DuctFault claim_rock(const Duct& duct, DuctId id, SquareGrid<DuctId>& owners) {
    DuctFault fault;
    for (std::size_t step = 1; step + 1 < duct.path.size(); ++step) {
        DuctId& owner = owners[duct.path[step]];
        if (!owner.valid()) {
            owner = id;
        } else if (fault.sound()) {
            fault = {Kind::Crossing, step, owner};
        }
    }
    return fault;
}

}  // namespace

bool is_climbing(const Duct& duct) {
    return std::any_of(duct.path.begin(), duct.path.end(),
                       [&](Square square) { return square.floor != duct.path.front().floor; });
}

std::optional<Square> vent_of(const Dungeon& dungeon, const Duct& duct) {
    const std::vector<Square>& path = duct.path;
    if (path.size() < 2) return std::nullopt;
    if (starts_with_vent(dungeon, duct)) return path.front();
    if (is_vent(dungeon, path.back(), path[path.size() - 2])) return path.back();
    return std::nullopt;
}

bool starts_with_vent(const Dungeon& dungeon, const Duct& duct) {
    return duct.path.size() >= 2 && is_vent(dungeon, duct.path[0], duct.path[1]);
}

std::vector<DuctFault> duct_faults(const Dungeon& dungeon) {
    std::vector<DuctFault> faults;
    if (dungeon.ducts.empty()) return faults;
    faults.reserve(dungeon.ducts.size());
    SquareGrid<DuctId> owners(dungeon.width(), dungeon.depth(), dungeon.floor_count() + 1);
    for (const Duct& duct : dungeon.ducts) {
        const DuctFault fault = path_fault(dungeon, duct, owners);
        faults.push_back(fault.sound() ? claim_rock(duct, DuctId(faults.size()), owners) : fault);
    }
    return faults;
}

}  // namespace deadfall
