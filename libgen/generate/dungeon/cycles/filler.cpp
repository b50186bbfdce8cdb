#include "libgen/generate/dungeon/cycles/filler.hpp"

#include <algorithm>
#include <utility>

#include "libgen/dungeon/disjoint_sets.hpp"
#include "libgen/generate/dungeon/cycles/pattern_layer.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/layout/tunnels.hpp"

namespace deadfall {
namespace {

constexpr int hosts_per_ring = 6;
constexpr int hosts_per_hall = 12;
constexpr int least_row_squares = 7;  // of a corridor that closets line; a room needs two more
constexpr int longest_row_rooms = 6;
constexpr int tries_before_hemmed_in = 2;
constexpr int passes_over_hosts = 3;

class FloorFiller {
public:
    FloorFiller(Excavation& site, const DungeonRecipe& recipe, const FloorPlan& plan, Rng rng)
        : site_(site), flow_(site.flow), plan_(plan), style_(recipe.on(plan.floor)), layer_(site, recipe), rng_(rng) {}

    void run() {
        count_spine();
        lay_rows(0);
        for (int rings = 2 * (plan_.loops - loops_); rings > 0 && loops_ < plan_.loops; --rings) lay_ring();
        for (int halls = plan_.halls - halls_; halls > 0; --halls) lay_hall();
        lay_loops(2);
        for (int pass = 0; pass < passes_over_hosts && rooms_ < plan_.rooms; ++pass) lay_rooms();
        lay_loops(2);
        lay_loops(1);
    }

private:
    [[nodiscard]] bool is_here(FlowRoomId room) const { return flow_[room].floor == plan_.floor; }

    void count_spine() {
        DisjointSets on_foot(flow_.rooms.size());
        for (const FlowLink& link : flow_.links) {
            if (link.by != LinkBy::Corridor || !is_here(link.from) || !is_here(link.to)) continue;
            loops_ += on_foot.joined(link.from.index(), link.to.index()) ? 1 : 0;
            on_foot.join(link.from.index(), link.to.index());
        }
        keep();
    }

    // Counts the rooms and links added since the last call, and offers the rooms as hosts.
    void keep() {
        ways_.resize(flow_.rooms.size());
        for (; kept_rooms_ < flow_.rooms.size(); ++kept_rooms_) {
            const FlowRoomId room(kept_rooms_);
            if (!is_here(room)) continue;
            ++rooms_;
            halls_ += flow_[room].stamps.data() == style_.stamps.halls.data() ? 1 : 0;
            if (!flow_[room].closed) hosts_.push_back(room);
        }
        for (; kept_links_ < flow_.links.size(); ++kept_links_) {
            const FlowLink& link = flow_.links[kept_links_];
            if (link.by == LinkBy::Lift || link.by == LinkBy::Duct) continue;
            for (const FlowRoomId end : {link.from, link.to}) {
                if (!is_here(end) || (end == link.from && site_[FlowLinkId(kept_links_)].is_branch)) continue;
                const int ways = ++ways_[end.index()];
                dead_ends_ += (ways == 1 ? 1 : 0) - (ways == 2 ? 1 : 0);
            }
            if (is_here(link.from) && is_here(link.to)) joined_.emplace_back(std::minmax(link.from, link.to));
        }
    }

    // Of two drawn, the one with fewer ways, so that the floor spreads and does not crowd round a hub.
    FlowRoomId draw_host() {
        const FlowRoomId one = draw_one(hosts_, rng_);
        const FlowRoomId other = draw_one(hosts_, rng_);
        return std::pair(ways_[other.index()], one) < std::pair(ways_[one.index()], other) ? other : one;
    }

    template <typename Adjust>
    bool lay(const Pattern& pattern, FlowRoomId host, double squeeze, Adjust adjust) {
        const Excavation::Checkpoint before = site_.mark();
        const PatternUse use = layer_.add(pattern, host, squeeze, rng_);
        adjust(use);
        if (layer_.dig(use, {.squeeze = squeeze}, rng_)) {
            keep();
            return true;
        }
        site_.undo(before);
        return false;
    }

