#include "libgen/dungeon/metrics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "libgen/dungeon/disjoint_sets.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/play/passages.hpp"
#include "libgen/dungeon/play/play_measures.hpp"
#include "libgen/dungeon/play/step_play.hpp"

namespace deadfall {
namespace {

constexpr std::array<DungeonMetric, 25> metric_table{{
    {"rooms", "Rooms on all floors."},
    {"loops", "Ways round on all floors, not counting ducts."},
    {"fewest_loops", "Loops on the floor that has the fewest."},
    {"dead_ends", "Rooms with one way in."},
    {"open_squares", "Squares that are not rock."},
    {"corridor_squares", "Corridor and door squares."},
    {"largest_room", "Squares in the largest room."},
    {"locks", "Locked doors."},
    {"furniture", "Pieces of furniture, chests included."},
    {"chests", "Chests."},
    {"packs", "Packs, not counting ambushes."},
    {"monsters", "Members of packs and ambushes."},
    {"ducts", "Ducts."},
    {"climbing_ducts", "Ducts with a vertical step."},
    {"ducts_between_floors", "Ducts that end on another floor than they start on."},
    {"longest_duct", "Squares of rock in the longest duct."},
    {"vents", "Ceiling vents."},
    {"ambushes", "Vents that hold an ambush."},
    {"ambushers", "Members of ambushes."},
    {"floors", "Floors."},
    {"route_m", "Metres of the shortest play to the goal, which is the one with the fewest steps."},
    {"route_doors", "Doors passed on that play, counted each time."},
    {"repeated_doors", "Those of them that had been passed before."},
    {"ambushes_sprung", "Ambushes that spring on that play."},
    {"optional_rooms", "Rooms that that play never enters."},
}};

class StructureMeter {
public:
    StructureMeter(const Dungeon& dungeon, const Rooms& rooms)
        : dungeon_(dungeon), rooms_(rooms), joined_(rooms.list.size()), ways_(rooms.list.size()) {
        // Stairs and drops that end in a corridor are counted with that corridor.
        const auto add_way = [&](Square end) {
            if (const RoomId room = rooms.at(end); room.valid()) ++ways_[room.index()];
        };
        for (const Stairs& stairs : dungeon.stairs) std::ranges::for_each(std::array{stairs.from, stairs.to}, add_way);
        for (const Drop& drop : dungeon.drops) {
            std::ranges::for_each(std::array{drop.at, on_floor(cell_of(drop.at), drop.at.floor - 1)}, add_way);
        }
    }

    FloorStructure measure(int floor) {
        structure_ = {};
        twins_.clear();
        unseen_ = dungeon_.floors[static_cast<std::size_t>(floor)];
        for_each_passage(unseen_, [&](Cell first) { follow_passage(on_floor(first, floor)); });
        std::sort(twins_.begin(), twins_.end());
        twins_.erase(std::unique(twins_.begin(), twins_.end()), twins_.end());
        for (const auto& [one, other] : twins_) link(std::array{one, other});
        measure_rooms(floor);
        return structure_;
    }

    [[nodiscard]] const std::vector<int>& ways() const { return ways_; }

private:
    // Takes in one network of corridor and door squares, and links the rooms that it touches.
    void follow_passage(Square first) {
        touched_.clear();
        pending_.assign(1, first);
        unseen_[cell_of(first)] = Tile::Rock;
        for (std::size_t next = 0; next < pending_.size(); ++next) {
            for (const Cell step : four_steps) {
                const Square beside = pending_[next] + step;
                const Tile tile = unseen_.value_or(cell_of(beside), Tile::Rock);
                if (is_room(tile)) {
                    touched_.push_back(rooms_.grid[beside]);
                } else if (is_open(tile)) {
                    unseen_[cell_of(beside)] = Tile::Rock;
                    pending_.push_back(beside);
                }
            }
        }
        structure_.corridor_squares += static_cast<int>(pending_.size());
        std::sort(touched_.begin(), touched_.end());
        touched_.erase(std::unique(touched_.begin(), touched_.end()), touched_.end());
        if (touched_.size() == 2) {
            twins_.emplace_back(touched_[0], touched_[1]);
        } else {
            link(touched_);
        }
    }

    void link(std::span<const RoomId> rooms) {
        for (const RoomId room : rooms) {
            ++ways_[room.index()];
            if (room == rooms.front()) continue;
            // A link between what was joined already closes one loop.
            if (joined_.find(rooms.front().index()) == joined_.find(room.index())) ++structure_.loops;
            joined_.join(rooms.front().index(), room.index());
        }
    }

