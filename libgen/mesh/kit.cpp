#include "libgen/mesh/kit.hpp"

#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/mesh/kit/sources.hpp"

namespace deadfall {
namespace {

std::string first_few(std::vector<std::string> names) {
    constexpr std::size_t most = 12;
    const std::size_t count = names.size();
    if (count <= most) return joined(names, ", ");
    names.resize(most);
    return fmt::format("{} and {} more", joined(names, ", "), count - most);
}

}  // namespace

Kit read_kit(const std::string& path) {
    if (is_folder(path)) return read_kit_folder(path);
    if (is_file(path)) return read_kit_file(path);
    throw Error(printable(path) + ": cannot read the kit: no such file or folder", kit_help);
}

std::vector<std::string> usage_notes(const Kit& kit, const KitUse& use) {
    std::vector<std::string> notes = kit.notes;
    if (kit.pieces.empty()) return notes;
    std::vector<std::string_view> unfilled;
    for (const std::string& role : use.wanted) {
        const bool is_made_of_walls = role == "secret_door" && kit.pieces.contains("wall");
        if (!kit.pieces.contains(role) && !is_made_of_walls) unfilled.emplace_back(role);
    }
    // In a bare folder `bed` is a role of its own, and is not unused if it served for `bunk`.
    std::set<std::string> models_used;
    for (const auto& [role, pieces] : kit.pieces) {
        if (kit.starter.is_null() || !use.used.contains(role)) continue;
        for (const KitPiece& piece : pieces) models_used.insert(piece.model->name);
    }
    std::vector<std::string> unused;
    for (const auto& [role, pieces] : kit.pieces) {
        if (use.wanted.contains(role) || models_used.contains(pieces.front().model->name)) continue;
        // A piece that the map has no place for is often one whose name is misspelt.
        const std::optional<std::string_view> meant = closest(role, unfilled);
        unused.push_back(meant ? fmt::format("{} (did you mean {}?)", role, *meant) : role);
    }
    const std::vector<std::string> used(use.used.begin(), use.used.end());
    notes.push_back(fmt::format("from the kit: {}{}", used.empty() ? "nothing" : joined(used, ", "),
                                unused.empty() ? "" : "; no place in this map for " + first_few(unused)));
    if (!unfilled.empty()) notes.push_back("the kit has no " + listed(unfilled, "or"));
    return notes;
}

std::string starter_kit_file(const Kit& kit, const KitUse& use) {
    if (kit.starter.is_null()) return {};
    Json pieces = kit.starter["pieces"];
    for (const auto& [role, file] : kit.files_of_other_roles) {
        if (use.used.contains(role)) pieces.set(printable(role), printable(file));
    }
    Json starter = kit.starter;
    starter.set("pieces", pieces);
    return json_text(starter);
}

}  // namespace deadfall
