#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/outputs.hpp"
#include "cli/recipe_options.hpp"
#include "cli/sweep_outputs.hpp"
#include "libgen/io/files.hpp"
#include "libgen/sweep/merge.hpp"
#include "validators/check_seed.hpp"

namespace deadfall::cli {
namespace {

// Shards hold figures alone, so the maps in a report are made again from the recipe that they record.
std::vector<SweepSubject> subjects_again(const Sweep& sweep, const std::string& path) {
    try {
        if (sweep.generator != generator_version) throw Error(fmt::format("they are of generator {}", sweep.generator));
        std::vector<SweepSubject> subjects;
        for (const SweepRun& run : sweep.runs) {
            const Recipe recipe =
                resolve_recipe(recipe_format_of(sweep.kind->name), parse_json(path, json_text(run.recipe)));
            subjects.push_back(sweep_subject(*sweep.kind, recipe));
            if (subjects.back().recipe != run.recipe) throw Error("a file that the recipe names has changed");
        }
        return subjects;
    } catch (const Error& error) {
        warn(fmt::format("the maps cannot be made again, so the report has no pictures of them: {}", error.what()));
        return {};
    }
}

ExitCode run_merge(const Arguments& arguments) {
    const std::vector<std::string>& shards = arguments.texts("SWEEP");
    for (const std::string& path : arguments.texts("-o")) {
        if (extension_of(path) != ".csv") continue;
        throw Error("a shard's JSON holds no row for each seed, so merge cannot write CSV",
                    "give each shard -o shard-I.csv, and join those in order");
    }
    const Sweep sweep = merge_shards(shards);
    const Yardsticks yardsticks = yardsticks_from(arguments, *sweep.kind);
    Outputs outputs(arguments, sweep_formats());
    const auto subjects = wants_pictures(outputs) ? subjects_again(sweep, shards.front()) : std::vector<SweepSubject>();
    return report_sweep(sweep, subjects, yardsticks, outputs);
}

}  // namespace

Command merge_command() {
    return {.name = "merge",
            .summary = "Join the shards of a sweep into the result that one machine would give",
            .options = with_yardstick_options({
                {.name = "SWEEP", .help = "The JSON of every shard", .repeats = true, .required = true},
                {.name = "-o", .value = "FILE", .help = "Write .json, .md, .html or .png; - is JSON", .repeats = true},
            }),
            .examples = {"deadfall merge shard-*.json -o sweep.json -o report.html",
                         "deadfall merge shard-*.json --expect 'vent_share=0.38..0.42'"},
            .run = run_merge};
}

}  // namespace deadfall::cli
