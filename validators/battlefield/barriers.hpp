#pragma once

#include <cstddef>
#include <string>

#include "libgen/battlefield/match.hpp"

// Puts into words what keeps troops from a place.
namespace deadfall {

// "a river (/rivers/0) at (44, 48)"
[[nodiscard]] std::string barrier_text(const MapFrame& frame, const Barrier& barrier);

// A search for a barrier may cover the whole map, so only so many are made. Later barriers go unnamed.
class BarrierNamer {
public:
    explicit BarrierNamer(const Match& match);

    // What cuts one place off from the other, as barrier_text() has it.
    [[nodiscard]] std::string between(const Mover& mover, Destination from, Destination to);
    // What to do about the barrier that was last named.
    [[nodiscard]] std::string_view remedy() const;

private:
    const Match* match_;
    std::size_t searches_left_;
    Barrier::Kind last_ = Barrier::Kind::SteepGround;
};

// Says where the nearest walkable ground is, for the help of a finding. Only so many searches are made.
class WayOutFinder {
public:
    explicit WayOutFinder(const Battlefield& battlefield) : battlefield_(&battlefield) {}

    [[nodiscard]] std::string help_from(Vec2 point);

private:
    const Battlefield* battlefield_;
    std::size_t searches_ = 0;
};

}  // namespace deadfall
