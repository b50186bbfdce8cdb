#pragma once

#include <optional>

#include "libgen/battlefield/map.hpp"
#include "libgen/battlefield/model/hill_band.hpp"
#include "libgen/battlefield/model/outline.hpp"

namespace deadfall::model {

inline constexpr double campaign_hill_height_scale = 2.8;

// A feature's half width and half depth, from its radius where it gives none.
[[nodiscard]] CellVec half_axes_of(const Feature& feature, const Site& site);

// A hill without its ramps.
class Hill {
public:
    // How far out a point is: each is 1 on its outline and less inside.
    struct Reach {
        double foot = 0;
        double plateau = 0;
    };

    Hill(const Feature& feature, const Site& site, WorkBudget& budget);

    [[nodiscard]] Reach reach_at(CellVec point);
    // Where a ramp from `gate` heads.
    [[nodiscard]] CellVec aim_from(CellVec gate) const;
    // The entrance of a hill that lists none.
    [[nodiscard]] CellVec default_entrance() const;
    [[nodiscard]] double height_m() const { return height_m_; }
    [[nodiscard]] double plateau_half_width() const { return std::min(plateau_half_.x, plateau_half_.z); }
    [[nodiscard]] const CellBox& box() const { return strip_.box; }

    void lay_on(Sheet& sheet);

private:
    void shape_blob(std::uint32_t seed);
    // Both take a point on a blob's own axes. The warp is what noise adds to it before any wavy outline.
    [[nodiscard]] CellVec warp_at(CellVec plain);
    [[nodiscard]] Reach blob_reach(CellVec plain, CellVec warp) const;
    void lay_cell(Cell cell, Reach reach, Sheet& sheet) const;
    void lay_blob_row(const CellBox& row, Sheet& sheet);
    [[nodiscard]] double share_of_height(Reach reach) const;

    Site site_;
    Axes axes_;
    CellVec half_;
    CellVec plateau_half_;
    double height_m_ = 0;
    Strip strip_;
    WavyOutline foot_;
    WavyOutline plateau_;
    WavyOutline foot_bulge_;  // campaign maps only
    WavyOutline plateau_bulge_;
    Noise warp_u_{0, 1};
    Noise warp_v_{0, 1};
    std::optional<HillBand> band_;  // in place of the outlines, for every shape but a blob
};

}  // namespace deadfall::model
