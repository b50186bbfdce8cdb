// What a designer does to an exported map, and what each command then makes of it.
#include "tests/tiled/tiled_support.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

constexpr double square_px = 48;

class Gatehouse {
public:
    Gatehouse() {
        export_as(scratch, source, "map.tmj");
        map_ = json_of(scratch.read("map.tmj"));
    }

    // To each object or layer of that type and name.
    void edit(std::string_view type, std::string_view name, const std::function<void(Json&)>& change) {
        map_ = changed(map_, [&](Json& each) {
            if (each["type"] == type && each["name"] == name) change(each);
        });
    }

    void move(std::string_view type, std::string_view name, double x, double z) {
        edit(type, name, [&](Json& object) {
            object.set("x", object["x"].number() + x * square_px);
            object.set("y", object["y"].number() + z * square_px);
        });
    }

    void remove(std::string_view name) {
        map_ = changed(map_, [&](Json& layer) {
            if (!layer.has("objects")) return;
            Json kept = Json::list();
            for (const Json& object : layer["objects"].items()) {
                if (object["name"] != name) kept.push(object);
            }
            layer.set("objects", kept);
        });
    }

    // In a new layer, beneath the others of the floor.
    void add(std::string_view floor, const Json& objects) {
        edit("group", floor, [&](Json& group) {
            Json layers = Json::list(
                {Json::object({{"type", "objectgroup"}, {"name", "new"}, {"visible", false}, {"objects", objects}})});
            for (const Json& layer : group["layers"].items()) layers.push(layer);
            group.set("layers", layers);
        });
    }

    std::string save() const {
        scratch.write("map.tmj", json_text(map_));
        save_in_tiled(scratch, "map.tmj", "saved.tmx");
        return scratch.path("saved.tmx");
    }

    const Scratch scratch;
    const std::string source = source_path("examples/dungeons/gatehouse.sheet");

private:
    Json map_;
};

}  // namespace

TEST_CASE("objects that are moved, resized, turned or renamed come back as they are drawn") {
    Gatehouse map;
    map.move("lever", "winch", 1.3, -0.4);
    map.move("stairs", "tower", 0, 1);
    map.move("duct", "hall_vent", 0, -1);
    map.move("door", "", 1, 0);
    map.move("furniture", "rug", -8, 0);
    map.move("furniture", "throne", -1.25, 0);
    map.edit("furniture", "rack", [](Json& rack) { rack.set("rotation", 90); });
    map.edit("furniture", "chest", [](Json& chest) { chest.set("width", 16); });
    map.edit("pack", "guards", [](Json& pack) { pack.set("name", "watch"); });
    const Json back = tree_in(map.save());
    CHECK(back["levers"] == json_of(R"([{"id": "winch", "at": [18, 1, 2]}])"));
    CHECK(back["stairs"] == json_of(R"([{"id": "tower", "from": [12, 0, 4], "to": [15, 1, 4]}])"));
    CHECK(back["ducts"].at(0)["path"] == json_of("[[12, 0, 8], [12, 1, 8], [13, 1, 8], [14, 1, 8], [15, 1, 8]]"));
    CHECK(back["doors"].at(0) == json_of(R"({"at": [18, 0, 6], "kind": "one_way", "from": [18, 0, 5]})"));
    CHECK(back["packs"].at(0)["id"] == "watch");
    const Json& furniture = back["furniture"];
    CHECK(furniture.at(0) == json_of(R"({"kind": "rug", "at": [13, 0, 9], "size_m": [3, 0.02, 2.4]})"));
    CHECK(furniture.at(1)["at"] == json_of("[22, 0, 9]"));
    CHECK(furniture.at(1)["offset_m"] == json_of("[-0.15, 0]"));
    CHECK(furniture.at(2)["size_m"] == json_of("[0.5, 2, 2.4]"));
    CHECK(furniture.at(2)["facing"] == "-x");
    CHECK(furniture.at(3)["size_m"] == json_of("[1, 0.7, 1.2]"));
}

