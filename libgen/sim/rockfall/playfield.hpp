#pragma once

#include <optional>
#include <string_view>

#include "libgen/battlefield/navigation/navigation.hpp"
#include "libgen/sim/rockfall/state.hpp"

namespace deadfall {

class Game;

// What a rockfall is played on: the ground, where troops can go on it, and the game's figures for boulders and troops.
// It is cheap to copy, and may be used from several threads at once. The ground must outlive it.
class Playfield {
public:
    // Throws GroundLimitError, as Navigation does.
    explicit Playfield(const Battlefield& battlefield);
    // With a grid that has been built for this battlefield already, perhaps with a mission's buildings on it.
    Playfield(const Battlefield& battlefield, Navigation navigation);
    // Terrain with nothing on it, and the built-in figures.
    Playfield(const Ground& ground);

    [[nodiscard]] const Ground& ground() const { return *surface_.ground; }
    [[nodiscard]] const BoulderSurface& surface() const { return surface_; }
    [[nodiscard]] const BoulderPhysics& physics() const { return surface_.physics; }
    [[nodiscard]] const Navigation& navigation() const { return navigation_; }
    // The swordsmen that make up a trial's column.
    [[nodiscard]] const TroopKind& column_kind() const { return column_kind_; }

private:
    BoulderSurface surface_;
    Navigation navigation_;
    TroopKind column_kind_;
};

// Nothing unless the game gives that type of unit its figures. An empty `nation` means the type's own.
[[nodiscard]] std::optional<TroopKind> troop_kind_of(const Game& game, std::string_view type,
                                                     std::string_view nation = {});

}  // namespace deadfall
