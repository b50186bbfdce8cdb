#include <Recast.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/rooms.hpp"
#include "libgen/export/seal.hpp"
#include "libgen/load/dungeon.hpp"
#include "tests/mesh/read_back.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

// The Khronos validator's report on each file.
Json khronos_reports(const Scratch& scratch, const std::string& files) {
    scratch.write("judge.js", R"(
        const judge = file => require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(file)));
        Promise.all(process.argv.slice(2).map(judge)).then(all => console.log(JSON.stringify(all.map(one => one.issues))));)");
    const Run run = scratch.shell("node judge.js " + files);
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    return run.json();
}

std::int64_t faces_seen_by_assimp(const Scratch& scratch, const std::string& file) {
    const Run run =
        scratch.shell(fmt::format("set -o pipefail; assimp info {} --raw | awk '/^Faces:/ {{print $2}}'", file));
    REQUIRE(run.exit_code == 0);
    return parse_integer(trimmed(run.out)).value();
}

void export_both(const Scratch& scratch, const std::string& input, const std::string& stem,
                 const std::string& flags = {}) {
    const Run run = scratch.shell(fmt::format("deadfall export '{0}' -o {1}.glb -o {1}.obj {2}", input, stem, flags));
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
}

constexpr float cell_m = 0.1F;
constexpr float step_m = 0.025F;
constexpr int party_radius_cells = 4;
constexpr int climb_steps = 12;  // the 0.3 m that a body steps onto
constexpr float steepest_deg = 45;

template <typename T>
std::unique_ptr<T, void (*)(T*)> owned(T* pointer, void (*release)(T*)) {
    return {pointer, release};
}

// Recast's navigation mesh for a party 0.8 m wide, with its polygons sorted into connected islands.
class Navmesh {
public:
    Navmesh(const Triangles& triangles, double party_height_m) {
        std::vector<float> points;
        std::vector<int> indices;
        for (const Triangle& triangle : triangles) {
            for (const Vec3 corner : triangle.corners) {
                indices.push_back(static_cast<int>(indices.size()));
                for (const double part : {corner.x, corner.y, corner.z}) points.push_back(static_cast<float>(part));
            }
        }
        build(points, indices, static_cast<int>(std::lround(party_height_m / step_m)));
        islands_.assign(static_cast<std::size_t>(mesh_->npolys), -1);
        for (int polygon = 0; polygon < mesh_->npolys; ++polygon) spread(polygon, polygon);
    }

    // Nothing where the party cannot stand.
    [[nodiscard]] std::optional<int> island_at(Vec3 point) const {
        for (int polygon = 0; polygon < mesh_->npolys; ++polygon) {
            if (holds(polygon, point)) return islands_[polygon];
        }
        return std::nullopt;
    }

private:
    void build(const std::vector<float>& points, const std::vector<int>& indices, int height_steps) {
        const int corners = static_cast<int>(indices.size());
        std::array<float, 3> low{};
        std::array<float, 3> high{};
        int width = 0;
        int depth = 0;
        rcCalcBounds(points.data(), corners, low.data(), high.data());
        rcCalcGridSize(low.data(), high.data(), cell_m, &width, &depth);
        rcContext context(false);
        const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
        REQUIRE(rcCreateHeightfield(&context, *solid, width, depth, low.data(), high.data(), cell_m, step_m));
        std::vector<unsigned char> areas(indices.size() / 3);
        rcMarkWalkableTriangles(&context, steepest_deg, points.data(), corners, indices.data(), corners / 3,
                                areas.data());
        REQUIRE(rcRasterizeTriangles(&context, points.data(), corners, indices.data(), areas.data(), corners / 3,
                                     *solid, climb_steps));
        rcFilterLedgeSpans(&context, height_steps, climb_steps, *solid);
        rcFilterWalkableLowHeightSpans(&context, height_steps, *solid);
        const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        REQUIRE(rcBuildCompactHeightfield(&context, height_steps, climb_steps, *solid, *open));
        REQUIRE(rcErodeWalkableArea(&context, party_radius_cells, *open));
        REQUIRE(rcBuildRegionsMonotone(&context, *open, 0, 0, 0));
        const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
        REQUIRE(rcBuildContours(&context, *open, 1, 0, *contours));
        REQUIRE(rcBuildPolyMesh(&context, *contours, 3, *mesh_));
    }

