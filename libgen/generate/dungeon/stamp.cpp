#include "libgen/generate/dungeon/stamp.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>

#include "libgen/core/rng.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/dungeon_recipe.hpp"

namespace deadfall {
namespace {

using Picture = Grid<std::uint8_t>;

// In the order of room_shape_names.
enum class RoomShape : std::uint8_t { Box, Pillared, L, T, Cross, Round, Apse, Cave };

constexpr int room_pool_size = 192;
constexpr int hall_pool_size = 64;
constexpr int least_shaped_side = 5;  // anything narrower only reads as a box

void clear_box(Picture& picture, Cell from, Cell size) {
    for (int z = from.z; z < from.z + size.z; ++z) {
        for (int x = from.x; x < from.x + size.x; ++x) picture[{x, z}] = 0;
    }
}

// Two colonnades along z, or a single ring of pillars where the room is nearly square and wide enough.
void add_pillars(Picture& picture, Rng& rng) {
    const int width = picture.width();
    const int depth = picture.height();
    const int inset = width >= 9 && (width >= 11 || rng.chance(0.5)) ? 2 : 1;
    const int first = depth >= 9 ? inset : 1;
    const bool ring = width >= 11 && width % 2 == 1 && depth % 2 == 1 && rng.chance(0.4);
    for (int z = first; 2 * z < depth; z += 2) {
        if (2 * z + 2 == depth) continue;  // it would touch its mirror image
        for (int x = inset; 2 * x < width && (x == inset || (ring && z == first)); x += 2) {
            for (const int row : {z, depth - 1 - z}) picture[{x, row}] = picture[{width - 1 - x, row}] = 0;
        }
    }
}

// Clears what lies outside an ellipse `across` wide and `along` deep, in the first `rows` rows.
void round_off(Picture& picture, int along, int rows) {
    const int across = picture.width();
    for (int z = 0; z < rows; ++z) {
        for (int x = 0; x < across; ++x) {
            const int dx = (2 * x + 1 - across) * along;
            const int dz = (2 * z + 1 - along) * across;
            if (dx * dx + dz * dz > across * across * along * along) picture[{x, z}] = 0;
        }
    }
}

// Each wall wanders in and out, but every row keeps the middle column, so the cave is in one piece.
void roughen(Picture& picture, Rng& rng) {
    const int width = picture.width();
    const int depth = picture.height();
    for (const bool left : {true, false}) {
        const int widest = rng.between(1, depth - 2);
        for (const int step : {-1, 1}) {
            int inset = 0;
            for (int z = widest + step; z >= 0 && z < depth; z += step) {
                const int to_end = step < 0 ? z : depth - 1 - z;
                const int change = to_end == 0 ? rng.between(1, 2) : rng.between(to_end < 3 ? 0 : -1, 1);
                inset = std::clamp(inset + change, 0, (width - 2) / 2);
                clear_box(picture, {left ? 0 : width - inset, z}, {inset, 1});
            }
        }
    }
}

Picture draw_shape(RoomShape shape, int width, int depth, Rng& rng) {
    Picture picture(width, depth, 1);
    if (std::min(width, depth) < (shape == RoomShape::Cave ? 4 : least_shaped_side)) return picture;
    const int arm = rng.between(std::max(1, width / 4), (width - 3) / 2 + (width < least_shaped_side ? 1 : 0));
    switch (shape) {
        case RoomShape::Box:
            break;
        case RoomShape::Pillared:
            add_pillars(picture, rng);
            break;
        case RoomShape::L:
            clear_box(picture, {0, 0}, {std::min(width / 2, width - 3), std::min(depth / 2, depth - 3)});
            break;
        case RoomShape::T:
            for (const int x : {0, width - arm}) clear_box(picture, {x, 0}, {arm, std::min(depth / 2, depth - 3)});
            break;
        case RoomShape::Cross: {
            const int reach = std::min(arm, (depth - 3) / 2);
            for (const int x : {0, width - arm}) {
                for (const int z : {0, depth - reach}) clear_box(picture, {x, z}, {arm, reach});
            }
            break;
        }
        case RoomShape::Round:
            round_off(picture, depth, depth);
            break;
        case RoomShape::Apse:
            round_off(picture, width, width / 2);
            break;
        case RoomShape::Cave:
            roughen(picture, rng);
            break;
    }
    return picture;
}

Stamp draw_room(const RoomParams& params, CountRange side, Rng& rng) {
    const auto shape = static_cast<RoomShape>(weighted_index(params.shape_weights, rng));
    // A shape needs some size to show, so boxes make up the small end.
    if (shape != RoomShape::Box) side.low = std::max(side.low, std::min(side.high, least_shaped_side));
    const bool odd = rng.chance(params.symmetry);  // only an odd wall has a middle for its door
    const auto draw_side = [&] {
        const int length = rng.between(side.low, side.high);
        if (!odd || length % 2 == 1 || side.low == side.high) return length;
        const bool longer = length == side.low || (length < side.high && rng.chance(0.5));
        return length + (longer ? 1 : -1);
    };
    const int one = draw_side();
    const int other = shape == RoomShape::Round ? one : draw_side();
    const Picture picture = draw_shape(shape, std::min(one, other), std::max(one, other), rng);
    return stamp_of(turned(picture, Turn(rng.index(Turn::count))));
}

std::vector<Stamp> draw_pool(const RoomParams& params, CountRange side, int longest, int count, Rng rng) {
    side = {std::min(side.low, longest), std::min(side.high, longest)};
    std::vector<Stamp> pool;
    pool.reserve(static_cast<std::size_t>(count));
    for (int made = 0; made < count; ++made) pool.push_back(draw_room(params, side, rng));
    std::stable_sort(pool.begin(), pool.end(), [](const Stamp& a, const Stamp& b) { return a.squares < b.squares; });
    return pool;
}

// The room's square nearest the middle of its box, of those with the most room round them.
Cell heart_of(const Picture& picture) {
    Cell heart;
    int best = std::numeric_limits<int>::max();
    for (std::size_t index = 0; index < picture.values().size(); ++index) {
        if (picture.values()[index] == 0) continue;
        const Cell cell = picture.cell_at(index);
        int cost = std::abs(2 * cell.x + 1 - picture.width()) + std::abs(2 * cell.z + 1 - picture.height());
        for (const Cell step : eight_steps) cost += picture.value_or(cell + step, 0) == 0 ? 1 : 0;
        if (cost >= best) continue;
        best = cost;
        heart = cell;
    }
    return heart;
}

}  // namespace

void set_ports(StampOutline& outline, Side side, std::uint64_t ports) {
    outline.ports[side] = ports;
    if (ports == 0) return;
    const int middle = (std::countr_zero(ports) + static_cast<int>(std::bit_width(ports)) - 1) / 2;
    outline.middle[side] = middle + std::countr_zero(ports >> middle);
}

Stamp stamp_of(const Grid<std::uint8_t>& picture) {
    Stamp stamp{.outline = {picture.width(), picture.height()}, .heart = heart_of(picture)};
    stamp.halo.resize(static_cast<std::size_t>(picture.height()) + 2);
    for (int z = 0; z < picture.height(); ++z) {
        std::uint64_t row = 0;
        for (int x = 0; x < picture.width(); ++x) row |= std::uint64_t{picture[{x, z}]} << x;
        for (std::size_t near = 0; near < 3; ++near) stamp.halo[stamp.rows.size() + near] |= row | row << 1 | row << 2;
        stamp.rows.push_back(row);
        stamp.squares += std::popcount(row);
    }
    stamp.clear = stamp.rows;
    for (Side side = 0; side < 4; ++side) {
        std::uint64_t edge = 0;
        for (int port = 0; port < (faces_x(side) ? picture.height() : picture.width()); ++port) {
            edge |= std::uint64_t{picture[stamp.outline.port_square(side, port)]} << port;
        }
        const std::uint64_t off_corners = edge & edge << 1 & edge >> 1;
        set_ports(stamp.outline, side, off_corners != 0 ? off_corners : edge);
    }
    return stamp;
}

int Stamp::most_ways() const {
    int ways = 0;
    for (std::uint64_t ports : outline.ports) {
        for (; ports != 0; ++ways) ports &= ~(std::uint64_t{3} << std::countr_zero(ports));
    }
    return ways;
}

Stamp hub_stamp(int ways) {
    // Each way gets about the frontage of a small room.
    const int side = std::min(widest_stamp_squares - 1, (ways * 3 / 2 + 2) | 1);
    Picture picture(side, side, 1);
    Rng rng(0, "hub");
    add_pillars(picture, rng);
    return stamp_of(picture);
}

StampPools make_stamp_pools(const RoomParams& params, int floor_side) {
    StampPools pools;
    for (const Cell size : {Cell{2, 2}, {2, 3}, {3, 2}, {3, 3}, {3, 3}, {3, 3}}) {
        pools.closets.push_back(stamp_of(Picture(size.x, size.z, 1)));
    }
    pools.rooms = draw_pool(params, params.side, longest_room_side(floor_side), room_pool_size, Rng(0, "room shapes"));
    // A bare box of a hall's size is a field, so its weight goes to the pillared hall.
    RoomParams grand = params;
    grand.shape_weights[static_cast<std::size_t>(RoomShape::Pillared)] +=
        std::exchange(grand.shape_weights[static_cast<std::size_t>(RoomShape::Box)], 0);
    pools.halls = draw_pool(grand, params.hall_side, floor_side / 3, hall_pool_size, Rng(0, "hall shapes"));
    return pools;
}

}  // namespace deadfall
