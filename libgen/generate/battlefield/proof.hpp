#pragma once

#include <array>
#include <span>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/generate/battlefield/draft.hpp"
#include "libgen/sim/rockfall/playfield.hpp"

// The stages that hold a draft against its ground. Each mends what it can, and throws Unmet for what it cannot.
namespace deadfall::compose {

// A verdict needs a third of the boulders to reach. Asking for more leaves a designer room to move things.
inline constexpr double least_generated_reach = 0.6;
// Walks are measured to within 3%, so this keeps the true ones within 10% of each other.
inline constexpr double most_walk_difference = 0.06;

// The ground that the first base can walk to.
struct HomeArea {
    const Reachability* areas = nullptr;
    AreaId id;

    [[nodiscard]] bool holds(Vec2 point) const { return id.valid() && areas->area_at(point) == id; }
    [[nodiscard]] std::size_t cells() const { return areas->cells_in(id); }
};

// The first seat's siege train, which no forest admits and no raft carries. Where it can go, every troop can.
[[nodiscard]] Mover siege_train();

// Whether a few volleys reach the kill zone with room to spare, which is much quicker to learn than a verdict.
[[nodiscard]] bool reaches_well(const Playfield& field, const Trap& trap);

// Every ramp climbs enough for a cache of its own, whose boulders reach well.
void prove_caches(const Battlefield& battlefield, const Playfield& field);

// On the bare terrain, every base, ramp, summit, bridge and ford can be walked to from every base.
[[nodiscard]] HomeArea prove_connected(const MapDraft& draft, const Battlefield& battlefield,
                                       const Navigation& terrain);

// The walks from one place: to the centre, and to the nearest cache.
using Walks = std::array<double, 2>;

// Those walks from every cell, by which a skirmish is made fair.
class WalkFields {
public:
    WalkFields(const Ground& ground, Vec2 centre);

    [[nodiscard]] Walks from(Cell cell) const { return {to_centre_m_[cell], to_cache_m_.value_or(cell, 1)}; }
    // How much longer the longest of these places' walks is than the shortest of its kind, as a share of that.
    [[nodiscard]] double difference(std::span<const Vec2> places) const;

private:
    GridFrame frame_;
    Grid<float> to_centre_m_;
    Grid<float> to_cache_m_;  // empty on a map with no caches
};

// Moves each base a few metres, to where its walks best match the others'.
void even_out_bases(MapDraft& draft, const Ground& ground, const WalkFields& fields);

// With everything standing on the map: every trap and cache hits, and a siege train can get to every barracks, ramp
// and prop, and round every narrows by the way that was laid for that, which is the longer one.
void prove_playable(const MapDraft& draft, const Battlefield& battlefield, const Playfield& field);

}  // namespace deadfall::compose
