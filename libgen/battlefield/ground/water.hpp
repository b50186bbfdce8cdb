#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "libgen/battlefield/ground/ground_model.hpp"
#include "libgen/battlefield/ground/layers.hpp"

// Lakes, rivers and what crosses them. The game works these out in world metres, and so does this code.
namespace deadfall::model {

// The bed of a lake or river lies this far under its level.
inline constexpr double water_depth_m = 0.1;
// Nobody walks this near the drawn edge of a river or the side of a deck.
inline constexpr double water_margin_m = 0.6;

struct LakePlan {
    FeatureAxes axes;
    Vec2 half_axes_m;
    LakeShape shape = LakeShape::Natural;
    std::optional<double> given_level_m;
    double level_m = 0;  // known once it is dug
    CellBox box;

    // Whether the point is inside once each half axis has grown by `pad_m`.
    [[nodiscard]] bool holds(Vec2 point, double pad_m = 0) const;
};

// The water of a river as the game draws it, at one place along a leg.
struct DrawnWater {
    Vec2 centre;
    double shift_m = 0;  // of that centre from the leg, along perpendicular(direction)
    double half_width_m = 0;
};

// A straight stretch of a river, less whatever lies in a lake.
struct RiverLeg {
    std::size_t river = 0;  // in the map's `rivers`
    Vec2 from;
    Vec2 to;
    double width_m = 0;
    std::optional<double> given_level_m;
    double level_m = 0;       // known once the lakes are dug
    std::size_t network = 0;  // the first of the legs that are joined end to end with it and share its level
    CellStrip banks;          // at least the cells that its banks reshape
    CellStrip margins;        // at least the cells for which drawn_near() gives something

    [[nodiscard]] Vec2 direction() const { return normalized(to - from); }
    [[nodiscard]] DrawnWater drawn_at(double share) const;
    // The water at the leg's nearest point, if `point` is in it or within its margin.
    [[nodiscard]] std::optional<DrawnWater> drawn_near(Vec2 point) const;
};

struct Waters {
    std::vector<LakePlan> lakes;
    std::vector<RiverLeg> legs;
};

[[nodiscard]] std::vector<LakePlan> plan_lakes(const BattlefieldMap& map, const MapGrid& grid, WorkBudget& budget);
void dig_lakes(std::vector<LakePlan>& lakes, GroundLayers& layers);

[[nodiscard]] std::vector<RiverLeg> plan_rivers(const BattlefieldMap& map, const std::vector<LakePlan>& lakes,
                                                const MapGrid& grid, WorkBudget& budget);
void cut_rivers(Waters& waters, GroundLayers& layers);

// A whole leg of a river that can be waded, or an entry of `fords`.
struct FordPlan {
    std::size_t host = 0;  // the leg whose level it takes
    Wading wading;
    const Ford* entry = nullptr;  // null for a whole leg
    CellBox box;                  // of an entry
};

// Adds to `dropped` the index of each entry of the map's `fords` that is on no river.
[[nodiscard]] std::vector<FordPlan> plan_fords(const BattlefieldMap& map, const std::vector<RiverLeg>& legs,
                                               const MapGrid& grid, WorkBudget& budget,
                                               std::vector<std::size_t>& dropped);
[[nodiscard]] std::vector<FordCut> cut_fords(const std::vector<FordPlan>& fords, const std::vector<RiverLeg>& legs,
                                             GroundLayers& layers);

// Fits the bridge to a river. Its `deck_m` is not yet known.
[[nodiscard]] BridgeSpan plan_bridge(const Bridge& bridge, const Waters& waters, const MapGrid& grid,
                                     WorkBudget& budget);
[[nodiscard]] BridgeDeck lay_bridge(const Bridge& bridge, const BridgeSpan& span, const Waters& waters,
                                    const MapGrid& grid, GroundLayers& layers);

}  // namespace deadfall::model
