#include "libgen/generate/dungeon/layout/digger.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/layout/tunnels.hpp"

namespace deadfall {
namespace {

constexpr double squeeze_per_round = 0.12;
constexpr double tightest_squeeze = 0.95;
constexpr CountRange avenue_length{9, 13};
constexpr double lining_up_chance = 0.8;
constexpr int both_doors = 2;  // the squares of a gap that are not corridor
constexpr int searched_candidates = 3;
// A port counts as open with this many free squares in front of its door.
constexpr int clearance_squares = 3;
// In half squares of corridor.
constexpr int bend_cost = 8;

int draw_port(std::uint64_t ports, Rng& rng) {
    return nearest_port(ports, rng.between(std::countr_zero(ports), static_cast<int>(std::bit_width(ports)) - 1));
}

int open_ports(const RockMap& rock, const DugRoom& room, int enough) {
    int open = 0;
    for (Side side = 0; side < 4; ++side) {
        for (std::uint64_t ports = room.ports[side]; ports != 0 && open < enough; ports &= ports - 1) {
            const Port port{side, std::countr_zero(ports)};
            int out = 0;
            while (out < clearance_squares && rock.is_free(room.at(port, 2 + out))) ++out;
            if (out < clearance_squares) continue;
            ++open;
            ports &= ~(std::uint64_t{6} << port.at);
        }
    }
    return open;
}

}  // namespace

bool Digger::dig(const FlowPart& part, const DigEffort& effort, Rng& rng) {
    part_ = part;
    effort_ = effort;
    rng_ = &rng;
    cells_.resize(site_.flow.rooms.size());
    order_.clear();
    for (const SketchedRoom& sketched : part.rooms) {
        cells_[sketched.room.index()] = sketched.cell;
        if (!site_[sketched.room].is_dug()) order_.push_back(sketched.room);
    }
    const Excavation::Checkpoint before = site_.mark();
    const auto give_up = [&] {
        site_.undo(before);
        return false;
    };
    for (std::size_t nth = 0; nth < part.link_count; ++nth) {
        const FlowLinkId id(part.first_link.index() + nth);
        const FlowLink& link = site_.flow[id];
        stuck_ = link.to;
        if (site_[id].is_dug || !site_[link.from].is_dug() || !site_[link.to].is_dug()) continue;
        if (!dig_link(id, effort.searches)) return give_up();
    }
    marks_.resize(order_.size());
    std::size_t furthest = 0;
    std::size_t failures_there = 0;
    for (std::size_t next = 0, backtracks = 0; next < order_.size();) {
        marks_[next] = site_.mark();
        if (dig_room(order_[next])) {
            ++next;
            continue;
        }
        if (next >= furthest) {
            failures_there = next > furthest ? 0 : failures_there;
            furthest = next;
            stuck_ = order_[next];
        }
        if (next == 0 || ++backtracks > static_cast<std::size_t>(effort.backtracks)) return give_up();
        // The longer one room holds things up, the further back the cause is likely to lie.
        next -= 1 + rng.index(std::min(next, 2 * ++failures_there));
        site_.undo(marks_[next]);
    }
    return true;
}

void Digger::find_links(FlowRoomId room) {
    links_.clear();
    target_ = {};
    const auto rank = [&](FlowLinkId id) {
        const FlowLink& link = site_.flow[id];
        if (link.by == LinkBy::Lift) return 0;
        return site_.flow[link.from].floor != site_.flow[link.to].floor ? 1 : 2;
    };
    for (std::size_t nth = 0; nth < part_.link_count; ++nth) {
        const FlowLinkId id(part_.first_link.index() + nth);
        const FlowLink& link = site_.flow[id];
        if (!link.touches(room) || !site_[link.other_than(room)].is_dug()) continue;
        links_.push_back(id);
        if (rank(id) < rank(links_.front())) std::swap(links_.front(), links_.back());
        const FlowRoomId other = link.other_than(room);
        target_ = target_ + site_[other].centre() + (cells_[room.index()] - cells_[other.index()]) * effort_.pitch;
    }
    if (effort_.origin) target_ = target_ + *effort_.origin + cells_[room.index()] * effort_.pitch;
    const int votes = std::max(1, static_cast<int>(links_.size()) + (effort_.origin ? 1 : 0));
    target_ = {target_.x / votes, target_.z / votes};
}

bool Digger::dig_room(FlowRoomId room) {
    find_links(room);
    if (links_.empty()) return dig_first_room(room);
    const auto by_cost = [](const RoomCandidate& a, const RoomCandidate& b) { return a.cost < b.cost; };
    candidates_.clear();
    for (int round = 0; round < effort_.rounds; ++round) {
        const std::ptrdiff_t first = std::ssize(candidates_);
        for (int choice = 0; choice < effort_.choices; ++choice) {
            std::optional<RoomCandidate> candidate = draw_candidate(room, round);
            if (!candidate || !site_.rock().fits(*candidate->stamp, candidate->corner)) continue;
            candidate->cost = cost_of(*candidate);
            candidates_.insert(std::upper_bound(candidates_.begin() + first, candidates_.end(), *candidate, by_cost),
                               *candidate);
        }
        for (auto candidate = candidates_.begin() + first; candidate != candidates_.end(); ++candidate) {
            if (commit(room, *candidate, false)) return true;
        }
    }
    if (!effort_.searches) return false;
    std::ranges::stable_sort(candidates_, by_cost);
    candidates_.resize(std::min<std::size_t>(candidates_.size(), searched_candidates));
    return std::ranges::any_of(candidates_,
                               [&](const RoomCandidate& candidate) { return commit(room, candidate, true); });
}

bool Digger::dig_first_room(FlowRoomId room) {
    for (int round = 0; round < effort_.rounds; ++round) {
        const Stamp& stamp = draw_stamp(room, std::min(tightest_squeeze, effort_.squeeze + round * squeeze_per_round));
        const Cell size{stamp.outline.width, stamp.outline.depth};
        const Cell last = site_.rock().size() - size - Cell{1, 1};
        const Square corner{std::max(1, std::min(target_.x - size.x / 2, last.x)), site_.flow[room].floor,
                            std::max(1, std::min(target_.z - size.z / 2, last.z))};
        if (!site_.rock().fits(stamp, corner)) continue;
        site_.dig(room, stamp, corner);
        return true;
    }
    return false;
}

const Stamp& Digger::draw_stamp(FlowRoomId id, double squeeze) {
    const FlowRoom& room = site_.flow[id];
    // The shapes of a hand-made room are its eight turns, all of one size.
    const double share = rng_->unit() * (room.handmade == nullptr ? 1 - squeeze : 1);
    return room.stamps[static_cast<std::size_t>(share * static_cast<double>(room.stamps.size()))];
}

// The squares from one room's wall to the other's, doors included.
int Digger::draw_gap(const FlowLink& link, double squeeze) {
    const CorridorParams& style = recipe_.on(site_.flow[link.to].floor).corridors;
    if (link.by == LinkBy::Drop) return rng_->between(2, 3);
    if (const int climbs = std::abs(site_.flow[link.from].floor - site_.flow[link.to].floor); climbs > 0) {
        const int each = climb_squares(site_, link) + 2 * landing_squares(link);
        return both_doors + 1 + climbs * each + rng_->between(0, 1);
    }
    if (link.by == LinkBy::Duct) return rng_->between(3, 6);
    // A secret door with a corridor behind it would give itself away from the other side.
    if (link.door == DoorKind::Secret && rng_->chance(lining_up_chance)) return 1;
    if (!link.avenue && rng_->chance(style.direct_chance + squeeze * squeeze / 2)) return 1;
    const CountRange range = link.avenue ? avenue_length : style.length;
    const int drawn = rng_->between(range.low, range.high);
    return both_doors + drawn - static_cast<int>((drawn - range.low) * squeeze);
}

std::optional<Side> Digger::draw_side(const DugRoom& host, Cell towards, bool strays) {
    auto side = static_cast<Side>(rng_->index(4));
    if (!strays && towards != Cell{}) {
        const bool by_x = rng_->between(1, std::abs(towards.x) + std::abs(towards.z)) <= std::abs(towards.x);
        side = by_x ? (towards.x > 0 ? 0 : 2) : (towards.z > 0 ? 1 : 3);
    }
    for (Side turn = 0; turn < 4; ++turn) {
        if (host.ports[(side + turn) % 4] != 0) return (side + turn) % 4;
    }
    return std::nullopt;
}

std::optional<Digger::RoomCandidate> Digger::draw_candidate(FlowRoomId room, int round) {
    const double squeeze = std::min(tightest_squeeze, effort_.squeeze + round * squeeze_per_round);
    const int floor = site_.flow[room].floor;
    const FloorRecipe& style = recipe_.on(floor);
    // Any of several links on the level will do to place the room from.
    const FlowLink& leading = site_.flow[links_.front()];
    if (round > 0 && links_.size() > 1 && site_[leading.other_than(room)].corner.floor == floor) {
        std::swap(links_.front(), links_[rng_->index(links_.size())]);
    }
    const FlowLink& link = site_.flow[links_.front()];
    const DugRoom& host = site_[link.other_than(room)];
    RoomCandidate candidate{.stamp = &draw_stamp(room, squeeze), .link = links_.front()};
    const StampOutline& outline = candidate.stamp->outline;
    if (link.by == LinkBy::Lift) {
        candidate.corner = on_floor(cell_of(host.heart()) - candidate.stamp->heart, floor);
        return meets_another_lift(link.other_than(room)) ? std::nullopt : std::optional(candidate);
    }

    const Cell towards = cells_[room.index()] - cells_[link.other_than(room).index()];
    const bool strays = 2 * round >= effort_.rounds && rng_->chance(0.5);
    const std::optional<Side> side = draw_side(host, towards, strays);
    if (!side) return std::nullopt;
    const bool centred = round < 3 && rng_->chance(style.rooms.symmetry);
    const std::uint64_t exits = host.ports[*side];
    candidate.host_port = {*side,
                           centred ? nearest_port(exits, host.stamp->outline.middle[*side]) : draw_port(exits, *rng_)};

    // The corridor runs `gap` squares on and `aside` squares across, and may end either way.
    int gap = draw_gap(link, squeeze);
    int aside = 0;
    Side turn = (*side + (rng_->chance(0.5) ? 1 : 3)) % 4;
    Side arrival = *side;
    const bool is_level = host.corner.floor == floor;
    const Cell to_target = target_ - cell_of(host.at(candidate.host_port));
    if (is_level && across(towards, *side) != 0 && rng_->chance(0.6)) {
        if (along(towards, turn) < 0) turn = opposite(turn);
        gap = std::clamp(along(to_target, *side), 2, effort_.longest);
        aside = rng_->between(0, 2);
        arrival = turn;
    } else if (is_level && !link.avenue && gap >= both_doors + 3 && rng_->chance(style.corridors.bend_chance)) {
        aside = rng_->between(2, 3);
        if (links_.size() == 1 && rng_->chance(0.3)) arrival = turn;
    }
    const std::uint64_t entries = outline.ports[opposite(arrival)];
    if (entries == 0) return std::nullopt;
    candidate.own_port = {opposite(arrival), centred ? outline.middle[opposite(arrival)] : draw_port(entries, *rng_)};
    const Cell own_square = outline.port_square(candidate.own_port.side, candidate.own_port.at);

    // In line with a second neighbour, the corridor to that one is straight too.
    if (is_level && (links_.size() > 1 || effort_.origin) && rng_->chance(lining_up_chance)) {
        const Cell mark = links_.size() > 1 ? site_[site_.flow[links_[1]].other_than(room)].centre() : target_;
        const int to_middle = along(Cell{outline.width / 2, outline.depth / 2} - own_square, *side);
        const int in_line =
            along(mark - cell_of(host.at(candidate.host_port)), *side) - to_middle - (arrival == *side ? 1 : 0);
        const bool is_beside = links_.size() == 1 || std::abs(along(mark - target_, *side)) < effort_.pitch / 2 + 2;
        if (is_beside && in_line <= effort_.longest) gap = in_line > both_doors ? in_line : (arrival == *side ? 1 : 2);
        if (gap == 1) aside = 0;
    }
    const Cell entry = cell_of(host.at(candidate.host_port, gap)) + four_steps[turn] * aside +
                       four_steps[arrival] * (arrival == *side ? 1 : 2);
    candidate.corner = on_floor(entry - own_square, floor);
    candidate.cost =
        aside > 0 || arrival != *side ? static_cast<int>(bend_cost * (1 - style.corridors.bend_chance)) : 0;
    return candidate;
}

int Digger::cost_of(const RoomCandidate& candidate) const {
    if (effort_.choices == 1 && !effort_.searches) return 0;
    const DugRoom room{candidate.stamp, candidate.corner};
    int cost = candidate.cost + 2 * steps_between(room.centre(), target_);
    for (const FlowLinkId id : links_) {
        const FlowLink& link = site_.flow[id];
        const DugRoom& other = site_[site_[link.from].is_dug() ? link.from : link.to];
        const Cell apart = other.centre() - room.centre();
        cost += 2 * gap_between(room, other);
        if (id != candidate.link) cost += std::min(bend_cost, 2 * std::min(std::abs(apart.x), std::abs(apart.z)));
    }
    return cost;
}

// Two lifts on the same square of neighbouring floors would be one.
bool Digger::meets_another_lift(FlowRoomId host) const {
    const auto is_lift = [&](std::size_t index) {
        return site_.flow.links[index].by == LinkBy::Lift && site_[FlowLinkId(index)].is_dug;
    };
    bool meets = false;
    for (std::size_t index = 0; index < site_.flow.links.size(); ++index) {
        if (!is_lift(index)) continue;
        if (site_.flow.links[index].touches(host)) return false;  // the shaft was checked when it was begun
        meets |= cell_of(site_[site_.flow.links[index].from].heart()) == cell_of(site_[host].heart());
    }
    return meets;
}

bool Digger::commit(FlowRoomId room, const RoomCandidate& candidate, bool searches) {
    const Excavation::Checkpoint before = site_.mark();
    site_.dig(room, *candidate.stamp, candidate.corner);
    const FlowLink& first = site_.flow[candidate.link];
    tunnel_.exit = first.to == room ? candidate.host_port : candidate.own_port;
    tunnel_.entry = first.to == room ? candidate.own_port : candidate.host_port;
    if (first.by != LinkBy::Lift && route_between_ports(site_, first, tunnel_)) finish_link(candidate.link);
    const bool is_joined =
        std::ranges::all_of(links_, [&](FlowLinkId id) { return site_[id].is_dug || dig_link(id, searches); });
    if (is_joined && !(effort_.origin && walls_in_a_room())) return true;
    site_.undo(before);
    return false;
}

bool Digger::dig_link(FlowLinkId id, bool searches) {
    const FlowLink& link = site_.flow[id];
    if (link.by == LinkBy::Lift) {
        if (cell_of(site_[link.from].heart()) != cell_of(site_[link.to].heart())) return false;
        site_.dig(id, {});
        return true;
    }
    // A link that the sketch has long may be as much longer.
    const int cells = steps_between(cells_[link.from.index()], cells_[link.to.index()]);
    const int climbs = std::abs(site_.flow[link.from].floor - site_.flow[link.to].floor);
    const int longest = effort_.longest + (std::max(0, cells - 1) + climbs) * effort_.pitch;
    if (!route_directly(site_, link, longest, tunnel_) &&
        !(searches && search_for_route(site_, link, 2 * longest, effort_.may_cross, tunnel_))) {
        return false;
    }
    finish_link(id);
    return true;
}

void Digger::finish_link(FlowLinkId id) {
    const double door_chance = recipe_.on(site_.flow[site_.flow[id].to].floor).corridors.door_chance;
    tunnel_.last_door = rng_->chance(door_chance) ? Tile::Door : Tile::Corridor;
    tunnel_.first_door = site_.flow[id].is_gated() ? Tile::Door : tunnel_.last_door;
    site_.dig(id, tunnel_);
}

// Whether some room now has fewer open ports than links still to be dug.
bool Digger::walls_in_a_room() const {
    std::vector<int> to_come(site_.flow.rooms.size());
    for (std::size_t nth = 0; nth < part_.link_count; ++nth) {
        const FlowLinkId id(part_.first_link.index() + nth);
        const FlowLink& link = site_.flow[id];
        if (site_[id].is_dug || link.by == LinkBy::Lift) continue;
        ++to_come[link.from.index()];
        if (link.by != LinkBy::Drop) ++to_come[link.to.index()];
    }
    return std::ranges::any_of(part_.rooms, [&](const SketchedRoom& sketched) {
        const int wanted = to_come[sketched.room.index()];
        return wanted > 0 && site_[sketched.room].is_dug() &&
               open_ports(site_.rock(), site_[sketched.room], wanted) < wanted;
    });
}

}  // namespace deadfall
