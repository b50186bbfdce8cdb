#include "libgen/io/json_syntax.hpp"

#include <algorithm>
#include <string>

#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

Diagnostic fault(std::size_t begin, std::size_t length, std::string message, std::string help) {
    return {.rule = rule_id::syntax,
            .message = std::move(message),
            .help = std::move(help),
            .span = Span{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(begin + length)}};
}

std::size_t past_blanks(std::string_view text, std::size_t from) {
    return std::min(text.find_first_not_of(" \t\r\n", from), text.size());
}

Diagnostic explain_string(std::string_view text, std::size_t start, std::size_t last_read) {
    const std::string_view read = text.substr(start, last_read + 1 - start);
    if (const std::size_t valid = valid_utf8_size(read); valid < read.size()) {
        return fault(start + valid, 1, "this text is not UTF-8; the file may be in Windows-1252 or Latin-1",
                     "save the file as UTF-8");
    }
    if (read.back() == '\n' || read.back() == '\r') {
        return fault(start, last_read - start, "this text has no closing quote on its line",
                     "close it with \", and write a line break as \\n");
    }
    if (static_cast<unsigned char>(read.back()) < ' ') {
        return fault(last_read, 1, "a tab or another control character stands inside quotes", "write a tab as \\t");
    }
    return fault(last_read, 1, "this backslash escape is not JSON", "write a backslash as \\\\, or use / in paths");
}

std::optional<Diagnostic> explain_word(std::string_view rest, std::size_t start) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n,:[]{}\""));
    const std::string lower = lower_case(word);
    if (word.empty() || word == "true" || word == "false" || word == "null") return std::nullopt;
    if (lower == "true" || lower == "false" || lower == "null") {
        return fault(start, word.size(), ticked(word) + " is not JSON", "write " + ticked(lower));
    }
    const std::string_view unsigned_word = std::string_view(lower).substr(lower.front() == '-' ? 1 : 0);
    if (unsigned_word == "nan" || unsigned_word == "inf" || unsigned_word == "infinity") {
        return fault(start, word.size(), ticked(word) + " is not a finite number", "JSON holds finite numbers only");
    }
    if (const auto number = parse_number(word)) {
        constexpr int places = 9;
        return fault(start, word.size(), ticked(word) + " is not how JSON spells a number",
                     "write " + ticked(decimal(*number, places)));
    }
    return fault(start, word.size(), ticked(word) + " is not JSON",
                 "put keys and text in straight double quotes, and write numbers like 12.5");
}

}  // namespace

Diagnostic explain_syntax_fault(std::string_view text, const ParserStop& stop) {
    const std::size_t sound_end = stop.sound_end;
    const std::size_t read_end = stop.read_end;
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.substr(0, 2).find('\0') < text.size()) {
        return fault(0, 0, "the file is UTF-16 or binary, which neither the game nor deadfall reads",
                     "save it as UTF-8");
    }
    const std::size_t separator = past_blanks(text, sound_end);
    const bool after_comma = text.substr(separator).starts_with(',');
    const bool separated = after_comma || text.substr(separator).starts_with(':');
    const std::size_t start = separated ? past_blanks(text, separator + 1) : separator;
    const std::string_view rest = text.substr(start);
    const bool at_the_top = trimmed(text.substr(0, start)).empty() || start == 3;
    const bool after_the_json = stop.expected == Expected::Nothing;

    if (rest.empty() && at_the_top) return fault(0, 0, "the file is empty", "restore it, or delete it");
    if (rest.empty() || (read_end > text.size() && !after_the_json)) {
        return fault(rest.empty() ? sound_end : start, 0, "the file ends before its JSON does",
                     "it may have been cut short; if not, close every quote, [ and {");
    }
    if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
        return fault(start, std::min(rest.find_first_of("\r\n"), rest.size()),
                     "JSON has no comments, and the game refuses a file with one", "remove the comment");
    }
    if (rest.starts_with("<<<<<<<")) return fault(start, 7, "a merge conflict is unresolved", "resolve it");
    if (rest.starts_with('\0')) return fault(start, 1, "the file has a NUL byte here", "remove it");
    if (after_comma && (rest.front() == ']' || rest.front() == '}')) {
        return fault(separator, 1, "JSON allows no trailing comma", "remove the comma");
    }
    const std::string_view token = text.substr(start, std::max(read_end, start) - start);
    if (!after_the_json && token.starts_with('"') && !is_json_value(token)) {
        return explain_string(text, start, read_end - 1);
    }
    if (stop.overflowed) {
        return fault(start, read_end - start, "this number is too large to be finite", "use one under 1e308");
    }
    if (start == sound_end && start > 0 && text[start - 1] >= '0' && text[start - 1] <= '9' && rest.front() != '"') {
        // The parser took the sound start of a number such as 007 or 5m.
        const std::size_t number = text.find_last_not_of("0123456789.-", start - 1) + 1;
        if (auto explained = explain_word(text.substr(number), number)) return *explained;
    }
    if (after_the_json) {
        return fault(separator, 1, "more follows the end of the JSON", "remove it, or look for a stray } above");
    }
    if (!is_json_value(token)) {
        if (auto explained = explain_word(rest, start)) return *explained;
    }
    if (stop.expected == Expected::ValueOfKey && text[separator] != ':') {
        return fault(separator, 1, "a colon must follow the key", "add `:`");
    }
    if (!separated && !at_the_top && rest.front() != ']' && rest.front() != '}') {
        return fault(start, 1, "a comma or a closing bracket is missing before this", "add `,`");
    }
    if (stop.expected == Expected::Key && rest.front() != ']') {
        return fault(start, 1, "a key in double quotes should stand here",
                     "look for a decimal comma, or a missing key or bracket");
    }
    return fault(start, 1, ticked(rest.substr(0, 1)) + " cannot stand here",
                 "look for a missing value, or brackets that do not pair up");
}

}  // namespace deadfall
