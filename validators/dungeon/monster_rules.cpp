#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/walk/standing.hpp"
#include "validators/dungeon/subjects.hpp"

namespace deadfall::dungeon_lint {
namespace {

constexpr std::string_view sound_pack = R"({"packs": [{"at": [9, 0, 2], "members": ["meat_sack"]}]})";

constexpr Rule unknown_monster{
    .id = RuleId("unknown-monster"),
    .summary = "A pack or an ambush names a monster that is neither built in nor in `monsters`.",
    .why = "There is nothing to put there.",
    .bad = R"({"packs": [{"at": [9, 0, 2], "members": ["meat_sak"]}]})",
    .mended = sound_pack,
    .setting = two_floors};

constexpr Rule ambush_does_not_fit{
    .id = RuleId("ambush-does-not-fit"),
    .summary = "A member of an ambush is not a walker that passes a crawl of 1.5 by 1.2 m.",
    .why = "It could not have got into the shaft, or would not fall out of it.",
    .bad = R"({"ducts": [{"id": "flue", "ambush": ["meat_sack", "gristle_spitter"],
            "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
    .mended = R"({"ducts": [{"id": "flue", "ambush": ["meat_sack", "meat_sack"],
            "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
    .setting = two_floors};

constexpr Rule monster_does_not_fit{
    .id = RuleId("monster-does-not-fit"),
    .summary = "A member of a pack is taller than the ceiling, or too wide to stand anywhere on its square.",
    .why = "It would start stuck in the rock or the furniture.",
    .bad = R"({"ceiling_m": 2.2, "packs": [{"at": [9, 0, 2], "members": ["gristle_spitter"]}]})",
    .mended = R"({"ceiling_m": 2.3, "packs": [{"at": [9, 0, 2], "members": ["gristle_spitter"]}]})",
    .setting = two_floors};

constexpr Rule pack_overlaps{.id = RuleId("pack-overlaps"),
                             .severity = Severity::Warning,
                             .summary = "A pack stands on the start, on the lift, or on another pack's square.",
                             .why = "Bodies would appear inside each other.",
                             .bad = R"({"packs": [{"at": [1, 0, 1], "members": ["meat_sack"]}]})",
                             .mended = sound_pack,
                             .setting = two_floors};

constexpr Rule pack_empty{.id = RuleId("pack-empty"),
                          .severity = Severity::Warning,
                          .summary = "A pack has no members.",
                          .why = "Nothing appears there.",
                          .bad = R"({"packs": [{"at": [9, 0, 2], "members": []}]})",
                          .mended = sound_pack,
                          .setting = two_floors};

constexpr std::array all_monster_rules{&unknown_monster, &ambush_does_not_fit, &monster_does_not_fit, &pack_overlaps,
                                       &pack_empty};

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
};

class MonsterCheck {
public:
    MonsterCheck(const Survey& survey, Diagnostics& out) : survey_(survey), dungeon_(survey.dungeon), out_(out) {}

    void check_pack(std::size_t index) {
        const Pack& pack = dungeon_.packs[index];
        const bool stands = is_open(dungeon_.tile(pack.at));
        if (stands && pack.members.names.empty()) {
            report(out_, pack_empty, pointer_to("packs", index, "members"), pack_text(pack) + " has no members",
                   "name at least one monster, or remove the pack");
        }
        const MemberList list{pack.members, "packs", index, "members"};
        double known_to_stand_m = 0;
        for_each_known(list, [&](const Monster& monster, std::size_t member) {
            const Body body = monster.body;
            if (misfit(body, {body.width_m, dungeon_.ceiling_m}) == Misfit::TooHigh) {
                report(out_, monster_does_not_fit, list.pointer(member),
                       fmt::format("{} is {} high, and the ceiling {}", ticked(monster.name),
                                   metres_text(body.height_m), metres_text(dungeon_.ceiling_m)),
                       "use a lower monster, or raise `ceiling_m`");
            } else if (!stands || body.width_m <= known_to_stand_m) {
                return;
            } else if (standing_place(survey_.obstacles, pack.at, body.width_m)) {
                known_to_stand_m = body.width_m;
            } else {
                report(out_, monster_does_not_fit, list.pointer(member),
                       fmt::format("{} is {} wide, and has no room to stand on {}", ticked(monster.name),
                                   metres_text(body.width_m), square_text(pack.at)),
                       "move the pack to a square with more floor round it");
            }
        });
    }

