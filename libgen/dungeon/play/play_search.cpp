#include "libgen/dungeon/play/play_search.hpp"

#include <deque>
#include <functional>
#include <map>
#include <queue>
#include <unordered_map>
#include <unordered_set>

#include "libgen/dungeon/play/proof.hpp"

// The search is A* over zones and inventories, and measures a leg only once it could be part of the answer. If it has
// too many states, the play is made instead by going always to the nearest thing that is still to be done and that
// leaves the end in reach. Whatever that play turns out not to need is then left out of it.
namespace deadfall {
namespace {

using StateTest = std::function<bool(PlayZoneId, const Inventory&)>;

constexpr std::size_t most_pruning_states = 4 * most_route_states;

// The legs out of each zone, each with the links of its way of fewest moves, which is its length.
class LinkCounter final : public LegMeasure {
public:
    explicit LinkCounter(const PlayRules& rules) : rules_(rules) {}

    struct LastLink {
        PlayLinkId link;  // not valid for the leg from a plain zone to itself
        double moves = 0;
    };

    const std::map<PlayLeg, LastLink>& legs_from(PlayZoneId from) {
        const auto [known, is_new] = legs_.try_emplace(from);
        std::map<PlayLeg, LastLink>& legs = known->second;
        if (!is_new) return legs;
        if (rules_.is_plain(from)) legs.try_emplace({from, from});
        std::vector<std::pair<PlayZoneId, double>> queue{{from, 0}};
        for (std::size_t head = 0; head < queue.size(); ++head) {
            const auto [zone, moves] = queue[head];
            for (const PlayLinkId id : rules_.links_from(zone)) {
                const PlayLink& link = rules_.graph()[id];
                if (link.to == from) continue;
                const bool added = legs.try_emplace({from, link.to, link.wrong_side}, LastLink{id, moves + 1}).second;
                if (added && rules_.is_plain(link.to)) queue.emplace_back(link.to, moves + 1);
            }
        }
        return legs;
    }

    void add_moves(PlayLeg leg, Play& play) {
        const auto first = std::ssize(play);
        while (leg.to != leg.from) {
            play.push_back({legs_from(leg.from).at(leg).link});
            leg = {leg.from, rules_.graph()[play.back().link].from};
        }
        std::reverse(play.begin() + first, play.end());
    }

    double least_length(const PlayLeg& leg) override { return legs_from(leg.from).at(leg).moves; }
    double least_length_to_end(PlayZoneId /*from*/) override { return 0; }
    std::optional<double> length(const PlayLeg& leg) override { return least_length(leg); }
    [[nodiscard]] bool is_worn_out() const override { return false; }

private:
    const PlayRules& rules_;
    std::map<PlayZoneId, std::map<PlayLeg, LastLink>> legs_;
};

struct PlayQuery {
    StateTest is_end;
    StateTest allows;         // a state that fails is not entered; empty allows all
    bool strands = false;     // the play stops at the goal, and may shut a door for no gain
    bool only_walks = false;  // no lever is thrown and no key spent, but on the way into an end
    bool minds_cost = false;  // it gives up once the measure is worn out
};

// A play so far, and the state that it has come to.
struct PlaySoFar {
    PlayZoneId zone;
    Inventory held;
    std::vector<PlayStage> stages;
};

// One search, which carries a play on to the nearest end.
class NearestEnd {
public:
    NearestEnd(const PlayRules& rules, LinkCounter& legs, LegMeasure& measure, const PlayQuery& query)
        : rules_(rules), legs_(legs), measure_(measure), query_(query) {}

    [[nodiscard]] bool gave_up() const {
        return offers_.size() > most_route_states || (query_.minds_cost && measure_.is_worn_out());
    }
    [[nodiscard]] std::size_t states_tried() const { return offers_.size(); }

