#include "libgen/generate/battlefield/draft.hpp"

#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"

namespace deadfall::compose {

Vec2 MapDraft::as_written(Vec2 point) const {
    const GridPoint at = frame().to_grid(point);
    return frame().to_world({rounded(at.x, 1), rounded(at.z, 1)});
}

void MapDraft::add_road(std::vector<Vec2> points, double width_m) {
    constexpr double verge_m = 1;
    ways.add(points, width_m / 2 + verge_m);
    map.roads.push_back({.points = std::move(points), .width_m = width_m});
}

ReservedSpace MapDraft::road_space() const {
    ReservedSpace space;
    for (const Road& road : map.roads) space.add(road.points, road.width_m / 2);
    return space;
}

Vec2 MapDraft::nearest_on_roads(Vec2 point) const {
    Vec2 nearest = map.roads.front().points.front();
    for (const Road& road : map.roads) {
        const Vec2 on_road = nearest_on_line(road.points, point);
        if (distance(on_road, point) < distance(nearest, point)) nearest = on_road;
    }
    return nearest;
}

void note_shortfall(MapDraft& draft, std::string_view key, double value, double achieved_share) {
    if (value == 1 || achieved_share >= 2.0 / 3) return;
    draft.shortfalls.push_back(fmt::format("`{}` is {}, but this seed has room for only {}% of what that asks for", key,
                                           decimal(value), decimal(100 * achieved_share, 0)));
}

MapDraft blank_draft(const BattlefieldRecipe& recipe, const AttemptStreams& streams) {
    constexpr std::array<const char*, 4> lowlands{"forest_mud", "grass_dry", "soil_rocky", "soil_fertile"};
    MapDraft draft;
    draft.map.frame = recipe.frame;
    draft.map.biome.ground_type =
        recipe.ground_type.value_or(lowlands[streams.lasting("ground").index(lowlands.size())]);
    draft.camp_radius_m = std::clamp(0.06 * recipe.short_side_m(), 10.0, 22.0);
    return draft;
}

int seats_for(const BattlefieldRecipe& recipe, const AttemptStreams& streams) {
    if (recipe.layout == BattlefieldLayout::Pass) return 2;
    if (recipe.seats) return *recipe.seats;
    // Only trying shows how many seats a designer's ground has room for.
    if (recipe.own_ground) return streams.of("seats").between(2, 4);
    std::vector<int> choices;
    for (const int seats : {2, 3, 4}) {
        // Three seats stand on a circle, which would leave the ends of an oblong map unused.
        if (seats == 3 && recipe.is_oblong()) continue;
        // A river that is asked for by name comes as often as was asked, so the seats must leave it room.
        if (!recipe.river_asked_for || recipe.has_room_for_river(seats)) choices.push_back(seats);
    }
    return choices[streams.lasting("seats").index(choices.size())];
}

}  // namespace deadfall::compose
