#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/battlefield/navigation/footprint.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/battlefield/layers.hpp"

// What a map file puts on its ground, traps aside.
namespace deadfall::draw {
namespace {

constexpr Colour forest_colour = rgb(0x4f8f52).faded(0.42);
constexpr Colour tree_colour = rgb(0x2f6b3c).faded(0.6);
constexpr Colour road_edge_colour = rgb(0x8a7250);
constexpr Colour timber_colour = rgb(0x9a6a3a);
constexpr Colour undead_colour = rgb(0x6d3fa0);
constexpr Colour undead_wash = rgb(0xa66bff).faded(0.3);

Line tree_at(Pixel at) { return placed({{0, -1.2}, {0.85, 0.9}, {-0.85, 0.9}}, at, 3); }

// Trees stand on one lattice for the whole picture, so overlapping forests do not double them.
void draw_trees(Plot& plot, std::span<const PixelBox> woods) {
    constexpr double pitch_px = 11;
    Grid<std::uint8_t> planted(static_cast<int>(plot.view.box.right / pitch_px) + 1,
                               static_cast<int>(plot.view.box.bottom / pitch_px) + 1);
    for (const PixelBox& wood : woods) {
        const PixelBox shown = overlap_of(wood, plot.view.box);
        for (int row = static_cast<int>(shown.top / pitch_px); row * pitch_px < shown.bottom; ++row) {
            for (int column = static_cast<int>(shown.left / pitch_px); column * pitch_px < shown.right; ++column) {
                const Pixel at = Pixel{column + (row % 2 == 0 ? 0.25 : 0.75), row + 0.5} * pitch_px;
                if (planted[{column, row}] != 0 || span_of(at - wood.middle()) > wood.width() / 2 - 3) continue;
                planted[{column, row}] = 1;
                plot.canvas.fill(tree_at(at), tree_colour);
            }
        }
    }
}

void draw_forests(Plot& plot, const BattlefieldMap& map) {
    std::vector<PixelBox> woods;
    std::vector<Line> outlines;
    const auto add = [&](Vec2 centre, double radius_m, Line outline) {
        if (radius_m <= 0 || !plot.shows(centre, plot.px(2 * radius_m))) return;
        woods.push_back(box_round(plot.at(centre), plot.px(radius_m), plot.px(radius_m)));
        outlines.push_back(std::move(outline));
    };
    for (const Forest& forest : map.forests) {
        const ForestOutline edge(forest, map.frame);
        constexpr int corners = 60;
        Line outline;
        double least_m = forest.radius_m;
        for (int corner = 0; corner < corners; ++corner) {
            const double angle_rad = 2 * portable::pi * corner / corners;
            const double radius_m = edge.radius_m(angle_rad);
            least_m = std::min(least_m, radius_m);
            outline.push_back(plot.at(forest.centre + portable::heading(angle_rad) * radius_m));
        }
        add(forest.centre, least_m, std::move(outline));
    }
    for (const Feature& feature : map.terrain) {
        if (feature.type != FeatureType::Forest) continue;
        add(feature.centre, feature.radius_m, circle(plot.at(feature.centre), plot.px(feature.radius_m)));
    }
    if (woods.empty()) return;
    plot.canvas.fill(outlines, forest_colour);
    if (symbol_px(plot) > 5) draw_trees(plot, woods);
    plot.legend.explain("Forest", on_patch(forest_colour, [](Canvas& canvas, Pixel at) {
                            for (const double x : {-8.0, 0.0, 8.0}) canvas.fill(tree_at(at + Pixel{x, 0}), tree_colour);
                        }));
}

void draw_roads(Plot& plot, const BattlefieldMap& map) {
    const double edge_px = symbol_px(plot) > 5 ? 2 : 1;
    // All edges go down first, so that roads run into each other at junctions.
    for (const bool edge : {true, false}) {
        for (const Road& road : map.roads) {
            const double width_px = std::max(plot.px(road.width_m), edge_px * 0.8);
            const Line line = with_round_corners(plot.line(road.points), width_px);
            if (edge) plot.labels.avoid(line, std::min(width_px / 2, 6.0));
            plot.canvas.stroke(line, edge ? Pen{road_edge_colour, width_px + edge_px} : Pen{road_colour, width_px});
        }
    }
    const auto shown = [&](const Road& road) { return plot.shows(plot.line(road.points)); };
    if (std::none_of(map.roads.begin(), map.roads.end(), shown)) return;
    plot.legend.explain("Road", [](Canvas& canvas, Pixel at) {
        line_sample({road_edge_colour, 7})(canvas, at);
        line_sample({road_colour, 5})(canvas, at);
    });
}

void draw_bridge(Canvas& canvas, Pixel from, Pixel to, double width_px) {
    const Pixel side = sideways(unit(to - from)) * (width_px / 2);
    canvas.fill(Line{from - side, to - side, to + side, from + side}, mixed(timber_colour, white, 0.35));
    const std::array rails{Line{from - side, to - side}, Line{from + side, to + side}};
    canvas.stroke(rails, {mixed(timber_colour, ink, 0.55), std::clamp(width_px / 6, 1.0, 3.0)});
}

void draw_crossings(Plot& plot, const Battlefield& battlefield) {
    for (const BridgeSpan& bridge : battlefield.bridges) {
        if (!plot.shows(lerp(bridge.start, bridge.end, 0.5),
                        plot.px(distance(bridge.start, bridge.end) + bridge.width_m) / 2))
            continue;
        draw_bridge(plot.canvas, plot.at(bridge.start), plot.at(bridge.end), plot.px(bridge.width_m));
        plot.legend.explain(
            "Bridge", [](Canvas& canvas, Pixel at) { draw_bridge(canvas, at - Pixel{12, 0}, at + Pixel{12, 0}, 11); });
    }
    for (const Ford& ford : battlefield.map.fords) {
        plot.mark(ford.at, symbol_px(plot) * 0.8, "Ford", [](Canvas& canvas, Pixel at, double radius) {
            for (const double step : {-0.7, 0.0, 0.7}) {
                canvas.fill_and_stroke(circle(at + Pixel{step, step / 2} * radius, radius / 3), white, {soft_ink, 1});
            }
        });
    }
    for (const Raft& raft : battlefield.map.rafts) {
        plot.mark(raft.at, symbol_px(plot) * 0.8, "Raft", [](Canvas& canvas, Pixel at, double radius) {
            canvas.fill_and_stroke(placed({{-1, -0.4}, {1, -0.4}, {0.6, 0.4}, {-0.6, 0.4}}, at, radius), timber_colour,
                                   {ink, 1});
        });
    }
}

void draw_undead_zones(Plot& plot, const BattlefieldMap& map) {
    const auto zone = [](Canvas& canvas, Pixel at, double radius) {
        canvas.fill_and_stroke(circle(at, radius), undead_wash, {undead_colour, 1.6, 1, 4});
    };
    for (const UndeadZone& undead : map.undead_zones) {
        if (!plot.shows(undead.centre, plot.px(undead.radius_m))) continue;
        zone(plot.canvas, plot.at(undead.centre), plot.px(undead.radius_m));
        plot.legend.explain("Undead zone", [zone](Canvas& canvas, Pixel at) { zone(canvas, at, 9); });
    }
}

// The ground that it closes to troops is washed, and its body is solid.
void draw_building(Plot& plot, const Structure& structure, const GridFrame& frame) {
    const Colour colour = mixed(owner_colour(structure.player_id), ink, 0.15);
    const GroundBox token{structure.at - Vec2{0.5, 0.5}, structure.at + Vec2{0.5, 0.5}};
    const StructureBoxes footprint = footprint_of(structure, frame).value_or(StructureBoxes{token, token});
    const PixelBox blocked = plot.box(footprint.blocked.low, footprint.blocked.high);
    if (!plot.shows(footprint.blocked.centre(), std::max(blocked.width(), blocked.height()) / 2)) return;
    const PixelBox body = plot.box(footprint.body.low, footprint.body.high);
    const bool is_gate = structure.kind != nullptr && structure.kind->role == StructureRole::Gate;
    plot.canvas.fill(blocked, colour.faded(0.25));
    if (structure.is_barracks()) return;
    plot.canvas.fill(box_round(body.middle(), std::max(body.width() / 2, 0.5), std::max(body.height() / 2, 0.5)),
                     colour.faded(is_gate ? 0.45 : 0.85));
    if (structure.wall_end) {
        plot.legend.explain("Wall", line_sample({owner_colour(neutral_owner), 2.5}));
        return;
    }
    plot.labels.avoid(body);
    plot.legend.explain(is_gate ? "Gate" : "Building", [is_gate](Canvas& canvas, Pixel at) {
        canvas.fill(box_round(at, is_gate ? 10 : 4, 4), owner_colour(neutral_owner).faded(is_gate ? 0.55 : 1));
    });
}

Symbol keep_symbol(Colour colour) {
    return [colour](Canvas& canvas, Pixel at, double radius) {
        const Line keep{{-0.9, -0.9}, {-0.5, -0.9}, {-0.5, -0.5}, {-0.2, -0.5}, {-0.2, -0.9}, {0.2, -0.9},
                        {0.2, -0.5},  {0.5, -0.5},  {0.5, -0.9},  {0.9, -0.9},  {0.9, 0.9},   {-0.9, 0.9}};
        canvas.stroke(closed(placed(keep, at, radius)), {white, radius * 0.42});
        canvas.fill(placed(keep, at, radius), colour);
        canvas.fill(PixelBox{at.x - radius * 0.22, at.y + radius * 0.2, at.x + radius * 0.22, at.y + radius * 0.9},
                    white);
    };
}

void draw_barracks(Plot& plot, const Structure& barracks) {
    const Colour colour = owner_colour(barracks.player_id);
    const double radius = symbol_px(plot) * (barracks.is_base() ? 1.35 : 1);
    plot.mark(barracks.at, radius, barracks.is_base() ? "Base (a player's barracks)" : "Neutral barracks",
              keep_symbol(colour));
    if (!barracks.is_base()) return;
    plot.labels.add({.text = fmt::format("Player {}", barracks.player_id),
                     .at = plot.at(barracks.at),
                     .clearance_px = radius + 1,
                     .font = {13, true},
                     .colour = white,
                     .plate = colour,
                     .rank = 1});
}

void explain_heights(Legend& legend, const ReliefStyle& style) {
    const HeightStats& heights = style.heights;
    const std::string low = decimal(heights.min_m, 1);
    const std::string high = decimal(heights.max_m, 1);
    legend.explain(low == high ? "Level ground" : fmt::format("Height, {} to {} m", low, high),
                   [style](Canvas& canvas, Pixel at) {
                       const PixelBox box = legend_sample_box.moved(at);
                       for (int x = 0; x < box.width(); ++x) {
                           const double rise_m = (style.heights.max_m - style.heights.min_m) * x / box.width();
                           canvas.fill(PixelBox{box.left + x, box.top, box.left + x + 1, box.bottom},
                                       style.tint_at(style.heights.min_m + rise_m));
                       }
                   });
    if (style.contour_step_m <= 0 || heights.max_m - heights.min_m < style.contour_step_m) return;
    legend.explain(fmt::format("Contours every {} m", decimal(style.contour_step_m)),
                   on_patch(style.tints.front(), line_sample({contour_colour.faded(2), 1})));
}

}  // namespace

Colour owner_colour(int owner_id) {
    // No seat is red, which is kept for danger.
    constexpr std::array seats{rgb(0x1d5fd1), rgb(0x9c2a9c), rgb(0x0b8578), rgb(0xa86a00),
                               rgb(0x4a3fb5), rgb(0xc93a78), rgb(0x4c7a12), rgb(0x0e7ca3)};
    return owner_id > 0 ? seats[static_cast<std::size_t>(owner_id - 1) % seats.size()] : rgb(0x6b6f76);
}

double symbol_px(const Plot& plot) {
    const double side_px = std::max(plot.view.box.width(), plot.view.box.height());
    return std::clamp(plot.px(2), std::clamp(side_px / 120, 3.0, 7.0), std::clamp(side_px / 85, 3.0, 10.0));
}

Plot whole_map_plot(const Ground& ground, double side_px, Legend& legend) {
    const Vec2 half = ground.frame().half_extent_m();
    return {-half, half, side_px / (2 * std::max(half.x, half.z)), paper, legend};
}

Plot close_up_plot(const Ground& ground, Destination place, double side_px, Legend& legend) {
    const Vec2 half = ground.frame().half_extent_m();
    const Vec2 middle{std::clamp(place.at.x, -half.x, half.x), std::clamp(place.at.z, -half.z, half.z)};
    const Vec2 low{std::max(middle.x - place.radius_m, -half.x), std::max(middle.z - place.radius_m, -half.z)};
    const Vec2 high{std::min(middle.x + place.radius_m, half.x), std::min(middle.z + place.radius_m, half.z)};
    return {low, high, side_px / std::max(high.x - low.x, high.z - low.z), paper, legend};
}

void draw_ground(Plot& plot, const Ground& ground, const ReliefStyle& style) {
    const ReliefContents shown = draw_relief(plot.canvas, plot.view, ground, style);
    explain_heights(plot.legend, style);
    if (shown.blocked) {
        plot.legend.explain("Not walkable", on_patch(style.tint_at(style.heights.mean_m), on_patch(blocked_tint)));
    }
    if (shown.ramp) plot.legend.explain("Ramp", on_patch(ramp_colour));
    if (shown.water) plot.legend.explain("Water", on_patch(water_colour));
    if (shown.holes) {
        plot.legend.explain("Hole (no data)", on_patch(hole_colour, [](Canvas& canvas, Pixel at) {
                                for (const double x : {-8.0, 0.0, 8.0}) {
                                    canvas.stroke(Line{at + Pixel{x - 6, 6}, at + Pixel{x + 6, -6}},
                                                  {hole_stripe_colour, 1.5});
                                }
                            }));
    }
}

void draw_scenery(Plot& plot, const Battlefield& battlefield) {
    draw_forests(plot, battlefield.map);
    draw_roads(plot, battlefield.map);
    draw_crossings(plot, battlefield);
}

void draw_forces(Plot& plot, const BattlefieldMap& map) {
    constexpr Colour prop_colour = rgb(0x4d4a3f).faded(0.55);
    for (const Prop& prop : map.props) {
        if (!plot.shows(prop.at, 0)) continue;
        plot.canvas.fill(circle(plot.at(prop.at), std::clamp(plot.px(0.6), 0.6, 2.5)), prop_colour);
        plot.legend.explain("Prop",
                            [prop_colour](Canvas& canvas, Pixel at) { canvas.fill(circle(at, 2.5), prop_colour); });
    }
    draw_undead_zones(plot, map);
    const GridFrame frame = map.frame.grid();
    for (const Structure& structure : map.structures) draw_building(plot, structure, frame);
    const auto troop = [](Canvas& canvas, Pixel at, double radius, int owner_id) {
        canvas.fill(circle(at, radius * 1.35), white);
        canvas.fill(circle(at, radius), owner_colour(owner_id));
    };
    for (const Spawn& spawn : map.spawns) {
        if (!plot.shows(spawn.at, 0)) continue;
        troop(plot.canvas, plot.at(spawn.at), symbol_px(plot) * 0.4, spawn.player_id);
        plot.labels.avoid(box_round(plot.at(spawn.at), 5, 5));
        plot.legend.explain("Troop, in its owner's colour",
                            [troop](Canvas& canvas, Pixel at) { troop(canvas, at, 3.5, 1); });
    }
    for (const Structure& structure : map.structures) {
        if (structure.is_barracks()) draw_barracks(plot, structure);
    }
}

}  // namespace deadfall::draw