    // Three vertices, and then the neighbour across each edge.
    [[nodiscard]] const unsigned short* record(int polygon) const { return mesh_->polys + std::ptrdiff_t{6} * polygon; }

    void spread(int polygon, int island) {
        if (polygon >= mesh_->npolys || islands_[polygon] >= 0) return;
        islands_[polygon] = island;
        for (int edge = 0; edge < 3; ++edge) spread(record(polygon)[3 + edge], island);
    }

    [[nodiscard]] bool holds(int polygon, Vec3 point) const {
        const auto corner = [&](int at) {
            const unsigned short* cells = mesh_->verts + std::ptrdiff_t{3} * record(polygon)[at % 3];
            const auto metres = [&](int axis, double unit_m) { return mesh_->bmin[axis] + cells[axis] * unit_m; };
            return Vec3{metres(0, cell_m), metres(1, step_m), metres(2, cell_m)};
        };
        const auto inside = [&](int edge) {
            return cross(level(corner(edge + 1) - corner(edge)), level(point - corner(edge))) <= 1e-9;
        };
        return std::abs(corner(0).y - point.y) < 0.2 && inside(0) && inside(1) && inside(2);
    }

    std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)> mesh_ = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    std::vector<int> islands_;
};

// The islands that the middles of a floor's room squares lie on. Every room must have one.
std::set<int> islands_of_rooms(const Navmesh& navmesh, const Dungeon& dungeon, int floor) {
    const Rooms rooms = find_rooms(dungeon);
    std::set<int> islands;
    for (std::size_t index = 0; index < rooms.list.size(); ++index) {
        if (rooms.list[index].first.floor != floor) continue;
        int footholds = 0;
        for (const Square square : rooms.squares_of(RoomId(index))) {
            const auto furnished = [&](const Furniture& piece) {
                return piece.at.floor == floor &&
                       squared_gap(dungeon.footprint(piece), grown(dungeon.footprint(square), -1.4)) == 0;
            };
            // Recast sees a box as hollow, and finds ground within it.
            if (std::any_of(dungeon.furniture.begin(), dungeon.furniture.end(), furnished)) continue;
            if (const auto island = navmesh.island_at(dungeon.centre_m(square))) {
                islands.insert(*island);
                ++footholds;
            }
        }
        CHECK(footholds > 0);
    }
    return islands;
}

