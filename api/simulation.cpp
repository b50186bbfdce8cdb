#include <algorithm>

#include "api/inside.hpp"

namespace deadfall::api {
namespace {

static_assert(step_s == tick_s);

Event::Value value_of(const Json& value) {
    if (value.is_boolean()) return value.boolean();
    if (value.is_number()) return value.number();
    if (value.is_text()) return value.text();
    const auto items = value.items();
    if (!value.is_list() ||
        !std::all_of(items.begin(), items.end(), [](const Json& item) { return item.is_number(); })) {
        return json_line(value);
    }
    std::vector<double> numbers;
    for (const Json& item : items) numbers.push_back(item.number());
    return numbers;
}

}  // namespace

std::vector<Event> events_of(const std::vector<deadfall::Event>& events) {
    std::vector<Event> converted;
    for (const deadfall::Event& event : events) {
        converted.push_back({seconds_in(event.tick), event.type});
        for (const JsonMember& field : event.fields.members())
            converted.back().fields[field.key] = value_of(field.value);
    }
    return converted;
}

}  // namespace deadfall::api
