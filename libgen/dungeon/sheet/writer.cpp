#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/sheet/pictures.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/dungeon/sheet/syntax.hpp"

// Each value gets the plainest form that reads back the same: drawn if it can be, else a bare word, else JSON.
// A key whose value fits none of its own lines is written whole, with `set`.
namespace deadfall {
namespace sheet {
namespace {

constexpr char rock = static_cast<char>(Tile::Rock);

using Text = std::optional<std::string>;

std::string bare_form(const Json& value) {
    const auto scalar = [](const Json& item) { return item.is_text() ? item.text() : json_line(item); };
    if (!value.is_list()) return scalar(value);
    std::vector<std::string> items;
    for (const Json& item : value.items()) items.push_back(scalar(item));
    return joined(items, ",");
}

enum class ValueExtent : std::uint8_t { OneWord, RestOfLine };

bool reads_back(const std::string& text, const Json& value, ValueKind kind) {
    if (kind == ValueKind::Place && text.size() == 1) return false;
    try {
        return read_value(Word{text}, kind) == value;
    } catch (const Fault&) {
        return false;
    }
}

bool is_plain(const std::string& text, ValueExtent extent) {
    return !text.empty() && text == printable(text) && text == trimmed(text) && text.front() != ':' &&
           text.back() != ',' && text.find("//") == std::string::npos &&
           text.find_first_of(extent == ValueExtent::OneWord ? "\"=[{ " : "\"=[{") == std::string::npos;
}

Text value_text(const Json& value, ValueKind kind, ValueExtent extent = ValueExtent::OneWord) {
    if (std::string bare = bare_form(value); is_plain(bare, extent) && reads_back(bare, value, kind)) return bare;
    if (std::string json = json_line(value); reads_back(json, value, kind)) return json;
    return std::nullopt;
}

std::string name_text(const std::string& name) { return value_text(name, ValueKind::Text).value_or(json_line(name)); }

// " a=1 b=2", for the members of `entry` that `skipped` does not list.
Text fields_text(const Json& entry, int format, std::initializer_list<std::string_view> skipped = {}) {
    if (!entry.is_object() || entry.size() > most_fields_on_a_line) return std::nullopt;
    std::string text;
    for (const JsonMember& member : entry.members()) {
        if (std::find(skipped.begin(), skipped.end(), member.key) != skipped.end()) continue;
        const Text value = value_text(member.value, kind_of_field(member.key, format));
        if (!value) return std::nullopt;
        text += fmt::format(" {}={}", name_text(member.key), *value);
    }
    return text;
}

std::optional<Square> square_in(const Json& value) {
    const auto small = [](const Json& part) {
        return part.is_integer() && part.integer() >= 0 && part.integer() <= limits::dungeon_side_squares;
    };
    if (!value.is_list() || value.size() != 3 || !std::all_of(value.items().begin(), value.items().end(), small)) {
        return std::nullopt;
    }
    return Square{value.at(0).small_integer(), value.at(1).small_integer(), value.at(2).small_integer()};
}

// Empty unless every item is a square.
std::vector<Square> squares_in(const Json& list) {
    std::vector<Square> squares;
    for (const Json& item : list.items()) {
        const std::optional<Square> square = square_in(item);
        if (!square) return {};
        squares.push_back(*square);
    }
    return squares;
}

bool is_drawable_floor(const Json& floor, int format) {
    constexpr auto most = static_cast<std::size_t>(limits::dungeon_side_squares);
    const auto is_row = [](const Json& row) {
        const std::string& text = row.text();
        return !text.empty() && text.size() <= most && std::all_of(text.begin(), text.end(), is_tile);
    };
    const Json& rows = floor["rows"];
    return fields_text(floor, format, {"rows"}) && rows.is_list() && rows.size() <= most &&
           std::all_of(rows.items().begin(), rows.items().end(), is_row);
}

std::string ruled(const std::vector<std::string>& rows) {
    std::string text = rows.empty() ? "" : ruler_over(rows.front().size());
    if (!text.empty()) text += '\n';
    for (std::size_t z = 0; z < rows.size(); ++z) {
        const std::string ruler = ruler_beside(z);
        text += rows[z] + (ruler.empty() ? "" : " ") + ruler + "\n";
    }
    return text;
}

class SheetWriter {
public:
    explicit SheetWriter(const Json& dungeon) : dungeon_(dungeon), format_(dungeon["format"] == 2 ? 2 : 1) {
        if (!start_pictures()) return;
        draw_door_places();
        draw_mark("start", start_mark);
        draw_mark("goal", goal_mark);
        if (entries_text(entry_forms.back(), dungeon["ducts"])) draw_ducts();
        draw_stairs();
        draw_secret_doors();
        draw_drops();
    }

