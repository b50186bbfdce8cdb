#include "libgen/trial/volley.hpp"

#include <cmath>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

// `casualty_fraction` is written to this many decimals, so it is searched in such steps.
constexpr int fraction_places = 3;
constexpr double fraction_step = 0.001;

// `damage` shrinks in step, or in the game it would take over as the size of a strike.
Trap with_lighter_strikes(Trap trap, int fraction_steps) {
    const double fraction = rounded(fraction_steps * fraction_step, fraction_places);
    trap.damage = static_cast<int>(trap.damage * fraction / trap.casualty_fraction);
    trap.casualty_fraction = fraction;
    return trap;
}

}  // namespace

bool wipes_out_a_troop(const ColumnLoss& loss) { return loss.worst_troop >= 1; }

std::optional<TrapAssessment> thinned_to_spare_troops(const Playfield& field, Trap trap) {
    for (; trap.boulders >= 1; --trap.boulders) {
        TrapAssessment assessed = assess_trap(field, trap, Rigour::Figures);
        if (assessed.verdict == Verdict::Hits && !wipes_out_a_troop(assessed.loss)) return assessed;
    }
    return std::nullopt;
}

std::optional<TrapAssessment> tuned_to_loss(const Playfield& field, Trap trap, double wanted_loss, bool keep_boulders) {
    std::optional<TrapAssessment> nearest;
    const auto error_of = [&](const TrapAssessment& assessed) { return std::abs(assessed.loss.mean - wanted_loss); };
    // Whether it hits, and costs at least what is wanted.
    const auto is_enough = [&](const Trap& tried) {
        TrapAssessment assessed = assess_trap(field, tried, Rigour::Figures);
        if (assessed.verdict != Verdict::Hits) return false;
        const bool enough = assessed.loss.mean >= wanted_loss;
        if (!nearest || error_of(assessed) < error_of(*nearest)) nearest = std::move(assessed);
        return enough;
    };
    const auto is_met = [&] { return nearest && error_of(*nearest) <= loss_tolerance / 2; };

    const int last_count = keep_boulders ? trap.boulders : most_boulders;
    if (!keep_boulders) trap.boulders = 1;
    for (; !is_enough(trap); ++trap.boulders) {
        if (is_met() || trap.boulders == last_count) return nearest;
    }
    int too_light = 0;
    auto heavy_enough = static_cast<int>(trap.casualty_fraction / fraction_step);
    while (!is_met() && heavy_enough - too_light > 1) {
        const int middle = (too_light + heavy_enough) / 2;
        (is_enough(with_lighter_strikes(trap, middle)) ? heavy_enough : too_light) = middle;
    }
    return nearest;
}

}  // namespace deadfall
