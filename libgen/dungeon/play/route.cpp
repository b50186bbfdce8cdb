#include "libgen/dungeon/play/route.hpp"

#include "libgen/dungeon/walk/way_search.hpp"

namespace deadfall {

using Place = WalkGraph::Place;

struct Router::State {
    explicit State(const Dungeon& dungeon)
        : map(dungeon, duct_faults(dungeon)),
          obstacles(dungeon),
          graph(map, obstacles, passing_radius_m(party_standing.width_m)),
          search(graph) {}

    // A route as it is put together, leg by leg.
    struct Journey {
        Place place;
        KeyRing ring;
        std::vector<KeyId> keys;
        PartyRoute route;
    };

    std::optional<Journey> begin(const PartyPlace& party) {
        const auto place = graph.place_at(map.dungeon().square_at(party.at_m, party.floor), party.at_m);
        if (!place) return std::nullopt;
        Journey journey{*place, map.no_keys(), party.keys, trace(graph, {*place}, party.at_m)};
        for (const KeyId key : party.keys) {
            if (map.ring_entry(key).valid()) journey.ring[map.ring_entry(key).index()] = true;
        }
        return journey;
    }

    // Goes to the nearest of `ends` with the keys in hand, and gives its place in that list.
    std::optional<std::size_t> go(Journey& journey, const std::vector<Place>& ends, std::optional<Square> towards,
                                  std::optional<WalkGraph::Step> then = {}) {
        const auto end_at = [&](WalkGraph::Node node) {
            return std::find_if(ends.begin(), ends.end(), [&](const Place& end) { return end.node == node; });
        };
        const auto allows = [&](const WalkGraph::Step& step) {
            if (step.move == Move::Crawl && !map.duct_ends()[step.duct_end].sound) return false;
            return map.barring(graph.square_of(step.to.node), journey.ring) == nullptr;
        };
        if (ends.empty()) return std::nullopt;
        std::optional<Way> way = search.find(
            {{journey.place}, [&](WalkGraph::Node node) { return end_at(node) != ends.end(); }, allows, towards});
        if (!way) return std::nullopt;
        const auto end = end_at(way->last_node());
        journey.place = *end;
        if (then) {
            then->from_m = end->at_m;
            way->steps.push_back(*then);
            journey.place = {then->to.node, graph.inside(then->to.node)};
        }
        const PartyRoute leg = trace(graph, *way, journey.place.at_m);
        journey.route.insert(journey.route.end(), leg.begin() + 1, leg.end());
        return static_cast<std::size_t>(end - ends.begin());
    }

    bool fetch_key(Journey& journey) {
        KeyRing wanted = map.no_keys();
        for (const WalkMap::Feature& feature : map.features()) {
            if (feature.kind != WalkMap::Feature::Kind::Lock) continue;
            wanted[feature.key.index()] = !journey.ring[feature.key.index()];
        }
        std::vector<Place> ends;
        std::vector<KeyId> keys;
        for (const WalkMap::Feature& feature : map.features()) {
            if (feature.kind != WalkMap::Feature::Kind::Key || !wanted[feature.key.index()]) continue;
            for (const Place& place : graph.places(map.square_at(feature.square))) ends.push_back(place);
            keys.resize(ends.size(), KeyId(feature.index));
        }
        const std::optional<std::size_t> end = go(journey, ends, std::nullopt);
        if (!end) return false;
        // The first waypoint is where the party already is, and each holds one key.
        if (journey.route.size() == 1 || journey.route.back().key.valid()) {
            journey.route.push_back({journey.route.back().at_m, journey.route.back().floor});
        }
        journey.route.back().key = keys[*end];
        journey.keys.push_back(keys[*end]);
        journey.ring[map.ring_entry(keys[*end]).index()] = true;
        return true;
    }

    std::optional<PartyRoute> travel(PartyPlace& party, const std::vector<Place>& ends, Square towards,
                                     std::optional<WalkGraph::Step> then = {}) {
        std::optional<Journey> journey = begin(party);
        if (!journey || ends.empty()) return std::nullopt;
        while (!go(*journey, ends, towards, then)) {
            if (!fetch_key(*journey)) return std::nullopt;
        }
        party = {journey->place.at_m, journey->route.back().floor, std::move(journey->keys)};
        return straightened(graph, journey->route);
    }

    // Of the ways out of a duct's end, one that leads on.
    std::optional<Place> way_out(const WalkMap::DuctEnd& end) {
        const std::vector<Place> exits = graph.entries(end);
        std::vector<WalkGraph::Step> steps;
        for (const Place& exit : exits) {
            graph.steps_from(exit.node, steps);
            if (!steps.empty() && steps.front().move == Move::Walk) return exit;
        }
        return exits.empty() ? std::nullopt : std::optional(exits.front());
    }

    WalkMap map;
    Obstacles obstacles;
    WalkGraph graph;
    WaySearch search;
};

double length_m(const PartyRoute& route) {
    double sum_m = 0;
    for (std::size_t index = 1; index < route.size(); ++index) {
        sum_m += distance(route[index - 1].at_m, route[index].at_m);
    }
    return sum_m;
}

Router::Router(const Dungeon& dungeon) : state_(std::make_unique<State>(dungeon)) {}

Router::~Router() = default;

std::optional<PartyPlace> Router::place_on(Square square) {
    const Dungeon& dungeon = state_->map.dungeon();
    if (misfit(party_standing, {dungeon.square_m, dungeon.ceiling_m}) != Misfit::None) return std::nullopt;
    const std::optional<Place> place = state_->graph.landing(square);
    if (!place) return std::nullopt;
    return PartyPlace{place->at_m, square.floor};
}

std::optional<PartyRoute> Router::walk_to(PartyPlace& party, Square to) {
    return state_->travel(party, state_->graph.places(to), to);
}

std::optional<PartyRoute> Router::crawl_through(PartyPlace& party, DuctId duct, bool forwards) {
    const std::vector<WalkMap::DuctEnd>& ends = state_->map.duct_ends();
    const auto first = std::lower_bound(ends.begin(), ends.end(), duct,
                                        [](const WalkMap::DuctEnd& end, DuctId id) { return end.duct < id; });
    if (first == ends.end() || first->duct != duct || !first->sound) return std::nullopt;
    const std::uint32_t entry = static_cast<std::uint32_t>(first - ends.begin()) + (forwards ? 0U : 1U);
    const std::optional<Place> exit = state_->way_out(ends[entry ^ 1U]);
    if (!exit) return std::nullopt;
    return state_->travel(party, state_->graph.entries(ends[entry]), ends[entry].at,
                          WalkGraph::Step{*exit, {}, Move::Crawl, entry});
}

std::optional<PartyRoute> route_to_goal(const Dungeon& dungeon) {
    Router router(dungeon);
    std::optional<PartyPlace> party = router.place_on(dungeon.start);
    return party ? router.walk_to(*party, dungeon.goal) : std::nullopt;
}

}  // namespace deadfall
