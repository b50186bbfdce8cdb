#pragma once

#include "libgen/mesh/scene.hpp"

namespace deadfall {

struct GlbOptions {
    bool godot_colliders = false;  // end the name of each solid node in -col
};

// Binary glTF 2.0. Throws Error, before any byte is given, if the scene is past the format's 4 GiB.
void write_glb(const Scene& scene, const GlbOptions& options, const ByteSink& sink);

}  // namespace deadfall
