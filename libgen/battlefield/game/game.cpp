#include "libgen/battlefield/game/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "libgen/battlefield/game/file_shapes.hpp"
#include "libgen/core/embedded.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

constexpr double building_padding_m = 1;
// Every name in a map is looked up among these, so their number bounds the cost of reading one.
constexpr std::size_t most_game_names = 4096;

void game_fault(Diagnostics& out, std::string pointer, std::string message, std::string help, Part part = Part::Value) {
    out.push_back({.rule = rule_id::invalid_value,
                   .pointer = std::move(pointer),
                   .message = std::move(message),
                   .help = std::move(help),
                   .part = part});
}

Vec2 pair_of(const Json& pair) { return {pair.at(0).number(), pair.at(1).number()}; }

// `usual` gives whatever the object leaves out.
TroopFigures read_figures(const Json& object, TroopFigures usual) {
    if (object.has("soldiers")) usual.soldiers = object["soldiers"].small_integer();
    if (object.has("health")) usual.health = object["health"].small_integer();
    if (object.has("speed_m_s")) usual.speed_m_s = object["speed_m_s"].number();
    return usual;
}

UnitType read_unit_type(const std::string& name, const Fields& fields, Diagnostics& out) {
    UnitType unit{.name = name,
                  .enters_forests = fields.boolean("enters_forests"),
                  .rides_rafts = fields.boolean("rides_rafts"),
                  .damages_structures = fields.boolean("damages_structures"),
                  .commander = fields.boolean("commander"),
                  .harvests = fields.boolean("harvests"),
                  .wildlife = fields.boolean("wildlife"),
                  .nation = fields.text("nation")};
    const TroopFigures figures = read_figures(fields.json(), {});
    if (figures.soldiers > 0 && figures.health > 0 && figures.speed_m_s > 0) {
        unit.figures = figures;
    } else if (figures.soldiers > 0 || figures.health > 0 || figures.speed_m_s > 0 || fields.has("by_nation")) {
        game_fault(out, child_pointer("/units", name), ticked(name) + " has only some of a troop's figures",
                   "give all of `soldiers`, `health` and `speed_m_s`");
    }
    for (const JsonMember& nation : fields.value("by_nation").members()) {
        unit.figures_by_nation[nation.key] = read_figures(nation.value, figures);
    }
    return unit;
}

StructureType read_structure_type(const std::string& name, const Fields& fields) {
    const std::vector<std::string_view>& roles =
        game_shape().field("structures").shape.inner[0].field("role").shape.choices;
    StructureType type{.name = name,
                       .role = static_cast<StructureRole>(std::find(roles.begin(), roles.end(), fields.choice("role")) -
                                                          roles.begin()),
                       .footprint_m = pair_of(fields.value("footprint_m")),
                       .blocked_centre_m = pair_of(fields.value("blocked_centre_m"))};
    const double padding_m = type.role == StructureRole::Wall ? 0 : 2 * building_padding_m;
    type.blocked_m =
        fields.has("blocked_m") ? pair_of(fields.value("blocked_m")) : type.footprint_m + Vec2{padding_m, padding_m};
    for (const Json& alias : fields.value("aliases").items()) type.aliases.push_back(alias.text());
    return type;
}

BoulderPhysics read_boulder_physics(const Fields& fields) {
    return {.gravity_m_s2 = fields.number("gravity_m_s2"),
            .rolling_resistance = fields.number("rolling_resistance"),
            .top_speed_m_s = fields.number("top_speed_m_s"),
            .bend_keeps_share = fields.number("bend_keeps_share"),
            .lift_off_gap_m = fields.number("lift_off_gap_m"),
            .landing_keeps_share = fields.number("landing_keeps_share"),
            .bounce_restitution = fields.number("bounce_restitution"),
            .least_bounce_m_s = fields.number("least_bounce_m_s"),
            .settle_speed_m_s = fields.number("settle_speed_m_s"),
            .lethal_speed_m_s = fields.number("lethal_speed_m_s"),
            .troop_reach_m = fields.number("troop_reach_m"),
            .strike_headroom_m = fields.number("strike_headroom_m"),
            .least_push_m_s = fields.number("least_push_m_s"),
            .most_push_m_s = fields.number("most_push_m_s")};
}

// The object that a value of this shape is, or that its items are. Null if it is neither.
Shape* object_within(Shape& shape) {
    if (shape.kind == Shape::Kind::Object) return &shape;
    for (Shape& inner : shape.inner) {
        if (Shape* object = object_within(inner)) return object;
    }
    return nullptr;
}

