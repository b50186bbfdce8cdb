// A written flow gives a dungeon that is exactly that flow, or is refused with the reason.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/metrics.hpp"
#include "libgen/io/files.hpp"
#include "tests/dungeon_generator/generated.hpp"

namespace deadfall::test {
namespace {

using Catch::Contains;
using LinkTexts = std::multiset<std::string>;

// A link that leads only one way names its rooms in that order.
std::string link_text(std::string from, std::string to, const std::string& by, const std::string& lock,
                      const std::string& door) {
    if (by != "drop" && door != "one_way" && door != "shortcut" && to < from) std::swap(from, to);
    return fmt::format("{} {} {} {} {}", from, to, by, lock, door);
}

LinkTexts links_asked_for(const Json& flow) {
    LinkTexts links;
    for (const Json& link : flow["links"].items()) {
        links.insert(link_text(link["from"].text(), link["to"].text(), link.has("by") ? link["by"].text() : "corridor",
                               link["key"].text() + link["lever"].text(), link["door"].text()));
    }
    return links;
}

// Reads the links off the squares: each network of corridors, with its stairs, drops and ducts, must join two rooms.
class LinkFinder {
public:
    explicit LinkFinder(const Dungeon& dungeon) : dungeon_(dungeon), rooms_(find_rooms(dungeon)) {
        for (const Stairs& stairs : dungeon.stairs)
            jumps_.insert({{stairs.from, {stairs.to, ""}}, {stairs.to, {stairs.from, ""}}});
        for (const Drop& drop : dungeon.drops)
            jumps_.insert({drop.at, {on_floor(cell_of(drop.at), drop.at.floor - 1), "drop"}});
        for (const Duct& duct : dungeon.ducts) {
            if (rooms_.at(duct.path.front()).valid()) {
                links_.insert(link_text(id_at(duct.path.front()), id_at(duct.path.back()), "duct", "", ""));
            } else {
                jumps_.insert({duct.path.front(), {duct.path.back(), "duct"}});
            }
        }
        for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
            for (int z = 0; z < dungeon.depth(); ++z) {
                for (int x = 0; x < dungeon.width(); ++x) follow({x, floor, z});
            }
        }
    }

    [[nodiscard]] const LinkTexts& links() const { return links_; }
    [[nodiscard]] std::string id_at(Square at) const {
        return dungeon_.rooms.at(rooms_[rooms_.at(at)].name.index()).id;
    }

private:
    void follow(Square first) {
        if (!is_open(dungeon_.tile(first)) || is_room(dungeon_.tile(first)) || !seen_.insert(first).second) return;
        std::vector<std::string> ends;
        std::string by = "corridor";
        std::string lock;
        std::string door;
        std::string from;
        for (std::vector<Square> pending{first}; !pending.empty();) {
            const Square at = pending.back();
            pending.pop_back();
            const auto reach = [&](Square next) {
                if (is_room(dungeon_.tile(next))) {
                    ends.push_back(id_at(next));
                } else if (is_open(dungeon_.tile(next)) && seen_.insert(next).second) {
                    pending.push_back(next);
                }
            };
            for (const Cell step : four_steps) reach(at + step);
            for (auto [jump, end] = jumps_.equal_range(at); jump != end; ++jump) {
                reach(jump->second.first);
                if (!jump->second.second.empty()) by = jump->second.second;
            }
            for (const Lock& each : dungeon_.locks) lock += each.door == at ? each.key + each.lever : "";
            for (const SpecialDoor& each : dungeon_.doors) {
                if (each.at != at) continue;
                door += std::array{"one_way", "shortcut", "secret"}.at(static_cast<std::size_t>(each.kind));
                if (each.kind != DoorKind::Secret) from = id_at(each.from);
            }
            if (by == "drop" && from.empty() && jumps_.contains(at)) landing_ = id_at(jumps_.find(at)->second.first);
        }
        REQUIRE(ends.size() == 2);
        if (ends[1] == from || (from.empty() && by == "drop" && ends[0] == landing_)) std::swap(ends[0], ends[1]);
        links_.insert(link_text(ends[0], ends[1], by, lock, door));
    }

