#include "libgen/generate/dungeon/cycles/spine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/dungeon/stairs.hpp"
#include "libgen/generate/dungeon/draws.hpp"

namespace deadfall {
namespace {

// Each attempt at a floor asks for smaller rooms than the last. After a round of them, the floor before is dug again,
// since it may have left this one a poor way in.
constexpr int attempts_per_round = 12;
constexpr double squeeze_per_attempt = 0.08;
constexpr int rounds_per_floor = 400;
constexpr int locks_of_a_short_chain = 3;
constexpr int tries_per_pattern = 4;
constexpr int tries_when_digging_again = 2;
constexpr int attempts_at_digging_again = 400;

Cell draw_start(const DungeonRecipe& recipe, Rng& rng) {
    const int x = rng.between(recipe.width / 8, recipe.width - 1 - recipe.width / 8);
    return {x, rng.between(recipe.depth / 8, recipe.depth - 1 - recipe.depth / 8)};
}

void make_handmade(FlowRoom& room, const HandmadeRoom& model) {
    room.handmade = &model;
    room.stamps = model.stamps;
    room.role = model.role;
    room.closed = model.place != RoomPlace::Through && model.place != RoomPlace::Hall && model.place != RoomPlace::Lift;
}

// Any other is left out where it finds no space, and the filler makes up for its rooms and loops.
bool is_needed(const Pattern* pattern) { return pattern->locks > 0 || pattern->name.empty(); }

class SpineDigger {
public:
    SpineDigger(const DungeonRecipe& recipe, std::span<const FloorPlan> plans, FlowSpine& spine, Rng rng)
        : recipe_(recipe), plans_(plans), spine_(spine), site_(spine.site), layer_(spine.site, recipe), rng_(rng) {}

    bool run(int rounds) {
        std::vector<SpineCheckpoint> marks(plans_.size());
        std::size_t furthest = 0;
        std::size_t failures_there = 0;
        for (std::size_t nth = 0; nth < plans_.size();) {
            marks[nth] = mark();
            bool is_dug = false;
            for (int attempt = 0; attempt < attempts_per_round && !is_dug; ++attempt) {
                undo(marks[nth]);
                squeeze_ = attempt * squeeze_per_attempt;
                is_dug = dig_floor(nth);
            }
            if (is_dug) {
                ++nth;
                continue;
            }
            if (--rounds == 0) return false;
            failures_there = nth > furthest ? 1 : failures_there + 1;
            furthest = std::max(furthest, nth);
            nth -= std::min(nth, 1 + failures_there / 4);
            undo(marks[nth]);
        }
        return true;
    }

private:
    struct SpineCheckpoint {
        Excavation::Checkpoint site;
        std::size_t uses = 0;
        FlowRoomId way_on;
        int halls = 0;
    };

    [[nodiscard]] SpineCheckpoint mark() const { return {site_.mark(), spine_.uses.size(), way_on_, halls_}; }
    void undo(const SpineCheckpoint& to) {
        site_.undo(to.site);
        spine_.uses.resize(to.uses);
        way_on_ = to.way_on;
        halls_ = to.halls;
    }

    // `adjust` may change the pattern's rooms before they are dug.
    template <typename Adjust>
    bool lay(const Pattern& pattern, FlowRoomId host, Adjust adjust) {
        const Excavation::Checkpoint before = site_.mark();
        const PatternUse use = layer_.add(pattern, host, squeeze_, rng_);
        adjust(use);
        if (!layer_.dig(use, {.squeeze = squeeze_, .tries = tries_per_pattern}, rng_)) {
            site_.undo(before);
            return false;
        }
        spine_.uses.push_back(use);
        return true;
    }

    bool dig_start(const FloorPlan& plan) {
        const std::span<const Stamp> rooms = recipe_.on(plan.floor).stamps.rooms;
        way_on_ = site_.flow.start =
            site_.add(FlowRoom{.floor = plan.floor, .stamps = rooms.first(rooms.size() * 3 / 4)});
        if (plan.entrance != nullptr) make_handmade(site_.flow[way_on_], *plan.entrance);
        return layer_.dig_first(way_on_, draw_start(recipe_, rng_), squeeze_, rng_);
    }

