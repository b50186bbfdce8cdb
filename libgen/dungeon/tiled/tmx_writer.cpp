#include <fmt/core.h>
#include <pugixml.hpp>

#include <sstream>

#include "libgen/dungeon/tiled/tmx.hpp"

namespace deadfall::tiled {
namespace {

std::string attribute_text(const Json& value) {
    if (value.is_boolean()) return value.boolean() ? "1" : "0";
    return value.is_text() ? value.text() : json_line(value);
}

void copy_attributes(pugi::xml_node node, const Json& tree, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        if (tree.has(key)) node.append_attribute(key) = attribute_text(tree[key]).c_str();
    }
}

pugi::xml_node add_element(pugi::xml_node parent, const char* tag, const Json& tree,
                           std::initializer_list<const char*> keys) {
    pugi::xml_node node = parent.append_child(tag);
    copy_attributes(node, tree, keys);
    if (!tree.has("properties")) return node;
    pugi::xml_node properties = node.append_child("properties");
    for (const Json& property : tree["properties"].items()) {
        const Json& value = property["value"];
        add_element(properties, "property", property, {"name", "type"}).append_attribute("value") =
            (value.is_text() ? value.text() : json_line(value)).c_str();
    }
    return node;
}

void add_tileset(pugi::xml_node map, const Json& tileset) {
    pugi::xml_node node =
        add_element(map, "tileset", tileset, {"firstgid", "name", "tilewidth", "tileheight", "tilecount", "columns"});
    pugi::xml_node image = node.append_child("image");
    image.append_attribute("source") = tileset["image"].text().c_str();
    image.append_attribute("trans") = tileset["transparentcolor"].text().substr(1).c_str();
    image.append_attribute("width") = tileset["imagewidth"].small_integer();
    image.append_attribute("height") = tileset["imageheight"].small_integer();
    for (const Json& tile : tileset["tiles"].items()) add_element(node, "tile", tile, {"id", "type"});
}

std::string csv_of(const Json& layer) {
    const auto width = static_cast<std::size_t>(layer["width"].integer());
    const std::span<const Json> tiles = layer["data"].items();
    std::string text;
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        text += fmt::format("{}{}{}", index == 0 ? "" : ",", index % width == 0 ? "\n" : "", tiles[index].integer());
    }
    return text + "\n";
}

void add_object(pugi::xml_node layer, const Json& object) {
    pugi::xml_node node =
        add_element(layer, "object", object, {"id", "name", "type", "gid", "x", "y", "width", "height"});
    if (const Json* text = object.find("text")) {
        add_element(node, "text", *text, {"pixelsize", "color"}).text() = (*text)["text"].text().c_str();
    }
    if (!object.has("polyline")) return;
    std::string points;
    for (const Json& point : object["polyline"].items()) {
        points += fmt::format("{}{},{}", points.empty() ? "" : " ", json_line(point["x"]), json_line(point["y"]));
    }
    node.append_child("polyline").append_attribute("points") = points.c_str();
}

void add_layer(pugi::xml_node parent, const Json& layer) {
    const std::string& type = layer["type"].text();
    pugi::xml_node node = add_element(parent, type == "tilelayer" ? "layer" : type.c_str(), layer,
                                      {"id", "name", "width", "height", "color", "draworder", "visible", "locked"});
    for (const Json& inner : layer["layers"].items()) add_layer(node, inner);
    for (const Json& object : layer["objects"].items()) add_object(node, object);
    if (!layer.has("data")) return;
    pugi::xml_node data = node.append_child("data");
    copy_attributes(data, layer, {"encoding", "compression"});
    data.text() = (layer["data"].is_text() ? layer["data"].text() : csv_of(layer)).c_str();
}

}  // namespace

std::string xml_of_map(const Json& map) {
    pugi::xml_document xml;
    pugi::xml_node declaration = xml.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    const pugi::xml_node root =
        add_element(xml, "map", map,
                    {"version", "orientation", "renderorder", "width", "height", "tilewidth", "tileheight", "infinite",
                     "backgroundcolor", "nextlayerid", "nextobjectid"});
    for (const Json& tileset : map["tilesets"].items()) add_tileset(root, tileset);
    for (const Json& layer : map["layers"].items()) add_layer(root, layer);
    std::ostringstream text;
    xml.save(text, " ", pugi::format_indent, pugi::encoding_utf8);
    return text.str();
}

}  // namespace deadfall::tiled