Shape* object_at(Shape& root, std::string_view place) {
    Shape* object = &root;
    for (const std::string_view key : split(place, '/')) {
        if (key.empty() || object == nullptr) continue;
        const auto field = std::find_if(object->fields.begin(), object->fields.end(),
                                        [&](const Field& known) { return known.key == key; });
        object = field == object->fields.end() ? nullptr : object_within(field->shape);
    }
    return object;
}

void add_keys(Shape& object, const Json& keys) {
    for (const Json& key : keys.items()) {
        const auto is_it = [&](const Field& field) { return field.key == key.text(); };
        if (std::any_of(object.fields.begin(), object.fields.end(), is_it)) continue;
        object.fields.push_back(
            {key.text(), shape::any(), "Known to the game or its tools. deadfall does not check its value."});
    }
}

void add_keys_to_entries(Shape& shape, const Json& keys) {
    for (Field& field : shape.fields) add_keys_to_entries(field.shape, keys);
    for (Shape& inner : shape.inner) {
        add_keys_to_entries(inner, keys);
        if (shape.kind == Shape::Kind::List && inner.kind == Shape::Kind::Object) add_keys(inner, keys);
    }
}

Shape with_known_keys(Shape root, const Json& keys, std::string_view file_kind, Diagnostics& out) {
    for (const JsonMember& place : keys[file_kind].members()) {
        if (place.key == "/*") {
            add_keys_to_entries(root, place.value);
        } else if (Shape* object = object_at(root, place.key)) {
            add_keys(*object, place.value);
        } else {
            game_fault(
                out, child_pointer(child_pointer("/keys", file_kind), place.key),
                fmt::format("no object of a {} that deadfall checks stands at {}", file_kind, ticked(place.key)),
                R"(write "/" for the top level, "/*" for the entries of every list, or a path with no numbers in it, such as "/biome")",
                Part::Key);
        }
    }
    return root;
}

void lay_over(Json& base, const Json& changes) {
    if (base.is_object() && changes.is_object()) {
        for (const JsonMember& change : changes.members()) {
            if (!base.has(change.key)) base.set(change.key, {});
            lay_over(*base.find(change.key), change.value);
        }
    } else if (base.is_list() && base.at(0).is_text()) {
        for (const Json& name : changes.items()) {
            if (std::find(base.items().begin(), base.items().end(), name) == base.items().end()) base.push(name);
        }
    } else {
        base = changes;
    }
}

std::size_t names_in(const Json& value) {
    std::size_t count = value.is_list() && !value.at(0).is_text() ? 0 : value.size();
    for (const JsonMember& member : value.members()) count += member.value.size() > 0 ? names_in(member.value) : 0;
    return count;
}

// A map's names are put in lower case before they are looked up, so no other name would ever match.
void check_name_case(const Json& changes, Diagnostics& out) {
    const auto check = [&](const std::string& name, std::string pointer, Part part) {
        if (!name.empty() && name == lower_case(trimmed(name))) return;
        game_fault(out, std::move(pointer), "no map can name " + ticked(name),
                   "write it in lower case, with no spaces round it", part);
    };
    for (const std::string_view table : {"units", "structures"}) {
        for (const JsonMember& type : changes[table].members()) {
            check(type.key, child_pointer(child_pointer("", table), type.key), Part::Key);
        }
    }
    for (std::size_t index = 0; index < changes["nations"].size(); ++index) {
        check(changes["nations"].at(index).text(), child_pointer("/nations", index), Part::Value);
    }
}

template <typename Type>
const Type* type_named(const std::map<std::string, Type, std::less<>>& types, std::string_view name) {
    const auto found = types.find(name);
    return found == types.end() ? nullptr : &found->second;
}

std::string declaration(const std::string& inside) {
    return printable(fmt::format(R"(if your game has it, declare it in .deadfall.json: "game": {{{}}})", inside));
}

}  // namespace

std::optional<TroopFigures> UnitType::figures_for(std::string_view nation_name) const {
    const auto own = figures_by_nation.find(nation_name);
    return own == figures_by_nation.end() ? figures : own->second;
}

Game::Game(Json data, Diagnostics& out)
    : unit_names(shape::choice({})),
      commander_names(shape::choice({})),
      structure_names(shape::choice({})),
      prop_names(shape::choice({}, true)),
      nation_names(shape::choice({})),
      data_(std::move(data)) {
    const auto fields_of = [](const JsonMember& type, std::string_view table) {
        return Fields(type.value, game_shape().field(table).shape.inner[0]);
    };
    for (const JsonMember& type : data_["units"].members()) {
        units[type.key] = read_unit_type(type.key, fields_of(type, "units"), out);
        unit_names.choices.emplace_back(type.key);
        if (units[type.key].commander) commander_names.choices.emplace_back(type.key);
    }
    for (const JsonMember& type : data_["structures"].members()) {
        const StructureType& read = structures[type.key] = read_structure_type(type.key, fields_of(type, "structures"));
        structure_names.choices.emplace_back(type.key);
        structure_names.choices.insert(structure_names.choices.end(), read.aliases.begin(), read.aliases.end());
    }
    for (const JsonMember& type : data_["props"].members()) {
        const Fields fields = fields_of(type, "props");
        props[type.key] = {type.key,
                           pair_of(fields.value("half_size_m")),
                           fields.boolean("blocks"),
                           std::string(fields.choice("resource")),
                           fields.integer("amount"),
                           fields.text("scattered_by")};
        prop_names.choices.emplace_back(type.key);
    }
    for (const Json& nation : data_["nations"].items()) nation_names.choices.emplace_back(nation.text());
    boulders = read_boulder_physics(Fields(data_, game_shape()).object("boulders"));
    if (boulders.least_push_m_s > boulders.most_push_m_s) {
        game_fault(out, "/boulders", "`least_push_m_s` is above `most_push_m_s`", "give both");
    }
    map_shape_ = with_known_keys(make_map_shape(*this), data_["keys"], "map", out);
    mission_shape_ = with_known_keys(make_mission_shape(*this), data_["keys"], "mission", out);
}

const UnitType* Game::unit(std::string_view name) const { return type_named(units, name); }

const PropType* Game::prop(std::string_view name) const { return type_named(props, name); }

const StructureType* Game::structure(std::string_view name) const {
    if (const StructureType* type = type_named(structures, name)) return type;
    for (const auto& [own_name, type] : structures) {
        if (std::find(type.aliases.begin(), type.aliases.end(), name) != type.aliases.end()) return &type;
    }
    return nullptr;
}

const std::shared_ptr<const Game>& built_in_game() {
    static const std::shared_ptr<const Game> game = [] {
        Document document = parse_json("game.json", std::string(embedded_game().front().bytes));
        Diagnostics faults;
        auto made = std::make_shared<const Game>(std::move(document.root), faults);
        if (!faults.empty()) throw std::logic_error("game.json: " + faults.front().message);
        return made;
    }();
    return game;
}

std::shared_ptr<const Game> game_with(const Json& changes, std::string_view pointer, Diagnostics& out) {
    Diagnostics faults;
    if (names_in(changes) > most_game_names) {
        game_fault(faults, "", fmt::format("`game` is past the limit of {} names and figures", most_game_names),
                   "declare only what the maps use");
    } else {
        check_shape(changes, game_shape(), Dialect::Settings, faults);
        check_name_case(changes, faults);
    }
    std::shared_ptr<const Game> game;
    if (faults.empty()) {
        Json data = built_in_game()->data();
        lay_over(data, changes);
        game = std::make_shared<const Game>(std::move(data), faults);
    }
    for (Diagnostic& fault : faults) out.emplace_back(std::move(fault)).pointer.insert(0, pointer);
    return faults.empty() ? game : built_in_game();
}

std::string how_to_declare(std::string_view table, std::string_view name) {
    constexpr std::size_t longest_name_shown = 64;
    const std::string_view bare = trimmed(name).substr(0, longest_name_shown);
    const std::string quoted = json_quoted(table == "props" ? std::string(bare) : lower_case(bare));
    if (table == "commanders") return declaration(fmt::format(R"("units": {{{}: {{"commander": true}}}})", quoted));
    if (table == "nations") return declaration(fmt::format(R"("nations": [{}])", quoted));
    return declaration(
        fmt::format(R"("{}": {{{}: {}}})", table, quoted, table == "structures" ? R"({"footprint_m": [4, 4]})" : "{}"));
}

std::string how_to_declare_key(std::string_view file_kind, std::string_view pointer) {
    constexpr std::size_t longest_key_shown = 64;
    const std::size_t last = pointer.rfind('/');
    std::string place;
    for (const std::string_view step : split(pointer.substr(0, last), '/')) {
        if (!step.empty() && !parse_integer(step)) place.append("/").append(step);
    }
    std::string key(pointer.substr(last + 1, longest_key_shown));
    for (std::size_t at = key.find('~'); at != std::string::npos; at = key.find('~', at + 1)) {
        key.replace(at, 2, key.compare(at, 2, "~1") == 0 ? "/" : "~");
    }
    return declaration(fmt::format(R"("keys": {{"{}": {{{}: [{}]}}}})", file_kind,
                                   json_quoted(place.empty() ? "/" : place), json_quoted(key)));
}

}  // namespace deadfall
