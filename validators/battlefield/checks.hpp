#pragma once

#include <functional>
#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/core/diagnostic.hpp"
#include "libgen/io/document.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/load/mission.hpp"
#include "validators/rule.hpp"

// The lint of the game's maps and missions. None of it throws on a bad file.
namespace deadfall {

// What the checks of all the files of one run share. Several threads may use it at once.
struct LintRun {
    GroundOptions ground;
    // For a file's path. Where it is not set, every rule is on.
    std::function<RulesOff(const std::string&)> rules_off_for;
    MissionIndex missions;
    // If set, it is given each sound map once that has been checked, so that its ground need not be built again.
    std::function<void(LoadedBattlefield)> keep_map;

    [[nodiscard]] RulesOff rules_off(const std::string& path) const {
        return rules_off_for ? rules_off_for(path) : RulesOff{};
    }
};

// Findings in a second file, which checking the first brought to light.
struct RelatedFindings {
    Document document;
    Diagnostics diagnostics;
    bool complete = false;  // whether they are all that checking that file by itself gives, but for its syntax
};

// Everything about a parsed map file: its fields, its ground and its traps. Faults of syntax are the caller's.
// The missions in ../missions/ that name the map are checked too, on the same ground, and returned.
[[nodiscard]] std::vector<RelatedFindings> check_map_file(const Document& document, const LintRun& run,
                                                          Diagnostics& out);

// Everything about a parsed mission file, together with its map. All findings lie in the mission.
void check_mission_file(const Document& document, const LintRun& run, Diagnostics& out);

// The same checks as for a map file, on a battlefield in memory, such as a generated one or a bare heightmap.
// Pointers lead into battlefield.map.source.
void check_battlefield(const Battlefield& battlefield, Diagnostics& out);

// Every rule that these raise, except those of check_shape(), which all formats share.
[[nodiscard]] std::vector<const Rule*> battlefield_rules();

}  // namespace deadfall