    // Puts the patterns that lead on in the order of play, and after them those that hang beside the way. Returns how
    // many lead on.
    std::size_t order_patterns(const FloorPlan& plan, std::vector<const Pattern*>& chain) {
        const PlainPatterns& plain = plain_patterns();
        rng_.shuffle(chain);
        const auto beside = std::ranges::stable_partition(chain, &Pattern::leads_on).begin();
        // A room has four walls, so a pattern that begins with three ways cannot follow one that ends with two.
        for (auto next = chain.begin(); next != beside; ++next) {
            for (auto at = next; at != chain.begin() && at[-1]->ways_out + (*at)->ways_in > 4; --at)
                std::iter_swap(at, at - 1);
        }
        // A hand-made room may have only one door place.
        if (beside == chain.begin() || plan.goal != nullptr) chain.insert(beside, &plain.step);
        // And a way in that lies in a corner has only two free walls.
        const bool steps_out = squeeze_ > tight_squeeze && chain.front()->ways_in > 1 && rng_.chance(0.3);
        if (plan.entrance != nullptr || steps_out) chain.insert(chain.begin(), &plain.step);
        return static_cast<std::size_t>(std::ranges::count_if(chain, &Pattern::leads_on));
    }

    // The floor's rooms from `first` on that may take more links, those with the fewest first.
    std::vector<FlowRoomId> draw_hosts(int floor, std::size_t first) {
        const Flow& flow = site_.flow;
        std::vector<FlowRoomId> hosts;
        for (std::size_t index = first; index < flow.rooms.size(); ++index) {
            if (flow.rooms[index].floor == floor && !flow.rooms[index].closed) hosts.emplace_back(index);
        }
        rng_.shuffle(hosts);
        std::ranges::stable_sort(hosts, {}, [&](FlowRoomId host) {
            int used_sides = 0;
            for (Side side = 0; side < 4; ++side)
                used_sides += site_[host].ports[side] != site_[host].stamp->outline.ports[side] ? 1 : 0;
            return used_sides;
        });
        return hosts;
    }

    bool lay_in_chain(const Pattern& pattern, const FloorPlan& plan, bool holds_goal, std::size_t patterns_left) {
        const bool wants_hall = pattern.loops > 0 && rng_.chance(halls_ * 2.0 / static_cast<double>(patterns_left + 1));
        for (const bool with_hall : {true, false}) {
            if (with_hall && !wants_hall) continue;
            bool has_hall = false;
            const bool is_laid = lay(pattern, way_on_, [&](const PatternUse& use) {
                has_hall = with_hall && layer_.add_hall(use, rng_);
                if (!holds_goal) return;
                FlowRoom& room = site_.flow[use.way_on()];
                room.stamps = room.stamps.subspan(squeeze_ == 0 ? room.stamps.size() / 2 : 0);
                if (plan.goal != nullptr) make_handmade(room, *plan.goal);
            });
            if (!is_laid) continue;
            way_on_ = spine_.uses.back().way_on();
            halls_ -= has_hall ? 1 : 0;
            return true;
        }
        return false;
    }

    // When something that is needed finds no place, the pattern before it is dug again.
    bool lay_chain(std::size_t nth, std::span<const Pattern* const> chain) {
        const FloorPlan& plan = plans_[nth];
        const bool is_last_floor = nth + 1 == plans_.size();
        // A long chain of locks may walk into a corner that takes more than one pattern to back out of.
        const int extra_locks = std::max(0, recipe_.on(plan.floor).locks_per_floor - locks_of_a_short_chain);
        const std::size_t most_backtracks = chain.size() * static_cast<std::size_t>(1 + 4 * extra_locks);
        halls_ = squeeze_ < tight_squeeze ? plan.halls : 0;
        std::vector<SpineCheckpoint> marks(chain.size() + 1);
        for (std::size_t next = 0, backtracks = 0; next < chain.size() + (is_last_floor ? 0 : 1);) {
            marks[next] = mark();
            const std::size_t left = chain.size() - next;
            // The way must lead somewhere, and the room where it leaves a floor is not the one where it came in.
            const bool may_skip = left > 0 && !is_needed(chain[next]) && (left > 1 || way_on_ != marks.front().way_on);
            if (left == 0 ? lay_way_on(nth)
                          : lay_in_chain(*chain[next], plan, is_last_floor && left == 1, left) || may_skip) {
                ++next;
                continue;
            }
            if (next == 0 || ++backtracks > most_backtracks) return false;
            if (backtracks > chain.size()) next -= rng_.index(next);
            do {
                --next;
            } while (next > 0 && marks[next].uses == spine_.uses.size());
            undo(marks[next]);
        }
        if (is_last_floor) site_.flow[site_.flow.goal = way_on_].closed = true;
        return true;
    }

