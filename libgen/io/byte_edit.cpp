#include "libgen/io/byte_edit.hpp"

#include <algorithm>
#include <stdexcept>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

const Json& existing_value(const Document& document, std::string_view pointer) {
    const Json* value = value_at(document.root, pointer);
    if (value == nullptr) throw std::logic_error("an edit names no value: " + std::string(pointer));
    return *value;
}

// The blanks just before `offset`: a line ending and an indent, where the file gives each entry a line.
std::string_view gap_before(std::string_view text, std::size_t offset) {
    const std::size_t start = text.find_last_not_of(" \t\r\n", offset - 1) + 1;
    std::string_view gap = text.substr(start, offset - start);
    if (const std::size_t line = gap.rfind('\n'); line != std::string_view::npos) {
        gap.remove_prefix(line > 0 && gap[line - 1] == '\r' ? line - 1 : line);
    }
    return gap;
}

bool starts_a_line(std::string_view gap) { return gap.find('\n') != std::string_view::npos; }

// One level of the file's indentation, as its first key shows it.
std::string_view indent_step(const Document& document) {
    if (document.root.members().empty()) return {};
    const std::string_view gap = gap_before(document.text, document.root.members().front().key_span.begin);
    return gap.substr(std::min(gap.find_first_of(" \t"), gap.size()));
}

// A list of objects takes a line for each, in a file that has lines.
std::string laid_out(const Document& document, const Json& value, std::string_view gap) {
    if (!starts_a_line(gap) || !value.at(0).is_object()) return json_line(value);
    std::string text = "[";
    for (const Json& item : value.items()) {
        text.append(text.size() > 1 ? "," : "").append(gap).append(indent_step(document)).append(json_line(item));
    }
    return text.append(gap) + "]";
}

ByteEdit insert_at(std::uint32_t offset, std::string text) { return {{offset, offset}, std::move(text)}; }

}  // namespace

std::string apply_edits(std::string_view text, std::vector<ByteEdit> edits) {
    std::stable_sort(edits.begin(), edits.end(),
                     [](const ByteEdit& a, const ByteEdit& b) { return a.span.begin < b.span.begin; });
    std::string edited;
    std::size_t copied = 0;
    for (const ByteEdit& edit : edits) {
        if (edit.span.begin < copied) continue;
        edited.append(text.substr(copied, edit.span.begin - copied)).append(edit.replacement);
        copied = edit.span.end;
    }
    return edited.append(text.substr(copied));
}

ByteEdit append_item(const Document& document, std::string_view pointer, const Json& item) {
    const Json& list = existing_value(document, pointer);
    if (list.items().empty()) {
        const std::string_view gap = gap_before(document.text, span_of(document, pointer, Part::Key).begin);
        if (!starts_a_line(gap) || list.span().end - list.span().begin > 2) {
            return insert_at(list.span().begin + 1, json_line(item));
        }
        return {list.span(), laid_out(document, Json::list({item}), gap)};
    }
    const Span last = list.items().back().span();
    return insert_at(last.end, "," + std::string(gap_before(document.text, last.begin)) + json_line(item));
}

ByteEdit set_member(const Document& document, std::string_view pointer, std::string_view key, const Json& value) {
    const Json& object = existing_value(document, pointer);
    if (const Json* old = object.find(key)) return {old->span(), json_line(value)};
    const std::string lead = json_quoted(key) + ": ";
    if (object.members().empty()) return insert_at(object.span().begin + 1, lead + json_line(value));
    const JsonMember& last = object.members().back();
    const std::string_view gap = gap_before(document.text, last.key_span.begin);
    return insert_at(last.value.span().end, "," + std::string(gap) + lead + laid_out(document, value, gap));
}

}  // namespace deadfall
