#include "libgen/dungeon/tiled/entries.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/tiled/properties.hpp"
#include "libgen/dungeon/tiled/reading.hpp"

namespace deadfall::tiled {
namespace {

Json taken(Json& fields, std::string_view key) {
    Json value = fields[key];
    fields.erase(key);
    return value;
}

void set_if_missing(Json& entry, std::string_view key, Json value) {
    if (!entry.has(key)) entry.set(key, std::move(value));
}

// A polyline runs from the foot to the head. A box covers the squares between them.
void read_flight(const MapObject& object, Json& entry) {
    const Json rises = taken(entry, rises_property);
    if (entry.has("from") && entry.has("to")) return;
    Vec2 foot = object.points.empty() ? Vec2{} : object.points.front();
    Vec2 head = object.points.empty() ? Vec2{} : object.points.back();
    if (object.points.empty()) {
        const std::optional<std::size_t> side = object.turned_side(rises);
        if (!side) {
            throw Fault{rule_id::tiled_object, object.span, "these stairs do not say which way they rise",
                        "give them a property `rises` of +x, -x, +z or -z, or draw them as a line from foot to head"};
        }
        const Cell step = four_steps.at(*side);
        const Vec2 size = object.turned_size();
        const Vec2 reach{step.x * (size.x + 1) / 2, step.z * (size.z + 1) / 2};
        foot = object.centre - reach;
        head = object.centre + reach;
    }
    set_if_missing(entry, "from", square_json(object.square_at(foot)));
    set_if_missing(entry, "to", square_json(above(object.square_at(head))));
}

Json millimetres(double metres) { return rounded(metres, 3) + 0.0; }

// The exact figures hold for as long as the box is still drawn as they say, on whichever square.
void read_box(const MapObject& object, double square_m, Json& entry) {
    const Json exact = taken(entry, exact_property);
    const Json given_height = taken(entry, height_property);
    Json height = given_height.is_null() ? Json(1) : given_height;
    if (!height.is_number()) {
        throw Fault{rule_id::tiled_object, object.span, fmt::format("its `{}` is not a number", height_property),
                    "make it a float property"};
    }
    const Vec2 size = object.turned_size();
    const double slack = 1e-5 * (1 + std::abs(object.centre.x) + std::abs(object.centre.z) + size.x + size.z);
    const auto is_drawn_as = [&](Vec2 drawn, Vec2 meant) {
        return exact.is_object() && std::abs(drawn.x - meant.x) <= slack && std::abs(drawn.z - meant.z) <= slack;
    };
    const auto middle_of = [](Square square) { return Vec2{square.x + 0.5, square.z + 0.5}; };

    const Json& exact_offset = exact["offset_m"];
    const Vec2 offset = Vec2{exact_offset.at(0).number(), exact_offset.at(1).number()} / square_m;
    const bool is_in_range = length(offset) <= 2 * limits::largest_furniture_m;
    Square at = object.square_at(is_in_range ? object.centre - offset : object.centre);
    if (!is_drawn_as(object.centre, middle_of(at) + offset)) {
        at = object.square();
        const Vec2 offset_m = (object.centre - middle_of(at)) * square_m;
        set_if_missing(entry, "offset_m", Json::list({millimetres(offset_m.x), millimetres(offset_m.z)}));
    } else if (!exact_offset.is_null()) {
        set_if_missing(entry, "offset_m", exact_offset);
    }
    set_if_missing(entry, "at", square_json(at));

    const Json exact_size = exact.has("size_m") ? exact["size_m"] : Json::list({1, 1, 1});
    // Tiled saves a float with fifteen digits.
    if (std::abs(height.number() - exact_size.at(1).number()) < 1e-12) height = exact_size.at(1);
    const bool is_point = size.x == 0 && size.z == 0;
    const bool keeps_size = is_drawn_as(size, Vec2{exact_size.at(0).number(), exact_size.at(2).number()} / square_m);
    const Json size_m = is_point || keeps_size
                            ? Json::list({exact_size.at(0), height, exact_size.at(2)})
                            : Json::list({millimetres(size.x * square_m), height, millimetres(size.z * square_m)});
    if (!exact.is_object() || exact.has("size_m") || size_m != exact_size) set_if_missing(entry, "size_m", size_m);
    if (const auto side = object.turned_side(entry["facing"])) entry.set("facing", facing_names.at(*side));
}

}  // namespace

Json entry_of(const MapObject& object, const ObjectClass& kind, double square_m) {
    Json entry = object.fields;
    if (kind.name == "stairs") read_flight(object, entry);
    if (kind.name == "furniture") read_box(object, square_m, entry);
    if (const auto side = kind.name == "door" ? object.turned_side(entry["from"]) : std::nullopt) {
        entry.set("from", square_json(object.square() + four_steps.at(*side)));
    }
    if (kind.name != "duct") set_if_missing(entry, kind.place_key, square_json(object.square()));
    if (!kind.name_key.empty() && !object.name.empty()) entry.set(kind.name_key, object.name);
    unpack_spare_fields(entry);
    return entry;
}

}  // namespace deadfall::tiled
