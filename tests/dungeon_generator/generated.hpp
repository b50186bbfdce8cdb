#pragma once

#include <string>
#include <vector>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/load/dungeon.hpp"
#include "tests/support/test.hpp"
#include "validators/dungeon/checks.hpp"

namespace deadfall::test {

using Words = std::vector<std::string>;

inline Recipe dungeon_recipe(const std::vector<std::string>& settings = {}, const std::string& source = {}) {
    RecipeRequest request{source};
    for (const std::string& setting : settings) request.settings.push_back(parse_recipe_setting(setting));
    return resolve_recipe(dungeon_recipe_format(), request);
}

inline DungeonGenerator generator_of(const std::vector<std::string>& settings = {}, const std::string& source = {}) {
    return DungeonGenerator(dungeon_recipe(settings, source));
}

// The message and its help, or "accepted".
inline std::string refusal_of(const Words& settings, const std::string& source = {}) {
    try {
        static_cast<void>(generator_of(settings, source));
    } catch (const Error& error) {
        return error.what() + ("\n" + error.help());
    }
    return "accepted";
}

inline Dungeon saved_and_read(const Dungeon& dungeon) {
    return read_dungeon_file(parse_json("saved.json", json_text(dungeon_json(dungeon)))).dungeon;
}

// Every finding of the lint, a line each.
inline std::string findings_in(const Dungeon& dungeon) {
    Diagnostics found;
    check_dungeon(dungeon, found);
    std::string lines;
    for (const Diagnostic& finding : found) lines += std::string(finding.rule.name()) + ": " + finding.message + "\n";
    return lines;
}

// The named keys of the dungeon's JSON, as text that a failed comparison can show.
inline std::string part_of(const Dungeon& dungeon, const std::vector<std::string>& keys) {
    const Json json = dungeon_json(dungeon);
    std::string text;
    for (const std::string& key : keys) text += json_line(json[key]) + "\n";
    return text;
}

inline const std::vector<std::string> layout_keys{"floors", "start",  "goal",   "rooms", "locks",
                                                  "keys",   "levers", "stairs", "drops", "doors"};
inline const std::vector<std::string> filling_keys{"furniture", "packs", "ducts"};

}  // namespace deadfall::test
