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

    // How far the ground just outside the floor stands above it, as in a cut, or below it, as beside a bank.
    void verges(double share_of_length) {
        const Vec2 point = climb_.point_at(share_of_length * climb_.length_m);
        const Vec2 aside = sideways_ * (way_->width_m / 2 + 4 * cell_m_);
        const double floor = height_at(point);
        add_either_way(height_at(point + aside) - floor, height_at(point - aside) - floor);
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
    for (const double share_of_length : {0.0, 0.4, 0.7, 1.0}) take.verges(share_of_length);
    take.other_descents();
    return take.measures();
}

}  // namespace deadfall::scan
