// A map as OBJ with its materials, or as binary glTF.
#include "libgen/core/limits.hpp"
#include "libgen/export/map_export.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/mesh/battlefield_scene.hpp"
#include "libgen/mesh/dungeon_scene.hpp"
#include "libgen/mesh/glb_writer.hpp"
#include "libgen/mesh/obj_writer.hpp"

namespace deadfall {

const Scene& MapExport::scene() {
    if (scene_) return *scene_;
    const int side_cells = options.full ? limits::ground_side_cells : limits::mesh_side_cells;
    scene_ = map.dungeon != nullptr ? scene_of(*map.dungeon, options.kit)
                                    : scene_of(map.battlefield->battlefield, options.kit, side_cells);
    notes.insert(notes.end(), scene_->notes.begin(), scene_->notes.end());
    starter_kit_file = scene_->starter_kit_file;
    return *scene_;
}

std::vector<TextureFile> MapExport::textures_beside(const std::string& path) {
    if (extension_of(path) != ".mtl" || options.kit.pieces.empty()) return {};
    return mtl_textures(scene(), stem_of(path));
}

void export_obj(MapExport& job, const std::string& path, const ByteSink& sink) {
    const std::string& given = job.options.mtl_name;
    write_obj(job.scene(), given.empty() ? file_name_of(with_extension(path, ".mtl")) : given, sink);
}

void export_mtl(MapExport& job, const std::string& path, const ByteSink& sink) {
    sink(mtl_text(job.scene(), stem_of(path)));
}

void export_glb(MapExport& job, const std::string& /*path*/, const ByteSink& sink) {
    write_glb(job.scene(), {.godot_colliders = job.options.godot, .tail_bytes = glb_seal_bytes}, sink);
}

}  // namespace deadfall
