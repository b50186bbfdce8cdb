// The reference of one format, read from its JSON Schema: a table for each kind of object in it.
#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "libgen/core/text.hpp"
#include "tests/manual/markdown.hpp"
#include "tests/manual/reference.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {
namespace {

// A longer default stands under its table, and not in it.
constexpr std::size_t longest_default_in_cell = 60;
// A bound this large only keeps a number within its type, and says nothing to a reader.
constexpr double largest_telling_bound = 1e9;

std::string range_text(const Json& least, const Json& most) {
    const bool has_least = least.is_number() && least.number() > -largest_telling_bound;
    const bool has_most = most.is_number() && most.number() < largest_telling_bound;
    if (has_least && least == most) return json_line(least);
    if (has_least && has_most) return json_line(least) + " to " + json_line(most);
    if (has_least) return "at least " + json_line(least);
    return has_most ? "at most " + json_line(most) : "";
}

std::string length_text(const Json& list) {
    const Json least = list["minItems"].number() > 0 ? list["minItems"] : Json();
    if (least.is_number() && !list.has("maxItems")) return json_line(least) + " or more";
    return range_text(least, list["maxItems"]);
}

Json without_defaults(const Json& schema) {
    if (!schema.is_object()) return schema;
    Json bare = Json::object();
    for (const JsonMember& member : schema.members()) {
        if (member.key != "default") bare.set(member.key, without_defaults(member.value));
    }
    return bare;
}

bool is_point(const Json& properties) {
    return properties.has("x") && properties.has("z") && properties.size() == (properties.has("y") ? 3U : 2U);
}

class SchemaPage {
public:
    SchemaPage(const std::string& name, const Schemas& schemas) {
        for (const auto& [other, schema] : schemas) {
            if (other != name) links_[json_line(schema["properties"])] = other + ".md";
        }
        // Breadth first, so that an object which occurs twice is described where it lies least deep.
        waiting_.push_back({.object = &schemas.at(name)});
        for (; !waiting_.empty(); waiting_.pop_front()) describe(waiting_.front());
    }

    [[nodiscard]] std::string text() const {
        std::string all;
        for (const auto& [order, section] : sections_) all += section;
        return all;
    }

private:
    struct Place {
        const Json* object = nullptr;
        std::string path;                // "terrain[].entrances[]"; empty at the top level
        std::vector<std::size_t> order;  // the position of each key of the path among its neighbours
    };

    void describe(const Place& place) {
        const Json& properties = (*place.object)["properties"];
        const auto required = (*place.object)["required"].items();
        std::vector<TableRow> rows;
        std::string long_defaults;
        for (std::size_t index = 0; index < properties.size(); ++index) {
            const auto& [key, field, span] = properties.members()[index];
            Place inner{.path = place.path.empty() ? key : place.path + "." + key, .order = place.order};
            inner.order.push_back(index);

            std::string usual = field.has("default") ? code(json_line(field["default"])) : "";
            if (usual.size() > longest_default_in_cell) {
                usual = "below";
                long_defaults += paragraph("The default of " + code(key) + ":");
                long_defaults += fenced("json", json_text(field["default"]));
            }
            if (std::find(required.begin(), required.end(), Json(key)) != required.end()) usual = "required";
            add_row(rows, {code(key), value_text(field, inner), usual, field["description"].text()});
        }
        sections_[place.order] = (place.path.empty() ? "" : heading(code(place.path))) +
                                 table({"Key", "Value", "Default", "Meaning"}, rows) + long_defaults;
    }

    // Neighbours that differ only in their key, such as `x` and `z`, share a row.
    static void add_row(std::vector<TableRow>& rows, TableRow row) {
        if (!rows.empty() && std::equal(row.begin() + 1, row.end(), rows.back().begin() + 1)) {
            rows.back().front() += ", " + row.front();
        } else {
            rows.push_back(std::move(row));
        }
    }

    // "list of 3 integers, 0 to 9". Within a list or a table, `ending` makes the noun plural.
    std::string value_text(const Json& schema, Place place, std::string_view ending = "") {
        std::vector<std::string> parts;
        for (const Json& choice : schema["enum"].items()) parts.push_back(code(choice.text()));
        for (const Json& one : schema["anyOf"].items()) parts.push_back(value_text(one, place, ending));
        if (schema.has("enum")) return listed(parts, "or");
        // Brackets keep the alternatives apart from the list or table that holds them.
        if (!parts.empty()) return ending.empty() ? joined(parts, "; or ") : "(" + joined(parts, "; or ") + ")";

        const std::string type = schema.has("type") ? schema["type"].text() : "value";
        const std::string noun = (type == "array" ? "list" : type) + std::string(ending);
        if (schema.has("properties")) return object_text(schema, place, noun);
        if (type == "object") {
            place.path += ".NAME";
            const Json& values = schema["additionalProperties"];
            return values.size() == 0 ? noun : value_text(values, place, "s") + " by name";
        }
        if (type == "array") {
            place.path += "[]";
            const std::string length = length_text(schema);
            return noun + " of " + (length.empty() ? "" : length + " ") + value_text(schema["items"], place, "s");
        }
        const std::string range = range_text(schema["minimum"], schema["maximum"]);
        return range.empty() ? noun : noun + ", " + range;
    }

    // A link to the object's table, which is added unless the page, or another, has one like it already.
    std::string object_text(const Json& schema, Place place, const std::string& noun) {
        const Json& properties = schema["properties"];
        if (is_point(properties)) return code(R"({"x": X, "z": Z})");
        if (properties.size() == 0) return noun;
        const auto [link, is_new] = links_.try_emplace(json_line(properties), anchor_of(place.path));
        if (is_new) {
            // An object that overrides another repeats its keys with no defaults.
            links_.try_emplace(json_line(without_defaults(properties)), link->second);
            place.object = &schema;
            waiting_.push_back(std::move(place));
        }
        return fmt::format("[{}]({})", noun, link->second);
    }

    std::map<std::string, std::string> links_;  // by an object's properties, as one line of JSON
    std::deque<Place> waiting_;
    std::map<std::vector<std::size_t>, std::string> sections_;
};

}  // namespace

Schemas printed_schemas() {
    const Scratch scratch;
    const std::string listing = scratch.deadfall({"schema"}).out;
    Schemas schemas;
    for (const std::string_view line : split(trimmed(listing), '\n')) {
        const std::string name(line.substr(0, line.find(' ')));
        schemas[name] = scratch.deadfall({"schema", name}).json();
    }
    return schemas;
}

std::string schema_page(const std::string& name, const Schemas& schemas) {
    return page_head(schemas.at(name)["title"].text(), code("deadfall schema " + name)) +
           SchemaPage(name, schemas).text();
}

}  // namespace deadfall::test
