#include "cli/simulate_traps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "cli/run_report.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/film.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/load/mission.hpp"
#include "libgen/sim/rockfall/film.hpp"
#include "libgen/sim/rockfall/play.hpp"
#include "libgen/trial/assessment_json.hpp"
#include "validators/battlefield/reading.hpp"

namespace deadfall::cli {
namespace {

using Assessments = std::vector<TrapAssessment>;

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
const TrapAssessment& trap_to_film(const Assessments& traps) {
    const auto failing = std::find_if(traps.begin(), traps.end(), [](const TrapAssessment& it) { return it.fails(); });
    const TrapAssessment& assessed = failing != traps.end() ? *failing : traps.front();
    if (traps.size() > 1) note("the film is of " + ticked(assessed.trap.id) + "; choose another with --trap");
    return assessed;
}

// One trap's run, or each trap's in turn, with `trial` to tell them apart.
RunResult first_runs(const Playfield& field, const Assessments& traps, const RunOptions& options) {
    RunResult all;
    for (const TrapAssessment& assessed : traps) {
        RunResult run = play(field, assessed.trial.scenario, options);
        for (Event& event : run.events) {
            event.fields.set("trial", assessed.trap.id);
            all.events.push_back(std::move(event));
        }
        all.ticks = run.ticks;
        all.snapshot = std::move(run.snapshot);
        all.notes = std::move(run.notes);
    }
    return all;
}

void write_outputs(const Arguments& arguments, const Battlefield& battlefield, const Playfield& field,
                   const Assessments& traps, const RunOptions& options) {
    if (arguments.texts("-o").empty() && !options.resume) return;
    if (traps.empty()) throw Error("the map has no traps or hill caches, so there is no run to write");
    if ((options.save_at || options.resume) && traps.size() > 1) {
        throw Error("a snapshot is of one trap's run, and this map has " + counted(traps.size(), "trap"),
                    "choose one with --trap ID");
    }
    write_run_outputs(arguments, first_runs(field, traps, options), [&] {
        const TrapAssessment& assessed = trap_to_film(traps);
        RockfallFilm film = record_film(field, assessed.trial.scenario);
        if (!assessed.reason.empty()) film.frames.back().caption += ". Why: " + assessed.reason;
        return png_of(film_of(battlefield, film));
    });
}

std::vector<std::string> row_of(const TrapAssessment& assessed, const MapFrame& frame) {
    const MapPoint at = frame.to_map(assessed.trap.release);
    const ColumnLoss& loss = assessed.loss;
    return {assessed.trap.id,
            fmt::format("({}, {})", decimal(at.x, 1), decimal(at.z, 1)),
            std::string(name_of(assessed.trap.trigger)),
            std::string(name_of(assessed.verdict)),
            percent_text(assessed.reach.share),
            percent_text(assessed.hurt_share()),
            percent_text(loss.mean),
            loss.most > 0 ? percent_text(loss.least) + " to " + percent_text(loss.most) : "",
            decimal(loss.soldiers_killed, 1),
            assessed.reason};
}

void print_text(const Battlefield& battlefield, const Assessments& traps) {
    print_line("ground: " + printable(ground_summary(battlefield.ground)));
    if (traps.empty()) {
        print_line("No traps and no hill caches.");
        return;
    }
    std::vector<std::vector<std::string>> rows{
        {"trap", "at", "trigger", "verdict", "reach", "hurts", "loss", "range", "dead", "why"}};
    for (const TrapAssessment& assessed : traps) rows.push_back(row_of(assessed, battlefield.map.frame));
    print_line();
    print_table(rows);
    const auto with = [&](Verdict verdict) {
        return std::count_if(traps.begin(), traps.end(),
                             [&](const TrapAssessment& assessed) { return assessed.verdict == verdict; });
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
    Assessments traps(chosen.size());
    std::optional<Match> match;
    const MissionCast cast = mission != nullptr ? cast_of(match.emplace(battlefield, mission->mission)) : MissionCast{};
    const Playfield field = match ? Playfield(battlefield, match->navigation) : Playfield(battlefield);
    parallel_for(chosen.size(), [&](std::size_t index) {
        traps[index] =
            assess_trap(field, battlefield.traps[chosen[index]], Rigour::Figures, mission != nullptr ? &cast : nullptr);
        RockfallScenario& scenario = traps[index].trial.scenario;
        scenario.setup.frame = battlefield.map.frame;
        scenario.title = battlefield.map.name + ": " + scenario.title;
    });
    write_outputs(arguments, battlefield, field, traps, options);

    const bool passed = std::none_of(traps.begin(), traps.end(), [](const TrapAssessment& it) { return it.fails(); });
    if (format_from(arguments) == "json") {
        Json items = Json::list();
        for (const TrapAssessment& assessed : traps) items.push(assessment_json(assessed));
        print(json_text(
            Json::object({{"passed", passed}, {"ground", ground_json(battlefield.ground)}, {"traps", items}})));
    } else {
        print_text(battlefield, traps);
    }
    return passed ? ExitCode::Done : ExitCode::Failed;
}

// The results are of the file as the game reads it, which is not what its author meant. `found` holds any faults that
// reading it has shown already.
void warn_of_replaced_values(const Document& file, const Shape& shape, Diagnostics found) {
    Diagnostics general;
    check_shape(file.root, shape, Dialect::Game, general);
    name_mistaken_keys(file.root, general);
    // A key that is left out, or a size that the game merely clamps, is no slip of the author's.
    std::erase_if(general, [](const Diagnostic& fault) {
        return fault.rule == rule_id::missing_key ||
               (fault.rule == rule_id::out_of_range && !fault.pointer.starts_with("/rockfall_traps"));
    });
    Diagnostics faults;
    merge_findings(std::move(general), std::move(found), faults);
    std::erase_if(faults, [](const Diagnostic& fault) { return fault.severity == Severity::Note; });
    if (faults.empty()) return;
    warn(fmt::format("{}{}. It is played as the game reads it; `deadfall validate {}` says more",
                     located_message(file, faults.front()),
                     faults.size() > 1 ? " (and " + counted(faults.size() - 1, "more such fault") + ")" : "",
                     shell_quoted(file.path)));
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

void warn_of_misread_map(const LoadedBattlefield& loaded) {
    const BattlefieldMap& map = loaded.battlefield.map;
    if (!loaded.bare) warn_of_replaced_values(loaded.document, map.game->map_shape(), map.trap_faults);
}

ExitCode simulate_map(const Arguments& arguments, OpenedFile file) {
    const LoadedBattlefield loaded = open_battlefield(std::move(file), arguments);
    warn_of_misread_map(loaded);
    return check_traps(arguments, loaded, nullptr);
}

ExitCode simulate_mission(const Arguments& arguments, Document file) {
    const MissionFile mission = load_mission(std::move(file));
    const LoadedBattlefield loaded = open_battlefield(require_mission_map(mission), arguments);
    warn_of_misread_map(loaded);
    warn_of_replaced_values(mission.document, mission.mission.game->mission_shape(), {});
    warn_of_unknown_traps(mission, loaded.battlefield);
    return check_traps(arguments, loaded, &mission);
}

}  // namespace deadfall::cli
