#include "libgen/generate/dungeon/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/metrics.hpp"
#include "libgen/generate/dungeon/cycles/drawn_flow.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/generate/dungeon/stages.hpp"

namespace deadfall {
namespace {

constexpr int trial_floors = 12;
constexpr int trial_side_squares = 96;  // any larger floor is only more of the same
// A trial seed has this share of the attempts that a real one has.
constexpr double trial_patience = 0.05;
constexpr double least_share_in_seed = 0.65;

struct QuotaKind {
    std::string_view key;
    std::string_view things;
    double least_share_in_trial;
};
constexpr std::array<QuotaKind, 5> quota_kinds{{{"rooms.per_floor", "rooms", 0.8},
                                                {"rooms.halls", "halls", 0.5},
                                                {"loops.per_floor", "loops", 0.5},
                                                {"rooms.dead_end_share", "dead ends", 0.5},
                                                {"ducts.per_floor", "ducts", 0.5}}};

struct Quota {
    const QuotaKind* kind = nullptr;
    int own_floor = FlowRoom::any_floor;  // where it is of a floor with settings of its own
    double asked = 0;
    double made = 0;
    int floors = 0;

    // By more than the draws of a small count can explain.
    [[nodiscard]] bool is_under(double share) const { return made < asked * share && asked - made > 2.5 * floors; }
    [[nodiscard]] std::string key() const {
        return own_floor == FlowRoom::any_floor ? std::string(kind->key)
                                                : fmt::format("floor_settings.{}.{}", own_floor, kind->key);
    }
};

// `quotas` has one of each kind for each of the recipe's floor recipes.
void count_quotas(const DungeonRecipe& recipe, const Dungeon& dungeon, std::vector<Quota>& quotas) {
    quotas.resize(recipe.floor_recipes.size() * quota_kinds.size());
    const Rooms rooms = find_rooms(dungeon);
    const std::vector<FloorStructure> floors = floor_structures(dungeon, rooms);
    const double scale = recipe.area_scale();
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        const FloorRecipe& style = recipe.on(floor);
        const FloorStructure& made = floors[static_cast<std::size_t>(floor)];
        const auto halls = std::ranges::count_if(rooms.list, [&](const auto& room) {
            return room.first.floor == floor && room.square_count >= style.stamps.halls.front().squares;
        });
        const auto ducts =
            std::ranges::count_if(dungeon.ducts, [&](const Duct& duct) { return duct.path.front().floor == floor; });
        const std::array<std::pair<double, double>, quota_kinds.size()> counts{
            {{style.rooms.per_floor * scale, made.rooms},
             {style.rooms.halls * scale, static_cast<double>(halls)},
             {style.loops_per_floor * scale, made.loops},
             {style.rooms.dead_end_share * made.rooms, made.dead_ends},
             {style.ducts.per_floor * scale, static_cast<double>(ducts)}}};
        const std::size_t index = recipe.floor_recipe_index[static_cast<std::size_t>(floor)];
        for (std::size_t kind = 0; kind < quota_kinds.size(); ++kind) {
            Quota& quota = quotas[index * quota_kinds.size() + kind];
            quota = {&quota_kinds[kind], index == 0 ? FlowRoom::any_floor : floor, quota.asked + counts[kind].first,
                     quota.made + counts[kind].second, quota.floors + 1};
        }
    }
}

struct TrialResult {
    bool has_space = true;  // for all that a dungeon cannot do without
    std::optional<Quota> unmet;

