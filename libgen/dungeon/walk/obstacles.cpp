#include "libgen/dungeon/walk/obstacles.hpp"

namespace deadfall {

bool passes(Footprint box, Vec2 from, Vec2 to, double radius_m) {
    const double squared_m = radius_m * radius_m;
    const Footprint swept{{std::min(from.x, to.x), std::min(from.z, to.z)},
                          {std::max(from.x, to.x), std::max(from.z, to.z)}};
    if (squared_gap(box, swept) >= squared_m) return true;
    if (squared_gap(box, {from, from}) < squared_m || squared_gap(box, {to, to}) < squared_m) return false;
    int on_left = 0;
    for (const Vec2 corner : {box.min, Vec2{box.max.x, box.min.z}, box.max, Vec2{box.min.x, box.max.z}}) {
        if (distance_to_segment(corner, from, to) < radius_m) return false;
        on_left += cross(to - from, corner - from) > 0 ? 1 : 0;
    }
    return on_left % 4 == 0 || squared_gap(box, swept) > 0;
}

Obstacles::Obstacles(const Dungeon& dungeon)
    : dungeon_(&dungeon), heads_(dungeon.width(), dungeon.depth(), dungeon.floor_count()) {
    entries_.reserve(dungeon.furniture.size() * 2 + 1);
    entries_.emplace_back();
    for (std::size_t index = 0; index < dungeon.furniture.size(); ++index) {
        const Furniture& piece = dungeon.furniture[index];
        if (!dungeon.contains(piece.at) || !piece.blocks()) continue;
        const SquareRange range = squares_under(dungeon, piece);
        for (int z = range.first.z; z <= range.last.z; ++z) {
            for (int x = range.first.x; x <= range.last.x; ++x) {
                std::uint32_t& head = heads_[{x, piece.at.floor, z}];
                entries_.push_back({FurnitureId(index), head, range.first});
                head = static_cast<std::uint32_t>(entries_.size() - 1);
            }
        }
    }
}

void Obstacles::add_furniture(int floor, Footprint area, std::vector<Obstacle>& found) const {
    add_furniture(floor, squares_under(*dungeon_, area), found);
}

void Obstacles::add_furniture(int floor, SquareRange range, std::vector<Obstacle>& found) const {
    for (int z = range.first.z; z <= range.last.z; ++z) {
        for (int x = range.first.x; x <= range.last.x; ++x) {
            for (std::uint32_t at = heads_.value_or({x, floor, z}, 0); at != 0; at = entries_[at].next) {
                const Entry& entry = entries_[at];
                // A piece is given at the first square that it shares with the area.
                if (x != std::max(entry.first.x, range.first.x) || z != std::max(entry.first.z, range.first.z))
                    continue;
                found.push_back({dungeon_->footprint(dungeon_->furniture[entry.piece.index()]), entry.piece});
            }
        }
    }
}

void Obstacles::add_rock(int floor, Footprint area, std::vector<Obstacle>& found) const {
    const Square first = dungeon_->square_at(area.min, floor);
    const Square last = dungeon_->square_at(area.max, floor);
    for (int z = first.z; z <= last.z; ++z) {
        bool in_run = false;
        for (int x = first.x; x <= last.x; ++x) {
            const bool rock = dungeon_->tile({x, floor, z}) == Tile::Rock;
            if (rock && in_run) found.back().box.max = dungeon_->footprint(Square{x, floor, z}).max;
            if (rock && !in_run) found.push_back({dungeon_->footprint(Square{x, floor, z})});
            in_run = rock;
        }
    }
}

std::vector<Obstacle> Obstacles::within(int floor, Footprint area) const {
    std::vector<Obstacle> found;
    add_furniture(floor, area, found);
    add_rock(floor, area, found);
    return found;
}

bool Obstacles::is_clear(int floor, Vec2 from, Vec2 to, double radius_m) const {
    const Footprint area = grown(
        {{std::min(from.x, to.x), std::min(from.z, to.z)}, {std::max(from.x, to.x), std::max(from.z, to.z)}}, radius_m);
    scratch_.clear();
    add_furniture(floor, grown(area, 4 * fit_tolerance_m), scratch_);
    add_rock(floor, area, scratch_);
    return std::all_of(scratch_.begin(), scratch_.end(),
                       [&](const Obstacle& obstacle) { return passes(obstacle.box, from, to, radius_m); });
}

}  // namespace deadfall
