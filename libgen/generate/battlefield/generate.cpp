// The stages, in order: layout, ground, proof of the terrain, roads, camps, traps, forests, proof of the whole,
// mission. A failure in any begins the layout again on fresh streams.
#include "libgen/generate/battlefield/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "libgen/core/text.hpp"
#include "libgen/generate/battlefield/camps.hpp"
#include "libgen/generate/battlefield/forests.hpp"
#include "libgen/generate/battlefield/layouts.hpp"
#include "libgen/generate/battlefield/map_writer.hpp"
#include "libgen/generate/battlefield/mission_writer.hpp"
#include "libgen/generate/battlefield/own_ground.hpp"
#include "libgen/generate/battlefield/roads.hpp"
#include "libgen/generate/battlefield/traps.hpp"

namespace deadfall {
namespace {

using namespace compose;

constexpr double forest_share_of_hills = 0.1;
constexpr double forest_share_of_pass = 0.12;

MapDraft lay_out(const BattlefieldRecipe& recipe, const AttemptStreams& streams) {
    if (recipe.own_ground) return lay_out_on_own_ground(recipe, streams);
    return recipe.layout == BattlefieldLayout::Pass ? lay_out_pass(recipe, streams) : lay_out_hills(recipe, streams);
}

// What is proven is always what the file says, never the draft.
BattlefieldMap read_back(Json file, const BattlefieldRecipe& recipe) {
    Diagnostics refusals;
    BattlefieldMap map = read_map(std::move(file), refusals, recipe.game);
    if (has_errors(refusals)) throw Error("the generated map would be refused: " + refusals.front().message);
    return map;
}

Battlefield ground_under(const MapDraft& draft, const BattlefieldRecipe& recipe, std::uint64_t seed) {
    if (!recipe.own_ground) return build_battlefield(read_back(map_json(draft, recipe, seed), recipe));
    Battlefield battlefield = recipe.own_ground->bare;
    if (draft.map.hill_caches) return battlefield;
    battlefield.ground.caches.clear();
    for (Ramp& ramp : battlefield.ground.ramps) {
        ramp.cache = {};
        ramp.covered = false;
    }
    return battlefield;
}

void trap_own_ground(MapDraft& draft, const Playfield& terrain, const BattlefieldRecipe& recipe) {
    const bool pass = recipe.layout == BattlefieldLayout::Pass;
    const std::vector<Trigger> triggers =
        pass ? std::vector{Trigger::Zone, Trigger::Ai, Trigger::Claim, Trigger::Zone} : std::vector{Trigger::Claim};
    for (const Road& road : draft.map.roads)
        trap_the_road(draft, terrain, route_through(road.points), triggers, recipe.trap_boulders);
    if (draft.map.traps.empty()) throw Unmet("no slope beside a road can deliver boulders to it");
}

void set_traps(MapDraft& draft, const Playfield& terrain, const BattlefieldRecipe& recipe) {
    if (!draft.narrows.empty()) return trap_the_narrows(draft, terrain, recipe.trap_boulders);
    if (recipe.mission) {
        const OpeningMarch march = opening_march(draft, terrain.ground());
        const std::optional<Route> route = find_route(terrain.ground(), march.start, march.goal);
        if (!route || trap_the_road(draft, terrain, *route, {Trigger::Scripted}, recipe.trap_boulders) == 0) {
            throw Unmet("no slope delivers boulders to the mission's opening march");
        }
    }
    if (recipe.own_ground) trap_own_ground(draft, terrain, recipe);
}

// Everything that stands on the ground.
void furnish(MapDraft& draft, const Battlefield& battlefield, const BattlefieldRecipe& recipe,
             const AttemptStreams& streams) {
    const Ground& ground = battlefield.ground;
    const Playfield terrain(battlefield);
    if (!recipe.own_ground) prove_caches(battlefield, terrain);
    const HomeArea home = prove_connected(draft, battlefield, terrain.navigation());
    const bool hills = recipe.layout == BattlefieldLayout::Hills;
    std::optional<WalkFields> fair;
    if (hills)
        even_out_bases(draft, ground, fair.emplace(ground, recipe.own_ground ? recipe.own_ground->centre : Vec2{}));
    mend_roads(draft, ground, home);
    pitch_camps(draft, ground, home, recipe, fair ? &*fair : nullptr, streams.of("camps"));
    set_traps(draft, terrain, recipe);
    const double forest_share = recipe.forest_density * (hills ? forest_share_of_hills : forest_share_of_pass);
    const int seats_alike = hills && !recipe.own_ground ? static_cast<int>(draft.bases.size()) : 1;
    const double planted = plant_forests(draft, ground, home, forest_share, seats_alike, streams.of("forests"));
    note_shortfall(draft, "forests.density", recipe.forest_density, planted);
}

GeneratedBattlefield attempt(const BattlefieldRecipe& recipe, const AttemptStreams& streams) {
    MapDraft draft = lay_out(recipe, streams);
    GeneratedBattlefield made{.battlefield = ground_under(draft, recipe, streams.seed)};
    Battlefield& battlefield = made.battlefield;
    furnish(draft, battlefield, recipe, streams);

    Json file = map_json(draft, recipe, streams.seed);
    if (recipe.own_ground) file.set("heightmap", heightmap_options_json(recipe.own_ground->options));
    file.set("generator", generator_record(recipe.settings, streams.seed)).set("attempts", streams.attempt + 1);
    battlefield.map = read_back(std::move(file), recipe);
    gather_traps(battlefield);
    prove_playable(draft, battlefield, Playfield(battlefield));
    if (recipe.mission)
        made.mission =
            mission_json(draft, battlefield, opening_march(draft, battlefield.ground), streams.of("mission"));
    made.shortfalls = std::move(draft.shortfalls);
    return made;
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

BattlefieldGenerator::BattlefieldGenerator(const Recipe& recipe, const HeightmapOptions& heightmap,
                                           std::shared_ptr<const Game> game)
    : recipe_(std::make_shared<const BattlefieldRecipe>(read_battlefield_recipe(recipe, heightmap, std::move(game)))) {}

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
