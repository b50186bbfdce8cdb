#include <cstdint>
#include <cstdlib>

#include "libgen/core/error.hpp"
#include "libgen/io/obj_reader.hpp"

// Any text is either refused with an Error, or gives a model with faces and sound bounds.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace deadfall;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    // A material file's name would lead the fuzzer out into the file system.
    if (text.find("mtllib") != std::string_view::npos) return -1;
    try {
        const ObjModel model = parse_obj("fuzz.obj", text);
        if (model.triangles.empty() || !(distance(model.low, model.high) <= 4 * obj_limit_coordinate_m)) std::abort();
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
