#pragma once

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/load/battlefield.hpp"

namespace deadfall::test {

// A small battlefield with one trap.
inline const Battlefield& mesa() {
    static const Battlefield battlefield = [] {
        Diagnostics unused;
        const char* const text = R"({"coord_system": "world", "grid": {"width": 80, "height": 80},
            "terrain": [{"type": "hill", "x": 6, "z": 0, "radius": 12, "height": 9, "entrances": [{"x": -7, "z": 0}]}],
            "rockfall_traps": [{"id": "north_heights", "release": [6, -9], "target": [6, -20], "rearm": 1}]})";
        return load_battlefield(parse_json("mesa.json", text), {}, unused).battlefield;
    }();
    return battlefield;
}

}  // namespace deadfall::test
