#include "libgen/generate/dungeon/room_placer.hpp"

#include <algorithm>
#include <bit>

namespace deadfall {
namespace {

constexpr int tries_per_side = 4;
constexpr double squeeze_per_try = 0.15;
constexpr double most_squeeze = 0.95;
constexpr Extent avenue_squares{9, 13};
constexpr int join_slack_squares = 6;  // a corridor that closes a loop may be this much longer than any other

}  // namespace

Tile RoomPlacer::draw_door() { return rng_.chance(recipe_.corridors.door_chance) ? Tile::Door : Tile::Corridor; }

int RoomPlacer::draw_port(const Outline& outline, Side side, bool centred) {
    if (centred) return outline.middle[side];
    const std::uint64_t ports = outline.ports[side];
    const int from = rng_.between(std::countr_zero(ports), static_cast<int>(std::bit_width(ports)) - 1);
    return from + std::countr_zero(ports >> from);
}

Link RoomPlacer::draw_link(const Piece& host, Side side, const RoomWish& wish, double squeeze) {
    const CorridorParams& corridors = recipe_.corridors;
    const bool gate = wish.zone != host.zone;
    const Tile door = draw_door();
    Link link{.first_door = gate ? Tile::Door : door, .last_door = door};
    const bool may_be_direct = !wish.avenue && wish.least_corridor == 0;
    if (may_be_direct && rng_.chance(corridors.direct_chance + squeeze * squeeze / 2)) return link;
    if (!host.is_room() && !gate) link.first_door = Tile::Corridor;

    const Extent range = wish.avenue ? avenue_squares : corridors.length;
    const int drawn = rng_.between(range.low, range.high);
    const int length = std::max(wish.least_corridor, drawn - static_cast<int>((drawn - range.low) * squeeze));
    link.legs[link.leg_count++] = {side, length};
    if (wish.avenue || length < 3 || !rng_.chance(corridors.bend_chance)) return link;

    const Side turn = (side + (rng_.chance(0.5) ? 1 : 3)) % 4;
    const bool turns_back = rng_.chance(0.6);
    link.legs[0].length = length / 2 + 1;
    link.legs[link.leg_count++] = {turn, turns_back ? rng_.between(2, 3) : length - length / 2};
    if (turns_back) link.legs[link.leg_count++] = {side, length - length / 2 - 1};
    return link;
}

bool RoomPlacer::place(std::size_t host, Side side, const RoomWish& wish) {
    if (draft_.pieces()[host].outline.ports[side] == 0) return false;
    for (int tried = 0; tried < tries_per_side; ++tried) {
        const Piece& from = draft_.pieces()[host];
        const double squeeze = std::min(most_squeeze, squeeze_ + tried * squeeze_per_try);
        const bool centred = rng_.chance(recipe_.rooms.symmetry);
        const Port exit{side, draw_port(from.outline, side, centred && tried + 1 < tries_per_side)};
        if (!draft_.is_open_beyond(host, exit)) continue;
        const Link link = draw_link(from, side, wish, squeeze);
        const double share = rng_.unit() * (wish.sorted ? 1 - squeeze : 1);
        const Stamp& stamp = wish.stamps[static_cast<std::size_t>(share * static_cast<double>(wish.stamps.size()))];
        const Side entry = opposite(link.leg_count == 0 ? side : link.legs[link.leg_count - 1].heading);
        if (stamp.outline.ports[entry] == 0) continue;
        if (!draft_.attach(host, exit, link, stamp, draw_port(stamp.outline, entry, centred), wish.zone)) continue;
        last_door_ = draft_.door_of(host, exit);
        return true;
    }
    return false;
}

bool RoomPlacer::place(std::size_t host, const RoomWish& wish) {
    const auto first = static_cast<Side>(rng_.index(4));
    for (Side turn = 0; turn < 4; ++turn) {
        if (place(host, (first + turn) % 4, wish)) return true;
    }
    return false;
}

int RoomPlacer::place_row(std::size_t host, const Stamp& stamp, int most) {
    const Piece row = draft_.pieces()[host];
    const Side flank = row.outline.depth > row.outline.width ? 0 : 1;
    const int length = faces_x(flank) ? row.outline.depth : row.outline.width;
    const int frontage = faces_x(flank) ? stamp.outline.depth : stamp.outline.width;
    const int pitch = frontage + 1;
    const int pairs = std::min((length + 1) / pitch, (most + 1) / 2);
    const Link link{.first_door = draw_door()};
    int placed = 0;
    for (int pair = 0; pair < pairs; ++pair) {
        for (const Side side : {flank, opposite(flank)}) {
            const int entry = stamp.outline.middle[opposite(side)];
            const int port = (length + 1 - pairs * pitch) / 2 + pair * pitch + entry;
            if (placed == most || (row.outline.ports[side] >> port & 1U) == 0) continue;
            if (!draft_.attach(host, {side, port}, link, stamp, entry, row.zone)) continue;
            draft_.close(draft_.pieces().size() - 1);
            ++placed;
        }
    }
    return placed;
}

bool RoomPlacer::join(std::size_t from, std::size_t to) {
    return draft_.join(from, to, recipe_.corridors.length.high + join_slack_squares, draw_door());
}

}  // namespace deadfall
