#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/plan.hpp"
#include "libgen/dungeon/walk/standing.hpp"
#include "validators/dungeon/survey.hpp"

namespace deadfall::dungeon_lint {
namespace {

constexpr std::string_view sound_pack = R"({"packs": [{"at": [9, 0, 2], "members": ["meat_sack"]}]})";

// Where a pack's or an ambush's members stand in the file.
struct MemberList {
    const Members& members;
    std::string_view list;
    std::size_t index = 0;
    std::string_view key;

    [[nodiscard]] std::string pointer(std::size_t member) const {
        const std::string whole = pointer_to(list, index, key);
        return members.counted ? whole : child_pointer(whole, member);
    }
    // How many names the file gives.
    [[nodiscard]] std::size_t written() const {
        return members.counted ? std::min<std::size_t>(members.names.size(), 1) : members.names.size();
    }
};

MemberList members_of(const Dungeon& dungeon, PackId pack) {
    return {dungeon.packs[pack.index()].members, "packs", pack.index(), "members"};
}

MemberList members_of(const Dungeon& dungeon, DuctId duct) {
    return {dungeon.ducts[duct.index()].ambush, "ducts", duct.index(), "ambush"};
}

// Passes over the monsters that are unknown, or whose sizes could not be read.
template <typename Visit>
void for_each_measured(const Dungeon& dungeon, const MemberList& list, Visit visit) {
    for (std::size_t member = 0; member < list.written(); ++member) {
        const Monster* monster = find_monster(dungeon.monsters, list.members.names[member]);
        if (monster != nullptr && monster->measured) visit(*monster, member);
    }
}

std::string naming_help(const Dungeon& dungeon, std::string_view name, bool guesses) {
    const std::string_view first_word = name.substr(0, name.find_first_of(":,* "));
    if (find_monster(dungeon.monsters, first_word) != nullptr && first_word != trimmed(name)) {
        return fmt::format("write {} alone, or a list with one name for each member",
                           ticked(fmt::format("{}:2", first_word)));
    }
    std::vector<std::string_view> known;
    for (const Monster& monster : built_in_monsters()) known.push_back(monster.name);
    std::string help = "add it to `monsters`, or use " + listed(known, "or");
    if (!guesses) return help;
    for (const Monster& monster : dungeon.monsters) known.push_back(monster.name);
    const std::optional<std::string_view> guess = closest(name, known);
    return guess ? fmt::format("did you mean {}?", ticked(*guess)) : help;
}

void check_monster_names(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    // A guess compares the name with every known one, which a file of nothing but slips could make slow.
    int guesses_left = 100;
    const auto check = [&](const MemberList& list) {
        for (std::size_t member = 0; member < list.written(); ++member) {
            const std::string& name = list.members.names[member];
            if (find_monster(dungeon.monsters, name) != nullptr) continue;
            out.add(list.pointer(member), "there is no monster " + ticked(name),
                    naming_help(dungeon, name, guesses_left-- > 0));
        }
    };
    for (std::size_t index = 0; index < dungeon.packs.size(); ++index) check(members_of(dungeon, PackId(index)));
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) check(members_of(dungeon, DuctId(index)));
}

constexpr Rule unknown_monster{
    .id = RuleId("unknown-monster"),
    .summary = "A pack or an ambush names a monster that is neither built in nor in `monsters`.",
    .why = "There is nothing to put there.",
    .bad = R"({"packs": [{"at": [9, 0, 2], "members": ["meat_sak"]}]})",
    .mended = sound_pack,
    .setting = two_floors,
    .check = check_monster_names};

std::string fitting_help(const Dungeon& dungeon) {
    std::string help = fmt::format("use a walker at most {} wide and {} high", metres_text(crawl.width_m),
                                   metres_text(crawl.height_m));
    for (const Monster* monster : all_monsters(dungeon.monsters)) {
        if (monster->measured && fits(monster->body)) return help + ", such as " + ticked(monster->name);
    }
    return help;
}

void check_ambush_fit(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    std::string help;
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) {
        const MemberList list = members_of(dungeon, DuctId(index));
        for_each_measured(dungeon, list, [&](const Monster& monster, std::size_t member) {
            if (fits(monster.body)) return;
            if (help.empty()) help = fitting_help(dungeon);
            out.add(list.pointer(member),
                    fmt::format("{} cannot wait in a vent: {}", ticked(monster.name), misfit_text(monster.body)), help);
        });
    }
}

constexpr Rule ambush_does_not_fit{
    .id = RuleId("ambush-does-not-fit"),
    .summary = "A member of an ambush is not a walker that passes a crawl of 1.5 by 1.2 m.",
    .why = "It could not have got into the shaft, or would not fall out of it.",
    .bad = R"({"ducts": [{"id": "flue", "ambush": ["meat_sack", "gristle_spitter"],
            "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
    .mended = R"({"ducts": [{"id": "flue", "ambush": ["meat_sack", "meat_sack"],
            "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
    .setting = two_floors,
    .check = check_ambush_fit};

void check_monster_fit(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (std::size_t index = 0; index < dungeon.packs.size(); ++index) {
        const Square at = dungeon.packs[index].at;
        const MemberList list = members_of(dungeon, PackId(index));
        double known_to_stand_m = 0;
        for_each_measured(dungeon, list, [&](const Monster& monster, std::size_t member) {
            const Body body = monster.body;
            if (misfit(body, {body.width_m, dungeon.ceiling_m}) == Misfit::TooHigh) {
                out.add(list.pointer(member),
                        fmt::format("{} is {} high, and the ceiling {}", ticked(monster.name),
                                    metres_text(body.height_m), metres_text(dungeon.ceiling_m)),
                        "use a lower monster, or raise `ceiling_m`");
            } else if (!is_open(dungeon.tile(at)) || body.width_m <= known_to_stand_m) {
                return;
            } else if (standing_place(survey.obstacles, at, body.width_m)) {
                known_to_stand_m = body.width_m;
            } else {
                out.add(list.pointer(member),
                        fmt::format("{} is {} wide, and has no room to stand on {}", ticked(monster.name),
                                    metres_text(body.width_m), square_text(at)),
                        "move the pack to a square with more floor round it");
            }
        });
    }
}

