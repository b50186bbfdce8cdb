// What `diff` prints.
#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/io/markdown.hpp"
#include "validators/formats/formats.hpp"
#include "validators/map_diff.hpp"

namespace deadfall {
namespace {

struct DiffSection {
    std::string_view title;
    std::vector<std::string> lines;
};

// Only those that have something in them.
std::vector<DiffSection> sections_of(const MapDiff& diff) {
    std::vector<DiffSection> sections{{"Changes"}, {"Effects"}, {"New findings"}, {"Findings that are gone"}};
    for (const Change& change : diff.changes) sections[0].lines.push_back(change.text);
    for (const Effect& effect : diff.effects) sections[1].lines.push_back(effect.text);
    for (const Finding& finding : diff.new_findings) {
        sections[2].lines.push_back(fmt::format("{}:{}:{}: {}", finding.file, finding.start.line, finding.start.column,
                                                headline_of(finding.diagnostic)));
    }
    for (const Finding& finding : diff.gone_findings) sections[3].lines.push_back(headline_of(finding.diagnostic));
    std::erase_if(sections, [](const DiffSection& section) { return section.lines.empty(); });
    return sections;
}

std::string diff_summary(const MapDiff& diff) {
    const std::string findings =
        fmt::format("{} and {} gone", counted(diff.new_findings.size(), "new finding"), diff.gone_findings.size());
    if (diff.not_compared) return findings + "; the maps were not compared, since one does not load";
    return fmt::format("{}, {}, {}", counted(diff.changes.size(), "change"), counted(diff.effects.size(), "effect"),
                       findings);
}

Json findings_json(const std::vector<Finding>& findings) {
    Json list = Json::list();
    for (const Finding& finding : findings) list.push(finding_json(finding));
    return list;
}

}  // namespace

std::string diff_as_text(const MapDiff& diff) {
    std::string text;
    for (const DiffSection& section : sections_of(diff)) {
        text += fmt::format("{}\n", section.title);
        // The dash also keeps a user's text from starting a line, where a CI log could take it for a command.
        for (const std::string& line : section.lines) text += fmt::format("  - {}\n", printable(line));
        text += "\n";
    }
    return text + diff_summary(diff) + "\n";
}

std::string diff_as_markdown(const MapDiff& diff) {
    // GitHub refuses a comment of over 65,536 characters.
    constexpr std::size_t most_lines = 60;
    std::string page = fmt::format("### {}\n\n**{}**\n", markdown_escaped(diff.name), diff_summary(diff));
    for (const DiffSection& section : sections_of(diff)) {
        page += fmt::format("\n#### {}\n\n", section.title);
        for (std::size_t index = 0; index < std::min(section.lines.size(), most_lines); ++index) {
            page += fmt::format("{}. {}\n", index + 1, markdown_with_code(section.lines[index]));
        }
        if (section.lines.size() > most_lines)
            page += fmt::format("\nAnd {} more, which `--format text` lists.\n", section.lines.size() - most_lines);
    }
    return page;
}

std::string diff_as_json(const MapDiff& diff) {
    Json changes = Json::list();
    for (const Change& change : diff.changes) {
        changes.push(
            Json::object({{"change", name_of(change.kind)}, {"pointer", change.pointer}, {"text", change.text}}));
    }
    Json effects = Json::list();
    for (const Effect& effect : diff.effects) {
        effects.push(Json::object({{"metric", effect.metric},
                                   {"subject", effect.subject},
                                   {"old", effect.old_value},
                                   {"new", effect.new_value},
                                   {"text", effect.text}}));
    }
    return json_text(Json::object({{"compared", !diff.not_compared},
                                   {"changes", changes},
                                   {"effects", effects},
                                   {"findings", Json::object({{"new", findings_json(diff.new_findings)},
                                                              {"gone", findings_json(diff.gone_findings)}})}}));
}

const Shape& diff_output_shape() {
    using shape::required;
    static const Field text = required("text", shape::text(), "In words. The wording may change.");
    static const Shape& findings = findings_shape().field("findings").shape;
    static const Shape report = shape::object({
        required("compared", shape::boolean(),
                 "False if one of the maps does not load, so that only findings are given."),
        required(
            "changes",
            shape::list(shape::object(
                {required("change", shape::choice({"added", "removed", "moved", "edited"}), "What happened to it."),
                 required("pointer", shape::text(), "Into NEW, or into OLD for a removal."), text})),
            "What differs between the two maps."),
        required(
            "effects",
            shape::list(shape::object(
                {required("metric", shape::text(), "As `stats` or `simulate` names it."),
                 required("subject", shape::any(), "A trap's id or a seat's player_id, or null for the whole map."),
                 required("old", shape::any(), "Null where the old map has no such figure."),
                 required("new", shape::any(), "Null where the new map has no such figure."), text})),
            "The figures that differ."),
        required("findings",
                 shape::object({required("new", findings, "In NEW and its missions."),
                                required("gone", findings, "In OLD and its missions.")}),
                 "The errors and warnings that only one of the two has."),
    });
    return report;
}

}  // namespace deadfall
