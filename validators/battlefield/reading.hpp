#pragma once

#include <set>
#include <string>
#include <string_view>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/battlefield/map.hpp"
#include "libgen/battlefield/mission.hpp"
#include "libgen/io/shape.hpp"
#include "validators/rule.hpp"

// What the game's loader drops, ignores or changes in a file. These faults are found whatever rules are on, since
// the rules must know which entries the game does not put where the file seems to.
namespace deadfall {

// Rules that several subjects raise while reading.
extern const Rule dropped_entry;
extern const Rule ignored_value;
extern const Rule unknown_unit;

// A finding in closer words than check_shape() has for it, under one of that function's rule ids.
Diagnostic& reword(Diagnostics& out, RuleId rule, std::string pointer, std::string message, std::string help);

// The place that a finding is about: its pointer, or for a misspelt key the pointer that it was meant to have.
[[nodiscard]] std::string meant_pointer(const Diagnostic& finding);

// Adds both lists to `out`, so that one cause gives one finding: where a `particular` finding is about the same
// place as a `general` one from check_shape(), it takes that one's place and its fix.
void merge_findings(Diagnostics general, Diagnostics particular, Diagnostics& out);

// Calls `check` for each object in the list `key` of `parent`, with the object's pointer.
template <typename Visit>
void for_each_entry(const Json& parent, std::string_view parent_pointer, std::string_view key, Visit check) {
    const Json& list = parent[key];
    for (std::size_t index = 0; index < list.items().size(); ++index) {
        if (list.at(index).is_object()) check(list.at(index), child_pointer(child_pointer(parent_pointer, key), index));
    }
}

// Searching a file's own ids for a likely slip is costly, so only so many findings in a list get a suggestion.
inline constexpr std::size_t most_suggestions = 32;

// Adds to the findings of check_shape() on unknown keys and names how a project declares them.
void say_how_to_declare(const Json& root, std::string_view file_kind, Diagnostics& general);

// The entries whose place or size the game misreads, by pointer. That has been reported, and whatever follows from
// it on the ground would be the same fault again.
using Misread = std::set<std::string, std::less<>>;
[[nodiscard]] Misread misread_entries(const Diagnostics& found);

// mistaken_keys.cpp: turns the note on an unknown key into `misspelt-key`, where it is plain what was meant.
void name_mistaken_keys(const Json& root, Diagnostics& general);

// forms.cpp. The first checks each of the file's top-level lists of objects.
void check_lists(const Json& root, const Shape& shape, Diagnostics& out);
// Points of rivers, roads and bridges are [x, z] and nothing else. Returns whether this one is.
bool check_pair(const Json& point, const std::string& pointer, std::string_view if_object, Diagnostics& out);
// Entrances, waypoints, a path hill's points and a mission's positions are {x, z} and nothing else.
void check_xz_point(const Json& point, const std::string& pointer, Diagnostics& out);
void check_xz_points(const Json& entry, const std::string& pointer, std::string_view key, Diagnostics& out);

// thing_fields.cpp: the `type` of a troop, which must be one of `names`.
void check_unit_type(const Json& entry, const std::string& pointer, const Shape& names, Diagnostics& out);

// Each stands in the file of its name.
void check_landscape_fields(const BattlefieldMap& map, Diagnostics& out);
void check_thing_fields(const BattlefieldMap& map, Diagnostics& out);
void check_mission_fields(const Mission& mission, Diagnostics& out);

}  // namespace deadfall
