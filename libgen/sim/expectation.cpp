#include "libgen/sim/expectation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

void check_field(std::string_view field, const EventType& type, Diagnostic place, Diagnostics& out) {
    if (std::find(type.fields.begin(), type.fields.end(), field) != type.fields.end()) return;
    place.rule = rule_id::invalid_value;
    place.message = fmt::format("the event {} has no field {}", ticked(type.type), ticked(field));
    place.help = type.fields.empty() ? "it has no fields" : "use " + listed(type.fields, "or");
    out.push_back(std::move(place));
}

void check_sense(const Expectation& expectation, double duration_s, std::span<const EventType> types,
                 const std::string& pointer, Diagnostics& out) {
    const auto refuse = [&](std::string_view key, std::string message, std::string help) {
        out.push_back({.rule = rule_id::invalid_value,
                       .pointer = child_pointer(pointer, key),
                       .message = std::move(message),
                       .help = std::move(help)});
    };
    if (expectation.at_most && *expectation.at_most < expectation.at_least) {
        refuse("at_most", "`at_most` is less than `at_least`, so this can never hold", "raise `at_most`");
    }
    if (expectation.by_s && *expectation.by_s < expectation.after_s) {
        refuse("by_s", "`by_s` is earlier than `after_s`, so no event can count", "raise `by_s`");
    }
    if (expectation.at_least == 0 && expectation.after_s > duration_s) {
        refuse("after_s",
               fmt::format("the run ends at {} s, before `after_s`, so this can never fail", decimal(duration_s)),
               "raise `duration_s`");
    }
    const auto type = std::find_if(types.begin(), types.end(),
                                   [&](const EventType& known) { return known.type == expectation.event; });
    if (type == types.end()) return;
    for (const JsonMember& member : expectation.with.members()) {
        const std::string at = child_pointer(child_pointer(pointer, "with"), member.key);
        check_field(member.key, *type, {.pointer = at, .part = Part::Key}, out);
    }
    if (!expectation.sum.empty()) check_field(expectation.sum, *type, {.pointer = child_pointer(pointer, "sum")}, out);
}

std::string subject_of(const Expectation& expectation) {
    const std::string details = event_details({.fields = expectation.with});
    return details.empty() ? expectation.event : fmt::format("{} ({})", expectation.event, details);
}

std::string wanted_of(const Expectation& expectation) {
    const std::string least = decimal(expectation.at_least);
    std::string words = "at least " + least;
    if (expectation.at_most) {
        const std::string most = decimal(*expectation.at_most);
        words =
            most == least ? "exactly " + most : (expectation.at_least > 0 ? least + " to " + most : "at most " + most);
    }
    if (expectation.after_s > 0) words += fmt::format(" from {} s", decimal(expectation.after_s));
    if (expectation.by_s) words += fmt::format(" by {} s", decimal(*expectation.by_s));
    return words;
}

bool has_fields(const Event& event, const Json& wanted) {
    return std::all_of(wanted.members().begin(), wanted.members().end(),
                       [&](const JsonMember& member) { return event.fields[member.key] == member.value; });
}

std::string when(const Event& event) { return decimal(seconds_in(event.tick)) + " s"; }

// The events of the expected type, by how near they come to counting.
struct Sorted {
    std::vector<const Event*> counted;
    const Event* out_of_time = nullptr;
    const Event* other_fields = nullptr;
};

Sorted sort_events(const Expectation& expectation, std::span<const Event> events) {
    const Tick first = ticks_in(expectation.after_s);
    const Tick last = ticks_in(expectation.by_s.value_or(longest_run_s));
    Sorted sorted;
    for (const Event& event : events) {
        if (event.type != expectation.event) continue;
        if (!has_fields(event, expectation.with)) {
            if (sorted.other_fields == nullptr) sorted.other_fields = &event;
        } else if (event.tick < first || event.tick > last) {
            if (sorted.out_of_time == nullptr) sorted.out_of_time = &event;
        } else {
            sorted.counted.push_back(&event);
        }
    }
    return sorted;
}

