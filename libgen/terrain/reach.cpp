// The parts of routes.hpp that ask what can be reached, and how far it is, without choosing a way.
#include <array>

#include "libgen/terrain/cell_trace.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall {
namespace {

// Fills whole runs of a row at a time, which is several times faster than cell by cell on open ground.
template <typename Belongs>
std::size_t fill_region(Cell seed, RegionId id, Grid<RegionId>& regions, Belongs belongs) {
    const auto is_open = [&](int x, int z) {
        return regions.contains({x, z}) && !regions[{x, z}].valid() && belongs(Cell{x, z});
    };
    std::size_t filled = 0;
    std::vector<Cell> pending{seed};
    while (!pending.empty()) {
        const Cell cell = pending.back();
        pending.pop_back();
        if (!is_open(cell.x, cell.z)) continue;
        int first = cell.x;
        int last = cell.x;
        while (is_open(first - 1, cell.z)) --first;
        while (is_open(last + 1, cell.z)) ++last;
        std::fill_n(&regions[{first, cell.z}], last - first + 1, id);
        filled += static_cast<std::size_t>(last - first + 1);
        for (const int z : {cell.z - 1, cell.z + 1}) {
            bool in_run = false;
            for (int x = first; x <= last; ++x) {
                const bool open = is_open(x, z);
                if (open && !in_run) pending.push_back({x, z});
                in_run = open;
            }
        }
    }
    return filled;
}

template <typename ValueAt, typename Value>
Regions regions_by(const GridFrame& frame, ValueAt value_at, Value none) {
    Regions regions{.frame = frame, .of_cell = Grid<RegionId>(frame.width, frame.height)};
    for (int z = 0; z < frame.height; ++z) {
        for (int x = 0; x < frame.width; ++x) {
            const Value value = value_at(Cell{x, z});
            if (value == none || regions.of_cell[{x, z}].valid()) continue;
            const auto belongs = [&](Cell cell) { return value_at(cell) == value; };
            regions.cells.push_back(fill_region({x, z}, RegionId{regions.cells.size()}, regions.of_cell, belongs));
            regions.first_cells.push_back({x, z});
        }
    }
    return regions;
}

// Dijkstra's search with one bucket for each whole cell of distance (Dial, 1969). No move is shorter than a cell,
// so the order within a bucket cannot matter. Knight's moves bring the error of eight directions from 8% to 3%.
class DistanceFlood {
public:
    explicit DistanceFlood(const OpenCells& ground)
        : ground_(&ground),
          cells_(ground.field().width(), ground.field().height(), std::numeric_limits<float>::infinity()) {}

    void offer(Cell cell, float distance) {
        float& known = cells_[cell];
        if (distance >= known) return;
        const bool same_bucket = known < std::floor(distance) + 1;
        known = distance;
        if (same_bucket) return;
        buckets_[static_cast<std::size_t>(distance) % buckets_.size()].push_back(cell);
        ++waiting_;
    }

    Grid<float> finish() {
        std::vector<Cell> due;
        for (std::size_t whole = 0; waiting_ > 0; ++whole) {
            due.clear();
            due.swap(buckets_[whole % buckets_.size()]);
            waiting_ -= due.size();
            for (const Cell cell : due) {
                if (static_cast<std::size_t>(cells_[cell]) == whole) spread_from(cell);
            }
        }
        return std::move(cells_);
    }

private:
    void spread_from(Cell cell) {
        constexpr float diagonal = 1.41421356F;
        constexpr float knight = 2.23606798F;
        const float here = cells_[cell];
        std::array<bool, 8> open{};
        for (std::size_t way = 0; way < 8; ++way) open[way] = ground_->walkable(cell + eight_steps[way]);
        for (std::size_t way = 0; way < 8; ++way) {
            if (!open[way]) continue;
            const std::size_t next = (way + 1) % 8;
            const Cell neighbour = cell + eight_steps[way];
            if (way % 2 == 0) {
                offer(neighbour, here + 1);
            } else if (open[way - 1] && open[next]) {
                offer(neighbour, here + diagonal);
            }
            const Cell leap = neighbour + eight_steps[next];
            if (open[next] && ground_->walkable(leap)) offer(leap, here + knight);
        }
    }

    const OpenCells* ground_;
    Grid<float> cells_;
    std::array<std::vector<Cell>, 4> buckets_;
    std::size_t waiting_ = 0;
};

}  // namespace

std::optional<Vec2> nearest_walkable(const OpenCells& ground, Vec2 point, double within_m) {
    if (ground.walkable_at(point)) return point;
    const GridFrame frame = ground.frame();
    if (!frame.contains(point, -within_m)) return std::nullopt;
    const Cell home = frame.nearest_cell(point);
    std::optional<Vec2> best;
    double best_m = within_m;
    const auto consider = [&](Cell cell) {
        if (!ground.walkable(cell)) return;
        const double away_m = distance(frame.centre_of(cell), point);
        if (best ? away_m >= best_m : away_m > best_m) return;
        best = frame.centre_of(cell);
        best_m = away_m;
    };
    const int rings = std::max(frame.width, frame.height);
    for (int ring = 0; ring < rings && (ring - 0.5) * frame.cell_m <= best_m; ++ring) {
        for (int along = -ring; along <= ring; ++along) {
            for (const Cell offset : {Cell{along, -ring}, Cell{along, ring}, Cell{-ring, along}, Cell{ring, along}}) {
                consider(home + offset);
            }
        }
    }
    return best;
}

bool can_walk_straight(const OpenCells& ground, Vec2 from, Vec2 to) {
    const GridFrame frame = ground.frame();
    return frame.contains(from) && frame.contains(to) &&
           trace_cells(frame, from, to, [&](Cell cell, double /*share*/) { return ground.walkable(cell); });
}

Regions find_regions(const Ground& ground) {
    return regions_by(ground.frame(), [&](Cell cell) { return ground.walkable(cell); }, false);
}

Regions find_regions(const GridFrame& frame, const Grid<std::uint32_t>& values, std::uint32_t none) {
    return regions_by(frame, [&](Cell cell) { return values[cell]; }, none);
}

Grid<float> walk_distances_m(const OpenCells& ground, std::span<const Vec2> sources) {
    DistanceFlood flood(ground);
    for (const Vec2 source : sources) {
        if (ground.walkable_at(source)) flood.offer(ground.frame().nearest_cell(source), 0);
    }
    Grid<float> distances = flood.finish();
    const auto cell_m = static_cast<float>(ground.field().cell_m);
    for (float& value : distances.values()) value *= cell_m;
    return distances;
}

}  // namespace deadfall
