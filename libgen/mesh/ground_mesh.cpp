#include "libgen/mesh/ground_mesh.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "libgen/battlefield/ground/water.hpp"
#include "libgen/terrain/ground.hpp"

namespace deadfall {
namespace {

constexpr std::array ground_paints{Paint::Grass, Paint::Hill, Paint::Ramp, Paint::Rock, Paint::Water};
static_assert(std::is_sorted(ground_paints.begin(), ground_paints.end()));

std::vector<int> kept_lines(int cells, int step) {
    std::vector<int> lines;
    for (int line = 0; line < cells - 1; line += step) lines.push_back(line);
    lines.push_back(cells - 1);
    return lines;
}

std::optional<Paint> paint_of(const Ground& ground, Cell cell) {
    if (is_hole(ground.field.heights_m[cell])) return std::nullopt;
    if (ground.has(cell, cell_flag::water)) return Paint::Water;
    if (ground.has(cell, cell_flag::ramp)) return Paint::Ramp;
    if (ground.has(cell, cell_flag::mountain)) return Paint::Rock;
    if (ground.has(cell, cell_flag::hill)) return Paint::Hill;
    return ground.walkable(cell) ? Paint::Grass : Paint::Rock;
}

// The cells that become vertices.
struct Samples {
    std::vector<int> columns;
    std::vector<int> rows;
    Grid<std::optional<Paint>> paints;

    [[nodiscard]] Cell cell_of(Cell sample) const {
        return {columns[static_cast<std::size_t>(sample.x)], rows[static_cast<std::size_t>(sample.z)]};
    }
};

Samples samples_of(const Ground& ground, int step) {
    Samples samples{kept_lines(ground.field.width(), step), kept_lines(ground.field.height(), step)};
    samples.paints = {static_cast<int>(samples.columns.size()), static_cast<int>(samples.rows.size())};
    for (Cell at; at.z < samples.paints.height(); ++at.z) {
        for (at.x = 0; at.x < samples.paints.width(); ++at.x)
            samples.paints[at] = paint_of(ground, samples.cell_of(at));
    }
    return samples;
}

// Visits each triangle that takes `paint`: of its corners' paints, the last in ground_paints. Going by the majority
// would give every straight border a saw's teeth.
template <typename Visit>
void each_triangle(const Samples& samples, Paint paint, const Visit& visit) {
    const auto offer = [&](Cell a, Cell b, Cell c) {
        const Grid<std::optional<Paint>>& paints = samples.paints;
        if (paints[a] && paints[b] && paints[c] && std::max({*paints[a], *paints[b], *paints[c]}) == paint)
            visit(a, b, c);
    };
    for (Cell at; at.z + 1 < samples.paints.height(); ++at.z) {
        for (at.x = 0; at.x + 1 < samples.paints.width(); ++at.x) {
            offer(at, at + Cell{0, 1}, at + Cell{1, 0});
            offer(at + Cell{1, 1}, at + Cell{1, 0}, at + Cell{0, 1});
        }
    }
}

// The water lies level over its bed, and runs on under the banks.
double water_level_m(const HeightField& field, const Samples& samples, Cell sample) {
    double bed_m = samples.paints[sample] == Paint::Water ? field.heights_m[samples.cell_of(sample)] : HUGE_VAL;
    for (const Cell step : eight_steps) {
        if (samples.paints.value_or(sample + step, {}) != Paint::Water) continue;
        bed_m = std::min<double>(bed_m, field.heights_m[samples.cell_of(sample + step)]);
    }
    return bed_m + model::water_depth_m;
}

enum class Layer : bool { Ground, Water };

Surface surface_of(const HeightField& field, const Samples& samples, Paint paint, Layer layer = Layer::Ground) {
    constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
    Grid<std::uint32_t> numbers(samples.paints.width(), samples.paints.height(), unused);
    // Counted first, since a growing array would briefly take three times the room.
    std::uint32_t vertices = 0;
    std::size_t triangles = 0;
    each_triangle(samples, paint, [&](Cell a, Cell b, Cell c) {
        ++triangles;
        for (const Cell corner : {a, b, c}) {
            if (numbers[corner] == unused) numbers[corner] = vertices++;
        }
    });
    Surface surface{.positions = std::vector<Float3>(vertices),
                    .normals = std::vector<Float3>(vertices),
                    .uvs = std::vector<Float2>(vertices),
                    .welded = true};
    if (triangles == 0) return surface;
    for (std::size_t index = 0; index < numbers.values().size(); ++index) {
        const std::uint32_t number = numbers.values()[index];
        if (number == unused) continue;
        const Cell cell = samples.cell_of(numbers.cell_at(index));
        const bool is_water = layer == Layer::Water;
        const Vec2 gradient =
            is_water ? Vec2{} : field.gradient_on_grid({static_cast<double>(cell.x), static_cast<double>(cell.z)});
        const Vec3 position =
            at_height(field.frame().centre_of(cell),
                      is_water ? water_level_m(field, samples, numbers.cell_at(index)) : field.heights_m[cell]);
        surface.positions[number] = to_floats(position);
        surface.normals[number] = to_floats(normalized(at_height(-gradient, 1)));
        surface.uvs[number] = uv_in_metres(position, {0, 1, 0});
    }
    surface.indices.reserve(triangles * 3);
    each_triangle(samples, paint, [&](Cell a, Cell b, Cell c) {
        for (const Cell corner : {a, b, c}) surface.indices.push_back(numbers[corner]);
    });
    return surface;
}

}  // namespace

int add_ground(const Ground& ground, int most_side_cells, SceneBuilder& builder) {
    const int longest = std::max(ground.field.width(), ground.field.height());
    const int step = std::max(1, (longest + most_side_cells - 3) / (most_side_cells - 1));
    const Samples samples = samples_of(ground, step);
    if (step > 1) {
        builder.add_note(
            fmt::format("the ground's mesh is thinned from {} x {} to {} x {} cells; --full keeps them all",
                        ground.field.width(), ground.field.height(), samples.columns.size(), samples.rows.size()));
    }
    const NodeId node = builder.add_node({}, "ground", {}, Solid::Yes, Json::object({{"source", ground.source}}));
    for (const Paint paint : ground_paints) builder.add_surface(node, paint, surface_of(ground.field, samples, paint));
    Surface water = surface_of(ground.field, samples, Paint::Water, Layer::Water);
    if (!water.indices.empty())
        builder.add_surface(builder.add_node({}, "water"), Paint::WaterSurface, std::move(water));
    return step;
}

}  // namespace deadfall
