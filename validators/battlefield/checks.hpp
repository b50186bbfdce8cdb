#pragma once

#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/core/diagnostic.hpp"
#include "libgen/io/document.hpp"
#include "libgen/load/battlefield.hpp"
#include "validators/rule.hpp"

// The lint of the game's maps and missions. None of it throws on a bad file.
namespace deadfall {

// Findings in a second file, which checking the first brought to light.
struct RelatedFindings {
    Document document;
    Diagnostics diagnostics;
};

// Everything about a parsed map file: its fields, its ground and its traps. Faults of syntax are the caller's.
// The missions in ../missions/ that name the map are checked too, and returned. Their findings are just those
// that check_mission_file() gives, so a caller that checks those files anyway can leave them out.
[[nodiscard]] std::vector<RelatedFindings> check_map_file(const Document& document, const GroundOptions& options,
                                                          Diagnostics& out, const RulesOff& off = {});

// Everything about a parsed mission file, together with its map. All findings lie in the mission.
void check_mission_file(const Document& document, const GroundOptions& options, Diagnostics& out,
                        const RulesOff& off = {});

// The same checks as for a map file, on a battlefield in memory, such as a generated one or a bare heightmap.
// Pointers lead into battlefield.map.source.
void check_battlefield(const Battlefield& battlefield, Diagnostics& out);

// Every rule that these raise, except those of check_shape(), which all formats share.
[[nodiscard]] std::vector<const Rule*> battlefield_rules();

}  // namespace deadfall
