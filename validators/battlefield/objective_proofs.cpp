#include "validators/battlefield/objective_proofs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

constexpr std::string_view undead_nation = "iron_sepulcher";

std::string there_are(std::size_t count) {
    return count == 0 ? "there are none" : fmt::format("there {} {}", count == 1 ? "is" : "are", count);
}

Outlook names_no_structure() {
    return Outlook::impossible({}, "it names no type of structure that the game counts here",
                               R"(write "structure_types": ["barracks"]; a stage does not take `village`)");
}

}  // namespace

Outlook Outlook::impossible(std::string_view key, std::string why, std::string help) {
    return {Kind::Impossible, key, std::move(why), std::move(help)};
}

Outlook Outlook::holds_at_start(std::string_view key, std::string why, std::string help) {
    return {Kind::HoldsAtStart, key, std::move(why), std::move(help)};
}

ObjectiveProver::ObjectiveProver(const Match& match, int player)
    : match_(&match), player_(player), reach_(match, player), namer_(match) {}

bool ObjectiveProver::is_enemy(int owner_id) const {
    return match_->is_enemy_of(player_, owner_id) &&
           (match_->objectives.undead_count || match_->players.at(owner_id).nation != undead_nation);
}

std::vector<ObjectiveProver::Target> ObjectiveProver::enemy_commanders() const {
    std::vector<Target> commanders;
    for (const PlacedTroops& force : match_->forces) {
        if (!is_enemy(force.owner_id) || force.kind == nullptr || !force.kind->commander) continue;
        commanders.push_back({fmt::format("player {}'s commander at {}", force.owner_id,
                                          match_->battlefield.map.frame.text_of(force.at)),
                              {force.start.value_or(force.at), fighting_reach_m}});
    }
    return commanders;
}

// A type that we do not know may be a later commander.
bool ObjectiveProver::has_commander() const {
    return std::any_of(match_->forces.begin(), match_->forces.end(), [&](const PlacedTroops& force) {
        return force.owner_id == player_ && force.wave == nullptr && (force.kind == nullptr || force.kind->commander);
    });
}

std::optional<double> ObjectiveProver::time_limit_s() const {
    std::optional<double> limit_s;
    for (const MatchCondition& condition : match_->objectives.defeat) {
        // A limit of 0 is a defeat at the start, and is reported as that.
        if (condition.type != ConditionType::TimeLimit || condition.duration_s <= 0) continue;
        limit_s = std::min(condition.duration_s, limit_s.value_or(condition.duration_s));
    }
    return limit_s;
}

Outlook ObjectiveProver::reach_some(std::span<const Target> targets, int needed, std::string_view noun,
                                    std::string_view key) {
    if (std::cmp_less(targets.size(), needed)) {
        return Outlook::impossible(
            key, fmt::format("it asks for {} {}, and {}", needed, noun, there_are(targets.size())),
            targets.empty() ? "add some to the map"
                            : fmt::format("ask for {} at most, or add more to the map", targets.size()));
    }
    const Target* cut_off = nullptr;
    int reached = 0;
    for (const Target& target : targets) {
        if (reach_.troops_reach(target.place)) {
            if (++reached >= needed) return {};
        } else if (cut_off == nullptr) {
            cut_off = &target;
        }
    }
    if (cut_off == nullptr) return {};
    const std::string barrier = reach_.barrier_to(cut_off->place, namer_);
    return Outlook::impossible(
        {}, fmt::format("{} keeps all of player {}'s troops from {}", barrier, player_, cut_off->what),
        std::string(namer_.remedy()));
}

Outlook ObjectiveProver::in_time(double needed_s, std::string_view what, std::string_view key) const {
    const std::optional<double> limit_s = time_limit_s();
    if (!limit_s || needed_s <= *limit_s) return {};
    return Outlook::impossible(key,
                               fmt::format("{} {} s, and the `time_limit` loses the mission at {} s", what,
                                           decimal(needed_s, 0), decimal(*limit_s)),
                               "shorten the one, or lengthen the other");
}

Outlook ObjectiveProver::eliminate_commanders(const MatchCondition& condition) {
    const std::vector<Target> commanders = enemy_commanders();
    const auto may_be_one = [&](const PlacedTroops& force) {
        return force.kind == nullptr && is_enemy(force.owner_id);
    };
    if (std::any_of(match_->forces.begin(), match_->forces.end(), may_be_one)) return {};
    if (commanders.empty()) {
        return Outlook::impossible({}, "no enemy has a commander",
                                   "put one in the map's `spawns`, with an enemy's `player_id`");
    }
    return reach_some(commanders, condition.count > 1 ? condition.count : static_cast<int>(commanders.size()),
                      "commanders", condition.count_key);
}

