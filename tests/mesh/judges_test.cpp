#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/export/seal.hpp"
#include "tests/mesh/read_back.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

// It counts each mesh once, so it is first made to lay out the instances.
std::int64_t faces_seen_by_assimp(const Scratch& scratch, const std::string& file) {
    const Run run = scratch.shell(fmt::format("assimp export {} flat.obj -ptv >log && grep -c '^f ' flat.obj", file));
    REQUIRE(run.exit_code == 0);
    return parse_integer(trimmed(run.out)).value();
}

void export_both(const Scratch& scratch, const std::string& input, const std::string& stem,
                 const std::string& flags = {}) {
    const Run run = scratch.shell(fmt::format("deadfall export '{0}' -o {1}.glb -o {1}.obj {2}", input, stem, flags));
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
}

}  // namespace

TEST_CASE("the Khronos validator finds no error or warning, and assimp reads both formats alike") {
    const Scratch scratch;
    const std::string kit = fmt::format("--kit '{}'", source_path("examples/kit"));
    scratch.write("mapped/crate.obj",
                  "v 0 0 0\nv 1 0 0\nv 0 1 1\nvt 0 0\nvt 1 0\nvt 0 1\nvn 0 0 0\nf 1/1/1 2/2/1 3/3/1\nf 1 3 2\n");
    REQUIRE(scratch.shell("deadfall generate dungeon --seed 9 -o made.json").exit_code == 0);
    export_both(scratch, "made.json", "made");
    export_both(scratch, cold_store(), "store", "--godot " + kit);
    export_both(scratch, cold_store(), "mapped", "--kit mapped");
    export_both(scratch, write_hill_map(scratch), "hill");
    export_both(scratch, write_hill_map(scratch), "kitted", kit);
    for (const std::string stem : {"made", "store", "mapped", "hill", "kitted"}) {
        const auto triangles = static_cast<std::int64_t>(read_triangles(scratch.path(stem + ".obj")).size());
        CHECK(faces_seen_by_assimp(scratch, stem + ".obj") == triangles);
        CHECK(faces_seen_by_assimp(scratch, stem + ".glb") == triangles);
    }
    export_both(scratch, scratch.write("line.json", R"({"grid": {"width": 1, "height": 9}})"), "line");
    const Json reports = khronos_reports(scratch, "made.glb store.glb mapped.glb hill.glb kitted.glb line.glb");
    REQUIRE(reports.size() == 6);
    for (const Json& report : reports.items()) {
        INFO(json_line(report).substr(0, 2000));
        CHECK(report["numErrors"] == 0);
        CHECK(report["numWarnings"] == 0);
    }

    std::string spoilt = scratch.read("hill.glb");
    spoilt.replace(spoilt.size() - glb_seal_bytes - 4, 4, "\xFE\xFF\xFF\x0F");
    scratch.write("spoilt.glb", spoilt);
    CHECK(khronos_reports(scratch, "spoilt.glb").at(0)["numErrors"].integer() > 0);
}

TEST_CASE("Godot imports a dungeon with its colliders and markers") {
    const Scratch scratch;
    scratch.write("a.sheet", contents_of(cold_store()) + "furniture wagon_wheel at=1,1,1 size_m=1,1,1\n");
    REQUIRE(scratch.deadfall({"export", "a.sheet", "--godot", "-o", "game/level.glb"}).exit_code == 0);
    scratch.write("game/project.godot", "config_version=4\n");
    scratch.write("game/check.gd", R"(extends SceneTree
var level = load("res://level.glb").instance()
var ticks = 0

func _initialize():
	root.add_child(level)

func _iteration(_delta):
	ticks += 1
	if ticks != 3:
		return
	var space = level.get_world().direct_space_state
	var start = level.find_node("start").global_transform.origin
	var eye = start + Vector3(0, 1, 0)
	var wheel = Vector3(4.5, 6, 4.5)
	var found = {"start": [start.x, start.y, start.z]}
	var rays = {"down": [eye, Vector3.DOWN], "east": [eye, Vector3.RIGHT], "wheel": [wheel, Vector3.DOWN]}
	for name in rays:
		var hit = space.intersect_ray(rays[name][0], rays[name][0] + rays[name][1] * 50)
		found[name] = [hit.collider.get_parent().name, hit.position.distance_to(rays[name][0])]
	print("FOUND ", JSON.print(found))
	quit()
)");
    // Godot 3.2's editor does not exit once it has imported, so it is stopped when the import is on disk.
    const Run run = scratch.shell(R"sh(
        export HOME=$PWD XDG_CONFIG_HOME=$PWD XDG_DATA_HOME=$PWD XDG_CACHE_HOME=$PWD
        godot3-server --path game -e >import.log 2>&1 & editor=$!
        for _ in $(seq 1200); do [ -s "$(echo game/.import/level.glb-*.md5)" ] && break; sleep 0.1; done
        kill $editor; wait $editor
        timeout 120 godot3-server --path game -s check.gd | sed -n 's/^FOUND //p')sh");
    INFO(run.err << scratch.read("import.log"));
    const Json found = run.json();
    CHECK(found["start"] == json_of("[13.5, 0, 10.5]"));
    CHECK(found["down"].at(0) == "room_landing");
    CHECK(found["down"].at(1).number() == Approx(1).margin(1e-3));
    CHECK(found["east"].at(0) == "door_6_0_3");
    CHECK(found["east"].at(1).number() == Approx(6 - 0.05).margin(1e-3));
    CHECK(found["wheel"].at(0) == "furniture_wagon_wheel_4_node");
}

