#pragma once

#include <optional>

#include "libgen/trial/assessment.hpp"

// Sizes a staged trap's volley. Each result is at Rigour::Figures, and its verdict is `hits`.
namespace deadfall {

// How near to a wanted loss counts as meeting it.
inline constexpr double loss_tolerance = 0.01;

[[nodiscard]] bool wipes_out_a_troop(const ColumnLoss& loss);

// The trap with as few boulders taken away as lets every troop of the column survive, if it then still hits.
[[nodiscard]] std::optional<TrapAssessment> thinned_to_spare_troops(const Playfield& field, Trap trap);

// The fewest boulders that cost the column `wanted_loss`, and then lighter strikes if those would cost more. Where no
// volley comes within `loss_tolerance`, the nearest.
[[nodiscard]] std::optional<TrapAssessment> tuned_to_loss(const Playfield& field, Trap trap, double wanted_loss,
                                                          bool keep_boulders);

}  // namespace deadfall
