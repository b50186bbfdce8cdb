#include "libgen/terrain/scan/floors.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "libgen/terrain/scan/endings.hpp"
#include "libgen/terrain/scan/extent.hpp"
#include "libgen/terrain/scan/lookalikes.hpp"

namespace deadfall::scan {
namespace {

// A patch has a heading of its own only if it rises by this many of the steps that heights were rounded to.
constexpr double least_steps_of_rise = 8;
// How far two neighbours on a floor may disagree, as shares of their grade. Rounding takes it from the least to the
// most, beyond which a floor would spread into soft shoulders.
constexpr double least_slack = 0.02;
constexpr double most_slack = 0.065;
// These two bound how far beyond its rows a search can go.
constexpr int longest_floor_cells = 240;
constexpr int longest_approach_cells = 60;

class FloorFinder {
public:
    FloorFinder(const HeightField& field, const BandOfBrinks& band, double step_m,
                const std::function<void(Floor)>& visit)
        : field_(&field),
          visit_(&visit),
          step_m_(step_m),
          first_marked_row_(std::max(0, band.first_row - reach_rows)),
          marks_(field.width(), std::min(field.height(), band.end_row + reach_rows) - first_marked_row_) {}

    // A rounded brow or foot is too gentle to have a heading, so the floor may begin well away from it.
    void leave_by(const Brink& brink) {
        constexpr int most_tries = 5;
        Patch last = patch_at(*field_, brink.corner);
        const double upwards = last.height_m > brink.level_m ? 1 : -1;
        Vec2 away;
        int tries = 0;
        for (int step = 0; step < longest_approach_cells && tries < most_tries && may_be_floor(last); ++step) {
            away = away + last.rise_m * (upwards / last.steepness_m);
            const Cell corner = brink.corner + Cell{nearest(away.x), nearest(away.z)};
            if (!is_patch(*field_, corner)) return;
            const Patch patch = patch_at(*field_, corner);
            if (patch.steepness_m > least_steps_of_rise * step_m_ && corner != last.corner) {
                ++tries;
                if (mark_of(corner) == Mark::unseen && may_be_floor(patch) && keeps_its_heading(last, patch) &&
                    slopes_on(patch) && !is_a_ledge(patch))
                    take_floor_at(patch);
            }
            last = patch;
        }
    }

private:
    static constexpr int reach_rows = longest_approach_cells + longest_floor_cells + 3;
    enum class Mark : std::uint8_t { unseen, in_this_floor, spent };

    // Halves go away from zero, so that a mirrored direction gives mirrored steps.
    static int nearest(double cells) { return static_cast<int>(cells + std::copysign(0.5, cells)); }

    Mark& mark_of(Cell corner) { return marks_[corner - Cell{0, first_marked_row_}]; }

    [[nodiscard]] bool may_be_floor(const Patch& patch) const {
        return patch.steepness_m > 0 && patch.steepness_m <= steepest_broad_grade * field_->cell_m;
    }

    // A quick test that spares rough flanks the search for a floor.
    [[nodiscard]] bool keeps_its_heading(const Patch& last, const Patch& next) const {
        return std::abs(cross(last.rise_m, next.rise_m)) <
               (least_slack * last.steepness_m + 2 * step_m_) * next.steepness_m;
    }

    // And this one spares short flanks.
    [[nodiscard]] bool slopes_on(const Patch& patch) const {
        constexpr double reach_cells = 3;
        constexpr double least_run_cells = 2.6;
        const Vec2 ahead = patch.rise_m * (reach_cells / patch.steepness_m);
        const Cell away{nearest(ahead.x), nearest(ahead.z)};
        if (!is_patch(*field_, patch.corner + away) || !is_patch(*field_, patch.corner - away)) return false;
        const double rise_m =
            patch_at(*field_, patch.corner + away).height_m - patch_at(*field_, patch.corner - away).height_m;
        return rise_m > least_run_cells * patch.steepness_m;
    }

    [[nodiscard]] bool is_a_flank_to(const Patch& patch, const Patch& next, double least_grade) const {
        constexpr double least_steepening = 1.4;
        return next.steepness_m > std::max(least_steepening * patch.steepness_m, least_grade * field_->cell_m);
    }

