#include "libgen/sim/run.hpp"

#include <algorithm>
#include <cstdlib>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

constexpr double default_duration_s = 30;
constexpr double most_expectations = 1000;

void insert_in_order(std::vector<Moment>& moments, Moment moment) {
    const auto later = [&](const Moment& other) { return other.tick > moment.tick; };
    const auto place = std::find_if(moments.begin(), moments.end(), later);
    moments.insert(place, std::move(moment));
}

// Light moments that crowd a frame already chosen show nothing new.
void take_spaced(std::vector<Moment>& chosen, const std::vector<Moment>& candidates, Tick least_gap) {
    for (const Moment& candidate : candidates) {
        const auto crowds = [&](const Moment& other) { return std::abs(other.tick - candidate.tick) < least_gap; };
        if (chosen.size() < film_frames && std::none_of(chosen.begin(), chosen.end(), crowds)) {
            insert_in_order(chosen, candidate);
        }
    }
}

void fill_widest_gap(std::vector<Moment>& chosen) {
    std::size_t widest = 0;
    const auto gap_after = [&](std::size_t index) { return chosen[index + 1].tick - chosen[index].tick; };
    for (std::size_t index = 1; index + 1 < chosen.size(); ++index) {
        if (gap_after(index) > gap_after(widest)) widest = index;
    }
    insert_in_order(chosen, {.tick = chosen[widest].tick + (chosen.size() > 1 ? gap_after(widest) / 2 : 0)});
}

}  // namespace

bool is_vent_scenario(const Json& root) { return root.has("party"); }

Shape scenario_shape(std::vector<Field> own, Shape step, std::span<const EventType> types) {
    std::vector<Field> fields{
        {"$schema", shape::text(), "The schema that an editor checks this file against."},
        shape::required("kind", shape::choice({"scenario"}, true), "What kind of file this is."),
        shape::required("format", shape::integer(1), "The version of this format."),
        {"name", shape::text(), "The title of the run and its film."},
        {"description", shape::text(), "For the reader."},
        shape::required("map", shape::text(), "The map to play on, as a path from this file's folder."),
        {"duration_s", shape::number(0, longest_run_s), "Seconds of game time to play.", default_duration_s},
    };
    for (Field& field : own) fields.push_back(std::move(field));
    fields.push_back({"steps", shape::list(std::move(step), 0, most_scenario_steps),
                      "Orders, each given once when its time and its condition have come."});
    fields.push_back({"expect", shape::list(expectation_shape(types), 0, most_expectations),
                      "What the run's events must show for it to pass."});
    return shape::object(std::move(fields));
}

bool RunResult::passed() const {
    return std::all_of(checks.begin(), checks.end(), [](const Check& check) { return check.passed; });
}

Json snapshot_head(std::string_view setup, Tick tick, std::span<const Event> events) {
    Json head = Json::object({{"kind", "snapshot"}, {"format", snapshot_format}, {"setup", setup}, {"tick", tick}});
    Json& log = head.set("events", Json::list());
    for (const Event& event : events) log.push(event_json(event));
    return head;
}

Shape snapshot_shape(std::vector<Field> own) {
    std::vector<Field> fields{
        shape::required("kind", shape::choice({"snapshot"}, true), "What kind of file this is."),
        shape::required("format", shape::integer(1), "The version of this format."),
        shape::required("setup", shape::text(), "A fingerprint of the map and the cast, which must match on resuming."),
        shape::required("tick", shape::integer(0, 1e9), "Sixtieths of a second since the run began."),
        shape::required("events", shape::list(shape::table(shape::any())), "The log so far."),
    };
    for (Field& field : own) fields.push_back(std::move(field));
    return shape::object(std::move(fields));
}

SnapshotHead read_snapshot_head(const Document& snapshot, const Shape& shape, std::string_view setup) {
    throw_if_errors(snapshot);
    const Json& root = snapshot.root;
    if (root["kind"].text() != "snapshot") {
        throw Error(printable(snapshot.path) + ": this is not a snapshot",
                    "make one with --save-at SECONDS -o FILE.json");
    }
    Diagnostics found;
    if (auto refusal = newer_format(root, "snapshot", snapshot_format)) found.push_back(std::move(*refusal));
    if (root["setup"].is_text() && root["setup"].text() != setup) {
        found.push_back({.rule = rule_id::invalid_value,
                         .pointer = "/setup",
                         .message = "this snapshot was taken of another run, or its map or scenario has changed since",
                         .help = "resume with the files and flags that it was saved with, or save it again"});
    }
    throw_if_errors(snapshot, found);
    check_shape(root, shape, Dialect::Ours, found);
    throw_if_errors(snapshot, found);

    SnapshotHead head{.tick = root["tick"].small_integer()};
    for (const Json& event : root["events"].items()) {
        if (!event["time_s"].is_number() || !event["type"].is_text()) {
            throw_if_errors(snapshot, {{.rule = rule_id::invalid_value,
                                        .pointer = child_pointer("/events", head.events.size()),
                                        .message = "an event needs a number `time_s` and a text `type`",
                                        .help = "the snapshot was changed after it was saved: save it again"}});
        }
        head.events.push_back(event_from_json(event));
    }
    return head;
}

std::vector<Moment> key_moments(std::vector<Moment> candidates, Tick last) {
    std::erase_if(candidates, [&](const Moment& moment) { return moment.tick > last; });
    std::stable_sort(candidates.begin(), candidates.end(),
                     [](const Moment& a, const Moment& b) { return a.weight > b.weight; });
    // The ends are always shown, under a candidate's caption if one falls on them.
    std::vector<Moment> ends;
    for (const Moment& moment : candidates) {
        if (moment.tick == 0 || moment.tick == last) ends.push_back(moment);
    }
    ends.push_back({.tick = 0});
    ends.push_back({.tick = last});

    std::vector<Moment> chosen;
    take_spaced(chosen, ends, 1);
    take_spaced(chosen, candidates, ticks_per_second / 4);
    take_spaced(chosen, candidates, ticks_per_second / 15);
    while (chosen.size() < film_frames) fill_widest_gap(chosen);
    return chosen;
}

}  // namespace deadfall
