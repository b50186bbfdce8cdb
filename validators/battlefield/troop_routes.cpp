// Armies, commanders and waves that cannot get to the fight.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libgen/core/text.hpp"
#include "validators/battlefield/barracks.hpp"
#include "validators/battlefield/barriers.hpp"
#include "validators/battlefield/clusters.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

// Spearmen, cavalry, siege engines and elephants in the hands of an AI.
constexpr TroopClass heavy_troops{.enters_forests = false, .rides_rafts = false};

std::string kinds_text(const std::vector<const PlacedTroops*>& forces) {
    std::vector<std::string> names;
    for (const PlacedTroops* force : forces) {
        const std::string name = force->kind != nullptr ? ticked(force->kind->name) : "troop";
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    }
    return listed(names, "and");
}

// Finds the troops that can never take the field, and groups them by owner and by where they are shut in.
class StrandedTroops {
public:
    struct Group {
        std::vector<const PlacedTroops*> forces;
        bool marooned = false;  // no troop could get from there to any base. Otherwise, lighter troops could
        Destination goal;
    };

    StrandedTroops(const Match& match, const Barracks& barracks) : match_(&match), barracks_(&barracks) {}

    // Archers go through an enemy's wall behind those who break it.
    [[nodiscard]] Mover mover_of(const PlacedTroops& force) const {
        Mover mover = match_->mover_of(force);
        mover.troop.breaks_structures = true;
        return mover;
    }

    void add(const PlacedTroops& force) {
        if (!force.start) return;
        const AreaId area = match_->navigation.of().area_at(*force.start);
        const Goals& goals = goals_of(force.owner_id, mover_of(force));
        if (!goals.any) return;
        const auto enemy = goals.enemy_in.find(area);
        const bool marooned = !goals.any_in.contains(area);
        const AreaId own_area = match_->navigation.of(mover_of(force)).area_at(*force.start);
        if (!marooned && (force.holds_post || enemy == goals.enemy_in.end() || goals.reached.contains(own_area)))
            return;
        Group& group = groups[{force.owner_id, area}];
        group.forces.push_back(&force);
        group.marooned = marooned;
        group.goal = marooned ? *goals.any : enemy->second;
    }

    std::map<std::pair<int, AreaId>, Group> groups;

private:
    // The bases, or where a match has none of an enemy's, the enemy's troops.
    struct Goals {
        std::optional<Destination> any;
        std::set<AreaId> any_in;                 // by the areas of a troop that nothing but terrain and props can stop
        std::map<AreaId, Destination> enemy_in;  // the same
        std::set<AreaId> reached;                // the mover's own areas that hold an enemy's
    };

    const Goals& goals_of(int owner_id, const Mover& mover) {
        const auto [known, is_new] = goals_.try_emplace({owner_id, mover});
        Goals& goals = known->second;
        if (!is_new) return goals;
        const auto add_goal = [&](int other, Destination place, AreaId area) {
            if (!goals.any || other == owner_id) goals.any = place;
            goals.any_in.insert(area);
            if (!match_->is_enemy_of(owner_id, other)) return;
            goals.enemy_in.try_emplace(area, place);
            for (const AreaId own : match_->navigation.of(mover).areas_at(place)) goals.reached.insert(own);
        };
        for (const BarracksYard& base : barracks_->bases) add_goal(base.structure->player_id, base.yard, base.area);
        if (!goals.enemy_in.empty() || match_->mission == nullptr) return goals;
        for (const PlacedTroops& force : match_->forces) {
            if (!force.start || !match_->is_enemy_of(owner_id, force.owner_id)) continue;
            add_goal(force.owner_id, {*force.start, fighting_reach_m}, match_->navigation.of().area_at(*force.start));
        }
        return goals;
    }

    const Match* match_;
    const Barracks* barracks_;
    std::map<std::pair<int, Mover>, Goals> goals_;
};

