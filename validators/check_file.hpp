#pragma once

#include <vector>

#include "libgen/load/file_kind.hpp"
#include "validators/battlefield/checks.hpp"

namespace deadfall {

// Whether any rule but those of syntax applies to this kind of file.
[[nodiscard]] bool has_rules(FileKind kind);

// Every fault of one file, those of syntax included. Returns what a map's check found in its missions.
std::vector<RelatedFindings> check_file(const OpenedFile& file, const LintRun& run, Diagnostics& out);

}  // namespace deadfall