TEST_CASE("a dungeon's glTF has a node for each floor, room and moving part, and markers with their data") {
    const Scratch scratch;
    const Json gltf = (export_both(scratch, cold_store(), "a"), glb_json(scratch.read("a.glb")));
    const auto has_child = [&](std::string_view parent, std::string_view child) {
        const auto children = glb_node(gltf, parent)["children"].items();
        return std::any_of(children.begin(), children.end(), [&](const Json& index) {
            return gltf["nodes"].at(static_cast<std::size_t>(index.integer()))["name"].text() == child;
        });
    };
    CHECK(gltf["scenes"].at(0)["nodes"].size() == 2);
    CHECK(has_child("floor_1", "room_vault"));
    CHECK(has_child("room_vault", "goal"));
    CHECK(glb_node(gltf, "room_vault")["extras"]["role"] == "goal");
    CHECK(glb_node(gltf, "door_9_1_5")["extras"] ==
          json_of(R"({"moves": "door", "key": "brass", "square": [9, 1, 5]})"));
    CHECK(glb_node(gltf, "lift_2_0_2")["extras"]["floors"] == json_of("[0, 1]"));
    CHECK(glb_node(gltf, "vent_larder_vent_grate")["translation"] == json_of("[55.5, 2.94, 10.5]"));
    CHECK(glb_node(gltf, "goal")["translation"] == json_of("[28.5, 4, 28.5]"));
    CHECK(glb_node(gltf, "pack_keepers")["extras"]["members"] == json_of(R"(["gristle_spitter", "meat_sack"])"));
    for (const auto& [name, marker] : {std::pair("start", "start"),
                                       {"key_brass", "key"},
                                       {"pack_keepers_home_0", "pack_home"},
                                       {"ambush_larder_vent", "ambush"},
                                       {"ambush_larder_vent_home_1", "ambush_home"}}) {
        CHECK(glb_node(gltf, name)["extras"]["marker"] == marker);
        CHECK_FALSE(glb_node(gltf, name).has("mesh"));
    }
}

TEST_CASE("a user's names stay names in the OBJ and the glTF") {
    const Scratch scratch;
    scratch.write("a.sheet", R"(dungeon sheet 1
name "x\nv 9 9 9\\"
floor 0
@.#.#.#*
room "a\nf 1 1 1\r\u2028 #" at=@
room b-noimp at=3,0,0
room "Höhle 1" at=5,0,0
room "Höhle/1" at=*
)");
    const Triangles all = exported(scratch, "a.sheet", {"-o", "a.glb"});
    CHECK(all.size() == 48);
    CHECK(bounds_of(all).high.y == 3);
    const Json gltf = glb_json(scratch.read("a.glb"));
    for (const char* name : {"room_b_noimp_node", "room_Höhle_1", "room_Höhle_1_2"}) {
        CHECK(glb_node(gltf, name).has("mesh"));
        CHECK_FALSE(named(all, name).empty());
    }
    CHECK(glb_node(gltf, "room_Höhle_1_2")["extras"]["room"] == "Höhle/1");
}

TEST_CASE("the mesh says what works each door, and marks levers, drops and keys that are used up") {
    const Scratch scratch;
    scratch.write("a.json", R"({"kind": "dungeon", "format": 2, "start": [0, 1, 0], "goal": [8, 1, 0],
        "floors": [{"rows": ["#.#######"]}, {"rows": ["..+.+.+.."]}],
        "drops": [{"id": "pit", "at": [1, 1, 0]}], "levers": [{"id": "winch", "at": [3, 1, 0]}],
        "keys": [{"id": "small", "at": [0, 1, 0], "used_up": true}],
        "doors": [{"at": [2, 1, 0], "kind": "one_way", "from": [1, 1, 0]}, {"at": [6, 1, 0], "kind": "secret"}],
        "locks": [{"door": [4, 1, 0], "lever": "winch", "open_when": "up"}],
        "furniture": [{"kind": "chest", "at": [8, 1, 0], "facing": "-x", "loot": ["gold"]}]})");
    const Triangles all = exported(scratch, "a.json", {"-o", "a.glb"});
    const Json gltf = glb_json(scratch.read("a.glb"));
    const auto extras = [&](std::string_view node) { return glb_node(gltf, node)["extras"]; };
    CHECK(extras("door_2_1_0") ==
          json_of(R"({"moves": "door", "square": [2, 1, 0], "kind": "one_way", "from": [1, 1, 0]})"));
    CHECK(extras("door_4_1_0") ==
          json_of(R"({"moves": "door", "square": [4, 1, 0], "lever": "winch", "open_when": "up"})"));
    CHECK(extras("lever_winch")["marker"] == "lever");
    CHECK(extras("drop_pit")["marker"] == "drop");
    CHECK(extras("key_small")["used_up"].boolean());
    CHECK(extras("furniture_chest_0") == json_of(R"({"furniture": "chest", "facing": "-x", "loot": ["gold"]})"));
    const auto secret = cast_ray(all, {16.5, 5, 1.4}, {1, 0, 0}).value();
    CHECK(secret.triangle.material == "wall");
    CHECK(secret.distance_m == Approx(1.5).margin(0.01));
}
