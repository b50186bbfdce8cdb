#include "libgen/mesh/obj_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "libgen/core/text.hpp"
#include "libgen/mesh/scene_builder.hpp"

namespace deadfall {
namespace {

// Every number is written in whole ten-thousandths, which is exact on any platform and far quicker than printing
// floats.
constexpr std::int64_t units_in_one = 10'000;
using Fixed3 = std::array<std::int64_t, 3>;

Fixed3 to_fixed(Vec3 point) {
    const auto fixed = [](double value) { return std::llround(value * units_in_one); };
    return {fixed(point.x), fixed(point.y), fixed(point.z)};
}

class ObjLines {
public:
    explicit ObjLines(const ByteSink& sink) : sink_(sink) {}

    void add(std::string_view text) { buffer_ += text; }
    void add(char byte) { buffer_ += byte; }
    void add_whole(std::int64_t value) {
        std::array<char, 24> digits{};
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        buffer_.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
    }
    void add_fixed(std::int64_t units) {
        if (units < 0) add('-');
        add_whole(std::abs(units) / units_in_one);
        std::int64_t rest = std::abs(units) % units_in_one;
        if (rest != 0) add('.');
        for (std::int64_t place = units_in_one / 10; rest != 0; place /= 10) {
            add(static_cast<char>('0' + rest / place));
            rest %= place;
        }
    }
    void end_line() {
        add('\n');
        if (buffer_.size() >= batch_bytes) flush();
    }
    void flush() {
        sink_(buffer_);
        buffer_.clear();
    }

private:
    static constexpr std::size_t batch_bytes = std::size_t{1} << 18U;
    const ByteSink& sink_;
    std::string buffer_;
};

// One of the file's three numbered lists. Equal entries within an object are written once, so that a modelling
// tool sees joined faces.
struct NumberedList {
    std::string_view keyword;
    std::size_t numbers = 3;
    std::uint32_t count = 0;
    std::map<Fixed3, std::uint32_t> in_object;

