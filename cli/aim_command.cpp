#include <fmt/core.h>

#include <limits>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "cli/outputs.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/battlefield/aim_picture.hpp"
#include "libgen/load/aim_input.hpp"

namespace deadfall::cli {
namespace {

AimRequest aim_request_from(const Arguments& arguments) {
    const auto point = [&](std::string_view name) {
        const auto pair = arguments.pair(name, ",");
        return pair ? std::optional(MapPoint{pair->first, pair->second}) : std::nullopt;
    };
    const auto integer = [&](std::string_view name, int least, int most) {
        const auto value = arguments.integer(name, least, most);
        return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
    };
    return {.target = point("--target"),
            .trap = arguments.text("--trap"),
            .from = point("--from"),
            .to = point("--to"),
            .sites = integer("--sites", 1, most_ambush_sites),
            .id = arguments.text("--id"),
            .trigger = trigger_named(arguments.text("--trigger").value_or("")),
            .owner = integer("--owner", neutral_owner, std::numeric_limits<int>::max()),
            .radius_m = arguments.number("--radius", least_aimed_radius_m, longest_aimed_length_m),
            .spread_m = arguments.number("--spread", 0, longest_aimed_length_m),
            .boulders = integer("--boulders", 1, most_boulders),
            .loss = arguments.number("--loss", least_aimed_loss, 1),
            .write = arguments.has("--write"),
            .survey = arguments.has("-o")};
}

void print_sites(const AimReport& report, const MapFrame& frame) {
    std::vector<std::vector<std::string>> rows{
        {"site", "target", "release", "boulders", "spread", "reach", "steady", "loss", "on"}};
    for (const AmbushSite& site : report.sites) {
        const AimedTrap& aimed = *site.aim.best;
        rows.push_back({std::to_string(rows.size()), frame.text_of(aimed.trap.target),
                        frame.text_of(aimed.trap.release), std::to_string(aimed.trap.boulders),
                        decimal(aimed.trap.spread_m) + " m", percent_text(aimed.reach.share),
                        percent_text(aimed.steady_share), percent_text(aimed.loss.mean), site.way});
    }
    print_table(rows);
    print_line("\nThe best of them:");
}

void print_trap(const AimedTrap& aimed, const Json& entry) {
    // The entry may carry a designer's text, so each line goes through printable().
    const std::string text = json_text(entry);
    for (const std::string_view line : split(trimmed(text), '\n')) print_line(printable(line));
    print_line(fmt::format("reach:  {} of its boulders, and at least {} if moved {} m or the ground is off by {} m",
                           percent_text(aimed.reach.share), percent_text(aimed.steady_share), decimal(aim_nudge_m),
                           decimal(aim_ground_error_m)));
    print_line(
        fmt::format("losses: {} of a passing column's health ({} to {}), and {} soldiers; at worst {} of one troop",
                    percent_text(aimed.loss.mean), percent_text(aimed.loss.least), percent_text(aimed.loss.most),
                    decimal(aimed.loss.soldiers_killed, 1), percent_text(aimed.loss.worst_troop)));
}

void print_aim(const AimReport& report, const Battlefield& battlefield) {
    if (const AimedTrap* best = report.best()) {
        if (!report.has_target) print_sites(report, battlefield.map.frame);
        print_trap(*best, report.entry);
    } else {
        print_line(report.reason);
    }
    print_line("ground: " + printable(ground_summary(battlefield.ground)));
}

void save_trap(const Document& map, const AimReport& report, Force force) {
    const std::string id = ticked(report.best()->trap.id);
    if (report.edited_map == map.text) {
        note(fmt::format("{} is aimed there already, so {} is unchanged", id, map.path));
        return;
    }
    save_edit(map.path, map.text, report.edited_map.value(), force);
    note(report.is_new ? fmt::format("added {} to {}", id, map.path) : fmt::format("changed {} in {}", id, map.path));
}

ExitCode run_aim(const Arguments& arguments) {
    const AimRequest request = aim_request_from(arguments);
    const AimInput input = load_aim_input(arguments.required("MAP"), ground_options_from(arguments));
    tell_of_ground(input.map);
    Outputs outputs(arguments, {{".png", Seal::PngChunk}});

    const Battlefield& battlefield = input.map.battlefield;
    const AimReport report = aim(input.subject(), request);
    for (const std::string& path : outputs.paths()) outputs.add(path, png_of(aim_picture(battlefield, report)));
    outputs.commit();
    for (const std::string& line : report.notes) note(line);
    if (report.edited_map) save_trap(input.map.document, report, force_from(arguments));
    if (format_from(arguments) == "json") {
        print(json_text(aim_json(battlefield, report)));
    } else {
        print_aim(report, battlefield);
    }
    for (const std::string& caution : report.cautions) warn(caution);
    if (report.best() == nullptr) note(report.help);
    return report.best() != nullptr ? ExitCode::Done : ExitCode::Failed;
}

}  // namespace

Command aim_command() {
    return {.name = "aim",
            .summary = "Find where to stage a rockfall trap so that it hurts a passing column",
            .options = with_ground_options({
                {.name = "MAP",
                 .help = "A battlefield map or a heightmap; or a mission, to rank only where the trap's enemies march",
                 .required = true},
                {.name = "--target",
                 .value = "X,Z",
                 .help = "The kill zone's centre, in the map's coordinates. Without it, ambush sites are ranked"},
                {.name = "--trap", .value = "ID", .help = "Aim one of the map's traps again, at its own target"},
                {.name = "--from",
                 .value = "X,Z",
                 .help = "With --to: rank sites along the march between these two places"},
                {.name = "--to", .value = "X,Z", .help = "Where that march ends"},
                {.name = "--trigger",
                 .value = "TRIGGER",
                 .help = "What fires the trap (default: zone)",
                 .choices = {"zone", "ai", "scripted", "claim"}},
                {.name = "--owner",
                 .value = "N",
                 .help = "The player whose troops the trap spares (in a mission, default: the player's first enemy)"},
                {.name = "--id", .value = "ID", .help = "The trap's id (default: the next free rockfall_N)"},
                {.name = "--radius", .value = "M", .help = "The kill zone's radius in metres (default: 8)"},
                {.name = "--boulders",
                 .value = "N",
                 .help = "Boulders in a volley (default: 5, or fewer if those would wipe out a troop)"},
                {.name = "--loss",
                 .value = "SHARE",
                 .help = "Tune the volley so that the column loses this share, such as 0.2"},
                {.name = "--spread", .value = "M", .help = "Keep this spread instead of searching for the best"},
                {.name = "--sites", .value = "N", .help = "How many ambush sites to rank (default: 5)"},
                {.name = "--write", .help = "Put the trap into the map, and leave every other byte alone"},
                format_option(),
                {.name = "-o",
                 .value = "FILE",
                 .help = "A .png heat map of the release points tried, or a map of the ranked sites",
                 .repeats = true},
                force_option(),
            }),
            .examples =
                {"deadfall aim examples/maps/gorge.json -o sites.png",
                 "deadfall aim examples/missions/gorge-ambush.json --loss 0.2",
                 "deadfall aim examples/maps/gorge.json --trap north_scree -o heat.png",
                 "deadfall aim examples/maps/gorge.json --target 63,44 --trigger ai --owner 2 --id narrows --write"},
            .run = run_aim};
}

}  // namespace deadfall::cli
