#include "libgen/generate/dungeon/cycles/floor_plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "libgen/generate/dungeon/draws.hpp"

namespace deadfall {
namespace {

constexpr double room_count_spread = 0.12;  // either way, so that floors differ
constexpr double loop_count_spread = 0.25;
constexpr int rooms_for_a_lock = 2;  // in the smallest pattern
// A floor of the reference size has up to this many patterns. The number grows with a floor's side, as the way does.
constexpr double patterns_per_floor = 3;
constexpr int repeat_penalty = 8;  // divides the weight of a pattern that the floor has already

int nearest_count(double amount) { return static_cast<int>(std::lround(amount)); }

void plan_handmade(const HandmadeRoom& room, std::vector<FloorPlan>& plans, std::size_t nth) {
    FloorPlan& plan = plans[nth];
    if (room.place == RoomPlace::Goal) {
        if (nth + 1 == plans.size() && plan.goal == nullptr) plan.goal = &room;
    } else if (room.place == RoomPlace::Lift) {
        if (nth > 0 && room.required) plans[nth - 1].way_on = FloorJoin::Lift;
        if (plan.entrance == nullptr && (nth == 0 || plans[nth - 1].way_on == FloorJoin::Lift)) plan.entrance = &room;
    } else {
        plan.set_pieces.push_back(&room);
    }
}

void plan_handmade_rooms(const DungeonRecipe& recipe, std::vector<FloorPlan>& plans, Rng& rng) {
    const auto first_that = [&](auto test) {
        return static_cast<std::size_t>(std::ranges::find_if(plans, test) - plans.begin());
    };
    std::size_t turn = rng.index(plans.size());
    for (const HandmadeRoom& room : recipe.handmade) {
        if (!room.required) continue;
        std::size_t nth = 0;
        if (room.place == RoomPlace::Goal) {
            nth = plans.size() - 1;
        } else if (room.floor != FlowRoom::any_floor) {
            nth = first_that([&](const FloorPlan& plan) { return plan.floor == room.floor; });
        } else if (room.place == RoomPlace::Key) {
            nth = first_that([&](const FloorPlan& plan) {
                return std::ranges::count(plan.set_pieces, RoomPlace::Key, &HandmadeRoom::place) <
                       recipe.on(plan.floor).locks_per_floor;
            });
        } else if (room.place != RoomPlace::Lift) {
            nth = turn++ % plans.size();
        }
        plan_handmade(room, plans, std::min(nth, plans.size() - 1));
    }
    for (std::size_t nth = 0; nth < plans.size(); ++nth) {
        for (const HandmadeRoom& room : recipe.handmade) {
            const bool may_be_here = room.floor == FlowRoom::any_floor || room.floor == plans[nth].floor;
            if (!room.required && may_be_here && rng.chance(room.chance)) plan_handmade(room, plans, nth);
        }
    }
}

class PatternDraw {
public:
    PatternDraw(const DungeonRecipe& recipe, const FloorPlan& plan, double squeeze, Rng& rng)
        : recipe_(recipe),
          plan_(plan),
          rng_(rng),
          rooms_(nearest_count((plan.rooms - plan.dead_ends) * (1 - squeeze / 2)) -
                 static_cast<int>(plan.set_pieces.size())),
          loops_(plan.loops),
          locks_(recipe.on(plan.floor).locks_per_floor) {
        for (std::size_t index = 0; index < recipe.patterns.size(); ++index) {
            weights_.push_back(may_draw(recipe, plan.floor, index)
                                   ? recipe.on(plan.floor).pattern_weights[index] * repeat_penalty
                                   : 0);
        }
    }

    std::vector<const Pattern*> run() {
        const bool needs_keys = std::ranges::any_of(
            plan_.set_pieces, [](const HandmadeRoom* room) { return room->required && room->place == RoomPlace::Key; });
        while (locks_ > 0) {
            const auto is_usable = [&](const Pattern& each) {
                return each.locks > 0 && each.locks <= locks_ && (!needs_keys || (each.has_key && each.locks == 1));
            };
            if (!draw([&](const Pattern& each) { return is_usable(each) && is_affordable(each); }) &&
                !take_smallest(is_usable))
                break;
        }
        const auto most =
            static_cast<std::size_t>(std::max(1, nearest_count(patterns_per_floor * std::sqrt(recipe_.area_scale()))));
        while (drawn_.size() < most && loops_ > 0) {
            // The way must lead somewhere before anything is hung beside it.
            const bool leads_on = std::ranges::any_of(drawn_, &Pattern::leads_on);
            if (!draw([&](const Pattern& each) {
                    return each.locks == 0 && is_affordable(each) && (leads_on || each.leads_on());
                }))
                break;
        }
        return std::move(drawn_);
    }

private:
    // Enough is left for the other locks, and for the one loop that every floor has.
    [[nodiscard]] bool is_affordable(const Pattern& pattern) const {
        const bool lacks_loop = loops_ == plan_.loops && pattern.loops == 0;
        const int reserve =
            rooms_for_a_lock * (locks_ - pattern.locks) + (lacks_loop ? PlainPatterns::smallest_ring : 0);
        return pattern.loops <= loops_ && pattern.rooms + reserve <= std::max(rooms_, drawn_.empty() ? 4 : 0);
    }

