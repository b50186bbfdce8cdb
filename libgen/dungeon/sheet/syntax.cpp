#include "libgen/dungeon/sheet/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/lines.hpp"

namespace deadfall::sheet {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::size_t npos = std::string_view::npos;
// A field's value stands within the root, a list and an entry.
constexpr int levels_above_a_value = 3;

bool is_json(std::string_view text) { return text.starts_with('"') || text.starts_with('[') || text.starts_with('{'); }

// Just past the quote that closes the one at `open`, or the end of the text.
std::size_t end_of_quoted(std::string_view text, std::size_t open) {
    for (std::size_t at = open + 1; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
        if (text[at] == '"') return at + 1;
    }
    return text.size();
}

std::size_t json_length(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char next = text[at];
        at = next == '"' ? end_of_quoted(text, at) : at + 1;
        if (next == '[' || next == '{') ++depth;
        if (next == ']' || next == '}') --depth;
        if (depth == 0) return at;
    }
    return text.size();
}

std::size_t bare_length(std::string_view text) {
    std::size_t end = text.find_first_of(blanks);
    while (end != npos && text[end - 1] == ',') end = text.find_first_of(blanks, text.find_first_not_of(blanks, end));
    return std::min(end, text.size());
}

Span shifted(Span span, std::size_t by) {
    return {span.begin + static_cast<std::uint32_t>(by), span.end + static_cast<std::uint32_t>(by)};
}

Json shifted(const Json& value, Word word, int depth) {
    Json moved = value.is_list() ? Json::list() : (value.is_object() ? Json::object() : value);
    if ((value.is_list() || value.is_object()) && depth >= limits::json_depth) {
        throw Fault{rule_id::sheet_syntax, word.span(),
                    fmt::format("this is nested past the limit of {} levels", limits::json_depth),
                    "make the value flatter"};
    }
    for (const Json& item : value.items()) moved.push(shifted(item, word, depth + 1));
    for (const JsonMember& member : value.members()) {
        moved.append({member.key, shifted(member.value, word, depth + 1), shifted(member.key_span, word.offset)});
    }
    moved.set_span(shifted(value.span(), word.offset));
    return moved;
}

Json read_json(Word word, int depth) {
    const Document document = parse_json({}, std::string(word.text));
    if (document.parsed && document.diagnostics.empty()) return shifted(document.root, word, depth);
    const Diagnostic& first = document.diagnostics.at(0);
    throw Fault{rule_id::sheet_syntax, shifted(span_of(document, first), word.offset), first.message,
                "a value in quotes or brackets is JSON on one line; a plain list needs neither: 1,0,2"};
}

Json read_text(Word word) {
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    if (word.text.find(replacement) != npos || code_points(word.text).find(U'\uFFFD') != npos) {
        throw Fault{rule_id::sheet_syntax, word.span(), fmt::format("{} is not UTF-8", ticked(word.text)),
                    "save the sheet as UTF-8"};
    }
    Json text(word.text);
    text.set_span(word.span());
    return text;
}

Json read_scalar(Word word) {
    if (word.text == "true" || word.text == "false" || word.text == "null") return read_json(word, 0);
    const std::optional<double> number = parse_number(word.text);
    if (!number) return read_text(word);
    Json value(*number);
    if (const auto whole = parse_integer(word.text); whole && std::to_string(*whole) == word.text) {
        value = *whole;
    } else if (Document document = parse_json({}, std::string(word.text)); document.parsed) {
        value = std::move(document.root);  // keeps its spelling, which `.5` and `+1` cannot in JSON
    }
    value.set_span(word.span());
    return value;
}

Json read_list(Word word, Json (*read_item)(Word)) {
    if (static_cast<std::size_t>(std::count(word.text.begin(), word.text.end(), ',')) >= limits::json_values) {
        throw Fault{rule_id::sheet_syntax, word.span(),
                    fmt::format("this list is past the limit of {} values", limits::json_values), "make it shorter"};
    }
    Json list = Json::list();
    for (std::size_t at = 0; at <= word.text.size();) {
        const Word item = word.part(at, std::min(word.text.find(',', at), word.text.size()) - at);
        if (item.trimmed().text.empty() || item.text.find('=') != npos) {
            throw Fault{rule_id::sheet_syntax, item.span(), "a comma here has no value beside it",
                        "commas go within a list, as in at=3,0,2, and spaces go between fields"};
        }
        list.push(read_item(item.trimmed()));
        at += item.text.size() + 1;
    }
    list.set_span(word.span());
    return list;
}

}  // namespace

