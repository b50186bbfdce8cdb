#include "libgen/mesh/kit/model_files.hpp"

#include <fmt/core.h>

#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/obj_reader.hpp"

namespace deadfall {
namespace {

ModelMaterial material_from_obj(const ObjMaterial& read, KitFolder& folder) {
    Material material{.name = read.name, .colour = read.diffuse.value_or(LinearColour{1, 1, 1})};
    const auto load = [&](TextureUse use, const std::string& name) {
        if (!name.empty()) material.texture(use).image = folder.image_file(read.file, name);
    };
    load(TextureUse::Colour, read.diffuse_map);
    load(TextureUse::Normal, read.normal_map);
    const bool is_textured = material.texture(TextureUse::Colour).image != nullptr;
    // Maya writes black beside a texture, which would put the texture out.
    if (is_textured && material.colour == LinearColour{}) material.colour = {1, 1, 1};
    return {std::move(material), !read.diffuse && !is_textured};
}

ModelVertex vertex_from_obj(const ObjCorner& corner) {
    ModelVertex vertex{corner.position, corner.normal.value_or(Vec3{})};
    if (corner.uv) vertex.uv = {static_cast<float>((*corner.uv)[0]), static_cast<float>((*corner.uv)[1])};
    for (std::size_t channel = 0; corner.colour && channel < 3; ++channel) {
        vertex.colour[channel] = static_cast<float>(linear_from_srgb((*corner.colour)[channel]));
    }
    return vertex;
}

Model read_obj_model(const std::string& path, KitFolder& folder) {
    const ObjModel read = read_obj(path, [&](const std::string& name) { return folder.find(path, name); });
    if (!read.missing_material_file.empty()) {
        folder.note(fmt::format("the material file {} is not in the kit's folder, so its colours are left out",
                                ticked(read.missing_material_file)));
    }
    Model model;
    for (const ObjMaterial& material : read.materials) model.materials.push_back(material_from_obj(material, folder));
    for (const ObjTriangle& triangle : read.triangles) {
        ModelFace& face = model.faces.emplace_back(ModelFace{.part = triangle.object});
        if (triangle.material) face.material = MaterialId(*triangle.material);
        for (std::size_t at = 0; at < 3; ++at) face.corners[at] = vertex_from_obj(triangle.corners[at]);
    }
    return model;
}

}  // namespace

bool is_model_file(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".glb" || extension == ".gltf" || extension == ".obj";
}

std::string model_name_of(const std::string& path) {
    std::string name = file_name_of(path);
    while (is_model_file(name)) name = stem_of(name);
    return lower_case(name);
}

Model read_model(const std::string& path, KitFolder& folder) {
    Model model = extension_of(path) == ".obj"
                      ? read_obj_model(path, folder)
                      : parse_gltf(path, read_file(path, kit_limit_file_bytes, "a glTF file"), folder);
    constexpr double least_area = 1e-18;
    std::erase_if(model.faces, [](const ModelFace& face) { return length(face.facing()) < least_area; });
    if (model.faces.empty()) {
        throw Error(fmt::format("{}: the file has no faces", printable(path)), "export the model as a mesh");
    }
    model.name = model_name_of(path);
    return centred(std::move(model));
}

}  // namespace deadfall