    // Its share of the rooms that are neither laid nor to be dead ends.
    void lay_ring() {
        const std::vector<Pattern>& rings = plain_patterns().rings;
        const int spare = plan_.rooms - plan_.dead_ends - (rooms_ - dead_ends_);
        if (spare < PlainPatterns::smallest_ring || hosts_.empty()) return;
        const int share =
            draw_count(static_cast<double>(spare) / (plan_.loops - loops_), rng_) - PlainPatterns::smallest_ring;
        const auto size = static_cast<std::size_t>(std::clamp(share, 0, static_cast<int>(rings.size()) - 1));
        const bool wants_hall = rng_.chance(static_cast<double>(plan_.halls - halls_) / (plan_.loops - loops_));
        const std::size_t first_link = flow_.links.size();
        for (int tried = 0; tried < hosts_per_ring; ++tried) {
            const bool is_late = 2 * tried >= hosts_per_ring;
            const auto adjust = [&](const PatternUse& use) {
                if (wants_hall && !is_late) layer_.add_hall(use, rng_);
            };
            if (!lay(rings[is_late ? std::min<std::size_t>(size, 1) : size], draw_host(), tried * 0.08, adjust))
                continue;
            ++loops_;
            return lay_rows(first_link);
        }
    }

    bool lay_room(FlowRoomId host, std::span<const Stamp> stamps, double squeeze) {
        return lay(plain_patterns().step, host, squeeze, [&](const PatternUse& use) {
            flow_[use.way_on()].stamps = stamps;
            flow_[use.way_on()].closed = stamps.data() == style_.stamps.closets.data();
        });
    }

    // For a floor whose loops had no space to take a hall round with them. There is at most one to a loop.
    void lay_hall() {
        if (halls_ >= plan_.loops || rooms_ >= plan_.rooms) return;
        for (int tried = 0; tried < hosts_per_hall && !hosts_.empty(); ++tried) {
            if (lay_room(draw_host(), style_.stamps.halls, tried * 0.06)) return;
        }
    }

    // Copies of one closet in facing pairs along the longer sides of a box, which is the host or a corridor from it.
    void lay_row(FlowRoomId host, SquareBox box, bool is_corridor) {
        const Cell size = box.max - box.min + Cell{1, 1};
        const Side flank = size.z > size.x ? 0 : 1;
        const int length = std::max(size.x, size.z);
        const int spare = std::min(plan_.dead_ends - dead_ends_, plan_.rooms - rooms_);
        if (spare < 2 || length < least_row_squares + (is_corridor ? 0 : 2) || !rng_.chance(style_.rooms.row_chance))
            return;
        const Stamp& stamp = draw_one(style_.stamps.closets, rng_);
        const int pitch = across({stamp.outline.width, stamp.outline.depth}, flank) + 1;
        const int pairs = std::min((length + 1) / pitch, std::min(spare, longest_row_rooms) / 2);
        const Tile door = rng_.chance(style_.corridors.door_chance) ? Tile::Door : Tile::Corridor;
        for (int pair = 0; pair < pairs; ++pair) {
            for (const Side side : {flank, opposite(flank)}) {
                const Port entry{opposite(side), stamp.outline.middle[opposite(side)]};
                const Port exit{side, (length + 1 - pairs * pitch) / 2 + pair * pitch + entry.at};
                const Cell inside =
                    box.min + StampOutline{size.x, size.z}.port_square(side, exit.at) + four_steps[side] * 2;
                const Square corner = on_floor(inside - stamp.outline.port_square(entry.side, entry.at), box.floor);
                if (!(is_corridor || (site_[host].ports[side] >> exit.at & 1U) != 0) ||
                    !site_.rock().fits(stamp, corner))
                    continue;
                const FlowRoomId closet =
                    site_.add(FlowRoom{.floor = box.floor, .zone = flow_[host].zone, .closed = true});
                site_.dig(closet, stamp, corner);
                site_.dig(
                    site_.add(FlowLink{.from = host, .to = closet}),
                    {.is_branch = is_corridor, .exit = exit, .entry = entry, .first_door = door, .last_door = door});
            }
        }
        keep();
    }

    // Lines the long corridors from `first_link` on, and the rooms that they lead to, before anything else takes the
    // space.
    void lay_rows(std::size_t first_link) {
        std::vector<FlowRoomId> lined;
        for (std::size_t index = first_link, end = flow_.links.size(); index < end && style_.rooms.row_chance > 0;
             ++index) {
            const FlowRoomId to = flow_.links[index].to;
            if (!is_here(to) || flow_[to].closed || flow_[to].handmade != nullptr) continue;
            if (flow_.links[index].is_plain() && is_here(flow_.links[index].from)) {
                // A copy, since adding a closet may move the tunnels.
                const std::vector<Square> corners = site_[FlowLinkId(index)].corners;
                for_each_stretch(corners, flow_.links[index].width,
                                 [&](SquareBox box, bool /*is_flight*/) { lay_row(to, box, true); });
            }
            if (std::ranges::count(lined, to) != 0) continue;
            lined.push_back(to);
            const Cell corner = cell_of(site_[to].corner);
            lay_row(to, {plan_.floor, corner, corner + site_[to].size() - Cell{1, 1}}, false);
        }
    }

