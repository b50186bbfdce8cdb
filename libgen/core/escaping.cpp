// The half of text.hpp that keeps a user's text from being anything but text.
#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

// Calls `visit` with each code point and its bytes. What is not UTF-8 comes as U+FFFD.
template <typename Visit>
void each_code_point(std::string_view text, Visit visit) {
    std::string valid;
    utf8::unchecked::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    for (auto next = valid.cbegin(); next != valid.cend();) {
        const auto start = next;
        const char32_t point = utf8::unchecked::next(next);
        visit(point, std::string_view(start, next));
    }
}

bool acts_on_its_reader(char32_t point) {
    const bool control = point < 0x20 || (point >= 0x7F && point <= 0x9F);
    const bool breaks_or_turns = (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
    return control || breaks_or_turns || point == 0xFEFF || point == 0xFFFE || point == 0xFFFF;
}

}  // namespace

std::size_t valid_utf8_size(std::string_view text) {
    return static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
}

std::u32string code_points(std::string_view text) {
    std::u32string points;
    each_code_point(text, [&](char32_t point, std::string_view) { points += point; });
    return points;
}

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; })) return std::string(text);
    std::string safe;
    each_code_point(text, [&](char32_t point, std::string_view bytes) {
        if (!acts_on_its_reader(point)) {
            safe += bytes;
        } else if (point == '\n') {
            safe += "\\n";
        } else if (point == '\t') {
            safe += "\\t";
        } else {
            safe += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(point));
        }
    });
    return safe;
}

std::string ticked(std::string_view text) {
    constexpr std::size_t longest_bytes = 80;
    if (text.size() <= longest_bytes) return "`" + printable(text) + "`";
    std::size_t end = longest_bytes;
    while (end > 0 && continues_a_character(text[end])) --end;
    return "`" + printable(text.substr(0, end)) + "...`";
}

std::string markup_escaped(std::string_view text) {
    std::string safe;
    for (const char letter : printable(text)) {
        switch (letter) {
            case '&':
                safe += "&amp;";
                break;
            case '<':
                safe += "&lt;";
                break;
            case '>':
                safe += "&gt;";
                break;
            case '"':
                safe += "&quot;";
                break;
            case '\'':
                safe += "&#39;";
                break;
            default:
                safe += letter;
        }
    }
    return safe;
}

std::string json_quoted(std::string_view text) {
    std::string quoted = "\"";
    each_code_point(text, [&](char32_t point, std::string_view bytes) {
        if (point == '"' || point == '\\') quoted += '\\';
        if (acts_on_its_reader(point)) {
            quoted += printable(bytes);
        } else {
            quoted += bytes;
        }
    });
    return quoted + '"';
}

std::string shell_quoted(std::string_view text) {
    const auto is_plain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               std::string_view("0123456789_-+=.,:/@%").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
    std::string quoted = "'";
    for (const char letter : text) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

}  // namespace deadfall
