#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/document.hpp"
#include "libgen/sim/expectation.hpp"

// What a run is asked and what it gives back, whichever simulator plays it.
namespace deadfall {

inline constexpr int scenario_format = 1;
inline constexpr int snapshot_format = 1;
inline constexpr int most_scenario_steps = 1000;
// Keeps a snapshot small enough to read back.
inline constexpr std::size_t most_run_events = 100'000;

// A scenario with the key `party` is played in a dungeon, and any other on a battlefield.
[[nodiscard]] bool is_vent_scenario(const Json& root);
// The fields of every scenario: `kind` ("scenario"), `format`, `name`, `description`, `map` (a path from the
// scenario's folder) and `duration_s`; then `own`; then `steps`, a list of `step`, and `expect`.
// A step has a `command` in PascalCase, and waits for `at_s` and then, if it has one, for `when`
// ({"near": a place, "within_m": N}). Each step fires once. Scenarios are checked as Dialect::Settings.
[[nodiscard]] Shape scenario_shape(std::vector<Field> own, Shape step, std::span<const EventType> types);

struct RunOptions {
    std::optional<Tick> save_at;     // take a snapshot after this tick, and carry on
    std::optional<Document> resume;  // a snapshot to start from
};

struct RunResult {
    std::vector<Event> events;  // from tick 0, in a resumed run too
    std::vector<Check> checks;
    Tick ticks = 0;
    std::optional<Json> snapshot;    // absent if the run ended before `save_at`
    std::vector<std::string> notes;  // for the user

    [[nodiscard]] bool passed() const;
};

// The keys that every snapshot starts with: `kind` ("snapshot"), `format`, `setup`, `tick` and the `events` so
// far. A simulator adds its own beside them. `setup` is any text that differs whenever the map or the cast does,
// such as a hash.
[[nodiscard]] Json snapshot_head(std::string_view setup, Tick tick, std::span<const Event> events);
// Those fields, then `own`.
[[nodiscard]] Shape snapshot_shape(std::vector<Field> own);

struct SnapshotHead {
    Tick tick = 0;
    std::vector<Event> events;
};
// Throws Error, with the file and place, unless `snapshot` is of a format that we know, fits `shape`, and was
// taken of this `setup`.
[[nodiscard]] SnapshotHead read_snapshot_head(const Document& snapshot, const Shape& shape, std::string_view setup);

inline constexpr std::size_t film_frames = 12;

// A tick worth a frame of the film.
struct Moment {
    Tick tick = 0;
    std::string caption;
    int weight = 0;  // where there are too many, the heaviest are kept
};

// Exactly `film_frames` moments from tick 0 to `last`, in order and spread over the run. Where there are too few,
// the widest gaps are filled with moments that have no caption, for the caller to describe from the state.
[[nodiscard]] std::vector<Moment> key_moments(std::vector<Moment> candidates, Tick last);

}  // namespace deadfall