    bool carry_on(PlaySoFar& play) {
        offer({.zone = play.zone, .held = number_of(play.held), .measured = true});
        while (!queue_.empty() && !gave_up()) {
            const std::uint32_t place = queue_.top().second;
            queue_.pop();
            Offer& next = offers_[place];
            if (place > 0 && settled_.contains(key_of(next))) continue;
            if (!next.measured) {
                // A lever can be thrown back, so only a leg can lead astray.
                if (query_.allows && !query_.allows(next.zone, *inventories_[next.held])) continue;
                const std::optional<double> leg_length = measure_.length(next.stage.leg);
                next.measured = true;
                next.cost = offers_[next.before].cost + leg_length.value_or(0);
                if (leg_length) enqueue(place);
                continue;
            }
            // The party is somewhere in a plain zone at the start, and has yet to walk to its end there.
            const bool has_arrived = place > 0 || !rules_.is_plain(next.zone);
            if (has_arrived && query_.is_end(next.zone, *inventories_[next.held])) {
                finish(place, play);
                return true;
            }
            if (has_arrived) settled_.insert(key_of(next));
            offer_moves(place);
        }
        return false;
    }

private:
    struct Offer {
        PlayStage stage;
        std::uint32_t before = 0;
        PlayZoneId zone;
        std::uint32_t held = 0;  // into inventories_
        double cost = 0;
        bool measured = false;
    };

    std::uint32_t number_of(const Inventory& held) {
        const auto [entry, is_new] = numbers_.try_emplace(held, static_cast<std::uint32_t>(inventories_.size()));
        if (is_new) inventories_.push_back(&entry->first);
        return entry->second;
    }

    // A party that only walks does not go out of its way for a key, so it comes to each zone once.
    [[nodiscard]] std::uint64_t key_of(const Offer& state) const {
        return std::uint64_t{query_.only_walks ? 0U : state.held} << 32U | state.zone.index();
    }

    void enqueue(std::uint32_t place) {
        const Offer& own = offers_[place];
        queue_.emplace(own.cost + (rules_.is_plain(own.zone) ? 0 : measure_.least_length_to_end(own.zone)), place);
    }

    void offer(const Offer& next) {
        if (settled_.contains(key_of(next))) return;
        offers_.push_back(next);
        enqueue(static_cast<std::uint32_t>(offers_.size() - 1));
    }

    void offer_moves(std::uint32_t place) {
        const Offer here = offers_[place];
        const Inventory& held = *inventories_[here.held];
        const PlayGraph& graph = rules_.graph();
        if (query_.strands && graph[here.zone].goal) return;
        for (const LeverId lever : graph[here.zone].levers) {
            const PlayFlag flag = rules_.flag_of(lever);
            if (flag == no_flag || query_.only_walks) continue;
            if (held[flag] && !query_.strands && !rules_.shuts_a_door(flag)) continue;
            changed_ = held;
            changed_[flag].flip();
            // The hair of length keeps a play from throwing a lever that it merely passes.
            offer({{.lever = lever}, place, here.zone, number_of(changed_), here.cost + fit_tolerance_m, true});
        }
        const auto is_open = [&](LockId lock) { return rules_.is_open(lock, held); };
        for (const auto& [leg, last] : legs_.legs_from(here.zone)) {
            std::uint32_t after = here.held;
            if (rules_.is_plain(leg.to)) {
                if (!query_.is_end(leg.to, held)) continue;
            } else {
                changed_ = held;
                if (!rules_.enter(leg.to, leg.wrong_side, changed_)) continue;
                const bool spends = !std::ranges::all_of(graph[leg.to].locks, is_open);
                if (spends && query_.only_walks && !query_.is_end(leg.to, changed_)) continue;
                if (changed_ != held) after = number_of(changed_);
            }
            offer({{leg}, place, leg.to, after, here.cost + measure_.least_length(leg)});
        }
    }

    void finish(std::uint32_t place, PlaySoFar& play) const {
        play.zone = offers_[place].zone;
        play.held = *inventories_[offers_[place].held];
        const auto first = std::ssize(play.stages);
        for (; place > 0; place = offers_[place].before) play.stages.push_back(offers_[place].stage);
        std::reverse(play.stages.begin() + first, play.stages.end());
    }

