#include "libgen/generate/dungeon/survey.hpp"

#include <utility>

#include "libgen/dungeon/play/step_play.hpp"

namespace deadfall {

BareSurvey::BareSurvey(const Dungeon& dungeon)
    : map_(dungeon), steps_(map_), play_(fewest_steps_play(map_, steps_)), from_play_(map_) {
    for (std::size_t index = 0; index < play_.size(); ++index)
        from_play_.add_source(map_.index_of(play_[index]), static_cast<std::uint32_t>(index));
}

std::vector<int> BareSurvey::zones_of(std::span<const Square> squares) {
    using Kind = WalkMap::Feature::Kind;
    stepped_from_ = nowhere;
    steps_.clear(SquareSteps::Gait::NoDucts);
    for (const WalkMap::Feature& feature : map_.features()) {
        if (feature.kind == Kind::Lock || feature.kind == Kind::Door || feature.kind == Kind::Drop)
            steps_.shut(feature.square);
    }
    std::vector<int> zones;
    zones.reserve(squares.size());
    for (const Square square : squares) {
        const WalkMap::Index index = map_.index_of(square);
        const auto own = static_cast<std::uint32_t>(zones.size());
        steps_.add_source(index, own);
        steps_.finish();
        zones.push_back(static_cast<int>(steps_.to(index) == SquareSteps::unreached ? own : steps_.source_of(index)));
    }
    return zones;
}

bool BareSurvey::is_within(Square from, Square to, int steps) {
    if (std::exchange(stepped_from_, from) != from) {
        steps_.clear();
        steps_.add_source(map_.index_of(from));
    }
    return steps_.to(map_.index_of(to), static_cast<std::uint32_t>(steps)) != SquareSteps::unreached;
}

PlaceOnPlay BareSurvey::place_on_play(Square at) {
    const std::uint32_t detour = from_play_.to(map_.index_of(at));
    if (detour == SquareSteps::unreached) return {};
    return {static_cast<int>(from_play_.source_of(map_.index_of(at))), static_cast<int>(detour)};
}

}  // namespace deadfall
