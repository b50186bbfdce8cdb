#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/battlefield/map.hpp"
#include "libgen/core/error.hpp"
#include "libgen/terrain/ground.hpp"

// How Standard of Iron turns a map's features into ground. Code outside this folder includes this header alone.
namespace deadfall {

inline constexpr std::string_view modelled_game_revision = "fd1c5d08";

namespace limits {
// The cells that a map's hills, ramps, mountains, flats, lakes, river legs and crossings cover, each counted apart.
inline constexpr std::size_t ground_feature_cells = 150'000'000;
// The points that a map's entrances stand for.
inline constexpr std::size_t ground_entrance_cells = 250'000;
inline constexpr std::size_t ground_ramps = 8192;
}  // namespace limits

// A map that is past one of those limits. It is thrown before any ground is built.
class GroundLimitError : public Error {
public:
    GroundLimitError(const std::string& message, std::string help, std::string pointer);
    // To the feature at which the limit was passed.
    [[nodiscard]] const std::string& pointer() const noexcept { return pointer_; }

private:
    std::string pointer_;
};

// An entrance that gives no ramp. One that merges into a neighbour's ramp is not among these.
struct DeadEntrance {
    enum class Why : std::uint8_t { OffGrid, OnCentre };
    std::string pointer;  // of the entrance, or of its hill if it is the one that a hill with none is given
    Vec2 at;
    Why why = Why::OffGrid;
};

// Where a bridge ends up once the game has fitted it to a river.
struct BridgeSpan {
    enum class Fit : std::uint8_t {
        Crosses,  // squared to the first river that it crosses, and resized
        Moved,    // it crossed none, and went to one nearby
        NoRiver,  // left where the file puts it
    };
    Vec2 start;
    Vec2 end;
    double width_m = 8;
    double deck_m = 0;  // the height of the middle of its deck
    Fit fit = Fit::NoRiver;
    std::optional<std::size_t> river;  // in the map's `rivers`
};

// How far the fords lowered one cell.
struct FordCut {
    Cell cell;
    float depth_m = 0;
};

struct ModelledGround {
    // Its ramps are centre lines only, and it has no caches: both depend on whose heights are used in the end.
    Ground ground;
    std::vector<DeadEntrance> dead_entrances;
    std::vector<BridgeSpan> bridges;         // one for each of the map's, like ground.decks
    std::vector<std::size_t> dropped_fords;  // those of the map's `fords` that are on no river
    std::vector<FordCut> ford_cuts;          // one for each cell with cell_flag::ford
};

// Plans every feature, which is where GroundLimitError is thrown, and only then lays them.
[[nodiscard]] ModelledGround model_ground(const BattlefieldMap& map);

// Finds the foot, crest and climb of each ramp on the finished surface, which includes roads and decks.
void measure_ramps(Ground& ground, const std::vector<Road>& roads);

// What the game will make of one hill or mountain, for a generator that fits it to its place.
struct LandformPreview {
    double height_m = 0;      // the game raises what the file says on a large map
    std::vector<Vec2> spine;  // for a hill, what its ramps head for: the line that a band lies about, or the centre
    // At a point in world metres: 1 on the outline of its foot, and less within.
    std::function<double(Vec2)> foot_reach;
    // For a hill, the same for its plateau.
    std::function<double(Vec2)> plateau_reach;
    // For a hill, the centre lines of the ramps that it would have with these entrances.
    std::function<std::vector<Ramp>(const std::vector<Entrance>&)> ramps_from;
};

// A mountain is previewed as if it were the only one, which matters only if it lacks a width or a depth.
[[nodiscard]] LandformPreview preview_landform(const MapFrame& frame, const Feature& feature);

// The game multiplies the `height` of a hill or mountain by this. A wide hill may come out higher still.
[[nodiscard]] double height_scale(const MapFrame& frame, FeatureType type);

}  // namespace deadfall
