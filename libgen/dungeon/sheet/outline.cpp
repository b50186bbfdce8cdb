#include "libgen/dungeon/sheet/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"

namespace deadfall::sheet {
namespace {

constexpr int loft_number = limits::dungeon_floors;
constexpr std::size_t most_statements = 500'000;

std::vector<std::string_view> all_keywords() {
    std::vector<std::string_view> keywords{"floor", "loft", "set"};
    keywords.insert(keywords.end(), setting_keys.begin(), setting_keys.end());
    for (const EntryForm& form : entry_forms) keywords.push_back(form.keyword);
    return keywords;
}

bool has_space(Word line) { return line.text.find_first_of(" \t") != std::string_view::npos; }

// A row may hold a slip, which is best reported as one square of it. Only words make a line something else.
bool looks_like_row(Word line) {
    if (!has_space(line)) return line.text.find('=') == std::string_view::npos;
    return is_tile(line.text.front()) && line.text.ends_with('#');
}

Fault stray_line(Word line, Word keyword, const std::vector<std::string_view>& keywords) {
    if (line.text.starts_with('#') && !looks_like_row(line)) {
        return {rule_id::sheet_syntax, line.span(), "`#` is rock, and cannot start a comment",
                "start a comment with //"};
    }
    if (is_tile(line.text.front()) && looks_like_row(line)) {
        return {rule_id::sheet_syntax, line.span(), "this row belongs to no floor",
                "put a line such as `floor 0` above the rows, and nothing but comments between them"};
    }
    const std::optional<std::string_view> meant = closest(keyword.text, keywords);
    return {rule_id::sheet_syntax, keyword.span(),
            fmt::format("no line of a sheet starts with {}", ticked(keyword.text)),
            meant ? fmt::format("did you mean `{}`?", *meant) : fmt::format("start with {}", listed(keywords, "or"))};
}

int floor_number(Cursor cursor, Word line) {
    const std::optional<std::int64_t> number = parse_integer(cursor.value().text);
    if (number && *number >= 0 && *number < limits::dungeon_floors) return static_cast<int>(*number);
    throw Fault{rule_id::sheet_picture, line.span(),
                fmt::format("a floor needs a number from 0 to {}, since the limit is {} floors",
                            limits::dungeon_floors - 1, limits::dungeon_floors),
                "write `floor 0` above the lowest floor"};
}

void add_row(PictureText& picture, Word row) {
    constexpr auto most = static_cast<std::size_t>(limits::dungeon_side_squares);
    if (picture.rows.size() == most || (row.text.size() > most && code_points(row.text).size() > most)) {
        throw Fault{rule_id::sheet_picture, row.span(),
                    fmt::format("this picture is past the limit of {} squares a side", most),
                    "make the dungeon smaller, or give it more floors"};
    }
    picture.rows.push_back(row);
}

std::vector<PictureText> in_order(std::map<int, PictureText> drawn) {
    PictureText loft = std::move(drawn[loft_number]);
    drawn.erase(loft_number);
    std::vector<PictureText> pictures;
    for (auto& [number, picture] : drawn) {
        if (static_cast<std::size_t>(number) != pictures.size()) {
            throw Fault{rule_id::sheet_picture, picture.heading.span(),
                        fmt::format("there is a floor {}, but no floor {}", number, pictures.size()),
                        "number the floors from 0, the lowest, with no gaps"};
        }
        pictures.push_back(std::move(picture));
    }
    pictures.push_back(std::move(loft));
    return pictures;
}

}  // namespace

SheetOutline read_outline(Word body, std::vector<Fault>& faults) {
    const std::vector<std::string_view> keywords = all_keywords();
    SheetOutline outline;
    std::map<int, PictureText> drawn;
    PictureText* open = nullptr;
    bool has_floors = false;
    while (const std::optional<Word> line = next_line(body)) {
        Cursor cursor(*line);
        const Word first = cursor.keyword();
        const std::string keyword = lower_case(first.text);
        if (keyword == "floor" || keyword == "loft") {
            if (keyword == "floor" && !std::exchange(has_floors, true)) outline.statements.push_back(*line);
            const int number = keyword == "loft" ? loft_number : floor_number(cursor, *line);
            const auto [entry, added] = drawn.try_emplace(number, PictureText{.heading = *line});
            if (!added) {
                throw Fault{rule_id::sheet_picture, line->span(), fmt::format("{} is drawn twice", ticked(line->text)),
                            "give each floor a number of its own"};
            }
            if (keyword == "loft" && !cursor.done()) {
                add_fault(faults,
                          {rule_id::sheet_syntax, cursor.remainder().span(), "nothing may follow `loft` on its line",
                           "the loft is always the floor above the top one"});
            }
            open = &entry->second;
        } else if (std::find(keywords.begin(), keywords.end(), keyword) != keywords.end()) {
            if (outline.statements.size() == most_statements) {
                throw Fault{
                    rule_id::sheet_syntax, line->span(),
                    fmt::format("the sheet is past the limit of {} lines besides its pictures", most_statements),
                    "make the dungeon smaller"};
            }
            outline.statements.push_back(*line);
            open = nullptr;
        } else if (open != nullptr && looks_like_row(*line)) {
            add_row(*open, *line);
        } else {
            add_fault(faults, stray_line(*line, first, keywords));
        }
    }
    outline.pictures = in_order(std::move(drawn));
    return outline;
}

}  // namespace deadfall::sheet
