#include "libgen/generate/dungeon/floor_layout.hpp"

#include <algorithm>
#include <utility>

#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/room_placer.hpp"

namespace deadfall {
namespace {

constexpr int lift_room_tries = 8;
constexpr int ring_tries = 16;
constexpr int gate_tries = 8;
constexpr int hall_tries = 8;
constexpr int lift_room_to_prize_squares = 4;  // of corridor
constexpr int tries_per_missing_loop = 6;
// A loop is closed onto one of this many pieces laid just before or after its host, which are the ones near it.
constexpr std::size_t neighbourhood_pieces = 10;
constexpr int least_row_host_squares = 7;
constexpr int longest_row_rooms = 6;
constexpr int steps_between_rooms = 4;  // from middle to middle of two of the smallest, through a shared door
constexpr int lopsided_squares = 3;

class FloorFitter {
public:
    FloorFitter(const DungeonRecipe& recipe, const RoutePlan& plan, double squeeze, Rng& rng)
        : recipe_(recipe),
          plan_(plan),
          squeeze_(squeeze),
          rng_(rng),
          draft_(recipe.width, recipe.depth),
          placer_(recipe, draft_, squeeze, rng),
          hosts_(static_cast<std::size_t>(plan.zones)) {
        layout_.prizes.resize(plan.prizes.size());
    }

    std::optional<FloorLayout> fit(Cell lift) {
        if (!lay_lift_room(lift)) return std::nullopt;
        std::size_t ring = 0;
        for (int zone = 0; zone < plan_.zones; ++zone) {
            if (zone > 0 && !(lay_gate(zone) && lay_prize_if_settled(zone - 1, ring))) return std::nullopt;
            if (ring < plan_.rings.size() && plan_.rings[ring].zone == zone) lay_ring(plan_.rings[ring++]);
        }
        if (!lay_prize_if_settled(plan_.zones - 1, ring) || !lay_set_pieces()) return std::nullopt;
        for (; ring < plan_.rings.size(); ++ring) lay_ring(plan_.rings[ring]);
        for (std::size_t prize = 0; prize < plan_.prizes.size(); ++prize) {
            if (!lay_prize(prize)) return std::nullopt;
        }
        lay_missing_rooms();
        lay_missing_loops();
        if (loops_ == 0) return std::nullopt;
        layout_.tiles = draft_.tiles();
        layout_.tiles[lift] = Tile::Lift;
        return std::move(layout_);
    }

private:
    [[nodiscard]] const Piece& piece(std::size_t index) const { return draft_.pieces()[index]; }
    [[nodiscard]] std::size_t newest() const { return draft_.pieces().size() - 1; }
    [[nodiscard]] std::vector<std::size_t>& hosts_of(int zone) { return hosts_[static_cast<std::size_t>(zone)]; }
    [[nodiscard]] bool is_behind_last_gate(int zone) const {
        return plan_.last_zone_is_prize && zone == plan_.zones - 1;
    }
    [[nodiscard]] RoomWish plain_room(int zone) const { return {recipe_.stamps.rooms, zone}; }
    [[nodiscard]] RoomWish prize_room(const PlannedPrize& prize) const {
        if (prize.handmade != nullptr) return {prize.handmade->stamps, prize.zone, false};
        const std::span<const Stamp> rooms = recipe_.stamps.rooms;
        const bool grand = prize.is_goal && squeeze_ == 0;
        return {grand ? rooms.subspan(rooms.size() / 2) : rooms.first(rooms.size() / 2), prize.zone};
    }

    // Counts the pieces laid since the last call, and offers them as hosts.
    void keep() {
        for (; kept_ < draft_.pieces().size(); ++kept_) {
            const Piece& added = piece(kept_);
            if (!added.closed) hosts_of(added.zone).push_back(kept_);
            if (!added.is_room()) continue;
            ++layout_.rooms;
            lean_ = lean_ + added.centre() - Cell{recipe_.width / 2, recipe_.depth / 2};
        }
    }

    void note_handmade(const HandmadeRoom* room) {
        if (room != nullptr) layout_.handmade.push_back({room, piece(newest()).stamp, piece(newest()).corner});
    }

    void keep_prize(std::size_t prize) {
        layout_.prizes[prize] = piece(newest()).corner + piece(newest()).stamp->heart;
        note_handmade(plan_.prizes[prize].handmade);
        draft_.close(newest());
        keep();
    }

