// Maps that a designer began in Tiled, in each of the ways that it saves them.
#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/io/encodings.hpp"
#include "tests/tiled/tiled_support.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

// The tiles from 7 on have no class.
constexpr std::string_view stone_tileset = R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="stone" tilewidth="16" tileheight="16" tilecount="16" columns="4">
 <image source="stone.png" width="64" height="64"/>
 <tile id="0" type="wall"/><tile id="1" type="Room"/><tile id="2" type="door"/><tile id="3" type="start"/>
 <tile id="4" type="goal"/><tile id="5" type="decor"/><tile id="6" type="key"/>
</tileset>)";

constexpr std::string_view crypt_layer = R"(<layer name="ground" width="5" height="2"><data encoding="csv">
4,2147483650,3,1073741826,5,
1,0,1,536870913,1
</data></layer>)";

std::string crypt_with(std::string_view layers, std::string_view attributes = "") {
    return fmt::format(
        R"(<map version="1.8" orientation="orthogonal" width="5" height="2" tilewidth="16" tileheight="16" {}>
<tileset firstgid="1" source="art/stone.tsx"/>
{}</map>)",
        attributes, layers);
}

std::string with(std::string text, std::string_view from, std::string_view to) {
    REQUIRE(text.find(from) != std::string::npos);
    return text.replace(text.find(from), from.size(), to);
}

struct Project : Scratch {
    Project() {
        shell("mkdir art");
        write("art/stone.tsx", stone_tileset);
    }

    [[nodiscard]] Json read_map(std::string_view text) const { return tree_in(write("map.tmx", text)); }

    [[nodiscard]] std::string faults_of(std::string_view text) const {
        const Run run = deadfall({"validate", write("map.tmx", text)});
        CHECK(run.exit_code == 1);
        return run.out;
    }
};

Json crypt() {
    return json_of(R"({"kind": "dungeon", "format": 2, "floors": [{"rows": ["..+..", "#####"]}],
                       "start": [0, 0, 0], "goal": [4, 0, 0]})");
}

}  // namespace

TEST_CASE("a tile's class says what it is, however it is flipped and however Tiled packs the layer") {
    const Project project;
    CHECK(project.read_map(crypt_with(crypt_layer)) == crypt());
    // Tiled keeps the format of a map's last layer when it saves, so an empty one is enough to choose it.
    const std::string format =
        GENERATE("", R"(encoding="base64")", R"(encoding="base64" compression="zlib")",
                 R"(encoding="base64" compression="gzip")", R"(encoding="base64" compression="zstd")");
    const std::string infinite = GENERATE("0", "1");
    const std::string chooser = fmt::format(R"(<layer name="empty" width="5" height="2"><data {}/></layer>)", format);
    project.write("map.tmx", crypt_with(std::string(crypt_layer) + chooser, "infinite=\"" + infinite + "\""));
    CAPTURE(format, infinite);
    for (const std::string saved : {"saved.tmx", "saved.tmj"}) {
        save_in_tiled(project, "map.tmx", saved);
        CHECK(tree_in(project.path(saved)) == crypt());
    }
    CHECK_THAT(project.read("saved.tmx"), Contains(format.empty() ? "<tile gid=" : format));
    CHECK((project.read("saved.tmj").find("chunks") != std::string::npos) == (infinite == "1"));
}

TEST_CASE("a tileset may be JSON with Tiled 1.9's `class`, and a map may end in .json") {
    const Project project;
    project.write("art/stone.tsj", R"({"type": "tileset", "name": "stone", "tiles": [{"id": 0, "class": "rock"},
        {"id": 1, "class": "floor"}, {"id": 2, "class": "door"}, {"id": 3, "class": "start"}, {"id": 4, "class": "goal"}]})");
    CHECK(project.read_map(with(crypt_with(crypt_layer), ".tsx", ".tsj")) == crypt());
    project.write("map.tmx", crypt_with(crypt_layer));
    save_in_tiled(project, "map.tmx", "saved.json");
    CHECK(tree_in(project.path("saved.json")) == crypt());
}

