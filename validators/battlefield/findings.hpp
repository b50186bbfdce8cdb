#pragma once

#include <set>
#include <string>
#include <string_view>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/trial/footing.hpp"
#include "validators/rule.hpp"

// What the checks of maps and missions share.
namespace deadfall {

// A finding in closer words than check_shape() has for it, under one of that function's rule ids.
Diagnostic& reword(Diagnostics& out, RuleId rule, std::string pointer, std::string message, std::string help);

// Adds both lists to `out`, so that one cause gives one finding: where a `particular` finding explains a `general`
// one from check_shape(), it takes that one's place and its fix.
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

// "did you mean `x`?", with the fix, if `word` is a slip for one of `known`. Returns whether it is.
bool suggest(Diagnostic& finding, std::string_view word, std::span<const std::string_view> known,
             Part part = Part::Value);

// The entries whose place or size the game misreads, by pointer. That has been reported, and whatever follows from
// it on the ground would be the same fault again.
using Misread = std::set<std::string, std::less<>>;
[[nodiscard]] Misread misread_entries(const Diagnostics& found);

// Our model's outlines are good to about this.
inline constexpr double outline_error_m = 1.5;

// What the checks on the ground work from.
struct MapSurvey {
    const Battlefield& battlefield;
    const Footing& footing;
    const Misread& misread;
    Diagnostics& out;
    const BattlefieldMap& map = battlefield.map;
    const Ground& ground = battlefield.ground;

    [[nodiscard]] std::string where(Vec2 point) const { return map.frame.text_of(point); }
    // For a point that was worked out from the ground, which is good to a cell at best.
    [[nodiscard]] std::string about(Vec2 point) const;
    // "a mountain", "water", "a hill's flank"
    [[nodiscard]] std::string_view obstacle_at(Vec2 point) const;
    // An approximate region near the stretch from one point to the other, or null.
    [[nodiscard]] const ApproximateRegion* doubt_near(Vec2 from, Vec2 to, double margin_m = 0) const;
    // An approximate region that borders the land, and so might be a way into it, or null.
    [[nodiscard]] const ApproximateRegion* doubt_round(LandId land) const;

    // A finding that depends on the ground. It names the ground, and given a `doubt` an error is lowered.
    void report(const Rule& rule, std::string pointer, const std::string& message, std::string help,
                const ApproximateRegion* doubt) const;
};

// The same wording and lowering, for a finding that has been made already.
void rest_on_ground(Diagnostic& finding, const Ground& ground, const ApproximateRegion* doubt);

}  // namespace deadfall