    void measure_rooms(int floor) {
        sizes_.clear();
        for (; next_room_ < rooms_.list.size() && rooms_.list[next_room_].first.floor == floor; ++next_room_) {
            sizes_.push_back(rooms_.list[next_room_].square_count);
            structure_.dead_ends += ways_[next_room_] == 1 ? 1 : 0;
        }
        structure_.rooms = static_cast<int>(sizes_.size());
        structure_.open_squares = std::accumulate(sizes_.begin(), sizes_.end(), structure_.corridor_squares);
        if (sizes_.empty()) return;
        std::sort(sizes_.begin(), sizes_.end());
        structure_.largest_room = sizes_.back();
        structure_.median_room = sizes_[sizes_.size() / 2];
    }

    const Dungeon& dungeon_;
    const Rooms& rooms_;
    DisjointSets joined_;
    std::vector<int> ways_;
    std::size_t next_room_ = 0;
    FloorStructure structure_;
    Grid<Tile> unseen_;
    std::vector<Square> pending_;
    std::vector<RoomId> touched_;
    std::vector<std::pair<RoomId, RoomId>> twins_;  // passages between just two rooms, which count once
    std::vector<int> sizes_;
};

template <typename List, typename Measure>
std::int64_t sum_of(const List& items, Measure measure) {
    std::int64_t sum = 0;
    for (const auto& item : items) sum += static_cast<std::int64_t>(measure(item));
    return sum;
}

template <typename List, typename Measure>
std::int64_t most_of(const List& items, Measure measure) {
    std::int64_t most = 0;
    for (const auto& item : items) most = std::max(most, static_cast<std::int64_t>(measure(item)));
    return most;
}

}  // namespace

std::vector<FloorStructure> floor_structures(const Dungeon& dungeon, const Rooms& rooms) {
    StructureMeter meter(dungeon, rooms);
    std::vector<FloorStructure> floors;
    floors.reserve(dungeon.floors.size());
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) floors.push_back(meter.measure(floor));
    return floors;
}

std::vector<int> ways_into_rooms(const Dungeon& dungeon, const Rooms& rooms) {
    StructureMeter meter(dungeon, rooms);
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) meter.measure(floor);
    return meter.ways();
}

std::span<const DungeonMetric> dungeon_metrics() { return metric_table; }

std::vector<std::int64_t> measure_dungeon(const Dungeon& dungeon, const Rooms& rooms) {
    const std::vector<FloorStructure> floors = floor_structures(dungeon, rooms);
    const auto total = [&](int FloorStructure::* count) {
        return sum_of(floors, [&](const FloorStructure& floor) { return floor.*count; });
    };
    std::int64_t fewest_loops = total(&FloorStructure::loops);
    for (const FloorStructure& floor : floors) fewest_loops = std::min<std::int64_t>(fewest_loops, floor.loops);
    const std::vector<Duct>& ducts = dungeon.ducts;
    const std::int64_t ambushers = sum_of(ducts, [](const Duct& duct) { return duct.ambush.names.size(); });
    const WalkMap map(dungeon);
    SquareSteps steps(map);
    const PlayMeasures play = measure_play(dungeon, rooms, straightened(dungeon, fewest_steps_play(map, steps)));
    const std::array<std::int64_t, metric_table.size()> values{
        total(&FloorStructure::rooms),
        total(&FloorStructure::loops),
        fewest_loops,
        total(&FloorStructure::dead_ends),
        total(&FloorStructure::open_squares),
        total(&FloorStructure::corridor_squares),
        most_of(floors, [](const FloorStructure& floor) { return floor.largest_room; }),
        std::ssize(dungeon.locks),
        std::ssize(dungeon.furniture),
        sum_of(dungeon.furniture, [](const Furniture& piece) { return std::string_view(piece.kind) == "chest"; }),
        std::ssize(dungeon.packs),
        ambushers + sum_of(dungeon.packs, [](const Pack& pack) { return pack.members.names.size(); }),
        std::ssize(ducts),
        sum_of(ducts, is_climbing),
        sum_of(
            ducts,
            [](const Duct& duct) { return !duct.path.empty() && duct.path.front().floor != duct.path.back().floor; }),
        most_of(ducts, [](const Duct& duct) { return std::ssize(duct.path) - 2; }),
        sum_of(ducts, [&](const Duct& duct) { return vent_of(dungeon, duct).has_value(); }),
        sum_of(ducts, [](const Duct& duct) { return !duct.ambush.names.empty(); }),
        ambushers,
        dungeon.floor_count(),
        std::lround(play.length_m),
        play.doors,
        play.repeated_doors,
        play.ambushes_sprung,
        std::ssize(rooms.list) - play.rooms_entered,
    };
    return {values.begin(), values.end()};
}

std::vector<std::int64_t> measure_dungeon(const Dungeon& dungeon) {
    return measure_dungeon(dungeon, find_rooms(dungeon));
}

}  // namespace deadfall
