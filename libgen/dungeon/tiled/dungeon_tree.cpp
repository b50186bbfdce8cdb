#include "libgen/dungeon/tiled/dungeon_tree.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/tiled/properties.hpp"
#include "libgen/dungeon/tiled/reading.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall::tiled {
namespace {

// Tiled sorts properties by name. This puts our keys in the order of the JSON form, with the designer's after them.
Json in_order_of(const Shape& shape, Json object) {
    Json ordered = Json::object();
    ordered.set_span(object.span());
    for (const Field& field : shape.fields) {
        Json* value = object.find(field.key);
        if (value == nullptr) continue;
        const Span span = value->span();
        ordered.append({std::string(field.key), std::move(*value), span});
        object.erase(field.key);
    }
    for (const JsonMember& member : object.members()) ordered.append(member);
    return ordered;
}

void weigh(const Json& value, std::size_t& values, std::size_t& text_bytes) {
    ++values;
    text_bytes += value.text().size();
    for (const Json& item : value.items()) weigh(item, values, text_bytes);
    for (const JsonMember& member : value.members()) {
        text_bytes += member.key.size();
        weigh(member.value, values, text_bytes);
    }
}

Fault unread_object(const MapObject& object) {
    std::vector<std::string_view> names;
    names.reserve(object_classes.size());
    for (const ObjectClass& kind : object_classes) names.push_back(kind.name);
    const std::optional<std::string_view> meant = closest(object.class_name, names);
    const std::string which = object.class_name.empty() ? "with no class" : "of the class " + ticked(object.class_name);
    return {rule_id::tiled_unread_object, object.span,
            fmt::format("{}: this object, and any other {}, is no part of the dungeon", object.label, which),
            meant ? fmt::format("did you mean `{}`?", *meant)
                  : fmt::format("set its Class (Type before Tiled 1.9) to {}, or to `decor` if that is meant",
                                listed(names, "or")),
            Severity::Warning};
}

Fault drawn_and_given(const Json& property, std::string_view key) {
    return {rule_id::tiled_map, property.span(), fmt::format("`{}` is drawn, and is also a property", key),
            "remove or rename the property"};
}

// What nothing refers to needs no name. As in a sheet, it is then `drop`, `drop2` and so on.
class Namer {
public:
    Namer(const ObjectClass& kind, const std::vector<const MapObject*>& objects) : kind_(kind) {
        for (const MapObject* object : objects) names_.insert(object->name);
    }

    void name(Json& entry, const MapObject& object) {
        if (kind_.name_key.empty() || entry.has(kind_.name_key) || kind_.name == "pack") return;
        if (kind_.name != "stairs" && kind_.name != "drop" && kind_.name != "duct") {
            throw Fault{rule_id::tiled_object, object.span, fmt::format("this {} has no name", kind_.name),
                        fmt::format("give it a Name, which is its `{0}`; a painted tile takes its `{0}` property",
                                    kind_.name_key)};
        }
        std::string id(kind_.name);
        while (!names_.insert(id).second) id = fmt::format("{}{}", kind_.name, ++count_);
        entry.set(kind_.name_key, id);
    }

private:
    const ObjectClass& kind_;
    std::set<std::string> names_;
    int count_ = 1;
};

}  // namespace

DungeonTree::DungeonTree(const Json& map, Assets& assets, Diagnostics& out)
    : map_(map), out_(out), layers_(layers_of(map)), ground_(map, layers_, assets, out), root_(fields_of(map)) {
    root_.set_span({map.span().begin, map.span().begin});
    root_.erase(marker_property);
    unpack_spare_fields(root_);
    add_missing(root_, placed_at(Json::object({{"kind", "dungeon"}, {"format", dungeon_format}}), root_.span()));
    if (!can_be_checked()) return;
    read_objects(assets);
    add_floors();
    for (const ObjectClass& kind : object_classes) kind.list.empty() ? add_place(kind) : add_list(kind);
}

