#include "deadfall/generator.hpp"

#include <fmt/core.h>

#include "api/inside.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/generate/dungeon/reroll.hpp"
#include "libgen/sweep/seed_search.hpp"
#include "validators/check_seed.hpp"

namespace deadfall::api {
namespace {

deadfall::Recipe resolved(const RecipeFormat& format, const Recipe& recipe) {
    RecipeRequest request{recipe.source};
    for (const std::string& text : recipe.settings) request.settings.push_back(parse_recipe_setting(text));
    return resolve_recipe(format, request);
}

void check_seed_limit(std::uint64_t seed) {
    if (seed <= limits::largest_seed) return;
    throw Error(fmt::format("the seed cannot be {}", seed), fmt::format("seeds end at {}", limits::largest_seed));
}

}  // namespace

// Just one of the two generators is set.
struct Generator::Engine {
    std::optional<DungeonGenerator> dungeons;
    std::optional<BattlefieldGenerator> battlefields;
    deadfall::HeightmapOptions heightmap;
};

Generator::Generator(Map::Kind kind, const Recipe& recipe, const GeneratorOptions& options) {
    const auto engine = std::make_shared<Engine>();
    translated([&] {
        engine->heightmap = checked_options(options.heightmap);
        if (kind == Map::Kind::Battlefield) {
            if (!options.rerolls.empty()) throw Error("rerolls are for dungeons", "leave them out");
            engine->battlefields.emplace(resolved(battlefield_recipe_format(), recipe), engine->heightmap);
            return;
        }
        if (engine->heightmap != deadfall::HeightmapOptions{}) {
            throw Error("a heightmap is for battlefields", "leave it out");
        }
        deadfall::Recipe rerolled = resolved(dungeon_recipe_format(), recipe);
        apply_rerolls(rerolled, options.rerolls);
        engine->dungeons.emplace(rerolled);
    });
    engine_ = engine;
}

Map Generator::generate(std::uint64_t seed) const {
    check_seed_limit(seed);
    const auto contents = std::make_shared<Map::Contents>();
    translated([&] {
        if (engine_->dungeons) {
            contents->dungeon = engine_->dungeons->generate(seed);
            return;
        }
        contents->battlefield = LoadedBattlefield{.battlefield = engine_->battlefields->generate(seed).battlefield,
                                                  .heightmap = engine_->heightmap};
        contents->battlefield->document.root = contents->battlefield->battlefield.map.source;
    });
    return Map(contents);
}

std::optional<std::uint64_t> Generator::find_seed(const std::vector<std::string>& conditions, std::uint64_t first,
                                                  std::uint64_t last) const {
    check_seed_limit(last);
    if (first > last) return std::nullopt;
    return translated([&] {
        const bool of_dungeons = engine_->dungeons.has_value();
        return search_seeds(sweep_kind(of_dungeons ? "dungeon" : "battlefield"),
                            of_dungeons ? sweep_subject(*engine_->dungeons) : sweep_subject(*engine_->battlefields),
                            conditions, {first, last})
            .match;
    });
}

Map Map::generate(Kind kind, std::uint64_t seed, const Recipe& recipe) {
    return Generator(kind, recipe).generate(seed);
}

}  // namespace deadfall::api
