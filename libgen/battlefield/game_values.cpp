#include "libgen/battlefield/game_values.hpp"

#include <algorithm>
#include <utility>

#include "libgen/core/text.hpp"

namespace deadfall::game {
namespace {

struct HillShapeNames {
    HillShape shape;
    std::string_view names;
};

constexpr HillShapeNames hill_shape_names[]{
    {HillShape::Blob, "blob ellipse round mound"},
    {HillShape::Corridor, "corridor ridge wall capsule"},
    {HillShape::Arc, "arc boomerang crescent banana horseshoe"},
    {HillShape::Elbow, "elbow corner l chevron"},
    {HillShape::Ring, "ring crater atoll"},
    {HillShape::Path, "path polyline spline custom"},
    {HillShape::Mask, "mask cells painted freeform"},
};

std::vector<Field> xz_fields() {
    std::vector<Field> fields{number_field("x", "Position, in the map's coord_system.", 0),
                              number_field("z", "Position, in the map's coord_system.", 0)};
    for (Field& axis : fields) axis.required = true;
    return fields;
}

}  // namespace

const Shape& behaviours() {
    static const Shape names = shape::choice({"guard", "defend", "defensive", "hold", "hold_position", "patrol"});
    return names;
}

const Shape& resources() {
    static const Shape amounts = [] {
        std::vector<Field> fields;
        for (const char* key : {"gold", "food", "wood", "stone", "iron"}) {
            fields.push_back(integer_field(key, "Amount.", 0));
        }
        return shape::object(std::move(fields));
    }();
    return amounts;
}

Shape hill_shapes() {
    std::vector<std::string_view> all;
    for (const HillShapeNames& row : hill_shape_names) {
        for (const std::string_view name : split(row.names, ' ')) all.push_back(name);
    }
    return shape::choice(std::move(all));
}

std::optional<HillShape> hill_shape_named(std::string_view name) {
    const std::string lower = lower_case(name);
    for (const HillShapeNames& row : hill_shape_names) {
        const std::vector<std::string_view> names = split(row.names, ' ');
        if (std::find(names.begin(), names.end(), lower) != names.end()) return row.shape;
    }
    return std::nullopt;
}

Shape pair_shape() { return shape::list(shape::number()); }

Shape xz_shape() {
    std::vector<Field> fields = xz_fields();
    fields.push_back(field("y", shape::any(), "A height, which the game does not read."));
    return shape::object(std::move(fields));
}

Shape point_shape() { return shape::either({pair_shape(), xz_shape()}); }

Field field(std::string_view key, Shape shape, std::string_view description, Json fallback) {
    return {key, std::move(shape), std::string(description), std::move(fallback), false};
}

Field number_field(std::string_view key, std::string_view description, Json fallback) {
    return field(key, shape::number(), description, std::move(fallback));
}

Field integer_field(std::string_view key, std::string_view description, Json fallback) {
    return field(key, shape::integer(), description, std::move(fallback));
}

Field text_field(std::string_view key, std::string_view description, Json fallback) {
    return field(key, shape::text(), description, std::move(fallback));
}

Field boolean_field(std::string_view key, std::string_view description, Json fallback) {
    return field(key, shape::boolean(), description, std::move(fallback));
}

Shape entry(std::vector<Field> fields) { return shape::object(std::move(fields)); }

Shape placed_entry(std::vector<Field> fields) {
    for (Field& axis : xz_fields()) fields.push_back(std::move(axis));
    return entry(std::move(fields));
}

double bounded(const Json& value) {
    return value.is_number() ? std::clamp(value.number(), -limits::map_number, limits::map_number) : 0;
}

MapPoint read_xz(const Json& object) { return {bounded(object["x"]), bounded(object["z"])}; }

std::optional<MapPoint> read_pair(const Json& value) {
    if (!value.is_list() || value.size() < 2) return std::nullopt;
    return MapPoint{bounded(value.at(0)), bounded(value.at(1))};
}

std::optional<MapPoint> read_point(const Json& value) {
    if (value.is_object()) return read_xz(value);
    if (value.is_list() && value.size() >= 3) return MapPoint{bounded(value.at(0)), bounded(value.at(2))};
    return read_pair(value);
}

}  // namespace deadfall::game

namespace deadfall {

bool suggest(Diagnostic& finding, std::string_view word, std::span<const std::string_view> known, Part part) {
    const auto meant = closest(word, known);
    if (!meant) return false;
    finding.help = "did you mean " + ticked(*meant) + "?";
    finding.part = part;
    std::vector<std::string_view> others(known.begin(), known.end());
    std::erase(others, *meant);
    if (lower_case(trimmed(word)) == *meant || !closest(word, others)) {
        finding.fix = Fix{finding.pointer, part, json_line(*meant)};
    }
    return true;
}

}  // namespace deadfall
