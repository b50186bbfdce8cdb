#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libgen/mesh/scene.hpp"

// A kit's model, whatever file it came from, and the measures and cuts by which it is fitted to a map.
namespace deadfall {

inline constexpr std::size_t model_limit_triangles = 1'000'000;

struct ModelVertex {
    Vec3 position;
    Vec3 normal;  // zero where the file gives none
    std::optional<Float2> uv;
    Float3 colour{1, 1, 1};
};

struct ModelFace {
    std::array<ModelVertex, 3> corners;
    MaterialId material;   // in its model's list; not valid where the file gives none
    std::size_t part = 0;  // tells the objects of one file apart, such as a door from its frame

    // Twice its area long.
    [[nodiscard]] Vec3 facing() const {
        return cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    }
};

struct ModelMaterial {
    Material material;
    bool is_only_a_name = false;  // it takes the colour of the placeholder that the model replaces
};

struct Model {
    std::string name;
    std::vector<ModelFace> faces;
    std::vector<ModelMaterial> materials;
    // Both are set by centred().
    Vec3 size;
    double hung_height = 0;  // of its underside, if its maker drew it where it hangs on a wall
};
using SharedModel = std::shared_ptr<const Model>;

struct Extent {
    Vec3 low;
    Vec3 high;
};

// Of the faces that `counts` accepts, of which there must be one.
[[nodiscard]] Extent extent_of(const Model& model, const std::function<bool(const ModelFace&)>& counts);

// With the middle of its underside at the origin. It must have a face.
[[nodiscard]] Model centred(Model model);
// Turned so that the side which looked towards `front`, along an axis, looks towards +z.
[[nodiscard]] Model turned_to_front(Model model, Vec2 front);
// With its points in the placement. `size` is left as it was, here and below.
[[nodiscard]] Model placed(Model model, const Placement& placement);
// Without whatever lies between `left` and `right` along x and below `top`.
[[nodiscard]] Model notched(Model model, double left, double right, double top);

// Where a ray that comes straight down meets the model, and one that comes from in front, as y and as z.
[[nodiscard]] std::optional<double> top_at(const Model& model, double x, double z);
[[nodiscard]] std::optional<double> front_at(const Model& model, double x, double y);

// A centred model as it is seen from one side.
struct Silhouette {
    double cover = 0;  // the share of its bounds that it fills
    double face = 0;   // where most of what is seen lies, along the line of sight
};
[[nodiscard]] Silhouette seen_from_above(const Model& model);
[[nodiscard]] Silhouette seen_from_below(const Model& model);
[[nodiscard]] Silhouette seen_from_front(const Model& model);

}  // namespace deadfall
