#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "libgen/io/lines.hpp"

// What both kinds of map put on a page in the same way.
namespace deadfall {

struct Scene;

// Whatever can be clicked.
struct Clickable {
    std::string_view kind;
    std::string label;
    std::string place;    // in the map's own coordinates
    Vec3 at;              // where its name and its findings' pins go
    std::string pointer;  // to its entry in the file, if it has one
};

// The things of one file, each with its fields and its line. The document must outlive it.
class ClickableList {
public:
    // `root` is the document's tree, or that of a map which is in no file.
    ClickableList(const Document& document, const Json& root)
        : document_(document), root_(root), lines_(document.text) {}

    // Returns its entry, for the caller to give it a shape.
    Json& add(const Clickable& thing);
    // "cellar.json:12", or nothing for a map that is in no file.
    [[nodiscard]] Json source_of(std::string_view pointer);

    Json things = Json::list();
    std::map<std::string, Vec3, std::less<>> places;  // by pointer

private:
    const Document& document_;
    const Json& root_;
    Lines lines_;
};

// That of the nearest entry of `places` at or above the pointer.
[[nodiscard]] std::optional<Vec3> place_by_pointer(const std::map<std::string, Vec3, std::less<>>& places,
                                                   std::string_view pointer);

[[nodiscard]] Json box_json(Vec3 low, Vec3 high);
[[nodiscard]] Json points_json(std::span<const Vec3> points);
[[nodiscard]] Json texts_json(std::span<const std::string> texts);
[[nodiscard]] Json replay_entry(std::string_view resource, std::string_view title);

// Row, first cell and end of each run of cells for which `holds(x, z)`.
template <typename Holds>
[[nodiscard]] Json cell_runs(int width, int depth, const Holds& holds) {
    Json runs = Json::list();
    for (int z = 0; z < depth; ++z) {
        for (int x = 0; x < width; ++x) {
            if (!holds(x, z)) continue;
            runs.push(z);
            runs.push(x);
            while (x < width && holds(x, z)) ++x;
            runs.push(x);
        }
    }
    return runs;
}

// Binary glTF in which the names of solid nodes are marked.
[[nodiscard]] std::string scene_bytes(const Scene& scene);

}  // namespace deadfall
