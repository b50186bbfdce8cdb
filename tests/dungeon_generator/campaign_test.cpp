// The keys that a campaign needs, mostly as examples/campaign uses them.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/rooms.hpp"
#include "libgen/generate/dungeon/refill.hpp"
#include "tests/dungeon_generator/generated.hpp"

namespace deadfall::test {
namespace {

using Catch::Contains;
using Names = std::set<std::string>;

const RoomName& room_at(const Dungeon& dungeon, Square at) {
    const Rooms rooms = find_rooms(dungeon);
    return dungeon.rooms.at(rooms[rooms.at(at)].name.index());
}

const std::vector<Dungeon>& barrows() {
    static const std::vector<Dungeon> dungeons = [] {
        const DungeonGenerator generator =
            generator_of({"ducts.vent_chance=1"}, source_path("examples/campaign/barrow.json"));
        std::vector<Dungeon> made;
        for (std::uint64_t seed = 0; seed < 20; ++seed) made.push_back(generator.generate(seed));
        return made;
    }();
    return dungeons;
}

// Whether four corridor squares make a block.
bool has_wide_corridor(const Dungeon& dungeon, int floor) {
    for (int z = 0; z < dungeon.depth(); ++z) {
        for (int x = 0; x < dungeon.width(); ++x) {
            const std::array<Cell, 4> block{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
            if (std::ranges::all_of(
                    block, [&](Cell step) { return dungeon.tile(Square{x, floor, z} + step) == Tile::Corridor; }))
                return true;
        }
    }
    return false;
}

}  // namespace

TEST_CASE("each floor follows its own settings, and the dungeon the recipe's sizes") {
    int wide = 0;
    for (const Dungeon& dungeon : barrows()) {
        CAPTURE(dungeon.name);
        REQUIRE(findings_in(dungeon) == "");
        CHECK(Vec3{dungeon.square_m, dungeon.ceiling_m, dungeon.storey_m} == Vec3{5, 5, 6});
        CHECK(dungeon.start.floor == 3);
        for (const RoomName& room : dungeon.rooms) {
            if (room.role == "niche" || room.role == "ossuary") CHECK(room.at.floor == 2);
            if (room.role == "den") CHECK(room.at.floor == 1);
        }
        CHECK(std::ranges::count(dungeon.locks, 0, [](const Lock& lock) { return lock.door.floor; }) == 2);
        const auto boss = std::ranges::find(dungeon.packs, "boss_1", &Pack::id);
        REQUIRE(boss != dungeon.packs.end());
        CHECK(boss->at.floor == 1);
        CHECK(boss->members.names == Words{"brood_mother", "grave_rat", "grave_rat"});
        wide += has_wide_corridor(dungeon, 3) ? 1 : 0;
        CHECK_FALSE(has_wide_corridor(dungeon, 0));
    }
    CHECK(wide >= 15);
    CHECK_THAT(refusal_of({"floor_settings.3.base=crypt"}), Contains("not a floor"));
    CHECK_THAT(refusal_of({"floor_settings.0.base=cript"}), Contains("did you mean `crypt`"));
}

TEST_CASE("a monster that is too large is refused with the key that makes space for it") {
    Words settings{R"(monsters.ogre={"width_m": 4.5, "height_m": 4.5})", "packs.boss=ogre"};
    CHECK_THAT(refusal_of(settings), Contains("`ogre` is 4.5 m high") && Contains("`ceiling_m`"));
    settings.insert(settings.end(), {"ceiling_m=5", "storey_m=6"});
    CHECK_THAT(refusal_of(settings), Contains("`ogre` is 4.5 m wide") && Contains("`square_m`"));
    settings.emplace_back("square_m=4.5");
    CHECK(findings_in(generator_of(settings).generate(1)) == "");
}

TEST_CASE("monsters keep to their depths and haunts, and their bodies decide who ambushes") {
    std::map<std::string, std::set<int>> depths;
    std::map<std::string, Names> haunts;
    Names ambushers;
    for (const Dungeon& dungeon : barrows()) {
        for (const Pack& pack : dungeon.packs) {
            if (!pack.id.starts_with("pack_")) continue;
            for (const std::string& name : pack.members.names) {
                depths[name].insert(3 - pack.at.floor);
                haunts[name].insert(room_at(dungeon, pack.at).role);
            }
        }
        for (const Duct& duct : dungeon.ducts) ambushers.insert(duct.ambush.names.begin(), duct.ambush.names.end());
    }
    CHECK(depths.size() == 6);  // no built-in monster, and neither boss
    CHECK(depths["acolyte"] == std::set{0, 1});
    CHECK(depths["barrow_guard"] == std::set{3});
    CHECK(std::ranges::includes(Names{"den", "hall", "lair"}, haunts["burrower"]));
    CHECK(ambushers == Names{"burrower", "grave_rat"});
    CHECK(generator_of({"monsters.marrow_moth.threat=9"}).generate(1).monsters.front().body.moves == Moves::Fly);
}

TEST_CASE("threat follows the recipe's curve along the play") {
    const auto threats = [](const std::string& curve, std::uint64_t seed) {
        const Dungeon dungeon =
            generator_of({"built_in_monsters=false", R"(monsters.a={"width_m": 1, "height_m": 1, "threat": 5})",
                          R"(monsters.b={"width_m": 2, "height_m": 2, "threat": 1})", "threat_curve=" + curve})
                .generate(seed);
        std::vector<std::ptrdiff_t> each;
        for (const Pack& pack : dungeon.packs)
            each.push_back(std::ssize(pack.members.names) + 4 * std::ranges::count(pack.members.names, "a"));
        return each;
    };
    const auto falling = threats("1,0", 1);
    CHECK(std::ranges::is_sorted(falling, std::greater()));
    CHECK(falling.front() > falling.back());
    const auto peaked = threats("0,1,0", 2);
    const auto middle = peaked.begin() + std::ssize(peaked) / 2;
    CHECK(std::is_sorted(peaked.begin(), middle));
    CHECK(std::is_sorted(middle, peaked.end(), std::greater()));
    CHECK(*middle > std::max(peaked.front(), peaked.back()));
}

TEST_CASE("a chest draws from the loot tables for its room's role and depth") {
    std::map<std::string, Names> roles;
    std::set<int> shard_floors;
    for (const Dungeon& dungeon : barrows()) {
        for (const Furniture& piece : dungeon.furniture) {
            CHECK(piece.loot.empty() == (piece.kind != "chest"));
            for (const std::string& item : piece.loot) roles[item].insert(room_at(dungeon, piece.at).role);
            if (std::ranges::count(piece.loot, "king_shard") != 0) shard_floors.insert(piece.at.floor);
        }
    }
    CHECK(roles["ruby"] == Names{"treasury"});
    CHECK(roles["bone_charm"] == Names{"niche", "tomb"});
    CHECK(shard_floors == std::set{0});
    CHECK_THAT(refusal_of({R"(loot.a={"roles": ["tresury"], "items": {"x": 1}})"}),
               Contains("did you mean `treasury`"));
}

TEST_CASE("a hand-made room keeps its id, its fields and its inner rooms, and is entered only at its door place") {
    const Recipe recipe = dungeon_recipe({"reroll.ducts=1", "floor_settings.2.ducts.per_floor=9"},
                                         source_path("examples/campaign/barrow.json"));
    for (std::size_t seed = 0; seed < barrows().size(); ++seed) {
        CAPTURE(seed);
        const Dungeon refilled =
            refill_dungeon(saved_and_read(barrows()[seed]), recipe, seed, std::array{Stage::Ducts});
        for (const Dungeon* dungeon : {&barrows()[seed], &refilled}) {
            const Rooms rooms = find_rooms(*dungeon);
            const RoomName& hall = room_at(*dungeon, dungeon->goal);
            CHECK(hall.id == "kings_hall");
            REQUIRE(hall.extra.size() == 1);
            CHECK(hall.extra.front().value == Json("barrow_drums"));
            CHECK(std::ranges::count(dungeon->packs, "the_king", &Pack::id) == 1);
            const Square reliquary = std::ranges::find(dungeon->rooms, "reliquary", &RoomName::id)->at;
            const Square relic = std::ranges::find(dungeon->furniture, Words{"saints_finger"}, &Furniture::loot)->at;
            CHECK(reliquary.floor == 2);
            CHECK(rooms[rooms.at(relic)].square_count == 6);
            for (const Duct& duct : dungeon->ducts) {
                for (const Square own : {hall.at, reliquary, relic}) {
                    CHECK(rooms.at(duct.path.front()) != rooms.at(own));
                    CHECK(rooms.at(duct.path.back()) != rooms.at(own));
                }
            }
        }
    }
}

TEST_CASE("a recipe and a dungeon saved by an earlier version serve as recipes") {
    for (const std::string file : {"recipe-5.json", "dungeon-5.json"}) {
        const DungeonGenerator generator = generator_of({}, source_path("tests/dungeon_generator/saved/" + file));
        const Dungeon dungeon = generator.generate(1);
        CHECK(findings_in(dungeon) == "");
        CHECK(dungeon.width() == 32);
        CHECK(std::ranges::count(dungeon.rooms, "niche", &RoomName::role) > 0);
    }
    // What that version laid is still told from what was placed by hand.
    const std::string file = source_path("tests/dungeon_generator/saved/dungeon-5.json");
    const Dungeon saved = load_dungeon(file).dungeon;
    CHECK(std::ranges::all_of(refill_dungeon(saved, dungeon_recipe({}, file), 1).furniture,
                              [](const Furniture& piece) { return piece.facing.has_value(); }));
}

}  // namespace deadfall::test
