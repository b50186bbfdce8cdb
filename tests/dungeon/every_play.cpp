#include "tests/dungeon/every_play.hpp"

#include <set>
#include <string>

#include "libgen/core/rng.hpp"

namespace deadfall::test {
namespace {

bool has_bit(std::uint32_t bits, std::size_t index) { return (bits >> index & 1U) != 0; }

class PuzzleMaker {
public:
    explicit PuzzleMaker(std::uint64_t seed) : rng_(seed, "puzzle") {}

    Dungeon make() {
        dungeon_.format = 2;
        for (int floor = rng_.between(1, 2); floor > 0; --floor) add_floor();
        if (dungeon_.floor_count() == 2) join_floors();
        dungeon_.start = free_square();
        dungeon_.goal = free_square();
        for (int left = rng_.between(0, 2); left > 0; --left) {
            dungeon_.levers.push_back({"lever" + std::to_string(left), any_square()});
        }
        for (int left = rng_.between(0, 4); left > 0; --left) {
            const bool used_up = rng_.chance(0.7);
            dungeon_.keys.push_back({used_up ? "small" : "brass", any_square(), used_up});
        }
        if (door_square() == nowhere) return dungeon_;
        for (int left = rng_.between(0, 5); left > 0; --left) add_special_door();
        for (int left = rng_.between(1, 7); left > 0; --left) add_lock();
        return dungeon_;
    }

private:
    static constexpr int width = 7;
    static constexpr int depth = 5;

    // Squares with two even coordinates are rooms, and those between two of them are doors, corridors or rock.
    void add_floor() {
        Grid<Tile>& tiles = dungeon_.floors.emplace_back(width, depth, Tile::Rock);
        for (int z = 0; z < depth; ++z) {
            for (int x = 0; x < width; ++x) {
                const int odd = x % 2 + z % 2;
                if (odd == 0 || rng_.chance(0.15)) {
                    tiles[{x, z}] = Tile::Room;
                } else if (odd == 1 && rng_.chance(0.7)) {
                    tiles[{x, z}] = rng_.chance(0.5) ? Tile::Door : Tile::Corridor;
                }
            }
        }
    }

    void join_floors() {
        if (rng_.chance(0.7)) {
            const int z = 2 * rng_.between(0, 2);
            for (const int x : {1, 2, 3}) {
                for (const int floor : {0, 1}) dungeon_.set_tile({x, floor, z}, Tile::Rock);
            }
            dungeon_.stairs.push_back({"up", {0, 0, z}, {4, 1, z}});
        } else {
            for (const int floor : {0, 1}) dungeon_.set_tile({6, floor, 4}, Tile::Lift);
        }
        for (int left = rng_.between(0, 2); left > 0; --left) {
            const Square at = on_floor(cell_of(free_square()), 1);
            const auto is_floor = [&](Square square) { return dungeon_.tile(square) == Tile::Room; };
            if (is_floor(at) && is_floor(below(at))) dungeon_.drops.push_back({"pit" + std::to_string(left), at});
        }
    }

    Square any_square() {
        while (true) {
            const Square at{rng_.between(0, width - 1), rng_.between(0, dungeon_.floor_count() - 1),
                            rng_.between(0, depth - 1)};
            if (is_open(dungeon_.tile(at)) && std::ranges::count(dungeon_.drops, at, &Drop::at) == 0) return at;
        }
    }

    Square free_square() {
        while (true) {
            const Square at = any_square();
            if (dungeon_.tile(at) != Tile::Door) return at;
        }
    }

    Square door_square() {
        const auto has_door = [](const Grid<Tile>& tiles) {
            return std::ranges::count(tiles.values(), Tile::Door) > 0;
        };
        while (std::ranges::any_of(dungeon_.floors, has_door)) {
            if (const Square at = any_square(); dungeon_.tile(at) == Tile::Door) return at;
        }
        return nowhere;
    }

    void add_special_door() {
        const Square at = door_square();
        const Square from = at + four_steps[rng_.index(4)];
        if (!is_open(dungeon_.tile(from)) || std::ranges::count(dungeon_.doors, at, &SpecialDoor::at) > 0) return;
        if (std::ranges::count(dungeon_.drops, from, &Drop::at) > 0) return;
        dungeon_.doors.push_back({at, static_cast<DoorKind>(rng_.index(3)), from});
    }

    void add_lock() {
        Lock lock{door_square()};
        const std::size_t opener = rng_.index(dungeon_.keys.size() + dungeon_.levers.size() + 1);
        if (opener < dungeon_.keys.size()) {
            lock.key = dungeon_.keys[opener].id;
        } else if (opener - dungeon_.keys.size() < dungeon_.levers.size()) {
            lock.lever = dungeon_.levers[opener - dungeon_.keys.size()].id;
            lock.open_when = rng_.chance(0.4) ? LeverPosition::Up : LeverPosition::Down;
        } else {
            return;
        }
        dungeon_.locks.push_back(lock);
    }

