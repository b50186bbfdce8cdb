#include "libgen/draw/dungeon/labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/text.hpp"
#include "libgen/draw/dungeon/symbols.hpp"
#include "libgen/dungeon/rooms.hpp"

namespace deadfall::draw {
namespace {

// The share of a box that lies over squares for which `counts` holds.
template <typename Counts>
double share_over(const Backdrop& backdrop, const PixelBox& box, const Counts& counts) {
    const double side = backdrop.square_px;
    double area = 0;
    for (int z = static_cast<int>(box.top / side); z * side < box.bottom; ++z) {
        for (int x = static_cast<int>(box.left / side); x * side < box.right; ++x) {
            if (!counts(Square{x, backdrop.floor, z})) continue;
            const PixelBox part = overlap_of(box, {x * side, z * side, (x + 1) * side, (z + 1) * side});
            area += part.width() * part.height();
        }
    }
    return area / (box.width() * box.height());
}

template <typename Allowed>
PlaceCost only_over(const Backdrop& backdrop, Allowed allowed) {
    return [backdrop, allowed](const PixelBox& box) {
        // The rim of a label's box is blank, and may overhang.
        const double astray = share_over(backdrop, box.grown(-1), [&](Square at) { return !allowed(at); });
        return astray > 0 ? no_place : 0;
    };
}

std::vector<Label> forms_of_name(const Room& room, const RoomName& name, const Rooms& rooms, const Backdrop& backdrop) {
    const double square_px = backdrop.square_px;
    const Cell twice_middle = room.min + room.max;
    const RoomId id = rooms.at(name.at);
    const bool holds_its_middle = rooms.at({twice_middle.x / 2, name.at.floor, twice_middle.z / 2}) == id;
    const Pixel size = Pixel{room.max.x - room.min.x + 1.0, room.max.z - room.min.z + 1.0} * square_px;
    // A label outlives `rooms`, so it knows its own room by its bounds.
    const auto within = [dungeon = backdrop.dungeon, low = room.min, high = room.max](Square at) {
        return is_room(dungeon->tile(at)) && at.x >= low.x && at.x <= high.x && at.z >= low.z && at.z <= high.z;
    };
    const Label inside{.text = name.id,
                       .detail = name.id.find(name.role) == std::string::npos ? name.role : "",
                       .at = holds_its_middle ? Pixel{twice_middle.x + 1.0, twice_middle.z + 1.0} * (square_px / 2)
                                              : Pixel{name.at.x + 0.5, name.at.z + 0.5} * square_px,
                       .font = {square_px >= least_described_square_px ? 14.0 : 11.0},
                       .colour = rgb(0x5e503b),
                       .halo = room_colour,
                       .rank = RoomRank,
                       .reach_px = std::min(std::max(size.x, size.y) / 2, 80.0),
                       .optional = true,
                       .place_cost = only_over(backdrop, within)};
    std::vector<Label> forms{inside};
    if (const std::size_t joint = name.id.find_last_of("_ "); inside.detail.empty() && joint != std::string::npos) {
        Label& folded = forms.emplace_back(inside);
        folded.text = name.id.substr(0, joint);
        folded.detail = name.id.substr(joint + 1);
    }
    Label& outside = forms.emplace_back(inside);
    outside.clearance_px = std::max(1.0, std::min(size.x, size.y) / 2 - square_px);
    outside.reach_px = 3 * square_px;
    outside.colour = rgb(0xc9c1ad);
    outside.halo = no_colour;
    outside.place_cost = backdrop.only_rock();
    return forms;
}

}  // namespace

PlaceCost Backdrop::only_rock() const {
    return only_over(*this, [of = dungeon](Square at) { return !is_open(of->tile(at)); });
}

PlaceCost Backdrop::only_rooms() const {
    return only_over(*this, [of = dungeon](Square at) { return is_room(of->tile(at)); });
}

PlaceCost Backdrop::rather_rock() const {
    // The larger the squares, the less of the plan a tag hides.
    const double worth_straying_px = std::min(60.0, 800 / square_px);
    return [backdrop = *this, worth_straying_px](const PixelBox& box) {
        // A hidden corridor misleads more than the hidden corner of a room.
        constexpr double corridor_weight = 4;
        const auto room = [&](Square at) { return is_room(backdrop.dungeon->tile(at)); };
        const auto corridor = [&](Square at) { return is_open(backdrop.dungeon->tile(at)) && !room(at); };
        return worth_straying_px *
               (share_over(backdrop, box, room) + corridor_weight * share_over(backdrop, box, corridor));
    };
}

std::string members_text(const Members& members) {
    std::map<std::string_view, int> counts;
    for (const std::string& name : members.names) ++counts[name];
    std::vector<std::string> parts;
    for (const auto& [name, count] : counts) parts.push_back(fmt::format("{} × {}", count, name));
    return joined(parts, ", ");
}

void name_rooms(std::span<Plot> plots, const Dungeon& dungeon, double square_px) {
    if (square_px < least_named_square_px || dungeon.rooms.empty()) return;
    const Rooms rooms = find_rooms(dungeon);
    for (const Room& room : rooms.list) {
        if (!room.name.valid()) continue;
        const int floor = room.first.floor;
        plots[static_cast<std::size_t>(floor)].labels.add_first_to_fit(
            forms_of_name(room, dungeon.rooms[room.name.index()], rooms, {&dungeon, floor, square_px}));
    }
}

void name_duct(Plot& plot, const Backdrop& backdrop, const Duct& duct, const Line& line, double width_px) {
    if (backdrop.square_px < least_named_square_px) return;
    std::vector<Label> forms;
    for (const double reach_px : {9.0, 27.0}) {
        for (const std::size_t quarters : {2U, 1U, 3U}) {
            forms.push_back({.text = duct.id,
                             .at = line[line.size() * quarters / 4],
                             .clearance_px = width_px / 2,
                             .font = {11},
                             .colour = duct_colour,
                             .halo = no_colour,
                             .rank = DuctRank,
                             .reach_px = reach_px,
                             .optional = true,
                             .place_cost = backdrop.only_rock()});
        }
    }
    plot.labels.add_first_to_fit(std::move(forms));
}

void name_pack(Plot& plot, const Backdrop& backdrop, const Pack& pack, double mark_px) {
    if (backdrop.square_px < least_named_square_px) return;
    const Label count{.text = fmt::format("×{}", pack.members.names.size()),
                      .at = Pixel{pack.at.x + 0.5, pack.at.z + 0.5} * backdrop.square_px,
                      .clearance_px = mark_px,
                      .font = {11, true},
                      .colour = pack_colour,
                      .halo = room_colour,
                      .rank = PackRank,
                      .reach_px = 0,
                      .optional = true};
    Label in_room = count;
    in_room.place_cost = backdrop.only_rooms();
    std::vector<Label> forms{in_room, count};
    if (backdrop.square_px >= least_described_square_px) {
        Label& members = *forms.insert(forms.begin(), in_room);
        const std::string text = members_text(pack.members);
        const std::size_t comma = text.find(", ");
        members.text = text.substr(0, comma);
        members.detail = comma == std::string::npos ? "" : text.substr(comma + 2);
        members.font.bold = false;
        members.reach_px = 18;
    }
    plot.labels.add_first_to_fit(std::move(forms));
}

}  // namespace deadfall::draw
