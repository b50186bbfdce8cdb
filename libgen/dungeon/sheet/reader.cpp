#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/sheet/drawn_entries.hpp"
#include "libgen/dungeon/sheet/duct_lines.hpp"
#include "libgen/dungeon/sheet/outline.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/io/files.hpp"

namespace deadfall {
namespace sheet {
namespace {

std::size_t count_values(const Json& value) {
    std::size_t count = 1;
    for (const Json& item : value.items()) count += count_values(item);
    for (const JsonMember& member : value.members()) count += count_values(member.value);
    return count;
}

std::string read_name(Word word) {
    const Json name = read_value(word, ValueKind::Text);
    if (name.is_text()) return name.text();
    throw Fault{rule_id::sheet_syntax, word.span(), fmt::format("{} is not a name", ticked(word.text)),
                "put it in quotes"};
}

Fault given_twice(std::string_view what, Span span) {
    return {rule_id::sheet_syntax, span, fmt::format("{} is given twice", ticked(what)), "keep one of the two"};
}

// Turns statements into the dungeon's keys, which keep the order in which the sheet first gives them.
class TreeBuilder {
public:
    TreeBuilder(SheetOutline outline, int format, std::vector<Fault>& faults)
        : format_(format),
          outline_(std::move(outline)),
          drawing_(outline_.pictures, format, faults),
          faults_(faults),
          duct_lines_(drawing_) {}

    Json build(Word heading) {
        for (const Word line : outline_.statements) {
            attempt([&] { read_statement(line); });
            check_size(line);
        }
        attempt([&] {
            for (Json& duct : duct_lines_.unlisted_entries()) add_duct(std::move(duct));
        });
        attempt([&] { add_drawn_entries(); });
        add_floors();
        check_size(heading);
        Json root = with_span(Json::object(), heading.span());
        root.set("kind", with_span("dungeon", heading.span()));
        root.set("format", with_span(format_, heading.span()));
        put_keys_in_json_order();
        for (JsonMember& member : keys_) {
            if (member.key == "kind" || member.key == "format") {
                root.set(member.key, std::move(member.value));
            } else {
                root.append(std::move(member));
            }
        }
        return root;
    }

private:
    struct Slot {
        std::size_t index = 0;
        bool takes_entries = false;
    };

    template <typename Step>
    void attempt(const Step& step) {
        try {
            step();
        } catch (Fault& fault) {
            add_fault(faults_, std::move(fault));
        }
    }

    // A sheet has the long `generator` line at its foot, out of the way, and a start that cannot be drawn after the
    // picture that holds the goal. Slots mean nothing afterwards.
    void put_keys_in_json_order() {
        const auto place_of = [&](std::string_view key) {
            return std::find_if(keys_.begin(), keys_.end(),
                                [&](const JsonMember& member) { return member.key == key; });
        };
        if (const auto generator = place_of("generator"), name = place_of("name"); generator != keys_.end()) {
            std::rotate(name < generator ? name + 1 : keys_.begin(), generator, generator + 1);
        }
        if (const auto start = place_of("start"), goal = place_of("goal"); start != keys_.end() && goal < start) {
            std::rotate(goal, start, start + 1);
        }
    }

    void check_size(Word line) const {
        if (values_ <= limits::json_values) return;
        throw Fault{rule_id::sheet_syntax, line.span(),
                    fmt::format("the sheet is past the limit of {} values", limits::json_values),
                    "make the dungeon smaller"};
    }

    void read_statement(Word line) {
        Cursor cursor(line);
        const Word first = cursor.keyword();
        const std::string keyword = lower_case(first.text);
        const auto* form = std::find_if(entry_forms.begin(), entry_forms.end(),
                                        [&](const EntryForm& known) { return known.keyword == keyword; });
        if (form != entry_forms.end() && form->format > format_) {
            throw Fault{rule_id::sheet_syntax, first.span(),
                        fmt::format("a sheet of format 1 has no `{}` lines", keyword),
                        "make the first line `dungeon sheet 2`"};
        }
        if (form != entry_forms.end()) {
            read_entry(*form, cursor, line);
        } else if (keyword == "floor") {
            read_drawn_keys(line);
        } else if (keyword == "set") {
            const std::optional<Word> named = cursor.field_name();
            const Word key = named ? *named : cursor.value();
            set_key(read_name(key), read_value(cursor.remainder(), ValueKind::Any), key.span());
        } else {
            set_key(keyword, read_field(keyword, cursor.remainder()), first.span());
        }
    }

