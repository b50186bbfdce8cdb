#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libgen/load/dungeon.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {

// The dungeon file `base`, with the keys of the object `changes` in place of its own.
inline DungeonFile changed_file(std::string_view base, std::string_view changes, std::string path = "dungeon.json") {
    Json root = json_of(base);
    const Json replaced = json_of(changes);
    for (const JsonMember& member : replaced.members()) root.set(member.key, member.value);
    return read_dungeon_file(parse_json(std::move(path), json_text(root)));
}

// The same, for one that must be well-formed.
inline Dungeon changed(std::string_view base, std::string_view changes = "{}") {
    DungeonFile file = changed_file(base, changes);
    throw_if_errors(file.document, file.diagnostics);
    return std::move(file.dungeon);
}

// A lift room, a corridor, and a hall of 7 by 5 squares whose middle is [11, 0, 3]; and a landing over them.
inline constexpr std::string_view hall = R"({
  "kind": "dungeon", "format": 1,
  "floors": [
    {"rows": ["################",
              "#...####.......#",
              "#.L.####.......#",
              "#...+,,+.......#",
              "########.......#",
              "########.......#",
              "################"]},
    {"rows": ["################",
              "#.........######",
              "#.L.......######",
              "#.........######",
              "################",
              "################",
              "################"]}],
  "start": [1, 0, 3], "goal": [14, 0, 5]})";

// From the middle of the hall up to the landing.
inline constexpr std::string_view flue_path = "[[11, 0, 3], [11, 1, 3], [10, 1, 3], [9, 1, 3]]";

}  // namespace deadfall::test