    const Dungeon& dungeon_;
    Rooms rooms_;
    std::multimap<Square, std::pair<Square, std::string>> jumps_;
    std::set<Square> seen_;
    std::string landing_;
    LinkTexts links_;
};

// The recipe must ask for no ducts but the flow's.
void check_is_flow(const Dungeon& dungeon, const Json& flow) {
    REQUIRE(findings_in(dungeon) == "");
    REQUIRE(find_rooms(dungeon).list.size() == flow["rooms"].size());
    const LinkFinder found(dungeon);
    CHECK(found.links() == links_asked_for(flow));
    std::multiset<std::string> asked;
    std::multiset<std::string> made{"start " + found.id_at(dungeon.start), "goal " + found.id_at(dungeon.goal)};
    for (const Key& key : dungeon.keys) made.insert(key.id + " " + found.id_at(key.at));
    for (const Lever& lever : dungeon.levers) made.insert(lever.id + " " + found.id_at(lever.at));
    for (const Json& room : flow["rooms"].items()) {
        const std::string& id = room["id"].text();
        for (const std::string end : {"start", "goal"}) {
            if (room[end].boolean()) asked.insert(fmt::format("{} {}", end, id));
        }
        for (const std::string list : {"keys", "levers"}) {
            for (const Json& name : room[list].items()) asked.insert(name.text() + " " + id);
        }
        if (room.has("floor"))
            CHECK(std::ranges::find(dungeon.rooms, id, &RoomName::id)->at.floor == room["floor"].integer());
    }
    CHECK(made == asked);
}

Dungeon laid_out(const Json& flow, std::uint64_t seed, Words settings = {}) {
    settings.insert(settings.begin(), {"flow=" + json_line(flow), "ducts.per_floor=0"});
    const Dungeon dungeon = generator_of(settings).generate(seed);
    check_is_flow(dungeon, flow);
    return dungeon;
}

// Rooms "0" to "count - 1", from the start to the goal, and a corridor between each two that `joins`.
template <typename Joins>
Json graph_flow(int count, Joins joins) {
    Json rooms;
    Json links = Json::list();
    for (int room = 0; room < count; ++room) {
        rooms.push(Json::object({{"id", std::to_string(room)}, {"start", room == 0}, {"goal", room == count - 1}}));
        for (int before = 0; before < room; ++before) {
            if (joins(before, room))
                links.push(Json::object({{"from", std::to_string(before)}, {"to", std::to_string(room)}}));
        }
    }
    return Json::object({{"rooms", rooms}, {"links", links}});
}

// Rooms `a`, the start, `b`, and `z`, the goal.
std::string flow_refusal(const std::string& in_b, const std::string& links, const std::string& more = {}) {
    return refusal_of({fmt::format(
        R"(flow={{"rooms": [{{"id": "a", "start": true}}, {{"id": "b"{}}}, {{"id": "z", "goal": true}}], "links": [{}]{}}})",
        in_b, links, more)});
}

const std::string every_kind_of_link = R"({
  "rooms": [
    {"id": "gate", "start": true, "keys": ["small"]}, {"id": "cell", "keys": ["big", "small"]}, {"id": "pit"},
    {"id": "winch", "levers": ["bar"], "floor": 1}, {"id": "low", "role": "lift"}, {"id": "high", "role": "lift"},
    {"id": "nook"}, {"id": "loft", "floor": 3}, {"id": "flue", "floor": 1}, {"id": "throne", "goal": true}],
  "links": [
    {"from": "gate", "to": "cell"}, {"from": "gate", "to": "winch", "key": "small"},
    {"from": "winch", "to": "pit", "by": "drop", "key": "big"}, {"from": "pit", "to": "cell", "door": "one_way"},
    {"from": "cell", "to": "low", "by": "duct"}, {"from": "low", "to": "gate", "door": "shortcut"},
    {"from": "high", "to": "nook", "door": "secret"}, {"from": "high", "to": "loft"},
    {"from": "cell", "to": "flue", "by": "duct", "key": "small"}, {"from": "gate", "to": "throne", "lever": "bar"}],
  "used_up": ["small"]})";

}  // namespace

TEST_CASE("each room of a flow is one room, and each link one way between its two rooms and no third") {
    const Words settings = GENERATE(Words{}, Words{"corridors.width=3"}, Words{"size=56x48", "floors=5"},
                                    Words{"square_m=2", "ceiling_m=4", "storey_m=6"});
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(settings, seed);
        const Dungeon dungeon = laid_out(json_of(every_kind_of_link), seed, settings);
        const auto lift_of = [&](const std::string& id) {
            return find_rooms(dungeon)
                .list
                .at(static_cast<std::size_t>(std::ranges::find(dungeon.rooms, id, &RoomName::id) -
                                             dungeon.rooms.begin()))
                .has_lift;
        };
        CHECK(lift_of("low"));
        CHECK(lift_of("high"));
        CHECK_FALSE(lift_of("gate"));
        for (const Key& key : dungeon.keys) CHECK(key.used_up == (key.id == "small"));
    }
}