    // `colour` is linear, and follows a position as sRGB, which is how Blender and MeshLab have it.
    std::uint32_t number_of(Vec3 value, bool known_new, ObjLines& lines, const Float3* colour = nullptr) {
        const Fixed3 fixed = to_fixed(value);
        if (!known_new) {
            const auto [entry, added] = in_object.try_emplace(fixed, count + 1);
            if (!added) return entry->second;
        }
        lines.add(keyword);
        for (std::size_t at = 0; at < numbers; ++at) {
            lines.add(' ');
            lines.add_fixed(fixed[at]);
        }
        for (std::size_t at = 0; colour != nullptr && at < colour->size(); ++at) {
            lines.add(' ');
            lines.add_fixed(std::llround(srgb_from_linear((*colour)[at]) * units_in_one));
        }
        lines.end_line();
        return ++count;
    }
};

struct Lists {
    NumberedList positions{"v"};
    NumberedList uvs{"vt", 2};
    NumberedList normals{"vn"};
};

struct Corner {
    std::uint32_t position = 0;
    std::uint32_t uv = 0;
    std::uint32_t normal = 0;
};

std::vector<Corner> write_vertices(const Surface& surface, const Placement& placement, Lists& lists, ObjLines& lines) {
    std::vector<Corner> corners(surface.positions.size());
    const bool is_coloured = !surface.colours.empty();
    for (std::size_t at = 0; at < corners.size(); ++at) {
        corners[at].position = lists.positions.number_of(placement.point(from_floats(surface.positions[at])),
                                                         surface.welded || is_coloured, lines,
                                                         is_coloured ? &surface.colours[at] : nullptr);
    }
    for (std::size_t at = 0; at < corners.size(); ++at) {
        corners[at].uv = lists.uvs.number_of({surface.uvs[at][0], surface.uvs[at][1], 0}, surface.welded, lines);
    }
    for (std::size_t at = 0; at < corners.size(); ++at) {
        corners[at].normal =
            lists.normals.number_of(placement.normal(from_floats(surface.normals[at])), surface.welded, lines);
    }
    return corners;
}

void write_faces(const Surface& surface, const std::vector<Corner>& corners, ObjLines& lines) {
    for (std::size_t at = 0; at < surface.indices.size(); ++at) {
        const Corner& corner = corners[surface.indices[at]];
        lines.add(at % 3 == 0 ? "f " : " ");
        lines.add_whole(corner.position);
        lines.add('/');
        lines.add_whole(corner.uv);
        lines.add('/');
        lines.add_whole(corner.normal);
        if (at % 3 == 2) lines.end_line();
    }
}

// An OBJ has no instances, so it holds each piece as often as it is placed.
void check_placed_triangles(const Scene& scene) {
    std::size_t triangles = 0;
    for (const Node& node : scene.nodes) {
        for (const Instance& instance : node.instances) {
            for (const Surface& surface : scene.meshes[instance.mesh.index()].surfaces) {
                triangles += surface.indices.size() / 3;
            }
        }
    }
    if (triangles <= scene_limit_triangles) return;
    throw Error(fmt::format("as an OBJ the kit's pieces come to {} triangles, past the limit of {}", triangles,
                            scene_limit_triangles),
                "write a .glb, which stores each piece once");
}

// The textures that an MTL has a statement for.
constexpr std::array<std::pair<TextureUse, std::string_view>, 3> mtl_maps{
    {{TextureUse::Colour, "map_Kd"}, {TextureUse::Normal, "map_Bump"}, {TextureUse::Glow, "map_Ke"}}};

std::string colour_text(const LinearColour& colour) {
    return fmt::format("{} {} {}", decimal(colour[0], 4), decimal(colour[1], 4), decimal(colour[2], 4));
}

}  // namespace

void write_obj(const Scene& scene, std::string_view mtl_name, const ByteSink& sink) {
    check_placed_triangles(scene);
    ObjLines lines(sink);
    // A backslash at the end of a line would join the next to it, so the user's text never comes last.
    lines.add(fmt::format("# {}, from deadfall. Metres, y up.\nmtllib {}\n", ticked(scene.name), printable(mtl_name)));
    Lists lists;
    const auto write_surfaces = [&](const std::vector<Surface>& surfaces, const Placement& placement) {
        for (const Surface& surface : surfaces) {
            const std::vector<Corner> corners = write_vertices(surface, placement, lists, lines);
            lines.add(fmt::format("usemtl {}\n", scene.materials[surface.material.index()].name));
            write_faces(surface, corners, lines);
        }
    };
    for (const Node& node : scene.nodes) {
        if (node.extras.has("marker")) {
            lines.add(fmt::format("# marker {} {} {} {}", node.name, decimal(node.origin.x, 4),
                                  decimal(node.origin.y, 4), decimal(node.origin.z, 4)));
            lines.end_line();
        }
        if (node.surfaces.empty() && node.instances.empty()) continue;
        lines.add(fmt::format("o {}\n", node.name));
        for (NumberedList* list : {&lists.positions, &lists.uvs, &lists.normals}) list->in_object.clear();
        write_surfaces(node.surfaces, {node.origin});
        for (const Instance& instance : node.instances) {
            lists.positions.in_object.clear();
            write_surfaces(scene.meshes[instance.mesh.index()].surfaces, instance.placement);
        }
    }
    lines.flush();
}

std::vector<TextureFile> mtl_textures(const Scene& scene, std::string_view stem) {
    std::vector<TextureFile> files;
    UniqueNames names;
    for (const Material& material : scene.materials) {
        for (const auto& [use, keyword] : mtl_maps) {
            const std::shared_ptr<const TextureImage>& image = material.texture(use).image;
            if (!image || std::ranges::find(files, image, &TextureFile::image) != files.end()) continue;
            // On Windows, two names that differ only by case would be one file.
            const std::string name = name_part(stem) + "_" + names.take(lower_case(name_part(image->name)));
            files.push_back({name + (image->is_jpeg ? ".jpg" : ".png"), image});
        }
    }
    return files;
}

std::string mtl_text(const Scene& scene, std::string_view stem) {
    const std::vector<TextureFile> files = mtl_textures(scene, stem);
    std::string text = "# Materials from deadfall.\n";
    for (const Material& material : scene.materials) {
        text += fmt::format("\nnewmtl {}\nKd {}\nKs 0 0 0\nillum 1\n", material.name, colour_text(material.colour));
        if (material.glow != LinearColour{}) text += fmt::format("Ke {}\n", colour_text(material.glow));
        if (material.transparency == Transparency::Blended) text += fmt::format("d {}\n", decimal(material.opacity, 4));
        for (const auto& [use, keyword] : mtl_maps) {
            const auto file = std::ranges::find(files, material.texture(use).image, &TextureFile::image);
            if (file != files.end()) text += fmt::format("{} {}\n", keyword, file->name);
        }
    }
    return text;
}

}  // namespace deadfall
