#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "libgen/battlefield/coordinates.hpp"
#include "libgen/core/diagnostic.hpp"
#include "libgen/core/geometry.hpp"

namespace deadfall {

class Json;
struct Shape;

// Owners are the game's own numbers: seats count from 1.
inline constexpr int neutral_owner = -1;

inline constexpr int most_boulders = 24;

enum class Trigger : std::uint8_t { Zone, Ai, Scripted, Claim };

[[nodiscard]] std::string_view name_of(Trigger trigger);
// Takes the game's aliases, in any letter case.
[[nodiscard]] std::optional<Trigger> trigger_named(std::string_view name);

// An entry of `rockfall_traps` as the game uses it: after its defaults and clamps, in world metres.
struct Trap {
    std::string id;
    std::string pointer;  // to its entry in the map; for a hill cache, to its entrance, or empty
    Vec2 release;
    Vec2 target;
    Trigger trigger = Trigger::Zone;
    int owner_id = neutral_owner;
    double radius_m = 8;  // of the kill zone round `target`
    double spread_m = 6;
    double interval_s = 0.4;
    int boulders = 5;
    double boulder_radius_m = 0.55;
    int damage = 40;
    double casualty_fraction = 0.22;
    double rearm_s = 0;  // 0 is never
    int ai_min_targets = 2;
    bool hill_cache = false;  // its zone is its ramp, and `target` is the foot

    bool operator==(const Trap&) const = default;
};

// Whether the id has the form `hill_cache_N`, which the game gives to its own caches.
[[nodiscard]] bool is_hill_cache_id(std::string_view id);

// The table of an entry's fields.
[[nodiscard]] const Shape& trap_shape();

// Gives nothing where the game drops the entry. `index` is its place in its list, from 0. Adds to `faults` what
// the game drops or misreads, where that needs closer words than check_shape() has.
[[nodiscard]] std::optional<Trap> read_trap(const Json& entry, std::size_t index, const MapFrame& frame,
                                            Diagnostics& faults);

// The decimals to which positions and lengths are written.
inline constexpr int trap_places = 2;

// An entry for `rockfall_traps` in the map's coordinates. Id, release, target, radius, trigger, boulders and spread
// are always given, and the rest where they differ from the defaults.
[[nodiscard]] Json trap_json(const Trap& trap, const MapFrame& frame);

}  // namespace deadfall