    Json& set_key(const std::string& key, Json value, Span key_span) {
        const auto [slot, added] = slots_.try_emplace(key, Slot{keys_.size()});
        if (added) {
            values_ += count_values(value);
            return keys_.emplace_back(JsonMember{key, std::move(value), key_span}).value;
        }
        // `start @` only repeats what the picture says.
        Json& earlier = keys_[slot->second.index].value;
        if (kind_of_field(key, format_) == ValueKind::Place && earlier == value) return earlier;
        throw given_twice(key, key_span);
    }

    Json& list_named(std::string_view name, Span span) {
        const std::string key(name);
        const auto found = slots_.find(key);
        if (found != slots_.end() && found->second.takes_entries) return keys_[found->second.index].value;
        Json& list = set_key(key, with_span(key == "monsters" ? Json::object() : Json::list(), span), span);
        slots_[key].takes_entries = true;
        return list;
    }

    // A mark that is given to `door_field` stands on a door.
    Json read_field(std::string_view key, Word word, std::string_view door_field = "door") {
        const ValueKind kind = kind_of_field(key, format_);
        if (kind != ValueKind::Place || word.text.size() != 1 || !is_mark(word.text[0])) return read_value(word, kind);
        const std::optional<Square> square = drawing_.mark(word.text[0]);
        if (!square) {
            throw Fault{rule_id::sheet_syntax, word.span(), fmt::format("no picture has the mark `{}`", word.text),
                        "draw it on the square that you mean, or give the square as x,floor,z"};
        }
        if (key == door_field) drawing_.make_door(*square);
        return drawing_.square_json(*square);
    }

    void read_fields(Cursor cursor, Json& entry, std::string_view door_field = "door") {
        while (!cursor.done()) {
            const std::optional<Word> name = cursor.field_name();
            Cursor ahead = cursor;
            const bool value_missing = ahead.field_name().has_value();
            const Word word = cursor.value();
            if (!name) {
                throw Fault{rule_id::sheet_syntax, word.span(),
                            fmt::format("{} has no field's name before it", ticked(word.text)),
                            "write each field as name=value, and put text that has spaces in quotes"};
            }
            std::string key = read_name(*name);
            if (value_missing) {
                throw Fault{rule_id::sheet_syntax, name->span(), fmt::format("{} has no value", ticked(key)),
                            "give it one, and put text that has `=` in quotes"};
            }
            if (entry.has(key)) throw given_twice(key, name->span());
            if (entry.size() == most_fields_on_a_line) {
                throw Fault{rule_id::sheet_syntax, name->span(),
                            fmt::format("this line is past the limit of {} fields", most_fields_on_a_line),
                            "gather them into one JSON value"};
            }
            Json value = read_field(key, word, door_field);
            values_ += count_values(value);
            check_size(word);
            entry.append({std::move(key), std::move(value), name->span()});
        }
    }

    void read_entry(const EntryForm& form, Cursor cursor, Word line) {
        std::optional<Word> lead;
        if (!cursor.done() && !Cursor(cursor).field_name()) lead = cursor.value();
        Json entry = with_span(Json::object(), line.span());
        const std::string_view door_field = form.keyword == "door" ? "at" : "door";
        if (lead && !form.lead.empty()) {
            entry.append({std::string(form.lead), read_field(form.lead, *lead, door_field), lead->span()});
        }
        read_fields(cursor, entry, door_field);
        if (form.keyword == "monster") {
            add_monster(lead.value_or(line.part(line.text.size())), std::move(entry));
        } else if (form.keyword == "duct" && lead) {
            if (auto duct = duct_lines_.entry_for_line(*lead, std::move(entry))) add_duct(std::move(*duct));
        } else {
            list_named(form.list, line.span()).push(std::move(entry));
        }
    }

    void add_monster(Word name, Json entry) {
        std::string key = read_name(name);
        if (!monster_names_.insert(key).second) throw given_twice(key, name.span());
        list_named("monsters", entry.span()).append({std::move(key), std::move(entry), name.span()});
    }

    void add_duct(Json duct) {
        values_ += count_values(duct["path"]);
        const Span span = duct.span();
        list_named("ducts", span).push(std::move(duct));
    }

