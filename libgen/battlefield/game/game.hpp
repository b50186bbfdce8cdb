#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/battlefield/game/boulder_physics.hpp"
#include "libgen/core/geometry.hpp"
#include "libgen/io/shape.hpp"

// The names and figures of the game that maps are made for. Those of Standard of Iron are built in, from game.json,
// and the `game` key of a project's settings adds to them or overrides them.
namespace deadfall {

struct TroopFigures {
    int soldiers = 0;  // at full strength
    int health = 0;    // of the whole troop
    double speed_m_s = 0;
};

struct UnitType {
    std::string name;
    bool enters_forests = false;
    bool rides_rafts = false;
    bool damages_structures = true;
    bool commander = false;
    bool harvests = false;
    bool wildlife = false;
    std::string nation;  // a commander's own, where that is known
    std::optional<TroopFigures> figures;
    std::map<std::string, TroopFigures, std::less<>> figures_by_nation;

    // The nation's own figures, or else the type's. Nothing where none are known.
    [[nodiscard]] std::optional<TroopFigures> figures_for(std::string_view nation_name = {}) const;
};

enum class StructureRole : std::uint8_t { Building, Barracks, Wall, Gate, Ladder };

// Sizes are along its own x and z, before it is turned.
struct StructureType {
    std::string name;
    std::vector<std::string> aliases;
    StructureRole role = StructureRole::Building;
    Vec2 footprint_m;
    Vec2 blocked_m;  // with the padding that keeps troops off its walls
    Vec2 blocked_centre_m;
};

struct PropType {
    std::string name;
    Vec2 half_size_m;
    bool blocks = true;
    std::string resource;      // what a builder harvests from it, if anything
    int amount = 0;            // of that resource
    std::string scattered_by;  // the key of `biome` that has the game scatter more of them
};

// The tables hold views of the names, so a Game stays where it was made.
class Game {
public:
    // `data` must fit game_shape(). Adds to `out` what that table cannot check, with pointers into `data`.
    Game(Json data, Diagnostics& out);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() = default;

    // Each takes the exact name, or for a structure an alias, and gives null for any other.
    [[nodiscard]] const UnitType* unit(std::string_view name) const;
    [[nodiscard]] const StructureType* structure(std::string_view name) const;
    [[nodiscard]] const PropType* prop(std::string_view name) const;

    // The tables of the fields of its files.
    [[nodiscard]] const Shape& map_shape() const { return map_shape_; }
    [[nodiscard]] const Shape& mission_shape() const { return mission_shape_; }
    [[nodiscard]] const Json& data() const { return data_; }

    std::map<std::string, UnitType, std::less<>> units;
    std::map<std::string, StructureType, std::less<>> structures;
    std::map<std::string, PropType, std::less<>> props;
    BoulderPhysics boulders;
    // Each is a choice, in the order of the data.
    Shape unit_names;
    Shape commander_names;
    Shape structure_names;  // aliases included
    Shape prop_names;
    Shape nation_names;

private:
    Json data_;
    Shape map_shape_;
    Shape mission_shape_;
};

[[nodiscard]] const std::shared_ptr<const Game>& built_in_game();

// The built-in game with `changes` laid over it: objects are merged, lists of names are added to, and any other value
// is replaced. Faults are added to `out` under `pointer`, and give the built-in game.
[[nodiscard]] std::shared_ptr<const Game> game_with(const Json& changes, std::string_view pointer, Diagnostics& out);

// The table of game.json and of the `game` key.
[[nodiscard]] const Shape& game_shape();

// How a project declares a name that we do not know, for the help of a finding. `table` is a key of game_shape(),
// or "commanders".
[[nodiscard]] std::string how_to_declare(std::string_view table, std::string_view name);
// The same for a key at `pointer` in a "map" or a "mission".
[[nodiscard]] std::string how_to_declare_key(std::string_view file_kind, std::string_view pointer);

}  // namespace deadfall