    template <typename Test>
    bool draw(Test test) {
        offered_ = weights_;
        for (std::size_t index = 0; index < offered_.size(); ++index)
            offered_[index] *= test(recipe_.patterns[index]) ? 1 : 0;
        if (std::ranges::count(offered_, 0) == std::ssize(offered_)) return false;
        take(weighted_index(offered_, rng_));
        return true;
    }

    template <typename Test>
    bool take_smallest(Test test) {
        const auto size_of = [&](const Pattern& pattern) {
            return pattern.rooms + std::max(0, pattern.loops - loops_) - rooms_for_a_lock * pattern.locks;
        };
        int smallest = std::numeric_limits<int>::max();
        for (std::size_t index = 0; index < weights_.size(); ++index) {
            if (weights_[index] > 0 && test(recipe_.patterns[index]))
                smallest = std::min(smallest, size_of(recipe_.patterns[index]));
        }
        return draw([&](const Pattern& each) { return test(each) && size_of(each) == smallest; });
    }

    void take(std::size_t index) {
        const Pattern& pattern = recipe_.patterns[index];
        drawn_.push_back(&pattern);
        rooms_ -= pattern.rooms;
        loops_ -= pattern.loops;
        locks_ -= pattern.locks;
        weights_[index] = recipe_.on(plan_.floor).pattern_weights[index];
    }

    const DungeonRecipe& recipe_;
    const FloorPlan& plan_;
    Rng& rng_;
    // What is left to spend.
    int rooms_;
    int loops_;
    int locks_;
    std::vector<int> weights_;
    std::vector<int> offered_;
    std::vector<const Pattern*> drawn_;
};

}  // namespace

std::vector<FloorPlan> plan_floors(const DungeonRecipe& recipe, std::uint64_t seed) {
    Rng rng(seed, "floors");
    const bool descends = rng.chance(recipe.descend_chance);
    const double scale = recipe.area_scale();
    std::vector<FloorPlan> plans;
    for (int nth = 0; nth < recipe.floors; ++nth) {
        FloorPlan plan{.floor = descends ? recipe.floors - 1 - nth : nth};
        const FloorRecipe& style = recipe.on(plan.floor);
        plan.rooms =
            nearest_count(style.rooms.per_floor * scale * rng.uniform(1 - room_count_spread, 1 + room_count_spread));
        plan.dead_ends = nearest_count(plan.rooms * style.rooms.dead_end_share);
        plan.loops = std::max(1, nearest_count(style.loops_per_floor * scale *
                                               rng.uniform(1 - loop_count_spread, 1 + loop_count_spread)));
        plan.halls = draw_count(style.rooms.halls * scale, rng);
        plan.way_on = static_cast<FloorJoin>(weighted_index(recipe.join_weights, rng));
        plans.push_back(std::move(plan));
    }
    plan_handmade_rooms(recipe, plans, rng);
    return plans;
}

bool may_draw(const DungeonRecipe& recipe, int floor, std::size_t index) {
    const Pattern& pattern = recipe.patterns[index];
    const FloorRecipe& style = recipe.on(floor);
    const bool takes_stairs = pattern.lowest_floor != 0 || pattern.highest_floor != 0;
    const bool lift_alone = recipe.join_weights[static_cast<std::size_t>(FloorJoin::Stairs)] +
                                recipe.join_weights[static_cast<std::size_t>(FloorJoin::Both)] ==
                            0;
    return style.pattern_weights[index] > 0 && floor + pattern.lowest_floor >= 0 &&
           floor + pattern.highest_floor < recipe.floors && !(takes_stairs && lift_alone) &&
           pattern.ducts <= style.ducts.per_floor * recipe.area_scale() * (1 - style.ducts.climbing_share) +
                                (style.ducts.per_floor >= 1 ? 0.5 : 0);
}

std::vector<const Pattern*> draw_patterns(const DungeonRecipe& recipe, const FloorPlan& plan, double squeeze,
                                          Rng& rng) {
    return PatternDraw(recipe, plan, squeeze, rng).run();
}

}  // namespace deadfall
