#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/json/reading.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace dungeon_reading {

Diagnostic& add_error(Diagnostics& out, RuleId rule, std::string pointer, std::string message, std::string help) {
    return out.emplace_back(Diagnostic{
        .rule = rule, .pointer = std::move(pointer), .message = std::move(message), .help = std::move(help)});
}

std::vector<JsonMember> unknown_members(const Json& object, const Shape& shape) {
    std::vector<JsonMember> unknown;
    for (const JsonMember& member : object.members()) {
        const auto is_it = [&](const Field& field) { return field.key == member.key; };
        if (std::none_of(shape.fields.begin(), shape.fields.end(), is_it)) unknown.push_back(member);
    }
    return unknown;
}

}  // namespace dungeon_reading

namespace {

using dungeon_reading::add_error;
using dungeon_reading::shape_of_format;
using dungeon_reading::unknown_members;

// Whether a list of numbers is all that its shape asks. check_shape() reports one that is not.
bool is_usable(const Json& numbers, const Shape& shape) {
    const Shape& number = shape.inner.front();
    const auto in_range = [&](const Json& item) {
        return has_type(item, number) && (!number.min || (item.number() >= number.min && item.number() <= number.max));
    };
    const auto items = numbers.items();
    return static_cast<double>(items.size()) == shape.max && std::all_of(items.begin(), items.end(), in_range);
}

template <typename Choice>
std::optional<Choice> chosen(std::span<const std::string_view> names, const Json& name) {
    const auto found = std::find(names.begin(), names.end(), name.text());
    return found == names.end() ? std::nullopt : std::optional(static_cast<Choice>(found - names.begin()));
}

class Reader {
public:
    Reader(const Json& root, int format, Diagnostics& out) : root_(root), shape_(shape_of_format(format)), out_(out) {
        dungeon_.format = format;
    }

    Dungeon read(const std::string& path) {
        const Fields top(root_, shape_);
        dungeon_.name = top.text("name");
        dungeon_.generator = root_["generator"];
        dungeon_.square_m = size_m(top, "square_m");
        dungeon_.ceiling_m = size_m(top, "ceiling_m");
        dungeon_.storey_m = size_m(top, "storey_m");
        dungeon_reading::read_floors(root_["floors"], dungeon_, out_);
        dungeon_.start = square(root_["start"], "/start");
        dungeon_.goal = square(root_["goal"], "/goal");
        dungeon_.monsters = read_monsters(root_["monsters"], "/monsters", path, out_);
        read_list("rooms", dungeon_.rooms, &Reader::room);
        if (dungeon_.format > 1) {
            read_list("stairs", dungeon_.stairs, &Reader::stairs);
            read_list("drops", dungeon_.drops, &Reader::named_place<Drop>);
            read_list("doors", dungeon_.doors, &Reader::door);
            read_list("levers", dungeon_.levers, &Reader::named_place<Lever>);
        }
        read_list("locks", dungeon_.locks, &Reader::lock);
        read_list("keys", dungeon_.keys, &Reader::key);
        read_list("furniture", dungeon_.furniture, &Reader::furniture);
        read_list("packs", dungeon_.packs, &Reader::pack);
        read_list("ducts", dungeon_.ducts, &Reader::duct);
        limit_furniture();
        dungeon_.extra = unknown_members(root_, shape_);
        for (const char* kept : {"$schema", "door_places"}) {
            if (root_.has(kept)) dungeon_.extra.push_back({kept, root_[kept]});
        }
        return std::move(dungeon_);
    }

private:
    // A size out of its range reads as the default, since the nearest size allowed would bring findings of its own.
    static double size_m(const Fields& top, std::string_view key) {
        const double held_m = top.number(key);
        return held_m == top.value(key).number() ? held_m : dungeon_shape().field(key).fallback.number();
    }

    template <typename Item>
    void read_list(std::string_view key, std::vector<Item>& list,
                   Item (Reader::*read_item)(const Json&, const std::string&)) {
        const Shape& shape = shape_.field(key).shape;
        const auto items = root_[key].items();
        if (shape.max && static_cast<double>(items.size()) > *shape.max) return;
        for (const Json& item : items) {
            list.push_back((this->*read_item)(item, fmt::format("/{}/{}", key, list.size())));
            list.back().extra = unknown_members(item, shape.inner.front());
        }
    }

