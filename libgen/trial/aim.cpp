#include "libgen/trial/aim.hpp"

#include <fmt/core.h>

#include <utility>

#include "libgen/battlefield/trap_edit.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/trial/aim_request.hpp"
#include "libgen/trial/volley.hpp"

namespace deadfall {
namespace {

std::vector<std::string> cautions_for(const BattlefieldMap& map, const AimedTrap& aimed) {
    const Trap& trap = aimed.trap;
    std::vector<std::string> cautions;
    if (aimed.loss.mean < least_site_loss) {
        cautions.emplace_back(
            "the boulders reach the kill zone, but cost a column that marches through it under 1% of its health");
    }
    if (wipes_out_a_troop(aimed.loss)) {
        cautions.emplace_back("this volley can wipe out a troop: ask for fewer --boulders, or a smaller --loss");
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
    for (const Trap& other : map.traps) {
        if (other.pointer == trap.pointer || other.release != trap.release || other.target != trap.target) continue;
        cautions.push_back(ticked(other.id) + " stands at the same place already, with the same target");
        break;
    }
    return cautions;
}

void explain_failure_at_target(const Playfield& field, const MapFrame& frame, const AimOptions& options,
                               AimReport& report) {
    const Trap& wanted = report.wanted;
    const std::string target = frame.text_of(wanted.target);
    if (!field.navigation().troops_can_reach({wanted.target, wanted.radius_m})) {
        const std::optional<Barrier> barrier = field.navigation().barrier_to({wanted.target, wanted.radius_m});
        report.reason =
            "no troop can enter the kill zone at " + target + (barrier ? ": " + barrier->what + " is in the way" : "");
        report.help = "move the target to where troops pass, widen --radius, or leave --target out to rank sites";
        return;
    }
    if (const std::optional<double> nearest = report.survey.nearest_loss) {
        report.reason = fmt::format("no volley at {} costs a column {}: the nearest is {}", target,
                                    percent_text(options.loss.value()), percent_text(*nearest));
        report.help = options.keep_boulders ? "leave --boulders out, or ask for another --loss"
                                            : "ask for another --loss, or leave --target out to rank sites";
        return;
    }
    report.reason = "no slope can deliver boulders to " + target;
    report.help = "move the target nearer the foot of a slope, widen --radius, or leave --target out to rank sites";
    if (report.survey.reaches_without_harm) {
        report.reason += " so that they hurt a column there";
        return;
    }
    Trap unmanned = wanted;
    unmanned.trigger = Trigger::Zone;
    if (wanted.trigger == Trigger::Claim && aim_trap(field, unmanned, {.quick = true}).best) {
        report.reason += fmt::format(" from within {} m of where a troop can stand", decimal(rockfall_claim_radius_m));
        report.help = "a trap that needs no troop can: try --trigger zone or --trigger ai";
    }
}

// Throws Error if troops cannot march there.
MarchingWay way_between(const Playfield& field, const MapFrame& frame, Vec2 from, Vec2 to) {
    const Reachability& reach = field.navigation().of({.troop = field.column_kind().moves_as});
    const double within_m = off_blocked_ground_cells * field.ground().field.cell_m;
    const Destination start{nearest_walkable(reach.open_cells(), from, within_m).value_or(from)};
    const Destination end{nearest_walkable(reach.open_cells(), to, within_m).value_or(to)};
    const std::string ends = fmt::format("from {} to {}", frame.text_of(from), frame.text_of(to));
    if (auto march = reach.march(start, end)) return {"the march " + ends, std::move(march->route.points)};
    const std::optional<Barrier> barrier = reach.barrier_between(start, end);
    throw Error(fmt::format("no troop can march {}: {}", ends,
                            barrier ? fmt::format("{} at {} bars the way", barrier->what, frame.text_of(barrier->at))
                                    : "only a raft joins them"),
                "move --from or --to; `deadfall export MAP -o map.png` shows the ground");
}

void rank_sites(const Playfield& field, const BattlefieldMap& map, const std::optional<MissionCast>& mission,
                const AimRequest& request, const AimOptions& options, AimReport& report) {
    std::string ways = "the map's roads or routes between bases";
    std::string no_ways = "the map has no roads and no route between two bases to look along";
    if (request.from && request.to) {
        report.ways = {
            way_between(field, map.frame, map.frame.to_world(*request.from), map.frame.to_world(*request.to))};
        ways = report.ways.front().name;
    } else if (mission) {
        const int owner_id = report.wanted.owner_id;
        const bool unclaimed = report.wanted.trigger == Trigger::Claim && owner_id == neutral_owner;
        const int holder_id = unclaimed ? mission->likely_defender().value_or(owner_id) : owner_id;
        report.ways = ways_of_enemies(field, *mission, holder_id);
        ways = fmt::format("the ways that the enemies of owner {} must march", holder_id);
        no_ways = fmt::format("no enemy of owner {} has anywhere to march in this mission", holder_id);
    } else {
        report.ways = ways_of_map(field, map);
    }
    const auto count = static_cast<std::size_t>(request.sites.value_or(default_ambush_sites));
    report.sites = rank_ambush_sites(field, report.ways, report.wanted, options, count);
    if (!report.sites.empty()) return;
    const std::string harm = options.loss ? "cost a column " + percent_text(*options.loss) : "hurt a column";
    report.reason =
        report.ways.empty() ? no_ways : fmt::format("no slope can deliver boulders that {} on {}", harm, ways);
    report.help = "give a march with --from X,Z --to X,Z, or name a place with --target X,Z";
}

// In a mission, a new trap that is given no owner belongs to the player's enemy.
void assume_owner(const MissionCast& mission, AimReport& report) {
    const std::optional<int> defender = mission.likely_defender();
    if (!defender) return;
    if (report.wanted.trigger != Trigger::Claim) report.wanted.owner_id = *defender;
    report.notes.push_back(
        fmt::format("the trap is held by owner {}, the player's first enemy; choose another with --owner", *defender));
}

void enter_in_map(const AimSubject& subject, const std::optional<Trap>& existing, bool write, AimReport& report) {
    const Trap& trap = report.best()->trap;
    const MapFrame& frame = subject.battlefield.map.frame;
    report.entry = trap_json(trap, frame);
    if (!existing && !write) return;
    // The map is linted without the mission, whose troops may be the only ones that get there.
    if (write && subject.mission != nullptr) {
        const TrapAssessment alone = assess_trap(Playfield(subject.battlefield), trap, Rigour::Figures);
        if (alone.fails()) throw Error("the trap works only in this mission: on the map by itself, " + alone.reason);
    }
    Document changed =
        existing ? with_trap_changed(subject.file, *existing, trap, frame) : with_trap_added(subject.file, trap, frame);
    if (existing) report.entry = *value_at(changed.root, existing->pointer);
    if (write) report.edited_map = std::move(changed.text);
}

}  // namespace

AimReport aim(const AimSubject& subject, const AimRequest& request) {
    const BattlefieldMap& map = subject.battlefield.map;
    check_request(request, map.frame);
    const std::optional<Trap> existing = trap_to_aim_again(subject, request);
    AimReport report{.wanted = wanted_trap_of(map, request, existing),
                     .has_target = request.target || request.trap,
                     .is_new = !existing};
    std::optional<MissionCast> mission;
    std::optional<Match> match;
    if (subject.mission != nullptr) mission = cast_of(match.emplace(subject.battlefield, *subject.mission));
    if (mission && !existing && !request.owner) assume_owner(*mission, report);
    if (request.write) check_writable(subject, request, report.wanted, existing);

    const Playfield field = match ? Playfield(subject.battlefield, match->navigation) : Playfield(subject.battlefield);
    const AimOptions options{.keep_spread = request.spread_m.has_value(),
                             .keep_boulders = request.boulders || (existing && !request.loss),
                             .loss = request.loss,
                             .survey = request.survey && report.has_target};
    if (report.has_target) {
        report.survey = aim_trap(field, report.wanted, options);
        if (report.survey.best) {
            report.sites.push_back({{}, report.survey});
        } else {
            explain_failure_at_target(field, map.frame, options, report);
        }
    } else {
        rank_sites(field, map, mission, request, options, report);
    }
    if (report.best() == nullptr) return report;
    report.cautions = cautions_for(map, *report.best());
    enter_in_map(subject, existing, request.write, report);
    return report;
}

}  // namespace deadfall