    // The side of the floor with the most space left, where the rooms so far lie well off its middle.
    [[nodiscard]] std::optional<Side> emptier_side() const {
        if (steps_between(lean_, {}) < layout_.rooms * lopsided_squares) return std::nullopt;
        if (std::abs(lean_.x) > std::abs(lean_.z)) return lean_.x > 0 ? 2 : 0;
        return lean_.z > 0 ? 3 : 1;
    }

    // Of two hosts drawn, the one on the emptier side, or else the one with fewer ways: so the floor spreads, rather
    // than crowding round a hub.
    std::size_t draw_host(int zone) {
        const std::size_t one = draw_one(hosts_of(zone), rng_);
        const std::size_t other = draw_one(hosts_of(zone), rng_);
        if (const std::optional<Side> side = emptier_side()) {
            return along(piece(other).centre() - piece(one).centre(), *side) > 0 ? other : one;
        }
        const auto crowding = [&](std::size_t host) { return piece(host).ways + (piece(host).is_room() ? 0 : 2); };
        return crowding(other) < crowding(one) || (crowding(other) == crowding(one) && other > one) ? other : one;
    }

    int draw_open_zone() { return rng_.between(0, plan_.zones - (plan_.last_zone_is_prize ? 2 : 1)); }

    std::optional<int> draw_zone_with_hosts() {
        const int first = draw_open_zone();
        for (int nth = 0; nth < plan_.zones; ++nth) {
            const int zone = (first + nth) % plan_.zones;
            if (!hosts_of(zone).empty()) return zone;
        }
        return std::nullopt;
    }

    bool lay_lift_room(Cell lift) {
        std::span<const Stamp> stamps = std::span(recipe_.stamps.rooms).first(recipe_.stamps.rooms.size() / 2);
        if (plan_.lift_room != nullptr) stamps = plan_.lift_room->stamps;
        for (int tried = 0; tried < lift_room_tries; ++tried) {
            const Stamp& stamp = draw_one(stamps, rng_);
            if (!draft_.place_first(stamp, lift - stamp.heart)) continue;
            note_handmade(plan_.lift_room);
            keep();
            return true;
        }
        return false;
    }

    // So far the zone before has only its first room and ring, so the gate stands early on the way through it.
    bool lay_gate(int zone) {
        const bool to_prize = is_behind_last_gate(zone);
        RoomWish wish = to_prize ? prize_room(plan_.prizes.back()) : plain_room(zone);
        const Draft::Mark before = draft_.mark();
        const auto leads_from = [&](std::size_t host) {
            if (!placer_.place(host, wish)) return false;
            const int steps = piece(host).steps + steps_between(piece(host).centre(), placer_.last_door());
            if (zone == 1 && steps > plan_.first_lock_within_steps) {
                draft_.undo(before);
                return false;
            }
            layout_.gates.push_back(placer_.last_door());
            gate_steps_.push_back(steps);
            if (to_prize) keep_prize(plan_.prizes.size() - 1);
            keep();
            return true;
        };
        // A lock in the lift's own room is met before there is anything to explore, so that is the last resort. But on
        // a cramped floor nothing else may leave space for its key further on.
        const bool cramped = zone == 1 && rng_.chance(squeeze_);
        for (int tried = 0; tried < gate_tries && !cramped; ++tried) {
            const std::size_t one = draw_one(hosts_of(zone - 1), rng_);
            const std::size_t other = draw_one(hosts_of(zone - 1), rng_);
            const std::size_t host = one != 0 && (other == 0 || piece(one).steps < piece(other).steps) ? one : other;
            if (host != 0 && leads_from(host)) return true;
        }
        if (to_prize) wish.least_corridor = lift_room_to_prize_squares;
        return zone == 1 && leads_from(0);
    }

    // Joins `from` to the host or to something near it, among the pieces before `limit`.
    bool close_loop(std::size_t from, std::size_t host, std::size_t limit) {
        const auto joins = [&](std::size_t to) {
            const Piece& target = piece(to);
            return !target.closed && target.zone == piece(from).zone && placer_.join(from, to);
        };
        bool joined = joins(host);
        const std::size_t end = std::min(limit, host + neighbourhood_pieces);
        for (std::size_t to = host - std::min(host, neighbourhood_pieces); to < end && !joined; ++to) {
            joined = to != host && joins(to);
        }
        loops_ += joined ? 1 : 0;
        return joined;
    }