bool DungeonTree::can_be_checked() const { return !ground_.awaits_classes(); }

Json DungeonTree::take_root() { return in_order_of(dungeon_shape(), std::move(root_)); }

void DungeonTree::read_objects(Assets& assets) {
    for (const Layer& layer : layers_.of_objects) {
        for (const Json& tree : (*layer.tree)["objects"].items()) {
            keep_or_report(read_object(tree, layer, ground_.frame(), assets), &layer);
        }
    }
    for (MapObject& painted : ground_.take_painted_objects()) keep_or_report(std::move(painted), nullptr);
    std::ranges::stable_sort(objects_, {}, &MapObject::id);
}

// Each object copies what its template and its tile hold, so a small file could otherwise grow without bound.
void DungeonTree::keep_or_report(MapObject object, const Layer* layer) {
    weigh(object.fields, values_, text_bytes_);
    values_ += object.points.size() + object.polygon_corners;
    text_bytes_ += object.name.size() + object.class_name.size();
    if (++object_count_ > most_objects || values_ > limits::json_values || text_bytes_ > limits::json_bytes) {
        throw too_large(object.span,
                        fmt::format("{}: the objects are limited to {}, with {} values and {} MiB of text among them",
                                    object.label, most_objects, limits::json_values, limits::json_bytes >> 20U));
    }
    if (object_class(object.class_name) == nullptr) {
        const bool is_note = object.is_text && object.class_name.empty();
        if (is_note || object.class_name == decor_class) return;
        if (unknown_classes_.insert(object.class_name).second) add_fault(out_, unread_object(object));
        return;
    }
    try {
        if (layer != nullptr) require_floor(*layer);
    } catch (Fault& fault) {
        throw within(object.label, std::move(fault));
    }
    objects_.push_back(std::move(object));
}

void DungeonTree::add_floors() {
    if (root_.has("floors")) throw drawn_and_given(root_["floors"], "floors");
    Json floors = Json::list();
    for (const Json* group : layers_.floors) {
        Json fields = group == &map_ ? Json::object() : fields_of(*group);
        unpack_spare_fields(fields);
        if (fields.has("rows")) throw drawn_and_given(fields["rows"], "rows");
        const Span span = group == &map_ ? root_.span() : (*group)["name"].span();
        Json floor = placed_at(Json::object({{"rows", ground_.rows_json(static_cast<int>(floors.size()))}}), span);
        add_missing(floor, fields);
        floors.push(std::move(floor));
    }
    root_.set("floors", std::move(floors));
}

std::vector<const MapObject*> DungeonTree::objects_of(const ObjectClass& kind) const {
    std::vector<const MapObject*> found;
    for (const MapObject& object : objects_) {
        if (object.class_name == kind.name) found.push_back(&object);
    }
    return found;
}

void DungeonTree::add_place(const ObjectClass& kind) {
    const std::vector<const MapObject*> objects = objects_of(kind);
    if (objects.empty()) return;
    const MapObject& first = *objects.front();
    if (root_.has(kind.name)) throw drawn_and_given(root_[kind.name], kind.name);
    root_.set(kind.name, placed_at(square_json(first.square()), first.span));
    labels_[child_pointer("", kind.name)] = first.label;
    for (const MapObject* other : std::span(objects).subspan(1)) {
        add_fault(out_, {rule_id::tiled_object, other->span,
                         fmt::format("{}: this is a second {}, after {}", other->label, kind.name, first.label),
                         "delete one of the two"});
    }
}

