#include "libgen/battlefield/trap_edit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/battlefield/map_refusals.hpp"
#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/byte_edit.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/io/shape.hpp"

namespace deadfall {
namespace {

// Each edit moves the bytes after it, so the next must be made against the file as read again.
Document edited(const Document& document, std::vector<ByteEdit> edits) {
    Document result = parse_json(document.path, apply_edits(document.text, std::move(edits)));
    throw_if_errors(result);
    return result;
}

// Once the right key stands beside a misspelt one, the lint no longer warns that the game ignores the other.
void refuse_beside(const Document& document, const std::string& pointer, std::string_view meant) {
    throw Error(
        located_message(document,
                        {.pointer = pointer,
                         .message = fmt::format("this key seems meant for `{}`, and the game ignores it", meant),
                         .part = Part::Key}),
        fmt::format("mend it first, by hand or with `deadfall validate --fix {}`", shell_quoted(document.path)));
}

void refuse_if_misspelt(const Document& document, const std::string& pointer, const Shape& shape,
                        std::string_view key) {
    // The values are left out, so that only this object's own keys are checked.
    Json keys = Json::object();
    for (const JsonMember& member : value_at(document.root, pointer)->members()) keys.append({member.key, Json()});
    Diagnostics found;
    check_shape(keys, shape, Dialect::Game, found, pointer);
    for (const Diagnostic& fault : found) {
        if (fault.rule != rule_id::misspelt_key) continue;
        const std::string_view written = std::string_view(fault.pointer).substr(pointer.size() + 1);
        if (closest(written, std::array{key})) refuse_beside(document, fault.pointer, key);
    }
}

Document with_point(const Document& document, const std::string& pointer, const Json& pair) {
    const Json& written = *value_at(document.root, pointer);
    if (written.is_object()) {
        const Document with_x = edited(document, {set_member(document, pointer, "x", pair.at(0))});
        return edited(with_x, {set_member(with_x, pointer, "z", pair.at(1))});
    }
    const Json& z = written.at(written.size() > 2 ? 2 : 1);
    return edited(document, {{written.at(0).span(), json_line(pair.at(0))}, {z.span(), json_line(pair.at(1))}});
}

}  // namespace

const Trap* trap_called(const BattlefieldMap& map, std::string_view id) {
    const auto found =
        std::find_if(map.traps.begin(), map.traps.end(), [&](const Trap& trap) { return trap.id == id; });
    return found == map.traps.end() ? nullptr : &*found;
}

std::optional<Trap> unstaged_trap_called(const BattlefieldMap& map, std::string_view id) {
    const std::span<const Json> entries = map.source["rockfall_traps"].items();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (!entries[index].is_object() || game::read_point(entries[index]["release"])) continue;
        Json entry = entries[index];
        entry.set("release", entries[index]["target"]);
        Diagnostics reported_already;
        if (auto trap = read_trap(entry, index, map.frame, reported_already); trap && trap->id == id) return trap;
    }
    return std::nullopt;
}

std::string free_trap_id(const BattlefieldMap& map) {
    for (std::size_t number = map.source["rockfall_traps"].items().size() + 1;; ++number) {
        std::string id = "rockfall_" + std::to_string(number);
        if (trap_called(map, id) == nullptr) return id;
    }
}

void require_room_for_trap(const Document& document) {
    const Json& traps = document.root["rockfall_traps"];
    if (!traps.is_list() && !traps.is_null()) {
        throw Error(located_message(document, {.pointer = "/rockfall_traps",
                                               .message = "`rockfall_traps` is not a list, so no trap can be added"}),
                    "put its entries between [ and ]");
    }
    if (document.root.has("rockfall_traps")) return;
    refuse_if_misspelt(document, "", map_shape(), "rockfall_traps");
    for (const std::string_view key : {"traps", "rockfall", "rockfalls"}) {
        if (document.root[key].at(0).has("release")) refuse_beside(document, child_pointer("", key), "rockfall_traps");
    }
}

Document with_trap_added(const Document& document, const Trap& trap, const MapFrame& frame) {
    require_room_for_trap(document);
    const Json entry = trap_json(trap, frame);
    const Json& traps = document.root["rockfall_traps"];
    Document result =
        edited(document, {traps.is_list() ? append_item(document, "/rockfall_traps", entry)
                                          : set_member(document, "", "rockfall_traps", Json::list({entry}))});
    if (Diagnostics passed; !report_limits_passed(result.root, passed)) throw_if_errors(result, passed);
    return result;
}

Document with_trap_changed(Document document, const Trap& before, const Trap& after, const MapFrame& frame) {
    const Json old_entry = trap_json(before, frame);
    const Json new_entry = trap_json(after, frame);
    const Fields old_fields(old_entry, trap_shape());
    const Fields new_fields(new_entry, trap_shape());
    for (const Field& field : trap_shape().fields) {
        const Json& value = new_fields.value(field.key);
        const bool has_point = game::read_point((*value_at(document.root, before.pointer))[field.key]).has_value();
        if (value == old_fields.value(field.key) && (has_point || !value.is_list())) continue;
        refuse_if_misspelt(document, before.pointer, trap_shape(), field.key);
        document = value.is_list() && has_point
                       ? with_point(document, child_pointer(before.pointer, field.key), value)
                       : edited(document, {set_member(document, before.pointer, field.key, value)});
    }
    return document;
}

}  // namespace deadfall
