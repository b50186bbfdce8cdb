#pragma once

#include <string_view>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/sim/vent/play.hpp"
#include "validators/dungeon/checks.hpp"

namespace deadfall::test {

// What holds for any dungeon file, for the property test and the fuzzer. Empty if it all does.
inline std::string_view broken_promise(const DungeonFile& file) {
    Diagnostics found;
    check_dungeon(file.dungeon, found);
    if (!file.document.parsed || has_errors(file.diagnostics)) return {};

    const Json written = dungeon_json(file.dungeon);
    const DungeonFile again = read_dungeon_file(parse_json("again.json", json_text(written)));
    if (has_errors(again.diagnostics) || dungeon_json(again.dungeon) != written) {
        return "a well-formed dungeon is written to a file that reads the same";
    }
    // Played whatever its faults, since `simulate` takes any dungeon that is well-formed.
    const bool toured = play(file.dungeon, tour_of(file.dungeon)).passed();
    return toured || has_errors(found) ? "" : "a dungeon with no error passes its tour";
}

}  // namespace deadfall::test
