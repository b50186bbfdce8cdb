#include "validators/lint.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/generate/dungeon/handmade_room.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/folders.hpp"
#include "validators/check_file.hpp"
#include "validators/file_rules.hpp"
#include "validators/fixes.hpp"
#include "validators/targets.hpp"

namespace deadfall {
namespace {

struct FileResult {
    bool skipped = false;
    std::optional<Error> unreadable;
    std::vector<Finding> findings;
    std::vector<RelatedFindings> related;
    std::optional<Document> mission;  // one that waits to see whether its map's check covers it
    std::optional<Document>
        startless;                   // a dungeon with no start, which waits to see whether a recipe names it as a room
    std::vector<std::string> rooms;  // the canonical paths of the sheets that a recipe names
};

std::vector<Finding> settled_findings(const OpenedFile& file, const LintTarget& target, Diagnostics found) {
    target.config->apply(target.path, found);
    drop_unsafe_fixes(file, target.named, found);
    return findings_in(file.document, std::move(found));
}

// A recipe names hand-made rooms under `handmade`, in its flow and in the settings of each floor.
void add_named_rooms(const Json& settings, const std::string& recipe_path, std::vector<std::string>& rooms) {
    if (settings["sheet"].is_text()) rooms.push_back(canonical_path(beside(recipe_path, settings["sheet"].text())));
    for (const Json& item : settings.items()) add_named_rooms(item, recipe_path, rooms);
    for (const JsonMember& member : settings.members()) add_named_rooms(member.value, recipe_path, rooms);
}

FileResult check_target(const LintTarget& target, const LintRun& run) {
    FileResult result;
    OpenedFile file{.document = {.path = target.path}};
    Diagnostics found;
    try {
        file = target.named ? open_input(target.path, run.ground) : open_file(target.path);
        const bool is_not_ours = file.is_foreign || (file.document.parsed && !has_rules(file.kind));
        if (!target.named && is_not_ours) return {.skipped = true};
        if (file.kind == FileKind::Mission) return {.mission = std::move(file.document)};
        if (file.kind == FileKind::Dungeon && file.document.parsed && !file.document.root.has("start")) {
            return {.startless = std::move(file.document)};
        }
        if (file.kind == FileKind::DungeonRecipe) add_named_rooms(file.document.root, target.path, result.rooms);
        result.related = check_file(file, run, found);
    } catch (const FileTooLarge& error) {
        report(found, past_limit, "", error.what(), "split the file, or leave it out in .deadfall.json");
    } catch (const Error& error) {
        return {.unreadable = error};
    }
    result.findings = settled_findings(file, target, std::move(found));
    return result;
}

// A hand-made room needs no `?`, and then only a recipe can tell it from a dungeon that lacks its start.
void check_startless(const std::vector<LintTarget>& targets, const LintRun& run, std::vector<FileResult>& results) {
    std::set<std::string> rooms;
    for (const FileResult& result : results) rooms.insert(result.rooms.begin(), result.rooms.end());
    parallel_for(targets.size(), [&](std::size_t index) {
        FileResult& result = results[index];
        if (!result.startless) return;
        const OpenedFile file{FileKind::Dungeon, std::move(*result.startless)};
        Diagnostics found;
        try {
            if (rooms.contains(canonical_path(file.document.path))) {
                found = file.document.diagnostics;
                check_handmade_room(file.document, found);
            } else {
                check_file(file, run, found);
            }
        } catch (const Error& error) {
            result.unreadable = error;
        }
        result.findings = settled_findings(file, targets[index], std::move(found));
    });
}

// A mission whose map was checked too has been checked with it, so that no ground is built twice.
void check_missions(const std::vector<LintTarget>& targets, const LintRun& run, std::vector<FileResult>& results) {
    std::map<std::string, const Diagnostics*> with_map;
    for (const FileResult& result : results) {
        for (const RelatedFindings& related : result.related) {
            if (related.complete) with_map[canonical_path(related.document.path)] = &related.diagnostics;
        }
    }
    parallel_for(targets.size(), [&](std::size_t index) {
        FileResult& result = results[index];
        if (!result.mission) return;
        const OpenedFile file{FileKind::Mission, std::move(*result.mission)};
        Diagnostics found;
        if (const auto done = with_map.find(canonical_path(file.document.path)); done != with_map.end()) {
            found = file.document.diagnostics;
            found.insert(found.end(), done->second->begin(), done->second->end());
        } else {
            check_file(file, run, found);
        }
        result.findings = settled_findings(file, targets[index], std::move(found));
    });
}

using FindingsByPath = std::map<std::string, std::vector<Finding>>;

// `skipped` holds the canonical paths of other programs' files.
void report_unchecked(const LintTargets& targets, const std::set<std::string>& skipped, LintConfigs& configs,
                      FindingsByPath& findings) {
    const auto add = [&](const std::string& path, std::string message, std::string help) {
        Diagnostics found;
        report(found, not_checked, "", std::move(message), std::move(help));
        configs.of(path).apply(path, found);
        findings[path] = findings_in({.path = path}, std::move(found));
    };
    for (const std::string& link : targets.broken_links) {
        add(link, "this link leads nowhere, so whatever it stood for was not checked", "mend the link, or remove it");
    }
    for (const auto& [folder, files] : targets.by_folder) {
        const bool all_skipped =
            std::ranges::all_of(files, [&](const std::string& file) { return skipped.contains(file); });
        if (!all_skipped || configs.of(folder).ignores(folder)) continue;
        add(folder, "this folder holds no file that deadfall checks", "name the folder that holds the maps");
    }
}

}  // namespace

std::size_t LintReport::count(Severity severity) const {
    return static_cast<std::size_t>(std::count_if(findings.begin(), findings.end(), [&](const Finding& finding) {
        return finding.diagnostic.severity == severity;
    }));
}

std::vector<std::string> LintReport::paths() const {
    std::set<std::string> all(files.begin(), files.end());
    for (const Finding& finding : findings) all.insert(finding.file);
    return {all.begin(), all.end()};
}

void LintReport::hide_notes() {
    hidden_notes +=
        std::erase_if(findings, [](const Finding& finding) { return finding.diagnostic.severity == Severity::Note; });
}

LintReport lint(const std::vector<std::string>& paths, const LintOptions& options) {
    LintReport report;
    LintConfigs configs(options.config);
    const LintTargets found_targets = find_targets(paths, configs);
    const std::vector<LintTarget>& targets = found_targets.files;
    report.ignored = found_targets.ignored.size();
    report.unreadable = found_targets.unreadable;
    std::vector<FileResult> results(targets.size());
    const LintRun run = run_of(options, configs);
    parallel_for(targets.size(), [&](std::size_t index) { results[index] = check_target(targets[index], run); });
    check_missions(targets, run, results);
    check_startless(targets, run, results);

    std::set<std::string> seen;
    for (const LintTarget& target : targets) seen.insert(canonical_path(target.path));
    std::set<std::string> skipped;
    FindingsByPath by_file;
    for (std::size_t index = 0; index < targets.size(); ++index) {
        FileResult& result = results[index];
        if (result.skipped) skipped.insert(canonical_path(targets[index].path));
        if (result.unreadable) report.unreadable.push_back(*result.unreadable);
        if (!result.skipped && !result.unreadable) by_file[targets[index].path] = std::move(result.findings);
        for (auto& [mission, found, complete] : result.related) {
            const LintConfig& config = configs.of(mission.path);
            if (!seen.insert(canonical_path(mission.path)).second || config.ignores(mission.path)) continue;
            found.insert(found.end(), mission.diagnostics.begin(), mission.diagnostics.end());
            config.apply(mission.path, found);
            // Nobody named this mission, so --fix will not open it.
            for (Diagnostic& fault : found) fault.fix.reset();
            by_file[mission.path] = findings_in(mission, std::move(found));
        }
    }
    report.skipped = skipped.size();
    for (const auto& [file, findings] : by_file) report.files.push_back(file);
    report_unchecked(found_targets, skipped, configs, by_file);
    for (auto& [file, findings] : by_file) {
        std::move(findings.begin(), findings.end(), std::back_inserter(report.findings));
    }
    return report;
}

void require_something_checked(const LintReport& report) {
    if (!report.files.empty()) return;
    std::vector<std::string> causes;
    if (report.skipped > 0) causes.push_back(counted(report.skipped, "file") + " of no kind that deadfall checks");
    if (report.ignored > 0) causes.push_back(counted(report.ignored, "file") + " that .deadfall.json ignores");
    throw Error("nothing was checked: " + (causes.empty() ? "found no .json, .sheet, .tmj or .tmx file"
                                                          : "found only " + listed(causes, "and")),
                "name the files, or the folders that hold them; folders whose names start with a dot are not searched");
}

}  // namespace deadfall
