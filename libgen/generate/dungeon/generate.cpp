#include "libgen/generate/dungeon/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "libgen/core/text.hpp"
#include "libgen/generate/dungeon/layout.hpp"
#include "libgen/generate/dungeon/marks.hpp"
#include "libgen/generate/dungeon/quotas.hpp"
#include "libgen/generate/dungeon/stages.hpp"

namespace deadfall {
namespace {

// A recipe is refused if its trial dungeons together fall under the first share, and a seed is warned of under the
// second.
constexpr double least_share_in_trial = 0.5;
constexpr double least_share_in_seed = 0.65;
constexpr int quota_trial_floors = 12;
constexpr int quota_trial_side_squares = 96;

Dungeon filled(Layout layout, const DungeonRecipe& recipe, std::uint64_t seed) {
    Dungeon dungeon = std::move(layout.dungeon);
    dungeon.name = fmt::format("{} {}", recipe.name, seed);
    dungeon.monsters = recipe.monsters;
    Site site(dungeon, recipe, seed, std::move(layout.walks));
    name_rooms(site);
    place_furniture(site);
    place_packs(site);
    set_ambushes(site, open_vents(site, lay_ducts(site)));
    return dungeon;
}

std::optional<Quota> unmet_quota(DungeonRecipe recipe) {
    recipe.width = std::min(recipe.width, quota_trial_side_squares);
    recipe.depth = std::min(recipe.depth, quota_trial_side_squares);
    std::vector<Quota> sums;
    for (std::uint64_t seed = 0; sums.empty() || sums.front().floors < quota_trial_floors; ++seed) {
        std::vector<Quota> quotas = quotas_of(recipe, filled(lay_out(recipe, seed), recipe, seed));
        for (std::size_t index = 0; index < sums.size(); ++index) {
            quotas[index].asked += sums[index].asked;
            quotas[index].made += sums[index].made;
            quotas[index].floors += sums[index].floors;
        }
        sums = std::move(quotas);
    }
    const auto unmet = std::ranges::find_if(sums, [](const Quota& sum) { return sum.is_under(least_share_in_trial); });
    return unmet == sums.end() ? std::nullopt : std::optional(*unmet);
}

void check_quotas(const Recipe& recipe, const DungeonRecipe& read) {
    const std::optional<Quota> unmet = unmet_quota(read);
    if (!unmet) return;
    const Json* setting = &recipe.settings;
    for (const std::string_view word : split(unmet->key, '.')) setting = &(*setting)[word];
    const double met = setting->number() * unmet->made / unmet->asked;
    throw ImpossibleSetting(recipe, unmet->key,
                            fmt::format("with the other settings there is a place for {}% of those {}",
                                        std::lround(100 * unmet->made / unmet->asked), unmet->things),
                            decimal(met >= 1 ? std::floor(met) : met, 1));
}

}  // namespace

DungeonGenerator::DungeonGenerator(const Recipe& recipe)
    : recipe_(std::make_shared<const DungeonRecipe>(read_dungeon_recipe(recipe))) {
    check_ambushers(recipe, recipe_->monsters);
    check_space(recipe, *recipe_);
    check_quotas(recipe, *recipe_);
}

Dungeon DungeonGenerator::generate_unrecorded(std::uint64_t seed) const {
    return filled(lay_out(*recipe_, seed), *recipe_, seed);
}

Dungeon DungeonGenerator::generate(std::uint64_t seed) const {
    Layout layout = lay_out(*recipe_, seed);
    const Marks in_handmade_rooms(layout.dungeon);
    Dungeon dungeon = filled(std::move(layout), *recipe_, seed);
    dungeon.generator = generator_record(recipe_->settings, seed);
    dungeon.generator.set("laid", Marks(dungeon).without(in_handmade_rooms).text());
    return dungeon;
}

std::vector<std::string> DungeonGenerator::shortfalls(const Dungeon& dungeon) const {
    std::vector<std::string> lines;
    for (const Quota& quota : quotas_of(*recipe_, dungeon)) {
        if (!quota.is_under(least_share_in_seed)) continue;
        lines.push_back(fmt::format("this seed has a place for {} of the {} {} that `{}` asks for", quota.made,
                                    std::lround(quota.asked), quota.things, quota.key));
    }
    return lines;
}

const Json& DungeonGenerator::settings() const { return recipe_->settings; }
double DungeonGenerator::vent_chance() const { return recipe_->ducts.vent_chance; }
double DungeonGenerator::ambush_chance() const { return recipe_->ducts.ambush_chance; }
const std::vector<std::string>& DungeonGenerator::warnings() const { return recipe_->warnings; }

std::vector<std::string> DungeonGenerator::sheets() const {
    std::vector<std::string> files;
    for (const HandmadeRoom& room : recipe_->handmade) files.push_back(room.file);
    return files;
}

}  // namespace deadfall
