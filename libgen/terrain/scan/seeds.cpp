#include "libgen/terrain/scan/seeds.hpp"

#include <array>
#include <span>

#include "libgen/core/vectorised.hpp"

namespace deadfall::scan {
namespace {

constexpr float gentlest_floor_grade = 0.02F;
constexpr float steepest_floor_grade = 1;
// How far the gradient may differ from one patch of a floor to the next, as a share of its size.
constexpr float floor_unevenness = 0.3F;
constexpr float plane_unevenness = 0.03F;
constexpr int flank_within_cells = 3;
constexpr int seed_spacing_cells = 3;
// Level ground is passed over this many patches at a time.
constexpr int stretch = 16;
constexpr int margin_cells = flank_within_cells + seed_spacing_cells;

struct PatchGradient {
    float x = 0;
    float z = 0;
};

float size_of(PatchGradient rise) { return std::sqrt(rise.x * rise.x + rise.z * rise.z); }

// Written by diagonals, so that turning or mirroring the ground gives exactly the same size.
PatchGradient patch_gradient(const float* corner, std::ptrdiff_t row_length, float per_two_cells) {
    const float falling = corner[row_length + 1] - corner[0];
    const float rising = corner[1] - corner[row_length];
    return {(falling + rising) * per_two_cells, (falling - rising) * per_two_cells};
}

// The steps from a patch to those that it is compared with, for one uphill direction.
struct Probes {
    Cell side;
    Cell ahead;
    std::array<int, flank_within_cells> sideways{};  // as offsets in a band's arrays
    int along = 0;
};

// Probes for every direction, looked up by its components in eighths.
class ProbeTable {
public:
    explicit ProbeTable(int row_length) : probes_(2 * eighths + 1, 2 * eighths + 1) {
        for (std::size_t index = 0; index < probes_.values().size(); ++index) {
            const Cell entry = probes_.cell_at(index);
            const Vec2 uphill =
                normalized(Vec2{static_cast<double>(entry.x - eighths), static_cast<double>(entry.z - eighths)});
            const auto step = [](Vec2 to) {
                return Cell{static_cast<int>(std::round(to.x)), static_cast<int>(std::round(to.z))};
            };
            Probes& probes = probes_[entry];
            probes.side = step(perpendicular(uphill));
            probes.ahead = step(uphill);
            probes.along = probes.ahead.z * row_length + probes.ahead.x;
            for (std::size_t away = 0; away < probes.sideways.size(); ++away) {
                const Cell cell = step(perpendicular(uphill) * static_cast<double>(away + 1));
                probes.sideways[away] = cell.z * row_length + cell.x;
            }
        }
    }

    [[nodiscard]] const Probes& along(PatchGradient rise, float grade) const {
        // Halves go away from zero, so that a mirrored direction gives mirrored steps.
        const auto entry = [scale = eighths / grade](float part) {
            return eighths + static_cast<int>(part * scale + std::copysign(0.5F, part));
        };
        return probes_[{entry(rise.x), entry(rise.z)}];
    }

private:
    static constexpr int eighths = 8;
    Grid<Probes> probes_;
};

// Works on patches, the squares between four neighbouring heights, since a narrow floor has whole patches where it
// has no cell with a clean central difference. The arrays cover one band of rows, and a margin of level ground.
class SeedFinder {
public:
    SeedFinder(const HeightField& field, int first_row, int end_row)
        : field_(&field),
          per_two_cells_(static_cast<float>(0.5 / field.cell_m)),
          patches_{field.width() - 1, field.height() - 1, field.cell_m},
          first_row_(first_row),
          end_row_(std::min(end_row, patches_.height)),
          grades_(patches_.width + 2 * margin_cells, end_row - first_row + 2 * margin_cells),
          scores_(grades_.width(), grades_.height()),
          probes_(grades_.width()),
          columns_(static_cast<std::size_t>(patches_.width)) {}