Json DungeonTree::duct_entry(const JoinedDuct& duct, const std::string& pointer) {
    Json entry = Json::object();
    std::map<std::string, Json> given;
    for (const MapObject* piece : duct.pieces) {
        const Json fields = placed_at(entry_of(*piece, *object_class("duct"), 0), piece->span);
        for (const JsonMember& field : fields.members()) {
            const auto [earlier, is_new] = given.emplace(field.key, field.value);
            if (is_new) entry.append(field);
            if (earlier->second == field.value) continue;
            throw Fault{rule_id::tiled_object, piece->span,
                        fmt::format("{} gives this duct another {}", piece->label, ticked(field.key)),
                        "keep that property on one of its pieces"};
        }
    }
    if (entry.has("path")) return entry;
    Json& path = entry.set("path", Json::list());
    path.set_span(duct.pieces.front()->span);
    for (std::size_t step = 0; step < duct.path.size(); ++step) {
        const MapObject& piece = *duct.drawn_by[step];
        path.push(placed_at(square_json(duct.path[step]), piece.span));
        if (&piece != duct.pieces.front()) labels_[child_pointer(pointer + "/path", step)] = piece.label;
    }
    return entry;
}

void DungeonTree::add_list(const ObjectClass& kind) {
    const std::vector<const MapObject*> objects = objects_of(kind);
    if (objects.empty()) return;
    Json list = root_.has(kind.list) ? root_[kind.list] : placed_at(Json::list(), objects.front()->span);
    if (!list.is_list()) throw drawn_and_given(list, kind.list);
    if (kind.format > 1 && root_["format"] == 1) root_.set("format", placed_at(kind.format, objects.front()->span));
    const double square_m = Fields(root_, dungeon_shape()).number("square_m");
    const Shape& shape = dungeon_shape().field(kind.list).shape.inner.front();
    Namer namer(kind, objects);
    const auto add = [&](const MapObject& object, const auto& read_entry) {
        const std::string pointer = fmt::format("/{}/{}", kind.list, list.size());
        try {
            Json entry = read_entry(pointer);
            namer.name(entry, object);
            entry.set_span(object.span);
            list.push(in_order_of(shape, std::move(entry)));
            labels_[pointer] = object.label;
        } catch (Fault& fault) {
            fault.span = object.span;
            add_fault(out_, within(object.label, std::move(fault)));
        }
    };
    if (kind.name == "duct") {
        for (const JoinedDuct& duct : join_ducts(objects, out_)) {
            add(*duct.pieces.front(), [&](const std::string& pointer) { return duct_entry(duct, pointer); });
        }
    } else {
        for (const MapObject* object : objects) {
            add(*object,
                [&](const std::string&) { return placed_at(entry_of(*object, kind, square_m), object->span); });
        }
    }
    root_.set(kind.list, std::move(list));
}

void DungeonTree::name_place(Diagnostic& finding, std::string_view text) const {
    const auto lead_with = [&](std::string_view label) {
        finding.message = fmt::format("{}: {}", label, finding.message);
    };
    for (std::string pointer = finding.pointer; pointer.starts_with('/'); pointer.resize(pointer.rfind('/'))) {
        if (const auto found = labels_.find(pointer); found != labels_.end()) return lead_with(found->second);
    }
    const std::vector<std::string_view> steps = split(finding.pointer, '/');
    if (steps.size() < 2) return;
    const auto number_at = [&](std::size_t step) {
        return static_cast<int>(step < steps.size() ? parse_integer(steps[step]).value_or(0) : 0);
    };
    if (finding.rule == rule_id::missing_key && (finding.pointer == "/start" || finding.pointer == "/goal")) {
        finding.help = fmt::format("add an object, and set its Class (Type before Tiled 1.9) to `{}`", steps[1]);
    } else if (steps[1] != "floors") {
        const auto drawn = labels_.find(fmt::format("/{}/0", steps[1]));
        lead_with(drawn != labels_.end() ? std::string(drawn->second) : "map property " + ticked(steps[1]));
    } else if (steps.size() == 5 && steps[3] == "rows") {
        const Square square{finding.character.value_or(0), number_at(2), number_at(4)};
        finding.span = ground_.span_of(square, text);
        lead_with(ground_.label_of(square));
    } else if (const Json* group = layers_.floors.at(static_cast<std::size_t>(number_at(2))); group != &map_) {
        lead_with("group " + ticked((*group)["name"].text()));
    }
}

}  // namespace deadfall::tiled
