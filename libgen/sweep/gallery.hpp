#pragma once

#include <span>
#include <string>
#include <vector>

#include "libgen/draw/contact_sheet.hpp"
#include "libgen/sweep/sweep.hpp"

// The seeds of a sweep that are worth a look.
namespace deadfall {

struct GalleryItem {
    ContactTile tile;
    std::string command;  // makes the map
};

// Failed seeds first. Then the matches of a search, or every seed of a short range, or else typical and extreme
// seeds. `subjects` has one entry for each run, or none if the maps cannot be made again: the pictures are then empty.
[[nodiscard]] std::vector<GalleryItem> gallery_of(const Sweep& sweep, std::span<const SweepSubject> subjects);

}  // namespace deadfall
