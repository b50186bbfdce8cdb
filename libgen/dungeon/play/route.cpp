#include "libgen/dungeon/play/route.hpp"

#include "libgen/dungeon/play/journey.hpp"
#include "libgen/dungeon/walk/tracing.hpp"

namespace deadfall {

// The zones that a party can come to from one place, and the plays through them.
class PlayWalker {
public:
    PlayWalker(WalkGraph& walk, WalkGraph::Node start, bool in_metres)
        : walk_(walk),
          zoning_(walk, start, Faults::Obeyed),
          rules_(zoning_.graph()),
          legs_(walk, zoning_, rules_, in_metres) {}

    [[nodiscard]] bool was_shortest() const { return was_shortest_; }

    std::optional<Journey> travel(WalkGraph::Place from, const PartyDeeds& deeds, std::vector<WalkGraph::Place> ends,
                                  Detours detours, std::optional<WalkGraph::Step> then = {}) {
        std::erase_if(ends, [&](const WalkGraph::Place& end) { return !zoning_.zone_of(end.node).valid(); });
        if (ends.empty() || !zoning_.zone_of(from.node).valid()) return std::nullopt;
        std::vector<PlayZoneId> end_zones;
        end_zones.reserve(ends.size());
        for (const WalkGraph::Place& end : ends) end_zones.push_back(zoning_.zone_of(end.node));
        Journey journey(walk_, zoning_, rules_, from, deeds);
        legs_.aim(from, ends);
        const std::optional<StagedPlay> staged =
            play_to(rules_, legs_, zoning_.zone_of(from.node), journey.held(), end_zones, detours);
        if (!staged) return std::nullopt;
        was_shortest_ = staged->shortest;
        journey.follow(*staged, legs_, ends, then);
        return journey;
    }

private:
    WalkGraph& walk_;
    Zoning zoning_;
    PlayRules rules_;
    LegWalker legs_;
    bool was_shortest_ = false;
};

LeverPosition PartyDeeds::throw_lever(LeverId lever) {
    if (std::erase(levers_down, lever) > 0) return LeverPosition::Up;
    levers_down.push_back(lever);
    return LeverPosition::Down;
}

std::vector<std::string> PartyDeeds::keys_in_hand(const Dungeon& dungeon) const {
    std::vector<std::string> ids;
    ids.reserve(keys.size());
    for (const KeyId key : keys) ids.push_back(dungeon.keys[key.index()].id);
    for (const LockId lock : spent_on) {
        if (const auto spent = std::ranges::find(ids, dungeon.locks[lock.index()].key); spent != ids.end())
            ids.erase(spent);
    }
    return ids;
}

bool PartyDeeds::opens(const Dungeon& dungeon, LockId lock) const {
    const Lock& own = dungeon.locks[lock.index()];
    const auto works_it = [&](LeverId lever) { return dungeon.levers[lever.index()].id == own.lever; };
    if (own.has_lever()) return std::ranges::any_of(levers_down, works_it) == (own.open_when == LeverPosition::Down);
    return std::ranges::count(spent_on, lock) > 0 || std::ranges::any_of(keys, [&](KeyId key) {
               return dungeon.keys[key.index()].id == own.key && !dungeon.keys[key.index()].used_up;
           });
}

struct Router::State {
    State(const Dungeon& dungeon, Square square)
        : map(dungeon), obstacles(dungeon), graph(map, obstacles, passing_radius_m(party_standing.width_m)) {
        if (misfit(party_standing, {dungeon.square_m, dungeon.ceiling_m}) != Misfit::None) return;
        const std::optional<WalkGraph::Place> place = graph.landing(square);
        if (!place) return;
        start = PartyPlace{place->at_m, square.floor};
        walker.emplace(graph, place->node, true);
    }

    std::optional<Journey> travel(const PartyPlace& party, std::vector<WalkGraph::Place> ends, Detours detours,
                                  std::optional<WalkGraph::Step> then = {}) {
        const auto from = graph.place_at(map.dungeon().square_at(party.at_m, party.floor), party.at_m);
        if (!from || !walker) return std::nullopt;
        return walker->travel(*from, party.deeds, std::move(ends), detours, then);
    }

