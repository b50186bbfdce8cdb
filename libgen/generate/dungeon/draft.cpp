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
    : width_(width), depth_(depth), blocked_(static_cast<std::size_t>((width / word_bits + 2) * depth)) {
    const auto squares = static_cast<std::size_t>(width) * static_cast<std::size_t>(depth);
    saved_.reserve(squares / 6);
    changes_.reserve(squares / 24);
    pieces_.reserve(squares / 48);
    cuts_.reserve(squares / 32);
}

inline std::size_t Draft::word_of(Cell cell) const {
    return static_cast<unsigned>(cell.x) / word_bits * static_cast<unsigned>(depth_) + static_cast<unsigned>(cell.z);
}

// The row of `word`, from column x on.
inline std::uint64_t Draft::blocked_from(std::size_t word, int x) const {
    const int shift = x & (word_bits - 1);
    return blocked_[word] >> shift | (blocked_[word + static_cast<std::size_t>(depth_)] << 1)
                                         << (word_bits - 1 - shift);
}

template <typename RowBits>
void Draft::block(Cell corner, Cell size, RowBits row_bits) {
    const auto rows = static_cast<std::size_t>(size.z);
    const auto block_strip = [&](std::size_t first, auto shifted) {
        std::uint64_t* const words = &blocked_[first];
        changes_.push_back({first, rows});
        saved_.insert(saved_.end(), words, words + rows);
        for (std::size_t row = 0; row < rows; ++row) words[row] |= shifted(row_bits(row));
    };
    const int shift = corner.x & (word_bits - 1);
    block_strip(word_of(corner), [shift](std::uint64_t bits) { return bits << shift; });
    if (shift + size.x <= word_bits) return;
    block_strip(word_of(corner + Cell{word_bits, 0}),
                [shift](std::uint64_t bits) { return bits >> (word_bits - shift); });
}

bool Draft::is_free(Cell from, Cell to) const {
    const Cell min = least(from, to);
    const Cell max = most(from, to);
    if (min.x < 1 || min.z < 1 || max.x > width_ - 2 || max.z > depth_ - 2) return false;
    if (max.x - min.x >= widest_stamp_squares || max.z - min.z >= widest_stamp_squares) return false;
    std::uint64_t found = 0;
    std::size_t word = word_of(min);
    for (int z = min.z; z <= max.z; ++z) found |= blocked_from(word++, min.x);
    return (found & low_bits(max.x - min.x + 1)) == 0;
}

bool Draft::fits(const Stamp& stamp, Cell corner) const {
    if (corner.x < 1 || corner.z < 1) return false;
    if (corner.x + stamp.outline.width >= width_ || corner.z + stamp.outline.depth >= depth_) return false;
    std::size_t word = word_of(corner);
    for (const std::uint64_t row : stamp.rows) {
        if ((blocked_from(word++, corner.x) & row) != 0) return false;
    }
    return true;
}

// A door's walls are blocked already, by what lies before and behind it.
void Draft::cut_door(Cell square, Tile tile) { cuts_.push_back({square, square, tile}); }

std::uint64_t Draft::network_from(const Piece& piece) {
    return piece.is_room() ? std::uint64_t{1} << (networks_++ % word_bits) : piece.networks;
}

void Draft::cut_corridor(Cell from, Cell to, const Piece& reached_from) {
    const Cell corner = least(from, to);
    const Cell size = most(from, to) - corner + Cell{1, 1};
    cuts_.push_back({corner, most(from, to), Tile::Corridor});
    block(corner - Cell{1, 1}, size + Cell{2, 2}, [bits = low_bits(size.x + 2)](std::size_t) { return bits; });
    const int length = std::max(size.x, size.z);
    if (length < least_branching_corridor) return;
    Piece run{.corner = corner,
              .outline = {size.x, size.z},
              .zone = reached_from.zone,
              .steps = reached_from.steps,
              .networks = reached_from.networks};
    const Side flank = from.x == to.x ? 0 : 1;
    for (const Side side : {flank, opposite(flank)}) set_ports(run.outline, side, low_bits(length));
    pieces_.push_back(run);
}

void Draft::add_room(const Piece& room) {
    block(room.corner - Cell{1, 1}, {room.outline.width + 2, room.outline.depth + 2},
          [halo = room.stamp->halo.data()](std::size_t row) { return halo[row]; });
    pieces_.push_back(room);
}

bool Draft::is_open_beyond(std::size_t piece, Port port) const {
    const Cell beyond = door_of(piece, port) + four_steps[port.side];
    if (beyond.x < 1 || beyond.z < 1 || beyond.x > width_ - 2 || beyond.z > depth_ - 2) return false;
    return (blocked_[word_of(beyond)] >> (beyond.x & (word_bits - 1)) & 1U) == 0;
}

bool Draft::place_first(const Stamp& stamp, Cell corner) {
    if (!fits(stamp, corner)) return false;
    add_room({.corner = corner, .outline = stamp.outline, .stamp = &stamp});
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
    room.networks = network_from(pieces_[host]);
    room.parent_networks = pieces_[host].networks;
    pieces_[host].networks |= room.networks;
    ++pieces_[host].ways;
    cut_door(first_door, link.first_door);
    for (std::size_t leg = 0; leg < link.leg_count; ++leg) {
        cut_corridor(corners[leg] + four_steps[link.legs[leg].heading], corners[leg + 1], room);
    }
    if (link.leg_count > 0) cut_door(last_door, link.last_door);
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
    if ((near.networks & far.networks) != 0) return false;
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
        const Piece beginning{
            .zone = near.zone, .steps = std::min(near.steps, far.steps), .networks = network_from(far)};
        for (const auto& [piece, port] : {std::pair(from, ports->exit), std::pair(to, ports->entry)}) {
            const Cell square = door_of(piece, port);
            cut_door(square, pieces_[piece].is_room() ? door : Tile::Corridor);
            ++pieces_[piece].ways;
            pieces_[piece].networks |= beginning.networks;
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
    for (; changes_.size() > mark.changes; changes_.pop_back()) {
        const auto [first, count] = changes_.back();
        std::copy_n(&saved_[saved_.size() - count], count, &blocked_[first]);
        saved_.resize(saved_.size() - count);
    }
    for (; pieces_.size() > mark.pieces; pieces_.pop_back()) {
        const Piece& piece = pieces_.back();
        if (!piece.is_room()) continue;
        --pieces_[piece.parent].ways;
        pieces_[piece.parent].networks = piece.parent_networks;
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
