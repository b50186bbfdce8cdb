#include "validators/baseline.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/rule_ids.hpp"
#include "validators/file_rules.hpp"

namespace deadfall {
namespace {

constexpr int baseline_format = 1;

// How many findings there are of each file, rule and anchor.
using Accepted = std::map<std::array<std::string, 3>, std::int64_t>;

Accepted read_baseline(const Document& document) {
    Diagnostics faults;
    if (auto refusal = newer_format(document.root, "baseline", baseline_format)) faults.push_back(*refusal);
    check_shape(document.root, baseline_shape(), Dialect::Ours, faults);
    throw_if_errors(document, faults);
    Accepted accepted;
    for (const Fields& entry : Fields(document.root, baseline_shape()).objects("findings")) {
        accepted[{entry.text("file"), entry.text("rule"), entry.text("at")}] += entry.integer("count");
    }
    return accepted;
}

// Each checked file as the baseline names it, so that the working folder does not matter.
std::map<std::string, std::string> names_from(const std::string& path, const LintReport& report) {
    std::map<std::string, std::string> names;
    for (const std::string& file : report.paths()) names[file] = path_from(path, file);
    return names;
}

// Accepting a file that could not be read would accept whatever is done to it later.
bool can_be_accepted(const Diagnostic& found) {
    const std::array unread{rule_id::syntax,    rule_id::past_limit,        rule_id::newer_format,
                            rule_id::tiled_map, rule_id::dungeon_too_large, not_checked.id};
    return found.severity != Severity::Note && std::ranges::count(unread, found.rule) == 0;
}

}  // namespace

const Shape& baseline_shape() {
    using shape::required;
    static const Shape baseline = shape::object({
        required("kind", shape::choice({"baseline"}, true), "What kind of file this is."),
        required("format", shape::integer(1, baseline_format), "The version of the format."),
        required("findings",
                 shape::list(shape::object({
                     required("file", shape::text(), "Relative to the baseline."),
                     required("rule", shape::text(), "The rule's id."),
                     required("at", shape::text(), "A JSON pointer, with an id or a hash in place of each index."),
                     {"count", shape::integer(1), "How many such findings are accepted.", 1},
                 })),
                 "The findings that are accepted."),
    });
    return baseline;
}

void apply_baseline(const std::string& path, LintReport& report) {
    if (!is_file(path)) throw Error(path + ": there is no such baseline", "write it with --update-baseline");
    Accepted accepted = read_baseline(read_json_file(path));
    const auto names = names_from(path, report);
    std::vector<Finding> fresh;
    for (Finding& finding : report.findings) {
        if (accepted[{names.at(finding.file), std::string(finding.diagnostic.rule.name()), finding.anchor}]-- > 0) {
            ++report.baselined;
        } else {
            fresh.push_back(std::move(finding));
        }
    }
    report.findings = std::move(fresh);
}

Json updated_baseline(const std::string& path, const std::optional<Document>& old, const LintReport& report) {
    const auto names = names_from(path, report);
    std::set<std::string> checked;
    for (const auto& [file, name] : names) checked.insert(name);

    Accepted accepted = old ? read_baseline(*old) : Accepted();
    std::erase_if(accepted, [&](const auto& entry) {
        return checked.contains(entry.first[0]) || !is_file(beside(path, entry.first[0]));
    });
    for (const Finding& finding : report.findings) {
        if (can_be_accepted(finding.diagnostic))
            ++accepted[{names.at(finding.file), std::string(finding.diagnostic.rule.name()), finding.anchor}];
    }
    Json findings = Json::list();
    for (const auto& [key, count] : accepted) {
        Json& entry = findings.push(Json::object({{"file", key[0]}, {"rule", key[1]}, {"at", key[2]}}));
        if (count > 1) entry.set("count", count);
    }
    return Json::object({{"kind", "baseline"}, {"format", baseline_format}, {"findings", findings}});
}

}  // namespace deadfall