Word Word::trimmed() const {
    const std::size_t first = std::min(text.find_first_not_of(blanks), text.size());
    return part(first, text.find_last_not_of(blanks) + 1 - first);
}

std::size_t comment_start(std::string_view line) {
    for (std::size_t at = 0; at < line.size();) {
        if (line.substr(at).starts_with("//")) return at;
        // A quote within a word, as in 5" pipe, opens nothing.
        const bool opens = line[at] == '"' && (at == 0 || std::string_view(" \t=:,[{").find(line[at - 1]) != npos);
        at = opens ? end_of_quoted(line, at) : at + 1;
    }
    return npos;
}

Word next_whole_line(Word& rest) {
    if (rest.offset == 0) rest = rest.part(byte_order_mark_size(rest.text));
    const auto breaks = [](char byte) { return byte == '\n' || byte == '\r'; };
    const Word whole =
        rest.part(0, static_cast<std::size_t>(std::ranges::find_if(rest.text, breaks) - rest.text.begin()));
    const std::size_t ending = rest.text.substr(whole.text.size()).starts_with("\r\n") ? 2 : 1;
    rest = rest.part(std::min(whole.text.size() + ending, rest.text.size()));
    return whole;
}

std::optional<Word> next_line(Word& rest) {
    while (!rest.text.empty()) {
        const Word whole = next_whole_line(rest);
        const Word line = whole.part(0, comment_start(whole.text)).trimmed();
        if (!line.text.empty()) return line;
    }
    return std::nullopt;
}

Word Cursor::take(std::size_t count) {
    const Word taken = rest_.part(0, count);
    rest_ = rest_.part(taken.text.size()).trimmed();
    return taken;
}

Word Cursor::keyword() {
    const Word word = take(rest_.text.find_first_of(" \t=:"));
    if (rest_.text.starts_with('=') || rest_.text.starts_with(':')) take(1);
    return word;
}

std::optional<Word> Cursor::field_name() {
    Cursor ahead = *this;
    const Word name = ahead.take(is_json(rest_.text) ? json_length(rest_.text) : rest_.text.find_first_of(" \t="));
    if (name.text.empty() || !ahead.rest_.text.starts_with('=')) return std::nullopt;
    ahead.take(1);
    *this = ahead;
    return name;
}

Word Cursor::value() { return take(is_json(rest_.text) ? json_length(rest_.text) : bare_length(rest_.text)); }

Word Cursor::remainder() { return take(npos); }

ValueKind kind_of_field(std::string_view key, int format) {
    if (format > 1 && key == "to") return ValueKind::Place;
    if (format > 1 && key == "lever") return ValueKind::Text;
    if (format > 1 && key == "loot") return ValueKind::Names;
    if (key == "at" || key == "door" || key == "from" || key == "start" || key == "goal") return ValueKind::Place;
    if (key == "members" || key == "ambush") return ValueKind::Members;
    if (key == "square_m" || key == "ceiling_m" || key == "storey_m" || key == "width_m" || key == "height_m") {
        return ValueKind::Length;
    }
    const bool text = key == "id" || key == "name" || key == "kind" || key == "role" || key == "key" || key == "mesh";
    return text ? ValueKind::Text : ValueKind::Any;
}

Json read_value(Word word, ValueKind kind) {
    if (word.text.empty())
        throw Fault{rule_id::sheet_syntax, word.span(), "a value is missing here", "write \"\" for empty text"};
    if (is_json(word.text)) return read_json(word, levels_above_a_value);
    if (word.text.starts_with('\'') || word.text.starts_with("“") || word.text.starts_with("‘") ||
        word.text.starts_with("„")) {
        throw Fault{rule_id::sheet_syntax, word.span(),
                    fmt::format("{} starts with the wrong kind of quote", ticked(word.text)),
                    "put text in straight double quotes, as in \"great hall\""};
    }
    const bool has_comma = word.text.find(',') != npos;
    if (kind == ValueKind::Length && has_comma) {
        throw Fault{rule_id::sheet_syntax, word.span(),
                    fmt::format("{} has a comma, and must be one number", ticked(word.text)),
                    "write decimals with a point, as in 3.5"};
    }
    if (kind == ValueKind::Text) return read_text(word);
    if (kind == ValueKind::Names) return read_list(word, read_text);
    if (kind == ValueKind::Members) {
        return !has_comma && word.text.find(':') != npos ? read_text(word) : read_list(word, read_text);
    }
    return has_comma ? read_list(word, read_scalar) : read_scalar(word);
}

}  // namespace deadfall::sheet
