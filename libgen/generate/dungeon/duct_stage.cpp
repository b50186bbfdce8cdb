#include <algorithm>
#include <iterator>
#include <optional>
#include <tuple>

#include "libgen/dungeon/ducts.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/stages.hpp"

// A duct leaves a room's wall for the facing wall of a room nearby, with at most one turn on the level.
// A climbing duct is planned with a vent and an ambush both legal, and the squares of both its forms are kept, so
// that the later draws can never be refused and never move anything else.
namespace deadfall {
namespace {

constexpr std::size_t most_ducts_to_a_room = 3;
constexpr int furthest_foot_squares = 4;    // from the wall
constexpr int shortest_bridge_squares = 2;  // any less, and the shafts up and down would touch
// A walk counted in squares is longer than the same walk cutting its corners.
constexpr double steps_per_square_walked = 1.3;
// A level duct is short, and would otherwise pass for a shortcut when it stands right beside a door.
constexpr int least_steps_saved_on_the_level = 9;
constexpr int least_steps_saved_by_a_climb = 2;

// About how long a stretch of the play is, against its count of squares.
constexpr int percent_with_corners_cut = 80;

// On the level; up, over and down again; or up to the next floor.
enum class DuctKind : std::uint8_t { Level, Over, Up };

struct Start {
    DuctKind kind = DuctKind::Level;
    RoomId room;
    Square mouth;
    Side side = 0;
    bool near_play = false;  // whether its vent must be one that the party passes on the way to the goal
    int foot_inset = 0;      // of a climbing duct: how far from the mouth its vent would be

    [[nodiscard]] Square wall() const { return mouth + four_steps[side]; }
    [[nodiscard]] Square inside(int inset) const { return mouth + four_steps[opposite(side)] * inset; }
    // Where the level run begins.
    [[nodiscard]] Square run_start() const { return kind == DuctKind::Level ? wall() : above(wall()); }
};

struct Landing {
    int worth_steps = 0;  // a walk this long is worth the crawl
    Square mouth;
    Square wall;
    Cell corner;                // where the run turns
    CountRange skipped{0, -1};  // the stretch of the play that the party would leave out by taking it
};

struct RoomDucts {
    std::array<RoomId, most_ducts_to_a_room> joined{};
    std::size_t count = 0;
    bool may_vent = false;
};

class DuctLayer {
public:
    explicit DuctLayer(DungeonSite& site)
        : site_(site),
          dungeon_(site.dungeon),
          room_ducts_(site.about.size()),
          ducts_before_(site.dungeon.ducts.size()),
          next_number_(first_free_number(site.dungeon, "duct")) {
        // The party may pass half a square further off than the middles of the squares that it crosses.
        const double reach = std::max(1.0, spring_range_m / dungeon_.square_m - 0.5);
        for (int z = -static_cast<int>(reach); z <= reach; ++z) {
            for (int x = -static_cast<int>(reach); x <= reach; ++x) {
                if (x * x + z * z <= reach * reach) within_reach_.push_back({x, z});
            }
        }
        AmbushSites ambush_sites(dungeon_, site.rooms);
        for (std::size_t index = 0; index < dungeon_.ducts.size(); ++index) {
            const Duct& duct = dungeon_.ducts[index];
            if (const auto foot = vent_of(dungeon_, duct)) ambush_sites.take(site.rooms.at(*foot), DuctId(index));
            if (!duct.path.empty()) note_joined(site.rooms.at(duct.path.front()), site.rooms.at(duct.path.back()));
        }
        for (std::size_t index = 0; index < room_ducts_.size(); ++index) {
            const Room& room = site.rooms.list[index];
            room_ducts_[index].may_vent =
                room.square_count > closet_squares && !site.about[index].safe && !ambush_sites.fault(RoomId(index));
            deepest_room_ = std::max(deepest_room_, room.max.z - room.min.z);
        }
    }

