#include <algorithm>
#include <cstdlib>
#include <optional>
#include <tuple>

#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/plan.hpp"
#include "libgen/dungeon/walk/obstacles.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/stages.hpp"

namespace deadfall {
namespace {

constexpr int standing_tries = 8;
// Of a floor's rooms that could hold a pack, the rest are left for vents and their ambushes.
constexpr double most_share_with_packs = 0.6;
// A follower stands a little way off its leader, and so needs a square that is this much wider than it is.
constexpr double follower_margin_m = 0.15;
// Even the first pack may be led by a monster this far up the bestiary.
constexpr double least_leader_share = 0.15;

// The least threat first.
using Candidates = std::vector<const BestiaryEntry*>;

void find_candidates(const DungeonSite& site, RoomId room, Candidates& monsters) {
    const std::vector<std::string>& wanted = site.recipe_of(room).packs.monsters;
    monsters.clear();
    for (const BestiaryEntry& entry : site.recipe.bestiary) {
        if (!site.recipe.has_space_for(entry.body) || !site.suits(room, entry.depth, entry.haunts)) continue;
        if (wanted.empty() || std::ranges::count(wanted, entry.name) != 0) monsters.push_back(&entry);
    }
}

std::vector<std::uint8_t> rooms_with_monsters(const DungeonSite& site) {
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

// How many members are sure of a place: one on each free square that is in plain sight of the pack's own.
int places_round(const DungeonSite& site, Square at) {
    const auto is_free = [&](Cell step) {
        return is_room(site.dungeon.tile(at + step)) && !site.is_kept(at + step, kept_for::thing);
    };
    int places = 1;
    for (const Cell step : eight_steps) {
        places +=
            is_free(step) && (step.x == 0 || step.z == 0 || (is_free({step.x, 0}) && is_free({0, step.z}))) ? 1 : 0;
    }
    return places;
}

// The clear square nearest the middle with places for that many, of a few drawn or with no `rng` of all.
std::optional<Square> find_stand(const DungeonSite& site, RoomId id, int members, Rng* rng) {
    const Room& room = site.rooms[id];
    const std::span<const Square> squares = site.rooms.squares_of(id);
    const auto off_middle = [&](Square at) { return steps_between(cell_of(at) * 2, room.min + room.max); };
    std::optional<Square> best;
    for (std::size_t tried = 0; tried < (rng != nullptr ? standing_tries : squares.size()); ++tried) {
        const Square at = rng != nullptr ? draw_one(squares, *rng) : squares[tried];
        if ((!best || off_middle(at) < off_middle(*best)) && site.is_clear(at) &&
            (members == 1 || places_round(site, at) >= members))
            best = at;
    }
    return best;
}

bool holds_pack(const DungeonSite& site, RoomId room) {
    return !site[room].safe && (site.rooms[room].square_count > closet_squares || site[room].ways > 1);
}

void add_pack(DungeonSite& site, std::string id, Square at, Members members) {
    site.put(at, Thing::Kind::Pack, site.dungeon.packs.size());
    site.dungeon.packs.push_back({std::move(id), at, std::move(members)});
}

// In the last room of the floor's play that can take it, or failing that in any.
void place_boss(DungeonSite& site, int floor, std::vector<std::uint8_t>& taken) {
    const std::vector<std::string>& boss = site.recipe.on(floor).packs.boss;
    if (boss.empty()) return;
    const auto rank = [&](Square at) {
        return std::pair(site[site.rooms.at(at)].on_play, site[site.rooms.at(at)].progress);
    };
    std::optional<Square> best;
    for (std::size_t index = site.first_rooms[static_cast<std::size_t>(floor)];
         index < site.first_rooms[static_cast<std::size_t>(floor) + 1]; ++index) {
        if (taken[index] != 0 || !holds_pack(site, RoomId(index))) continue;
        const std::optional<Square> at = find_stand(site, RoomId(index), static_cast<int>(boss.size()), nullptr);
        if (at && (!best || rank(*at) > rank(*best))) best = at;
    }
    if (!best) return;
    taken[site.rooms.at(*best).index()] = 1;
    add_pack(site, numbered("boss", first_free_number(site.dungeon, "boss")), *best, {boss});
}

// A room whose role always has a pack keeps it.
void thin_stands(const DungeonSite& site, std::vector<Square>& stands, std::size_t most, Rng& rng) {
    const auto certain = std::stable_partition(
        stands.begin(), stands.end(), [&](Square at) { return site[site.rooms.at(at)].role->pack_chance >= 1; });
    const auto kept = static_cast<std::size_t>(certain - stands.begin());
    while (stands.size() > std::max(most, kept)) {
        stands[kept + rng.index(stands.size() - kept)] = stands.back();
        stands.pop_back();
    }
}

void draw_stands(const DungeonSite& site, int floor, std::span<const std::uint8_t> taken, std::vector<Square>& stands) {
    Rng rng = site.stream(Stage::Packs, static_cast<std::uint64_t>(floor));
    const PackParams& params = site.recipe.on(floor).packs;
    std::vector<Square> drawn;
    Candidates monsters;
    double possible = 0;
    for (std::size_t index = site.first_rooms[static_cast<std::size_t>(floor)];
         index < site.first_rooms[static_cast<std::size_t>(floor) + 1]; ++index) {
        const SiteRoom& room = site.about[index];
        if (taken[index] != 0 || room.role == nullptr || !holds_pack(site, RoomId(index))) continue;
        ++possible;
        if (!rng.chance(room.role->pack_chance * params.frequency) || room.for_ambush) continue;
        find_candidates(site, RoomId(index), monsters);
        const std::optional<Square> at = find_stand(site, RoomId(index), 1, &rng);
        if (at && !monsters.empty()) drawn.push_back(*at);
    }
    thin_stands(site, drawn, static_cast<std::size_t>(possible * most_share_with_packs) + 1, rng);
    stands.insert(stands.end(), drawn.begin(), drawn.end());
}

// The curve's points lie at even steps of `progress`, which runs from 0 at the first pack to 1 at the last.
double curve_at(std::span<const double> curve, double progress) {
    const double place = progress * static_cast<double>(curve.size() - 1);
    const auto before = static_cast<std::size_t>(place);
    const double after = curve[std::min(before + 1, curve.size() - 1)];
    return curve[before] + (after - curve[before]) * (place - static_cast<double>(before));
}

struct DrawnPack {
    double threat = 0;
    const BestiaryEntry* leader = nullptr;
    const BestiaryEntry* follower = nullptr;
    int size = 0;
};

DrawnPack draw_pack(const PackParams& params, const Candidates& monsters, double hardness, Rng& rng) {
    const auto strongest = static_cast<int>(monsters.size()) - 1;
    const int leader =
        std::min(strongest, draw_count(strongest * (least_leader_share + (1 - least_leader_share) * hardness), rng));
    const int follower = rng.between(std::max(0, leader - 3), leader);
    DrawnPack pack{.leader = monsters[static_cast<std::size_t>(leader)],
                   .follower = monsters[static_cast<std::size_t>(follower)],
                   .size = params.size.low + draw_count((params.size.high - params.size.low) * hardness, rng)};
    pack.threat = pack.leader->threat + (pack.size - 1) * pack.follower->threat;
    return pack;
}

// Packs that could change places, since they draw on the same monsters and sizes.
struct PackGroup {
    Candidates monsters;
    const PackParams* params = nullptr;
    std::vector<std::pair<double, std::size_t>> stands;  // how hard each should be, and its place on the way
    std::vector<DrawnPack> packs;
};

}  // namespace

void place_packs(DungeonSite& site) {
    Dungeon& dungeon = site.dungeon;
    std::vector<std::uint8_t> taken = rooms_with_monsters(site);
    std::vector<Square> stands;
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        place_boss(site, floor, taken);
        draw_stands(site, floor, taken, stands);
    }
    std::ranges::sort(stands, {}, [&](Square at) {
        const SiteRoom& room = site[site.rooms.at(at)];
        return std::tuple(room.progress, room.place == RoomPlace::Goal, !room.on_play, at);
    });

