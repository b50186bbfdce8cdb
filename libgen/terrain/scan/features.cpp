#include "libgen/terrain/scan/features.hpp"

#include <initializer_list>
#include <limits>
#include <numbers>
#include <stdexcept>

namespace deadfall::scan {
namespace {

template <typename Inputs>
class FeatureList {
public:
    void add(std::initializer_list<double> values) {
        for (const double value : values) features_.at(count_++) = static_cast<float>(value);
    }

    void add_either_way(double left, double right) {
        // A hole on either side must count the same.
        const double unless_hole = 0 * (left + right);
        add({std::min(left, right) + unless_hole, std::max(left, right) + unless_hole});
    }

    [[nodiscard]] const Inputs& features() const {
        if (count_ != features_.size()) throw std::logic_error("the scan's features do not fill their network");
        return features_;
    }

private:
    Inputs features_{};
    std::size_t count_ = 0;
};

// Takes a fit's features in turn. Lengths are in cells, and heights are shares of the climb's rise.
template <typename Inputs>
class FitFeatures : public FeatureList<Inputs> {
public:
    using FeatureList<Inputs>::add;
    using FeatureList<Inputs>::add_either_way;

    FitFeatures(const PyramidLevel& level, const RampFit& fit)
        : level_(&level),
          ground_(level.ground),
          fit_(&fit),
          climb_(fit.climb),
          sideways_(perpendicular(climb_.uphill)),
          cell_m_(ground_.cell_m()),
          foot_m_(ground_.at(climb_.foot)),
          per_rise_(1 / climb_.rise_m) {}

    void size_and_flanks() {
        add({climb_.rise_m, climb_.grade(), climb_.length_m / cell_m_, fit_->width_m / cell_m_, fit_->contrast,
             fit_->flank_grade, static_cast<double>(fit_->flanked_sections), level_->smooth.cell_m() / cell_m_,
             cell_m_});
    }

    void sections() { add({fit_->steepest_grade, fit_->side_slope, fit_->off_centre, fit_->bow}); }

    // A ramp rises evenly or eases at both ends, and the ground before its foot is level.
    void profile() {
        for (const double share : {0.2, 0.5, 0.8}) add({height_at(climb_.point_at(share * climb_.length_m))});
        add({height_at(climb_.point_at(-4 * cell_m_)), height_at(climb_.point_at(climb_.length_m + 3 * cell_m_))});
    }

    // Where exactly the climb ends: the game sinks a ramp into its hill, which leaves a kerb at the top.
    void near_top() {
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

    const PyramidLevel* level_;
    HeightSampler ground_;
    const RampFit* fit_;
    Climb climb_;
    Vec2 sideways_;
    double cell_m_;
    double foot_m_;
    double per_rise_;
};

}  // namespace

SeedNetwork::Inputs seed_features(const PyramidLevel& level, const SeedPoint& seed) {
    const double cell_m = level.ground.cell_m();
    const double grade = length(seed.gradient);
    const Vec2 ahead = seed.gradient * (cell_m / grade);
    const Vec2 aside = perpendicular(ahead);
    const double here_m = level.ground.at(seed.at);
    const double per_cell_of_rise = 1 / (grade * cell_m);
    // In cells of the seed's own rise, so that an even slope gives the distance ahead.
    const auto height_at = [&](Vec2 away) { return (level.ground.at(seed.at + away) - here_m) * per_cell_of_rise; };

    FeatureList<SeedNetwork::Inputs> list;
    list.add({grade, level.smooth.cell_m() / cell_m, seed.planar ? 1.0 : 0.0, cell_m});
    for (const double cells : {-36.0, -20.0, -10.0, -4.0, -1.5, 1.5, 4.0, 10.0, 20.0, 36.0}) {
        list.add({height_at(ahead * cells)});
    }
    for (const auto& [cells_ahead, cells_aside] :
         {std::pair{0.0, 3.0}, {0.0, 10.0}, {0.0, 28.0}, {14.0, 14.0}, {-24.0, 20.0}}) {
        list.add_either_way(height_at(ahead * cells_ahead + aside * cells_aside),
                            height_at(ahead * cells_ahead - aside * cells_aside));
    }
    return list.features();
}

RoughNetwork::Inputs rough_features(const PyramidLevel& level, const RampFit& fit) {
    FitFeatures<RoughNetwork::Inputs> take(level, fit);
    take.size_and_flanks();
    take.profile();
    for (const double radius_cells : {4.0, 20.0}) take.ring(radius_cells);
    return take.features();
}

RampFeatures ramp_features(const PyramidLevel& level, const RampFit& fit) {
    FitFeatures<RampNetwork::Inputs> take(level, fit);
    take.size_and_flanks();
    take.sections();
    take.profile();
    take.near_top();
    take.tilt_at_ends();
    for (const double radius_cells : {2.0, 5.0, 10.0, 24.0}) take.ring(radius_cells);
    take.centre_line();
    take.other_descents();
    const double width_cells = fit.width_m / level.ground.cell_m();
    take.sides(std::array{-0.1, 0.1, 0.3, 0.45, 0.6, 0.7, 0.8, 0.9, 1.0, 1.15, 1.3, 1.55},
               std::array{0.25 * width_cells + 0.5, 0.5 * width_cells + 2, width_cells + 6});
    // A fan's width is told by distances that do not depend on the measured one.
    const Vec2 higher_side =
        take.sides(std::array{0.3, 0.55, 0.8, 1.05}, std::array{5.0, 10.0, 15.0, 21.0, 29.0, 40.0});
    return {take.features(), higher_side};
}

}  // namespace deadfall::scan