    void lay_floor(int floor) {
        params_ = site_.recipe.on(floor).ducts;
        Rng rng = site_.stream(Stage::Ducts, static_cast<std::uint64_t>(floor));
        // Each kind of duct goes through the rooms once, which bounds the work.
        std::vector<RoomId> level = rooms_on(floor);
        const int count =
            std::max(params_.per_floor >= 1 ? 1 : 0, draw_count(params_.per_floor * site_.floor_scale(floor), rng));
        const int climbing = draw_count(count * params_.climbing_share, rng);
        rng.shuffle(level);
        const bool may_go_up = floor + 1 < dungeon_.floor_count() && params_.between_floors_share > 0;
        // An ambush that the party never meets is wasted, so the rooms on the play have the first try.
        Untried on_play;
        std::ranges::copy_if(level, std::back_inserter(on_play.over), [&](RoomId room) { return site_[room].on_play; });
        Untried anywhere{{level.rbegin(), level.rend()}};
        std::ranges::stable_partition(anywhere.over, [&](RoomId room) { return !site_[room].on_play; });
        for (Untried* rooms : {&on_play, &anywhere}) rooms->up = may_go_up ? rooms->over : std::vector<RoomId>{};
        for (int duct = 0; duct < climbing; ++duct) {
            const bool up_first = rng.chance(params_.between_floors_share);
            if (!lay_climbing(on_play, up_first, true, rng)) lay_climbing(anywhere, up_first, false, rng);
        }
        // Those that the flow or the designer laid count among the level ones.
        const auto there = std::ranges::count_if(std::span(dungeon_.ducts).first(ducts_before_), [&](const Duct& duct) {
            return !duct.path.empty() && duct.path.front().floor == floor;
        });
        for (auto duct = climbing + there; duct < count; ++duct) lay({.kind = DuctKind::Level}, level, rng);
    }

    std::vector<VentPlace> take_vent_places() { return std::move(vent_places_); }

private:
    struct Untried {
        std::vector<RoomId> over;
        std::vector<RoomId> up;
    };

    bool lay_climbing(Untried& rooms, bool up_first, bool near_play, Rng& rng) {
        const Start up{.kind = DuctKind::Up, .near_play = near_play};
        return (up_first && lay(up, rooms.up, rng)) ||
               lay({.kind = DuctKind::Over, .near_play = near_play}, rooms.over, rng) || lay(up, rooms.up, rng);
    }

    [[nodiscard]] std::vector<RoomId> rooms_on(int floor) const {
        const auto at = static_cast<std::size_t>(floor);
        std::vector<RoomId> rooms;
        rooms.reserve(site_.first_rooms[at + 1] - site_.first_rooms[at]);
        for (std::size_t index = site_.first_rooms[at]; index < site_.first_rooms[at + 1]; ++index) {
            if (!site_.about[index].sealed) rooms.emplace_back(index);
        }
        return rooms;
    }

    bool lay(Start start, std::vector<RoomId>& untried, Rng& rng) {
        const DuctKind kind = start.kind;
        while (!untried.empty()) {
            const RoomId room = untried.back();
            untried.pop_back();
            const RoomDucts& ducts = room_ducts_[room.index()];
            if (ducts.count == most_ducts_to_a_room || (kind != DuctKind::Level && !ducts.may_vent)) continue;
            find_neighbours(room, site_.rooms[room].first.floor + (kind == DuctKind::Up ? 1 : 0));
            const auto first = static_cast<Side>(rng.index(4));
            for (Side turn = 0; turn < 4 && !neighbours_.empty(); ++turn) {
                start.room = room;
                start.side = (first + turn) % 4;
                if (lay_from_wall(start, rng)) return true;
            }
        }
        return false;
    }

