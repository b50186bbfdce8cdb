#include "libgen/draw/battlefield/aim_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/draw/battlefield/layers.hpp"

namespace deadfall {
namespace draw {
namespace {

constexpr double close_up_px = 800;
constexpr double close_up_margin_m = 10;
constexpr int track_volleys = 3;

// Darker is better, and none of them is the red of the tracks. The bands begin at the verdicts' thresholds.
struct ReachBand {
    double least_share = 0;
    Colour colour;
};
constexpr std::array bands{ReachBand{0.9, rgb(0x2a55c4)}, ReachBand{2.0 / 3, rgb(0x2b9bd6)},
                           ReachBand{least_hitting_share, rgb(0x5fd3c0)}, ReachBand{least_weak_share, rgb(0xd3f08c)}};

void draw_heat(Plot& plot, const Aim& aim) {
    constexpr Colour no_reach = ink.faded(0.3);
    for (const ReachBand& band : bands) {
        plot.legend.explain(fmt::format("Reach {} or more", percent_text(band.least_share)),
                            on_patch(band.colour.faded(0.85)));
    }
    plot.legend.explain("Misses, or ruled out",
                        [no_reach](Canvas& canvas, Pixel at) { canvas.fill(circle(at, 1.5), no_reach); });
    const double half_px = plot.px(aim.pitch_m) / 2;
    for (const AimCandidate& candidate : aim.candidates) {
        const Pixel at = plot.at(candidate.release);
        const auto* const band = std::find_if(bands.data(), bands.data() + bands.size(), [&](const ReachBand& each) {
            return candidate.share >= each.least_share;
        });
        if (band == bands.data() + bands.size()) {
            plot.canvas.fill(circle(at, std::min(1.5, half_px / 3)), no_reach);
            continue;
        }
        const PixelBox box = snapped(box_round(at, half_px, half_px));
        plot.canvas.fill(box.grown(half_px > 4 ? -1 : 0), band->colour.faded(0.8));
        plot.labels.avoid(box);
    }
}

// A square round the target, cut to the map. It holds every candidate that reaches, or if none does, all of them.
Plot close_up(const Ground& ground, const Trap& wanted, const Aim& aim, Legend& legend) {
    double reach_m = wanted.radius_m;
    const auto take_in = [&](Vec2 at) {
        reach_m = std::max({reach_m, std::abs(at.x - wanted.target.x), std::abs(at.z - wanted.target.z)});
    };
    const auto reaches = [](const AimCandidate& candidate) { return candidate.share >= least_weak_share; };
    const bool any_reaches = std::any_of(aim.candidates.begin(), aim.candidates.end(), reaches);
    for (const AimCandidate& candidate : aim.candidates) {
        if (!any_reaches || reaches(candidate)) take_in(candidate.release);
    }
    if (aim.best) take_in(aim.best->trap.release);
    return close_up_plot(ground, {wanted.target, reach_m + close_up_margin_m}, close_up_px, legend);
}

void draw_background(Plot& plot, const Battlefield& battlefield, double paleness) {
    ReliefStyle style = relief_style(battlefield.ground, battlefield.map.biome.ground_type);
    style.paleness = paleness;
    draw_ground(plot, battlefield.ground, style);
    draw_scenery(plot, battlefield);
    draw_forces(plot, battlefield.map);
}

// Roads are drawn already.
void draw_ways_searched(Plot& plot, std::span<const MarchingWay> ways) {
    constexpr Pen pen{rgb(0x3d4452), 1.6, 5, 6};
    for (const MarchingWay& way : ways) {
        if (way.is_road) continue;
        plot.canvas.stroke(plot.line(way.points), pen);
        plot.legend.explain("Way that troops march", line_sample(pen));
    }
}

std::string result_text(const AimedTrap& aimed) {
    return fmt::format("reach {}, column loses {}", percent_text(aimed.reach.share), percent_text(aimed.loss.mean));
}

void draw_choice(Plot& plot, const Battlefield& battlefield, const AimedTrap& aimed, int volleys, Label label) {
    draw_tracks(plot, tracks_of({battlefield.ground, battlefield.map.game->boulders}, aimed.trap, volleys));
    const double radius = symbol_px(plot) * 1.2;
    plot.mark(aimed.trap.release, radius, "Release point", release_symbol(danger));
    label.at = plot.at(aimed.trap.release);
    label.clearance_px = radius;
    label.font = {13, true};
    label.colour = white;
    label.plate = deep_danger;
    label.reach_px = 160;
    plot.labels.add(std::move(label));
}

Picture target_picture(const Battlefield& battlefield, const Trap& wanted, const Aim& aim) {
    const MapFrame& frame = battlefield.map.frame;
    Legend legend;
    Plot plot = close_up(battlefield.ground, wanted, aim, legend);
    draw_background(plot, battlefield, 0.25);
    draw_heat(plot, aim);
    draw_kill_zone(plot, wanted);
    std::string summary = fmt::format("No release point hits: {} tried", aim.candidates.size());
    if (aim.best) {
        const Trap& trap = aim.best->trap;
        draw_choice(plot, battlefield, *aim.best, track_volleys, {.text = "Release " + frame.text_of(trap.release)});
        summary = fmt::format("Release at {} with a spread of {} m: {}", frame.text_of(trap.release),
                              decimal(trap.spread_m), result_text(*aim.best));
    }
    return battlefield_page(std::move(plot), battlefield,
                            fmt::format("Aiming at {}: {}", frame.text_of(wanted.target), battlefield.map.name),
                            std::move(summary), {"Each square's reach is a rough one, from a few boulders."});
}

Picture sites_picture(const Battlefield& battlefield, const AimReport& report) {
    std::vector<AimedTrap> ranked;
    for (const AmbushSite& site : report.sites) ranked.push_back(site.aim.best.value());
    Legend legend;
    Plot plot = whole_map_plot(battlefield.ground, overview_side_px(battlefield.ground), legend);
    draw_background(plot, battlefield, 0.1);
    draw_ways_searched(plot, report.ways);
    for (const AimedTrap& site : ranked) draw_kill_zone(plot, site.trap);
    int rank = 0;
    for (const AimedTrap& site : ranked) {
        draw_choice(plot, battlefield, site, 1,
                    {.text = fmt::format("{}: target {}", ++rank, battlefield.map.frame.text_of(site.trap.target)),
                     .detail = result_text(site)});
    }
    return battlefield_page(
        std::move(plot), battlefield, "Ambush sites: " + battlefield.map.name,
        ranked.empty() ? "No site was found" : counted(ranked.size(), "site") + ", numbered from the best", {});
}

}  // namespace
}  // namespace draw

Picture aim_picture(const Battlefield& battlefield, const AimReport& report) {
    return report.has_target ? draw::target_picture(battlefield, report.wanted, report.survey)
                             : draw::sites_picture(battlefield, report);
}

}  // namespace deadfall
