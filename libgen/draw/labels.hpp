#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "libgen/core/grid.hpp"
#include "libgen/draw/canvas.hpp"

namespace deadfall::draw {

// How ill a place suits a label, as the distance in pixels that it would rather stray.
using PlaceCost = std::function<double(const PixelBox&)>;
inline constexpr double no_place = std::numeric_limits<double>::infinity();

struct Label {
    std::string text;
    std::string detail;       // a smaller second line
    Pixel at;                 // what it names
    double clearance_px = 0;  // the radius of that thing's mark; with 0 the label may sit on the spot
    Font font{12};
    Colour colour = ink;
    Colour halo = white.faded(0.85);
    Colour plate = no_colour;  // a tag behind the text, in place of the halo
    int rank = 0;              // lower ranks choose their places first
    double reach_px = 90;      // how far it may stray; from a distance it is joined by a line
    bool optional = false;     // not counted as missing if it has no room
    PlaceCost place_cost;
};

// Gathers the labels of one view, then finds each a place that covers no other label and no mark.
class Labels {
public:
    explicit Labels(const PixelBox& area);

    void add(Label label);
    // Forms of one label, from the best. Its rank, and whether it is optional, are those of the first.
    void add_first_to_fit(std::vector<Label> forms);
    // No label covers these.
    void keep_clear(const PixelBox& box);
    void keep_clear(const Line& line, double width_px);
    // A label covers these only for want of a better place.
    void avoid(const PixelBox& box);
    void avoid(const Line& line, double width_px);

    // Returns how many labels found no place.
    std::size_t draw(Canvas& canvas);

private:
    void mark(const PixelBox& box, std::uint8_t weight);
    void mark(const Line& line, double width_px, std::uint8_t weight);
    [[nodiscard]] double cost_of(const Label& label, const PixelBox& box) const;
    [[nodiscard]] bool crosses_a_mark(const Label& label, const PixelBox& box) const;
    [[nodiscard]] std::optional<PixelBox> best_place(const Label& label, Pixel half) const;
    [[nodiscard]] bool place(Canvas& canvas, const Label& label);

    PixelBox area_;
    Grid<std::uint8_t> weights_;
    std::vector<std::vector<Label>> labels_;
};

}  // namespace deadfall::draw