    // The rooms within reach that a duct may join to this one. Rooms are listed in the order of their first rows.
    void find_neighbours(RoomId id, int floor) {
        neighbours_.clear();
        const std::vector<Room>& rooms = site_.rooms.list;
        const Room& from = site_.rooms[id];
        const std::array<RoomId, most_ducts_to_a_room>& joined = room_ducts_[id.index()].joined;
        const int reach = params_.longest + 2;
        auto room = std::partition_point(rooms.begin(), rooms.end(), [&](const Room& each) {
            return std::pair(each.first.floor, each.min.z) < std::pair(floor, from.min.z - reach - deepest_room_);
        });
        for (; room != rooms.end() && room->first.floor == floor && room->min.z <= from.max.z + reach; ++room) {
            const int apart = std::max({0, room->min.x - from.max.x, from.min.x - room->max.x}) +
                              std::max({0, room->min.z - from.max.z, from.min.z - room->max.z});
            const RoomId to(static_cast<std::size_t>(room - rooms.begin()));
            if (apart > reach || to == id || site_[to].zone != site_[id].zone || site_[to].sealed) continue;
            if (room_ducts_[to.index()].count == most_ducts_to_a_room || (floor != from.first.floor && room->has_lift))
                continue;
            if (std::find(joined.begin(), joined.end(), to) == joined.end()) neighbours_.push_back(to);
        }
    }

    // Ducts keep out of the outermost squares, which are the map's own wall.
    [[nodiscard]] bool is_free_rock(Square at) const {
        if (at.x < 1 || at.z < 1 || at.x > dungeon_.width() - 2 || at.z > dungeon_.depth() - 2) return false;
        return !site_.is_kept(at, kept_for::duct) && !is_open(dungeon_.tile(at));
    }

    [[nodiscard]] bool can_take_vent(RoomId room, Square foot) const {
        for (const Cell step : eight_steps) {
            const Square beside = foot + step;
            if (site_.rooms.at(beside) != room || site_.is_kept(beside, kept_for::anything_but_passing)) return false;
        }
        return !vent_foot_fault(dungeon_, site_.occupancy, foot);
    }

    [[nodiscard]] bool is_near_play(RoomId room, Square foot) const {
        const int progress = site_.survey.place_on_play(foot).progress;
        if (std::ranges::any_of(skipped_, [&](CountRange stretch) { return stretch.contains(progress); })) return false;
        return std::ranges::any_of(within_reach_, [&](Cell offset) {
            return site_.rooms.at(foot + offset) == room && site_.is_kept(foot + offset, kept_for::play);
        });
    }

    [[nodiscard]] bool find_foot(Start& start) const {
        if (!is_free_rock(above(start.wall())) || !is_free_rock(above(start.mouth))) return false;
        for (start.foot_inset = 1; start.foot_inset <= furthest_foot_squares; ++start.foot_inset) {
            const Square foot = start.inside(start.foot_inset);
            if (site_.rooms.at(foot) != start.room || !is_free_rock(above(foot))) return false;
            if (can_take_vent(start.room, foot) && (!start.near_play || is_near_play(start.room, foot))) return true;
        }
        return false;
    }

    // The floor above lies over most squares of a wall, and in the way of most runs, so each square has its try.
    bool lay_from_wall(Start start, Rng& rng) {
        const int lines = site_.lines_to(start.room, start.side);
        const int first = rng.between(0, lines - 1);
        for (int line = 0; line < lines; ++line) {
            start.mouth = site_.edge_square(start.room, start.side, first + line - (first + line < lines ? 0 : lines));
            if (!site_.is_clear(start.mouth) || !is_free_rock(start.wall())) continue;
            if (start.kind != DuctKind::Level && !find_foot(start)) continue;
            find_landings(start, rng);
            if (landings_.empty()) continue;
            // If none is worth the crawl from here, one from further along the wall seldom is. That chance is worth
            // its time only beside the play.
            const std::optional<Landing> landing = choose_landing(start, rng);
            if (landing) commit(start, *landing);
            if (landing || !start.near_play) return landing.has_value();
        }
        return false;
    }

