#include <cstdint>
#include <cstdlib>

#include "libgen/core/error.hpp"
#include "libgen/io/obj_reader.hpp"
#include "libgen/mesh/kit/doorway.hpp"
#include "libgen/mesh/kit/model_files.hpp"

// Any bytes, as a .gltf or a .glb, are either refused with an Error or give a sound model that can be measured and cut.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace deadfall;
    // There is no such folder, so no name in the input leads to a file.
    KitFolder folder("no-such-kit");
    try {
        const Model read = parse_gltf("no-such-kit/a.gltf", {reinterpret_cast<const char*>(data), size}, folder);
        if (read.faces.empty()) return 0;
        const Model model = centred(read);
        if (!(length(model.size) <= 4 * obj_limit_coordinate_m)) std::abort();
        for (const ModelFace& face : notched(model, -0.1, 0.1, 0.1).faces) {
            if (face.material.valid() && face.material.index() >= model.materials.size()) std::abort();
        }
        if (const std::optional<DoorwayShape> shape = doorway_in(model)) {
            (void)fit_doorway(model, *shape, {-1.5, 1.5, 0.9, 3, 0.3});
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
