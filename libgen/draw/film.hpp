#pragma once

#include "libgen/draw/picture.hpp"

// A run's key moments as a sheet of captioned frames.
namespace deadfall {

struct Battlefield;
struct Dungeon;
struct RockfallFilm;
struct VentFilm;

// From above.
[[nodiscard]] Picture film_of(const Battlefield& battlefield, const RockfallFilm& film);
// In section, each frame beside a small plan.
[[nodiscard]] Picture film_of(const Dungeon& dungeon, const VentFilm& film);

}  // namespace deadfall