    Square square(const Json& value, const std::string& pointer, bool may_be_loft = false) {
        static const Shape& shape = dungeon_shape().field("start").shape;
        if (dungeon_.floors.empty() || !is_usable(value, shape)) return nowhere;
        const Square at{value.at(0).small_integer(), value.at(1).small_integer(), value.at(2).small_integer()};
        const int top_floor = dungeon_.floor_count() - (may_be_loft ? 0 : 1);
        if (at.floor >= 0 && at.floor <= top_floor && dungeon_.floors.front().contains(cell_of(at))) return at;
        const Square swapped{at.x, at.z, at.floor};
        add_error(out_, rule_id::square_off_map, pointer,
                  fmt::format("{} is off the map: x runs from 0 to {}, the floor from 0 to {}{} and z from 0 to {}",
                              json_line(value), dungeon_.width() - 1, top_floor, may_be_loft ? " (the loft)" : "",
                              dungeon_.depth() - 1),
                  is_open(dungeon_.tile(swapped))
                      ? fmt::format("a square is [x, floor, z]: did you mean {}?", square_text(swapped))
                      : "a square is [x, floor, z], each counted from 0");
        return nowhere;
    }

    Members members(const Json& value, const std::string& pointer) {
        Members read = value.is_text() ? counted_members(value.text(), pointer) : listed_members(value);
        const bool was_within = member_count_ <= limits::dungeon_members;
        member_count_ += read.names.size();
        if (member_count_ <= limits::dungeon_members) return read;
        if (was_within) {
            add_error(out_, rule_id::dungeon_too_large, pointer,
                      fmt::format("this takes the dungeon past the limit of {} monsters", limits::dungeon_members),
                      "use fewer or smaller packs");
        }
        return {};
    }

    static Members listed_members(const Json& list) {
        Members read;
        if (list.size() > limits::pack_members) return read;
        for (const Json& name : list.items()) {
            if (!name.is_text()) return {};
            read.names.push_back(name.text());
        }
        return read;
    }

    Members counted_members(std::string_view text, const std::string& pointer) {
        constexpr std::size_t longest_name = 200;
        const std::size_t colon = text.rfind(':');
        const std::string_view name = trimmed(text.substr(0, colon));
        const auto count = colon == std::string_view::npos ? 1 : parse_integer(trimmed(text.substr(colon + 1)));
        if (!name.empty() && name.size() <= longest_name && count >= 1 &&
            count <= static_cast<std::int64_t>(limits::pack_members)) {
            return {std::vector<std::string>(static_cast<std::size_t>(*count), std::string(name)), true};
        }
        if (count > static_cast<std::int64_t>(limits::pack_members)) {
            add_error(out_, rule_id::dungeon_too_large, pointer,
                      fmt::format("{} is past the limit of {} members", ticked(text), limits::pack_members),
                      "split it into several packs");
        } else {
            add_error(out_, rule_id::invalid_value, pointer,
                      ticked(text) + " is not a monster's name and a count from 1 up",
                      R"(write it as "meat_sack:2", or as a list of names)");
        }
        return {};
    }

    RoomName room(const Json& item, const std::string& pointer) {
        return {item["id"].text(), square(item["at"], pointer + "/at"), item["role"].text()};
    }

    Stairs stairs(const Json& item, const std::string& pointer) {
        return {item["id"].text(), square(item["from"], pointer + "/from"), square(item["to"], pointer + "/to")};
    }

    template <typename Item>
    Item named_place(const Json& item, const std::string& pointer) {
        const Square at = square(item["at"], pointer + "/at");
        return {item["id"].text(), item["id"].is_text() ? at : nowhere};
    }

    SpecialDoor door(const Json& item, const std::string& pointer) {
        const Square at = square(item["at"], pointer + "/at");
        const std::optional<DoorKind> kind = chosen<DoorKind>(door_kind_names, item["kind"]);
        const Square from = square(item["from"], pointer + "/from");
        if (!kind) return {nowhere};
        if (*kind != DoorKind::Secret && !item.has("from")) {
            add_error(out_, rule_id::missing_key, pointer, fmt::format("a `{}` door needs `from`", name_of(*kind)),
                      "give the square beside it that it opens from");
        }
        return {*kind == DoorKind::Secret || from != nowhere ? at : nowhere, *kind, from};
    }

    // Whether a lock of format 2 names just one thing that opens it.
    bool has_one_opener(const Json& item, const std::string& pointer) {
        if (!item.is_object()) return false;
        if (item.has("key") && item.has("lever")) {
            add_error(out_, rule_id::invalid_value, pointer + "/lever", "a lock has a `key` or a `lever`, not both",
                      "for a door that needs both, list two locks on it");
        } else if (!item.has("key") && !item.has("lever")) {
            add_error(out_, rule_id::missing_key, pointer, "a lock needs a `key` or a `lever`",
                      "give the id of the one that opens it");
        } else if (item.has("key") && item.has("open_when")) {
            add_error(out_, rule_id::invalid_value, pointer + "/open_when", "only a lever's lock has `open_when`",
                      "remove it, or give a `lever` in place of the `key`");
        } else if (item["lever"] == "") {
            add_error(out_, rule_id::invalid_value, pointer + "/lever", "the lever's id is empty",
                      "give the id of one of `levers`");
        } else {
            return item["key"].is_text() || item["lever"].is_text();
        }
        return false;
    }

