#pragma once

#include <span>
#include <string>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/draw/battlefield/relief.hpp"
#include "libgen/draw/plot.hpp"
#include "libgen/trial/assessment.hpp"

// The layers of a battlefield seen from above, in the order in which they are drawn.
namespace deadfall::draw {

inline constexpr Colour chevron_colour = rgb(0xc2410c);
inline constexpr Colour track_colour = rgb(0xb3131c);
inline constexpr Colour stray_track_colour = rgb(0x3d4452);
inline constexpr Colour road_colour = rgb(0xf8edd6);

// Grey for neutral owners.
[[nodiscard]] Colour owner_colour(int owner_id);
// The radius of a landmark's symbol, which shrinks on a thumbnail and on a map with many to show.
[[nodiscard]] double symbol_px(const Plot& plot);

[[nodiscard]] double overview_side_px(const Ground& ground);
// The whole map, with its longer side this many pixels.
[[nodiscard]] Plot whole_map_plot(const Ground& ground, double side_px, Legend& legend);

// A square round a place, cut to the map, with its longer side this many pixels.
[[nodiscard]] Plot close_up_plot(const Ground& ground, Destination place, double side_px, Legend& legend);

void draw_ground(Plot& plot, const Ground& ground, const ReliefStyle& style);
// Forests, roads, bridges and fords.
void draw_scenery(Plot& plot, const Battlefield& battlefield);
// Props, undead zones, buildings, troops and bases.
void draw_forces(Plot& plot, const BattlefieldMap& map);
void draw_ramps(Plot& plot, const Ground& ground);
// Chevrons that point from `from` to `to`.
void draw_chevrons(Plot& plot, Vec2 from, Vec2 to, Colour colour);
void draw_kill_zone(Plot& plot, const Trap& trap, double strength = 1);
void draw_tracks(Plot& plot, std::span<const Track> tracks, double strength = 1);

// The routes between bases, and what cuts those that are missing. Returns what the page should say of them.
std::vector<std::string> draw_routes(Plot& plot, const BattlefieldMap& map, const Navigation& navigation);
// Numbers them in order. Returns the page's list of them.
std::vector<std::string> draw_findings(Plot& plot, const BattlefieldMap& map, const Diagnostics& findings);

// What the page should say of the traps that were drawn.
struct TrapRemarks {
    std::string verdicts;  // "7 hit, 1 is weak and 2 miss"; empty if there are no traps
    std::vector<std::string> notes;
};
// Every trap and cache that the plot shows, with its tracks and verdict.
TrapRemarks draw_traps(Plot& plot, const Battlefield& battlefield, const Playfield& field);

[[nodiscard]] Sample chevron_sample(Colour colour);
// A pile of three boulders on a disc.
[[nodiscard]] Symbol pile_symbol(Colour disc);
[[nodiscard]] Symbol release_symbol(Colour colour);

// A page for one finished plot, with coordinates in the map's own system, and the ground named. `list` goes
// under the plot, an item to a line.
[[nodiscard]] Picture battlefield_page(Plot plot, const Battlefield& battlefield, std::string title,
                                       std::string summary, std::vector<std::string> notes,
                                       std::span<const std::string> list = {});

}  // namespace deadfall::draw