// Returns the owners that it has reported on.
template <typename Survey>
std::set<int> report_stranded_troops(const Survey& survey, PlacedTroops::Origin origin, Reporter out) {
    const Match& match = survey.match();
    StrandedTroops stranded(match, survey.template measured<Barracks>());
    for (const PlacedTroops& force : match.forces) {
        if (force.origin == origin && !survey.misread.contains(force.pointer)) stranded.add(force);
    }
    std::set<int> owners;
    BarrierNamer namer(match);
    for (auto& [key, group] : stranded.groups) {
        const auto must_move = [&](const PlacedTroops* force) {
            if (!match.players.contains(force->owner_id)) return false;
            return force->kind == nullptr ? !force->holds_post
                                          : force->kind->commander || (!force->holds_post && !force->kind->wildlife);
        };
        std::stable_partition(group.forces.begin(), group.forces.end(), must_move);
        const PlacedTroops& first = *group.forces.front();
        std::vector<std::string> others;
        for (const PlacedTroops* other : std::span(group.forces).subspan(1)) others.push_back(other->pointer);
        const std::string barrier =
            namer.between(stranded.mover_of(first), {first.start.value_or(first.at)}, group.goal);
        Diagnostic& found = out.add(
            first.pointer,
            fmt::format(
                "{} cuts {} {} off from {}{}", barrier,
                match.players.contains(first.owner_id) ? fmt::format("player {}'s", first.owner_id) : "the neutral",
                kinds_text(group.forces), group.marooned ? "every base" : "every enemy, though other troops could pass",
                likewise_text(others)),
            std::string(namer.remedy()));
        if (!must_move(&first)) found.severity = Severity::Note;
        if (!group.marooned) owners.insert(first.owner_id);
    }
    return owners;
}

// A barracks can train any troop, so it needs a way to the enemy for the heaviest.
void report_shut_in_bases(const MapSurvey& survey, std::set<int> told, Reporter out) {
    const std::vector<BarracksYard>& bases = survey.measured<Barracks>().bases;
    BarrierNamer namer(survey.match());
    for (const BarracksYard& base : bases) {
        const int owner = base.structure->player_id;
        if (!told.insert(owner).second) continue;
        const Mover mover{heavy_troops, {owner}};
        const Reachability& reach = survey.navigation().of(mover);
        const auto is_rival = [&](const BarracksYard& other) {
            return other.structure->player_id != owner && other.area == base.area;
        };
        const auto is_reached = [&](const BarracksYard& other) {
            return is_rival(other) && reach.joins(base.yard, other.yard);
        };
        const auto rival = std::find_if(bases.begin(), bases.end(), is_rival);
        if (rival == bases.end() || std::any_of(bases.begin(), bases.end(), is_reached)) continue;
        // What shuts one base in also shuts its only rival out.
        if (!survey.navigation().of({heavy_troops}).joins(base.yard, rival->yard) &&
            told.contains(rival->structure->player_id))
            continue;
        const std::string barrier = namer.between(mover, base.yard, rival->yard);
        out.add(base.structure->pointer,
                fmt::format("{} cuts the {} that this barracks trains off from every enemy", barrier,
                            survey.navigation().of({.side = {owner}}).joins(base.yard, rival->yard)
                                ? "siege engines and other heavy troops"
                                : "troops"),
                std::string(namer.remedy()));
    }
}

void check_spawned_troops(const MapSurvey& survey, Reporter out) {
    report_shut_in_bases(survey, report_stranded_troops(survey, PlacedTroops::Origin::Spawn, out), out);
}

void check_starting_troops(const MissionSurvey& survey, Reporter out) {
    report_stranded_troops(survey, PlacedTroops::Origin::StartingUnit, out);
}

