#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/document.hpp"

// The dungeon sheet: a dungeon's JSON as plain text that a person draws in an editor. See docs/sheets.md.
namespace deadfall {

// A sheet of each format holds a dungeon of the same.
inline constexpr int sheet_format = 2;

// Whether the first line that is neither blank nor a comment is a sheet's heading, `dungeon sheet N`.
[[nodiscard]] bool is_sheet(std::string_view text);

// The document's tree is the dungeon's JSON form, with spans into the sheet's own text, so the dungeon reader and
// every rule give a line and a column. Never throws on bad text.
// Each `?` in a picture is rock in `rows`, and a square in the list `door_places`: where a hand-made room may
// have a door.
[[nodiscard]] Document parse_sheet(std::string path, std::string text);
// Throws Error only if the file cannot be read or is past the size limit, which is that of JSON.
[[nodiscard]] Document read_sheet_file(const std::string& path);

// The pointers of the flights, drops and secret doors that a sound sheet lists on squares that it draws as plain tiles,
// although it could draw them there. That is how one is left when its character has been rubbed out.
[[nodiscard]] std::vector<std::string> undrawn_entries(const Document& document);

// A sheet that parse_sheet() turns back into `dungeon`, keys that we do not know included.
[[nodiscard]] std::string sheet_text(const Json& dungeon);
// `text`, a sheet that sheet_text() wrote, with the comments of `source`, the sheet that it was made from. Each stays
// with its line or row. One whose line has gone stands before the next line that has not.
[[nodiscard]] std::string with_comments_of(const Document& source, const std::string& text);

}  // namespace deadfall
