#include "validators/file_rules.hpp"

#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

constexpr ExampleSetting whole_map{};
constexpr ExampleSetting in_a_map{.text = R"({"grid": {"width": 64, "height": 64}})"};
constexpr ExampleSetting in_a_recipe{.file = "recipe.json", .text = R"({"kind": "dungeon-recipe", "format": 1})"};
constexpr ExampleSetting in_a_dungeon{
    .file = "dungeon.json",
    .text = R"({"kind": "dungeon", "format": 1, "floors": [{"rows": ["#####", "#...#", "#####"]}],
                "start": [1, 0, 1], "goal": [3, 0, 1]})"};

constexpr Rule syntax{
    .id = rule_id::syntax,
    .summary = "The file is not JSON in UTF-8.",
    .why = "The game refuses the whole file. Comments, trailing commas and UTF-16 are the usual causes.",
    .bad = R"({"grid": {"width": 64, "height": 64,}})",
    .mended = R"({"grid": {"width": 64, "height": 64}})",
    .setting = whole_map};

constexpr Rule duplicate_key{.id = rule_id::duplicate_key,
                             .severity = Severity::Warning,
                             .summary = "An object has the same key twice.",
                             .why = "Only the last counts, so an edit to the first changes nothing.",
                             .bad = R"({"grid": {"width": 64, "height": 64, "width": 96}})",
                             .mended = R"({"grid": {"width": 96, "height": 64}})",
                             .setting = whole_map};

constexpr Rule newer_file_format{
    .id = rule_id::newer_format,
    .summary = "The file was written in a format newer than this deadfall reads.",
    .why = "Reading it as the older format could drop or misread what is new. Upgrade deadfall.",
    .bad = R"({"format": 99})",
    .mended = R"({"format": 1})",
    .setting = in_a_dungeon};

constexpr Rule invalid_value{
    .id = rule_id::invalid_value,
    .summary = "A value in one of deadfall's own formats is of the wrong type or out of range.",
    .why = "No command will guess what was meant, so the file cannot be used.",
    .bad = R"({"square_m": "3"})",
    .mended = R"({"square_m": 3})",
    .setting = in_a_dungeon};

constexpr Rule missing_key{.id = rule_id::missing_key,
                           .summary = "A key that is needed is absent.",
                           .why =
                               "One of deadfall's own files cannot be used without it. In a map or a mission this "
                               "is a warning, since the game carries on with a default such as 0.",
                           .bad = R"({"rooms": [{"id": "hall"}]})",
                           .mended = R"({"rooms": [{"id": "hall", "at": [2, 0, 1]}]})",
                           .setting = in_a_dungeon};

constexpr Rule wrong_type{.id = rule_id::wrong_type,
                          .severity = Severity::Warning,
                          .summary = "A value in a map or a mission is of the wrong JSON type.",
                          .why = "The game silently uses the default instead, even for a number in quotes.",
                          .bad = R"({"max_troops_per_player": "80"})",
                          .mended = R"({"max_troops_per_player": 80})",
                          .setting = in_a_map};

constexpr Rule out_of_range{.id = rule_id::out_of_range,
                            .severity = Severity::Warning,
                            .summary = "A number in a map or a mission is outside the range that the game allows.",
                            .why = "The game silently uses the nearest value in range.",
                            .bad = R"({"rain": {"intensity": 40}})",
                            .mended = R"({"rain": {"intensity": 0.4}})",
                            .setting = in_a_map};

constexpr Rule unknown_value{.id = rule_id::unknown_value,
                             .severity = Severity::Warning,
                             .summary = "A word in a map or a mission is not one that the game knows there.",
                             .why = "The game uses the default instead: a mistyped `scripted` makes a `zone` trap.",
                             .bad = R"({"time_of_day": "nihgt"})",
                             .mended = R"({"time_of_day": "night"})",
                             .setting = in_a_map};

constexpr Rule misspelt_key{.id = rule_id::misspelt_key,
                            .severity = Severity::Warning,
                            .summary = "A key is unknown, but much like a known one that is absent.",
                            .why =
                                "It is ignored, and the default is used. This is an error in a recipe or a "
                                "scenario, and where the key that was meant is needed.",
                            .bad = R"({"timeOfDay": "night"})",
                            .mended = R"({"time_of_day": "night"})",
                            .setting = in_a_map};

constexpr Rule unknown_key{.id = rule_id::unknown_key,
                           .severity = Severity::Note,
                           .summary = "A key is unlike any known one.",
                           .why =
                               "It may be your own, or from a later revision of the game, and it is kept when the "
                               "file is written back. In a recipe or a scenario this is an error.",
                           .bad = R"({"reviewed_by": "design"})",
                           .mended = R"({"description": "Reviewed by design"})",
                           .setting = in_a_map};

}  // namespace

const Rule past_limit{.id = rule_id::past_limit,
                      .summary = "The file is too large, too deeply nested or too faulty to check.",
                      .why = "The limits keep a damaged file from using up time and memory.",
                      .bad = R"({"grid": {"width": 64, "height": 64}, "theme":
 [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[
 ]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]})",
                      .mended = R"({"grid": {"width": 64, "height": 64}, "theme": "alpine"})",
                      .setting = whole_map};

const Rule unknown_file{.id = RuleId("unknown-file"),
                        .summary = "A file named on the command line is of no kind that deadfall checks.",
                        .why = "Nothing in it was checked. Such files are skipped when a folder is searched.",
                        .bad = R"({"name": "Gorge"})",
                        .mended = R"({"name": "Gorge", "grid": {"width": 64, "height": 64}})",
                        .setting = whole_map};

const Rule not_checked{
    .id = RuleId("not-checked"),
    .severity = Severity::Warning,
    .summary = "A path was passed over that may stand for maps.",
    .why =
        "Behind a link that leads nowhere, or in a folder with no map in it, the maps that were meant go unchecked. "
        "`ignore` in .deadfall.json says that it is meant.",
    .bad = R"({"name": "Gorge"})",
    .mended = R"({"name": "Gorge", "grid": {"width": 64, "height": 64}})",
    .setting = {.searched = true}};

const Rule impossible_setting{.id = RuleId("impossible-setting"),
                              .summary = "A recipe's settings are each in range, but cannot be met together.",
                              .why = "No seed would give a map.",
                              .bad = R"({"ducts": {"per_floor": 40}})",
                              .mended = R"({"ducts": {"per_floor": 4}})",
                              .setting = in_a_recipe};

std::vector<const Rule*> file_rules() {
    return {&syntax,        &duplicate_key, &past_limit,         &unknown_file, &newer_file_format,
            &invalid_value, &missing_key,   &wrong_type,         &out_of_range, &unknown_value,
            &misspelt_key,  &unknown_key,   &impossible_setting, &not_checked};
}

}  // namespace deadfall
