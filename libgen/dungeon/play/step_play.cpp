#include "libgen/dungeon/play/step_play.hpp"

#include <algorithm>
#include <cstdlib>

#include "libgen/dungeon/play/route.hpp"

namespace deadfall {
namespace {

// In most dungeons there is no order of play to choose: each lock on the way has no way round, and its one key or lever
// lies between it and the lock before. This follows such a dungeon, and gives up on any other.
class ForcedPlay {
public:
    using Index = WalkMap::Index;

    ForcedPlay(const WalkMap& map, SquareSteps& steps) : map_(map), steps_(steps), ring_(map.no_keys()) {}

    [[nodiscard]] bool run(Square start, Square goal) {
        const auto starts_open = [](const Lock& lock) {
            return lock.has_lever() && lock.open_when == LeverPosition::Up;
        };
        if (std::ranges::any_of(map_.dungeon().locks, starts_open)) return false;
        play_.push_back(map_.index_of(start));
        return walk_to(map_.index_of(goal));
    }

    [[nodiscard]] const std::vector<Index>& squares() const { return play_; }

private:
    // The one square that has what opens the lock, or 0. A key that is used up may have been spent elsewhere.
    [[nodiscard]] Index opener_of(const WalkMap::Feature& lock) const {
        Index opener = 0;
        int locks = 0;
        bool is_used_up = false;
        for (const WalkMap::Feature& feature : map_.features()) {
            if (feature.entry != lock.entry) continue;
            if (feature.kind == WalkMap::Feature::Kind::Lock) {
                ++locks;
                continue;
            }
            if (opener != 0) return 0;
            opener = feature.square;
            is_used_up = feature.kind == WalkMap::Feature::Kind::Key && map_.dungeon().keys[feature.index].used_up;
        }
        return is_used_up && locks > 1 ? 0 : opener;
    }

    // Empty if there is none, through any lock.
    [[nodiscard]] std::vector<Index> way_to(Index end) {
        steps_.clear(SquareSteps::Gait::CutsCorners);
        steps_.add_source(play_.back());
        return steps_.to(end) == SquareSteps::unreached ? std::vector<Index>{} : steps_.way_to(end);
    }

    // Whether the lock cuts `end` off, and `opener` is to be had without turning back through the last lock.
    [[nodiscard]] bool is_forced(Index lock, Index opener, Index end) {
        steps_.clear(SquareSteps::Gait::CutsCorners);
        steps_.shut(lock);
        if (behind_ != 0) steps_.shut(behind_);
        steps_.add_source(play_.back());
        return steps_.to(end) == SquareSteps::unreached && steps_.to(opener) != SquareSteps::unreached;
    }

    [[nodiscard]] bool walk_to(Index end) { return walk_along(way_to(end)); }

    [[nodiscard]] bool walk_along(const std::vector<Index>& way) {
        auto walked = way.begin();
        for (auto next = way.begin(); next != way.end(); ++next) {
            if (map_.feature(*next, WalkMap::Feature::Kind::Lock) == nullptr) continue;
            for (const WalkMap::Feature& lock : map_.features(*next)) {
                if (lock.kind != WalkMap::Feature::Kind::Lock) continue;
                if (!lock.entry.valid() || std::ranges::count(fetching_, lock.entry) != 0) return false;
                if (ring_[lock.entry.index()]) continue;
                const Index opener = opener_of(lock);
                if (opener == 0 || !is_forced(*next, opener, way.back())) return false;
                fetching_.push_back(lock.entry);
                if (!walk_along(steps_.way_to(opener))) return false;
                fetching_.pop_back();
                ring_[lock.entry.index()] = true;
                play_.push_back(opener);
                if (!walk_to(*next)) return false;
                behind_ = play_[play_.size() - 2];
                walked = next;
            }
        }
        if (way.empty()) return false;
        play_.insert(play_.end(), walked + 1, way.end());
        return true;
    }

