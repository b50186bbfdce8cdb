#include "libgen/dungeon/play/play_measures.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/vents.hpp"

namespace deadfall {
namespace {

// The route is looked at this many times in a square's length, so no door is stepped over.
constexpr double samples_per_square = 2.5;

}  // namespace

PlayMeasures measure_play(const Dungeon& dungeon, const Rooms& rooms, const PartyRoute& route) {
    std::vector<std::pair<RoomId, Vec2>> waiting;
    for (const Duct& duct : dungeon.ducts) {
        const std::optional<Square> foot = duct.ambush.names.empty() ? std::nullopt : vent_of(dungeon, duct);
        if (foot) waiting.emplace_back(rooms.at(*foot), level(dungeon.centre_m(*foot)));
    }
    std::ranges::sort(waiting, {}, [](const auto& ambush) { return ambush.first; });
    std::vector<bool> is_sprung(waiting.size());
    std::vector<bool> is_entered(rooms.list.size());
    std::vector<Square> doors;
    Square last = nowhere;
    const auto look = [&](Vec2 at_m, int floor) {
        const Square square = dungeon.square_at(at_m, floor);
        if (std::exchange(last, square) != square && dungeon.tile(square) == Tile::Door) doors.push_back(square);
        const RoomId room = rooms.at(square);
        if (!room.valid()) return;
        is_entered[room.index()] = true;
        for (const auto& ambush :
             std::ranges::equal_range(waiting, room, {}, [](const auto& each) { return each.first; })) {
            if (distance(at_m, ambush.second) <= spring_range_m)
                is_sprung[static_cast<std::size_t>(&ambush - waiting.data())] = true;
        }
    };
    for (std::size_t index = 0; index < route.size(); ++index) {
        const Waypoint& to = route[index];
        if (index > 0 && to.move == Move::Walk) {
            const Vec2 from_m = level(route[index - 1].at_m);
            const int samples =
                static_cast<int>(std::ceil(distance(from_m, level(to.at_m)) / dungeon.square_m * samples_per_square));
            for (int sample = 1; sample < samples; ++sample)
                look(lerp(from_m, level(to.at_m), static_cast<double>(sample) / samples), to.floor);
        }
        look(level(to.at_m), to.floor);
    }
    std::ranges::sort(doors);
    return {.length_m = length_m(route),
            .doors = static_cast<int>(doors.size()),
            .repeated_doors = static_cast<int>(std::ranges::unique(doors).size()),
            .ambushes_sprung = static_cast<int>(std::count(is_sprung.begin(), is_sprung.end(), true)),
            .rooms_entered = static_cast<int>(std::count(is_entered.begin(), is_entered.end(), true))};
}

}  // namespace deadfall
