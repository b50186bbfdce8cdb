#pragma once

#include <optional>
#include <string>

#include "libgen/io/shape.hpp"
#include "validators/lint.hpp"

// A baseline lists the findings that a team has accepted for now, so that only new ones fail.
namespace deadfall {

[[nodiscard]] const Shape& baseline_shape();

// Takes the accepted findings out of `report`. Throws Error if `path` is not a sound baseline.
void apply_baseline(const std::string& path, LintReport& report);

// The baseline that accepts the errors and warnings of `report`. What the `old` one at `path` says of files that the
// report does not cover is kept, so long as they exist.
[[nodiscard]] Json updated_baseline(const std::string& path, const std::optional<Document>& old,
                                    const LintReport& report);

}  // namespace deadfall