    // Leads away from the host and keeps turning one way, so that the last room comes back beside it.
    bool try_ring(std::size_t host, const PlannedRing& ring) {
        const std::size_t first = draft_.pieces().size();
        auto heading = static_cast<Side>(rng_.index(4));
        if (rng_.chance(0.5)) heading = emptier_side().value_or(heading);
        const Side turn = rng_.chance(0.5) ? 1 : 3;
        const int hall = ring.has_hall ? rng_.between(0, ring.rooms - 1) : -1;
        const int straight_on = ring.rooms > 3 ? rng_.between(1, 2) : 0;
        std::size_t last = host;
        for (int room = 0; room < ring.rooms; ++room) {
            if (room > 0 && room != straight_on) heading = (heading + turn) % 4;
            RoomWish wish{room == hall ? recipe_.stamps.halls : recipe_.stamps.rooms, piece(host).zone};
            wish.avenue = rng_.chance(recipe_.corridors.avenue_chance * (1 - squeeze_));
            if (!placer_.place(last, heading, wish)) return false;
            last = newest();
        }
        return close_loop(last, host, first);
    }

    // For a ring that had no space to take its hall round with it.
    bool lay_hall(int zone) {
        for (int tried = 0; tried < hall_tries; ++tried) {
            const int its_zone = tried == 0 ? zone : draw_open_zone();
            if (hosts_of(its_zone).empty() || !placer_.place(draw_host(its_zone), {recipe_.stamps.halls, its_zone}))
                continue;
            keep();
            return true;
        }
        return false;
    }

    void lay_ring(PlannedRing ring) {
        Draft::Mark before = draft_.mark();
        for (int tried = 0; tried < ring_tries; ++tried) {
            if (tried == ring_tries / 2 && std::exchange(ring.has_hall, false) && lay_hall(ring.zone))
                before = draft_.mark();
            if (tried >= ring_tries / 2) {
                // Its own zone may be walled in.
                const int other = draw_open_zone();
                if (hosts_of(other).size() > 1) ring.zone = other;
                ring.rooms = std::max(2, ring.rooms - tried % 2);
            }
            if (try_ring(draw_host(ring.zone), ring)) {
                keep();
                return lay_rows(before.pieces);
            }
            draft_.undo(before);
        }
    }

    // Lines the long corridors and rooms from `first` on with small rooms, before anything else takes the space.
    void lay_rows(std::size_t first) {
        for (std::size_t host = first, end = draft_.pieces().size(); host < end; ++host) {
            const int spare = plan_.dead_ends - static_cast<int>(plan_.prizes.size()) - row_rooms_;
            const Outline& outline = piece(host).outline;
            const int least = least_row_host_squares + (piece(host).is_room() ? 2 : 0);
            if (spare < 2 || std::max(outline.width, outline.depth) < least) continue;
            if (!rng_.chance(recipe_.rooms.row_chance)) continue;
            const Stamp& cell = draw_one(recipe_.stamps.closets, rng_);
            row_rooms_ += placer_.place_row(host, cell, std::min(spare, longest_row_rooms) / 2 * 2);
        }
        keep();
    }

    bool lay_set_pieces() {
        for (const HandmadeRoom* room : plan_.set_pieces) {
            bool placed = false;
            for (int tried = 0; tried < ring_tries && !placed; ++tried) {
                const int zone = draw_open_zone();
                placed = placer_.place(draw_host(zone), {room->stamps, zone, false});
            }
            if (!placed && room->required) return false;
            if (!placed) continue;
            note_handmade(room);
            if (room->place == Place::DeadEnd || room->place == Place::Closet) draft_.close(newest());
            keep();
        }
        return true;
    }

    // A zone with no ring still to come will grow no further, and its prize must be laid before it is walled in.
    bool lay_prize_if_settled(int zone, std::size_t next_ring) {
        const auto is_in_zone = [&](const auto& planned) { return planned.zone == zone; };
        if (std::ranges::any_of(std::span(plan_.rings).subspan(next_ring), is_in_zone)) return true;
        const auto prize = std::ranges::find_if(plan_.prizes, is_in_zone);
        return prize == plan_.prizes.end() || lay_prize(static_cast<std::size_t>(prize - plan_.prizes.begin()));
    }

    // With a corridor long enough to put a key beyond its lock, where the host is not far enough by itself.
    bool place_prize(std::size_t host, const PlannedPrize& prize) {
        RoomWish wish = prize_room(prize);
        if (const auto gate = static_cast<std::size_t>(prize.zone); gate < gate_steps_.size()) {
            const int short_by = gate_steps_[gate] + key_beyond_lock_steps - piece(host).steps - steps_between_rooms;
            wish.least_corridor = std::max(0, short_by);
        }
        return placer_.place(host, wish);
    }

