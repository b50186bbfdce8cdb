#include "libgen/terrain/scan/seeds.hpp"

#include "libgen/core/parallel.hpp"

namespace deadfall::scan {
namespace {

constexpr float gentlest_floor_grade = 0.035F;
constexpr float steepest_floor_grade = 0.75F;
// How far the gradient may differ from one patch of a floor to the next, as a share of its size.
constexpr float floor_unevenness = 0.3F;
constexpr int flank_within_cells = 3;
constexpr int seed_spacing_cells = 2;
constexpr int margin_cells = flank_within_cells + seed_spacing_cells;

struct Gradient {
    float x = 0;
    float z = 0;
};

// Halves go away from zero, so that a mirrored direction gives a mirrored step.
int nearest_whole(float value) { return static_cast<int>(value + std::copysign(0.5F, value)); }

// Works on patches, the squares between four neighbouring heights, since a narrow floor has whole patches where it
// has no cell with a clean central difference. The arrays cover one band of rows, and a margin of level ground.
class Band {
public:
    Band(const HeightField& field, int first_row, int end_row)
        : field_(&field),
          per_two_cells_(static_cast<float>(0.5 / field.cell_m)),
          patches_{field.width() - 1, field.height() - 1, field.cell_m},
          first_row_(first_row),
          end_row_(std::min(end_row, patches_.height)),
          grades_(patches_.width + 2 * margin_cells, end_row - first_row + 2 * margin_cells),
          scores_(grades_.width(), grades_.height()) {}

    std::vector<Seed> seeds() {
        for_each_patch(margin_cells, [&](Cell patch) {
            const Gradient rise = gradient_of(patch);
            grades_[in_band(patch)] = std::sqrt(rise.x * rise.x + rise.z * rise.z);
        });
        std::vector<Cell> scored;
        for_each_patch(seed_spacing_cells, [&](Cell patch) {
            const float score = score_of(patch);
            if (score <= 0) return;
            scores_[in_band(patch)] = score;
            if (patch.z >= first_row_ && patch.z < end_row_) scored.push_back(patch);
        });
        std::vector<Seed> seeds;
        for (const Cell patch : scored) {
            if (!is_best_nearby(patch)) continue;
            const Gradient rise = gradient_of(patch);
            seeds.push_back({patches_.centre_of(patch), {rise.x, rise.z}});
        }
        return seeds;
    }

private:
    template <typename Visit>
    void for_each_patch(int margin, Visit visit) const {
        const int columns = patches_.width;
        for (int z = std::max(0, first_row_ - margin); z < std::min(patches_.height, end_row_ + margin); ++z) {
            for (int x = 0; x < columns; ++x) visit(Cell{x, z});
        }
    }

    [[nodiscard]] Cell in_band(Cell patch) const { return patch + Cell{margin_cells, margin_cells - first_row_}; }

    [[nodiscard]] Gradient gradient_of(Cell patch) const {
        const float* first = &field_->heights_m[patch];
        const float* second = first + field_->width();
        // Written by diagonals, so that turning or mirroring the ground gives exactly the same size.
        const float falling = second[1] - first[0];
        const float rising = first[1] - second[0];
        return {(falling + rising) * per_two_cells_, (falling - rising) * per_two_cells_};
    }

    [[nodiscard]] float difference(Gradient from, Cell patch) const {
        const bool inside = patch.x >= 0 && patch.z >= 0 && patch.x < patches_.width && patch.z < patches_.height;
        const Gradient other = inside ? gradient_of(patch) : Gradient{};
        return std::sqrt((other.x - from.x) * (other.x - from.x) + (other.z - from.z) * (other.z - from.z));
    }

    // Above 0 for a patch of floor beside a flank, and the higher the evener the floor and the steeper the flank.
    [[nodiscard]] float score_of(Cell patch) const {
        const float* here = &grades_[in_band(patch)];
        const float grade = *here;
        if (!(grade > gentlest_floor_grade && grade < steepest_floor_grade)) return 0;
        const Gradient rise = gradient_of(patch);
        const Gradient uphill{rise.x / grade, rise.z / grade};
        const auto offset = [&](Cell step) { return step.z * grades_.width() + step.x; };
        const auto sideways = [&](float cells) {
            return Cell{nearest_whole(-uphill.z * cells), nearest_whole(uphill.x * cells)};
        };
        const Cell side = sideways(1);
        const int near = offset(side);
        const int middle = offset(sideways(2));
        const int far = offset(sideways(flank_within_cells));
        const float flank = flank_grade(grade);
        const float left = std::max(here[near], std::max(here[middle], here[far]));
        const float right = std::max(here[-near], std::max(here[-middle], here[-far]));
        if (!(std::max(left, right) >= flank)) return 0;

        const Cell ahead{side.z, -side.x};
        for (const float along : {here[offset(ahead)], here[-offset(ahead)]}) {
            if (!(along >= grade / 2 && along <= grade * 2)) return 0;
        }
        const auto score_for = [&](float steepest, Cell inward) {
            if (!(steepest >= flank)) return 0.0F;
            // A floor one patch wide has its other flank next to it, and can only be compared along its length.
            const bool narrow = here[offset(inward)] >= flank;
            const float uneven = narrow ? std::min(difference(rise, patch + ahead), difference(rise, patch - ahead))
                                        : difference(rise, patch + inward);
            const float score = std::min(steepest / flank, 3.0F) * (grade - uneven / floor_unevenness);
            return score > 0 ? score : 0.0F;
        };
        return std::max(score_for(left, side * -1), score_for(right, side));
    }

    // Scores tie along a perfectly clean ramp, and then the highest patch stands for the rest.
    [[nodiscard]] bool is_best_nearby(Cell patch) const {
        const float score = scores_[in_band(patch)];
        for (int z = -seed_spacing_cells; z <= seed_spacing_cells; ++z) {
            for (int x = -seed_spacing_cells; x <= seed_spacing_cells; ++x) {
                const Cell other = patch + Cell{x, z};
                const float rival = scores_[in_band(other)];
                if (rival > score || (rival == score && highest_corner(other) > highest_corner(patch))) return false;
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
};

// A binomial mean round output `index` of a line of `count` values. With an even count it falls between two.
template <typename Value>
float smoothed(int index, int count, Value value) {
    const int centre = 2 * index;
    const float before = value(std::max(centre - 1, 0));
    const float after = value(std::min(centre + 1, count - 1));
    if (count % 2 == 1) return (before + after + 2 * value(centre)) / 4;
    return (before + value(std::min(centre + 2, count - 1)) + 3 * (value(centre) + after)) / 8;
}

}  // namespace

std::vector<Seed> find_seeds(const HeightField& field, int first_row, int end_row) {
    return Band(field, first_row, end_row).seeds();
}

HeightField halved(const HeightField& field) {
    HeightField half{Grid<float>((field.width() + 1) / 2, (field.height() + 1) / 2), field.cell_m * 2};
    parallel_for(static_cast<std::size_t>(half.height()), [&](std::size_t row) {
        const int z = static_cast<int>(row);
        Grid<float> line(field.width(), 1);
        for (int x = 0; x < field.width(); ++x) {
            line[{x, 0}] = smoothed(z, field.height(), [&](int from) { return field.heights_m[{x, from}]; });
        }
        for (int x = 0; x < half.width(); ++x) {
            half.heights_m[{x, z}] = smoothed(x, field.width(), [&](int from) { return line[{from, 0}]; });
        }
    });
    return half;
}

}  // namespace deadfall::scan
