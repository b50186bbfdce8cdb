#include "libgen/sim/event.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "libgen/core/text.hpp"

namespace deadfall {

Tick ticks_in(double seconds) {
    constexpr double most_ticks = 1e8;
    // 0.45 s is 27 ticks, though the product comes out a hair over 27.
    constexpr double rounding_slack = 1e-6;
    return seconds > 0 ? static_cast<Tick>(std::ceil(std::min(seconds * ticks_per_second, most_ticks) - rounding_slack))
                       : 0;
}

Json event_json(const Event& event) {
    Json json = Json::object({{"time_s", rounded(seconds_in(event.tick), 3)}, {"type", event.type}});
    for (const JsonMember& member : event.fields.members()) json.append(member);
    return json;
}

Event event_from_json(const Json& json) {
    Event event{.tick = ticks_in(json["time_s"].number() - tick_s / 2), .type = json["type"].text(), .fields = json};
    event.fields.erase("time_s");
    event.fields.erase("type");
    return event;
}

std::string events_jsonl(std::span<const Event> events) {
    std::string text;
    for (const Event& event : events) text += json_line(event_json(event)) + '\n';
    return text;
}

std::string event_details(const Event& event) {
    std::vector<std::string> parts;
    for (const auto& [key, value, span] : event.fields.members()) {
        parts.push_back(key + ' ' + (value.is_text() ? printable(value.text()) : json_line(value)));
    }
    return joined(parts, ", ");
}

}  // namespace deadfall