    std::vector<SeedPoint> seeds() {
        for (int z = first_row(margin_cells); z < end_row(margin_cells); ++z) measure_row(z);
        std::vector<ScoredPatch> spots;
        for (int z = first_row(seed_spacing_cells); z < end_row(seed_spacing_cells); ++z) {
            for (const int x : likely_columns(z)) {
                const ScoredPatch spot = spot_at({x, z});
                scores_[in_band(spot.patch)] = spot.score;
                if (spot.score > 0 && z >= first_row_ && z < end_row_) spots.push_back(spot);
            }
        }
        std::vector<SeedPoint> seeds;
        for (const ScoredPatch& spot : spots) {
            if (!is_best_nearby(spot)) continue;
            const PatchGradient rise = gradient_of(spot.patch);
            seeds.push_back({patches_.centre_of(spot.patch), {rise.x, rise.z}, spot.planar});
        }
        // Seeds that follow one another then read the same heights, which are still in the processor's cache.
        std::stable_sort(seeds.begin(), seeds.end(),
                         [](const SeedPoint& a, const SeedPoint& b) { return a.at.x < b.at.x; });
        return seeds;
    }

private:
    struct ScoredPatch {
        Cell patch;
        float score = 0;
        bool planar = false;
    };

    [[nodiscard]] int first_row(int margin) const { return std::max(0, first_row_ - margin); }
    [[nodiscard]] int end_row(int margin) const { return std::min(patches_.height, end_row_ + margin); }
    [[nodiscard]] Cell in_band(Cell patch) const { return patch + Cell{margin_cells, margin_cells - first_row_}; }

    [[nodiscard]] PatchGradient gradient_of(Cell patch) const {
        return patch_gradient(&field_->heights_m[patch], field_->width(), per_two_cells_);
    }

    void measure_row(int z) {
        fill_vectorised(&grades_[in_band({0, z})], patches_.width,
                        [heights = &field_->heights_m[{0, z}], width = field_->width(), scale = per_two_cells_](
                            std::ptrdiff_t x) { return size_of(patch_gradient(heights + x, width, scale)); });
    }

    // The patches of a row that slope gently, go on doing so, and have a flank to one side. This sees every patch
    // of the ground, so it lists them without branching: on rough ground the answers are as good as random.
    std::span<const int> likely_columns(int z) {
        const float* grades = &grades_[in_band({0, z})];
        std::size_t sloping = 0;
        for (int first = 0, count = patches_.width; first < count; first += stretch) {
            if (first + stretch <= count && is_level(grades + first)) continue;
            for (int x = first, end = std::min(first + stretch, count); x < end; ++x) {
                columns_[sloping] = x;
                sloping +=
                    std::size_t{grades[x] > gentlest_floor_grade} & std::size_t{grades[x] < steepest_floor_grade};
            }
        }
        const float* heights = &field_->heights_m[{0, z}];
        const int width = field_->width();
        std::size_t likely = 0;
        for (const int x : std::span(columns_).first(sloping)) {
            const float* here = grades + x;
            const float grade = *here;
            const Probes& probes = probes_.along(patch_gradient(heights + x, width, per_two_cells_), grade);
            const float steepest = std::max(steepest_to(here, probes, 1), steepest_to(here, probes, -1));
            columns_[likely] = x;
            likely += std::size_t{steepest >= flank_grade(grade)} &
                      (std::size_t{slopes_on(here, probes)} | std::size_t{is_untwisted(heights + x, grade)});
        }
        return std::span(columns_).first(likely);
    }

    static bool is_level(const float* grades) {
        int sloping = 0;
        for (int x = 0; x < stretch; ++x) sloping |= int{grades[x] > gentlest_floor_grade};
        return sloping == 0;
    }

    static bool slopes_on(const float* here, const Probes& probes) {
        const float before = here[-probes.along];
        const float after = here[probes.along];
        return (std::size_t{std::min(before, after) >= *here / 2} &
                std::size_t{std::max(before, after) <= *here * 2}) != 0;
    }

    static float steepest_to(const float* here, const Probes& probes, int side) {
        const auto [near, middle, far] = probes.sideways;
        return std::max(here[side * near], std::max(here[side * middle], here[side * far]));
    }

