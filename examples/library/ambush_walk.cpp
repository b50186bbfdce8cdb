// Generates a dungeon, lints it, and walks the party under its first ambush.
#include <deadfall/dungeon_simulator.hpp>

#include <cstdio>

namespace api = deadfall::api;

namespace {

bool passes_lint(const api::Map& dungeon) {
    bool passed = true;
    for (const api::Finding& finding : dungeon.lint()) {
        std::printf("line %d: %s: %s\n", finding.line, finding.rule.c_str(), finding.message.c_str());
        passed = passed && finding.severity != api::Severity::Error;
    }
    return passed;
}

bool springs_an_ambush(const api::Map& dungeon) {
    api::DungeonSimulator simulator(dungeon);
    for (const api::Vent& vent : simulator.vents()) {
        if (!vent.ambush.empty()) simulator.walk_to(vent.foot);
    }
    while (simulator.party().busy) {
        simulator.step();
        for (const api::Event& event : simulator.take_events()) {
            std::printf("%7.2f s  %s\n", event.time_s, event.type.c_str());
            if (event.type == "member_lands") return true;
        }
    }
    return false;
}

}  // namespace

int main() {
    try {
        const api::Recipe recipe{"keep", {"floors=2", "ducts.vent_chance=1", "ducts.ambush_chance=1"}};
        const api::Map dungeon = api::Map::generate(api::Map::Kind::Dungeon, 7, recipe);
        return passes_lint(dungeon) && springs_an_ambush(dungeon) ? 0 : 1;
    } catch (const api::Error& error) {
        std::fprintf(stderr, "%s\n%s\n", error.what(), error.help().c_str());
        return 2;
    }
}
