#include "validators/battlefield/barriers.hpp"

#include <fmt/core.h>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

constexpr std::size_t most_cells_searched = 10'000'000;

}  // namespace

std::string barrier_text(const MapFrame& frame, const Barrier& barrier) {
    return fmt::format("{}{} at {}", barrier.what, barrier.pointer.empty() ? "" : " (" + barrier.pointer + ")",
                       frame.text_of(barrier.at));
}

BarrierNamer::BarrierNamer(const Match& match)
    : match_(&match), searches_left_(1 + most_cells_searched / match.battlefield.ground.flags.values().size()) {}

std::string BarrierNamer::between(const Mover& mover, Destination from, Destination to) {
    std::optional<Barrier> barrier;
    if (searches_left_ > 0) {
        --searches_left_;
        barrier = match_->navigation.of(mover).barrier_between(from, to);
    }
    last_ = barrier ? barrier->kind : Barrier::Kind::SteepGround;
    return barrier ? barrier_text(match_->battlefield.map.frame, *barrier) : "a barrier";
}

std::string_view BarrierNamer::remedy() const {
    switch (last_) {
        case Barrier::Kind::Water:
            return "add a bridge or a ford; a road alone crosses nothing, and a raft carries no AI, siege engine or "
                   "elephant";
        case Barrier::Kind::Forest:
            return "lead a road through the forest: off the roads it is closed to spearmen, cavalry, siege engines and "
                   "elephants";
        case Barrier::Kind::HillSlope:
            return "a hill is climbed only by its ramps: add an entrance, or leave a way round";
        case Barrier::Kind::Structure:
            return "leave a gap or a gate: troops do not break their own side's walls, and archers break none";
        case Barrier::Kind::Prop:
            return "move the prop, or lead a road past it";
        case Barrier::Kind::Edge:
            return "move it onto the map";
        default:
            return "open a way, or move it; `deadfall export MAP -o map.png` shows the ground";
    }
}

std::string WayOutFinder::help_from(Vec2 point) {
    constexpr double search_cells = 64;
    constexpr std::size_t most_searches = 500;
    const Ground& ground = battlefield_->ground;
    const auto place = ++searches_ <= most_searches
                           ? nearest_walkable(ground, point, search_cells * ground.field.cell_m)
                           : std::nullopt;
    if (!place) return "move it to walkable ground";
    return fmt::format("the nearest walkable ground is {} m away, at {}", decimal(distance(*place, point), 1),
                       battlefield_->map.frame.text_of(*place));
}

}  // namespace deadfall
