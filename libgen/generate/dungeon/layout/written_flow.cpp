#include "libgen/generate/dungeon/layout/written_flow.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/stairs.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/flow/flow_reader.hpp"
#include "libgen/generate/dungeon/layout/digger.hpp"

namespace deadfall {
namespace {

constexpr int flow_attempts = 24;
constexpr int layouts_compared = 3;
// Sketching goes on for longer while the best has crossings or long links. Each count is for a flow of 60 rooms or
// fewer, and falls with more.
constexpr int sketches_while_easy = 2;
constexpr int sketches_while_strained = 20;
constexpr int sketches_while_crossed = 40;
constexpr int rooms_for_all_sketches = 60;
constexpr int flow_beam_width = 48;  // many narrow searches find a better sketch than a few wide ones
// Until this attempt, a flow that was sketched without crossings keeps to its own floors.
constexpr int first_crossing_attempt = 8;
constexpr int most_ordinary_ways = 4;
constexpr int margin_squares = 2;  // round a dungeon whose size is to fit

std::span<const Stamp> hub_for(int ways) {
    static const std::vector<Stamp> hubs = [] {
        std::vector<Stamp> made;
        for (int each = 0; each <= most_links_of_a_room; ++each)
            made.push_back(hub_stamp(std::max(each, most_ordinary_ways)));
        return made;
    }();
    return {&hubs[static_cast<std::size_t>(ways)], 1};
}

struct DugFlow {
    Excavation site;
    Sketch sketch;
    DigEffort effort;
    int cost = 0;  // of its corridors, its sprawl and any floor that it adds
};

class FlowLayer {
public:
    FlowLayer(const DungeonRecipe& recipe, const Flow& flow)
        : recipe_(recipe),
          flow_(flow),
          neighbours_(flow.neighbours()),
          floors_(recipe.known_floors()),
          stuck_(flow.rooms.size()) {}

    DugFlow lay_out(Rng& rng) {
        std::optional<DugFlow> best;
        Sketch sketch;
        for (int attempt = 0, laid = 0; attempt < flow_attempts && laid < layouts_compared; ++attempt) {
            // Once there is a layout, the rest only have to better it, so they are not given more space.
            const int failures = best ? std::min(attempt - laid, 3) : attempt;
            if (attempt == 0 || (!best && attempt % 4 == 0)) sketch = best_sketch(failures, rng);
            std::optional<DugFlow> made = dig(sketch, failures, best && best->effort.may_cross, rng);
            if (best || made) ++laid;
            if (made && (!best || made->cost < best->cost)) best = std::move(made);
        }
        if (!best) refuse();
        return std::move(*best);
    }

    [[nodiscard]] int floors() const { return floors_; }

private:
    [[nodiscard]] bool fits_to_flow() const { return recipe_.width == DungeonRecipe::fit; }
    [[nodiscard]] int pitch(int failures) const {
        return recipe_.on(flow_[flow_.start].floor).pitch() - 1 + failures / 2;
    }

    Sketch best_sketch(int failures, Rng& rng) const {
        SketchWish wish{.beam_width = flow_beam_width};
        const Cell size =
            fits_to_flow() ? Cell{1, 1} * limits::dungeon_side_squares : Cell{recipe_.width, recipe_.depth};
        const int cell = std::max(recipe_.on(0).rooms.side.low + 2, pitch(0) - failures / 2);
        wish.most_cells = {std::max(1, size.x / cell), std::max(1, size.z / cell)};
        Sketch best;
        const auto most_sketches = [&] {
            const int most = best.crossings > 0 ? sketches_while_crossed
                                                : (best.strain > 0 ? sketches_while_strained : sketches_while_easy);
            return std::max(1, most * rooms_for_all_sketches /
                                   std::max(rooms_for_all_sketches, static_cast<int>(flow_.rooms.size())));
        };
        for (int nth = 0; nth < most_sketches(); ++nth) {
            wish.early_branch = draw_one(std::array<std::size_t, 4>{0, 1, 4, most_flow_rooms}, rng);
            // A room with many links is the likeliest to lie in the middle.
            const FlowRoomId one(rng.index(flow_.rooms.size()));
            const FlowRoomId other(rng.index(flow_.rooms.size()));
            wish.first = neighbours_[one.index()].size() >= neighbours_[other.index()].size() ? one : other;
            Sketch sketch = sketch_flow(flow_, wish, rng);
            if (nth == 0 || std::pair(sketch.crossings, sketch.cost) < std::pair(best.crossings, best.cost))
                best = std::move(sketch);
        }
        return best;
    }

