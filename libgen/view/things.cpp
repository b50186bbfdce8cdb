#include "libgen/view/things.hpp"

#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/mesh/glb_writer.hpp"

namespace deadfall {

Json& ClickableList::add(const Clickable& thing) {
    const Json* entry = thing.pointer.empty() ? nullptr : value_at(root_, thing.pointer);
    Json json = Json::object({{"kind", thing.kind},
                              {"label", printable(thing.label.empty() ? thing.kind : thing.label)},
                              {"place", thing.place},
                              {"at", json_point(thing.at)}});
    json.set("fields", entry != nullptr && entry->is_object() ? *entry : Json::object());
    if (entry != nullptr) {
        places.emplace(thing.pointer, thing.at);
        if (Json source = source_of(thing.pointer); !source.is_null()) json.set("source", std::move(source));
    }
    return things.push(std::move(json));
}

Json ClickableList::source_of(std::string_view pointer) {
    if (document_.path.empty() || !document_.parsed) return {};
    const Position position = lines_.position_at(span_of(document_, pointer, Part::Value).begin);
    return fmt::format("{}:{}", printable(file_name_of(document_.path)), position.line);
}

std::optional<Vec3> place_by_pointer(const std::map<std::string, Vec3, std::less<>>& places, std::string_view pointer) {
    for (; pointer.starts_with('/'); pointer = pointer.substr(0, pointer.rfind('/'))) {
        if (const auto found = places.find(pointer); found != places.end()) return found->second;
    }
    return std::nullopt;
}

Json box_json(Vec3 low, Vec3 high) { return Json::list({json_point(low), json_point(high)}); }

Json points_json(std::span<const Vec3> points) {
    Json list = Json::list();
    for (const Vec3 point : points) list.push(json_point(point, 2));
    return list;
}

Json texts_json(std::span<const std::string> texts) {
    Json list = Json::list();
    for (const std::string& text : texts) list.push(printable(text));
    return list;
}

Json replay_entry(std::string_view resource, std::string_view title) {
    return Json::object({{"name", resource}, {"title", printable(title)}});
}

std::string scene_bytes(const Scene& scene) {
    std::string bytes;
    // The page reads the extras, and would take a designer's own `floor` or `moves` for ours.
    write_glb(scene, {.godot_colliders = true, .own_fields = false}, appending_to(bytes));
    return bytes;
}

}  // namespace deadfall