constexpr Rule monster_does_not_fit{
    .id = RuleId("monster-does-not-fit"),
    .summary = "A member of a pack is taller than the ceiling, or too wide to stand anywhere on its square.",
    .why = "It would start stuck in the rock or the furniture.",
    .bad = R"({"ceiling_m": 2.2, "packs": [{"at": [9, 0, 2], "members": ["gristle_spitter"]}]})",
    .mended = R"({"ceiling_m": 2.3, "packs": [{"at": [9, 0, 2], "members": ["gristle_spitter"]}]})",
    .setting = two_floors,
    .check = check_monster_fit};

void check_pack_room(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    const auto check = [&](const MemberList& list, PlannedPack pack, const auto& name) {
        if (list.members.names.size() < 2 || !is_open(dungeon.tile(pack.at))) return;
        place_members(survey.map, survey.rooms, survey.obstacles, list.members, pack);
        const auto has_room = static_cast<std::size_t>(std::ranges::count_if(pack.members, &PlannedMember::has_room));
        // A pack with no room even for one is the rule before this.
        if (has_room == pack.members.size() || (has_room == 0 && !pack.ambush.valid())) return;
        out.add(pointer_to(list.list, list.index, list.key),
                fmt::format("{} has {}, and there is room round {} for {}", name(),
                            counted(pack.members.size(), "member"), square_text(pack.at), has_room),
                "use fewer or smaller monsters, or move them to where there is more floor");
    };
    for (std::size_t index = 0; index < dungeon.packs.size(); ++index) {
        const Pack& pack = dungeon.packs[index];
        check(members_of(dungeon, PackId(index)), {.at = pack.at}, [&] { return pack_text(pack); });
    }
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) {
        const Duct& duct = dungeon.ducts[index];
        check(members_of(dungeon, DuctId(index)),
              {.at = vent_of(dungeon, duct).value_or(nowhere), .ambush = DuctId(index)},
              [&] { return "the ambush of " + ticked(duct.id); });
    }
}

constexpr Rule pack_does_not_fit{
    .id = RuleId("pack-does-not-fit"),
    .severity = Severity::Warning,
    .summary = "There is not room for every member of a pack or an ambush to stand in sight of its square.",
    .why = "Those that are left over would appear inside each other.",
    .bad = R"({"packs": [{"at": [9, 0, 2], "members": "tallow_brute:40"}]})",
    .mended = R"({"packs": [{"at": [9, 0, 2], "members": "tallow_brute:4"}]})",
    .setting = two_floors,
    .check = check_pack_room};

void check_pack_squares(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    std::vector<std::pair<Square, std::size_t>> squares;
    squares.reserve(dungeon.packs.size());
    for (const Pack& pack : dungeon.packs) squares.emplace_back(pack.at, squares.size());
    std::sort(squares.begin(), squares.end());
    for (std::size_t place = 0; place < squares.size(); ++place) {
        const auto [at, index] = squares[place];
        if (!is_open(dungeon.tile(at))) continue;
        std::string taken_by;
        if (place > 0 && squares[place - 1].first == at) taken_by = pack_text(dungeon.packs[squares[place - 1].second]);
        if (dungeon.tile(at) == Tile::Lift) taken_by = "the lift";
        if (at == dungeon.start) taken_by = "the start";
        if (taken_by.empty()) continue;
        out.add(pointer_to("packs", index, "at"),
                fmt::format("{} shares its square with {}", pack_text(dungeon.packs[index]), taken_by),
                "move it to a square of its own");
    }
}

constexpr Rule pack_overlaps{.id = RuleId("pack-overlaps"),
                             .severity = Severity::Warning,
                             .summary = "A pack stands on the start, on the lift, or on another pack's square.",
                             .why = "Bodies would appear inside each other.",
                             .bad = R"({"packs": [{"at": [1, 0, 1], "members": ["meat_sack"]}]})",
                             .mended = sound_pack,
                             .setting = two_floors,
                             .check = check_pack_squares};

void check_empty_packs(const DungeonSurvey& survey, Reporter out) {
    for (std::size_t index = 0; index < survey.dungeon.packs.size(); ++index) {
        const Pack& pack = survey.dungeon.packs[index];
        if (!pack.members.names.empty() || !is_open(survey.dungeon.tile(pack.at))) continue;
        out.add(pointer_to("packs", index, "members"), pack_text(pack) + " has no members",
                "name at least one monster, or remove the pack");
    }
}

constexpr Rule pack_empty{.id = RuleId("pack-empty"),
                          .severity = Severity::Warning,
                          .summary = "A pack has no members.",
                          .why = "Nothing appears there.",
                          .bad = R"({"packs": [{"at": [9, 0, 2], "members": []}]})",
                          .mended = sound_pack,
                          .setting = two_floors,
                          .check = check_empty_packs};

constexpr std::array all_monster_rules{&unknown_monster,   &ambush_does_not_fit, &monster_does_not_fit,
                                       &pack_does_not_fit, &pack_overlaps,       &pack_empty};

}  // namespace

Rules monster_rules() { return all_monster_rules; }

}  // namespace deadfall::dungeon_lint
