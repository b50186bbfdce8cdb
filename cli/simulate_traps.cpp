#include "cli/simulate_traps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "cli/run_report.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/film.hpp"
#include "libgen/load/mission.hpp"
#include "libgen/sim/rockfall/film.hpp"
#include "libgen/sim/rockfall/play.hpp"
#include "libgen/trial/trap_report.hpp"

namespace deadfall::cli {
namespace {

using Reports = std::vector<TrapReport>;

std::vector<std::size_t> chosen_traps(const Arguments& arguments, const LoadedBattlefield& loaded) {
    const auto wanted = arguments.text("--trap");
    std::vector<std::size_t> chosen;
    std::vector<std::string_view> ids;
    for (const Trap& trap : loaded.battlefield.traps) {
        if (!wanted || trap.id == trimmed(*wanted)) chosen.push_back(ids.size());
        ids.push_back(trap.id);
    }
    if (wanted && chosen.empty()) {
        const auto guess = closest(*wanted, ids);
        throw Error(fmt::format("{} has no trap {}", printable(loaded.document.path), ticked(*wanted)),
                    guess ? "did you mean " + ticked(*guess) + "?" : "without --trap, all of them are listed");
    }
    return chosen;
}

// The one that the designer most needs to see.
const TrapReport& trap_to_film(const Reports& reports) {
    const auto failing = std::find_if(reports.begin(), reports.end(), [](const TrapReport& it) { return it.fails(); });
    const TrapReport& report = failing != reports.end() ? *failing : reports.front();
    if (reports.size() > 1) note("the film is of " + ticked(report.trap.id) + "; choose another with --trap");
    return report;
}

// One trap's run, or each trap's in turn, with `trial` to tell them apart.
RunResult first_runs(const Ground& ground, const Reports& reports, const RunOptions& options) {
    RunResult all;
    for (const TrapReport& report : reports) {
        RunResult run = play(ground, report.trial.scenario, options);
        for (Event& event : run.events) {
            event.fields.set("trial", report.trap.id);
            all.events.push_back(std::move(event));
        }
        all.ticks = run.ticks;
        all.snapshot = std::move(run.snapshot);
    }
    return all;
}

void write_outputs(const Arguments& arguments, const Battlefield& battlefield, const Reports& reports,
                   const RunOptions& options) {
    if (arguments.texts("-o").empty() && !options.resume) return;
    if (reports.empty()) throw Error("the map has no traps or hill caches, so there is no run to write");
    if ((options.save_at || options.resume) && reports.size() > 1) {
        throw Error("a snapshot is of one trap's run, and this map has " + counted(reports.size(), "trap"),
                    "choose one with --trap ID");
    }
    write_run_outputs(arguments, first_runs(battlefield.ground, reports, options), [&] {
        const TrapReport& report = trap_to_film(reports);
        RockfallFilm film = record_film(battlefield.ground, report.trial.scenario);
        if (!report.reason.empty()) film.frames.back().caption += ". Why: " + report.reason;
        return png_of(film_of(battlefield, film));
    });
}

std::string percent(double share) { return share > 0 && share < 0.005 ? "<1%" : decimal(100 * share, 0) + "%"; }

std::vector<std::string> row_of(const TrapReport& report, const MapFrame& frame) {
    const MapPoint at = frame.to_map(report.trap.release);
    const ColumnLoss& loss = report.loss;
    std::string remark = report.reason;
    if (!report.approximate.empty()) {
        remark += fmt::format("{}(the ground is approximate near {})", remark.empty() ? "" : " ", report.approximate);
    }
    return {report.trap.id,
            fmt::format("({}, {})", decimal(at.x, 1), decimal(at.z, 1)),
            std::string(name_of(report.trap.trigger)),
            std::string(name_of(report.reach.verdict)),
            percent(report.reach.share),
            percent(loss.mean),
            loss.most > 0 ? percent(loss.least) + " to " + percent(loss.most) : "",
            decimal(loss.soldiers_killed, 1),
            remark};
}

void print_text(const Battlefield& battlefield, const Reports& reports) {
    print_line("ground: " + printable(ground_summary(battlefield.ground)));
    if (reports.empty()) {
        print_line("No traps and no hill caches.");
        return;
    }
    std::vector<std::vector<std::string>> rows{
        {"trap", "at", "trigger", "verdict", "reach", "loss", "spread", "dead", "why"}};
    for (const TrapReport& report : reports) rows.push_back(row_of(report, battlefield.map.frame));
    print_line();
    print_table(rows);
    const auto with = [&](Verdict verdict) {
        return std::count_if(reports.begin(), reports.end(),
                             [&](const TrapReport& report) { return report.reach.verdict == verdict; });
    };
    print_line();
    print_line(fmt::format(
        "hits {}, weak {}, misses {}; losses are of {} swordsman troops over {} runs; positions are in {} coordinates",
        with(Verdict::Hits), with(Verdict::Weak), with(Verdict::Misses), column_troops, column_runs,
        name_of(battlefield.map.frame.system)));
}

ExitCode check_traps(const Arguments& arguments, const LoadedBattlefield& loaded, const MissionFile* mission) {
    const RunOptions options = run_options(arguments);

    const Battlefield& battlefield = loaded.battlefield;
    const std::vector<std::size_t> chosen = chosen_traps(arguments, loaded);
    Reports reports(chosen.size());
    parallel_for(chosen.size(), [&](std::size_t index) {
        reports[index] = report_on_trap(battlefield, chosen[index], mission != nullptr ? &mission->mission : nullptr);
    });
    write_outputs(arguments, battlefield, reports, options);

    const bool passed = std::none_of(reports.begin(), reports.end(), [](const TrapReport& it) { return it.fails(); });
    if (arguments.text("--format") == "json") {
        Json traps = Json::list();
        for (const TrapReport& report : reports) traps.push(trap_report_json(report));
        print(json_text(
            Json::object({{"passed", passed}, {"ground", ground_json(battlefield.ground)}, {"traps", traps}})));
    } else {
        print_text(battlefield, reports);
    }
    return passed ? ExitCode::Done : ExitCode::Failed;
}

// The game drops such an entry with one line in its log, and the table would simply lack it.
void warn_of_dropped_traps(const LoadedBattlefield& loaded) {
    const BattlefieldMap& map = loaded.battlefield.map;
    const std::size_t dropped = map.source["rockfall_traps"].items().size() - map.traps.size();
    if (dropped == 0) return;
    warn(fmt::format("{}: the game drops {} of `rockfall_traps`; `deadfall validate` says why", loaded.document.path,
                     counted(dropped, "entry", "entries")));
}

void warn_of_unknown_traps(const MissionFile& file, const Battlefield& battlefield) {
    Diagnostics found;
    for (const TrapRelease& release : file.mission.releases) {
        const auto named = [&](const Trap& trap) { return trap.id == release.trap_id; };
        if (std::any_of(battlefield.traps.begin(), battlefield.traps.end(), named)) continue;
        found.push_back({.severity = Severity::Warning,
                         .pointer = release.pointer,
                         .message = "the map has no trap " + ticked(release.trap_id) + ", so this releases nothing"});
    }
    warn_of(file.document, found);
}

}  // namespace

ExitCode simulate_map(const Arguments& arguments, OpenedFile file) {
    const LoadedBattlefield loaded = open_battlefield(std::move(file), arguments);
    warn_of_dropped_traps(loaded);
    return check_traps(arguments, loaded, nullptr);
}

ExitCode simulate_mission(const Arguments& arguments, Document file) {
    const MissionFile mission = load_mission(std::move(file));
    const LoadedBattlefield loaded = open_battlefield(require_mission_map(mission), arguments);
    warn_of_dropped_traps(loaded);
    warn_of_unknown_traps(mission, loaded.battlefield);
    return check_traps(arguments, loaded, &mission);
}

}  // namespace deadfall::cli
