#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <set>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/tiled/reading.hpp"
#include "libgen/dungeon/tiled/tmx.hpp"
#include "libgen/io/lines.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall::tiled {
namespace {

constexpr std::array<std::string_view, 12> numeric_attributes{
    "x", "y", "width", "height", "id", "gid", "firstgid", "rotation", "offsetx", "offsety", "tilewidth", "tileheight"};
// An element that becomes a JSON object costs far more than one tile does.
constexpr std::size_t most_elements = 1'000'000;

Fault bad_xml(std::size_t offset, std::string message) {
    const auto at = static_cast<std::uint32_t>(offset);
    return {rule_id::syntax,
            {at, at},
            std::move(message),
            "undo the edit or the merge that damaged the file, or save it again from Tiled"};
}

// What is no number stays text, for whoever needs the number to refuse.
Json number_or_text(std::string_view text) {
    const std::optional<double> number = parse_number(trimmed(text));
    return number ? Json(*number) : Json(text);
}

class XmlConverter {
public:
    explicit XmlConverter(std::string_view text) : text_(text) {}

    Json element(pugi::xml_node node, int depth) {
        const Span span = span_of_tag(node);
        if (depth > limits::json_depth) {
            throw too_large(span, fmt::format("the XML nests deeper than the limit of {} levels", limits::json_depth));
        }
        count(1, span);
        Json tree = attributes_of(node, span);
        for (const pugi::xml_node child : node.children()) add_child(tree, child, depth + 1);
        return tree;
    }

private:
    void count(std::size_t elements, Span span) {
        elements_ += elements;
        if (elements_ <= most_elements) return;
        throw too_large(span, fmt::format("the XML is past the limit of {} elements and points", most_elements));
    }

