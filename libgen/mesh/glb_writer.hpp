#pragma once

#include "libgen/io/byte_sink.hpp"
#include "libgen/mesh/scene.hpp"

namespace deadfall {

struct GlbOptions {
    bool godot_colliders = false;  // end the name of each solid node in -col
    bool own_fields = true;        // put the designer's own fields in the extras
    std::size_t tail_bytes = 0;    // a multiple of 4: room at the end of the buffer, which the caller then writes
};

// Binary glTF 2.0. Throws Error, before any byte is given, if the scene is past the format's 4 GiB.
void write_glb(const Scene& scene, const GlbOptions& options, const ByteSink& sink);

}  // namespace deadfall
