#include "libgen/terrain/scan/measures.hpp"

#include <initializer_list>
#include <limits>
#include <numbers>
#include <stdexcept>

namespace deadfall::scan {
namespace {

template <typename Inputs>
class MeasureList {
public:
    void add(std::initializer_list<double> values) {
        for (const double value : values) measures_.at(count_++) = static_cast<float>(value);
    }

    void add_either_way(double left, double right) {
        // A hole on either side must count the same.
        const double unless_hole = 0 * (left + right);
        add({std::min(left, right) + unless_hole, std::max(left, right) + unless_hole});
    }

    [[nodiscard]] const Inputs& measures() const {
        if (count_ != measures_.size()) throw std::logic_error("the scan's measures do not fill their network");
        return measures_;
    }

private:
    Inputs measures_{};
    std::size_t count_ = 0;
};

// Takes a way's measures in turn. Lengths are in cells, and heights are shares of the way's rise.
template <typename Inputs>
class Measurer : public MeasureList<Inputs> {
public:
    using MeasureList<Inputs>::add;
    using MeasureList<Inputs>::add_either_way;

    Measurer(const Scale& scale, const Way& way)
        : scale_(&scale),
          ground_(scale.ground),
          way_(&way),
          climb_(way.climb),
          sideways_(perpendicular(climb_.uphill)),
          cell_m_(ground_.cell_m()),
          foot_m_(ground_.at(climb_.foot)),
          per_rise_(1 / climb_.rise_m) {}

    void size_and_flanks() {
        add({climb_.rise_m, climb_.grade(), climb_.length_m / cell_m_, way_->width_m / cell_m_, way_->contrast,
             way_->flank_grade});
    }

    void sections() {
        add({static_cast<double>(way_->flanked_sections), way_->steepest_grade, way_->side_slope, way_->off_centre,
             way_->bow});
    }

    // A ramp rises evenly or eases at both ends, and the ground before its foot is level.
    void profile() {
        for (const double share : {0.2, 0.5, 0.8}) add({height_at(climb_.point_at(share * climb_.length_m))});
        add({height_at(climb_.point_at(-4 * cell_m_)), height_at(climb_.point_at(climb_.length_m + 3 * cell_m_))});
    }

    // Where exactly the climb ends: the game sinks a ramp into its hill, which leaves a kerb at the top.
    void brink() {
        for (const double cells : {-5.0, -3.0, -2.0, -1.0, 1.0, 2.0, 6.0}) {
            add({height_at(climb_.point_at(climb_.length_m + cells * cell_m_))});
        }
    }

    void tilt_at_ends() {
        add({std::abs(ground_.grade(climb_.foot, sideways_, 3 * cell_m_)),
             std::abs(ground_.grade(climb_.point_at(climb_.length_m + 3 * cell_m_), sideways_, 2 * cell_m_))});
    }

    // The highest, lowest and mean ground on a circle round the top: a gully ends below higher ground.
    void ring(double radius_cells) {
        constexpr double slant = std::numbers::sqrt2 / 2;
        const Vec2 ahead = climb_.uphill * (radius_cells * cell_m_);
        const Vec2 aside = perpendicular(ahead);
        double highest = -std::numeric_limits<double>::infinity();
        double lowest = -highest;
        double sum = 0;
        for (const Vec2 away : {ahead, aside, (ahead + aside) * slant, (ahead - aside) * slant}) {
            const double one = height_at(climb_.top() + away);
            const double opposite = height_at(climb_.top() - away);
            highest = std::max(highest, std::max(one, opposite));
            lowest = std::min(lowest, std::min(one, opposite));
            sum += one + opposite;
        }
        add({highest, lowest, sum / 8});
    }

    // The gain in each twentieth of the length, from before the foot to the furthest ending.
    void centre_line() {
        constexpr int parts = 20;
        double last = height_at(climb_.point_at(-0.2 * climb_.length_m));
        for (int part = -3; part <= 32; ++part) {
            const double next = height_at(climb_.point_at(climb_.length_m * part / parts));
            add({next - last});
            last = next;
        }
    }

    // How far the ground to the sides stands above the centre line, as in a cut, or below it, as beside a bank. The
    // side that is higher on the whole comes first, and is returned.
    template <std::size_t Stations, std::size_t Asides>
    Vec2 sides(const std::array<double, Stations>& shares_of_length, const std::array<double, Asides>& asides_cells) {
        std::array<std::pair<double, double>, Stations * Asides> pairs;
        std::size_t count = 0;
        double lean = 0;
        for (const double share : shares_of_length) {
            const Vec2 point = climb_.point_at(share * climb_.length_m);
            const double floor = height_at(point);
            for (const double cells : asides_cells) {
                const double left = height_at(point + sideways_ * (cells * cell_m_)) - floor;
                const double right = height_at(point - sideways_ * (cells * cell_m_)) - floor;
                pairs[count++] = {left, right};
                if (!is_hole(left - right)) lean += left - right;
            }
        }
        for (const auto& [left, right] : pairs) add({lean > 0 ? left : right, lean > 0 ? right : left});
        return lean > 0 ? sideways_ : -sideways_;
    }

