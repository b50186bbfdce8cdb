#include <array>

#include "libgen/dungeon/rule_ids.hpp"
#include "validators/dungeon/survey.hpp"

// The dungeon reader raises these itself.
namespace deadfall::dungeon_lint {
namespace {

constexpr ExampleSetting one_room{
    .file = "dungeon.json",
    .text = R"({"kind": "dungeon", "format": 1, "floors": [], "start": [1, 0, 1], "goal": [3, 0, 1]})"};

constexpr Rule unknown_tile{.id = rule_id::unknown_tile,
                            .summary = "A row of a dungeon has a character that is no kind of square.",
                            .why = "Nothing can be built there. A space is not rock, and the lift is a capital L.",
                            .bad = R"({"floors": [{"rows": ["#####", "#.~.#", "#####"]}]})",
                            .mended = R"({"floors": [{"rows": ["#####", "#...#", "#####"]}]})",
                            .setting = one_room};

constexpr Rule uneven_rows{.id = rule_id::uneven_rows,
                           .summary = "A row of a dungeon is longer or shorter than the rest of its floor.",
                           .why = "A character too many or too few shifts every square after it.",
                           .bad = R"({"floors": [{"rows": ["#####", "#....#", "#####"]}]})",
                           .mended = R"({"floors": [{"rows": ["#####", "#...#", "#####"]}]})",
                           .setting = one_room};

constexpr Rule uneven_floors{
    .id = rule_id::uneven_floors,
    .severity = Severity::Warning,
    .summary = "The floors of a dungeon differ in size.",
    .why = "They are lined up by their first row and column, which may not put the lift and the ducts where meant.",
    .bad = R"({"floors": [{"rows": ["#####", "#.L.#", "#####"]}, {"rows": ["####", "#.L#", "####"]}]})",
    .mended = R"({"floors": [{"rows": ["#####", "#.L.#", "#####"]}, {"rows": ["#####", "#.L##", "#####"]}]})",
    .setting = one_room};

constexpr Rule square_off_map{.id = rule_id::square_off_map,
                              .summary = "A square lies outside the dungeon's floors.",
                              .why = "Whatever stands there is lost. A square is [x, floor, z], counted from 0.",
                              .bad = R"({"goal": [10, 2, 0]})",
                              .mended = R"({"goal": [10, 0, 2]})",
                              .setting = two_floors};

constexpr Rule dungeon_too_large{.id = rule_id::dungeon_too_large,
                                 .summary = "A dungeon is past a stated limit on its squares, furniture or monsters.",
                                 .why = "The limits keep every check quick. The part that is past one is not checked.",
                                 .bad = R"({"packs": [{"at": [9, 0, 2], "members": "meat_sack:65"}]})",
                                 .mended = R"({"packs": [{"at": [9, 0, 2], "members": "meat_sack:6"}]})",
                                 .setting = two_floors};

constexpr Rule monster_mesh_unusable{
    .id = rule_id::monster_mesh_unusable,
    .summary = "A monster's `mesh` cannot be read, or is not in metres.",
    .why = "The model's bounds are the monster's size, so nothing can tell where it fits.",
    .bad = R"({"monsters": {"rat": {"mesh": "rta.obj"}}})",
    .mended = R"({"monsters": {"rat": {"mesh": "rat.obj"}}})",
    .setting = {.file = two_floors.file,
                .text = two_floors.text,
                .other_file = "rat.obj",
                .other_text = "v 0 0 0\nv 0.5 0 0\nv 0 0.3 0.2\nf 1 2 3\n"}};

constexpr Rule needs_newer_format{
    .id = rule_id::needs_newer_format,
    .severity = Severity::Warning,
    .summary = "A dungeon in format 1 has a key that came with format 2.",
    .why = "The key is kept but not read, so the proof knows nothing of it. For `facing` and `loot` this is a note.",
    .bad = R"({"drops": [{"id": "pit", "at": [3, 1, 1]}]})",
    .mended = R"({"format": 2, "drops": [{"id": "pit", "at": [3, 1, 1]}]})",
    .setting = two_floors};

constexpr std::array all_reading_rules{&needs_newer_format, &unknown_tile,      &uneven_rows,          &uneven_floors,
                                       &square_off_map,     &dungeon_too_large, &monster_mesh_unusable};

}  // namespace

Rules reading_rules() { return all_reading_rules; }

}  // namespace deadfall::dungeon_lint
