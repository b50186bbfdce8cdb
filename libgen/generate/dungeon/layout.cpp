#include "libgen/generate/dungeon/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "libgen/core/text.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/floor_layout.hpp"
#include "libgen/generate/dungeon/generate.hpp"

namespace deadfall {
namespace {

constexpr int floor_attempts = 600;
constexpr int lift_attempts = 4;
// Each attempt asks for smaller rooms than the last, and settles for fewer. The smallest rooms lie too close together
// to keep a key beyond its lock, so after a round of attempts the sizes begin again.
constexpr int attempts_per_round = 12;
constexpr double squeeze_per_attempt = 0.07;
constexpr double first_fill = 0.9;
constexpr double fill_per_attempt = 0.08;
// A key for the floor above lies at least this far from the lift. That leaves its lock a place just outside the lift's
// room, so no floor can make the next one impossible.
constexpr int least_steps_to_last_key = 10;

// A recipe passes if every trial floor is laid within this many attempts, a small part of the real allowance.
constexpr int trial_attempts = 96;
constexpr int trial_seeds = 6;
constexpr int trial_side_squares = 160;  // any larger floor is only more of the same
constexpr double least_trial_fill = 0.8;

constexpr std::array<std::string_view, 12> key_metals{"brass", "iron",  "silver", "copper", "gold",   "bone",
                                                      "jade",  "amber", "lead",   "glass",  "pewter", "onyx"};

struct LaidFloor {
    RoutePlan plan;
    FloorLayout layout;
    FloorWalk walk;
};

constexpr int no_key_below = std::numeric_limits<int>::max();

int steps_to_last_prize(const LaidFloor& floor) {
    return floor.layout.prizes.empty() ? no_key_below : floor.walk.at(floor.layout.prizes.back()).steps;
}

Cell draw_lift(const DungeonRecipe& recipe, Rng& rng) {
    // A small floor needs the lift near its middle, to leave space on every side.
    const auto draw = [&](int side) {
        const int leeway = std::max(2, (side - 16) / 5);
        return side / 2 + rng.between(-leeway, leeway);
    };
    const int x = draw(recipe.width);
    return {x, draw(recipe.depth)};
}

bool locks_come_first(const LaidFloor& floor) {
    const std::vector<Cell>& gates = floor.layout.gates;
    if (gates.empty()) return true;
    if (floor.walk.at(gates.front()).steps > floor.plan.first_lock_within_steps) return false;
    if (!floor.plan.prizes.back().is_goal && steps_to_last_prize(floor) < least_steps_to_last_key) return false;
    for (std::size_t prize = 0; prize < floor.plan.prizes.size(); ++prize) {
        const auto zone = static_cast<std::size_t>(floor.plan.prizes[prize].zone);
        if (zone >= gates.size()) continue;
        const int to_lock = floor.walk.at(gates[zone]).steps;
        if (floor.walk.at(floor.layout.prizes[prize]).steps < to_lock + key_beyond_lock_steps) return false;
    }
    return true;
}

// `key_below` is how far from the lift the key to this floor's first lock lies, on the floor below.
std::optional<LaidFloor> lay_floor(const DungeonRecipe& recipe, std::uint64_t seed, int floor, Cell lift, int key_below,
                                   int attempts) {
    Rng rng(seed, "layout", static_cast<std::uint64_t>(floor));
    for (int attempt = 0; attempt < attempts; ++attempt) {
        RoutePlan plan = plan_route(recipe, seed, floor, rng);
        plan.first_lock_within_steps = key_below - key_beyond_lock_steps;
        const double squeeze = attempt % attempts_per_round * squeeze_per_attempt;
        std::optional<FloorLayout> layout = fit_floor(recipe, plan, lift, squeeze, rng);
        if (!layout || layout->rooms < plan.rooms * (first_fill - attempt * fill_per_attempt)) continue;
        FloorWalk walk(layout->tiles, {&lift, 1}, layout->gates);
        LaidFloor laid{std::move(plan), std::move(*layout), std::move(walk)};
        if (locks_come_first(laid)) return laid;
    }
    return std::nullopt;
}

void add_handmade(const PlacedHandmade& placed, int floor, Dungeon& dungeon) {
    const auto moved = [&](Cell cell) { return on_floor(cell + placed.corner, floor); };
    dungeon.rooms.push_back({placed.room->name, moved(placed.stamp->heart), placed.room->role});
    for (Furniture piece : placed.stamp->furniture) {
        piece.at = moved(cell_of(piece.at));
        dungeon.furniture.push_back(std::move(piece));
    }
    for (Pack pack : placed.stamp->packs) {
        pack.at = moved(cell_of(pack.at));
        pack.id = numbered(pack.id, dungeon.packs.size() + 1);
        dungeon.packs.push_back(std::move(pack));
    }
}

// Keys and locks both come in the order of play, so the nth key opens the nth lock.
void name_keys(Dungeon& dungeon, Rng rng) {
    const std::size_t first = rng.index(key_metals.size());
    for (std::size_t index = 0; index < dungeon.keys.size(); ++index) {
        std::string id = std::string(key_metals[(first + index) % key_metals.size()]) + "_key";
        if (index >= key_metals.size()) id = numbered(id, index / key_metals.size() + 1);
        dungeon.locks[index].key = dungeon.keys[index].id = id;
    }
}

void add_floor(LaidFloor laid, Layout& layout) {
    Dungeon& dungeon = layout.dungeon;
    const int floor = dungeon.floor_count();
    for (const Cell gate : laid.layout.gates) dungeon.locks.push_back({on_floor(gate, floor)});
    for (std::size_t prize = 0; prize < laid.plan.prizes.size(); ++prize) {
        const Square at = on_floor(laid.layout.prizes[prize], floor);
        if (laid.plan.prizes[prize].is_goal) {
            dungeon.goal = at;
        } else {
            dungeon.keys.push_back({.at = at});
        }
    }
    for (const PlacedHandmade& placed : laid.layout.handmade) add_handmade(placed, floor, dungeon);
    dungeon.floors.push_back(std::move(laid.layout.tiles));
    layout.walks.push_back(std::move(laid.walk));
}

enum class Trial : std::uint8_t { Passed, Crowded, NoRoute };

Trial run_trial(DungeonRecipe recipe) {
    recipe.width = std::min(recipe.width, trial_side_squares);
    recipe.depth = std::min(recipe.depth, trial_side_squares);
    const int seeds = recipe.area_scale() > 4 ? 2 : trial_seeds;
    int planned = 0;
    int placed = 0;
    for (int trial = 0; trial < seeds; ++trial) {
        const auto seed = static_cast<std::uint64_t>(trial);
        Rng rng(seed, "lift");
        const Cell lift = draw_lift(recipe, rng);
        // Without hand-made rooms, the floors between are no harder than the lowest and the top.
        const int stride = recipe.handmade.empty() ? std::max(1, recipe.floors - 1) : 1;
        int key_below = no_key_below;
        for (int floor = 0; floor < recipe.floors; floor += stride) {
            const std::optional<LaidFloor> laid = lay_floor(recipe, seed, floor, lift, key_below, trial_attempts);
            if (!laid) return Trial::NoRoute;
            key_below = steps_to_last_prize(*laid);
            planned += laid->plan.rooms;
            placed += laid->layout.rooms;
        }
    }
    return placed >= planned * least_trial_fill ? Trial::Passed : Trial::Crowded;
}

void blame_if_mended(const Recipe& recipe, const RecipeSetting& mend, std::string_view why) {
    Recipe mended = recipe;
    apply_setting(dungeon_recipe_format(), mended, mend);
    try {
        if (run_trial(read_dungeon_recipe(mended)) != Trial::Passed) return;
    } catch (const Error&) {
        return;  // the mend contradicts another setting, so it is not one to offer
    }
    throw ImpossibleSetting(recipe, mend.key, why, mend.value);
}

}  // namespace

Layout lay_out(const DungeonRecipe& recipe, std::uint64_t seed) {
    Rng rng(seed, "lift");
    for (int attempt = 0; attempt < lift_attempts; ++attempt) {
        const Cell lift = draw_lift(recipe, rng);
        Layout layout{.dungeon = {.start = on_floor(lift, 0)}};
        for (int key_below = no_key_below; layout.dungeon.floor_count() < recipe.floors;) {
            std::optional<LaidFloor> laid =
                lay_floor(recipe, seed, layout.dungeon.floor_count(), lift, key_below, floor_attempts);
            if (!laid) break;
            key_below = steps_to_last_prize(*laid);
            add_floor(std::move(*laid), layout);
        }
        if (layout.dungeon.floor_count() < recipe.floors) continue;
        name_keys(layout.dungeon, Rng(seed, "locks"));
        return layout;
    }
    throw Error(fmt::format("seed {} found no space for a floor's loop, locks and required rooms in {} attempts", seed,
                            floor_attempts * lift_attempts),
                "use another seed, or a larger --size");
}

void check_space(const Recipe& recipe, const DungeonRecipe& read) {
    const Trial trial = run_trial(read);
    if (trial == Trial::Passed) return;
    if (trial == Trial::Crowded) {
        for (int rooms = static_cast<int>(read.rooms.per_floor) * 3 / 4; rooms > 0; rooms = rooms * 3 / 4) {
            blame_if_mended(recipe, {"rooms.per_floor", std::to_string(rooms)},
                            "so many rooms of this size do not fit on a floor");
        }
    }
    for (int locks = read.locks_per_floor - 1; locks > 0; --locks) {
        blame_if_mended(recipe, {"locks.per_floor", std::to_string(locks)},
                        "there is no space for so many locks and their keys");
    }
    const std::string why = fmt::format("a floor needs more space for a loop and {}{}",
                                        counted(static_cast<std::size_t>(read.locks_per_floor), "lock"),
                                        read.handmade.empty() ? "" : ", with its hand-made rooms");
    for (int side = std::min(read.width, read.depth); side < trial_side_squares;) {
        side += std::max(4, side / 4);
        blame_if_mended(recipe, {"size", fmt::format("{}x{}", std::max(side, read.width), std::max(side, read.depth))},
                        why);
    }
    blame_if_mended(recipe, {"locks.per_floor", "0"}, "there is no space for a lock and its key");
    blame_if_mended(recipe, {"corridors.length", "2,6"}, "no loop closes with corridors of that length");
    blame_if_mended(recipe, {"handmade", "[]"}, "no floor can be laid round these rooms and their door places");
    throw Error("no floor can be laid with these `rooms` and `corridors` settings together",
                "bring them nearer to those that `deadfall generate dungeon --print-recipe` prints");
}

}  // namespace deadfall
