#pragma once

#include <vector>

#include "libgen/io/document.hpp"
#include "validators/rule.hpp"

namespace deadfall {

// The faults of a sheet's own text, and of a hand-made room. Every dungeon rule applies to a sheet too.
[[nodiscard]] std::vector<const Rule*> sheet_rules();

// What a sheet can get wrong that its reader lets pass. It finds nothing in a dungeon of another form.
void check_sheet(const Document& document, Diagnostics& out);

}  // namespace deadfall
