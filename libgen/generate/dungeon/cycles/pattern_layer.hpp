#pragma once

#include <optional>
#include <vector>

#include "libgen/generate/dungeon/layout/digger.hpp"

namespace deadfall {

// One use of a pattern in a drawn flow.
struct PatternUse {
    const Pattern* pattern = nullptr;
    FlowRoomId host;
    FlowRoomId first_room;  // its own rooms and links follow these, in the pattern's order
    FlowLinkId first_link;

    [[nodiscard]] FlowRoomId room(FlowRoomId in_pattern) const {
        const FlowRoomId start = pattern->flow.start;
        return in_pattern == start ? host
                                   : FlowRoomId(first_room.index() + in_pattern.index() - (in_pattern > start ? 1 : 0));
    }
    [[nodiscard]] FlowRoomId way_on() const { return pattern->leads_on() ? room(pattern->flow.goal) : host; }
    [[nodiscard]] bool spans_floors() const { return pattern->lowest_floor != pattern->highest_floor; }
};

// From the first of these on, halls are given up and doubtful places are tried. From the second, anything is.
inline constexpr double tight_squeeze = 0.3;
inline constexpr double cramped_squeeze = 0.5;

struct PatternWish {
    double squeeze = 0;  // from 0 to 1: favours smaller rooms and shorter corridors
    int tries = 1;
    std::optional<Cell> towards;  // where the way on should head for
};

// Adds patterns to a drawn flow, and has the layout engine dig them.
class PatternLayer {
public:
    PatternLayer(Excavation& site, const DungeonRecipe& recipe) : site_(site), recipe_(recipe), digger_(site, recipe) {}

    // Its rooms are ordinary ones, and may be changed until it is dug. If that fails, the caller undoes this.
    PatternUse add(const Pattern& pattern, FlowRoomId host, double squeeze, Rng& rng);
    // Makes a hall of one of its plain rooms, if it has one.
    bool add_hall(const PatternUse& use, Rng& rng);
    [[nodiscard]] bool dig(const PatternUse& use, const PatternWish& wish, Rng& rng);
    // The room that all else hangs on, as near to `at` as it fits.
    [[nodiscard]] bool dig_first(FlowRoomId room, Cell at, double squeeze, Rng& rng);

private:
    // Turns one of the pattern's sketches so that its rooms fall on free rock, as far as they can. Returns how many
    // do not.
    int orient(const PatternUse& use, int pitch, std::optional<Cell> towards, Rng& rng);

    Excavation& site_;
    const DungeonRecipe& recipe_;
    Digger digger_;
    std::vector<SketchedRoom> sketched_;
};

// How long a corridor that closes a loop may be.
[[nodiscard]] constexpr int longest_join(const CorridorParams& corridors) { return corridors.length.high + 6; }

}  // namespace deadfall