    [[nodiscard]] std::string text() const {
        std::string text = fmt::format("dungeon sheet {}\n", format_);
        for (const JsonMember& member : dungeon_.members()) {
            if (member.key != "generator") text += key_text(member.key, member.value);
        }
        if (const Json* generator = dungeon_.find("generator")) text += "\n" + key_text("generator", *generator);
        return text;
    }

private:
    bool start_pictures() {
        const std::span<const Json> floors = dungeon_["floors"].items();
        if (floors.empty() || floors.size() > static_cast<std::size_t>(limits::dungeon_floors) ||
            !std::ranges::all_of(floors, [&](const Json& floor) { return is_drawable_floor(floor, format_); })) {
            return false;
        }
        for (const Json& floor : floors) {
            std::vector<std::string>& rows = pictures_.floors.emplace_back();
            for (const Json& row : floor["rows"].items()) rows.push_back(row.text());
        }
        std::vector<std::string> loft = pictures_.floors.back();
        for (std::string& row : loft) row.assign(row.size(), rock);
        pictures_.floors.push_back(std::move(loft));
        return true;
    }

    [[nodiscard]] bool in_loft(Square square) const {
        return static_cast<std::size_t>(square.floor) + 1 == pictures_.floors.size();
    }

    void draw_door_places() {
        const std::vector<Square> places = squares_in(dungeon_["door_places"]);
        const auto out_of_order = [](Square a, Square b) {
            return std::tie(a.floor, a.z, a.x) >= std::tie(b.floor, b.z, b.x);
        };
        const auto in_wall = [&](Square square) { return pictures_.at(square) == rock && !in_loft(square); };
        if (places.empty() || std::adjacent_find(places.begin(), places.end(), out_of_order) != places.end() ||
            !std::all_of(places.begin(), places.end(), in_wall)) {
            return;
        }
        for (const Square square : places) pictures_.set(square, door_place_mark);
        drawn_keys_.emplace_back("door_places");
    }

    // Only where the tile can still be told afterwards, and that of every neighbour too.
    static bool draw_on_floor(Pictures& pictures, Square square, char glyph) {
        const char tile = pictures.at(square);
        if (tile != static_cast<char>(Tile::Room) && tile != static_cast<char>(Tile::Corridor)) return false;
        for (const Cell step : four_steps) {
            if (hides_floor(pictures.at(square + step))) return false;
        }
        pictures.set(square, glyph);
        if (static_cast<char>(pictures.tile(square)) == tile) return true;
        pictures.set(square, tile);
        return false;
    }

    void draw_mark(std::string_view key, char glyph) {
        const std::optional<Square> square = square_in(dungeon_[key]);
        if (square && draw_on_floor(pictures_, *square, glyph)) drawn_keys_.push_back(key);
    }

    [[nodiscard]] bool letter_is_near(const std::vector<Square>& path, char letter) const {
        for (const Square square : path) {
            for (const Square next : squares_round(square)) {
                if (pictures_.at(next) == letter || pictures_.at(next) == end_of_duct(letter)) return true;
            }
        }
        return false;
    }

