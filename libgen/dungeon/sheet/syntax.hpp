#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "libgen/io/json.hpp"

// The words of a sheet, which its reader and its writer share.
namespace deadfall::sheet {

inline constexpr std::size_t most_fields_on_a_line = 256;

// Thrown within the reader, which reports it and goes on to the next line.
struct Fault {
    RuleId rule;
    Span span;
    std::string message;
    std::string help;
};

// A piece of the sheet's text, and where it starts.
struct Word {
    std::string_view text;
    std::size_t offset = 0;

    [[nodiscard]] Span span() const {
        return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(offset + text.size())};
    }
    [[nodiscard]] Word part(std::size_t from, std::size_t count = std::string_view::npos) const {
        return {text.substr(from, count), offset + from};
    }
    [[nodiscard]] Word trimmed() const;
};

[[nodiscard]] inline Json with_span(Json value, Span span) {
    value.set_span(span);
    return value;
}

// Where the line's comment starts, or npos.
[[nodiscard]] std::size_t comment_start(std::string_view line);
// Takes the next line off `rest`, whole but for its line ending.
[[nodiscard]] Word next_whole_line(Word& rest);
// Takes the next line that says something off `rest`, and gives it with no comment and no outer space.
[[nodiscard]] std::optional<Word> next_line(Word& rest);

// Takes words off the front of a line. Quotes and brackets hold a word together, and so does a comma before a space.
class Cursor {
public:
    explicit Cursor(Word line) : rest_(line) {}

    [[nodiscard]] bool done() const { return rest_.text.empty(); }
    // A line's first word, and any `=` or `:` after it.
    Word keyword();
    // The name in `name=value`, if that is what comes next.
    std::optional<Word> field_name();
    Word value();
    Word remainder();

private:
    Word take(std::size_t count);
    Word rest_;
};

// What a word with no quotes or brackets means depends on the field that it is given to.
enum class ValueKind : std::uint8_t {
    Any,      // a number, true, false, null or text; with commas, a list of them
    Text,     // always text
    Length,   // as Any, but a comma is a slip for a decimal point
    Place,    // as Any, but a lone mark is the square where that mark is drawn
    Members,  // `meat_sack:2`, or else a list of names
    Names,    // always a list of names
};

[[nodiscard]] ValueKind kind_of_field(std::string_view key, int format);
// With spans into the sheet. Marks are the caller's to look up first. Throws Fault.
[[nodiscard]] Json read_value(Word word, ValueKind kind);

// Lines that set one of the dungeon's keys to one value.
inline constexpr std::array<std::string_view, 7> setting_keys{"name",  "square_m", "ceiling_m", "storey_m",
                                                              "start", "goal",     "generator"};

// Lines that add an entry to one of the dungeon's lists.
struct EntryForm {
    std::string_view keyword;
    std::string_view list;
    std::string_view lead;  // the field that a first word with no name gives
    int format = 1;         // the first that has it
};

// A monster's first word is its key in the table, and a duct's is its letter.
inline constexpr std::array<EntryForm, 11> entry_forms{{{"room", "rooms", "id"},
                                                        {"stairs", "stairs", "id", 2},
                                                        {"drop", "drops", "id", 2},
                                                        {"door", "doors", "at", 2},
                                                        {"lever", "levers", "id", 2},
                                                        {"lock", "locks", "door"},
                                                        {"key", "keys", "id"},
                                                        {"furniture", "furniture", "kind"},
                                                        {"monster", "monsters", ""},
                                                        {"pack", "packs", "id"},
                                                        {"duct", "ducts", ""}}};

}  // namespace deadfall::sheet
