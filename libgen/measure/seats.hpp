#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "libgen/battlefield/navigation/navigation.hpp"

// What each seat of a battlefield starts with, by which a designer judges whether it is fair.
namespace deadfall {

enum class SeatFigure : std::uint8_t { Centre, Enemy, NeutralBarracks, Iron, Stone, Wood, Cache, WayOut };
inline constexpr std::size_t seat_figure_count = 8;

struct SeatFigureName {
    std::string_view key;      // in JSON
    std::string_view heading;  // in a table
    std::string_view description;
};

// In the order of SeatFigure.
[[nodiscard]] const std::array<SeatFigureName, seat_figure_count>& seat_figure_names();

struct SeatFigures {
    int player_id = 0;
    // Nothing where the map has no such thing, or the seat cannot walk to one.
    std::array<std::optional<double>, seat_figure_count> metres;

    [[nodiscard]] const std::optional<double>& operator[](SeatFigure figure) const {
        return metres[static_cast<std::size_t>(figure)];
    }
    [[nodiscard]] std::optional<double>& operator[](SeatFigure figure) {
        return metres[static_cast<std::size_t>(figure)];
    }
};

// Where a seat starts from, and with whom it is allied.
struct SeatStart {
    int player_id = 0;
    int team_id = 0;
    Destination home;
};

// Each owner above 0, in order, at its first barracks, or else at its first troop.
[[nodiscard]] std::vector<SeatStart> seat_starts(const BattlefieldMap& map, const Navigation& navigation);

enum class SeatDetail : std::uint8_t { Walks, WalksAndWayOut };

// Each seat costs a search of the whole map, so only the first `most_seats_measured` are.
inline constexpr std::size_t most_seats_measured = 16;
[[nodiscard]] std::vector<SeatFigures> measure_seats(const BattlefieldMap& map, const Navigation& navigation,
                                                     std::vector<SeatStart> starts, SeatDetail detail);

// How much larger the largest of the seats' figures is than the smallest, as a share of the smallest. Nothing unless
// there are two seats or more, and all of them have the figure.
[[nodiscard]] std::optional<double> gap_between(const std::vector<SeatFigures>& seats, SeatFigure figure);

}  // namespace deadfall
