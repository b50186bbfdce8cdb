#pragma once

#include <string>

#include "libgen/draw/picture.hpp"

// Pictures of whole maps. png_of() gives the bytes to write.
namespace deadfall {

struct Battlefield;
struct Dungeon;

struct OverviewOptions {
    std::string title;   // if empty, the map's name; a bare heightmap has none but its file's
    bool route = false;  // of a dungeon: the walker's way from the start to the goal
};

// With a title, legend, scale bar, coordinates and labels.
[[nodiscard]] Picture overview_of(const Dungeon& dungeon, const OverviewOptions& options = {});
[[nodiscard]] Picture overview_of(const Battlefield& battlefield, const OverviewOptions& options = {});

inline constexpr int thumbnail_side_px = 400;

// The map alone, with no text, at most `side_px` each way. A dungeon's floors stand side by side.
[[nodiscard]] Picture thumbnail_of(const Dungeon& dungeon, int side_px = thumbnail_side_px);
[[nodiscard]] Picture thumbnail_of(const Battlefield& battlefield, int side_px = thumbnail_side_px);

}  // namespace deadfall