    [[nodiscard]] bool passed() const { return has_space && !unmet; }
};

TrialResult run_trial(DungeonRecipe recipe) {
    recipe.width = std::min(recipe.width, trial_side_squares);
    recipe.depth = std::min(recipe.depth, trial_side_squares);
    recipe.rerolls = {};
    recipe.layout_rerolls = {};
    std::vector<Quota> quotas;
    for (int seed = 0; seed < 2 || seed * recipe.floors < trial_floors; ++seed) {
        try {
            const auto each = static_cast<std::uint64_t>(seed);
            count_quotas(recipe, filled(lay_out_drawn_flow(recipe, each, trial_patience), recipe, each), quotas);
        } catch (const Error&) {
            return {.has_space = false};
        }
    }
    const auto unmet = std::ranges::find_if(quotas, [](const Quota& quota) {
        return quota.floors > 0 && quota.is_under(quota.kind->least_share_in_trial);
    });
    return {.unmet = unmet == quotas.end() ? std::nullopt : std::optional(*unmet)};
}

// Nothing where the mend contradicts another setting.
std::optional<TrialResult> trial_with(Recipe recipe, const RecipeSetting& mend) {
    try {
        apply_setting(dungeon_recipe_format(), recipe, mend);
        const DungeonRecipe read = read_dungeon_recipe(recipe);
        return run_trial(read);
    } catch (const Error&) {
        return std::nullopt;
    }
}

void blame_if_mended(const Recipe& recipe, const RecipeSetting& mend, std::string_view why) {
    const std::optional<TrialResult> result = trial_with(recipe, mend);
    if (result && result->passed()) throw ImpossibleSetting(recipe, mend.key, why, mend.value);
}

[[noreturn]] void refuse_quota(const Recipe& recipe, const DungeonRecipe& read, const Quota& unmet) {
    const FloorRecipe& style =
        unmet.own_floor == FlowRoom::any_floor ? read.floor_recipes.front() : read.on(unmet.own_floor);
    const std::array settings{style.rooms.per_floor, style.rooms.halls, style.loops_per_floor,
                              style.rooms.dead_end_share, style.ducts.per_floor};
    const double share = unmet.made / unmet.asked;
    const auto spelt = [](double value) { return decimal(value >= 1 ? std::floor(value) : value, 1); };
    double works = settings[static_cast<std::size_t>(unmet.kind - quota_kinds.data())] * share;
    for (int lowered = 0; lowered < 6; ++lowered, works *= 0.75) {
        const std::optional<TrialResult> result = trial_with(recipe, {unmet.key(), spelt(works)});
        if (!result || !result->unmet || result->unmet->key() != unmet.key()) break;
    }
    throw ImpossibleSetting(recipe, unmet.key(),
                            fmt::format("with the other settings there is a place for {}% of those {}",
                                        std::lround(100 * share), unmet.kind->things),
                            spelt(works));
}

}  // namespace

void try_recipe(const Recipe& recipe, const DungeonRecipe& read) {
    const TrialResult result = run_trial(read);
    if (result.passed()) return;
    if (result.unmet) refuse_quota(recipe, read, *result.unmet);
    const int locks = read.floor_recipes.front().locks_per_floor;
    for (int fewer = locks - 1; fewer > 0; --fewer) {
        blame_if_mended(recipe, {"locks.per_floor", std::to_string(fewer)},
                        "there is no space for so many locks and their keys");
    }
    const std::string why =
        fmt::format("a floor needs more space for a loop and {}{}", counted(static_cast<std::size_t>(locks), "lock"),
                    read.handmade.empty() ? "" : ", with its hand-made rooms");
    for (int side = std::min(read.width, read.depth); side < trial_side_squares;) {
        side += std::max(4, side / 4);
        blame_if_mended(recipe, {"size", fmt::format("{}x{}", std::max(side, read.width), std::max(side, read.depth))},
                        why);
    }
    blame_if_mended(recipe, {"locks.per_floor", "0"}, "there is no space for a lock and its key");
    blame_if_mended(recipe, {"corridors.length", "2,6"}, "no loop closes with corridors of that length");
    blame_if_mended(recipe, {"handmade", "[]"}, "no floor can be laid round these rooms and their door places");
    throw Error(recipe.lead_in() + "no floor can be laid with these `rooms`, `corridors` and `patterns` together",
                "bring them nearer to those that `deadfall generate dungeon --print-recipe` prints");
}

std::vector<std::string> shortfalls_of(const DungeonRecipe& recipe, const Dungeon& dungeon) {
    std::vector<Quota> quotas;
    if (!recipe.flow) count_quotas(recipe, dungeon, quotas);
    std::vector<std::string> lines;
    for (const Quota& quota : quotas) {
        if (quota.floors == 0 || !quota.is_under(least_share_in_seed)) continue;
        lines.push_back(fmt::format("this seed has a place for {} of the {} {} that `{}` asks for", quota.made,
                                    std::lround(quota.asked), quota.kind->things, quota.key()));
    }
    return lines;
}

}  // namespace deadfall