    Lock lock(const Json& item, const std::string& pointer) {
        const Square door = square(item["door"], pointer + "/door");
        if (dungeon_.format == 1) return {item["key"].is_text() ? door : nowhere, item["key"].text()};
        return {has_one_opener(item, pointer) ? door : nowhere, item["key"].text(), item["lever"].text(),
                chosen<LeverPosition>(lever_position_names, item["open_when"]).value_or(LeverPosition::Down),
                item["optional"].boolean()};
    }

    Key key(const Json& item, const std::string& pointer) {
        Key read = named_place<Key>(item, pointer);
        read.used_up = dungeon_.format > 1 && item["used_up"].boolean();
        return read;
    }

    Furniture furniture(const Json& item, const std::string& pointer) {
        static const Shape& shape = dungeon_shape().field("furniture").shape.inner.front();
        Furniture piece{item["kind"].text(), square(item["at"], pointer + "/at")};
        const auto given = [&](std::string_view key) {
            const bool usable = is_usable(item[key], shape.field(key).shape);
            if (!usable && item.has(key)) piece.at = nowhere;
            return usable;
        };
        const Json& offset = item["offset_m"];
        const Json& size = item["size_m"];
        if (given("offset_m")) piece.offset_m = {offset.at(0).number(), offset.at(1).number()};
        if (given("size_m")) piece.size_m = {size.at(0).number(), size.at(1).number(), size.at(2).number()};
        if (dungeon_.format == 1) return piece;
        piece.facing = chosen<Facing>(facing_names, item["facing"]);
        for (const Json& name : item["loot"].items()) piece.loot.push_back(name.text());
        return piece;
    }

    Pack pack(const Json& item, const std::string& pointer) {
        Pack read{item["id"].text(), square(item["at"], pointer + "/at")};
        read.members = members(item["members"], pointer + "/members");
        if (read.members.names.empty() && item["members"] != Json::list()) read.at = nowhere;
        return read;
    }

    Duct duct(const Json& item, const std::string& pointer) {
        Duct read{item["id"].text()};
        const std::string path_pointer = pointer + "/path";
        for (const Json& step : item["path"].items()) {
            read.path.push_back(square(step, child_pointer(path_pointer, read.path.size()), true));
            if (read.path.back() != nowhere) continue;
            read.path.clear();
            break;
        }
        read.ambush = members(item["ambush"], pointer + "/ambush");
        return read;
    }

    // Exact geometry costs more with each pair of pieces on a square, and with each square under a piece.
    void limit_furniture() {
        if (dungeon_.furniture.empty()) return;
        SquareGrid<std::uint8_t> pieces_on(dungeon_.width(), dungeon_.depth(), dungeon_.floor_count());
        std::size_t squares = 0;
        std::size_t pairs = 0;
        for (std::size_t index = 0; index < dungeon_.furniture.size(); ++index) {
            const Furniture& piece = dungeon_.furniture[index];
            const SquareRange range = squares_under(dungeon_, piece);
            std::string passed;
            for (int z = range.first.z; z <= range.last.z; ++z) {
                for (int x = range.first.x; x <= range.last.x; ++x) {
                    std::uint8_t& pieces = pieces_on[{x, piece.at.floor, z}];
                    pairs += pieces++;
                    if (pieces > limits::furniture_on_a_square) {
                        passed = fmt::format("{} pieces of furniture on one square", limits::furniture_on_a_square);
                    } else if (pairs > limits::furniture_pairs) {
                        passed = fmt::format("{} pairs of pieces that share a square", limits::furniture_pairs);
                    } else if (++squares > limits::furnished_squares) {
                        passed = fmt::format("{} squares under furniture", limits::furnished_squares);
                    }
                }
            }
            if (passed.empty()) continue;
            add_error(out_, rule_id::dungeon_too_large, child_pointer("/furniture", index),
                      "this piece is past the limit of " + passed, "merge small pieces into one box");
            for (Furniture& each : dungeon_.furniture) each.at = nowhere;
            return;
        }
    }

    const Json& root_;
    const Shape& shape_;
    Diagnostics& out_;
    Dungeon dungeon_;
    std::size_t member_count_ = 0;
};

}  // namespace

Dungeon read_dungeon(const Json& root, const std::string& path, Diagnostics& out) {
    if (std::optional<Diagnostic> refusal = newer_format(root, "dungeon", dungeon_format)) {
        out.push_back(std::move(*refusal));
        return {.start = nowhere, .goal = nowhere};
    }
    const int format = root["format"].number() == 1 ? 1 : dungeon_format;
    Diagnostics found;
    check_shape(root, shape_of_format(format), Dialect::Ours, found);
    if (format == 1) dungeon_reading::explain_format_2_keys(root, found);
    dungeon_reading::withdraw_unsafe_fixes(found);
    out.insert(out.end(), found.begin(), found.end());
    return Reader(root, format, out).read(path);
}

}  // namespace deadfall
