#include "libgen/generate/dungeon/floor_walk.hpp"

#include <algorithm>

namespace deadfall {

FloorWalk::FloorWalk(const Grid<Tile>& tiles, std::span<const Cell> entries, std::span<const Cell> locked_doors)
    : stride_(static_cast<std::uint32_t>(tiles.width()) + 2),
      treads_(std::size_t{stride_} * (static_cast<std::size_t>(tiles.height()) + 2)),
      open_(treads_.size()) {
    std::size_t open_squares = 0;
    for (int z = 0, width = tiles.width(); z < tiles.height(); ++z) {
        const Tile* row = &tiles[{0, z}];
        Tread* treads = &treads_[index_of({0, z})];
        std::uint8_t* open = &open_[index_of({0, z})];
        for (int x = 0; x < width; ++x) {
            const std::uint8_t is = is_open(row[x]) ? 1 : 0;
            open[x] = is;
            treads[x].zone = static_cast<std::uint16_t>(rock - is);
            open_squares += is;
        }
    }
    queue_.resize(open_squares + 1);
    for (const Cell door : locked_doors) {
        if (open_[index_of(door)] != 0) treads_[index_of(door)].zone = locked;
    }
    std::vector<std::uint32_t> doors;
    for (const Cell entry : entries) flood(index_of(entry), 0, doors);
    for (std::size_t next = 0; next < doors.size(); ++next) {
        const std::uint32_t door = doors[next];
        for (const std::uint32_t beyond : {door + 1, door + stride_, door - 1, door - stride_}) {
            flood(beyond, treads_[door].steps + 1, doors);
        }
    }
}

void FloorWalk::flood(std::uint32_t from, int steps, std::vector<std::uint32_t>& doors) {
    Tread* const treads = treads_.data();
    const std::uint16_t before = treads[from].zone;
    if ((before != unreached && before != locked) || zones_ == locked) return;
    const auto zone = static_cast<std::uint16_t>(zones_++);
    const auto further = [zone](int count) { return Tread{static_cast<std::uint16_t>(std::min(count, 0xFFFF)), zone}; };
    treads[from] = further(steps);
    if (before == locked) return doors.push_back(from);
    std::uint32_t* tail = queue_.data();
    *tail++ = from;
    for (const std::uint32_t* head = queue_.data(); head != tail; ++head) {
        const Tread next = further(treads[*head].steps + 1);
        for (const std::uint32_t beside : {*head + 1, *head + stride_, *head - 1, *head - stride_}) {
            const Tread old = treads[beside];
            if (old.zone == locked) {
                treads[beside] = next;
                doors.push_back(beside);
                continue;
            }
            // Written without a branch, since which squares are new cannot be foreseen.
            const bool fresh = old.zone == unreached;
            treads[beside] = fresh ? next : old;
            *tail = beside;
            tail += fresh ? 1 : 0;
        }
    }
}

bool FloorWalk::within(Cell from, Cell to, int steps) {
    std::uint8_t* const open = open_.data();
    const std::uint32_t stride = stride_;
    const std::uint32_t target = index_of(to);
    std::uint32_t* head = queue_.data();
    std::uint32_t* tail = head;
    *tail++ = index_of(from);
    open[*head] = 0;
    for (; steps > 0 && open[target] != 0 && head != tail; --steps) {
        for (const std::uint32_t* const end = tail; head != end; ++head) {
            const std::uint32_t here = *head;
            const auto visit = [&](std::uint32_t beside) {
                *tail = beside;
                tail += open[beside];
                open[beside] = 0;
            };
            visit(here + 1);
            visit(here - 1);
            visit(here + stride);
            visit(here - stride);
        }
    }
    const bool found = open[target] == 0;
    for (head = queue_.data(); head != tail; ++head) open[*head] = 1;
    return found;
}

}  // namespace deadfall