Outlook ObjectiveProver::survive_waves(const MatchCondition& condition) {
    const auto phases =
        match_->mission != nullptr ? phases_of(*match_->mission) : std::vector<std::vector<const Wave*>>{};
    if (std::cmp_less(phases.size(), condition.count)) {
        return Outlook::impossible(
            condition.count_key,
            fmt::format("it asks for {}, and {}", counted(static_cast<std::size_t>(condition.count), "wave"),
                        there_are(phases.size())),
            "add waves, or ask for fewer; those with the same `phase`, or with none and the same `timing`, count as "
            "one");
    }
    // A wave marches on the player, so one that can never be fought is one that the player cannot get to.
    std::map<const Wave*, Destination> out_of_reach;
    for (const PlacedTroops& force : match_->forces) {
        if (force.wave == nullptr || force.misplaced) continue;
        const Destination place{force.start.value_or(force.at), fighting_reach_m};
        if (!reach_.troops_reach(place)) out_of_reach.try_emplace(force.wave, place);
    }
    const Wave* stuck = nullptr;
    std::vector<double> last_timings_s;
    for (const std::vector<const Wave*>& phase : phases) {
        const auto unfought =
            std::find_if(phase.begin(), phase.end(), [&](const Wave* wave) { return out_of_reach.contains(wave); });
        if (unfought == phase.end()) {
            last_timings_s.push_back(phase.back()->after_previous ? 0 : phase.back()->timing_s);
        } else if (stuck == nullptr) {
            stuck = *unfought;
        }
    }
    if (stuck != nullptr && std::cmp_less(last_timings_s.size(), condition.count)) {
        const std::array targets{
            Target{"the wave at " + stuck->pointer + ", which cannot come to them either", out_of_reach.at(stuck)}};
        return reach_some(targets, 1, {}, {});
    }
    std::sort(last_timings_s.begin(), last_timings_s.end());
    return in_time(last_timings_s[static_cast<std::size_t>(condition.count - 1)],
                   "the last wave that it needs comes at", condition.count_key);
}

Outlook ObjectiveProver::harvest(const std::string& resource, int amount) {
    const BattlefieldMap& map = match_->battlefield.map;
    if (!reach_.has_builders()) {
        return Outlook::impossible("resources", "the player has no builder, and no barracks to train one",
                                   "give the player either");
    }
    // Farms can be built, and they give food without end.
    if (resource == "food") return {};
    bool has_source = false;
    for (const auto& [name, type] : map.game->props) {
        if (type.resource != resource) continue;
        has_source = true;
        const Json& scatter = map.source["biome"][type.scattered_by];
        if (!type.scattered_by.empty() && (!scatter.is_boolean() || scatter.boolean())) return {};
    }
    if (!has_source) {
        return Outlook::impossible(
            "resources", fmt::format("{} cannot be harvested, and stock, rewards and trade do not count", resource),
            "ask for wood, stone, iron or food");
    }
    std::int64_t in_reach = 0;
    std::int64_t on_map = 0;
    for (const Prop& prop : map.props) {
        const PropType* type = map.game->prop(prop.type);
        if (type == nullptr || type->resource != resource) continue;
        on_map += type->amount;
        if (reach_.builders_reach({prop.at, harvest_reach_cells * map.frame.tile_size_m})) in_reach += type->amount;
        if (in_reach >= amount) return {};
    }
    return Outlook::impossible(
        "resources",
        fmt::format("it asks for {} {}, and the map's props give {}{}", amount, resource, on_map,
                    in_reach < on_map ? fmt::format(", of which a builder can get to {}", in_reach) : ""),
        "add props or ask for less: the map's `biome` scatters none, and stock, rewards and trade do not count");
}

Outlook ObjectiveProver::undead_zone(const MatchCondition& condition) {
    const std::vector<UndeadZone>& zones = match_->battlefield.map.undead_zones;
    const auto zone =
        std::find_if(zones.begin(), zones.end(), [&](const UndeadZone& one) { return one.id == condition.zone_id; });
    // That is `unknown-zone`.
    if (zone == zones.end()) return {};
    if (condition.count > zone->waves) {
        return Outlook::impossible(
            condition.count_key,
            fmt::format("it asks for {} waves, and {} has {}", condition.count, ticked(zone->id), zone->waves),
            "add `waves` to the zone, or ask for fewer");
    }
    const std::array targets{Target{"the undead zone " + ticked(zone->id), {zone->centre, zone->radius_m}}};
    return reach_some(targets, 1, {}, {});
}

Outlook ObjectiveProver::escort(const MatchCondition& condition) {
    if (match_->mission == nullptr || !match_->mission->convoy)
        return Outlook::impossible({}, "the mission has no `convoy`", "add one");
    if (!has_commander()) {
        return Outlook::impossible({}, "it needs the player's commander alive, and there is none",
                                   R"(put one in the map's `spawns`, with "player_id": 1)");
    }
    const Convoy& convoy = *match_->mission->convoy;
    const MapFrame& frame = match_->battlefield.map.frame;
    double route_m = 0;
    for (std::size_t point = 1; point < convoy.route.size(); ++point) {
        route_m += distance(frame.to_world(convoy.route[point - 1].position.at),
                            frame.to_world(convoy.route[point].position.at));
    }
    // The wagons wait at a checkpoint until its waves are cleared.
    std::vector<Target> waves;
    for (const PlacedTroops& force : match_->forces) {
        if (force.wave == nullptr || force.wave->checkpoint.empty() || force.misplaced ||
            !match_->is_enemy_of(player_, force.owner_id))
            continue;
        waves.push_back({"the wave at " + force.wave->pointer + ", for which the wagons wait",
                         {force.start.value_or(force.at), fighting_reach_m}});
    }
    Outlook outlook = reach_some(waves, static_cast<int>(waves.size()), {}, {});
    if (outlook.kind != Outlook::Kind::Open || convoy.speed_m_s <= 0) return outlook;
    return in_time(route_m / convoy.speed_m_s, "the journey takes at least", condition.count_key);
}

