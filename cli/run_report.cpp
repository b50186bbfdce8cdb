#include "cli/run_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/outputs.hpp"
#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"

namespace deadfall::cli {
namespace {

void print_json(const RunResult& result, const Json& ground) {
    Json report = Json::object({{"passed", result.passed()}});
    if (!ground.is_null()) report.set("ground", ground);
    Json& checks = report.set("checks", Json::list());
    for (const Check& check : result.checks) {
        checks.push(Json::object({{"name", check.name}, {"passed", check.passed}, {"found", check.found}}));
    }
    Json& events = report.set("events", Json::list());
    for (const Event& event : result.events) events.push(event_json(event));
    print(json_text(report));
}

void print_text(const RunResult& result) {
    std::vector<std::vector<std::string>> rows{{"time", "event", "details"}};
    for (const Event& event : result.events) {
        rows.push_back({fmt::format("{:.2f} s", seconds_in(event.tick)), event.type, event_details(event)});
    }
    if (!result.events.empty()) {
        print_table(rows);
        print_line();
    }
    std::size_t failed = 0;
    for (const Check& check : result.checks) {
        print_line(printable(fmt::format("{}  {}: {}", check.passed ? "ok  " : "FAIL", check.name, check.found)));
        failed += check.passed ? 0 : 1;
    }
    const std::string length = decimal(seconds_in(result.ticks)) + " s of game time";
    const std::string checks = counted(result.checks.size(), "check");
    if (result.checks.empty()) {
        print_line(fmt::format("Nothing to check in {}.", length));
    } else if (failed == 0) {
        print_line(fmt::format("Passed {} in {}.", checks, length));
    } else {
        print_line(fmt::format("Failed {} of {} in {}.", failed, checks, length));
    }
}

std::string snapshot_text(const Json& snapshot, const std::string& path) {
    std::string text = json_text(snapshot);
    if (text.size() <= limits::json_bytes) return text;
    throw Error(fmt::format("{}: the snapshot would take {} bytes, past the limit of {} MiB for reading it back",
                            printable(path), text.size(), limits::json_bytes >> 20U),
                "save at an earlier time");
}

Outputs run_outputs(const Arguments& arguments) {
    return {arguments, {{".png", Seal::PngChunk}, {".jsonl"}, {".json"}}};
}

}  // namespace

RunOptions run_options(const Arguments& arguments) {
    RunOptions options;
    if (const auto time_s = arguments.number("--save-at", 0, longest_run_s)) {
        // To the nearest tick, so that a time copied from the log means that event's tick.
        options.save_at = ticks_in(*time_s - tick_s / 2);
    }
    const std::vector<std::string>& outputs = arguments.texts("-o");
    const auto is_snapshot = [](const std::string& path) { return extension_of(path) == ".json"; };
    const bool wants_snapshot = std::any_of(outputs.begin(), outputs.end(), is_snapshot);
    if (options.save_at && !wants_snapshot) {
        throw Error("--save-at needs a file for the snapshot", "add -o snapshot.json");
    }
    if (!options.save_at && wants_snapshot) {
        throw Error("a .json output of simulate is a snapshot, which needs --save-at SECONDS",
                    "for the result as JSON use --format json, and for the log -o events.jsonl");
    }
    if (const auto path = arguments.text("--resume")) options.resume = read_json_file(*path);
    (void)run_outputs(arguments);
    return options;
}

void write_run_outputs(const Arguments& arguments, const RunResult& result,
                       const std::function<std::string()>& film_png) {
    if (arguments.has("--save-at") && !result.snapshot) {
        throw Error(fmt::format("--save-at {} is outside the run, which {}ends at {} s",
                                printable(arguments.required("--save-at")),
                                arguments.has("--resume") ? "starts at its snapshot and " : "",
                                decimal(seconds_in(result.ticks))),
                    "give a time within it");
    }
    for (const std::string& line : result.notes) note(line);
    Outputs outputs = run_outputs(arguments);
    for (const std::string& path : outputs.paths()) {
        const std::string extension = extension_of(path);
        if (extension == ".png") {
            outputs.add(path, film_png());
        } else if (extension == ".jsonl") {
            outputs.add(path, events_jsonl(result.events));
        } else if (result.snapshot) {
            outputs.add(path, snapshot_text(*result.snapshot, path));
        }
    }
    outputs.commit();
}

ExitCode print_run(const Arguments& arguments, const RunResult& result, const Json& ground) {
    if (format_from(arguments) == "json") {
        print_json(result, ground);
    } else {
        print_text(result);
    }
    return result.passed() ? ExitCode::Done : ExitCode::Failed;
}

}  // namespace deadfall::cli
