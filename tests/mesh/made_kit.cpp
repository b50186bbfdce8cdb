#include "tests/mesh/made_kit.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstdint>

namespace deadfall::test {

std::string obj_boxes(std::string_view name, const std::vector<Bounds>& boxes) {
    std::string text = fmt::format("o {0}\nusemtl {0}\n", name);
    for (const auto& [low, high] : boxes) {
        for (unsigned corner = 0; corner < 8; ++corner) {
            text += fmt::format("v {} {} {}\n", (corner & 1U) != 0 ? high.x : low.x,
                                (corner & 2U) != 0 ? high.y : low.y, (corner & 4U) != 0 ? high.z : low.z);
        }
        text += "f -6 -2 -1 -5\nf -8 -7 -3 -4\nf -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n";
    }
    return text;
}

std::string tiny_png() {
    using namespace std::string_literals;
    return "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\2\0\0\0\x90wS\xDE\0\0\0\x0CIDATx\x9C"
           "c\xF8\xCF\xC0\0\0\3\1\1\0\xC9\xFE\x92\xEF\0\0\0\0IEND\xAE"
           "B`\x82"s;
}

void write_whole_kit(const Scratch& scratch) {
    const auto boxes = [](std::string_view name, std::vector<Bounds> list) {
        const Vec3 far_off{700, -300, 90};
        for (Bounds& box : list) box = {box.low + far_off, box.high + far_off};
        return obj_boxes(name, list);
    };
    const auto write = [&](const std::string& name, const std::vector<Bounds>& list) {
        scratch.write("art/" + name + ".obj", boxes(name, list));
    };
    write("masonry", {{{0, 0, 0}, {200, 200, 20}}, {{0, 150, 20}, {200, 200, 50}}});
    write("fence", {{{0, 0, 0}, {5, 200, 20}}, {{195, 0, 0}, {200, 200, 20}}, {{5, 60, 0}, {195, 100, 20}}});
    write("slab", {{{0, 0, 0}, {200, 10, 200}}});
    write("grille", {{{0, 0, 0}, {200, 10, 60}}, {{90, 10, 20}, {110, 70, 40}}, {{0, 0, 190}, {200, 10, 200}}});
    write("column", {{{0, 0, 0}, {50, 200, 50}}});
    write("brass", {{{0, 0, 0}, {30, 30, 5}}});
    write("winch", {{{0, 0, 0}, {20, 80, 20}}});
    write("sconce", {{{0, 0, 0}, {20, 50, 40}}});
    // It rises towards +x, and is too steep to be stretched over a whole storey.
    write("flight", {{{0, 0, 0}, {50, 25, 200}},
                     {{50, 0, 0}, {100, 50, 200}},
                     {{100, 0, 0}, {150, 75, 200}},
                     {{150, 0, 0}, {200, 100, 200}}});
    // At the scale of the wall its opening would be 0.6 m wide and 1.5 m high.
    scratch.write(
        "art/portal.obj",
        boxes("jambs", {{{0, 0, 0}, {80, 200, 20}}, {{120, 0, 0}, {200, 200, 20}}, {{80, 100, 0}, {120, 200, 20}}}) +
            boxes("leaf", {{{80, 0, 8}, {120, 100, 12}}}));
    scratch.write("kit.json", R"({"kind": "kit", "format": 1, "folder": "art", "pieces": {
        "wall": ["masonry.obj", "fence.obj"], "floor": [{"file": "slab.obj", "weight": 3}, "grille.obj"],
        "ceiling": "slab.obj", "doorway": "portal.obj", "pillar": "column.obj", "stairs": "flight.obj",
        "key": "brass.obj", "lever": "winch.obj", "light": "sconce.obj"}})");
}

Json triangle_gltf(std::string_view buffer_uri) {
    Json gltf = json_of(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2}, "indices": 3, "material": 0}]}],
        "materials": [{"name": "moss", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728}],
        "images": [{"uri": "maps/stone%20wall+1.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC2"},
            {"bufferView": 0, "byteOffset": 20, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"},
            {"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 72, "byteStride": 24}, {"buffer": 0, "byteOffset": 72, "byteLength": 3}]})");
    Json buffer = Json::object({{"byteLength", 76}});
    if (!buffer_uri.empty()) buffer.set("uri", buffer_uri);
    gltf.set("buffers", Json::list({buffer}));
    return gltf;
}

std::string triangle_buffer() {
    std::string bytes;
    for (const std::array<float, 5> vertex :
         {std::array<float, 5>{0, 0, 0, 0, 0}, {1, 0, 0, 1, 0}, {0, 2, 0, 0, 0.25}}) {
        const auto raw = std::bit_cast<std::array<char, 20>>(vertex);
        bytes.append(raw.begin(), raw.end()).append("\xFF\0\0\xFF", 4);
    }
    return bytes.append("\0\1\2\0", 4);
}

std::string glb_of(const Json& gltf, std::string_view buffer) {
    const auto word = [](std::size_t value) {
        const auto raw = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
        return std::string(raw.begin(), raw.end());
    };
    std::string json = json_line(gltf);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    return "glTF" + word(2) + word(28 + json.size() + buffer.size()) + word(json.size()) + "JSON" + json +
           word(buffer.size()) + std::string("BIN\0", 4) + std::string(buffer);
}

}  // namespace deadfall::test
