#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/battlefield/map.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/generate/battlefield/battlefield_recipe.hpp"
#include "libgen/generate/battlefield/reserved_space.hpp"
#include "libgen/terrain/height_field.hpp"

namespace deadfall::compose {

// Ends one attempt. Its message is a clause that names what could not be met.
class Unmet : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// The random streams of one attempt at one seed. Each stage takes its own.
struct AttemptStreams {
    std::uint64_t seed = 0;
    int attempt = 0;

    [[nodiscard]] Rng of(std::string_view stage) const { return {seed, stage, static_cast<std::uint64_t>(attempt)}; }
    // For choices that a retry must not change, or hard cases would come out rarer than the recipe asks.
    [[nodiscard]] Rng lasting(std::string_view stage) const { return {seed, stage}; }
};

// A place where the gorge closes in, and a trap is wanted.
struct Narrows {
    Vec2 at;
    Vec2 along;  // the way of the march
    Trigger trigger = Trigger::Zone;
    Capsule way_round;  // a stretch of the path by which a column can avoid it
};

enum class SummitUse : std::uint8_t {
    Ore,
    Barracks,  // a neutral one, to capture
    Path,      // troops march over it, so nothing stands there
};

struct Summit {
    Vec2 at;
    SummitUse use = SummitUse::Ore;
};

// A map in the making, in world metres. Stages add to it in turn.
struct MapDraft {
    BattlefieldMap map;
    std::vector<Vec2> bases;  // by seat: where its roads meet, a few steps from its barracks
    double camp_radius_m = 10;
    std::vector<Narrows> narrows;
    std::vector<Summit> summits;  // one for each hill
    std::vector<Vec2> quarries;   // ore on the floor of a side valley
    // For the designer: each setting that this map falls well short of.
    std::vector<std::string> shortfalls;

    ReservedSpace solid;  // hills, their ramps, and water
    ReservedSpace ways;   // roads and camps

    [[nodiscard]] GridFrame frame() const { return map.frame.grid(); }
    // The nearest centre of a cell. Such a point is written without loss in both coordinate systems.
    [[nodiscard]] Vec2 snapped(Vec2 point) const { return frame().centre_of(frame().nearest_cell(point)); }
    // The point as the map file will hold it.
    [[nodiscard]] Vec2 as_written(Vec2 point) const;
    void add_road(std::vector<Vec2> points, double width_m);
    // The space that the roads so far take up.
    [[nodiscard]] ReservedSpace road_space() const;
    // The point on any road so far that is nearest to `point`.
    [[nodiscard]] Vec2 nearest_on_roads(Vec2 point) const;
};

inline constexpr double main_road_width_m = 4;
inline constexpr double track_width_m = 2.5;
// A seat's first troops stand this far from its barracks.
inline constexpr double muster_radius_m = 5;

[[nodiscard]] MapDraft blank_draft(const BattlefieldRecipe& recipe, const AttemptStreams& streams);

// Adds a shortfall if the density `key` is not the usual 1, and under two thirds of what it asks for would fit.
void note_shortfall(MapDraft& draft, std::string_view key, double value, double achieved_share);

// The recipe's number of seats, or the seed's choice.
[[nodiscard]] int seats_for(const BattlefieldRecipe& recipe, const AttemptStreams& streams);

}  // namespace deadfall::compose