TEST_CASE("a planar flow lies compactly on one floor, whatever its shape") {
    const std::vector<Json> flows{
        graph_flow(1, [](int, int) { return false; }),
        graph_flow(4, [](int, int) { return true; }),
        graph_flow(13, [](int a, int) { return a == 0; }),
        graph_flow(9, [](int a, int b) { return a == 0 || b == a + 1 || b == a + 7; }),
        graph_flow(30, [](int a, int b) { return b == a + 1; }),
        graph_flow(31, [](int a, int b) { return a == (b - 1) / 2; }),
        graph_flow(25, [](int a, int b) { return b == a + 5 || (b == a + 1 && b % 5 != 0); })};
    for (const Json& flow : flows) {
        CAPTURE(flow["rooms"].size());
        const Dungeon dungeon = laid_out(flow, 1);
        REQUIRE(dungeon.floor_count() == 1);
        const FloorStructure floor = floor_structures(dungeon, find_rooms(dungeon)).front();
        CHECK(floor.corridor_squares * 3 < floor.open_squares);
        CHECK(floor.open_squares * 5 > dungeon.width() * dungeon.depth());
    }
}

TEST_CASE("a flow that is not planar uses another floor, or names the rooms that would not fit") {
    const Json five = graph_flow(5, [](int, int) { return true; });
    CHECK(laid_out(five, 1).floor_count() == 2);
    CHECK(laid_out(graph_flow(6, [](int a, int b) { return a < 3 && b >= 3; }), 1).floor_count() == 2);
    const DungeonGenerator flat = generator_of({"flow=" + json_line(five), "floors=1", "size=32x32"});
    CHECK_THROWS_WITH(flat.generate(1), Contains("found no place that joins it to `"));
}

TEST_CASE("a duct that climbs several floors never comes back to a square") {
    const Json flow = json_of(R"({
        "rooms": [{"id": "a", "start": true, "role": "lift"}, {"id": "b", "role": "lift"}, {"id": "c", "role": "lift"},
                  {"id": "z", "goal": true, "role": "lift"}],
        "links": [{"from": "a", "to": "z", "by": "duct"}, {"from": "a", "to": "c", "by": "duct"}]})");
    for (std::uint64_t seed = 0; seed < 10; ++seed) laid_out(flow, seed);
}

TEST_CASE("random flows are laid out as drawn") {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        Rng rng(seed, "flows");
        int parent = 0;
        const auto joins = [&](int a, int b) {
            if (a == 0) parent = rng.between(0, b - 1);
            return a == parent || rng.chance(0.03);
        };
        laid_out(graph_flow(rng.between(5, 18), joins), seed, seed % 2 == 0 ? Words{} : Words{"floors=3"});
    }
}

TEST_CASE("the flows of real dungeons are laid out as drawn and proven") {
    const auto folder = reference_path("reference/flows");
    if (!folder) return;
    for (const std::string& file : files_in(*folder, ".json")) {
        CAPTURE(file);
        const DungeonGenerator generator = generator_of({"ducts.per_floor=0"}, file);
        check_is_flow(generator.generate(1), generator.settings()["flow"]);
    }
}

TEST_CASE("a lock that the flow leads round is optional, and no other is") {
    const Dungeon dungeon = laid_out(json_of(R"({
        "rooms": [{"id": "a", "start": true, "keys": ["k", "j"]}, {"id": "b"}, {"id": "c"}, {"id": "z", "goal": true}],
        "links": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}, {"from": "a", "to": "c", "key": "k"},
                  {"from": "c", "to": "z", "key": "j"}]})"),
                                     1);
    for (const Lock& lock : dungeon.locks) CHECK(lock.optional == (lock.key == "k"));
}

TEST_CASE("a flow that cannot be won, or can strand the party, is refused with the play that shows it") {
    const std::string key = R"(, "keys": ["small"])";
    CHECK_THAT(flow_refusal(key, R"({"from": "a", "to": "b", "key": "small"}, {"from": "b", "to": "z"})"),
               Contains("no play reaches the goal") && Contains("the door from `a` to `b`"));
    CHECK_THAT(flow_refusal("", R"({"from": "a", "to": "b", "by": "drop"}, {"from": "a", "to": "z"})"),
               Contains("stranded") && Contains("the drop from `a` to `b`"));
    CHECK_THAT(refusal_of({R"(flow={"used_up": ["small"],
        "rooms": [{"id": "a", "start": true, "keys": ["small"]}, {"id": "b"}, {"id": "z", "goal": true}],
        "links": [{"from": "a", "to": "b", "key": "small"}, {"from": "a", "to": "z", "key": "small"}]})"}),
               Contains("take `small` in `a`; spend it on the door from `a` to `b`"));
    CHECK_THAT(flow_refusal("", R"({"from": "b", "to": "a", "door": "one_way"}, {"from": "a", "to": "z"})"),
               Contains("no play reaches `b`"));
}

