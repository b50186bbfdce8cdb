#include "libgen/view/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/view/things.hpp"

namespace deadfall {
namespace {

constexpr double keyframe_tolerance = 0.01;

constexpr auto grave_events =
    std::to_array<std::string_view>({"troop_struck", "soldiers_die", "troop_destroyed", "ambush_springs",
                                     "member_engages", "party_stranded", "order_refused", "step_missed"});
// These are plain to see in the replay, and would crowd its list.
constexpr auto unlisted_events =
    std::to_array<std::string_view>({"boulder_released", "boulder_lifts_off", "boulder_lands", "boulder_settles",
                                     "boulder_sinks", "boulder_removed", "casualties_flung", "troop_knocked_down"});

// "troop van struck: damage 110", from the type `troop_struck` and its fields.
std::string event_sentence(Event event) {
    for (const char* detail : {"cue", "at_m", "index", "group", "pose", "boulder"}) event.fields.erase(detail);
    std::string words = event.type;
    std::ranges::replace(words, '_', ' ');
    const std::string subject = words.substr(0, words.find(' '));
    if (event.fields[subject].is_text()) {
        words.insert(subject.size(), " " + printable(event.fields[subject].text()));
        event.fields.erase(subject);
    }
    const std::string details = event_details(event);
    return details.empty() ? words : words + ": " + details;
}

}  // namespace

void Keyframes::add(Tick tick, std::initializer_list<double> values) {
    const std::span<const double> now(values);
    bool in_line = !slopes_.empty();
    for (std::size_t index = 0; in_line && index < now.size(); ++index) {
        const Keyframe& first = frames_[frames_.size() - 2];
        const double expected = first.values[index] + slopes_[index] * (tick - first.tick);
        in_line = std::abs(now[index] - expected) <= keyframe_tolerance;
    }
    if (in_line) {
        frames_.back().tick = tick;
        frames_.back().values = values;
        return;
    }
    slopes_.clear();
    for (std::size_t index = 0; !frames_.empty() && index < now.size(); ++index) {
        slopes_.push_back((now[index] - frames_.back().values[index]) / (tick - frames_.back().tick));
    }
    frames_.push_back({tick, values});
}

void Keyframes::change(Tick tick, double value) {
    const double before = frames_.empty() ? 0 : frames_.back().values.front();
    if (value == before) return;
    if (frames_.empty() || frames_.back().tick < tick - 1) add(tick - 1, {before});
    add(tick, {value});
}

Json Keyframes::json() const {
    Json samples = Json::list();
    for (const Keyframe& frame : frames_) {
        Json& sample = samples.push(Json::list({rounded(seconds_in(frame.tick), 3)}));
        for (const double value : frame.values) sample.push(rounded(value, 3));
    }
    return samples;
}

Json& Recording::add_actor(std::string_view kind, const std::string& label, double width_m, double height_m,
                           const Keyframes& frames) {
    Json& actor = actors_.push(
        Json::object({{"kind", kind}, {"label", printable(label)}, {"width_m", width_m}, {"height_m", height_m}}));
    actor.set("samples", frames.json());
    return actor;
}

void Recording::add_prop(const std::string& name, const Keyframes& frames) {
    if (!frames.empty()) props_.push(Json::object({{"name", name}, {"samples", frames.json()}}));
}

void Recording::add_checks(std::span<const Check> checks) {
    if (checks.empty()) return;
    summary.push_back(
        fmt::format("Checks passed: {} of {}.", std::ranges::count(checks, true, &Check::passed), checks.size()));
    for (const Check& check : checks) {
        if (!check.passed) summary.push_back(fmt::format("Failed: {} ({}).", check.name, check.found));
    }
}

Json Recording::json(std::span<const Event> events, Tick ticks) const {
    Json listed = Json::list();
    for (const Event& event : events) {
        if (std::ranges::count(unlisted_events, event.type) > 0) continue;
        listed.push(Json::object({{"time_s", rounded(seconds_in(event.tick), 3)},
                                  {"text", event_sentence(event)},
                                  {"grave", std::ranges::count(grave_events, event.type) > 0}}));
    }
    return Json::object({{"summary", texts_json(summary)},
                         {"duration_s", rounded(seconds_in(ticks), 3)},
                         {"opens_at_s", seconds_in(opens_at)},
                         {"actors", actors_},
                         {"props", props_},
                         {"events", listed}});
}

}  // namespace deadfall
