#include "libgen/dungeon/words.hpp"

#include <fmt/core.h>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

std::string target_text(const Dungeon& dungeon, const Rooms& rooms, const Target& target) {
    if (target.kind == Target::Kind::Goal) return "the goal";
    if (target.kind == Target::Kind::Key) return "the key " + ticked(dungeon.keys[target.index].id);
    if (target.kind == Target::Kind::Room) return room_text(dungeon, rooms.list[target.index]);
    return fmt::format("the {} of {} at {}", target.kind == Target::Kind::Vent ? "vent" : "mouth",
                       ticked(dungeon.ducts[target.index].id), square_text(target.at));
}

// "; also cut off: 1 key and 2 rooms", or nothing.
std::string others_text(std::span<const Target> others) {
    constexpr std::array<std::string_view, 5> nouns{"", "key", "room", "vent", "duct mouth"};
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
        others.push_back(fmt::format("the {} door at {}", ticked(first.key), square_text(first.door)));
    }
    const auto own_key = [&](const Target& target) {
        return target.kind == Target::Kind::Key && dungeon.keys[target.index].id == lock.key;
    };
    std::vector<Target> rest = blockage.cut_off;
    std::erase_if(rest, own_key);
    const std::string where = others.empty() ? "its own door" : listed(others, "or") + ", which cannot be opened first";
    return {fmt::format("the key {} for the door at {} lies behind {}{}", ticked(lock.key), square_text(lock.door),
                        where, others_text(rest)),
            "move the key to the start's side of the door"};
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
    return "join it to the rest with a door, a corridor, the lift or a duct; squares that touch at a corner do not "
           "join";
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
    } else if (blockage.kind == Kind::NoWay) {
        cause = {"no door, corridor, lift or duct leads there from the start", no_way_help(dungeon, rooms, blockage)};
    }
    cause.message = fmt::format("{} cannot be reached: {}{}", target_text(dungeon, rooms, blockage.cut_off.front()),
                                cause.message, others_text(std::span(blockage.cut_off).subspan(1)));
    return cause;
}

}  // namespace deadfall
