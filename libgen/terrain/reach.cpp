// The parts of routes.hpp that ask what can be reached, and how far it is, without choosing a way.
#include <algorithm>
#include <array>

#include "libgen/terrain/cell_trace.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall {
namespace {

// Neighbouring cells of one row that have one value.
struct RowRun {
    Cell first;
    int end_x = 0;            // one past its last cell
    std::uint32_t joins = 0;  // an earlier run of the same region, or itself if it is the first
};

std::uint32_t first_run_of_region(std::vector<RowRun>& runs, std::uint32_t run) {
    while (runs[run].joins != run) run = runs[run].joins = runs[runs[run].joins].joins;
    return run;
}

// Union and find over runs, each joined to those that it touches in the row before.
template <typename ValueAt, typename Value>
std::vector<RowRun> joined_runs(const GridFrame& frame, ValueAt value_at, Value none) {
    std::vector<RowRun> runs;
    std::uint32_t above = 0;
    for (int z = 0; z < frame.height; ++z) {
        const auto row_begins = static_cast<std::uint32_t>(runs.size());
        for (int x = 0; x < frame.width;) {
            const Cell first{x, z};
            const Value value = value_at(first);
            while (x < frame.width && value_at(Cell{x, z}) == value) ++x;
            if (value == none) continue;
            const auto run = static_cast<std::uint32_t>(runs.size());
            runs.push_back({first, x, run});
            while (above < row_begins && runs[above].end_x <= first.x) ++above;
            for (std::uint32_t other = above; other < row_begins && runs[other].first.x < x; ++other) {
                if (value_at(runs[other].first) != value) continue;
                const std::uint32_t ours = first_run_of_region(runs, run);
                const std::uint32_t theirs = first_run_of_region(runs, other);
                runs[std::max(ours, theirs)].joins = std::min(ours, theirs);
            }
        }
        above = row_begins;
    }
    return runs;
}

Regions regions_of(const GridFrame& frame, const std::vector<RowRun>& runs) {
    Regions regions{.frame = frame, .of_cell = Grid<RegionId>(frame.width, frame.height)};
    for (const RowRun& run : runs) {
        RegionId id = regions.of_cell[runs[run.joins].first];
        if (!id.valid()) {
            id = RegionId{regions.cells.size()};
            regions.cells.push_back(0);
            regions.first_cells.push_back(run.first);
        }
        std::fill_n(&regions.of_cell[run.first], run.end_x - run.first.x, id);
        regions.cells[id.index()] += static_cast<std::size_t>(run.end_x - run.first.x);
    }
    return regions;
}

// Dijkstra's search with one bucket for each whole cell of distance (Dial, 1969). No move is shorter than a cell,
// so the order within a bucket cannot matter. Knight's moves bring the error of eight directions from 8% to 3%.
class DistanceFlood {
public:
    explicit DistanceFlood(const OpenCells& ground)
        : cells_(ground.field().width() + 2 * border.x, ground.field().height() + 2 * border.z, blocked) {
        for (int z = 0; z < ground.field().height(); ++z) {
            for (int x = 0; x < ground.field().width(); ++x) {
                if (ground.walkable({x, z})) cells_[border + Cell{x, z}] = unreached;
            }
        }
    }

    void start_at(Cell cell) { offer(&cells_[border + cell], 0); }

    void spread() {
        std::vector<float*> due;
        for (int whole = 0; std::ranges::any_of(buckets_, [](const auto& bucket) { return !bucket.empty(); });
             ++whole) {
            due.clear();
            due.swap(bucket_of(whole));
            for (float* const cell : due) {
                if (static_cast<int>(*cell) == whole) spread_from(cell);
            }
        }
    }

    // In cells, and infinite where the flood has not been.
    [[nodiscard]] float distance_to(Cell cell) const {
        return cells_[border + cell] == blocked ? unreached : cells_[border + cell];
    }

private:
    // No offer can lower the distance of a blocked cell, and a border of them holds every move.
    static constexpr float blocked = -1;
    static constexpr float unreached = std::numeric_limits<float>::infinity();
    static constexpr Cell border{2, 2};

    std::vector<float*>& bucket_of(int whole) { return buckets_[static_cast<std::size_t>(whole) % buckets_.size()]; }

    void offer(float* cell, float distance) {
        if (distance < *cell) lower(cell, distance);
    }

    void lower(float* cell, float distance) {
        const auto whole = static_cast<int>(distance);
        if (*cell >= static_cast<float>(whole + 1)) bucket_of(whole).push_back(cell);
        *cell = distance;
    }

    // The moves of one quarter turn: from the side step `ahead` up to, but without, the next side step `aside`.
    void spread_in_quarter(float* cell, std::ptrdiff_t ahead, std::ptrdiff_t aside) {
        constexpr float diagonal = 1.41421356F;
        constexpr float knight = 2.23606798F;
        const float here = *cell;
        float* const corner = cell + ahead + aside;
        offer(cell + ahead, here + 1);
        if (*corner == blocked) return;
        if (cell[ahead] != blocked) offer(corner + ahead, here + knight);
        if (cell[aside] != blocked) offer(corner + aside, here + knight);
        if (cell[ahead] != blocked && cell[aside] != blocked) offer(corner, here + diagonal);
    }

    void spread_from(float* cell) {
        const std::ptrdiff_t row = cells_.width();
        spread_in_quarter(cell, 1, row);
        spread_in_quarter(cell, row, -1);
        spread_in_quarter(cell, -1, -row);
        spread_in_quarter(cell, -row, 1);
    }

    Grid<float> cells_;
    std::array<std::vector<float*>, 4> buckets_;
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
    return regions_of(ground.frame(),
                      joined_runs(ground.frame(), [&](Cell cell) { return ground.walkable(cell); }, false));
}

Regions find_regions(const GridFrame& frame, const Grid<std::uint32_t>& values, std::uint32_t none) {
    return regions_of(frame, joined_runs(frame, [&](Cell cell) { return values[cell]; }, none));
}

Grid<float> walk_distances_m(const OpenCells& ground, std::span<const Vec2> sources) {
    DistanceFlood flood(ground);
    for (const Vec2 source : sources) {
        if (ground.walkable_at(source)) flood.start_at(ground.frame().nearest_cell(source));
    }
    flood.spread();
    Grid<float> distances(ground.field().width(), ground.field().height());
    const auto cell_m = static_cast<float>(ground.field().cell_m);
    for (int z = 0; z < distances.height(); ++z) {
        for (int x = 0; x < distances.width(); ++x) distances[{x, z}] = flood.distance_to({x, z}) * cell_m;
    }
    return distances;
}

}  // namespace deadfall
