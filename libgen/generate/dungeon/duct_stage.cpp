#include <algorithm>
#include <optional>

#include "libgen/dungeon/ducts.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/stages.hpp"

// A duct is found by boring from a room's wall until the bore passes another room that it is worth joining.
// A climbing duct is planned with a vent and an ambush both legal, and the squares of both its forms are kept, so
// that the later draws can never be refused and never move anything else.
namespace deadfall {
namespace {

constexpr int starts_per_duct = 60;
constexpr int bores_per_start = 3;
constexpr int most_ducts_to_a_room = 3;
constexpr double turn_chance = 0.2;  // at each square
constexpr int most_turns = 2;
// A walk counted in squares can be the square root of 2 longer than the same walk cutting its corners.
constexpr double steps_per_square_walked = 1.5;
constexpr int least_steps_saved = 3;

enum class DuctKind : std::uint8_t { Level, Over, Up };

struct Start {
    RoomId room;
    Square mouth;
    Side side = 0;
    int foot_inset = 0;  // of a climbing duct: how far from the mouth its vent would be

    [[nodiscard]] Square wall() const { return mouth + four_steps[side]; }
    [[nodiscard]] Square inside(int inset) const { return mouth + four_steps[opposite(side)] * inset; }
};

struct RoomDucts {
    std::array<RoomId, most_ducts_to_a_room> joined{};
    std::size_t count = 0;
    std::array<RoomId, 3> too_near{};  // the last few that were not worth a duct, which are not measured again
    std::size_t refusals = 0;
};

class DuctLayer {
public:
    explicit DuctLayer(Site& site)
        : site_(site),
          dungeon_(site.dungeon),
          ambush_sites_(site.dungeon, site.rooms),
          room_ducts_(site.about.size()),
          next_number_(first_free_number(site.dungeon, "duct")) {
        for (std::size_t index = 0; index < dungeon_.ducts.size(); ++index) {
            const Duct& duct = dungeon_.ducts[index];
            if (const auto foot = vent_of(dungeon_, duct)) ambush_sites_.take(site.rooms.at(*foot), DuctId(index));
            if (!duct.path.empty()) note_joined(site.rooms.at(duct.path.front()), site.rooms.at(duct.path.back()));
        }
    }

    void lay_floor(int floor) {
        const DuctParams& params = site_.recipe.ducts;
        find_rooms_on(floor);
        Rng rng = site_.stream(Stage::Ducts, static_cast<std::uint64_t>(floor));
        const int count = std::max(params.per_floor >= 1 ? 1 : 0, draw_count(params.per_floor * scale(), rng));
        const int climbing = draw_count(count * params.climbing_share, rng);
        for (int duct = 0; duct < count; ++duct) {
            if (duct >= climbing) {
                lay(DuctKind::Level, rng);
                continue;
            }
            const bool floor_above = floor + 1 < dungeon_.floor_count();
            const bool up_first = rng.chance(params.between_floors_share);
            if (floor_above && up_first && lay(DuctKind::Up, rng)) continue;
            if (lay(DuctKind::Over, rng)) continue;
            if (floor_above && !up_first && params.between_floors_share > 0) lay(DuctKind::Up, rng);
        }
    }

    std::vector<VentPlace> take_vent_places() { return std::move(vent_places_); }

private:
    // How many floors of the reference size the floor in hand counts as. The area of one drawn by hand says little.
    [[nodiscard]] double scale() const {
        const DungeonRecipe& recipe = site_.recipe;
        if (dungeon_.width() == recipe.width && dungeon_.depth() == recipe.depth) return recipe.area_scale();
        return static_cast<double>(rooms_.size()) / recipe.rooms.per_floor;
    }

    void find_rooms_on(int floor) {
        rooms_.clear();
        vent_rooms_.clear();
        const auto at = static_cast<std::size_t>(floor);
        for (std::size_t index = site_.first_rooms[at]; index < site_.first_rooms[at + 1]; ++index) {
            const RoomId room(index);
            if (site_[room].zone == SiteRoom::no_zone) continue;
            rooms_.push_back(room);
            const bool roomy = site_.rooms[room].square_count > closet_squares;
            if (roomy && !site_[room].safe && !ambush_sites_.fault(room)) vent_rooms_.push_back(room);
        }
    }

