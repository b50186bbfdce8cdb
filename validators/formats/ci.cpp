// The formats that CI systems show by themselves: GitHub's workflow commands, and JUnit XML.
#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "validators/formats/formats.hpp"

namespace deadfall {
namespace {

// `reserved` holds the characters that would end this part of a workflow command.
std::string command_escaped(std::string_view text, std::string_view reserved) {
    std::string safe;
    for (const char letter : printable(text)) {
        const bool ends_it = reserved.find(letter) != std::string_view::npos;
        safe += ends_it ? fmt::format("%{:02X}", static_cast<unsigned char>(letter)) : std::string(1, letter);
    }
    return safe;
}

std::string junit_case(const Finding& finding, bool fails) {
    const Diagnostic& found = finding.diagnostic;
    const std::string file = markup_escaped(finding.file);
    const std::string place = fmt::format("{}:{}", finding.start.line, finding.start.column);
    const std::string body =
        fmt::format("{}:{}: {}\nhelp: {}", file, place, markup_escaped(headline_of(found)), markup_escaped(found.help));
    const std::string outcome = fails ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                                                    name_of(found.severity), markup_escaped(found.message), body)
                                      : "<system-out>" + body + "</system-out>";
    return fmt::format(R"(    <testcase name="{} at {}" classname="{}" file="{}" line="{}">{}</testcase>)"
                       "\n",
                       found.rule.name(), place, file, file, finding.start.line, outcome);
}

}  // namespace

std::vector<const Finding*> gravest_first(const LintReport& report) {
    std::vector<const Finding*> ordered;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        for (const Finding& finding : report.findings) {
            if (finding.diagnostic.severity == severity) ordered.push_back(&finding);
        }
    }
    return ordered;
}

std::string findings_as_github(const LintReport& report) {
    std::string commands;
    for (const Finding* finding : gravest_first(report)) {
        const Diagnostic& found = finding->diagnostic;
        // The log shows a command's message alone, so the message repeats the place and the rule.
        const std::string message =
            fmt::format("{}:{}:{}: {}", finding->file, finding->start.line, finding->start.column, headline_of(found));
        commands += fmt::format("::{} file={},line={},col={},endColumn={},title={}::{}{}\n",
                                found.severity == Severity::Note ? "notice" : name_of(found.severity),
                                command_escaped(finding->file, "%:,"), finding->start.line, finding->start.column,
                                finding->end_column, found.rule.name(), command_escaped(message, "%"),
                                found.help.empty() ? "" : "%0Ahelp: " + command_escaped(found.help, "%"));
    }
    return commands;
}

std::string findings_as_junit(const LintReport& report, Severity failing) {
    std::string suites;
    std::size_t all_tests = 0;
    std::size_t all_failures = 0;
    auto finding = report.findings.begin();
    for (const std::string& file : report.paths()) {
        std::string cases;
        std::size_t tests = 0;
        std::size_t failures = 0;
        for (; finding != report.findings.end() && finding->file == file; ++finding, ++tests) {
            const bool fails = finding->diagnostic.severity >= failing;
            if (fails) ++failures;
            cases += junit_case(*finding, fails);
        }
        if (tests == 0) {
            cases = fmt::format("    <testcase name=\"no findings\" classname=\"{}\"/>\n", markup_escaped(file));
            tests = 1;
        }
        suites += fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\">\n{}  </testsuite>\n",
                              markup_escaped(file), tests, failures, cases);
        all_tests += tests;
        all_failures += failures;
    }
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"deadfall\" tests=\"{}\" failures=\"{}\">\n"
        "{}</testsuites>\n",
        all_tests, all_failures, suites);
}

}  // namespace deadfall