    void add_drawn_entries() {
        const auto add = [&](std::string_view list, const std::vector<Square>& drawn, const auto& completed) {
            if (drawn.empty()) return;
            Json& entries = list_named(list, drawing_.span_of(drawn.front()));
            entries = completed(drawing_, entries);
            values_ += count_values(entries);
        };
        add("stairs", drawing_.squares_with(stairs_foot_glyph), with_drawn_stairs);
        add("drops", drawing_.squares_with(drop_glyph), with_drawn_drops);
        add("doors", drawing_.squares_with(secret_door_glyph), with_drawn_secret_doors);
    }

    // The rows come last, once it is known which marks are doors.
    void read_drawn_keys(Word line) {
        list_named("floors", line.span());
        for (const auto& [key, glyph] : {std::pair("start", start_mark), std::pair("goal", goal_mark)}) {
            if (const auto square = drawing_.mark(glyph)) {
                set_key(key, drawing_.square_json(*square), drawing_.span_of(*square));
            }
        }
        for (const Square square : drawing_.door_places()) {
            list_named("door_places", drawing_.span_of(square)).push(drawing_.square_json(square));
        }
    }

    void add_floors() {
        for (std::size_t floor = 0; floor + 1 < outline_.pictures.size(); ++floor) {
            const Word heading = outline_.pictures[floor].heading;
            Json entry = with_span(Json::object(), heading.span());
            entry.append({"rows", drawing_.rows_json(floor), heading.span()});
            Cursor cursor(heading);
            cursor.keyword();
            cursor.value();
            attempt([&] { read_fields(cursor, entry); });
            attempt([&] { list_named("floors", heading.span()).push(std::move(entry)); });
        }
    }

    int format_;
    SheetOutline outline_;
    SheetDrawing drawing_;
    std::vector<Fault>& faults_;
    DuctLines duct_lines_;
    std::vector<JsonMember> keys_;
    std::map<std::string, Slot> slots_;
    std::set<std::string> monster_names_;
    std::size_t values_ = 0;
};

// What follows `dungeon sheet`, if that is how the line starts.
std::optional<Word> format_in(Word line) {
    Cursor cursor(line);
    if (lower_case(cursor.value().text) != "dungeon" || lower_case(cursor.value().text) != "sheet") return std::nullopt;
    return cursor.remainder();
}

void read_sheet(Document& document, std::vector<Fault>& faults) {
    Word rest{document.text};
    if (rest.text.starts_with("\xFF\xFE") || rest.text.starts_with("\xFE\xFF")) {
        throw Fault{rule_id::sheet_syntax, {}, "the file is UTF-16", "save the sheet as UTF-8"};
    }
    const Word heading = next_line(rest).value_or(Word{});
    const std::optional<Word> format = format_in(heading);
    const std::optional<std::int64_t> number = format ? parse_integer(format->text) : std::nullopt;
    if (!number || *number < 1) {
        throw Fault{rule_id::sheet_syntax, heading.span(), "a sheet starts by saying what it is, and in which format",
                    fmt::format("make the first line `dungeon sheet {}`; comments start with //", sheet_format)};
    }
    if (auto refusal = newer_format(Json::object({{"format", *number}}), "dungeon sheet", sheet_format)) {
        refusal->span = format->span();
        document.diagnostics.push_back(*std::move(refusal));
        return;
    }
    document.root = TreeBuilder(read_outline(rest, faults), static_cast<int>(*number), faults).build(heading);
    document.parsed = true;
}

}  // namespace
}  // namespace sheet

bool is_sheet(std::string_view text) {
    if (text.starts_with('{')) return false;  // spares reading a first line that may be the whole of a JSON file
    sheet::Word rest{text};
    const std::optional<sheet::Word> line = sheet::next_line(rest);
    return line && sheet::format_in(*line);
}

Document parse_sheet(std::string path, std::string text) {
    Document document{.path = std::move(path), .text = std::move(text)};
    std::vector<sheet::Fault> faults;
    try {
        sheet::read_sheet(document, faults);
    } catch (sheet::Fault& fault) {
        faults.push_back(std::move(fault));
    }
    std::stable_sort(faults.begin(), faults.end(),
                     [](const sheet::Fault& a, const sheet::Fault& b) { return a.span.begin < b.span.begin; });
    for (sheet::Fault& fault : faults) {
        document.diagnostics.push_back({.rule = fault.rule,
                                        .message = std::move(fault.message),
                                        .help = std::move(fault.help),
                                        .span = fault.span});
    }
    return document;
}

Document read_sheet_file(const std::string& path) {
    return parse_sheet(path, read_file(path, limits::json_bytes, "a dungeon sheet"));
}

}  // namespace deadfall
