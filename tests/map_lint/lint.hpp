#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/byte_edit.hpp"
#include "tests/support/test.hpp"
#include "validators/battlefield/checks.hpp"

namespace deadfall::test {

using Lines = std::vector<std::string>;

// `base` with the top-level keys of `keys`, which is the inside of a JSON object.
inline std::string with_keys(std::string_view base, std::string_view keys) {
    Json root = json_of(base);
    const Json added = json_of("{" + std::string(keys) + "}");
    for (const JsonMember& member : added.members()) root.set(member.key, member.value);
    return json_text(root);
}

inline Diagnostics lint_map(const std::string& text) {
    Diagnostics found;
    (void)check_map_file(parse_json("no such folder/maps/map.json", text), {}, found);
    return found;
}

// "error rule /pointer" for each finding of `least` severity or more, sorted.
inline Lines lines_of(const Diagnostics& found, Severity least = Severity::Warning) {
    Lines lines;
    for (const Diagnostic& finding : found) {
        if (finding.severity < least) continue;
        lines.push_back(std::string(name_of(finding.severity)) + " " + std::string(finding.rule.name()) + " " +
                        finding.pointer);
    }
    std::sort(lines.begin(), lines.end());
    return lines;
}

// The message and help of every warning and error.
inline std::string words_of(const Diagnostics& found) {
    std::string words;
    for (const Diagnostic& finding : found) {
        if (finding.severity != Severity::Note) words += finding.message + "\n" + finding.help + "\n";
    }
    return words;
}

inline std::string with_fixes(const std::string& text, const Diagnostics& found) {
    const Document document = parse_json("map.json", text);
    std::vector<ByteEdit> edits;
    for (const Diagnostic& finding : found) {
        if (!finding.fix) continue;
        edits.push_back({span_of(document, finding.fix->pointer, finding.fix->part), finding.fix->replacement});
    }
    return apply_edits(text, edits);
}

// One mistake, and the one finding that it must give.
struct Mistake {
    std::string_view keys;
    std::string_view finding;  // as lines_of() has it; empty if the map is sound
    std::string_view says = {};
};

inline void check_finding(const Diagnostics& found, const Mistake& mistake) {
    INFO(mistake.keys << "\n" << words_of(found));
    CHECK(lines_of(found) == (mistake.finding.empty() ? Lines{} : Lines{std::string(mistake.finding)}));
    CHECK_THAT(words_of(found), Catch::Contains(std::string(mistake.says)));
}

inline void check_mistakes(std::string_view base, const std::vector<Mistake>& mistakes) {
    for (const Mistake& mistake : mistakes) check_finding(lint_map(with_keys(base, mistake.keys)), mistake);
}

}  // namespace deadfall::test