Outlook ObjectiveProver::reach_position(const MatchCondition& condition) {
    const MapFrame& frame = match_->battlefield.map.frame;
    const Destination place{frame.to_world(condition.target.value_or(MapPoint{})),
                            std::max(condition.target_radius_m, 0.0)};
    // That is `off-map`.
    if (!frame.contains(place.at)) return {};
    const auto is_there = [&](int owner_id, Vec2 at) {
        return owner_id == player_ && distance(at, place.at) <= place.radius_m;
    };
    if (std::any_of(match_->structures.begin(), match_->structures.end(),
                    [&](const Structure& one) { return is_there(one.player_id, one.at); }) ||
        std::any_of(match_->forces.begin(), match_->forces.end(), [&](const PlacedTroops& one) {
            return one.wave == nullptr && one.kind != nullptr && !one.kind->commander && is_there(one.owner_id, one.at);
        })) {
        return Outlook::holds_at_start("target", "one of the player's troops or buildings starts within its radius",
                                       "move the target, or shrink `target_radius`");
    }
    const std::array targets{Target{"its target", place}};
    Outlook outlook = reach_some(targets, 1, {}, {});
    outlook.key = "target";
    return outlook;
}

Outlook ObjectiveProver::defeat(const MatchCondition& condition) const {
    const auto is_own_troop = [&](const PlacedTroops& force) {
        return force.owner_id == player_ && force.wave == nullptr;
    };
    const auto is_own = [&](const Structure& structure) { return structure.player_id == player_; };
    if (condition.type == ConditionType::LoseCommander && !has_commander()) {
        return Outlook::holds_at_start({}, "the player has no commander",
                                       R"(put one in the map's `spawns`, with "player_id": 1)");
    }
    if (condition.type == ConditionType::LoseAllUnits &&
        std::none_of(match_->forces.begin(), match_->forces.end(), is_own_troop) &&
        std::none_of(match_->structures.begin(), match_->structures.end(), is_own)) {
        return Outlook::holds_at_start({}, "the player has no troop and no building", "give the player some");
    }
    if (condition.type == ConditionType::LoseStructure && owned(condition) == 0) {
        return Outlook::holds_at_start(
            {},
            fmt::format("player {} has no {}", player_,
                        condition.structures.empty() ? "structure of the type that it names" : types_text(condition)),
            "give the player one, or name another type");
    }
    if (condition.type == ConditionType::TimeLimit && condition.duration_s <= 0) {
        return Outlook::holds_at_start("duration", "it allows no time", "give the seconds that the player has");
    }
    if (condition.type == ConditionType::LoseConvoy && !match_->mission->convoy) {
        return Outlook::holds_at_start({}, "the mission has no `convoy`", "add one, or take this condition out");
    }
    return {};
}

Outlook ObjectiveProver::outlook_of(const MatchCondition& condition, ConditionList list) {
    if (list == ConditionList::Defeat) return defeat(condition);
    const bool no_types = condition.structures.empty();
    switch (condition.type) {
        case ConditionType::DestroyAllEnemies:
            return no_types ? names_no_structure() : destroy_all(condition);
        case ConditionType::DestroyStructures:
            return no_types ? names_no_structure() : destroy(condition);
        case ConditionType::ControlStructures:
            return no_types ? names_no_structure() : control(condition);
        case ConditionType::CaptureStructures:
            return no_types ? names_no_structure() : capture(condition);
        case ConditionType::Survive:
            if (condition.duration_s <= 0)
                return Outlook::holds_at_start("duration", "it asks for no time", "give `duration` in seconds");
            return in_time(condition.duration_s, "it asks for", "duration");
        case ConditionType::EliminateCommanders:
            return eliminate_commanders(condition);
        case ConditionType::SurviveWaves:
            return survive_waves(condition);
        case ConditionType::AccumulateResources:
            for (const auto& [resource, amount] : condition.resources) {
                if (Outlook outlook = harvest(resource, amount); outlook.kind != Outlook::Kind::Open) return outlook;
            }
            return {};
        case ConditionType::EscortConvoy:
            return escort(condition);
        case ConditionType::ReachPosition:
            return reach_position(condition);
        default:
            return undead_zone(condition);
    }
}

}  // namespace deadfall