    std::optional<PartyRoute> finish(Journey& journey, PartyPlace& party) const {
        if (!journey.come_to_rest()) return std::nullopt;
        party = {journey.place().at_m, journey.route().back().floor, journey.deeds()};
        return straightened(graph, journey.route());
    }

    // Of the ways out of a duct's end, one that leads on.
    std::optional<WalkGraph::Place> way_out(const WalkMap::LinkEnd& end) {
        const std::vector<WalkGraph::Place> exits = graph.entries(end);
        std::vector<WalkGraph::Step> steps;
        for (const WalkGraph::Place& exit : exits) {
            graph.steps_from(exit.node, steps);
            if (!steps.empty() && steps.front().kind == LinkKind::Walk) return exit;
        }
        return exits.empty() ? std::nullopt : std::optional(exits.front());
    }

    WalkMap map;
    Obstacles obstacles;
    WalkGraph graph;
    std::optional<PartyPlace> start;
    std::optional<PlayWalker> walker;
};

Router::Router(const Dungeon& dungeon, Square start) : state_(std::make_unique<State>(dungeon, start)) {}

Router::~Router() = default;

std::optional<PartyPlace> Router::start() const { return state_->start; }

bool Router::was_shortest() const { return state_->walker && state_->walker->was_shortest(); }

std::optional<PartyRoute> Router::walk_to(PartyPlace& party, Square to) {
    const Detours detours = to == state_->map.dungeon().goal ? Detours::WhereShorter : Detours::WhereNeeded;
    std::optional<Journey> journey = state_->travel(party, state_->graph.places(to), detours);
    return journey ? state_->finish(*journey, party) : std::nullopt;
}

std::optional<PartyRoute> Router::crawl_through(PartyPlace& party, DuctId duct, bool forwards) {
    const WalkMap::Link* link = state_->map.link(LinkKind::Duct, duct.index(), forwards);
    if (link == nullptr || !link->sound || !link->usable) return std::nullopt;
    const std::optional<WalkGraph::Place> exit = state_->way_out(link->to);
    if (!exit) return std::nullopt;
    const WalkGraph::Step through{*exit, {}, LinkKind::Duct, link->index, forwards};
    std::optional<Journey> journey =
        state_->travel(party, state_->graph.entries(link->from), Detours::WhereNeeded, through);
    return journey ? state_->finish(*journey, party) : std::nullopt;
}

std::optional<GoalRoute> shortest_play(const Dungeon& dungeon) {
    Router router(dungeon, dungeon.start);
    std::optional<PartyPlace> party = router.start();
    std::optional<PartyRoute> route = party ? router.walk_to(*party, dungeon.goal) : std::nullopt;
    if (!route) return std::nullopt;
    return GoalRoute{*std::move(route), router.was_shortest()};
}

std::optional<PartyRoute> route_to_goal(const Dungeon& dungeon) {
    std::optional<GoalRoute> found = shortest_play(dungeon);
    return found ? std::optional(std::move(found->route)) : std::nullopt;
}

std::vector<Square> squares_to_goal(const Dungeon& dungeon) {
    const WalkMap map(dungeon);
    const Obstacles obstacles(dungeon);
    WalkGraph graph(map, obstacles, std::nullopt);
    const std::optional<WalkGraph::Place> start = graph.centre(dungeon.start);
    if (!start) return {};
    PlayWalker walker(graph, start->node, false);
    const std::optional<Journey> journey = walker.travel(*start, {}, graph.places(dungeon.goal), Detours::WhereShorter);
    if (!journey) return {};
    std::vector<Square> squares;
    for (const Waypoint& point : journey->route()) {
        const Square square = dungeon.square_at(level(point.at_m), point.floor);
        const bool is_centre = distance(point.at_m, dungeon.centre_m(square)) < fit_tolerance_m;
        if (is_centre && (squares.empty() || squares.back() != square)) squares.push_back(square);
    }
    return squares;
}

}  // namespace deadfall