    void find_landings(const Start& start, Rng& rng) {
        landings_.clear();
        const Cell from = cell_of(start.wall());
        for (const RoomId id : neighbours_) {
            const Room& room = site_.rooms[id];
            const Cell nearest{std::clamp(from.x, room.min.x, room.max.x), std::clamp(from.z, room.min.z, room.max.z)};
            if (is_behind(start, nearest) || steps_between(from, nearest) > params_.longest + 1) continue;
            if (nearest.x != from.x) add_landing(start, id, from.x > nearest.x ? 0 : 2, nearest.z - room.min.z, rng);
            if (nearest.z != from.z) add_landing(start, id, from.z > nearest.z ? 1 : 3, nearest.x - room.min.x, rng);
        }
    }

    // The shortest duct from this start that is worth crawling.
    std::optional<Landing> choose_landing(const Start& start, Rng& rng) {
        std::sort(landings_.begin(), landings_.end(), [](const Landing& a, const Landing& b) {
            return std::tie(a.worth_steps, a.mouth, a.wall) < std::tie(b.worth_steps, b.mouth, b.wall);
        });
        if (start.kind == DuctKind::Up) return draw_one(landings_, rng);
        for (const Landing& landing : landings_) {
            if (!site_.survey.is_within(start.inside(start.foot_inset), landing.mouth, landing.worth_steps - 1))
                return landing;
        }
        return std::nullopt;
    }

    // A duct never heads back past its start, so it cannot run into its own shaft.
    [[nodiscard]] static bool is_behind(const Start& start, Cell cell) {
        return along(cell - cell_of(start.wall()), start.side) < 0;
    }

    // On one wall of a room, at the square nearest the start, or if that is in use at another.
    void add_landing(const Start& start, RoomId room, Side side, int nearest_line, Rng& rng) {
        Landing landing{.mouth = site_.edge_square(room, side, nearest_line)};
        if (!site_.is_clear(landing.mouth)) {
            const int line = nearest_line + rng.between(-2, 2);
            landing.mouth = site_.edge_square(room, side, std::clamp(line, 0, site_.lines_to(room, side) - 1));
        }
        landing.wall = landing.mouth + four_steps[side];
        const int run = steps_between(cell_of(start.wall()), cell_of(landing.wall));
        if (run > params_.longest || (start.kind == DuctKind::Over && run < shortest_bridge_squares)) return;
        if (is_behind(start, cell_of(landing.wall)) || !site_.is_clear(landing.mouth) || !is_free_rock(landing.wall))
            return;
        const int climbs = start.kind == DuctKind::Level ? 0 : (start.kind == DuctKind::Over ? 2 : 1);
        if (!find_corner(start, landing)) return;
        // A climbing duct is measured in its longer form, as a vent, from its foot.
        const int squares = run + 2 + start.foot_inset + climbs;
        landing.worth_steps = climbs == 0
                                  ? static_cast<int>(squares * steps_per_square_walked) + least_steps_saved_on_the_level
                                  : squares + least_steps_saved_by_a_climb;
        landing.skipped = stretch_skipped(start.mouth, landing.mouth, squares);
        // Only a duct that the party would enter or leave at a vent may cut the play short.
        if (!start.near_play && landing.skipped.low <= landing.skipped.high) return;
        if (std::ranges::any_of(vents_on_play_, [&](int progress) { return landing.skipped.contains(progress); }))
            return;
        landings_.push_back(landing);
    }

    // Empty unless a crawl of that many squares would shorten the play.
    [[nodiscard]] CountRange stretch_skipped(Square one_end, Square other_end, int squares) const {
        const PlaceOnPlay one = site_.survey.place_on_play(one_end);
        const PlaceOnPlay other = site_.survey.place_on_play(other_end);
        const auto [first, last] = std::minmax(one.progress, other.progress);
        return (last - first) * percent_with_corners_cut / 100 > one.detour + squares + other.detour
                   ? CountRange{first + 1, last - 1}
                   : CountRange{0, -1};
    }

