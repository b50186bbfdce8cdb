#include "libgen/draw/overview.hpp"

#include <algorithm>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/battlefield/layers.hpp"
#include "libgen/draw/font.hpp"

namespace deadfall {
namespace draw {
namespace {

constexpr double px_per_cell = 2;
constexpr double smallest_map_px = 960;
constexpr double largest_map_px = 2048;
constexpr Font list_font{13};
constexpr double list_line_px = 19;

TrapRemarks draw_layers(Plot& plot, const Battlefield& battlefield, const Playfield& field, const ReliefStyle& style) {
    draw_ground(plot, battlefield.ground, style);
    draw_scenery(plot, battlefield);
    draw_forces(plot, battlefield.map);
    return draw_traps(plot, battlefield, field);
}

std::string summary_of(const Battlefield& battlefield, const std::string& verdicts, bool cropped) {
    const std::vector<Structure>& structures = battlefield.map.structures;
    const auto bases =
        std::count_if(structures.begin(), structures.end(), [](const Structure& s) { return s.is_base(); });
    const Ground& ground = battlefield.ground;
    const std::size_t authored = battlefield.traps.size() - ground.caches.size();
    std::vector<std::string> parts;
    if (bases > 0) parts.push_back(counted(static_cast<std::size_t>(bases), "base"));
    parts.push_back(counted(ground.ramps.size(), "ramp"));
    parts.push_back(counted(ground.caches.size(), "stone cache"));
    if (authored > 0) parts.push_back(counted(authored, "trap"));
    return joined(parts, ", ") +
           (verdicts.empty() ? "" : (cropped ? ". Verdicts in view: " : ". Verdicts: ") + verdicts);
}

Destination place_of(const Crop& crop, const MapFrame& frame) {
    const Vec2 centre = frame.to_world(crop.centre);
    if (!frame.contains(centre)) {
        throw Error("the place to crop to, " + frame.text_of(centre) + ", is off the map", frame.extent_text());
    }
    return {centre, std::max(crop.radius_m, frame.tile_size_m)};
}

}  // namespace

double overview_side_px(const Ground& ground) {
    return std::clamp(std::max(ground.field.width(), ground.field.height()) * px_per_cell, smallest_map_px,
                      largest_map_px);
}

Picture battlefield_page(Plot plot, const Battlefield& battlefield, std::string title, std::string summary,
                         std::vector<std::string> notes, std::span<const std::string> list) {
    const Legend& legend = plot.legend;
    std::size_t labels_left_out = 0;
    const Picture map = std::move(plot).labelled(labels_left_out);
    std::vector<std::string> lines;
    for (const std::string& item : list) {
        for (std::string& line : wrapped(item, list_font, map.width, 3)) lines.push_back(std::move(line));
    }
    const double list_top_px = axis_below_px + map.height + list_line_px;
    Page page({.title = std::move(title),
               .subtitles = {std::move(summary), "Ground: " + ground_summary(battlefield.ground)},
               .legend = legend.entries,
               .body_width_px = axis_left_px + map.width,
               .body_height_px = lines.empty() ? axis_below_px + map.height
                                               : list_top_px + list_line_px * static_cast<double>(lines.size()),
               .px_per_m = map.views.front().px_per_m});
    const MapFrame& frame = battlefield.map.frame;
    const bool in_cells = frame.system == CoordSystem::Grid;
    mount(page.canvas(), map, page.origin() + Pixel{axis_left_px, 0},
          {frame.to_world({0, 0}), frame.unit_m(), in_cells ? 1.0 : 0.0});
    Pixel at = page.origin() + Pixel{axis_left_px, list_top_px};
    for (const std::string& line : lines) {
        page.canvas().text(at, line, {list_font});
        at.y += list_line_px;
    }
    notes.insert(notes.begin(), in_cells ? "Grid coordinates, in cells: x across, z down."
                                         : "World coordinates, in metres: x across, z down.");
    for (std::string& note : crowding_note(labels_left_out)) notes.push_back(std::move(note));
    return std::move(page).finished(notes);
}

}  // namespace draw

Picture overview_of(const Battlefield& battlefield, const OverviewOptions& options) {
    using namespace draw;
    const Ground& ground = battlefield.ground;

    const Playfield field(battlefield);

    Legend legend;
    Plot plot = options.crop
                    ? close_up_plot(ground, place_of(*options.crop, battlefield.map.frame), smallest_map_px, legend)
                    : whole_map_plot(ground, overview_side_px(ground), legend);
    TrapRemarks traps = draw_layers(plot, battlefield, field, relief_style(ground, battlefield.map.biome.ground_type));
    std::vector<std::string> list;
    const auto add = [&](const std::vector<std::string>& more) { list.insert(list.end(), more.begin(), more.end()); };
    if (options.route) add(draw_routes(plot, battlefield.map, field.navigation()));
    if (options.findings) add(draw_findings(plot, battlefield.map, *options.findings));
    return battlefield_page(std::move(plot), battlefield, options.title.empty() ? battlefield.map.name : options.title,
                            summary_of(battlefield, traps.verdicts, options.crop.has_value()), std::move(traps.notes),
                            list);
}

Picture thumbnail_of(const Battlefield& battlefield, int side_px) {
    using namespace draw;
    ReliefStyle style = relief_style(battlefield.ground, battlefield.map.biome.ground_type);
    style.contour_step_m = 0;
    Legend unused;
    Plot plot = whole_map_plot(battlefield.ground, std::max(side_px, 1), unused);
    draw_layers(plot, battlefield, Playfield(battlefield), style);
    return std::move(plot).unlabelled();
}

}  // namespace deadfall
