#include "libgen/dungeon/sheet/duct_lines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"

namespace deadfall::sheet {

DuctLines::DuctLines(const SheetDrawing& drawing) : drawing_(drawing), listed_(drawing.ducts().size()) {
    for (std::size_t index = 0; index < drawing_.ducts().size(); ++index) {
        const DrawnDuct& duct = drawing_.ducts()[index];
        ducts_by_letter_[duct.letter].push_back(index);
        if (duct.path.empty()) continue;
        ducts_by_end_.emplace(std::pair(duct.letter, duct.path.front()), index);
        ducts_by_end_.emplace(std::pair(duct.letter, duct.path.back()), index);
    }
}

std::size_t DuctLines::find_duct(Word letter, const Json* from) const {
    const auto drawn = ducts_by_letter_.find(letter.text.size() == 1 ? letter.text[0] : '\0');
    if (drawn == ducts_by_letter_.end()) {
        throw Fault{rule_id::sheet_duct, letter.span(), fmt::format("no duct is drawn with {}", ticked(letter.text)),
                    "start with the small letter that it is drawn with, as in `duct a id=NAME`"};
    }
    if (from != nullptr) {
        const Square end{from->at(0).small_integer(), from->at(1).small_integer(), from->at(2).small_integer()};
        auto [match, last] = ducts_by_end_.equal_range({drawn->first, end});
        while (match != last && listed_[match->second]) ++match;
        if (match != last) return match->second;
    } else if (drawn->second.size() == 1 && !listed_[drawn->second.front()]) {
        return drawn->second.front();
    }
    for (const std::size_t index : drawn->second) {
        if (drawing_.ducts()[index].path.empty()) return index;
    }
    throw Fault{rule_id::sheet_duct, from != nullptr ? from->span() : letter.span(),
                fmt::format("this does not pick out one duct `{}` that no earlier line has taken", letter.text),
                fmt::format("give from=x,floor,z of an `{}` at the duct's end", end_of_duct(drawn->first))};
}

std::optional<Json> DuctLines::entry_for_line(Word letter, Json fields) {
    if (const Json* path = fields.find("path")) {
        throw Fault{rule_id::sheet_duct, path->span(), "a drawn duct takes its path from the pictures",
                    "leave out either the letter or `path`"};
    }
    const Json* from = fields.find("from");
    const std::size_t index = find_duct(letter, from);
    listed_[index] = true;
    std::vector<Square> path = drawing_.ducts()[index].path;
    if (path.empty()) return std::nullopt;
    if (from != nullptr && !(*from == drawing_.square_json(path.front()))) std::reverse(path.begin(), path.end());
    fields.erase("from");
    return entry_of(path, with_span(letter.text, letter.span()), fields);
}

std::vector<Json> DuctLines::unlisted_entries() const {
    std::vector<Json> entries;
    std::map<char, int> seen;
    for (std::size_t index = 0; index < listed_.size(); ++index) {
        const DrawnDuct& duct = drawing_.ducts()[index];
        const int count = ++seen[duct.letter];
        if (listed_[index] || duct.path.empty()) continue;
        const Span span = drawing_.span_of(duct.first);
        const std::string id = count == 1 ? std::string(1, duct.letter) : fmt::format("{}{}", duct.letter, count);
        entries.push_back(entry_of(duct.path, with_span(id, span), with_span(Json::object(), span)));
    }
    return entries;
}

Json DuctLines::entry_of(const std::vector<Square>& path, const Json& default_id, const Json& fields) const {
    Json squares = with_span(Json::list(), drawing_.span_of(path.front()));
    for (const Square square : path) squares.push(drawing_.square_json(square));
    Json duct = with_span(Json::object(), fields.span());
    duct.append({"id", fields.has("id") ? fields["id"] : default_id, fields.span()});
    duct.append({"path", std::move(squares), fields.span()});
    for (const JsonMember& member : fields.members()) {
        if (member.key != "id") duct.append(member);
    }
    return duct;
}

}  // namespace deadfall::sheet
