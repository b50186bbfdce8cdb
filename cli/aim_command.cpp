#include <fmt/core.h>

#include <limits>

#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "cli/outputs.hpp"
#include "libgen/battlefield/trap_edit.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/battlefield/aim_picture.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/trial/aim_report.hpp"

namespace deadfall::cli {
namespace {

constexpr int usual_sites = 5;
constexpr int most_sites = 50;
constexpr double longest_option_m = 100;

// The trap that --trap names, if that flag is given.
std::optional<Trap> trap_to_aim_again(const Arguments& arguments, const LoadedBattlefield& loaded) {
    const auto id = arguments.text("--trap");
    if (!id) return std::nullopt;
    const BattlefieldMap& map = loaded.battlefield.map;
    if (const Trap* trap = trap_called(map, trimmed(*id))) return *trap;
    if (auto trap = unstaged_trap_called(map, trimmed(*id))) return trap;
    if (is_hill_cache_id(*id)) {
        throw Error(ticked(*id) + " cannot be aimed: the game places hill caches itself",
                    "change its hill or entrance, or add a trap with --target X,Z --trigger claim");
    }
    std::vector<std::string_view> ids;
    for (const Trap& trap : map.traps) ids.emplace_back(trap.id);
    const auto meant = closest(*id, ids);
    throw Error(fmt::format("{} has no trap called {}", loaded.document.path, ticked(*id)),
                meant ? "did you mean " + ticked(*meant) + "?"
                      : "`deadfall simulate` lists a map's traps, and --target X,Z aims a new one");
}

std::string checked_id(std::string_view id, const BattlefieldMap& map, const Trap* existing) {
    if (id.empty()) throw Error("--id is empty");
    if (printable(id) != id) throw Error("--id " + ticked(id) + " is not plain text");
    if (is_hill_cache_id(id)) throw Error("--id " + ticked(id) + " is an id that the game gives to hill caches");
    if (const Trap* holder = trap_called(map, id);
        holder != nullptr && (existing == nullptr || holder->pointer != existing->pointer)) {
        throw Error("the map already has a trap called " + ticked(id),
                    "choose another --id, or aim that trap again with --trap");
    }
    return std::string(id);
}

// A length as it will be written, so that the figures printed are those of the trap in the file.
std::optional<double> length_option(const Arguments& arguments, std::string_view name, std::string_view key) {
    const auto metres = arguments.number(name, *trap_shape().field(key).shape.min, longest_option_m);
    return metres ? std::optional(rounded(*metres, trap_places)) : std::nullopt;
}

Trap wanted_trap(const Arguments& arguments, const BattlefieldMap& map, const Trap* existing) {
    Trap trap = existing != nullptr ? *existing : Trap{.id = free_trap_id(map)};
    if (const auto id = arguments.text("--id")) trap.id = checked_id(trimmed(*id), map, existing);
    if (const auto target = arguments.pair("--target", ",")) {
        trap.target = map.frame.to_world({rounded(target->first, trap_places), rounded(target->second, trap_places)});
    }
    if (!map.frame.contains(trap.target)) {
        throw Error(fmt::format("the target {} is off the map in its `{}` coordinates", map.frame.text_of(trap.target),
                                name_of(map.frame.system)),
                    map.frame.extent_text());
    }
    trap.trigger = trigger_named(arguments.text("--trigger").value_or("")).value_or(trap.trigger);
    trap.owner_id = static_cast<int>(
        arguments.integer("--owner", neutral_owner, std::numeric_limits<int>::max()).value_or(trap.owner_id));
    trap.radius_m = length_option(arguments, "--radius", "radius").value_or(trap.radius_m);
    trap.spread_m = length_option(arguments, "--spread", "spread").value_or(trap.spread_m);
    const auto most_boulders = static_cast<int>(*trap_shape().field("boulders").shape.max);
    trap.boulders = static_cast<int>(arguments.integer("--boulders", 1, most_boulders).value_or(trap.boulders));
    return trap;
}

void check_writable(const Arguments& arguments, const LoadedBattlefield& loaded, const Trap& trap,
                    const Trap* existing) {
    if (loaded.bare) {
        throw Error(loaded.document.path + " is a heightmap, which cannot hold a trap",
                    "start a map for it with `deadfall export HEIGHTMAP -o map.json`, and aim on that");
    }
    const bool keeps_its_terms = existing != nullptr && existing->trigger == trap.trigger;
    if (trap.owner_id > 0 || trap.trigger == Trigger::Claim || (keeps_its_terms && !arguments.has("--owner"))) return;
    if (trap.trigger == Trigger::Ai) {
        throw Error("--write needs an --owner above 0 for an `ai` trap, since a neutral one never fires");
    }
    if (arguments.has("--owner")) return;
    throw Error("--write needs --owner, since a neutral trap crushes the defenders too",
                "give the defenders' player_id, use --trigger claim, or ask for a neutral trap with --owner=-1");
}

std::string percent(double share) { return decimal(share * 100, 0) + "%"; }

void print_sites(const AimReport& report, const MapFrame& frame) {
    std::vector<std::vector<std::string>> rows{
        {"site", "target", "release", "spread", "reach", "steady", "loss", "on"}};
    for (const AmbushSite& site : report.sites) {
        const AimedTrap& aimed = *site.aim.best;
        rows.push_back({std::to_string(rows.size()), frame.text_of(aimed.trap.target),
                        frame.text_of(aimed.trap.release), decimal(aimed.trap.spread_m) + " m",
                        percent(aimed.reach.share), percent(aimed.steady_share), percent(aimed.loss.mean), site.way});
    }
    print_table(rows);
    print_line("\nThe best of them:");
}

void print_trap(const AimedTrap& aimed, const Json& entry, const Ground& ground) {
    // The entry may carry a designer's text, so each line goes through printable().
    const std::string text = json_text(entry);
    for (const std::string_view line : split(trimmed(text), '\n')) print_line(printable(line));
    print_line(fmt::format("reach:  {} of its boulders, and at least {} if moved {} m or the ground is off by {} m",
                           percent(aimed.reach.share), percent(aimed.steady_share), decimal(aim_nudge_m),
                           decimal(aim_ground_error_m)));
    print_line(fmt::format("losses: {} of a passing column's health ({} to {}), and {} soldiers",
                           percent(aimed.loss.mean), percent(aimed.loss.least), percent(aimed.loss.most),
                           decimal(aimed.loss.soldiers_killed, 1)));
    print_line("ground: " + ground_summary(ground));
}

Picture picture_of(const Battlefield& battlefield, const AimReport& report, const Trap* aimed_at) {
    if (aimed_at != nullptr) return aim_picture(battlefield, *aimed_at, report.survey);
    std::vector<AimedTrap> ranked;
    for (const AmbushSite& site : report.sites) ranked.push_back(*site.aim.best);
    return sites_picture(battlefield, ranked);
}

// The best trap as an entry of the map, which --write then saves.
Json enter_trap(const LoadedBattlefield& loaded, const Trap& trap, const Trap* existing, bool write, Force force) {
    const MapFrame& frame = loaded.battlefield.map.frame;
    if (existing == nullptr && !write) return trap_json(trap, frame);
    const Document changed = existing != nullptr ? with_trap_changed(loaded.document, *existing, trap, frame)
                                                 : with_trap_added(loaded.document, trap, frame);
    if (write && changed.text == loaded.document.text) {
        note(fmt::format("{} is aimed there already, so {} is unchanged", ticked(trap.id), changed.path));
    } else if (write) {
        save_edit(changed.path, loaded.document.text, changed.text, force);
        note(fmt::format(fmt::runtime(existing != nullptr ? "changed {} in {}" : "added {} to {}"), ticked(trap.id),
                         changed.path));
    }
    return existing != nullptr ? *value_at(changed.root, existing->pointer) : trap_json(trap, frame);
}

ExitCode run_aim(const Arguments& arguments) {
    const bool has_target = arguments.has("--target") || arguments.has("--trap");
    if (has_target && arguments.has("--sites")) throw Error("--sites ranks targets, so leave out --target and --trap");
    const auto site_count = static_cast<std::size_t>(arguments.integer("--sites", 1, most_sites).value_or(usual_sites));
    const LoadedBattlefield loaded = open_battlefield(arguments.required("MAP"), arguments);
    const Battlefield& battlefield = loaded.battlefield;
    Outputs outputs(arguments, {{".png", Seal::PngChunk}});
    const std::optional<Trap> named = trap_to_aim_again(arguments, loaded);
    const Trap* existing = named ? &*named : nullptr;
    const Trap wanted = wanted_trap(arguments, battlefield.map, existing);
    const bool write = arguments.has("--write");
    if (write) check_writable(arguments, loaded, wanted, existing);

    const AimOptions options{.keep_spread = arguments.has("--spread"),
                             .survey = has_target && !outputs.paths().empty()};
    const AimReport report = has_target ? aim_at_target(battlefield, wanted, options)
                                        : aim_along_ways(battlefield, wanted, options, site_count);
    for (const std::string& path : outputs.paths()) {
        outputs.add(path, png_of(picture_of(battlefield, report, has_target ? &wanted : nullptr)));
    }
    outputs.commit();
    const AimedTrap* best = report.best();
    const Json entry =
        best != nullptr ? enter_trap(loaded, best->trap, existing, write, force_from(arguments)) : Json();
    if (arguments.text("--format") == "json") {
        print(json_text(aim_json(battlefield, report, entry)));
    } else if (best != nullptr) {
        if (!has_target) print_sites(report, battlefield.map.frame);
        print_trap(*best, entry, battlefield.ground);
    } else {
        print_line(report.reason);
        print_line("ground: " + ground_summary(battlefield.ground));
    }
    for (const std::string& caution : report.cautions) warn(caution);
    if (best == nullptr) note(report.help);
    return best != nullptr ? ExitCode::Done : ExitCode::Failed;
}

}  // namespace

Command aim_command() {
    return {
        .name = "aim",
        .summary = "Find where to stage a rockfall trap so that it hurts a passing column most",
        .options = with_ground_options({
            {.name = "MAP", .help = "A battlefield map or a heightmap", .required = true},
            {.name = "--target",
             .value = "X,Z",
             .help = "The kill zone's centre, in the map's coordinates. Without it, ambush sites are ranked"},
            {.name = "--trap", .value = "ID", .help = "Aim one of the map's traps again, at its own target"},
            {.name = "--trigger",
             .value = "TRIGGER",
             .help = "What fires the trap (default: zone)",
             .choices = {"zone", "ai", "scripted", "claim"}},
            {.name = "--owner", .value = "N", .help = "The player whose troops the trap spares"},
            {.name = "--id", .value = "ID", .help = "The trap's id (default: the next free rockfall_N)"},
            {.name = "--radius", .value = "M", .help = "The kill zone's radius in metres (default: 8)"},
            {.name = "--boulders", .value = "N", .help = "Boulders in a volley (default: 5)"},
            {.name = "--spread", .value = "M", .help = "Keep this spread instead of searching for the best"},
            {.name = "--sites", .value = "N", .help = "How many ambush sites to rank (default: 5)"},
            {.name = "--write", .help = "Put the trap into the map, and leave every other byte alone"},
            {.name = "--format", .value = "FORMAT", .help = "How to print the results", .choices = {"text", "json"}},
            {.name = "-o",
             .value = "FILE",
             .help = "A .png heat map of the release points tried, or a map of the ranked sites",
             .repeats = true},
            force_option(),
        }),
        .examples =
            {"deadfall aim examples/maps/gorge.json -o sites.png",
             "deadfall aim examples/maps/gorge.json --trap north_scree -o heat.png",
             "deadfall aim examples/maps/gorge.json --target 63,44 --trigger ai --owner 2 --id narrows --write"},
        .run = run_aim};
}

}  // namespace deadfall::cli
