#include "libgen/io/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/lines.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

struct Reached {
    const Json* value = nullptr;  // the deepest that exists
    std::optional<Span> key;
    bool whole = true;
};

std::string unescaped_key(std::string_view step) {
    std::string key;
    for (std::size_t at = 0; at < step.size(); ++at) {
        const bool escape = step[at] == '~' && at + 1 < step.size();
        key += !escape ? step[at] : (step[++at] == '1' ? '/' : '~');
    }
    return key;
}

Reached follow(const Json& root, std::string_view pointer) {
    Reached reached{&root};
    if (pointer.empty()) return reached;
    for (const std::string_view step : split(pointer.substr(1), '/')) {
        const auto members = reached.value->members();
        const std::string key = unescaped_key(step);
        const auto member = std::find_if(members.begin(), members.end(), [&](const auto& m) { return m.key == key; });
        const auto index = static_cast<std::size_t>(parse_integer(step).value_or(-1));
        if (member != members.end()) {
            reached = {&member->value, member->key_span};
        } else if (index < reached.value->items().size()) {
            reached = {&reached.value->at(index)};
        } else {
            reached.whole = false;
            break;
        }
    }
    return reached;
}

// The span of a text value holds its quotes in JSON, and none in a sheet.
Span character_within(std::string_view text, Span value, int character) {
    const bool quoted = text.substr(value.begin).starts_with('"');
    const auto past = [&](std::uint32_t at) {
        if (quoted && text[at] == '\\') return at + (text[at + 1] == 'u' ? 6U : 2U);
        do {
            ++at;
        } while (at < value.end && continues_a_character(text[at]));
        return at;
    };
    std::uint32_t at = value.begin + (quoted ? 1U : 0U);
    for (int skipped = 0; skipped < character && at < value.end; ++skipped) at = past(at);
    return at < value.end ? Span{at, std::min(past(at), value.end)} : value;
}

}  // namespace

const Json* value_at(const Json& root, std::string_view pointer) {
    const Reached reached = follow(root, pointer);
    return reached.whole ? reached.value : nullptr;
}

Span span_of(const Document& document, std::string_view pointer, Part part) {
    const Reached reached = follow(document.root, pointer);
    return part == Part::Key && reached.whole && reached.key ? *reached.key : reached.value->span();
}

Span span_of(const Document& document, const Diagnostic& diagnostic) {
    if (diagnostic.span) return *diagnostic.span;
    const Span span = span_of(document, diagnostic.pointer, diagnostic.part);
    if (!diagnostic.character || span.end > document.text.size()) return span;
    return character_within(document.text, span, *diagnostic.character);
}

Position position_of(const Document& document, const Diagnostic& diagnostic) {
    return Lines(document.text).position_at(span_of(document, diagnostic).begin);
}

std::string located_message(const Document& document, const Diagnostic& diagnostic) {
    const Position position = position_of(document, diagnostic);
    return fmt::format("{}:{}:{}: {}", printable(document.path), position.line, position.column, diagnostic.message);
}

void throw_if_errors(const Document& document, const Diagnostics& found) {
    for (const Diagnostics* diagnostics : {&document.diagnostics, &found}) {
        for (const Diagnostic& fault : *diagnostics) {
            if (fault.severity == Severity::Error) throw Error(located_message(document, fault), fault.help);
        }
    }
}

std::optional<Diagnostic> newer_format(const Json& root, std::string_view what, int newest) {
    if (root["format"].number() <= newest) return std::nullopt;
    return Diagnostic{.rule = rule_id::newer_format,
                      .pointer = "/format",
                      .message = fmt::format("this is {0} format {1}, and the newest {0} format that this deadfall "
                                             "reads is {2}",
                                             what, json_line(root["format"]), newest),
                      .help = "upgrade deadfall"};
}

}  // namespace deadfall
