#include <fmt/core.h>

#include <set>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "cli/outputs.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/file_kind.hpp"
#include "validators/baseline.hpp"
#include "validators/formats/formats.hpp"

namespace deadfall::cli {
namespace {

void check_flags(const Arguments& arguments) {
    if (arguments.has("--update-baseline") && !arguments.has("--baseline")) {
        throw Error("--update-baseline needs to know which file to write", "add --baseline FILE");
    }
    if (arguments.has("--diff") && format_from(arguments) != "text") {
        throw Error("--diff prints a diff, so it cannot be combined with --format");
    }
}

// Whether every file could be written. One that cannot does not hold up the others.
bool apply_fixes(const std::vector<FixedFile>& files, Force force) {
    bool all_written = true;
    for (const FixedFile& file : files) {
        try {
            save_edit(file.path, file.before, file.after, force);
            note(fmt::format("{}: {} applied", file.path, counted(file.fixes, "fix", "fixes")));
        } catch (const Error& error) {
            report_error(error.what(), error.help());
            all_written = false;
        }
    }
    return all_written;
}

// A fix is an edit of JSON, so a file in another form is left as it is.
void note_files_left_unfixed(const LintReport& report) {
    std::set<std::string> told;
    for (const Finding& finding : report.findings) {
        const std::string extension = extension_of(finding.file);
        if (extension == ".json" || !is_text_extension(extension) || !told.insert(finding.file).second) continue;
        note(fmt::format("{}: --fix does not change {}", finding.file,
                         extension == ".sheet" ? "a sheet; mend it in an editor" : "a Tiled map; mend it in Tiled"));
    }
}

void show_fixes(const std::vector<FixedFile>& files) {
    std::size_t fixes = 0;
    for (const FixedFile& file : files) {
        print(diff_of(file));
        fixes += file.fixes;
    }
    note(fmt::format("--fix would apply {} to {}", counted(fixes, "fix", "fixes"), counted(files.size(), "file")));
}

void update_baseline(const std::string& path, const LintReport& report, Force force) {
    const std::optional<Document> old = is_file(path) ? std::optional(read_json_file(path)) : std::nullopt;
    save_edit(path, old ? old->text : "", json_text(updated_baseline(path, old, report)), force);
    note("wrote " + path);
}

void print_report(const LintReport& report, const std::string& format, Severity failing) {
    if (format == "text") print(findings_as_text(report, wants_colour()));
    if (format == "json") print(findings_as_json(report));
    if (format == "sarif") print(findings_as_sarif(report));
    if (format == "junit") print(findings_as_junit(report, failing));
    if (format == "github") {
        print(findings_as_github(report));
        note(lint_summary(report));
    }
}

ExitCode validate(const Arguments& arguments) {
    check_flags(arguments);
    const std::vector<std::string>& paths = arguments.texts("PATH");
    const LintOptions options{ground_options_from(arguments), config_from(arguments)};
    const bool fixing = arguments.has("--fix") && !arguments.has("--diff");
    const bool fixes_failed = fixing && !apply_fixes(plan_fixes(paths, options), force_from(arguments));

    LintReport report = lint(paths, options);
    for (const Error& error : report.unreadable) report_error(error.what(), error.help());
    if (report.files.empty() && !report.unreadable.empty()) return ExitCode::CouldNotRun;
    require_something_checked(report);
    if (const auto baseline = arguments.text("--baseline")) {
        if (arguments.has("--update-baseline")) update_baseline(*baseline, report, force_from(arguments));
        apply_baseline(*baseline, report);
    }
    if (!arguments.has("--notes")) report.hide_notes();

    if (arguments.has("--fix") || arguments.has("--diff")) note_files_left_unfixed(report);

    const bool strict = arguments.has("--strict");
    if (arguments.has("--diff")) {
        show_fixes(plan_fixes(paths, options));
        note(lint_summary(report));
    } else {
        print_report(report, format_from(arguments), strict ? Severity::Warning : Severity::Error);
    }
    if (fixes_failed || !report.unreadable.empty()) return ExitCode::CouldNotRun;
    const bool failed = report.count(Severity::Error) > 0 || (strict && report.count(Severity::Warning) > 0);
    return failed ? ExitCode::Failed : ExitCode::Done;
}

ExitCode run_validate(const Arguments& arguments) {
    ExitCode code = ExitCode::Done;
    with_jobs(jobs_from(arguments), [&] { code = validate(arguments); });
    return code;
}

}  // namespace

Command validate_command() {
    return {.name = "validate",
            .summary = "Lint dungeons, battlefield maps, missions, scenarios and recipes",
            .options = with_ground_options({
                {.name = "PATH", .help = "Files, or folders to search", .repeats = true, .required = true},
                {.name = "--format",
                 .value = "FORMAT",
                 .help = "How to print the findings",
                 .choices = {"text", "json", "github", "sarif", "junit"}},
                {.name = "--strict", .help = "Fail on warnings too"},
                {.name = "--notes", .help = "Show notes too"},
                {.name = "--fix", .help = "Apply the safe fixes, and leave every other byte alone"},
                {.name = "--diff", .help = "Show what --fix would change, and change nothing"},
                {.name = "--baseline", .value = "FILE", .help = "Leave out the findings that this file accepts"},
                {.name = "--update-baseline", .help = "Write today's findings to the --baseline file"},
                config_option(),
                {.name = "--force", .help = "Let --fix and --update-baseline change a file that is read-only"},
                jobs_option(),
            }),
            .examples = {"deadfall validate maps/ missions/", "deadfall validate maps/gorge.json --diff",
                         "deadfall validate . --strict --baseline baseline.json --format github"},
            .run = run_validate};
}

}  // namespace deadfall::cli
