#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

namespace deadfall::test {

// Tries every play of a dungeon with no furniture or ducts, square by square and state by state, straight from the
// words of the format. It shares only the model with the code that it checks.
class EveryPlay {
public:
    struct State {
        Square at;
        // A bit for each entry of the dungeon's list.
        std::uint32_t keys_taken = 0;
        std::uint32_t locks_opened = 0;
        std::uint32_t levers_down = 0;
        std::uint32_t doors_entered = 0;

        auto operator<=>(const State&) const = default;
    };

    // The party never enters a square for which `is_barred` is true.
    explicit EveryPlay(const Dungeon& dungeon, std::function<bool(Square)> is_barred = {});

    [[nodiscard]] State first() const;
    // Onto a square beside it, or over a drop's edge, the stairs or the lift. Nothing if the rules forbid that.
    [[nodiscard]] std::optional<State> moved(const State& state, Square to) const;

    [[nodiscard]] bool reaches(Square square) const;
    [[nodiscard]] bool can_win_from(const State& state) const { return states_.at(state).can_win; }
    // The metres of the shortest play that wins, and of the shortest that strands, from centre to centre.
    [[nodiscard]] std::optional<double> winning_m() const;
    [[nodiscard]] std::optional<double> stranding_m() const;

private:
    struct Known {
        double metres = 0;
        bool can_win = false;
        std::vector<State> comes_from;
    };

    [[nodiscard]] std::vector<Square> squares_next_to(Square at) const;
    void search_forwards();
    void search_backwards();

    const Dungeon& dungeon_;
    std::function<bool(Square)> is_barred_;
    std::map<State, Known> states_;
};

// Two small floors of rooms and corridors, with some of everything that format 2 has. No entry is faulty.
[[nodiscard]] Dungeon random_puzzle(std::uint64_t seed);

}  // namespace deadfall::test
