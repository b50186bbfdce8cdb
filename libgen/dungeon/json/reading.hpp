#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/io/shape.hpp"

// What the parts of the dungeon reader share.
namespace deadfall::dungeon_reading {

Diagnostic& add_error(Diagnostics& out, RuleId rule, std::string pointer, std::string message, std::string help);

// The members of `object` that its table does not list.
[[nodiscard]] std::vector<JsonMember> unknown_members(const Json& object, const Shape& shape);

// Leaves the dungeon with no floors if they cannot be read, and otherwise pads them with rock to one size.
void read_floors(const Json& floors, Dungeon& dungeon, Diagnostics& out);

}  // namespace deadfall::dungeon_reading
