#include "libgen/dungeon/play/dungeon_proof.hpp"

#include <fmt/core.h>

#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/play/clear_zones.hpp"
#include "libgen/dungeon/play/journey.hpp"
#include "libgen/dungeon/walk/reach.hpp"
#include "libgen/dungeon/walk/tracing.hpp"

// Zones that are exact in metres cost more than all the other rules together. So they are made only where furniture
// may change the play, or to say where a fault lies.
namespace deadfall {
namespace {

bool has_unforgiven_fault(const WalkMap& map) {
    const auto opens_never = [](const WalkMap::Feature& feature) {
        return feature.kind == WalkMap::Feature::Kind::Lock && !feature.entry.valid();
    };
    return std::ranges::any_of(map.features(), opens_never) || !std::ranges::all_of(map.links(), &WalkMap::Link::sound);
}

std::string place_in_play(const Dungeon& dungeon, const Rooms& rooms, Square at) {
    const RoomId room = rooms.at(at);
    const bool is_named =
        room.valid() && rooms[room].name.valid() && !dungeon.rooms[rooms[room].name.index()].id.empty();
    return (is_named ? "in " + room_text(dungeon, rooms[room]) + " " : "") + "at " + square_text(at);
}

// The last move of a stranding play that can be pointed at is the one that cannot be taken back.
std::string pointer_to_last_move(const PlayRules& rules, const Play& play) {
    const PlayGraph& graph = rules.graph();
    for (auto move = play.rbegin(); move != play.rend(); ++move) {
        if (move->lever.valid()) return child_pointer("/levers", move->lever.index());
        const PlayLink& link = graph[move->link];
        if (link.kind == LinkKind::Drop) return child_pointer("/drops", link.index);
        const PlayZone& zone = graph[link.to];
        for (const LockId lock : zone.locks) {
            const bool spends = rules.rule_of(lock).kind == PlayRules::LockRule::Kind::Spend;
            if (spends && move == play.rbegin()) return child_pointer("/locks", lock.index());
        }
        if (zone.door.valid()) return child_pointer("/doors", zone.door.index());
        if (!zone.locks.empty()) return child_pointer("/locks", zone.locks.front().index());
    }
    return "/goal";
}

}  // namespace

bool order_can_matter(const Dungeon& dungeon) {
    return !dungeon.drops.empty() || !dungeon.doors.empty() || !dungeon.levers.empty() ||
           std::ranges::any_of(dungeon.keys, &Key::used_up);
}

struct DungeonProof::Zoned {
    Zoned(WalkGraph& walk, Faults faults) : start(walk.landing(walk.map().dungeon().start)) {
        if (start) zoning.emplace(walk, start->node, faults);
    }

