#pragma once

#include <string>
#include <vector>

#include "tests/mesh/read_back.hpp"

// Small kits for the tests to dress maps in.
namespace deadfall::test {

inline const std::string three_points = "v 0 0 0\nv 1 0 0\nv 0 1.2 0.5\n";

// An object of closed boxes, whose material has that name too. Several may be joined into one file.
std::string obj_boxes(std::string_view name, const std::vector<Bounds>& boxes);
// A red PNG of one pixel.
std::string tiny_png();

// A piece for every part of a dungeon, in centimetres and far from their origins, with the kit file `kit.json`. The
// second of its walls is a fence, which hides nothing behind it.
void write_whole_kit(const Scratch& scratch);

// A glTF of one textured triangle, whose buffer is `triangle_buffer()`, and whose image is `stone wall+1.png`.
Json triangle_gltf(std::string_view buffer_uri);
std::string triangle_buffer();
std::string glb_of(const Json& gltf, std::string_view buffer);

}  // namespace deadfall::test
