#include "tests/draw/pixels.hpp"

#include <algorithm>
#include <cmath>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/io/document.hpp"

namespace deadfall::test {
namespace {

Document document_of(std::string_view json) {
    Document document = parse_json("test.json", std::string(json));
    throw_if_errors(document);
    return document;
}

}  // namespace

draw::Colour colour_at(const Picture& picture, Pixel at) {
    const auto index = (static_cast<std::size_t>(at.y) * picture.width + static_cast<std::size_t>(at.x)) * 3;
    const auto channel = [&](std::size_t offset) { return static_cast<double>(picture.rgb.at(index + offset)); };
    return {channel(0), channel(1), channel(2)};
}

bool is_near(draw::Colour a, draw::Colour b, double tolerance) {
    return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)}) <= tolerance;
}

int count_near(const Picture& picture, const PixelBox& box, draw::Colour colour, double tolerance) {
    int count = 0;
    for (int y = static_cast<int>(box.top); y < box.bottom; ++y) {
        for (int x = static_cast<int>(box.left); x < box.right; ++x) {
            count += is_near(colour_at(picture, {x + 0.5, y + 0.5}), colour, tolerance) ? 1 : 0;
        }
    }
    return count;
}

double brightness(draw::Colour colour) { return (colour.red + colour.green + colour.blue) / 3; }

std::vector<Lettering> lettering_with(const Picture& picture, std::string_view part) {
    std::vector<Lettering> found = picture.lettering;
    std::erase_if(found, [&](const Lettering& line) { return line.text.find(part) == std::string::npos; });
    return found;
}

std::string first_collision(const Picture& picture) {
    for (auto line = picture.lettering.begin(); line != picture.lettering.end(); ++line) {
        const PixelBox& box = line->box;
        if (box.left < 0 || box.top < 0 || box.right > picture.width || box.bottom > picture.height) {
            return line->text + " leaves the picture";
        }
        for (auto other = line + 1; other != picture.lettering.end(); ++other) {
            if (box.overlaps(other->box)) return line->text + " overlaps " + other->text;
        }
    }
    return {};
}

double tick_x(const Picture& picture, std::string_view text) {
    const PixelBox& view = picture.views.at(0).box;
    for (const Lettering& line : picture.lettering) {
        if (line.text == text && line.box.overlaps({view.left, view.bottom, view.right, view.bottom + 20})) {
            return line.box.middle().x;
        }
    }
    return -1;
}

Dungeon dungeon_from(std::string_view json) {
    const Document document = document_of(json);
    Diagnostics found;
    Dungeon dungeon = read_dungeon(document.root, document.path, found);
    throw_if_errors(document, found);
    return dungeon;
}

Battlefield battlefield_from(std::string_view json) {
    const Document document = document_of(json);
    Diagnostics found;
    BattlefieldMap map = read_map(document.root, found);
    throw_if_errors(document, found);
    return build_battlefield(std::move(map));
}

Dungeon cellar() {
    return dungeon_from(R"({"kind": "dungeon", "format": 1, "name": "The cellar", "floors": [
        {"rows": ["###############",
                  "#....####.....#",
                  "#.L..+,,+.....#",
                  "#....####.....#",
                  "#....####.....#",
                  "#########.....#",
                  "###############",
                  "###############"]},
        {"rows": ["###############",
                  "#...#####.....#",
                  "#.L.+,,,+.....#",
                  "#...#####.....#",
                  "#########.....#",
                  "###############",
                  "###############",
                  "###############"]}],
        "start": [1, 0, 4], "goal": [13, 1, 1],
        "rooms": [{"id": "store", "at": [9, 0, 1], "role": "pantry"}],
        "locks": [{"door": [8, 1, 2], "key": "green"}], "keys": [{"id": "green", "at": [13, 0, 1]}],
        "furniture": [{"kind": "table", "at": [4, 0, 4], "size_m": [2, 1, 1]},
                      {"kind": "chest", "at": [9, 0, 5], "size_m": [1, 1, 1]}],
        "packs": [{"id": "watch", "at": [9, 1, 4], "members": "gristle_spitter:1"}],
        "ducts": [
          {"id": "trap", "ambush": "meat_sack:2", "path": [[11, 0, 5], [11, 1, 5], [11, 1, 6], [10, 1, 6], [9, 1, 6],
                                                           [8, 1, 6], [8, 1, 5], [8, 1, 4], [9, 1, 4]]},
          {"id": "quiet", "path": [[11, 1, 3], [11, 2, 3], [11, 2, 4], [10, 2, 4], [9, 2, 4], [8, 2, 4], [7, 2, 4],
                                   [6, 2, 4], [6, 1, 4], [6, 1, 3], [6, 1, 2]]}]})");
}

Json valley_json() {
    return document_of(R"({"name": "The valley", "grid": {"width": 100, "height": 64},
        "biome": {"ground_irregularity_enabled": false, "height_noise": [0, 0.05]},
        "terrain": [{"type": "mountain", "x": 50, "z": 16, "width": 70, "depth": 28, "height": 12},
                    {"type": "mountain", "x": 50, "z": 49, "width": 70, "depth": 26, "height": 10}],
        "lakes": [{"x": 6, "z": 8, "width": 9, "depth": 9}],
        "roads": [{"start": [2, 32], "end": [97, 32]}],
        "structures": [{"type": "barracks", "x": 6, "z": 42, "player_id": 1},
                       {"type": "barracks", "x": 93, "z": 22, "player_id": 2}],
        "rockfall_traps": [
          {"id": "good", "release": [50, 20], "target": [50, 32], "radius": 6, "spread": 3, "owner_id": 2},
          {"id": "bad", "release": [60, 10], "target": [66, 32], "radius": 4, "spread": 2, "owner_id": 2}]})")
        .root;
}

}  // namespace deadfall::test
