#pragma once

#include "libgen/draw/contact_sheet.hpp"
#include "libgen/draw/page.hpp"

namespace deadfall::draw {

// A page whose body is captioned tiles in rows: a contact sheet, or a film. Sets the plan's body size itself.
[[nodiscard]] Picture tiled_page(PagePlan plan, std::span<const ContactTile> tiles,
                                 std::vector<std::string> notes = {});

// A film frame's number, from 1, and its time.
[[nodiscard]] std::string frame_heading(std::size_t index, double time_s);

}  // namespace deadfall::draw
