#include "libgen/dungeon/tiled/properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/tiled/reading.hpp"
#include "libgen/io/document.hpp"

namespace deadfall::tiled {
namespace {

// Our tiles have these properties blank, to show what an object needs. Blank, they are as good as absent.
bool is_unfilled_prompt(std::string_view name, const Json& value) {
    constexpr std::array<std::string_view, 6> prompts{"key", "lever", "members", "ambush", "loot", "role"};
    return value == "" && std::ranges::count(prompts, name) > 0;
}

// A list of names may be typed with commas, as in a sheet. One name alone is already a pack's members.
bool is_name_list(std::string_view name, std::string_view text) {
    if (name == "loot") return !text.empty();
    return (name == "members" || name == "ambush") && text.find(',') != std::string_view::npos;
}

Json field_value(std::string_view name, const Json& value) {
    const std::string_view text = trimmed(value.text());
    if (text.starts_with('[') || text.starts_with('{')) {
        Document json = parse_json({}, std::string(text));
        if (json.parsed) return std::move(json.root);
        return value;
    }
    if (!is_name_list(name, text)) return value;
    Json names = Json::list();
    for (const std::string_view each : split(text, ',')) names.push(trimmed(each));
    return names;
}

// XML has no place for most control characters, and Tiled writes them into JSON unescaped.
bool is_lost_in_a_save(char32_t letter) {
    return (letter < U' ' && letter != U'\n' && letter != U'\t') || (letter >= 0x7f && letter <= 0x9f) ||
           letter == 0xfeff || letter == 0xfffe || letter == 0xffff;
}

bool is_safe_text(std::string_view text) {
    const bool is_blank_lines = trimmed(text).empty() && text.find('\n') != std::string_view::npos;
    return !is_blank_lines && std::ranges::none_of(code_points(text), is_lost_in_a_save);
}

std::string safe_json_line(const Json& value) {
    const std::string line = json_line(value);
    std::string safe;
    std::size_t at = 0;
    for (const char32_t letter : code_points(line)) {
        const std::size_t begin = at++;
        while (at < line.size() && continues_a_character(line[at])) ++at;
        safe += is_lost_in_a_save(letter) ? fmt::format("\\u{:04x}", static_cast<unsigned>(letter))
                                          : line.substr(begin, at - begin);
    }
    return safe;
}

// What the property holds, before any check that it will come back the same.
Json property_value(std::string_view name, const Json& value) {
    if (!value.is_list() && !value.is_object()) return value;
    std::vector<std::string> names;
    for (const Json& item : value.items()) names.push_back(item.text());
    const Json with_commas = joined(names, ", ");
    const bool reads_back = is_safe_text(with_commas.text()) && field_value(name, with_commas) == value;
    return reads_back ? with_commas : safe_json_line(value);
}

bool has_own_property(const JsonMember& field) {
    const Json& value = field.value;
    if (!is_safe_name(field.key) || field.key == spare_property || value.is_null()) return false;
    if (is_unfilled_prompt(field.key, value)) return false;
    if (value.is_text()) return is_safe_text(value.text()) && field_value(field.key, value) == value;
    // Tiled saves a float with fifteen digits.
    return !value.is_number() || Json(parse_number(fmt::format("{:.15g}", value.number())).value_or(0)) == value;
}

std::string_view type_name(const Json& value) {
    if (value.is_boolean()) return "bool";
    if (value.is_text()) return "string";
    const bool fits = value.is_integer() && std::abs(value.number()) <= std::numeric_limits<std::int32_t>::max();
    return fits ? "int" : "float";
}

}  // namespace

Json fields_of(const Json& element) {
    if (element["properties"].is_object()) {
        throw Fault{rule_id::tiled_map, element["properties"].span(), "these properties were saved before Tiled 1.2",
                    "open the file in a newer Tiled, and save it"};
    }
    Json fields = Json::object();
    std::set<std::string_view> names;
    for (const Json& property : element["properties"].items()) {
        const std::string& name = property["name"].text();
        const Span span = property["name"].span();
        if (!names.insert(name).second) throw damaged(span, "the property " + ticked(name) + " is given twice");
        if (is_unfilled_prompt(name, property["value"])) continue;
        fields.append({name, placed_at(field_value(name, property["value"]), span), span});
    }
    return fields;
}

void add_missing(Json& fields, const Json& more) {
    if (more.size() == 0) return;
    std::set<std::string> keys;
    for (const JsonMember& member : fields.members()) keys.insert(member.key);
    for (const JsonMember& member : more.members()) {
        if (!keys.contains(member.key)) fields.append(member);
    }
}

void unpack_spare_fields(Json& fields) {
    if (!fields.has(spare_property)) return;
    const Json spare = fields[spare_property];
    if (!spare.is_object()) {
        throw Fault{rule_id::tiled_map, spare.span(), fmt::format("`{}` is not a JSON object", spare_property),
                    "undo the edit of that property, which holds the fields that Tiled has no type for"};
    }
    fields.erase(spare_property);
    add_missing(fields, spare);
}

bool is_safe_name(std::string_view text) {
    return !text.empty() && trimmed(text) == text && text.find('\n') == std::string_view::npos && is_safe_text(text);
}

void add_property(Json& element, std::string_view name, const Json& value) {
    const Json held = property_value(name, value);
    if (!element.has("properties")) element.set("properties", Json::list());
    // A whole number that was spelt 3.0 must not be so spelt in an `int`.
    element.find("properties")
        ->push(Json::object(
            {{"name", name}, {"type", type_name(held)}, {"value", held.is_number() ? Json(held.number()) : held}}));
}

void add_fields(Json& element, const Json& fields, std::span<const std::string_view> taken) {
    Json spare;
    for (const JsonMember& field : fields.members()) {
        if (std::ranges::count(taken, field.key) == 0 && has_own_property(field)) {
            add_property(element, field.key, field.value);
        } else {
            spare.append(field);
        }
    }
    if (!spare.is_null()) add_property(element, spare_property, spare);
}

}  // namespace deadfall::tiled
