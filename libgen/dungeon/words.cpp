#include "libgen/dungeon/words.hpp"

#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/play/play_words.hpp"

namespace deadfall {
namespace {

std::string target_text(const Dungeon& dungeon, const Rooms& rooms, const Target& target) {
    if (target.kind == Target::Kind::Goal) return "the goal";
    if (target.kind == Target::Kind::Key) return "the key " + ticked(dungeon.keys[target.index].id);
    if (target.kind == Target::Kind::Room) return room_text(dungeon, rooms.list[target.index]);
    if (target.kind == Target::Kind::Lever) return "the lever " + ticked(dungeon.levers[target.index].id);
    if (target.kind == Target::Kind::Chest) return piece_text(dungeon, FurnitureId(target.index));
    if (target.kind == Target::Kind::Pack) return pack_text(dungeon.packs[target.index]);
    if (target.kind == Target::Kind::StairsEnd) {
        return fmt::format("the {} of the stairs {} at {}", target.step == 0 ? "foot" : "head",
                           ticked(dungeon.stairs[target.index].id), square_text(target.at));
    }
    return fmt::format("the {} of {} at {}", target.kind == Target::Kind::Vent ? "vent" : "mouth",
                       ticked(dungeon.ducts[target.index].id), square_text(target.at));
}

// "; also cut off: 1 key and 2 rooms", or nothing.
std::string others_text(std::span<const Target> others) {
    constexpr std::array<std::string_view, 9> nouns{"",     "key",        "lever", "room", "stair end",
                                                    "vent", "duct mouth", "chest", "pack"};
    std::array<std::size_t, nouns.size()> counts{};
    for (const Target& target : others) ++counts[static_cast<std::size_t>(target.kind)];
    std::vector<std::string> parts;
    for (std::size_t kind = 0; kind < nouns.size(); ++kind) {
        if (counts[kind] > 0) parts.push_back(nouns[kind].empty() ? "the goal" : counted(counts[kind], nouns[kind]));
    }
    return parts.empty() ? "" : "; also cut off: " + listed(parts, "and");
}

BlockageWords gap_words(const Dungeon& dungeon, const Blockage& blockage) {
    const std::string first = piece_text(dungeon, blockage.first);
    const std::string second = blockage.second.valid() ? piece_text(dungeon, blockage.second) : "the wall";
    const std::string party = metres_text(party_standing.width_m);
    if (blockage.gap_m == 0) {
        return {fmt::format("there is no gap between {} and {}, and the party is {} wide", first, second, party),
                fmt::format("open a gap of {}, or another way round", party)};
    }
    // Rounded away from a fit, so that a gap is never shown as wide enough and the move is never too small.
    const double gap_m = std::floor((blockage.gap_m + fit_tolerance_m / 2) * 1000) / 1000;
    return {fmt::format("the gap between {} and {} is {}, and the party is {} wide", first, second, metres_text(gap_m),
                        party),
            fmt::format("widen the gap by {}, or open another way round", metres_text(party_standing.width_m - gap_m))};
}

BlockageWords lock_words(const Dungeon& dungeon, const Blockage& blockage) {
    const Lock& lock = dungeon.locks[blockage.lock.index()];
    if (lock.door == dungeon.start) {
        return {fmt::format("the start is in the door at {}, which is locked", square_text(lock.door)),
                "move the start to one side of the door"};
    }
    std::vector<std::string> others;
    for (const LockId other : blockage.waits_on) {
        const Lock& first = dungeon.locks[other.index()];
        others.push_back(fmt::format("the {} door at {}", ticked(first.has_lever() ? first.lever : first.key),
                                     square_text(first.door)));
    }
    const auto own_key = [&](const Target& target) {
        if (lock.has_lever())
            return target.kind == Target::Kind::Lever && dungeon.levers[target.index].id == lock.lever;
        return target.kind == Target::Kind::Key && dungeon.keys[target.index].id == lock.key;
    };
    std::vector<Target> rest = blockage.cut_off;
    std::erase_if(rest, own_key);
    const std::string where = others.empty() ? "its own door" : listed(others, "or") + ", which cannot be opened first";
    return {fmt::format("{} for the door at {} lies behind {}{}", opener_text(lock), square_text(lock.door), where,
                        others_text(rest)),
            fmt::format("move the {} to the start's side of the door", lock.has_lever() ? "lever" : "key")};
}

BlockageWords no_play_words(const Dungeon& dungeon, const Blockage& blockage) {
    const Lock& lock = dungeon.locks[blockage.lock.index()];
    return {fmt::format("no play gets through the door at {}, since {}", square_text(lock.door),
                        shut_reason(lock, dungeon.keys, dungeon.levers)),
            lock.has_lever() ? "move the lever, or open a way from it to that door which it does not shut"
                             : fmt::format("put a key {} where the party can bring it to that door", ticked(lock.key))};
}

std::string no_way_help(const Dungeon& dungeon, const Rooms& rooms, const Blockage& blockage) {
    for (const Target& target : blockage.cut_off) {
        if (target.kind != Target::Kind::Room || dungeon.floor_count() == 1) continue;
        for (const Square square : rooms.squares_of(RoomId(target.index))) {
            if (dungeon.tile(square) != Tile::Lift) continue;
            return fmt::format("the lift at {} joins only the floors that have `L` on that same square",
                               square_text(square));
        }
    }
    const bool has_one_way = !dungeon.drops.empty() || std::ranges::any_of(dungeon.doors, [](const SpecialDoor& door) {
        return door.kind != DoorKind::Secret;
    });
    return fmt::format("join it to the rest with a door, a corridor, stairs, the lift or a duct; {}",
                       has_one_way ? "nobody crosses a drop, and a one-way door or shortcut opens only from its `from`"
                                   : "squares that touch at a corner do not join");
}

}  // namespace

std::string metres_text(double length_m) { return decimal(length_m, 3) + " m"; }

std::string_view tile_text(Tile tile) {
    switch (tile) {
        case Tile::Room:
            return "a room square";
        case Tile::Corridor:
            return "a corridor";
        case Tile::Door:
            return "a door";
        case Tile::Lift:
            return "the lift";
        case Tile::Rock:
            break;
    }
    return "rock";
}

std::string piece_text(const Dungeon& dungeon, FurnitureId piece) {
    const Furniture& own = dungeon.furniture[piece.index()];
    return fmt::format("the {} at {}", own.kind.empty() ? "furniture" : ticked(own.kind), square_text(own.at));
}

std::string pack_text(const Pack& pack) {
    return pack.id.empty() ? "the pack at " + square_text(pack.at) : "the pack " + ticked(pack.id);
}

std::string opener_text(const Lock& lock) {
    return lock.has_lever() ? "the lever " + ticked(lock.lever) : "the key " + ticked(lock.key);
}

std::string misfit_text(Body body) {
    if (misfit(body) == Misfit::TooHigh) {
        return fmt::format("it is {} high, and a crawl is {}", metres_text(body.height_m), metres_text(crawl.height_m));
    }
    if (misfit(body) == Misfit::TooWide) {
        return fmt::format("it is {} wide, and a crawl is {}", metres_text(body.width_m), metres_text(crawl.width_m));
    }
    return "it flies, and only a walker drops";
}

BlockageWords words_for(const Dungeon& dungeon, const Rooms& rooms, const Blockage& blockage) {
    using Kind = Blockage::Kind;
    if (blockage.kind == Kind::Locked) return lock_words(dungeon, blockage);
    if (blockage.kind == Kind::StartCovered) {
        return {fmt::format("{} leaves the party no room to stand at the start", piece_text(dungeon, blockage.first)),
                fmt::format("clear {} of floor there, or move the start", metres_text(party_standing.width_m))};
    }
    BlockageWords cause{"the cause was not traced", "mend the other findings, and check again"};
    if (blockage.kind == Kind::Gap) {
        cause = gap_words(dungeon, blockage);
    } else if (blockage.kind == Kind::Covered) {
        cause = {fmt::format("{} leaves the party no room there", piece_text(dungeon, blockage.first)),
                 fmt::format("clear {} of floor on {}", metres_text(party_standing.width_m), square_text(blockage.at))};
    } else if (blockage.kind == Kind::NoPlay) {
        cause = no_play_words(dungeon, blockage);
    } else if (blockage.kind == Kind::NoWay) {
        cause = {"no door, corridor, stairs, lift or duct leads there from the start",
                 no_way_help(dungeon, rooms, blockage)};
    }
    cause.message = fmt::format("{} cannot be reached: {}{}", target_text(dungeon, rooms, blockage.cut_off.front()),
                                cause.message, others_text(std::span(blockage.cut_off).subspan(1)));
    return cause;
}

}  // namespace deadfall