    // Gives the path as a reader will find it, or nothing, with the pictures as they were.
    std::vector<Square> draw_duct(const std::vector<Square>& path, char letter) {
        std::vector<char> before;
        for (std::size_t step = 0; step < path.size(); ++step) {
            const char glyph = pictures_.at(path[step]);
            if (step == 0 || step + 1 == path.size()) {
                if (!draw_on_floor(pictures_, path[step], end_of_duct(letter))) break;
            } else {
                if (glyph != rock) break;
                pictures_.set(path[step], letter);
            }
            before.push_back(glyph);
        }
        if (before.size() == path.size()) {
            const auto traced = trace_duct(pictures_, duct_squares(pictures_, path[1]));
            const auto* found = std::get_if<std::vector<Square>>(&traced);
            if (found != nullptr &&
                (*found == path || std::equal(path.begin(), path.end(), found->rbegin(), found->rend()))) {
                return *found;
            }
        }
        for (std::size_t step = 0; step < before.size(); ++step) pictures_.set(path[step], before[step]);
        return {};
    }

    void draw_ducts() {
        std::size_t next_letter = 0;
        for (const Json& duct : dungeon_["ducts"].items()) {
            const std::vector<Square> path = squares_in(duct["path"]);
            if (path.size() < 3 || !duct.has("id") || duct.has("from")) continue;
            for (std::size_t tries = 0; tries < duct_letters.size(); ++tries) {
                const char letter = duct_letters[(next_letter + tries) % duct_letters.size()];
                if (letter_is_near(path, letter)) continue;
                if (const std::vector<Square> found = draw_duct(path, letter); !found.empty()) {
                    drawn_ducts_[&duct] = {letter, found != path};
                    ++letter_uses_[letter];
                    next_letter += tries + 1;
                }
                break;
            }
        }
    }

    // The entries of a list of format 2, if it is written as lines. Each keeps its line when it is drawn, for the sake
    // of its id and its place in the list.
    [[nodiscard]] std::span<const Json> lines_of(std::string_view list) const {
        const EntryForm& form = *std::ranges::find(entry_forms, list, &EntryForm::list);
        return entries_text(form, dungeon_[list]) ? dungeon_[list].items() : std::span<const Json>();
    }

    void draw_stairs() {
        std::vector<std::pair<Square, Square>> drawn;
        const auto rub_out = [&](Square end) { pictures_.set(end, static_cast<char>(pictures_.tile(end))); };
        for (const Json& stairs : lines_of("stairs")) {
            const std::optional<Square> foot = square_in(stairs["from"]);
            const std::optional<Square> head = square_in(stairs["to"]);
            if (!foot || !head || !draw_on_floor(pictures_, *foot, stairs_foot_glyph)) continue;
            if (draw_on_floor(pictures_, *head, stairs_head_glyph)) {
                drawn.emplace_back(*foot, *head);
            } else {
                rub_out(*foot);
            }
        }
        // A reader also completes a line that names just one end, so such a list is not drawn at all.
        const bool all_whole = std::ranges::all_of(
            lines_of("stairs"), [](const Json& stairs) { return stairs.has("from") && stairs.has("to"); });
        for (const auto& [foot, head] : drawn) {
            if (all_whole && stairs_heads(pictures_, foot) == std::vector{head}) continue;
            rub_out(foot);
            rub_out(head);
        }
    }

    void draw_secret_doors() {
        for (const Json& door : lines_of("doors")) {
            const Square at = square_in(door["at"]).value_or(nowhere);
            if (door["kind"] == "secret" && pictures_.at(at) == static_cast<char>(Tile::Door)) {
                pictures_.set(at, secret_door_glyph);
            }
        }
    }

    // Drops often lie side by side, so each is drawn as long as every tile round it still reads the same.
    void draw_drops() {
        for (const Json& drop : lines_of("drops")) {
            const Square at = square_in(drop["at"]).value_or(nowhere);
            const char tile = pictures_.at(at);
            if (tile != static_cast<char>(Tile::Room) && tile != static_cast<char>(Tile::Corridor)) continue;
            const auto tiles_round = [&] {
                std::vector<Tile> tiles{pictures_.tile(at)};
                for (const Cell step : four_steps) tiles.push_back(pictures_.tile(at + step));
                return tiles;
            };
            const std::vector<Tile> before = tiles_round();
            pictures_.set(at, drop_glyph);
            if (tiles_round() != before) pictures_.set(at, tile);
        }
    }