TEST_CASE("an infinite map starts at its top left tile, and findings keep Tiled's coordinates") {
    const Project project;
    const std::string map = crypt_with(R"(<layer name="ground"><data encoding="csv">
        <chunk x="-18" y="-3" width="2" height="2">4,2,1,1</chunk><chunk x="-16" y="-3" width="3" height="1">3,2,5</chunk>
        </data></layer>
        <objectgroup><object id="1" name="brass" type="key" x="-260" y="-40"><point/></object></objectgroup>)",
                                       R"(infinite="1")");
    const Json read = project.read_map(map);
    CHECK(read["floors"] == crypt()["floors"]);
    CHECK(read["keys"].at(0)["at"] == json_of("[1, 0, 0]"));
    CHECK_THAT(project.faults_of(with(map, "3,2,5", "3,8,5")), Contains("layer `ground`, tile -15,-3: "));
}

TEST_CASE("layers stack, with their offsets, through nested and hidden groups, and decor changes nothing") {
    const Project project;
    const Json read = project.read_map(crypt_with(fmt::format(R"(
        <group name="Floor 1: attic"><layer name="a" width="5" height="2"><data encoding="csv">2,0,0,0,0,0,0,0,0,0</data></layer></group>
        <group name="all"><group name="floor 0">{}
          <group name="inner" visible="0" offsetx="16">
            <layer name="b" width="5" height="2" offsety="16"><data encoding="csv">2,6,0,0,0,0,0,0,0,0</data></layer>
            <objectgroup offsetx="16"><object id="1" name="brass" gid="7" x="16" y="16" width="16" height="16"/></objectgroup>
          </group></group></group>
        <layer name="Decor" width="5" height="2"><data encoding="csv">8,8,8,8,8,8,8,8,8,8</data></layer>
        <imagelayer name="sketch"/>)",
                                                              crypt_layer)));
    CHECK(read["floors"] == json_of(R"([{"rows": ["..+..", "#.###"]}, {"rows": [".####", "#####"]}])"));
    CHECK(read["keys"] == json_of(R"([{"id": "brass", "at": [3, 0, 0]}])"));
}

TEST_CASE("a duct may be painted, tile by tile") {
    const Project project;
    project.write("art/stone.tsx", with(std::string(stone_tileset), "decor", "duct"));
    const Json read = project.read_map(crypt_with(std::string(crypt_layer) + R"(
        <layer name="ducts" width="5" height="2"><data encoding="csv">0,6,0,6,0,0,6,6,6,0</data></layer>)"));
    CHECK(read["floors"] == crypt()["floors"]);
    CHECK(read["ducts"] ==
          json_of(R"([{"id": "duct", "path": [[1, 0, 0], [1, 0, 1], [2, 0, 1], [3, 0, 1], [3, 0, 0]]}])"));
}

TEST_CASE("an object takes from its template what it does not give itself") {
    const Project project;
    project.write("art/key.tx", R"(<template><tileset firstgid="5" source="stone.tsx"/>
        <object name="small" gid="11" width="16" height="16"><properties>
          <property name="used_up" type="bool" value="true"/><property name="glow" type="int" value="1"/>
        </properties></object></template>)");
    project.write("map.tmx", crypt_with(std::string(crypt_layer) + R"(<objectgroup>
        <object id="1" template="art/key.tx" x="16" y="16"><properties><property name="glow" type="float" value="0.5"/></properties></object>
        </objectgroup>)"));
    save_in_tiled(project, "map.tmx", "saved.tmj");
    for (const char* name : {"map.tmx", "saved.tmj"}) {
        CHECK(tree_in(project.path(name))["keys"] ==
              json_of(R"([{"id": "small", "at": [1, 0, 0], "used_up": true, "glow": 0.5}])"));
    }
}

TEST_CASE("a finding about a square gives its layer, its tile, and its place in the file") {
    const Project project;
    project.write("map.tmx", with(crypt_with(crypt_layer), "1,0,1,536870913,1", "1,0,1,536870913,3"));
    const Json finding = project.deadfall({"validate", "map.tmx", "--format", "json"}).json()["findings"].at(0);
    CHECK_THAT(finding["message"].text(), Catch::StartsWith("layer `ground`, tile 4,1: "));
    CHECK(finding["line"] == 5);
    CHECK(finding["column"] == 17);
}

TEST_CASE("a map that cannot be read is refused by its cause") {
    const std::string map = crypt_with(crypt_layer);
    const auto packed = [](std::string_view size, const std::string& bytes) {
        return crypt_with(
            fmt::format(R"(<layer name="z" {}><data encoding="base64" compression="gzip">{}</data></layer>)", size,
                        base64(gzipped(bytes))));
    };
    const auto chunks = [](std::string_view text) {
        return crypt_with(fmt::format(R"(<layer><data encoding="csv">{}</data></layer>)", text), R"(infinite="1")");
    };
    const std::string in_floor = fmt::format(R"(<group name="floor 0">{}</group>)", crypt_layer);
    const std::vector<std::pair<std::string, std::string>> cases{
        {with(map, "1,0,1", "8,9,1"), "tile 0,1: in the tileset `stone`, the tiles with ids 7 and 8 have no class"},
        {with(map, "1,0,1", "8,9,1"), "set Class (Type before Tiled 1.9) to `rock`"},
        {with(map, "4,2147", "2,2147"), "add an object, and set its Class (Type before Tiled 1.9) to `start`"},
        {with(map, "orthogonal", "isometric"), "this map's orientation is `isometric`"},
        {with(map, "orthogonal", "hexagonal"), "this map's orientation is `hexagonal`"},
        {with(map, "stone.tsx", "gone.tsx"), "the tileset `art/gone.tsx`: there is no file"},
        {crypt_with(R"(<properties><property name="deadfall" type="int" value="2"/></properties>)"),
         "this is Tiled dungeon format 2, and the newest"},
        {crypt_with(with(in_floor, "floor 0", "floor 1")), "is floor 1, where floor 0 should come next"},
        {crypt_with(in_floor + in_floor), "two groups are floor 0"},
        {crypt_with(in_floor + with(in_floor, "floor 0", "Copy of floor 0")), "this layer is on no floor"},
        {with(map, "1,0,1,", "1,0,"), "layer `ground`: it holds 9 tiles, and its size calls for 10"},
        {with(map, "1,0,1", "1,abc,1"), "`abc` is not the number of a tile"},
        {with(map, R"(width="5")", R"(width="5.5")"), "`width` is `5.5`, which is not a whole number"},
        {with(map, R"(width="5")", R"(width="5" width="6")"), "`width` is given twice"},
        {with(map, "</layer>", ""), "this is not well-formed XML"},
        {map + "<map/>", "there is more after the end of the map"},
        {std::string(stone_tileset), "this XML holds a `tileset`, and not a Tiled map"},
        {with(map, R"(width="5")", R"(width="513")"), "the limit is 512 squares a side"},
        {packed(R"(width="5" height="2")", std::string(1'000'000, '\0')), "does not unpack to the 10 tiles"},
        {packed(R"(width="900000" height="900000")", "x"), "past the limit of 16777216 tiles"},
        {chunks(
             R"(<chunk x="-900000" y="0" width="1" height="1">2</chunk><chunk x="0" y="900000" width="1" height="1">2</chunk>)"),
         "the map runs from tile -900000,0 to tile 0,900000"},
    };
    const Project project;
    for (const auto& [text, message] : cases) CHECK_THAT(project.faults_of(text), Contains(message));
}

TEST_CASE("a search of a folder passes over another game's Tiled maps, and no others") {
    const Project project;
    project.write("crypt.tmx", crypt_with(crypt_layer));
    project.write("lost.tmx", with(crypt_with(crypt_layer), "stone.tsx", "gone.tsx"));
    project.write("art/grass.tsx", R"(<tileset name="grass"/>)");
    project.write("meadow.tmx", with(crypt_with(crypt_layer), "stone.tsx", "grass.tsx"));
    project.write("town.tmx", with(crypt_with(crypt_layer), "orthogonal", "isometric"));
    const Json report = project.deadfall({"validate", ".", "--format", "json"}).json();
    CHECK(report["files"] == 2);
    CHECK(report["skipped"] == 2);
    CHECK(report["errors"] == 1);
    // Accepting a map that cannot be read would accept whatever is done to it later.
    CHECK(project.deadfall({"validate", ".", "--baseline", "b.json", "--update-baseline"}).exit_code == 1);
}

TEST_CASE("diff --as finds a Tiled map's tilesets beside that place") {
    const Project project;
    project.write("map.tmx", crypt_with(crypt_layer));
    project.write("art/old.tmx", with(crypt_with(crypt_layer), "1,0,1", "2,0,1"));
    const Run run = project.deadfall({"diff", "art/old.tmx", "map.tmx", "--as", "map.tmx", "--format", "json"});
    CHECK(run.json()["changes"].size() == 1);
}
