#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "libgen/draw/dungeon/labels.hpp"
#include "libgen/draw/dungeon/symbols.hpp"

namespace deadfall::draw {

// A plot for each floor of a dungeon, while its layers are drawn. Those of doors, stairs, drops, lifts and locks are
// in links.cpp, and the others in layers.cpp.
class FloorPlots {
public:
    FloorPlots(const Dungeon& dungeon, double square_px, Legend& legend)
        : dungeon_(dungeon),
          legend_(legend),
          square_px_(square_px),
          mark_px_(std::clamp(square_px * 0.56, std::min(square_px * 0.6 + 1.7, 6.5), 13.0)) {
        const Vec2 size_m{dungeon.width() * dungeon.square_m, dungeon.depth() * dungeon.square_m};
        for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
            plots_.emplace_back(Vec2{}, size_m, square_px / dungeon.square_m, rock_colour, legend);
        }
    }

    void draw_tiles();
    void draw_doors();
    void draw_door_arrows();
    void draw_stairs();
    void draw_drops();
    void draw_furniture();
    void draw_ducts();
    void draw_shafts();
    void draw_vents();
    void draw_lifts();
    void draw_locks();
    void draw_packs();
    void draw_ends();
    [[nodiscard]] std::span<Plot> plots() { return plots_; }
    [[nodiscard]] std::vector<Plot> finished() && { return std::move(plots_); }

private:
    [[nodiscard]] Plot& plot_of(int floor) { return plots_[static_cast<std::size_t>(floor)]; }
    [[nodiscard]] Backdrop backdrop_of(int floor) const { return {&dungeon_, floor, square_px_}; }
    [[nodiscard]] Pixel pixel_of(Square at) const { return Pixel{at.x + 0.5, at.z + 0.5} * square_px_; }
    [[nodiscard]] bool in_loft(Square at) const {
        return at.floor == dungeon_.floor_count() && dungeon_.floors.front().contains(cell_of(at));
    }
    // A duct that leaves the map is the lint's to report.
    [[nodiscard]] bool on_map(const Duct& duct) const {
        return std::all_of(duct.path.begin(), duct.path.end(),
                           [&](Square at) { return dungeon_.contains(at) || in_loft(at); });
    }

    template <typename Visit>
    void for_each_open_square(const Visit& visit) const {
        for (int floor = 0; floor < dungeon_.floor_count(); ++floor) {
            for (int z = 0; z < dungeon_.depth(); ++z) {
                for (int x = 0; x < dungeon_.width(); ++x) {
                    if (const Tile tile = dungeon_.tile({x, floor, z}); is_open(tile)) visit(Square{x, floor, z}, tile);
                }
            }
        }
    }
    // The tag is placed beside the mark.
    void mark(Square at, double size, std::string_view meaning, const Symbol& symbol, Label tag = {}) {
        if (!dungeon_.contains(at)) return;
        Plot& plot = plot_of(at.floor);
        plot.mark(level(dungeon_.centre_m(at)), mark_px_ * size, meaning, symbol);
        tag.at = pixel_of(at);
        tag.clearance_px = mark_px_ * size;
        tag.place_cost = backdrop_of(at.floor).rather_rock();
        plot.labels.add(std::move(tag));
    }
    // Where it has room, and is not too small to read.
    void name_on_rock(int floor, const std::string& name, Pixel at, Colour colour) {
        if (square_px_ < least_named_square_px) return;
        plot_of(floor).labels.add({.text = name,
                                   .at = at,
                                   .clearance_px = square_px_ / 2,
                                   .font = {11},
                                   .colour = colour,
                                   .halo = no_colour,
                                   .rank = DuctRank,
                                   .reach_px = 27,
                                   .optional = true,
                                   .place_cost = backdrop_of(floor).only_rock()});
    }
    [[nodiscard]] int floor_showing(Square at) const { return at.floor - (in_loft(at) ? 1 : 0); }
    [[nodiscard]] double duct_px() const { return std::clamp(square_px_ * 0.3, 1.0, 9.0); }
    [[nodiscard]] Line draw_stretch(const Duct& duct, std::size_t first, std::size_t last);

    const Dungeon& dungeon_;
    Legend& legend_;
    double square_px_;
    double mark_px_;
    std::vector<Plot> plots_;
};

}  // namespace deadfall::draw