    bool lay_way_on(std::size_t nth) {
        const FloorPlan& next = plans_[nth + 1];
        const PlainPatterns& plain = plain_patterns();
        const bool may_take_lift = plans_[nth].way_on == FloorJoin::Both ||
                                   recipe_.join_weights[static_cast<std::size_t>(FloorJoin::Lift)] > 0;
        const bool is_cramped = may_take_lift && squeeze_ > cramped_squeeze;
        const FloorJoin kind = is_cramped ? FloorJoin::Lift : plans_[nth].way_on;
        const Pattern& join =
            (next.floor > plans_[nth].floor ? plain.ups : plain.downs)[static_cast<std::size_t>(kind)];
        const bool is_laid = lay(join, way_on_, [&](const PatternUse& use) {
            if (next.entrance != nullptr) make_handmade(site_.flow[use.way_on()], *next.entrance);
        });
        if (is_laid) way_on_ = spine_.uses.back().way_on();
        return is_laid;
    }

    // It hangs off one of the floor's rooms from `first` on. A vault takes over a key, so it stays in that key's zone.
    bool lay_set_piece(const HandmadeRoom& model, int floor, std::size_t first) {
        Flow& flow = site_.flow;
        FlowRoomId key_room;
        std::vector<FlowRoomId> hosts = draw_hosts(floor, first);
        for (std::size_t index = first; index < flow.rooms.size(); ++index) {
            const FlowRoom& room = flow.rooms[index];
            if (room.floor == floor && room.handmade == nullptr && !room.keys.empty()) key_room = FlowRoomId(index);
        }
        if (model.place == RoomPlace::Key) {
            std::erase_if(hosts,
                          [&](FlowRoomId host) { return !key_room.valid() || flow[host].zone != flow[key_room].zone; });
        }
        for (const FlowRoomId host : hosts) {
            if (!lay(plain_patterns().step, host,
                     [&](const PatternUse& use) { make_handmade(flow[use.way_on()], model); }))
                continue;
            if (model.place == RoomPlace::Key) {
                flow.rooms.back().keys.push_back(flow[key_room].keys.back());
                flow[key_room].keys.pop_back();
            }
            return true;
        }
        return false;
    }

    bool dig_floor(std::size_t nth) {
        const FloorPlan& plan = plans_[nth];
        if (nth == 0 && !dig_start(plan)) return false;
        const std::size_t first = way_on_.index();
        const std::size_t first_use = spine_.uses.size();
        const std::vector<const Pattern*> drawn = draw_patterns(recipe_, plan, squeeze_, rng_);
        std::vector<const Pattern*> patterns = drawn;
        const std::size_t leading_on = order_patterns(plan, patterns);
        const auto hangs = [&](const Pattern* pattern) {
            const auto takes_it = [&](FlowRoomId host) {
                return lay(*pattern, host, [](const PatternUse& /*use*/) {});
            };
            return std::ranges::any_of(draw_hosts(plan.floor, first), takes_it) || !is_needed(pattern);
        };
        if (!lay_chain(nth, std::span(patterns).first(leading_on)) ||
            !std::ranges::all_of(std::span(patterns).subspan(leading_on), hangs)) {
            return false;
        }
        std::vector<const Pattern*> laid;
        for (const PatternUse& use : std::span(spine_.uses).subspan(first_use)) laid.push_back(use.pattern);
        std::vector<std::string>& names = spine_.patterns[static_cast<std::size_t>(plan.floor)];
        names.clear();
        const bool has_loop = std::ranges::any_of(laid, [](const Pattern* pattern) { return pattern->loops > 0; });
        for (const Pattern* pattern : drawn) {
            const auto found = std::ranges::find(laid, pattern);
            if (found == laid.end()) continue;
            names.push_back(pattern->name);
            laid.erase(found);
        }
        const std::vector<Pattern>& rings = plain_patterns().rings;
        const auto is_placed = [&](const HandmadeRoom* room) {
            return lay_set_piece(*room, plan.floor, first) || !room->required;
        };
        return (has_loop || hangs(&rings[0]) || hangs(&rings[1])) && std::ranges::all_of(plan.set_pieces, is_placed);
    }

