#include <algorithm>
#include <array>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/reading.hpp"

namespace deadfall::dungeon_reading {
namespace {

// Ordinary words lie within a slip or two of these keys, as `level` does of `lever` and `props` of `drops`, and a
// designer's note under such a word must not come to change how the dungeon plays.
constexpr std::array<std::string_view, 9> keys_like_other_words{"stairs", "drops", "doors", "levers", "lever",
                                                                "loot",   "role",  "rooms", "packs"};

// Whether the two differ only in the case or the order of their letters, which no other word is likely to.
bool has_same_letters(std::string_view typed, std::string_view meant) {
    return std::ranges::is_permutation(lower_case(typed), meant);
}

bool is_safe(const Fix& fix) {
    const std::string_view typed = std::string_view(fix.pointer).substr(fix.pointer.rfind('/') + 1);
    // A sign is all that tells one facing from another, and it cannot be guessed.
    if (fix.part == Part::Value) return typed != "facing";
    const std::string_view meant = std::string_view(fix.replacement).substr(1, fix.replacement.size() - 2);
    // A key that gives another unit, or none, would change the meaning of its number.
    if (meant.ends_with("_m") && !lower_case(typed).ends_with("_m")) return false;
    return std::ranges::count(keys_like_other_words, meant) == 0 || has_same_letters(typed, meant);
}

}  // namespace

void withdraw_unsafe_fixes(Diagnostics& found) {
    for (Diagnostic& finding : found) {
        if (finding.fix && !is_safe(*finding.fix)) finding.fix.reset();
    }
}

}  // namespace deadfall::dungeon_reading
