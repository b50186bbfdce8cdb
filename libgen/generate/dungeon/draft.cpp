#include "libgen/generate/dungeon/draft.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "libgen/generate/dungeon/draws.hpp"

namespace deadfall {
namespace {

constexpr int word_bits = 64;
constexpr int least_branching_corridor = 3;  // squares; a shorter run has no place for a junction

constexpr std::uint64_t low_bits(int count) { return (std::uint64_t{1} << count) - 1; }
constexpr Cell least(Cell a, Cell b) { return {std::min(a.x, b.x), std::min(a.z, b.z)}; }
constexpr Cell most(Cell a, Cell b) { return {std::max(a.x, b.x), std::max(a.z, b.z)}; }
constexpr int along(Cell offset, Side side) { return offset.x * four_steps[side].x + offset.z * four_steps[side].z; }
constexpr int across(Cell cell, Side side) { return faces_x(side) ? cell.z : cell.x; }

struct PortPair {
    Port exit;
    Port entry;
};

// Two ports that look straight at each other, as near the middle of both walls as they can be.
std::optional<PortPair> facing_ports(const Piece& from, const Piece& to, Side side) {
    const int shift = across(to.corner, side) - across(from.corner, side);
    if (std::abs(shift) >= word_bits) return std::nullopt;
    const std::uint64_t theirs = to.outline.ports[opposite(side)];
    const std::uint64_t shared = from.outline.ports[side] & (shift >= 0 ? theirs << shift : theirs >> -shift);
    if (shared == 0) return std::nullopt;
    Outline overlap;
    set_ports(overlap, side, shared);
    return PortPair{{side, overlap.middle[side]}, {opposite(side), overlap.middle[side] - shift}};
}

std::optional<PortPair> middle_ports(const Piece& from, Side exit, const Piece& to, Side entry) {
    if (from.outline.ports[exit] == 0 || to.outline.ports[entry] == 0) return std::nullopt;
    return PortPair{{exit, from.outline.middle[exit]}, {entry, to.outline.middle[entry]}};
}

}  // namespace

Draft::Draft(int width, int depth)
    : width_(width),
      depth_(depth),
      row_words_(static_cast<std::size_t>(width / word_bits) + 2),
      blocked_(row_words_ * static_cast<std::size_t>(depth)) {
    const auto squares = static_cast<std::size_t>(width) * static_cast<std::size_t>(depth);
    changes_.reserve(squares / 4);
    pieces_.reserve(squares / 48);
    cuts_.reserve(squares / 32);
}

std::uint64_t Draft::blocked_from(Cell cell) const {
    const auto x = static_cast<unsigned>(cell.x);
    const std::uint64_t* word = &blocked_[static_cast<std::size_t>(cell.z) * row_words_ + x / word_bits];
    return word[0] >> (x % word_bits) | (word[1] << 1) << (word_bits - 1 - x % word_bits);
}

void Draft::block(Cell cell, std::uint64_t bits) {
    const auto x = static_cast<unsigned>(cell.x);
    const std::size_t word = static_cast<std::size_t>(cell.z) * row_words_ + x / word_bits;
    changes_.push_back({word, blocked_[word]});
    blocked_[word] |= bits << (x % word_bits);
    const std::uint64_t spill = (bits >> 1) >> (word_bits - 1 - x % word_bits);
    if (spill == 0) return;
    changes_.push_back({word + 1, blocked_[word + 1]});
    blocked_[word + 1] |= spill;
}

bool Draft::is_free(Cell from, Cell to) const {
    const Cell min = least(from, to);
    const Cell max = most(from, to);
    if (min.x < 1 || min.z < 1 || max.x > width_ - 2 || max.z > depth_ - 2) return false;
    if (max.x - min.x >= widest_stamp_squares || max.z - min.z >= widest_stamp_squares) return false;
    const std::uint64_t bits = low_bits(max.x - min.x + 1);
    for (int z = min.z; z <= max.z; ++z) {
        if ((blocked_from({min.x, z}) & bits) != 0) return false;
    }
    return true;
}

bool Draft::fits(const Stamp& stamp, Cell corner) const {
    if (corner.x < 1 || corner.z < 1) return false;
    if (corner.x + stamp.outline.width >= width_ || corner.z + stamp.outline.depth >= depth_) return false;
    for (const std::uint64_t row : stamp.rows) {
        if ((blocked_from(corner) & row) != 0) return false;
        ++corner.z;
    }
    return true;
}

void Draft::cut(Cell from, Cell to, Tile tile) {
    const Cell min = least(from, to);
    const Cell max = most(from, to);
    cuts_.push_back({min, max, tile});
    for (int z = min.z - 1; z <= max.z + 1; ++z) block({min.x - 1, z}, low_bits(max.x - min.x + 3));
}

void Draft::cut_corridor(Cell from, Cell to, const Piece& reached_from) {
    cut(from, to, Tile::Corridor);
    const int length = steps_between(from, to) + 1;
    if (length < least_branching_corridor) return;
    Piece run{.corner = least(from, to),
              .outline = {std::abs(to.x - from.x) + 1, std::abs(to.z - from.z) + 1},
              .zone = reached_from.zone,
              .steps = reached_from.steps,
              .parent = reached_from.parent};
    const Side flank = from.x == to.x ? 0 : 1;
    for (const Side side : {flank, opposite(flank)}) set_ports(run.outline, side, low_bits(length));
    pieces_.push_back(run);
}

void Draft::add_room(Piece room) {
    Cell cell = room.corner - Cell{1, 1};
    for (const std::uint64_t row : room.stamp->halo) {
        block(cell, row);
        ++cell.z;
    }
    room.outline = room.stamp->outline;
    pieces_.push_back(room);
}

Cell Draft::door_of(std::size_t piece, Port port) const {
    return pieces_[piece].corner + pieces_[piece].outline.port_square(port.side, port.at) + four_steps[port.side];
}

bool Draft::is_open_beyond(std::size_t piece, Port port) const {
    const Cell beyond = door_of(piece, port) + four_steps[port.side];
    return is_free(beyond, beyond);
}

bool Draft::place_first(const Stamp& stamp, Cell corner) {
    if (!fits(stamp, corner)) return false;
    add_room({.corner = corner, .stamp = &stamp});
    return true;
}

// A door needs no test of its own: the squares before and behind it are clear of everything else, and between
// them they touch every square that it does.
bool Draft::attach(std::size_t host, Port exit, const Link& link, const Stamp& stamp, int entry, int zone) {
    const Cell first_door = door_of(host, exit);
    Corners corners{first_door};
    Side heading = exit.side;
    for (std::size_t leg = 0; leg < link.leg_count; ++leg) {
        heading = link.legs[leg].heading;
        corners[leg + 1] = corners[leg] + four_steps[heading] * link.legs[leg].length;
        if (!is_free(corners[leg] + four_steps[heading], corners[leg + 1])) return false;
    }
    const Cell last_door = link.leg_count == 0 ? first_door : corners[link.leg_count] + four_steps[heading];
    const Cell corner = last_door + four_steps[heading] - stamp.outline.port_square(opposite(heading), entry);
    if (!fits(stamp, corner)) return false;

    Piece room{.corner = corner, .outline = stamp.outline, .stamp = &stamp, .zone = zone, .parent = host, .ways = 1};
    room.steps = pieces_[host].steps + steps_between(pieces_[host].centre(), first_door);
    ++pieces_[host].ways;
    cut(first_door, first_door, link.first_door);
    for (std::size_t leg = 0; leg < link.leg_count; ++leg) {
        cut_corridor(corners[leg] + four_steps[link.legs[leg].heading], corners[leg + 1], room);
    }
    if (link.leg_count > 0) cut(last_door, last_door, link.last_door);
    room.steps += steps_between(first_door, room.centre());
    add_room(room);
    return true;
}

// Straight, or an L or a Z, from the square outside one door to the square outside the other.
std::optional<Draft::Corners> Draft::route(std::size_t from, Port exit, std::size_t to, Port entry) const {
    const Cell start = door_of(from, exit) + four_steps[exit.side];
    const Cell end = door_of(to, entry) + four_steps[entry.side];
    const int ahead = along(end - start, exit.side);
    if (ahead < 0 || along(start - end, entry.side) < 0) return std::nullopt;
    const bool zigzags = entry.side == opposite(exit.side) && across(start, exit.side) != across(end, exit.side);
    const int first_leg = zigzags ? ahead / 2 : ahead;
    const Corners corners{start, start + four_steps[exit.side] * first_leg,
                          end - four_steps[exit.side] * (ahead - first_leg), end};
    for (std::size_t leg = 0; leg + 1 < corners.size(); ++leg) {
        if (!is_free(corners[leg], corners[leg + 1])) return std::nullopt;
    }
    return corners;
}

bool Draft::join(std::size_t from, std::size_t to, int longest, Tile door) {
    const Piece& near = pieces_[from];
    const Piece& far = pieces_[to];
    const Cell offset = far.centre() - near.centre();
    const int spans = near.outline.width + near.outline.depth + far.outline.width + far.outline.depth;
    if (steps_between(offset, {}) > longest + spans / 2 + 2) return false;
    const Side by_x = offset.x >= 0 ? 0 : 2;
    const Side by_z = offset.z >= 0 ? 1 : 3;
    const std::array<std::optional<PortPair>, 6> choices{facing_ports(near, far, by_x),
                                                         facing_ports(near, far, by_z),
                                                         middle_ports(near, by_x, far, opposite(by_z)),
                                                         middle_ports(near, by_z, far, opposite(by_x)),
                                                         middle_ports(near, by_x, far, opposite(by_x)),
                                                         middle_ports(near, by_z, far, opposite(by_z))};
    for (const std::optional<PortPair>& ports : choices) {
        if (!ports) continue;
        const std::optional<Corners> corners = route(from, ports->exit, to, ports->entry);
        if (!corners || steps_between(corners->front(), corners->back()) >= longest) continue;
        const Piece beginning{.zone = near.zone, .steps = std::min(near.steps, far.steps), .parent = from};
        for (const auto& [piece, port] : {std::pair(from, ports->exit), std::pair(to, ports->entry)}) {
            const Cell square = door_of(piece, port);
            cut(square, square, pieces_[piece].is_room() ? door : Tile::Corridor);
            ++pieces_[piece].ways;
            pieces_[piece].joined = true;
        }
        for (std::size_t leg = 0; leg + 1 < corners->size(); ++leg) {
            if (leg > 0 && (*corners)[leg] == (*corners)[leg + 1]) continue;
            cut_corridor((*corners)[leg], (*corners)[leg + 1], beginning);
        }
        return true;
    }
    return false;
}

void Draft::undo(Mark mark) {
    for (; changes_.size() > mark.changes; changes_.pop_back()) blocked_[changes_.back().word] = changes_.back().before;
    for (; pieces_.size() > mark.pieces; pieces_.pop_back()) {
        if (pieces_.back().is_room()) --pieces_[pieces_.back().parent].ways;
    }
    cuts_.resize(mark.cuts);
}

Grid<Tile> Draft::tiles() const {
    Grid<Tile> tiles(width_, depth_, Tile::Rock);
    for (const Piece& piece : pieces_) {
        if (!piece.is_room()) continue;
        Cell start = piece.corner;
        for (std::uint64_t row : piece.stamp->rows) {
            Tile* squares = &tiles[start];
            for (; row != 0; row &= row - 1) squares[std::countr_zero(row)] = Tile::Room;
            ++start.z;
        }
    }
    for (const Cut& cut : cuts_) {
        for (int z = cut.min.z; z <= cut.max.z; ++z) {
            for (int x = cut.min.x; x <= cut.max.x; ++x) tiles[{x, z}] = cut.tile;
        }
    }
    return tiles;
}

}  // namespace deadfall