TEST_CASE("objects that are added come last in their lists, and those that are deleted are gone") {
    Gatehouse map;
    map.remove("chute");
    map.remove("hall_vent");
    // A key's tile, a point, a one-way door's tile flipped, a line of stairs, and a duct in two pieces drawn towards
    // each other.
    map.add("floor 0", json_of(R"([
        {"id": 101, "name": "gold", "gid": 11, "x": 96, "y": 144, "width": 48, "height": 48},
        {"id": 102, "type": "Drop", "point": true, "x": 100, "y": 100},
        {"id": 103, "gid": 2147483669, "x": 288, "y": 192, "width": 48, "height": 48},
        {"id": 104, "type": "stairs", "x": 260, "y": 70, "polyline": [{"x": 0, "y": 0}, {"x": 150, "y": 9}]},
        {"id": 105, "type": "duct", "x": 72, "y": 72, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": -48}]},
        {"id": 106, "type": "duct", "x": 168, "y": 24, "polyline": [{"x": 0, "y": 0}, {"x": -96, "y": 0}]},
        {"id": 107, "text": {"text": "a note to the team"}, "x": 0, "y": 0, "width": 90, "height": 20}])"));
    const Json back = tree_in(map.save());
    CHECK(back["keys"].at(2) == json_of(R"({"id": "gold", "at": [2, 0, 2]})"));
    CHECK(back["drops"] == json_of(R"([{"id": "drop", "at": [2, 0, 2]}])"));
    CHECK(back["doors"].at(3) == json_of(R"({"at": [6, 0, 3], "kind": "one_way", "from": [5, 0, 3]})"));
    CHECK(back["stairs"].at(1) == json_of(R"({"id": "stairs", "from": [5, 0, 1], "to": [8, 1, 1]})"));
    CHECK(back["ducts"] == json_of(R"([{"id": "duct", "path": [[1, 0, 1], [1, 0, 0], [2, 0, 0], [3, 0, 0]]}])"));
}

TEST_CASE("a copied duct is a second duct") {
    Gatehouse map;
    map.edit("objectgroup", "ducts", [](Json& layer) {
        Json copy = layer["objects"].at(0);
        copy.set("id", copy["id"].integer() + 100);
        copy.set("y", copy["y"].number() - square_px);
        layer.find("objects")->push(copy);
    });
    const Json ducts = tree_in(map.save())["ducts"];
    REQUIRE(ducts.size() == 2);
    CHECK(ducts.at(0) == tree_in(map.source)["ducts"].at(0));
    CHECK(ducts.at(1)["path"] == json_of("[[12, 0, 8], [12, 1, 8], [13, 1, 8], [14, 1, 8], [15, 1, 8]]"));
}

TEST_CASE("findings name the layer and the object in every format, and --fix leaves the map alone") {
    Gatehouse map;
    map.move("lever", "winch", -10, 0);
    map.edit("pack", "guards", [](Json& pack) {
        pack.find("properties")->push(json_of(R"({"name": "Members", "type": "string", "value": "x"})"));
    });
    const std::string before = contents_of(map.save());
    for (const char* format : {"text", "json", "github", "sarif", "junit"}) {
        const Run run = map.scratch.deadfall({"validate", "saved.tmx", "--format", format});
        CHECK(run.exit_code == 1);
        CHECK_THAT(run.out, Contains("layer `floor 1/objects`, object 19 `winch`: "));
    }
    const std::string json_before = map.scratch.read("map.tmj");
    CHECK_THAT(map.scratch.deadfall({"validate", ".", "--fix"}).err,
               Contains("map.tmj: --fix does not change a Tiled"));
    CHECK(map.scratch.read("saved.tmx") == before);
    CHECK(map.scratch.read("map.tmj") == json_before);
}

TEST_CASE("a command that needs a sound map names the object that is not") {
    Gatehouse map;
    map.move("lever", "winch", 100, 0);
    const Run run = map.scratch.deadfall({"stats", map.save()});
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, Contains("object 19 `winch`: [117, 1, 2] is off the map"));
}

TEST_CASE("a slip with an object is named") {
    const auto [object, message] = GENERATE(table<std::string, std::string>({
        {R"("type": "start")", "this is a second start, after layer `floor 0/objects`, object 1"},
        {R"("type": "key")", "this key has no name"},
        {R"("type": "leevr")", "this object, and any other of the class `leevr`, is no part of the dungeon"},
        {R"("type": "furniture", "rotation": 30)", "it is turned by 30 degrees"},
        {R"("type": "stairs")", "these stairs do not say which way they rise"},
        {R"("type": "duct", "polyline": [{"x": 0, "y": 0}, {"x": 99, "y": 99}])", "this duct runs aslant"},
    }));
    Gatehouse map;
    map.add("floor 0", json_of(R"([{"id": 99, "x": 70, "y": 70, )" + object + "}]"));
    const Run run = map.scratch.deadfall({"validate", map.save(), "--strict"});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, Contains("layer `floor 0/new`, object 99: " + message));
}

TEST_CASE("every command gives for a Tiled map what it gives for the dungeon") {
    const Gatehouse map;
    const std::string saved = map.save();
    for (const char* command : {"stats", "simulate"}) {
        const Run run = map.scratch.deadfall({command, saved, "--format", "json"});
        Json ours = run.json();
        Json theirs = map.scratch.deadfall({command, map.source, "--format", "json"}).json();
        for (const char* path_key : {"file", "map"}) ours.erase(path_key), theirs.erase(path_key);
        CHECK(ours == theirs);
    }
    CHECK(map.scratch.deadfall({"diff", map.source, saved, "--format", "json"}).json()["changes"] == Json::list());
    CHECK(map.scratch.deadfall({"export", saved, "-o", "a.html", "-o", "a.glb", "-o", "a.sheet"}).exit_code == 0);
    CHECK(tree_in(map.scratch.path("a.sheet")) == tree_in(map.source));
    CHECK(map.scratch.deadfall({"validate", ".", "--format", "json"}).json()["files"] == 3);
}