    // A room added to a dead end leaves their number as it was, and one added anywhere else raises it.
    void lay_rooms() {
        const std::vector<FlowRoomId> all_hosts = hosts_;
        const std::size_t first_new = flow_.rooms.size();
        std::vector<FlowRoomId> open_ends;
        std::ranges::copy_if(hosts_, std::back_inserter(open_ends),
                             [&](FlowRoomId host) { return ways_[host.index()] == 1; });
        while (rooms_ < plan_.rooms && !hosts_.empty()) {
            const bool lengthens = dead_ends_ >= plan_.dead_ends && !open_ends.empty();
            if (lengthens) std::swap(open_ends[rng_.index(open_ends.size())], open_ends.back());
            const FlowRoomId host = lengthens ? open_ends.back() : draw_host();
            if (lengthens) open_ends.pop_back();
            // A closet leads nowhere, so it may not take the last place for a dead end while rooms are still to come.
            const bool may_end = dead_ends_ + 1 < plan_.dead_ends || rooms_ + 1 == plan_.rooms;
            // Nor may closets close off the last hosts of a floor that has far to grow.
            const bool may_close = 2 * std::ssize(hosts_) >= plan_.rooms - rooms_;
            const bool closet = may_end && may_close && rng_.chance(style_.rooms.closet_chance);
            bool is_laid = false;
            for (int tried = 0; tried < tries_before_hemmed_in && !is_laid; ++tried) {
                is_laid = lay_room(host, closet ? style_.stamps.closets : style_.stamps.rooms, tried * 0.5);
            }
            if (is_laid && !closet) open_ends.emplace_back(flow_.rooms.size() - 1);
            // A host with no space round it is set aside, so the work goes to where the floor can still grow.
            if (!is_laid) std::erase(hosts_, host);
        }
        hosts_ = all_hosts;
        for (std::size_t index = first_new; index < flow_.rooms.size(); ++index) {
            if (!flow_.rooms[index].closed) hosts_.emplace_back(index);
        }
    }

    bool join(FlowRoomId from, FlowRoomId to) {
        const int longest = longest_join(style_.corridors);
        if (from == to || flow_[from].zone != flow_[to].zone || gap_between(site_[from], site_[to]) > longest)
            return false;
        const FlowLink link{.from = from, .to = to, .width = style_.corridors.width};
        if (std::ranges::count(joined_, std::pair<FlowRoomId, FlowRoomId>(std::minmax(from, to))) != 0) return false;
        if (!route_directly(site_, link, longest, tunnel_)) return false;
        tunnel_.first_door = tunnel_.last_door =
            rng_.chance(style_.corridors.door_chance) ? Tile::Door : Tile::Corridor;
        site_.dig(site_.add(link), tunnel_);
        keep();
        return true;
    }

    // Joins rooms that lie near each other and have at least that many ways, so that dead ends are the last to go.
    void lay_loops(int least_ways) {
        if (loops_ >= plan_.loops) return;
        std::vector<FlowRoomId> rooms;
        std::ranges::copy_if(hosts_, std::back_inserter(rooms),
                             [&](FlowRoomId host) { return ways_[host.index()] >= least_ways; });
        rng_.shuffle(rooms);
        for (auto from = rooms.begin(); from != rooms.end() && loops_ < plan_.loops; ++from) {
            loops_ += std::any_of(from + 1, rooms.end(), [&](FlowRoomId to) { return join(*from, to); }) ? 1 : 0;
        }
    }

    Excavation& site_;
    Flow& flow_;
    const FloorPlan& plan_;
    const FloorRecipe& style_;
    PatternLayer layer_;
    Rng rng_;
    std::vector<FlowRoomId> hosts_;
    std::vector<int> ways_;                                  // by room, for those of this floor
    std::vector<std::pair<FlowRoomId, FlowRoomId>> joined_;  // by a link, the lower id first
    std::size_t kept_rooms_ = 0;
    std::size_t kept_links_ = 0;
    int rooms_ = 0;
    int dead_ends_ = 0;
    int loops_ = 0;
    int halls_ = 0;
    Tunnel tunnel_;
};

}  // namespace

void fill_floor(Excavation& site, const DungeonRecipe& recipe, const FloorPlan& plan, Rng rng) {
    FloorFiller(site, recipe, plan, rng).run();
}

}  // namespace deadfall
