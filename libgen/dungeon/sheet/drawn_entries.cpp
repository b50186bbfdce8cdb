#include "libgen/dungeon/sheet/drawn_entries.hpp"

#include <set>
#include <string>

namespace deadfall::sheet {
namespace {

Square square_named(const Json& place) {
    if (place.size() != 3) return nowhere;
    return {place.at(0).small_integer(), place.at(1).small_integer(), place.at(2).small_integer()};
}

// Adds entries that point at their squares in the picture.
class EntryList {
public:
    EntryList(const SheetDrawing& drawing, Json listed, std::string_view place_key)
        : drawing_(drawing), entries_(std::move(listed)), place_key_(place_key) {
        for (const Json& entry : entries_.items()) {
            ids_.insert(entry["id"].text());
            named_.insert(square_named(entry[place_key]));
        }
    }

    // Null if a line names the square. With a `noun`, the entry has an id: "drop", "drop2" and so on.
    Json* add(Square square, std::string_view noun = {}) {
        if (named_.contains(square)) return nullptr;
        span_ = drawing_.span_of(square);
        Json& entry = entries_.push(Json::object());
        entry.set_span(span_);
        if (!noun.empty()) {
            std::string id(noun);
            while (!ids_.insert(id).second) id = std::string(noun) + std::to_string(++count_);
            set(entry, "id", id);
        }
        set(entry, place_key_, drawing_.square_json(square));
        return &entry;
    }

    void set(Json& entry, std::string_view key, Json value) const {
        if (value.is_text()) value.set_span(span_);
        entry.append({std::string(key), std::move(value), span_});
    }

    [[nodiscard]] Json take() { return std::move(entries_); }

private:
    const SheetDrawing& drawing_;
    Json entries_;
    std::string_view place_key_;
    std::set<std::string> ids_;
    std::set<Square> named_;
    Span span_;
    int count_ = 1;
};

}  // namespace

Json with_drawn_stairs(const SheetDrawing& drawing, const Json& listed) {
    std::map<Square, Square> heads;
    std::map<Square, Square> feet;
    for (const DrawnStairs& stairs : drawing.stairs()) {
        heads.emplace(stairs.foot, stairs.head);
        feet.emplace(stairs.head, stairs.foot);
    }
    Json completed = Json::list();
    completed.set_span(listed.span());
    for (const Json& line : listed.items()) {
        Json& entry = completed.push(line);
        const auto complete = [&](const char* given, const char* missing, const std::map<Square, Square>& other_ends) {
            const auto other = other_ends.find(square_named(line[given]));
            if (line.has(missing) || other == other_ends.end()) return;
            entry.append({missing, drawing.square_json(other->second), line.span()});
        };
        complete("from", "to", heads);
        complete("to", "from", feet);
    }
    EntryList list(drawing, std::move(completed), "from");
    for (const DrawnStairs& stairs : drawing.stairs()) {
        if (Json* entry = list.add(stairs.foot, "stairs")) list.set(*entry, "to", drawing.square_json(stairs.head));
    }
    return list.take();
}

Json with_drawn_drops(const SheetDrawing& drawing, const Json& listed) {
    EntryList list(drawing, listed, "at");
    for (const Square square : drawing.squares_with(drop_glyph)) list.add(square, "drop");
    return list.take();
}

Json with_drawn_secret_doors(const SheetDrawing& drawing, const Json& listed) {
    EntryList list(drawing, listed, "at");
    for (const Square square : drawing.squares_with(secret_door_glyph)) {
        if (Json* entry = list.add(square)) list.set(*entry, "kind", "secret");
    }
    return list.take();
}

}  // namespace deadfall::sheet
