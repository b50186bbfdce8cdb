#pragma once

#include <array>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "libgen/mesh/shell.hpp"

namespace deadfall {

// A stretch of wall, in the plane between an open square and the rock.
struct WallSpan {
    Box frame;  // its base is the middle of the square's side, its +z looks at the player, and its y size is the wall's
    double left_m = 0;  // where it ends, along the frame's x
    double right_m = 0;
    bool has_mouth = false;  // a crawl opens in its middle
};

// The kit's walls, set back into the rock until nothing of them stands in an open square. So every gap that the walker
// proved is as wide as it was. Their main faces all lie in one plane, whichever of them is drawn.
class WallPieces {
public:
    WallPieces(const ShellSizes& sizes, SceneBuilder& builder);

    [[nodiscard]] bool in_kit() const { return !pieces_.empty(); }
    // How far into the rock their main faces lie, and the backing that closes any hole in them. Both are 0 without
    // them.
    [[nodiscard]] double recess_m() const { return recess_m_; }
    [[nodiscard]] double backing_m() const { return backing_m_; }
    // Round a crawl's mouth, where it hides the cut edges of the wall.
    [[nodiscard]] double mouth_rim_m() const;

    void add(NodeId node, const WallSpan& span, std::string_view name = {});

private:
    ShellSizes sizes_;
    SceneBuilder& builder_;
    std::span<const KitPiece> pieces_;
    std::vector<double> faces_;  // the z of each one's main face, in its model
    std::vector<double> depth_scales_;
    double recess_m_ = 0;
    double backing_m_ = 0;
    std::map<std::array<double, 3>, SharedModel> with_mouths_;  // in metres, by their ends and height
};

// Where two walls meet at an outer corner, each stops this far short of the other's main face, so that its end and that
// face share no plane.
inline constexpr double outer_corner_gap_m = 2 * flush_gap_m;

}  // namespace deadfall
