#pragma once

#include <span>
#include <string>

#include "libgen/sweep/gallery.hpp"
#include "libgen/sweep/summary.hpp"

namespace deadfall {

[[nodiscard]] std::string sweep_text(const SweepSummary& summary);
[[nodiscard]] std::string sweep_markdown(const SweepSummary& summary);
// One page that loads nothing and runs no script.
[[nodiscard]] std::string sweep_html(const Sweep& sweep, const SweepSummary& summary,
                                     std::span<const GalleryItem> gallery);

[[nodiscard]] std::string csv_heading(const Sweep& sweep);
[[nodiscard]] std::string csv_row(const Sweep& sweep, const SweepRow& row);

}  // namespace deadfall