    [[nodiscard]] std::span<const Stamp> draw_stamps(FlowRoomId id, int failures, Rng& rng) const {
        const FlowRoom& room = flow_[id];
        if (room.handmade != nullptr) return room.handmade->stamps;
        const FloorRecipe& style = recipe_.on(room.floor);
        const int ways = static_cast<int>(neighbours_[id.index()].size());
        const int things =
            static_cast<int>(room.keys.size() + room.levers.size()) + (id == flow_.start || id == flow_.goal ? 1 : 0);
        if (ways > most_ordinary_ways || things > 2) return hub_for(ways);
        const Role* role = style.find_role(room.role);
        const bool is_walked_into = std::ranges::none_of(
            flow_.links, [&](const FlowLink& link) { return link.touches(id) && link.by != LinkBy::Corridor; });
        const bool may_be_closet = ways == 1 && things == 0 && is_walked_into;
        if (may_be_closet &&
            (role != nullptr ? role->place == RoomPlace::Closet : rng.chance(style.rooms.closet_chance / 2))) {
            return style.stamps.closets;
        }
        // Halls that nobody asked for by name give way as soon as space is short.
        const bool is_grand =
            failures < 2 && ways <= 2 &&
            rng.chance(id == flow_.goal ? style.rooms.halls : style.rooms.halls / style.rooms.per_floor / 2);
        if (role != nullptr && role->place != RoomPlace::Goal ? role->place == RoomPlace::Hall : is_grand)
            return style.stamps.halls;
        const std::span<const Stamp> rooms = style.stamps.rooms;
        return ways == most_ordinary_ways || id == flow_.goal ? rooms.subspan(rooms.size() / 2) : rooms;
    }

    std::optional<DugFlow> dig(const Sketch& sketch, int failures, bool crossed_before, Rng& rng) {
        Cell min;
        Cell max;
        for (const SketchedRoom& room : sketch.rooms) {
            min = {std::min(min.x, room.cell.x), std::min(min.z, room.cell.z)};
            max = {std::max(max.x, room.cell.x), std::max(max.z, room.cell.z)};
        }
        const Cell cells = max - min + Cell{1, 1};
        DigEffort effort{.choices = 16,
                         .backtracks = 20 + static_cast<int>(flow_.rooms.size()),
                         .searches = true,
                         .may_cross = crossed_before || failures >= (sketch.crossings > 0 ? 1 : first_crossing_attempt),
                         .pitch = pitch(failures)};
        effort.longest = effort.pitch + 2 + failures;
        Cell size{recipe_.width, recipe_.depth};
        if (fits_to_flow()) {
            const auto side = [&](int count) {
                return std::min(limits::dungeon_side_squares, (count + 4) * effort.pitch + 2 * widest_stamp_squares);
            };
            size = {side(cells.x), side(cells.z)};
        }
        effort.pitch = std::max(1, std::min({effort.pitch, size.x / cells.x, size.z / cells.z}));
        effort.squeeze = effort.pitch < pitch(failures) ? std::min(0.9, 0.15 * failures) : 0;
        effort.origin =
            Cell{(size.x - (max.x + min.x) * effort.pitch) / 2, (size.z - (max.z + min.z) * effort.pitch) / 2};

        const bool adds_floor =
            effort.may_cross && recipe_.floors == DungeonRecipe::fit && floors_ < limits::dungeon_floors;
        DugFlow attempt{
            {size, floors_ + (adds_floor ? 1 : 0), least_flight_squares(recipe_.square_m, recipe_.storey_m)},
            sketch,
            effort};
        Excavation& site = attempt.site;
        if (fits_to_flow()) site.confine(Cell{1, 1} * margin_squares, size - Cell{1, 1} * (margin_squares + 1));
        site.flow = {.used_up = flow_.used_up, .start = flow_.start, .goal = flow_.goal};
        for (const FlowRoom& room : flow_.rooms) {
            const FlowRoomId id = site.add(room);
            site.flow[id].stamps = draw_stamps(id, failures, rng);
        }
        for (FlowLink link : flow_.links) {
            link.width = link.by == LinkBy::Corridor ? recipe_.on(flow_[link.to].floor).corridors.width : 1;
            site.add(std::move(link));
        }
        Digger digger(site, recipe_);
        if (!digger.dig({sketch.rooms, FlowLinkId(0), flow_.links.size()}, effort, rng)) {
            ++stuck_[digger.stuck().valid() ? digger.stuck().index() : 0];
            return std::nullopt;
        }
        attempt.cost = cost_of(site);
        return attempt;
    }

