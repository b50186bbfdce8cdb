#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/io/shape.hpp"

// What the parts of the dungeon reader share.
namespace deadfall::dungeon_reading {

struct NewerKey {
    std::string_view list;  // whose entries have it; empty for the dungeon itself
    std::string_view key;
    bool changes_play = true;
};

inline constexpr std::array<NewerKey, 10> format_2_keys{{{"", "stairs"},
                                                         {"", "drops"},
                                                         {"", "doors"},
                                                         {"", "levers"},
                                                         {"locks", "lever"},
                                                         {"locks", "open_when"},
                                                         {"locks", "optional"},
                                                         {"keys", "used_up"},
                                                         {"furniture", "facing", false},
                                                         {"furniture", "loot", false}}};

// Format 1 lacks those keys, so its files may use their names for notes of their own.
[[nodiscard]] const Shape& shape_of_format(int format);
// In a format 1 file, rewrites what check_shape() has said of each key of format 2: it is no slip for another key,
// and if its value is what format 2 asks for, the file has probably been left at the wrong format.
void explain_format_2_keys(const Json& root, Diagnostics& found);

// Leaves each finding and its guess, but takes away any fix that could change what a designer meant.
void withdraw_unsafe_fixes(Diagnostics& found);

Diagnostic& add_error(Diagnostics& out, RuleId rule, std::string pointer, std::string message, std::string help);

// The members of `object` that its table does not list.
[[nodiscard]] std::vector<JsonMember> unknown_members(const Json& object, const Shape& shape);

// Leaves the dungeon with no floors if they cannot be read, and otherwise pads them with rock to one size.
void read_floors(const Json& floors, Dungeon& dungeon, Diagnostics& out);

}  // namespace deadfall::dungeon_reading
