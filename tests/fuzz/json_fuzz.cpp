#include <cstdint>
#include <cstdlib>

#include "libgen/battlefield/map.hpp"
#include "libgen/battlefield/mission.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/sim/rockfall/scenario.hpp"
#include "libgen/sim/vent/scenario.hpp"
#include "validators/finding.hpp"

// Any bytes are read as JSON, and as a map, a mission, a recipe and a scenario, without a crash. What is read can be
// written and read again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace deadfall;
    const Document document = parse_json("fuzz.json", std::string(reinterpret_cast<const char*>(data), size));
    Diagnostics found = document.diagnostics;
    if (document.parsed) {
        if (parse_json("again.json", json_text(document.root)).root != document.root) std::abort();
        static_cast<void>(read_map(document.root, found));
        static_cast<void>(read_mission(document.root));
        check_recipe_document(dungeon_recipe_format(), document, found);
        check_rockfall_scenario(document.root, found);
        check_vent_scenario(document.root, found);
    }
    for (const Finding& finding : findings_in(document, std::move(found))) {
        if (finding.start.line < 1 || finding.end_column < finding.start.column) std::abort();
    }
    return 0;
}
