#pragma once

#include "libgen/trial/assessment.hpp"

// What `simulate --format json` prints.
namespace deadfall {

// One item of `traps`, from an assessment at Rigour::Figures.
[[nodiscard]] Json assessment_json(const TrapAssessment& assessed);

// For every kind of input.
[[nodiscard]] const Shape& simulate_output_shape();

}  // namespace deadfall
