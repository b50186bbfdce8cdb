// Keys that are no slip of the fingers, but the name that the same thing has in another list or on the command line.
#include <algorithm>
#include <array>
#include <set>

#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/rule_ids.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

struct MistakenKey {
    std::string_view list;  // whose entries have the key; empty for the top level
    std::string_view written;
    std::string_view meant;
};

constexpr auto mistaken_keys = std::to_array<MistakenKey>({
    {"", "traps", "rockfall_traps"},
    {"", "rockfall", "rockfall_traps"},
    {"", "rockfalls", "rockfall_traps"},
    {"rockfall_traps", "owner", "owner_id"},
    {"rockfall_traps", "player_id", "owner_id"},
    {"rockfall_traps", "boulder_count", "boulders"},
    {"undead_zones", "owner", "owner_id"},
    {"undead_zones", "player_id", "owner_id"},
    {"spawns", "owner", "player_id"},
    {"spawns", "owner_id", "player_id"},
    {"structures", "owner", "player_id"},
    {"structures", "owner_id", "player_id"},
    {"actions", "trap_id", "trap"},
    {"actions", "zone_id", "trap"},
});

const MistakenKey* mistake_at(const Json& root, std::string_view pointer) {
    const std::vector<std::string_view> steps = split(pointer, '/');
    const std::string_view list = steps.size() > 2 ? steps[steps.size() - 3] : "";
    const auto* const found = std::find_if(mistaken_keys.begin(), mistaken_keys.end(), [&](const MistakenKey& key) {
        return key.list == list && key.written == steps.back();
    });
    if (found == mistaken_keys.end()) return nullptr;
    // A later revision may well have a section or an action of such a name, for something else.
    const Json& holder = *value_at(root, pointer.substr(0, pointer.rfind('/')));
    if (list.empty() && (steps.size() > 2 || !holder[found->written].at(0).has("release"))) return nullptr;
    if (list == "actions" && holder["type"].text() != "rockfall") return nullptr;
    return holder.has(found->meant) ? nullptr : found;
}

}  // namespace

void name_mistaken_keys(const Json& root, Diagnostics& general) {
    std::set<std::string> taken;
    for (Diagnostic& finding : general) {
        const MistakenKey* key = finding.rule == rule_id::unknown_key ? mistake_at(root, finding.pointer) : nullptr;
        if (key == nullptr) continue;
        const std::string holder = finding.pointer.substr(0, finding.pointer.rfind('/'));
        if (!taken.insert(child_pointer(holder, key->meant)).second) continue;
        finding.rule = rule_id::misspelt_key;
        finding.severity = Severity::Warning;
        finding.message += ", which the game ignores";
        finding.help = "did you mean " + ticked(key->meant) + "?";
        finding.fix = Fix{finding.pointer, Part::Key, json_line(key->meant)};
    }
}

}  // namespace deadfall
