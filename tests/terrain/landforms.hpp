#pragma once

#include <array>
#include <functional>
#include <vector>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/terrain/ramp.hpp"

// Made-up ground whose ramps are known exactly.
namespace deadfall::test {

inline HeightField sampled(GridFrame frame, const std::function<double(Vec2)>& height_m) {
    HeightField field{Grid<float>(frame.width, frame.height), frame.cell_m};
    for (int z = 0; z < frame.height; ++z) {
        for (int x = 0; x < frame.width; ++x) {
            field.heights_m[{x, z}] = static_cast<float>(height_m(frame.centre_of({x, z})));
        }
    }
    return field;
}

// A level top above an even flank, with straight ramps that point at its centre.
struct Mesa {
    Vec2 centre;
    double top_radius_m = 16;
    double height_m = 4;
    double flank_grade = 1.2;
    bool square = false;         // with its sides across the first ramp
    double closed_turn_deg = 0;  // of a square with no ramp

    std::vector<double> headings_deg{0};  // from the centre to each ramp's foot
    double ramp_length_m = 18;
    double ramp_width_m = 6;
    double cut_share = 0.5;  // of a ramp's length, inside the rim; the rest is a bank on the lower ground
    double shoulder_m = 0;   // over which a ramp's sides blend into the ground beside them
    bool eased = false;      // rounds off both ends of the flank and of the ramps
    bool wedge = false;      // each ramp is a sector, as wide as ramp_width_m at the rim
    double aside_m = 0;      // how far each ramp's line passes from the centre

    [[nodiscard]] double top_along_m() const { return top_radius_m - cut_share * ramp_length_m; }
    [[nodiscard]] double reach_m() const {
        const double flank_m = (top_radius_m + height_m / flank_grade) * (square ? 1.42 : 1);
        return std::max(flank_m, top_along_m() + ramp_length_m);
    }

    [[nodiscard]] std::function<double(Vec2)> surface() const {
        std::vector<Vec2> outwards;
        for (const double heading_deg : headings_deg)
            outwards.push_back(portable::heading(portable::radians(heading_deg)));
        const Vec2 closed_axis = portable::heading(portable::radians(closed_turn_deg));
        return [*this, outwards, closed_axis](Vec2 point) {
            const auto profile = [this](double share) { return height_m * (eased ? ease(share) : clamp01(share)); };
            const Vec2 at = point - centre;
            const Vec2 axis = outwards.empty() ? closed_axis : outwards.front();
            const double out_m = square ? std::max(std::abs(dot(at, axis)), std::abs(cross(at, axis))) : length(at);
            double ground_m = profile(1 - (out_m - top_radius_m) * flank_grade / height_m);
            for (const Vec2 outward : outwards) {
                const double along_m = (wedge ? length(at) : dot(at, outward)) - top_along_m();
                const double across_m = dot(wedge ? normalized(at) * top_radius_m : at, perpendicular(outward));
                const double beside_m = std::abs(across_m - aside_m) - ramp_width_m / 2;
                if (along_m < 0 || (wedge && dot(at, outward) < 0) || beside_m > shoulder_m) continue;
                const double kept = beside_m > 0 ? ease(beside_m / shoulder_m) : 0;
                ground_m = kept * ground_m + (1 - kept) * profile(1 - along_m / ramp_length_m);
            }
            return ground_m;
        };
    }

