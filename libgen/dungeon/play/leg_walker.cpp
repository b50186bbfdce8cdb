#include "libgen/dungeon/play/leg_walker.hpp"

namespace deadfall {
namespace {

constexpr std::size_t most_nodes_for_a_route = 2'000'000;

}  // namespace

void LegWalker::aim(WalkGraph::Place from, std::vector<WalkGraph::Place> ends) {
    from_ = from;
    ends_ = std::move(ends);
    aimed_ways_.clear();
    searched_before_ = search_.nodes_searched();
    points_.resize(zoning_.graph().zones.size());
}

WalkGraph::Place LegWalker::place_in(PlayZoneId zone) {
    if (rules_.is_plain(zone)) return from_;
    return {zoning_.first_node(zone), walk_.inside(zoning_.first_node(zone))};
}

Vec3 LegWalker::point_of(WalkGraph::Place place) const {
    const WalkMap& map = walk_.map();
    return at_height(place.at_m, map.dungeon().floor_y_m(map.square_at(walk_.square_of(place.node)).floor));
}

Vec3 LegWalker::point_in(PlayZoneId zone) {
    if (rules_.is_plain(zone)) return point_of(from_);
    std::optional<Vec3>& point = points_[zone.index()];
    if (!point) point = point_of(place_in(zone));
    return *point;
}

double LegWalker::least_length(const PlayLeg& leg) {
    return rules_.is_plain(leg.to) ? least_length_to_end(leg.from) : distance(point_in(leg.from), point_in(leg.to));
}

double LegWalker::least_length_to_end(PlayZoneId from) {
    return ends_.empty() ? 0 : distance(point_in(from), point_of(ends_.front()));
}

std::optional<double> LegWalker::length(const PlayLeg& leg) {
    const WalkedWay* way = way_of(leg);
    return way != nullptr ? std::optional(way->length_m) : std::nullopt;
}

bool LegWalker::is_worn_out() const { return search_.nodes_searched() - searched_before_ > most_nodes_for_a_route; }

const WalkedWay* LegWalker::way_of(const PlayLeg& leg) {
    auto& ways = rules_.is_plain(leg.from) || rules_.is_plain(leg.to) ? aimed_ways_ : fixed_ways_;
    const auto [known, is_new] = ways.try_emplace(leg);
    std::optional<WalkedWay>& way = known->second;
    if (is_new) way = find_way(leg);
    return way ? &*way : nullptr;
}

std::optional<WalkedWay> LegWalker::find_way(const PlayLeg& leg) {
    const bool to_an_end = rules_.is_plain(leg.to) && !ends_.empty();
    WayQuery query{.from = {place_in(leg.from)}, .in_metres = in_metres_};
    query.is_end = [&](WalkGraph::Node node) {
        return zoning_.zone_of(node) == leg.to &&
               (!to_an_end || std::ranges::count(ends_, node, &WalkGraph::Place::node) > 0);
    };
    query.allows = [&](const WalkGraph::Step& step) {
        const PlayZoneId zone = zoning_.zone_of(step.to.node);
        if (!zone.valid() || !zoning_.takes(step)) return false;
        return zone == leg.to ? step.wrong_side == leg.wrong_side : rules_.is_plain(zone);
    };
    if (to_an_end) query.towards = walk_.map().square_at(walk_.square_of(ends_.front().node));
    if (!rules_.is_plain(leg.to)) query.towards = zoning_.first_square(leg.to);
    return search_.find(query);
}

}  // namespace deadfall
