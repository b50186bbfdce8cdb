#include <fmt/core.h>

#include <map>
#include <utility>

#include "libgen/dungeon/sheet/outline.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"

// Each line of both sheets is given a name that does not depend on how it is spelt, such as a row's floor and z, or an
// entry's id and square. A comment then goes to the line of the same name.
namespace deadfall {
namespace sheet {
namespace {

struct NamedLine {
    std::string name;
    std::string ruler_over;  // the comments that the writer would put with a row
    std::string ruler_beside;
};

// By the offset at which each line's first word starts.
using LineNames = std::map<std::size_t, NamedLine>;

void name_entries(const JsonMember& list, LineNames& names) {
    std::map<std::string, int> seen;
    for (const Json& entry : list.value.items()) {
        const bool has_own_id = entry.has("id") && list.key != "keys";
        const std::string name =
            list.key + json_line(has_own_id ? entry["id"] : Json::list({entry["kind"], entry["at"], entry["door"]}));
        names.try_emplace(entry.span().begin, NamedLine{fmt::format("{} {}", name, ++seen[name])});
    }
    for (const JsonMember& monster : list.value.members()) {
        names.try_emplace(monster.value.span().begin, NamedLine{"monsters " + monster.key});
    }
}

LineNames line_names(const Document& document) {
    LineNames names;
    Word rest{document.text};
    names[next_line(rest).value_or(Word{}).offset] = {"the heading"};
    std::vector<Fault> none;
    const SheetOutline outline = read_outline(rest, none);
    for (std::size_t floor = 0; floor < outline.pictures.size(); ++floor) {
        const PictureText& picture = outline.pictures[floor];
        if (!picture.heading.text.empty()) names[picture.heading.offset] = {fmt::format("floor {}", floor)};
        for (std::size_t z = 0; z < picture.rows.size(); ++z) {
            names[picture.rows[z].offset] = {fmt::format("floor {} row {}", floor, z),
                                             z == 0 ? ruler_over(picture.rows[z].text.size()) : "", ruler_beside(z)};
        }
    }
    for (const JsonMember& member : document.root.members()) {
        if (std::ranges::count(entry_forms, member.key, &EntryForm::list) > 0) name_entries(member, names);
    }
    // What is left sets one key, which its first word or two name.
    for (const Word statement : outline.statements) {
        Cursor cursor(statement);
        std::string name(cursor.keyword().text);
        if (name == "set") name += fmt::format(" {}", cursor.keyword().text);
        names.try_emplace(statement.offset, NamedLine{std::move(name)});
    }
    return names;
}

struct SplitLine {
    Word words;
    std::string_view gap;  // between those and the comment
    std::string_view comment;
};

SplitLine split_line(Word whole) {
    const std::size_t start = std::min(comment_start(whole.text), whole.text.size());
    const Word words = whole.part(0, start).trimmed();
    const std::size_t end = std::min(words.offset + words.text.size() - whole.offset, start);
    return {words, whole.text.substr(end, start - end), whole.part(start).trimmed().text};
}

struct Comments {
    std::string above;   // whole lines
    std::string beside;  // with the gap before it
};

constexpr const char* after_every_line = "the end";

std::map<std::string, Comments> comments_for(const Document& source, const LineNames& kept_lines) {
    std::map<std::string, Comments> comments{{after_every_line, {}}};
    for (const auto& [offset, line] : kept_lines) comments[line.name];
    const LineNames names = line_names(source);
    std::string waiting;
    for (Word rest{source.text}; !rest.text.empty();) {
        const SplitLine line = split_line(next_whole_line(rest));
        const auto next = names.lower_bound(line.words.offset);
        const NamedLine named = next == names.end() ? NamedLine{} : next->second;
        const bool is_ruler = line.comment == (line.words.text.empty() ? named.ruler_over : named.ruler_beside);
        const std::string comment(is_ruler ? "" : line.comment);
        const auto kept = line.words.text.empty() ? comments.end() : comments.find(named.name);
        if (kept != comments.end()) {
            kept->second = {std::exchange(waiting, {}), comment.empty() ? "" : std::string(line.gap) + comment};
        } else if (!comment.empty()) {
            waiting += comment + "\n";
        } else if (line.words.text.empty() && line.comment.empty() && !waiting.empty() && !waiting.ends_with("\n\n")) {
            waiting += "\n";
        }
    }
    comments[after_every_line].above = waiting;
    return comments;
}

}  // namespace
}  // namespace sheet

std::string with_comments_of(const Document& source, const std::string& text) {
    using namespace sheet;
    const Document written = parse_sheet({}, text);
    if (!is_sheet(source.text) || !source.diagnostics.empty() || !written.diagnostics.empty()) return text;
    const LineNames names = line_names(written);
    std::map<std::string, Comments> comments = comments_for(source, names);
    std::string merged;
    for (Word rest{text}; !rest.text.empty();) {
        const Word whole = next_whole_line(rest);
        const Word words = split_line(whole).words;
        const auto named = words.text.empty() ? names.end() : names.find(words.offset);
        const Comments own = named == names.end() ? Comments{} : std::exchange(comments[named->second.name], {});
        merged += fmt::format("{}{}{}\n", own.above, own.beside.empty() ? whole.text : words.text, own.beside);
    }
    const std::string& last = comments[after_every_line].above;
    return last.empty() ? merged : merged + "\n" + last;
}

}  // namespace deadfall
