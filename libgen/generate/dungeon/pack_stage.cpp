#include <algorithm>
#include <cstdlib>
#include <optional>
#include <tuple>

#include "libgen/dungeon/ducts.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/stages.hpp"

namespace deadfall {
namespace {

constexpr int standing_tries = 8;
// Of a floor's rooms that could hold a pack, the rest are left for vents and their ambushes.
constexpr double most_share_with_packs = 0.6;

// Lightest first.
std::vector<const Monster*> pack_monsters(const Site& site) {
    const std::vector<std::string>& wanted = site.recipe.packs.monsters;
    std::vector<const Monster*> monsters = all_monsters(site.dungeon.monsters);
    std::erase_if(monsters, [&](const Monster* monster) {
        const bool left_out = !wanted.empty() && std::find(wanted.begin(), wanted.end(), monster->name) == wanted.end();
        return left_out || !can_stand(monster->body, site.dungeon);
    });
    std::sort(monsters.begin(), monsters.end(), [](const Monster* a, const Monster* b) {
        return bulk_m3(a->body) != bulk_m3(b->body) ? bulk_m3(a->body) < bulk_m3(b->body) : a->name < b->name;
    });
    return monsters;
}

std::vector<std::uint8_t> rooms_with_monsters(const Site& site) {
    std::vector<std::uint8_t> taken(site.about.size());
    const auto take = [&](Square at) {
        if (const RoomId room = site.rooms.at(at); room.valid()) taken[room.index()] = 1;
    };
    for (const Pack& pack : site.dungeon.packs) take(pack.at);
    for (const Duct& duct : site.dungeon.ducts) {
        if (const auto foot = vent_of(site.dungeon, duct)) take(*foot);
    }
    return taken;
}

// The clear square nearest the middle, of a few drawn.
std::optional<Square> draw_stand(const Site& site, RoomId id, Rng& rng) {
    const Room& room = site.rooms[id];
    const auto off_middle = [&](Square at) { return steps_between(cell_of(at) * 2, room.min + room.max); };
    std::optional<Square> best;
    for (int tried = 0; tried < standing_tries; ++tried) {
        const Square at = draw_one(site.rooms.squares_of(id), rng);
        if ((!best || off_middle(at) < off_middle(*best)) && site.is_clear(at)) best = at;
    }
    return best;
}

void draw_stands(const Site& site, int floor, std::span<const std::uint8_t> taken, std::vector<Square>& stands) {
    Rng rng = site.stream(Stage::Packs, static_cast<std::uint64_t>(floor));
    const std::size_t first = stands.size();
    std::size_t possible = 0;
    for (std::size_t index = site.first_rooms[static_cast<std::size_t>(floor)];
         index < site.first_rooms[static_cast<std::size_t>(floor) + 1]; ++index) {
        const SiteRoom& room = site.about[index];
        if (room.safe || taken[index] != 0 || room.role == nullptr || room.zone == SiteRoom::no_zone) continue;
        if (site.rooms.list[index].square_count <= closet_squares && room.ways <= 1) continue;
        ++possible;
        if (!rng.chance(room.role->pack_chance * site.recipe.packs.frequency)) continue;
        if (const auto at = draw_stand(site, RoomId(index), rng)) stands.push_back(*at);
    }
    const auto most = static_cast<std::size_t>(static_cast<double>(possible) * most_share_with_packs) + 1;
    while (stands.size() - first > most) {
        const auto spare = stands.begin() + static_cast<std::ptrdiff_t>(first + rng.index(stands.size() - first));
        if (site[site.rooms.at(*spare)].place == Place::Goal) continue;
        *spare = stands.back();
        stands.pop_back();
    }
}

struct DrawnPack {
    double bulk_m3 = 0;
    std::size_t order = 0;
    const Monster* leader = nullptr;
    const Monster* follower = nullptr;
    int size = 0;
};

// `progress` runs from 0 at the first pack to 1 at the last.
DrawnPack draw_pack(const PackParams& params, std::span<const Monster* const> monsters, double progress, Rng& rng) {
    const auto strongest = static_cast<int>(monsters.size()) - 1;
    const int leader = std::min(strongest, draw_count(strongest * (0.15 + 0.85 * progress), rng));
    const int follower = rng.between(std::max(0, leader - 3), leader);
    DrawnPack pack{.leader = monsters[static_cast<std::size_t>(leader)],
                   .follower = monsters[static_cast<std::size_t>(follower)],
                   .size = params.size.low + draw_count((params.size.high - params.size.low) * progress, rng)};
    pack.bulk_m3 = bulk_m3(pack.leader->body) + (pack.size - 1) * bulk_m3(pack.follower->body);
    return pack;
}

}  // namespace

double bulk_m3(Body body) { return body.width_m * body.width_m * body.height_m; }

void place_packs(Site& site) {
    Dungeon& dungeon = site.dungeon;
    const std::vector<const Monster*> monsters = pack_monsters(site);
    if (monsters.empty()) return;
    const std::vector<std::uint8_t> taken = rooms_with_monsters(site);
    std::vector<Square> stands;
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) draw_stands(site, floor, taken, stands);
    const auto way = [&](Square at) {
        const SiteRoom& room = site[site.rooms.at(at)];
        return std::tuple(room.place == Place::Goal, std::abs(at.floor - dungeon.start.floor), room.zone, room.steps,
                          at);
    };
    std::sort(stands.begin(), stands.end(), [&](Square a, Square b) { return way(a) < way(b); });

    Rng rng = site.stream(Stage::Packs, dungeon.floors.size());
    std::vector<DrawnPack> packs;
    packs.reserve(stands.size());
    for (std::size_t index = 0; index < stands.size(); ++index) {
        const double progress =
            stands.size() == 1 ? 0.5 : static_cast<double>(index) / static_cast<double>(stands.size() - 1);
        packs.push_back(draw_pack(site.recipe.packs, monsters, progress, rng));
        packs.back().order = index;
    }
    std::sort(packs.begin(), packs.end(), [](const DrawnPack& a, const DrawnPack& b) {
        return std::tie(a.bulk_m3, a.order) < std::tie(b.bulk_m3, b.order);
    });

    const std::size_t first_number = first_free_number(dungeon, "pack");
    dungeon.packs.reserve(dungeon.packs.size() + packs.size());
    for (std::size_t index = 0; index < packs.size(); ++index) {
        const DrawnPack& pack = packs[index];
        Members members{std::vector(static_cast<std::size_t>(pack.size), pack.follower->name),
                        pack.size > 1 && pack.leader == pack.follower};
        members.names.front() = pack.leader->name;
        site.put(stands[index], Thing::Kind::Pack, dungeon.packs.size());
        dungeon.packs.push_back({numbered("pack", first_number + index), stands[index], std::move(members)});
    }
}

}  // namespace deadfall
