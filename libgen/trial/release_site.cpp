#include "libgen/trial/release_site.hpp"

#include <algorithm>

namespace deadfall {
namespace {

constexpr double least_release_drop_m = 0.5;
// The hardest push lifts a boulder by about this much.
constexpr double least_barrier_m = 0.5;
constexpr double crest_look_m = 1.5;
constexpr double crest_fall_m = 0.2;
// The hardest push carries a boulder under 3 m on the flat, so the ground must have begun to fall by then.
constexpr double flat_look_m = 3;
constexpr double flat_fall_m = 0.2;
constexpr int barrier_samples = 32;

}  // namespace

ReleaseSite release_site(const HeightField& field, Vec2 release, Vec2 target) {
    const double height_m = field.height_at(release);
    const Vec2 aim = normalized(target - release);
    const auto fall_at = [&](double ahead_m) { return height_m - field.height_at(release + aim * ahead_m); };

    ReleaseSite site;
    site.drop_m = height_m - field.height_at(target);
    for (int sample = 1; sample < barrier_samples; ++sample) {
        const Vec2 between = lerp(release, target, static_cast<double>(sample) / barrier_samples);
        site.barrier_m = std::max(site.barrier_m, field.height_at(between) - height_m);
    }
    const bool level = std::abs(fall_at(flat_look_m)) < flat_fall_m && std::abs(fall_at(crest_look_m)) < flat_fall_m;
    if (site.drop_m < least_release_drop_m) {
        site.kind = ReleaseSite::Kind::NotAbove;
    } else if (level) {
        site.kind = ReleaseSite::Kind::Flat;
    } else if (site.barrier_m > least_barrier_m) {
        site.kind = ReleaseSite::Kind::BehindCrest;
    } else if (fall_at(-crest_look_m) > crest_fall_m && fall_at(flat_look_m) > 0) {
        site.kind = ReleaseSite::Kind::Crest;
    }
    return site;
}

}  // namespace deadfall
