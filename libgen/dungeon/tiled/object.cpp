#include "libgen/dungeon/tiled/object.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/tiled/properties.hpp"
#include "libgen/dungeon/tiled/reading.hpp"

namespace deadfall::tiled {
namespace {

// From 0 to 3, clockwise, if the angle is whole right angles.
std::optional<std::size_t> quarter_turns(double degrees) {
    constexpr double slack = 1e-4;
    const double turns = std::fmod(degrees, 360) / 90 + 4;
    if (std::abs(turns - std::round(turns)) > slack) return std::nullopt;
    return static_cast<std::size_t>(std::round(turns)) % 4;
}

std::size_t required_quarter_turns(const MapObject& object) {
    if (const std::optional<std::size_t> turns = quarter_turns(object.rotation_degrees)) return *turns;
    throw Fault{
        rule_id::tiled_object, object.span,
        fmt::format("it is turned by {} degrees, and must be square to the grid", decimal(object.rotation_degrees)),
        "set its Rotation to 0, 90, 180 or 270"};
}

// Right angles are exact, so that nothing on the edge of a square slips into the next.
Vec2 turned(Vec2 step, double degrees) {
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    Vec2 along{portable::cos(radians), portable::sin(radians)};
    if (quarter_turns(degrees)) along = {std::round(along.x), std::round(along.z)};
    return {step.x * along.x - step.z * along.z, step.x * along.z + step.z * along.x};
}

// An object's own keys, and its template's where it has none.
class ObjectReader {
public:
    ObjectReader(const Json& tree, const ObjectTemplate& from, const Assets& assets)
        : tree_(tree), template_(from), assets_(assets) {}

    void read_identity(MapObject& object) {
        object.name = holder_of("name")["name"].text();
        object.is_text = holder_of("text").has("text");
        if (object.name.empty()) object.name = holder_of("text")["text"]["text"].text();
        object.fields = fields_of(tree_);
        add_missing(object.fields, template_.fields);
        object.class_name = class_of(tree_);
        if (object.class_name.empty()) object.class_name = class_of(template_.object);
        object.gid.bits = static_cast<std::uint32_t>(
            integer_in(holder_of("gid"), "gid", 0, std::numeric_limits<std::uint32_t>::max()));
        if (object.gid.number() == 0) return;
        const FoundTile tile =
            find_tile(tree_.has("gid") ? assets_.tilesets() : template_.tilesets, object.gid, object.span);
        tileset_ = tile.tileset;
        add_missing(object.fields, tile.info->fields);
        if (object.class_name.empty()) object.class_name = tile.info->class_name;
    }

    void read_shape(MapObject& object, const Layer& layer, const Frame& frame) const {
        const Vec2 tile_px = frame.tile_size_px;
        const Vec2 origin_px = Vec2{number_in(tree_, "x"), number_in(tree_, "y")} + layer.offset_px;
        object.rotation_degrees = number("rotation");
        const auto in_squares = [&](Vec2 px) {
            const Vec2 squares{px.x / tile_px.x, px.z / tile_px.z};
            if (std::abs(squares.x) <= farthest_tile && std::abs(squares.z) <= farthest_tile) return squares;
            throw too_large(object.span, fmt::format("it reaches past the limit of {} tiles", farthest_tile));
        };
        const auto place_of = [&](Vec2 step_px) {
            return in_squares(origin_px + turned(step_px, object.rotation_degrees)) -
                   Vec2{static_cast<double>(frame.origin.x), static_cast<double>(frame.origin.z)};
        };
        Vec2 size_px{number("width"), number("height")};
        if (tileset_ != nullptr && size_px.x == 0 && size_px.z == 0) size_px = tileset_->tile_size_px;
        const bool lies_across = quarter_turns(object.rotation_degrees).value_or(0) % 2 == 1;
        const Vec2 across = in_squares({size_px.z, size_px.x});
        object.size = lies_across ? Vec2{across.z, across.x} : in_squares(size_px);
        object.polygon_corners = holder_of("polygon")["polygon"].size();
        object.centre = place_of(middle_px(object, size_px, tile_px));
        for (const Json& point : holder_of("polyline")["polyline"].items()) {
            object.points.push_back(place_of({number_in(point, "x"), number_in(point, "y")}));
        }
    }

private:
    [[nodiscard]] const Json& holder_of(std::string_view key) const {
        return tree_.has(key) ? tree_ : template_.object;
    }
    [[nodiscard]] double number(std::string_view key) const { return number_in(holder_of(key), key); }

    // From the point that the object's x and y give. A text stands where it starts, however long it is.
    [[nodiscard]] Vec2 middle_px(const MapObject& object, Vec2 size_px, Vec2 tile_px) const {
        if (object.is_text) return Vec2{std::min(size_px.x, tile_px.x), std::min(size_px.z, tile_px.z)} / 2;
        if (const std::span<const Json> corners = holder_of("polygon")["polygon"].items(); !corners.empty()) {
            Vec2 sum;
            for (const Json& corner : corners) sum = sum + Vec2{number_in(corner, "x"), number_in(corner, "y")};
            return sum / static_cast<double>(corners.size());
        }
        const Vec2 anchor = tileset_ != nullptr ? tileset_->anchor : Vec2{};
        return {size_px.x * (0.5 - anchor.x), size_px.z * (0.5 - anchor.z)};
    }

    const Json& tree_;
    const ObjectTemplate& template_;
    const Assets& assets_;
    const Tileset* tileset_ = nullptr;
};

}  // namespace

Square MapObject::square_at(Vec2 point) const {
    return {static_cast<int>(std::floor(point.x)), floor, static_cast<int>(std::floor(point.z))};
}

Vec2 MapObject::turned_size() const { return required_quarter_turns(*this) % 2 == 1 ? Vec2{size.z, size.x} : size; }

std::optional<std::size_t> MapObject::turned_side(const Json& side) const {
    const auto* const found = std::ranges::find(facing_names, side.text());
    if (found == facing_names.end()) return std::nullopt;
    Cell step = four_steps.at(static_cast<std::size_t>(found - facing_names.begin()));
    if (gid.swaps_axes()) std::swap(step.x, step.z);
    if (gid.flips_x()) step.x = -step.x;
    if (gid.flips_y()) step.z = -step.z;
    return (side_towards({}, Square{} + step) + required_quarter_turns(*this)) % four_steps.size();
}

MapObject read_object(const Json& tree, const Layer& layer, const Frame& frame, Assets& assets) {
    static const ObjectTemplate none;
    MapObject object{.label = layer.label, .span = tree.has("id") ? tree["id"].span() : tree.span()};
    object.floor = layer.floor;
    try {
        object.id = integer_in(tree, "id", 0, std::numeric_limits<std::int32_t>::max());
        object.label += fmt::format(", object {}", object.id);
        ObjectReader reader(tree, tree.has("template") ? assets.object_template(tree["template"]) : none, assets);
        reader.read_identity(object);
        if (!object.name.empty()) object.label += " " + ticked(object.name);
        reader.read_shape(object, layer, frame);
    } catch (Fault& fault) {
        fault.span = object.span;
        throw within(object.label, std::move(fault));
    }
    return object;
}

}  // namespace deadfall::tiled