    // Where the rule for caches puts one on each ramp.
    [[nodiscard]] std::vector<Vec2> cache_sites() const {
        constexpr double eased_crest_share = 0.8263;
        const double crest_m = top_along_m() + ramp_length_m * (1 - (eased ? eased_crest_share : crest_share_of_climb));
        std::vector<Vec2> sites;
        for (const double heading_deg : headings_deg) {
            const Vec2 outward = portable::heading(portable::radians(heading_deg));
            sites.push_back(centre + outward * (crest_m - cache_setback_m) + perpendicular(outward) * aside_m);
        }
        return sites;
    }
};

// Each mesa stands on those before it, with open ground all round.
inline HeightField field_of(const std::vector<Mesa>& mesas, double cell_m = 1, double base_m = 0) {
    std::vector<std::function<double(Vec2)>> surfaces;
    double reach_m = 0;
    for (const Mesa& mesa : mesas) {
        surfaces.push_back(mesa.surface());
        reach_m = std::max(reach_m, length(mesa.centre) + mesa.reach_m());
    }
    const int side = static_cast<int>(2 * reach_m / cell_m) + 16;
    return sampled({side, side + 3, cell_m}, [&](Vec2 point) {
        double height_m = base_m;
        for (const auto& surface : surfaces) height_m += surface(point);
        return height_m;
    });
}

// A mesa with one to three ramps of 6 to 19 degrees, each at least two and a half cells wide and six long.
inline Mesa random_mesa(Rng& rng, double cell_m, double height_m, double least_top_radius_m = 0) {
    Mesa mesa{.height_m = height_m};
    mesa.centre.x = rng.uniform(-1, 1);
    mesa.centre.z = rng.uniform(-1, 1);
    mesa.eased = rng.chance(0.3);
    mesa.square = rng.chance(0.25);
    mesa.ramp_length_m = std::max(height_m / rng.uniform(0.1, mesa.eased ? 0.28 : 0.35), 6 * cell_m);
    mesa.ramp_width_m = std::max(rng.uniform(3, 12), 2.5 * cell_m);
    mesa.flank_grade = rng.uniform(0.7, 3);
    mesa.cut_share = clamp01(rng.uniform(-0.3, 1.2));
    if (rng.chance(0.4)) mesa.shoulder_m = rng.uniform(0.5, 2.5);
    const double spare_m = rng.uniform(0, 10);
    mesa.top_radius_m =
        std::max(least_top_radius_m, mesa.ramp_width_m + 3 * cell_m) + spare_m + mesa.cut_share * mesa.ramp_length_m;
    mesa.headings_deg = {rng.uniform(0, 360)};
    for (int more = rng.between(0, 2); more > 0; --more) {
        mesa.headings_deg.push_back(mesa.headings_deg.back() + (mesa.square ? 90 : rng.uniform(90, 135)));
    }
    return mesa;
}

// A mesa of planes and sharp edges, with flanks from 30 degrees to sheer. Its ramps may be as small as three cells by
// four, and lie wholly inside the rim, wholly outside it, or half and half.
inline Mesa hewn_mesa(Rng& rng, double cell_m) {
    Mesa mesa{.height_m = std::array{1.6, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0}.at(rng.index(7))};
    mesa.flank_grade = std::array{0.58, 0.84, 1.0, 1.43, 2.75, 57.0}.at(rng.index(6));
    mesa.ramp_length_m = std::max(mesa.height_m / rng.uniform(0.14, 0.325), 4 * cell_m);
    mesa.ramp_width_m = std::max(rng.uniform(4, 12), 3 * cell_m);
    mesa.cut_share = 0.5 * rng.between(0, 2);
    mesa.square = rng.chance(0.5);
    const double room_for_ramps_m = mesa.cut_share * mesa.ramp_length_m + 1.2 * mesa.ramp_width_m + 6;
    mesa.top_radius_m = std::max({rng.uniform(14, 26), room_for_ramps_m, 8 * cell_m});
    mesa.centre = {rng.uniform(0, cell_m), rng.uniform(0, cell_m)};
    mesa.headings_deg = {rng.uniform(0, 360)};
    for (int more = rng.between(0, 2); more > 0; --more) {
        mesa.headings_deg.push_back(mesa.headings_deg.back() + (mesa.square ? 90 : 120));
    }
    return mesa;
}

// A hewn mesa with ramps of 27 to 42 degrees, between flanks two to five times as steep.
inline Mesa steep_mesa(Rng& rng, double cell_m) {
    Mesa mesa = hewn_mesa(rng, cell_m);
    const double grade = rng.uniform(0.5, 0.9);
    mesa.ramp_length_m = std::max(mesa.height_m / grade, 4 * cell_m);
    mesa.height_m = grade * mesa.ramp_length_m;
    mesa.flank_grade = grade * rng.uniform(2, 5);
    return mesa;
}

// One to three mesas, each standing on the top of the one before.
inline std::vector<Mesa> random_terraces(Rng& rng, double cell_m, int levels) {
    std::vector<Mesa> mesas;
    for (int level = 0; level < levels; ++level) {
        const double height_m = rng.uniform(1.7, levels > 1 ? 5 : 10);
        const double landing_m = mesas.empty() ? 0 : mesas.front().reach_m() + 2 + std::max(4.0, 4 * cell_m);
        mesas.insert(mesas.begin(), random_mesa(rng, cell_m, height_m, landing_m));
    }
    return mesas;
}

// Value noise within `amplitude_m` either way, whose largest bumps are `wavelength_m` apart.
class Noise {
public:
    Noise(std::uint64_t seed, double amplitude_m, double wavelength_m, int octaves) {
        for (; octaves > 0; --octaves, ++seed, amplitude_m /= 2, wavelength_m /= 2) {
            octaves_.push_back({.seed = seed, .amplitude_m = amplitude_m, .wavelength_m = wavelength_m});
        }
    }

    double at(Vec2 point) {
        double sum_m = 0;
        for (Octave& octave : octaves_) sum_m += octave.at(point);
        return sum_m;
    }

private:
    // Neighbouring points mostly lie in one square of the lattice, so its corners are kept.
    struct Octave {
        std::uint64_t seed = 0;
        double amplitude_m = 0;
        double wavelength_m = 0;
        Cell square{-1, -1};
        std::array<double, 4> corners_m{};