    // Ducts keep out of the outermost squares, which are the map's own wall.
    [[nodiscard]] bool is_free_rock(Square at) const {
        if (at.x < 1 || at.z < 1 || at.x > dungeon_.width() - 2 || at.z > dungeon_.depth() - 2) return false;
        return !site_.is_kept(at, kept_for::duct) && !is_open(dungeon_.tile(at));
    }

    [[nodiscard]] bool can_take_vent(const Start& start) const {
        for (int inset = -1; inset <= start.foot_inset; ++inset) {
            if (!is_free_rock(above(start.inside(inset)))) return false;
        }
        const Square foot = start.inside(start.foot_inset);
        if (site_.rooms.at(foot) != start.room || site_.rooms.at(start.inside(1)) != start.room) return false;
        if (vent_foot_fault(dungeon_, site_.occupancy, foot)) return false;
        const auto is_unclaimed = [&](Cell step) {
            return !site_.is_kept(foot + step, kept_for::mouth | kept_for::under_vent | kept_for::duct);
        };
        return std::all_of(eight_steps.begin(), eight_steps.end(), is_unclaimed);
    }

    std::optional<Start> draw_start(DuctKind kind, Rng& rng) const {
        Start start{draw_one(kind == DuctKind::Level ? rooms_ : vent_rooms_, rng)};
        if (room_ducts_[start.room.index()].count == most_ducts_to_a_room) return std::nullopt;
        start.mouth = draw_one(site_.rooms.squares_of(start.room), rng);
        start.side = static_cast<Side>(rng.index(4));
        while (is_room(dungeon_.tile(start.wall()))) start.mouth = start.wall();
        const bool pillar = site_.rooms.at(start.inside(-2)) == start.room;
        if (pillar || !is_free_rock(start.wall()) || !site_.is_clear(start.mouth)) return std::nullopt;
        if (kind == DuctKind::Level) return start;
        for (start.foot_inset = rng.between(1, 2); start.foot_inset <= 2; ++start.foot_inset) {
            if (can_take_vent(start)) return start;
        }
        return std::nullopt;
    }

    bool lay(DuctKind kind, Rng& rng) {
        if ((kind == DuctKind::Level ? rooms_ : vent_rooms_).empty()) return false;
        for (int tried = 0; tried < starts_per_duct; ++tried) {
            const std::optional<Start> start = draw_start(kind, rng);
            for (int bored = 0; start && bored < bores_per_start; ++bored) {
                if (!bore(kind, *start, rng)) continue;
                commit(kind, *start);
                return true;
            }
        }
        return false;
    }

    // Leaves the whole duct in path_ if it finds one.
    bool bore(DuctKind kind, const Start& start, Rng& rng) {
        path_.assign({start.mouth, start.wall()});
        if (kind != DuctKind::Level) path_.push_back(above(start.wall()));
        Side heading = start.side;
        int turns = 0;
        for (int run = 0; run < site_.recipe.ducts.longest; ++run) {
            if ((run > 0 || kind != DuctKind::Over) && lands(kind, start, heading)) return true;
            const Square here = path_.back();
            if (!is_free_rock(here + four_steps[heading]) || rng.chance(turn_chance)) {
                // It never heads back past its start, so it cannot run into itself or its own shaft.
                const Side turned_to = (heading + (rng.chance(0.5) ? 1 : 3)) % 4;
                if (turns < most_turns) {
                    heading = turned_to == opposite(start.side) ? start.side : turned_to;
                    ++turns;
                }
                if (!is_free_rock(here + four_steps[heading])) return false;
            }
            path_.push_back(here + four_steps[heading]);
        }
        return false;
    }

    bool lands(DuctKind kind, const Start& start, Side heading) {
        Square last = path_.back();
        if (kind == DuctKind::Over) {
            --last.floor;
            if (!is_free_rock(last)) return false;
        }
        for (const Side turn : {0U, 1U, 3U}) {
            const Square mouth = last + four_steps[(heading + turn) % 4];
            const RoomId room = site_.rooms.grid[mouth];
            if (!room.valid() || room == start.room || !may_join(start.room, room) || !site_.is_clear(mouth)) continue;
            if (kind == DuctKind::Up && site_.rooms[room].has_lift) continue;
            if (kind == DuctKind::Over && std::find(path_.begin(), path_.end(), above(mouth)) != path_.end()) continue;
            const int steps = static_cast<int>(path_.size()) + (kind == DuctKind::Over ? 1 : 0);
            if (!keeps_locks_first(start, mouth, steps)) continue;
            if (kind != DuctKind::Up && !shortens_a_walk(kind, start, mouth, steps)) continue;
            if (kind == DuctKind::Over) path_.push_back(last);
            path_.push_back(mouth);
            return true;
        }
        return false;
    }

