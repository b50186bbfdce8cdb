#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "cli/map_outputs.hpp"
#include "cli/recipe_options.hpp"
#include "cli/sweep_progress.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/metrics.hpp"
#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/generate/dungeon/refill.hpp"
#include "libgen/generate/dungeon/reroll.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/load/game.hpp"
#include "libgen/load/mission.hpp"
#include "libgen/sweep/seed_search.hpp"
#include "validators/check_seed.hpp"
#include "validators/dungeon/checks.hpp"

namespace deadfall::cli {
namespace {

constexpr std::uint64_t picked_seeds = 1'000'000'000;  // few enough to read out and type again

void refuse_flag(const Arguments& arguments, std::string_view flag, std::string_view why) {
    if (arguments.has(flag)) throw Error(fmt::format("{} {}", flag, why), "leave it out");
}

std::optional<std::uint64_t> given_seed(const Arguments& arguments) {
    return arguments.integer("--seed", 0, static_cast<std::int64_t>(limits::largest_seed));
}

std::uint64_t choose_seed(const Arguments& arguments) {
    if (const auto seed = given_seed(arguments)) return *seed;
    const std::uint64_t seed = std::random_device()() % picked_seeds;
    note(fmt::format("picked seed {}", seed));
    return seed;
}

// With --where the search starts at --seed, and gives nothing if no seed matches.
template <typename Generator>
std::optional<std::uint64_t> find_seed(const Arguments& arguments, const Generator& generator) {
    if (!arguments.has("--where")) return choose_seed(arguments);
    const SweepKind& kind = sweep_kind(arguments.required("KIND"));
    const SeedRange range = search_range(kind, given_seed(arguments).value_or(0));
    const SeedSearch search = [&] {
        SweepProgress progress(static_cast<double>(range.last - range.first + 1));
        return search_seeds(kind, sweep_subject(generator), arguments.texts("--where"), range,
                            [&] { progress.count_one(); });
    }();
    if (search.why_none) report_error(search.why_none->what(), search.why_none->help());
    return search.match;
}

// A seed that gives no map has failed, as it would in a sweep: the command itself could run.
template <typename Generator>
auto try_seed(const Generator& generator, std::uint64_t seed) -> std::optional<decltype(generator.generate(seed))> {
    try {
        return generator.generate(seed);
    } catch (const Error& error) {
        report_error(error.what(), error.help());
        return std::nullopt;
    }
}

void name_default_outputs(const Arguments& arguments, std::uint64_t seed, MapOutputs& outputs) {
    if (!outputs.paths.empty()) return;
    for (const std::string_view extension : {"json", "obj", "png"}) {
        outputs.paths.push_back(fmt::format("{}-{}.{}", arguments.required("KIND"), seed, extension));
    }
}

// Standard output holds either a map or its summary.
void tell(const MapOutputs& outputs, std::uint64_t seed, const std::vector<std::string>& facts) {
    const std::string line = fmt::format("seed {}: {}", seed, joined(facts, ", "));
    if (outputs.prints_map()) return note(line);
    print_line(line);
}

std::vector<std::string> facts_of(const Dungeon& dungeon) {
    const std::vector<std::int64_t> values = measure_dungeon(dungeon);
    const auto count = [&](std::string_view metric, std::string_view singular) {
        std::size_t index = 0;
        while (dungeon_metrics()[index].name != metric) ++index;
        return counted(static_cast<std::size_t>(values[index]), singular, metric);
    };
    return {fmt::format("{} of {} x {}", count("floors", "floor"), dungeon.width(), dungeon.depth()),
            count("rooms", "room"),
            count("loops", "loop"),
            count("locks", "lock"),
            count("packs", "pack"),
            count("ducts", "duct"),
            count("vents", "vent"),
            count("ambushes", "ambush")};
}

void save(const Dungeon& dungeon, const MapOutputs& outputs, std::uint64_t seed, const Document* made_from = nullptr) {
    write_map_outputs({.dungeon = &dungeon, .made_from = made_from}, outputs);
    tell(outputs, seed, facts_of(dungeon));
}

ExitCode generate_dungeon(const Arguments& arguments, const Recipe& recipe) {
    const DungeonGenerator generator(recipe);
    for (const std::string& line : generator.warnings()) warn(line);
    MapOutputs outputs = map_outputs_from(arguments);
    check_map_outputs(outputs, MapKinds::Dungeons);
    const std::optional<std::uint64_t> seed = find_seed(arguments, generator);
    if (!seed) return ExitCode::Failed;
    name_default_outputs(arguments, *seed, outputs);
    const std::optional<Dungeon> dungeon = try_seed(generator, *seed);
    if (!dungeon) return ExitCode::Failed;
    for (const std::string& line : generator.shortfalls(*dungeon)) warn(line);
    save(*dungeon, outputs, *seed);
    return ExitCode::Done;
}

// The generator proves only the floors that it lays itself.
bool passes_lint(const Dungeon& dungeon, const std::string& path) {
    Diagnostics found;
    check_dungeon(dungeon, found);
    const auto error = std::ranges::find(found, Severity::Error, &Diagnostic::severity);
    if (error == found.end()) return true;
    report_error(fmt::format("{}: {} [{}]", path, error->message, error->rule.name()),
                 fmt::format("nothing was written; `deadfall validate {}` shows each fault", shell_quoted(path)));
    return false;
}

ExitCode refill(const Arguments& arguments, const Recipe& recipe, const DungeonFile& from,
                std::span<const Stage> stages) {
    const Dungeon& given = from.dungeon;
    const Json& recorded = given.generator["seed"];
    const bool keeps_seed = recorded.is_number() && !arguments.has("--seed");
    const std::uint64_t seed = keeps_seed ? static_cast<std::uint64_t>(recorded.integer()) : choose_seed(arguments);
    MapOutputs outputs = map_outputs_from(arguments);
    name_default_outputs(arguments, seed, outputs);
    check_map_outputs(outputs, MapKinds::Dungeons);
    const Dungeon dungeon = refill_dungeon(given, recipe, seed, stages);
    if (!passes_lint(dungeon, arguments.required("--from"))) return ExitCode::Failed;
    for (const std::string& line : refill_warnings(dungeon, recipe, stages)) warn(line);
    save(dungeon, outputs, seed, &from.document);
    return ExitCode::Done;
}

// The map file that --mission's `map_path` is to name.
std::string mission_map_among(const MapOutputs& outputs) {
    const auto is_map = [](const std::string& path) { return extension_of(path) == ".json"; };
    const auto map = std::ranges::find_if(outputs.paths, is_map);
    if (map == outputs.paths.end())
        throw Error("--mission needs a map file for the mission to name", "add -o FILE.json");
    for (const std::string& path : outputs.paths) {
        if (path_from(outputs.mission_path, path) == file_name_of(outputs.mission_path)) {
            throw Error(fmt::format("{} cannot be both the mission and an -o", printable(path)),
                        "give --mission another name");
        }
    }
    return *map;
}

ExitCode generate_battlefield(const Arguments& arguments, const Recipe& recipe) {
    const HeightmapOptions heightmap = heightmap_from(arguments);
    MapOutputs outputs = map_outputs_from(arguments);
    const BattlefieldGenerator generator(recipe, heightmap,
                                         game_for(outputs.paths.empty() ? "map.json" : outputs.paths.front()));
    for (const std::string& line : generator.notes()) note(line);
    outputs.mission_path = arguments.text("--mission").value_or("");
    if (arguments.has("--mission")) {
        if (extension_of(outputs.mission_path) != ".json")
            throw Error("--mission writes a .json file", "end its name in .json");
        if (!outputs.paths.empty()) mission_map_among(outputs);
    } else if (recipe.settings["mission"].boolean()) {
        note("this map has a scripted trap, which only its mission fires; --mission FILE writes that");
    }
    check_map_outputs(outputs, MapKinds::Battlefields);
    const std::optional<std::uint64_t> seed = find_seed(arguments, generator);
    if (!seed) return ExitCode::Failed;
    name_default_outputs(arguments, *seed, outputs);
    std::optional<GeneratedBattlefield> generated = try_seed(generator, *seed);
    if (!generated) return ExitCode::Failed;
    for (const std::string& line : generated->shortfalls) warn(line);
    if (arguments.has("--mission")) {
        outputs.mission = std::move(generated->mission);
        outputs.mission.set("map_path", map_path_for(outputs.mission_path, mission_map_among(outputs)));
    }
    LoadedBattlefield loaded{.battlefield = std::move(generated->battlefield), .heightmap = heightmap};
    // As if read from a file in the working folder, from where the heightmap was named.
    loaded.document.root = loaded.battlefield.map.source;
    write_map_outputs({.battlefield = &loaded}, outputs);
    const Battlefield& made = loaded.battlefield;
    tell(outputs, *seed,
         {fmt::format("{} x {} cells", made.map.frame.width, made.map.frame.height),
          counted(made.ground.ramps.size(), "ramp"), counted(made.ground.caches.size(), "cache"),
          counted(made.map.traps.size(), "trap")});
    return ExitCode::Done;
}

void refuse_idle_flags(const Arguments& arguments, bool is_dungeon) {
    if (is_dungeon || !arguments.has("--heightmap")) {
        for (const HeightmapFlag& flag : heightmap_flags()) {
            refuse_flag(arguments, flag.name, is_dungeon ? "is for battlefields" : "says how to read a --heightmap");
        }
    }
    if (is_dungeon) refuse_flag(arguments, "--mission", "is for battlefields");
    if (!is_dungeon) {
        for (const auto* flag : {"--floors", "--reroll", "--from"}) refuse_flag(arguments, flag, "is for dungeons");
        if (arguments.has("--heightmap")) refuse_flag(arguments, "--size", "cannot change the size of --heightmap");
    }
    if (arguments.has("--from")) {
        for (const auto* flag : {"--size", "--floors"}) {
            refuse_flag(arguments, flag, "cannot change the floors of --from");
        }
        refuse_flag(arguments, "--where", "searches new dungeons, so it cannot go with --from");
    }
    if (arguments.has("--print-recipe")) {
        for (const auto* flag : {"-o", "--where"}) refuse_flag(arguments, flag, "has no use with --print-recipe");
    }
}

ExitCode run_generate(const Arguments& arguments) {
    const std::string& kind = arguments.required("KIND");
    refuse_idle_flags(arguments, kind == "dungeon");
    RecipeRequest request = recipe_request(arguments);
    if (arguments.has("--mission")) request.settings.push_back({"mission", "true"});
    std::optional<DungeonFile> from;
    if (const auto path = arguments.text("--from")) {
        from = load_dungeon(*path);
        if (request.source.empty() && from->dungeon.generator.has("recipe")) request.source = *path;
    }
    Recipe recipe = resolve_recipe(recipe_format_of(kind), request);
    const std::vector<Stage> stages = apply_rerolls(recipe, arguments.texts("--reroll"));
    if (from) refuse_unused_settings(request.settings, stages);
    if (arguments.has("--print-recipe")) {
        print(json_text(recipe.settings));
        return ExitCode::Done;
    }
    if (from) return refill(arguments, recipe, *from, stages);
    for (const std::string& line : recipe.warnings) warn(line);
    return (kind == "dungeon" ? generate_dungeon : generate_battlefield)(arguments, recipe);
}

std::vector<Option> generate_options() {
    std::vector<Option> options{
        {.name = "KIND", .help = "What to generate", .required = true, .choices = {"dungeon", "battlefield"}},
        {.name = "--seed", .value = "N", .help = "From 0 to 2^53 - 1. Without it, one is picked and printed"},
    };
    for (Option& option : recipe_options()) options.push_back(std::move(option));
    const std::vector<Option> own{
        {.name = "--print-recipe", .help = "Print the recipe in force, as a starting point, and make no map"},
        {.name = "--where",
         .value = "METRIC>=N",
         .help = "Make the first seed that meets this, from --seed on or else from 0",
         .repeats = true},
        {.name = "--reroll",
         .value = "STAGE[=N]",
         .help = fmt::format("Draw {} anew, and move nothing that came before. The layout is one floor's: layout:1",
                             listed(stage_names, "or")),
         .repeats = true},
        {.name = "--from",
         .value = "FILE",
         .help = "Keep this dungeon's floors and all that was placed by hand, and lay the rest"},
        {.name = "--mission",
         .value = "FILE",
         .help = "Also write a mission that plays the battlefield, with waves, stages and a scripted rockfall"},
        {.name = "-o",
         .value = "FILE",
         .help = "Write this file, in the format of its extension; - prints JSON. Without it: KIND-SEED.json, .obj, "
                 ".mtl and .png",
         .repeats = true},
    };
    options.insert(options.end(), own.begin(), own.end());
    return with_heightmap_options(with_map_output_options(std::move(options)));
}

}  // namespace

Command generate_command() {
    return {.name = "generate",
            .summary = "Make a dungeon or a battlefield from a seed and a recipe",
            .options = generate_options(),
            .examples = {"deadfall generate dungeon --seed 7",
                         "deadfall generate dungeon --recipe crypt --size 64x64 --floors 2 -o crypt.glb -o crypt.png",
                         "deadfall generate dungeon --seed 7 --reroll packs -o harder.json",
                         "deadfall generate dungeon --where 'ambushes>=3' -o ambushes.json",
                         "deadfall generate dungeon --from examples/dungeons/bare-rooms.sheet -o filled.json",
                         "deadfall generate battlefield --recipe hills --seed 3",
                         "deadfall generate battlefield --seed 4 -o maps/gap.json --mission missions/gap.json"},
            .run = run_generate};
}

}  // namespace deadfall::cli