    [[nodiscard]] float difference(PatchGradient from, Cell patch) const {
        const bool inside = patch.x >= 0 && patch.z >= 0 && patch.x < patches_.width && patch.z < patches_.height;
        const PatchGradient other = inside ? gradient_of(patch) : PatchGradient{};
        return size_of({other.x - from.x, other.z - from.z});
    }

    // The score is higher for an evener floor and a steeper flank. It is 0 for a floor that is too uneven.
    [[nodiscard]] ScoredPatch spot_at(Cell patch) const {
        const float* here = &grades_[in_band(patch)];
        const PatchGradient rise = gradient_of(patch);
        const Probes& probes = probes_.along(rise, *here);
        const bool planar = is_planar(patch, rise, probes.ahead);
        if (!planar && !slopes_on(here, probes)) return {patch};
        const float flank = flank_grade(*here);
        const float left = steepest_to(here, probes, 1);
        const float right = steepest_to(here, probes, -1);
        const int inward = left > right ? -1 : 1;
        // A floor one patch wide has its other flank next to it, and can only be compared along its length.
        const bool narrow = here[inward * probes.sideways[0]] >= flank;
        float uneven = narrow ? std::min(difference(rise, patch + probes.ahead), difference(rise, patch - probes.ahead))
                              : difference(rise, patch + probes.side * inward);
        if (planar) uneven = std::min(uneven, *here * plane_unevenness);
        const float evenness = std::max(0.0F, 1 - uneven / (*here * floor_unevenness));
        // Ground that barely slopes gives a poor heading, but a flank's own slope must not outrank the floor beside it.
        return {patch, evenness * std::min(std::max(left, right) / flank, 3.0F) * std::min(*here, 0.2F), planar};
    }

    [[nodiscard]] bool is_untwisted(const float* corner, float grade) const {
        const float twist = (corner[0] + corner[field_->width() + 1]) - (corner[1] + corner[field_->width()]);
        return std::abs(twist) * per_two_cells_ < grade * plane_unevenness;
    }

    [[nodiscard]] bool is_planar(Cell patch, PatchGradient rise, Cell ahead) const {
        const float grade = grades_[in_band(patch)];
        if (!is_untwisted(&field_->heights_m[patch], grade)) return false;
        return std::ranges::any_of(eight_steps, [&](Cell step) {
            return step.x * ahead.x + step.z * ahead.z != 0 &&
                   difference(rise, patch + step) < grade * plane_unevenness;
        });
    }

    // Scores tie along a perfectly clean ramp, and then the highest patch stands for the rest.
    [[nodiscard]] bool is_best_nearby(const ScoredPatch& spot) const {
        const float* scores = &scores_[in_band(spot.patch)];
        const float* grades = &grades_[in_band(spot.patch)];
        const std::ptrdiff_t row = scores_.width();
        // Most lose to a neighbour, which can be seen without branching.
        if (!spot.planar && std::max({scores[-1], scores[1], scores[-row], scores[row]}) > spot.score) return false;
        for (int z = -seed_spacing_cells; z <= seed_spacing_cells; ++z) {
            for (int x = -seed_spacing_cells; x <= seed_spacing_cells; ++x) {
                const float rival = scores[z * row + x];
                if (rival < spot.score) continue;
                // The floor of a very small ramp can be outscored by its own walls, which have another grade.
                if (spot.planar && std::abs(grades[z * row + x] - *grades) > 2 * plane_unevenness * *grades) continue;
                if (rival > spot.score || highest_corner(spot.patch + Cell{x, z}) > highest_corner(spot.patch)) {
                    return false;
                }
            }
        }
        return true;
    }

    [[nodiscard]] float highest_corner(Cell patch) const {
        const float* first = &field_->heights_m[patch];
        return std::max({first[0], first[1], first[field_->width()], first[field_->width() + 1]});
    }

    const HeightField* field_;
    float per_two_cells_;
    GridFrame patches_;
    int first_row_;
    int end_row_;
    Grid<float> grades_;
    Grid<float> scores_;
    ProbeTable probes_;
    std::vector<int> columns_;
};

}  // namespace

std::vector<SeedPoint> find_seeds(const HeightField& field, int first_row, int end_row) {
    return SeedFinder(field, first_row, end_row).seeds();
}

}  // namespace deadfall::scan