    [[nodiscard]] Span span_from(pugi::xml_node node, char last) const {
        const auto begin = static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0));
        const std::size_t end = std::min(text_.find(last, begin), text_.size());
        return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
    }

    [[nodiscard]] Span span_of_tag(pugi::xml_node node) const { return span_from(node, '>'); }

    // A character reference can spell what is no character.
    static std::string_view checked(std::string_view text, Span span) {
        if (valid_utf8_size(text) < text.size()) throw bad_xml(span.begin, "this text is not valid Unicode");
        return text;
    }

    static Json attributes_of(pugi::xml_node node, Span span) {
        constexpr std::size_t most_attributes = 64;
        Json tree = Json::object();
        tree.set_span(span);
        for (const pugi::xml_attribute attribute : node.attributes()) {
            const std::string_view name = attribute.name();
            if (tree.has(name)) throw bad_xml(span.begin, ticked(name) + " is given twice in this element");
            if (tree.size() == most_attributes) throw damaged(span, "this element has too many attributes");
            const std::string_view value = checked(attribute.value(), span);
            const bool is_numeric = std::ranges::count(numeric_attributes, name) > 0;
            tree.append({std::string(name), is_numeric ? number_or_text(value) : Json(value), span}).set_span(span);
        }
        return tree;
    }

    static void push_to(Json& tree, std::string_view key, Json item) {
        if (!tree[key].is_list()) tree.set(key, Json::list());
        tree.find(key)->push(std::move(item));
    }

    void add_child(Json& tree, pugi::xml_node child, int depth) {
        const std::string_view name = child.name();
        if (name == "layer" || name == "objectgroup" || name == "group") {
            Json layer = element(child, depth);
            layer.set("type", name == "layer" ? "tilelayer" : name);
            push_to(tree, "layers", std::move(layer));
        } else if (name == "tileset" || name == "object") {
            if (std::string_view(child.parent().name()) == "template") {
                tree.set(name, element(child, depth));
            } else {
                push_to(tree, std::string(name) + "s", element(child, depth));
            }
        } else if (name == "tile") {
            push_to(tree, "tiles", element(child, depth));
        } else if (name == "properties") {
            for (const pugi::xml_node each : child.children("property")) {
                push_to(tree, "properties", property(each, depth));
            }
        } else if (name == "data") {
            add_data(tree, child);
        } else if (name == "polyline" || name == "polygon") {
            tree.set(name, points_of(child));
        } else if (name == "text") {
            tree.set(name, Json::object({{"text", checked(child.text().get(), tree.span())}}));
        }
    }

    Json property(pugi::xml_node node, int depth) {
        Json tree = element(node, depth);
        const std::string type = tree["type"].text();
        const std::string text = tree.has("value") ? tree["value"].text() : node.text().get();
        Json value = checked(text, tree.span());
        if (type == "int" || type == "float" || type == "object") value = number_or_text(text);
        if (type == "bool" && (text == "true" || text == "false")) value = text == "true";
        if (type == "class") {
            value = Json::object();
            std::set<std::string> names;
            for (const Json& member : tree["properties"].items()) {
                if (names.insert(member["name"].text()).second) value.append({member["name"].text(), member["value"]});
            }
            tree.erase("properties");
        }
        tree.set("value", std::move(value));
        return tree;
    }

    [[nodiscard]] Json tiles_in(pugi::xml_node node) const {
        if (node.child("tile").empty()) {
            Json tiles = node.text().get();
            tiles.set_span(node.text().empty() ? span_of_tag(node) : span_from(node.text().data(), '<'));
            return tiles;
        }
        std::string numbers;
        for (const pugi::xml_node tile : node.children("tile")) {
            numbers.append(numbers.empty() ? "" : ",").append(tile.attribute("gid").as_string("0"));
        }
        Json tiles = std::move(numbers);
        tiles.set_span(span_of_tag(node));
        return tiles;
    }

    void add_data(Json& layer, pugi::xml_node data) {
        const Json attributes = attributes_of(data, span_of_tag(data));
        for (const char* key : {"encoding", "compression"}) {
            if (attributes.has(key)) layer.set(key, attributes[key]);
        }
        for (const pugi::xml_node node : data.children("chunk")) {
            count(1, layer.span());
            Json chunk = attributes_of(node, span_of_tag(node));
            chunk.set("data", tiles_in(node));
            push_to(layer, "chunks", std::move(chunk));
        }
        if (!layer.has("chunks")) layer.set("data", tiles_in(data));
    }

    Json points_of(pugi::xml_node line) {
        const Span span = span_of_tag(line);
        const std::string_view text = line.attribute("points").value();
        count(static_cast<std::size_t>(std::ranges::count(text, ' ')), span);
        Json points = Json::list();
        for (const std::string_view point : split(text, ' ')) {
            if (point.empty()) continue;
            const std::size_t comma = std::min(point.find(','), point.size() - 1);
            const Json x = number_or_text(point.substr(0, comma));
            points.push(placed_at(Json::object({{"x", x}, {"y", number_or_text(point.substr(comma + 1))}}), span));
        }
        return points;
    }

    std::string_view text_;
    std::size_t elements_ = 0;
};

}  // namespace

bool is_xml(std::string_view text) { return trimmed(text.substr(byte_order_mark_size(text))).starts_with('<'); }

Json tree_of_xml(std::string_view text) {
    if (const std::size_t valid = valid_utf8_size(text); valid < text.size()) {
        throw Fault{rule_id::syntax, bad_xml(valid, {}).span, "the file is not UTF-8",
                    "save it as UTF-8, as Tiled does"};
    }
    if (static_cast<std::size_t>(std::ranges::count(text, '<')) > limits::json_values) {
        throw too_large({}, fmt::format("the XML holds more than the limit of {} tags", limits::json_values));
    }
    pugi::xml_document xml;
    const pugi::xml_parse_result result =
        xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
        throw bad_xml(std::min(static_cast<std::size_t>(result.offset), text.size()),
                      "this is not well-formed XML: " + lower_case(result.description()));
    }
    const pugi::xml_node root = xml.document_element();
    if (const pugi::xml_node second = root.next_sibling(); !second.empty()) {
        throw bad_xml(static_cast<std::size_t>(second.offset_debug()), "there is more after the end of the map");
    }
    Json tree = XmlConverter(text).element(root, 0);
    tree.set("type", root.name());
    return tree;
}

}  // namespace deadfall::tiled
