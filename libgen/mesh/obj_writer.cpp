#include "libgen/mesh/obj_writer.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <map>

#include "libgen/core/text.hpp"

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

    std::uint32_t number_of(Vec3 value, bool known_new, ObjLines& lines) {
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
    std::uint32_t uv = 0;  // 0 for none
    std::uint32_t normal = 0;
};

std::vector<Corner> write_vertices(const Surface& surface, Vec3 origin, Lists& lists, ObjLines& lines) {
    std::vector<Corner> corners(surface.positions.size());
    for (std::size_t at = 0; at < corners.size(); ++at) {
        corners[at].position =
            lists.positions.number_of(origin + from_floats(surface.positions[at]), surface.welded, lines);
    }
    for (std::size_t at = 0; at < surface.uvs.size(); ++at) {
        corners[at].uv = lists.uvs.number_of({surface.uvs[at][0], surface.uvs[at][1], 0}, false, lines);
    }
    for (std::size_t at = 0; at < corners.size(); ++at) {
        corners[at].normal = lists.normals.number_of(from_floats(surface.normals[at]), surface.welded, lines);
    }
    return corners;
}

void write_faces(const Surface& surface, const std::vector<Corner>& corners, ObjLines& lines) {
    for (std::size_t at = 0; at < surface.indices.size(); ++at) {
        const Corner& corner = corners[surface.indices[at]];
        lines.add(at % 3 == 0 ? "f " : " ");
        lines.add_whole(corner.position);
        lines.add('/');
        if (corner.uv != 0) lines.add_whole(corner.uv);
        lines.add('/');
        lines.add_whole(corner.normal);
        if (at % 3 == 2) lines.end_line();
    }
}

}  // namespace

void write_obj(const Scene& scene, std::string_view mtl_name, const ByteSink& sink) {
    ObjLines lines(sink);
    // A backslash at the end of a line would join the next to it, so the user's text never comes last.
    lines.add(fmt::format("# {}, from deadfall. Metres, y up.\nmtllib {}\n", ticked(scene.name), printable(mtl_name)));
    Lists lists;
    for (const Node& node : scene.nodes) {
        if (node.surfaces.empty()) {
            if (!node.extras.has("marker")) continue;
            lines.add(fmt::format("# marker {} {} {} {}", node.name, decimal(node.origin.x, 4),
                                  decimal(node.origin.y, 4), decimal(node.origin.z, 4)));
            lines.end_line();
            continue;
        }
        lines.add(fmt::format("o {}\n", node.name));
        for (NumberedList* list : {&lists.positions, &lists.uvs, &lists.normals}) list->in_object.clear();
        for (const Surface& surface : node.surfaces) {
            const std::vector<Corner> corners = write_vertices(surface, node.origin, lists, lines);
            lines.add(fmt::format("usemtl {}\n", scene.materials[surface.material.index()].name));
            write_faces(surface, corners, lines);
        }
    }
    lines.flush();
}

std::string mtl_text(const Scene& scene) {
    std::string text = "# Materials from deadfall.\n";
    for (const Material& material : scene.materials) {
        text +=
            fmt::format("\nnewmtl {}\nKd {} {} {}\nKs 0 0 0\nillum 1\n", material.name, decimal(material.colour[0], 4),
                        decimal(material.colour[1], 4), decimal(material.colour[2], 4));
    }
    return text;
}

}  // namespace deadfall
