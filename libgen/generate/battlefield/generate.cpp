// The stages, in order: layout, ground, proof, camps, traps, forests. Only the first three and the traps can fail,
// and a failure begins the layout again on fresh streams.
#include "libgen/generate/battlefield/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/text.hpp"
#include "libgen/generate/battlefield/dressing.hpp"
#include "libgen/generate/battlefield/layouts.hpp"
#include "libgen/generate/battlefield/map_writer.hpp"
#include "libgen/generate/battlefield/metrics.hpp"
#include "libgen/generate/battlefield/own_ground.hpp"
#include "libgen/generate/battlefield/traps.hpp"

namespace deadfall {
namespace {

using namespace compose;

constexpr double forest_share_of_hills = 0.1;
constexpr double forest_share_of_pass = 0.12;

Draft lay_out(const BattlefieldRecipe& recipe, const Streams& streams) {
    if (recipe.own_ground) return lay_out_on_own_ground(recipe, streams);
    return recipe.layout == BattlefieldLayout::Pass ? lay_out_pass(recipe, streams) : lay_out_hills(recipe, streams);
}

// What is proven is always what the file says, never the draft.
BattlefieldMap read_back(Json file) {
    Diagnostics refusals;
    BattlefieldMap map = read_map(std::move(file), refusals);
    if (has_errors(refusals)) throw Error("the generated map would be refused: " + refusals.front().message);
    return map;
}

Battlefield ground_under(const Draft& draft, const BattlefieldRecipe& recipe, std::uint64_t seed) {
    if (!recipe.own_ground) {
        Battlefield battlefield = build_battlefield(read_back(map_json(draft, recipe, seed)));
        prove_caches(battlefield);
        return battlefield;
    }
    Battlefield battlefield = recipe.own_ground->bare;
    if (draft.map.hill_caches) return battlefield;
    battlefield.ground.caches.clear();
    for (Ramp& ramp : battlefield.ground.ramps) {
        ramp.cache = {};
        ramp.covered = false;
    }
    return battlefield;
}

void set_traps(Draft& draft, const Playfield& field, const BattlefieldRecipe& recipe) {
    if (!recipe.own_ground) {
        if (!draft.narrows.empty()) trap_the_narrows(draft, field, recipe.trap_boulders);
        return;
    }
    const bool pass = recipe.layout == BattlefieldLayout::Pass;
    const std::vector<Trigger> triggers =
        pass ? std::vector{Trigger::Zone, Trigger::Ai, Trigger::Claim, Trigger::Zone} : std::vector{Trigger::Claim};
    for (const Road& road : draft.map.roads) {
        if (trap_the_road(draft, field, road, triggers, recipe.trap_boulders) == 0 && pass) break;
    }
    if (draft.map.traps.empty()) throw Unmet("no slope beside a road can deliver boulders to it");
}

GeneratedBattlefield attempt(const BattlefieldRecipe& recipe, const Streams& streams) {
    Draft draft = lay_out(recipe, streams);
    Battlefield battlefield = ground_under(draft, recipe, streams.seed);
    const Ground& ground = battlefield.ground;
    battlefield.map.structures = {{.type = "barracks", .at = draft.bases.front(), .player_id = 1}};
    const Regions regions = find_regions(ground);
    const Homeland homeland = prove_connected(draft, battlefield, regions);
    Findings findings{.attempts = streams.attempt + 1, .homeland_cells = regions.cells[homeland.id.index()]};
    const bool hills = recipe.layout == BattlefieldLayout::Hills;
    if (hills)
        findings.fairness = even_out_bases(draft, ground, recipe.own_ground ? recipe.own_ground->centre : Vec2{});
    mend_roads(draft, ground, homeland);
    set_traps(draft, Playfield(battlefield), recipe);
    pitch_camps(draft, ground, homeland, streams.of("camps"));
    plant_forests(draft, ground, homeland,
                  recipe.forest_density * (hills ? forest_share_of_hills : forest_share_of_pass),
                  hills && !recipe.own_ground ? static_cast<int>(draft.bases.size()) : 1, streams.of("forests"));

    Json file = map_json(draft, recipe, streams.seed);
    if (recipe.own_ground) file.set("heightmap", heightmap_options_json(recipe.own_ground->options));
    file.set("generator", generator_record(recipe.settings, streams.seed));
    battlefield.map = read_back(std::move(file));
    gather_traps(battlefield);
    std::vector<BattlefieldMetric> metrics = metrics_of(battlefield, findings);
    return {std::move(battlefield), std::move(metrics)};
}

Error failure(const BattlefieldRecipe& recipe, std::uint64_t seed, const std::map<std::string, int>& faults) {
    std::vector<std::pair<std::string, int>> commonest(faults.begin(), faults.end());
    std::stable_sort(commonest.begin(), commonest.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    std::vector<std::string> clauses;
    for (const auto& [what, times] : commonest)
        clauses.push_back(fmt::format("{} ({})", what, counted(static_cast<std::size_t>(times), "time")));
    return Error(fmt::format("seed {} gave no battlefield in {}: {}", seed,
                             counted(static_cast<std::size_t>(recipe.attempts), "attempt"), joined(clauses, "; ")),
                 recipe.own_ground ? "check --cell-size, --height-range and --max-slope: bases need open, level "
                                     "ground, and boulders need slopes over 16 degrees beside it"
                                   : "try another seed, a larger --size, or more attempts with `--set attempts=N`");
}

}  // namespace

BattlefieldGenerator::BattlefieldGenerator(const Recipe& recipe, const HeightmapOptions& heightmap)
    : recipe_(std::make_shared<const BattlefieldRecipe>(read_battlefield_recipe(recipe, heightmap))) {}

GeneratedBattlefield BattlefieldGenerator::generate(std::uint64_t seed) const {
    std::map<std::string, int> faults;
    for (int tried = 0; tried < recipe_->attempts; ++tried) {
        try {
            return attempt(*recipe_, {seed, tried});
        } catch (const Unmet& unmet) {
            ++faults[unmet.what()];
        }
    }
    throw failure(*recipe_, seed, faults);
}

const Json& BattlefieldGenerator::settings() const { return recipe_->settings; }

const std::vector<std::string>& BattlefieldGenerator::notes() const { return recipe_->notes; }

}  // namespace deadfall