    Rng rng = site.stream(Stage::Packs, dungeon.floors.size());
    std::vector<PackGroup> groups;
    Candidates monsters;
    for (std::size_t index = 0; index < stands.size(); ++index) {
        const RoomId room = site.rooms.at(stands[index]);
        const PackParams& params = site.recipe_of(room).packs;
        find_candidates(site, room, monsters);
        auto group = std::ranges::find_if(
            groups, [&](const PackGroup& each) { return each.params == &params && each.monsters == monsters; });
        if (group == groups.end()) group = groups.insert(group, {monsters, &params});
        const double progress =
            stands.size() == 1 ? 0.5 : static_cast<double>(index) / static_cast<double>(stands.size() - 1);
        const double hardness = curve_at(site.recipe.threat_curve, progress);
        group->stands.emplace_back(hardness, index);
        group->packs.push_back(draw_pack(params, monsters, hardness, rng));
    }
    // Sorting undoes the luck of the draws, so that threat rises and falls exactly as the curve does.
    std::vector<DrawnPack> packs(stands.size());
    for (PackGroup& group : groups) {
        std::ranges::sort(group.stands);
        std::ranges::stable_sort(group.packs, {}, &DrawnPack::threat);
        for (std::size_t nth = 0; nth < group.packs.size(); ++nth) packs[group.stands[nth].second] = group.packs[nth];
    }

    std::size_t number = first_free_number(dungeon, "pack");
    std::optional<Obstacles> obstacles;
    dungeon.packs.reserve(dungeon.packs.size() + packs.size());
    for (std::size_t index = 0; index < packs.size(); ++index) {
        const DrawnPack& pack = packs[index];
        Members members{std::vector(static_cast<std::size_t>(pack.size), pack.follower->name),
                        pack.size > 1 && pack.leader == pack.follower};
        members.names.front() = pack.leader->name;
        // The few that do not fit round their square are left out.
        const bool surely_fits = places_round(site, stands[index]) >= pack.size &&
                                 pack.follower->body.width_m + follower_margin_m <= dungeon.square_m;
        if (!surely_fits) {
            PlannedPack planned{.at = stands[index]};
            if (!obstacles) obstacles.emplace(dungeon);
            place_members(site.survey.map(), site.rooms, *obstacles, members, planned);
            if (!std::ranges::all_of(planned.members, &PlannedMember::has_room)) continue;
        }
        add_pack(site, numbered("pack", number++), stands[index], std::move(members));
    }
}

}  // namespace deadfall
