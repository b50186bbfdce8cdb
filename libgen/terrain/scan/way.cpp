#include "libgen/terrain/scan/way.hpp"

#include <array>

namespace deadfall::scan {
namespace {

// A climb ends where the ground gains less than this share of its grade, over a few steps.
constexpr double levelled_share = 0.3;
constexpr int longest_march_steps = 240;
constexpr int longest_window_steps = 32;
constexpr double least_rise_m = 0.7;
constexpr double steepest_section_grade = 1.3;

Aim aim_of(const Seed& seed) {
    return {.through = seed.at, .uphill = normalized(seed.gradient), .grade = length(seed.gradient)};
}

double step_of(const Scale& scale) { return std::max(scale.ground.cell_m(), scale.smooth.cell_m() / 2); }

// How far the ground goes on rising (`sign` 1) or falling (-1) from the aim's point.
std::optional<double> distance_to_level(const Scale& scale, const Aim& aim, double sign) {
    const double step_m = step_of(scale);
    const auto window =
        static_cast<std::size_t>(std::clamp<double>(0.1 * aim.length_m / step_m, 3, longest_window_steps));
    const Vec2 step = aim.uphill * (sign * step_m);
    std::array<double, longest_march_steps + longest_window_steps> gained;  // clearing it would cost more than a march
    const auto sample = [&](std::size_t index) {
        gained[index] = sign * scale.ground.at(aim.through + step * static_cast<double>(index));
    };
    for (std::size_t index = 0; index < window; ++index) sample(index);
    for (std::size_t start = 0; start < longest_march_steps; ++start) {
        if (!scale.ground.frame().contains(aim.through + step * static_cast<double>(start + 1))) {
            // Lower ground may lie off the map, but a plateau has to be seen.
            return sign < 0 ? std::optional{static_cast<double>(start) * step_m} : std::nullopt;
        }
        sample(start + window);
        const double gain_m = gained[start + window] - gained[start];
        if (is_hole(gain_m)) return std::nullopt;
        if (gain_m >= levelled_share * aim.grade * static_cast<double>(window) * step_m) continue;
        // The last few centimetres decide whether there is a cache, so the end is followed right out.
        std::size_t end = start;
        while (end < start + window && gained[end + 1] - gained[end] > 0.1 * aim.grade * step_m) ++end;
        return static_cast<double>(end) * step_m;
    }
    return std::nullopt;
}

std::optional<Climb> climb_through(const Scale& scale, const Aim& aim) {
    const std::optional<double> up_m = distance_to_level(scale, aim, 1);
    const std::optional<double> down_m = up_m ? distance_to_level(scale, aim, -1) : std::nullopt;
    if (!down_m) return std::nullopt;
    Climb climb{.foot = aim.through - aim.uphill * *down_m, .uphill = aim.uphill, .length_m = *up_m + *down_m};
    climb.rise_m = scale.ground.at(climb.top()) - scale.ground.at(climb.foot);
    if (!(climb.rise_m >= least_rise_m) || climb.length_m < 3 * scale.smooth.cell_m()) return std::nullopt;
    return climb;
}

struct Flank {
    double away_m = 0;
    double grade = 0;
};

// Walks sideways from a point of the floor to the first flank, whether it rises as in a cut or falls as from a bank.
std::optional<Flank> find_flank(const Scale& scale, Vec2 from, Vec2 sideways, double floor_grade) {
    const double cell_m = scale.smooth.cell_m();
    const double per_two_cells = 0.5 / cell_m;
    const double limit = flank_grade(floor_grade);
    const Vec2 ahead = perpendicular(sideways) * (cell_m / 2);
    double front = scale.smooth.at(from + ahead);
    double back = scale.smooth.at(from - ahead);
    double last_squared = floor_grade * floor_grade;
    double steepest_squared = 0;
    std::optional<double> away_m;
    for (int step = 1, last_step = scale.reach_cells; step <= last_step; ++step) {
        const Vec2 point = from + sideways * (cell_m * step);
        const double next_front = scale.smooth.at(point + ahead);
        const double next_back = scale.smooth.at(point - ahead);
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
    return Flank{*away_m, std::sqrt(steepest_squared)};
}

struct Section {
    double along_m = 0;
    double middle_m = 0;  // of the floor, from the line towards perpendicular(uphill)
    double width_m = 0;
    double flank_grade = 0;
    double contrast = 0;
    double bow = 0;
    double tilt = 0;  // the floor's grade across, as a share of its grade along
};

std::optional<Section> flanks_at(const Scale& scale, Vec2 point, Vec2 uphill, double floor_grade) {
    const Vec2 sideways = perpendicular(uphill);
    const std::optional<Flank> left = find_flank(scale, point, sideways, floor_grade);
    const std::optional<Flank> right = left ? find_flank(scale, point, -sideways, floor_grade) : std::nullopt;
    if (!right) return std::nullopt;
    const double gentler = std::min(left->grade, right->grade);
    return Section{.middle_m = (left->away_m - right->away_m) / 2,
                   .width_m = left->away_m + right->away_m,
                   .flank_grade = gentler,
                   .contrast = gentler / floor_grade};
}

std::optional<Section> section_at(const Scale& scale, const Climb& climb, double along_m, double local_grade) {
    const Vec2 point = climb.point_at(along_m);
    const double cell_m = scale.smooth.cell_m();
    // A short ramp's middle is steeper than its mean over three cells, and a ledge must not make all else a flank.
    const double sharp_grade = std::min(1.3 * local_grade, scale.ground.grade(point, climb.uphill, cell_m / 2));
    const double floor_grade = std::max({local_grade, sharp_grade, 0.7 * climb.grade()});
    if (!(floor_grade <= steepest_section_grade)) return std::nullopt;
    std::optional<Section> section = flanks_at(scale, point, climb.uphill, floor_grade);
    if (!section || section->width_m < 0.7 * cell_m) return std::nullopt;

    const Vec2 sideways = perpendicular(climb.uphill);
    const Vec2 middle = point + sideways * section->middle_m;
    const double inner_m = 0.3 * section->width_m;
    const double left_m = scale.ground.at(middle + sideways * inner_m);
    const double right_m = scale.ground.at(middle - sideways * inner_m);
    section->along_m = along_m;
    section->bow = std::abs(left_m + right_m - 2 * scale.ground.at(middle)) / section->width_m / climb.grade();
    section->tilt = (left_m - right_m) / (2 * inner_m * floor_grade);
    return is_hole(section->bow) ? std::nullopt : section;
}

double median(const std::vector<Section>& sections, double Section::* figure) {
    std::array<double, way_sections> values{};
    for (std::size_t index = 0; index < sections.size(); ++index) {
        std::size_t place = index;
        for (; place > 0 && values[place - 1] > sections[index].*figure; --place) values[place] = values[place - 1];
        values[place] = sections[index].*figure;
    }
    return (values[sections.size() / 2] + values[(sections.size() - 1) / 2]) / 2;
}

struct Survey {
    Way way;
    std::vector<Section> sections;
    double halfway_m = 0;  // along the line, to half of the rise
};

std::optional<Survey> survey_of(const Scale& scale, const Climb& climb) {
    Survey survey{.way = {.climb = climb}};
    Way& way = survey.way;
    std::vector<Section>& sections = survey.sections;
    sections.reserve(way_sections);
    const double foot_m = scale.ground.at(climb.foot);
    const double step_m = step_of(scale) / 2;
    double along_m = 0;
    for (int index = 0; index < way_sections; ++index) {
        const double height_m = foot_m + climb.rise_m * (0.2 + 0.1 * index);
        while (along_m < climb.length_m && !(scale.ground.at(climb.point_at(along_m)) >= height_m)) along_m += step_m;
        if (index == 3) survey.halfway_m = along_m;
        const Vec2 point = climb.point_at(along_m);
        const double grade = scale.ground.grade(point, climb.uphill, 1.5 * scale.smooth.cell_m());
        const double across = scale.ground.grade(point, perpendicular(climb.uphill), scale.ground.cell_m() / 2);
        way.steepest_grade = std::max(way.steepest_grade, grade);
        way.side_slope += std::abs(across) / climb.grade() / way_sections;
        if (const auto section = section_at(scale, climb, along_m, grade)) sections.push_back(*section);
    }
    if (sections.size() < 2) return std::nullopt;
    // A section that slips through a gap in one flank finds some other slope far off.
    const double widest_m = 1.7 * median(sections, &Section::width_m) + 2 * scale.smooth.cell_m();
    std::erase_if(sections, [&](const Section& section) { return section.width_m > widest_m; });

    way.flanked_sections = static_cast<int>(sections.size());
    way.width_m = median(sections, &Section::width_m);
    way.contrast = median(sections, &Section::contrast);
    way.flank_grade = median(sections, &Section::flank_grade);
    way.bow = median(sections, &Section::bow);
    for (const Section& section : sections) {
        way.off_centre += std::abs(section.middle_m) / way.width_m / way.flanked_sections;
    }
    return survey;
}

// The least-squares line through the sections' middles, with narrow ones counting most. The middles of a short, wide
// floor say little about its heading, so the line is also drawn towards the floor's own fall line.
Aim straightened(const Scale& scale, const Survey& survey) {
    const double cell_m = scale.smooth.cell_m();
    const auto mean = [&](auto figure) {
        double sum = 0;
        double weights = 0;
        for (const Section& section : survey.sections) {
            const double weight = 1 / ((section.width_m + 2 * cell_m) * (section.width_m + 2 * cell_m));
            sum += weight * figure(section);
            weights += weight;
        }
        return sum / weights;
    };
    const double along_m = mean([](const Section& each) { return each.along_m; });
    const double middle_m = mean([](const Section& each) { return each.middle_m; });
    const double spread =
        mean([&](const Section& each) { return (each.along_m - along_m) * (each.along_m - along_m); });
    const double drift = mean([&](const Section& each) { return (each.along_m - along_m) * each.middle_m; });
    const double pull = survey.way.width_m * survey.way.width_m / 2 + cell_m * cell_m;
    const double turn = (drift + pull * median(survey.sections, &Section::tilt)) / (spread + pull);

    const Climb& climb = survey.way.climb;
    const Vec2 sideways = perpendicular(climb.uphill);
    return {.through = climb.point_at(survey.halfway_m) + sideways * (middle_m + turn * (survey.halfway_m - along_m)),
            .uphill = normalized(climb.uphill + sideways * turn),
            .grade = climb.grade(),
            .length_m = climb.length_m};
}

// It stops looking once it has found `enough`.
double steepest_along(const Surface& ground, const Climb& climb, double enough) {
    constexpr double stretches = 12;
    const double stretch_m = std::max(ground.cell_m(), climb.length_m / stretches);
    const double step_m = stretch_m / 2;
    const double enough_m = enough * stretch_m;
    double steepest_m = 0;
    double two_back_m = ground.at(climb.foot);
    double one_back_m = ground.at(climb.point_at(step_m));
    for (int step = 2; (step - 2) * step_m < climb.length_m - 1e-6; ++step) {
        const double height_m = ground.at(climb.point_at(step * step_m));
        steepest_m = std::max(steepest_m, std::abs(height_m - two_back_m));
        if (steepest_m >= enough_m) return enough;
        two_back_m = one_back_m;
        one_back_m = height_m;
    }
    return steepest_m / stretch_m;
}

}  // namespace

std::optional<Climb> climb_from(const Scale& scale, const Seed& seed) { return climb_through(scale, aim_of(seed)); }

std::optional<Way> glance_at(const Scale& scale, const Seed& seed) {
    Aim aim = aim_of(seed);
    const std::optional<Section> section = flanks_at(scale, aim.through, aim.uphill, aim.grade);
    if (!section) return std::nullopt;
    aim.through = aim.through + perpendicular(aim.uphill) * section->middle_m;
    const std::optional<Climb> climb = climb_through(scale, aim);
    if (!climb) return std::nullopt;
    return Way{.climb = *climb,
               .flanked_sections = 1,
               .width_m = section->width_m,
               .contrast = section->contrast,
               .flank_grade = section->flank_grade};
}

std::optional<Way> surveyed(const Scale& scale, const Way& rough) {
    // Most of the scan's time goes on walks that find no flank, and one far past the known width would be no use.
    Scale near = scale;
    near.reach_cells = std::min(scale.reach_cells, static_cast<int>(1.2 * rough.width_m / scale.smooth.cell_m() + 6));
    std::optional<Survey> survey = survey_of(near, rough.climb);
    if (!survey) return std::nullopt;
    survey->way.next = straightened(scale, *survey);
    return survey->way;
}

std::optional<Way> refitted(const Scale& scale, Way way) {
    const std::optional<Climb> climb = climb_through(scale, way.next);
    if (!climb) return std::nullopt;
    way.climb = *climb;
    return surveyed(scale, way);
}

double steepest_grade_of(const Surface& ground, const Climb& climb) {
    return steepest_along(ground, climb, std::numeric_limits<double>::infinity());
}

bool is_steeper_beside(const Scale& scale, const Way& way, double times) {
    constexpr double no_way_up = 3;
    if (times > no_way_up) return false;
    const double own = steepest_grade_of(scale.ground, way.climb);
    const auto steepness_at = [&](double side, double cells_outside, double enough) {
        Climb beside = way.climb;
        const double away_m = way.width_m / 2 + cells_outside * scale.smooth.cell_m();
        beside.foot = beside.foot + perpendicular(beside.uphill) * (side * away_m);
        const bool leads_up = scale.ground.at(beside.top()) - scale.ground.at(beside.foot) > 0.7 * way.climb.rise_m;
        return leads_up ? steepest_along(scale.ground, beside, std::min(enough, no_way_up * own)) : no_way_up * own;
    };
    const auto is_steeper = [&](double side) {
        const double both = 2 * times * own;
        const double left_over = both - steepness_at(side, 2, both);
        return left_over <= no_way_up * own && steepness_at(side, 4, left_over) >= left_over;
    };
    return is_steeper(1) && is_steeper(-1);
}

}  // namespace deadfall::scan
