// Out to Tiled, through a save in the real editor, and back.
#include <png.h>

#include "libgen/dungeon/tiled/tileset.hpp"
#include "tests/tiled/tiled_support.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

// Fields of every JSON type, under names and in scripts that a property could mangle, on things that cannot all be
// drawn.
constexpr std::string_view awkward_dungeon = R"json({
  "kind": "dungeon", "format": 2, "name": "Склеп 地下 قبو 😀 <&\"'>", "square_m": 2.7, "$schema": "x.json",
  "floors": [{"rows": ["########", "#..+..##", "#..+..L#", "########"], "music": "drip", "class": "decor"},
             {"rows": ["########", "#..###.#", "#....,L#", "########"], "fog": {"near": 0.1}}],
  "start": [1, 0, 1], "goal": [6, 1, 1], "levers": [],
  "deadfall": "mine", "deadfall:fields": 4, "": "no name", " padded ": 1, "two\nlines": true, "nothing": null,
  "big": 9007199254740993, "wide": 4000000000, "third": 0.3333333333333333, "tiny": 1e-300, "whole": 3.0,
  "like json": "[1, 2]", "controls": "a\u0001b\r\n\u0085\ufffe\ufeff", "lines": " a\n\tb\u2028 ", "blank": " \n", "empty": "",
  "nested": {"a": [null, {"b": "\u0007\u007f"}], "c": []}, "true": "true", "back": "a\\b/c",
  "rooms": [{"id": "große Halle", "at": [1, 0, 1], "role": ""}, {"id": " \t", "at": [4, 0, 1], "name": "x", "type": 7}],
  "stairs": [{"id": "crooked", "from": [1, 0, 2], "to": [2, 1, 1], "rises": "sharply"}],
  "doors": [{"at": [3, 0, 1], "kind": "one_way", "from": [1, 0, 1]}, {"at": [3, 0, 2], "kind": "secret", "from": [2, 0, 2]}],
  "locks": [{"door": [3, 0, 1], "key": "", "id": "mine"}],
  "keys": [{"id": "", "at": [2, 0, 1], "loot": "a, b"}],
  "furniture": [
    {"kind": "crate", "at": [4, 0, 1]},
    {"kind": "chest", "at": [5, 0, 1], "offset_m": [0.123456789, -4], "size_m": [0.3333333333333333, 0.1234567890123456, 0.01],
     "loot": ["gold, old", " rope"], "height_m": "mine", "deadfall:exact": 1},
    {"kind": "", "at": [5, 0, 2], "offset_m": [1.35, -1.35], "loot": []}],
  "monsters": {"rat, grey": {"width_m": 0.4, "height_m": 0.3, "hp": 2}},
  "packs": [{"at": [4, 0, 2], "members": "rat, grey:2", "patrol": [[4, 0, 2], [5, 0, 2]]}, {"id": "none", "at": [4, 0, 1], "members": []}],
  "ducts": [{"id": "tall", "path": [[1, 0, 2], [1, 1, 2], [1, 2, 2], [2, 2, 2], [2, 2, 1], [2, 1, 1]], "ambush": ["meat_sack"]},
            {"id": "jumps", "path": [[1, 0, 1], [5, 0, 1]]},
            {"id": "doubles back", "path": [[1, 1, 1], [1, 1, 0], [2, 1, 0], [1, 1, 0], [1, 1, 1]]}]
})json";

void check_round_trips(const Scratch& scratch, const std::string& source) {
    const Json original = tree_in(source);
    for (const std::string out : {"out.tmj", "out.tmx"}) {
        export_as(scratch, source, out);
        for (const std::string saved : {"saved.tmj", "saved.tmx"}) {
            CAPTURE(out, saved);
            save_in_tiled(scratch, out, saved);
            const Json back = tree_in(scratch.path(saved));
            CHECK(back.size() == original.size());
            for (const JsonMember& member : original.members()) {
                CAPTURE(member.key);
                CHECK(back[member.key] == member.value);
            }
        }
    }
}

}  // namespace

TEST_CASE("every feature of format 2 comes back from a save in Tiled") {
    check_round_trips(Scratch(), source_path("examples/dungeons/gatehouse.sheet"));
}

TEST_CASE("a designer's own fields, any text and faulty places come back from a save in Tiled") {
    const Scratch scratch;
    check_round_trips(scratch, scratch.write("awkward.json", awkward_dungeon));
}

TEST_CASE("a format 1 dungeon keeps its format, and its notes under the names of format 2") {
    check_round_trips(Scratch(), source_path("tests/dungeon/format_1/notes.json"));
}

