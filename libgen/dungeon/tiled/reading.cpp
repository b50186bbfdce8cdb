#include "libgen/dungeon/tiled/reading.hpp"

#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall::tiled {

Fault damaged(Span span, std::string message) {
    return {rule_id::tiled_map, span, std::move(message),
            "Tiled does not save a map like this: undo the edit or the merge that damaged it"};
}

Fault too_large(Span span, std::string message) {
    return {rule_id::past_limit, span, std::move(message), "make the map smaller, or split it into several"};
}

Fault within(std::string_view place, Fault fault) {
    fault.message = fmt::format("{}: {}", place, fault.message);
    return fault;
}

void add_fault(Diagnostics& out, Fault fault) {
    // Warnings never use up the room, since the map would then pass with an error untold.
    const bool is_first_error = fault.severity == Severity::Error && !has_errors(out);
    if (out.size() >= most_faults && !is_first_error) return;
    out.push_back({.rule = fault.rule,
                   .severity = fault.severity,
                   .message = std::move(fault.message),
                   .help = std::move(fault.help),
                   .span = fault.span});
}

double number_in(const Json& element, std::string_view key, double fallback) {
    const Json* value = element.find(key);
    if (value == nullptr) return fallback;
    if (value->is_number()) return value->number();
    throw damaged(value->span(), fmt::format("`{}` is {}, which is not a number", key, ticked(json_line(*value))));
}

std::int64_t integer_in(const Json& element, std::string_view key, std::int64_t least, std::int64_t most,
                        std::int64_t fallback) {
    const Json* value = element.find(key);
    if (value == nullptr) return fallback;
    if (value->is_integer() && value->integer() >= least && value->integer() <= most) return value->integer();
    throw damaged(value->span(), fmt::format("`{}` is {}, which is not a whole number from {} to {}", key,
                                             ticked(json_line(*value)), least, most));
}

std::string class_of(const Json& tile_or_object) {
    const std::string& newer = tile_or_object["class"].text();
    return lower_case(trimmed(newer.empty() ? tile_or_object["type"].text() : newer));
}

Json placed_at(const Json& value, Span span) {
    Json placed = value.size() == 0 ? value : Json();
    for (const Json& item : value.items()) placed.push(placed_at(item, span));
    for (const JsonMember& member : value.members()) placed.append({member.key, placed_at(member.value, span), span});
    placed.set_span(span);
    return placed;
}

}  // namespace deadfall::tiled
