#include "libgen/sim/rockfall/playfield.hpp"

#include <utility>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/game/game.hpp"

namespace deadfall {
namespace {

// A project can change a built-in unit's figures, but cannot take them away.
TroopKind swordsmen_of(const Game& game) { return troop_kind_of(game, "swordsman").value(); }

}  // namespace

Playfield::Playfield(const Battlefield& battlefield) : Playfield(battlefield, Navigation(battlefield)) {}

Playfield::Playfield(const Battlefield& battlefield, Navigation navigation)
    : surface_(battlefield.ground, battlefield.map.game->boulders),
      navigation_(std::move(navigation)),
      column_kind_(swordsmen_of(*battlefield.map.game)) {}

Playfield::Playfield(const Ground& ground)
    : surface_(ground), navigation_(ground), column_kind_(swordsmen_of(*built_in_game())) {}

std::optional<TroopKind> troop_kind_of(const Game& game, std::string_view type, std::string_view nation) {
    const UnitType* unit = game.unit(type);
    const auto figures = unit != nullptr ? unit->figures_for(nation) : std::nullopt;
    if (!figures) return std::nullopt;
    return TroopKind{.soldiers = figures->soldiers,
                     .health = figures->health,
                     .speed_m_s = figures->speed_m_s,
                     .soldiers_of_type = unit->figures_for({}).value_or(*figures).soldiers,
                     .moves_as = troop_class_of(*unit)};
}

}  // namespace deadfall
