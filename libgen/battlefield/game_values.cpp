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

void add_unchecked(std::vector<Field>& fields, std::initializer_list<std::string_view> keys,
                   std::string_view description) {
    for (const std::string_view key : keys) {
        const bool listed = std::any_of(fields.begin(), fields.end(), [&](const Field& f) { return f.key == key; });
        if (!listed) fields.push_back(field(key, shape::any(), description));
    }
}

std::vector<Field> xz_fields() {
    std::vector<Field> fields{number_field("x", "Position, in the map's coord_system.", 0),
                              number_field("z", "Position, in the map's coord_system.", 0)};
    for (Field& axis : fields) axis.required = true;
    return fields;
}

}  // namespace

const Shape& unit_types() {
    static const Shape types = shape::choice({"archer",
                                              "swordsman",
                                              "spearman",
                                              "horse_swordsman",
                                              "horse_archer",
                                              "horse_spearman",
                                              "healer",
                                              "catapult",
                                              "ballista",
                                              "elephant",
                                              "civilian",
                                              "builder",
                                              "skeleton_swordsman",
                                              "skeleton_archer",
                                              "grave_priest",
                                              "sheep",
                                              "wolf",
                                              "roman_legion_organizer",
                                              "roman_veteran_consul",
                                              "roman_field_commander",
                                              "carthage_spear_commander",
                                              "carthage_bow_commander",
                                              "carthage_sword_commander"});
    return types;
}

const Shape& structure_types() {
    static const Shape types = shape::choice(
        {"barracks", "village", "defense_tower", "home", "marketplace", "temple", "farm", "wall_segment", "wall_gate"});
    return types;
}

const Shape& prop_types() {
    static const Shape types =
        shape::choice({"firecamp", "tent", "supply_cart", "weapon_rack", "ruins", "dead_tree", "boulder", "pine_tree",
                       "olive_tree", "plant", "iron_ore", "magic_shrine", "abandoned_home", "statue", "cypress_tree",
                       "palm_tree", "cursed_gold_vein"},
                      true);
    return types;
}

const Shape& nations() {
    static const Shape names = shape::choice({"roman_republic", "carthage", "iron_sepulcher"});
    return names;
}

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

// Every commander's type starts with a nation's name, and no other unit's does.
bool is_commander(std::string_view unit_type) {
    return unit_type.starts_with("roman_") || unit_type.starts_with("carthage_");
}

Shape pair_shape() { return shape::list(shape::number()); }

Shape xz_shape() { return object_with(xz_fields(), {"y"}); }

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

Shape object_with(std::vector<Field> fields, std::initializer_list<std::string_view> unchecked) {
    add_unchecked(fields, unchecked, "Known to the game or its tools. deadfall does not check its value.");
    return shape::object(std::move(fields));
}

Shape entry(std::vector<Field> fields) {
    add_unchecked(fields,
                  {"id", "description", "authored", "authored_camp", "landmark", "capture_reward", "generated",
                   "settlement", "dressing"},
                  "For people and tools. The game does not read it.");
    return shape::object(std::move(fields));
}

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