constexpr Rule troops_cut_off{
    .id = RuleId("troops-cut-off"),
    .severity = Severity::Warning,
    .summary =
        "A commander or an army is cut off from every base, or some of a player's troops have no way to any enemy.",
    .why =
        "They take no part in the match. Forests bar spearmen, cavalry, siege engines and elephants, rafts carry only "
        "light "
        "troops, and a side's own walls bar it for good. For neutral troops, and those that are told to hold their "
        "place, it is a note.",
    .bad =
        R"({"forests": [{"x": 32, "z": 10, "radius": 16}, {"x": 32, "z": 32, "radius": 14}, {"x": 32, "z": 54, "radius": 16}]})",
    .mended =
        R"({"forests": [{"x": 32, "z": 10, "radius": 16}, {"x": 32, "z": 32, "radius": 14}, {"x": 32, "z": 54, "radius": 16}],
 "roads": [{"start": [0, 40], "end": [63, 40]}]})",
    .setting = example::skirmish,
    .check = check_spawned_troops,
};

void check_waves(const MissionSurvey& survey, Reporter out) {
    constexpr double checkpoint_reach_m = 8;
    const Match& match = survey.match();
    std::set<const Wave*> can_break;
    for (const PlacedTroops& force : match.forces) {
        if (force.wave != nullptr && match.mover_of(force).troop.breaks_structures) can_break.insert(force.wave);
    }
    struct Barred {
        std::vector<const PlacedTroops*> forces;
        Mover mover;
        Destination goal;
    };
    const std::vector<Destination> camp = match.wave_goals();
    std::map<Mover, std::set<AreaId>> camp_areas;
    std::map<std::pair<int, AreaId>, Barred> barred;
    for (const PlacedTroops& force : match.forces) {
        if (force.wave == nullptr || !force.start || camp.empty()) continue;
        Mover mover = match.mover_of(force);
        mover.troop.breaks_structures = can_break.contains(force.wave);
        const Reachability& reach = match.navigation.of(mover);
        const auto [areas, is_new] = camp_areas.try_emplace(mover);
        for (const Destination& goal : is_new ? camp : std::vector<Destination>()) {
            for (const AreaId area : reach.areas_at(goal)) areas->second.insert(area);
        }
        const bool has_checkpoint = survey.mission.convoy && !force.wave->checkpoint.empty();
        const Destination goal = has_checkpoint
                                     ? Destination{match.target_of(*force.wave).value_or(force.at), checkpoint_reach_m}
                                     : camp.front();
        if (has_checkpoint ? reach.joins({*force.start}, goal) : areas->second.contains(reach.area_at(*force.start)))
            continue;
        barred.try_emplace({force.owner_id, match.navigation.of().area_at(*force.start)}, Barred{{}, mover, goal})
            .first->second.forces.push_back(&force);
    }
    BarrierNamer namer(match);
    for (const auto& [key, group] : barred) {
        const PlacedTroops& first = *group.forces.front();
        std::set<std::string> others;
        for (const PlacedTroops* force : group.forces) others.insert(force->pointer);
        others.erase(first.pointer);
        const std::string barrier = namer.between(group.mover, {first.start.value_or(first.at)}, group.goal);
        out.add(first.pointer,
                fmt::format("this wave's {} never arrive: {} cuts them off from {}{}", kinds_text(group.forces),
                            barrier, first.wave->checkpoint.empty() ? "the player" : "the convoy",
                            likewise_text({others.begin(), others.end()})),
                std::string(namer.remedy()));
    }
}

constexpr Rule wave_cut_off{
    .id = RuleId("wave-cut-off"),
    .severity = Severity::Warning,
    .summary = "Some of a wave's troops have no way from its entry point to the player.",
    .why =
        "They march as near as they can and stand there, and the wave is not cleared until the player hunts them down.",
    .bad =
        R"({"ai_setups": [{"waves": [{"entry_point": {"x": 61, "z": 10}, "composition": [{"type": "spearman"}]}]}]})",
    .mended =
        R"({"ai_setups": [{"waves": [{"entry_point": {"x": 40, "z": 10}, "composition": [{"type": "spearman"}]}]}]})",
    .setting = example::raid,
    .check = check_waves,
};

}  // namespace

Rules troop_route_rules() { return {&troops_cut_off}; }

Rules mission_route_rules() {
    static const Rule troops = for_missions(troops_cut_off, check_starting_troops);
    return {&troops, &wave_cut_off};
}

}  // namespace deadfall
