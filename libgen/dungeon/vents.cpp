#include "libgen/dungeon/vents.hpp"

#include "libgen/dungeon/ducts.hpp"

namespace deadfall {
namespace {

// A thing is packed into one word, its kind in the low bits, to keep the grid small.
constexpr unsigned kind_bits = 4;

Thing nth(Thing::Kind kind, std::size_t index) { return {kind, static_cast<std::uint32_t>(index)}; }

}  // namespace

Occupancy::Occupancy(const Dungeon& dungeon) : things_(dungeon.width(), dungeon.depth(), dungeon.floor_count()) {
    for (std::size_t index = 0; index < dungeon.furniture.size(); ++index) {
        const Furniture& piece = dungeon.furniture[index];
        if (!piece.blocks()) continue;
        const SquareRange range = squares_under(dungeon, piece);
        for (int z = range.first.z; z <= range.last.z; ++z) {
            for (int x = range.first.x; x <= range.last.x; ++x) {
                add({x, piece.at.floor, z}, nth(Thing::Kind::Furniture, index));
            }
        }
    }
    for (std::size_t index = 0; index < dungeon.packs.size(); ++index) {
        add(dungeon.packs[index].at, nth(Thing::Kind::Pack, index));
    }
    for (std::size_t index = 0; index < dungeon.keys.size(); ++index) {
        add(dungeon.keys[index].at, nth(Thing::Kind::Key, index));
    }
    for (std::size_t index = 0; index < dungeon.levers.size(); ++index) {
        add(dungeon.levers[index].at, nth(Thing::Kind::Lever, index));
    }
    for (std::size_t index = 0; index < dungeon.drops.size(); ++index) {
        add(dungeon.drops[index].at, nth(Thing::Kind::Drop, index));
    }
    add(dungeon.start, {Thing::Kind::Start});
    add(dungeon.goal, {Thing::Kind::Goal});
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) {
        if (const auto foot = vent_of(dungeon, dungeon.ducts[index])) add(*foot, nth(Thing::Kind::Vent, index));
    }
}

void Occupancy::add(Square at, Thing thing) {
    if (!things_.contains(at) || things_[at] != 0) return;
    things_[at] = thing.index << kind_bits | static_cast<std::uint32_t>(thing.kind);
}

Thing Occupancy::at(Square square) const {
    const std::uint32_t packed = things_.value_or(square, 0);
    return {static_cast<Thing::Kind>(packed & ((1U << kind_bits) - 1)), packed >> kind_bits};
}

std::optional<VentFootFault> vent_foot_fault(const Dungeon& dungeon, const Occupancy& occupancy, Square foot,
                                             DuctId own) {
    std::array<Square, 9> squares{foot};
    for (std::size_t index = 0; index < eight_steps.size(); ++index) squares[index + 1] = foot + eight_steps[index];
    for (const Square square : squares) {
        if (!is_room(dungeon.tile(square))) return VentFootFault{VentFootFault::Kind::AtEdge, square};
    }
    for (const Square square : squares) {
        const Thing thing = dungeon.tile(square) == Tile::Lift ? Thing{Thing::Kind::Lift} : occupancy.at(square);
        // Of two vents side by side, the later one is at fault.
        const bool later_vent = thing.kind == Thing::Kind::Vent && own.valid() && thing.index >= own.index();
        if (thing.kind != Thing::Kind::Nothing && !later_vent) {
            return VentFootFault{VentFootFault::Kind::Crowded, square, thing};
        }
    }
    return std::nullopt;
}

AmbushSites::AmbushSites(const Dungeon& dungeon, const Rooms& rooms)
    : rooms_(&rooms), packs_(rooms.list.size()), ambushes_(rooms.list.size()) {
    for (std::size_t index = dungeon.packs.size(); index-- > 0;) {
        const RoomId room = rooms.at(dungeon.packs[index].at);
        if (room.valid()) packs_[room.index()] = PackId(index);
    }
}

std::optional<AmbushSiteFault> AmbushSites::fault(RoomId room) const {
    using Kind = AmbushSiteFault::Kind;
    if ((*rooms_)[room].has_lift) return AmbushSiteFault{.kind = Kind::LiftRoom};
    if (packs_[room.index()].valid()) return AmbushSiteFault{.kind = Kind::Pack, .pack = packs_[room.index()]};
    if (ambushes_[room.index()].valid()) {
        return AmbushSiteFault{.kind = Kind::OtherAmbush, .other = ambushes_[room.index()]};
    }
    return std::nullopt;
}

void AmbushSites::take(RoomId room, DuctId ambush) {
    if (!ambushes_[room.index()].valid()) ambushes_[room.index()] = ambush;
}

}  // namespace deadfall
