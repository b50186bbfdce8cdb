#include "libgen/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "validators/formats/formats.hpp"

namespace deadfall {
namespace {

constexpr std::size_t most_unfolded = 8;
constexpr std::size_t shown_when_folded = 2;
constexpr std::size_t most_lines_listed = 10;

class TextReport {
public:
    explicit TextReport(bool colour) : colour_(colour) {}

    void add(const Finding& finding) {
        const Diagnostic& found = finding.diagnostic;
        const std::string number = std::to_string(finding.start.line);
        const std::string margin(number.size(), ' ');
        text_ +=
            fmt::format("{}: {}: {}\n", place_of(finding), label_of(found), painted("1", printable(found.message)));
        if (!finding.excerpt.text.empty()) {
            text_ += fmt::format(" {} {}\n", painted("34", number + " |"), finding.excerpt.text);
            text_ += fmt::format(" {} {}{}\n", painted("34", margin + " |"), std::string(finding.excerpt.indent, ' '),
                                 painted(colour_of(found.severity), std::string(finding.excerpt.width, '^')));
        }
        if (!found.help.empty())
            text_ += fmt::format(" {} {} {}\n", margin, painted("36", "= help:"), printable(found.help));
        text_ += '\n';
    }

    void add_folded(std::span<const Finding* const> rest) {
        std::vector<std::string> lines;
        for (const Finding* finding : rest) {
            const std::string line = std::to_string(finding->start.line);
            if (lines.size() == most_lines_listed) lines.emplace_back("...");
            if (lines.size() < most_lines_listed && (lines.empty() || lines.back() != line)) lines.push_back(line);
        }
        text_ += fmt::format("{}: {}: {} more like these, on {} {}; --format json lists them all\n\n",
                             place_of(*rest.front()), label_of(rest.front()->diagnostic), rest.size(),
                             lines.size() == 1 ? "line" : "lines", joined(lines, ", "));
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    static std::string_view colour_of(Severity severity) {
        if (severity == Severity::Note) return "1;36";
        return severity == Severity::Error ? "1;31" : "1;33";
    }

    [[nodiscard]] std::string painted(std::string_view code, const std::string& words) const {
        return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", code, words) : words;
    }

    [[nodiscard]] std::string label_of(const Diagnostic& found) const {
        return painted(colour_of(found.severity), fmt::format("{}[{}]", name_of(found.severity), found.rule.name()));
    }

    static std::string place_of(const Finding& finding) {
        // In a CI log, a line that starts with :: is a command.
        return fmt::format("{}{}:{}:{}", trimmed(finding.file).starts_with("::") ? "./" : "", printable(finding.file),
                           finding.start.line, finding.start.column);
    }

    bool colour_;
    std::string text_;
};

}  // namespace

std::string headline_of(const Diagnostic& diagnostic) {
    return fmt::format("{}[{}]: {}", name_of(diagnostic.severity), diagnostic.rule.name(), diagnostic.message);
}

std::string findings_as_text(const LintReport& report, bool colour) {
    using Group = std::tuple<std::string_view, std::string_view, Severity>;
    const auto group_of = [](const Finding& finding) {
        return Group{finding.file, finding.diagnostic.rule.name(), finding.diagnostic.severity};
    };
    std::map<Group, std::vector<const Finding*>> groups;
    for (const Finding& finding : report.findings) groups[group_of(finding)].push_back(&finding);

    TextReport page(colour);
    for (const Finding& finding : report.findings) {
        const std::span<const Finding* const> group = groups[group_of(finding)];
        if (group.size() <= most_unfolded || &finding < group[shown_when_folded]) {
            page.add(finding);
        } else if (&finding == group[shown_when_folded]) {
            page.add_folded(group.subspan(shown_when_folded));
        }
    }
    return page.text() + lint_summary(report) + "\n";
}

std::string lint_summary(const LintReport& report) {
    std::size_t fixable = 0;
    for (const Finding& finding : report.findings) {
        if (finding.diagnostic.fix) ++fixable;
    }
    std::vector<std::string> counts{counted(report.count(Severity::Error), "error"),
                                    counted(report.count(Severity::Warning), "warning")};
    if (report.count(Severity::Note) > 0) counts.push_back(counted(report.count(Severity::Note), "note"));

    std::vector<std::string> clauses{listed(counts, "and") + " in " + counted(report.files.size(), "file")};
    const auto mention = [&](std::size_t count, std::string_view what, std::string_view rest) {
        if (count > 0) clauses.push_back(fmt::format("{} {}", counted(count, what), rest));
    };
    mention(fixable, "finding", "that --fix can mend");
    mention(report.baselined, "finding", "in the baseline");
    mention(report.hidden_notes, "note", "that --notes shows");
    mention(report.skipped, "other file", "skipped");
    mention(report.ignored, "file", "ignored");
    mention(report.unreadable.size(), "path", "unreadable");
    return joined(clauses, "; ");
}

}  // namespace deadfall
