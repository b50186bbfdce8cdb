#include "libgen/terrain/scan/ramp_fit.hpp"

#include <array>
#include <vector>

namespace deadfall::scan {
namespace {

// A climb is cut across at this many heights, evenly spaced from a fifth to nine tenths of its rise.
constexpr int section_count = 8;
constexpr double steepest_section_grade = 1.3;
constexpr double unflanked_width_cells = 3;

struct FlankEdge {
    double away_m = 0;
    double grade = 0;
};

// Walks sideways from a point of the floor to the first flank, whether it rises as in a cut or falls as from a bank.
std::optional<FlankEdge> find_flank(const PyramidLevel& level, Vec2 from, Vec2 sideways, double floor_grade) {
    const double cell_m = level.smooth.cell_m();
    const double per_two_cells = 0.5 / cell_m;
    const double limit = flank_grade(floor_grade);
    const Vec2 ahead = perpendicular(sideways) * (cell_m / 2);
    double front = level.smooth.at(from + ahead);
    double back = level.smooth.at(from - ahead);
    double last_squared = floor_grade * floor_grade;
    double steepest_squared = 0;
    std::optional<double> away_m;
    for (int step = 1, last_step = level.reach_cells; step <= last_step; ++step) {
        const Vec2 point = from + sideways * (cell_m * step);
        const double next_front = level.smooth.at(point + ahead);
        const double next_back = level.smooth.at(point - ahead);
        const double across = (next_front + next_back - front - back) * per_two_cells;
        const double along = (next_front - next_back + front - back) * per_two_cells;
        if (is_hole(across)) return std::nullopt;
        front = next_front;
        back = next_back;
        steepest_squared = std::max(steepest_squared, across * across + along * along);
        if (away_m) continue;
        // The ground past a low kerb is level, and that must not hide the kerb.
        const double squared = across * across + std::max(along * along, floor_grade * floor_grade);
        if (squared >= limit * limit) {
            const double grade = std::sqrt(squared);
            const double last = std::sqrt(last_squared);
            away_m = cell_m * (step == 1 ? 0.5 * limit / grade : step - 1.5 + (limit - last) / (grade - last));
            last_step = step + 3;
        }
        last_squared = squared;
    }
    if (!away_m) return std::nullopt;
    return FlankEdge{*away_m, std::sqrt(steepest_squared)};
}

struct CrossSection {
    double along_m = 0;
    double middle_m = 0;  // of the floor, from the line towards perpendicular(uphill)
    double width_m = 0;
    double flank_grade = 0;
    double contrast = 0;
    double bow = 0;
    double tilt = 0;  // the floor's grade across, as a share of its grade along
};

std::optional<CrossSection> flanks_at(const PyramidLevel& level, Vec2 point, Vec2 uphill, double floor_grade) {
    const Vec2 sideways = perpendicular(uphill);
    const std::optional<FlankEdge> left = find_flank(level, point, sideways, floor_grade);
    const std::optional<FlankEdge> right = left ? find_flank(level, point, -sideways, floor_grade) : std::nullopt;
    if (!right) return std::nullopt;
    const double gentler = std::min(left->grade, right->grade);
    return CrossSection{.middle_m = (left->away_m - right->away_m) / 2,
                        .width_m = left->away_m + right->away_m,
                        .flank_grade = gentler,
                        .contrast = gentler / floor_grade};
}

std::optional<CrossSection> section_at(const PyramidLevel& level, const Climb& climb, double along_m,
                                       double local_grade) {
    const Vec2 point = climb.point_at(along_m);
    const double cell_m = level.smooth.cell_m();
    // A short ramp's middle is steeper than its mean over three cells, and a ledge must not make all else a flank.
    const double sharp_grade = std::min(1.3 * local_grade, level.ground.grade(point, climb.uphill, cell_m / 2));
    const double floor_grade = std::max({local_grade, sharp_grade, 0.7 * climb.grade()});
    if (!(floor_grade <= steepest_section_grade)) return std::nullopt;
    std::optional<CrossSection> section = flanks_at(level, point, climb.uphill, floor_grade);
    if (!section || section->width_m < 0.7 * cell_m) return std::nullopt;

    const Vec2 sideways = perpendicular(climb.uphill);
    const Vec2 middle = point + sideways * section->middle_m;
    const double inner_m = 0.3 * section->width_m;
    const double left_m = level.ground.at(middle + sideways * inner_m);
    const double right_m = level.ground.at(middle - sideways * inner_m);
    section->along_m = along_m;
    section->bow = std::abs(left_m + right_m - 2 * level.ground.at(middle)) / section->width_m / climb.grade();
    section->tilt = (left_m - right_m) / (2 * inner_m * floor_grade);
    return is_hole(section->bow) ? std::nullopt : section;
}

double median(const std::vector<CrossSection>& sections, double CrossSection::* figure) {
    std::array<double, section_count> values{};
    for (std::size_t index = 0; index < sections.size(); ++index) {
        std::size_t place = index;
        for (; place > 0 && values[place - 1] > sections[index].*figure; --place) values[place] = values[place - 1];
        values[place] = sections[index].*figure;
    }
    return (values[sections.size() / 2] + values[(sections.size() - 1) / 2]) / 2;
}

struct SectionedClimb {
    RampFit fit;
    std::vector<CrossSection> sections;
    double halfway_m = 0;  // along the line, to half of the rise
};

SectionedClimb cut_across(PyramidLevel level, const Climb& climb, double last_width_m) {
    // Most of the time goes on walks that find no flank, and one far past the known width would be no use.
    level.reach_cells = std::min(level.reach_cells, static_cast<int>(1.2 * last_width_m / level.smooth.cell_m() + 6));
    SectionedClimb cut{.fit = {.climb = climb, .width_m = unflanked_width_cells * level.ground.cell_m()}};
    RampFit& fit = cut.fit;
    std::vector<CrossSection>& sections = cut.sections;
    sections.reserve(section_count);
    const double foot_m = level.ground.at(climb.foot);
    const double step_m = march_step_m(level) / 2;
    double along_m = 0;
    for (int index = 0; index < section_count; ++index) {
        const double height_m = foot_m + climb.rise_m * (0.2 + 0.1 * index);
        while (along_m < climb.length_m && !(level.ground.at(climb.point_at(along_m)) >= height_m)) along_m += step_m;
        if (index == 3) cut.halfway_m = along_m;
        const Vec2 point = climb.point_at(along_m);
        const double grade = level.ground.grade(point, climb.uphill, 1.5 * level.smooth.cell_m());
        const double across = level.ground.grade(point, perpendicular(climb.uphill), level.ground.cell_m() / 2);
        fit.steepest_grade = std::max(fit.steepest_grade, grade);
        fit.side_slope += std::abs(across) / climb.grade() / section_count;
        if (const auto section = section_at(level, climb, along_m, grade)) sections.push_back(*section);
    }
    if (sections.empty()) return cut;
    // A section that slips through a gap in one flank finds some other slope far off.
    const double widest_m = 1.7 * median(sections, &CrossSection::width_m) + 2 * level.smooth.cell_m();
    std::erase_if(sections, [&](const CrossSection& section) { return section.width_m > widest_m; });

    fit.flanked_sections = static_cast<int>(sections.size());
    fit.width_m = median(sections, &CrossSection::width_m);
    fit.contrast = median(sections, &CrossSection::contrast);
    fit.flank_grade = median(sections, &CrossSection::flank_grade);
    fit.bow = median(sections, &CrossSection::bow);
    for (const CrossSection& section : sections) {
        fit.off_centre += std::abs(section.middle_m) / fit.width_m / fit.flanked_sections;
    }
    return cut;
}

// The least-squares line through the sections' middles, with narrow ones counting most. The middles of a short, wide
// floor say little about its heading, so the line is also drawn towards the floor's own fall line.
ClimbGuess straightened(const PyramidLevel& level, const SectionedClimb& cut) {
    const double cell_m = level.smooth.cell_m();
    const auto mean = [&](auto figure) {
        double sum = 0;
        double weights = 0;
        for (const CrossSection& section : cut.sections) {
            const double weight = 1 / ((section.width_m + 2 * cell_m) * (section.width_m + 2 * cell_m));
            sum += weight * figure(section);
            weights += weight;
        }
        return sum / weights;
    };
    const double along_m = mean([](const CrossSection& each) { return each.along_m; });
    const double middle_m = mean([](const CrossSection& each) { return each.middle_m; });
    const double spread =
        mean([&](const CrossSection& each) { return (each.along_m - along_m) * (each.along_m - along_m); });
    const double drift = mean([&](const CrossSection& each) { return (each.along_m - along_m) * each.middle_m; });
    const double pull = cut.fit.width_m * cut.fit.width_m / 2 + cell_m * cell_m;
    const double turn = (drift + pull * median(cut.sections, &CrossSection::tilt)) / (spread + pull);

    const Climb& climb = cut.fit.climb;
    const Vec2 sideways = perpendicular(climb.uphill);
    return {.through = climb.point_at(cut.halfway_m) + sideways * (middle_m + turn * (cut.halfway_m - along_m)),
            .uphill = normalized(climb.uphill + sideways * turn),
            .grade = climb.grade(),
            .length_m = climb.length_m};
}

ClimbGuess fall_line_at(const SeedPoint& seed) {
    return {.through = seed.at, .uphill = normalized(seed.gradient), .grade = length(seed.gradient)};
}

}  // namespace

std::optional<RampFit> rough_fit(const PyramidLevel& level, const SeedPoint& seed) {
    ClimbGuess guess = fall_line_at(seed);
    const std::optional<CrossSection> section = flanks_at(level, guess.through, guess.uphill, guess.grade);
    if (!section) return std::nullopt;
    guess.through = guess.through + perpendicular(guess.uphill) * section->middle_m;
    const std::optional<Climb> climb = trace_climb(level, guess);
    if (!climb) return std::nullopt;
    return RampFit{.climb = *climb,
                   .flanked_sections = 1,
                   .width_m = section->width_m,
                   .contrast = section->contrast,
                   .flank_grade = section->flank_grade};
}

std::optional<RampFit> fall_line_fit(const PyramidLevel& level, const SeedPoint& seed) {
    if (!seed.planar || !level.is_finest()) return std::nullopt;
    const std::optional<Climb> climb = trace_climb(level, fall_line_at(seed));
    if (!climb) return std::nullopt;
    return RampFit{.climb = *climb, .width_m = unflanked_width_cells * level.ground.cell_m()};
}

RampFit refined_fit(const PyramidLevel& level, const RampFit& rough) {
    constexpr double widest_unmeasured_cells = 18;
    constexpr double narrow_cells = 8;
    const double cell_m = level.ground.cell_m();
    const bool is_fall_line = rough.flanked_sections == 0;
    SectionedClimb cut =
        cut_across(level, rough.climb, is_fall_line ? widest_unmeasured_cells * cell_m : rough.width_m);
    const int rounds = is_fall_line && cut.fit.width_m <= narrow_cells * cell_m ? 0 : 2;
    for (int round = 0; round < rounds && cut.sections.size() >= 2; ++round) {
        const std::optional<Climb> climb = trace_climb(level, straightened(level, cut));
        if (!climb) break;
        SectionedClimb straighter = cut_across(level, *climb, cut.fit.width_m);
        if (straighter.sections.size() < 2) break;
        cut = std::move(straighter);
    }
    return cut.fit;
}

}  // namespace deadfall::scan
