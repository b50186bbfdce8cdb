#include "libgen/generate/battlefield/draft.hpp"

#include <array>

#include "libgen/core/text.hpp"

namespace deadfall::compose {

Vec2 Draft::as_written(Vec2 point) const {
    const GridPoint at = frame().to_grid(point);
    return frame().to_world({rounded(at.x, 1), rounded(at.z, 1)});
}

void Draft::add_road(std::vector<Vec2> points, double width_m) {
    constexpr double verge_m = 1;
    ways.add(points, width_m / 2 + verge_m);
    map.roads.push_back({.points = std::move(points), .width_m = width_m});
}

Draft blank_draft(const BattlefieldRecipe& recipe, const Streams& streams) {
    constexpr std::array<const char*, 4> lowlands{"forest_mud", "grass_dry", "soil_rocky", "soil_fertile"};
    Draft draft;
    draft.map.frame = recipe.frame;
    draft.map.biome.ground_type =
        recipe.ground_type.value_or(lowlands[streams.lasting("ground").index(lowlands.size())]);
    draft.camp_radius_m = std::clamp(0.06 * recipe.short_side_m(), 8.0, 22.0);
    return draft;
}

int seats_for(const BattlefieldRecipe& recipe, const Streams& streams) {
    if (recipe.layout == BattlefieldLayout::Pass) return 2;
    if (recipe.seats) return *recipe.seats;
    // Only trying shows how many seats a designer's ground has room for.
    if (recipe.own_ground) return streams.of("seats").between(2, 4);
    std::vector<int> choices;
    for (const int seats : {2, 3, 4}) {
        // Three seats stand on a circle, which would leave the ends of an oblong map unused.
        if (seats == 3 && recipe.is_oblong()) continue;
        if (recipe.river_chance < 1 || recipe.has_room_for_river(seats)) choices.push_back(seats);
    }
    return choices[streams.lasting("seats").index(choices.size())];
}

}  // namespace deadfall::compose