    [[nodiscard]] int cost_of(const Excavation& site) const {
        const SquareBox bounds = site.bounds();
        int cost = steps_between(bounds.min, bounds.max) * 2 + (bounds.floor >= floors_ ? 1000 : 0);
        for (std::size_t index = 0; index < flow_.links.size(); ++index) {
            const std::vector<Square>& corners = site[FlowLinkId(index)].corners;
            for (std::size_t next = 1; next < corners.size(); ++next)
                cost += 2 + steps_between(cell_of(corners[next - 1]), cell_of(corners[next]));
        }
        return cost;
    }

    [[noreturn]] void refuse() const {
        const FlowRoomId room(static_cast<std::size_t>(std::ranges::max_element(stuck_) - stuck_.begin()));
        std::vector<std::string> others;
        for (const FlowRoomId other : neighbours_[room.index()]) {
            if (std::ranges::count(others, ticked(flow_[other].id)) == 0) others.push_back(ticked(flow_[other].id));
        }
        const bool is_free = fits_to_flow() && recipe_.floors == DungeonRecipe::fit;
        throw Error(fmt::format("the flow's room {} found no place{}{} in {} attempts", ticked(flow_[room].id),
                                others.empty() ? "" : " that joins it to ", listed(others, "and"), flow_attempts),
                    is_free ? "try another seed, or give these rooms fewer links or more door places"
                            : R"(set `size` and `floors` to "fit", or raise them)");
    }

    const DungeonRecipe& recipe_;
    const Flow& flow_;
    std::vector<std::vector<FlowRoomId>> neighbours_;
    int floors_;
    std::vector<int> stuck_;  // by room: the attempts that ended there
};

// Digs anew the floor's rooms that no tunnel ties to another floor.
void dig_floor_again(DugFlow& laid, const DungeonRecipe& recipe, int floor, Rng rng) {
    const Flow& flow = laid.site.flow;
    std::vector<FlowRoomId> rooms;
    for (std::size_t index = 0; index < flow.rooms.size(); ++index) {
        if (flow.rooms[index].floor == floor) rooms.emplace_back(index);
    }
    for (std::size_t index = 0; index < flow.links.size(); ++index) {
        const FlowLink& link = flow.links[index];
        const bool stays =
            flow[link.from].floor == flow[link.to].floor &&
            std::ranges::all_of(laid.site[FlowLinkId(index)].corners, [&](Square at) { return at.floor == floor; });
        if (!stays) std::erase_if(rooms, [&](FlowRoomId room) { return link.touches(room); });
    }
    DigEffort effort = laid.effort;
    effort.may_cross = false;
    // Each failure leaves more of the rooms where they were, so this ends.
    for (; !rooms.empty(); rooms.pop_back()) {
        Excavation site = laid.site;
        site.fill_in(rooms);
        if (!Digger(site, recipe).dig({laid.sketch.rooms, FlowLinkId(0), flow.links.size()}, effort, rng)) continue;
        laid.site = std::move(site);
        return;
    }
}

}  // namespace

BareDungeon lay_out_written_flow(const DungeonRecipe& recipe, std::uint64_t seed) {
    FlowLayer layer(recipe, recipe.flow.value());
    // With one floor there is nothing to leave where it is.
    const bool has_one_floor = layer.floors() == 1;
    Rng rng(seed, "flow", has_one_floor ? static_cast<std::uint64_t>(recipe.layout_rerolls.front()) : 0);
    DugFlow laid = layer.lay_out(rng);
    SquareBox frame = laid.site.bounds();
    frame.floor = std::max(frame.floor, layer.floors() - 1);
    if (recipe.width == DungeonRecipe::fit) {
        laid.site.confine(frame.min, frame.max);
        frame.min = frame.min - Cell{1, 1} * margin_squares;
        frame.max = frame.max + Cell{1, 1} * margin_squares;
    } else {
        frame.min = {};
        frame.max = {recipe.width - 1, recipe.depth - 1};
    }
    for (int floor = 0; floor < layer.floors() && !has_one_floor; ++floor) {
        const auto reroll = static_cast<std::uint64_t>(recipe.layout_rerolls[static_cast<std::size_t>(floor)]);
        if (reroll > 0)
            dig_floor_again(laid, recipe, floor, Rng(seed, "layout", static_cast<std::uint64_t>(floor)).fork(reroll));
    }
    return carve(laid.site, recipe, frame);
}

}  // namespace deadfall
