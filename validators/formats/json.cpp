// The two formats that are JSON: ours, and SARIF 2.1.0.
#include <fmt/core.h>

#include <map>

#include "libgen/core/rng.hpp"
#include "libgen/core/version.hpp"
#include "validators/catalogue.hpp"
#include "validators/formats/formats.hpp"

namespace deadfall {
namespace {

std::string uri_of(std::string_view path) {
    constexpr std::string_view plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const char byte : path) {
        uri += plain.find(byte) != std::string_view::npos ? std::string(1, byte)
                                                          : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    return uri;
}

Json sarif_text(std::string_view text) { return Json::object({{"text", text}}); }

Json sarif_rule(const Rule& rule) {
    return Json::object({{"id", rule.id.name()},
                         {"shortDescription", sarif_text(rule.summary)},
                         {"fullDescription", sarif_text(rule.why)},
                         {"help", sarif_text(explanation_of(rule))},
                         {"defaultConfiguration", Json::object({{"level", name_of(rule.severity)}})}});
}

Json sarif_result(const Finding& finding) {
    const Diagnostic& found = finding.diagnostic;
    const Json region = Json::object(
        {{"startLine", finding.start.line}, {"startColumn", finding.start.column}, {"endColumn", finding.end_column}});
    const Json place =
        Json::object({{"artifactLocation", Json::object({{"uri", uri_of(finding.file)}})}, {"region", region}});
    const std::string fingerprint =
        fmt::format("{:016x}", stable_hash(std::string(found.rule.name()) + finding.anchor));
    return Json::object({{"ruleId", found.rule.name()},
                         {"level", name_of(found.severity)},
                         {"message", sarif_text(found.message + (found.help.empty() ? "" : "\nhelp: " + found.help))},
                         {"locations", Json::list({Json::object({{"physicalLocation", place}})})},
                         {"partialFingerprints", Json::object({{"anchor/v1", fingerprint}})}});
}

}  // namespace

const Shape& findings_shape() {
    using shape::required;
    static const Shape count = shape::integer(0);
    static const Shape finding = shape::object({
        required("file", shape::text(), "As it was named or found."),
        required("line", shape::integer(1), "From 1."),
        required("column", shape::integer(1), "From 1, in code points."),
        required("pointer", shape::text(), "The value concerned, by RFC 6901."),
        required("rule", shape::text(), "The rule's id."),
        required("severity", shape::choice({"error", "warning", "note"}), "After .deadfall.json has had its say."),
        required("message", shape::text(), "What is wrong. The wording may change."),
        required("help", shape::text(), "How to mend it. The wording may change."),
        required("lowered", shape::boolean(), "Always false."),
    });
    static const Shape report = shape::object({
        required("files", count, "Files checked."),
        required("errors", count, "Errors among the findings."),
        required("warnings", count, "Warnings among the findings."),
        required("skipped", count, "JSON files and Tiled maps in folders that are not deadfall's to check."),
        required("baselined", count, "Findings left out because the baseline accepts them."),
        required("findings", shape::list(finding), "By file, then by place. Notes only with --notes."),
    });
    return report;
}

Json finding_json(const Finding& finding) {
    const Diagnostic& found = finding.diagnostic;
    return Json::object({{"file", finding.file},
                         {"line", finding.start.line},
                         {"column", finding.start.column},
                         {"pointer", found.pointer},
                         {"rule", found.rule.name()},
                         {"severity", name_of(found.severity)},
                         {"message", found.message},
                         {"help", found.help},
                         {"lowered", false}});
}

std::string findings_as_json(const LintReport& report) {
    Json root = Json::object({{"files", report.files.size()},
                              {"errors", report.count(Severity::Error)},
                              {"warnings", report.count(Severity::Warning)},
                              {"skipped", report.skipped},
                              {"baselined", report.baselined}});
    Json& findings = root.set("findings", Json::list());
    for (const Finding& finding : report.findings) findings.push(finding_json(finding));
    return json_text(root);
}

std::string findings_as_sarif(const LintReport& report) {
    std::map<std::string_view, const Rule*> raised;
    Json results = Json::list();
    for (const Finding* finding : gravest_first(report)) {
        if (const Rule* rule = find_rule(finding->diagnostic.rule.name())) raised[rule->id.name()] = rule;
        results.push(sarif_result(*finding));
    }
    Json driver = Json::object({{"name", "deadfall"}, {"version", program_version()}});
    Json& rules = driver.set("rules", Json::list());
    for (const auto& [id, rule] : raised) rules.push(sarif_rule(*rule));

    Json run = Json::object({{"tool", Json::object({{"driver", driver}})}, {"columnKind", "unicodeCodePoints"}});
    run.set("results", std::move(results));
    Json log = Json::object({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}});
    log.set("runs", Json::list()).push(std::move(run));
    return json_text(log);
}

}  // namespace deadfall
