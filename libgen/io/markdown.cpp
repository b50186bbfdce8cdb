#include "libgen/io/markdown.hpp"

#include "libgen/core/text.hpp"

namespace deadfall {

std::string markdown_escaped(std::string_view text) {
    constexpr std::string_view markup = "\\`*_[]|~#!$";
    const std::string line = printable(text);
    const auto is_letter = [&](std::size_t at) { return at < line.size() && line[at] >= 'a' && line[at] <= 'z'; };
    std::string safe;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        if (letter == '<' || letter == '>' || letter == '&') {
            safe += markup_escaped({&letter, 1});
            continue;
        }
        const bool within_a_word = letter == '_' && is_letter(at - 1) && is_letter(at + 1);
        if (markup.find(letter) != std::string_view::npos && !within_a_word) safe += '\\';
        safe += letter;
        // GitHub would notify whoever has the name, even after a backslash.
        if (letter == '@') safe += "&#8203;";
    }
    return safe;
}

std::string markdown_with_code(std::string_view message) {
    const std::vector<std::string_view> parts = split(message, '`');
    // A user's own backtick leaves no telling which are ours.
    if (parts.size() % 2 == 0) return markdown_escaped(message);
    std::string line;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const bool is_code = index % 2 == 1 && !parts[index].empty();
        // Two spans with nothing between them would run together.
        const bool touches_next = index + 2 < parts.size() && parts[index + 1].empty();
        line += is_code && !touches_next ? "`" + printable(parts[index]) + "`" : markdown_escaped(parts[index]);
    }
    return line;
}

}  // namespace deadfall