    const DungeonRecipe& recipe_;
    std::span<const FloorPlan> plans_;
    FlowSpine& spine_;
    Excavation& site_;
    PatternLayer layer_;
    Rng rng_;
    double squeeze_ = 0;
    FlowRoomId way_on_;
    int halls_ = 0;  // that the floor in hand still lacks
};

// Each use heads for the next room that has stayed, once that is about as far as the uses before it can reach.
bool dig_uses_again(Excavation& site, const DungeonRecipe& recipe, std::span<const PatternUse> uses, double squeeze,
                    Rng& rng) {
    PatternLayer layer(site, recipe);
    const FlowRoomId first = uses.front().host;
    if (!site[first].is_dug() && !layer.dig_first(first, draw_start(recipe, rng), squeeze, rng)) return false;
    for (auto use = uses.begin(); use != uses.end(); ++use) {
        PatternWish wish{.squeeze = squeeze, .tries = tries_when_digging_again};
        const auto end = std::find_if(use, uses.end(), [&](const PatternUse& each) {
            return each.pattern->leads_on() && site[each.way_on()].is_dug();
        });
        if (end != uses.end()) {
            const Cell stay = site[end->way_on()].centre();
            const int reach = static_cast<int>(end - use) * recipe.on(site.flow[first].floor).pitch();
            if (steps_between(site[use->host].centre(), stay) > reach) wish.towards = stay;
        }
        if (!layer.dig(*use, wish, rng)) return false;
    }
    return true;
}

}  // namespace

FlowSpine dig_spine(const DungeonRecipe& recipe, std::span<const FloorPlan> plans, std::uint64_t seed,
                    double patience) {
    FlowSpine spine{
        {{recipe.width, recipe.depth}, recipe.floors, least_flight_squares(recipe.square_m, recipe.storey_m)}};
    spine.site.reserve(static_cast<std::size_t>(plans.front().rooms * recipe.floors) * 5 / 4 + 8);
    spine.patterns.resize(plans.size());
    const int rounds = 1 + static_cast<int>(rounds_per_floor * recipe.floors * patience);
    if (SpineDigger(recipe, plans, spine, Rng(seed, "layout")).run(rounds)) return spine;
    throw Error(fmt::format("seed {} found no space for a floor's patterns and required rooms in {} attempts", seed,
                            rounds * attempts_per_round),
                "use another seed, or a larger --size");
}

void dig_spine_again(FlowSpine& spine, const DungeonRecipe& recipe, int floor, Rng rng) {
    std::vector<PatternUse> uses;
    std::vector<bool> stays(spine.site.flow.rooms.size());
    const auto keep_rooms = [&](const PatternUse& use) {
        for (std::size_t index = 0; index < use.pattern->flow.rooms.size(); ++index)
            stays[use.room(FlowRoomId(index)).index()] = true;
    };
    for (const PatternUse& use : spine.uses) {
        if (use.spans_floors() || spine.site.flow[use.host].floor != floor) {
            keep_rooms(use);
        } else {
            uses.push_back(use);
        }
    }
    // Each round of failures leaves one more pattern where it was, so this ends.
    for (; !uses.empty(); keep_rooms(uses.back()), uses.pop_back()) {
        std::vector<FlowRoomId> rooms;
        for (std::size_t index = 0; index < stays.size(); ++index) {
            if (!stays[index]) rooms.emplace_back(index);
        }
        Excavation site = spine.site;
        site.fill_in(rooms);
        const Excavation::Checkpoint before = site.mark();
        for (int attempt = 0; attempt < attempts_at_digging_again; ++attempt, site.undo(before)) {
            if (!dig_uses_again(site, recipe, uses, 0.9 * attempt / attempts_at_digging_again, rng)) continue;
            spine.site = std::move(site);
            return;
        }
    }
}

}  // namespace deadfall
