#include "validators/sheet_rules.hpp"

#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/generate/dungeon/handmade_room.hpp"

namespace deadfall {
namespace {

constexpr ExampleSetting a_sheet{.file = "dungeon.sheet"};

constexpr Rule sheet_syntax{.id = rule_id::sheet_syntax,
                            .summary = "A line of a dungeon sheet cannot be read.",
                            .why = "Whatever the line describes would be missing from the dungeon.",
                            .bad = "dungeon sheet 1\nfloor 0\n#####\n#@.*#\n#####\nroom great hall at=@\n",
                            .mended = "dungeon sheet 1\nfloor 0\n#####\n#@.*#\n#####\nroom \"great hall\" at=@\n",
                            .setting = a_sheet};

constexpr Rule sheet_picture{
    .id = rule_id::sheet_picture,
    .summary =
        "A sheet's picture has a character that means nothing or a mark that is drawn twice, or its floors "
        "are misnumbered.",
    .why = "A guess at what was meant could wall off a room or move the start.",
    .bad = "dungeon sheet 1\nfloor 0\n#####\n#@~*#\n#####\n",
    .mended = "dungeon sheet 1\nfloor 0\n#####\n#@.*#\n#####\n",
    .setting = a_sheet};

constexpr Rule sheet_duct{.id = rule_id::sheet_duct,
                          .summary = "A duct drawn on a sheet cannot be followed from one end to the other.",
                          .why = "The duct would be left out, and with it any vent and ambush.",
                          .bad = "dungeon sheet 1\nfloor 0\n##########\n#@.Aaa..*#\n##########\n",
                          .mended = "dungeon sheet 1\nfloor 0\n##########\n#@.AaaA.*#\n##########\n",
                          .setting = a_sheet};

constexpr Rule sheet_undrawn{
    .id = RuleId("sheet-undrawn"),
    .severity = Severity::Warning,
    .summary = "A sheet lists a flight of stairs, a drop or a secret door where its picture shows a plain tile.",
    .why = "Rubbing out its character does not remove it, so it is still in play where nobody sees it.",
    .bad = "dungeon sheet 2\nfloor 0\n#######\n#@.*+.#\n#######\ndoor 4,0,1 kind=secret\n",
    .mended = "dungeon sheet 2\nfloor 0\n#######\n#@.*~.#\n#######\ndoor 4,0,1 kind=secret\n",
    .setting = a_sheet};

constexpr Rule handmade_room{
    .id = rule_id::handmade_room,
    .summary = "A sheet with a `?` and no `@` is a hand-made room, and the generator cannot use this one.",
    .why = "Every recipe that names the room would be refused.",
    .bad = "dungeon sheet 1\nfloor 0\n#######\n#..#..#\n#..#..#\n#?#####\n",
    .mended = "dungeon sheet 1\nfloor 0\n#######\n#.....#\n#.....#\n#?#####\n",
    .setting = {.file = "room.sheet"}};

}  // namespace

std::vector<const Rule*> sheet_rules() {
    return {&sheet_syntax, &sheet_picture, &sheet_duct, &sheet_undrawn, &handmade_room};
}

void check_sheet(const Document& document, Diagnostics& out) {
    for (const std::string& pointer : undrawn_entries(document)) {
        report(out, sheet_undrawn, pointer, "this is listed, and so in play, but the picture does not show it",
               "delete the line too, or draw it: `<` and `>` for stairs, `_` for a drop, `~` for a secret door");
    }
}

}  // namespace deadfall
