#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libgen/core/grid.hpp"
#include "libgen/draw/canvas.hpp"

namespace deadfall::draw {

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
};

// Gathers the labels of one view, then finds each a place that covers no other label and no mark.
class Labels {
public:
    explicit Labels(const PixelBox& area);

    void add(Label label);
    // No label covers this box.
    void keep_clear(const PixelBox& box);
    // A label covers these only for want of a better place.
    void avoid(const PixelBox& box);
    void avoid(const Line& line, double width_px);

    // Returns how many labels found no place.
    std::size_t draw(Canvas& canvas);

private:
    void mark(const PixelBox& box, std::uint8_t weight);
    [[nodiscard]] double cost_of(const PixelBox& box) const;
    [[nodiscard]] std::optional<PixelBox> best_place(const Label& label, Pixel half) const;
    [[nodiscard]] bool place(Canvas& canvas, const Label& label);

    PixelBox area_;
    Grid<std::uint8_t> weights_;
    std::vector<Label> labels_;
};

}  // namespace deadfall::draw
