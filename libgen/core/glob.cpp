#include "libgen/core/glob.hpp"

#include <optional>
#include <string>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

// Takes one character off the front of the pattern, with the backslash before it if it has one.
char32_t take_plain(std::u32string_view& pattern) {
    if (pattern.size() > 1 && pattern.front() == '\\') pattern.remove_prefix(1);
    const char32_t plain = pattern.front();
    pattern.remove_prefix(1);
    return plain;
}

// Takes a set off the front of the pattern, and tells whether it admits `letter`. Nothing if it is never closed.
std::optional<bool> take_set(std::u32string_view& pattern, char32_t letter) {
    std::u32string_view rest = pattern.substr(1);
    const bool negated = rest.starts_with('!') || rest.starts_with('^');
    if (negated) rest.remove_prefix(1);
    bool found = false;
    // A ] that comes first is a member.
    for (bool first = true; !rest.empty() && (first || rest.front() != ']'); first = false) {
        const char32_t low = take_plain(rest);
        const bool is_range = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
        if (is_range) rest.remove_prefix(1);
        const char32_t high = is_range ? take_plain(rest) : low;
        found = found || (letter >= low && letter <= high);
    }
    if (rest.empty()) return std::nullopt;
    pattern = rest.substr(1);
    return found != negated;
}

// Takes what stands for one character off the front of the pattern, and tells whether `letter` fits it.
bool take_one(std::u32string_view& pattern, char32_t letter) {
    if (pattern.front() == '[') {
        if (const std::optional<bool> admits = take_set(pattern, letter)) return *admits;
    }
    const bool is_any = pattern.front() == '?';
    return take_plain(pattern) == letter || is_any;
}

}  // namespace

bool matches_glob(std::string_view pattern, std::string_view text) {
    const std::u32string whole_pattern = code_points(pattern);
    const std::u32string letters = code_points(text);
    std::u32string_view rest = whole_pattern;
    // After a mismatch only the latest * need take one more character, which keeps the time quadratic at worst.
    std::optional<std::u32string_view> after_star;
    std::size_t star_end = 0;
    for (std::size_t at = 0; at < letters.size();) {
        if (rest.starts_with('*')) {
            rest.remove_prefix(1);
            after_star = rest;
            star_end = at;
        } else if (!rest.empty() && take_one(rest, letters[at])) {
            ++at;
        } else if (after_star) {
            rest = *after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return rest.find_first_not_of('*') == std::u32string_view::npos;
}

}  // namespace deadfall
