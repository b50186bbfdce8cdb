#include "libgen/mesh/kit/sources.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/mesh/kit/model_files.hpp"

namespace deadfall {
namespace {

constexpr Vec2 usual_front{0, 1};

// Across its thickness, and towards the side that has the faces if only one has.
Vec2 front_of_panel(const Model& model) {
    const Vec2 across = model.size.z > model.size.x ? Vec2{1, 0} : usual_front;
    double forwards = 0;
    double backwards = 0;
    for (const ModelFace& face : model.faces) {
        const double area = dot(level(face.facing()), across);
        (area > 0 ? forwards : backwards) += std::abs(area);
    }
    return backwards > 2 * forwards ? -across : across;
}

// Towards its foot.
Vec2 front_of_flight(const Model& model) {
    const auto fall = [&](Vec2 way) {
        const Vec2 out{way.x * model.size.x / 3, way.z * model.size.z / 3};
        return top_at(model, -out.x, -out.z).value_or(0) - top_at(model, out.x, out.z).value_or(0);
    };
    const Vec2 axis = std::abs(fall({1, 0})) > std::abs(fall(usual_front)) ? Vec2{1, 0} : usual_front;
    return fall(axis) < 0 ? -axis : axis;
}

Vec2 front_by_shape(const Model& model, std::string_view role) {
    if (role == "wall" || role == "doorway" || role == "door") return front_of_panel(model);
    return role == "stairs" ? front_of_flight(model) : usual_front;
}

}  // namespace

SharedModel KitModels::read(const std::string& path) {
    if (const auto known = read_.find(path); known != read_.end()) return known->second;
    const SharedModel model = std::make_shared<const Model>(read_model(path, folder));
    triangles_ += model->faces.size();
    if (is_past_limit()) {
        throw Error(
            fmt::format("{}: this takes the kit past the limit of {} triangles", printable(path), kit_limit_triangles),
            "write a kit file that names only the pieces that you need, or use simpler models");
    }
    return read_[path] = model;
}

SharedModel KitModels::facing_front(const std::string& path, std::string_view role, std::optional<Vec2> front) {
    SharedModel model = read(path);
    const Vec2 way = front ? *front : front_by_shape(*model, role);
    if (way == usual_front) return model;
    SharedModel& turned = turned_[{path, way.x, way.z}];
    if (!turned) turned = std::make_shared<const Model>(turned_to_front(*model, way));
    return turned;
}

}  // namespace deadfall