TEST_CASE("a generated dungeon comes back from Tiled byte for byte, and still serves as a recipe") {
    const Scratch scratch;
    REQUIRE(scratch.deadfall({"generate", "dungeon", "--seed", "3", "-o", "a.json", "-o", "a.tmj"}).exit_code == 0);
    save_in_tiled(scratch, "a.tmj", "b.tmx");
    export_as(scratch, "b.tmx", "b.json");
    CHECK((scratch.read("b.json") == scratch.read("a.json")));
    scratch.deadfall({"generate", "dungeon", "--recipe", "b.tmx", "--seed", "3", "-o", "c.json"});
    CHECK((scratch.read("c.json") == scratch.read("a.json")));
}

TEST_CASE("the widest dungeon is compressed, and its far furniture outlasts the six digits of a .tmx") {
    const Scratch scratch;
    Json dungeon = json_of(R"({"kind": "dungeon", "format": 2, "start": [0, 0, 0], "goal": [511, 0, 511],
        "furniture": [{"kind": "urn", "at": [510, 0, 509], "offset_m": [1.237, -0.001], "size_m": [0.526, 1, 0.333]}]})");
    Json rows;
    for (int z = 0; z < 512; ++z) rows.push(std::string(512, '.'));
    dungeon.set("floors", Json::list({Json::object({{"rows", rows}})}));
    export_as(scratch, scratch.write("wide.json", json_text(dungeon)), "wide.tmj");
    CHECK(scratch.read("wide.tmj").size() < 20'000);
    save_in_tiled(scratch, "wide.tmj", "wide.tmx");
    CHECK((tree_in(scratch.path("wide.tmx")) == dungeon));
}

TEST_CASE("Tiled draws the map with our tileset") {
    const Scratch scratch;
    const std::string map = GENERATE("a b.tmj", "a b.tmx");
    export_as(scratch, source_path("examples/dungeons/gatehouse.sheet"), map);
    REQUIRE(scratch.shell("QT_QPA_PLATFORM=offscreen tmxrasterizer '" + map + "' drawn.png").exit_code == 0);
    const std::string file = scratch.read("drawn.png");
    png_image image{.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_memory(&image, file.data(), file.size()) != 0);
    image.format = PNG_FORMAT_RGB;
    std::vector<png_byte> pixels(std::size_t{3} * image.width * image.height);
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
    const auto colour_at = [&](double x, double z) {
        const auto px = [](double squares) { return static_cast<std::size_t>(squares * tiled::own_tile_px); };
        const std::size_t at = 3 * (px(z) * image.width + px(x));
        return pixels.at(at) << 16 | pixels.at(at + 1) << 8 | pixels.at(at + 2);
    };
    CHECK(colour_at(0.5, 0.5) == 0x30363f);   // rock
    CHECK(colour_at(1.5, 1.5) == 0xf4eedf);   // a room
    CHECK(colour_at(3.27, 3.5) == 0x15803d);  // the start
    CHECK(colour_at(3.1, 3.9) == 0xf4eedf);   // the room, through the corner of the start's tile
}

TEST_CASE("a map that may hold a designer's work is not replaced, and neither is a repainted tileset") {
    const Scratch scratch;
    const std::string source = source_path("examples/dungeons/gatehouse.sheet");
    export_as(scratch, source, "a.tmx");
    CHECK(scratch.deadfall({"export", source, "-o", "a.tmx", "-o", "a.tmj"}).exit_code == 0);
    const std::string before = scratch.read("a.tmx");
    CHECK_THAT(scratch.deadfall({"export", source_path("examples/dungeons/cellar.json"), "-o", "a.tmx"}).err,
               Contains("a.tmx") && Contains("--force"));
    CHECK(scratch.read("a.tmx") == before);
    scratch.write("a.tiles.png", "repainted");
    CHECK_THAT(scratch.deadfall({"export", source, "-o", "a.tmx"}).err, Contains("a.tiles.png") && Contains("--force"));
    CHECK(scratch.read("a.tiles.png") == "repainted");
}

TEST_CASE("a battlefield is refused as a Tiled map") {
    const Run run = Scratch().deadfall({"export", source_path("examples/maps/gorge.json"), "-o", "a.tmx"});
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, Contains("a battlefield cannot be written as that kind of file, which is for dungeons"));
}

TEST_CASE("the example of a Tiled map is today's") {
    const Scratch scratch;
    export_as(scratch, source_path("examples/dungeons/gatehouse.sheet"), "gatehouse.tmx");
    check_against_file(scratch.read("gatehouse.tmx"), "examples/tiled/gatehouse.tmx");
}