    // The other ways down from the same top. On a cone or a gullied flank they are no steeper than this one.
    void other_descents() {
        constexpr double level_grade = 0.001;
        const double own_grade = std::max(level_grade, descent_along(-climb_.uphill).steepest_grade);
        add({own_grade});
        // Turns of about 25, 50 and 90 degrees.
        for (const Vec2 turn : {Vec2{0.906, 0.423}, Vec2{0.643, 0.766}, Vec2{0, 1}}) {
            const Descent left = descent_along(sideways_ * turn.z - climb_.uphill * turn.x);
            const Descent right = descent_along(-sideways_ * turn.z - climb_.uphill * turn.x);
            add_either_way(left.steepest_grade / own_grade, right.steepest_grade / own_grade);
            add_either_way(left.end_height, right.end_height);
        }
    }

    void coarseness() { add({scale_->smooth.cell_m() / cell_m_}); }

private:
    struct Descent {
        double steepest_grade = 0;
        double end_height = 0;
    };

    [[nodiscard]] double height_at(Vec2 point) const { return (ground_.at(point) - foot_m_) * per_rise_; }

    [[nodiscard]] Descent descent_along(Vec2 direction) const {
        constexpr int steps = 10;
        double height = 1;
        double greatest_fall = 0;
        for (int step = 1; step <= steps; ++step) {
            const double next = height_at(climb_.top() + direction * (climb_.length_m * step / steps));
            greatest_fall = std::max(greatest_fall, height - next);
            height = next;
        }
        return {greatest_fall * steps * climb_.grade(), height};
    }

    const Scale* scale_;
    Surface ground_;
    const Way* way_;
    Climb climb_;
    Vec2 sideways_;
    double cell_m_;
    double foot_m_;
    double per_rise_;
};

}  // namespace

SeedNetwork::Inputs seed_measures(const Scale& scale, const Seed& seed) {
    const double cell_m = scale.ground.cell_m();
    const double grade = length(seed.gradient);
    const Vec2 ahead = seed.gradient * (cell_m / grade);
    const Vec2 aside = perpendicular(ahead);
    const double here_m = scale.ground.at(seed.at);
    const double per_cell_of_rise = 1 / (grade * cell_m);
    // In cells of the seed's own rise, so that an even slope gives the distance ahead.
    const auto height_at = [&](Vec2 away) { return (scale.ground.at(seed.at + away) - here_m) * per_cell_of_rise; };

    MeasureList<SeedNetwork::Inputs> list;
    list.add({grade, scale.smooth.cell_m() / cell_m});
    for (const double cells : {-44.0, -32.0, -22.0, -13.0, -5.0, 5.0, 12.0, 20.0, 30.0, 44.0}) {
        list.add({height_at(ahead * cells)});
    }
    for (const auto& [cells_ahead, cells_aside] :
         {std::pair{0.0, 4.0}, {0.0, 12.0}, {0.0, 28.0}, {14.0, 14.0}, {-24.0, 20.0}}) {
        list.add_either_way(height_at(ahead * cells_ahead + aside * cells_aside),
                            height_at(ahead * cells_ahead - aside * cells_aside));
    }
    return list.measures();
}

GlanceNetwork::Inputs glance_measures(const Scale& scale, const Way& way) {
    Measurer<GlanceNetwork::Inputs> take(scale, way);
    take.size_and_flanks();
    take.coarseness();
    take.profile();
    for (const double radius_cells : {7.0, 20.0}) take.ring(radius_cells);
    return take.measures();
}

SurveyNetwork::Inputs survey_measures(const Scale& scale, const Way& way) {
    Measurer<SurveyNetwork::Inputs> take(scale, way);
    take.size_and_flanks();
    take.sections();
    take.profile();
    take.brink();
    take.tilt_at_ends();
    for (const double radius_cells : {2.0, 5.0, 10.0, 24.0}) take.ring(radius_cells);
    take.centre_line();
    const double width_cells = way.width_m / scale.ground.cell_m();
    take.sides(std::array{-0.1, 0.1, 0.3, 0.45, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.55},
               std::array{0.25 * width_cells + 1, 0.5 * width_cells + 3, width_cells + 6});
    take.other_descents();
    return take.measures();
}

FanMeasures fan_measures(const Scale& scale, const Way& way) {
    Measurer<FanNetwork::Inputs> take(scale, way);
    take.size_and_flanks();
    take.sections();
    take.profile();
    take.brink();
    take.ring(24);
    take.add({scale.ground.cell_m()});
    const Vec2 higher_side =
        take.sides(std::array{0.1, 0.35, 0.6, 0.8, 1.0, 1.2}, std::array{3.0, 6.0, 10.0, 15.0, 21.0, 29.0, 40.0});
    return {take.measures(), higher_side};
}

}  // namespace deadfall::scan
