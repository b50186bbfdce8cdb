#include <cstdint>
#include <cstdlib>

#include "libgen/dungeon/dungeon_json.hpp"
#include "libgen/dungeon/plan.hpp"
#include "libgen/dungeon/route.hpp"
#include "libgen/load/dungeon.hpp"
#include "validators/dungeon/checks.hpp"

// Any text can be read and checked. A well-formed dungeon is written back to a file that reads the same, and one
// with no error has a route to its goal.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace deadfall;
    Document document = parse_json("fuzz.json", {reinterpret_cast<const char*>(data), size});
    // A mesh's name would lead the fuzzer out into the file system.
    for (const JsonMember& monster : document.root["monsters"].members()) {
        if (monster.value.has("mesh")) return -1;
    }
    const DungeonFile file = read_dungeon_file(std::move(document));
    Diagnostics found;
    check_dungeon(file.dungeon, found);
    if (!file.document.parsed || has_errors(file.diagnostics)) return 0;

    const Json written = dungeon_json(file.dungeon);
    const DungeonFile again = read_dungeon_file(parse_json("fuzz.json", json_text(written)));
    if (has_errors(again.diagnostics) || dungeon_json(again.dungeon) != written) std::abort();
    if (build_plan(file.dungeon).packs.size() < file.dungeon.packs.size()) std::abort();
    if (!route_to_goal(file.dungeon) && !has_errors(found)) std::abort();
    return 0;
}