// Gives the number of level crawls that it tried.
int check_generated_with_recast(const std::string& recipe, int seed) {
    const Scratch scratch;
    CAPTURE(recipe, seed);
    std::string flags = fmt::format("--recipe {} --seed {} --floors 2 --set ducts.per_floor=4", recipe, seed);
    // These have rooms that cannot be walked to.
    for (const char* pattern : {"duct_round", "drop_to_cellar", "drop_from_gallery"}) {
        flags += fmt::format(" --set patterns.{}.weight=0", pattern);
    }
    REQUIRE(scratch.shell("deadfall generate dungeon -o a.json -o a.obj " + flags).exit_code == 0);
    const Dungeon dungeon = load_dungeon(scratch.path("a.json")).dungeon;
    const Triangles open = without(read_triangles(scratch.path("a.obj")), "door_");
    const Navmesh standing(open, 1.8);
    for (const int floor : {0, 1}) CHECK(islands_of_rooms(standing, dungeon, floor).size() == 1);
    const Navmesh crouched(open, 1.1);
    int level_crawls = 0;
    for (const Duct& duct : dungeon.ducts) {
        const auto leaves_floor = [&](Square square) { return square.floor != duct.path.front().floor; };
        if (std::any_of(duct.path.begin(), duct.path.end(), leaves_floor)) continue;
        ++level_crawls;
        const int outside = crouched.island_at(dungeon.centre_m(duct.path.front())).value();
        for (std::size_t step = 1; step + 1 < duct.path.size(); ++step) {
            CHECK(crouched.island_at(dungeon.centre_m(duct.path[step])) == outside);
            CHECK_FALSE(standing.island_at(dungeon.centre_m(duct.path[step])).has_value());
        }
    }
    return level_crawls;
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

TEST_CASE("Recast joins the rooms of each floor once the doors are open, and not before") {
    const Scratch scratch;
    const Dungeon dungeon = load_dungeon(cold_store()).dungeon;
    const Triangles all = exported(scratch, cold_store());
    const Navmesh shut(all, 1.8);
    const Navmesh open(without(all, "door_"), 1.8);
    for (const int floor : {0, 1}) {
        CHECK(islands_of_rooms(shut, dungeon, floor).size() == 3);
        CHECK(islands_of_rooms(open, dungeon, floor).size() == 1);
    }
}

TEST_CASE("Recast walks the stairs, at any sizes, and not without their steps") {
    const Scratch scratch;
    Json dungeon = json_of(dungeon_with_every_shaft);
    const auto [square_m, storey_m] = GENERATE(table<double, double>({{3, 4}, {2.4, 4}, {4, 3.5}}));
    CAPTURE(square_m);
    dungeon.set("square_m", square_m);
    dungeon.set("storey_m", storey_m);
    const Triangles all = exported(scratch, scratch.write("a.json", json_text(dungeon)));
    const Vec3 foot{1.5 * square_m, 0, 2.5 * square_m};
    const Vec3 top{4.5 * square_m, storey_m, 2.5 * square_m};
    const Navmesh whole(all, 1.8);
    CHECK(whole.island_at(foot).value() == whole.island_at(top).value());
    const Navmesh stepless(without(all, "stairs_"), 1.8);
    CHECK(stepless.island_at(foot).value() != stepless.island_at(top).value());
}

TEST_CASE("Recast finds that a shut door seals its way wherever it stands, and an open one does not") {
    const Scratch scratch;
    struct Case {
        std::string rows;
        std::vector<Cell> sides;
    };
    const Case drawn = GENERATE(Case{R"("..+..")", {{0, 0}, {4, 0}}}, Case{R"("..+", "##.", "##.")", {{0, 0}, {2, 2}}},
                                Case{R"("+..", ".##", ".##")", {{2, 0}, {0, 2}}},
                                Case{R"("..+..", "##.##", "##.##")", {{0, 0}, {4, 0}, {2, 2}}},
                                Case{R"("#.#", ".+.", "#.#")", {{1, 0}, {0, 1}, {2, 1}, {1, 2}}},
                                Case{R"("....", "#++#", "....")", {{0, 0}, {3, 2}}},
                                Case{R"("#.##", "#++#", "##.#")", {{1, 0}, {2, 2}}});
    CAPTURE(drawn.rows);
    const Cell first = drawn.sides.front();
    const Triangles all = exported(
        scratch,
        scratch.write(
            "a.json",
            fmt::format(
                R"({{"kind": "dungeon", "format": 1, "floors": [{{"rows": [{0}]}}], "start": [{1}, 0, {2}], "goal": [{1}, 0, {2}]}})",
                drawn.rows, first.x, first.z)));
    CHECK(coplanar_overlap(all) == "");
    const auto islands_in = [&](const Triangles& triangles) {
        const Navmesh navmesh(triangles, 1.8);
        std::set<int> islands;
        for (const Cell side : drawn.sides)
            islands.insert(navmesh.island_at({side.x * 3 + 1.5, 0, side.z * 3 + 1.5}).value());
        return islands.size();
    };
    CHECK(islands_in(all) == drawn.sides.size());
    CHECK(islands_in(without(all, "door_")) == 1);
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

TEST_CASE("Recast passes a level crawl crouched, but not standing") {
    const Scratch scratch;
    const Triangles doors_shut = exported(scratch, cold_store());
    const Vec3 landing{10.5, 0, 16.5};
    const Vec3 crawl_bend{10.5, 0, 25.5};
    const Vec3 pantry{19.5, 0, 25.5};
    const Navmesh crouched(doors_shut, 1.1);
    CHECK(crouched.island_at(landing).value() == crouched.island_at(crawl_bend).value());
    CHECK(crouched.island_at(landing).value() == crouched.island_at(pantry).value());
    const Navmesh standing(doors_shut, 1.8);
    CHECK_FALSE(standing.island_at(crawl_bend).has_value());
    CHECK(standing.island_at(landing).value() != standing.island_at(pantry).value());
}

TEST_CASE("Recast agrees with the walker on generated dungeons") {
    CHECK(check_generated_with_recast("keep", 1) + check_generated_with_recast("warren", 2) > 0);
}

TEST_CASE("Recast agrees with the walker on 30 generated dungeons", "[.long]") {
    const std::string recipe = GENERATE("keep", "crypt", "prison", "temple", "warren");
    int level_crawls = 0;
    for (int seed = 1; seed <= 6; ++seed) level_crawls += check_generated_with_recast(recipe, seed);
    CHECK(level_crawls > 0);
}