std::string what_happened(const Expectation& expectation, const Sorted& sorted, double total) {
    if (!sorted.counted.empty()) {
        const std::string events = sorted.counted.size() == 1
                                       ? fmt::format("{} at {}", subject_of(expectation), when(*sorted.counted.front()))
                                       : fmt::format("{} {} times from {}", subject_of(expectation),
                                                     sorted.counted.size(), when(*sorted.counted.front()));
        return expectation.sum.empty() ? events
                                       : fmt::format("{}, total {} {}", events, expectation.sum, decimal(total));
    }
    if (sorted.out_of_time != nullptr) {
        return fmt::format("no {} in that time, but one at {}", subject_of(expectation), when(*sorted.out_of_time));
    }
    if (sorted.other_fields != nullptr) {
        return fmt::format("no {}, but one at {} with {}", subject_of(expectation), when(*sorted.other_fields),
                           event_details(*sorted.other_fields));
    }
    return fmt::format("no {} at all", expectation.at_least == 0 ? subject_of(expectation) : expectation.event);
}

Check check_one(const Expectation& expectation, std::span<const Event> events) {
    Sorted sorted = sort_events(expectation, events);
    // Near misses explain an event that is wanted and absent, and would only cloud one that is rightly absent.
    if (expectation.at_least == 0) sorted.other_fields = nullptr;
    double total = 0;
    for (const Event* event : sorted.counted) {
        total += expectation.sum.empty() ? 1 : event->fields[expectation.sum].number();
    }
    Check check{.name = expectation.name.empty() ? subject_of(expectation) : expectation.name,
                .passed = total >= expectation.at_least && total <= expectation.at_most.value_or(total),
                .found = what_happened(expectation, sorted, total)};
    const auto cannot_be_added = [&](const Event* event) {
        return event->fields.has(expectation.sum) && !event->fields[expectation.sum].is_number();
    };
    if (std::ranges::any_of(sorted.counted, cannot_be_added)) {
        return {check.name, false, fmt::format("{} is no number, so it cannot be added up", ticked(expectation.sum))};
    }
    if (!check.passed) check.found = fmt::format("wanted {}; found {}", wanted_of(expectation), check.found);
    return check;
}

}  // namespace

Shape expectation_shape(std::span<const EventType> types) {
    std::vector<std::string_view> names;
    for (const EventType& type : types) names.push_back(type.type);
    return shape::object({
        {"name", shape::text(), "What this shows, for the report."},
        shape::required("event", shape::choice(names, true), "The type of event to count."),
        {"with", shape::table(shape::any()), "Fields that the event must have, with these values."},
        {"sum", shape::text(), "A field to add up, in place of counting the events."},
        {"at_least", shape::number(0), "The least that passes: 1 by default, or 0 if `at_most` is given."},
        {"at_most", shape::number(0), "The most that passes."},
        {"after_s", shape::number(0, longest_run_s), "Count only events at or after this time.", 0},
        {"by_s", shape::number(0, longest_run_s), "Count only events at or before this time."},
    });
}

std::vector<Expectation> read_expectations(const Fields& scenario, std::span<const EventType> types, Diagnostics& out) {
    std::vector<Expectation> expectations;
    for (const Fields& item : scenario.objects("expect")) {
        Expectation expectation{.name = item.text("name"),
                                .event = item.text("event"),
                                .with = item.value("with"),
                                .sum = item.text("sum"),
                                .after_s = item.number("after_s")};
        if (item.has("at_most")) {
            expectation.at_most = item.number("at_most");
            expectation.at_least = 0;
        }
        if (item.has("at_least")) expectation.at_least = item.number("at_least");
        if (item.has("by_s")) expectation.by_s = item.number("by_s");
        check_sense(expectation, scenario.number("duration_s"), types, child_pointer("/expect", expectations.size()),
                    out);
        expectations.push_back(std::move(expectation));
    }
    return expectations;
}

std::vector<Check> check_expectations(std::span<const Expectation> expectations, std::span<const Event> events) {
    std::vector<Check> checks;
    for (const Expectation& expectation : expectations) checks.push_back(check_one(expectation, events));
    return checks;
}

}  // namespace deadfall
