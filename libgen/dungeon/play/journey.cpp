#include "libgen/dungeon/play/journey.hpp"

#include "libgen/dungeon/walk/tracing.hpp"

namespace deadfall {
namespace {

Inventory inventory_of(const PlayRules& rules, const PartyDeeds& deeds) {
    Inventory held(rules.flag_count());
    const auto set = [&](PlayFlag flag) {
        if (flag != no_flag) held[flag] = true;
    };
    for (const KeyId key : deeds.keys) set(rules.flag_of(key));
    for (const LeverId lever : deeds.levers_down) set(rules.flag_of(lever));
    for (const SpecialDoorId door : deeds.shortcuts) set(rules.flag_of(door));
    for (const LockId lock : deeds.spent_on) {
        if (rules.rule_of(lock).kind == PlayRules::LockRule::Kind::Spend) set(rules.rule_of(lock).flag);
    }
    return held;
}

}  // namespace

Journey::Journey(WalkGraph& walk, const Zoning& zoning, const PlayRules& rules, WalkGraph::Place from, PartyDeeds deeds)
    : walk_(walk),
      zoning_(zoning),
      rules_(rules),
      place_(from),
      deeds_(std::move(deeds)),
      held_(inventory_of(rules, deeds_)),
      route_(trace(walk, {from}, from.at_m)) {
    arrive();
}

// The first waypoint is where the party already is, and each holds one deed of a kind.
Waypoint& Journey::free_waypoint(bool is_taken) {
    if (is_taken || route_.size() == 1) route_.push_back({route_.back().at_m, route_.back().floor});
    return route_.back();
}

void Journey::arrive() {
    const PlayZoneId zone = zoning_.zone_of(place_.node);
    const PlayZone& own = rules_.graph()[zone];
    if (Inventory after = held_; rules_.enter(zone, false, after)) {
        for (const LockId lock : own.locks) {
            if (rules_.is_open(lock, held_)) continue;
            free_waypoint(route_.back().spends.valid()).spends = lock;
            deeds_.spent_on.push_back(lock);
        }
    }
    if (rules_.flag_of(own.door) != no_flag && !held_[rules_.flag_of(own.door)]) {
        free_waypoint(false).shortcut = own.door;
        route_.back().door = true;
        deeds_.shortcuts.push_back(own.door);
    }
    for (const KeyId key : own.keys) {
        if (std::ranges::count(deeds_.keys, key) > 0) continue;
        free_waypoint(route_.back().key.valid()).key = key;
        deeds_.keys.push_back(key);
    }
    held_ = inventory_of(rules_, deeds_);
}

void Journey::walk(std::span<const WalkGraph::Step> steps, Vec2 to_m) {
    const PartyRoute traced = trace(walk_, {place_, {steps.begin(), steps.end()}}, to_m);
    route_.insert(route_.end(), traced.begin() + 1, traced.end());
    place_.at_m = to_m;
    if (steps.empty()) return;
    for (const WalkGraph::Step& step : steps) {
        if (const PlayLinkId link = zoning_.link_of(place_.node, step); link.valid()) play_.push_back({link});
        place_.node = step.to.node;
    }
    const WalkMap& map = walk_.map();
    if (map.dungeon().tile(map.square_at(walk_.square_of(place_.node))) == Tile::Door) route_.back().door = true;
    arrive();
}

void Journey::follow(const StagedPlay& staged, LegWalker& legs, std::span<const WalkGraph::Place> ends,
                     std::optional<WalkGraph::Step> then) {
    // Traced as one with `then`, so that the party crouches before it comes to a duct's mouth.
    std::vector<WalkGraph::Step> last_steps;
    for (const PlayStage& stage : staged.stages) {
        if (stage.lever.valid()) {
            walk({}, walk_.inside(place_.node));
            free_waypoint(route_.back().lever.valid()).lever = stage.lever;
            deeds_.throw_lever(stage.lever);
            held_ = inventory_of(rules_, deeds_);
            play_.push_back({.lever = stage.lever});
            continue;
        }
        const WalkedWay& way = *legs.way_of(stage.leg);
        if (rules_.is_plain(stage.leg.to)) {
            last_steps = way.steps;
        } else {
            walk(way.steps, walk_.inside(way.last_node()));
        }
    }
    const WalkGraph::Node last = last_steps.empty() ? place_.node : last_steps.back().to.node;
    const auto end = std::ranges::find(ends, last, &WalkGraph::Place::node);
    const Vec2 end_m = end != ends.end() ? end->at_m : walk_.inside(last);
    if (then) last_steps.emplace_back(*then).from_m = end_m;
    walk(last_steps, then ? walk_.inside(then->to.node) : end_m);
}

bool Journey::come_to_rest() {
    std::vector<WalkGraph::Step> falls;
    while (walk_.map().is_drop(walk_.square_of(place_.node))) {
        walk_.steps_from(place_.node, falls);
        if (falls.empty()) return false;
        walk(std::span(falls).first(1), falls.front().to.at_m);
    }
    return true;
}

}  // namespace deadfall
