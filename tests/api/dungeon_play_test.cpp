#include "deadfall/dungeon_simulator.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;

TEST_CASE("a game sees its party spend a key and throw a lever, and can play a stranding") {
    api::DungeonSimulator simulator(api::Map::load(source_path("examples/dungeons/gatehouse.sheet")));
    const auto open_locks = [&] {
        std::string states;
        for (const api::Lock& lock : simulator.locks()) states += lock.open ? 'o' : '-';
        return states;
    };
    CHECK(open_locks() == "-o--");
    CHECK_THROWS_AS(simulator.throw_lever("absent"), api::Error);
    simulator.throw_lever("winch");
    simulator.walk_to({15, 1, 5});
    while (simulator.party().busy) simulator.step();
    CHECK(simulator.levers().at(0).down);
    CHECK(open_locks() == "o-o-");
    CHECK(simulator.party().keys == std::vector<std::string>{"small"});

    api::DungeonSimulator stranded(api::Map::load(source_path("examples/dungeons/faults/wrong-door.sheet")));
    stranded.play_stranding();
    while (stranded.party().busy) stranded.step();
    CHECK(stranded.take_events().back().type == "party_stranded");
}
