#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "libgen/mesh/kit.hpp"
#include "libgen/mesh/kit/folder.hpp"
#include "libgen/mesh/kit/model.hpp"

// The two ways to a Kit, and what they share.
namespace deadfall {

inline constexpr const char* kit_help = "give a folder of .glb, .gltf or .obj files, or a kit file";

[[nodiscard]] Kit read_kit_file(const std::string& path);
[[nodiscard]] Kit read_kit_folder(const std::string& path);

// Reads each of a kit's models once, and holds the kit to its limit of triangles.
class KitModels {
public:
    explicit KitModels(const std::string& root) : folder(root) {}

    // As it lies in its file.
    [[nodiscard]] SharedModel read(const std::string& path);
    // With its front towards +z. Where none is given, a wall's, a door's or a flight's is told from its shape.
    [[nodiscard]] SharedModel facing_front(const std::string& path, std::string_view role, std::optional<Vec2> front);
    [[nodiscard]] bool is_past_limit() const { return triangles_ > kit_limit_triangles; }

    KitFolder folder;

private:
    std::map<std::string, SharedModel> read_;
    std::map<std::tuple<std::string, double, double>, SharedModel> turned_;
    std::size_t triangles_ = 0;
};

}  // namespace deadfall