    Rng rng_;
    Dungeon dungeon_;
};

}  // namespace

Dungeon random_puzzle(std::uint64_t seed) { return PuzzleMaker(seed).make(); }

EveryPlay::EveryPlay(const Dungeon& dungeon, std::function<bool(Square)> is_barred)
    : dungeon_(dungeon), is_barred_(std::move(is_barred)) {
    search_forwards();
    search_backwards();
}

EveryPlay::State EveryPlay::first() const {
    State state{dungeon_.start};
    for (std::size_t key = 0; key < dungeon_.keys.size(); ++key) {
        if (dungeon_.keys[key].at == state.at) state.keys_taken |= 1U << key;
    }
    return state;
}

std::vector<Square> EveryPlay::squares_next_to(Square at) const {
    for (const Drop& drop : dungeon_.drops) {
        if (drop.at == at) return {{at.x, at.floor - 1, at.z}};
    }
    std::vector<Square> next{at + Cell{1, 0}, at + Cell{-1, 0}, at + Cell{0, 1}, at + Cell{0, -1}};
    for (const Stairs& stairs : dungeon_.stairs) {
        if (stairs.from == at) next.push_back(stairs.to);
        if (stairs.to == at) next.push_back(stairs.from);
    }
    const Square other_floor{at.x, 1 - at.floor, at.z};
    if (dungeon_.tile(at) == Tile::Lift && dungeon_.tile(other_floor) == Tile::Lift) next.push_back(other_floor);
    return next;
}

std::optional<EveryPlay::State> EveryPlay::moved(const State& state, Square to) const {
    if (dungeon_.tile(to) == Tile::Rock || (is_barred_ && is_barred_(to))) return std::nullopt;
    if (std::ranges::count(squares_next_to(state.at), to) == 0) return std::nullopt;
    State next = state;
    next.at = to;
    for (std::size_t index = 0; index < dungeon_.doors.size(); ++index) {
        const SpecialDoor& door = dungeon_.doors[index];
        if (door.at != to || door.kind == DoorKind::Secret) continue;
        if (state.at != door.from && !has_bit(state.doors_entered, index)) return std::nullopt;
        if (door.kind == DoorKind::Shortcut) next.doors_entered |= 1U << index;
    }
    for (std::size_t index = 0; index < dungeon_.locks.size(); ++index) {
        const Lock& lock = dungeon_.locks[index];
        if (lock.door != to || has_bit(next.locks_opened, index)) continue;
        int held = 0;
        bool used_up = false;
        for (std::size_t lever = 0; lever < dungeon_.levers.size(); ++lever) {
            const bool as_needed = has_bit(state.levers_down, lever) == (lock.open_when == LeverPosition::Down);
            if (dungeon_.levers[lever].id == lock.lever && as_needed) held = 1;
        }
        for (std::size_t key = 0; key < dungeon_.keys.size(); ++key) {
            if (dungeon_.keys[key].id != lock.key || !has_bit(state.keys_taken, key)) continue;
            ++held;
            used_up = dungeon_.keys[key].used_up;
        }
        for (std::size_t other = 0; other < dungeon_.locks.size(); ++other) {
            if (dungeon_.locks[other].key == lock.key && has_bit(next.locks_opened, other)) --held;
        }
        if (held < 1) return std::nullopt;
        if (used_up) next.locks_opened |= 1U << index;
    }
    for (std::size_t key = 0; key < dungeon_.keys.size(); ++key) {
        if (dungeon_.keys[key].at == to) next.keys_taken |= 1U << key;
    }
    return next;
}

void EveryPlay::search_forwards() {
    std::set<std::pair<double, State>> queue{{0, first()}};
    states_[first()];
    while (!queue.empty()) {
        const double metres = queue.begin()->first;
        const State state = queue.begin()->second;
        queue.erase(queue.begin());
        if (state.at == dungeon_.goal || metres > states_[state].metres) continue;
        const auto offer = [&](const State& next) {
            const double further = metres + distance(dungeon_.centre_m(state.at), dungeon_.centre_m(next.at));
            const auto [known, is_new] = states_.try_emplace(next);
            known->second.comes_from.push_back(state);
            if (!is_new && known->second.metres <= further) return;
            known->second.metres = further;
            queue.emplace(further, next);
        };
        for (const Square to : squares_next_to(state.at)) {
            if (const std::optional<State> next = moved(state, to)) offer(*next);
        }
        for (std::size_t lever = 0; lever < dungeon_.levers.size(); ++lever) {
            State thrown = state;
            thrown.levers_down ^= 1U << lever;
            if (dungeon_.levers[lever].at == state.at) offer(thrown);
        }
    }
}

void EveryPlay::search_backwards() {
    std::vector<State> pending;
    for (const auto& [state, known] : states_) {
        if (state.at == dungeon_.goal) pending.push_back(state);
    }
    while (!pending.empty()) {
        Known& known = states_[pending.back()];
        pending.pop_back();
        if (!known.can_win) pending.insert(pending.end(), known.comes_from.begin(), known.comes_from.end());
        known.can_win = true;
    }
}

bool EveryPlay::reaches(Square square) const {
    const auto found = states_.lower_bound({square});
    return found != states_.end() && found->first.at == square;
}

std::optional<double> EveryPlay::winning_m() const {
    std::optional<double> least;
    for (const auto& [state, known] : states_) {
        if (state.at == dungeon_.goal) least = std::min(least.value_or(known.metres), known.metres);
    }
    return least;
}

std::optional<double> EveryPlay::stranding_m() const {
    std::optional<double> least;
    for (const auto& [state, known] : states_) {
        if (!known.can_win) least = std::min(least.value_or(known.metres), known.metres);
    }
    return winning_m() ? least : std::nullopt;
}

}  // namespace deadfall::test