    // A flank that runs along the grid begins and ends with a row of gentler patches. Where a floor's grade
    // happens to match, that row would carry it along the whole flank.
    [[nodiscard]] bool is_a_ledge(const Patch& patch) const {
        constexpr double least_alignment = 0.99;
        const Vec2 uphill = patch.rise_m / patch.steepness_m;
        const Cell ahead{nearest(uphill.x), nearest(uphill.z)};
        return std::ranges::any_of(std::array{patch.corner + ahead, patch.corner - ahead}, [&](Cell corner) {
            if (!is_patch(*field_, corner)) return false;
            const Patch next = patch_at(*field_, corner);
            return is_a_flank_to(patch, next, gentlest_mesa_flank_grade) &&
                   dot(next.rise_m, uphill) > least_alignment * next.steepness_m;
        });
    }

    void take_floor_at(const Patch& first) {
        if (spread_from(first) && floor_.size() > 1) (*visit_)(floor_);
        for (const Patch& patch : floor_) mark_of(patch.corner) = Mark::spent;
    }

    // False if the floor curves, or is too long.
    bool spread_from(const Patch& first) {
        constexpr double greatest_turn = 0.3;  // radians
        floor_.assign(1, first);
        mark_of(first.corner) = Mark::in_this_floor;
        Extent columns;
        Extent rows;
        Extent turns;
        for (std::size_t next = 0; next < floor_.size(); ++next) {
            const Patch from = floor_[next];
            columns.add(from.corner.x);
            rows.add(from.corner.z);
            turns.add(cross(first.rise_m, from.rise_m) / (first.steepness_m * from.steepness_m));
            if (turns.size() > greatest_turn || std::max(columns.size(), rows.size()) > longest_floor_cells)
                return false;
            for (const Cell step : eight_steps) {
                const Cell corner = from.corner + step;
                if (!is_patch(*field_, corner) || mark_of(corner) == Mark::in_this_floor) continue;
                const Patch patch = patch_at(*field_, corner);
                if (!are_one_floor(from, patch, step) || is_a_ledge(patch)) continue;
                // Only a floor that was given up has neighbours left to find.
                if (mark_of(corner) == Mark::spent) return false;
                mark_of(corner) = Mark::in_this_floor;
                floor_.push_back(patch);
            }
        }
        return true;
    }

    // A floor that runs along the grid has no twist at all. The first row of a soft shoulder has very little, and would
    // turn the floor aside bit by bit.
    [[nodiscard]] double twist_slack_m(Vec2 uphill, double steepness_m) const {
        constexpr double share_if_aslant = 0.1;
        constexpr double unseen_step_m = 0.0005;
        return std::max(step_m_, unseen_step_m) + share_if_aslant * std::abs(uphill.x * uphill.z) * steepness_m;
    }

    // Whether two neighbours climb the same way, and differ in grade only as far as one is ahead of the other.
    [[nodiscard]] bool are_one_floor(const Patch& one, const Patch& other, Cell step) const {
        constexpr double greatest_bend = 0.7;  // over one cell, as a share of the grade
        const double steepness_m = (one.steepness_m + other.steepness_m) / 2;
        const double slack_m = std::clamp(step_m_, least_slack * steepness_m, most_slack * steepness_m);
        const bool are_parallel = std::abs(cross(one.rise_m, other.rise_m)) < slack_m * steepness_m;
        if (!are_parallel || dot(one.rise_m, other.rise_m) <= 0) return false;
        // A corner of a wall could otherwise lead from a steep floor straight onto the flank.
        if (is_a_flank_to(one, other, steepest_broad_grade) || is_a_flank_to(other, one, steepest_broad_grade))
            return false;
        const Vec2 uphill = (one.rise_m + other.rise_m) / (2 * steepness_m);
        const double ahead_cells = step.x * uphill.x + step.z * uphill.z;
        const double steepening_m = other.steepness_m - one.steepness_m;
        // A floor that bends as it climbs across the grid twists each patch by just so much.
        const double odd_twist_m = (one.twist_m + other.twist_m) / 2 * ahead_cells - steepening_m * uphill.x * uphill.z;
        return std::abs(steepening_m) < slack_m + greatest_bend * std::abs(ahead_cells) * steepness_m &&
               std::abs(odd_twist_m) < std::min(slack_m, twist_slack_m(uphill, steepness_m));
    }

    const HeightField* field_;
    const std::function<void(Floor)>* visit_;
    double step_m_;
    int first_marked_row_;
    Grid<Mark> marks_;
    std::vector<Patch> floor_;
};

}  // namespace

void visit_floors(const HeightField& field, const BandOfBrinks& band, double step_m,
                  const std::function<void(Floor)>& visit) {
    if (band.brinks.empty()) return;
    FloorFinder finder(field, band, step_m, visit);
    for (const Brink& brink : band.brinks) finder.leave_by(brink);
}

}  // namespace deadfall::scan
