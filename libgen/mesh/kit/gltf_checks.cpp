#include "libgen/mesh/kit/gltf_checks.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/shape.hpp"

namespace deadfall {
namespace {

constexpr const char* gltf_help = "export the model again as glTF 2.0";

std::string_view json_chunk_of(const std::string& path, std::string_view bytes) {
    constexpr std::size_t file_header_bytes = 12;
    constexpr std::size_t chunk_header_bytes = 8;
    const auto refuse = [&](const std::string& cause) { return Error(printable(path) + ": " + cause, gltf_help); };
    const auto word_at = [&](std::uint64_t at) {
        std::uint32_t word = 0;
        if (at + sizeof word > bytes.size()) throw refuse("the file is cut short");
        std::memcpy(&word, bytes.data() + at, sizeof word);
        return std::uint64_t{word};
    };
    if (word_at(4) != 2) throw refuse(fmt::format("this is glTF {}, and only glTF 2 can be read", word_at(4)));
    const std::uint64_t json_bytes = word_at(file_header_bytes);
    std::uint64_t end = file_header_bytes + chunk_header_bytes + json_bytes;
    if (end < word_at(8)) end += chunk_header_bytes + word_at(end);
    if (end > bytes.size() || word_at(8) > bytes.size()) throw refuse("the file is cut short");
    return bytes.substr(file_header_bytes + chunk_header_bytes, json_bytes);
}

// The fields in which TinyGLTF takes a wrong value for a missing one. It does not list the rest of the format.
const Shape& gltf_shape() {
    using namespace shape;
    static const Shape table = [] {
        constexpr double largest = 1e9;
        const Shape whole = integer(0, largest);
        const auto numbers = [&](double count) { return list(number(-largest, largest), count, count); };
        const Shape primitive = object(
            {{"attributes", shape::table(whole)}, {"indices", whole}, {"material", whole}, {"mode", integer(0, 6)}});
        return object({{"scene", whole},
                       {"scenes", list(object({{"nodes", list(whole)}}))},
                       {"nodes", list(object({{"children", list(whole)},
                                              {"mesh", whole},
                                              {"matrix", numbers(16)},
                                              {"translation", numbers(3)},
                                              {"rotation", numbers(4)},
                                              {"scale", numbers(3)}}))},
                       {"meshes", list(object({{"primitives", list(primitive)}}))},
                       {"accessors", list(object({{"bufferView", whole}, {"byteOffset", whole}, {"count", whole}}))},
                       {"bufferViews", list(object({{"buffer", whole}, {"byteOffset", whole}, {"byteLength", whole}}))},
                       {"buffers", list(object({{"uri", text()}, {"byteLength", integer(1, largest)}}))}});
    }();
    return table;
}

void check_fields(const CheckedGltf& gltf) {
    const Json& root = gltf.document.root;
    if (!root["asset"]["version"].text().starts_with("2.")) gltf.fail("/asset/version", "this is not glTF 2");
    for (const Json& extension : root["extensionsRequired"].items()) {
        // Without the first two a model only loses some of its shine.
        const std::string& name = extension.text();
        if (name.starts_with("KHR_materials_") || name == "KHR_lights_punctual" || name == "KHR_texture_transform" ||
            name == "KHR_mesh_quantization") {
            continue;
        }
        gltf.fail("/extensionsRequired", fmt::format("the file needs {}, which cannot be read", ticked(name)),
                  "export the model again with no compression, and with PNG or JPEG textures");
    }
    Diagnostics faults;
    check_shape(root, gltf_shape(), Dialect::Ours, faults);
    for (const Diagnostic& fault : faults) {
        if (fault.severity == Severity::Error) gltf.fail(fault.pointer, fault.message);
    }
}

void read_buffer_files(CheckedGltf& gltf, KitFolder& folder) {
    const Json& buffers = gltf.document.root["buffers"];
    std::size_t total_bytes = 0;
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        const std::string pointer = child_pointer("/buffers", index);
        const std::string& uri = buffers.at(index)["uri"].text();
        const auto wanted_bytes = static_cast<std::size_t>(buffers.at(index)["byteLength"].integer());
        total_bytes += wanted_bytes;
        if (total_bytes > kit_limit_file_bytes) {
            gltf.fail(pointer, fmt::format("the buffers are past the limit of {} MiB", kit_limit_file_bytes >> 20U),
                      "use a simpler model");
        }
        if (uri.empty() || uri.starts_with("data:")) continue;
        const std::optional<std::string> path = folder.find(gltf.document.path, percent_decoded(uri));
        if (!path) {
            gltf.fail(pointer + "/uri", fmt::format("{} is not in the kit's folder", ticked(uri)),
                      "a kit reads no file outside its folder: move the file into it");
        }
        gltf.buffer_files.push_back(read_file_start(*path, wanted_bytes));
        if (gltf.buffer_files.back().size() < wanted_bytes) gltf.fail(pointer, ticked(uri) + " is cut short");
    }
}

}  // namespace

void CheckedGltf::fail(const std::string& pointer, const std::string& cause, std::string help) const {
    const Diagnostic fault{.pointer = pointer, .message = fmt::format("{}: {}", printable(pointer), cause)};
    throw Error(is_binary ? printable(document.path) + ": " + fault.message : located_message(document, fault),
                help.empty() ? gltf_help : std::move(help));
}

CheckedGltf check_gltf(const std::string& path, std::string_view bytes, KitFolder& folder) {
    const bool is_binary = bytes.starts_with("glTF");
    if (!is_binary && extension_of(path) == ".glb") {
        throw Error(printable(path) + ": the file does not start as binary glTF does", gltf_help);
    }
    CheckedGltf gltf{parse_json(path, std::string(is_binary ? json_chunk_of(path, bytes) : bytes)), is_binary};
    throw_if_errors(gltf.document);
    check_fields(gltf);
    read_buffer_files(gltf, folder);
    return gltf;
}

std::string percent_decoded(std::string_view uri) {
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const std::string_view digits = uri.substr(at + 1, 2);
        unsigned char byte = 0;
        const bool is_escape = uri[at] == '%' && digits.size() == 2 &&
                               std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2;
        path.push_back(is_escape ? static_cast<char>(byte) : uri[at]);
        if (is_escape) at += 2;
    }
    return path;
}

}  // namespace deadfall
