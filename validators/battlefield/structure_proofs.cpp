// The proofs of the conditions that count structures.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "libgen/core/text.hpp"
#include "validators/battlefield/objective_proofs.hpp"

namespace deadfall {
namespace {

constexpr double capture_reach_m = 8;

bool counts_for(const MatchCondition& condition, const Structure& structure) {
    return std::find(condition.structures.begin(), condition.structures.end(), structure.kind) !=
           condition.structures.end();
}

}  // namespace

std::string ObjectiveProver::types_text(const MatchCondition& condition) {
    std::vector<std::string> names;
    for (const StructureType* type : condition.structures) names.push_back(ticked(type->name));
    return listed(names, "or");
}

std::string ObjectiveProver::nation_of(const Structure& structure) const {
    if (!structure.nation.empty()) return structure.nation;
    const auto owner = match_->players.find(structure.player_id);
    return owner != match_->players.end() ? owner->second.nation : std::string(default_nation);
}

ObjectiveProver::Target ObjectiveProver::target_of(const Structure& structure) const {
    return {fmt::format("the {} at {}", ticked(structure.type), match_->battlefield.map.frame.text_of(structure.at)),
            match_->navigation.surroundings_of(structure)};
}

int ObjectiveProver::owned(const MatchCondition& condition) const {
    return static_cast<int>(
        std::count_if(match_->structures.begin(), match_->structures.end(), [&](const Structure& structure) {
            return structure.player_id == player_ && counts_for(condition, structure);
        }));
}

Outlook ObjectiveProver::destroy_all(const MatchCondition& condition) {
    // An owner's barracks turn neutral once its commanders are dead.
    std::map<int, bool> falls_with_commanders;
    for (const PlacedTroops& force : match_->forces) {
        if (force.kind == nullptr || !force.kind->commander) continue;
        falls_with_commanders.try_emplace(force.owner_id, true).first->second &=
            force.start && reach_.troops_reach({*force.start, fighting_reach_m});
    }
    bool any_stands = false;
    std::vector<Target> targets;
    for (const Structure& structure : match_->structures) {
        if (!counts_for(condition, structure) || !is_enemy(structure.player_id)) continue;
        any_stands = true;
        if (!falls_with_commanders[structure.player_id]) targets.push_back(target_of(structure));
    }
    if (!any_stands) {
        return Outlook::holds_at_start(
            {}, fmt::format("no enemy has any {}, and troops do not count", types_text(condition)),
            "give an enemy one, or choose another condition");
    }
    // In a skirmish that is `bases-not-connected`.
    return match_->mission == nullptr ? Outlook{} : reach_some(targets, static_cast<int>(targets.size()), {}, {});
}

Outlook ObjectiveProver::destroy(const MatchCondition& condition) {
    std::vector<Target> targets;
    for (const Structure& structure : match_->structures) {
        if (counts_for(condition, structure) && !match_->allied(player_, structure.player_id))
            targets.push_back(target_of(structure));
    }
    return reach_some(targets, condition.count, "enemy " + types_text(condition), condition.count_key);
}

Outlook ObjectiveProver::control(const MatchCondition& condition) {
    const int has = owned(condition);
    if (has >= condition.count) {
        return Outlook::holds_at_start(condition.count_key,
                                       fmt::format("player {} starts with {} {}", player_, has, types_text(condition)),
                                       fmt::format("ask for at least {}", has + 1));
    }
    std::vector<Target> targets;
    for (const Structure& structure : match_->structures) {
        if (!structure.is_barracks() || !counts_for(condition, structure) ||
            match_->allied(player_, structure.player_id))
            continue;
        targets.push_back(target_of(structure));
    }
    const auto is_barracks = [](const StructureType* type) { return type->role == StructureRole::Barracks; };
    Outlook outlook = reach_some(targets, condition.count - has, "more " + types_text(condition) + " to capture",
                                 condition.count_key);
    if (outlook.kind != Outlook::Kind::Impossible) return outlook;
    if (!reach_.has_builders()) {
        outlook.why += ", and the player has no builder and no barracks to train one";
        return outlook;
    }
    // To ask for homes or towers is to ask that they be built.
    if (!std::all_of(condition.structures.begin(), condition.structures.end(), is_barracks)) return {};
    outlook.kind = Outlook::Kind::Doubtful;
    outlook.why += ", so the player would have to build the rest";
    return outlook;
}

Outlook ObjectiveProver::capture(const MatchCondition& condition) {
    const auto is_barracks = [](const StructureType* type) { return type->role == StructureRole::Barracks; };
    if (std::none_of(condition.structures.begin(), condition.structures.end(), is_barracks)) {
        return Outlook::impossible(
            {}, "only a barracks can be captured, and it asks for " + types_text(condition),
            "ask for barracks, or use `control_structures`, which counts what the player builds");
    }
    const std::string& own_nation = match_->players.at(player_).nation;
    std::vector<Target> targets;
    std::size_t of_own_nation = 0;
    for (const Structure& structure : match_->structures) {
        if (!structure.is_barracks() || match_->allied(player_, structure.player_id)) continue;
        if (!own_nation.empty() && nation_of(structure) == own_nation) {
            ++of_own_nation;
            continue;
        }
        Target& target = targets.emplace_back(target_of(structure));
        target.place.radius_m = std::max(target.place.radius_m, capture_reach_m);
    }
    const std::size_t barracks = targets.size();
    for (const UndeadZone& zone : match_->battlefield.map.undead_zones) {
        targets.push_back(
            {"the shrine of " + ticked(zone.id), {zone.centre, std::max(zone.radius_m, capture_reach_m)}});
    }
    Outlook outlook = reach_some(targets, condition.count, "barracks of another nation", condition.count_key);
    if (outlook.kind == Outlook::Kind::Open && std::cmp_less(barracks, condition.count)) {
        outlook = {
            Outlook::Kind::Doubtful, condition.count_key,
            fmt::format("it needs undead shrines, as it asks for {} barracks of another nation and the map has {}",
                        condition.count, barracks),
            "ask for fewer, or use `purify_shrine` if the shrines are meant"};
    }
    if (std::cmp_less(barracks, condition.count) && of_own_nation > 0) {
        outlook.why += fmt::format("; {} more {} of the player's own, {}", of_own_nation,
                                   of_own_nation == 1 ? "is" : "are", ticked(own_nation));
        outlook.help =
            "a capture counts only where the barracks was of another nation: set its `nation`, or use "
            "`control_structures`";
    }
    return outlook;
}

}  // namespace deadfall