TEST_CASE("a flow that does not hold together is refused with the cause") {
    const std::string chain = R"({"from": "a", "to": "b"}, {"from": "b", "to": "z")";
    CHECK(flow_refusal("", chain + "}") == "accepted");
    CHECK_THAT(flow_refusal("", R"({"from": "a", "to": "z"})"), Contains("no links join `b`"));
    CHECK_THAT(flow_refusal("", R"({"from": "a", "to": "y"})"), Contains("`y`, which is not a room"));
    CHECK_THAT(flow_refusal("", R"({"from": "a", "to": "a"})"), Contains("leads nowhere"));
    CHECK_THAT(flow_refusal(R"(, "keys": ["small"])", chain + R"(, "key": "smal"})"), Contains("did you mean `small`"));
    CHECK_THAT(flow_refusal("", chain + "}", R"(, "used_up": ["small"])"), Contains("not a key in any room"));
    CHECK_THAT(flow_refusal(R"(, "start": true)", chain + "}"), Contains("both `a` and `b` are the start"));
    CHECK_THAT(flow_refusal(R"(, "role": "libary")", chain + "}"), Contains("did you mean `library`"));
    CHECK_THAT(flow_refusal(R"(, "floor": 0)", chain + R"(, "by": "drop"})"), Contains("`z` would lie on floor -1"));
    CHECK_THAT(flow_refusal("", chain + R"(, "by": "drop"}, {"from": "z", "to": "b", "by": "drop"})"),
               Contains("one floor above"));
    CHECK_THAT(refusal_of({"reroll.locks=1"}, source_path("examples/recipes/gatehouse.json")),
               Contains("`reroll.locks` cannot be 1"));
}

TEST_CASE("a flow's room may be drawn by hand, and keeps the flow's id") {
    const DungeonGenerator generator =
        generator_of({"ducts.per_floor=0"}, source_path("examples/recipes/gatehouse.json"));
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const Dungeon dungeon = generator.generate(seed);
        check_is_flow(dungeon, generator.settings()["flow"]);
        CHECK(std::ranges::count(dungeon.furniture, "throne", &Furniture::kind) == 1);
    }
    const Scratch scratch;
    scratch.write("nook.sheet", "dungeon sheet 1\nfloor 0\n#####\n#...#\n#...#\n##?##\n");
    CHECK_THAT(flow_refusal(fmt::format(R"(, "sheet": {})", json_quoted(scratch.path("nook.sheet"))),
                            R"({"from": "a", "to": "b"}, {"from": "b", "to": "z"})"),
               Contains("`b` has 2 links, but its sheet has places for 1"));
}

TEST_CASE("a dungeon's graph is written for Graphviz, with an edge for each link and users' text as text") {
    const Scratch scratch;
    Json flow = json_of(every_kind_of_link);
    flow.find("rooms")->push(Json::object({{"id", R"(a "b" &lt; \N)"}}));
    flow.find("links")->push(Json::object({{"from", "loft"}, {"to", R"(a "b" &lt; \N)"}}));
    scratch.write("map.json", json_text(dungeon_json(laid_out(flow, 1))));
    REQUIRE(scratch.deadfall({"export", "map.json", "-o", "map.dot"}).exit_code == 0);
    const Run read = scratch.shell("dot -Tjson map.dot");
    REQUIRE(read.exit_code == 0);
    const Json graph = read.json();
    std::set<std::string> edges;
    for (const Json& edge : graph["edges"].items()) {
        const auto name = [&](std::string_view end) {
            return graph["objects"].at(static_cast<std::size_t>(edge[end].integer()))["name"].text();
        };
        edges.insert(edge["dir"].text() == "forward"
                         ? fmt::format("{} > {}: {}", name("tail"), name("head"), edge["label"].text())
                         : fmt::format("{} - {}: {}", std::min(name("tail"), name("head")),
                                       std::max(name("tail"), name("head")), edge["label"].text()));
    }
    CHECK(graph["edges"].size() == flow["links"].size() + 1);
    for (const std::string edge :
         {"cell - gate: ", "pit > cell: one way", "low > gate: shortcut", "high - low: lift", "high - nook: secret",
          "cell - low: duct", "winch > pit: needs big\\ndrop", "gate - throne: needs lever bar"}) {
        CAPTURE(edges, edge);
        CHECK(edges.contains(edge));
    }
    CHECK_THAT(read.out, Contains(R"("text": "a \"b\" &lt; \\N")"));
}

}  // namespace deadfall::test