        double at(Vec2 point) {
            const Vec2 place = point / wavelength_m + Vec2{1000.3, 1000.7};
            const Cell here{static_cast<int>(place.x), static_cast<int>(place.z)};
            if (here != square)
                corners_m = {corner_m(here), corner_m(here + Cell{1, 0}), corner_m(here + Cell{0, 1}),
                             corner_m(here + Cell{1, 1})};
            square = here;
            const auto between = [](double from, double to, double share) { return from + (to - from) * share; };
            const double across = ease(place.x - here.x);
            return between(between(corners_m[0], corners_m[1], across), between(corners_m[2], corners_m[3], across),
                           ease(place.z - here.z));
        }

        [[nodiscard]] double corner_m(Cell corner) const {
            constexpr std::uint64_t row = std::uint64_t{1} << 32U;
            const std::uint64_t key = static_cast<std::uint64_t>(corner.x) * row + static_cast<std::uint64_t>(corner.z);
            return Rng(seed, "noise", key).uniform(-amplitude_m, amplitude_m);
        }
    };

    std::vector<Octave> octaves_;
};

inline void add_noise(HeightField& field, std::uint64_t seed, double amplitude_m, double wavelength_m, int octaves) {
    Noise noise(seed, amplitude_m, wavelength_m, octaves);
    const GridFrame frame = field.frame();
    for (int z = 0; z < frame.height; ++z) {
        for (int x = 0; x < frame.width; ++x)
            field.heights_m[{x, z}] += static_cast<float>(noise.at(frame.centre_of({x, z})));
    }
}

// Makes a mesa square, and turns it to within a degree of the grid or its diagonal. Designers often draw them so, and
// whole rows of cells then have one grade.
inline void align_to_grid(Mesa& mesa, Rng& rng) {
    mesa.square = true;
    double heading_deg = 45 * rng.between(0, 7);
    if (rng.chance(0.7)) heading_deg += rng.uniform(-1, 1);
    for (double& each_deg : mesa.headings_deg) each_deg = heading_deg += 90;
}

// As a file of whole numbers holds them. A step of 0 leaves them as they are.
inline HeightField rounded_to(double step_m, HeightField field) {
    if (step_m == 0) return field;
    for (float& height_m : field.heights_m.values())
        height_m = static_cast<float>(std::round(height_m / step_m) * step_m);
    return field;
}

// Noise that differs from each cell to the next, with a standard deviation of `deviation_m`.
inline void add_grain(HeightField& field, std::uint64_t seed, double deviation_m) {
    Rng rng(seed, "grain");
    const double most_m = std::sqrt(3.0) * deviation_m;
    for (float& height_m : field.heights_m.values()) height_m += static_cast<float>(rng.uniform(-most_m, most_m));
}

// A natural hill: a wavy outline, and gullies down its flank.
struct Knoll {
    double height_m = 12;
    double top_radius_m = 10;
    double flank_grade = 0.4;
    double stretch = 1;  // along its heading
    double heading_deg = 0;
    double gully_spacing_m = 5;
    double gully_depth_m = 0.6;
    bool sharp = false;     // gullies in the shape of a V
    double dome_share = 0;  // 0 gives a level top
    std::uint64_t seed = 0;

    [[nodiscard]] double foot_radius_m() const { return top_radius_m + height_m / flank_grade; }

    [[nodiscard]] HeightField field() const {
        const Vec2 axis = portable::heading(portable::radians(heading_deg));
        const double foot_m = foot_radius_m();
        const auto cells = [&](double share) {
            return static_cast<int>(2.2 * foot_m * std::lerp(1, stretch, share)) + 24;
        };
        Noise outline(seed, 0.08 * foot_m, foot_m, 2);
        Noise gullies(seed + 5, 1, gully_spacing_m, 2);
        Noise bumps(seed + 9, 0.15, 14, 3);
        return sampled({cells(std::abs(axis.x)), cells(std::abs(axis.z)), 1}, [&](Vec2 at) {
            const Vec2 round{dot(at, axis) / stretch, cross(at, axis)};
            const double out_m = length(round) + outline.at(round);
            const double up = clamp01((foot_m - out_m) / (foot_m - top_radius_m));
            const Vec2 outward = normalized(round);
            const Vec2 around = Vec2{outward.x * stretch, outward.z} * ((top_radius_m + foot_m) / 2) + at * 0.15;
            const double wave = gullies.at(around);
            const double gully_m = std::min(gully_depth_m, height_m / 4) * (sharp ? 2 * std::abs(wave) - 1 : wave);
            const double profile = std::lerp(ease(up), ease(1 - out_m / foot_m), dome_share);
            return height_m * profile + ease(4 * up * (1 - up)) * gully_m + bumps.at(at);
        });
    }
};

}  // namespace deadfall::test