    std::optional<WalkGraph::Place> start;
    std::optional<Zoning> zoning;
    std::optional<PlayRules> rules;
};

DungeonProof::DungeonProof(const WalkMap& map, const Rooms& rooms, const Obstacles& obstacles, Faults faults)
    : map_(map),
      rooms_(rooms),
      obstacles_(obstacles),
      faults_(faults),
      lines_(map),
      in_metres_(map, obstacles, passing_radius_m(party_standing.width_m)),
      in_squares_(map, obstacles, std::nullopt) {}

DungeonProof::~DungeonProof() = default;

DungeonProof::Zoned* DungeonProof::exact() {
    if (!exact_) exact_ = std::make_unique<Zoned>(in_metres_, faults_);
    return exact_->start ? exact_.get() : nullptr;
}

DungeonProof::Zoned* DungeonProof::past_furniture() {
    if (!past_furniture_) past_furniture_ = std::make_unique<Zoned>(in_squares_, faults_);
    return past_furniture_->start ? past_furniture_.get() : nullptr;
}

DungeonProof::Zoned* DungeonProof::as_played() {
    if (!as_played_) {
        // With no furniture, exact zones cost no more.
        const bool are_the_same = !map_.dungeon().furniture.empty() && past_furniture() != nullptr &&
                                  furniture_changes_no_play(*past_furniture()->zoning, in_metres_, lines_);
        as_played_ = are_the_same ? past_furniture() : exact();
    }
    return *as_played_;
}

const PlayRules& DungeonProof::rules_of(Zoned& zoned) {
    if (proof_ && &zoned == as_played()) return proof_->rules();
    return zoned.rules ? *zoned.rules : zoned.rules.emplace(zoned.zoning->graph());
}

Proof* DungeonProof::proof() {
    if (proof_) return &*proof_;
    const bool is_needed =
        order_can_matter(map_.dungeon()) || (faults_ == Faults::Obeyed && has_unforgiven_fault(map_));
    if (!is_needed || as_played() == nullptr) return nullptr;
    const PlayOutcome outcome = proof_.emplace(as_played()->zoning->graph()).outcome();
    if (outcome == PlayOutcome::Strands || outcome == PlayOutcome::Unwinnable) prove_exactly();
    return &*proof_;
}

void DungeonProof::prove_exactly() {
    if (std::exchange(as_played_, exact()) != exact()) proof_.emplace(exact()->zoning->graph());
}

bool DungeonProof::was_cut_short() {
    if (proof() == nullptr) return false;
    const PlayOutcome outcome = proof()->outcome();
    return outcome == PlayOutcome::Incomplete || (outcome == PlayOutcome::Strands && !proof()->knows_every_stranding());
}

const WalkFindings& DungeonProof::findings() {
    if (!findings_) {
        findings_ = walk_dungeon(lines_, rooms_, obstacles_);
        if (proof() != nullptr && !was_cut_short()) add_unplayable(*findings_);
    }
    return *findings_;
}

void DungeonProof::add_unplayable(WalkFindings& found) {
    const std::optional<std::vector<bool>> in_reach = proof()->zones_in_reach();
    reach_is_unknown_ = !in_reach;
    if (!in_reach) return;
    const PlayRules& rules = proof()->rules();
    const std::vector<bool> hoped = rules.within_hope(rules.all_links());
    // What is out of reach even on the walker's generous terms has its finding already, if the walker found any.
    const bool walker_passed = found.blockages.empty() && faults_ == Faults::Obeyed;
    if (hoped == *in_reach && !walker_passed) return;
    if (as_played() != exact()) {
        prove_exactly();
        add_unplayable(found);
        return;
    }
    const Inventory held = rules.first_inventory();
    for (const Target& target : find_targets(map_, rooms_)) {
        std::vector<PlayZoneId> zones;
        for (const WalkGraph::Place& place : places_of(in_metres_, rooms_, target)) {
            if (const PlayZoneId zone = exact()->zoning->zone_of(place.node); zone.valid()) zones.push_back(zone);
        }
        const auto any_is = [&](const std::vector<bool>& marked) {
            return std::ranges::any_of(zones, [&](PlayZoneId zone) -> bool { return marked[zone.index()]; });
        };
        if (any_is(*in_reach) || (!any_is(hoped) && (!walker_passed || is_minor(target)))) continue;
        const std::optional<ShutDoor> shut = first_shut_door(rules, *in_reach, held, zones);
        Blockage cause{.kind = Blockage::Kind::NoWay};
        if (shut) {
            cause = {
                .kind = Blockage::Kind::NoPlay, .at = exact()->zoning->first_square(shut->zone), .lock = shut->lock};
        }
        const auto is_same = [&](const Blockage& known) {
            return known.kind == cause.kind && known.lock == cause.lock;
        };
        if (is_minor(target) && std::ranges::any_of(found.blockages, is_same)) continue;
        std::vector<Blockage>& list = is_minor(target) ? found.minor_blockages : found.blockages;
        const auto same = std::ranges::find_if(list, is_same);
        (same == list.end() ? list.emplace_back(cause) : *same).cut_off.push_back(target);
    }
}

bool DungeonProof::is_incomplete() {
    static_cast<void>(findings());
    return proof() != nullptr && (reach_is_unknown_ || proof()->outcome() == PlayOutcome::Incomplete);
}

std::optional<Stranding> DungeonProof::stranding() {
    if (proof() == nullptr || proof()->outcome() != PlayOutcome::Strands) return std::nullopt;
    Zoned& zoned = *exact();
    const Zoning& zoning = *zoned.zoning;
    const PlayRules& rules = proof()->rules();
    LegWalker legs(in_metres_, zoning, rules, true);
    legs.aim(*zoned.start, {});
    const std::optional<StagedPlay> staged = stranding_stages(*proof(), legs);
    if (!staged) {
        return Stranding{.play = "the play that does so is too long to find",
                         .help = "use fewer levers and used-up keys together",
                         .pointer = "/goal",
                         .shortest = false};
    }
    Journey journey(in_metres_, zoning, rules, *zoned.start, {});
    journey.follow(*staged, legs, {});
    static_cast<void>(journey.come_to_rest());
    const Dungeon& dungeon = map_.dungeon();
    const PlayNames names{
        [&](KeyId key) { return place_in_play(dungeon, rooms_, dungeon.keys[key.index()].at); },
        [&](LeverId lever) { return place_in_play(dungeon, rooms_, dungeon.levers[lever.index()].at); },
        [&](PlayZoneId door) { return "the door at " + square_text(zoning.first_square(door)); },
        [&](std::size_t drop) {
            return fmt::format("the drop {} at {}", ticked(dungeon.drops[drop].id),
                               square_text(dungeon.drops[drop].at));
        }};
    StrandingWords words = stranding_words(*proof(), journey.play(), names);
    return Stranding{straightened(in_metres_, journey.route()),
                     std::move(words.play),
                     std::move(words.help),
                     words.shut ? words.shut->lock : LockId(),
                     pointer_to_last_move(rules, journey.play()),
                     staged->shortest};
}

bool DungeonProof::goal_needs_secret() {
    // With too many states to be sure, a secret that may be needed is reported.
    return proof() != nullptr && !was_cut_short() && proof()->goal_needs_secret().value_or(true);
}

const std::vector<DuctBypass>& DungeonProof::duct_bypasses() {
    if (duct_bypasses_) return *duct_bypasses_;
    const Dungeon& dungeon = map_.dungeon();
    Zoned* zoned = dungeon.locks.empty() || dungeon.ducts.empty() ? nullptr : past_furniture();
    std::vector<DuctBypass>& found = duct_bypasses_.emplace();
    if (zoned != nullptr) found = deadfall::duct_bypasses(rules_of(*zoned));
    return found;
}

std::vector<LockId> DungeonProof::bypassed_locks() {
    const std::vector<Lock>& locks = map_.dungeon().locks;
    if (std::ranges::all_of(locks, &Lock::optional) || was_cut_short()) return {};
    const auto bypassed_in = [&](Zoned* zoned) {
        std::vector<LockId> found;
        if (zoned != nullptr) found = deadfall::bypassed_locks(rules_of(*zoned), duct_bypasses());
        // A party that starts inside a locked door is on both its sides, which is a fault of its own.
        std::erase_if(found, [&](LockId lock) {
            return locks[lock.index()].optional || locks[lock.index()].door == map_.dungeon().start;
        });
        return found;
    };
    if (proof() == nullptr && bypassed_in(past_furniture()).empty()) return {};
    return bypassed_in(as_played());
}

std::vector<Blockage> find_blockages(const Dungeon& dungeon) {
    const WalkMap map(dungeon);
    const Rooms rooms = find_rooms(dungeon);
    const Obstacles obstacles(dungeon);
    return DungeonProof(map, rooms, obstacles, Faults::Obeyed).findings().blockages;
}

std::optional<Stranding> find_stranding(const Dungeon& dungeon) {
    if (!order_can_matter(dungeon)) return std::nullopt;
    const WalkMap map(dungeon);
    const Rooms rooms = find_rooms(dungeon);
    const Obstacles obstacles(dungeon);
    return DungeonProof(map, rooms, obstacles, Faults::Obeyed).stranding();
}

std::optional<PlayGraph> play_graph_of(const Dungeon& dungeon) {
    const WalkMap map(dungeon);
    const Obstacles obstacles(dungeon);
    WalkGraph walk(map, obstacles, passing_radius_m(party_standing.width_m));
    const std::optional<WalkGraph::Place> start = walk.landing(dungeon.start);
    if (!start) return std::nullopt;
    return Zoning(walk, start->node, Faults::Obeyed).graph();
}

}  // namespace deadfall