    using Entry = std::pair<double, std::uint32_t>;  // of equal estimates, the older goes first

    const PlayRules& rules_;
    LinkCounter& legs_;
    LegMeasure& measure_;
    const PlayQuery& query_;
    std::deque<Offer> offers_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
    std::unordered_map<Inventory, std::uint32_t> numbers_;
    std::vector<const Inventory*> inventories_;
    std::unordered_set<std::uint64_t> settled_;
    Inventory changed_;
};

// A zone that a play goes to for what is there, or for the lever that it throws there.
struct Errand {
    PlayZoneId zone;
    LeverId lever;
};

class PlayFinder {
public:
    PlayFinder(const PlayRules& rules, LegMeasure& measure, PlaySoFar from, PlayQuery query)
        : rules_(rules), measure_(measure), legs_(rules), from_(std::move(from)), query_(std::move(query)) {}

    std::optional<StagedPlay> without_detours() {
        std::optional<PlaySoFar> play = run_errands({}, legs_) ? run_errands({}, measure_) : std::nullopt;
        return play ? std::optional(StagedPlay{std::move(play->stages), false}) : std::nullopt;
    }

    // Each guide is a test of whether a state leads on to an end. `rough_guide` may be too hopeful, or be missing, and
    // `make_guide` gives an exact one, or nothing if it cannot tell.
    std::optional<StagedPlay> shortest(const StateTest& rough_guide, const std::function<StateTest()>& make_guide) {
        PlayQuery exact = query_;
        exact.minds_cost = true;
        {
            NearestEnd search(rules_, legs_, measure_, exact);
            if (PlaySoFar play = from_; search.carry_on(play)) return StagedPlay{std::move(play.stages)};
            if (!search.gave_up()) return std::nullopt;
        }
        std::optional<PlaySoFar> play = nearest_first(rough_guide);
        if (!play) play = nearest_first(make_guide());
        if (!play) return std::nullopt;
        std::optional<PlaySoFar> pruned = run_errands(needed(errands_of(play->stages)), measure_);
        return StagedPlay{std::move(pruned ? pruned->stages : play->stages), false};
    }

private:
    // Each search ends at something that is never undone, so there cannot be more searches than flags.
    std::optional<PlaySoFar> nearest_first(const StateTest& guide) {
        if (!guide) return std::nullopt;
        Inventory lasting(rules_.flag_count(), true);
        for (std::size_t lever = 0; lever < rules_.graph().levers.size(); ++lever) {
            const PlayFlag flag = rules_.flag_of(LeverId(lever));
            if (flag != no_flag) lasting[flag] = !query_.strands && !rules_.shuts_a_door(flag);
        }
        PlaySoFar play = from_;
        PlayQuery step = query_;
        step.allows = guide;
        step.is_end = [&](PlayZoneId zone, const Inventory& held) {
            for (std::size_t flag = 0; flag < held.size(); ++flag) {
                if (lasting[flag] && held[flag] != play.held[flag]) return true;
            }
            return query_.is_end(zone, held);
        };
        while (NearestEnd(rules_, legs_, measure_, step).carry_on(play)) {
            if (query_.is_end(play.zone, play.held)) return play;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::vector<Errand> errands_of(std::span<const PlayStage> stages) const {
        std::vector<Errand> errands;
        PlayZoneId zone = from_.zone;
        Inventory held = from_.held;
        for (const PlayStage& stage : stages) {
            if (stage.lever.valid()) {
                held[rules_.flag_of(stage.lever)].flip();
                errands.push_back({zone, stage.lever});
                continue;
            }
            zone = stage.leg.to;
            const Inventory before = held;
            if (rules_.enter(zone, stage.leg.wrong_side, held) && held != before) errands.push_back({zone});
        }
        return errands;
    }

    // The last go first, since an errand is there only for the sake of later ones.
    std::vector<Errand> needed(std::vector<Errand> errands) {
        for (std::size_t place = errands.size(); place-- > 0 && states_tried_ < most_pruning_states;) {
            std::vector<Errand> fewer = errands;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(place));
            if (run_errands(fewer, legs_)) errands = std::move(fewer);
        }
        return errands;
    }

    // Walks to each in turn, and then to an end.
    std::optional<PlaySoFar> run_errands(std::span<const Errand> errands, LegMeasure& measure) {
        PlaySoFar play = from_;
        const auto walk = [&](StateTest is_end) {
            const PlayQuery query{.is_end = std::move(is_end), .strands = query_.strands, .only_walks = true};
            NearestEnd search(rules_, legs_, measure, query);
            const bool found = search.carry_on(play);
            states_tried_ += search.states_tried();
            return found;
        };
        for (const Errand& errand : errands) {
            if (!walk([&](PlayZoneId zone, const Inventory& /*held*/) { return zone == errand.zone; })) {
                return std::nullopt;
            }
            if (!errand.lever.valid()) continue;
            play.held[rules_.flag_of(errand.lever)].flip();
            play.stages.push_back({.lever = errand.lever});
        }
        return walk(query_.is_end) ? std::optional(std::move(play)) : std::nullopt;
    }

    const PlayRules& rules_;
    LegMeasure& measure_;
    LinkCounter legs_;
    PlaySoFar from_;
    PlayQuery query_;
    std::size_t states_tried_ = 0;
};

}  // namespace

std::optional<StagedPlay> play_to(const PlayRules& rules, LegMeasure& measure, PlayZoneId from, const Inventory& held,
                                  std::span<const PlayZoneId> ends, Detours detours) {
    const auto is_end = [&](PlayZoneId zone, const Inventory& /*held*/) { return std::ranges::count(ends, zone) > 0; };
    PlayFinder finder(rules, measure, {from, held}, {is_end});
    if (detours == Detours::WhereNeeded) {
        if (std::optional<StagedPlay> direct = finder.without_detours()) return direct;
    }
    std::optional<StateSpace> space;
    const LinkMask links = rules.all_links();
    std::optional<bool> forgiving;
    const auto has_hope = [&](PlayZoneId zone, const Inventory& inventory) {
        if (!forgiving) forgiving = rules.is_forgiving(links);
        if (*forgiving) return true;
        const std::vector<bool> hoped = rules.within_hope(links, zone, inventory);
        return std::ranges::any_of(ends, [&](PlayZoneId end) -> bool { return hoped[end.index()]; });
    };
    return finder.shortest(has_hope, [&]() -> StateTest {
        space.emplace(rules, links, from, held);
        PlayStates leading = space->leading_to(space->reached_in(ends));
        if (space->overflowed()) return {};
        return [&space, states = std::move(leading)](PlayZoneId zone, const Inventory& inventory) {
            return space->contains(states, zone, inventory);
        };
    });
}

std::optional<StagedPlay> stranding_stages(Proof& proof, LegMeasure& measure) {
    if (proof.outcome() != PlayOutcome::Strands) return std::nullopt;
    const PlayRules& rules = proof.rules();
    const auto is_end = [&](PlayZoneId zone, const Inventory& held) { return proof.is_stranded(zone, held); };
    PlayFinder finder(rules, measure, {rules.graph().start, rules.first_inventory()},
                      {.is_end = is_end, .strands = true});
    std::optional<StagedPlay> found = finder.shortest({}, [&] { return proof.leads_to_stranding(); });
    if (found && !proof.knows_every_stranding()) found->shortest = false;
    return found;
}

std::optional<Play> stranding_play(Proof& proof) {
    LinkCounter counter(proof.rules());
    const std::optional<StagedPlay> staged = stranding_stages(proof, counter);
    if (!staged) return std::nullopt;
    Play play;
    for (const PlayStage& stage : staged->stages) {
        if (stage.lever.valid()) {
            play.push_back({.lever = stage.lever});
        } else {
            counter.add_moves(stage.leg, play);
        }
    }
    return play;
}

}  // namespace deadfall