    // Straight out from the wall and then across, or else the other way round.
    [[nodiscard]] bool find_corner(const Start& start, Landing& landing) const {
        const Square from = start.run_start();
        const Cell to = cell_of(landing.wall);
        const auto is_free = [&](Cell first, Cell last) {
            for (const Cell step = step_towards(first, last); first != last;) {
                first = first + step;
                if (!is_free_rock(on_floor(first, from.floor))) return false;
            }
            return true;
        };
        for (const bool x_first : {faces_x(start.side), !faces_x(start.side)}) {
            landing.corner = x_first ? Cell{to.x, from.z} : Cell{from.x, to.z};
            if (is_free(cell_of(from), landing.corner) && is_free(landing.corner, to)) return true;
        }
        return false;
    }

    void note_joined(RoomId one, RoomId other) {
        if (!one.valid() || !other.valid()) return;
        for (const auto& [from, to] : {std::pair(one, other), std::pair(other, one)}) {
            RoomDucts& ducts = room_ducts_[from.index()];
            if (ducts.count < most_ducts_to_a_room) ducts.joined[ducts.count++] = to;
        }
    }

    [[nodiscard]] std::vector<Square> path_of(const Start& start, const Landing& landing) const {
        std::vector<Square> path;
        path.reserve(static_cast<std::size_t>(params_.longest + furthest_foot_squares) + 5);
        path.insert(path.end(), {start.mouth, start.wall()});
        if (start.kind != DuctKind::Level) path.push_back(start.run_start());
        for (const Cell to : {landing.corner, cell_of(landing.wall)}) {
            while (cell_of(path.back()) != to) path.push_back(path.back() + step_towards(cell_of(path.back()), to));
        }
        if (start.kind == DuctKind::Over) path.push_back(landing.wall);
        path.push_back(landing.mouth);
        return path;
    }

    void commit(const Start& start, const Landing& landing) {
        const DuctId id(dungeon_.ducts.size());
        dungeon_.ducts.push_back({numbered("duct", next_number_++), path_of(start, landing)});
        site_.keep_duct(dungeon_.ducts.back().path);
        note_joined(start.room, site_.rooms.at(landing.mouth));
        if (landing.skipped.low <= landing.skipped.high) skipped_.push_back(landing.skipped);
        if (start.near_play) vents_on_play_.push_back(site_.survey.place_on_play(start.mouth).progress);
        if (start.kind == DuctKind::Level) return;

        VentPlace place{id, {start.inside(start.foot_inset)}};
        for (int inset = start.foot_inset; inset >= 0; --inset) place.shaft.push_back(above(start.inside(inset)));
        site_.keep_duct(place.shaft);
        site_.keep_under_vent(place.shaft.front());
        room_ducts_[start.room.index()].may_vent = false;
        vent_places_.push_back(std::move(place));
    }

    DungeonSite& site_;
    Dungeon& dungeon_;
    std::vector<RoomDucts> room_ducts_;
    std::size_t ducts_before_;
    std::size_t next_number_;
    DuctParams params_;               // of the floor in hand
    std::vector<Cell> within_reach_;  // of an ambush, from its foot
    int deepest_room_ = 0;
    std::vector<RoomId> neighbours_;  // of the room in hand
    std::vector<Landing> landings_;   // of the start in hand
    std::vector<VentPlace> vent_places_;
    // In squares along the play. No duct may lead the party round a vent that was put in its way.
    std::vector<int> vents_on_play_;
    std::vector<CountRange> skipped_;
};

}  // namespace

std::vector<VentPlace> lay_ducts(DungeonSite& site) {
    DuctLayer layer(site);
    for (int floor = 0; floor < site.dungeon.floor_count(); ++floor) layer.lay_floor(floor);
    return layer.take_vent_places();
}

}  // namespace deadfall
