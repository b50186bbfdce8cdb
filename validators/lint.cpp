#include "validators/lint.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "libgen/core/parallel.hpp"
#include "libgen/io/byte_edit.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/folders.hpp"
#include "validators/check_file.hpp"
#include "validators/config.hpp"
#include "validators/file_rules.hpp"

namespace deadfall {
namespace {

// Reads each .deadfall.json once. Several threads may ask at once.
class Configs {
public:
    explicit Configs(std::string chosen) : chosen_(std::move(chosen)) {}

    const LintConfig& of(const std::string& file) {
        const std::string path = chosen_.empty() ? nearest_lint_config(beside(file, ".")).value_or("") : chosen_;
        const std::scoped_lock lock(mutex_);
        if (!by_path_.contains(path)) by_path_[path] = path.empty() ? LintConfig() : LintConfig(path);
        return by_path_[path];
    }

private:
    std::string chosen_;
    std::mutex mutex_;
    std::map<std::string, LintConfig> by_path_;
};

LintRun run_of(const LintOptions& options, Configs& configs) {
    return {options.ground, [&configs](const std::string& path) { return configs.of(path).rules_off(path); }};
}

struct Target {
    std::string path;
    bool named = false;  // on the command line, rather than found in a folder
    const LintConfig* config = nullptr;
};

std::vector<Target> targets_of(const std::vector<std::string>& paths, Configs& configs, LintReport& report) {
    std::vector<Target> found;
    for (const std::string& path : paths) {
        if (!is_folder(path)) found.push_back({path, true});
    }
    for (const std::string& path : paths) {
        try {
            for (const std::string& file : is_folder(path) ? files_under(path) : std::vector<std::string>()) {
                if (extension_of(file) == ".json" || extension_of(file) == ".sheet") found.push_back({file});
            }
        } catch (const Error& error) {
            report.unreadable.push_back(error);
        }
    }
    std::vector<Target> targets;
    std::set<std::string> seen;
    for (Target& target : found) {
        if (!seen.insert(canonical_path(target.path)).second) continue;
        target.config = &configs.of(target.path);
        if (target.config->ignores(target.path)) {
            ++report.ignored;
        } else {
            targets.push_back(std::move(target));
        }
    }
    return targets;
}

struct Outcome {
    bool skipped = false;
    std::optional<Error> unreadable;
    std::vector<Finding> findings;
    std::vector<RelatedFindings> related;
    std::optional<Document> mission;  // one that waits to see whether its map's check covers it
};

Outcome check_target(const Target& target, const LintRun& run) {
    Outcome outcome;
    OpenedFile file{.document = {.path = target.path}};
    Diagnostics found;
    try {
        file = target.named ? open_input(target.path, run.ground) : open_file(target.path);
        if (!target.named && file.document.parsed && !has_rules(file.kind)) return {.skipped = true};
        if (file.kind == FileKind::Mission) return {.mission = std::move(file.document)};
        outcome.related = check_file(file, run, found);
    } catch (const FileTooLarge& error) {
        report(found, past_limit, "", error.what(), "split the file, or leave it out in .deadfall.json");
    } catch (const Error& error) {
        return {.unreadable = error};
    }
    target.config->apply(target.path, found);
    outcome.findings = findings_in(file.document, std::move(found));
    return outcome;
}

// A mission whose map was checked too has been checked with it, so that no ground is built twice.
void check_missions(const std::vector<Target>& targets, const LintRun& run, std::vector<Outcome>& outcomes) {
    std::map<std::string, const Diagnostics*> with_map;
    for (const Outcome& outcome : outcomes) {
        for (const RelatedFindings& related : outcome.related) {
            if (related.complete) with_map[canonical_path(related.document.path)] = &related.diagnostics;
        }
    }
    parallel_for(targets.size(), [&](std::size_t index) {
        Outcome& outcome = outcomes[index];
        if (!outcome.mission) return;
        const OpenedFile file{FileKind::Mission, std::move(*outcome.mission)};
        Diagnostics found;
        if (const auto done = with_map.find(canonical_path(file.document.path)); done != with_map.end()) {
            found = file.document.diagnostics;
            found.insert(found.end(), done->second->begin(), done->second->end());
        } else {
            check_file(file, run, found);
        }
        targets[index].config->apply(file.document.path, found);
        outcome.findings = findings_in(file.document, std::move(found));
    });
}

// One fix can bring the next to light, as when a mended key turns out to hold a mistyped value.
FixedFile fix_target(const Target& target, const LintRun& run) {
    constexpr int most_passes = 8;
    OpenedFile file = open_file(target.path);
    FixedFile fixed{target.path, file.document.text, file.document.text};
    // A fix is JSON source text, which has no place in a sheet.
    if (!has_rules(file.kind) || !parse_json(target.path, fixed.before).parsed) return fixed;
    for (int pass = 0; pass < most_passes; ++pass) {
        Diagnostics found;
        check_file(file, run, found);
        target.config->apply(target.path, found);
        std::vector<ByteEdit> edits;
        for (const Diagnostic& fault : found) {
            if (!fault.fix || value_at(file.document.root, fault.fix->pointer) == nullptr) continue;
            edits.push_back({span_of(file.document, fault.fix->pointer, fault.fix->part), fault.fix->replacement});
        }
        file.document = parse_json(target.path, apply_edits(fixed.after, edits));
        if (!file.document.parsed || file.document.text == fixed.after) break;
        fixed.after = file.document.text;
        fixed.fixes += edits.size();
    }
    return fixed;
}

}  // namespace

std::size_t LintReport::count(Severity severity) const {
    return static_cast<std::size_t>(std::count_if(findings.begin(), findings.end(), [&](const Finding& finding) {
        return finding.diagnostic.severity == severity;
    }));
}

void LintReport::hide_notes() {
    hidden_notes +=
        std::erase_if(findings, [](const Finding& finding) { return finding.diagnostic.severity == Severity::Note; });
}

LintReport lint(const std::vector<std::string>& paths, const LintOptions& options) {
    LintReport report;
    Configs configs(options.config);
    const std::vector<Target> targets = targets_of(paths, configs, report);
    std::vector<Outcome> outcomes(targets.size());
    const LintRun run = run_of(options, configs);
    parallel_for(targets.size(), [&](std::size_t index) { outcomes[index] = check_target(targets[index], run); });
    check_missions(targets, run, outcomes);

    std::set<std::string> seen;
    for (const Target& target : targets) seen.insert(canonical_path(target.path));
    std::map<std::string, std::vector<Finding>> by_file;
    for (std::size_t index = 0; index < targets.size(); ++index) {
        Outcome& outcome = outcomes[index];
        if (outcome.skipped) ++report.skipped;
        if (outcome.unreadable) report.unreadable.push_back(*outcome.unreadable);
        if (!outcome.skipped && !outcome.unreadable) by_file[targets[index].path] = std::move(outcome.findings);
        for (auto& [mission, found, complete] : outcome.related) {
            const LintConfig& config = configs.of(mission.path);
            if (!seen.insert(canonical_path(mission.path)).second || config.ignores(mission.path)) continue;
            found.insert(found.end(), mission.diagnostics.begin(), mission.diagnostics.end());
            config.apply(mission.path, found);
            by_file[mission.path] = findings_in(mission, std::move(found));
        }
    }
    for (auto& [file, findings] : by_file) {
        report.files.push_back(file);
        std::move(findings.begin(), findings.end(), std::back_inserter(report.findings));
    }
    return report;
}

std::vector<FixedFile> plan_fixes(const std::vector<std::string>& paths, const LintOptions& options) {
    LintReport unused;
    Configs configs(options.config);
    const std::vector<Target> targets = targets_of(paths, configs, unused);
    const LintRun run = run_of(options, configs);
    std::vector<FixedFile> files(targets.size());
    parallel_for(targets.size(), [&](std::size_t index) {
        try {
            files[index] = fix_target(targets[index], run);
        } catch (const Error&) {
            // lint() reports a file that cannot be read.
            files[index] = {};
        }
    });
    std::erase_if(files, [](const FixedFile& file) { return file.fixes == 0; });
    return files;
}

}  // namespace deadfall