    [[nodiscard]] Text entry_text(const EntryForm& form, const Json& entry) const {
        std::string line(form.keyword);
        Text fields;
        if (const auto drawn = drawn_ducts_.find(&entry); drawn != drawn_ducts_.end()) {
            const auto [letter, backwards] = drawn->second;
            line += fmt::format(" {}", letter);
            fields = fields_text(entry, format_, {"path"});
            if (fields && (backwards || letter_uses_.at(letter) > 1))
                *fields += " from=" + bare_form(entry["path"].at(0));
        } else if (kind_of_field(form.lead, format_) == ValueKind::Text && entry[form.lead].is_text()) {
            line += " " + name_text(entry[form.lead].text());
            fields = fields_text(entry, format_, {form.lead});
        } else {
            fields = fields_text(entry, format_);
        }
        return fields && entry.size() < most_fields_on_a_line ? Text(line + *fields + "\n") : std::nullopt;
    }

    [[nodiscard]] Text entries_text(const EntryForm& form, const Json& entries) const {
        if (form.format > format_ || entries.size() == 0 || entries.is_object() != (form.keyword == "monster"))
            return std::nullopt;
        std::string text = "\n";
        for (const JsonMember& monster : entries.members()) {
            const Text fields = fields_text(monster.value, format_);
            if (!fields) return std::nullopt;
            text += fmt::format("monster {}{}\n", name_text(monster.key), *fields);
        }
        for (const Json& entry : entries.items()) {
            const Text line = entry_text(form, entry);
            if (!line) return std::nullopt;
            text += *line;
        }
        return text;
    }

    [[nodiscard]] std::string pictures_text() const {
        std::string text;
        for (std::size_t floor = 0; floor < pictures_.floors.size(); ++floor) {
            const std::vector<std::string>& rows = pictures_.floors[floor];
            const auto has_duct = [](const std::string& row) {
                return std::any_of(row.begin(), row.end(), is_duct_letter);
            };
            if (floor + 1 < pictures_.floors.size()) {
                const Text fields = fields_text(dungeon_["floors"].at(floor), format_, {"rows"});
                text += fmt::format("\nfloor {}{}\n{}", floor, fields.value_or(""), ruled(rows));
            } else if (std::any_of(rows.begin(), rows.end(), has_duct)) {
                text += "\nloft\n" + ruled(rows);
            }
        }
        return text;
    }

    [[nodiscard]] std::string key_text(const std::string& key, const Json& value) const {
        if ((key == "kind" && value == "dungeon") || (key == "format" && value == format_)) return {};
        if (std::find(drawn_keys_.begin(), drawn_keys_.end(), key) != drawn_keys_.end()) return {};
        if (key == "floors" && !pictures_.floors.empty()) return pictures_text();
        for (const EntryForm& form : entry_forms) {
            if (form.list != key) continue;
            if (Text lines = entries_text(form, value)) return *std::move(lines);
        }
        if (std::find(setting_keys.begin(), setting_keys.end(), key) != setting_keys.end()) {
            if (const Text text = value_text(value, kind_of_field(key, format_), ValueExtent::RestOfLine)) {
                return fmt::format("{} {}\n", key, *text);
            }
        }
        return fmt::format("set {} {}\n", name_text(key), json_line(value));
    }

    struct DuctLetter {
        char letter = 'a';
        bool backwards = false;  // its path starts at the end that a reader would put last
    };

    const Json& dungeon_;
    int format_;
    Pictures pictures_;
    std::vector<std::string_view> drawn_keys_;
    std::map<const Json*, DuctLetter> drawn_ducts_;
    std::map<char, int> letter_uses_;
};

}  // namespace
}  // namespace sheet

std::string sheet_text(const Json& dungeon) { return sheet::SheetWriter(dungeon).text(); }

}  // namespace deadfall