    const WalkMap& map_;
    SquareSteps& steps_;
    KeyRing ring_;
    std::vector<RingEntry> fetching_;  // a lock for one of these, met on the way to it, ends the attempt
    std::vector<Index> play_;
    Index behind_ = 0;  // the square before the last lock that was passed
};

bool is_next_to(Square a, Square b) { return a.floor == b.floor && std::abs(a.x - b.x) + std::abs(a.z - b.z) == 1; }

// Whether the line between two squares' middles keeps to open squares.
bool is_in_sight(const Dungeon& dungeon, Square from, Square to) {
    const Cell span{std::abs(to.x - from.x), std::abs(to.z - from.z)};
    const Cell step{to.x > from.x ? 1 : -1, to.z > from.z ? 1 : -1};
    const Grid<Tile>& tiles = dungeon.floors[static_cast<std::size_t>(from.floor)];
    Cell at = cell_of(from);
    for (int error = span.x - span.z; at != cell_of(to);) {
        const int lean = error;
        if (lean >= 0) at.x += step.x;
        if (lean <= 0) at.z += step.z;
        error += (lean <= 0 ? 2 * span.x : 0) - (lean >= 0 ? 2 * span.z : 0);
        if (!is_open(tiles[at])) return false;
    }
    return true;
}

void add_link_to(const Dungeon& dungeon, Square from, Square to, PartyRoute& route) {
    for (const Duct& duct : dungeon.ducts) {
        if (duct.path.empty() || std::minmax(duct.path.front(), duct.path.back()) != std::minmax(from, to)) continue;
        for (std::size_t step = 1; step < duct.path.size(); ++step) {
            const Square at = duct.path[duct.path.front() == from ? step : duct.path.size() - 1 - step];
            route.push_back({dungeon.centre_m(at), at.floor, Move::Crawl});
        }
        return;
    }
    const Move vertical = dungeon.tile(from) == Tile::Lift ? Move::Lift : Move::Fall;
    route.push_back({dungeon.centre_m(to), to.floor, cell_of(from) == cell_of(to) ? vertical : Move::Stairs});
}

}  // namespace

std::vector<Square> fewest_steps_play(const WalkMap& map, SquareSteps& steps) {
    const Dungeon& dungeon = map.dungeon();
    if (!is_open(dungeon.tile(dungeon.start)) || !is_open(dungeon.tile(dungeon.goal))) return {};
    std::vector<Square> play;
    if (ForcedPlay forced(map, steps); forced.run(dungeon.start, dungeon.goal)) {
        play.reserve(forced.squares().size());
        for (const WalkMap::Index square : forced.squares()) play.push_back(map.square_at(square));
        return play;
    }
    for (const Square square : squares_to_goal(dungeon)) {
        if (!is_open(dungeon.tile(square))) continue;
        const WalkMap::Index index = map.index_of(square);
        const bool is_stop = map.feature(index, WalkMap::Feature::Kind::Key) != nullptr ||
                             map.feature(index, WalkMap::Feature::Kind::Lever) != nullptr;
        play.insert(play.end(), is_stop ? 2 : 1, square);
    }
    return play;
}

PartyRoute straightened(const Dungeon& dungeon, std::span<const Square> play) {
    PartyRoute route;
    route.reserve(play.size() / 3 + 1);
    const auto walk_to = [&](Square at) { route.push_back({dungeon.centre_m(at), at.floor}); };
    if (!play.empty()) walk_to(play.front());
    for (std::size_t from = 0, to = 1; to < play.size(); from = to++) {
        if (play[to] == play[from]) continue;
        if (!is_next_to(play[from], play[to])) {
            add_link_to(dungeon, play[from], play[to], route);
            continue;
        }
        while (to + 1 < play.size() && is_next_to(play[to], play[to + 1]) &&
               is_in_sight(dungeon, play[from], play[to + 1]))
            ++to;
        walk_to(play[to]);
    }
    return route;
}

}  // namespace deadfall
