#pragma once

#include <functional>
#include <vector>

#include "libgen/generate/battlefield/draft.hpp"

namespace deadfall::compose {

struct RidgeWish {
    ReservedSpace open;               // what the mountains must leave free, and follow
    std::vector<Vec2> first;          // points just outside it that are walled before all else
    std::function<bool(Vec2)> fills;  // whether a point outside it should be mountain
    double least_half_depth_m = 8;    // of the ridges that line the open ground; those behind are larger
    double most_half_depth_m = 24;
};

// Lines the open ground with overlapping ridges that run along its edge, and fills the land behind them with more.
// They go before the draft's other terrain, so that hills are laid on top of them.
void raise_ridges(MapDraft& draft, const RidgeWish& wish, Rng rng);

}  // namespace deadfall::compose
