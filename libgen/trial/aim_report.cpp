#include "libgen/trial/aim_report.hpp"

#include <fmt/core.h>

#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/trial/footing.hpp"

namespace deadfall {
namespace {

constexpr int share_places = 4;
constexpr double negligible_loss_share = 0.01;

std::vector<std::string> cautions_for(const Battlefield& battlefield, const Footing& footing, const AimedTrap& aimed) {
    const Ground& ground = battlefield.ground;
    const Trap& trap = aimed.trap;
    std::vector<std::string> cautions;
    if (!footing.troops_can_come_within(trap.target, trap.radius_m)) {
        cautions.emplace_back("no troop can enter the kill zone, so the trap will hurt nobody");
    } else if (aimed.loss.mean < negligible_loss_share) {
        cautions.push_back(fmt::format("the boulders reach the kill zone, but cost a column that marches through it {}",
                                       aimed.loss.most == 0 ? "nothing" : "under 1% of its health"));
    }
    if (trap.trigger == Trigger::Ai && trap.owner_id <= 0) {
        cautions.emplace_back("a neutral `ai` trap never fires: give an AI player as --owner");
    }
    if (aimed.steady_share < least_hitting_share) {
        cautions.push_back(
            fmt::format("no release point here is steady: this one stops hitting if it is moved by {} m or the ground "
                        "is off by {} m",
                        decimal(aim_nudge_m), decimal(aim_ground_error_m)));
    }
    for (const Trap& other : battlefield.map.traps) {
        if (other.pointer == trap.pointer || other.release != trap.release || other.target != trap.target) continue;
        cautions.push_back(ticked(other.id) + " stands at the same place already, with the same target");
        break;
    }
    const double round_m = distance(trap.release, trap.target) / 2;
    if (const ApproximateRegion* region = approximate_near(ground, lerp(trap.release, trap.target, 0.5), round_m)) {
        cautions.push_back(
            fmt::format("the ground near {} ({}) is approximate: aim again with the game's terrain_probe dump as "
                        "--heightmap",
                        region->what, region->pointer));
    }
    return cautions;
}

void add_figures(Json& json, const AimedTrap& aimed) {
    json.set("reach_share", rounded(aimed.reach.share, share_places));
    json.set("steady_share", rounded(aimed.steady_share, share_places));
    json.set("column_loss", rounded(aimed.loss.mean, share_places));
    json.set("column_loss_min", rounded(aimed.loss.least, share_places));
    json.set("column_loss_max", rounded(aimed.loss.most, share_places));
    json.set("soldiers_killed", rounded(aimed.loss.soldiers_killed, 2));
}

std::vector<Field> with_figures(std::vector<Field> fields) {
    const Shape share = shape::number(0, 1);
    fields.push_back(shape::required("reach_share", share, "The share of its boulders that reach the kill zone."));
    fields.push_back({"steady_share", share, "The lowest such share with the release or the ground a little off."});
    fields.push_back({"column_loss", share, "The mean share of its health that a passing column loses."});
    fields.push_back({"column_loss_min", share, "In the column's best run."});
    fields.push_back({"column_loss_max", share, "In the column's worst run."});
    fields.push_back({"soldiers_killed", shape::number(0), "The mean over those runs."});
    return fields;
}

}  // namespace

AimReport aim_at_target(const Battlefield& battlefield, const Trap& wanted, AimOptions options) {
    const Footing footing = footing_of(battlefield);
    options.footing = &footing;
    AimReport report;
    report.survey = aim_trap(battlefield.ground, wanted, options);
    if (report.survey.best) {
        report.sites.push_back({{}, report.survey});
        report.cautions = cautions_for(battlefield, footing, *report.best());
        return report;
    }
    report.reason = "no slope can deliver boulders to " + battlefield.map.frame.text_of(wanted.target);
    report.help = "move the target nearer the foot of a slope, widen --radius, or leave --target out to rank sites";
    if (wanted.trigger != Trigger::Claim) return report;
    Trap unmanned = wanted;
    unmanned.trigger = Trigger::Zone;
    if (aim_trap(battlefield.ground, unmanned, {.quick = true}).best) {
        report.reason += fmt::format(" from within {} m of where a troop can stand", decimal(rockfall_claim_radius_m));
        report.help = "a trap that needs no troop can: try --trigger zone or --trigger ai";
    }
    return report;
}

AimReport aim_along_ways(const Battlefield& battlefield, const Trap& wanted, AimOptions options, std::size_t count) {
    const Footing footing = footing_of(battlefield);
    options.footing = &footing;
    const std::vector<MarchingWay> ways = marching_ways(battlefield);
    AimReport report;
    report.sites = rank_ambush_sites(battlefield.ground, ways, wanted, options, count);
    if (const AimedTrap* best = report.best()) {
        report.cautions = cautions_for(battlefield, footing, *best);
        return report;
    }
    report.reason = ways.empty()
                        ? "the map has no roads and no route between two bases to look along"
                        : "no slope can deliver boulders onto a column on the map's roads or routes between bases";
    report.help = "name a place with --target X,Z";
    return report;
}

Json aim_json(const Battlefield& battlefield, const AimReport& report, const Json& entry) {
    Json json = Json::object({{"trap", entry}, {"reach_share", 0}});
    if (const AimedTrap* best = report.best()) {
        add_figures(json, *best);
    } else {
        json.set("reason", report.reason);
    }
    Json& cautions = json.set("cautions", Json::list());
    for (const std::string& caution : report.cautions) cautions.push(caution);
    json.set("ground", ground_json(battlefield.ground));
    Json sites = Json::list();
    for (const AmbushSite& site : report.sites) {
        if (site.way.empty()) continue;
        add_figures(sites.push(Json::object(
                        {{"way", site.way}, {"trap", trap_json(site.aim.best->trap, battlefield.map.frame)}})),
                    *site.aim.best);
    }
    if (sites.size() > 0) json.set("sites", std::move(sites));
    return json;
}

const Shape& aim_output_shape() {
    using shape::required;
    static const Shape site = shape::object(with_figures({
        required("way", shape::text(), "The road or route that it lies on. The wording may change."),
        required("trap", trap_shape(), "An entry for rockfall_traps, in the map's coordinates."),
    }));
    static const Shape table = shape::object(with_figures({
        required("trap", shape::any(), "The best entry for rockfall_traps, in the map's coordinates, or null."),
        {"reason", shape::text(), "Why `trap` is null. The wording may change."},
        required("cautions", shape::list(shape::text()), "What is doubtful about the trap. The wording may change."),
        required("ground", shape::table(shape::any()), "The ground, as `scan` gives it."),
        {"sites", shape::list(site), "With no target: the ambush sites, the best first."},
    }));
    return table;
}

}  // namespace deadfall
