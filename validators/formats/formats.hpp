#pragma once

#include <string>
#include <vector>

#include "libgen/io/shape.hpp"
#include "validators/fixes.hpp"
#include "validators/lint.hpp"

// Every format carries the same findings.
namespace deadfall {

// For a person. Only this one folds a rule that fires many times in a file.
[[nodiscard]] std::string findings_as_text(const LintReport& report, bool colour);
// The last line of the text: "2 errors and 1 warning in 9 files".
[[nodiscard]] std::string lint_summary(const LintReport& report);
// "error[rule]: message"
[[nodiscard]] std::string headline_of(const Diagnostic& diagnostic);

[[nodiscard]] Json finding_json(const Finding& finding);
[[nodiscard]] std::string findings_as_json(const LintReport& report);
[[nodiscard]] const Shape& findings_shape();
// Workflow commands, which GitHub shows beside the lines of a pull request.
[[nodiscard]] std::string findings_as_github(const LintReport& report);
[[nodiscard]] std::string findings_as_sarif(const LintReport& report);
// A finding is a failed test case if it is at least as severe as `failing`.
[[nodiscard]] std::string findings_as_junit(const LintReport& report, Severity failing);

// A unified diff that `patch -p0` takes.
[[nodiscard]] std::string diff_of(const FixedFile& file);

// For readers that keep only so many findings. Those of one severity stay in the report's order.
[[nodiscard]] std::vector<const Finding*> gravest_first(const LintReport& report);

}  // namespace deadfall
