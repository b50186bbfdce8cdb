#include "libgen/dungeon/play/zoning.hpp"

namespace deadfall {

Zoning::Zoning(WalkGraph& walk, WalkGraph::Node start, Faults faults)
    : walk_(&walk), faults_(faults), zones_(walk.node_count()) {
    const Dungeon& dungeon = walk.map().dungeon();
    if (dungeon.contains(dungeon.goal)) goal_ = walk.map().index_of(dungeon.goal);
    graph_ = {.start = PlayZoneId(0),
              .keys = dungeon.keys,
              .locks = dungeon.locks,
              .levers = dungeon.levers,
              .doors = dungeon.doors};
    add_zone(start);
    // Each new zone adds its own exits to the list.
    for (std::size_t next = 0; next < exits_.size();) {
        const auto [from, step] = exits_[next++];
        if (!zone_of(step.to.node).valid()) add_zone(step.to.node);
        const PlayLink link = link_for(from, step);
        const LinkName name{link.from, link.to, link.kind, link.index, link.wrong_side};
        if (link.from != link.to && links_.try_emplace(name, graph_.links.size()).second) graph_.links.push_back(link);
    }
    std::erase_if(exits_, [&](const Exit& exit) { return zone_of(exit.from) == zone_of(exit.step.to.node); });
}

PlayLink Zoning::link_for(WalkGraph::Node from, const WalkGraph::Step& step) const {
    PlayLink link{zone_of(from), zone_of(step.to.node), step.kind, step.index, step.wrong_side};
    if (step.kind != LinkKind::Walk) return link;
    const auto square = [&](WalkGraph::Node node) { return walk_->map().square_at(walk_->square_of(node)); };
    link.index = graph_[link.from].locks.empty() ? 0 : side_towards(square(from), square(step.to.node));
    return link;
}

PlayLinkId Zoning::link_of(WalkGraph::Node from, const WalkGraph::Step& step) const {
    const PlayLink link = link_for(from, step);
    const auto found = links_.find({link.from, link.to, link.kind, link.index, link.wrong_side});
    return found == links_.end() ? PlayLinkId() : found->second;
}

std::optional<PlayZone> Zoning::zone_alone(WalkGraph::Node node) {
    using Feature = WalkMap::Feature;
    const WalkMap& map = walk_->map();
    const WalkMap::Index square = walk_->square_of(node);
    if ((map.flags()[square] & WalkMap::featured) == 0 && square != goal_) return std::nullopt;
    const std::vector<WalkGraph::Place> places = walk_->places(map.square_at(square));
    const bool stands_there = std::ranges::count(places, node, &WalkGraph::Place::node) > 0;
    PlayZone zone{.goal = stands_there && square == goal_};
    for (const Feature& feature : map.features(square)) {
        if (feature.kind == Feature::Kind::Lock) {
            const Lock& lock = graph_.locks[feature.index];
            const bool starts_open = lock.has_lever() && lock.open_when == LeverPosition::Up;
            if (feature.entry.valid() || starts_open || faults_ == Faults::Obeyed)
                zone.locks.emplace_back(feature.index);
        }
        if (feature.kind == Feature::Kind::Door) zone.door = SpecialDoorId(feature.index);
        if (feature.kind == Feature::Kind::Key && stands_there) zone.keys.emplace_back(feature.index);
        if (feature.kind == Feature::Kind::Lever && stands_there) zone.levers.emplace_back(feature.index);
    }
    const bool is_alone = zone.goal || zone.door.valid() || map.is_drop(square) ||
                          zone.locks.size() + zone.keys.size() + zone.levers.size() > 0;
    return is_alone ? std::optional(std::move(zone)) : std::nullopt;
}

void Zoning::mark(WalkGraph::Node node, PlayZoneId zone) {
    if (node >= zones_.size()) zones_.resize(walk_->node_count());
    zones_[node] = zone;
}

void Zoning::add_zone(WalkGraph::Node first) {
    const WalkMap& map = walk_->map();
    const PlayZoneId zone(graph_.zones.size());
    std::optional<PlayZone> alone = zone_alone(first);
    const bool spreads = !alone;
    graph_.zones.push_back(spreads ? PlayZone{} : *std::move(alone));
    first_nodes_.push_back(first);
    mark(first, zone);

    // Most squares are bare and lie among others that are, and those need none of the geometry of their steps.
    const auto is_simple = [&](WalkMap::Index square) {
        return map.flags()[square] == WalkMap::open && square != goal_ && walk_->is_bare(square);
    };
    std::vector<WalkGraph::Node> pending{first};
    std::vector<WalkGraph::Step> steps;
    while (!pending.empty()) {
        const WalkGraph::Node node = pending.back();
        pending.pop_back();
        bool settled = walk_->is_whole_square(node) && is_simple(node);
        for (const WalkMap::Index step : map.steps()) {
            const WalkMap::Index next = node + step;
            if (!settled || map.flags()[next] == 0 || zones_[next] == zone) continue;
            settled = is_simple(next);
            if (!settled) continue;
            zones_[next] = zone;
            pending.push_back(next);
        }
        if (settled) continue;
        walk_->steps_from(node, steps);
        for (const WalkGraph::Step& step : steps) {
            if (zone_of(step.to.node) == zone || !takes(step)) continue;
            if (spreads && step.kind == LinkKind::Walk && !zone_alone(step.to.node)) {
                mark(step.to.node, zone);
                pending.push_back(step.to.node);
            } else {
                exits_.push_back({node, step});
            }
        }
    }
}

}  // namespace deadfall