    void check_ambush(std::size_t index) {
        const MemberList list{dungeon_.ducts[index].ambush, "ducts", index, "ambush"};
        for_each_known(list, [&](const Monster& monster, std::size_t member) {
            if (fits(monster.body)) return;
            report(out_, ambush_does_not_fit, list.pointer(member),
                   fmt::format("{} cannot wait in a vent: {}", ticked(monster.name), misfit_text(monster.body)),
                   fitting_help());
        });
    }

private:
    // A guess compares the name with every known one, which a file of nothing but slips could make slow.
    static constexpr int most_guesses = 100;

    // Reports the names that are unknown, and passes over the monsters whose sizes could not be read.
    template <typename Visit>
    void for_each_known(const MemberList& list, Visit visit) {
        const std::vector<std::string>& names = list.members.names;
        const std::size_t written = list.members.counted ? std::min<std::size_t>(names.size(), 1) : names.size();
        for (std::size_t member = 0; member < written; ++member) {
            const Monster* monster = find_monster(dungeon_.monsters, names[member]);
            if (monster == nullptr) {
                report(out_, unknown_monster, list.pointer(member), "there is no monster " + ticked(names[member]),
                       naming_help(names[member]));
            } else if (monster->measured) {
                visit(*monster, member);
            }
        }
    }

    std::string naming_help(std::string_view name) {
        const std::string_view first_word = name.substr(0, name.find_first_of(":,* "));
        if (find_monster(dungeon_.monsters, first_word) != nullptr && first_word != trimmed(name)) {
            return fmt::format("write {} alone, or a list with one name for each member",
                               ticked(fmt::format("{}:2", first_word)));
        }
        std::vector<std::string_view> known;
        for (const Monster& monster : built_in_monsters()) known.push_back(monster.name);
        const std::string help = "add it to `monsters`, or use " + listed(known, "or");
        if (++guesses_ > most_guesses) return help;
        for (const Monster& monster : dungeon_.monsters) known.push_back(monster.name);
        const std::optional<std::string_view> guess = closest(name, known);
        return guess ? fmt::format("did you mean {}?", ticked(*guess)) : help;
    }

    const std::string& fitting_help() {
        if (!fitting_help_.empty()) return fitting_help_;
        fitting_help_ = fmt::format("use a walker at most {} wide and {} high", metres_text(crawl.width_m),
                                    metres_text(crawl.height_m));
        for (const Monster* monster : all_monsters(dungeon_.monsters)) {
            if (monster->measured && fits(monster->body)) return fitting_help_ += ", such as " + ticked(monster->name);
        }
        return fitting_help_;
    }

    const Survey& survey_;
    const Dungeon& dungeon_;
    Diagnostics& out_;
    int guesses_ = 0;
    std::string fitting_help_;
};

void check_pack_squares(const Dungeon& dungeon, Diagnostics& out) {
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
        report(out, pack_overlaps, pointer_to("packs", index, "at"),
               fmt::format("{} shares its square with {}", pack_text(dungeon.packs[index]), taken_by),
               "move it to a square of its own");
    }
}

}  // namespace

Rules monster_rules() { return all_monster_rules; }

void check_monsters(const Survey& survey, Diagnostics& out) {
    MonsterCheck check(survey, out);
    for (std::size_t index = 0; index < survey.dungeon.packs.size(); ++index) check.check_pack(index);
    for (std::size_t index = 0; index < survey.dungeon.ducts.size(); ++index) check.check_ambush(index);
    check_pack_squares(survey.dungeon, out);
}

}  // namespace deadfall::dungeon_lint
