#include <fmt/core.h>

#include <map>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/json/reading.hpp"
#include "libgen/dungeon/rule_ids.hpp"

namespace deadfall::dungeon_reading {
namespace {

bool suits_format_2(const NewerKey& newer, const Json& value) {
    const Shape& owner = newer.list.empty() ? dungeon_shape() : dungeon_shape().field(newer.list).shape.inner.front();
    Diagnostics faults;
    check_shape(value, owner.field(newer.key).shape, Dialect::Ours, faults);
    return !has_errors(faults) && value != Json::list();
}

Shape build_format_1_shape() {
    Shape table = dungeon_shape();
    const auto fields_of = [&](std::string_view list) -> std::vector<Field>& {
        if (list.empty()) return table.fields;
        return std::ranges::find(table.fields, list, &Field::key)->shape.inner.front().fields;
    };
    for (const NewerKey& newer : format_2_keys) {
        std::erase_if(fields_of(newer.list), [&](const Field& field) { return field.key == newer.key; });
    }
    std::ranges::find(fields_of("locks"), "key", &Field::key)->required = true;
    return table;
}

}  // namespace

const Shape& shape_of_format(int format) {
    static const Shape first = build_format_1_shape();
    return format == 1 ? first : dungeon_shape();
}

void explain_format_2_keys(const Json& root, Diagnostics& found) {
    std::map<std::string, std::string_view> keys_at;
    Diagnostics explained;
    for (const NewerKey& newer : format_2_keys) {
        const std::span<const Json> owners = newer.list.empty() ? std::span(&root, 1) : root[newer.list].items();
        bool told = false;
        for (std::size_t index = 0; index < owners.size(); ++index) {
            const Json* value = owners[index].find(newer.key);
            if (value == nullptr) continue;
            const std::string pointer =
                child_pointer(newer.list.empty() ? "" : fmt::format("/{}/{}", newer.list, index), newer.key);
            keys_at.emplace(pointer, newer.key);
            if (told || !suits_format_2(newer, *value)) continue;
            told = true;
            explained.push_back(
                {.rule = rule_id::needs_newer_format,
                 .severity = newer.changes_play ? Severity::Warning : Severity::Note,
                 .pointer = pointer,
                 .message = fmt::format("`{}` is ignored, since this dungeon is in format 1", newer.key),
                 .help = "set `format` to 2, or start a sheet with `dungeon sheet 2`",
                 .part = Part::Key});
        }
    }
    std::erase_if(found, [&](const Diagnostic& finding) {
        return std::ranges::find(explained, finding.pointer, &Diagnostic::pointer) != explained.end();
    });
    for (Diagnostic& finding : found) {
        const auto newer = keys_at.find(finding.pointer);
        if (newer == keys_at.end()) continue;
        finding.fix.reset();
        finding.help = fmt::format("format 2 has a key `{}`; in format 1 it is kept, and not read", newer->second);
    }
    found.insert(found.end(), explained.begin(), explained.end());
}

}  // namespace deadfall::dungeon_reading