    // As far from the lift as there is space for it, unless it is laid already.
    bool lay_prize(std::size_t index) {
        if (layout_.prizes[index] != Cell{}) return true;
        const PlannedPrize& prize = plan_.prizes[index];
        std::vector<std::size_t>& hosts = hosts_of(prize.zone);
        std::sort(hosts.begin(), hosts.end(), [&](std::size_t a, std::size_t b) {
            return piece(a).steps != piece(b).steps ? piece(a).steps > piece(b).steps : a < b;
        });
        const Draft::Mark before = draft_.mark();
        const auto leads_to_prize = [&](std::size_t host) {
            if (prize.has_antechamber && placer_.place(host, plain_room(prize.zone))) {
                if (place_prize(newest(), prize)) return true;
                draft_.undo(before);
            }
            return place_prize(host, prize);
        };
        if (std::none_of(hosts.begin(), hosts.end(), leads_to_prize)) return false;
        keep_prize(index);
        return true;
    }

    // A room added to a dead end leaves their number as it was, and one added anywhere else raises it.
    void lay_missing_rooms() {
        std::vector<std::size_t> open_ends;
        int dead_ends = 0;
        for (std::size_t index = 1; index < draft_.pieces().size(); ++index) {
            if (!piece(index).is_room() || piece(index).ways != 1) continue;
            ++dead_ends;
            if (!piece(index).closed) open_ends.push_back(index);
        }
        // A host with no space round it is set aside, so the work goes to where the floor can still grow.
        std::vector<std::size_t> hemmed_in;
        while (layout_.rooms < plan_.rooms) {
            const std::optional<int> zone = draw_zone_with_hosts();
            if (!zone) break;
            const bool lengthens = dead_ends >= plan_.dead_ends && !open_ends.empty();
            if (lengthens) std::swap(open_ends[rng_.index(open_ends.size())], open_ends.back());
            const std::size_t host = lengthens ? open_ends.back() : draw_host(*zone);
            if (lengthens) open_ends.pop_back();
            const bool was_dead_end = host != 0 && piece(host).is_room() && piece(host).ways == 1;
            // A closet leads nowhere, so it may not take the last place for a dead end while rooms are still to come.
            const bool may_end = dead_ends + 1 < plan_.dead_ends || layout_.rooms + 1 == plan_.rooms;
            // Nor may closets close off the last hosts of a floor that has far to grow.
            const bool may_close = std::ssize(hosts_of(*zone)) * plan_.zones >= plan_.rooms - layout_.rooms;
            const bool closet = may_end && may_close && rng_.chance(recipe_.rooms.closet_chance);
            if (!placer_.place(host, {closet ? recipe_.stamps.closets : recipe_.stamps.rooms, piece(host).zone})) {
                if (std::erase(hosts_of(piece(host).zone), host) != 0) hemmed_in.push_back(host);
                continue;
            }
            dead_ends += was_dead_end ? 0 : 1;
            if (closet) draft_.close(newest());
            if (!closet) open_ends.push_back(newest());
            keep();
        }
        for (const std::size_t host : hemmed_in) hosts_of(piece(host).zone).push_back(host);
    }

    void lay_missing_loops() {
        for (int tries = (plan_.loops - loops_) * tries_per_missing_loop; tries > 0 && loops_ < plan_.loops; --tries) {
            const std::size_t from = draw_host(draw_open_zone());
            if (piece(from).is_room()) close_loop(from, from, draft_.pieces().size());
        }
    }

    const DungeonRecipe& recipe_;
    const RoutePlan& plan_;
    double squeeze_;
    Rng& rng_;
    Draft draft_;
    RoomPlacer placer_;
    std::vector<std::vector<std::size_t>> hosts_;  // by zone
    std::vector<int> gate_steps_;                  // roughly how far each gate is from the lift
    std::size_t kept_ = 0;
    int loops_ = 0;
    int row_rooms_ = 0;
    Cell lean_;  // the sum of the rooms' offsets from the middle of the floor
    FloorLayout layout_;
};

}  // namespace

std::optional<FloorLayout> fit_floor(const DungeonRecipe& recipe, const RoutePlan& plan, Cell lift, double squeeze,
                                     Rng& rng) {
    return FloorFitter(recipe, plan, squeeze, rng).fit(lift);
}

}  // namespace deadfall
