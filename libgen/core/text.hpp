#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace deadfall {

[[nodiscard]] std::string_view trimmed(std::string_view text);
// ASCII letters only, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string joined(std::span<const std::string> items, std::string_view separator);
// "a, b or c", for a `conjunction` of "or".
[[nodiscard]] std::string listed(std::span<const std::string> items, std::string_view conjunction);
[[nodiscard]] std::string listed(std::span<const std::string_view> items, std::string_view conjunction);
// "1 vent", "2 vents". Give `plural` where adding an s is wrong.
[[nodiscard]] std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});
// A line for each row, with the cells made printable and padded into columns.
[[nodiscard]] std::string aligned_table(const std::vector<std::vector<std::string>>& rows);

// At most `places` decimals, with no trailing zeros and no negative zero.
[[nodiscard]] std::string decimal(double value, int places = 2);
[[nodiscard]] double rounded(double value, int places);
// The whole text as a finite decimal number. A leading + is allowed, and the locale plays no part.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

// The known word that `word` is probably a slip for. Letter case, `-` and `_` are not counted as differences.
[[nodiscard]] std::optional<std::string_view> closest(std::string_view word, std::span<const std::string_view> known);

// Whether a word bears one of the marks by which people switch a key or a value off: `_rivers`, `#rivers`, `x-rivers`.
[[nodiscard]] bool is_switched_off(std::string_view word);
// Whether `typed` may be `meant` altered on purpose, as `rivers2` and `no_rivers` may be, so that only its author can
// say that it is a slip.
[[nodiscard]] bool may_be_deliberate(std::string_view typed, std::string_view meant);

// Whether a byte of UTF-8 is other than the first of its character.
[[nodiscard]] constexpr bool continues_a_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}
// How many bytes come before the first that is not UTF-8.
[[nodiscard]] std::size_t valid_utf8_size(std::string_view text);
// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::u32string code_points(std::string_view text);
// One line of valid UTF-8: control and direction-changing characters are spelt out, so that a user's text
// cannot start a line, a terminal escape or a statement in what we write.
[[nodiscard]] std::string printable(std::string_view text);
// A user's word within a message: printable, cut short if long, and in backticks.
[[nodiscard]] std::string ticked(std::string_view text);
// Printable, and safe in XML or HTML text and attributes.
[[nodiscard]] std::string markup_escaped(std::string_view text);
// A JSON string, quotes included.
[[nodiscard]] std::string json_quoted(std::string_view text);
// One word of a POSIX shell, quoted only if it must be.
[[nodiscard]] std::string shell_quoted(std::string_view text);

}  // namespace deadfall
