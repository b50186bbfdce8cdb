#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/draw/picture.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/measure/changes.hpp"
#include "libgen/measure/effects.hpp"
#include "validators/lint.hpp"

// Two versions of a map: what changed, what that did, and which findings came and went.
namespace deadfall {

struct DiffOptions {
    LintOptions lint;
    // If not empty, both files are read as if they stood here, with the heightmap, missions and settings of that place.
    std::string as_path;
    bool draw = false;
};

struct MapDiff {
    std::string name;  // of the new map's file
    std::vector<Change> changes;
    std::vector<Effect> effects;
    std::vector<Finding> new_findings;  // errors and warnings
    std::vector<Finding> gone_findings;
    std::optional<Picture> picture;
    // Why there are findings but no changes or effects: one of the two does not load.
    std::optional<Error> not_compared;

    [[nodiscard]] bool has_new_error() const;
};

// Throws Error unless the files are both dungeons, or both battlefields or heightmaps.
[[nodiscard]] MapDiff diff_maps(const std::string& old_path, const std::string& new_path, const DiffOptions& options);

[[nodiscard]] std::string diff_as_text(const MapDiff& diff);
[[nodiscard]] std::string diff_as_markdown(const MapDiff& diff);
[[nodiscard]] std::string diff_as_json(const MapDiff& diff);
[[nodiscard]] const Shape& diff_output_shape();

}  // namespace deadfall
