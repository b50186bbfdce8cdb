#pragma once

#include <cstdint>

#include "libgen/battlefield/trap.hpp"
#include "libgen/terrain/height_field.hpp"

// What the ground is like at a release point, looking towards the target. Aiming keeps to slopes, and the lint
// names the other kinds as the cause of a bad trap.
namespace deadfall {

struct ReleaseSite {
    enum class Kind : std::uint8_t {
        Slope,        // the ground falls towards the target, at once or within a boulder's push
        NotAbove,     // it is no higher than the target
        BehindCrest,  // higher ground stands between
        Crest,        // the ground falls away behind as well
        Flat,
    };
    Kind kind = Kind::Slope;
    double drop_m = 0;     // from the release point to the target
    double barrier_m = 0;  // how far the highest ground between them stands above the release point
};

[[nodiscard]] ReleaseSite release_site(const HeightField& field, Vec2 release, Vec2 target);

}  // namespace deadfall
