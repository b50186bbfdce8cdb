#pragma once

#include <optional>
#include <string>

#include "libgen/battlefield/coordinates.hpp"
#include "libgen/core/diagnostic.hpp"
#include "libgen/draw/picture.hpp"

// Pictures of whole maps. png_of() gives the bytes to write.
namespace deadfall {

struct Battlefield;
struct Dungeon;

// A square of a battlefield, reaching `radius_m` each way from its centre.
struct Crop {
    MapPoint centre;
    double radius_m = 40;
};

struct OverviewOptions {
    std::string title;   // if empty, the map's name; a bare heightmap has none but its file's
    bool route = false;  // the walker's way from a dungeon's start to its goal, or the routes between bases
    // These two are for a battlefield. Errors and warnings are marked at the entries that their pointers name.
    std::optional<Diagnostics> findings;
    std::optional<Crop> crop;
};

// With a title, legend, scale bar, coordinates and labels.
[[nodiscard]] Picture overview_of(const Dungeon& dungeon, const OverviewOptions& options = {});
[[nodiscard]] Picture overview_of(const Battlefield& battlefield, const OverviewOptions& options = {});

inline constexpr int thumbnail_side_px = 400;

// The map alone, with no text, at most `side_px` each way. A dungeon's floors stand side by side.
[[nodiscard]] Picture thumbnail_of(const Dungeon& dungeon, int side_px = thumbnail_side_px);
[[nodiscard]] Picture thumbnail_of(const Battlefield& battlefield, int side_px = thumbnail_side_px);

}  // namespace deadfall