    [[nodiscard]] bool may_join(RoomId from, RoomId to) const {
        const RoomDucts& ducts = room_ducts_[from.index()];
        const auto lists = [&](const auto& rooms) { return std::find(rooms.begin(), rooms.end(), to) != rooms.end(); };
        return site_[from].zone == site_[to].zone && room_ducts_[to.index()].count < most_ducts_to_a_room &&
               !lists(ducts.joined) && !lists(ducts.too_near);
    }

    // However the party goes on after this duct, it has at least the straight distance still to go to the key.
    [[nodiscard]] bool keeps_locks_first(const Start& start, Square end, int steps) const {
        return std::none_of(site_.locks_first.begin(), site_.locks_first.end(), [&](const LockFirst& lock) {
            if (lock.zone != site_[start.room].zone) return false;
            const auto beats_lock = [&](Square in, Square out) {
                const FloorWalk& walk = site_.walks[static_cast<std::size_t>(in.floor)];
                const int before = in.floor == lock.key.floor ? walk.at(cell_of(in)).steps : 0;
                return out.floor == lock.key.floor && before + steps + steps_between(cell_of(out), cell_of(lock.key)) <=
                                                          lock.steps_to_lock + 2 * start.foot_inset;
            };
            return beats_lock(start.mouth, end) || beats_lock(end, start.mouth);
        });
    }

    // In its longer form, as a vent, whose foot may also be that much nearer on foot.
    bool shortens_a_walk(DuctKind kind, const Start& start, Square end, int steps) {
        const double climbs = kind == DuctKind::Over ? 2 * (dungeon_.storey_m / dungeon_.square_m - 1) : 0;
        const double squares = steps + start.foot_inset + climbs;
        const int worth = static_cast<int>(squares * steps_per_square_walked) + start.foot_inset + least_steps_saved;
        FloorWalk& walk = site_.walks[static_cast<std::size_t>(end.floor)];
        if (!walk.within(cell_of(start.mouth), cell_of(end), worth - 1)) return true;
        RoomDucts& ducts = room_ducts_[start.room.index()];
        ducts.too_near[ducts.refusals++ % ducts.too_near.size()] = site_.rooms.at(end);
        return false;
    }

    void note_joined(RoomId one, RoomId other) {
        if (!one.valid() || !other.valid()) return;
        for (const auto& [from, to] : {std::pair(one, other), std::pair(other, one)}) {
            RoomDucts& ducts = room_ducts_[from.index()];
            if (ducts.count < most_ducts_to_a_room) ducts.joined[ducts.count++] = to;
        }
    }

    void commit(DuctKind kind, const Start& start) {
        const DuctId id(dungeon_.ducts.size());
        site_.kept[path_.front()] |= kept_for::mouth;
        site_.kept[path_.back()] |= kept_for::mouth;
        for (std::size_t step = 1; step + 1 < path_.size(); ++step) site_.keep_rock(path_[step]);
        note_joined(start.room, site_.rooms.at(path_.back()));
        dungeon_.ducts.push_back({numbered("duct", next_number_++), path_});
        if (kind == DuctKind::Level) return;

        VentPlace place{id, {start.inside(start.foot_inset)}};
        for (int inset = start.foot_inset; inset >= 0; --inset) {
            place.shaft.push_back(above(start.inside(inset)));
            site_.keep_rock(place.shaft.back());
        }
        site_.keep_under_vent(place.shaft.front());
        std::erase(vent_rooms_, start.room);
        vent_places_.push_back(std::move(place));
    }

    Site& site_;
    Dungeon& dungeon_;
    AmbushSites ambush_sites_;
    std::vector<RoomDucts> room_ducts_;
    std::size_t next_number_;
    std::vector<RoomId> rooms_;       // of the floor in hand
    std::vector<RoomId> vent_rooms_;  // those of them that could still take an ambush
    std::vector<Square> path_;
    std::vector<VentPlace> vent_places_;
};

}  // namespace

std::vector<VentPlace> lay_ducts(Site& site) {
    DuctLayer layer(site);
    for (int floor = 0; floor < site.dungeon.floor_count(); ++floor) layer.lay_floor(floor);
    return layer.take_vent_places();
}

}  // namespace deadfall
