#pragma once

#include <optional>

#include "deadfall/map.hpp"
#include "deadfall/simulation.hpp"
#include "libgen/core/error.hpp"
#include "libgen/dungeon/dungeon.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/sim/event.hpp"

// Between the installed types, which must last, and the library's own, which may change.
namespace deadfall::api {

// Just one of `dungeon` and `battlefield` is set.
struct Map::Contents {
    std::optional<Document> file;  // nothing if the map was generated
    std::optional<Dungeon> dungeon;
    std::optional<LoadedBattlefield> battlefield;
};

// For the functions that take a Map.
struct MapAccess {
    // Throws Error for a dungeon.
    [[nodiscard]] static const LoadedBattlefield& battlefield_of(const Map& map);
};

// Throws the library's Error for a value that its flag would refuse.
[[nodiscard]] deadfall::HeightmapOptions checked_options(const HeightmapOptions& options);

// Runs `work`, and throws the installed Error in place of the library's.
template <typename Work>
auto translated(const Work& work) {
    try {
        return work();
    } catch (const deadfall::Error& error) {
        throw Error(error.what(), error.help());
    }
}

constexpr Point point_of(Vec3 point) { return {point.x, point.y, point.z}; }

[[nodiscard]] std::vector<Event> events_of(const std::vector<deadfall::Event>& events);

}  // namespace deadfall::api
