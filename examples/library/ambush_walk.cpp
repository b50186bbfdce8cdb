// Generates a dungeon, lints it, and walks the party under its first ambush. Given a file's name, such as keep.glb, it
// exports the dungeon there too.
#include <deadfall/dungeon_simulator.hpp>

#include <cstdio>
#include <fstream>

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

void export_to(const std::string& path, const api::Map& dungeon) {
    const std::string bytes = dungeon.exported(path).bytes;
    std::ofstream file(path, std::ios::binary);
    if (!(file << bytes << std::flush)) throw api::Error(path + ": cannot write it", "choose another name");
}

}  // namespace

int main(int count, char** words) {
    try {
        const api::Recipe recipe{"keep", {"floors=2", "ducts.vent_chance=1", "ducts.ambush_chance=1"}};
        const api::Map dungeon = api::Map::generate(api::Map::Kind::Dungeon, 7, recipe);
        if (!passes_lint(dungeon) || !springs_an_ambush(dungeon)) return 1;
        if (count > 1) export_to(words[1], dungeon);
        return 0;
    } catch (const api::Error& error) {
        std::fprintf(stderr, "%s\n%s\n", error.what(), error.help().c_str());
        return 2;
    }
}
