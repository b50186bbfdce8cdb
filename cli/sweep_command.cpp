#include <fmt/core.h>

#include <set>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/outputs.hpp"
#include "cli/recipe_options.hpp"
#include "cli/sweep_outputs.hpp"
#include "cli/sweep_progress.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/safe_file.hpp"
#include "libgen/io/system.hpp"
#include "libgen/sweep/reports.hpp"
#include "validators/check_seed.hpp"

namespace deadfall::cli {
namespace {

constexpr std::int64_t most_shards = 1'000'000;
constexpr std::int64_t most_first_matches = 100'000;
constexpr std::size_t most_varied_values = 16;

// Two whole numbers with `separator` between them, the first no greater than the second.
std::optional<std::pair<std::int64_t, std::int64_t>> rising_pair(std::string_view text, std::string_view separator) {
    const std::size_t at = text.find(separator);
    if (at == std::string_view::npos) return std::nullopt;
    const auto first = parse_integer(text.substr(0, at));
    const auto second = parse_integer(text.substr(at + separator.size()));
    if (!first || !second || *first > *second) return std::nullopt;
    return std::pair(*first, *second);
}

SeedRange range_from(const std::string& text) {
    const auto ends = rising_pair(text, "..");
    if (ends && ends->first >= 0 && static_cast<Seed>(ends->second) <= limits::largest_seed) {
        return {static_cast<Seed>(ends->first), static_cast<Seed>(ends->second)};
    }
    throw Error(
        "--seeds cannot be " + ticked(text),
        fmt::format("give the first and last seed, as in 1..1000; seeds run from 0 to {}", limits::largest_seed));
}

Shard shard_from(const std::string& text) {
    const auto parts = rising_pair(text, "/");
    if (parts && parts->first >= 1 && parts->second <= most_shards) return {parts->first, parts->second};
    throw Error("--shard cannot be " + ticked(text),
                fmt::format("give I/N, as in 2/8, with I from 1 to N and N at most {}", most_shards));
}

// Commas within brackets belong to a value: "[1,2],[2,4]" is two values.
std::vector<std::string> varied_values(std::string_view text) {
    std::vector<std::string> values(1);
    int depth = 0;
    for (const char letter : text) {
        if (letter == '[' || letter == '{') ++depth;
        if (letter == ']' || letter == '}') --depth;
        if (letter == ',' && depth == 0) {
            values.emplace_back();
        } else {
            values.back() += letter;
        }
    }
    if (values.size() > most_varied_values) {
        throw Error(fmt::format("--vary has {} values, past the limit of {}", values.size(), most_varied_values));
    }
    return values;
}

Sweep sweep_from(const Arguments& arguments) {
    Sweep sweep{.kind = &sweep_kind(arguments.required("KIND")),
                .range = range_from(arguments.required("--seeds")),
                .first_matches = arguments.integer("--first", 1, most_first_matches)};
    if (const auto shard = arguments.text("--shard")) sweep.shard = shard_from(*shard);
    for (const std::string& text : arguments.texts("--where"))
        sweep.where.push_back(parse_condition(text, *sweep.kind));
    if (sweep.first_matches && sweep.where.empty()) throw Error("--first counts matches, so it needs --where");
    if (sweep.first_matches && sweep.shard) {
        throw Error("--first cannot be sharded, since no shard knows what the others have found",
                    "leave it out: `merge` lists the lowest matches first");
    }
    return sweep;
}

// Adds a run to the sweep for each recipe.
std::vector<SweepSubject> subjects_from(const Arguments& arguments, Sweep& sweep) {
    std::vector<std::string> values{""};
    if (const auto vary = arguments.text("--vary")) {
        const RecipeSetting setting = parse_recipe_setting(*vary);
        sweep.varied_key = setting.key;
        values = varied_values(setting.value);
    }
    std::vector<SweepSubject> subjects;
    std::set<std::string> told;
    const auto tell = [&](const std::vector<std::string>& lines, const auto& say) {
        for (const std::string& line : lines) {
            if (told.insert(line).second) say(line);
        }
    };
    for (const std::string& value : values) {
        RecipeRequest request = recipe_request(arguments);
        if (!sweep.varied_key.empty()) request.settings.push_back({sweep.varied_key, value});
        subjects.push_back(sweep_subject(*sweep.kind, resolve_recipe(recipe_format_of(sweep.kind->name), request)));
        tell(subjects.back().warnings, warn);
        tell(subjects.back().notes, note);
        sweep.runs.push_back({value, recipe_flags(request), subjects.back().recipe});
    }
    return subjects;
}

void run_with_progress(Sweep& sweep, std::span<const SweepSubject> subjects, Outputs& outputs) {
    std::vector<ByteSink> tables;
    for (const std::string& path : outputs.paths()) {
        if (extension_of(path) == ".csv") tables.emplace_back(outputs.open(path))(csv_heading(sweep));
    }
    SweepProgress progress(static_cast<double>(sweep.seed_count()) * static_cast<double>(subjects.size()));
    const auto on_row = [&](const SweepRow& row) {
        for (const ByteSink& table : tables) table(csv_row(sweep, row));
        progress.count_one();
    };
    run_sweep(sweep, subjects, {on_row, os::was_interrupted});
}

ExitCode run_sweep_command(const Arguments& arguments) {
    Sweep sweep = sweep_from(arguments);
    const std::vector<SweepSubject> subjects = subjects_from(arguments, sweep);
    const Yardsticks yardsticks = yardsticks_from(arguments, *sweep.kind);
    std::vector<OutputFormat> formats = sweep_formats();
    formats.insert(formats.begin(), {".csv"});
    Outputs outputs(arguments, formats);
    for (const std::string& path : outputs.paths()) {
        // A folder that cannot be written to should not come to light after an hour's work.
        if (path != "-") const SafeFile trial(path);
    }

    ExitCode code = ExitCode::Done;
    os::catch_interrupts();
    with_jobs(jobs_from(arguments), [&] {
        run_with_progress(sweep, subjects, outputs);
        code = report_sweep(sweep, subjects, yardsticks, outputs);
    });
    if (sweep.partial) os::end_as_interrupted();
    return code;
}

}  // namespace

Command sweep_command() {
    std::vector<Option> options{
        {.name = "KIND", .help = "What to generate", .required = true, .choices = {"dungeon", "battlefield"}},
        {.name = "--seeds", .value = "A..B", .help = "The first and last seed", .required = true}};
    for (const Option& option : recipe_options()) options.push_back(option);
    options.insert(
        options.end(),
        {{.name = "--vary", .value = "KEY=A,B,...", .help = "Run the same seeds at each value of one recipe key"},
         {.name = "--where", .value = "METRIC>=N", .help = "List the seeds that meet this", .repeats = true},
         {.name = "--first", .value = "N", .help = "Stop at this many matches"},
         {.name = "--shard", .value = "I/N", .help = "Run one of N parts of the range, for `merge` to join"},
         jobs_option(),
         {.name = "-o", .value = "FILE", .help = "Write .json, .csv, .md, .html or .png; - is JSON", .repeats = true}});
    return {.name = "sweep",
            .summary = "Generate and lint every seed of a range, and report or search the results",
            .options = with_yardstick_options(options),
            .examples = {"deadfall sweep dungeon --seeds 1..10000 -o report.html",
                         "deadfall sweep dungeon --seeds 1..100000 --where 'ambushes>=2' --first 5",
                         "deadfall sweep dungeon --seeds 1..2000 --vary ducts.vent_chance=0.2,0.4,0.6",
                         "deadfall sweep battlefield --seeds 1..1000 --shard 1/4 -o shard-1.json"},
            .run = run_sweep_command};
}

}  // namespace deadfall::cli
